/* A baked sprite that is cut off at its edge shows a hard line in a game. The stage's framing lets
 * wisps and strays out of the picture, so a clip looks at its pixels and makes room for them. */
#ifndef MOTE_EXPORT_FIT_H
#define MOTE_EXPORT_FIT_H

#include "export/take.h"

/* Pans and widens `shot` to hold all that the clip shows, unless that would take too much room. */
void mote_fit_shot(mote_painter *painter, const mote_clip_def *def, mote_shot *shot);

#endif

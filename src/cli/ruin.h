#ifndef MOTE_CLI_RUIN_H
#define MOTE_CLI_RUIN_H

#include "project/play.h"

/* Says so if the effect is ruinous, while there is still time to interrupt the command. */
void mote_warn_of_ruin(const char *path, mote_effect *effect, const mote_play *play);
/* For a command that draws nothing, and so pays for no triangles or pixels. */
void mote_warn_of_undrawn_ruin(const char *path, mote_effect *effect, const mote_play *play);

#endif

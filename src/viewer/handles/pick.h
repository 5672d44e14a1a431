/* Which subjects are on show, and which of them lie under the pointer. */
#ifndef MOTE_VIEWER_HANDLES_PICK_H
#define MOTE_VIEWER_HANDLES_PICK_H

#include "viewer/handles/lens.h"
#include "viewer/handles/subjects.h"

/* The subjects, as one frame of the viewer shows them. */
typedef struct mote_showing {
  const mote_subjects *subjects;
  const mote_subject *selected; /* or NULL */
  mote_lens lens;
  bool all_outlines;
  const bool *muted; /* or NULL: one for each node */
} mote_showing;

/* Whether it is the selected subject, or belongs to the same emitter, group or model. */
bool mote_showing_is_related(const mote_showing *showing, const mote_subject *subject);
/* A marker is the small sign at a subject's place. False if it has none in the picture. */
bool mote_showing_marker(const mote_showing *showing, const mote_subject *subject, mote_point *at);
bool mote_showing_has_outline(const mote_showing *showing, const mote_subject *subject);

enum { MOTE_MOST_PICKS = 32 };

/* The likeliest first: markers, then outlines, then particles and scenery. */
typedef struct mote_picks {
  const mote_subject *items[MOTE_MOST_PICKS];
  float ranks[MOTE_MOST_PICKS];
  int count;
} mote_picks;

/* With a NULL `stage` it leaves out particles and scenery, which is quick enough for each frame. */
mote_picks mote_picks_at(const mote_showing *showing, mote_stage *stage, mote_point point);
/* The one after `current` if that is among them, so that clicking again reaches each; or NULL. */
const mote_subject *mote_picks_next(const mote_picks *picks, const mote_subject *current);

#endif

/* The keys of a curve or gradient, as its editor moves them. A key's value stays as JSON, so a
 * range or an expression survives the editing of its neighbours. */
#ifndef MOTE_EDIT_KEYFRAMES_H
#define MOTE_EDIT_KEYFRAMES_H

#include "effect/expr/expr.h"
#include "json/json.h"

enum { MOTE_KEYFRAME_CAPACITY = 256 };

typedef struct mote_keyframe {
  double time;
  const cJSON *value;
  const cJSON *ease; /* to the next key; NULL for the curve's */
} mote_keyframe;

/* A curve while it is being edited. The keys are in order of time, and their values point into the
 * JSON that it was read from. It remembers how it was written, to be written back the same way. */
typedef struct mote_keyframes {
  mote_keyframe keys[MOTE_KEYFRAME_CAPACITY];
  int count;
  bool timed;        /* it was written as pairs */
  bool wrapped;      /* it was written as an object with "keys" */
  const cJSON *ease; /* of the keys that have none, or NULL */
  const cJSON *by;   /* what a colour's gradient is read by, or NULL */
} mote_keyframes;

/* False if `value` is not a list of keys or an object that holds one. */
bool mote_keyframes_read(const cJSON *value, bool of_colors, mote_keyframes *curve);
/* As JSON, in the form that it was read in if that form can still express it. */
const char *mote_keyframes_text(mote_arena *arena, const mote_keyframes *curve);

/* Returns the new key's index, or -1 if the curve is full. It takes the ease that it splits. */
int mote_keyframes_insert(mote_keyframes *curve, double time, const cJSON *value);
/* False, removing nothing, if only two keys are left. A key that becomes the last loses its ease.
 */
bool mote_keyframes_remove(mote_keyframes *curve, int index);
/* Changes a key's time, but never so far that it reaches a neighbour. */
void mote_keyframes_move(mote_keyframes *curve, int index, double time);

/* The key at or before `time`, and how far the value has gone toward the next key's. An
 * ease that overshoots takes that outside 0..1. */
int mote_keyframes_locate(const mote_keyframes *curve, double time, double *share);
/* The way from a key to the next, for mote_expr_eased_curve. */
mote_expr_ease mote_keyframes_ease(const mote_keyframes *curve, int index,
                                   mote_expr_builder *builder);

/* ---- Handles. Each is a share of the time, and of the change, from a key to the next ---- */

/* x1, y1, x2, y2 of the bezier that is the key's ease. False for a step, a bounce or a spring. */
bool mote_keyframes_handles(const mote_keyframes *curve, int index, double handles[4]);
/* Gives the key that ease, in hundredths. Handles very near those of a word become the word. */
void mote_keyframes_bend(mote_arena *arena, mote_keyframes *curve, int index,
                         const double handles[4]);
/* The share of the time at which half of the change has first been made, as a gradient shows it. */
double mote_keyframes_midpoint(const mote_keyframes *curve, int index);
/* It stays an eighth of the way from each key. */
void mote_keyframes_move_midpoint(mote_arena *arena, mote_keyframes *curve, int index,
                                  double share);

/* Mirrors it in time. False, changing nothing, if it has an ease that has no mirror image. */
bool mote_keyframes_reverse(mote_arena *arena, mote_keyframes *curve);

#endif

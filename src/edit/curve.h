/* The keys of a curve or gradient, as its editor moves them. A key's value stays as JSON, so a
 * range or an expression survives the editing of its neighbours. */
#ifndef MOTE_EDIT_CURVE_H
#define MOTE_EDIT_CURVE_H

#include "json/json.h"

enum { MOTE_CURVE_CAPACITY = 256 };

typedef struct mote_curve_key {
  double time;
  const cJSON *value;
} mote_curve_key;

typedef struct mote_curve {
  mote_curve_key keys[MOTE_CURVE_CAPACITY];
  int count;
  bool timed;       /* it was written as pairs */
  bool wrapped;     /* it was written as an object with "keys" */
  const char *ease; /* or NULL */
  const cJSON *by;  /* what a colour's gradient is read by, or NULL */
} mote_curve;

/* False if `value` is not a list of keys or an object that holds one. */
bool mote_curve_read(const cJSON *value, bool of_colors, mote_curve *curve);
/* In the form that it was read in, where that can still say it. */
const char *mote_curve_text(mote_arena *arena, const mote_curve *curve);

/* Returns the new key's index, or -1 if the curve is full. */
int mote_curve_insert(mote_curve *curve, double time, const cJSON *value);
/* The last two keys stay. */
bool mote_curve_remove(mote_curve *curve, int index);
/* Stops short of the neighbours. */
void mote_curve_move(mote_curve *curve, int index, double time);

/* The key at or before `time`, and how far the value has gone toward the next key's. */
int mote_curve_locate(const mote_curve *curve, double time, double *share);

#endif

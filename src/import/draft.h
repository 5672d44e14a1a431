/* An emitter being written. Keys may be set in any order, and come out in the manual's. */
#ifndef MOTE_IMPORT_DRAFT_H
#define MOTE_IMPORT_DRAFT_H

#include "import/formula.h"

enum { MOTE_DRAFT_MAX_KEYS = 48 };

/* The shortest life that is written, in seconds. */
#define MOTE_DRAFT_INSTANT 0.001

typedef struct mote_draft {
  mote_importer *im;
  const char *name;
  const char *values[MOTE_DRAFT_MAX_KEYS]; /* JSON */
  mote_text vars;
  double top_speed, gravity, longest_life; /* to judge how far its particles go */
  bool dark;                               /* it would not show against a dark stage */
  struct mote_draft *next;
} mote_draft;

/* Adds an emitter to the effect, under a plain and unique form of `name`. */
mote_draft *mote_draft_create(mote_importer *im, const char *name);

/* Sets a key to JSON text. */
void mote_draft_set(mote_draft *draft, const char *key, const char *format, ...) MOTE_PRINTF(3, 4);
/* These leave out a value that equals the key's default. */
void mote_draft_value(mote_draft *draft, const char *key, mote_formula value, double fallback);
void mote_draft_curve(mote_draft *draft, const char *key, mote_formula value, double fallback);
void mote_draft_vector(mote_draft *draft, const char *key, mote_formula x, mote_formula y);
void mote_draft_vector_curve(mote_draft *draft, const char *key, mote_formula x, mote_formula y);

/* Adds a per-particle value to `vars`. */
mote_formula mote_draft_name(mote_draft *draft, const char *name, mote_formula value);
/* Does so only if the value holds a draw, so that several keys can see the same one. */
mote_formula mote_draft_share(mote_draft *draft, const char *name, mote_formula value);

/* Sets `lifetime`, keeping it clear to the tools how long that can be. */
void mote_draft_lifetime(mote_draft *draft, mote_formula seconds);
/* Live particles, as a whole number within the format's limit. */
void mote_draft_count(mote_draft *draft, const char *key, double count, mote_span span);
/* A steady stream of exactly `count` particles. */
void mote_draft_stream(mote_draft *draft, double rate, double count);
/* A burst in each of `frames` frames from `time`, of `total` particles on average in all. */
void mote_draft_each_frame(mote_draft *draft, double time, double frames, double total);
void mote_draft_gravity(mote_draft *draft, double x, double y);
/* Sends particles off along `heading`, in degrees anticlockwise from +X. */
void mote_draft_launch(mote_draft *draft, mote_formula heading, mote_formula speed);
/* As mote_draft_launch, at `speed` times the curve `pace`. */
void mote_draft_travel(mote_draft *draft, mote_formula heading, mote_formula speed,
                       mote_formula pace);
/* Sets velocity_over_life to a speed along a heading, plus a drift. */
void mote_draft_steer(mote_draft *draft, mote_formula heading, mote_formula speed,
                      const mote_formula drift[2]);
/* Moves a curve's scale into the value that it multiplies, so that it peaks at 1. */
void mote_draft_normalise(mote_importer *im, mote_formula *value, mote_formula *curve);
/* Warns of a size that can be negative. */
void mote_draft_check_size(mote_draft *draft, mote_formula size, mote_span span);
/* Sets `size` and size_over_life from a value at birth and a curve of any scale. */
void mote_draft_size(mote_draft *draft, mote_formula size, mote_formula growth);
void mote_draft_box(mote_draft *draft, mote_formula width, mote_formula height);
void mote_draft_color(mote_draft *draft, const mote_track *tint, mote_formula alpha);
/* `blend` is the format's name. Flat particles have no depth, so `sort` gives their order. */
void mote_draft_blend(mote_draft *draft, const char *blend, const char *sort);

/* The whole effect, formatted. */
const char *mote_draft_finish(mote_importer *im);

#endif

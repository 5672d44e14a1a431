/* A libGDX 2D emitter as its file gives it: milliseconds, pixels and degrees. */
#ifndef MOTE_IMPORT_GDX_H
#define MOTE_IMPORT_GDX_H

#include "import/datum.h"
#include "import/draft.h"

#define MOTE_GDX_MILLISECOND 0.001

/* Its value is low + (high - low) * curve, or low + high * curve if relative. */
typedef struct mote_gdx_value {
  mote_span span;
  bool active, relative;
  bool independent; /* drawn for each particle, and not once a cycle */
  bool timed;       /* its curve has several keys, even if they are equal */
  mote_formula low, high;
  mote_track curve;
} mote_gdx_value;

typedef struct mote_gdx_emitter {
  const char *name;
  mote_gdx_value delay, duration, emission, life, life_offset, x_offset, y_offset;
  mote_gdx_value spawn_width, spawn_height, x_scale, y_scale;
  mote_gdx_value velocity, angle, rotation, wind, gravity, transparency;
  mote_track tint;
  mote_datum *count, *shape, *options; /* sections of plain keys */
  mote_datum *images;                  /* a list of paths */
  mote_datum *sections;
} mote_gdx_emitter;

/* Reads the emitter at `*offset` and moves past it; false at the end of the file. */
bool mote_gdx_read(mote_importer *im, size_t *offset, mote_gdx_emitter *emitter);

/* One emitter being converted. */
typedef struct mote_gdx {
  mote_importer *im;
  mote_gdx_emitter e;
  mote_draft *draft;
  double unit;
  bool instant_cycles; /* a loop of no duration, which draws afresh every frame */
  bool cycles_differ;  /* something depends on the cycle, or on progress through it */
  int cycle_draws;
} mote_gdx;

bool mote_gdx_option(const mote_gdx *c, const char *key);
mote_gdx_value mote_gdx_scaled(const mote_gdx *c, mote_gdx_value value, double factor);
bool mote_gdx_changes(const mote_gdx_value *value);
/* The value where its curve stands at `share`. */
mote_formula mote_gdx_combine(const mote_gdx *c, const mote_gdx_value *value, mote_formula share);
mote_formula mote_gdx_over_life(const mote_gdx *c, const mote_gdx_value *value);
mote_formula mote_gdx_over_cycle(mote_gdx *c, mote_gdx_value value);
/* A value as a draw at birth times a curve. False if it is no such product. */
bool mote_gdx_factorise(const mote_gdx *c, const mote_gdx_value *value, mote_formula *birth,
                        mote_formula *curve);
/* Names its draws, so that the value can be written twice and still be one value. */
void mote_gdx_share_ends(const mote_gdx *c, mote_gdx_value *value, const char *name);

void mote_gdx_convert_motion(mote_gdx *c);
/* Comes after all that reads the cycle, which decides whether the emitter needs a loop. */
void mote_gdx_convert_release(mote_gdx *c);

#endif

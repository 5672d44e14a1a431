/* A libGDX 2D emitter as its file gives it: milliseconds, pixels and degrees. */
#ifndef MOTE_IMPORT_GDX_H
#define MOTE_IMPORT_GDX_H

#include "import/datum.h"
#include "import/term.h"

/* Its value is low + (high - low) * curve, or low + high * curve if relative. */
typedef struct mote_gdx_value {
  mote_span span;
  bool active, relative;
  bool independent; /* drawn for each particle, and not once a cycle */
  bool timed;       /* its curve has several keys, even if they are equal */
  mote_term low, high;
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

#endif

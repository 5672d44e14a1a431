/* A piecewise-linear curve of numbers or colours over 0..1. */
#ifndef MOTE_IMPORT_TRACK_H
#define MOTE_IMPORT_TRACK_H

#include "import/importer.h"

typedef struct mote_track_key {
  double time;
  double value[3]; /* one number, or RGB in 0..1 */
} mote_track_key;

typedef struct mote_track {
  mote_track_key *keys;
  int count; /* at least 1 */
  bool stepped;
} mote_track;

mote_track mote_track_create(mote_importer *im, int count);
mote_track mote_track_constant(mote_importer *im, double value);
/* Keys hold beyond the ends. */
mote_track_key mote_track_at(const mote_track *track, double time);
/* Puts the times in order within 0..1 and drops the keys that change nothing. A track with more
 * keys than an expression can hold is fitted with fewer, and a warning at `span`. */
mote_track mote_track_tidy(mote_importer *im, mote_track track, mote_span span);
/* The fewest keys that follow a function closely. */
mote_track mote_track_fit(mote_importer *im,
                          mote_track_key (*sample)(const void *user, double time),
                          const void *user);
/* Every number becomes offset + factor * number. */
mote_track mote_track_map(mote_importer *im, const mote_track *track, double factor, double offset);
void mote_track_bounds(const mote_track *track, double *low, double *high);

/* As the format's curve, or its gradient. */
const char *mote_track_json(mote_importer *im, const mote_track *track, bool colors);

/* A number as an artist would write it, to three or four figures. */
const char *mote_import_number(mote_importer *im, double value);
/* A quoted "#rrggbb", or "#rrggbbaa" when it is not opaque. */
const char *mote_import_color(mote_importer *im, const double rgb[3], double alpha);

#endif

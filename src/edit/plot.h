/* Samples an expression through a particle's life, with the kernel that the simulation uses. */
#ifndef MOTE_EDIT_PLOT_H
#define MOTE_EDIT_PLOT_H

#include "edit/key_place.h"

enum { MOTE_PLOT_SAMPLES = 129, MOTE_PLOT_PARTICLES = 4 };

/* Evenly spaced from birth to death, for particles that are born at time 0. */
typedef struct mote_plot {
  float values[MOTE_PLOT_PARTICLES][MOTE_PLOT_SAMPLES];
  int particles; /* 1, or several where they differ */
  float low, high;
  bool follows_life; /* it reads `life` or `age` */
  char held[96]; /* what a plot cannot know and so holds still, as "u = 0.5, speed = 0"; or "" */
} mote_plot;

/* `text` is an expression for `field` at `place`. `params` has four values for each of the effect's
 * params, or is NULL for their defaults. False if it has a mistake or the document has errors. */
bool mote_plot_expression(const mote_key_place *place, const mote_field *field, const char *text,
                          const float *params, mote_plot *plot);
/* The same for [r, g, b] or [r, g, b, a]. False also if `color` has another form. */
bool mote_plot_color(const mote_key_place *place, const mote_field *field, const cJSON *color,
                     const float *params, mote_plot channels[4]);
/* Whether a list is one colour's channels, as ["life", 0, 1] is, and not a gradient's keys. It goes
 * by the list's form, and compiles nothing. */
bool mote_holds_channels(const mote_key_place *place, const cJSON *list);

#endif

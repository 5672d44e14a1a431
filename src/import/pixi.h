/* A PixiJS emitter, read from either form of config. Units are its own: pixels, with +y down and
 * angles turning clockwise. */
#ifndef MOTE_IMPORT_PIXI_H
#define MOTE_IMPORT_PIXI_H

#include "import/datum.h"
#include "import/picture.h"

typedef enum mote_pixi_spawn {
  MOTE_PIXI_POINT,
  MOTE_PIXI_RECT,
  MOTE_PIXI_TORUS,
  MOTE_PIXI_CHAIN,
  MOTE_PIXI_BURST
} mote_pixi_spawn;

typedef enum mote_pixi_art {
  MOTE_PIXI_RANDOM,
  MOTE_PIXI_ORDERED,
  MOTE_PIXI_ANIMATED
} mote_pixi_art;

typedef struct mote_pixi {
  mote_importer *im;
  mote_datum *root;
  mote_formula lifetime;
  /* Curves have their eases applied, and are multiplied by a factor that each particle draws. */
  mote_track alpha, color, scale, speed;
  mote_formula scale_factor, speed_factor;
  double acceleration[2], max_speed;
  mote_datum *path; /* an expression, or NULL */
  mote_formula rotation, spin;
  double spin_acceleration;
  bool faces_velocity, resets_rotation;
  double reset_rotation;

  mote_pixi_spawn spawn;
  mote_datum *spawn_data; /* a chain's points */
  double x, y, width, height, radius, inner_radius, burst_start, burst_spacing;
  bool spawn_turns; /* a torus adds its angle to the heading */

  mote_datum *blend;
  mote_pixi_art art;
  mote_datum *textures; /* one name or animation, a list of them, or NULL */
} mote_pixi;

mote_pixi mote_pixi_read(mote_importer *im, mote_datum *root);

/* Sets the draft's texture, and gives the width of a particle of scale 1, in pixels. */
mote_formula mote_pixi_convert_art(const mote_pixi *pixi, mote_draft *draft,
                                   mote_formula *lifetime);

/* A movePath's JavaScript, in which x and the result are pixels, as an expression in `x_text`.
 * NULL, with a warning, if it cannot be translated. */
const char *mote_pixi_translate_path(mote_importer *im, const mote_datum *path, const char *x_text);

#endif

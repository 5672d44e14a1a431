/* Statistics of the live particles at three moments, over many runs of an effect. Pixels, with +y
 * up and angles anticlockwise. */
#ifndef MOTE_TESTS_IMPORT_CENSUS_H
#define MOTE_TESTS_IMPORT_CENSUS_H

#include "imported.h"

enum { MOMENTS = 3, MOST_RUNS = 200, FRAMES_A_SECOND = 60 };

typedef struct sighting {
  double x, y, width, height, angle, color[4];
} sighting;

enum { SUM_COUNT = 13 };

typedef struct census {
  int runs;
  int frames[MOMENTS];
  double sums[MOMENTS][MOST_RUNS][SUM_COUNT];
} census;

void census_add(census *c, int moment, int run, const sighting *particle);

typedef struct subject {
  const char *path;
  const mote_effect *effect; /* asked only for the sizes of textures */
} subject;

/* The size in pixels of one of an emitter's images, or of a cell of its sheet. */
double subject_width(const subject *s, int emitter, int image);
double subject_aspect(const subject *s, int emitter, int image);
int subject_image_count(const subject *s, int emitter);

/* A reference player fills in `c`, whose runs and frames are set. */

void play_designer(const subject *s, census *c);
void play_gdx(const subject *s, census *c);
void play_pixi(const subject *s, census *c);

/* Imports a file, and prints and counts the measures in which it differs from the player's by more
 * than 5% beyond sampling error. */
int count_disagreements(const char *path, void (*play)(const subject *s, census *c));

#endif

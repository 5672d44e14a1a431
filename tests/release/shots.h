/* Plays release 1.0's files as release_1/shots.txt says: each at three instants, from a camera that
 * is fixed there, so that no change to automatic framing can move it. */
#ifndef MOTE_TESTS_RELEASE_SHOTS_H
#define MOTE_TESTS_RELEASE_SHOTS_H

#include "support/test.h"

/* The old files, with the shipped art beside them. */
#define RELEASE_FILES RELEASE_BUILD "/files"

enum { SHOT_INSTANTS = 3 };

typedef struct shot {
  char name[64]; /* such as "presets/fire" */
  double instants[SHOT_INSTANTS];
  mote_camera camera; /* for a 4:3 picture */
  mote_effect *effect;
  mote_world *world;
  mote_instance instance;
} shot;

/* Calls `visit` with each file at time 0. */
void shots_visit(void (*visit)(const shot *take));
/* Plays on to one of the instants, at 60 frames a second. */
void shot_advance(const shot *take, int instant);

#endif

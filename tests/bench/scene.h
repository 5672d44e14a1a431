/* A game's scene, made of release 1.0's presets: 40 torches, 20 smoke columns, rain round the
 * player, and 60 one-shots a second (30 impacts, 18 muzzle flashes, 10 hits that bleed and 2
 * explosions). A quarter of them are behind the camera, and 15% are far away. It is the same
 * every time that it is played. */
#ifndef MOTE_TESTS_BENCH_SCENE_H
#define MOTE_TESTS_BENCH_SCENE_H

#include "bench/calls.h"

typedef struct scene_variant {
  const char *name;
  int threads;  /* with more than one, time is the wall's and not the thread's */
  int torches;  /* more of them, all started in the first frame after the warm-up */
  bool away;    /* the camera is where it sees nothing */
  bool changes; /* its options change what is simulated or drawn, so hashes may differ */
  /* Sets the options that 1.0 lacks, on this build's world alone. May be NULL. */
  void (*prepare)(const call_table *calls, mote_world *world);
  /* For drawing it: a copy of the files that has their art, and the hooks to load that. */
  const char *folder;
  const mote_load_options *options;
} scene_variant;

typedef struct scene_frame {
  double update, build; /* seconds; starting the frame's effects counts toward the update */
  double shared;        /* the part of those that was spent inside parallel_for */
} scene_frame;

/* What the last frame left. */
typedef struct scene_census {
  size_t instances, live, batches;
  uint64_t hash; /* of every instance, and of the sprites in whatever order they are drawn */
} scene_census;

typedef struct scene_player scene_player;

/* It has reached its steady state. `library` is the path of a shared libmote, or NULL for the one
 * that is linked. */
scene_player *scene_open(const scene_variant *variant, const char *library, bool is_old);
scene_frame scene_play(scene_player *scene);
scene_census scene_count(scene_player *scene);
mote_world *scene_world(const scene_player *scene);
const mote_camera *scene_camera(const scene_player *scene);
void scene_close(scene_player *scene);

#endif

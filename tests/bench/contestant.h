/* Something that plays a workload a frame at a time: an update, then the data for drawing. */
#ifndef MOTE_TESTS_BENCH_CONTESTANT_H
#define MOTE_TESTS_BENCH_CONTESTANT_H

#include "mote/mote.h"

typedef struct contestant {
  /* Plays frames at 60 a second, and returns the nanoseconds that a live particle cost in each. */
  double (*play)(struct contestant *self, int frames);
  void (*close)(struct contestant *self);
} contestant;

typedef struct workload {
  const char *file;
  float load, jitter;
  int instances, threads;
  mote_simd simd;
  bool since_1_1;     /* release 1.0 cannot play it */
  bool between_steps; /* the picture falls between steps, as it does when frames are uneven */
  const char *script; /* in place of `file`: a program in tests/bench, for LÖVE or Node */
} workload;

typedef struct runtime_facts {
  size_t allocations; /* since the warm-up */
  double bytes_a_particle;
  uint64_t hash;
} runtime_facts;

/* Each has reached its steady state. The last two give NULL where they cannot run. `library` is the
 * path of a shared libmote, or NULL for the one that is linked in. */
contestant *runtime_open(const workload *load, const char *library);
contestant *hand_loop_open(float load);
contestant *child_open(const workload *load);

runtime_facts runtime_facts_of(contestant *self);

/* A load_mesh hook that gives rolling hills, 40 m across, whatever the path. */
bool load_hills(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error);

double seconds_of_this_thread(void);
double seconds_on_the_wall(void);

#endif

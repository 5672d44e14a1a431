/* Plays an effect that a test writes inline. There is one rig at a time; a new one ends the last.
 */
#ifndef MOTE_TESTS_SIM_RIG_H
#define MOTE_TESTS_SIM_RIG_H

#include "base/vector.h"
#include "support/test.h"

typedef struct test_rig {
  mote_world *world;
  mote_effect *effect;
  mote_instance instance;
  mote_particle *particles; /* as of the last rig_read */
  int count;
} test_rig;

extern test_rig rig;

/* In the text, ' stands for ", and the outer braces are left out. */
mote_effect *rig_load(const char *keys);
void rig_play(const char *keys);
/* Either definition may be NULL. */
void rig_play_with(const char *keys, const mote_world_def *world,
                   const mote_instance_def *instance);
int rig_end(void **state);

/* Updates as a host would, then reads every particle. Both return how many there are. */
int rig_run_at(double seconds, double fps);
int rig_run(double seconds);
/* Reads one emitter's particles, or with NULL all. */
int rig_read(const char *name);
mote_stats rig_stats(const char *emitter);
uint64_t rig_hash(void);

/* Builds for a camera 10 m along +Z, and returns the number of batches. */
size_t rig_build(void);
const mote_sprite *rig_sprite(size_t batch, size_t index);
const mote_sprite_extra *rig_extra(size_t batch, size_t index);
const mote_strip_vertex *rig_vertex(size_t batch, size_t index);

#define assert_vector(actual, expected_x, expected_y, expected_z, tolerance)                       \
  do {                                                                                             \
    assert_near((actual).x, expected_x, tolerance);                                                \
    assert_near((actual).y, expected_y, tolerance);                                                \
    assert_near((actual).z, expected_z, tolerance);                                                \
  } while (0)

/* One particle at time 0 that lives long enough for any test. */
#define ONE "'bursts': [{'count': 1}], 'lifetime': 100, "

#endif

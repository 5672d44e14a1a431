/* How to play an effect: what --seed, --set and --quality say. */
#ifndef MOTE_PROJECT_PLAY_H
#define MOTE_PROJECT_PLAY_H

#include "mote/mote.h"
#include "os/heap.h"

/* Seconds. An effect's clock stops a little later, after 25 years. */
#define MOTE_LATEST_TIME 8e8

/* The options that every command which plays an effect shares. The sets stay as text, since what
 * they mean depends on the effect's params. */
typedef struct mote_play {
  uint32_t seed;
  double quality;
  mote_strings sets; /* each "name=value" */
} mote_play;

/* By mote_simd, ending with NULL. */
extern const char *const mote_simd_names[];

typedef struct mote_param_setting {
  const mote_param *param;
  float values[4];
  int count;
} mote_param_setting;

/* Reads "1,2,3" or "[1, 2, 3]". Returns how many, or 0 for anything else. */
int mote_play_read_numbers(const char *text, float values[4]);

/* Reads "heat=0.5", "target=1,2,3" or "tint=#ff8800". Returns NULL, or what is wrong, to free. */
char *mote_play_read_set(const mote_effect *effect, const char *text, mote_param_setting *setting);

/* Prints what is wrong with the sets for this effect, and returns an exit code. */
int mote_play_check(const mote_play *play, const mote_effect *effect);

/* Sets the params, passing over those that do not fit the effect. */
void mote_play_apply(const mote_play *play, mote_world *world, mote_instance instance,
                     const mote_effect *effect);
/* Creates an instance with the seed, quality and params. */
mote_instance mote_play_start(const mote_play *play, mote_world *world, mote_effect *effect);

#endif

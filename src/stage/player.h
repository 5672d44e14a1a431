/* An instance whose emitters can follow the models of its effect's stage. No GL. */
#ifndef MOTE_STAGE_PLAYER_H
#define MOTE_STAGE_PLAYER_H

#include "effect/stage_def.h"

/* It must stay at one address while it has an instance. A zeroed one with a `world` is empty. */
typedef struct mote_player {
  mote_world *world;
  mote_instance instance;
  mote_effect *effect; /* holds a reference */
  uint32_t seed;
  float *params; /* a copy, because `locate` may not call back into the world */
} mote_player;

/* Starts `effect` at time 0 in place of what was playing, with those params of `like` that differ
 * from their defaults. `like` may be `player`. False, changing nothing, if memory ran out. */
bool mote_player_start(mote_player *player, mote_effect *effect, const mote_player *like);
/* Changes the effect under the instance. False, changing nothing, if memory ran out. */
bool mote_player_replace(mote_player *player, mote_effect *effect);
void mote_player_stop(mote_player *player);

/* Copies the instance's params, which must precede anything that advances it, and gives the stage's
 * inputs at `time`. Unlike mote_instance_uniforms, it does not start an instance that is waiting.
 */
mote_uniforms mote_player_sync(const mote_player *player, double time);

#endif

/* One instance of an effect on its stage, in a world of its own, with a camera.
 *
 * A stage holds nothing of GL, so it may be built and sought on any one thread. The usual order is
 * create, set_effect, set_seed and params, frame, then seek or update, and mote_painter_draw. */
#ifndef MOTE_STAGE_STAGE_H
#define MOTE_STAGE_STAGE_H

#include "stage/player.h"
#include "stage/view.h"

typedef struct mote_stage mote_stage;

/* `def` may be NULL. Returns NULL where mote_world_create would. */
mote_stage *mote_stage_create(const mote_world_def *def);
void mote_stage_destroy(mote_stage *stage); /* accepts NULL */

/* Shows `effect`, which should be loaded with `load_stage`, and takes a reference to it. Replacing
 * an effect keeps the time, seed, params and view. NULL empties the stage and forgets the time and
 * params. False if memory ran out. */
bool mote_stage_set_effect(mote_stage *stage, mote_effect *effect);
mote_effect *mote_stage_effect(const mote_stage *stage); /* or NULL */

/* For everything else in mote.h: params, stats, hiding emitters, moving. The handle changes with
 * the seed, so ask for it each time. */
mote_world *mote_stage_world(const mote_stage *stage);
mote_instance mote_stage_instance(const mote_stage *stage);
/* To start a copy that has the same seed and params. */
const mote_player *mote_stage_player(const mote_stage *stage);

/* Plays to the same instant with other draws. Params that differ from their defaults stay; the
 * instance's place and hidden emitters do not. */
void mote_stage_set_seed(mote_stage *stage, uint32_t seed);

/* These also tell the world where the camera is. */
void mote_stage_seek(mote_stage *stage, double time);
void mote_stage_update(mote_stage *stage, double dt);
double mote_stage_time(const mote_stage *stage);

/* Chooses the home view for a picture of `aspect` (width / height): one that holds what the effect
 * shows from `begin` to `end` seconds, with the params it has now. With end < begin, that is the
 * whole of a one-shot, or the settled state of an endless effect. It simulates a thinned copy, and
 * leaves the stage's own time alone. What `stage.camera` says is kept. */
void mote_stage_frame(mote_stage *stage, float aspect, double begin, double end);

/* The result of mote_stage_frame, to carry to another stage without simulating again. */
typedef struct mote_framing {
  mote_view view;
} mote_framing;

mote_framing mote_stage_framing(const mote_stage *stage);
void mote_stage_set_framing(mote_stage *stage, const mote_framing *framing);

/* The view in use: the one that was set, or else home, where `stage.camera` may move with time. */
mote_view mote_stage_view(const mote_stage *stage);
mote_view mote_stage_view_at(const mote_stage *stage, double time);
/* NULL goes back to the home view. */
void mote_stage_set_view(mote_stage *stage, const mote_view *view);

/* The inputs of the stage's values now. */
mote_uniforms mote_stage_uniforms(const mote_stage *stage);

#endif

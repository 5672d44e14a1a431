/* One instance of an effect on its stage, in a world of its own, with a camera.
 *
 * A scene holds nothing of GL, so it may be built and sought on any one thread. The usual order is
 * create, set_effect, set_seed and params, frame, then seek or update, and mote_painter_draw. */
#ifndef MOTE_STAGE_SCENE_H
#define MOTE_STAGE_SCENE_H

#include "effect/stage_def.h"
#include "stage/view.h"

typedef struct mote_scene mote_scene;

/* `def` may be NULL. Returns NULL where mote_world_create would. */
mote_scene *mote_scene_create(const mote_world_def *def);
void mote_scene_destroy(mote_scene *scene); /* accepts NULL */

/* Shows `effect`, which should be loaded with `load_stage`, and takes a reference to it. Replacing
 * an effect keeps the time, seed, params and view. NULL empties the scene and forgets the time and
 * params. False if memory ran out. */
bool mote_scene_set_effect(mote_scene *scene, mote_effect *effect);
mote_effect *mote_scene_effect(const mote_scene *scene); /* or NULL */

/* For everything else in mote.h: params, stats, hiding emitters, moving. The handle changes with
 * the seed, so ask for it each time. */
mote_world *mote_scene_world(const mote_scene *scene);
mote_instance mote_scene_instance(const mote_scene *scene);

/* Plays to the same instant with other draws. Params that differ from their defaults stay; the
 * instance's place and hidden emitters do not. */
void mote_scene_set_seed(mote_scene *scene, uint32_t seed);

/* These also tell the world where the camera is. */
void mote_scene_seek(mote_scene *scene, double time);
void mote_scene_update(mote_scene *scene, double dt);
double mote_scene_time(const mote_scene *scene);

/* Chooses the home view for a picture of `aspect` (width / height): one that holds what the effect
 * shows from `begin` to `end` seconds, with the params it has now. With end < begin, that is the
 * whole of a one-shot, or the settled state of an endless effect. It simulates a thinned copy, and
 * leaves the scene's own time alone. What `stage.camera` says is kept. */
void mote_scene_frame(mote_scene *scene, float aspect, double begin, double end);

/* The result of mote_scene_frame, to carry to another scene without simulating again. */
typedef struct mote_framing {
  mote_view view;
} mote_framing;

mote_framing mote_scene_framing(const mote_scene *scene);
void mote_scene_set_framing(mote_scene *scene, const mote_framing *framing);

/* The view in use: the one that was set, or else home, where `stage.camera` may move with time. */
mote_view mote_scene_view(const mote_scene *scene);
/* NULL goes back to the home view. */
void mote_scene_set_view(mote_scene *scene, const mote_view *view);

/* The inputs of the stage's values now. */
mote_uniforms mote_scene_uniforms(const mote_scene *scene);

#endif

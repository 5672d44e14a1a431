/* Automatic framing: a view that holds an effect. No GL. */
#ifndef MOTE_STAGE_FRAMING_H
#define MOTE_STAGE_FRAMING_H

#include "stage/player.h"
#include "stage/view.h"

/* What stands in when there is nothing to frame: a standing person's view of the origin. */
mote_view mote_framing_default(void);

/* See mote_stage_frame. The result has the lens of `camera`, but not its position or target. It is
 * seen from `angle`, or else from one that suits the effect. Either pointer may be NULL. */
mote_view mote_framing_find(const mote_player *player, const mote_stage_camera *camera,
                            const mote_view_angle *angle, float aspect, double begin, double end);

/* `framed`, with whatever the stage's camera says in place of its own. */
mote_view mote_framing_apply(const mote_view *framed, const mote_stage_camera *camera,
                             const mote_uniforms *uniforms);

/* It says where to look or how much to show, and so leaves nothing to fit. Accepts NULL. */
static inline bool mote_camera_is_placed(const mote_stage_camera *camera) {
  return camera && (camera->has_position || camera->has_target || camera->has_height);
}

/* Some emitter follows the camera. */
bool mote_effect_is_weather(const mote_effect *effect);
/* Every emitter is `flat`. */
bool mote_effect_is_flat(const mote_effect *effect);

#endif

/* Automatic framing: a view that holds an effect. No GL. */
#ifndef MOTE_STAGE_FRAMING_H
#define MOTE_STAGE_FRAMING_H

#include "stage/player.h"
#include "stage/view.h"

/* What stands in when there is nothing to frame: a standing person's view of the origin. */
mote_view mote_framing_default(void);

/* See mote_stage_frame. The result has the stage camera's lens, but not its position or target. */
mote_view mote_framing_find(const mote_player *player, float aspect, double begin, double end);

/* `framed`, with whatever the stage's camera says in place of its own. */
mote_view mote_framing_apply(const mote_view *framed, const mote_stage_camera *camera,
                             const mote_uniforms *uniforms);

/* Every emitter is `flat`. */
bool mote_effect_is_flat(const mote_effect *effect);

#endif

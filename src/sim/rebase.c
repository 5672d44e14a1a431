/* Keeps an instance's floats fine far from the world's origin, and shifts that origin.
 *
 * 20 km out, neighbouring floats are 2 mm apart, which is more than a slow particle moves in a
 * step. So an instance counts its places from a base near where it releases: its own place, what it
 * follows, or the host's latest burst. Near the origin the base is zero, and costs nothing. */
#include "base/maths.h"
#include "sim/copies.h"
#include "sim/release.h"
#include "sim/trail.h"

#include <string.h>

/* Metres along any axis: within which the base is zero, and after which any other moves on. */
#define HOME_REACH 500.0f
#define BASE_REACH 32.0f

static bool is_within(mote_vec3 v, float reach) {
  return fabsf(v.x) <= reach && fabsf(v.y) <= reach && fabsf(v.z) <= reach;
}

static void slide(mote_vec3 *place, mote_vec3 by) { *place = mote_v3_add(*place, by); }

static void slide_particles(const mote_emitter_plan *plan, const mote_store *pool, mote_vec3 by) {
  static const int places[] = {MOTE_X, MOTE_ORIGIN_X, MOTE_AIM_X};
  const float parts[] = {by.x, by.y, by.z};
  for (const mote_block *block = pool->first; block; block = block->next) {
    for (size_t n = 0; n < 3 * MOTE_COUNT_OF(places); n++) {
      float *column = mote_floats(plan, block, places[n / 3] + (int)(n % 3));
      for (int i = 0; column && i < block->count; i++) {
        column[i] += parts[n % 3];
      }
    }
  }
}

static void slide_emitter(mote_instance_state *instance, int emitter, mote_vec3 by) {
  mote_emitter_state *state = &instance->emitters[emitter];
  for (size_t i = 0; i < state->trails.records.count; i++) {
    mote_trail_record *record = mote_trail_at(&state->trails, i);
    for (int p = 0; p < record->count; p++) {
      slide(&record->points[p].position, by);
    }
  }
  if (instance->effect->emitters[emitter].space == MOTE_SPACE_WORLD) {
    slide_particles(&instance->plan->emitters[emitter], &state->pool, by);
    slide_particles(&instance->plan->emitters[emitter], &state->unshown, by);
    for (size_t i = 0; i < state->pending.count; i++) {
      slide(&((mote_spawn *)state->pending.items)[i].place, by);
    }
  }
}

static void slide_state(mote_instance_state *instance, mote_vec3 by) {
  for (int n = 0; n < instance->effect->node_count; n++) {
    slide(&instance->nodes[n].pose.frame.origin, by);
    slide(&instance->nodes[n].previous.origin, by);
  }
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    slide_emitter(instance, e, by);
  }
  if (instance->copy) {
    slide(&instance->copy->pose.frame.origin, by);
  }
  if (!instance->copy || instance->copy->play->anchor < 0) {
    slide(instance->copy ? &instance->def.transform.position : &instance->position, by);
    slide(&instance->from.position, by);
    slide(&instance->step_place.position, by);
    slide(&instance->posed_at, by);
  }
}

static void set_base(mote_instance_state *instance, mote_vec3 base) {
  instance->base = base;
  instance->has_base = !is_within(base, 0);
}

/* `focus` is as the host gave it. Says whether the base has moved. */
static bool keep_near(mote_instance_state *instance, mote_vec3 focus, float reach) {
  mote_vec3 base = is_within(focus, HOME_REACH) ? mote_v3(0, 0, 0) : focus;
  mote_vec3 by = mote_v3_sub(instance->base, base);
  if (is_within(by, 0) || is_within(mote_v3_sub(focus, instance->base), reach)) {
    return false;
  }
  mote_float_mode mode = mote_float_mode_enter();
  for (mote_instance_state *each = instance; each; each = mote_next_drawn(each)) {
    slide_state(each, by);
  }
  mote_float_mode_leave(mode);
  set_base(instance, base);
  instance->arriving = true;
  return true;
}

void mote_put_instance(mote_instance_state *instance, mote_transform to) {
  bool moves = !is_within(mote_v3_sub(to.position, instance->def.transform.position), 0);
  instance->def.transform = to;
  if (!instance->started) {
    keep_near(instance, to.position, -1);
  } else if (moves && instance->follower < 0) {
    keep_near(instance, to.position, BASE_REACH);
  } else if (!moves && instance->has_base) {
    return; /* after a shift, its own count is the finer */
  }
  instance->position = mote_from_host(instance, to.position);
}

/* Bursts come all over a level, so the base stays until one is as far as 500 m from it. */
void mote_rebase_for_burst(mote_instance_state *instance, mote_vec3 position) {
  keep_near(instance, position, HOME_REACH);
}

bool mote_rebase_for_follower(const mote_world *world, mote_instance_state *instance) {
  mote_vec3 focus = instance->def.transform.position;
  if (strcmp(instance->effect->nodes[instance->follower].follow, "camera") == 0) {
    focus = world->has_viewpoint ? world->viewpoint.position : focus;
  } else if (instance->def.locate) {
    focus = mote_to_host(instance, instance->nodes[instance->follower].pose.frame.origin);
  }
  return keep_near(instance, focus, BASE_REACH);
}

mote_vec3 mote_space_origin(const mote_world *world, const mote_instance_state *instance,
                            mote_space space, float left) {
  const mote_instance_state *owner = instance->owner;
  if (space == MOTE_SPACE_INSTANCE) {
    return mote_v3_along(owner->posed_at, owner->travel, -left);
  }
  return mote_v3((float)(world->first_origin[0] - owner->base.x),
                 (float)(world->first_origin[1] - owner->base.y),
                 (float)(world->first_origin[2] - owner->base.z));
}

/* Only the bases move, so it takes no longer for more particles, and changes none of their paths.
 */
void mote_world_shift_origin(mote_world *world, mote_vec3 origin) {
  mote_transform place = mote_transform_at(origin.x, origin.y, origin.z);
  if (!mote_transform_clean(&place)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  mote_vec3 by = mote_v3_scale(place.position, -1);
  const mote_instance_slot *slots = world->slots.items;
  for (size_t i = 0; i < world->slots.count; i++) {
    mote_instance_state *instance = slots[i].instance;
    if (instance) {
      set_base(instance, mote_v3_add(instance->base, by));
      slide(&instance->def.transform.position, by);
      slide(&instance->viewpoint.position, by);
      slide(&instance->step_viewpoint.position, by);
      mote_shift_controls(instance, place.position);
    }
  }
  for (size_t i = world->events_read; i < world->events.count; i++) {
    slide(&((mote_event *)world->events.items)[i].position, by);
  }
  mote_forget_cameras(world);
  slide(&world->viewpoint.position, by);
  world->first_origin[0] += by.x;
  world->first_origin[1] += by.y;
  world->first_origin[2] += by.z;
  mote_float_mode_leave(mode);
}

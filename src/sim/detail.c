/* Which instances the cameras could see and how well, and the host's controls over that. */
#include "sim/detail.h"
#include "base/maths.h"

#include <limits.h>
#include <string.h>

/* What was measured is not quite the furthest that particles can go. */
#define REACH_MARGIN 1.25f
#define LEAST_SHARE 0.1f
#define ZOOM_AT_60_DEGREES 1.7320508f
/* So that a glance away, or a camera that is not drawn in every frame, wakes nothing twice. */
#define DROWSE (MOTE_TICKS_PER_SECOND / 2)

typedef struct sighting {
  bool is_seen;
  float share;
} sighting;

static void look(const mote_world_detail *world, const mote_onlooker *onlooker,
                 const mote_instance_state *instance, sighting *found) {
  const mote_eye *eye = &onlooker->eye;
  const mote_attention *detail = instance->detail;
  if (instance->def.layer < onlooker->first_layer || instance->def.layer > onlooker->last_layer) {
    return;
  }
  mote_vec3 center = instance->def.transform.position;
  float reach = detail->reach * fabsf(instance->def.transform.scale) + detail->wander;
  found->is_seen |=
      !eye->culls || !(mote_quad_least(mote_eye_margins(eye, center)) < -reach * REACH_MARGIN);
  float full = world->def.thin_distance * eye->zoom / ZOOM_AT_60_DEGREES;
  float distance = mote_v3_length(mote_v3_sub(center, eye->position)) - reach;
  bool is_far = !eye->orthographic && full > 0 && distance > full;
  found->share = mote_maxf(is_far ? full / distance : 1, found->share);
}

static sighting sight(const mote_world_detail *world, const mote_instance_state *instance) {
  sighting found = {false, LEAST_SHARE};
  for (int i = 0; i < world->onlooker_count; i++) {
    look(world, &world->onlookers[i], instance, &found);
  }
  /* Without a reach, its particles may be anywhere. */
  found.share = instance->detail->reach > 0 && instance->follower < 0 ? found.share : 1;
  return found;
}

static bool may_sleep(const mote_world *world, const mote_instance_state *instance) {
  return world->detail->def.sleep && !instance->detail->must_wake && mote_is_surveyed(instance) &&
         !(world->def.report_cues && instance->effect->has_cues &&
           (!instance->started || mote_has_cues_to_come(instance)));
}

static bool adopt(mote_world *world, mote_instance_state *instance) {
  instance->detail = mote_recycler_take(&world->recycler, sizeof *instance->detail);
  if (instance->detail) {
    bool is_untouched = instance->clock == 0 && !instance->controls.count;
    *instance->detail = (mote_attention){
        .share = 1,
        .pressure = world->detail->pressures[mote_priority_of(instance) - MOTE_PRIORITY_LOW],
        .allowance = UINT32_MAX,
        .burst_allowance = UINT32_MAX,
        .disturbed = is_untouched ? -1 : instance->clock,
        .next_measure = instance->controls.count ? MOTE_NEVER : 0,
        .seen = -MOTE_NEVER};
  }
  return instance->detail != NULL;
}

static bool is_moving(const mote_instance_state *instance) {
  mote_transform from = instance->from, to = mote_host_place(instance);
  return instance->in_motion &&
         (mote_v3_length(mote_v3_sub(to.position, from.position)) > 0 || to.scale != from.scale ||
          to.rotation.x != from.rotation.x || to.rotation.y != from.rotation.y ||
          to.rotation.z != from.rotation.z);
}

static void review(mote_world *world, mote_instance_slot *slot) {
  mote_instance_state *instance = slot->instance;
  mote_attention *detail = instance->detail;
  if (mote_priority_of(instance) == MOTE_PRIORITY_ESSENTIAL) {
    mote_wake(world, instance);
    detail->share = detail->pressure = 1;
    detail->allowance = detail->burst_allowance = UINT32_MAX;
    return;
  }
  if (!slot->asleep) {
    mote_survey(world, instance);
  }
  if (!world->detail->onlooker_count) {
    return;
  }
  sighting found = sight(world->detail, instance);
  detail->share = found.share;
  if (found.is_seen) {
    detail->seen = world->detail->now;
  } else if (!slot->asleep && world->detail->now - detail->seen > DROWSE &&
             may_sleep(world, instance)) {
    mote_fall_asleep(world, instance);
  }
}

void mote_review_detail(mote_world *world, int64_t ticks) {
  mote_instance_slot *slots = world->slots.items;
  world->detail->now += ticks;
  world->detail->was_updated = true;
  for (size_t index = 0; index < world->slots.count; index++) {
    mote_instance_slot *slot = &slots[index];
    mote_instance_state *instance = slot->instance;
    if (!instance || !(instance->detail || adopt(world, instance))) {
      continue;
    }
    mote_attention *detail = instance->detail;
    review(world, slot);
    bool moves = (instance->started || slot->asleep) && is_moving(instance);
    detail->has_travelled |= moves;
    detail->unrest = moves ? detail->memory + 1 : detail->unrest;
    if (slot->asleep) {
      mote_sleep_through(world, instance, ticks);
    } else if (detail->unrest > 0) {
      detail->unrest -= mote_own_ticks(instance, ticks);
    }
  }
  if (world->detail->def.particle_budget) {
    mote_share_budget(world);
  }
}

static bool same_view(const mote_onlooker *a, const mote_onlooker *b) {
  bool same = a->first_layer == b->first_layer && a->last_layer == b->last_layer &&
              a->eye.culls == b->eye.culls;
  for (int i = 0; same && i < 12; i++) {
    same = a->eye.to_clip[i / 4][i % 4] == b->eye.to_clip[i / 4][i % 4];
  }
  return same;
}

/* Past the most that it can keep, the last stands for them all by seeing everything. */
static void note_onlooker(mote_world_detail *detail, mote_onlooker added) {
  int kept = 0;
  added.frame = detail->frame += detail->was_updated;
  detail->was_updated = false;
  for (int i = 0; i < detail->onlooker_count; i++) {
    if (detail->onlookers[i].frame + 1 >= detail->frame &&
        !same_view(&detail->onlookers[i], &added)) {
      detail->onlookers[kept++] = detail->onlookers[i];
    }
  }
  if (kept == MOTE_MOST_ONLOOKERS) {
    added = (mote_onlooker){{.orthographic = true}, INT_MIN, INT_MAX, detail->frame};
    kept--;
  }
  detail->onlookers[kept] = added;
  detail->onlooker_count = kept + 1;
}

void mote_look_for_sleepers(mote_world *world, const mote_camera *camera, const mote_eye *eye) {
  mote_instance_slot *slots = world->slots.items;
  const mote_onlooker onlooker = {*eye, camera->first_layer, camera->last_layer, 0};
  note_onlooker(world->detail, onlooker);
  for (size_t index = 0; index < world->slots.count; index++) {
    mote_instance_slot *slot = &slots[index];
    mote_instance_state *instance = slot->instance;
    if (instance && !instance->detail && adopt(world, instance)) {
      review(world, slot);
    }
    sighting found = {false, 0};
    if (instance && slot->asleep) {
      look(world->detail, &onlooker, instance, &found);
    }
    if (found.is_seen) {
      instance->detail->share = sight(world->detail, instance).share;
      mote_wake(world, instance);
    }
  }
}

void mote_forget_cameras(mote_world *world) {
  if (world->detail) {
    world->detail->onlooker_count = 0;
  }
}

void mote_detail_def_init(mote_detail_def *def, size_t struct_size) {
  mote_detail_def defaults = {.sleep = true, .thin_distance = 10};
  memset(def, 0, struct_size);
  mote_copy_struct(def, struct_size, &defaults, sizeof defaults);
}

bool mote_world_set_detail(mote_world *world, const mote_detail_def *given) {
  mote_detail_def def = mote_default_detail_def();
  if (given) {
    mote_copy_struct(&def, sizeof def, given, given->struct_size);
  }
  const mote_instance_slot *slots = world->slots.items;
  for (size_t i = 0; world->detail && i < world->slots.count; i++) {
    mote_instance_state *instance = slots[i].instance;
    if (instance && instance->detail) {
      instance->detail->pressure = 1;
      instance->detail->allowance = instance->detail->burst_allowance = UINT32_MAX;
    }
    if (instance && (!given || !def.sleep)) {
      mote_wake(world, instance);
    }
    if (instance && !given) {
      mote_drop_detail(world, instance);
    }
  }
  if (!given) {
    mote_recycler_give(&world->recycler, world->detail, sizeof *world->detail);
    world->detail = NULL;
    return true;
  }
  if (!world->detail) {
    world->detail = mote_recycler_take(&world->recycler, sizeof *world->detail);
    if (!world->detail) {
      return false;
    }
    memset(world->detail, 0, sizeof *world->detail);
  }
  world->detail->def = def;
  for (int p = 0; p < MOTE_PRIORITY_COUNT; p++) {
    world->detail->pressures[p] = 1;
  }
  return true;
}

void mote_instance_set_priority(mote_world *world, mote_instance instance, mote_priority priority) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    self->def.priority = priority;
    mote_fill_slot(world, self);
  }
}

bool mote_instance_asleep(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return self && mote_slot_of(world, self)->asleep;
}

float mote_instance_detail(const mote_world *world, mote_instance instance) {
  const mote_instance_state *self = mote_world_find(world, instance);
  return !self ? 0 : self->detail ? self->detail->share * self->detail->pressure : 1;
}

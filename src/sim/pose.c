/* Reads the per-step values of groups and emitters: clocks, places and settings. */
#include "base/hash.h"
#include "base/maths.h"
#include "sim/copies.h"

#include <string.h>

/* Reads values, and remembers what they depend on. */
typedef struct reader {
  const mote_uniforms *uniforms;
  uint32_t reads;
} reader;

static double read_number(reader *from, const mote_value *value) {
  from->reads |= value->reads;
  return mote_value_uniform(value, from->uniforms);
}

static mote_vec3 read_vector(reader *from, const mote_value3 *value) {
  return mote_v3((float)read_number(from, &value->part[0]),
                 (float)read_number(from, &value->part[1]),
                 (float)read_number(from, &value->part[2]));
}

bool mote_transform_clean(mote_transform *transform) {
  /* Past these, the squares of lengths and speeds could overflow. */
  const float furthest = 1e12f, largest = 1e9f;
  mote_vec3 p = transform->position;
  float scale = transform->scale;
  transform->position = mote_v3_min(mote_v3_max(p, mote_v3(-furthest, -furthest, -furthest)),
                                    mote_v3(furthest, furthest, furthest));
  transform->rotation = mote_quat_unit(transform->rotation);
  transform->scale = mote_clampf(scale, -largest, largest);
  return isfinite(p.x) && isfinite(p.y) && isfinite(p.z) && isfinite(scale);
}

mote_transform mote_transform_mix(mote_transform a, mote_transform b, float t) {
  if (t >= 1) {
    return b;
  }
  return (mote_transform){mote_v3_mix(a.position, b.position, t),
                          mote_quat_mix(a.rotation, b.rotation, t), mote_mixf(a.scale, b.scale, t)};
}

static mote_pose pose_of(mote_transform transform) {
  float scale = transform.scale;
  return (mote_pose){
      mote_frame_make(transform.position, transform.rotation, mote_v3(scale, scale, scale)),
      transform.rotation, scale < 0 ? MOTE_FLIP_ALL : 0};
}

mote_pose mote_copy_pose(const mote_copy *copy, mote_transform at, const mote_pose *anchor) {
  mote_pose pose = pose_of(at);
  if (copy->has_basis) {
    pose = mote_pose_mul(&pose, &copy->basis);
  }
  return anchor ? mote_pose_mul(anchor, &pose) : pose;
}

static mote_quat yaw_of(mote_quat rotation) {
  /* The sideways axis still tells the heading when looking straight up or down. */
  mote_vec3 right = mote_quat_rotate(rotation, mote_v3(1, 0, 0));
  return mote_quat_from_euler(0, mote_atan2_degrees(-right.z, right.x), 0);
}

typedef struct moment {
  mote_transform viewpoint;
  double time;
} moment;

/* A node that follows something hangs from it in place of its group, keeping the group's scale. */
static mote_pose anchor(const mote_world *world, const mote_instance_state *instance,
                        const mote_node *node, const mote_pose *parent, const moment *now) {
  mote_transform target = now->viewpoint;
  bool found = strcmp(node->follow, "camera") == 0
                   ? world->has_viewpoint
                   : instance->def.locate &&
                         instance->def.locate(instance->def.user, node->follow, now->time, &target);
  if (!found || !mote_transform_clean(&target)) {
    return *parent;
  }
  target.position = mote_from_host(instance, target.position);
  unsigned flips = parent->flips & MOTE_FLIP_ALL;
  if (node->follow_rotation != MOTE_FOLLOW_FULL) {
    target.rotation = node->follow_rotation == MOTE_FOLLOW_YAW
                          ? yaw_of(target.rotation)
                          : mote_quat_flip(parent->rotation, flips);
  }
  target.scale = mote_frame_scale(&parent->frame);
  mote_pose pose = pose_of(target);
  mote_frame_flip(&pose.frame, flips);
  pose.rotation = mote_quat_flip(pose.rotation, flips);
  pose.flips = parent->flips;
  return pose;
}

static mote_pose pose_node(const mote_world *world, const mote_instance_state *instance,
                           const mote_node *node, mote_pose parent, const moment *now,
                           reader *from) {
  if (node->follow) {
    parent = anchor(world, instance, node, &parent, now);
    from->reads |= MOTE_READS(MOTE_INPUT_TIME);
  }
  parent.flips = parent.flips << MOTE_FLIP_BITS | (parent.flips & MOTE_FLIP_ALL);
  if (mote_value3_is(&node->position, 0) && mote_value3_is(&node->rotation, 0) &&
      mote_value3_is(&node->scale, 1)) {
    return parent;
  }
  const mote_value *angles = node->rotation.part;
  mote_quat rotation = mote_quat_from_euler(
      read_number(from, &angles[0]), read_number(from, &angles[1]), read_number(from, &angles[2]));
  mote_vec3 scale = read_vector(from, &node->scale);
  unsigned flips = mote_flips_of_scale(scale);
  mote_frame own = mote_frame_make(read_vector(from, &node->position), rotation, scale);
  mote_pose pose = {mote_frame_mul(&parent.frame, &own),
                    mote_quat_flip(mote_quat_mul(parent.rotation, rotation), flips),
                    parent.flips ^ flips};
  /* Nested scales can overflow. */
  return mote_frame_scale(&pose.frame) < 1e12f ? pose : parent;
}

static int64_t last_release(const mote_emitter *def, const mote_settings *settings, reader *from) {
  bool streams = !mote_value_is(&def->release_rate, 0) ||
                 !mote_value_is(&def->release_per_meter, 0) ||
                 !mote_value_is(&def->min_particles, 0);
  if (streams || (settings->period && def->burst_count)) {
    return settings->period ? MOTE_NEVER : settings->duration;
  }
  int64_t last = -MOTE_NEVER;
  for (int i = 0; i < def->burst_count; i++) {
    const mote_burst *burst = &def->bursts[i];
    /* In ticks, as the repeats themselves are counted. */
    int64_t every = mote_interval_ticks(read_number(from, &burst->every));
    int64_t end = mote_ticks(read_number(from, &burst->time));
    if (every) {
      int64_t repeats = (int64_t)fmin(read_number(from, &burst->times), 1e18) - 1;
      end = repeats < MOTE_NEVER / every ? mote_ticks_add(end, repeats * every) : MOTE_NEVER;
    }
    last = mote_ticks_max(last, from->reads & MOTE_READS_CLOCK ? MOTE_NEVER : end);
  }
  return mote_ticks_min(last, settings->duration);
}

static void schedule_emitter(mote_instance_state *instance, int index, bool disabled,
                             reader *from) {
  const mote_emitter *def = &instance->effect->emitters[index];
  mote_settings *settings = &instance->emitters[index].settings;
  mote_node_state *node = &instance->nodes[def->node];
  const int64_t shortest_loop = MOTE_TICKS_PER_SECOND / 1000;
  settings->event_delay = mote_ticks(read_number(from, &instance->effect->nodes[def->node].delay));
  settings->duration = mote_ticks(read_number(from, &def->duration));
  settings->period = 0;
  if (def->loop && settings->duration < MOTE_NEVER) {
    int64_t rest = mote_ticks(read_number(from, &def->loop_delay));
    settings->period = mote_ticks_max(mote_ticks_add(settings->duration, rest), shortest_loop);
  }
  bool runs = mote_runs_node(instance, def->node);
  if (instance->plays == 0 && runs) {
    node->begin -= mote_ticks(read_number(from, &def->prewarm));
  }
  from->reads = 0;
  settings->last_played = disabled ? -MOTE_NEVER : last_release(def, settings, from);
  settings->last_release = runs ? settings->last_played : -MOTE_NEVER;
  instance->emitters[index].seed = mote_hash_mix(mote_hash_mix(instance->def.seed, instance->plays),
                                                 instance->effect->nodes[def->node].seed);
}

void mote_schedule_nodes(mote_instance_state *instance) {
  const mote_node *nodes = instance->effect->nodes;
  mote_uniforms at_rest = {.params = instance->params};
  int first = instance->plan->outer_count;
  for (int n = first; n < instance->effect->node_count; n++) {
    reader from = {&at_rest, 0};
    int64_t outer =
        nodes[n].parent < first ? instance->origin : instance->nodes[nodes[n].parent].begin;
    instance->nodes[n].seed = instance->def.seed;
    instance->nodes[n].begin =
        mote_ticks_add(outer, mote_ticks(read_number(&from, &nodes[n].delay)));
    instance->nodes[n].uniforms.params = instance->params;
    if (nodes[n].emitter >= 0) {
      bool disabled = false;
      for (int up = n; up >= 0; up = nodes[up].parent) {
        disabled |= mote_value_is(&nodes[up].enabled, 0);
      }
      schedule_emitter(instance, nodes[n].emitter, disabled, &from);
    }
  }
}

MOTE_INLINE void find_uniforms(const mote_instance_state *instance, int node, int64_t now,
                               mote_uniforms *uniforms) {
  int emitter = instance->effect->nodes[node].emitter;
  int64_t time = now - instance->nodes[node].begin;
  /* Only a group's clock runs before it begins, for the sake of the emitters that prewarm in it. */
  *uniforms =
      (mote_uniforms){.params = instance->params,
                      .time = time < 0 && (now >= 0 || emitter >= 0) ? 0 : mote_seconds(time)};
  if (emitter < 0) {
    return;
  }
  const mote_emitter_state *state = &instance->emitters[emitter];
  const mote_settings *settings = &state->settings;
  int64_t loop = settings->period && time > 0 ? time / settings->period : 0;
  time -= loop * settings->period;
  if (settings->duration < MOTE_NEVER && time >= 0) {
    uniforms->progress = time < settings->duration ? (double)time / (double)settings->duration : 1;
  }
  uniforms->loop_index = (double)loop;
  uniforms->loop_rand = mote_random(state->seed, (uint32_t)(loop + 1) * MOTE_HASH_GOLDEN);
}

mote_uniforms mote_node_uniforms(const mote_instance_state *instance, int node, int64_t now) {
  mote_uniforms uniforms;
  find_uniforms(instance, node, now, &uniforms);
  return uniforms;
}

/* The textbook form cancels when drag is slight, so a series stands in there. */
static mote_drag_step drag_step(double drag, double dt) {
  double z = drag * dt;
  double reach = z < 1e-3 ? 0.5 - z / 6 + z * z / 24 : (mote_expm1(-z) + z) / (z * z);
  double push = z < 1e-3 ? 1 - z * reach : -mote_expm1(-z) / z;
  return (mote_drag_step){(float)(1 - z * push), (float)(push * dt), (float)(reach * dt * dt)};
}

static uint32_t whole_count(double count) {
  return count < MOTE_MAX_LIVE_PARTICLES ? (uint32_t)(count + 0.5) : MOTE_MAX_LIVE_PARTICLES;
}

static void read_surroundings(mote_instance_state *instance, int index) {
  const mote_emitter *def = &instance->effect->emitters[index];
  const mote_node_state *node = &instance->nodes[def->node];
  mote_settings *settings = &instance->emitters[index].settings;
  bool local = def->space == MOTE_SPACE_LOCAL;
  settings->gravity = node->gravity;
  settings->wind = node->wind;
  if (local) {
    mote_frame inverse = mote_frame_inverse(&node->pose.frame);
    settings->gravity = mote_frame_vector(&inverse, node->gravity);
    settings->wind = mote_frame_vector(&inverse, node->wind);
  }
  if (instance->dirty) {
    settings->drag = drag_step(instance->plan->emitters[index].fixed[MOTE_DRAG],
                               1.0 / instance->effect->step_rate);
  }
}

static void read_amounts(mote_instance_state *instance, int index, reader *from) {
  const mote_emitter *def = &instance->effect->emitters[index];
  const mote_node_state *node = &instance->nodes[def->node];
  mote_settings *settings = &instance->emitters[index].settings;
  bool local = def->space == MOTE_SPACE_LOCAL;
  double max_speed = read_number(from, &def->max_speed);
  settings->max_speed =
      (float)(local || max_speed == INFINITY ? max_speed : max_speed * node->scale);
  settings->cap = whole_count(read_number(from, &def->max_particles));
  settings->floor = whole_count(read_number(from, &def->min_particles) * node->density);
  if (settings->floor && !mote_runs_node(instance, def->node)) {
    settings->floor = 0;
  }
  /* Without a floor, an emitter that shrinks away while it moves would release millions. */
  settings->per_meter =
      read_number(from, &def->release_per_meter) * node->density / mote_maxf(node->scale, 0.01f);
  /* A changing rate is read in the middle of the step, so that its births add up to its integral.
   */
  mote_uniforms middle = node->uniforms;
  if (def->release_rate.reads & MOTE_READS_CLOCK) {
    int64_t now = instance->step_end - MOTE_TICKS_PER_SECOND / instance->effect->step_rate / 2;
    middle = mote_node_uniforms(instance, def->node, mote_ticks_max(now, node->begin));
  }
  from->reads |= def->release_rate.reads;
  settings->rate = mote_value_uniform(&def->release_rate, &middle) * node->density;
}

static void read_node(const mote_world *world, mote_instance_state *instance, int n,
                      const mote_node_state *parent, const moment *now) {
  const mote_node *def = &instance->effect->nodes[n];
  mote_node_state *node = &instance->nodes[n];
  reader from = {&node->uniforms, 0};
  node->previous = node->pose.frame;
  node->rest = parent->rest;
  node->pose = pose_node(world, instance, def, parent->pose, now, &from);
  node->scale = mote_scale_of(&node->pose.frame,
                              def->emitter >= 0 && instance->effect->emitters[def->emitter].flat);
  node->gravity = mote_v3_along(parent->gravity, read_vector(&from, &def->gravity), node->scale);
  node->wind = mote_v3_along(parent->wind, read_vector(&from, &def->wind), node->scale);
  for (int i = 0; i < 4; i++) {
    node->tint[i] = parent->tint[i] * (float)read_number(&from, &def->tint.part[i]);
  }
  node->density = fmin(parent->density * read_number(&from, &def->density), 1e12);
  if (read_number(&from, &def->enabled) == 0) {
    node->density = 0;
  }
  node->animated = parent->animated || from.reads & MOTE_READS_CLOCK;
  from.reads = 0;
  if (def->emitter >= 0) {
    read_surroundings(instance, def->emitter);
    read_amounts(instance, def->emitter, &from);
  }
  node->flickers = from.reads & MOTE_READS_CLOCK;
  instance->animated |= node->animated || node->flickers;
}

/* What the topmost nodes hang from. */
static mote_node_state host_of(const mote_instance_state *instance) {
  if (!instance->copy) {
    return (mote_node_state){
        .pose = pose_of(instance->step_place), .tint = {1, 1, 1, 1}, .density = 1};
  }
  mote_node_state host = instance->nodes[instance->plan->outer_count - 1];
  host.pose = instance->copy->pose;
  host.rest = instance->copy->rest;
  host.animated = false;
  return host;
}

/* With `all` false, only what reads the clock: a flickering torch that stands still has only its
 * rate to read again. */
static void read_nodes(const mote_world *world, mote_instance_state *instance, bool all) {
  int first = instance->plan->outer_count;
  for (int n = first; n < instance->effect->node_count; n++) {
    const mote_node_state *node = &instance->nodes[n];
    if (all || node->animated) {
      int parent = instance->effect->nodes[n].parent;
      moment now = {instance->owner->step_viewpoint, mote_seconds(instance->owner->step_end)};
      mote_node_state host;
      if (parent < first) {
        host = host_of(instance);
      }
      read_node(world, instance, n, parent < first ? &host : &instance->nodes[parent], &now);
    } else if (node->flickers) {
      read_amounts(instance, instance->effect->nodes[n].emitter, &(reader){&node->uniforms, 0});
    }
  }
}

void mote_refresh_nodes(mote_world *world, mote_instance_state *instance) {
  if (instance->dirty) {
    mote_schedule_nodes(instance);
  }
  int first = instance->plan->outer_count;
  for (int n = first; n < instance->effect->node_count; n++) {
    find_uniforms(instance, n, instance->step_end, &instance->nodes[n].uniforms);
  }
  bool disturbed = instance->dirty || instance->in_motion || instance->arriving;
  bool changing = disturbed || instance->animated;
  if (disturbed || (instance->settling && !instance->at_rest)) {
    instance->travel = mote_v3_sub(instance->step_place.position, instance->posed_at);
    instance->posed_at = instance->step_place.position;
    instance->animated = false;
    read_nodes(world, instance, true);
  } else if (changing) {
    read_nodes(world, instance, false);
  }
  /* A copy's outer groups can change under it. */
  instance->at_rest = !disturbed && !instance->copy;
  instance->settling = changing;
  instance->dirty = instance->arriving = false;
}

static mote_pose drawn_copy_pose(const mote_world *world, const mote_instance_state *instance) {
  const mote_copy *copy = instance->copy;
  float back = mote_way_back(mote_drawing_lag(instance), copy->rest);
  mote_transform at = copy->state == MOTE_COPY_STANDING
                          ? instance->step_place
                          : mote_transform_mix(instance->from, instance->step_place, 1 - back);
  if (back < 0 && copy->state == MOTE_COPY_WAITING) {
    at.position = mote_v3_mix(at.position, instance->from.position, back);
  }
  if (copy->play->anchor < 0) {
    return mote_copy_pose(copy, at, NULL);
  }
  mote_pose anchor = mote_drawn_pose(world, copy->parent, copy->play->anchor);
  return mote_copy_pose(copy, at, &anchor);
}

/* `ticks` are on the owner's clock. */
static mote_pose drawn_pose(const mote_world *world, const mote_instance_state *instance, int n,
                            int64_t ticks) {
  if (n < instance->plan->outer_count) {
    return instance->copy ? drawn_copy_pose(world, instance) : pose_of(mote_host_place(instance));
  }
  const mote_node *node = &instance->effect->nodes[n];
  mote_uniforms uniforms =
      mote_node_uniforms(instance, n, ticks + instance->step_end - instance->owner->step_end);
  reader from = {&uniforms, 0};
  moment now = {world->viewpoint, mote_seconds(ticks)};
  return pose_node(world, instance, node, drawn_pose(world, instance, node->parent, ticks), &now,
                   &from);
}

mote_pose mote_drawn_pose(const mote_world *world, const mote_instance_state *instance, int node) {
  bool stands = instance->at_rest ? !instance->nodes[node].animated
                                  : !instance->animated && !instance->settling;
  if (stands && !instance->in_motion && !instance->arriving && !instance->dirty &&
      !(instance->copy && instance->copy->play->anchor >= 0)) {
    return instance->nodes[node].pose;
  }
  return drawn_pose(world, instance, node, instance->owner->clock - instance->owner->draw_delay);
}

float mote_drawing_lag(const mote_instance_state *instance) {
  instance = instance->owner;
  int64_t behind = instance->step_end - (instance->clock - instance->draw_delay);
  return behind > MOTE_TICK_SLACK || behind < -MOTE_TICK_SLACK
             ? mote_clampf((float)(mote_seconds(behind) * instance->effect->step_rate), -1, 1)
             : 0;
}

/* Whether a node goes along when the host moves its owner. */
static bool hangs_from_host(const mote_instance_state *instance, int node) {
  for (; node >= instance->plan->outer_count; node = instance->effect->nodes[node].parent) {
    if (instance->effect->nodes[node].follow) {
      return false;
    }
  }
  const mote_copy *copy = instance->copy;
  return !copy || (copy->play->anchor >= 0 && hangs_from_host(copy->parent, copy->play->anchor));
}

/* In a prewarm it stands still, or its particles would have flown ahead of it. */
mote_vec3 mote_velocity_correction(const mote_instance_state *instance, int node) {
  const mote_instance_state *owner = instance->owner;
  if (!owner->has_velocity || instance->step < 0 || !hangs_from_host(instance, node)) {
    return mote_v3(0, 0, 0);
  }
  return mote_v3_along(owner->host.velocity, owner->travel, -(float)owner->effect->step_rate);
}

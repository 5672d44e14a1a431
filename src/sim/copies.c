/* Starts a copy, keeps it up with its parent from step to step, and ends it. */
#include "sim/copies.h"

void mote_skip_copies(mote_instance_state *owner, const mote_play_plan *play, double count) {
  uint64_t skipped = (uint64_t)fmin(count, 1e15);
  owner->census->sets[play->plan->target].skipped += skipped;
  if (play->first_emitter >= 0) {
    owner->emitters[play->first_emitter].skipped += skipped;
  }
}

static bool same_vector(mote_vec3 a, mote_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* The groups round the target stay where the parent has them, with their forces and colliders. The
 * innermost also hands down the copy's own tint and density. Says whether that has changed. */
static bool take_outer_nodes(mote_instance_state *instance) {
  const mote_copy *copy = instance->copy;
  const mote_instance_state *parent = copy->parent;
  int last = instance->plan->outer_count - 1;
  const mote_node_state *above = &parent->nodes[copy->play->above];
  mote_node_state *own = &instance->nodes[last];
  double shared = parent->nodes[copy->play->shared].density;
  double density = shared > 0 ? fmin(above->density / shared, 1e6) : 0;
  bool changed = own->density != density || !same_vector(own->gravity, above->gravity) ||
                 !same_vector(own->wind, above->wind);
  for (int c = 0; c < 4; c++) {
    changed |= own->tint[c] != above->tint[c] * copy->tint[c];
  }
  for (int n = copy->play->above, i = last; i >= 0; n = parent->effect->nodes[n].parent, i--) {
    instance->nodes[i] = parent->nodes[n];
  }
  own->density = density;
  for (int c = 0; c < 4; c++) {
    own->tint[c] *= copy->tint[c];
  }
  return changed;
}

/* The anchor is taken as it was a step ago if the place is. */
static void put(mote_instance_state *instance, mote_transform at, bool step_ago) {
  mote_copy *copy = instance->copy;
  if (copy->play->anchor < 0) {
    copy->pose = mote_copy_pose(copy, at, NULL);
  } else {
    const mote_node_state *node = &copy->parent->nodes[copy->play->anchor];
    mote_pose anchor = node->pose;
    anchor.frame = step_ago ? node->previous : anchor.frame;
    copy->pose = mote_copy_pose(copy, at, &anchor);
  }
  instance->arriving = true;
}

bool mote_start_copy(mote_world *world, mote_instance_state *instance) {
  mote_census *census = instance->owner->census;
  int rate = instance->effect->step_rate;
  int64_t earliest = 0;
  mote_schedule_nodes(instance);
  for (int n = instance->plan->outer_count; n < instance->effect->node_count; n++) {
    earliest = mote_ticks_min(earliest, instance->nodes[n].begin);
  }
  int64_t early = earliest > mote_step_ticks(-1, rate) ? 0 : mote_steps_in(-earliest, rate) + 1;
  /* One that starts in another's prewarm may have to be stepped through the rest of it. */
  int64_t work = (early + census->steps_behind) * instance->effect->node_count;
  if (work > census->prewarm_left) {
    mote_skip_copies(instance->owner, instance->copy->play, 1);
    mote_free_copy(world, instance);
    return false;
  }
  census->prewarm_left -= work;
  census->sets[instance->plan->target].played++;
  mote_chain_append(&census->sets[instance->plan->target].chain, instance, MOTE_PEERS);
  instance->started = instance->dirty = instance->copy->jumps = true;
  instance->step = -1 - early;
  instance->step_end = mote_step_ticks(instance->step, rate);
  take_outer_nodes(instance);
  if (early) {
    put(instance, instance->def.transform, false);
    mote_refresh_nodes(world, instance);
  }
  return true;
}

void mote_copy_follow_parent(mote_instance_state *instance) {
  mote_copy *copy = instance->copy;
  const mote_instance_state *parent = copy->parent;
  copy->outer_changed = parent->settling || (parent->copy && parent->copy->outer_changed);
  if (copy->outer_changed || instance->plan->outer_acts) {
    instance->arriving |= take_outer_nodes(instance);
  }
  if (parent->settling && copy->play->anchor >= 0 && copy->state != MOTE_COPY_RIDING) {
    put(instance, instance->step_place, false);
  }
}

/* So that the step to come travels from `from`, and nothing is drawn across the gap before it. */
static void make_jump(mote_world *world, mote_instance_state *instance) {
  instance->copy->jumps = false;
  put(instance, instance->from, true);
  mote_refresh_nodes(world, instance);
  for (int e = 0; instance->step >= 0 && e < instance->effect->emitter_count; e++) {
    mote_break_strips(instance, e);
  }
}

void mote_copy_before_step(mote_world *world, mote_instance_state *instance) {
  mote_copy *copy = instance->copy;
  mote_copy_follow_parent(instance);
  if (copy->state == MOTE_COPY_STANDING && !copy->jumps) {
    return;
  }
  if (copy->jumps) {
    make_jump(world, instance);
  }
  /* One that is still waiting has lost its particle, for lack of memory. */
  if (copy->state == MOTE_COPY_WAITING || copy->state == MOTE_COPY_FALLEN) {
    copy->state = copy->state == MOTE_COPY_WAITING ? MOTE_COPY_FALLING : MOTE_COPY_STANDING;
    instance->from = instance->step_place;
  }
  copy->rest = copy->state == MOTE_COPY_FALLING ? copy->death_left : 0;
  put(instance, instance->step_place, false);
}

/* Returns how many particles it has. */
static uint32_t add_to_tallies(const mote_instance_state *instance) {
  mote_census *census = instance->owner->census;
  uint32_t live = 0;
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    const mote_emitter_state *state = &instance->emitters[e];
    mote_tally *tally = &census->tallies[instance->plan->emitters[e].whole];
    tally->live += census->steps_behind ? 0 : state->pool.count;
    tally->fullest = state->pool.count > tally->fullest ? state->pool.count : tally->fullest;
    census->has_brief |= state->has_brief;
    live += state->pool.count;
  }
  return live;
}

void mote_copy_after_step(mote_world *world, mote_instance_state *instance) {
  mote_copy *copy = instance->copy;
  if (copy->state == MOTE_COPY_RIDING) {
    copy->state = MOTE_COPY_WAITING;
  } else if (copy->state == MOTE_COPY_FALLING) {
    copy->state = MOTE_COPY_FALLEN;
    instance->stopped_at = instance->step_end;
  }
  if (add_to_tallies(instance) || copy->playing || !mote_is_spent(instance)) {
    return;
  }
  if (mote_has_finished(instance)) {
    mote_free_copy(world, instance);
  } else {
    mote_end_copy(instance);
  }
}

void mote_close_tallies(mote_instance_state *owner) {
  add_to_tallies(owner);
  for (int e = 0; e < owner->effect->emitter_count; e++) {
    mote_tally *tally = &owner->census->tallies[e];
    mote_emitter_state *state = &owner->emitters[e];
    state->peak = tally->live > state->peak ? tally->live : state->peak;
    tally->live = 0;
  }
}

static bool has_moved(const mote_node_state *node) {
  const mote_frame *now = &node->pose.frame, *before = &node->previous;
  return !same_vector(now->origin, before->origin) || !same_vector(now->axis[0], before->axis[0]) ||
         !same_vector(now->axis[1], before->axis[1]);
}

/* Only what hangs from the instance or follows something is moved. */
void mote_teleport_copies(mote_world *world, mote_instance_state *owner) {
  for (mote_instance_state *instance = owner; (instance = mote_next_playing(instance));) {
    take_outer_nodes(instance);
    put(instance, instance->step_place, false);
    mote_refresh_nodes(world, instance);
    for (int e = 0; e < instance->effect->emitter_count; e++) {
      if (has_moved(&instance->nodes[instance->effect->emitters[e].node])) {
        mote_break_strips(instance, e);
      }
    }
  }
}

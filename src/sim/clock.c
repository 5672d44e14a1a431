/* Turns the host's time into fixed steps: updating, prewarming and seeking. */
#include "sim/copies.h"
#include "sim/inspect.h"
#include "sim/trail.h"

/* What a long seek simulates, in seconds: at most, and at each end when history matters. */
enum { LONGEST_MEMORY = 120, HISTORY_STRETCH = 30 };

static void stop_host_motion(mote_world *world, mote_instance_state *instance) {
  instance->from = instance->step_place = mote_host_place(instance);
  instance->in_motion = false;
  instance->dirty = true;
  instance->viewpoint = instance->step_viewpoint = world->viewpoint;
}

static bool may_step_toward(const mote_world *world, const mote_instance_state *instance,
                            int64_t step) {
  return instance->step < step && mote_world_may_step(world, (double)(step - instance->step));
}

static int64_t earliest_begin(mote_instance_state *instance) {
  int64_t earliest = 0;
  mote_schedule_nodes(instance);
  for (int n = 0; n < instance->effect->node_count; n++) {
    earliest = mote_ticks_min(earliest, instance->nodes[n].begin);
  }
  return earliest;
}

int64_t mote_ticks_to_start(mote_instance_state *instance) {
  int64_t earliest = earliest_begin(instance);
  return earliest < 0 ? instance->clock - earliest : 0;
}

/* The step that ends at time 0 makes the births of that instant. */
static void start(mote_world *world, mote_scratch *scratch, mote_instance_state *instance) {
  int rate = instance->effect->step_rate;
  instance->started = true;
  stop_host_motion(world, instance);
  int64_t earliest = earliest_begin(instance);
  instance->step = -mote_steps_in(-earliest, rate) - (earliest ? 2 : 1);
  instance->step_end = mote_step_ticks(instance->step, rate);
  mote_refresh_nodes(world, instance);
  if (instance->follower >= 0 && mote_rebase_for_follower(world, instance)) {
    mote_refresh_nodes(world, instance);
  }
  bool seeking = instance->seeking;
  while (may_step_toward(world, instance, 0)) {
    instance->seeking = seeking || instance->step < -1; /* a prewarm reports no events */
    mote_step_cohort(world, scratch, &instance, 1);
  }
}

void mote_start_instance(mote_world *world, mote_instance_state *instance) {
  if (instance->started) {
    return;
  }
  if (instance->clock > 0) {
    mote_advance_cohort(world, world->scratch, &instance, 1, 0);
  } else {
    start(world, world->scratch, instance);
  }
}

void mote_start_unless_waiting(mote_world *world, mote_instance_state *instance) {
  if (!instance->started &&
      !(world->prewarm_budget && instance->plan->prewarms && mote_ticks_to_start(instance))) {
    mote_start_instance(world, instance);
  }
}

/* Keeps a copy of the newborns that will die in the next step, before any picture has shown them.
 */
static void keep_unshown(mote_world *world, mote_instance_state *instance) {
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    const mote_emitter_plan *plan = &instance->plan->emitters[e];
    mote_emitter_state *state = &instance->emitters[e];
    if (!state->has_brief) {
      continue;
    }
    for (mote_block *block = state->pool.first; block; block = block->next) {
      for (int i = 0; i < block->count; i++) {
        if (mote_float_at(plan, block, MOTE_LIFETIME, i) < 1 &&
            state->unshown.count < world->particle_limit / 32) {
          mote_store_append(&world->recycler, plan, &state->unshown, block, i, 1);
        }
      }
    }
  }
}

static void keep_unshown_of_copies(mote_world *world, mote_instance_state *instance) {
  for (mote_instance_state *copy = instance; (copy = mote_next_playing(copy));) {
    keep_unshown(world, copy);
  }
}

/* A copy that has ended was waiting only for this. */
static void drop_unshown(mote_world *world, mote_instance_state *instance);

static void drop_unshown_of_copies(mote_world *world, mote_instance_state *parent) {
  for (int play = 0; play < parent->plan->play_count; play++) {
    for (mote_instance_state *copy = parent->lists[play].chain.first, *next; copy; copy = next) {
      next = mote_next_sibling(copy);
      if (copy->copy->state == MOTE_COPY_ENDED) {
        mote_free_copy(world, copy);
      } else {
        drop_unshown(world, copy);
        drop_unshown_of_copies(world, copy);
      }
    }
  }
}

static inline void drop_unshown(mote_world *world, mote_instance_state *instance) {
  if (instance->census && instance->census->has_brief) {
    drop_unshown_of_copies(world, instance);
  }
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    if (instance->emitters[e].unshown.first) {
      mote_store_clear(&world->recycler, &instance->plan->emitters[e],
                       &instance->emitters[e].unshown);
    }
  }
}

/* An instance's way through one update. */
typedef struct progress {
  int64_t began, ticks, last_step;
  bool unseen; /* no picture has shown its present step */
} progress;

/* Puts the instance where the host had it, in this frame, at the end of the coming step. */
static void follow_host(const mote_world *world, mote_instance_state *instance, int64_t began,
                        int64_t ticks) {
  int64_t end = mote_step_ticks(instance->step + 1, instance->effect->step_rate);
  float share = (float)((double)(end - began) / (double)mote_ticks_max(ticks, 1));
  instance->step_place = mote_transform_mix(instance->from, mote_host_place(instance),
                                            instance->in_motion ? share : 1);
  instance->step_viewpoint = mote_transform_mix(instance->viewpoint, world->viewpoint, share);
}

static void end_advance(const mote_world *world, mote_instance_state *instance, int64_t ticks) {
  if (instance->follower >= 0) {
    mote_rebase_for_follower(world, instance);
  }
  if (instance->animated) {
    instance->viewpoint = world->viewpoint;
  }
  /* The last step may have ended before the host arrived, so the next has some way to go. */
  if (instance->in_motion) {
    instance->from = mote_host_place(instance);
    instance->in_motion = false;
    instance->arriving = true;
  }
  if (instance->clock - instance->step_end > MOTE_TICK_SLACK) {
    instance->safe_delay =
        mote_ticks_max(instance->safe_delay, instance->clock - instance->step_end);
  }
  /* Taken at once from frames that are shorter than a step, it would stop the picture. */
  if (instance->draw_delay < instance->safe_delay) {
    bool is_short = ticks < MOTE_TICKS_PER_SECOND / instance->effect->step_rate;
    instance->draw_delay =
        mote_ticks_min(instance->safe_delay, instance->draw_delay + (is_short ? ticks / 3 : ticks));
  }
}

void mote_advance_cohort(mote_world *world, mote_scratch *scratch,
                         mote_instance_state *const *cohort, int count, int64_t ticks) {
  progress each[MOTE_LARGEST_COHORT];
  int64_t rounds = 0;
  MOTE_ASSERT(count <= MOTE_LARGEST_COHORT);
  for (int i = 0; i < count; i++) {
    mote_instance_state *instance = cohort[i];
    each[i].began = instance->clock;
    each[i].unseen = !instance->started;
    if (!instance->started) {
      start(world, scratch, instance);
    }
    each[i].ticks = mote_own_ticks(instance, ticks);
    if (each[i].ticks) {
      drop_unshown(world, instance);
    }
    instance->clock = mote_ticks_add(instance->clock, each[i].ticks);
    each[i].last_step =
        mote_steps_in(instance->clock + MOTE_TICK_SLACK, instance->effect->step_rate);
    rounds = mote_ticks_max(rounds, each[i].last_step - instance->step);
  }
  /* They began at different times, so some may have a step more to make than others. */
  for (; rounds > 0; rounds--) {
    mote_instance_state *due[MOTE_LARGEST_COHORT];
    int due_count = 0;
    for (int i = 0; i < count; i++) {
      mote_instance_state *instance = cohort[i];
      if (instance->step >= each[i].last_step) {
        continue;
      }
      if (each[i].unseen) {
        keep_unshown(world, instance);
        if (instance->census && instance->census->has_brief) {
          keep_unshown_of_copies(world, instance);
        }
      }
      if (instance->in_motion || instance->arriving || instance->animated) {
        follow_host(world, instance, each[i].began, each[i].ticks);
      }
      each[i].unseen = true;
      due[due_count++] = instance;
    }
    mote_step_cohort(world, scratch, due, due_count);
  }
  for (int i = 0; i < count; i++) {
    end_advance(world, cohort[i], each[i].ticks);
  }
}

static void simulate_to(mote_world *world, mote_instance_state *instance, int64_t step) {
  while (may_step_toward(world, instance, step)) {
    if (mote_has_finished(instance)) {
      mote_jump_to_step(world, instance, step);
    } else {
      mote_step_cohort(world, world->scratch, &instance, 1);
    }
  }
}

static void skip_to(mote_world *world, mote_instance_state *instance, int64_t step) {
  int64_t epoch = MOTE_EPOCH_SECONDS * instance->effect->step_rate;
  int64_t landing = instance->animated ? step / epoch * epoch : step;
  /* Trails would not outlast the gap, and their particles must not keep hold of them. */
  for (mote_instance_state *each = instance; each; each = mote_next_playing(each)) {
    for (int e = 0; e < each->effect->emitter_count; e++) {
      mote_trails_detach(&each->plan->emitters[e], &each->emitters[e].pool);
      mote_trails_clear(&world->recycler, &each->emitters[e].trails);
    }
  }
  if (landing > instance->step) {
    mote_jump_to_step(world, instance, landing);
  }
  while (instance->step < step) {
    mote_jump_to_step(world, instance, instance->step + 1);
  }
}

/* The last step before anything happens, or the present one if something is going on. */
static int64_t last_quiet_step(const mote_instance_state *instance) {
  int64_t begin = MOTE_NEVER;
  if (instance->census && instance->census->count) {
    return instance->step;
  }
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    const mote_emitter_state *state = &instance->emitters[e];
    if (state->pool.count || state->pending.count || state->trails.live) {
      return instance->step;
    }
    if (state->settings.last_release >= 0) {
      begin = mote_ticks_min(begin, instance->nodes[instance->effect->emitters[e].node].begin);
    }
  }
  return mote_steps_in(begin, instance->effect->step_rate) - 1;
}

/* One "forever" glow must not make the flames beside it simulate a minute that none will see. */
static void pause_short_lived_emitters(mote_world *world, mote_instance_state *instance,
                                       int64_t step) {
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    double memory = mote_emitter_memory(instance, e);
    int64_t wake =
        memory <= LONGEST_MEMORY ? step - (int64_t)(memory * instance->effect->step_rate) - 5 : 0;
    if (wake > instance->step) {
      mote_clear_emitter(world, instance, e);
      instance->emitters[e].paused_until = wake;
    }
  }
}

static void seek_forward(mote_world *world, mote_instance_state *instance, int64_t step) {
  int rate = instance->effect->step_rate;
  int64_t quiet = mote_ticks_min(last_quiet_step(instance), step - 1);
  if (quiet > instance->step && !instance->dirty) {
    mote_jump_to_step(world, instance, quiet);
  }
  if (step - instance->step > rate) {
    mote_history history = mote_history_of(world, instance);
    bool bounded = history.memory <= LONGEST_MEMORY && !history.unbounded;
    double memory = fmin(history.memory, LONGEST_MEMORY);
    int64_t tail = (int64_t)((bounded ? memory : fmax(memory, HISTORY_STRETCH)) * rate) + 3;
    double lead_in = fmin(history.lead_in + HISTORY_STRETCH, LONGEST_MEMORY);
    int64_t head = bounded ? 0 : (int64_t)(lead_in * rate);
    pause_short_lived_emitters(world, instance, step);
    if (step - tail > instance->step + head) {
      if (bounded) {
        mote_clear_emitters(world, instance);
      }
      simulate_to(world, instance, instance->step + head);
      skip_to(world, instance, step - tail);
    }
  }
  simulate_to(world, instance, step);
}

void mote_seek_instance(mote_world *world, mote_instance_state *instance, int64_t ticks) {
  int rate = instance->effect->step_rate;
  int64_t step = ticks > MOTE_TICK_SLACK ? mote_steps_in(ticks - MOTE_TICK_SLACK, rate) + 1 : 0;
  if (step < instance->step) {
    mote_rewind_instance(world, instance);
  }
  instance->seeking = true;
  if (!instance->started) {
    start(world, world->scratch, instance);
  }
  if (instance->step < 0) {
    return; /* an overseer has called it off */
  }
  drop_unshown(world, instance);
  if (instance->in_motion || instance->arriving) {
    stop_host_motion(world, instance);
  }
  instance->viewpoint = instance->step_viewpoint = world->viewpoint;
  seek_forward(world, instance, step);
  instance->seeking = false;
  instance->clock = ticks;
  instance->draw_delay = instance->safe_delay = 0;
}

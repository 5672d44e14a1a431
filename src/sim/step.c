/* One fixed step, for a cohort: a few instances of one effect.
 *
 * Their clocks, poses and settings are brought up to date first. Then each emitter in turn, parents
 * before the targets of their events, goes through `phases`, and each phase is done for the whole
 * cohort before the next begins. For any one instance the order is the same as if it were alone.
 *
 * Last, the copies that each has played take the same step, in cohorts of their own. */
#include "sim/copies.h"
#include "sim/descriptors.h"
#include "sim/fetch.h"
#include "sim/release.h"
#include "sim/trail.h"

/* The passes are one emitter in different instances. There is at least one. */
typedef void step_phase(mote_pass *passes, int count);

static void place_forces_and_colliders(mote_pass *passes, int count) {
  if (!passes->plan->force_count && !passes->plan->collider_count) {
    return;
  }
  for (int i = 0; i < count; i++) {
    mote_pass_place(&passes[i], i);
  }
}

/* Particles act on each other from where all of them are before any moves. */
static void interact(mote_pass *passes, int count) {
  for (mote_pass *pass = passes; passes->plan->interacts && pass < passes + count; pass++) {
    for (int f = 0; f < pass->force_count; f++) {
      if (pass->forces[f].type->interact) {
        pass->forces[f].type->interact(pass, &pass->forces[f]);
      }
    }
  }
}

static inline void move_block(void *context, mote_block *block, size_t first,
                              mote_scratch *scratch) {
  const mote_pass *pass = context;
  const mote_kernels *kernels = pass->world->kernels;
  (void)first;
  if (pass->watched ? mote_move_watched(pass, block, NULL)
                    : kernels->move(pass, block, NULL, scratch)) {
    kernels->compact(pass->plan, block, scratch->fate);
  }
}

static void move_pool(mote_pass *pass) {
  mote_store *pool = &pass->state->pool;
  uint32_t before = pool->count;
  if (pass->watched || !mote_shares_blocks(pass->world, pool) ||
      !mote_share_blocks(pass->world, pool, move_block, pass)) {
    for (mote_block *block = pool->first; block; block = block->next) {
      move_block(pass, block, 0, pass->scratch);
    }
  }
  bool one_block_intact =
      pool->first && (uint32_t)pool->first->count == before && !pool->first->next;
  if (!one_block_intact) {
    mote_store_tidy(&pass->world->recycler, pass->plan, pool);
  }
  MOTE_ASSERT(pass->instance->owner->live >= before);
  pass->instance->owner->live -= before - pool->count;
}

/* The living move, collide and die, and raise their events. */
static void move_particles(mote_pass *passes, int count) {
  for (int i = 0; i < count; i++) {
    if (i + 1 < count) {
      mote_fetch_particles(passes[i + 1].instance, passes->index);
    }
    if (passes[i].state->pool.count) {
      move_pool(&passes[i]);
    }
  }
}

/* Newborns make the part of the step that is left to them as they join the pool. */
static void release_particles(mote_pass *passes, int count) {
  for (mote_pass *pass = passes; pass < passes + count; pass++) {
    mote_emitter_state *state = pass->state;
    MOTE_ASSERT(pass->scratch->births.count == 0);
    mote_release_own(pass, false);
    if (state->pending.count) {
      mote_release_pending(pass);
    }
    if (state->settings.floor) {
      mote_release_to_floor(pass);
    }
    if (pass->scratch->births.count) {
      mote_flush_births(pass);
    }
    state->peak = state->pool.count > state->peak ? state->pool.count : state->peak;
  }
}

static void expire_trails(mote_pass *passes, int count) {
  for (int i = 0; passes->def->trail && i < count; i++) {
    if (passes[i].state->trails.live) {
      mote_trails_expire(&passes[i]);
    }
  }
}

static step_phase *const phases[] = {place_forces_and_colliders, interact, move_particles,
                                     release_particles, expire_trails};

static void run_phases(mote_pass *passes, int count) {
  MOTE_UNROLL(8)
  for (size_t phase = 0; phase < MOTE_COUNT_OF(phases); phase++) {
    phases[phase](passes, count);
  }
}

/* One at a time, so that each instance's statistics have its own cost. */
static void run_phases_timed(const mote_world *world, mote_pass *passes, int count) {
  for (int i = 0; i < count; i++) {
    double began = mote_world_now(world);
    run_phases(&passes[i], 1);
    passes[i].state->update_seconds += mote_world_now(world) - began;
  }
}

static bool is_idle(const mote_instance_state *instance, int emitter, int node) {
  const mote_emitter_state *state = &instance->emitters[emitter];
  int64_t begin = instance->nodes[node].begin;
  return !state->pool.count && !state->pending.count && !state->trails.live &&
         (instance->step_end < begin ||
          instance->step_begin - begin > state->settings.last_release);
}

static void step_emitter(mote_world *world, mote_scratch *scratch,
                         mote_instance_state *const *cohort, int count, int emitter) {
  const mote_emitter_plan *plan = &cohort[0]->plan->emitters[emitter];
  bool watched = plan->has_reactions || plan->respawns || plan->asks_host ||
                 cohort[0]->effect->emitters[emitter].trail;
  mote_pass passes[MOTE_LARGEST_COHORT];
  int active = 0;
  for (int i = 0; i < count; i++) {
    mote_instance_state *instance = cohort[i];
    mote_pass *pass = &passes[active];
    if (instance->step <= instance->emitters[emitter].paused_until && instance->step > 0) {
      mote_pass_begin(pass, world, scratch, instance, emitter);
      mote_release_own(pass, true);
    } else if (!is_idle(instance, emitter, plan->node)) {
      if (!active) {
        mote_fetch_particles(instance, emitter);
      }
      mote_pass_begin(pass, world, scratch, instance, emitter);
      pass->watched = watched || instance->def.event_mask & MOTE_PARTICLE_EVENTS;
      active++;
    }
  }
  if (world->def.clock) {
    run_phases_timed(world, passes, active);
  } else if (active) {
    run_phases(passes, active);
  }
}

static void begin_step(mote_world *world, mote_instance_state *instance, int64_t step) {
  MOTE_ASSERT(instance->started && step > instance->step);
  instance->step = step;
  instance->step_begin = instance->step_end;
  instance->step_end = mote_step_ticks(step, instance->effect->step_rate);
  instance->work_left = world->particle_limit;
  mote_refresh_nodes(world, instance);
}

static void end_step(mote_instance_state *instance) {
  instance->peak = instance->live > instance->peak ? instance->live : instance->peak;
  instance->ending = false;
}

/* A copy with a `prewarm` takes its earlier steps at once, where it starts and with no events. */
static void prewarm_copy(mote_world *world, mote_scratch *scratch, mote_instance_state *copy) {
  mote_instance_state *owner = copy->owner;
  int64_t behind = owner->census->steps_behind;
  bool seeking = owner->seeking;
  owner->seeking = true;
  while (copy->step < -1) {
    owner->census->steps_behind = behind - 1 - copy->step;
    mote_step_cohort(world, scratch, &copy, 1);
  }
  owner->census->steps_behind = behind;
  owner->seeking = seeking;
}

static void step_copies(mote_world *world, mote_scratch *scratch, mote_copy_list *list) {
  while (list->unstarted) {
    mote_instance_state *copy = list->unstarted;
    list->unstarted = mote_next_sibling(copy);
    if (mote_start_copy(world, copy)) {
      prewarm_copy(world, scratch, copy);
    }
  }
  for (mote_instance_state *next = list->chain.first; next;) {
    mote_instance_state *cohort[MOTE_LARGEST_COHORT];
    int count = 0;
    for (int limit = next->plan->cohort_limit; next && count < limit;) {
      mote_instance_state *copy = next;
      next = mote_next_sibling(copy);
      if (next) {
        mote_fetch(next, mote_core_size(copy->plan));
      }
      if (copy->copy->state != MOTE_COPY_ENDED) {
        mote_copy_before_step(world, copy);
        cohort[count++] = copy;
      }
    }
    if (count) {
      mote_step_cohort(world, scratch, cohort, count);
    }
    for (int i = 0; i < count; i++) {
      mote_copy_after_step(world, cohort[i]);
    }
  }
  list->rider = list->chain.first;
}

static void step_all_copies(mote_world *world, mote_scratch *scratch, mote_instance_state *parent) {
  if (parent->census) {
    parent->census->prewarm_left = MOTE_MOST_PREWARM_WORK;
  }
  for (int play = 0; play < parent->plan->play_count; play++) {
    step_copies(world, scratch, &parent->lists[play]);
  }
  if (parent->census) {
    mote_close_tallies(parent);
  }
}

void mote_step_cohort(mote_world *world, mote_scratch *scratch, mote_instance_state *const *cohort,
                      int count) {
  const mote_effect *effect = cohort[0]->effect;
  for (int i = 0; i < count; i++) {
    MOTE_ASSERT(cohort[i]->effect == effect);
    begin_step(world, cohort[i], cohort[i]->step + 1);
  }
  for (int i = 0; effect->has_cues && world->def.report_cues && i < count; i++) {
    mote_raise_cues(world, cohort[i]);
  }
  for (int order = 0; order < effect->emitter_count; order++) {
    step_emitter(world, scratch, cohort, count, effect->step_order[order]);
  }
  for (int i = 0; cohort[0]->plan->play_count && i < count; i++) {
    step_all_copies(world, scratch, cohort[i]);
  }
  for (int i = 0; i < count; i++) {
    end_step(cohort[i]);
  }
}

static void jump(mote_world *world, mote_instance_state *instance, int64_t step) {
  begin_step(world, instance, step);
  for (int order = 0; order < instance->effect->emitter_count; order++) {
    mote_pass pass;
    mote_pass_begin(&pass, world, world->scratch, instance, instance->effect->step_order[order]);
    mote_release_own(&pass, true);
  }
  end_step(instance);
}

void mote_jump_to_step(mote_world *world, mote_instance_state *instance, int64_t step) {
  int64_t steps = step - instance->step;
  jump(world, instance, step);
  for (mote_instance_state *copy = instance; (copy = mote_next_playing(copy));) {
    mote_copy_follow_parent(copy);
    jump(world, copy, copy->step + steps);
  }
}

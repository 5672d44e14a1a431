/* One fixed step of an instance: for each emitter, the living move and die, then births follow. */
#include "sim/release.h"
#include "sim/trail.h"

static void move_block(void *context, mote_block *block, size_t first, mote_scratch *scratch) {
  const mote_pass *pass = context;
  const mote_kernels *kernels = pass->world->kernels;
  (void)first;
  if (pass->watched ? mote_move_watched(pass, block, NULL)
                    : kernels->move(pass, block, NULL, scratch)) {
    kernels->compact(pass->plan, block, scratch->fate);
  }
}

static void step_emitter(mote_pass *pass, int64_t since) {
  mote_world *world = pass->world;
  mote_emitter_state *state = pass->state;
  const mote_emitter_plan *plan = pass->plan;
  MOTE_ASSERT(pass->scratch->births.count == 0);
  MOTE_ASSERT(pass->instance->live >= state->pool.count);
  const unsigned about_particles = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION;
  pass->watched = plan->has_reactions || plan->respawns || plan->asks_host || pass->def->trail ||
                  pass->instance->def.event_mask & about_particles;
  if (plan->force_count || plan->collider_count) {
    mote_pass_place(pass);
  }
  if (state->pool.count) {
    pass->instance->live -= state->pool.count;
    mote_for_blocks(world, &state->pool, !pass->watched, move_block, pass);
    mote_store_tidy(&world->recycler, plan, &state->pool);
    pass->instance->live += state->pool.count;
  }
  mote_release_own(pass, since, false);
  mote_release_pending(pass);
  mote_flush_births(pass);
  if (state->trails.live) {
    mote_trails_expire(pass);
  }
  state->peak = state->pool.count > state->peak ? state->pool.count : state->peak;
}

static bool is_idle(const mote_pass *pass, int64_t since) {
  const mote_emitter_state *state = pass->state;
  return !state->pool.count && !state->pending.count && !state->trails.live &&
         (pass->instance->step_end < pass->node->begin ||
          since - pass->node->begin > state->settings.last_release);
}

static void go_to(mote_world *world, mote_instance_state *instance, int64_t step, bool dry) {
  MOTE_ASSERT(instance->started && step > instance->step);
  MOTE_ASSERT(dry || step == instance->step + 1);
  int64_t since = instance->step_end;
  instance->step = step;
  instance->step_end = mote_step_ticks(step, instance->effect->step_rate);
  instance->work_left = world->particle_limit;
  mote_refresh_nodes(world, instance);
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    mote_pass pass;
    mote_pass_begin(&pass, world, instance, instance->effect->step_order[i]);
    if (dry || (step > 0 && step <= pass.state->paused_until)) {
      mote_release_own(&pass, since, true);
    } else if (!is_idle(&pass, since)) {
      double began = mote_world_now(world);
      step_emitter(&pass, since);
      if (world->def.clock) {
        pass.state->update_seconds += mote_world_now(world) - began;
      }
    }
  }
  instance->peak = instance->live > instance->peak ? instance->live : instance->peak;
  instance->ending = false;
}

void mote_step_instance(mote_world *world, mote_instance_state *instance, bool dry) {
  go_to(world, instance, instance->step + 1, dry);
}

void mote_jump_to_step(mote_world *world, mote_instance_state *instance, int64_t step) {
  go_to(world, instance, step, true);
}

/* Turns the host's time into fixed steps: updating, prewarming and seeking. */
#include "sim/trail.h"

/* Frames that are no whole number of ticks may add up to this much less than they should. */
enum { TICK_SLACK = 4 };
/* What a long seek simulates, in seconds: at most, and at each end when history matters. */
enum { LONGEST_MEMORY = 120, HISTORY_STRETCH = 30 };

static void stand_still(mote_world *world, mote_run *run) {
  run->from = run->step_place = run->def.transform;
  run->in_motion = false;
  run->dirty = true;
  run->viewpoint = world->step_viewpoint = world->viewpoint;
}

/* The step that ends at time 0 makes the births of that instant. */
void mote_run_start(mote_world *world, mote_run *run) {
  if (run->started) {
    return;
  }
  int rate = run->effect->step_rate;
  int64_t earliest = 0;
  run->started = true;
  stand_still(world, run);
  mote_run_schedule(run);
  for (int n = 0; n < run->effect->node_count; n++) {
    earliest = mote_ticks_min(earliest, run->nodes[n].begin);
  }
  run->step = -mote_steps_in(-earliest, rate) - (earliest ? 2 : 1);
  run->step_end = mote_step_ticks(run->step, rate);
  mote_run_refresh(world, run);
  bool seeking = run->seeking;
  while (run->step < 0) {
    run->seeking = seeking || run->step < -1; /* a prewarm reports no events */
    mote_run_step(world, run, false);
  }
}

/* Keeps a copy of the newborns that will die in the next step, before any picture has shown them.
 */
static void keep_ghosts(mote_world *world, mote_run *run) {
  for (int e = 0; e < run->effect->emitter_count; e++) {
    const mote_emitter_plan *plan = &run->plan->emitters[e];
    mote_emitter_state *state = &run->emitters[e];
    if (!state->has_brief) {
      continue;
    }
    for (mote_block *block = state->pool.first; block; block = block->next) {
      for (int i = 0; i < block->count; i++) {
        if (mote_float_at(plan, block, MOTE_LIFETIME, i) < 1 &&
            state->ghosts.count < world->particle_limit / 32) {
          mote_store_append(&world->recycler, plan, &state->ghosts, block, i, 1);
        }
      }
    }
  }
}

static void drop_ghosts(mote_world *world, mote_run *run) {
  for (int e = 0; e < run->effect->emitter_count; e++) {
    if (run->emitters[e].ghosts.first) {
      mote_store_clear(&world->recycler, &run->plan->emitters[e], &run->emitters[e].ghosts);
    }
  }
}

void mote_run_advance(mote_world *world, mote_run *run, int64_t ticks) {
  int rate = run->effect->step_rate;
  int64_t began = run->clock;
  bool unseen = !run->started;
  mote_run_start(world, run);
  drop_ghosts(world, run);
  run->clock = mote_ticks_add(run->clock, ticks);
  for (int64_t last = mote_steps_in(run->clock + TICK_SLACK, rate); run->step < last;) {
    if (unseen) {
      keep_ghosts(world, run);
    }
    if (run->in_motion || run->arriving || run->animated) {
      int64_t end = mote_step_ticks(run->step + 1, rate);
      float share = (float)((double)(end - began) / (double)mote_ticks_max(ticks, 1));
      run->step_place =
          mote_transform_mix(run->from, run->def.transform, run->in_motion ? share : 1);
      world->step_viewpoint = mote_transform_mix(run->viewpoint, world->viewpoint, share);
    }
    mote_run_step(world, run, false);
    unseen = true;
  }
  if (run->animated) {
    run->viewpoint = world->viewpoint;
  }
  /* The last step may have ended before the host arrived, so the next has some way to go. */
  if (run->in_motion) {
    run->from = run->def.transform;
    run->in_motion = false;
    run->arriving = true;
  }
  if (run->clock - run->step_end > TICK_SLACK) {
    run->draw_delay = mote_ticks_max(run->draw_delay, run->clock - run->step_end);
  }
}

static void simulate_to(mote_world *world, mote_run *run, int64_t step) {
  while (run->step < step) {
    if (mote_run_finished(run)) {
      mote_run_jump(world, run, step);
    } else {
      mote_run_step(world, run, false);
    }
  }
}

static void skip_to(mote_world *world, mote_run *run, int64_t step) {
  int64_t epoch = MOTE_EPOCH_SECONDS * run->effect->step_rate;
  int64_t landing = run->animated ? step / epoch * epoch : step;
  /* Trails would not outlast the gap, and their particles must not keep hold of them. */
  for (int e = 0; e < run->effect->emitter_count; e++) {
    mote_trails_detach(&run->plan->emitters[e], &run->emitters[e].pool);
    mote_trails_clear(&world->recycler, &run->emitters[e].trails);
  }
  if (landing > run->step) {
    mote_run_jump(world, run, landing);
  }
  while (run->step < step) {
    mote_run_step(world, run, true);
  }
}

/* The last step before anything happens, or the present one if something is going on. */
static int64_t last_quiet_step(const mote_run *run) {
  int64_t begin = MOTE_NEVER;
  for (int e = 0; e < run->effect->emitter_count; e++) {
    const mote_emitter_state *state = &run->emitters[e];
    if (state->pool.count || state->pending.count || state->trails.live) {
      return run->step;
    }
    if (state->settings.last_release >= 0) {
      begin = mote_ticks_min(begin, run->nodes[run->effect->emitters[e].node].begin);
    }
  }
  return mote_steps_in(begin, run->effect->step_rate) - 1;
}

/* One "forever" glow must not make the flames beside it simulate a minute that none will see. */
static void rest_the_forgetful(mote_world *world, mote_run *run, int64_t step) {
  for (int e = 0; e < run->effect->emitter_count; e++) {
    double memory = mote_run_lone_memory(run, e);
    int64_t wake =
        memory <= LONGEST_MEMORY ? step - (int64_t)(memory * run->effect->step_rate) - 5 : 0;
    if (wake > run->step) {
      mote_run_clear_emitter(world, run, e);
      run->emitters[e].asleep_until = wake;
    }
  }
}

static void seek_forward(mote_world *world, mote_run *run, int64_t step) {
  int rate = run->effect->step_rate;
  int64_t quiet = mote_ticks_min(last_quiet_step(run), step - 1);
  if (quiet > run->step && !run->dirty) {
    mote_run_jump(world, run, quiet);
  }
  if (step - run->step > rate) {
    mote_history history = mote_run_history(world, run);
    bool forgets = history.memory <= LONGEST_MEMORY && !history.lingers;
    double memory = fmin(history.memory, LONGEST_MEMORY);
    int64_t tail = (int64_t)((forgets ? memory : fmax(memory, HISTORY_STRETCH)) * rate) + 3;
    double lead_in = fmin(history.lead_in + HISTORY_STRETCH, LONGEST_MEMORY);
    int64_t head = forgets ? 0 : (int64_t)(lead_in * rate);
    rest_the_forgetful(world, run, step);
    if (step - tail > run->step + head) {
      if (forgets) {
        mote_run_clear(world, run);
      }
      simulate_to(world, run, run->step + head);
      skip_to(world, run, step - tail);
    }
  }
  simulate_to(world, run, step);
}

void mote_run_seek(mote_world *world, mote_run *run, int64_t ticks) {
  int rate = run->effect->step_rate;
  int64_t step = ticks > TICK_SLACK ? mote_steps_in(ticks - TICK_SLACK, rate) + 1 : 0;
  if (step < run->step) {
    mote_run_rewind(world, run);
  }
  run->seeking = true;
  mote_run_start(world, run);
  drop_ghosts(world, run);
  if (run->in_motion || run->arriving) {
    stand_still(world, run);
  }
  run->viewpoint = world->step_viewpoint = world->viewpoint;
  seek_forward(world, run, step);
  run->seeking = false;
  run->clock = ticks;
  run->draw_delay = 0;
}

float mote_run_lag(const mote_run *run) {
  int64_t behind = run->step_end - (run->clock - run->draw_delay);
  return behind > TICK_SLACK ? mote_minf((float)(mote_seconds(behind) * run->effect->step_rate), 1)
                             : 0;
}

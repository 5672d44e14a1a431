/* Moves and ages a block by one step, and removes the dead. */
#include "sim/kernels/common.h"

typedef struct wide_drag {
  wf decay, push, reach;
} wide_drag;

/* As drag_step in pose.c, for each particle's own drag and time. */
WIDE_INLINE wide_drag drag_over(wf drag, wf seconds) {
  wf one = wf_set(1);
  wf z = wf_mul(drag, seconds);
  wf tail = wf_cubic(z, 1.0f / 120, -1.0f / 720, 1.0f / 5040, -1.0f / 40320);
  wf reach = wf_sub(
      wf_set(0.5f),
      wf_mul(z, wf_sub(wf_set(1.0f / 6), wf_mul(z, wf_sub(wf_set(1.0f / 24), wf_mul(z, tail))))));
  wf push = wf_sub(one, wf_mul(z, reach));
  wf decay = wf_sub(one, wf_mul(z, push));
  wm strong = wf_gt(z, wf_set(0.5f));
  if (wm_any(strong)) {
    wf safe = wf_max(z, wf_set(0.5f));
    decay = wf_select(strong, wf_exp(wf_neg(safe)), decay);
    push = wf_select(strong, wf_div(wf_sub(one, decay), safe), push);
    reach = wf_select(strong, wf_div(wf_sub(one, push), safe), reach);
  }
  return (wide_drag){decay, wf_mul(push, seconds), wf_mul(reach, wf_mul(seconds, seconds))};
}

WIDE_INLINE wide_drag drag_of_step(const mote_settings *settings) {
  return (wide_drag){wf_set(settings->drag.decay), wf_set(settings->drag.push),
                     wf_set(settings->drag.reach)};
}

static bool ends_forever_particles(const mote_pass *pass) {
  return mote_was_stopped(pass->instance) && mote_value_is(&pass->def->lifetime, INFINITY);
}

static mote_ballistic_step ballistic_step_of(const mote_pass *pass) {
  mote_drag_step drag = pass->state->settings.drag;
  mote_vec3 acceleration = steady_acceleration(pass);
  return (mote_ballistic_step){mote_v3_scale(acceleration, drag.reach),
                               mote_v3_scale(acceleration, drag.push), drag.push, drag.decay};
}

/* As wv_along. */
WIDE_INLINE wv raw_along(wv a, wv b, wf s) {
  return (wv){wf_raw_add(a.x, wf_raw_mul(b.x, s)), wf_raw_add(a.y, wf_raw_mul(b.y, s)),
              wf_raw_add(a.z, wf_raw_mul(b.z, s))};
}

WIDE_INLINE bool any_tiny(wv a, wv b) {
  return wide_any_tiny((wf[]){a.x, a.y, a.z, b.x, b.y, b.z}, 6);
}

void catch_up(mote_block *block, bool fetch_all) {
  MOTE_ASSERT(block->count <= block->capacity);
  const mote_ballistic_step flight = block->owed;
  triple positions = triple_in_basic(block, MOTE_X);
  triple velocities = triple_in_basic(block, MOTE_VX);
  float *ages = mote_basic(block, MOTE_AGE);
  const float *next = next_columns(block, 0);
  int count = block->count;
  const bool fetches = block->next != NULL;
  fetch_all &= fetches;
  block->behind = false;
  const wv fall = wv_set(flight.fall), gain = wv_set(flight.gain);
  const wf push = wf_set(flight.push), decay = wf_set(flight.decay);
  const bool tiny_step = any_tiny(fall, gain) || wide_any_tiny((wf[]){push, decay}, 2);
  EACH_VECTOR(i, count) {
    if (fetch_all) {
      fetch_ahead(next, 8, i);
    } else if (fetches) {
      fetch_ahead(next, 2, i);
    }
    wv velocity = triple_load(velocities, i);
    wv position = triple_load(positions, i);
    if (MOTE_UNLIKELY(tiny_step || any_tiny(position, velocity))) {
      triple_store(positions, i, wv_add(position, wv_along(fall, velocity, push)));
      triple_store(velocities, i, wv_along(gain, velocity, decay));
    } else {
      wv travel = raw_along(fall, velocity, push);
      triple_store(positions, i,
                   (wv){wf_raw_add(position.x, travel.x), wf_raw_add(position.y, travel.y),
                        wf_raw_add(position.z, travel.z)});
      triple_store(velocities, i, raw_along(gain, velocity, decay));
    }
    wf_store(ages + i, wf_raw_add(wf_load(ages + i), wf_set(1)));
  }
}

/* Also works out for how long the survivors are safe, erring early. */
static bool find_expired(const mote_pass *pass, mote_block *block, mote_scratch *scratch) {
  const float longest = 1000; /* steps; an age that large still counts exactly enough */
  mote_column_term lifetimes = column_term(pass->plan, block, MOTE_LIFETIME, scratch);
  const float *ages = mote_basic(block, MOTE_AGE);
  int count = block->count;
  wf least = wf_set(longest);
  EACH_VECTOR(i, count) {
    wf left = wf_sub(term_load(lifetimes, i), wf_mul(wf_load(ages + i), wf_set(LIFETIME_SLACK)));
    wf_store(scratch->fate + i,
             wf_select(wf_le(left, wf_set(0)), wf_set(MOTE_DEAD), wf_set(MOTE_ALIVE)));
    least =
        wf_min(i + WIDE_LANES <= count ? left : wf_select(wm_first(count - i), left, least), least);
  }
  bool died = wm_any(wf_le(least, wf_set(0)));
  block->safe_steps = died || !block->next ? 0 : (int)(wf_lowest(least) * 0.9f) - 1;
  return died;
}

static bool move_ballistic(const mote_pass *pass, mote_block *block, mote_scratch *scratch) {
  block->owed = ballistic_step_of(pass);
  if (block->safe_steps > 0 && block->next) {
    block->safe_steps--;
    block->behind = true;
    return false;
  }
  catch_up(block, true);
  return find_expired(pass, block, scratch);
}

/* A particle moves only for as long as it lives, so that it dies in the right place. */
WIDE_INLINE wf living_seconds(wf dt, wf steps, wf age, wf lifetime) {
  return wf_mul(wf_clamp(wf_sub(lifetime, age), wf_set(0), steps), dt);
}

static bool move_ballistic_newborns(const mote_pass *pass, mote_block *block, const float *span,
                                    mote_scratch *scratch) {
  wv acceleration = wv_set(steady_acceleration(pass));
  mote_column_term lifetimes = column_term(pass->plan, block, MOTE_LIFETIME, scratch);
  triple positions = triple_in_basic(block, MOTE_X);
  triple velocities = triple_in_basic(block, MOTE_VX);
  float *ages = mote_basic(block, MOTE_AGE);
  wm any = wm_none();
  EACH_VECTOR(i, block->count) {
    wv velocity = triple_load(velocities, i);
    wf age = wf_load(ages + i);
    wf steps = wf_load(span + i);
    wm dead = wf_ge(age, term_load(lifetimes, i));
    wide_drag drag =
        drag_over(wf_set(pass->plan->fixed[MOTE_DRAG]),
                  living_seconds(wf_set(pass->dt), steps, age, term_load(lifetimes, i)));
    wv travel = wv_along(wv_scale(acceleration, drag.reach), velocity, drag.push);
    triple_store(positions, i, wv_add(triple_load(positions, i), travel));
    triple_store(velocities, i, wv_along(wv_scale(acceleration, drag.push), velocity, drag.decay));
    wf_store(ages + i, wf_add(age, steps));
    wf_store(scratch->fate + i, wf_select(dead, wf_set(MOTE_DEAD), wf_set(MOTE_ALIVE)));
    any = wm_or(any, wm_and(dead, wm_first(block->count - i)));
  }
  return wm_any(any);
}

/* Notes where each particle starts, for how long it moves, and whether its time runs out. Forces
 * are read halfway along, which keeps orbits from gaining energy. Where it starts is left out
 * unless the move is `traced`. Says whether any time has run out. */
WIDE_INLINE bool begin_move(const mote_pass *pass, mote_block *block, const float *span,
                            const float *stuck, bool ending, bool traced, mote_scratch *scratch) {
  const mote_emitter_plan *plan = pass->plan;
  const wf dt = wf_set(pass->dt);
  mote_column_term lifetimes = column_term(plan, block, MOTE_LIFETIME, scratch);
  triple positions = triple_in_basic(block, MOTE_X);
  triple velocities = triple_in_basic(block, MOTE_VX);
  const float *ages = mote_basic(block, MOTE_AGE);
  int count = block->count;
  unsigned died = 0, dying = 0;
  EACH_VECTOR(i, count) {
    wf age = wf_load(ages + i);
    wf steps = span ? wf_load(span + i) : wf_set(1);
    wf end = ending ? age : term_load(lifetimes, i);
    wf seconds = living_seconds(dt, steps, age, end);
    if (stuck) {
      wf since = wf_load(stuck + i);
      end = wf_min(end, wf_add(since, wf_load(mote_kept(plan, block, MOTE_FADE) + i)));
      seconds = wf_select(wf_lt(since, wf_set(INFINITY)), wf_set(0), seconds);
    }
    /* A newborn is spared, so that even the briefest is drawn once. */
    wm dead = wf_ge(span ? age : wf_mul(wf_add(age, steps), wf_set(LIFETIME_SLACK)), end);
    wv position = triple_load(positions, i);
    wv velocity = triple_load(velocities, i);
    wf_store(scratch->fate + i, wf_select(dead, wf_set(MOTE_DEAD), wf_set(MOTE_ALIVE)));
    wf_store(scratch->seconds + i, seconds);
    wv_store(scratch->middle, i, wv_along(position, velocity, wf_mul(seconds, wf_set(0.5f))));
    if (traced) {
      wf_store(scratch->left + i, wf_clamp(wf_sub(wf_add(age, steps), end), wf_set(0), steps));
      wv_store(scratch->from, i, position);
      wv_store(scratch->from_velocity, i, velocity);
    }
    died |= dying;
    dying = wm_bits(dead);
  }
  return died | (dying & WIDE_ALL_BITS >> (-count & (WIDE_LANES - 1)));
}

WIDE_INLINE wv no_longer_than(wv v, wf limit) {
  wf length = wv_length(v);
  return wv_select(wf_gt(length, limit), wv_scale(v, wf_div(limit, length)), v);
}

/* Unless `forced`, only gravity and the wind act, and the scratch has no sums. */
WIDE_INLINE void integrate(const mote_pass *pass, mote_block *block, mote_column_term pace,
                           bool forced, mote_scratch *scratch) {
  const mote_settings *settings = &pass->state->settings;
  mote_column_term drags = column_term(pass->plan, block, MOTE_DRAG, scratch);
  triple positions = triple_in_basic(block, MOTE_X);
  triple velocities = triple_in_basic(block, MOTE_VX);
  wv wind = wv_set(settings->wind);
  wv downwind = wv_set(mote_v3_unit(settings->wind, mote_v3_flip(mote_v3(1, 0, 0), block->flips)));
  wide_drag usual = drag_of_step(settings);
  bool own_drag = mote_keeps(pass->plan, MOTE_DRAG);
  bool has_drag = pass->def->has_drag;
  bool limited = settings->max_speed < INFINITY;
  int count = block->count;
  const float *next = block->next ? next_columns(block, 0) : NULL;
  const wv gravity = wv_set(settings->gravity), calm = wv_along(wind, downwind, wf_set(0));
  const wf dt = wf_set(pass->dt);
  EACH_VECTOR(i, count) {
    if (next) {
      fetch_ahead(next, 8, i);
    }
    wf seconds = wf_load(scratch->seconds + i);
    wide_drag drag = usual;
    wm unusual = own_drag ? wm_not(wm_none()) : wf_ne(seconds, dt);
    if (wm_any(unusual)) {
      wide_drag own = drag_over(term_load(drags, i), seconds);
      drag = (wide_drag){wf_select(unusual, own.decay, drag.decay),
                         wf_select(unusual, own.push, drag.push),
                         wf_select(unusual, own.reach, drag.reach)};
    }
    wv acceleration = wv_along(forced ? wv_load(scratch->acceleration, i) : gravity,
                               forced ? wv_along(wind, downwind, wf_load(scratch->gust + i)) : calm,
                               has_drag ? term_load(drags, i) : wf_set(1));
    wv velocity = triple_load(velocities, i);
    wv travel = wv_along(wv_scale(acceleration, drag.reach), velocity, drag.push);
    velocity = wv_along(wv_scale(acceleration, drag.push), velocity, drag.decay);
    if (limited) {
      velocity = no_longer_than(velocity, wf_set(settings->max_speed));
      travel = no_longer_than(travel, wf_mul(wf_set(settings->max_speed), seconds));
    }
    triple_store(positions, i, wv_along(triple_load(positions, i), travel, term_load(pace, i)));
    triple_store(velocities, i, velocity);
  }
}

static bool move_fully(const mote_pass *pass, mote_block *block, const float *span,
                       mote_scratch *scratch) {
  int count = block->count;
  const float *stuck = mote_floats(pass->plan, block, MOTE_STUCK_AGE);
  bool ending = !span && ends_forever_particles(pass);
  bool traced = pass->watched || pass->plan->confined || pass->plan->drifts;
  /* The usual cases get their own code. */
  bool died = span || stuck || ending ? begin_move(pass, block, span, stuck, ending, true, scratch)
              : traced                ? begin_move(pass, block, NULL, NULL, false, true, scratch)
                                      : begin_move(pass, block, NULL, NULL, false, false, scratch);
  if (pass->plan->move_reads & MOTE_READS_PARTICLE) {
    bind_inputs(pass, block, pass->plan->move_reads, triple_of(scratch->middle),
                (mote_column_term){scratch->seconds, 0.5f / pass->dt}, false, scratch);
  }
  mote_column_term pace =
      value_term(&pass->def->speed_over_life, &pass->node->uniforms, count, scratch->pace, scratch);
  scratch->pace_term = pace;
  EACH_VECTOR(i, pass->plan->drifts ? count : 0) {
    wv from = wv_load(scratch->from, i);
    wv_store(scratch->middle, i,
             wv_along(from, wv_sub(wv_load(scratch->middle, i), from), term_load(pace, i)));
  }
  if (pass->plan->accelerates) {
    sum_forces(pass, block, scratch);
    integrate(pass, block, pace, true, scratch);
  } else {
    integrate(pass, block, pace, false, scratch);
  }
  if (pass->plan->drifts) {
    drift_particles(pass, block, triple_in_basic(block, MOTE_X),
                    (mote_column_term){scratch->seconds, 1}, pace, scratch);
  }
  float *ages = mote_basic(block, MOTE_AGE);
  EACH_VECTOR(i, count) {
    wf_store(ages + i, wf_add(wf_load(ages + i), span ? wf_load(span + i) : wf_set(1)));
  }
  if (!pass->plan->confined) {
    return died;
  }
  confine_particles(pass, block, span != NULL, scratch);
  wm any = wm_none();
  EACH_VECTOR(i, count) {
    any = wm_or(any,
                wm_and(wf_ne(wf_load(scratch->fate + i), wf_set(MOTE_ALIVE)), wm_first(count - i)));
  }
  return wm_any(any);
}

bool move_particles(const mote_pass *pass, mote_block *block, const float *span,
                    mote_scratch *scratch) {
  if (block->behind) {
    catch_up(block, true);
  }
  if (mote_keeps(pass->plan, MOTE_HEADING_X) && (span || !pass->plan->flies_straight)) {
    remember_heading(pass, block, scratch);
  }
  if (!pass->plan->ballistic || pass->watched || ends_forever_particles(pass)) {
    block->safe_steps = 0;
    return move_fully(pass, block, span, scratch);
  }
  return span ? move_ballistic_newborns(pass, block, span, scratch)
              : move_ballistic(pass, block, scratch);
}

void compact_block(const mote_emitter_plan *plan, mote_block *block, const float *fate) {
  int count = block->count;
  int stride = block->capacity;
  int floats = plan->float_count;
  int columns = plan->column_count;
  int kept = 0;
  EACH_VECTOR(i, count) {
    unsigned alive =
        wm_bits(wm_and(wf_eq(wf_load(fate + i), wf_set(MOTE_ALIVE)), wm_first(count - i)));
    if (alive == WIDE_ALL_BITS && kept == i) {
      kept += WIDE_LANES;
    } else if (alive) {
      wide_packer packer = wide_packer_make(alive);
      float *column = block->data;
      MOTE_UNROLL(7)
      for (int slot = 0; slot <= MOTE_AGE; slot++, column += stride) {
        wf_store_packed(column + kept, wf_load(column + i), packer);
      }
      for (int slot = MOTE_AGE + 1; slot < floats; slot++, column += stride) {
        wf_store_packed(column + kept, wf_load(column + i), packer);
      }
      for (int slot = floats; slot < columns; slot++, column += stride) {
        uint32_t *integers = (uint32_t *)(void *)column;
        wi_store_packed(integers + kept, wi_load(integers + i), packer);
      }
      kept += packer.count;
    }
  }
  block->count = kept;
}

/* Writes the sprites of a plain emitter (see mote_emitter_plan) in a single pass. */
#define WIDE_ONLY_DRAWS
#include "sim/kernels/rows.h"

typedef struct wide_ramp {
  wf start, slope, bend[MOTE_MOST_BENDS];
} wide_ramp;

WIDE_INLINE wide_ramp widen(const mote_ramp *ramp, int bends, float factor, float added) {
  wide_ramp wide = {.start = wf_set(ramp->start * factor + added),
                    .slope = wf_set(ramp->slope * factor)};
  MOTE_UNROLL(3)
  for (int b = 0; b < bends; b++) {
    wide.bend[b] = wf_set(ramp->bend[b] * factor);
  }
  return wide;
}

WIDE_INLINE wf ramp_at(const wide_ramp *ramp, int bends, wf life, const wf past[]) {
  wf value = wf_madd(life, ramp->slope, ramp->start);
  MOTE_UNROLL(3)
  for (int b = 0; b < bends; b++) {
    value = wf_madd(past[b], ramp->bend[b], value);
  }
  return value;
}

typedef struct writing {
  const mote_pass *pass;
  const mote_block *block;
  const mote_item_rows *rows;
  const float *output; /* where rows will go, if that is through the cache */
  mote_scratch *scratch;
  int count;
  bool caught_up; /* just now, which fetched the next block's first two columns */
} writing;

/* The work is three short loops, not one long one: a processor overlaps the rounds of a loop only
 * while each is a short chain of steps. Flags are constants, so each case gets its own code.
 * With catch_up that is four loops, and each fetches two columns of the next block. */
WIDE_INLINE void find_life(const writing *w, bool between) {
  const mote_column_term lifetimes =
      column_term(w->pass->plan, w->block, MOTE_LIFETIME, w->scratch);
  const float *ages = mote_basic(w->block, MOTE_AGE);
  const float *next = next_columns(w->block, 2);
  const float *places = w->caught_up ? NULL : next_columns(w->block, 0);
  const wf lag = wf_set(w->pass->lag);
  float *life = w->scratch->life;
  EACH_VECTOR(i, w->count) {
    fetch_ahead(next, 2, i);
    if (places) {
      fetch_ahead(places, 2, i);
    }
    wf age = between ? wf_max(wf_sub(wf_load(ages + i), lag), wf_set(0)) : wf_load(ages + i);
    wf_store(life + i, wf_min(wf_div(age, term_load(lifetimes, i)), wf_set(1)));
  }
}

WIDE_INLINE void apply_ramps(const writing *w, int bends, float size_factor) {
  const mote_ramps *ramps = &w->pass->plan->ramps;
  const float *tint = w->pass->node->tint;
  const wide_ramp size = widen(&ramps->ramp[MOTE_RAMP_SIZE], bends, size_factor, 0);
  const wide_ramp red = widen(&ramps->ramp[0], bends, tint[0] * 255, 0.5f);
  const wide_ramp green = widen(&ramps->ramp[1], bends, tint[1] * 255, 0.5f);
  const wide_ramp blue = widen(&ramps->ramp[2], bends, tint[2] * 255, 0.5f);
  const wide_ramp alpha = widen(&ramps->ramp[3], bends, tint[3] * 255, 0.5f);
  const float bend_at[] = {ramps->bend_at[0], ramps->bend_at[1], ramps->bend_at[2]};
  const float *next = next_columns(w->block, 4);
  mote_scratch *scratch = w->scratch;
  EACH_VECTOR(i, w->count) {
    fetch_ahead(next, 2, i);
    fetch_ahead(w->output, 8, i);
    wf life = wf_load(scratch->life + i);
    wf past[MOTE_MOST_BENDS];
    MOTE_UNROLL(3)
    for (int b = 0; b < bends; b++) {
      past[b] = wf_max(wf_sub(life, wf_set(bend_at[b])), wf_set(0));
    }
    wi low = wi_or(wi_from_byte(ramp_at(&red, bends, life, past)),
                   wi_shl(wi_from_byte(ramp_at(&green, bends, life, past)), 8));
    wi high = wi_or(wi_shl(wi_from_byte(ramp_at(&blue, bends, life, past)), 16),
                    wi_shl(wi_from_byte(ramp_at(&alpha, bends, life, past)), 24));
    wf_store(scratch->style[0] + i, ramp_at(&size, bends, life, past));
    wf_store(scratch->style[1] + i, wf_from_bits(wi_or(low, high)));
  }
}

WIDE_INLINE void write_rows(const writing *w, mote_item_rows to, bool varied, bool between) {
  const mote_emitter_plan *plan = w->pass->plan;
  const mote_block *block = w->block;
  const mote_scratch *scratch = w->scratch;
  const mote_column_term lifetimes = column_term(plan, block, MOTE_LIFETIME, scratch);
  const mote_column_term sizes = column_term(plan, block, MOTE_SIZE, scratch);
  const mote_column_term aspects = column_term(plan, block, MOTE_ASPECT, scratch);
  const mote_column_term angles = column_term(plan, block, MOTE_ANGLE, scratch);
  const mote_column_term spins = column_term(plan, block, MOTE_SPIN, scratch);
  const mote_column_term frames = column_term(plan, block, MOTE_FRAME, scratch);
  const mote_column_term contacts = column_term(plan, block, MOTE_CONTACT_AGE, scratch);
  const rewinding rewind = rewinding_of(w->pass);
  const triple positions = triple_in_basic(block, MOTE_X);
  const triple velocities = triple_in_basic(block, MOTE_VX);
  const float *ages = mote_basic(block, MOTE_AGE);
  const float *next = next_columns(block, 6);
  EACH_VECTOR(i, w->count) {
    fetch_ahead(next, 2, i);
    wv p = triple_load(positions, i);
    wf age = wf_load(ages + i);
    wf width = wf_load(scratch->style[0] + i);
    width = varied ? wf_mul(width, wf_load(sizes.data + i)) : width;
    if (between) {

      p = rewound(&rewind, p, triple_load(velocities, i), age, term_load(contacts, i));
      width = wf_select(is_unborn(age, term_load(lifetimes, i), rewind.lag), wf_set(0), width);
      age = wf_max(wf_sub(age, rewind.lag), wf_set(0));
    }
    const wf row[8] = {
        p.x,
        p.y,
        p.z,
        width,
        wf_mul(width, varied ? term_load(aspects, i) : wf_set(aspects.factor)),
        varied ? wf_madd(term_load(spins, i), wf_mul(age, wf_neg(rewind.dt)), term_load(angles, i))
               : wf_set(angles.factor),
        wf_load(scratch->style[1] + i),
        varied ? term_load(frames, i) : wf_set(0)};
    put_rows(to.sprites + i, row, rows_left(to, w->count, i), to.stream);
    if (to.nearness) {
      put_nearness(to.nearness + i, p, to.forward, rows_left(to, w->count, i));
    }
  }
}

WIDE_INLINE void write_block(const writing *w, bool between) {
  const mote_emitter_plan *plan = w->pass->plan;
  float size = (mote_keeps(plan, MOTE_SIZE) ? 1 : plan->fixed[MOTE_SIZE]) * w->pass->node->scale;
  find_life(w, between);
  if (plan->ramps.bend_count <= 1) {
    apply_ramps(w, 1, size);
  } else {
    apply_ramps(w, MOTE_MOST_BENDS, size);
  }
  if (plan->sprites_vary) {
    write_rows(w, *w->rows, true, between);
  } else if (w->rows->padded) {
    write_rows(w, padded_rows(*w->rows), false, between);
  } else {
    write_rows(w, *w->rows, false, between);
  }
}

void write_plain(const mote_pass *pass, mote_block *block, mote_scratch *scratch,
                 const mote_item_rows *rows) {
  MOTE_ASSERT(pass->plan->plain);
  const writing w = {
      pass,         block,
      rows,         rows->stream ? block->data : (const float *)(void *)rows->sprites,
      scratch,      block->count,
      block->behind};
  if (block->behind) {
    catch_up(block, false);
  }
  if (pass->lag != 0) {
    write_block(&w, true);
  } else {
    write_block(&w, false);
  }
  if (rows->stream) {
    wide_stream_fence();
  }
}

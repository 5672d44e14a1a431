/* Writes the sprites of a plain emitter (see mote_emitter_plan) in a single pass. */
#include "sim/kernels/rows.h"

typedef struct wide_ramp {
  wf start, slope, bend[MOTE_MOST_BENDS];
} wide_ramp;

WIDE_INLINE wide_ramp widen(const mote_ramp *ramp, int bends, float factor, float added) {
  wide_ramp wide = {.start = wf_set(ramp->start * factor + added),
                    .slope = wf_set(ramp->slope * factor)};
#pragma GCC unroll 3
  for (int b = 0; b < bends; b++) {
    wide.bend[b] = wf_set(ramp->bend[b] * factor);
  }
  return wide;
}

WIDE_INLINE wf ramp_at(const wide_ramp *ramp, int bends, wf life, const wf past[]) {
  wf value = wf_madd(life, ramp->slope, ramp->start);
#pragma GCC unroll 3
  for (int b = 0; b < bends; b++) {
    value = wf_madd(past[b], ramp->bend[b], value);
  }
  return value;
}

/* `bends`, `varied` and `between` are constants, so each combination gets a loop of its own. */
WIDE_INLINE void write_loop(const mote_pass *pass, const mote_block *block,
                            const mote_scratch *scratch, mote_sprite *sprites, bool stream,
                            int bends, bool varied, bool between) {
  const mote_emitter_plan *plan = pass->plan;
  const mote_ramps *ramps = &plan->ramps;
  const float *tint = pass->node->tint;
  const mote_term lifetimes = column_term(plan, block, MOTE_LIFETIME, scratch);
  const mote_term sizes = column_term(plan, block, MOTE_SIZE, scratch);
  const mote_term aspects = column_term(plan, block, MOTE_ASPECT, scratch);
  const mote_term angles = column_term(plan, block, MOTE_ANGLE, scratch);
  const mote_term spins = column_term(plan, block, MOTE_SPIN, scratch);
  const mote_term frames = column_term(plan, block, MOTE_FRAME, scratch);
  const mote_term contacts = column_term(plan, block, MOTE_CONTACT_AGE, scratch);
  const wide_ramp size =
      widen(&ramps->ramp[MOTE_RAMP_SIZE], bends, sizes.factor * pass->node->scale, 0);
  const wide_ramp red = widen(&ramps->ramp[0], bends, tint[0] * 255, 0.5f);
  const wide_ramp green = widen(&ramps->ramp[1], bends, tint[1] * 255, 0.5f);
  const wide_ramp blue = widen(&ramps->ramp[2], bends, tint[2] * 255, 0.5f);
  const wide_ramp alpha = widen(&ramps->ramp[3], bends, tint[3] * 255, 0.5f);
  const float bend_at[] = {ramps->bend_at[0], ramps->bend_at[1], ramps->bend_at[2]};
  const rewinding rewind = rewinding_of(pass);
  const triple positions = triple_in_basic(block, MOTE_X);
  const triple velocities = triple_in_basic(block, MOTE_VX);
  const float *ages = mote_basic(block, MOTE_AGE);
  const mote_block *next = block->next ? block->next : block;
  const float *next_ages = next->data + MOTE_AGE * block->capacity;
  const float dt = pass->dt;
  const int count = block->count;
  EACH_VECTOR(i, count) {
    fetch_ahead(next->data, between ? 6 : 3, i);
    fetch_ahead(next_ages, 2, i);
    wf stepped = wf_load(ages + i);
    wf age = between ? wf_max(wf_sub(stepped, rewind.lag), wf_set(0)) : stepped;
    wf lifetime = term_load(lifetimes, i);
    wf life = wf_min(wf_div(age, lifetime), wf_set(1));
    wf past[MOTE_MOST_BENDS];
#pragma GCC unroll 3
    for (int b = 0; b < bends; b++) {
      past[b] = wf_max(wf_sub(life, wf_set(bend_at[b])), wf_set(0));
    }
    wv p = triple_load(positions, i);
    wf width = ramp_at(&size, bends, life, past);
    width = varied ? wf_mul(width, wf_load(sizes.data + i)) : width;
    if (between) {
      p = rewound(&rewind, p, triple_load(velocities, i), stepped, term_load(contacts, i));
      width = wf_select(is_unborn(stepped, lifetime, rewind.lag), wf_set(0), width);
    }
    wi color = wi_or(wi_or(wi_from_float(ramp_at(&red, bends, life, past)),
                           wi_shl(wi_from_float(ramp_at(&green, bends, life, past)), 8)),
                     wi_or(wi_shl(wi_from_float(ramp_at(&blue, bends, life, past)), 16),
                           wi_shl(wi_from_float(ramp_at(&alpha, bends, life, past)), 24)));
    const wf row[8] = {
        p.x,
        p.y,
        p.z,
        width,
        wf_mul(width, varied ? term_load(aspects, i) : wf_set(aspects.factor)),
        varied ? wf_madd(term_load(spins, i), wf_mul(age, wf_set(dt)), term_load(angles, i))
               : wf_set(angles.factor),
        wf_from_bits(color),
        varied ? term_load(frames, i) : wf_set(0)};
    put_rows(sprites + i, row, count - i, stream);
  }
}

void write_plain(const mote_pass *pass, const mote_block *block, const mote_scratch *scratch,
                 mote_sprite *sprites, bool stream) {
  bool simplest = pass->plan->ramps.bend_count <= 1 && !pass->plan->sprites_vary;
  if (simplest && pass->lag > 0) {
    write_loop(pass, block, scratch, sprites, stream, 1, false, true);
  } else if (simplest) {
    write_loop(pass, block, scratch, sprites, stream, 1, false, false);
  } else if (pass->lag > 0) {
    write_loop(pass, block, scratch, sprites, stream, MOTE_MOST_BENDS, true, true);
  } else {
    write_loop(pass, block, scratch, sprites, stream, MOTE_MOST_BENDS, true, false);
  }
  if (stream) {
    wide_stream_fence();
  }
}

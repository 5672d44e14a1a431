/* A curve of constants with one plain ease becomes a table, and any other a chain of blends. */
#include "base/hash.h"
#include "effect/expr/shader.h"

#include <math.h>

/* Differences between a table's numbers must fit in a float. */
#define TABLE_LIMIT 1e30

static bool fits_table(const mote_expr *node) {
  return node->op == MOTE_OP_CONSTANT && fabs(node->constant) < TABLE_LIMIT;
}

static void set_key(mote_curve *curve, mote_curve_key *key, double time, double value) {
  *key = (mote_curve_key){time, value, (float)time, 0, (float)value, 0};
  curve->low = key->base < curve->low ? key->base : curve->low;
  curve->high = key->base > curve->high ? key->base : curve->high;
}

static const mote_expr *make_table(mote_expr_builder *builder, const mote_expr *x,
                                   const mote_expr_key *keys, int count, mote_ease ease) {
  mote_curve_key table[MOTE_EXPR_MAX_KEYS];
  mote_curve curve = {table, count, ease, INFINITY, -INFINITY};
  uint32_t hash = ease;
  double time = -(double)INFINITY;
  for (int i = 0; i < count; i++) {
    time = keys[i].time->constant > time ? keys[i].time->constant : time;
    set_key(&curve, &table[i], time, keys[i].value->constant);
    hash = mote_hash_mix(mote_hash_mix(hash, keys[i].time->hash), keys[i].value->hash);
  }
  for (int i = 0; i + 1 < count && ease != MOTE_EASE_STEP; i++) {
    float span = table[i + 1].start - table[i].start;
    table[i].per_span = span > 1e-30f ? 1 / span : 0;
    table[i].rise = table[i + 1].base - table[i].base;
  }
  mote_expr model = {.op = MOTE_OP_CURVE, .index = hash, .args = {x}, .curve = &curve};
  return mote_expr_make(builder, &model, 1);
}

/* The curve `so_far`, which ends at keys[0], carried on to keys[1] as `t` goes from 0 to 1. */
static const mote_expr *add_segment(mote_expr_builder *builder, const mote_expr *so_far,
                                    const mote_expr_key *keys, const mote_expr_ease *ease,
                                    const mote_expr *t) {
  const mote_expr *share = mote_expr_ease_share(builder, ease, t);
  mote_ease kind = ease->kind;
  if (kind != MOTE_EASE_BACK && kind != MOTE_EASE_ELASTIC && kind != MOTE_EASE_BEZIER) {
    return mote_expr_op3(builder, MOTE_OP_BLEND, so_far, keys[1].value, share);
  }
  /* A blend would cut off the overshoot, and a mix alone is not exact at its ends. */
  const mote_expr *during = mote_expr_mix(builder, keys[0].value, keys[1].value, share);
  const mote_expr *begun = mote_expr_less(builder, mote_expr_constant(builder, 0), t);
  so_far = mote_expr_op3(builder, MOTE_OP_BLEND, so_far, during, begun);
  return mote_expr_op3(builder, MOTE_OP_BLEND, so_far, keys[1].value, mote_expr_floor(builder, t));
}

static const mote_expr *make_chain(mote_expr_builder *builder, const mote_expr *x,
                                   const mote_expr_key *keys, int count,
                                   const mote_expr_ease *eases) {
  const mote_expr *result = keys[0].value, *from = keys[0].time;
  for (int i = 1; i < count; i++) {
    const mote_expr *to = mote_expr_max(builder, keys[i].time, from);
    if (eases[i - 1].kind == MOTE_EASE_STEP) {
      const mote_expr *reached = mote_expr_smooth_edge(builder, to, x);
      result = mote_expr_op3(builder, MOTE_OP_BLEND, result, keys[i].value, reached);
    } else {
      const mote_expr *t = mote_expr_op3(builder, MOTE_OP_RAMP, x, from, to);
      result = add_segment(builder, result, &keys[i - 1], &eases[i - 1], t);
    }
    from = to;
  }
  return result;
}

/* A table has one ease throughout, of the first three. */
static bool eases_fit_table(const mote_expr_ease *eases, int count) {
  bool fit = eases[0].kind <= MOTE_EASE_STEP;
  for (int i = 1; i < count; i++) {
    fit = fit && eases[i].kind == eases[0].kind;
  }
  return fit;
}

const mote_expr *mote_expr_eased_curve(mote_expr_builder *builder, const mote_expr *x,
                                       const mote_expr_key *keys, int count,
                                       const mote_expr_ease *eases) {
  if (count < 1 || count > MOTE_EXPR_MAX_KEYS) {
    return mote_expr_fail(builder, "a curve has 1 to 256 keys");
  }
  bool level = true, constant = true;
  for (int i = 0; i < count; i++) {
    if (!x || !keys[i].time || !keys[i].value) {
      return NULL;
    }
    level = level && keys[i].value == keys[0].value;
    constant = constant && fits_table(keys[i].time) && fits_table(keys[i].value);
  }
  if (level) {
    return keys[0].value;
  }
  return constant && !mote_expr_on_surface(x) && eases_fit_table(eases, count - 1)
             ? make_table(builder, x, keys, count, eases[0].kind)
             : make_chain(builder, x, keys, count, eases);
}

const mote_expr *mote_expr_curve(mote_expr_builder *builder, const mote_expr *x,
                                 const mote_expr_key *keys, int count, mote_ease ease) {
  mote_expr_ease eases[MOTE_EXPR_MAX_KEYS];
  for (int i = 0; i < MOTE_EXPR_MAX_KEYS && (i == 0 || i < count); i++) {
    eases[i] = (mote_expr_ease){.kind = ease};
  }
  return mote_expr_eased_curve(builder, x, keys, count, eases);
}

static bool add_line(mote_lines *lines, const mote_curve_key *from, const mote_curve_key *to) {
  if (lines->count == MOTE_MAX_LINES || !(to->time > from->time)) {
    return false;
  }
  double slope = (to->value - from->value) / (to->time - from->time);
  double base = from->value - slope * from->time;
  /* A steep line far from 0 would cancel. */
  if (fabs(base) > 16 * (fabs(from->value) + fabs(to->value)) || fabs(slope) > TABLE_LIMIT) {
    return false;
  }
  lines->start[lines->count] = from->start;
  lines->base[lines->count] = (float)base;
  lines->slope[lines->count++] = (float)slope;
  return true;
}

bool mote_curve_lines(const mote_curve *curve, mote_lines *lines) {
  const mote_curve_key *first = curve->keys, *last = &curve->keys[curve->count - 1];
  *lines = (mote_lines){.low = curve->low, .high = curve->high};
  bool fits = curve->ease == MOTE_EASE_LINEAR;
  if (first->time > 0) {
    fits = fits && add_line(lines, &(mote_curve_key){.value = first->value}, first);
  }
  for (const mote_curve_key *key = first; fits && key < last; key++) {
    fits = add_line(lines, key, key + 1);
  }
  if (last->time < 1) {
    fits = fits && add_line(lines, last, &(mote_curve_key){.time = 1, .value = last->value});
  }
  return fits;
}

bool mote_program_lines(const mote_program *program, const double *slots, mote_lines *lines) {
  mote_curve_key keys[MOTE_MAX_LINES + 1];
  mote_curve curve = {keys, program->slot_key_count, MOTE_EASE_LINEAR, INFINITY, -INFINITY};
  for (int i = 0; i < curve.count; i++) {
    mote_slot_key key = program->slot_keys[curve.count - 1 - i];
    if (!(fabs(slots[key.time]) < TABLE_LIMIT && fabs(slots[key.value]) < TABLE_LIMIT)) {
      return false;
    }
    set_key(&curve, &keys[i], slots[key.time], slots[key.value]);
  }
  return curve.count > 0 && curve.low >= program->float_low && curve.high <= program->float_high &&
         mote_curve_lines(&curve, lines);
}

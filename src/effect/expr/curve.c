/* A curve of constants becomes a table, and any other a chain of blends. */
#include "base/hash.h"
#include "effect/expr/node.h"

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

static const mote_expr *make_chain(mote_expr_builder *builder, const mote_expr *x,
                                   const mote_expr_key *keys, int count, mote_ease ease) {
  const mote_expr *result = keys[0].value, *from = keys[0].time;
  for (int i = 1; i < count; i++) {
    const mote_expr *to = mote_expr_max(builder, keys[i].time, from);
    if (ease == MOTE_EASE_STEP) {
      const mote_expr *reached = mote_expr_op2(builder, MOTE_OP_LE, to, x);
      result = mote_expr_op3(builder, MOTE_OP_BLEND, result, keys[i].value, reached);
    } else {
      const mote_expr *t = mote_expr_op3(builder, MOTE_OP_RAMP, x, from, to);
      t = ease == MOTE_EASE_SMOOTH ? mote_expr_op1(builder, MOTE_OP_SMOOTH, t) : t;
      result = mote_expr_op3(builder, MOTE_OP_BLEND, result, keys[i].value, t);
    }
    from = to;
  }
  return result;
}

const mote_expr *mote_expr_curve(mote_expr_builder *builder, const mote_expr *x,
                                 const mote_expr_key *keys, int count, mote_ease ease) {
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
  return constant ? make_table(builder, x, keys, count, ease)
                  : make_chain(builder, x, keys, count, ease);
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

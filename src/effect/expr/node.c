#include "effect/expr/node.h"

#include "base/hash.h"

enum { MAX_DEPTH = 1024, MAX_NODES = 1 << 20, MAX_WORK = 1 << 25, FIRST_CAPACITY = 256 };

static const char too_many[] = "the effect's expressions and curves are too large in total";

const mote_expr *mote_expr_fail(mote_expr_builder *builder, const char *failure) {
  builder->failure = failure;
  return NULL;
}

void *mote_expr_allocate(mote_expr_builder *builder, mote_arena *arena, size_t count, size_t size) {
  void *memory = mote_arena_array(arena, count, size);
  if (!memory) {
    mote_expr_fail(builder, "out of memory");
  }
  return memory;
}

bool mote_expr_spend(mote_expr_builder *builder, size_t work) {
  if (!builder->state) {
    builder->state = mote_expr_allocate(builder, builder->scratch, 1, sizeof(mote_expr_state));
    if (!builder->state) {
      return false;
    }
  }
  if (builder->state->work > MAX_WORK) {
    mote_expr_fail(builder, too_many);
    return false;
  }
  builder->state->work += work;
  return true;
}

static uint64_t bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static uint32_t hash_node(const mote_expr *node) {
  uint64_t hash = mote_hash64(mote_hash64(node->op, 0), bits_of(node->constant));
  hash = mote_hash64(hash, node->index);
  for (int i = 0; i < 3 && node->args[i]; i++) {
    hash = mote_hash64(hash, node->args[i]->hash);
  }
  return (uint32_t)(mote_hash64(hash, 0) >> 32);
}

static bool same_curve(const mote_curve *a, const mote_curve *b) {
  bool same = a == b || (a && b && a->count == b->count && a->ease == b->ease);
  for (int i = 0; same && a != b && i < a->count; i++) {
    same = a->keys[i].time == b->keys[i].time && a->keys[i].value == b->keys[i].value;
  }
  return same;
}

static bool same_node(const mote_expr *a, const mote_expr *b) {
  return a->hash == b->hash && a->op == b->op && a->index == b->index &&
         bits_of(a->constant) == bits_of(b->constant) && a->args[0] == b->args[0] &&
         a->args[1] == b->args[1] && a->args[2] == b->args[2] && same_curve(a->curve, b->curve);
}

/* Collisions count as work, so that no choice of constants makes loading quadratic. */
static mote_expr **find_entry(mote_expr_state *state, const mote_expr *node) {
  size_t at = node->hash & (state->capacity - 1);
  for (; state->table[at] && !same_node(state->table[at], node); state->work++) {
    at = (at + 1) & (state->capacity - 1);
  }
  return &state->table[at];
}

static bool make_room(mote_expr_builder *builder) {
  mote_expr_state *state = builder->state, old = *state;
  if (state->count < state->capacity / 2) {
    return true;
  }
  if (state->count >= MAX_NODES) {
    mote_expr_fail(builder, too_many);
    return false;
  }
  size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
  mote_expr **table = mote_expr_allocate(builder, builder->scratch, capacity, sizeof(mote_expr *));
  if (!table) {
    return false;
  }
  state->table = table;
  state->capacity = capacity;
  for (size_t i = 0; i < old.capacity; i++) {
    if (old.table[i]) {
      *find_entry(state, old.table[i]) = old.table[i];
    }
  }
  return true;
}

static const mote_curve *keep_curve(mote_expr_builder *builder, const mote_curve *curve) {
  size_t count = (size_t)curve->count;
  mote_curve *copy = mote_expr_allocate(builder, builder->output, 1, sizeof *copy);
  mote_curve_key *keys = mote_expr_allocate(builder, builder->output, count, sizeof *keys);
  if (!copy || !keys || !mote_expr_spend(builder, 8 * count)) {
    return NULL;
  }
  *copy = *curve;
  copy->keys = memcpy(keys, curve->keys, count * sizeof *keys);
  return copy;
}

static const mote_expr *intern(mote_expr_builder *builder, mote_expr node) {
  if (!mote_expr_spend(builder, 1) || !make_room(builder)) {
    return NULL;
  }
  node.hash = hash_node(&node);
  mote_expr **entry = find_entry(builder->state, &node);
  if (*entry) {
    return *entry;
  }
  struct {
    mote_expr node;
    mote_expr_notes notes;
  } *made = mote_expr_allocate(builder, builder->scratch, 1, sizeof *made);
  const mote_curve *curve = node.curve ? keep_curve(builder, node.curve) : NULL;
  if (!made || (node.curve && !curve)) {
    return NULL;
  }
  made->node = node;
  made->node.curve = curve;
  made->node.notes = &made->notes;
  builder->state->count++;
  *entry = &made->node;
  return *entry;
}

static bool equals(const mote_expr *node, double constant) {
  return node && node->op == MOTE_OP_CONSTANT && !node->index && node->constant == constant;
}

/* The argument that the operation would pass through unchanged, if any. */
static const mote_expr *passed_through(const mote_expr *node) {
  const mote_expr *a = node->args[0], *b = node->args[1], *c = node->args[2];
  switch (node->op) {
  case MOTE_OP_ADD: return equals(b, 0) ? a : equals(a, 0) ? b : NULL;
  case MOTE_OP_SUB: return equals(b, 0) ? a : NULL;
  case MOTE_OP_MUL: return equals(b, 1) ? a : equals(a, 1) ? b : NULL;
  case MOTE_OP_DIV:
  case MOTE_OP_POW: return equals(b, 1) ? a : NULL;
  case MOTE_OP_MIX:
  case MOTE_OP_BLEND: return a == b || equals(c, 0) ? a : equals(c, 1) ? b : NULL;
  case MOTE_OP_SELECT: return equals(a, 0) ? c : b == c || equals(a, a->constant) ? b : NULL;
  default: return NULL;
  }
}

/* What is worked out from a tunable constant is one too. */
static const mote_expr *fold(mote_expr_builder *builder, const mote_expr *node, int arg_count) {
  double constants[3] = {0};
  bool tunable = node->curve && builder->tunable;
  for (int i = 0; i < arg_count; i++) {
    constants[i] = node->args[i]->constant;
    tunable = tunable || node->args[i]->index;
  }
  double value = mote_op_apply(node->op, node->curve, constants[0], constants[1], constants[2]);
  return intern(builder, (mote_expr){.op = MOTE_OP_CONSTANT,
                                     .index = tunable ? hash_node(node) | 1u << 31 : 0,
                                     .constant = value});
}

const mote_expr *mote_expr_make(mote_expr_builder *builder, const mote_expr *model, int arg_count) {
  mote_expr node = {.op = model->op, .index = model->index, .curve = model->curve};
  for (int i = 0; i < arg_count; i++) {
    const mote_expr *arg = model->args[i];
    if (!arg) {
      return NULL;
    }
    node.args[i] = arg;
    node.reads |= arg->reads;
    node.depth = arg->depth < node.depth ? node.depth : arg->depth + 1;
  }
  node.reads |= node.op >= MOTE_OP_IN_SHADER ? MOTE_READS_SURFACE : 0;
  const mote_expr *same = passed_through(&node);
  if (same) {
    return same;
  }
  if (!node.reads) {
    return fold(builder, &node, arg_count);
  }
  return node.depth > MAX_DEPTH ? mote_expr_fail(builder, MOTE_EXPR_TOO_COMPLEX)
                                : intern(builder, node);
}

const mote_expr *mote_expr_op1(mote_expr_builder *builder, mote_op op, const mote_expr *a) {
  return mote_expr_make(builder, &(mote_expr){.op = op, .args = {a}}, 1);
}

const mote_expr *mote_expr_op2(mote_expr_builder *builder, mote_op op, const mote_expr *a,
                               const mote_expr *b) {
  if (op == MOTE_OP_POW && (equals(b, 2) || equals(b, 3) || equals(b, 4))) {
    const mote_expr *square = mote_expr_mul(builder, a, a);
    return equals(b, 2) ? square : mote_expr_mul(builder, square, equals(b, 3) ? a : square);
  }
  if (op == MOTE_OP_POW && equals(b, 0.5)) {
    return mote_expr_op1(builder, MOTE_OP_SQRT, a);
  }
  return mote_expr_make(builder, &(mote_expr){.op = op, .args = {a, b}}, 2);
}

const mote_expr *mote_expr_op3(mote_expr_builder *builder, mote_op op, const mote_expr *a,
                               const mote_expr *b, const mote_expr *c) {
  return mote_expr_make(builder, &(mote_expr){.op = op, .args = {a, b, c}}, 3);
}

const mote_expr *mote_expr_literal(mote_expr_builder *builder, double value) {
  return intern(builder, (mote_expr){.op = MOTE_OP_CONSTANT, .constant = value});
}

const mote_expr *mote_expr_constant(mote_expr_builder *builder, double value) {
  uint32_t index =
      builder->tunable && mote_expr_spend(builder, 0) ? ++builder->state->tunable_count : 0;
  return intern(builder, (mote_expr){.op = MOTE_OP_CONSTANT, .index = index, .constant = value});
}

const mote_expr *mote_expr_tagged_zero(mote_expr_builder *builder, uint32_t tag) {
  return intern(builder, (mote_expr){.op = MOTE_OP_CONSTANT, .index = tag});
}

const mote_expr *mote_expr_leaf(mote_expr_builder *builder, mote_op op, uint32_t index,
                                uint32_t reads) {
  return intern(builder, (mote_expr){.op = op, .index = index, .reads = reads});
}

static const mote_expr *leaf(mote_expr_builder *builder, mote_op op, uint32_t index,
                             mote_input input) {
  return mote_expr_leaf(builder, op, index, MOTE_READS(input));
}

const mote_expr *mote_expr_param(mote_expr_builder *builder, int param, int part) {
  return leaf(builder, MOTE_OP_PARAM, (uint32_t)(4 * param + part), MOTE_INPUT_PARAMS);
}

const mote_expr *mote_expr_var(mote_expr_builder *builder, int var) {
  return leaf(builder, MOTE_OP_VAR, (uint32_t)var, MOTE_INPUT_VARS);
}

const mote_expr *mote_expr_input(mote_expr_builder *builder, mote_input input) {
  return leaf(builder, MOTE_OP_INPUT, input, input);
}

const mote_expr *mote_expr_random(mote_expr_builder *builder, uint32_t salt) {
  return leaf(builder, MOTE_OP_RANDOM, salt, MOTE_INPUT_SEED);
}

const mote_expr *mote_expr_add(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_ADD, a, b);
}

const mote_expr *mote_expr_sub(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_SUB, a, b);
}

const mote_expr *mote_expr_mul(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_MUL, a, b);
}

const mote_expr *mote_expr_div(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_DIV, a, b);
}

const mote_expr *mote_expr_min(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_MIN, a, b);
}

const mote_expr *mote_expr_max(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_MAX, a, b);
}

const mote_expr *mote_expr_less(mote_expr_builder *builder, const mote_expr *a,
                                const mote_expr *b) {
  return mote_expr_op2(builder, MOTE_OP_LT, a, b);
}

const mote_expr *mote_expr_floor(mote_expr_builder *builder, const mote_expr *a) {
  return mote_expr_op1(builder, MOTE_OP_FLOOR, a);
}

const mote_expr *mote_expr_select(mote_expr_builder *builder, const mote_expr *condition,
                                  const mote_expr *a, const mote_expr *b) {
  return mote_expr_op3(builder, MOTE_OP_SELECT, condition, a, b);
}

const mote_expr *mote_expr_mix(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b,
                               const mote_expr *t) {
  return mote_expr_op3(builder, MOTE_OP_MIX, a, b, t);
}

bool mote_expr_is_constant(const mote_expr *node, double *value) {
  bool constant = node && node->op == MOTE_OP_CONSTANT;
  if (constant && value) {
    *value = node->constant;
  }
  return constant;
}

/* Turns nodes into steps, and gives each varying step a register. */
#include "effect/expr/node.h"

#include <math.h>

typedef struct compiler {
  uint32_t pass;
  int uniform_total, varying_total;
  mote_step *uniform, *varying;
  int uniform_count, varying_count;
  int register_count, free_count;
  uint16_t free_registers[MOTE_MAX_STEPS];
} compiler;

/* A particle's column is read where it lies, with no step. */
static bool is_column(const mote_expr *node) {
  return node->op == MOTE_OP_VAR || (node->op == MOTE_OP_INPUT && mote_expr_varies(node));
}

static bool is_too_large(const compiler *c) {
  return c->uniform_total > MOTE_MAX_STEPS || c->varying_total > MOTE_MAX_STEPS;
}

static void count_steps(compiler *c, const mote_expr *node) {
  mote_expr_notes *notes = node->notes;
  if (notes->pass == c->pass) {
    notes->uses++;
    return;
  }
  notes->pass = c->pass;
  notes->uses = 1;
  notes->place = (mote_operand){MOTE_OPERAND_NONE, 0};
  if (is_column(node)) {
    notes->place.kind = node->op == MOTE_OP_VAR ? MOTE_OPERAND_VAR : MOTE_OPERAND_INPUT;
    notes->place.index = (uint16_t)node->index;
    return;
  }
  ++*(mote_expr_varies(node) ? &c->varying_total : &c->uniform_total);
  for (int i = 0; i < 3 && node->args[i] && !is_too_large(c); i++) {
    count_steps(c, node->args[i]);
  }
}

/* A step may write over an argument that nothing else needs, as it works lane by lane. */
static uint16_t take_register(compiler *c, const mote_expr *node) {
  for (int i = 0; i < 3 && node->args[i]; i++) {
    mote_expr_notes *notes = node->args[i]->notes;
    if (notes->place.kind == MOTE_OPERAND_REGISTER && --notes->uses == 0) {
      c->free_registers[c->free_count++] = notes->place.index;
    }
  }
  return c->free_count ? c->free_registers[--c->free_count] : (uint16_t)c->register_count++;
}

static mote_operand write_steps(compiler *c, const mote_expr *node) {
  mote_operand *place = &node->notes->place;
  if (place->kind != MOTE_OPERAND_NONE) {
    return *place;
  }
  mote_step step = {.op = (uint16_t)node->op};
  for (int i = 0; i < 3 && node->args[i]; i++) {
    step.args[i] = write_steps(c, node->args[i]);
  }
  if (node->op == MOTE_OP_CONSTANT) {
    step.constant = node->constant;
  } else if (node->op == MOTE_OP_CURVE) {
    step.curve = node->curve;
  } else {
    step.index = node->index;
  }
  if (mote_expr_varies(node)) {
    step.target = take_register(c, node);
    *place = (mote_operand){MOTE_OPERAND_REGISTER, step.target};
    c->varying[c->varying_count++] = step;
  } else {
    *place = (mote_operand){MOTE_OPERAND_SLOT, (uint16_t)c->uniform_count};
    c->uniform[c->uniform_count++] = step;
  }
  return *place;
}

static bool write_program(mote_expr_builder *builder, const mote_expr *root,
                          mote_program *program) {
  compiler c = {.pass = ++builder->state->pass};
  count_steps(&c, root);
  size_t total = (size_t)c.uniform_total + (size_t)c.varying_total;
  if (!mote_expr_spend(builder, 8 * total)) {
    return false;
  }
  if (is_too_large(&c)) {
    return mote_expr_fail(builder, MOTE_EXPR_TOO_COMPLEX);
  }
  c.uniform = mote_expr_allocate(builder, builder->output, total, sizeof(mote_step));
  if (!c.uniform) {
    return false;
  }
  c.varying = c.uniform + c.uniform_total;
  write_steps(&c, root);
  if (c.register_count > MOTE_MAX_REGISTERS) {
    return mote_expr_fail(builder, MOTE_EXPR_TOO_COMPLEX);
  }
  program->uniform = c.uniform;
  program->varying = c.varying;
  program->uniform_count = c.uniform_count;
  program->varying_count = c.varying_count;
  /* With more registers than columns, each gets part of a column. */
  program->chunk = c.register_count <= MOTE_EXPR_COLUMNS
                       ? MOTE_BLOCK_SIZE
                       : MOTE_MAX_REGISTERS / c.register_count * 8;
  return true;
}

static bool is_life(const mote_expr *node) {
  return node->op == MOTE_OP_INPUT && node->index == MOTE_INPUT_LIFE;
}

static mote_slot_key slot_key(const mote_expr *time, const mote_expr *value) {
  return (mote_slot_key){time->notes->place.index, value->notes->place.index};
}

/* Recognises the chain of blends that a short linear curve of life with uniform keys becomes. */
static int find_slot_keys(const mote_expr *node, mote_slot_key keys[MOTE_MAX_LINES + 1]) {
  const mote_expr *time = NULL;
  int count = 0;
  for (; mote_expr_varies(node); node = node->args[0]) {
    const mote_expr *ramp = node->args[2];
    if (count == MOTE_MAX_LINES || node->op != MOTE_OP_BLEND || ramp->op != MOTE_OP_RAMP ||
        !is_life(ramp->args[0]) || (time && ramp->args[2] != time) ||
        mote_expr_varies(node->args[1]) || mote_expr_varies(ramp->args[1]) ||
        mote_expr_varies(ramp->args[2])) {
      return 0;
    }
    keys[count++] = slot_key(ramp->args[2], node->args[1]);
    time = ramp->args[1];
  }
  if (time) {
    keys[count++] = slot_key(time, node);
  }
  return count;
}

static bool choose_shortcuts(mote_expr_builder *builder, const mote_expr *root,
                             mote_program *program) {
  program->is_range = root->op == MOTE_OP_MIX && root->args[2]->op == MOTE_OP_RANDOM &&
                      program->varying_count == 2 && !mote_expr_varies(root->args[0]) &&
                      !mote_expr_varies(root->args[1]);
  program->clamps = root->op != MOTE_OP_CURVE || root->curve->low < program->float_low ||
                    root->curve->high > program->float_high;
  program->slot_key_count = find_slot_keys(root, program->slot_keys);
  mote_lines lines;
  if (program->clamps || !is_life(root->args[0]) || !mote_curve_lines(root->curve, &lines)) {
    return true;
  }
  mote_lines *kept = mote_expr_allocate(builder, builder->output, 1, sizeof lines);
  if (kept) {
    *kept = lines;
  }
  program->lines = kept;
  return kept != NULL;
}

static const mote_program *make_program(mote_expr_builder *builder, const mote_expr *root,
                                        double low, double high) {
  const mote_program *known = root->notes->program;
  if (known && known->low == low && known->high == high) {
    return known;
  }
  mote_program *program = mote_expr_allocate(builder, builder->output, 1, sizeof *program);
  if (!program) {
    return NULL;
  }
  program->low = low;
  program->high = high;
  program->float_low = (float)low < low ? nextafterf((float)low, INFINITY) : (float)low;
  program->float_high = (float)high > high ? nextafterf((float)high, -INFINITY) : (float)high;
  if (!write_program(builder, root, program) || !choose_shortcuts(builder, root, program)) {
    return NULL;
  }
  root->notes->program = program;
  return program;
}

bool mote_expr_compile(mote_expr_builder *builder, const mote_expr *node, double low, double high,
                       bool at_birth, mote_value *value) {
  *value = (mote_value){.constant = mote_value_limit(0, low, high)};
  node = node ? mote_expr_lower(builder, node, at_birth ? MOTE_FOR_BIRTH : MOTE_FOR_LIFE) : NULL;
  if (node && node->op == MOTE_OP_CONSTANT) {
    value->constant = mote_value_limit(node->constant, low, high);
    return true;
  }
  node = node && is_column(node) ? mote_expr_op1(builder, MOTE_OP_COPY, node) : node;
  value->program = node ? make_program(builder, node, low, high) : NULL;
  if (!value->program) {
    builder->failure = builder->failure ? builder->failure : "this value could not be built";
    return false;
  }
  value->reads = node->reads;
  return true;
}

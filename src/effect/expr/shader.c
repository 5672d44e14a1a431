/* Splits a material's graph into shader steps, and the numbers and values that they read. */
#include "effect/expr/shader.h"

#include "base/hash.h"

_Static_assert(MOTE_MAX_SHADER_VALUES == 24 && MOTE_MAX_SHADER_NUMBERS == 512 &&
                   MOTE_MAX_SHADER_STEPS == 1024,
               "the messages name the limits");
static const char too_many_values[] = "the surface is past the limit of 24 values (22 on a strip) "
                                      "that change with time or from particle to particle";
static const char too_many_numbers[] = "the surface is past the limit of 512 numbers";
static const char too_many_steps[] =
    "the surface is past the limit of 1,024 operations for each pixel or vertex";

typedef struct writer {
  mote_shader_compiler *compiler;
  uint32_t pass;
  const char *failure;
  int count;
  mote_step steps[MOTE_MAX_SHADER_STEPS];
} writer;

const mote_expr *mote_expr_surface(mote_expr_builder *builder, mote_surface_input input) {
  return mote_expr_leaf(builder, MOTE_OP_SURFACE, input, MOTE_READS_SURFACE);
}

const mote_expr *mote_expr_in_shader(mote_expr_builder *builder, const mote_expr *node) {
  return mote_expr_op1(builder, MOTE_OP_IN_SHADER, node);
}

const mote_expr *mote_expr_smooth_edge(mote_expr_builder *builder, const mote_expr *edge,
                                       const mote_expr *x) {
  if (!mote_expr_on_surface(x)) {
    return mote_expr_op2(builder, MOTE_OP_LE, edge, x);
  }
  const mote_expr *half = mote_expr_mul(builder, mote_expr_op1(builder, MOTE_OP_WIDTH, x),
                                        mote_expr_literal(builder, 0.5));
  return mote_expr_op3(builder, MOTE_OP_RAMP, x, mote_expr_sub(builder, edge, half),
                       mote_expr_add(builder, edge, half));
}

/* The node's place in the list, which it joins if it is new; or -1 if the list is full. */
static int find_or_add(const mote_expr **list, int *count, int limit, const mote_expr *node) {
  for (int i = 0; i < *count; i++) {
    if (list[i] == node) {
      return i;
    }
  }
  if (*count == limit) {
    return -1;
  }
  list[*count] = node;
  return (*count)++;
}

static mote_step hoist(writer *w, const mote_expr *node) {
  mote_shader_compiler *c = w->compiler;
  mote_shader *shader = &c->code->shader;
  if (node->op == MOTE_OP_CONSTANT && !node->index && fabs(node->constant) < 1e30) {
    return (mote_step){.op = MOTE_OP_CONSTANT, .constant = node->constant};
  }
  bool is_number = !(node->reads & ~MOTE_READS(MOTE_INPUT_PARAMS));
  int index = is_number
                  ? find_or_add(c->numbers, &shader->number_count, MOTE_MAX_SHADER_NUMBERS, node)
                  : find_or_add(c->values, &shader->value_count, MOTE_MAX_SHADER_VALUES, node);
  if (index < 0) {
    w->failure = is_number ? too_many_numbers : too_many_values;
  }
  return (mote_step){.op = is_number ? MOTE_OP_NUMBER : MOTE_OP_VALUE, .index = (uint32_t)index};
}

/* The first of `count` numbers that the simulation fills in. They are set aside only once. */
static uint32_t reserve(writer *w, bool *reserved, int *first, int count) {
  mote_shader *shader = &w->compiler->code->shader;
  if (!*reserved) {
    *reserved = true;
    *first = shader->number_count;
    shader->number_count += count;
    w->failure = shader->number_count > MOTE_MAX_SHADER_NUMBERS ? too_many_numbers : NULL;
  }
  return (uint32_t)*first;
}

static mote_step frame_number(writer *w, uint32_t entry) {
  mote_shader_compiler *c = w->compiler;
  uint32_t index =
      entry == MOTE_FRAME_SCALE
          ? reserve(w, &c->has_scale, &c->code->scale_number, 1)
          : reserve(w, &c->has_frame, &c->code->first_frame_number, MOTE_FRAME_NUMBERS) + entry;
  return (mote_step){.op = MOTE_OP_NUMBER, .index = index};
}

static mote_operand write_steps(writer *w, const mote_expr *node) {
  mote_shader_code *code = w->compiler->code;
  if (w->failure || node->notes->pass == w->pass) {
    return node->notes->place;
  }
  mote_step step = {.op = (uint16_t)node->op, .index = node->index};
  if (!mote_expr_on_surface(node)) {
    step = hoist(w, node);
  } else if (node->op == MOTE_OP_FRAME) {
    step = frame_number(w, node->index);
  } else {
    for (int i = 0; i < 3 && node->args[i]; i++) {
      step.args[i] = write_steps(w, node->args[i]);
    }
  }
  if (w->failure || w->count == MOTE_MAX_SHADER_STEPS) {
    w->failure = w->failure ? w->failure : too_many_steps;
    return node->notes->place;
  }
  code->textures_read |= step.op == MOTE_OP_READ ? 1u << (step.index & MOTE_READ_TEXTURE) : 0;
  code->shader.reads_gap |= step.op == MOTE_OP_SURFACE && step.index == MOTE_SURFACE_GAP;
  node->notes->pass = w->pass;
  node->notes->place = (mote_operand){MOTE_OPERAND_SLOT, (uint16_t)w->count};
  w->steps[w->count++] = step;
  return node->notes->place;
}

bool mote_shader_compile(mote_shader_compiler *compiler, const mote_expr *const *results, int count,
                         mote_shader_function *function) {
  mote_expr_builder *builder = compiler->builder;
  if (!mote_expr_spend(builder, MOTE_MAX_SHADER_STEPS / 8)) {
    return false;
  }
  writer w = {.compiler = compiler, .pass = ++builder->state->pass};
  for (int i = 0; i < count; i++) {
    const mote_expr *node =
        results[i] ? mote_expr_lower(builder, results[i], compiler->target) : NULL;
    if (!node) {
      return false;
    }
    function->results[i] = write_steps(&w, node).index;
  }
  if (w.failure) {
    return mote_expr_fail(builder, w.failure);
  }
  mote_step *steps = mote_expr_allocate(builder, builder->output, (size_t)w.count, sizeof *steps);
  if (steps) {
    function->steps = memcpy(steps, w.steps, (size_t)w.count * sizeof *steps);
    function->step_count = w.count;
    function->result_count = count;
  }
  return steps;
}

/* An entry with no node is filled in by the simulation. */
static const mote_value *compile_list(mote_expr_builder *builder, const mote_expr *const *nodes,
                                      int count, uint32_t *reads) {
  mote_value *values =
      mote_expr_allocate(builder, builder->output, (size_t)count + 1, sizeof *values);
  for (int i = 0; values && i < count; i++) {
    if (nodes[i] && !mote_expr_compile(builder, nodes[i], -1e30, 1e30, false, &values[i])) {
      return NULL;
    }
    *reads |= values[i].reads;
  }
  return values;
}

static uint64_t hash_function(uint64_t hash, const mote_shader_function *function) {
  hash = mote_hash_bytes(hash, function->results, sizeof function->results);
  for (int i = 0; i < function->step_count; i++) {
    const mote_step *step = &function->steps[i];
    hash = mote_hash_bytes(mote_hash64(hash, step->op), step->args, sizeof step->args);
    hash = step->op == MOTE_OP_CONSTANT
               ? mote_hash_bytes(hash, &step->constant, sizeof step->constant)
               : mote_hash64(hash, step->index);
  }
  return mote_hash64(hash, (uint64_t)function->step_count);
}

bool mote_shader_finish(mote_shader_compiler *compiler) {
  mote_shader_code *code = compiler->code;
  mote_shader *shader = &code->shader;
  uint32_t number_reads = 0;
  code->numbers =
      compile_list(compiler->builder, compiler->numbers, shader->number_count, &number_reads);
  code->values =
      compile_list(compiler->builder, compiler->values, shader->value_count, &code->value_reads);
  code->first_frame_number = compiler->has_frame ? code->first_frame_number : -1;
  code->scale_number = compiler->has_scale ? code->scale_number : -1;
  code->numbers_change = number_reads || compiler->has_frame || compiler->has_scale;
  shader->has_shape = code->shape.step_count > 0;
  shader->has_displace = code->displace.step_count > 0;
  int counts[] = {shader->number_count, shader->value_count};
  shader->id = mote_hash_bytes(0, counts, sizeof counts);
  shader->id = hash_function(hash_function(shader->id, &code->shape), &code->displace);
  shader->id = hash_function(shader->id, &code->pixel);
  return code->numbers && code->values;
}

void mote_shader_run(const mote_shader_function *function, const float *numbers,
                     const float *values, double u, double v, double *results) {
  double slots[MOTE_MAX_SHADER_STEPS];
  for (int i = 0; i < function->step_count; i++) {
    const mote_step *step = &function->steps[i];
    double args[3];
    for (int n = 0; n < 3; n++) {
      args[n] = step->args[n].kind == MOTE_OPERAND_SLOT ? slots[step->args[n].index] : 0;
    }
    switch (step->op) {
    case MOTE_OP_CONSTANT: slots[i] = step->constant; break;
    case MOTE_OP_NUMBER: slots[i] = numbers[step->index]; break;
    case MOTE_OP_VALUE: slots[i] = values[step->index]; break;
    case MOTE_OP_SURFACE: slots[i] = step->index == MOTE_SURFACE_U ? u : v; break;
    case MOTE_OP_IN_SHADER: slots[i] = args[0]; break;
    case MOTE_OP_WIDTH: slots[i] = 0; break;
    default: slots[i] = mote_op_apply(step->op, NULL, args[0], args[1], args[2]);
    }
  }
  for (int i = 0; i < function->result_count; i++) {
    results[i] = mote_value_limit(slots[function->results[i]], -1e9, 1e9);
  }
}

void mote_shader_read_numbers(const mote_shader_code *code, const mote_uniforms *uniforms,
                              const mote_frame *to_emitter, float scale, float *numbers) {
  int count = code->shader.number_count;
  for (int i = 0; i < mote_shader_padded(count); i++) {
    numbers[i] = i < count ? (float)mote_value_uniform(&code->numbers[i], uniforms) : 0;
  }
  for (int i = 0; code->first_frame_number >= 0 && i < 4; i++) {
    mote_vec3 column = i < 3 ? to_emitter->axis[i] : to_emitter->origin;
    float *entry = numbers + code->first_frame_number + i;
    entry[0] = column.x;
    entry[4] = column.y;
    entry[8] = column.z;
  }
  if (code->scale_number >= 0) {
    numbers[code->scale_number] = scale;
  }
}

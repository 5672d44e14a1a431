#include "lint/workload.h"

#include "effect/expr/program.h"
#include "effect/fields.h"

/* The smallest block that a kernel works on. */
enum { LANES = 8 };

static int value_count(const mote_field *field) {
  switch (field->kind) {
  case MOTE_FIELD_NUMBER:
  case MOTE_FIELD_RANGE:
  case MOTE_FIELD_CURVE:
  case MOTE_FIELD_SWITCH: return 1;
  case MOTE_FIELD_VECTOR:
  case MOTE_FIELD_VECTOR_CURVE: return 3;
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_GRADIENT: return 4;
  default: return 0;
  }
}

static void add_programs(mote_workload *workload, const mote_table *table, const void *object) {
  for (size_t i = 0; i < table->field_count; i++) {
    const mote_field *field = &table->fields[i];
    int count = field->flags & MOTE_FIELD_UNSTORED ? 0 : value_count(field);
    for (int part = 0; part < count; part++) {
      const mote_value *values = (const void *)((const char *)object + field->offset);
      const mote_program *program = values[part].program;
      workload->each_step += program ? 2.0 * program->uniform_count : 0;
      /* Looks are worked out only when drawn, and birth values once. */
      double share = table->typed && field->when == MOTE_WHEN_LIFE ? 0.5 : 0.01;
      workload->each_particle += program ? share * program->varying_count : 0;
    }
  }
}

static mote_workload node_workload(const mote_node *node, mote_workload workload) {
  const mote_table *forces = mote_table_find(&mote_node_table, "forces", -1)->table;
  add_programs(&workload, &mote_node_table, node);
  workload.each_step += 10.0 * (node->force_count + node->collider_count);
  workload.each_particle += node->collider_count;
  for (int i = 0; i < node->force_count; i++) {
    const mote_force *force = &node->forces[i];
    bool noisy = force->type == MOTE_FORCE_TURBULENCE;
    workload.each_particle +=
        noisy ? 3 * (force->octaves.program ? 6 : force->octaves.constant) : 1;
    add_programs(&workload, forces, force);
  }
  return workload;
}

static mote_workload emitter_workload(const mote_emitter *emitter, mote_workload workload) {
  add_programs(&workload, &mote_emitter_table, emitter);
  workload.each_particle += 1;
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    workload.each_particle +=
        (trigger == MOTE_WHILE_ALIVE ? 8.0 : 1.0) * emitter->reactions[trigger].count;
  }
  workload.each_step += 30 + 15.0 * emitter->burst_count + LANES * workload.each_particle;
  return workload;
}

mote_workload *mote_workload_measure(mote_arena *arena, const mote_effect *effect) {
  mote_workload *nodes = MOTE_ARENA_NEW(arena, mote_workload, (size_t)effect->node_count);
  mote_workload *emitters = MOTE_ARENA_NEW(arena, mote_workload, (size_t)effect->emitter_count);
  if (!nodes || !emitters) {
    return NULL;
  }
  for (int i = 0; i < effect->node_count; i++) {
    const mote_node *node = &effect->nodes[i];
    nodes[i] = node_workload(node, node->parent < 0 ? (mote_workload){0} : nodes[node->parent]);
    if (node->emitter >= 0) {
      emitters[node->emitter] = emitter_workload(&effect->emitters[node->emitter], nodes[i]);
    }
  }
  return emitters;
}

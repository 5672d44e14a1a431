#include "lint/workload.h"

#include "effect/expr/program.h"
#include "effect/expr/shader.h"
#include "effect/stage_def.h"
#include "sim/descriptors.h"

/* The smallest block that a kernel works on. */
enum { LANES = 8 };

/* Looks are worked out only when drawn, and birth values once. */
#define RARELY 0.01

static void add_program(mote_workload *workload, const mote_program *program, double share) {
  if (program) {
    workload->each_step += 2.0 * program->uniform_count;
    workload->each_particle += share * program->varying_count;
  }
}

static void add_programs(mote_workload *workload, const mote_table *table, const void *object) {
  int type = mote_object_type(table, object);
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    const mote_value *values = mote_field_values(field, object);
    for (int part = 0; values && part < mote_field_part_count(field); part++) {
      add_program(workload, values[part].program,
                  table->typed && field->when == MOTE_WHEN_LIFE ? 0.5 : RARELY);
    }
  }
}

/* A factor that can change is taken at the most that its key allows. */
static double force_cost(const mote_force *force) {
  const mote_force_type *type = mote_force_type_of(force);
  if (!type->cost_times) {
    return type->cost;
  }
  const mote_field *field = mote_table_find(&mote_force_table, type->cost_times, (int)force->type);
  const mote_value *times = mote_field_values(field, force);
  return type->cost * (times->program ? field->max : times->constant);
}

static mote_workload node_workload(const mote_effect *effect, const mote_node *node,
                                   mote_workload workload) {
  add_programs(&workload, &mote_node_table, node);
  workload.each_step += 10.0 * (node->force_count + node->collider_count);
  for (int i = 0; i < node->collider_count; i++) {
    const mote_collider_type *type = mote_collider_type_of(&node->colliders[i]);
    int solids = type->asks_host ? effect->stage->solid_count : 0;
    workload.each_particle += type->cost + solids;
    workload.each_step += 100.0 * solids;
  }
  for (int i = 0; i < node->force_count; i++) {
    const mote_force *force = &node->forces[i];
    workload.each_particle += force_cost(force);
    add_programs(&workload, &mote_force_table, force);
  }
  return workload;
}

static void add_surface(mote_workload *workload, const mote_surface *surface) {
  const mote_shader *shader = surface->material.shader;
  for (int i = 0; shader && i < shader->value_count; i++) {
    add_program(workload, mote_shader_code_of(shader)->values[i].program, RARELY);
  }
}

static mote_workload emitter_workload(const mote_emitter *emitter, mote_workload workload) {
  add_programs(&workload, &mote_emitter_table, emitter);
  add_surface(&workload, &emitter->surface);
  if (emitter->trail) {
    add_surface(&workload, &emitter->trail->surface);
  }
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
    nodes[i] =
        node_workload(effect, node, node->parent < 0 ? (mote_workload){0} : nodes[node->parent]);
    if (node->emitter >= 0) {
      emitters[node->emitter] = emitter_workload(&effect->emitters[node->emitter], nodes[i]);
    }
  }
  return emitters;
}

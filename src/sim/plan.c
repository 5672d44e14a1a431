#include "sim/plan.h"

#include "base/assert.h"
#include "base/vector.h"
#include "effect/stage_def.h"
#include "sim/descriptors.h"
#include "sim/values.h"

#include <string.h>

/* A kept column's slot is 1 until number_slots has run. */
static void keep_if(bool condition, mote_emitter_plan *plan, int first, int count) {
  MOTE_ASSERT(first + count <= MOTE_COLUMN_COUNT);
  for (int i = 0; condition && i < count; i++) {
    plan->slot[first + i] = 1;
  }
}

const mote_value *mote_column_source(const mote_emitter *emitter, mote_column column) {
  switch (column) {
  case MOTE_LIFETIME: return &emitter->lifetime;
  case MOTE_SIZE: return &emitter->size;
  case MOTE_ASPECT: return &emitter->aspect;
  case MOTE_THICKNESS: return &emitter->thickness;
  case MOTE_RED:
  case MOTE_GREEN:
  case MOTE_BLUE:
  case MOTE_OPACITY: return &emitter->color.part[column - MOTE_RED];
  case MOTE_INTENSITY: return &emitter->intensity;
  case MOTE_ANGLE: return &emitter->angle;
  case MOTE_SPIN: return &emitter->spin;
  case MOTE_DRAG: return emitter->has_drag ? &emitter->drag : NULL;
  case MOTE_FRAME: return emitter->flipbook ? &emitter->flipbook->start : NULL;
  case MOTE_FIRST_FRAME:
    return emitter->surface.material.row_length ? &emitter->flipbook->row : NULL;
  case MOTE_FPS:
    return emitter->flipbook && emitter->flipbook->has_fps ? &emitter->flipbook->fps : NULL;
  default: return NULL;
  }
}

static bool acts_in(const mote_force *force, mote_force_phase phase) {
  const mote_force_type *type = mote_force_type_of(force);
  return type->kernel[phase] && (!type->acts_in || type->acts_in(force->own, phase));
}

static void plan_force(const mote_force *force, mote_emitter_plan *plan) {
  const mote_force_type *type = mote_force_type_of(force);
  uint32_t reads = mote_object_reads(&mote_force_table, force) | type->reads;
  plan->accelerates |= type->kernel[MOTE_ACCELERATE] != NULL;
  plan->carried |= type->kernel[MOTE_CARRY] || type->kernel[MOTE_SHIFT];
  plan->confined |= type->kernel[MOTE_STEER] || type->kernel[MOTE_CONFINE];
  plan->steers |= acts_in(force, MOTE_STEER);
  plan->interacts |= type->interact != NULL;
  if (acts_in(force, MOTE_ACCELERATE) || acts_in(force, MOTE_CARRY) || acts_in(force, MOTE_STEER) ||
      acts_in(force, MOTE_CONFINE)) {
    plan->ballistic = false;
    plan->move_reads |= reads;
  }
  if (acts_in(force, MOTE_CARRY)) {
    plan->drifts = true;
    plan->drift_reads |= reads;
  }
  if (acts_in(force, MOTE_SHIFT)) {
    plan->has_offset = true;
    plan->offset_reads |= reads;
  }
  keep_if(true, plan, type->first_column, type->column_count);
}

static void plan_collider(const mote_collider *collider, const mote_emitter *emitter,
                          mote_emitter_plan *plan) {
  plan->ballistic = false;
  plan->asks_host |= mote_collider_type_of(collider)->asks_host;
  plan->has_creases |= mote_collider_type_of(collider)->has_creases;
  keep_if(true, plan, MOTE_CONTACT_AGE, 1);
  keep_if(collider->response == MOTE_RESPONSE_STICK, plan, MOTE_STUCK_AGE, 2);
  keep_if(!mote_value_is(&emitter->spin, 0), plan, MOTE_ANGLE, 2);
}

static void plan_motion(const mote_effect *effect, const mote_emitter *emitter,
                        mote_emitter_plan *plan) {
  plan->drifts = !mote_value_is(&emitter->speed_over_life, 1) ||
                 !mote_value3_is(&emitter->velocity_over_life, 0);
  plan->drift_reads =
      emitter->speed_over_life.reads | mote_value3_reads(&emitter->velocity_over_life);
  plan->has_offset = !mote_value3_is(&emitter->offset_over_life, 0);
  plan->offset_reads = mote_value3_reads(&emitter->offset_over_life);
  plan->respawns = emitter->bounds && emitter->bounds->outside == MOTE_OUTSIDE_RESPAWN;
  plan->ballistic = !plan->drifts && !emitter->bounds && !emitter->drag.program &&
                    mote_value_is(&emitter->max_speed, INFINITY);
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    const mote_node *node = &effect->nodes[n];
    for (int i = 0; i < node->force_count; i++) {
      plan_force(&node->forces[i], plan);
    }
    for (int i = 0; i < node->collider_count; i++) {
      plan_collider(&node->colliders[i], emitter, plan);
    }
    plan->force_count += node->force_count;
    plan->collider_count += node->collider_count;
  }
  if (plan->asks_host && effect->stage->solid_count) {
    plan->meets_stage = plan->has_creases = true;
    plan->collider_count += effect->stage->solid_count - 1;
  }
  plan->confined |= plan->collider_count || emitter->bounds;
  plan->move_reads |= plan->drift_reads;
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    plan->has_reactions |= emitter->reactions[trigger].count > 0;
  }
  int streams = emitter->reactions[MOTE_WHILE_ALIVE].count;
  keep_if(true, plan, MOTE_STREAM_PHASE,
          streams < MOTE_MOST_STREAM_PHASES ? streams : MOTE_MOST_STREAM_PHASES);
}

/* One that faces its velocity must remember it, if anything can bring it to rest. */
static void plan_heading(const mote_effect *effect, const mote_emitter *emitter,
                         mote_emitter_plan *plan) {
  bool stopped = plan->drifts || plan->steers || plan->interacts ||
                 !mote_value3_is(&emitter->offset_over_life, 0) ||
                 !mote_value_is(&emitter->max_speed, INFINITY);
  bool pushed = false, varies = plan->force_count > 0;
  for (int n = emitter->node; n >= 0; n = effect->nodes[n].parent) {
    const mote_node *node = &effect->nodes[n];
    pushed |= !mote_value3_is(&node->gravity, 0) || !mote_value3_is(&node->wind, 0);
    varies |= mote_value3_reads(&node->gravity) || mote_value3_reads(&node->wind);
    for (int i = 0; i < node->collider_count; i++) {
      stopped |= node->colliders[i].response != MOTE_RESPONSE_DIE;
    }
  }
  bool aims = emitter->facing == MOTE_FACE_VELOCITY && !emitter->ribbon && !emitter->beam;
  keep_if(aims && (stopped || (emitter->has_drag && (varies || !pushed))), plan, MOTE_HEADING_X, 3);
  plan->flies_straight = !stopped && !pushed && !varies;
}

static float radius_of(const mote_mesh *mesh) {
  float radius = mesh ? 0.0f : 1.0f;
  for (size_t i = 0; mesh && i < mesh->vertex_count; i++) {
    radius = mote_maxf(mote_v3_length(mesh->vertices[i].position), radius);
  }
  return radius;
}

/* Up to this, a float age is exact to a thousandth of a step, and no seek skips any of it. */
static bool may_live_long(const mote_emitter *emitter) {
  double shortest = 0, longest = INFINITY;
  if (!(emitter->lifetime.reads & MOTE_READS(MOTE_INPUT_PARAMS))) {
    mote_value_bounds(&emitter->lifetime, NULL, &shortest, &longest);
  }
  return longest > 60;
}

/* Its shape is drawn from the seed, and changes with age. */
static uint32_t beam_reads(const mote_beam *beam) {
  return beam ? mote_value3_reads(&beam->from) | mote_value3_reads(&beam->to) | beam->jitter.reads |
                    beam->sag.reads | beam->width.reads | MOTE_READS(MOTE_INPUT_SEED) |
                    MOTE_READS(MOTE_INPUT_AGE)
              : 0;
}

static void plan_look(const mote_emitter *emitter, mote_emitter_plan *plan) {
  const mote_material *material = &emitter->surface.material;
  plan->frame_count = material->row_length ? material->row_frames : material->frame_count;
  plan->has_thickness =
      material->kind == MOTE_BATCH_MESHES &&
      !(mote_value_is(&emitter->thickness, 1) && mote_value_is(&emitter->thickness_over_life, 1));
  plan->look_reads = emitter->size_over_life.reads | emitter->aspect_over_life.reads |
                     emitter->alpha_over_life.reads | emitter->intensity_over_life.reads |
                     emitter->angle_over_life.reads | emitter->additive_over_life.reads |
                     emitter->erosion_over_life.reads | emitter->thickness_over_life.reads;
  for (int i = 0; i < 4; i++) {
    plan->look_reads |= emitter->color_over_life.part[i].reads;
  }
  if (emitter->flipbook) {
    plan->look_reads |= MOTE_READS(emitter->flipbook->has_fps ? MOTE_INPUT_AGE : MOTE_INPUT_LIFE);
  }
  if (emitter->light) {
    plan->look_reads |= emitter->light->radius.reads | emitter->light->intensity.reads;
  }
  if (!mote_value_is(&emitter->spin, 0)) {
    plan->look_reads |= MOTE_READS(MOTE_INPUT_AGE);
  }
  uint32_t shaded = mote_value_reads(&emitter->surface) | beam_reads(emitter->beam) |
                    (emitter->trail ? mote_value_reads(&emitter->trail->surface) : 0);
  plan->look_reads |= shaded;
  bool exact_age = shaded & MOTE_READS(MOTE_INPUT_AGE) && may_live_long(emitter);
  keep_if(exact_age, plan, MOTE_FIRST_AGE, 1);
  keep_if(exact_age, plan, MOTE_BIRTH_STEP, 1);
  plan->numbers_vary = mote_value3_reads(&emitter->pivot) | emitter->stretch.reads |
                       emitter->softness.reads | emitter->near_fade.reads |
                       emitter->depth_offset.reads | emitter->lit.reads | emitter->distortion.reads;
  plan->mesh_radius = radius_of(emitter->mesh.mesh);
  bool tumbles = emitter->spin_kind != MOTE_SPIN_VIEW;
  plan->oriented = material->facing == MOTE_FACING_ORIENTED;
  keep_if(plan->oriented, plan, MOTE_TURN_X, 4);
  keep_if(plan->oriented && tumbles, plan, MOTE_AXIS_X, 3);
  keep_if(plan->frame_count > 1, plan, MOTE_FRAME, 1);
  keep_if(material->row_length, plan, MOTE_FIRST_FRAME, 1);
  keep_if(emitter->trail, plan, MOTE_TRAIL, 1);
  keep_if(emitter->ribbon, plan, MOTE_STRAND, 1);
}

/* Of the birth values that fill no column of their own. */
static uint32_t other_birth_reads(const mote_emitter *emitter) {
  uint32_t reads = emitter->start_age.reads | emitter->speed.reads | emitter->spread.reads |
                   emitter->inherit_velocity.reads |
                   mote_object_reads(&mote_shape_table, &emitter->shape) |
                   mote_value3_reads(&emitter->offset) | mote_value3_reads(&emitter->velocity) |
                   mote_value3_reads(&emitter->variance) | mote_value3_reads(&emitter->direction) |
                   mote_value3_reads(&emitter->spin_axis) | mote_value3_reads(&emitter->tilt);
  for (int i = 0; i < emitter->var_count; i++) {
    reads |= emitter->vars[i].reads;
  }
  return reads;
}

static void plan_birth(const mote_effect *effect, const mote_emitter *emitter,
                       mote_emitter_plan *plan) {
  keep_if(emitter->shape.colors, plan, MOTE_RED, 4);
  uint32_t reads = other_birth_reads(emitter);
  for (int column = 0; column < MOTE_ID; column++) {
    const mote_value *source = mote_column_source(emitter, (mote_column)column);
    if (source) {
      double unit = column == MOTE_LIFETIME ? effect->step_rate : 1;
      plan->fixed[column] = (float)(source->constant * unit);
      keep_if(source->program, plan, column, 1);
      reads |= source->reads;
    }
  }
  plan->births_read_loop = reads & MOTE_READS_CLOCK & ~MOTE_READS(MOTE_INPUT_TIME);
  plan->reads_index = emitter->shape.even || reads & MOTE_READS(MOTE_INPUT_INDEX);
  plan->fixed[MOTE_CONTACT_AGE] = -3;
  plan->fixed[MOTE_STUCK_AGE] = plan->fixed[MOTE_FADE] = INFINITY;
}

/* What later ages need of the inputs that are fixed at birth. */
static void plan_memory(const mote_emitter *emitter, mote_emitter_plan *plan) {
  uint32_t reads = plan->move_reads | plan->look_reads | plan->offset_reads;
  bool seeded = reads & MOTE_READS(MOTE_INPUT_SEED) || plan->has_reactions || plan->respawns ||
                emitter->trail || (emitter->light && emitter->is_event_target);
  keep_if(seeded, plan, MOTE_SEED, 1);
  keep_if(reads & MOTE_READS(MOTE_INPUT_VARS), plan, MOTE_VAR, emitter->var_count);
  keep_if(reads & MOTE_READS(MOTE_INPUT_INDEX), plan, MOTE_INDEX, 1);
  keep_if(reads & MOTE_READS(MOTE_INPUT_BURST_INDEX), plan, MOTE_BURST_INDEX, 1);
  keep_if(reads & MOTE_READS(MOTE_INPUT_BURST_COUNT), plan, MOTE_BURST_COUNT, 1);
  keep_if(reads & MOTE_READS(MOTE_INPUT_BURST_RAND), plan, MOTE_BURST_RAND, 1);
}

static void plan_emitter(const mote_effect *effect, int index, mote_plan *whole) {
  const mote_emitter *emitter = &effect->emitters[index];
  mote_emitter_plan *plan = &whole->emitters[index];
  plan->whole = index;
  plan->node = emitter->node;
  keep_if(true, plan, MOTE_X, MOTE_AGE + 1);
  keep_if(true, plan, MOTE_ID, 1);
  plan_birth(effect, emitter, plan);
  plan_motion(effect, emitter, plan);
  plan_heading(effect, emitter, plan);
  plan_look(emitter, plan);
  plan_memory(emitter, plan);
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    for (int i = 0; i < emitter->reactions[trigger].count; i++) {
      const mote_reaction *reaction = &emitter->reactions[trigger].items[i];
      if (reaction->played >= 0) {
        continue;
      }
      /* Targets are planned first. A child's `index` comes from its parent's. */
      mote_emitter_plan *target = &whole->emitters[reaction->target];
      keep_if(reaction->inherit_color, target, MOTE_RED, 4);
      keep_if(reaction->inherit_size, target, MOTE_SIZE, 1);
      keep_if(target->reads_index, plan, MOTE_INDEX, 1);
      keep_if(target->reads_index && trigger == MOTE_ON_COLLISION, plan, MOTE_HITS, 1);
    }
  }
  keep_if(plan->reads_index && plan->respawns, plan, MOTE_INDEX, 1);
  plan->reads_index |= plan->slot[MOTE_INDEX] != 0;
}

static void number_slots(mote_emitter_plan *plan) {
  for (int column = 0; column < MOTE_COLUMN_COUNT; column++) {
    plan->column_in[plan->column_count] = (uint8_t)column;
    plan->slot[column] = (int16_t)(plan->slot[column] ? plan->column_count++ : -1);
    if (column < MOTE_ID) {
      plan->float_count = plan->column_count;
    }
  }
}

static void plan_shortcut(const mote_emitter *emitter, mote_emitter_plan *plan) {
  bool plain = !emitter->surface.material.has_extras && !mote_value_stride(&emitter->surface) &&
               !plan->drifts && !plan->has_offset && !emitter->flipbook &&
               emitter->space == MOTE_SPACE_WORLD && plan->slot[MOTE_STUCK_AGE] < 0 &&
               mote_value_is(&emitter->snap, 0) && mote_value_is(&emitter->aspect_over_life, 1) &&
               mote_value_is(&emitter->angle_over_life, 0);
  for (int c = 0; c < 4; c++) {
    plain = plain && plan->slot[MOTE_RED + c] < 0;
  }
  plan->plain = plain && mote_ramps_build(emitter, &plan->ramps);
  plan->sprites_vary = plan->slot[MOTE_SIZE] >= 0 || plan->slot[MOTE_ASPECT] >= 0 ||
                       plan->slot[MOTE_ANGLE] >= 0 || plan->slot[MOTE_FRAME] >= 0 ||
                       !mote_value_is(&emitter->spin, 0);
}

/* False when memory runs out. */
static bool plan_shape(mote_recycler *recycler, const mote_shape *shape, mote_emitter_plan *plan) {
  const mote_shape_type *type = mote_shape_type_of(shape);
  for (size_t i = 0; i < type->keys.field_count; i++) {
    const mote_field *field = &type->keys.fields[i];
    const mote_value *values =
        field->when == MOTE_WHEN_BIRTH ? mote_field_values(field, shape) : NULL;
    for (int part = 0; values && part < mote_field_part_count(field); part++) {
      MOTE_ASSERT(plan->shape_value_count < MOTE_OWN_VALUES);
      plan->shape_values[plan->shape_value_count++] =
          (uint16_t)((const unsigned char *)&values[part] - shape->own);
    }
  }
  return !type->list_pieces || type->list_pieces(recycler, shape, &plan->shape);
}

static size_t plan_size(const mote_effect *effect) {
  return sizeof(mote_plan) + (size_t)effect->emitter_count * sizeof(mote_emitter_plan);
}

mote_plan *mote_plan_create(mote_recycler *recycler, mote_effect *effect) {
  mote_plan *plan = mote_recycler_take(recycler, plan_size(effect));
  if (!plan) {
    return NULL;
  }
  memset(plan, 0, plan_size(effect));
  plan->effect = mote_effect_retain(effect);
  plan->target = -1;
  plan->arena.allocator = recycler->allocator;
  for (int order = effect->emitter_count - 1; order >= 0; order--) {
    plan_emitter(effect, effect->step_order[order], plan);
  }
  for (int i = 0; i < effect->emitter_count; i++) {
    number_slots(&plan->emitters[i]);
    plan->asks_host |= plan->emitters[i].asks_host;
    plan->prewarms |= !mote_value_is(&effect->emitters[i].prewarm, 0);
    plan_shortcut(&effect->emitters[i], &plan->emitters[i]);
    if (!plan_shape(recycler, &effect->emitters[i].shape, &plan->emitters[i])) {
      mote_plan_destroy(recycler, plan);
      return NULL;
    }
  }
  return plan;
}

void mote_plan_destroy(mote_recycler *recycler, mote_plan *plan) {
  MOTE_ASSERT(plan->users == 0);
  mote_effect *effect = plan->effect;
  for (int i = 0; i < effect->emitter_count; i++) {
    mote_array_free(recycler, &plan->emitters[i].shape.pieces);
  }
  mote_arena_destroy(&plan->arena);
  mote_recycler_give(recycler, plan, plan_size(effect));
  mote_effect_release(effect);
}

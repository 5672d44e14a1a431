#include "viewer/model/outlines.h"

#include "os/heap.h"
#include "sim/descriptors.h"
#include "sim/inspect.h"

#define SHAPE_INK 0x6fb0f5u
#define COLLIDER_INK 0xe9bb63u
#define BOUNDS_INK 0x7cc99au
#define FORCE_INK 0xc3a6f2u

typedef struct canvas {
  mote_outlines *out;
  mote_frame frame, node_frame;
  mote_vec3 instance_position;
  uint32_t ink;
  uint8_t alpha;
} canvas;

static void choose(canvas *on, uint32_t ink, mote_space space) {
  on->ink = ink;
  on->frame = space == MOTE_SPACE_LOCAL ? on->node_frame : mote_frame_identity();
  on->frame.origin = space == MOTE_SPACE_INSTANCE ? on->instance_position : on->frame.origin;
}

static void add_line(void *user, mote_vec3 from, mote_vec3 to) {
  const canvas *on = user;
  mote_outlines *out = on->out;
  out->lines = mote_heap_grow(out->lines, out->count, sizeof *out->lines);
  out->lines[out->count++] =
      (mote_line){mote_frame_point(&on->frame, from),
                  mote_frame_point(&on->frame, to),
                  {(uint8_t)(on->ink >> 16), (uint8_t)(on->ink >> 8), (uint8_t)on->ink, on->alpha}};
}

void mote_outlines_add(mote_outlines *outlines, mote_stage *stage, int node, uint8_t alpha) {
  const mote_effect *effect = mote_stage_effect(stage);
  mote_world *world = mote_stage_world(stage);
  mote_instance instance = mote_stage_instance(stage);
  canvas on = {.out = outlines,
               .node_frame = mote_instance_node_frame(world, instance, node),
               .instance_position = mote_instance_transform(world, instance).position,
               .alpha = alpha};
  const mote_pen pen = {add_line, &on, mote_instance_uniforms(world, instance, node)};
  const mote_node *owner = &effect->nodes[node];
  if (owner->emitter >= 0) {
    const mote_emitter *emitter = &effect->emitters[owner->emitter];
    const mote_bounds *bounds = emitter->bounds;
    choose(&on, SHAPE_INK, MOTE_SPACE_LOCAL);
    mote_shape_type_of(&emitter->shape)->outline(&pen, emitter);
    if (bounds) {
      choose(&on, BOUNDS_INK, bounds->space);
      mote_pen_box(&pen, mote_pen_vector(&pen, &bounds->center),
                   mote_pen_vector(&pen, &bounds->size));
    }
  }
  for (int i = 0; i < owner->collider_count; i++) {
    const mote_collider *collider = &owner->colliders[i];
    if (mote_collider_type_of(collider)->outline) {
      choose(&on, COLLIDER_INK, collider->space);
      mote_collider_type_of(collider)->outline(&pen, collider->own);
    }
  }
  for (int i = 0; i < owner->force_count; i++) {
    const mote_force *force = &owner->forces[i];
    if (mote_force_type_of(force)->outline) {
      choose(&on, FORCE_INK, force->space);
      mote_force_type_of(force)->outline(&pen, force->own);
    }
  }
}

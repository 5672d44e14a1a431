#include "viewer/model/outlines.h"

#include "os/heap.h"
#include "sim/inspect.h"

enum { CIRCLE_SEGMENTS = 48, PLANE_CELLS = 4 };

#define SHAPE_INK 0x6fb0f5u
#define COLLIDER_INK 0xe9bb63u
#define BOUNDS_INK 0x7cc99au
#define FORCE_INK 0xc3a6f2u
#define MARK_SIZE 0.08f
#define PLANE_REACH 2.0f

typedef struct pen {
  mote_outlines *out;
  mote_frame frame, node_frame;
  mote_uniforms uniforms;
  uint32_t ink;
  uint8_t alpha;
} pen;

static const mote_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const mote_vec3 origin = {0, 0, 0};

/* A value that differs between particles is drawn at its largest. */
static float number(const pen *p, const mote_value *value) {
  if (!mote_value_varies(value)) {
    return (float)mote_value_uniform(value, &p->uniforms);
  }
  double low;
  double high;
  mote_value_bounds(value, p->uniforms.params, &low, &high);
  return (float)high;
}

static mote_vec3 vector(const pen *p, const mote_value3 *value) {
  return mote_v3(number(p, &value->part[0]), number(p, &value->part[1]),
                 number(p, &value->part[2]));
}

static void choose(pen *p, uint32_t ink, mote_space space) {
  p->ink = ink;
  p->frame = space == MOTE_SPACE_LOCAL ? p->node_frame : mote_frame_identity();
}

static void line(pen *p, mote_vec3 from, mote_vec3 to) {
  mote_outlines *out = p->out;
  out->lines = mote_heap_grow(out->lines, out->count, sizeof *out->lines);
  out->lines[out->count++] =
      (mote_line){mote_frame_point(&p->frame, from),
                  mote_frame_point(&p->frame, to),
                  {(uint8_t)(p->ink >> 16), (uint8_t)(p->ink >> 8), (uint8_t)p->ink, p->alpha}};
}

static void arc(pen *p, mote_vec3 center, mote_vec3 u, mote_vec3 v, float radius, float degrees) {
  mote_vec3 last = mote_v3_along(center, u, radius);
  for (int i = 1; i <= CIRCLE_SEGMENTS && radius > 0; i++) {
    float angle = degrees * (float)MOTE_PI / 180 * (float)i / CIRCLE_SEGMENTS;
    mote_vec3 next = mote_v3_along(center, u, radius * cosf(angle));
    next = mote_v3_along(next, v, radius * sinf(angle));
    line(p, last, next);
    last = next;
  }
}

static void ball(pen *p, mote_vec3 center, float radius) {
  for (int i = 0; i < 3; i++) {
    arc(p, center, axes[i], axes[(i + 1) % 3], radius, 360);
  }
}

static void mark(pen *p, mote_vec3 at) {
  for (int i = 0; i < 3; i++) {
    line(p, mote_v3_along(at, axes[i], -MARK_SIZE), mote_v3_along(at, axes[i], MARK_SIZE));
  }
}

static mote_vec3 corner(mote_vec3 center, mote_vec3 size, int bits) {
  return mote_v3_add(center,
                     mote_v3((bits & 1 ? 0.5f : -0.5f) * size.x, (bits & 2 ? 0.5f : -0.5f) * size.y,
                             (bits & 4 ? 0.5f : -0.5f) * size.z));
}

static void box(pen *p, mote_vec3 center, mote_vec3 size) {
  for (int bits = 0; bits < 8; bits++) {
    for (int axis = 1; axis < 8; axis *= 2) {
      if (!(bits & axis)) {
        line(p, corner(center, size, bits), corner(center, size, bits | axis));
      }
    }
  }
}

static void plane(pen *p, mote_vec3 point, mote_vec3 normal) {
  normal = mote_v3_unit(normal, axes[1]);
  mote_vec3 u = mote_v3_unit(mote_v3_cross(normal, axes[2]), axes[0]);
  mote_vec3 sides[2] = {mote_v3_scale(u, PLANE_REACH),
                        mote_v3_scale(mote_v3_cross(u, normal), PLANE_REACH)};
  for (int i = 0; i < 2 * (PLANE_CELLS + 1); i++) {
    int step = i / 2;
    mote_vec3 middle = mote_v3_along(point, sides[i % 2], 2.0f * (float)step / PLANE_CELLS - 1);
    line(p, mote_v3_sub(middle, sides[1 - i % 2]), mote_v3_add(middle, sides[1 - i % 2]));
  }
  line(p, point, mote_v3_along(point, normal, PLANE_REACH / 4));
}

static void round_shape(pen *p, const mote_emitter *emitter, float radius) {
  const mote_shape *shape = &emitter->shape;
  float degrees = number(p, &shape->arc);
  bool dome = shape->type == MOTE_SHAPE_HEMISPHERE;
  if (emitter->flat) {
    arc(p, origin, axes[0], axes[1], radius, dome ? degrees / 2 : degrees);
    return;
  }
  arc(p, origin, axes[0], mote_v3(0, 0, -1), radius, degrees);
  if (dome || shape->type == MOTE_SHAPE_SPHERE) {
    arc(p, origin, axes[0], axes[1], radius, dome ? 180 : 360);
    arc(p, origin, axes[2], axes[1], radius, dome ? 180 : 360);
  }
}

static void mesh_box(pen *p, const mote_mesh *mesh) {
  if (mesh && mesh->vertex_count) {
    mote_vec3 low = mesh->vertices[0].position;
    mote_vec3 high = low;
    for (size_t i = 1; i < mesh->vertex_count; i++) {
      low = mote_v3_min(low, mesh->vertices[i].position);
      high = mote_v3_max(high, mesh->vertices[i].position);
    }
    box(p, mote_v3_mix(low, high, 0.5f), mote_v3_sub(high, low));
  }
}

static void outline_shape(pen *p, const mote_emitter *emitter) {
  const mote_shape *shape = &emitter->shape;
  choose(p, SHAPE_INK, MOTE_SPACE_LOCAL);
  switch (shape->type) {
  case MOTE_SHAPE_POINT: mark(p, origin); break;
  case MOTE_SHAPE_LINE:
    for (int i = 1; i < shape->point_count; i++) {
      line(p, vector(p, &shape->points[i - 1]), vector(p, &shape->points[i]));
    }
    break;
  case MOTE_SHAPE_BOX:
  case MOTE_SHAPE_IMAGE: box(p, origin, vector(p, &shape->size)); break;
  case MOTE_SHAPE_MESH: mesh_box(p, shape->mesh.mesh); break;
  case MOTE_SHAPE_TORUS:
    round_shape(p, emitter, number(p, &shape->radius) + number(p, &shape->tube_radius));
    round_shape(p, emitter, number(p, &shape->radius) - number(p, &shape->tube_radius));
    break;
  default:
    round_shape(p, emitter, number(p, &shape->radius));
    round_shape(p, emitter, number(p, &shape->inner_radius));
  }
  if (emitter->bounds) {
    choose(p, BOUNDS_INK, emitter->bounds->space);
    box(p, vector(p, &emitter->bounds->center), vector(p, &emitter->bounds->size));
  }
}

static void outline_collider(pen *p, const mote_collider *collider) {
  choose(p, COLLIDER_INK, collider->space);
  mote_vec3 center = vector(p, &collider->center);
  if (collider->type == MOTE_COLLIDER_PLANE) {
    plane(p, center, vector(p, &collider->normal));
  } else if (collider->type == MOTE_COLLIDER_SPHERE) {
    ball(p, center, number(p, &collider->radius));
  } else if (collider->type == MOTE_COLLIDER_BOX) {
    box(p, center, vector(p, &collider->size));
  }
}

static void outline_force(pen *p, const mote_force *force) {
  choose(p, FORCE_INK, force->space);
  mote_vec3 center = vector(p, &force->center);
  if (force->type == MOTE_FORCE_ATTRACTOR) {
    mark(p, center);
    ball(p, center, number(p, &force->radius));
    ball(p, center, number(p, &force->kill_radius));
  } else if (force->type == MOTE_FORCE_ORBIT || force->type == MOTE_FORCE_VORTEX) {
    mote_vec3 axis = mote_v3_unit(vector(p, &force->axis), axes[1]);
    line(p, mote_v3_sub(center, axis), mote_v3_add(center, axis));
  }
}

void mote_outlines_add(mote_outlines *outlines, mote_stage *stage, int node, uint8_t alpha) {
  const mote_effect *effect = mote_stage_effect(stage);
  mote_world *world = mote_stage_world(stage);
  mote_instance instance = mote_stage_instance(stage);
  pen p = {.out = outlines,
           .node_frame = mote_instance_node_frame(world, instance, node),
           .uniforms = mote_instance_uniforms(world, instance, node),
           .alpha = alpha};
  const mote_node *owner = &effect->nodes[node];
  if (owner->emitter >= 0) {
    outline_shape(&p, &effect->emitters[owner->emitter]);
  }
  for (int i = 0; i < owner->collider_count; i++) {
    outline_collider(&p, &owner->colliders[i]);
  }
  for (int i = 0; i < owner->force_count; i++) {
    outline_force(&p, &owner->forces[i]);
  }
}

/* Picks birth places on shapes, uniformly by length, area or volume. */
#include "base/wide_math.h"
#include "sim/pass.h"

/* Part of the format: changing it would reshuffle saved effects. */
#define SALT_SHAPE 0x9b05688cu

/* Numbers in 0..1 that pick a place. For an even burst, `u` counts through it, and `v` and `w`
 * are sequences that stay apart. */
typedef struct pick {
  float u, v, w;
  float round;  /* as u, for a closed curve, whose end is its start */
  float across; /* as u, for an open curve, whose ends are both taken */
  uint32_t seed;
} pick;

typedef struct sample {
  mote_vec3 point;
  mote_vec3 outward; /* zero leaves it to be away from the centre */
  const uint8_t *color;
} sample;

static float fraction_of(uint32_t n, uint32_t step) { return (float)((n * step) >> 8) * 0x1p-24f; }
static float draw(uint32_t seed, uint32_t n) {
  return mote_random(seed, SALT_SHAPE + n * MOTE_HASH_GOLDEN);
}

static pick pick_for(const mote_shape *shape, const mote_birth_queue *queue, int i) {
  uint32_t seed = queue->seed[i];
  if (!shape->even) {
    float u = draw(seed, 0);
    return (pick){u, draw(seed, 1), draw(seed, 2), u, u, seed};
  }
  const uint32_t plastic = 0xc13fa9a9u;
  const uint32_t plastic_squared = 0x91e10da5u;
  float count = queue->burst_count[i];
  float index = queue->burst_index[i];
  if (count < 2) {
    uint32_t n = queue->id[i];
    float u = fraction_of(n, MOTE_HASH_GOLDEN);
    return (pick){u, fraction_of(n, plastic), fraction_of(n, plastic_squared), u, u, seed};
  }
  uint32_t n = queue->ordinal[i];
  return (pick){(index + 0.5f) / count,  fraction_of(n, MOTE_HASH_GOLDEN),
                fraction_of(n, plastic), index / count,
                index / (count - 1),     seed};
}

/* Anticlockwise from +X: about +Y, or about +Z when flat. */
static mote_vec3 heading(float degrees, bool flat) {
  float sine;
  float cosine;
  wf_sincos_degrees(degrees, &sine, &cosine);
  return flat ? mote_v3(cosine, sine, 0) : mote_v3(cosine, 0, -sine);
}

static mote_vec3 on_sphere(float y, float degrees) {
  mote_vec3 direction = mote_v3_scale(heading(degrees, false), sqrtf(mote_maxf(1 - y * y, 0)));
  direction.y = y;
  return direction;
}

static sample in_disc(const pick *p, float radius, float inner, float arc, bool surface,
                      bool flat) {
  inner = mote_minf(inner, radius);
  bool rim = surface || inner == radius;
  mote_vec3 outward = heading(arc * (!rim ? p->v : arc < 360 ? p->across : p->round), flat);
  float distance = rim ? radius : sqrtf(mote_mixf(inner * inner, radius * radius, p->u));
  return (sample){mote_v3_scale(outward, distance), outward, NULL};
}

static sample in_sphere(const mote_shape *shape, const pick *p, const float extent[3]) {
  float radius = extent[0];
  float inner = mote_minf(extent[1], radius);
  mote_vec3 outward =
      on_sphere(1 - p->u * (shape->type == MOTE_SHAPE_SPHERE ? 2.0f : 1.0f), extent[2] * p->v);
  if (!shape->surface) {
    radius = wf_cbrt(mote_mixf(inner * inner * inner, radius * radius * radius, p->w));
  }
  return (sample){mote_v3_scale(outward, radius), outward, NULL};
}

static sample in_torus(const mote_shape *shape, const pick *p, const float extent[3]) {
  float radius = extent[0];
  float tube = extent[1];
  mote_vec3 section = {0};
  mote_vec3 normal = {0};
  /* The outer side has more room, so places on the inner side are sometimes drawn again. */
  for (uint32_t attempt = 0; attempt < 32; attempt++) {
    normal = heading(360 * (attempt ? draw(p->seed, 3 * attempt + 1) : p->v), true);
    float depth = shape->surface ? 1 : sqrtf(attempt ? draw(p->seed, 3 * attempt + 2) : p->w);
    section = mote_v3_scale(normal, tube * depth);
    if (draw(p->seed, 3 * attempt + 3) * (radius + tube) <= radius + section.x) {
      break;
    }
  }
  mote_vec3 away = heading(extent[2] * (extent[2] < 360 ? p->across : p->round), false);
  mote_vec3 up = mote_v3(0, 1, 0);
  return (sample){mote_v3_along(mote_v3_scale(away, radius + section.x), up, section.y),
                  tube > 0 ? mote_v3_along(mote_v3_scale(away, normal.x), up, normal.y) : away,
                  NULL};
}

static sample in_box(const mote_shape *shape, const pick *p, const float extent[3], bool flat) {
  float size[3] = {extent[0], extent[1], flat ? 0 : extent[2]};
  float at[3] = {p->u, p->v, p->w};
  if (shape->surface) {
    /* A flat box's skin is its outline. */
    float depth = flat ? 1 : size[2];
    float areas[3] = {size[1] * depth, size[0] * depth, flat ? 0 : size[0] * size[1]};
    float choice = p->u * (areas[0] + areas[1] + areas[2]);
    int face = 0;
    for (; face < 2 && choice >= areas[face]; face++) {
      choice -= areas[face];
    }
    at[face] = choice * 2 < areas[face] ? 0.0f : 1.0f;
    at[(face + 1) % 3] = p->v;
    at[(face + 2) % 3] = p->w;
  }
  return (sample){
      .point = {(at[0] - 0.5f) * size[0], (at[1] - 0.5f) * size[1], (at[2] - 0.5f) * size[2]}};
}

/* A line's corners, each with the distance along it. */
typedef struct corner {
  mote_vec3 point;
  float distance;
} corner;

static const corner *measure_line(const mote_pass *pass) {
  const mote_shape *shape = &pass->def->shape;
  pass->scratch->shape.count = 0;
  corner *corners =
      MOTE_PUSH(&pass->world->recycler, &pass->scratch->shape, corner, (size_t)shape->point_count);
  for (int i = 0; corners && i < shape->point_count; i++) {
    mote_vec3 point = mote_value3_uniform(&shape->points[i], &pass->node->uniforms);
    corners[i] = (corner){point, i ? corners[i - 1].distance +
                                         mote_v3_length(mote_v3_sub(point, corners[i - 1].point))
                                   : 0};
  }
  return corners;
}

static sample on_line(const corner *corners, int count, const pick *p) {
  bool closed = mote_v3_length(mote_v3_sub(corners[0].point, corners[count - 1].point)) == 0;
  float distance = (closed ? p->round : p->across) * corners[count - 1].distance;
  int low = 0;
  for (int high = count - 1; high - low > 1;) {
    int middle = (low + high) / 2;
    *(corners[middle].distance <= distance ? &low : &high) = middle;
  }
  const corner *from = &corners[low];
  float length = from[1].distance - from->distance;
  return (sample){.point = mote_v3_mix(from->point, from[1].point,
                                       length > 0 ? (distance - from->distance) / length : 0)};
}

static const mote_shape_piece *choose_piece(const mote_shape_pieces *table, float u) {
  const mote_shape_piece *pieces = table->pieces.items;
  size_t low = 0;
  for (size_t high = table->pieces.count - 1; low < high;) {
    size_t middle = (low + high) / 2;
    if (pieces[middle].cumulative > u) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return &pieces[low];
}

/* A place in a piece's cell, as shares of the table's width and height. */
static mote_vec3 in_cell(const mote_shape_pieces *table, uint32_t cell, const pick *p) {
  uint32_t row = cell / (uint32_t)table->columns;
  return mote_v3(((float)(cell % (uint32_t)table->columns) + p->v) / (float)table->columns,
                 ((float)row + p->w) / (float)table->rows, 0);
}

static sample on_image(const mote_image *image, const mote_shape_pieces *table, const pick *p,
                       const float extent[3]) {
  mote_vec3 at = in_cell(table, choose_piece(table, p->u)->item, p);
  float width = (float)image->width;
  float height = (float)image->height;
  size_t pixel = (size_t)mote_minf(at.y * height, height - 1) * (size_t)image->width +
                 (size_t)mote_minf(at.x * width, width - 1);
  float tall = extent[1] > 0 ? extent[1] : extent[0] * height / width;
  return (sample){.point = {(at.x - 0.5f) * extent[0], (0.5f - at.y) * tall, 0},
                  .color = image->pixels + 4 * pixel};
}

static sample in_mesh(const mote_mesh *mesh, const mote_shape_pieces *table, const pick *p) {
  const mote_shape_piece *piece = choose_piece(table, p->u);
  if (table->columns) {
    mote_vec3 at = in_cell(table, piece->item, p);
    return (sample){.point = {mote_mixf(table->low.x, table->high.x, at.x),
                              mote_mixf(table->low.y, table->high.y, at.y),
                              mote_mixf(piece->low, piece->high, draw(p->seed, 3))},
                    .color = mesh->vertices[0].color};
  }
  const uint32_t *corners = mesh->indices + piece->item;
  const mote_mesh_vertex *first = &mesh->vertices[corners[0]];
  mote_vec3 a = mote_v3_sub(mesh->vertices[corners[1]].position, first->position);
  mote_vec3 b = mote_v3_sub(mesh->vertices[corners[2]].position, first->position);
  bool folded = p->v + p->w > 1;
  return (sample){mote_v3_along(mote_v3_along(first->position, a, folded ? 1 - p->v : p->v), b,
                                folded ? 1 - p->w : p->w),
                  mote_v3_cross(a, b), first->color};
}

static sample on_round_shape(const mote_shape *shape, const pick *p, const float extent[3],
                             bool flat) {
  if (shape->type == MOTE_SHAPE_TORUS) {
    return flat ? in_disc(p, extent[0] + extent[1], mote_maxf(extent[0] - extent[1], 0), extent[2],
                          shape->surface, true)
                : in_torus(shape, p, extent);
  }
  if (flat || shape->type == MOTE_SHAPE_DISC) {
    float arc = shape->type == MOTE_SHAPE_HEMISPHERE ? mote_minf(extent[2], 180) : extent[2];
    return in_disc(p, extent[0], extent[1], arc, shape->surface, flat);
  }
  return in_sphere(shape, p, extent);
}

static sample on_shape(const mote_pass *pass, const corner *corners, const pick *p,
                       const float extent[3]) {
  const mote_shape *shape = &pass->def->shape;
  const mote_shape_pieces *table = &pass->plan->shape;
  const sample centre = {0};
  switch (shape->type) {
  case MOTE_SHAPE_POINT: return centre;
  case MOTE_SHAPE_LINE: return corners ? on_line(corners, shape->point_count, p) : centre;
  case MOTE_SHAPE_BOX: return in_box(shape, p, extent, pass->def->flat);
  case MOTE_SHAPE_IMAGE:
    return table->pieces.count ? on_image(shape->image.image, table, p, extent) : centre;
  case MOTE_SHAPE_MESH: return table->pieces.count ? in_mesh(shape->mesh.mesh, table, p) : centre;
  default: return on_round_shape(shape, p, extent, pass->def->flat);
  }
}

static mote_vec3 outward_of(const sample *found, const pick *p, bool flat) {
  mote_vec3 outward = mote_v3_unit(found->outward, mote_v3_unit(found->point, mote_v3(0, 0, 0)));
  if (mote_v3_dot(outward, outward) > 0) {
    return outward;
  }
  return flat ? heading(360 * p->round, true) : on_sphere(1 - 2 * p->u, 360 * p->v);
}

void mote_shape_sample(const mote_pass *pass, mote_birth_queue *queue) {
  const mote_emitter *def = pass->def;
  const corner *corners = def->shape.type == MOTE_SHAPE_LINE ? measure_line(pass) : NULL;
  for (int i = 0; i < queue->count; i++) {
    pick p = pick_for(&def->shape, queue, i);
    const float extent[3] = {queue->extent[0][i], queue->extent[1][i], queue->extent[2][i]};
    sample found = on_shape(pass, corners, &p, extent);
    if (def->flat) {
      found.point.z = found.outward.z = 0;
    }
    mote_lanes_put(queue->point, i, found.point);
    if (def->outward) {
      mote_lanes_put(queue->outward, i, outward_of(&found, &p, def->flat));
    }
    /* Alpha has already decided how many are born there. */
    for (int c = 0; def->shape.colors && c < 4; c++) {
      queue->tint[c][i] = found.color && c < 3 ? (float)found.color[c] / 255 : 1;
    }
  }
}

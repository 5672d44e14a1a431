/* Places and lights sprites, meshes and strips, as the vertex stage of particle.glsl does. */
#include "triangles/builder.h"

/* A sprite that is thinner than this many pixels is drawn that wide, and as much fainter. */
#define LEAST_PIXELS 2.0f

static const void *item_at(const mote_batch *batch, size_t index) {
  return (const char *)batch->items + index * batch->item_stride;
}

static const mote_sprite_extra *extra_at(const mote_batch *batch, size_t index) {
  static const mote_sprite_extra plain = {.orientation = {0, 0, 0, 1}, .intensity = 1};
  return batch->extras ? (const void *)((const char *)batch->extras + index * batch->extra_stride)
                       : &plain;
}

static const float *values_at(const mote_batch *batch, size_t index) {
  return batch->values ? batch->values + index * (batch->value_stride / sizeof(float)) : NULL;
}

static mote_vec3 turned(const mote_sprite_extra *extra, mote_vec3 v) {
  const float *q = extra->orientation;
  return mote_quat_rotate((mote_quat){q[0], q[1], q[2], q[3]}, v);
}

/* What an item's corners share. */
typedef struct shared {
  mote_corner corner; /* its colour is not yet premultiplied */
  float pull;         /* the factor on distances from the eye, under perspective */
} shared;

static shared share(const mote_triangles *t, mote_vec3 position, const uint8_t color[4],
                    float intensity, float additive, float erosion) {
  const mote_projector *lens = &t->lens;
  const mote_material *material = t->brush.material;
  shared s = {.corner = {.additive = additive, .erosion = erosion}, .pull = 1};
  for (int c = 0; c < 4; c++) {
    s.corner.color[c] = (float)color[c] * (c < 3 ? intensity : 1) * (1.0f / 255);
  }
  float depth = mote_v3_dot(mote_v3_sub(lens->eye, position), lens->axes[2]);
  if (material->near_fade > 0) {
    s.corner.color[3] *= mote_clampf((depth - lens->near) / material->near_fade, 0, 1);
  }
  if (material->depth_offset != 0 && depth > lens->near) {
    s.pull = mote_maxf(depth - material->depth_offset, mote_minf(depth, 2 * lens->near)) / depth;
  }
  return s;
}

/* `wrap` is 0 for a solid, and 1 for smoke, which passes light on to its far side. */
static float diffuse(mote_vec3 normal, mote_vec3 to_light, float wrap) {
  return mote_maxf(mote_v3_dot(normal, to_light) + wrap, 0) / (1 + wrap);
}

static void add_lighting(const mote_triangles *t, mote_corner *corner, mote_vec3 normal,
                         float wrap) {
  float light[3], sun = diffuse(normal, t->to_sun, wrap);
  for (int c = 0; c < 3; c++) {
    light[c] = t->ambient_color[c] * (0.8f + 0.2f * normal.y) + t->sun_color[c] * sun;
  }
  for (int i = 0; i < t->light_count; i++) {
    const mote_light *lamp = &t->lights[i];
    mote_vec3 way = mote_v3_sub(lamp->position, corner->world);
    float distance = mote_maxf(mote_v3_length(way), 1e-4f);
    float reach = mote_maxf(1 - distance / lamp->radius, 0);
    float amount = reach * reach * lamp->intensity *
                   diffuse(normal, mote_v3_scale(way, 1 / distance), mote_maxf(wrap, 0.5f));
    for (int c = 0; c < 3; c++) {
      light[c] += lamp->color[c] * amount;
    }
  }
  for (int c = 0; c < 3; c++) {
    corner->color[c] *= mote_mixf(1, light[c], t->brush.material->lit);
  }
}

/* Completes a corner that has its `world`, `normal` and straight colour. */
static void finish(const mote_triangles *t, mote_corner *corner, float pull, bool two_sided) {
  const mote_projector *lens = &t->lens;
  const mote_material *material = t->brush.material;
  if (material->lit > 0) {
    bool away = two_sided &&
                mote_v3_dot(corner->normal, mote_projector_toward_eye(lens, corner->world)) < 0;
    add_lighting(t, corner, mote_v3_scale(corner->normal, away ? -1.0f : 1.0f),
                 material->kind == MOTE_BATCH_MESHES ? 0.0f : 1.0f);
  }
  for (int c = 0; c < 3; c++) {
    corner->color[c] *= corner->color[3];
  }
  corner->position = corner->world;
  if (material->depth_offset != 0) {
    corner->position = lens->perspective
                           ? mote_v3_mix(lens->eye, corner->world, pull)
                           : mote_v3_along(corner->world, lens->axes[2], material->depth_offset);
  }
  corner->clip = mote_projector_clip(lens, corner->position);
}

static void choose_frames(mote_brush *brush, float frame) {
  const mote_material *material = brush->material;
  int shown = (int)mote_clampf(frame, 0, (float)(material->frame_count - 1));
  int first = material->row_length ? shown - shown % material->row_length : 0;
  int last = first + (material->row_length ? material->row_frames : material->frame_count) - 1;
  brush->frames[0] = shown;
  brush->frames[1] = shown < last ? shown + 1 : material->frame_loop ? first : last;
  brush->frame_mix = mote_clampf(frame - (float)shown, 0, 1);
}

static shared take_item(mote_triangles *t, const mote_batch *batch, size_t index) {
  const mote_sprite *item = item_at(batch, index);
  const mote_sprite_extra *extra = extra_at(batch, index);
  choose_frames(&t->brush, item->frame);
  t->brush.values[0] = t->brush.values[1] = values_at(batch, index);
  return share(t, item->position, item->color, extra->intensity, extra->additive, extra->erosion);
}

/* A sprite's right and up, before its angle turns them. Returns what `stretch` adds. */
static float find_axes(const mote_triangles *t, const mote_sprite_extra *extra, mote_vec3 back,
                       mote_vec3 *right, mote_vec3 *up) {
  const mote_material *material = t->brush.material;
  *right = t->lens.axes[0];
  *up = t->lens.axes[1];
  if (material->facing == MOTE_FACING_UPRIGHT) {
    mote_vec3 level = mote_v3_unit(mote_v3(right->x, 0, right->z), mote_v3(1, 0, 0));
    *up = mote_v3(0, 1, 0);
    *right = mote_v3_cross(*up, t->lens.axes[2]);
    *right = mote_v3_length(*right) > 1e-3f ? mote_v3_unit(*right, level) : level;
  } else if (material->facing == MOTE_FACING_GROUND) {
    *right = mote_v3(1, 0, 0);
    *up = mote_v3(0, 0, -1);
  } else if (material->facing == MOTE_FACING_ORIENTED) {
    *right = turned(extra, mote_v3(1, 0, 0));
    *up = turned(extra, mote_v3(0, 1, 0));
  } else if (material->facing == MOTE_FACING_VELOCITY) {
    mote_vec3 seen = mote_v3(extra->orientation[0], extra->orientation[1], extra->orientation[2]);
    seen = mote_v3_along(seen, back, -mote_v3_dot(seen, back));
    float speed = mote_v3_length(seen);
    *up = speed > 1e-6f ? mote_v3_unit(seen, *up) : *up;
    *right = mote_v3_unit(mote_v3_cross(*up, back), *right);
    return material->stretch * speed;
  }
  return 0;
}

/* Returns the factor on its alpha. */
static float widen(const mote_triangles *t, mote_vec3 position, float size[2]) {
  const mote_texture *texture = t->brush.material->texture;
  bool exact = t->brush.solid || (texture && texture->filter == MOTE_FILTER_NEAREST);
  float least =
      exact ? 0 : LEAST_PIXELS * fabsf(mote_projector_clip(&t->lens, position).z) / t->lens.zoom;
  float left = 1;
  for (int axis = 0; axis < 2; axis++) {
    float grown = mote_maxf(fabsf(size[axis]), mote_maxf(least, 1e-12f));
    left *= fabsf(size[axis]) / grown;
    size[axis] = copysignf(grown, size[axis]);
  }
  return left;
}

static void add_sprite(mote_triangles *t, const mote_batch *batch, size_t index) {
  const mote_material *material = batch->material;
  const mote_sprite *item = item_at(batch, index);
  shared s = take_item(t, batch, index);
  mote_vec3 back = mote_projector_toward_eye(&t->lens, item->position), right, up;
  float size[2] = {item->width,
                   item->height + find_axes(t, extra_at(batch, index), back, &right, &up)};
  s.corner.color[3] *= widen(t, item->position, size);
  if (!(s.corner.color[3] > 0)) {
    return;
  }
  double sine = 0, cosine = 1;
  if (item->angle != 0) {
    mote_sincos_degrees(item->angle, &sine, &cosine);
  }
  mote_vec3 x = mote_v3_along(mote_v3_scale(right, (float)cosine), up, (float)sine);
  mote_vec3 y = mote_v3_along(mote_v3_scale(up, (float)cosine), right, (float)-sine);
  bool is_sheet =
      material->facing == MOTE_FACING_GROUND || material->facing == MOTE_FACING_ORIENTED;
  mote_corner corners[4];
  for (int i = 0; i < 4; i++) {
    mote_corner *corner = &corners[i];
    *corner = s.corner;
    corner->u = (float)(i & 1);
    corner->v = (float)(i >> 1);
    float across = corner->u - 0.5f, high = 0.5f - corner->v;
    corner->world = mote_v3_along(item->position, x, (across - material->pivot[0]) * size[0]);
    corner->world = mote_v3_along(corner->world, y, (high - material->pivot[1]) * size[1]);
    corner->normal = mote_v3_cross(right, up);
    if (!is_sheet && material->lit > 0) { /* it is shaded as the ball that it stands for */
      corner->normal =
          mote_v3_along(mote_v3_scale(back, 0.21f), x, copysignf(1.38f, size[0]) * across);
      corner->normal = mote_v3_along(corner->normal, y, copysignf(1.38f, size[1]) * high);
    }
    finish(t, corner, s.pull, is_sheet);
  }
  bool mirrored = ((size[0] < 0) != (size[1] < 0)) !=
                  (t->lens.view_mirrors && material->facing != MOTE_FACING_CAMERA);
  mote_add_patch(t, &(mote_patch){corners, 1, 1, mirrored});
}

/* A generated mesh is a grid, whose first row ends where u comes to 1. */
static mote_patch grid_of(const mote_mesh *mesh, mote_corner *corners) {
  int columns = 1;
  while (mesh->vertices[columns].u < 1) {
    columns++;
  }
  return (mote_patch){corners, columns, (int)mesh->vertex_count / (columns + 1) - 1, false};
}

/* The slope of a line of `count` corners, `step` apart, at one of them. It may close on itself. */
static mote_vec3 slope_at(const mote_corner *line, ptrdiff_t step, int count, int at) {
  const mote_corner *last = line + (count - 1) * step;
  bool closed = (at == 0 || at == count - 1) && count > 3 &&
                mote_v3_length(mote_v3_sub(line->world, last->world)) < 1e-5f;
  ptrdiff_t before = at > 0 ? at - 1 : closed ? count - 2 : 0;
  ptrdiff_t after = at < count - 1 ? at + 1 : closed ? 1 : at;
  return mote_v3_sub(line[after * step].world, line[before * step].world);
}

/* At a pole, u has no slope, so that of the next row stands in. */
static void find_normals(const mote_patch *grid) {
  int across = grid->columns + 1, down = grid->rows + 1;
  for (int i = 0; i < across * down; i++) {
    int column = i % across, row = i / across;
    mote_vec3 along_u = slope_at(grid->corners + (i - column), 1, across, column);
    if (mote_v3_dot(along_u, along_u) < 1e-10f) {
      along_u =
          slope_at(grid->corners + (i - column + (row ? -across : across)), 1, across, column);
    }
    mote_vec3 along_v = slope_at(grid->corners + column, across, down, row);
    grid->corners[i].normal =
        mote_v3_unit(mote_v3_cross(along_v, along_u), grid->corners[i].normal);
  }
}

static void place_mesh(const mote_batch *batch, size_t index, mote_corner *corners, size_t count) {
  const mote_sprite *item = item_at(batch, index);
  const mote_sprite_extra *extra = extra_at(batch, index);
  const float *pivot = batch->material->pivot;
  float width = fabsf(item->width), thickness = extra->thickness > 0 ? extra->thickness : width;
  float depth = extra->thickness > 0 ? thickness / mote_maxf(width, 1e-12f) : 1; /* in widths */
  mote_frame turn = {{turned(extra, mote_v3(1, 0, 0)), turned(extra, mote_v3(0, 1, 0)),
                      turned(extra, mote_v3(0, 0, 1))},
                     item->position};
  for (size_t i = 0; i < count; i++) {
    mote_vec3 p = corners[i].world, n = corners[i].normal;
    n.x = item->width < 0 ? -n.x : n.x;
    n = mote_v3_unit(mote_v3(n.x * item->height * depth, n.y * thickness, n.z * item->height), n);
    corners[i].normal = mote_frame_vector(&turn, n);
    corners[i].world =
        mote_frame_point(&turn, mote_v3((p.x - pivot[0]) * item->width,
                                        (p.y - pivot[1]) * item->height, p.z * thickness));
  }
}

/* Each triangle is a patch with two corners in one place. */
static void add_faces(mote_triangles *t, const mote_mesh *mesh, const mote_corner *corners,
                      bool inside_out) {
  for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
    mote_corner face[4] = {corners[at[0]], corners[at[2]], corners[at[1]], corners[at[1]]};
    mote_add_patch(t, &(mote_patch){face, 1, 1, inside_out});
  }
}

static void add_mesh(mote_triangles *t, const mote_batch *batch, size_t index) {
  const mote_mesh *mesh = batch->material->mesh;
  const mote_shader *shader = batch->material->shader;
  const mote_sprite *item = item_at(batch, index);
  bool generated = shader && shader->has_shape;
  size_t count = mesh->vertex_count;
  shared s = take_item(t, batch, index);
  mote_corner *corners = mote_array_reserve(&t->recycler, &t->coarse, count, sizeof *corners);
  if (!corners || !(s.corner.color[3] > 0) || item->width == 0) {
    return;
  }
  for (size_t i = 0; i < count; i++) {
    const mote_mesh_vertex *vertex = &mesh->vertices[i];
    corners[i] = s.corner;
    corners[i].world = vertex->position;
    corners[i].normal = vertex->normal;
    corners[i].u = vertex->u;
    corners[i].v = vertex->v;
    for (int c = 0; !generated && c < 4; c++) {
      corners[i].color[c] *= (float)vertex->color[c] / 255;
    }
  }
  mote_patch grid = generated ? grid_of(mesh, corners) : (mote_patch){0};
  if (generated) {
    mote_shade_shape(t, corners, count);
    find_normals(&grid);
  }
  place_mesh(batch, index, corners, count);
  if (shader && shader->has_displace) {
    mote_shade_displacement(t, corners, count);
  }
  mote_sides sides = t->brush.sides;
  for (size_t i = 0; i < count; i++) {
    finish(t, &corners[i], s.pull, mesh->two_sided || sides > MOTE_SIDES_FRONT);
  }
  grid.inside_out = (item->width < 0) != t->lens.view_mirrors;
  if (generated) {
    mote_add_patch(t, &grid);
    return;
  }
  for (int pass = sides == MOTE_SIDES_BOTH ? 0 : 1; pass < 2; pass++) {
    t->brush.sides = sides != MOTE_SIDES_BOTH ? sides : pass ? MOTE_SIDES_FRONT : MOTE_SIDES_BACK;
    add_faces(t, mesh, corners, grid.inside_out);
  }
  t->brush.sides = sides;
}

static bool same_place(const mote_strip_vertex *a, const mote_strip_vertex *b) {
  return a->position.x == b->position.x && a->position.y == b->position.y &&
         a->position.z == b->position.z;
}

/* The piece that starts at an even vertex, unless it is part of a join between two strips. */
static bool find_piece(const mote_batch *batch, size_t first, const mote_strip_vertex *piece[4]) {
  if (first % 2 || first + 3 >= batch->count) {
    return false;
  }
  for (size_t i = 0; i < 4; i++) {
    piece[i] = item_at(batch, first + i);
  }
  return !same_place(piece[1], piece[2]);
}

static void add_piece(mote_triangles *t, const mote_batch *batch, size_t first) {
  const mote_strip_vertex *piece[4];
  if (!find_piece(batch, first, piece)) {
    return;
  }
  mote_corner corners[4];
  for (int i = 0; i < 4; i++) {
    const mote_strip_vertex *vertex = piece[i ^ 1];
    shared s = share(t, vertex->position, vertex->color, vertex->intensity, vertex->additive,
                     vertex->erosion);
    corners[i] = s.corner;
    corners[i].world = vertex->position;
    corners[i].normal = mote_projector_toward_eye(&t->lens, vertex->position);
    corners[i].u = vertex->u;
    corners[i].v = vertex->v;
    corners[i].along = (float)(i >> 1);
    finish(t, &corners[i], s.pull, false);
  }
  t->brush.values[0] = values_at(batch, first);
  t->brush.values[1] = values_at(batch, first + 2);
  mote_add_patch(t, &(mote_patch){corners, 1, 1, t->lens.view_mirrors});
}

void mote_add_items(mote_triangles *t, const mote_batch *batch, size_t first, size_t end) {
  for (size_t i = first; i < end; i++) {
    switch (batch->kind) {
    case MOTE_BATCH_SPRITES: add_sprite(t, batch, i); break;
    case MOTE_BATCH_MESHES: add_mesh(t, batch, i); break;
    case MOTE_BATCH_STRIP: add_piece(t, batch, i); break;
    }
  }
}

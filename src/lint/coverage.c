#include "lint/coverage.h"

#include "base/maths.h"
#include "effect/expr/shader.h"
#include "effect/stage_def.h"
#include "lint/draw_cost.h"
#include "sim/inspect.h"

#define ASPECT (4.0f / 3.0f)
/* The picture's size in standard deviations of what shows: about as the stage frames an effect. */
#define FRAME_DEVIATIONS 5.8
/* What is left of an area on the ground, from a view that looks a little down on it. */
#define GROUND_SHARE 0.4f

/* A generated mesh is measured on this grid, and for this many particles of a batch. */
enum { MESH_COLUMNS = 24, MESH_ROWS = 6, MOST_MESHES = 8 };

bool mote_coverage_begin(mote_coverage_meter *coverage, mote_arena *arena,
                         const mote_effect *effect, mote_trial_result *trial) {
  *coverage =
      (mote_coverage_meter){.trial = trial,
                            .emitter_count = effect->emitter_count,
                            .eye = mote_frame_identity(),
                            .flat = true,
                            .areas = MOTE_ARENA_NEW(arena, double, (size_t)effect->emitter_count)};
  for (int i = 0; i < effect->emitter_count; i++) {
    coverage->flat &= effect->emitters[i].flat;
  }
  coverage->eye.origin = mote_v3(0, 0, 1000);
  coverage->strip_triangles = MOTE_ARENA_NEW(arena, double, (size_t)effect->emitter_count);
  return coverage->areas && coverage->strip_triangles;
}

static mote_vec3 read_vector(const mote_value3 *value, const mote_uniforms *uniforms) {
  return mote_v3((float)mote_value_uniform(&value->part[0], uniforms),
                 (float)mote_value_uniform(&value->part[1], uniforms),
                 (float)mote_value_uniform(&value->part[2], uniforms));
}

void mote_coverage_aim(mote_coverage_meter *coverage, const mote_effect *effect, mote_world *world,
                       mote_instance instance) {
  const mote_stage_camera *camera = effect->stage->camera;
  if (!camera || !camera->has_position || !camera->has_target ||
      (camera->projection == MOTE_ORTHOGRAPHIC && !camera->has_height)) {
    return;
  }
  mote_uniforms uniforms = mote_instance_uniforms(world, instance, -1);
  mote_vec3 eye = read_vector(&camera->position, &uniforms);
  mote_vec3 away = mote_v3_sub(eye, read_vector(&camera->target, &uniforms));
  mote_vec3 back = mote_v3_unit(away, mote_v3(0, 0, 1));
  mote_vec3 right = mote_v3_unit(mote_v3_cross(mote_v3(0, 1, 0), back), mote_v3(1, 0, 0));
  coverage->placed = true;
  coverage->eye = (mote_frame){{right, mote_v3_cross(back, right), back}, eye};
  coverage->orthographic = camera->projection == MOTE_ORTHOGRAPHIC;
  coverage->span =
      (float)(coverage->orthographic
                  ? mote_value_uniform(&camera->height, &uniforms)
                  : 2 * tan(mote_value_uniform(&camera->fov, &uniforms) * MOTE_PI / 360));
  mote_transform viewpoint = mote_transform_at(eye.x, eye.y, eye.z);
  viewpoint.rotation = mote_quat_from_euler(-asinf(mote_clampf(back.y, -1, 1)) * 180 / MOTE_PI,
                                            atan2f(back.x, back.z) * 180 / MOTE_PI, 0);
  mote_world_set_viewpoint(world, viewpoint);
}

/* The length of middle ± size / 2 that lies within ± limit / 2. */
static float overlap(float middle, float size, float limit) {
  return mote_maxf(
      mote_minf(middle + size / 2, limit / 2) - mote_maxf(middle - size / 2, -limit / 2), 0);
}

/* A share of the picture if the camera is placed, else square metres. */
static double area_of(const mote_coverage_meter *coverage, mote_vec3 place, float width,
                      float height) {
  if (!coverage->placed) {
    return (double)width * height;
  }
  const mote_vec3 *axis = coverage->eye.axis;
  mote_vec3 offset = mote_v3_sub(place, coverage->eye.origin);
  float depth = -mote_v3_dot(offset, axis[2]);
  float span = coverage->orthographic ? coverage->span : coverage->span * depth;
  if (depth < 0.01f || !(span > 0)) {
    return 0;
  }
  return (double)overlap(mote_v3_dot(offset, axis[0]), width, span * ASPECT) *
         overlap(mote_v3_dot(offset, axis[1]), height, span) / ((double)span * span * ASPECT);
}

static void note_box(mote_coverage_meter *coverage, mote_vec3 center, mote_vec3 box,
                     double weight) {
  const double place[3] = {center.x, center.y, center.z}, size[3] = {box.x, box.y, box.z};
  if (mote_is_finite(weight + place[0] + place[1] + place[2])) {
    coverage->weight += weight;
    for (int i = 0; i < 3; i++) {
      coverage->sum[i] += weight * place[i];
      coverage->sum_of_squares[i] += weight * (place[i] * place[i] + size[i] * size[i] / 12);
    }
  }
}

/* Weighs by length and not area, so that sparks count for something beside smoke. */
static void note_extent(mote_coverage_meter *coverage, const mote_sprite *sprite, bool on_ground,
                        double weight) {
  float width = sprite->width, height = sprite->height;
  note_box(coverage, sprite->position,
           on_ground ? mote_v3(width, 0, height) : mote_v3(width, height, width),
           weight * (fabsf(width) + fabsf(height)) * (sprite->color[3] + 1));
}

static const mote_sprite_extra *extra_of(const mote_batch *batch, size_t index) {
  return (const void *)((const char *)batch->extras + index * batch->extra_stride);
}

/* The height that the camera sees: stretched along the velocity, or foreshortened. */
static float seen_height(const mote_coverage_meter *coverage, const mote_batch *batch,
                         const mote_sprite *sprite, size_t index) {
  const mote_material *material = batch->material;
  float height = fabsf(sprite->height);
  mote_vec3 back = coverage->eye.axis[2];
  mote_vec3 ray = coverage->placed && !coverage->orthographic
                      ? mote_v3_unit(mote_v3_sub(sprite->position, coverage->eye.origin), back)
                      : back;
  if (material->facing == MOTE_FACING_GROUND) {
    return height * (coverage->placed ? fabsf(ray.y) : GROUND_SHARE);
  }
  if (!batch->extras || batch->kind == MOTE_BATCH_MESHES) {
    return height;
  }
  const float *turn = extra_of(batch, index)->orientation;
  if (material->facing == MOTE_FACING_ORIENTED) {
    mote_vec3 normal =
        mote_quat_rotate((mote_quat){turn[0], turn[1], turn[2], turn[3]}, mote_v3(0, 0, 1));
    return height * fabsf(mote_v3_dot(normal, ray));
  }
  if (material->facing == MOTE_FACING_VELOCITY) {
    height +=
        material->stretch * mote_v3_length(mote_v3_cross(mote_v3(turn[0], turn[1], turn[2]), ray));
  }
  return height;
}

static double sprites_area(mote_coverage_meter *coverage, const mote_batch *batch, double weight) {
  double area = 0;
  for (size_t i = 0; i < batch->count; i++) {
    const mote_sprite *sprite = (const void *)((const char *)batch->items + i * batch->item_stride);
    area += area_of(coverage, sprite->position, fabsf(sprite->width),
                    seen_height(coverage, batch, sprite, i));
    if (weight > 0) {
      note_extent(coverage, sprite, batch->material->facing == MOTE_FACING_GROUND, weight);
    }
  }
  return area;
}

/* A point of one particle's generated mesh, as it is shaped at this instant. */
static mote_vec3 mesh_point(const mote_batch *batch, size_t index, int column, int row) {
  const mote_material *material = batch->material;
  const mote_sprite *sprite =
      (const void *)((const char *)batch->items + index * batch->item_stride);
  const void *values =
      batch->values ? (const char *)batch->values + index * batch->value_stride : NULL;
  const float *turn = extra_of(batch, index)->orientation;
  float thickness = extra_of(batch, index)->thickness;
  double at[3];
  mote_shader_run(&mote_shader_code_of(material->shader)->shape, material->numbers, values,
                  (double)column / MESH_COLUMNS, (double)row / MESH_ROWS, at);
  mote_vec3 scaled = mote_v3((float)at[0] * sprite->width, (float)at[1] * sprite->height,
                             (float)at[2] * (thickness != 0 ? thickness : fabsf(sprite->width)));
  return mote_v3_add(sprite->position,
                     mote_quat_rotate((mote_quat){turn[0], turn[1], turn[2], turn[3]}, scaled));
}

/* One cell of the grid, by its corners on the row above and the row below. */
static double cell_area(const mote_coverage_meter *coverage, mote_sides sides,
                        const mote_vec3 above[2], const mote_vec3 below[2]) {
  mote_vec3 normal = mote_v3_scale(
      mote_v3_cross(mote_v3_sub(below[1], above[0]), mote_v3_sub(above[1], below[0])), 0.5f);
  mote_vec3 place = mote_v3_scale(mote_v3_add(above[0], below[1]), 0.5f);
  mote_vec3 back = coverage->eye.axis[2];
  if (!coverage->placed && !coverage->flat) {
    back = mote_v3(0, GROUND_SHARE, sqrtf(1 - GROUND_SHARE * GROUND_SHARE));
  } else if (coverage->placed && !coverage->orthographic) {
    back = mote_v3_unit(mote_v3_sub(coverage->eye.origin, place), back);
  }
  float facing = mote_v3_dot(normal, back);
  float side = sqrtf(fabsf(facing));
  bool culled = sides == (facing > 0 ? MOTE_SIDES_BACK : MOTE_SIDES_FRONT);
  return culled ? 0 : area_of(coverage, place, side, side);
}

static double meshes_area(mote_coverage_meter *coverage, const mote_batch *batch, double weight) {
  size_t count = batch->count < MOST_MESHES ? batch->count : MOST_MESHES;
  double area = 0, each = (double)batch->count / (double)count;
  for (size_t n = 0; n < count; n++) {
    size_t index = (size_t)(((double)n + 0.5) * each);
    const mote_sprite *sprite =
        (const void *)((const char *)batch->items + index * batch->item_stride);
    mote_vec3 points[MESH_ROWS + 1][MESH_COLUMNS + 1];
    mote_vec3 low = mesh_point(batch, index, 0, 0), high = low;
    for (int row = 0; row <= MESH_ROWS; row++) {
      for (int column = 0; column <= MESH_COLUMNS; column++) {
        mote_vec3 at = points[row][column] = mesh_point(batch, index, column, row);
        low = mote_v3(fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z));
        high = mote_v3(fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z));
        if (row && column) {
          area += cell_area(coverage, batch->material->sides, &points[row - 1][column - 1],
                            &points[row][column - 1]);
        }
      }
    }
    mote_vec3 box = mote_v3_sub(high, low);
    note_box(coverage, mote_v3_scale(mote_v3_add(low, high), 0.5f), box,
             weight * each * (box.x + fmaxf(box.y, box.z)) * (sprite->color[3] + 1));
  }
  return area * each;
}

static double strip_area(mote_coverage_meter *coverage, const mote_batch *batch, double weight) {
  const mote_strip_vertex *corners[3] = {0};
  double area = 0;
  for (size_t i = 0; i < batch->count; i++) {
    corners[i % 3] = (const void *)((const char *)batch->items + i * batch->item_stride);
    if (i >= 2) {
      mote_vec3 place = corners[0]->position;
      mote_vec3 normal = mote_v3_cross(mote_v3_sub(corners[1]->position, place),
                                       mote_v3_sub(corners[2]->position, place));
      float side = sqrtf(mote_v3_length(normal) / 2);
      area += area_of(coverage, place, side, side);
      const mote_emitter *emitter = &batch->effect->emitters[batch->emitter];
      if (weight > 0 && (emitter->ribbon || emitter->beam)) {
        mote_sprite patch = {place, side, side, .color = {[3] = corners[0]->color[3]}};
        note_extent(coverage, &patch, false, weight);
      }
    }
  }
  return area;
}

/* What makes up for the thinning, which leaves a ribbon as long as it was. */
static double scale_of(const mote_coverage_meter *coverage, const mote_batch *batch) {
  const mote_ribbon *ribbon = batch->effect->emitters[batch->emitter].ribbon;
  return ribbon && !ribbon->per_parent ? 1 : 1 / coverage->trial->emitters[batch->emitter].share;
}

size_t mote_coverage_count(mote_coverage_meter *coverage, mote_world *world) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, coverage->eye.origin,
                      mote_v3_sub(coverage->eye.origin, coverage->eye.axis[2]));
  camera.cull = false;
  size_t count = mote_world_build_batches(world, &camera), items = 0, calls = 0;
  for (int i = 0; i < coverage->emitter_count; i++) {
    coverage->strip_triangles[i] = 0;
  }
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    if (batch->kind == MOTE_BATCH_STRIP) {
      coverage->strip_triangles[batch->emitter] +=
          fmax((double)batch->count - 2, 0) / coverage->trial->emitters[batch->emitter].share;
    }
    calls += mote_batch_draw_calls(batch);
    items += batch->count;
  }
  coverage->trial->draw_calls = fmax(coverage->trial->draw_calls, (double)calls);
  return items;
}

size_t mote_coverage_sample(mote_coverage_meter *coverage, mote_world *world, bool typical) {
  size_t items = mote_coverage_count(coverage, world), count = mote_world_batch_count(world);
  mote_trial_result *trial = coverage->trial;
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    double scale = scale_of(coverage, batch);
    double weight = typical && !coverage->placed ? scale : 0;
    bool generated = batch->material->shader && batch->material->shader->has_shape;
    double area = batch->kind == MOTE_BATCH_STRIP ? strip_area(coverage, batch, weight)
                  : generated                     ? meshes_area(coverage, batch, weight)
                                                  : sprites_area(coverage, batch, weight);
    coverage->areas[batch->emitter] += mote_is_finite(area) ? area * scale : 0;
    items += generated ? MOST_MESHES * MESH_COLUMNS * MESH_ROWS : 0;
  }
  double total = 0;
  for (int i = 0; i < coverage->emitter_count; i++) {
    trial->emitters[i].overdraw = fmax(trial->emitters[i].overdraw, coverage->areas[i]);
    total += coverage->areas[i];
    coverage->areas[i] = 0;
  }
  trial->overdraw = fmax(trial->overdraw, total);
  return items;
}

/* In square metres. */
static double framed_area(const mote_coverage_meter *coverage) {
  double variance[3];
  for (int i = 0; i < 3; i++) {
    double mean = coverage->sum[i] / coverage->weight;
    variance[i] = fmax(coverage->sum_of_squares[i] / coverage->weight - mean * mean, 0);
  }
  double tilt = coverage->flat ? 0 : GROUND_SHARE * GROUND_SHARE;
  double tall = fmax(variance[1], tilt * variance[2]);
  return FRAME_DEVIATIONS * FRAME_DEVIATIONS * fmax(tall * ASPECT, variance[0] / ASPECT);
}

void mote_coverage_end(mote_coverage_meter *coverage) {
  if (coverage->placed) {
    return;
  }
  double area = coverage->weight > 0 ? framed_area(coverage) : 0;
  double scale = area > 0 ? 1 / area : 0;
  coverage->trial->overdraw *= scale;
  for (int i = 0; i < coverage->emitter_count; i++) {
    coverage->trial->emitters[i].overdraw *= scale;
  }
}

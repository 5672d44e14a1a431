#include "lint/coverage.h"

#include "base/maths.h"
#include "effect/stage_def.h"
#include "sim/inspect.h"

#define ASPECT (4.0f / 3.0f)
/* The picture's size in standard deviations of what shows: about as the stage frames an effect. */
#define FRAME_DEVIATIONS 5.8
/* What is left of an area on the ground, from a view that looks a little down on it. */
#define GROUND_SHARE 0.4f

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
  return coverage->areas != NULL;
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

/* Weighs by length and not area, so that sparks count for something beside smoke. */
static void note_extent(mote_coverage_meter *coverage, const mote_sprite *sprite, bool on_ground,
                        double weight) {
  const double place[3] = {sprite->position.x, sprite->position.y, sprite->position.z};
  const double size[3] = {sprite->width, on_ground ? 0 : sprite->height,
                          on_ground ? sprite->height : sprite->width};
  weight *= (fabs(size[0]) + fabs(size[1] + size[2] * on_ground)) * (sprite->color[3] + 1);
  if (mote_is_finite(weight + place[0] + place[1] + place[2])) {
    coverage->weight += weight;
    for (int i = 0; i < 3; i++) {
      coverage->sum[i] += weight * place[i];
      coverage->sum_of_squares[i] += weight * (place[i] * place[i] + size[i] * size[i] / 12);
    }
  }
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
  const mote_sprite_extra *extra =
      (const void *)((const char *)batch->extras + index * batch->extra_stride);
  const float *turn = extra->orientation;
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

size_t mote_coverage_sample(mote_coverage_meter *coverage, mote_world *world, bool typical) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, coverage->eye.origin,
                      mote_v3_sub(coverage->eye.origin, coverage->eye.axis[2]));
  camera.cull = false;
  size_t count = mote_world_build_batches(world, &camera), items = 0;
  mote_trial_result *trial = coverage->trial;
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    /* Thinning leaves a ribbon as long as it was. */
    bool ribbon = batch->effect->emitters[batch->emitter].ribbon != NULL;
    double scale = ribbon ? 1 : 1 / trial->emitters[batch->emitter].share;
    double weight = typical && !coverage->placed ? scale : 0;
    double area = batch->kind == MOTE_BATCH_STRIP ? strip_area(coverage, batch, weight)
                                                  : sprites_area(coverage, batch, weight);
    coverage->areas[batch->emitter] += mote_is_finite(area) ? area * scale : 0;
    items += batch->count;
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

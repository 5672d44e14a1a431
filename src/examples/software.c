/* Draws an effect's batches with no OpenGL: each sprite as a soft disc, into a PPM image.
 *
 *   example_software presets/fountain.json fountain.ppm */
#include <mote/mote.h>

#include <math.h>
#include <stdio.h>

enum { SIDE = 256 };

static float canvas[SIDE][SIDE][3];

static float view_axis(const mote_camera *camera, int axis, mote_vec3 p) {
  const float *row = camera->view + axis;
  return row[0] * p.x + row[4] * p.y + row[8] * p.z + row[12];
}

static int to_pixel(float coordinate) { return (int)fminf(fmaxf(coordinate, 0), SIDE); }

static void draw_sprite(const mote_camera *camera, const mote_sprite *sprite, bool additive) {
  float distance = -view_axis(camera, 2, sprite->position);
  float pixels_per_metre = camera->projection[5] * SIDE / 2 / distance;
  float center_x = SIDE / 2.0F + view_axis(camera, 0, sprite->position) * pixels_per_metre;
  float center_y = SIDE / 2.0F - view_axis(camera, 1, sprite->position) * pixels_per_metre;
  float radius = fmaxf(fabsf(sprite->width) / 2 * pixels_per_metre, 1); /* it may be mirrored */
  if (distance < 0.1F) {
    return;
  }
  for (int y = to_pixel(center_y - radius); y < to_pixel(center_y + radius + 1); y++) {
    for (int x = to_pixel(center_x - radius); x < to_pixel(center_x + radius + 1); x++) {
      float reach = hypotf((float)x + 0.5F - center_x, (float)y + 0.5F - center_y) / radius;
      float alpha = fmaxf(1 - reach, 0) * (float)sprite->color[3] / 255;
      for (int channel = 0; channel < 3; channel++) {
        float *value = &canvas[y][x][channel];
        *value = (additive ? *value : *value * (1 - alpha)) + (float)sprite->color[channel] * alpha;
      }
    }
  }
}

/* Batches and their items come in drawing order. Step by the stride, since items may grow. */
static void draw_world(mote_world *world, const mote_camera *camera) {
  size_t count = mote_world_build_batches(world, camera);
  for (size_t b = 0; b < count; b++) {
    const mote_batch *batch = mote_world_batch(world, b);
    for (size_t i = 0; batch->kind == MOTE_BATCH_SPRITES && i < batch->count; i++) {
      const void *item = (const char *)batch->items + i * batch->item_stride;
      draw_sprite(camera, item, batch->material->blend == MOTE_BLEND_ADDITIVE);
    }
  }
}

static mote_camera camera_around(mote_world *world, mote_instance instance) {
  mote_vec3 low = {-1, -1, -1};
  mote_vec3 high = {1, 1, 1};
  mote_instance_bounds(world, instance, &low, &high);
  mote_vec3 center = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
  float distance = 1.3F * fmaxf(high.x - low.x, high.y - low.y);
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, (mote_vec3){center.x, center.y, high.z + distance}, center);
  mote_camera_perspective(&camera, 45, 1, 0.1F, 1000);
  return camera;
}

static bool save_canvas(const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) {
    return false;
  }
  fprintf(file, "P6 %d %d 255\n", SIDE, SIDE);
  for (int i = 0; i < SIDE * SIDE * 3; i++) {
    fputc((int)fminf(canvas[i / 3 / SIDE][i / 3 % SIDE][i % 3], 255), file);
  }
  return fclose(file) == 0;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: example_software EFFECT.json OUT.ppm\n", stderr);
    return 2;
  }
  mote_report *report = NULL;
  mote_effect *effect = mote_effect_load(argv[1], NULL, &report);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    fprintf(stderr, "%s\n", mote_report_diagnostic(report, i)->text);
  }
  mote_report_destroy(report);
  mote_world *world = effect ? mote_world_create(NULL) : NULL;
  if (!world) {
    mote_effect_release(effect);
    return 1;
  }
  mote_instance instance = mote_instance_create(world, effect, NULL);
  for (int frame = 0; frame < 120; frame++) {
    mote_world_update(world, 1.0 / 60);
  }
  mote_camera camera = camera_around(world, instance);
  draw_world(world, &camera);
  mote_world_destroy(world);
  mote_effect_release(effect);
  if (!save_canvas(argv[2])) {
    perror(argv[2]);
    return 1;
  }
  return 0;
}

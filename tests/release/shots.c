#include "release/shots.h"

#include "mote/mote_gl.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static mote_vec3 read_vector(char **at) {
  mote_vec3 vector;
  vector.x = strtof(*at, at);
  vector.y = strtof(*at, at);
  vector.z = strtof(*at, at);
  return vector;
}

static shot read_shot(char *at) {
  shot take = {.camera = mote_default_camera()};
  size_t length = strcspn(at, " ");
  require(length < sizeof take.name);
  memcpy(take.name, at, length);
  at += length;
  for (int i = 0; i < SHOT_INSTANTS; i++) {
    take.instants[i] = strtod(at, &at);
  }
  mote_vec3 eye = read_vector(&at);
  mote_camera_look_at(&take.camera, eye, read_vector(&at));
  mote_camera_perspective(&take.camera, strtof(at, &at), 4.0f / 3, 0.05f, 500);
  take.world = mote_world_create(NULL);
  require(take.world);
  mote_world_set_viewpoint(take.world, mote_transform_at(eye.x, eye.y, eye.z));
  return take;
}

static mote_effect *load(const char *name) {
  mote_load_options options = mote_gl_load_options();
  mote_report *report = NULL;
  mote_effect *effect =
      mote_effect_load(test_format(RELEASE_FILES "/%s.json", name), &options, &report);
  if (mote_report_count(report) > 0) {
    fail_msg("%s", mote_report_diagnostic(report, 0)->text);
  }
  mote_report_destroy(report);
  require(effect);
  return effect;
}

void shots_visit(void (*visit)(const shot *take)) {
  char *text = test_read(RELEASE_SOURCE "/release_1/shots.txt", NULL);
  require(text);
  char *rest = NULL;
  for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    if (*line != '#') {
      shot take = read_shot(line);
      take.effect = load(take.name);
      take.instance = mote_instance_create(take.world, take.effect, NULL);
      visit(&take);
      mote_world_destroy(take.world);
      mote_effect_release(take.effect);
    }
  }
  free(text);
}

/* The pins were made with a last frame that is shorter than a step, in which 1.0's picture could
 * stand still. One that is longer shows that same instant in every release. */
void shot_advance(const shot *take, int instant) {
  double left = take->instants[instant] - (instant ? take->instants[instant - 1] : 0);
  int frames = (int)ceil(left * 60);
  for (int frame = 0; frame < frames - 2; frame++) {
    mote_world_update(take->world, 1.0 / 60);
  }
  mote_world_update(take->world, left - fmax(frames - 2, 0) / 60.0);
}

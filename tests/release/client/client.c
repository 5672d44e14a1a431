#include "client.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void give_up(const char *what, const char *file, int line) {
  _assert_true(0, what, file, line);
  abort();
}

void *fenced(size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(size <= page && pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
  return pages + page - size;
}

const char *json(const char *text) {
  static char buffer[2048];
  size_t length = strlen(text);
  require(length < sizeof buffer);
  memcpy(buffer, text, length + 1);
  for (char *quote = strchr(buffer, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  return buffer;
}

mote_effect *load(const char *text) {
  mote_load_options options = mote_gl_load_options();
  mote_report *report = NULL;
  mote_effect *effect = mote_effect_load_memory(json(text), strlen(text), NULL, &options, &report);
  if (!effect) {
    fail_msg("%s", mote_report_diagnostic(report, 0)->text);
  }
  mote_report_destroy(report);
  return effect;
}

mote_instance start(mote_world *world, const char *text, const mote_instance_def *def) {
  mote_effect *effect = load(text);
  mote_instance instance = mote_instance_create(world, effect, def);
  mote_effect_release(effect);
  require(instance.index || instance.generation);
  return instance;
}

mote_camera *front_camera(void) {
  mote_camera *camera = fenced(sizeof *camera);
  mote_camera_init(camera, sizeof *camera);
  mote_camera_look_at(camera, (mote_vec3){0, 0, 10}, (mote_vec3){0, 0, 0});
  mote_camera_orthographic(camera, 4, 1, 1, 21);
  return camera;
}

int main(void) { return test_loading() + test_playing() + test_drawing() > 0; }

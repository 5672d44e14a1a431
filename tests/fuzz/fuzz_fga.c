/* The .fga reader, and particles flying through whatever it accepts. */
#include "fuzz.h"

#include "mote/mote.h"

#include <stdlib.h>

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  (void)path, (void)error;
  *file = *(const mote_file *)user;
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char text[] =
      "{\"bursts\": [{\"count\": 24}], \"shape\": {\"type\": \"box\", \"size\": 2}, \"forces\": ["
      "{\"type\": \"field\", \"file\": \"f.fga\"},"
      "{\"type\": \"field\", \"file\": \"f.fga\", \"size\": 2, \"up\": \"z\", \"mode\": "
      "\"carry\"}]}";
  mote_file file = {.data = data, .size = size};
  mote_load_options options = mote_default_load_options();
  options.read_file = read_file;
  options.user = &file;
  mote_report *report = NULL;
  mote_effect *effect = mote_effect_load_memory(text, sizeof text - 1, "e.json", &options, &report);
  if (mote_report_count(report) != (effect ? 0u : 1u)) {
    abort();
  }
  mote_world *world = effect ? mote_world_create(NULL) : NULL;
  if (world) {
    mote_instance_create(world, effect, NULL);
    mote_world_update(world, 2.0 / 60);
    mote_world_destroy(world);
  }
  mote_effect_release(effect);
  mote_report_destroy(report);
  return 0;
}

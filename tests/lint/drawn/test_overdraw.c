/* Holds the estimate, which has no GL, to what the renderer counts. */
#include "support/test.h"

#include "asset/assets.h"
#include "lint/cost.h"
#include "os/headless.h"
#include "sim/inspect.h"
#include "stage/painter.h"
#include "stage/target.h"

#include <string.h>

static double counted(mote_painter *painter, mote_effect *effect) {
  mote_stage *stage = mote_stage_create(NULL);
  require(stage && mote_stage_set_effect(stage, effect));
  mote_stage_frame(stage, 4.0f / 3, 0, -1);
  mote_timing timing = mote_instance_timing(mote_stage_world(stage), mote_stage_instance(stage));
  double end = isfinite(timing.end) ? timing.end : timing.settle + 1, most = 0;
  mote_target target;
  require(mote_target_create(&target, 96, 72));
  mote_paint_options options = {
      .framebuffer = target.framebuffer, .width = 96, .height = 72, .overdraw = true};
  for (int i = 0; i <= 32; i++) {
    mote_stage_seek(stage, end * pow(i / 32.0, 1.5));
    most = fmax(most, mote_painter_draw(painter, stage, &options).overdraw);
  }
  mote_target_destroy(&target);
  mote_stage_destroy(stage);
  return most;
}

static void compare(mote_painter *painter, const char *keys, const char *camera, double factor) {
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  const char *text = test_format("{%s, \"stage\": {\"camera\": %s}}", keys, camera);
  mote_effect *effect =
      mote_effect_load_memory(text, strlen(text), MOTE_SOURCE_DIR "/a.json", &options, NULL);
  mote_cost cost;
  require(effect && mote_cost_estimate(effect, NULL, 1, &cost, NULL));
  double ratio = cost.overdraw / counted(painter, effect);
  mote_effect_release(effect);
  if (!(ratio < factor && ratio > 1 / factor)) {
    fail_msg("%s with the camera %s: the estimate is %g times the count", keys, camera, ratio);
  }
}

#define PRESET(name) "\"extends\": \"presets/" name ".json\""
#define MESH(keys)                                                                                 \
  "\"release_rate\": 6, \"size\": 2, \"speed\": 0.5, \"mesh\": {\"type\": " keys "}"

TEST(the_estimate_is_near_the_renderers_count) {
  static const char *const names[] = {PRESET("smoke"),
                                      PRESET("fire"),
                                      PRESET("shockwave"),
                                      PRESET("sparks"),
                                      MESH("\"ring\", \"radius\": [[0, 0.4], [1, 1]]"),
                                      MESH("\"tube\", \"height\": \"0.3 * life\""),
                                      MESH("\"ring\"") ", \"thickness\": 0.4",
                                      MESH("\"dome\"") ", \"material\": {\"sides\": \"front\"}"};
  const char *error;
  mote_headless *context = mote_headless_create(&error);
  if (!context) {
    skip();
  }
  mote_painter *painter = mote_painter_create(mote_headless_loader);
  require(painter);
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    compare(painter, names[i], "{\"position\": [1, 3, 5], \"target\": [0, 1, 0]}", 1.15);
    compare(painter, names[i], "null", 2);
  }
  mote_painter_destroy(painter);
  mote_headless_destroy(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_estimate_is_near_the_renderers_count)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

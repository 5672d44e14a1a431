/* Frames a second for one effect at 1280x720 with post-processing off, through EGL. */
#include "asset/assets.h"
#include "bench/contestant.h"
#include "gl/api.h"
#include "os/headless.h"
#include "stage/painter.h"
#include "stage/target.h"
#include "support/test.h"

#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, WARM_UP = 10, FRAMES = 150 };

static double frames_a_second(mote_painter *painter, mote_stage *stage, const mote_target *target,
                              mote_paint_stats *last) {
  mote_paint_options options = {
      .framebuffer = target->framebuffer, .width = WIDTH, .height = HEIGHT, .no_post = true};
  double began = 0;
  for (int frame = -WARM_UP; frame < FRAMES; frame++) {
    began = frame == 0 ? seconds_on_the_wall() : began;
    mote_stage_update(stage, 1.0 / 30);
    *last = mote_painter_draw(painter, stage, &options);
    glFinish();
  }
  return FRAMES / (seconds_on_the_wall() - began);
}

int main(int argc, char **argv) {
  const char *error = "usage: bench_draw FILE";
  mote_headless *headless = argc == 2 ? mote_headless_create(&error) : NULL;
  if (!headless) {
    fprintf(stderr, "%s\n", error);
    return 2;
  }
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  options.load_stage = true;
  mote_effect *effect = mote_effect_load(argv[1], &options, NULL);
  mote_painter *painter = mote_painter_create(mote_headless_loader);
  mote_stage *stage = mote_stage_create(NULL);
  mote_target target;
  require(effect && painter && stage && mote_stage_set_effect(stage, effect) &&
          mote_target_create(&target, WIDTH, HEIGHT));
  mote_stage_frame(stage, (float)WIDTH / HEIGHT, 0, -1);
  mote_stage_seek(stage, 8);
  mote_paint_stats last;
  double rate = frames_a_second(painter, stage, &target, &last);
  uint64_t live =
      mote_instance_stats(mote_stage_world(stage), mote_stage_instance(stage), MOTE_ALL_EMITTERS)
          ->live;
  printf("%s at %dx%d on %s: %.1f fps; particles: %d, in draw calls: %d\n",
         mote_effect_name(effect), WIDTH, HEIGHT, (const char *)glGetString(GL_RENDERER), rate,
         (int)live, (int)last.draw_calls);
  mote_target_destroy(&target);
  mote_stage_destroy(stage);
  mote_painter_destroy(painter);
  mote_effect_release(effect);
  mote_headless_destroy(headless);
  return 0;
}

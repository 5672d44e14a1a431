#include "cli/bench/measure.h"

#if MOTE_HAS_GRAPHICS

#include "export/offscreen.h"
#include "gl/api.h"
#include "os/platform.h"
#include "stage/target.h"

enum { MAX_DRAWS = 7, MAX_EMITTERS_DRAWN_ALONE = 64 };
static const double PATIENCE_SECONDS = 0.2;

static double time_drawing(mote_painter *painter, mote_stage *stage,
                           const mote_paint_options *options) {
  double began = mote_clock_seconds();
  double least = INFINITY;
  for (int i = 0; i < MAX_DRAWS && mote_clock_seconds() - began < PATIENCE_SECONDS; i++) {
    double before = mote_clock_seconds();
    mote_painter_draw(painter, stage, options);
    glFinish();
    least = fmin(least, mote_clock_seconds() - before);
  }
  return least;
}

static void show_emitters(mote_stage *stage, int first, int end) {
  for (int i = 0; i < mote_effect_emitter_count(mote_stage_effect(stage)); i++) {
    mote_instance_show_emitter(mote_stage_world(stage), mote_stage_instance(stage), i,
                               i >= first && i < end);
  }
}

static void time_rows(mote_bench *bench, mote_painter *painter, const mote_target *target) {
  mote_paint_options options = {.framebuffer = target->framebuffer,
                                .width = target->width,
                                .height = target->height,
                                .backdrop = MOTE_BACKDROP_TRANSPARENT,
                                .no_post = true};
  mote_stage *stage = mote_offscreen_stage(bench->effect, bench->play);
  mote_stage_frame(stage, (float)target->width / (float)target->height, 0, -1);
  mote_stage_seek(stage, bench->stretch.fullest);
  mote_painter_draw(painter, stage, &options); /* compiles and uploads */
  glFinish();
  int emitters = bench->row_count - 1;
  double whole = time_drawing(painter, stage, &options);
  show_emitters(stage, 0, 0);
  double empty = time_drawing(painter, stage, &options);
  bench->rows[emitters].draw = fmax(0, whole - empty);
  for (int i = 0; i < emitters && emitters <= MAX_EMITTERS_DRAWN_ALONE; i++) {
    show_emitters(stage, i, i + 1);
    double alone = emitters == 1 ? whole : time_drawing(painter, stage, &options);
    bench->rows[i].draw = fmax(0, alone - empty);
  }
  mote_stage_destroy(stage);
}

const char *mote_bench_draw(mote_bench *bench) {
  mote_offscreen offscreen;
  mote_target target;
  const char *error = mote_offscreen_open(&offscreen);
  if (!error && !mote_target_create(&target, bench->width, bench->height)) {
    error = "the graphics driver cannot draw a picture so large";
  }
  if (!error) {
    time_rows(bench, offscreen.painter, &target);
    bench->renderer = mote_heap_format("%s", offscreen.renderer);
    mote_target_destroy(&target);
  }
  mote_offscreen_close(&offscreen);
  return error;
}

#else
#include "cli/lacks.h"

const char *mote_bench_draw(mote_bench *bench) {
  (void)bench;
  return "that needs graphics, and " MOTE_LACKS_GRAPHICS;
}

#endif

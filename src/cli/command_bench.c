#include "asset/image.h"
#include "base/maths.h"
#include "cli/bench/print.h"
#include "cli/command.h"
#include "cli/ruin.h"
#include "lint/cost.h"
#include "project/load.h"
#include "sim/inspect.h"

#include <math.h>
#include <stdlib.h>

enum { FORMAT_TEXT, FORMAT_JSON };

typedef struct settings {
  double time, duration;
  int format, threads;
  mote_pair size;
  bool no_draw;
} settings;

static const settings defaults = {.time = NAN, .duration = NAN, .threads = 1, .size = {1280, 720}};
static const char *const formats[] = {"text", "json", NULL};

static const mote_option options[] = {
    {"time", MOTE_NUMBER(settings, time, "T", 0, MOTE_LATEST_TIME), .letter = 't',
     .help = "where to start measuring (default: a one-shot's start, or the steady state)"},
    {"duration", MOTE_NUMBER(settings, duration, "S", 0.001, 3600),
     .help = "seconds to measure (default: all of a one-shot, or a cycle of an endless effect)"},
    {"format", MOTE_CHOICE(settings, format, formats), .help = "what to print (default text)"},
    {"threads", MOTE_INTEGER(settings, threads, "N", 1, 256), .help = "threads to use (default 1)"},
    {"size", MOTE_PAIR(settings, size, "WxH", 1, MOTE_IMAGE_MAX_SIDE),
     .help = "the picture in which drawing is timed (default 1280x720)"},
    {"no-draw", MOTE_FLAG(settings, no_draw), .help = "do not time drawing"},
    {0}};

static mote_survey choose_stretch(const settings *chosen, mote_effect *effect,
                                  const mote_play *play) {
  mote_survey stretch = mote_survey_effect(effect, play);
  stretch.settled = mote_is_nan(chosen->time) ? stretch.settled : chosen->time;
  stretch.length = mote_is_nan(chosen->duration) ? stretch.length : chosen->duration;
  stretch.fullest = fmin(fmax(stretch.fullest, stretch.settled), stretch.settled + stretch.length);
  return stretch;
}

/* The total goes last. */
static void estimate_costs(const mote_bench *bench, mote_cost *costs) {
  mote_world *world = mote_world_create(NULL);
  if (!world) {
    mote_heap_exhausted();
  }
  mote_instance instance = mote_play_start(bench->play, world, bench->effect);
  if (!mote_cost_estimate(bench->effect, mote_instance_uniforms(world, instance, -1).params,
                          (float)bench->play->quality, &costs[bench->row_count - 1], costs)) {
    mote_heap_exhausted();
  }
  mote_world_destroy(world);
}

static void begin_rows(mote_bench *bench) {
  bench->row_count = mote_effect_emitter_count(bench->effect) + 1;
  bench->rows = mote_heap_array((size_t)bench->row_count, sizeof *bench->rows);
  mote_cost *costs = mote_heap_array((size_t)bench->row_count, sizeof *costs);
  estimate_costs(bench, costs);
  for (int i = 0; i < bench->row_count; i++) {
    bench->rows[i] = (mote_bench_row){.draw = NAN, .overdraw = costs[i].overdraw};
  }
  free(costs);
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_bench bench = {.play = &arguments->play,
                      .threads = chosen->threads,
                      .width = chosen->size.first,
                      .height = chosen->size.second};
  bool draws = MOTE_HAS_GRAPHICS && !chosen->no_draw;
  int status = mote_load_to_play(arguments->operands[0], draws, bench.play, &bench.effect, NULL);
  if (status != MOTE_EXIT_OK) {
    return status;
  }
  mote_warn_of_ruin(arguments->operands[0], bench.effect, bench.play);
  bench.stretch = choose_stretch(chosen, bench.effect, bench.play);
  begin_rows(&bench);
  mote_bench_simulate(&bench);
  const char *error = chosen->no_draw ? NULL : mote_bench_draw(&bench);
  if (error) {
    mote_warn("drawing was not timed: %s", error);
  }
  (chosen->format == FORMAT_JSON ? mote_bench_print_json : mote_bench_print_table)(&bench);
  free(bench.renderer);
  free(bench.rows);
  mote_effect_release(bench.effect);
  return MOTE_EXIT_OK;
}

const mote_command mote_command_bench = {
    .name = "bench",
    .usage = "FILE",
    .summary = "measure what an effect costs, emitter by emitter",
    .description = "Times are for one frame at 60 frames a second on this machine: to update the "
                   "particles, to build their batches, and to draw them. Overdraw is the estimate "
                   "that check holds to a budget.",
    .example = "mote bench campfire.json\nmote bench campfire.json --quality 0.5 --format json",
    .min_operands = 1,
    .max_operands = 1,
    .plays = true,
    MOTE_SETTINGS(options, defaults),
    .run = run};

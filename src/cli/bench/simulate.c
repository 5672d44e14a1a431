#include "cli/bench/measure.h"
#include "host/platform.h"
#include "host/pool.h"
#include "host/terminal.h"

#include <math.h>
#include <stdlib.h>

/* Other programs only ever add time, so the least of several passes is nearest the truth. */
enum { MAX_PASSES = 9 };
static const double PATIENCE_SECONDS = 1;

typedef struct pass {
  mote_bench *bench;
  mote_world *world;
  mote_instance instance;
  int frame_count;
  double *least_update, *least_build; /* by frame, over the passes */
} pass;

static double read_clock(void *user) {
  (void)user;
  return mote_clock_seconds();
}

static mote_stats stats_of(const pass *run, int row) {
  bool is_total = row == run->bench->row_count - 1;
  return *mote_instance_stats(run->world, run->instance, is_total ? MOTE_ALL_EMITTERS : row);
}

static void play_frame(pass *run, int frame, const mote_camera *camera) {
  mote_bench *bench = run->bench;
  double began = mote_clock_seconds();
  mote_world_update(run->world, 1.0 / MOTE_BENCH_FPS);
  double updated = mote_clock_seconds();
  size_t batches = mote_world_build_batches(run->world, camera);
  run->least_build[frame] = fmin(run->least_build[frame], mote_clock_seconds() - updated);
  run->least_update[frame] = fmin(run->least_update[frame], updated - began);
  bench->most_batches = batches > bench->most_batches ? batches : bench->most_batches;
  for (int i = 0; i < bench->row_count; i++) {
    mote_bench_row *row = &bench->rows[i];
    mote_stats stats = stats_of(run, i);
    row->mean_live = (frame ? row->mean_live : 0) + (double)stats.live / run->frame_count;
    row->state_bytes = stats.state_bytes > row->state_bytes ? stats.state_bytes : row->state_bytes;
  }
}

static void play_pass(pass *run, mote_progress *progress) {
  mote_bench *bench = run->bench;
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, (mote_vec3){3, 3, 10}, (mote_vec3){0, 1, 0});
  run->instance = mote_play_start(bench->play, run->world, bench->effect);
  mote_instance_seek(run->world, run->instance, bench->stretch.settled);
  mote_stats *before = mote_heap_array((size_t)bench->row_count, sizeof *before);
  for (int i = 0; i < bench->row_count; i++) {
    before[i] = stats_of(run, i);
  }
  for (int frame = 0; frame < run->frame_count; frame++) {
    play_frame(run, frame, &camera);
    mote_progress_update(progress, (size_t)frame + 1);
  }
  for (int i = 0; i < bench->row_count; i++) {
    mote_bench_row *row = &bench->rows[i];
    mote_stats after = stats_of(run, i);
    row->peak = after.peak;
    row->skipped = after.skipped;
    row->update =
        fmin(row->update, (after.update_seconds - before[i].update_seconds) / run->frame_count);
    row->build =
        fmin(row->build, (after.build_seconds - before[i].build_seconds) / run->frame_count);
  }
  free(before);
  mote_instance_destroy(run->world, run->instance);
}

/* The total is timed from outside, so it includes what belongs to no emitter. */
static void sum_frames(const pass *run) {
  mote_bench_row *total = &run->bench->rows[run->bench->row_count - 1];
  total->update = total->build = 0;
  for (int frame = 0; frame < run->frame_count; frame++) {
    total->update += run->least_update[frame] / run->frame_count;
    total->build += run->least_build[frame] / run->frame_count;
    run->bench->worst_frame =
        fmax(run->bench->worst_frame, run->least_update[frame] + run->least_build[frame]);
  }
}

static double *unmeasured(int count) {
  double *times = mote_heap_array((size_t)count, sizeof *times);
  for (int i = 0; i < count; i++) {
    times[i] = NAN;
  }
  return times;
}

void mote_bench_simulate(mote_bench *bench) {
  mote_pool *pool = bench->threads > 1 ? mote_pool_create(bench->threads) : NULL;
  mote_world_def def = mote_default_world_def();
  def.clock = read_clock;
  if (pool) {
    mote_pool_attach(pool, &def);
  }
  int frames = (int)fmax(1, round(bench->stretch.length * MOTE_BENCH_FPS));
  pass run = {bench,  mote_world_create(&def), {0, 0},
              frames, unmeasured(frames),      unmeasured(frames)};
  if (!run.world) {
    mote_heap_exhausted();
  }
  bench->simd = mote_world_simd(run.world);
  mote_progress progress = mote_progress_begin("timing", (size_t)frames);
  int passes = 0;
  do {
    play_pass(&run, &progress);
  } while (++passes < MAX_PASSES && mote_clock_seconds() - progress.began < PATIENCE_SECONDS);
  mote_progress_clear();
  sum_frames(&run);
  free(run.least_update);
  free(run.least_build);
  mote_world_destroy(run.world);
  mote_pool_destroy(pool);
}

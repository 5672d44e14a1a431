#include "cli/bench/measure.h"
#include "os/platform.h"
#include "os/pool.h"
#include "os/terminal.h"

#include <math.h>
#include <stdlib.h>

/* Other programs only ever add time. So the stretch is cut into slices of a frame or more, and each
 * slice counts at the least that it took in any pass. */
enum { MAX_PASSES = 9, MAX_SLICES = 600 };
static const double PATIENCE_SECONDS = 1;

typedef struct spent {
  double update, build;
} spent;

typedef struct timer {
  mote_bench *bench;
  mote_world *world;
  mote_instance instance;
  int frame_count, slice_count;
  spent total;   /* timed from outside, so it includes what belongs to no emitter */
  spent *marks;  /* by row: what had been spent when this slice began */
  spent *slices; /* by slice, then row */
} timer;

static double read_clock(void *user) {
  (void)user;
  return mote_clock_seconds();
}

static bool is_total(const timer *run, int row) { return row == run->bench->row_count - 1; }

static const mote_stats *stats_of(const timer *run, int row) {
  return mote_instance_stats(run->world, run->instance,
                             is_total(run, row) ? MOTE_ALL_EMITTERS : row);
}

static spent spent_by(const timer *run, int row) {
  const mote_stats *stats = stats_of(run, row);
  return is_total(run, row) ? run->total : (spent){stats->update_seconds, stats->build_seconds};
}

static spent *slice_of(const timer *run, int slice, int row) {
  return &run->slices[slice * run->bench->row_count + row];
}

static int first_frame_of(const timer *run, int slice) {
  return slice * run->frame_count / run->slice_count;
}

static void play_frame(timer *run, int frame) {
  mote_bench *bench = run->bench;
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, (mote_vec3){3, 3, 10}, (mote_vec3){0, 1, 0});
  double began = mote_clock_seconds();
  mote_world_update(run->world, 1.0 / MOTE_BENCH_FPS);
  double updated = mote_clock_seconds();
  size_t batches = mote_world_build_batches(run->world, &camera);
  run->total.build += mote_clock_seconds() - updated;
  run->total.update += updated - began;
  bench->most_batches = batches > bench->most_batches ? batches : bench->most_batches;
  for (int i = 0; i < bench->row_count; i++) {
    mote_bench_row *row = &bench->rows[i];
    const mote_stats *stats = stats_of(run, i);
    row->mean_live = (frame ? row->mean_live : 0) + (double)stats->live / run->frame_count;
    row->state_bytes =
        stats->state_bytes > row->state_bytes ? stats->state_bytes : row->state_bytes;
    row->peak = stats->peak;
    row->skipped = stats->skipped;
  }
}

static void play_slice(timer *run, int slice, bool is_first_pass) {
  for (int row = 0; row < run->bench->row_count; row++) {
    run->marks[row] = spent_by(run, row);
  }
  for (int frame = first_frame_of(run, slice); frame < first_frame_of(run, slice + 1); frame++) {
    play_frame(run, frame);
  }
  for (int row = 0; row < run->bench->row_count; row++) {
    spent now = spent_by(run, row);
    spent *least = slice_of(run, slice, row);
    least->update =
        fmin(is_first_pass ? HUGE_VAL : least->update, now.update - run->marks[row].update);
    least->build = fmin(is_first_pass ? HUGE_VAL : least->build, now.build - run->marks[row].build);
  }
}

static void play_passes(timer *run) {
  const mote_bench *bench = run->bench;
  mote_progress progress = mote_progress_begin("timing", (size_t)run->slice_count);
  int passes = 0;
  do {
    run->instance = mote_play_start(bench->play, run->world, bench->effect);
    mote_instance_seek(run->world, run->instance, bench->stretch.settled);
    for (int slice = 0; slice < run->slice_count; slice++) {
      play_slice(run, slice, passes == 0);
      mote_progress_update(&progress, (size_t)slice + 1);
    }
    mote_instance_destroy(run->world, run->instance);
  } while (++passes < MAX_PASSES && mote_clock_seconds() - progress.began < PATIENCE_SECONDS);
  mote_progress_clear();
}

static void sum_slices(const timer *run) {
  mote_bench *bench = run->bench;
  for (int slice = 0; slice < run->slice_count; slice++) {
    for (int row = 0; row < bench->row_count; row++) {
      bench->rows[row].update += slice_of(run, slice, row)->update / run->frame_count;
      bench->rows[row].build += slice_of(run, slice, row)->build / run->frame_count;
    }
    const spent *total = slice_of(run, slice, bench->row_count - 1);
    int frames = first_frame_of(run, slice + 1) - first_frame_of(run, slice);
    bench->worst_frame = fmax(bench->worst_frame, (total->update + total->build) / frames);
  }
}

void mote_bench_simulate(mote_bench *bench) {
  mote_pool *pool = bench->threads > 1 ? mote_pool_create(bench->threads) : NULL;
  mote_world_def def = mote_default_world_def();
  def.allocator = mote_heap_allocator();
  def.clock = read_clock;
  if (pool) {
    mote_pool_attach(pool, &def);
  }
  int frames = (int)fmax(1, round(bench->stretch.length * MOTE_BENCH_FPS));
  int slices = frames < MAX_SLICES ? frames : MAX_SLICES;
  size_t rows = (size_t)bench->row_count;
  timer run = {.bench = bench,
               .world = mote_world_create(&def),
               .frame_count = frames,
               .slice_count = slices,
               .marks = mote_heap_array(rows, sizeof(spent)),
               .slices = mote_heap_array(rows * (size_t)slices, sizeof(spent))};
  if (!run.world) {
    mote_heap_exhausted();
  }
  bench->simd = mote_world_simd(run.world);
  play_passes(&run);
  sum_slices(&run);
  free(run.marks);
  free(run.slices);
  mote_world_destroy(run.world);
  mote_pool_destroy(pool);
}

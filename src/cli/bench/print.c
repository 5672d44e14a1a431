#include "cli/bench/print.h"

#include "base/maths.h"
#include "base/number.h"
#include "os/json_print.h"
#include "os/terminal.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *row_name(const mote_bench *bench, int row) {
  return row < bench->row_count - 1 ? mote_effect_emitter_path(bench->effect, row) : "total";
}

static int width_of(const char *name) { return (int)mote_utf8_count(name, strlen(name)); }

static void print_cell(double value, int decimals) {
  if (mote_is_nan(value)) {
    printf(" %9s", "-");
  } else {
    printf(" %9.*f", decimals, value);
  }
}

static void print_row(const mote_bench *bench, int index, int name_width) {
  const mote_bench_row *row = &bench->rows[index];
  mote_print_text(stdout, row_name(bench, index));
  printf("%*s", name_width - width_of(row_name(bench, index)), "");
  print_cell(row->mean_live, 0);
  print_cell((double)row->peak, 0);
  print_cell(row->update * 1e3, 4);
  print_cell(row->build * 1e3, 4);
  print_cell(row->draw * 1e3, 2);
  print_cell(row->overdraw, 2);
  print_cell((double)row->state_bytes / 1024, 1);
  putchar('\n');
}

static void print_notes(const mote_bench *bench) {
  const mote_bench_row *total = &bench->rows[bench->row_count - 1];
  printf("\nSimulation takes %.2g%% of a frame at %d fps; its worst frame is %.3g ms.\n",
         (total->update + total->build) * MOTE_BENCH_FPS * 100, MOTE_BENCH_FPS,
         bench->worst_frame * 1e3);
  printf("It was timed from %.4g s to %.4g s, with %s on %d thread%s.\n", bench->stretch.settled,
         bench->stretch.settled + bench->stretch.length, mote_simd_names[bench->simd],
         bench->threads, bench->threads == 1 ? "" : "s");
  printf("Drawing takes up to %zu call%s.\n", bench->most_batches,
         bench->most_batches == 1 ? "" : "s");
  if (bench->renderer) {
    printf("It was timed at %.4g s, at %dx%d on %s.\n", bench->stretch.fullest, bench->width,
           bench->height, bench->renderer);
    if (strstr(bench->renderer, "llvmpipe") || strstr(bench->renderer, "softpipe")) {
      puts("That is a software renderer: its times say little about a GPU's.");
    }
  }
  if (total->skipped > 0) {
    printf("%" PRIu64 " births were skipped at a limit such as max_particles.\n", total->skipped);
  }
}

void mote_bench_print_table(const mote_bench *bench) {
  int name_width = width_of("emitter");
  for (int i = 0; i < bench->row_count; i++) {
    int width = width_of(row_name(bench, i));
    name_width = width > name_width ? width : name_width;
  }
  static const char *const headings[2][8] = {
      {"", "mean", "peak", "update", "batches", "draw", "overdraw", "memory"},
      {"emitter", "particles", "particles", "ms", "ms", "ms", "screens", "KiB"}};
  for (size_t line = 0; line < 2; line++) {
    printf("%-*s", name_width, headings[line][0]);
    for (size_t column = 1; column < MOTE_COUNT_OF(headings[line]); column++) {
      printf(" %9s", headings[line][column]);
    }
    putchar('\n');
  }
  for (int i = 0; i < bench->row_count; i++) {
    print_row(bench, i, name_width);
  }
  print_notes(bench);
}

static void put_measure(cJSON *object, const char *key, double value) {
  mote_put_number(object, key, mote_number_rounded(value, 5));
}

static cJSON *describe_row(const mote_bench *bench, int index) {
  const mote_bench_row *row = &bench->rows[index];
  cJSON *object = mote_put_object(NULL, NULL);
  mote_put_text(object, "name", row_name(bench, index));
  mote_put_count(object, "peak_particles", row->peak);
  mote_put_count(object, "skipped", row->skipped);
  mote_put_count(object, "memory_bytes", row->state_bytes);
  put_measure(object, "mean_particles", row->mean_live);
  put_measure(object, "update_ms", row->update * 1e3);
  put_measure(object, "batches_ms", row->build * 1e3);
  put_measure(object, "draw_ms", row->draw * 1e3);
  put_measure(object, "overdraw", row->overdraw);
  return object;
}

void mote_bench_print_json(const mote_bench *bench) {
  cJSON *root = mote_put_object(NULL, NULL);
  mote_put_text(root, "simd", mote_simd_names[bench->simd]);
  mote_put_int(root, "threads", bench->threads);
  mote_put_count(root, "draw_calls", bench->most_batches);
  put_measure(root, "start", bench->stretch.settled);
  put_measure(root, "duration", bench->stretch.length);
  put_measure(root, "worst_frame_ms", bench->worst_frame * 1e3);
  mote_put_text(root, "renderer", bench->renderer);
  mote_put(root, "total", describe_row(bench, bench->row_count - 1));
  mote_put_list(root, "emitters");
  mote_json_stream stream = {.file = stdout};
  mote_json_stream_begin(&stream, root);
  for (int i = 0; i < bench->row_count - 1; i++) {
    mote_json_stream_add(&stream, describe_row(bench, i));
  }
  mote_json_stream_end(&stream);
}

#include "cli/bench/print.h"

#include "base/maths.h"
#include "base/number.h"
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

static void add_member(mote_text *json, const char *key, double value) {
  mote_text_printf(json, ", \"%s\": %s", key,
                   mote_is_finite(value) ? mote_number_rounded(value, 5).text : "null");
}

static void add_row(mote_text *json, const mote_bench *bench, int index) {
  const mote_bench_row *row = &bench->rows[index];
  mote_text_add(json, "{\"name\": ");
  mote_text_add_json(json, row_name(bench, index));
  mote_text_printf(
      json, ", \"peak_particles\": %" PRIu64 ", \"skipped\": %" PRIu64 ", \"memory_bytes\": %zu",
      row->peak, row->skipped, row->state_bytes);
  add_member(json, "mean_particles", row->mean_live);
  add_member(json, "update_ms", row->update * 1e3);
  add_member(json, "batches_ms", row->build * 1e3);
  add_member(json, "draw_ms", row->draw * 1e3);
  add_member(json, "overdraw", row->overdraw);
  mote_text_add(json, "}");
}

void mote_bench_print_json(const mote_bench *bench) {
  mote_text json = {0};
  mote_text_printf(&json, "{\"simd\": \"%s\", \"threads\": %d, \"draw_calls\": %zu",
                   mote_simd_names[bench->simd], bench->threads, bench->most_batches);
  add_member(&json, "start", bench->stretch.settled);
  add_member(&json, "duration", bench->stretch.length);
  add_member(&json, "worst_frame_ms", bench->worst_frame * 1e3);
  mote_text_add(&json, ", \"renderer\": ");
  (bench->renderer ? mote_text_add_json : mote_text_add)(&json, bench->renderer ? bench->renderer
                                                                                : "null");
  mote_text_add(&json, ",\n \"total\": ");
  add_row(&json, bench, bench->row_count - 1);
  mote_text_add(&json, ",\n \"emitters\": [");
  for (int i = 0; i < bench->row_count - 1; i++) {
    mote_text_add(&json, i ? ",\n  " : "\n  ");
    add_row(&json, bench, i);
  }
  printf("%s\n]}\n", mote_text_string(&json));
  mote_text_destroy(&json);
}

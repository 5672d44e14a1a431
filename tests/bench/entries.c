#include "bench/entries.h"

#include <stdlib.h>
#include <string.h>

const entry entries[ENTRY_COUNT] = {
    [FOUNTAIN] = {"fountain", 240, {"fountain.json", .load = 1}},
    [HAND] = {"hand-loop", 240, {.load = 1}},
    [LOVE] = {"love", 20, {.script = "love"}},
    [JITTER] = {"jitter", 240, {"fountain.json", .load = 1, .jitter = 0.5f}},
    [LOVE_JITTER] = {"love-jitter", 10, {.jitter = 0.5f, .script = "love"}},
    [WASM] = {"wasm", 120, {.script = "web/mote.mjs"}},
    [QUARKS] = {"quarks", 5, {.script = "web/quarks.mjs"}},
    [UNEVEN] = {"between-steps", 240, {"fountain.json", .load = 1, .between_steps = true}},
    [SSE2] = {"sse2", 120, {"fountain.json", .load = 1, .simd = MOTE_SIMD_SSE2}},
    [SCALAR] = {"scalar", 60, {"fountain.json", .load = 1, .simd = MOTE_SIMD_SCALAR}},
    [STORM] = {"storm", 60, {"storm.json", .load = 1}},
    [SORTED] = {"sorted", 60, {"sorted.json", .load = 1}},
    [TERRAIN] = {"terrain", 20, {"terrain.json", .load = 1, .since_1_1 = true}},
    [SMALL_CROWD] = {"neighbors-20k", 20, {"neighbors.json", .load = 0.2f, .since_1_1 = true}},
    [LARGE_CROWD] = {"neighbors-200k", 3, {"neighbors.json", .load = 2, .since_1_1 = true}},
    [MANY] = {"2000x50", 60, {"fountain.json", .load = 0.0005f, .instances = 2000}},
    [INSTANCES] = {"1000-instances", 60, {"fountain.json", .load = 0.0005f, .instances = 1000}},
    [COPIES] = {"1000-copies", 60, {"copies.json", .load = 0.0005f, .since_1_1 = true}},
    [MILLION] = {"1-million", 20, {"fountain.json", .load = 10}},
    [TEN_MILLION] = {"10-million", 3, {"fountain.json", .load = 100}},
    [HAND_TEN_MILLION] = {"hand-10-million", 3, {.load = 100}},
    [ONE_THREAD] = {"storm-1-thread", 10, {"storm.json", .load = 10, .threads = 1}},
    [TWO_THREADS] = {"storm-2-threads", 10, {"storm.json", .load = 10, .threads = 2}},
};

bool is_chosen(entry_id id, char **names) {
  bool chosen = !*names;
  for (; *names; names++) {
    chosen |= strcmp(*names, entries[id].name) == 0;
  }
  return chosen;
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void sort_rounds(double rounds[ROUNDS]) { qsort(rounds, ROUNDS, sizeof *rounds, compare_doubles); }

/* What a particle costs a frame. Contestants take turns, so that a machine's moods touch all alike,
 * and each figure is the median of its rounds. With names as arguments, runs only those. */
#include "bench/entries.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct result {
  contestant *player;
  double rounds[ROUNDS];
  runtime_facts facts;
} result;

static result results[ENTRY_COUNT];

static double cost(entry_id id) {
  return results[id].player ? results[id].rounds[ROUNDS / 2] : NAN;
}

static contestant *open_entry(entry_id id, char **argv) {
  const workload *load = &entries[id].load;
  if (!is_chosen(id, argv + 1) || !mote_simd_available(load->simd)) {
    return NULL;
  }
  return load->file     ? runtime_open(load, NULL)
         : load->script ? child_open(load)
                        : hand_loop_open(load->load);
}

static void print_ratio(const char *what, double ratio, const char *bound, double target) {
  if (!isnan(ratio)) {
    bool met = strcmp(bound, "at least") == 0 ? ratio >= target : ratio <= target;
    printf("%-44s %6.2fx  %s %g: %s\n", what, ratio, bound, target, met ? "met" : "MISSED");
  }
}

static void print_targets(void) {
  double fountain = cost(FOUNTAIN);
  print_ratio("LÖVE / fountain", cost(LOVE) / fountain, "at least", 15);
  print_ratio("fountain / hand-written loop", fountain / cost(HAND), "at most", 1.5);
  print_ratio("LÖVE / fountain, with jitter", cost(LOVE_JITTER) / cost(JITTER), "at least", 50);
  print_ratio("WebAssembly / fountain", cost(WASM) / fountain, "at most", 3);
  print_ratio("three.quarks / WebAssembly", cost(QUARKS) / cost(WASM), "at least", 20);
  print_ratio("scalar / fountain", cost(SCALAR) / fountain, "at least", 2.5);
  print_ratio("storm / fountain", cost(STORM) / fountain, "at most", 6);
  print_ratio("sorted / fountain", cost(SORTED) / fountain, "at most", 4);
  print_ratio("rain on 100,000 triangles / fountain", cost(TERRAIN) / fountain, "at most", 25);
  print_ratio("20,000 neighbors / fountain", cost(SMALL_CROWD) / fountain, "at most", 60);
  print_ratio("200,000 neighbors / fountain", cost(LARGE_CROWD) / fountain, "at most", 60);
  print_ratio("2,000 instances of 50 / fountain", cost(MANY) / fountain, "at most", 3);
  print_ratio("1,000 copies / 1,000 instances", cost(COPIES) / cost(INSTANCES), "at most", 1);
  print_ratio("1 million / fountain", cost(MILLION) / fountain, "at most", 2.5);
  print_ratio("10 million / fountain", cost(TEN_MILLION) / fountain, "at most", 2.5);
  print_ratio("storm at 1 million, one thread / two", cost(ONE_THREAD) / cost(TWO_THREADS),
              "at least", 1.6);
  if (results[ONE_THREAD].player && results[TWO_THREADS].player) {
    printf("hashes on one thread and two: %s\n",
           results[ONE_THREAD].facts.hash == results[TWO_THREADS].facts.hash ? "equal"
                                                                             : "DIFFERENT");
  }
}

static void finish_entry(entry_id id) {
  result *r = &results[id];
  sort_rounds(r->rounds);
  printf("%-16s %8.2f %8.2f", entries[id].name, cost(id), r->rounds[0]);
  if (entries[id].load.file) {
    r->facts = runtime_facts_of(r->player);
    printf(" %12.1f %12zu", r->facts.bytes_a_particle, r->facts.allocations);
  }
  printf("\n");
  r->player->close(r->player);
}

int main(int argc, char **argv) {
  for (int id = 0; id < ENTRY_COUNT; id++) {
    results[id].player = open_entry((entry_id)id, argv);
  }
  for (int round = 0; round < ROUNDS; round++) {
    for (int id = 0; id < ENTRY_COUNT; id++) {
      contestant *player = results[id].player;
      results[id].rounds[round] = player ? player->play(player, entries[id].frames) : 0;
    }
  }
  printf("%-16s %8s %8s %12s %12s\n", "ns a particle", "median", "best", "state bytes",
         "allocations");
  for (int id = 0; id < ENTRY_COUNT; id++) {
    if (results[id].player) {
      finish_entry((entry_id)id);
    } else if (argc < 2) {
      printf("%-16s cannot run here\n", entries[id].name);
    }
  }
  print_targets();
  return 0;
}

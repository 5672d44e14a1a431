/* compare OLD NEW [NAME...]: two shared libmotes take turns at each workload. A ratio is taken in
 * each round, so that a slow spell of the machine touches both of its halves. */
#include "bench/entries.h"

#include <stdio.h>

static void compare(const entry *played, char **libraries) {
  contestant *players[] = {runtime_open(&played->load, libraries[0]),
                           runtime_open(&played->load, libraries[1])};
  double costs[2][ROUNDS];
  double ratios[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    for (int turn = 0; turn < 2; turn++) {
      int who = (round + turn) % 2;
      costs[who][round] = players[who]->play(players[who], played->frames);
    }
    ratios[round] = costs[1][round] / costs[0][round];
  }
  bool same = runtime_facts_of(players[0]).hash == runtime_facts_of(players[1]).hash;
  for (int who = 0; who < 2; who++) {
    sort_rounds(costs[who]);
    players[who]->close(players[who]);
  }
  sort_rounds(ratios);
  printf("%-16s %8.2f %8.2f %8.2fx %6.2f to %.2f  %s\n", played->name, costs[0][ROUNDS / 2],
         costs[1][ROUNDS / 2], ratios[ROUNDS / 2], ratios[ROUNDS / 4],
         ratios[ROUNDS - 1 - ROUNDS / 4], same ? "equal" : "DIFFERENT");
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: bench_compare OLD_LIBRARY NEW_LIBRARY [NAME...]\n", stderr);
    return 2;
  }
  printf("%-16s %8s %8s %9s %14s  %s\n", "ns a particle", "1.0", "now", "now / 1.0", "middle half",
         "hashes");
  for (int id = 0; id < ENTRY_COUNT; id++) {
    const workload *load = &entries[id].load;
    if (load->file && !load->since_1_1 && mote_simd_available(load->simd) &&
        is_chosen((entry_id)id, argv + 3)) {
      compare(&entries[id], argv + 1);
    }
  }
  return 0;
}

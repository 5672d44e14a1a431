/* What the benchmarks of the runtime play. */
#ifndef MOTE_TESTS_BENCH_ENTRIES_H
#define MOTE_TESTS_BENCH_ENTRIES_H

#include "bench/contestant.h"

enum { ROUNDS = 11 };

typedef enum entry_id {
  FOUNTAIN,
  HAND,
  LOVE,
  JITTER,
  LOVE_JITTER,
  WASM,
  QUARKS,
  UNEVEN,
  SSE2,
  SCALAR,
  STORM,
  SORTED,
  TERRAIN,
  SMALL_CROWD,
  LARGE_CROWD,
  MANY,
  INSTANCES,
  COPIES,
  MILLION,
  TEN_MILLION,
  HAND_TEN_MILLION,
  ONE_THREAD,
  TWO_THREADS,
  ENTRY_COUNT
} entry_id;

typedef struct entry {
  const char *name;
  int frames; /* in a round */
  workload load;
} entry;

extern const entry entries[ENTRY_COUNT];

/* `names` ends with NULL. If it is empty, all are chosen. */
bool is_chosen(entry_id id, char **names);

void sort_rounds(double rounds[ROUNDS]);

#endif

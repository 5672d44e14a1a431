#include "bench/contestant.h"

#include <time.h>

static double seconds_of(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double seconds_of_this_thread(void) { return seconds_of(CLOCK_THREAD_CPUTIME_ID); }
double seconds_on_the_wall(void) { return seconds_of(CLOCK_MONOTONIC); }

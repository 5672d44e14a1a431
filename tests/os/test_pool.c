#include "os/platform.h"
#include "os/pool.h"
#include "support/test.h"

#include <stdatomic.h>

enum { MAX_TASKS = 40 };

static void count_run(void *runs, int index) { ((int *)runs)[index]++; }

TEST(every_task_runs_exactly_once) {
  uint32_t seed = 1;
  for (int threads = 1; threads <= 4; threads++) {
    mote_pool *pool = mote_pool_create(threads);
    assert_int_equal(mote_pool_thread_count(pool), threads);
    for (int round = 0; round < 150; round++) {
      int runs[MAX_TASKS] = {0};
      int count = (int)test_random(&seed, MAX_TASKS);
      mote_pool_run(pool, count_run, runs, count);
      for (int i = 0; i < MAX_TASKS; i++) {
        assert_int_equal(runs[i], i < count);
      }
    }
    mote_pool_destroy(pool);
  }
}

/* Ends only if all three tasks are running at once. */
static void meet(void *arrivals, int index) {
  (void)index;
  atomic_int *count = arrivals;
  for (++*count; *count < 3;) {
    mote_clock_sleep(0.001);
  }
}

TEST(sleeping_workers_wake_and_run_together) {
  mote_pool *pool = mote_pool_create(3);
  mote_clock_sleep(0.02);
  atomic_int arrivals = 0;
  mote_pool_run(pool, meet, &arrivals, 3);
  assert_int_equal(arrivals, 3);
  mote_pool_destroy(pool);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_task_runs_exactly_once),
                                     cmocka_unit_test(sleeping_workers_wake_and_run_together)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Automatic quality under a simulated load, the timeline's clock, and the camera. */
#include "support/test.h"

#include "viewer/model/auto_quality.h"
#include "viewer/model/navigate.h"
#include "viewer/model/transport.h"

enum { TARGET_FPS = 50, LIFE_SLOTS = 200 };

#define BUDGET (1.0 / TARGET_FPS)
#define LIFETIME 2.0

/* A frame costs a fixed time plus a share for the live particles, each of which was born at the
 * quality of its own moment, with a tenth of noise. */
typedef struct machine {
  mote_auto_quality auto_quality;
  double born[LIFE_SLOTS];
  double now;
  int64_t slot;
  uint32_t seed;
  int changes, reversals;
  double last_change, work;
} machine;

static machine start_machine(void) {
  machine m = {.auto_quality = mote_auto_quality_start(TARGET_FPS)};
  for (int i = 0; i < LIFE_SLOTS; i++) {
    m.born[i] = 1;
  }
  return m;
}

static void run_frame(machine *m, double full_cost, double stall) {
  double live = 0;
  for (int i = 0; i < LIFE_SLOTS; i++) {
    live += m->born[i] / LIFE_SLOTS;
  }
  m->work = 0.002 + full_cost * live;
  double work = m->work * test_uniform(&m->seed, 0.9, 1.1) + stall;
  double elapsed = fmax(work, 1.0 / 60);
  double before = m->auto_quality.quality;
  m->now += elapsed;
  for (; (double)m->slot * LIFETIME / LIFE_SLOTS < m->now; m->slot++) {
    m->born[m->slot % LIFE_SLOTS] = before;
  }
  mote_auto_quality_observe(&m->auto_quality, work, elapsed, LIFETIME);
  double change = m->auto_quality.quality - before;
  m->changes += change != 0;
  m->reversals += change * m->last_change < 0;
  m->last_change = change != 0 ? change : m->last_change;
}

static void run_for(machine *m, double seconds, double full_cost) {
  for (double end = m->now + seconds; m->now < end;) {
    run_frame(m, full_cost, 0);
  }
}

TEST(any_steady_overload_settles_inside_the_budget_and_recovers) {
  for (int step = 0; step < 40; step++) {
    double full_cost = BUDGET * (1 + 0.25 * step);
    machine m = start_machine();
    run_for(&m, 20, full_cost);
    assert_true(m.work < BUDGET && m.work > 0.55 * BUDGET);
    int changes = m.changes;
    run_for(&m, 120, full_cost);
    assert_int_equal(m.changes, changes);
    assert_int_equal(m.reversals, 0);
    run_for(&m, 20, BUDGET / 4);
    assert_near(m.auto_quality.quality, 1, 0);
    assert_int_equal(m.reversals, 1);
  }
}

TEST(a_stall_now_and_then_changes_nothing) {
  machine m = start_machine();
  for (int frame = 0; frame < 3000; frame++) {
    run_frame(&m, BUDGET * 0.6, frame % 100 == 0 ? 1.5 : 0);
  }
  assert_int_equal(m.changes, 0);
}

TEST(a_load_that_comes_in_waves_stops_moving_it) {
  machine m = start_machine();
  int early_changes = 0;
  for (int wave = 0; wave < 40; wave++) {
    run_for(&m, 4, BUDGET * 3);
    run_for(&m, 5, BUDGET / 2);
    early_changes = wave == 5 ? m.changes : early_changes;
  }
  assert_int_equal(m.changes, early_changes);
  assert_true(m.reversals <= 2 && m.auto_quality.quality < 0.4);
}

TEST(the_clock_pauses_scales_loops_and_replays) {
  mote_transport transport = {.speed = 0.5, .paused = true};
  assert_int_equal(mote_transport_advance(&transport, 0.1, false), MOTE_ADVANCE_NONE);
  transport.paused = false;
  mote_transport_advance(&transport, 0.1, false);
  assert_near(transport.time, 0.05, 1e-12);
  mote_transport_advance(&transport, 1000, false);
  assert_near(transport.time, 0.25, 1e-12);

  assert_int_equal(mote_transport_advance(&transport, 0.3, true), MOTE_ADVANCE_FORWARD);
  assert_int_equal(mote_transport_advance(&transport, 0.3, true), MOTE_ADVANCE_REPLAYED);
  assert_near(transport.time, 0, 0);

  transport = (mote_transport){.time = 1.95, .speed = 1, .loop_begin = 1, .loop_end = 2};
  assert_int_equal(mote_transport_advance(&transport, 0.1, false), MOTE_ADVANCE_LOOPED);
  assert_near(transport.time, 1, 0);
  assert_near(mote_transport_stepped(&transport, -1, 50), 0.98, 1e-12);
  assert_near(mote_transport_stepped(&transport, -99, 50), 0, 0);
}

TEST(walking_stays_level_and_looking_keeps_the_eye_still) {
  mote_view view = {.position = {0, 3, 4}, .fov = 90};
  mote_navigate_walk(&view, mote_v3(1, 0, 2));
  assert_near(mote_v3_length(mote_v3_sub(view.position, mote_v3(1, 3, 2))), 0, 1e-5);

  view = (mote_view){.position = {0, 0, 4}, .fov = 90};
  mote_navigate_look(&view, 90, 30);
  assert_near(view.position.z, 4, 1e-5);
  assert_near(view.target.x, -4 * cos(MOTE_PI / 6), 1e-4);
  assert_near(view.target.y, 2, 1e-4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_steady_overload_settles_inside_the_budget_and_recovers),
      cmocka_unit_test(a_stall_now_and_then_changes_nothing),
      cmocka_unit_test(a_load_that_comes_in_waves_stops_moving_it),
      cmocka_unit_test(the_clock_pauses_scales_loops_and_replays),
      cmocka_unit_test(walking_stays_level_and_looking_keeps_the_eye_still),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

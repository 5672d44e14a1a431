/* Prewarms that are spread over frames end where they would have. */
#include "sim/rig.h"

enum { TORCHES = 6 };

#define TORCH "'release_rate': '40 + 20 * noise(time)', 'prewarm': 2, 'variance': 1"

typedef struct row_of_torches {
  mote_world *world;
  mote_instance torches[TORCHES];
} row_of_torches;

static row_of_torches light(mote_effect *effect, double budget) {
  row_of_torches row = {.world = mote_world_create(NULL)};
  mote_world_set_prewarm_budget(row.world, budget);
  for (int i = 0; i < TORCHES; i++) {
    mote_instance_def def = mote_default_instance_def();
    def.seed = (uint32_t)i;
    def.transform.position.x = (float)(100 * i);
    def.event_mask = i % 2 ? MOTE_EVENT_DEATH : 0;
    row.torches[i] = mote_instance_create(row.world, effect, &def);
  }
  return row;
}

/* A bit for each torch that is drawn. */
static unsigned shown(mote_world *world) {
  unsigned torches = 0;
  for (size_t i = 0, count = mote_world_build_batches(world, NULL); i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    for (size_t k = 0; k < batch->count; k++) {
      torches |= 1u << (int)(((const mote_sprite *)batch->items)[k].position.x / 100 + 0.5f);
    }
  }
  return torches;
}

static void update_both(const row_of_torches rows[2]) {
  mote_world_update(rows[0].world, 1.0 / 60);
  mote_world_update(rows[1].world, 1.0 / 60);
}

static void assert_same_and_end(const row_of_torches rows[2]) {
  for (int i = 0; i < TORCHES; i++) {
    assert_true(mote_instance_hash(rows[0].world, rows[0].torches[i]) ==
                mote_instance_hash(rows[1].world, rows[1].torches[i]));
  }
  mote_world_destroy(rows[0].world);
  mote_world_destroy(rows[1].world);
}

TEST(an_update_starts_what_fits_and_at_least_one) {
  static const struct {
    double budget;
    unsigned shown[3];
  } cases[] = {{4.5, {0x3, 0xf, 0x3f}}, {0.1, {0x1, 0x3, 0x7}}, {0, {0x3f, 0x3f, 0x3f}}};
  mote_effect *effect = rig_load(TORCH);
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
    row_of_torches rows[2] = {light(effect, 0), light(effect, cases[c].budget)};
    assert_int_equal(shown(rows[1].world), cases[c].budget > 0 ? 0 : 0x3f);
    for (int frame = 0; frame < 3; frame++) {
      update_both(rows);
      assert_int_equal(shown(rows[1].world), cases[c].shown[frame]);
    }
    assert_same_and_end(rows);
  }
  mote_effect_release(effect);
}

TEST(one_that_waits_can_be_stopped_and_sought) {
  mote_effect *effect = rig_load(TORCH);
  row_of_torches rows[2] = {light(effect, 0), light(effect, 1)};
  for (int frame = 0; frame < 12; frame++) {
    for (int r = 0; frame == 3 && r < 2; r++) {
      mote_instance_stop(rows[r].world, rows[r].torches[4]);
      mote_instance_seek(rows[r].world, rows[r].torches[5], 1.0 / 60);
    }
    update_both(rows);
  }
  assert_same_and_end(rows);
  mote_effect_release(effect);
}

TEST(an_effect_with_no_prewarm_never_waits) {
  mote_effect *effect = rig_load("'bursts': [{'count': 3}]");
  row_of_torches row = light(effect, 0.001);
  assert_int_equal(shown(row.world), 0x3f);
  mote_world_destroy(row.world);
  mote_effect_release(effect);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_update_starts_what_fits_and_at_least_one),
      cmocka_unit_test(one_that_waits_can_be_stopped_and_sought),
      cmocka_unit_test(an_effect_with_no_prewarm_never_waits),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}

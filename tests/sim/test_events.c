#include "sim/rig.h"

#define RAIN(response)                                                                             \
  "'emitters': {'splash': {'lifetime': 99}, 'ghost': {'lifetime': 99},"                            \
  "'drop': {'release_rate': 97, 'duration': 1, 'lifetime': 3, 'position': [0, 3, 0], 'variance': " \
  "2, 'gravity': [0, -30, 0],"                                                                     \
  "'colliders': [{'type': 'plane', 'space': 'world', 'margin': 0.2, " response "}],"               \
  "'on_collision': [{'emit': 'splash', 'count': 3}], 'on_death': [{'emit': 'ghost'}]}}"

TEST(counts_are_exact_at_any_frame_rate_and_carry_the_contact_point) {
  const char *const effects[] = {RAIN("'response': 'die'"), RAIN("'response': 'stick'"),
                                 RAIN("'bounce': 0")};
  for (int i = 0; i < 6; i++) {
    rig_play(effects[i / 2]);
    rig_run_at(5, i % 2 ? 144 : 20);
    assert_int_equal(rig_read("ghost"), 97);
    assert_int_equal(rig_read("splash"), 3 * 97);
    for (int k = 0; k < rig.count; k++) {
      assert_near(rig.particles[k].position.y, 0, 1e-4);
    }
  }
}

TEST(a_childs_pool_never_runs_out_in_silence) {
  rig_play("'emitters': {'a': {'bursts': [{'count': 10}], 'on_birth': [{'emit': 'b', 'count': "
           "10}]}, 'b': {'max_particles': 25}}");
  assert_int_equal(rig_read("b"), 25);
  assert_int_equal(rig_stats("b").skipped, 75);
}

TEST(children_start_where_and_when_the_parent_died_with_what_they_inherit) {
  rig_play("'emitters': {'a': {'bursts': [{'count': 1}], 'lifetime': 0.505, 'velocity': [10, 0, "
           "0], 'size': 2, 'color': [1, 0.5, 0],"
           "'size_over_life': [1, 0], 'on_death': [{'emit': 'b', 'inherit': {'velocity': 0.1, "
           "'color': true, 'size': true}}]},"
           "'b': {'size': 0.3, 'color': [0.5, 0.5, 0.5], 'delay': 0.25}}");
  rig_run(1);
  assert_int_equal(rig_read("b"), 1);
  assert_near(rig.particles[0].age, 0.245, 1e-5);
  assert_vector(rig.particles[0].position, 5.05 + 0.245, 0, 0, 1e-4);
  assert_near(rig.particles[0].width, 0.6, 1e-6);
  assert_near(rig.particles[0].color[1], 0.25, 1e-6);
}

TEST(a_child_can_take_the_surfaces_normal_as_its_up) {
  rig_play("'emitters': {'a': {" ONE
           "'velocity': [5, 0, 0], 'on_collision': [{'emit': 'b', 'inherit': {'normal': true}}],"
           "'colliders': [{'type': 'plane', 'point': [1, 0, 0], 'normal': [-1, 0, 0], 'response': "
           "'die'}]}, 'b': {'speed': 2}}");
  assert_int_equal(rig_run(1), 1);
  assert_vector(rig.particles[0].position, 1 - 2 * 0.8, 0, 0, 1e-4);
}

TEST(while_alive_leaves_an_even_trail) {
  rig_play("'emitters': {'a': {'bursts': [{'time': 0.003, 'count': 1}], 'lifetime': 1, 'velocity': "
           "[10, 0, 0],"
           "'while_alive': [{'emit': 'b', 'rate': 250}]}, 'b': {'lifetime': 9}}");
  assert_int_equal(rig_run_at(2, 20), 250);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, k * 0.04, 1e-3);
    assert_near(rig.particles[k].age, 2 - 0.003 - k / 250.0, 1e-4);
  }
}

TEST(chance_is_drawn_once_an_event) {
  rig_play("'emitters': {'a': {'bursts': [{'count': 2000}], 'on_birth': [{'emit': 'b', 'count': 7, "
           "'chance': 0.3}]}, 'b': {}}");
  assert_int_equal(rig_read("b") % 7, 0);
  assert_near(rig.count / 7.0, 600, 70);
}

TEST(every_kind_of_death_is_on_death) {
  const char *const ends[] = {
      "'bounds': {'size': 1}", "'max_particles': 2, 'when_full': 'replace_oldest', 'lifetime': 1",
      "'forces': [{'type': 'attractor', 'center': [1, 0, 0], 'kill_radius': 0.2}]"};
  for (int i = 0; i < 3; i++) {
    rig_play(test_format(
        "'emitters': {'a': {'release_rate': 10, 'duration': 1, 'velocity': [2, 0, 0], %s,"
        "'on_death': [{'emit': 'b'}]}, 'b': {'lifetime': 9}}",
        ends[i]));
    rig_run(2);
    assert_int_equal(rig_read("b"), 10);
  }
}

TEST(the_host_polls_events_and_is_told_of_overflow) {
  mote_world_def world = mote_default_world_def();
  mote_instance_def def = mote_default_instance_def();
  const mote_event_kind kinds[] = {MOTE_EVENT_BIRTH, MOTE_EVENT_COLLISION, MOTE_EVENT_DEATH,
                                   MOTE_EVENT_FINISHED};
  const double times[] = {0, 0.21, 0.505, 31.0 / 60};
  def.event_mask = MOTE_EVENT_BIRTH | MOTE_EVENT_COLLISION | MOTE_EVENT_DEATH | MOTE_EVENT_FINISHED;
  def.user = &def;
  rig_play_with("'bursts': [{'count': 1}], 'lifetime': 0.505, 'velocity': [0, -10, 0],"
                "'colliders': [{'type': 'plane', 'point': [0, -2.1, 0]}]",
                NULL, &def);
  rig_run(1);
  for (int i = 0; i < 4; i++) {
    const mote_event *event = mote_world_poll_event(rig.world);
    require(event);
    assert_int_equal(event->kind, kinds[i]);
    assert_near(event->time, times[i], 1e-5);
    assert_ptr_equal(event->user, &def);
  }
  assert_null(mote_world_poll_event(rig.world));
  world.max_events = 4;
  rig_play_with("'bursts': [{'count': 10}]", &world, &def);
  rig_run(1);
  assert_int_equal(mote_world_dropped_events(rig.world), 6);
}

#define LOCAL_PARENT(child)                                                                        \
  "'emitters': {'a': {'bursts': [{'count': 1}], 'space': 'local', 'lifetime': 0.505,"              \
  "'while_alive': [{'emit': 'b', 'rate': 300}], 'on_death': [{'emit': 'c'}]},"                     \
  "'b': {" child "}, 'c': {" child "}}"

TEST(a_local_parent_leaves_its_children_along_the_hosts_path) {
  rig_play("'position': ['30 * time', 0, 0]," LOCAL_PARENT(""));
  rig_run(1);
  assert_int_equal(rig_read("b"), 152);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, k * 0.1, 1e-3);
  }
  assert_int_equal(rig_read("c"), 1);
  assert_near(rig.particles[0].position.x, 15.15, 1e-3);
}

TEST(a_local_child_stays_with_the_host_while_it_waits) {
  rig_play("'position': ['30 * time', 0, 0]," LOCAL_PARENT("'space': 'local', 'delay': 0.2"));
  assert_int_equal(rig_run(1), 153);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, 30, 1e-3);
  }
}

TEST(while_alive_adds_up_a_changing_rate) {
  rig_play("'emitters': {'a': {" ONE "'while_alive': [{'emit': 'b', 'rate': '20 - 2 * time'}]},"
           "'b': {'lifetime': 99, 'size': [1, 2]}}");
  rig_run(8);
  assert_near(rig_read("b"), 96.5, 1);
  for (int k = 1; k < rig.count; k++) {
    double between = 8 - (rig.particles[k - 1].age + rig.particles[k].age) / 2;
    assert_near((rig.particles[k - 1].age - rig.particles[k].age) * (20 - 2 * between), 1, 0.01);
    assert_true(rig.particles[k].width != rig.particles[k - 1].width);
  }
}

TEST(while_alive_leaves_nothing_across_a_wrap) {
  rig_play("'emitters': {'a': {" ONE "'position': [0, 0, 0], 'offset': [4.93, 0, 0], 'velocity': "
           "[1, 0, 0], 'bounds': {'outside': 'wrap'}, 'while_alive': [{'emit': 'b', 'rate': 600}]},"
           "'b': {}}");
  rig_run(0.2);
  for (int k = rig_read("b") - 1; k >= 0; k--) {
    assert_near(fabsf(rig.particles[k].position.x), 5, 0.15);
  }
}

TEST(density_acts_once_on_children_even_after_the_parent_is_disabled) {
  rig_play("'density': 3, 'emitters': {'a': {'bursts': [{'count': 1}], 'lifetime': 1, 'enabled': "
           "'time < 0.5', 'on_death': [{'emit': 'more/b', 'count': 5}]},"
           "'more': {'density': 2, 'emitters': {'b': {}}}}");
  assert_int_equal(rig_run(1.5), 3 * 5 * 2);
}

TEST(a_prewarm_runs_events_but_does_not_report_them) {
  mote_instance_def def = mote_default_instance_def();
  def.event_mask = MOTE_EVENT_DEATH;
  rig_play_with("'emitters': {'a': {'bursts': [{'count': 1}], 'lifetime': 1, 'prewarm': 2,"
                "'on_death': [{'emit': 'b', 'count': 4}]}, 'b': {'delay': 0.25}}",
                NULL, &def);
  assert_int_equal(rig_read(NULL), 4);
  assert_near(rig.particles[0].age, 0.75, 1e-5);
  assert_null(mote_world_poll_event(rig.world));
}

TEST(listening_to_events_changes_no_particle) {
  const char *keys = "'release_rate': 777, 'variance': 3, 'drag': 2, 'wind': [1, 0, 0], "
                     "'gravity': [0, -9, 0], 'lifetime': [0, 0.5]";
  mote_instance_def def = mote_default_instance_def();
  rig_play(keys);
  rig_run(1);
  uint64_t unheard = rig_hash();
  def.event_mask = MOTE_EVENT_DEATH;
  rig_play_with(keys, NULL, &def);
  rig_run(1);
  assert_true(rig_hash() == unheard);
}

TEST(an_event_mask_set_later_reports_from_then_on) {
  rig_play("'bursts': [{'count': 3}, {'time': 1, 'count': 2}], 'lifetime': 0.25");
  rig_run(0.5);
  mote_instance_set_event_mask(rig.world, rig.instance, MOTE_EVENT_DEATH);
  rig_run(1);
  for (int i = 0; i < 2; i++) {
    const mote_event *event = mote_world_poll_event(rig.world);
    require(event);
    assert_near(event->time, 1.25, 1e-5);
  }
  assert_null(mote_world_poll_event(rig.world));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_are_exact_at_any_frame_rate_and_carry_the_contact_point),
      cmocka_unit_test(a_childs_pool_never_runs_out_in_silence),
      cmocka_unit_test(children_start_where_and_when_the_parent_died_with_what_they_inherit),
      cmocka_unit_test(a_child_can_take_the_surfaces_normal_as_its_up),
      cmocka_unit_test(while_alive_leaves_an_even_trail),
      cmocka_unit_test(chance_is_drawn_once_an_event),
      cmocka_unit_test(every_kind_of_death_is_on_death),
      cmocka_unit_test(the_host_polls_events_and_is_told_of_overflow),
      cmocka_unit_test(a_local_parent_leaves_its_children_along_the_hosts_path),
      cmocka_unit_test(a_local_child_stays_with_the_host_while_it_waits),
      cmocka_unit_test(while_alive_adds_up_a_changing_rate),
      cmocka_unit_test(while_alive_leaves_nothing_across_a_wrap),
      cmocka_unit_test(density_acts_once_on_children_even_after_the_parent_is_disabled),
      cmocka_unit_test(a_prewarm_runs_events_but_does_not_report_them),
      cmocka_unit_test(an_event_mask_set_later_reports_from_then_on),
      cmocka_unit_test(listening_to_events_changes_no_particle),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}

/* Each cue reaches the host exactly once, with all that it needs to play it. */
#include "sim/rig.h"

#include "sim/inspect.h"

#include <stdio.h>
#include <string.h>

#define QUIET "'release_rate': 0, "
#define SOUND MOTE_SOURCE_DIR "/effects/sounds/snowfall.ogg"

static const double frame_rates[] = {20, 144, 60, 7};
#define EACH_FRAME_RATE(fps)                                                                       \
  for (const double *(fps) = frame_rates; (fps) < frame_rates + 4; (fps)++)

static mote_world_def listening(void) {
  mote_world_def def = mote_default_world_def();
  def.report_cues = true;
  return def;
}

static void play(const char *keys) {
  mote_world_def def = listening();
  rig_play_with(keys, &def, NULL);
}

/* The cues of the next stretch of time, as "name@time name@time ". */
static const char *heard(double seconds, double fps) {
  static char text[1024];
  size_t length = 0;
  text[0] = '\0';
  for (long frame = lround(seconds * fps); frame > 0; frame--) {
    mote_world_update(rig.world, 1 / fps);
    for (const mote_event *event; (event = mote_world_poll_event(rig.world));) {
      require(event->kind == MOTE_EVENT_CUE && length < sizeof text - 64);
      length += (size_t)snprintf(text + length, 64, "%s@%.4g ", event->cue->name, event->time);
    }
  }
  return text;
}

static const mote_event *next_event(double seconds) {
  rig_run(seconds);
  const mote_event *event = mote_world_poll_event(rig.world);
  require(event);
  return event;
}

TEST(each_comes_once_at_its_own_instant_after_the_delays) {
  EACH_FRAME_RATE(fps) {
    play("'cues': [{'name': 'a'}, {'name': 'b', 'time': 0.05}, {'name': 'e', 'time': 1.5}],"
         "'emitters': {'g': {'delay': 0.25, 'cues': [{'name': 'c', 'time': 0.003}], 'emitters':"
         "  {'x': {" QUIET
         "'delay': 0.5, 'duration': 0.1, 'cues': [{'name': 'd', 'time': 0.25}]}}}}");
    assert_string_equal(heard(3, *fps), "a@0 b@0.05 c@0.253 d@1 e@1.5 ");
  }
}

TEST(a_loop_repeats_them_and_a_prewarm_raises_none) {
  EACH_FRAME_RATE(fps) {
    play("'duration': 0.5, 'loop': true, 'loop_delay': 0.25, 'delay': 0.1,"
         "'cues': [{'name': 'a'}, {'name': 'b', 'time': 0.6}]");
    assert_string_equal(heard(2, *fps), "a@0.1 b@0.7 a@0.85 b@1.45 a@1.6 ");
    play("'duration': 1, 'loop': true, 'prewarm': 2.005, 'cues': [{'name': 'a'}]");
    assert_string_equal(heard(2, *fps), "a@0.995 a@1.995 ");
    play("'cues': [{'name': 'group'}], 'emitters': {'x': {'prewarm': 1,"
         "  'cues': [{'name': 'early', 'time': 0.5}, {'name': 'late', 'time': 1.5}]}}");
    assert_string_equal(heard(2, *fps), "group@0 late@0.5 ");
  }
  play("'duration': 0.005, 'loop': true, 'cues': [{'name': 'a'}]");
  assert_string_equal(heard(1 / 60.0, 60), "a@0 a@0.005 a@0.01 a@0.015 ");
}

#define THREE "'cues': [{'name': 'a'}, {'name': 'b', 'time': 1}, {'name': 'c', 'time': 1.5}]"

TEST(stop_ends_them_and_play_and_restart_begin_again) {
  EACH_FRAME_RATE(fps) {
    play(THREE);
    assert_string_equal(heard(1, *fps), "a@0 b@1 ");
    mote_instance_stop(rig.world, rig.instance);
    assert_string_equal(heard(1, *fps), "");
    mote_instance_play(rig.world, rig.instance);
    assert_string_equal(heard(2, *fps), "a@2.017 b@3.017 c@3.517 ");
    mote_instance_restart(rig.world, rig.instance);
    assert_string_equal(heard(1, *fps), "a@0 b@1 ");
  }
}

TEST(a_seek_raises_none) {
  EACH_FRAME_RATE(fps) {
    play(THREE);
    mote_instance_seek(rig.world, rig.instance, 1);
    assert_string_equal(heard(1, *fps), "c@1.5 ");
    mote_instance_seek(rig.world, rig.instance, 0.5);
    assert_string_equal(heard(2, *fps), "b@1 c@1.5 ");
    play("'duration': 2, 'loop': true, 'cues': [{'name': 'a', 'time': 0.5}]");
    mote_instance_seek(rig.world, rig.instance, 100);
    assert_string_equal(heard(2, *fps), "a@100.5 ");
  }
}

TEST(a_reload_in_every_frame_neither_repeats_nor_loses_one) {
  static const char keys[] = "'duration': 0.03, 'loop': true, 'cues': [{'name': 'a'}]";
  EACH_FRAME_RATE(fps) {
    play(keys);
    mote_effect *effects[2] = {rig.effect, rig_load(keys)};
    int count = 0;
    for (int frame = 0; frame < *fps; frame++) {
      assert_int_equal(
          mote_world_replace_effect(rig.world, effects[frame % 2], effects[1 - frame % 2]), 1);
      mote_world_update(rig.world, 1 / *fps);
      for (const mote_event *event; (event = mote_world_poll_event(rig.world)); count++) {
        assert_near(event->time, 0.03 * count, 1e-6);
      }
    }
    assert_int_equal(count, 34);
    mote_effect_release(effects[1]);
  }
}

TEST(what_is_not_enabled_raises_none_but_quality_has_no_say) {
  EACH_FRAME_RATE(fps) {
    play("'params': {'on': {'default': 0}}, 'enabled': 'on', 'emitters': {'x': {" THREE "}}");
    mote_world_set_quality(rig.world, 0);
    assert_string_equal(heard(1, *fps), "");
    mote_instance_set_number(rig.world, rig.instance, "on", 1);
    assert_string_equal(heard(1, *fps), "c@1.5 ");
  }
  play("'enabled': false, " THREE);
  assert_true(mote_instance_finished(rig.world, rig.instance));
}

TEST(it_has_the_place_of_its_instant_and_all_its_keys) {
  play("'emitters': {'g': {'position': ['10 * time', 2, 0], 'rotation': [0, 0, 90], 'scale': 2,"
       "  'emitters': {'x': {'cues': [{'name': 'hit', 'time': 0.505, 'sound': '" SOUND "',"
       "    'volume': 0.5, 'pitch': 1.25, 'shake': {'strength': 0.2, 'duration': 0.75}}]}}}}");
  const mote_event *event = next_event(1);
  assert_int_equal(event->emitter, 0);
  assert_int_equal(event->instance.generation, rig.instance.generation);
  assert_vector(event->position, 5.05, 2, 0, 1e-4);
  assert_vector(event->velocity, 10, 0, 0, 1e-3);
  assert_vector(event->normal, -1, 0, 0, 1e-5);
  assert_string_equal(event->cue->source, "g/x");
  assert_string_equal(event->cue->sound_path, SOUND);
  assert_non_null(event->cue->sound);
  assert_ptr_equal(event->cue->sound, mote_effect_sound(rig.effect, 0));
  assert_near(event->cue->volume, 0.5, 0);
  assert_near(event->cue->pitch, 1.25, 0);
  assert_near(event->cue->shake_strength, 0.4, 1e-6);
  assert_near(event->cue->shake_duration, 0.75, 0);
}

#define SHOOTER(events)                                                                            \
  "'emitters': {'bolt': {'bursts': [{'count': 1, 'time': 0.105, 'every': 0.2, 'times': 2}],"       \
  "  'velocity': [10, 0, 0], 'lifetime': 0.5, " events "}, "

TEST(each_copy_has_its_cues_on_its_own_clock_and_lasts_for_them) {
  EACH_FRAME_RATE(fps) {
    play(SHOOTER(
        "'on_death': [{'play': 'hit'}], 'carry': [{'play': 'rider'}]") "'rider': {'cues': "
                                                                       "[{'name': 'go'}, {'name': "
                                                                       "'mid', 'time': 0.25},"
                                                                       "  {'name': 'too late', "
                                                                       "'time': 0.502}]},"
                                                                       "'hit': {'emitters': {}, "
                                                                       "'cues': [{'name': 'hit'}, "
                                                                       "{'name': 'echo', 'time': "
                                                                       "1}]}},"
                                                                       "'cues': [{'name': "
                                                                       "'outer'}]");
    assert_near(mote_instance_timing(rig.world, rig.instance).end, 2.8, 1);
    assert_string_equal(heard(3, *fps), "outer@0 go@0.105 go@0.305 mid@0.355 mid@0.555 hit@0.605 "
                                        "hit@0.805 echo@1.605 echo@1.805 ");
    assert_true(mote_instance_finished(rig.world, rig.instance));
    mote_instance_seek(rig.world, rig.instance, 0.7);
    assert_string_equal(heard(2, *fps), "hit@0.805 echo@1.605 echo@1.805 ");
  }
}

TEST(a_copys_cue_has_the_copys_place_and_the_owners_effect) {
  play(SHOOTER("'on_death': [{'play': 'hit'}]") "'hit': {" ONE "'cues': [{'pitch': [1, 2]}]}}");
  const mote_event *event = next_event(1);
  assert_vector(event->position, 5, 0, 0, 1e-3);
  assert_int_equal(event->emitter, 1);
  assert_int_equal(event->instance.generation, rig.instance.generation);
  assert_ptr_equal(event->cue->effect, rig.effect);
  float pitch = event->cue->pitch;
  assert_true(next_event(0)->cue->pitch != pitch);
}

TEST(a_played_copy_may_not_loop_its_cues) {
  static const char text[] =
      "{\"emitters\": {\"a\": {\"on_death\": [{\"play\": \"b\"}]}, \"b\": {"
      "\"release_rate\": 0, \"duration\": 1, \"loop\": true, \"cues\": [{}]}}}";
  mote_report *report = NULL;
  assert_null(mote_effect_load_memory(text, sizeof text - 1, NULL, NULL, &report));
  assert_string_equal(mote_report_diagnostic(report, 0)->code, "endless-copy");
  mote_report_destroy(report);
}

TEST(a_range_is_drawn_anew_for_each_loop) {
  play("'duration': 0.01, 'loop': true, 'cues': [{'name': 'a', 'pitch': [1, 2]}]");
  rig_run(4);
  double sum = 0, squares = 0, count = 0;
  for (const mote_event *event; (event = mote_world_poll_event(rig.world)); count++) {
    sum += event->cue->pitch;
    squares += (event->cue->pitch - 1.5) * (event->cue->pitch - 1.5);
  }
  assert_near(sum / count, 1.5, 0.05);
  assert_near(squares / count, 1 / 12.0, 0.015);
}

TEST(a_program_that_does_not_ask_sees_none_whatever_its_mask) {
  mote_instance_def def = mote_default_instance_def();
  def.event_mask = ~0u;
  rig_play_with(QUIET THREE, NULL, &def);
  const mote_event *event = next_event(2);
  assert_int_equal(event->kind, MOTE_EVENT_FINISHED);
  assert_near(event->time, 1.5, 1e-6);
  assert_null(event->cue);
  assert_null(mote_world_poll_event(rig.world));
}

static int sounds_held;

static void release_sound(void *handle) {
  (void)handle;
  sounds_held--;
}

static bool load_sound(void *user, const char *path, mote_sound *sound, mote_asset_error *error) {
  (void)user, (void)path, (void)error;
  *sound = (mote_sound){.owner = {release_sound, &sounds_held}, .content_id = 7};
  sounds_held++;
  return true;
}

static mote_effect *load_with_sounds(bool hooked) {
  static const char text[] =
      "{\"release_rate\": 0, \"stage\": {\"music\": \"m.ogg\"}, \"cues\": ["
      "{\"name\": \"one\", \"sound\": \"a.ogg\"}, {\"time\": 0.1, \"sound\": \"b.ogg\"},"
      "{\"name\": \"last\", \"time\": 0.2, \"sound\": \"a.ogg\"}]}";
  mote_load_options options = mote_default_load_options();
  options.load_sound = hooked ? load_sound : NULL;
  return mote_effect_load_memory(text, sizeof text - 1, "fx/e.json", &options, NULL);
}

TEST(an_effect_lists_each_sound_of_its_cues_once) {
  for (int hooked = 0; hooked < 2; hooked++) {
    mote_effect *effect = load_with_sounds(hooked);
    assert_int_equal(mote_effect_sound_count(effect), 2);
    assert_string_equal(mote_effect_sound_path(effect, 0), "fx/a.ogg");
    assert_string_equal(mote_effect_sound_path(effect, 1), "fx/b.ogg");
    assert_int_equal(mote_effect_sound(effect, 1) != NULL, hooked);
    assert_null(mote_effect_sound_path(effect, 2));
    mote_effect_release(effect);
  }
}

TEST(a_cue_outlives_its_one_shot_and_the_hosts_hold_on_the_effect) {
  for (int polls = 0; polls <= 4; polls++) {
    mote_world_def def = listening();
    mote_world *world = mote_world_create(&def);
    mote_effect *effect = load_with_sounds(true);
    mote_world_play(world, effect, mote_v3(1, 2, 3));
    mote_effect_release(effect);
    mote_world_update(world, 0.25);
    mote_world_update(world, 0.25);
    assert_int_equal(mote_world_instance_count(world), 0);
    const mote_event *event = NULL;
    for (int i = 0; i < polls; i++) {
      event = mote_world_poll_event(world);
    }
    mote_world_update(world, 0.25);
    assert_int_equal(sounds_held, polls < 4 ? 2 : 0);
    if (polls == 3) {
      require(event);
      assert_string_equal(event->cue->name, "last");
      assert_int_equal(event->cue->sound->content_id, 7);
      assert_vector(event->position, 1, 2, 3, 0);
    }
    mote_world_destroy(world);
    assert_int_equal(sounds_held, 0);
  }
}

TEST(a_full_queue_counts_what_it_drops_and_keeps_the_rest_paired) {
  mote_world_def def = listening();
  def.max_events = 1;
  rig_play_with(THREE, &def, NULL);
  assert_string_equal(next_event(1.25)->cue->name, "a");
  assert_int_equal(mote_world_dropped_events(rig.world), 1);
  assert_string_equal(next_event(1)->cue->name, "c");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_comes_once_at_its_own_instant_after_the_delays),
      cmocka_unit_test(a_loop_repeats_them_and_a_prewarm_raises_none),
      cmocka_unit_test(stop_ends_them_and_play_and_restart_begin_again),
      cmocka_unit_test(a_seek_raises_none),
      cmocka_unit_test(a_reload_in_every_frame_neither_repeats_nor_loses_one),
      cmocka_unit_test(what_is_not_enabled_raises_none_but_quality_has_no_say),
      cmocka_unit_test(it_has_the_place_of_its_instant_and_all_its_keys),
      cmocka_unit_test(each_copy_has_its_cues_on_its_own_clock_and_lasts_for_them),
      cmocka_unit_test(a_copys_cue_has_the_copys_place_and_the_owners_effect),
      cmocka_unit_test(a_played_copy_may_not_loop_its_cues),
      cmocka_unit_test(a_range_is_drawn_anew_for_each_loop),
      cmocka_unit_test(a_program_that_does_not_ask_sees_none_whatever_its_mask),
      cmocka_unit_test(an_effect_lists_each_sound_of_its_cues_once),
      cmocka_unit_test(a_cue_outlives_its_one_shot_and_the_hosts_hold_on_the_effect),
      cmocka_unit_test(a_full_queue_counts_what_it_drops_and_keeps_the_rest_paired),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}

/* Each form of value, and the defaults. */
#include "effect/fixture.h"
#include "sim/descriptors.h"

enum { SAMPLES = 4000 };

static void assert_parts(const mote_value *parts, int count, double life, const double *expected) {
  for (int i = 0; i < count; i++) {
    assert_near(sample(&parts[i], 1, life), expected[i], 1e-5);
  }
}

#define assert_vector(value, life, ...) assert_parts((value).part, 3, life, (double[]){__VA_ARGS__})
#define assert_color(value, life, ...) assert_parts((value).part, 4, life, (double[]){__VA_ARGS__})

static void assert_uniform(const mote_value *value, double life, double low, double high) {
  int quarters[4] = {0};
  for (uint32_t i = 0; i < SAMPLES; i++) {
    double share = (sample(value, i, life) - low) / (high - low);
    require(share >= -1e-6 && share <= 1 + 1e-6);
    quarters[(int)(share * 3.9999)]++;
  }
  for (int i = 0; i < 4; i++) {
    assert_near(quarters[i], SAMPLES / 4.0, 110);
  }
}

/* Of two values that are uniform in 0..1. */
static double correlation(const mote_value *a, const mote_value *b) {
  double sum = 0;
  for (uint32_t i = 0; i < SAMPLES; i++) {
    sum += (sample(a, i, 0) - 0.5) * (sample(b, i, 0) - 0.5);
  }
  return sum / SAMPLES * 12;
}

TEST(the_empty_file_is_a_visible_effect) {
  const mote_effect *effect = load("{}");
  const mote_emitter *emitter = effect->emitters;
  assert_string_equal(mote_effect_emitter_path(effect, 0), "main");
  assert_string_equal(mote_effect_name(effect), "main");
  assert_int_equal(effect->step_rate, 60);
  assert_near(value_of(&emitter->release_rate), 20, 0);
  assert_near(value_of(&emitter->lifetime), 2, 0);
  assert_near(value_of(&emitter->size), 0.25, 0);
  assert_true(isinf(value_of(&emitter->duration)) && isinf(value_of(&emitter->max_particles)));
  assert_color(emitter->color, 0, 1, 1, 1, 1);
  assert_color(effect->nodes->tint, 0, 1, 1, 1, 1);
  assert_vector(effect->nodes->scale, 0, 1, 1, 1);
  assert_near(value_of(&effect->nodes->density), 1, 0);
  assert_string_equal(emitter->texture->paths[0], "builtin:soft");
  assert_int_equal(emitter->sort, MOTE_SORT_DEPTH);
  assert_false(emitter->has_drag || emitter->trail || emitter->flipbook || emitter->bounds);
  assert_non_null(effect->stage);
}

TEST(some_defaults_follow_other_keys) {
  assert_near(value_of(&load_emitter("{'bursts': [{}]}")->release_rate), 0, 0);
  assert_near(value_of(&load_emitter("{'release_per_meter': 3}")->release_rate), 0, 0);
  assert_near(value_of(&load_emitter("{'bursts': [{}], 'release_rate': 7}")->release_rate), 7, 0);
  assert_int_equal(load_emitter("{'blend': 'additive'}")->sort, MOTE_SORT_NONE);
  assert_int_equal(load_emitter("{'stretch': 0.1}")->facing, MOTE_FACE_VELOCITY);
  assert_int_equal(load_emitter("{'stretch': 1, 'facing': 'ground'}")->facing, MOTE_FACE_GROUND);
  assert_true(load_emitter("{'drag': 0}")->has_drag);
  assert_null(load_emitter("{'mesh': 'builtin:cube'}")->texture);
  assert_true(load_emitter("{'flipbook': {'fps': 5}}")->flipbook->loop);
  assert_false(load_emitter("{'flipbook': {}}")->flipbook->loop);
  assert_vector(*(const mote_value3 *)force_key(
                    load("{'forces': [{'type': 'orbit'}]}")->nodes->forces, "axis"),
                0, 0, 1, 0);
  assert_vector(*(const mote_value3 *)force_key(
                    load("{'flat': true, 'forces': [{'type': 'orbit'}]}")->nodes->forces, "axis"),
                0, 0, 0, 1);
}

TEST(words_stand_for_values) {
  const mote_emitter *emitter =
      load_emitter("{'lifetime': 'forever', 'direction': 'outward', 'spin_axis': 'random',"
                   "'texture': 'builtin:snowflake', 'flipbook': {'start': 'random'}}");
  assert_true(isinf(value_of(&emitter->lifetime)) && emitter->outward);
  assert_int_equal(emitter->spin_kind, MOTE_SPIN_RANDOM);
  assert_uniform(&emitter->flipbook->start, 0, 0, 6);
  assert_int_equal(load_emitter("{'spin_axis': [1, 0, 0]}")->spin_kind, MOTE_SPIN_VECTOR);
}

TEST(a_quoted_number_is_the_number) {
  const mote_effect *effect =
      load("{'step_rate': '30', 'size': ' 0.1', 'version': '1', 'seed': '7'}");
  uint32_t seed = effect->nodes->seed;
  assert_int_equal(effect->step_rate, 30);
  assert_true(mote_value_is(&effect->emitters->size, 0.1));
  assert_int_equal(load("{'seed': 7}")->nodes->seed, seed);
  expect("{'size': '-1'}", "out-of-range", "below the limit of 0 m");
}

TEST(an_expression_is_clamped_to_its_key) {
  const mote_emitter *emitter =
      load_emitter("{'size': '1 - 3', 'spread': '90 * 5', 'spin': '0/0'}");
  assert_near(value_of(&emitter->size), 0, 0);
  assert_near(value_of(&emitter->spread), 180, 0);
  assert_near(value_of(&emitter->spin), 0, 0);
}

TEST(ranges_are_uniform_and_unrelated) {
  const mote_emitter *emitter = load_emitter(
      "{'size': [0, 1], 'lifetime': [0, 1], 'speed': ['1 + 1', 6], 'spin': 'rand()',"
      "'velocity': [[0, 1], [0, 1], 3], 'shape': {'type': 'box', 'size': [[0, 1], 1, 1]}}");
  assert_uniform(&emitter->speed, 0, 2, 6);
  assert_near(correlation(&emitter->size, &emitter->size), 1, 0.06);
  const mote_value *values[] = {&emitter->size,
                                &emitter->lifetime,
                                &emitter->spin,
                                &emitter->velocity.part[0],
                                &emitter->velocity.part[1],
                                shape_key(&emitter->shape, "size")};
  for (size_t i = 0; i < MOTE_COUNT_OF(values); i++) {
    for (size_t j = 0; j < i; j++) {
      assert_near(correlation(values[i], values[j]), 0, 0.06);
    }
  }
}

TEST(editing_one_key_reshuffles_no_other) {
  const mote_effect *effect =
      load("{'emitters': {'a': {'size': [0, 1], 'forces': [{'type': 'vortex',"
           "'strength': [0, 1]}]}}}");
  double size = sample(&effect->emitters->size, 5, 0);
  double strength = sample(force_key(effect->nodes[1].forces, "strength"), 5, 0);
  uint32_t seed = effect->nodes[1].seed;
  uint32_t salt = effect->nodes[1].forces->salt;
  effect = load("{'emitters': {'new': {}, 'a': {'spin': [0, 1], 'size': [0, 1], 'forces': [{'type':"
                "'sway'}, {'type': 'vortex', 'strength': [0, 1]}, {'type': 'vortex'}]}}}");
  const mote_node *node = &effect->nodes[2];
  assert_near(sample(&effect->emitters[1].size, 5, 0), size, 0);
  assert_near(sample(force_key(&node->forces[1], "strength"), 5, 0), strength, 0);
  assert_true(node->seed == seed && effect->nodes[1].seed != seed);
  assert_true(node->forces[1].salt == salt && node->forces[2].salt != salt);
}

TEST(a_seed_survives_renaming) {
  uint32_t seed = load("{'emitters': {'a': {'seed': 3, 'emitters': {'x': {}}}}}")->nodes[2].seed;
  assert_int_equal(load("{'emitters': {'b': {'seed': 3, 'emitters': {'x': {}}}}}")->nodes[2].seed,
                   seed);
  assert_int_not_equal(
      load("{'emitters': {'b': {'seed': 4, 'emitters': {'x': {}}}}}")->nodes[2].seed, seed);
}

TEST(vectors) {
  const mote_effect *effect = load(
      "{'params': {'v': {'default': [1, 2, 3]}}, 'flat': true, 'velocity': [4, 5], 'offset': 'v',"
      "'variance': 2, 'scale': [2, 3], 'wind': ['v.z', 0, '1 + 1']}");
  assert_vector(effect->emitters->velocity, 0, 4, 5, 0);
  assert_vector(effect->emitters->offset, 0, 1, 2, 3);
  assert_vector(effect->emitters->variance, 0, 2, 2, 2);
  assert_vector(effect->nodes->scale, 0, 2, 3, 1);
  assert_vector(effect->nodes->wind, 0, 3, 0, 2);
}

TEST(colours) {
  assert_color(load_emitter("{'color': '#F80'}")->color, 0, 1, 136 / 255.0, 0, 1);
  assert_color(load_emitter("{'color': '#0033ff66'}")->color, 0, 0, 0.2, 1, 0.4);
  assert_color(load_emitter("{'color': [0.1, '2 * 0.1', '3 * 3']}")->color, 0, 0.1, 0.2, 1, 1);
  assert_color(load_emitter("{'params': {'c': {'default': '#ff000033'}}, 'color': 'c'}")->color, 0,
               1, 0, 0, 0.2);
  assert_color(
      load_emitter("{'color': {'by': '2 + 0.5', 'keys': [[2, '#000'], [4, '#f00']]}}")->color, 0,
      0.25, 0, 0, 1);
  const mote_value *parts = load_emitter("{'color': [[0, 1], [0, 1], 0]}")->color.part;
  assert_near(correlation(&parts[0], &parts[1]), 0, 0.06);
  parts = load_emitter("{'color': ['#000', [1, 1, 0]]}")->color.part;
  assert_uniform(&parts[0], 0, 0, 1);
  assert_near(sample(&parts[0], 9, 0), sample(&parts[1], 9, 0), 0);
}

TEST(the_keys_of_by_may_be_a_curve_object) {
  const mote_emitter *emitter =
      load_emitter("{'color': {'by': 0.25, 'keys': {'keys': ['#000', '#fff'], 'ease': 'smooth'}}}");
  assert_near(sample(&emitter->color.part[0], 0, 0), 0.15625, 1e-6);
}

TEST(pick_takes_whole_colours_equally_often) {
  const mote_value *parts =
      load_emitter("{'color': {'pick': ['#f00', '#0f0', '#00f']}}")->color.part;
  double counts[3] = {0};
  for (uint32_t i = 0; i < SAMPLES; i++) {
    double sum = 0;
    for (int part = 0; part < 3; part++) {
      double value = sample(&parts[part], i, 0);
      require(value == 0 || value == 1);
      counts[part] += value;
      sum += value;
    }
    assert_near(sum, 1, 0);
  }
  assert_near(counts[0], SAMPLES / 3.0, 120);
  assert_near(counts[2], SAMPLES / 3.0, 120);
}

static double size_at(const char *curve, double life) {
  return sample(&load_emitter(test_format("{'size_over_life': %s}", curve))->size_over_life, 0,
                life);
}

TEST(curves) {
  assert_near(size_at("3", 0.7), 3, 0);
  assert_near(size_at("[3]", 0.7), 3, 0);
  assert_near(size_at("[2, 1]", 0.25), 1.75, 1e-6);
  assert_near(size_at("[0, 1, 0]", 0.75), 0.5, 1e-6);
  assert_near(size_at("[[0, 0], [0.1, 1], [1, 0]]", 0.05), 0.5, 1e-6);
  assert_near(size_at("[[0.5, 2], [0.6, 4]]", 0.1), 2, 1e-6);
  assert_near(size_at("{'keys': [0, 1], 'ease': 'smooth'}", 0.25), 0.15625, 1e-6);
  assert_near(size_at("{'keys': [1, 2, 3], 'ease': 'step'}", 0.75), 2, 0);
  assert_near(size_at("{'by': '10 * life', 'keys': [[0, 0], [20, 1]]}", 0.5), 0.25, 1e-6);
  assert_near(size_at("'1 + life'", 0.5), 1.5, 1e-6);
  const mote_emitter *emitter = load_emitter("{'size_over_life': [[0, [1, 2]], [1, [5, 9]]],"
                                             "'offset_over_life': {'y': [0, 4], 'z': 1}}");
  assert_uniform(&emitter->size_over_life, 0, 1, 2);
  assert_uniform(&emitter->size_over_life, 1, 5, 9);
  assert_vector(emitter->offset_over_life, 0.5, 0, 2, 1);
}

TEST(gradients) {
  static const char *const forms[] = {
      "['#f00', '#00f']",           "[[1, 0, 0], [0, 0, 1]]", "[[0, '#f00'], [1, [0, 0, 1]]]",
      "{'keys': ['#f00', '#00f']}", "[0.75, 0, 0.25]",        "['1 - life', '0', 'life']"};
  for (size_t i = 0; i < MOTE_COUNT_OF(forms); i++) {
    const mote_emitter *emitter = load_emitter(test_format("{'color_over_life': %s}", forms[i]));
    assert_color(emitter->color_over_life, 0.25, 0.75, 0, 0.25, 1);
  }
}

TEST(a_strength_is_a_range_or_a_curve_of_pairs) {
  const mote_force *forces =
      load("{'forces': [{'type': 'vortex', 'strength': [1, 3], 'pull': [[0, 0],"
           "[1, 8]]}]}")
          ->nodes->forces;
  assert_uniform(force_key(forces, "strength"), 0.5, 1, 3);
  assert_near(sample(force_key(forces, "pull"), 0, 0.5), 4, 1e-6);
}

TEST(vars_shadow_and_follow_each_other) {
  const mote_emitter *emitter = load_emitter("{'params': {'a': {'default': 1}}, 'vars': {'a': "
                                             "['a', 3], 'speed': 'a + 1'}, 'size': 'speed * 2'}");
  assert_int_equal(emitter->var_count, 2);
  assert_uniform(&emitter->vars[0], 0, 1, 3);
  assert_near(sample(&emitter->vars[1], 0, 0), 11, 0);
  assert_near(sample(&emitter->size, 0, 0), 20, 0);
  expect("{'vars': {'a': 'later', 'later': 1}}", "unknown-name", "later");
  expect("{'vars': {'a': 1}, 'release_rate': 'a'}", "name-not-ready", "'a'");
}

typedef struct segments {
  int count;
  mote_vec3 end;
} segments;

static void add_segment(void *user, mote_vec3 from, mote_vec3 to) {
  segments *drawn = user;
  (void)from;
  *drawn = (segments){drawn->count + 1, to};
}

static void pass_over_grip(void *user, const mote_grip *grip) { (void)user, (void)grip; }

TEST(shapes_and_bounds) {
  const mote_emitter *line =
      load_emitter("{'shape': {'type': 'line', 'points': [[0, 0, 0], [1, 2, 3]]}}");
  segments drawn = {0};
  mote_shape_type_of(&line->shape)
      ->outline(&(mote_pen){add_segment, pass_over_grip, .user = &drawn}, line);
  assert_int_equal(drawn.count, 1);
  assert_true(drawn.end.x == 1 && drawn.end.y == 2 && drawn.end.z == 3);
  const mote_shape *shape =
      &load_emitter("{'shape': {'type': 'image', 'file': 'a.png', 'size': 4}}")->shape;
  assert_vector(*(const mote_value3 *)shape_key(shape, "size"), 0, 4, 2, 0);
  shape = &load_emitter("{'shape': {'type': 'disc'}}")->shape;
  assert_true(mote_value_is(shape_key(shape, "radius"), 0.5) &&
              mote_value_is(shape_key(shape, "arc"), 360));
  assert_int_equal(load_emitter("{'bounds': {}}")->bounds->axes, 7);
  assert_int_equal(load_emitter("{'bounds': {'axes': 'zx'}}")->bounds->axes, 5);
  assert_int_equal(load_emitter("{'bounds': {'axes': ['y']}}")->bounds->axes, 2);
  assert_int_equal(load_emitter("{'flat': true, 'bounds': {'size': [2, 2]}}")->bounds->axes, 3);
}

TEST(events_find_their_targets_and_step_before_them) {
  const mote_effect *effect =
      load("{'emitters': {'crackle': {}, 'g': {'emitters': {'shell': {'release_rate': 1}}},"
           "'stars': {'on_death': [{'emit': 'crackle', 'inherit': {'color': true}}]},"
           "'rocket': {'on_death': [{'emit': 'stars'}], 'while_alive': [{'emit': 'g/shell'}]}}}");
  const mote_emitter *emitters = effect->emitters;
  assert_int_equal(mote_effect_find_emitter(effect, "g/shell"), 1);
  assert_int_equal(emitters[3].reactions[MOTE_WHILE_ALIVE].items->target, 1);
  assert_true(emitters[2].reactions[MOTE_ON_DEATH].items->inherit_color);
  assert_true(emitters[0].is_event_target && !emitters[3].is_event_target);
  assert_near(value_of(&emitters[0].release_rate), 0, 0);
  assert_near(value_of(&emitters[1].release_rate), 1, 0);
  int place[4];
  for (int i = 0; i < 4; i++) {
    place[effect->step_order[i]] = i;
  }
  assert_true(place[3] < place[2] && place[2] < place[0] && place[3] < place[1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(the_empty_file_is_a_visible_effect),
      LOADER_TEST(some_defaults_follow_other_keys),
      LOADER_TEST(words_stand_for_values),
      LOADER_TEST(a_quoted_number_is_the_number),
      LOADER_TEST(an_expression_is_clamped_to_its_key),
      LOADER_TEST(ranges_are_uniform_and_unrelated),
      LOADER_TEST(editing_one_key_reshuffles_no_other),
      LOADER_TEST(a_seed_survives_renaming),
      LOADER_TEST(vectors),
      LOADER_TEST(colours),
      LOADER_TEST(the_keys_of_by_may_be_a_curve_object),
      LOADER_TEST(pick_takes_whole_colours_equally_often),
      LOADER_TEST(curves),
      LOADER_TEST(gradients),
      LOADER_TEST(a_strength_is_a_range_or_a_curve_of_pairs),
      LOADER_TEST(vars_shadow_and_follow_each_other),
      LOADER_TEST(shapes_and_bounds),
      LOADER_TEST(events_find_their_targets_and_step_before_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the loader makes of materials and generated meshes: limits, mistakes and `extends`. */
#include "effect/fixture.h"

#include <string.h>

/* `each` has one %d, which counts from 0. */
static const char *repeated(const char *head, const char *each, int count, const char *tail) {
  mote_text text = {0};
  const char *mark = strstr(each, "%d");
  require(mark);
  for (int i = 0; i < count; i++) {
    mote_text_printf(&text, "%.*s%d%s", (int)(mark - each), each, i, mark + 2);
  }
  const char *result = test_format("%s%s%s", head, mote_text_string(&text), tail);
  mote_text_destroy(&text);
  return result;
}

static const mote_shader *shader_of(const char *text) {
  const mote_shader *shader = mote_effect_material(load(text), 0)->shader;
  require(shader);
  return shader;
}

static void expect_limit(const char *text, const char *message, const char *pointer) {
  assert_string_equal(expect(text, "limit", message)->pointer, pointer);
}

TEST(a_material_has_6_layers_and_16_vars) {
  const char *layers = "{'material': {'layers': {", *vars = "{'material': {'vars': {";
  assert_int_equal(shader_of(repeated(layers, "'n%d': 'a.png',", 6, "}}}"))->sampler_count, 7);
  expect_limit(repeated(layers, "'n%d': 'a.png',", 7, "}}}"), "6 layers", "/material/layers/n6");
  load(repeated(vars, "'n%d': 'u',", 16, "}}}"));
  expect_limit(repeated(vars, "'n%d': 'u',", 17, "}}}"), "16 vars", "/material/vars/n16");
}

TEST(a_surface_has_24_values_and_a_strip_22) {
  const char *sprite = "{'material': {'alpha': 'u", *strip = "{'trail': {'material': {'alpha': 'u";
  const char *term = " + u * (age + %d)";
  assert_int_equal(shader_of(repeated(sprite, term, 24, "'}}"))->value_count, 24);
  expect_limit(repeated(sprite, term, 25, "'}}"), "24 values", "/material");
  load(repeated(strip, term, 22, "'}}}"));
  expect_limit(repeated(strip, term, 23, "'}}}"), "22 on a strip", "/trail/material");
}

TEST(a_surface_has_512_numbers) {
  const char *head = "{'mesh': {'type': 'surface', 'segments': [1, 1], 'z': 'u";
  for (int i = 0; i < 2; i++) {
    const char *text = repeated(head, "+%d", 256, "'}, 'material': {'alpha': '");
    text = repeated(test_format("%s%s", text, i ? "px" : "u"), "+%d", i ? 244 : 256, "'}}");
    assert_int_equal(shader_of(text)->number_count, 512);
    expect_limit(test_format("%.*s+1'}}", (int)strlen(text) - 3, text), "512 numbers", "/material");
  }
}

TEST(a_pixel_and_a_vertex_have_1024_operations) {
  const char *term = "+abs(abs(abs(u+%d)))";
  load(repeated("{'material': {'alpha': 'u", term, 160, "'}}"));
  expect_limit(repeated("{'material': {'alpha': 'u", term, 180, "'}}"), "1,024", "/material");
  expect_limit(repeated("{'mesh': {'type': 'ring', 'rise': 'u", term, 180, "'}}"), "1,024",
               "/mesh");
}

TEST(a_mesh_has_256_segments_each_way) {
  const mote_effect *effect = load("{'mesh': {'type': 'dome', 'segments': [256, 256]}}");
  assert_int_equal(mote_effect_material(effect, 0)->mesh->vertex_count, 257 * 257);
  expect("{'mesh': {'type': 'dome', 'segments': [257, 1]}}", "out-of-range", "256");
  expect("{'mesh': {'type': 'dome', 'segments': [1, 0]}}", "out-of-range", "1");
}

/* The work is counted, so these end soon and without much memory. */
TEST(work_that_multiplies_is_refused_or_shared) {
  add_file("ball.json", "{'mesh': {'type': 'dome', 'segments': [256, 256]}}");
  expect(repeated("{'emitters': {", "'e%d': {'extends': 'ball.json'},", 400, "}}"), "limit", "");
  mote_text text = {0};
  for (int i = 1; i < 16; i++) {
    mote_text_printf(&text, ", 'n%d': 'sin(n%d + n%d - n%d * 2 + n%d)'", i, i - 1, i - 1, i - 1,
                     i - 1);
  }
  load(test_format("{'material': {'alpha': 'n15', 'vars': {'n0': 'u + age'%s}}}",
                   mote_text_string(&text)));
  mote_text_destroy(&text);
}

TEST(names_may_not_go_in_a_circle) {
  expect("{'material': {'vars': {'a': 'a'}}}", "cycle", "`a` depends on itself");
  expect("{'material': {'vars': {'a': 'b', 'b': 'c', 'c': '1 + a'}}}", "cycle", "`a`");
  expect("{'material': {'layers': {'a': {'offset': ['b', 0]}}, 'vars': {'b': 'a.r'}}}", "cycle",
         "`a`");
  expect("{'texture': {'file': 'a.png', 'angle': 'base'}}", "cycle", "`base`");
  expect("{'material': {'layers': {'w': {'use': 'warp', 'strength': 'base'}}}}", "cycle", "");
  expect("{'material': {'layers': {'w': {'use': 'warp', 'strength': 'b'}, 'b': {}}}}", "cycle", "");
  load("{'material': {'layers': {'b': {'strength': 'b'}, 'w': {'use': 'warp', 'strength': 'b'}}}}");
}

TEST(a_mistake_is_reported_once_at_its_place) {
  assert_int_equal(
      expect("{'material': {'alpha': '1 - fresnell'}}", "unknown-name", "`fresnel`")->column, 29);
  expect("{'size_over_life': 'u'}", "unknown-name", "belongs to a point of a surface");
  expect("{'mesh': {'type': 'ring', 'radius': 'fresnel'}}", "unknown-name", "displace");
  expect("{'material': {'layers': {'burn': {}}, 'dissolve': {'by': 'brun'}}}", "unknown-name",
         "burn");
  expect("{'material': {'layers': {'a': {}}, 'vars': {'a': 1}}}", "conflicting-keys", "both");
  expect("{'material': {'layers': {'a': 'missing.png'}}}", "missing-file", "missing.png");
  expect("{'material': {'layers': {'a': {'angle': 'nope'}}, 'alpha': 'a'}}", "unknown-name",
         "nope");
  expect("{'material': {'vars': {'a': 'nope'}, 'alpha': 'a'}}", "unknown-name", "nope");
  expect("{'mesh': {'radius': 1}}", "missing-key", "type");
  expect("{'material': {'alpha': 2}}", "out-of-range", "above the limit of 1");
  expect("{'texture': {'wrap': ['clamp']}}", "wrong-type", "one for u and one for v");
}

static void add_base(void) {
  add_file("fx/base.json",
           "{'params': {'heat': {'default': 0.25}}, 'mesh': {'type': 'tube', 'radius': 2,"
           "'height': 3}, 'material': {'vars': {'own': 'heat * u'}, 'alpha': 'own', 'layers': {"
           "'first': 'one.png', 'second': {'file': 'two.png', 'wrap': 'mirror'}}}}");
}

static const mote_material *patched(const char *members) {
  return mote_effect_material(load(test_format("{'extends': 'fx/base.json', %s}", members)), 0);
}

static void expect_layer(const mote_material *material, int index, const char *path,
                         mote_wrap wrap) {
  require(index < material->shader->sampler_count);
  assert_string_equal(material->shader->samplers[index]->texture->paths[0], path);
  assert_int_equal(material->shader->samplers[index]->wrap[0], wrap);
}

TEST(extends_patches_layers_by_name_and_keeps_their_order) {
  add_base();
  const mote_material *material =
      patched("'material': {'layers': {'third': 'three.png', 'second': 'mine.png',"
              "'first': {'repeat': 2}}}");
  expect_layer(material, 1, "fx/one.png", MOTE_WRAP_REPEAT);
  assert_string_equal(material->shader->samplers[2]->texture->paths[0], "mine.png");
  expect_layer(material, 3, "three.png", MOTE_WRAP_CLAMP);
  material = patched("'material': {'layers': {'first': null}}");
  assert_int_equal(material->shader->sampler_count, 2);
  expect_layer(material, 1, "fx/two.png", MOTE_WRAP_MIRROR);
  assert_int_equal(patched("'material': false")->shader->sampler_count, 1);
  assert_null(patched("'material': null, 'mesh': 'builtin:rock'")->shader);
}

TEST(extends_patches_a_mesh_unless_its_type_changes) {
  add_base();
  mote_vec3 top = patched("'mesh': {'height': 5}")->mesh->vertices[0].position;
  assert_true(top.x == 2 && top.y == 5);
  top = patched("'mesh': {'type': 'helix'}")->mesh->vertices[0].position;
  assert_near(top.x, 0.5, 1e-6);
}

TEST(a_file_sees_its_bases_layers_and_vars_but_not_the_other_way_round) {
  add_base();
  patched("'material': {'intensity': 'own + first.r'}");
  const mote_material *material = patched("'mesh': null, 'material': {'vars': {'heat': 7}}");
  assert_int_equal(material->shader->number_count, 1);
  assert_near(material->numbers[0], 0.25, 0);
  add_file("needy.json", "{'material': {'alpha': 'later'}}");
  expect("{'extends': 'needy.json', 'material': {'layers': {'later': {}}}}", "unknown-name",
         "later");
  add_file("burnt.json", "{'material': {'dissolve': {'by': 'later'}}}");
  expect("{'extends': 'burnt.json', 'material': {'layers': {'later': {}}}}", "unknown-name",
         "later");
  expect("{'material': {'vars': {'a': 1}}, 'trail': {'material': {'alpha': 'a'}}}", "unknown-name",
         "`a`");
}

/* Arenas hide most allocations, so padding of each size moves the one that fails. */
TEST(each_allocation_may_fail) {
  add_base();
  for (int padding = 0; padding < 160; padding += 7) {
    add_file("main.json",
             repeated("{'extends': 'fx/base.json', 'flip': [0.5, 0], 'mesh': {'segments': [9, 9],"
                      "'twist': '9 * age'}, 'trail': {'material': {'rim': {}}}, 'material': {"
                      "'dissolve': {'by': 'own', 'edge': 0.1}, 'gradient_map': ['#f00', '#00f'],"
                      "'layers': {'w': {'use': 'warp', 'scroll': [1, 1]}}, 'displace': 'px",
                      "+%d", padding, "'}}"));
    for (size_t fail_at = 1;; fail_at++) {
      test_heap heap = {.fail_at = fail_at};
      mote_load_options options = fixture_options();
      options.allocator = test_allocator(&heap);
      mote_report *report = NULL;
      mote_effect *effect = mote_effect_load("main.json", &options, &report);
      bool failed = heap.allocations >= fail_at;
      assert_true(effect || failed);
      if (effect) {
        const mote_material *material = mote_effect_material(effect, 1);
        assert_true(material->mesh && material->shader && material->shader->has_displace);
        assert_non_null(mote_effect_material(effect, 0)->shader);
      } else if (report) {
        assert_string_equal(mote_report_diagnostic(report, mote_report_count(report) - 1)->code,
                            "out-of-memory");
      }
      mote_effect_release(effect);
      mote_report_destroy(report);
      assert_true(heap.live_bytes == 0 && assets_held() == 0);
      if (!failed) {
        break;
      }
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(a_material_has_6_layers_and_16_vars),
      LOADER_TEST(a_surface_has_24_values_and_a_strip_22),
      LOADER_TEST(a_surface_has_512_numbers),
      LOADER_TEST(a_pixel_and_a_vertex_have_1024_operations),
      LOADER_TEST(a_mesh_has_256_segments_each_way),
      LOADER_TEST(work_that_multiplies_is_refused_or_shared),
      LOADER_TEST(names_may_not_go_in_a_circle),
      LOADER_TEST(a_mistake_is_reported_once_at_its_place),
      LOADER_TEST(extends_patches_layers_by_name_and_keeps_their_order),
      LOADER_TEST(extends_patches_a_mesh_unless_its_type_changes),
      LOADER_TEST(a_file_sees_its_bases_layers_and_vars_but_not_the_other_way_round),
      LOADER_TEST(each_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

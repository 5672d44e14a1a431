/* Where a texture is read, against the formulas of docs/materials.md. */
#include "gl/canvas.h"

static void shoot(const char *texture_keys, double time) {
  canvas_shoot(test_format(SHEET "'texture': {'file': 'a.png', %s}", texture_keys), time);
}

static canvas_color read_a(double u, double v, const char *wrap) {
  return canvas_texel(IMAGE_A, u, v, wrap);
}

TEST(repeat_offset_and_scroll_make_the_place) {
  shoot("'repeat': [3, 2], 'offset': [0.2, -0.3], 'scroll': [0.25, -0.4]", 1.5);
  EACH_PIXEL(p) { assert_pixel(p, read_a(3 * p.u + 0.2 - 0.375, 2 * p.v - 0.3 + 0.6, "rr")); }
  shoot("'repeat': 2.5", 1);
  EACH_PIXEL(p) { assert_pixel(p, read_a(2.5 * p.u, 2.5 * p.v, "rr")); }
}

TEST(each_changes_through_life_and_from_point_to_point) {
  shoot("'repeat': {'u': [1, 5]}, 'offset': {'v': [0, 0.8]}, 'scroll': ['0.5 * v', 0]", 1);
  EACH_PIXEL(p) { assert_pixel(p, read_a(2 * p.u - 0.5 * p.v, p.v + 0.2, "rr")); }
}

TEST(scrolling_counts_from_a_particles_birth_and_between_steps) {
  canvas_shoot("'bursts': [{'time': 0.5, 'count': 1}], 'size': 2, 'step_rate': 20,"
               "'texture': {'file': 'a.png', 'scroll': [3, 0]}",
               0.725);
  EACH_PIXEL(p) { assert_pixel(p, read_a(p.u - 3 * 0.225, p.v, "rc")); }
}

TEST(angle_turns_the_picture_anticlockwise_before_it_repeats) {
  shoot("'angle': '30 * age', 'repeat': [2, 1]", 1);
  EACH_PIXEL(p) {
    double x = p.x * cosine(30) + p.y * sine(30), y = p.y * cosine(30) - p.x * sine(30);
    assert_pixel(p, read_a(2 * (0.5 + x / 2), 0.5 - y / 2, "rc"));
  }
}

TEST(an_axis_repeats_if_it_moves_unless_told_otherwise) {
  static const struct {
    const char *keys, *wrap;
    double repeat[2], shift[2];
  } cases[] = {{"'repeat': 1", "cc", {1, 1}, {0, 0}},
               {"'repeat': [2, 1]", "rc", {2, 1}, {0, 0}},
               {"'offset': [0, 0.3]", "cr", {1, 1}, {0, 0.3}},
               {"'scroll': [0.3, 0]", "rc", {1, 1}, {-0.45, 0}},
               {"'wrap': 'repeat'", "rr", {1, 1}, {0, 0}},
               {"'repeat': 3, 'wrap': ['mirror', 'clamp']", "mc", {3, 3}, {0, 0}},
               {"'scroll': [1, 1.7], 'wrap': 'mirror'", "mm", {1, 1}, {-1.5, -2.55}},
               {"'scroll': [0.8, -0.2], 'wrap': 'clamp'", "cc", {1, 1}, {-1.2, 0.3}}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    shoot(cases[i].keys, 1.5);
    EACH_PIXEL(p) {
      assert_pixel(p, read_a(p.u * cases[i].repeat[0] + cases[i].shift[0],
                             p.v * cases[i].repeat[1] + cases[i].shift[1], cases[i].wrap));
    }
  }
  canvas_play("'texture': {'file': 'builtin:noise', 'angle': 1}");
  const mote_sampler *tiling = mote_effect_material(canvas.effect, 0)->shader->samplers[0];
  assert_true(tiling->wrap[0] == MOTE_WRAP_REPEAT && tiling->wrap[1] == MOTE_WRAP_REPEAT);
}

/* Where u comes round, the wrong mipmap would show as a grey line. */
TEST(polar_runs_round_and_outward) {
  shoot("'mapping': 'polar', 'repeat': [2, 1], 'angle': 20", 1);
  EACH_PIXEL(p) {
    double turn = (atan2(p.y, p.x) * 180 / M_PI - 20) / 360, distance = hypot(p.x, p.y);
    if (distance > 0.15) {
      assert_pixel(p, read_a(2 * turn, distance, "rc"));
    }
  }
}

TEST(world_and_screen_stay_put_when_the_surface_moves) {
  const char *moved = "'bursts': [{'count': 1}], 'size': 5, 'angle': 25, 'position': [0.3, 0, 0.2]";
  canvas_shoot(test_format("%s, 'texture': {'file': 'a.png', 'mapping': 'screen'}", moved), 1);
  EACH_PIXEL(p) { assert_pixel(p, read_a(p.u, p.v, "rr")); }
  canvas_look_from(0, 4, 3);
  canvas_shoot(test_format("%s, 'facing': 'ground', 'texture': {'file': 'a.png', 'mapping': "
                           "'world', 'angle': 90}",
                           moved),
               1);
  EACH_PIXEL(p) { assert_pixel(p, read_a(p.y / 0.8, p.x, "rr")); }
}

TEST(flip_mirrors_the_picture_and_its_names) {
  canvas_shoot(SHEET "'texture': 'a.png', 'flip': [1, 0], 'material': {'alpha': 'u'}", 1);
  EACH_PIXEL(p) { assert_pixel(p, scaled(read_a(1 - p.u, p.v, "cc"), 1 - p.u)); }
  canvas_shoot(SHEET "'texture': 'a.png', 'flip': [0, 1], 'material': {'alpha': 'u'}", 1);
  EACH_PIXEL(p) { assert_pixel(p, scaled(read_a(p.u, 1 - p.v, "cc"), p.u)); }

  canvas_shoot("'bursts': [{'count': 400}], 'size': 2, 'blend': 'additive', 'flip': [0.25, 0.5],"
               "'texture': 'builtin:square',"
               "'material': {'color': ['u > 0.5', 'v > 0.5', 'u > 0.5 && v > 0.5']}",
               0.1);
  canvas_color flipped = scaled(canvas_at(canvas_point_at(0)), 1.0 / 400);
  assert_near(flipped.r, 0.25, 0.07);
  assert_near(flipped.g, 0.5, 0.08);
  assert_near(flipped.b, 0.125, 0.05);
}

TEST(a_ribbon_is_flipped_whole_or_not_at_all) {
  for (int whole = 0; whole < 2; whole++) {
    canvas_shoot(
        test_format("'bursts': [{'count': 9}], 'offset': [0, 'index / 4 - 1', 0], 'size': 2,"
                    "'ribbon': {}, 'texture': 'builtin:square', 'flip': [%g, 0],"
                    "'material': {'alpha': 'u'}",
                    whole ? 1 : 0.5),
        0.1);
    EACH_PIXEL(p) { assert_near(canvas_at(p).r, whole ? p.u : 1 - p.u, 0.01); }
  }
}

TEST(a_flipbook_plays_under_a_material_with_the_layers_that_match_it) {
  canvas_shoot(SHEET "'texture': {'files': ['grey.png', 'a.png', 'b.png'], 'repeat': 2},"
                     "'flipbook': {'fps': 1, 'blend': true}, 'material': {'layers': {"
                     "'same': {'files': ['a.png', 'b.png', 'grey.png']},"
                     "'other': {'files': ['b.png', 'a.png'], 'use': 'mask'}}}",
               1.25);
  EACH_PIXEL(p) {
    canvas_color base =
        blend(read_a(2 * p.u, 2 * p.v, "rr"), canvas_texel(IMAGE_B, 2 * p.u, 2 * p.v, "rr"), 0.25);
    canvas_color b = canvas_texel(IMAGE_B, p.u, p.v, "cc");
    canvas_color same = blend(b, canvas_texel(IMAGE_GREY, p.u, p.v, "cc"), 0.25);
    assert_pixel(p, scaled(product(base, same), b.a));
  }
}

/* The head is at the top, and a ribbon's newest particle is its head. */
TEST(on_a_tiled_strip_only_what_repeats_is_laid_at_its_length) {
  canvas_shoot("'bursts': [{'count': 2}], 'offset': [0, '2 * index - 1', 0], 'size': 2,"
               "'ribbon': {'tile': 0.8, 'scroll': 0.3}, 'texture': 'a.png', 'material': {"
               "'layers': {'laid': {'file': 'b.png', 'wrap': 'repeat', 'use': 'add'},"
               "'stretched': 'grey.png'}, 'alpha': '1 - v / 2'}",
               1);
  EACH_PIXEL(p) {
    p.u = 1 - p.u;
    canvas_color t = read_a(p.u, 2.5 * p.v - 0.3, "cr");
    t = sum(t, product(canvas_texel(IMAGE_B, p.u, 2.5 * p.v, "rr"), color_of(t.a, t.a, t.a, 0)));
    assert_pixel(p, scaled(product(t, canvas_texel(IMAGE_GREY, p.u, p.v, "cc")), 1 - p.v / 2));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CANVAS_TEST(repeat_offset_and_scroll_make_the_place),
      CANVAS_TEST(each_changes_through_life_and_from_point_to_point),
      CANVAS_TEST(scrolling_counts_from_a_particles_birth_and_between_steps),
      CANVAS_TEST(angle_turns_the_picture_anticlockwise_before_it_repeats),
      CANVAS_TEST(an_axis_repeats_if_it_moves_unless_told_otherwise),
      CANVAS_TEST(polar_runs_round_and_outward),
      CANVAS_TEST(world_and_screen_stay_put_when_the_surface_moves),
      CANVAS_TEST(flip_mirrors_the_picture_and_its_names),
      CANVAS_TEST(a_ribbon_is_flipped_whole_or_not_at_all),
      CANVAS_TEST(a_flipbook_plays_under_a_material_with_the_layers_that_match_it),
      CANVAS_TEST(on_a_tiled_strip_only_what_repeats_is_laid_at_its_length),
  };
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

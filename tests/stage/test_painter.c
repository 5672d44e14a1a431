/* Post-processing, the painter's options, and what reloads cost. */
#include "gl/offscreen.h"
#include "stage/draw_context.h"

static void shoot_square(const char *keys, const char *stage) {
  offscreen_shoot(test_format("{" SQUARE "%s, 'stage': {" FRONT ", %s}}", keys, stage), 0.5);
}

TEST(hdr_blends_in_linear_light_and_keeps_plain_colours) {
  shoot_square("'size': 1, 'color': '#ffffff80'", "'hdr': true, 'background': '#000'");
  assert_near(offscreen_at(0, 0).r, 255 * pow(0.5, 1 / 2.2), 1.5);
  shoot_square("'size': 1, 'color': '#c0804080', 'blend': 'additive'",
               "'hdr': true, 'background': '#000'");
  assert_rgb(offscreen_at(0, 0), 96, 64, 32, 1.5);
  shoot_square("'size': 1", "'hdr': true, 'background': '#4080c0'");
  assert_rgb(offscreen_at(0.9, 0), 0x40, 0x80, 0xc0, 1);
  shoot_square("'size': 1", "'exposure': 2, 'background': '#444'");
  assert_near(offscreen_at(0.9, 0).r, 0x44 * pow(2, 1 / 2.2), 1.5);
}

TEST(tone_mapping_keeps_fire_orange_where_clipping_turns_it_yellow) {
  const char *fire = "'size': 1, 'color': '#ff8020', 'intensity': 2";
  shoot_square(fire, "'hdr': true");
  rgba mapped = offscreen_at(0, 0);
  assert_true(mapped.r > 240 && mapped.g < 200 && mapped.g > mapped.b + 80);
  offscreen.options.no_post = true;
  offscreen_draw();
  assert_rgb(offscreen_at(0, 0), 255, 255, 64, 1);
}

TEST(bloom_spreads_only_what_is_bright) {
  const char *stage = "'hdr': true, 'bloom': true, 'background': '#000'";
  shoot_square("'color': '#f00', 'intensity': 4", stage);
  int near = offscreen_at(0.25, 0).r;
  int far = offscreen_at(0.7, 0).r;
  assert_true(near > far + 20 && far > 10);
  assert_near(offscreen_at(-0.26, 0).r, near, 3);
  assert_int_equal(offscreen_at(0.25, 0).g, 0);
  shoot_square("'color': '#900'", stage);
  assert_int_equal(offscreen_at(0.25, 0).r, 0);
}

TEST(a_vignette_darkens_only_the_corners) {
  shoot_square("'color': '#00000000'", "'background': '#ccc', 'vignette': 0.5");
  assert_near(offscreen_at(0.2, 0).r, 0xcc, 1);
  assert_true(offscreen_at(0.98, 0.98).r < 0xcc * 0.6);
}

TEST(a_transparent_picture_is_premultiplied_and_keeps_light) {
  offscreen.options.backdrop = MOTE_BACKDROP_TRANSPARENT;
  shoot_square("'color': '#ff804080'", "'background': '#fff', 'ground': '#fff'");
  assert_rgb(offscreen_at(0, 0), 128, 64, 32, 1);
  assert_near(offscreen_at(0, 0).a, 128, 1);
  assert_int_equal(offscreen_at(0.5, -0.5).a, 0);
  shoot_square("'color': '#408020', 'blend': 'additive'", "");
  assert_rgb(offscreen_at(0, 0), 64, 128, 32, 0);
  assert_int_equal(offscreen_at(0, 0).a, 128);
  shoot_square("'color': '#404040', 'blend': 'multiply'", "");
  assert_near(offscreen_at(0, 0).a, 255 - 64, 1);
}

TEST(other_pictures_are_opaque) {
  const char *blends[] = {"alpha", "additive", "multiply", "screen"};
  for (int i = 0; i < 4; i++) {
    offscreen.options.backdrop = (mote_paint_backdrop)i;
    offscreen.options.grid = true;
    offscreen_shoot(
        test_format("{'blend': '%s', 'variance': 1, 'stage': {'ground': true}}", blends[i]), 1);
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
      assert_int_equal(offscreen.pixels[pixel * 4 + 3], 255);
    }
  }
}

TEST(overdraw_counts_layers) {
  offscreen.options.overdraw = true;
  offscreen_shoot("{'bursts': [{'count': 128}], 'size': 1, 'stage': {" FRONT "}}", 0.5);
  assert_near(offscreen.stats.overdraw, 32, 0.01);
  assert_rgb(offscreen_at(0, 0), 255, 255, 255, 1);
  assert_rgb(offscreen_at(0.7, 0), 0, 0, 0, 0);
}

TEST(lines_are_drawn_over_the_picture) {
  mote_line line = {{-0.5f, 0.5f, -1}, {0.5f, 0.5f, -1}, {0, 255, 0, 255}};
  offscreen.options.lines = &line;
  offscreen.options.line_count = 1;
  offscreen.options.pixel_scale = 2;
  shoot_square("'size': 3, 'blend': 'opaque'", "");
  assert_rgb(offscreen_at(0, 0.5), 0, 255, 0, 0);
  assert_box(-0.5, 0.5, 0.45, 0.55);
}

TEST(nothing_outside_the_viewport_is_touched) {
  const char *stages[] = {"'background': '#f00'", "'background': '#f00', 'hdr': true, 'bloom': 1"};
  for (int i = 0; i < 2; i++) {
    offscreen_tidy(NULL);
    shoot_square("'size': 0", "'background': '#000'");
    offscreen.options = (mote_paint_options){
        .framebuffer = offscreen.target.framebuffer, .x = 32, .y = 16, .width = 16, .height = 32};
    shoot_square("'size': 0", stages[i]);
    assert_box(0, 0.5, -0.5, 0.5);
  }
}

static void reload(int version, bool repaint) {
  const uint8_t pixel[] = {255, (uint8_t)(repaint ? version : 0), 0, 255};
  offscreen_write_png("paint.png", pixel, 1, 1);
  mote_effect *effect = offscreen_load(
      test_format("{'emitters': {'a': {'texture': 'paint.png', 'size': %d, 'softness': 1},"
                  "'late': {'delay': 9, 'mesh': 'builtin:rock'}}, 'stage': {'ground': 'paint.png',"
                  "'hdr': true, 'bloom': true, 'models': {'box': {'file': 'builtin:cube'}}}}",
                  version));
  require(mote_stage_set_effect(offscreen.stage, effect));
  mote_effect_release(effect);
  offscreen_draw();
}

TEST(reloads_upload_only_what_changed_and_leak_nothing) {
  const mote_gl *renderer = offscreen.painter->renderer;
  offscreen_stage("{}", 0.5);
  reload(1, false);
  int objects = offscreen_object_count();
  size_t made = renderer->uploads.made;
  const mote_gl_program *newest = renderer->programs.first;
  reload(2, false);
  assert_int_equal(renderer->uploads.made, made);
  for (int version = 1; version <= 30; version++) {
    reload(version, true);
  }
  assert_int_equal(renderer->uploads.made, made + 2 * 30);
  assert_ptr_equal(renderer->programs.first, newest);
  assert_int_equal(offscreen_object_count(), objects);
}

TEST(an_empty_scene_and_an_impossible_size) {
  offscreen.stage = mote_stage_create(NULL);
  offscreen.options.grid = true;
  offscreen_draw();
  assert_true(offscreen_blot().count > 50);
  offscreen.options.width = 1 << 20;
  assert_contains(mote_painter_draw(offscreen.painter, offscreen.stage, &offscreen.options).error,
                  "1048576x");
  mote_target target;
  assert_false(mote_target_create(&target, 1 << 20, 1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(hdr_blends_in_linear_light_and_keeps_plain_colours),
      OFFSCREEN_TEST(tone_mapping_keeps_fire_orange_where_clipping_turns_it_yellow),
      OFFSCREEN_TEST(bloom_spreads_only_what_is_bright),
      OFFSCREEN_TEST(a_vignette_darkens_only_the_corners),
      OFFSCREEN_TEST(a_transparent_picture_is_premultiplied_and_keeps_light),
      OFFSCREEN_TEST(other_pictures_are_opaque),
      OFFSCREEN_TEST(overdraw_counts_layers),
      OFFSCREEN_TEST(lines_are_drawn_over_the_picture),
      OFFSCREEN_TEST(nothing_outside_the_viewport_is_touched),
      OFFSCREEN_TEST(reloads_upload_only_what_changed_and_leak_nothing),
      OFFSCREEN_TEST(an_empty_scene_and_an_impossible_size),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}

/* One material on every kind of surface, in every kind of scene, as a game draws it. */
#include "gl/canvas.h"
#include "gl/state.h"

/* After 1 s each fills the picture, with v running down. The look goes between the two parts. */
static const struct {
  const char *before, *after;
} surfaces[] = {
    {SHEET, ""},
    {SHEET "'mesh': {'type': 'surface', 'segments': [1, 1]},", ""},
    {"'bursts': [{'count': 2}], 'offset': [0, '2 * index - 1', 0], 'size': 2, 'ribbon': {},", ""},
    {"'bursts': [{'count': 1}], 'position': [0, -1, 0], 'speed': 2, 'direction': [0, 1, 0],"
     "'size': 0, 'trail': {'lifetime': 1, 'width': 2,",
     "}"},
    {SHEET "'beam': {'from': [0, 1, 0], 'to': [0, -1, 0]},", ""},
};
enum { SURFACE_COUNT = MOTE_COUNT_OF(surfaces), FIRST_STRIP = 2 };

static void shoot(int surface, const char *emitter, const char *look) {
  canvas_shoot(
      test_format("%s %s %s %s", emitter, surfaces[surface].before, look, surfaces[surface].after),
      1);
}

#define LOOK                                                                                       \
  "'texture': {'file': 'a.png', 'repeat': [2, 1], 'scroll': [0.1, 0.3]}, 'material': {"            \
  "'layers': {'b': {'file': 'b.png', 'use': 'add', 'scroll': [-0.2, 0]}},"                         \
  "'alpha': '1 - 0.3 * v * age', 'color': [1, '1 - u / 2', 0.8]}"

static canvas_color look_at(int surface, canvas_point p) {
  p.u = surface < FIRST_STRIP ? p.u : 1 - p.u;
  canvas_color t = canvas_texel(IMAGE_A, 2 * p.u - 0.1, p.v - 0.3, "rr");
  t = sum(t, product(canvas_texel(IMAGE_B, p.u + 0.2, p.v, "rc"), color_of(t.a, t.a, t.a, 0)));
  return scaled(product(t, color_of(1, 1 - p.u / 2, 0.8, 1)), 1 - 0.3 * p.v);
}

/* Alpha is left out where the manual's formula is of colour alone. */
static void expect_rgb(canvas_point p, canvas_color expected, double tolerance) {
  expected.a = canvas_at(p).a;
  assert_pixel_near(p, expected, tolerance);
}

TEST(with_every_blend) {
  static const char *const blends[] = {"alpha", "additive", "multiply", "screen", "opaque"};
  const canvas_color d = canvas.background = color_of(0.2, 0.4, 0.6, 1);
  for (int i = 0; i < 5 * SURFACE_COUNT; i++) {
    shoot(i / 5, test_format("'blend': '%s',", blends[i % 5]), LOOK);
    EACH_PIXEL(p) {
      canvas_color s = look_at(i / 5, p),
                   held = color_of(fmin(s.r, 1), fmin(s.g, 1), fmin(s.b, 1), 0);
      const canvas_color results[] = {sum(s, scaled(d, 1 - s.a)), sum(s, d),
                                      product(d, sum(s, all_of(1 - s.a))),
                                      sum(held, product(d, sum(all_of(1), scaled(held, -1)))),
                                      s.a < 0.5 ? d : scaled(s, 1 / s.a)};
      if (fabs(s.a - 0.5) > 0.01) {
        expect_rgb(p, results[i % 5], 0.025);
      }
    }
  }
}

TEST(with_fog_softness_and_light) {
  canvas.scene.fog_mode = MOTE_FOG_LINEAR;
  canvas.scene.fog_end = 20;
  canvas.scene.fog_color[2] = 1;
  canvas.scene.sun_direction = mote_v3(0, 0, -1);
  canvas.wall = 5.6;
  for (int c = 0; c < 3; c++) {
    canvas.scene.sun_color[c] = c == 0 ? 0.5f : 0;
    canvas.scene.ambient_color[c] = 0.5f;
  }
  for (int surface = 0; surface < SURFACE_COUNT; surface++) {
    shoot(surface, "'softness': 1, 'lit': 1, 'facing': 'emitter',", LOOK);
    EACH_PIXEL(p) {
      canvas_color s = scaled(product(look_at(surface, p), color_of(0.9, 0.4, 0.4, 1)), 0.6);
      assert_pixel(p, blend(color_of(0, 0, s.a, s.a), s, 0.75));
    }
  }
}

TEST(in_linear_light_past_1) {
  canvas.scene.linear = true;
  for (int surface = 0; surface < SURFACE_COUNT; surface++) {
    shoot(surface, "'blend': 'additive', 'intensity': 2,", LOOK);
    EACH_PIXEL(p) {
      canvas_color seen = canvas_at(p), s = scaled(look_at(surface, p), 2);
      assert_near(pow(seen.r, 1 / 2.2), s.r, 0.04);
      assert_near(pow(seen.g, 1 / 2.2), s.g, 0.04);
    }
  }
}

/* What lies behind is a ramp, so a pixel's colour says where it was fetched from. The lens thickens
 * by 0.8 across the surface, along u or v, and is written in each way that a material can say so.
 */
TEST(as_a_lens_of_haze) {
  static const char *const lenses[] = {"0.1 + 0.8 * u", "0.1 + 0.8 * v", "0.5 + 0.4 * px",
                                       "0.5 - 0.4 * (py - y0)"};
  for (int i = 0; i < 4 * SURFACE_COUNT; i++) {
    bool is_trail = surfaces[i / 4].after[0], along_v = i % 2;
    canvas_shoot(
        test_format("'params': {'y0': {'default': %d}}, 'emitters': {'behind': {" WHITE_SHEET
                    "'material': {'color': ['u', 'v', 0]}}, 'lens': {'distortion': 10, %s"
                    "'texture': 'builtin:square', 'material': {'alpha': '%s'} %s}}",
                    is_trail, surfaces[i / 4].before, lenses[i % 4], surfaces[i / 4].after),
        1);
    const double shift = 0.15 * 10 * 0.8 * 0.08 * (i % 4 == 0 && i / 4 >= FIRST_STRIP ? -1 : 1);
    EACH_PIXEL(p) {
      if (fabs(p.x) < 0.7 && fabs(p.y) < 0.7) {
        assert_pixel(p, color_of(p.u + shift * !along_v, p.v + shift * along_v, 0, 1));
      }
    }
  }
}

TEST(overdraw_counts_each_once_whatever_its_material_leaves) {
  offscreen.options.overdraw = true;
  for (int surface = 0; surface < SURFACE_COUNT; surface++) {
    offscreen_shoot(test_format("{%s 'material': {'alpha': 'u > 0.9'} %s, 'stage': {" FRONT "}}",
                                surfaces[surface].before, surfaces[surface].after),
                    1);
    assert_near(offscreen.stats.overdraw, 1, 0.02);
  }
  offscreen.options.overdraw = false;
}

TEST(what_faces_the_eye_is_the_front) {
  for (int i = 0; i < 3 * SURFACE_COUNT; i++) {
    static const char *const sides[] = {"front", "both", "back"};
    shoot(i / 3, "",
          test_format("'texture': 'builtin:square', 'material': {'sides': '%s'}", sides[i % 3]));
    EACH_PIXEL(p) { assert_pixel(p, all_of(i % 3 < 2)); }
  }
}

#define SIX_LAYERS                                                                                 \
  "'texture': 'a.png', 'material': {'contact': {}, 'sides': 'front', 'layers': {'a': 'b.png',"     \
  "'b': 'grey.png', 'c': 'a.png', 'd': 'b.png', 'e': 'grey.png', 'f': {'file': 'a.png',"           \
  "'use': 'add'}}, 'intensity': 20}"

enum { UNITS = MOTE_UNIT_COUNT + 1 };

static void read_state(GLint state[UNITS + 1][3]) {
  glGetIntegerv(GL_FRONT_FACE, &state[UNITS][0]);
  glGetIntegerv(GL_ACTIVE_TEXTURE, &state[UNITS][1]);
  glGetIntegerv(GL_CULL_FACE_MODE, &state[UNITS][2]);
  for (GLuint unit = 0; unit < UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &state[unit][0]);
    glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state[unit][1]);
    glGetIntegerv(GL_SAMPLER_BINDING, &state[unit][2]);
  }
  glActiveTexture((GLenum)state[UNITS][1]);
}

TEST(the_hosts_texture_units_and_front_face_do_not_matter_and_are_put_back) {
  static canvas_color plain[SIDE * SIDE];
  shoot(1, "", SIX_LAYERS);
  EACH_PIXEL(p) { plain[p.index] = canvas_at(p); }
  assert_true(plain[SIDE * SIDE / 2].a > 0);
  GLuint textures[UNITS], samplers[UNITS];
  glGenTextures(UNITS, textures);
  glGenSamplers(UNITS, samplers);
  for (GLuint unit = 0; unit < UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, textures[unit]);
    glBindSampler(unit, samplers[unit]);
  }
  glFrontFace(GL_CW);
  glCullFace(GL_FRONT);
  GLint before[UNITS + 1][3], after[UNITS + 1][3];
  read_state(before);
  mote_gl_prepare(canvas.renderer, canvas.effect);
  canvas_draw();
  read_state(after);
  glFrontFace(GL_CCW);
  glDeleteTextures(UNITS, textures);
  glDeleteSamplers(UNITS, samplers);
  assert_memory_equal(before, after, sizeof before);
  EACH_PIXEL(p) { assert_pixel_near(p, plain[p.index], 0); }
}

TEST(after_preparing_a_draw_compiles_and_uploads_nothing) {
  const mote_gl *renderer = canvas.renderer;
  canvas.scene.fog_mode = MOTE_FOG_EXP;
  for (int surface = 0; surface < SURFACE_COUNT; surface++) {
    static const char *const images[] = {"ring", "star", "heart", "plus", "disc"};
    canvas_play(test_format("'softness': 0.5, %s 'material': {'layers': {'new': 'builtin:%s'},"
                            "'contact': {}, 'alpha': 'new.%c'} %s",
                            surfaces[surface].before, images[surface], "rgbar"[surface],
                            surfaces[surface].after));
    size_t programs = renderer->programs.made, uploads = renderer->uploads.made;
    mote_gl_prepare_for(canvas.renderer, canvas.effect, &canvas.scene);
    assert_true(renderer->programs.made > programs && renderer->uploads.made > uploads);
    programs = renderer->programs.made;
    uploads = renderer->uploads.made;
    mote_instance_seek(canvas.world, canvas.instance, 1);
    assert_true(canvas_draw() > 0);
    assert_true(renderer->programs.made == programs && renderer->uploads.made == uploads);
  }
}

TEST(changing_numbers_changes_the_picture_and_compiles_nothing) {
  static const double numbers[] = {0.3, 0, 1, 2, 0.5, 3};
  size_t made = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(numbers); i++) {
    double n = numbers[i];
    canvas_shoot(test_format(WHITE_SHEET "'material': {'intensity': '%g * u ^ %g + %g'}", n, n, n),
                 1);
    EACH_PIXEL(p) { expect_rgb(p, all_of(n * pow(p.u, n) + n), 1e-3); }
    made = i ? made : canvas.renderer->programs.made;
    assert_int_equal(canvas.renderer->programs.made, made);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CANVAS_TEST(with_every_blend),
      CANVAS_TEST(with_fog_softness_and_light),
      CANVAS_TEST(in_linear_light_past_1),
      CANVAS_TEST(as_a_lens_of_haze),
      CANVAS_TEST(overdraw_counts_each_once_whatever_its_material_leaves),
      CANVAS_TEST(what_faces_the_eye_is_the_front),
      CANVAS_TEST(the_hosts_texture_units_and_front_face_do_not_matter_and_are_put_back),
      CANVAS_TEST(after_preparing_a_draw_compiles_and_uploads_nothing),
      CANVAS_TEST(changing_numbers_changes_the_picture_and_compiles_nothing),
  };
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

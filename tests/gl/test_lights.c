/* Particles that are lights, on `lit` particles in a game. */
#include "gl/canvas.h"

#define LAMP "'bursts': [{'count': 1}], 'size': 0, 'color': [1, 0.5, 0], "

static double falloff(double x, double y, double height, double radius) {
  double distance = sqrt(x * x + y * y + height * height);
  return pow(fmax(1 - distance / radius, 0), 2) * (height / distance + 0.5) / 1.5;
}

static void darken(void) {
  for (int c = 0; c < 3; c++) {
    canvas.scene.sun_color[c] = canvas.scene.ambient_color[c] = 0;
  }
}

TEST(a_light_shines_on_lit_particles_by_the_formula) {
  darken();
  canvas_shoot("'emitters': {'wall': {" WHITE_SHEET "'lit': 1, 'mesh': {'type': 'surface',"
               "'x': 'u - 0.5', 'y': '0.5 - v', 'z': 0, 'segments': [64, 64]}},"
               "'lamp': {" LAMP "'position': [0, 0, 0.5], 'light': {'radius': 2, 'intensity': 3}}}",
               1);
  EACH_PIXEL(p) {
    double light = 3 * falloff(p.x, p.y, 0.5, 2);
    assert_pixel(p, color_of(light, light / 2, 0, 1));
  }
}

TEST(no_shader_is_compiled_as_lights_come_and_go) {
  canvas_play("'emitters': {'wall': {" WHITE_SHEET "'lit': 1}, 'plain': {" WHITE_SHEET "'lit': 0},"
              "'lamps': {'delay': 0.2, 'release_rate': 10, 'light': {'max': 20}}}");
  mote_gl_prepare_for(canvas.renderer, canvas.effect, &canvas.scene);
  size_t prepared = canvas.renderer->programs.made;
  for (int i = 0; i < 15; i++) {
    canvas_draw();
    mote_world_update(canvas.world, 0.1);
  }
  assert_true(mote_world_build_lights(canvas.world, NULL, SIZE_MAX) > 8);
  assert_int_equal(canvas.renderer->programs.made, prepared);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CANVAS_TEST(a_light_shines_on_lit_particles_by_the_formula),
      CANVAS_TEST(no_shader_is_compiled_as_lights_come_and_go),
  };
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

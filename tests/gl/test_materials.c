/* Each key of a material, against the formulas of docs/materials.md. */
#include "gl/canvas.h"

static void shoot(const char *material, double time) {
  canvas_shoot(test_format(SHEET "'texture': 'a.png', 'material': {%s}", material), time);
}

static canvas_color base(canvas_point p) { return canvas_texel(IMAGE_A, p.u, p.v, "cc"); }
static canvas_color layer(canvas_point p) { return canvas_texel(IMAGE_B, p.u, p.v, "cc"); }
static canvas_color light(double r, double g, double b) { return color_of(r, g, b, 0); }

static canvas_color added(canvas_color t, canvas_color l, double strength) {
  return sum(t, scaled(light(l.r, l.g, l.b), strength * t.a));
}

TEST(a_layer_multiplies_adds_masks_or_does_nothing) {
  static const char *const uses[] = {"multiply", "add", "mask", "none"};
  for (int i = 0; i < 12; i++) {
    double s = i % 3 == 2 ? 1 : i % 3 * 0.6;
    shoot(test_format("'layers': {'b': {'file': 'b.png', 'use': '%s', 'strength': %g}}",
                      uses[i / 3], s),
          1);
    EACH_PIXEL(p) {
      canvas_color t = base(p), l = layer(p);
      const canvas_color results[] = {product(t, blend(all_of(1), l, s)), added(t, l, s),
                                      scaled(t, lerp(1, l.a, s)), t};
      assert_pixel(p, results[i / 3]);
    }
  }
}

TEST(six_layers_act_in_the_order_written) {
  shoot("'layers': {'z': {'file': 'b.png', 'use': 'add', 'strength': {'keys': [0, 4]}},"
        "'y': 'grey.png', 'x': {'file': 'a.png', 'use': 'add'},"
        "'w': {'file': 'b.png', 'use': 'mask', 'strength': 'u'},"
        "'s': {'file': 'grey.png', 'use': 'add', 'repeat': 2},"
        "'r': {'file': 'b.png', 'strength': 0.3, 'scroll': [0, 0.5]}}",
        1);
  EACH_PIXEL(p) {
    canvas_color t = product(added(base(p), layer(p), 1), canvas_texel(IMAGE_GREY, p.u, p.v, "cc"));
    t = scaled(added(t, base(p), 1), lerp(1, layer(p).a, p.u));
    t = added(t, canvas_texel(IMAGE_GREY, 2 * p.u, 2 * p.v, "rr"), 1);
    assert_pixel(p, product(t, blend(all_of(1), canvas_texel(IMAGE_B, p.u, p.v - 0.5, "cr"), 0.3)));
  }
}

TEST(a_warp_shifts_the_texture_and_later_layers) {
  shoot("'layers': {'before': 'grey.png', 'warp': {'file': 'b.png', 'use': 'warp',"
        "'strength': 0.2}, 'after': {'file': 'b.png', 'use': 'add'}}",
        1);
  EACH_PIXEL(p) {
    double u = p.u + (2 * layer(p).r - 1) * 0.2, v = p.v + (2 * layer(p).g - 1) * 0.2;
    canvas_color t =
        product(canvas_texel(IMAGE_A, u, v, "cc"), canvas_texel(IMAGE_GREY, p.u, p.v, "cc"));
    assert_pixel(p, added(t, canvas_texel(IMAGE_B, u, v, "cc"), 1));
  }
  shoot("'layers': {'warp': {'file': 'grey.png', 'use': 'warp', 'strength': 0.2,"
        "'wrap': ['repeat', 'clamp']}}",
        1);
  EACH_PIXEL(p) {
    double u = p.u + (2 * canvas_texel(IMAGE_GREY, p.u, p.v, "rc").r - 1) * 0.2;
    double v = p.v + (2 * canvas_texel(IMAGE_GREY, p.u + 0.5, p.v, "rc").r - 1) * 0.2;
    assert_pixel(p, canvas_texel(IMAGE_A, u, v, "cc"));
  }
}

TEST(a_gradient_map_replaces_colour_and_multiplies_alpha) {
  shoot("'gradient_map': ['#ff000000', '#00ff00', '#0000ff']", 1);
  EACH_PIXEL(p) {
    canvas_color t = base(p);
    double x = 2 * fmax(t.r, fmax(t.g, t.b));
    canvas_color g = x < 1 ? color_of(1 - x, x, 0, x) : color_of(0, 2 - x, x - 1, 1);
    assert_pixel_near(p, scaled(color_of(g.r, g.g, g.b, 1), t.a * g.a), 0.025);
  }
}

/* Each border lies a quarter of the way into a pixel. */
TEST(toon_bands_are_flat_with_borders_of_one_pixel) {
  canvas_shoot(WHITE_SHEET "'material': {'color': {'by': '64 * u', 'ease': 'step',"
                           "'keys': [[0, '#f00'], [16.25, '#0f0'], [40.25, '#00f']]}}",
               1);
  EACH_PIXEL(p) {
    double green = saturate(64 * p.u + 0.5 - 16.25), blue = saturate(64 * p.u + 0.5 - 40.25);
    assert_pixel(p, color_of(1 - green, green - blue, blue, 1));
  }
  shoot("'gradient_map': {'ease': 'step', 'keys': [[0, '#f00'], [0.4, '#00f']]}", 1);
  EACH_PIXEL(p) {
    canvas_color t = base(p);
    double x = fmax(t.r, fmax(t.g, t.b));
    if (fabs(x - 0.4) > 0.05) {
      assert_pixel(p, scaled(color_of(x<0.4, 0, x> 0.4, 1), t.a));
    }
  }
}

static canvas_color dissolved(canvas_color t, double level, double amount, double softness,
                              double edge, canvas_color edge_color) {
  double above = level - amount, width = fmin(softness, amount);
  double share = (1 - saturate((above - fmin(edge, amount)) / width)) * edge_color.a * (edge > 0);
  edge_color.a = 1;
  return scaled(blend(t, scaled(edge_color, t.a), share), saturate(above / width));
}

TEST(dissolve_fades_in_above_its_amount_with_an_edge) {
  for (int i = 0; i < 3; i++) {
    double amount = 0.1 + 0.3 * i;
    shoot(test_format("'vars': {'level': 'u'}, 'dissolve': {'by': 'level', 'amount': %g,"
                      "'softness': 0.15, 'edge': 0.2, 'edge_color': [1, 0.5, 0, 0.8],"
                      "'edge_intensity': 2}",
                      amount),
          1);
    EACH_PIXEL(p) {
      assert_pixel(p, dissolved(base(p), p.u, amount, 0.15, 0.2, color_of(2, 1, 0, 0.8)));
    }
  }
}

TEST(dissolve_goes_by_a_layer_or_alpha_and_with_life) {
  shoot("'layers': {'b': {'file': 'b.png', 'use': 'none'}},"
        "'dissolve': {'by': 'b', 'softness': 0.4}",
        2);
  EACH_PIXEL(p) { assert_pixel(p, scaled(base(p), saturate((layer(p).a - 0.5) / 0.4))); }
  shoot("'layers': {'b': {'file': 'b.png', 'use': 'mask'}}, 'dissolve': {'softness': 0.3}", 1.2);
  EACH_PIXEL(p) {
    canvas_color t = scaled(base(p), layer(p).a);
    assert_pixel(p, scaled(t, saturate((t.a - 0.3) / 0.3)));
  }
  shoot("'dissolve': true", 2);
  EACH_PIXEL(p) {
    if (fabs(base(p).a - 0.55) > 0.07) {
      assert_pixel(p, scaled(base(p), base(p).a > 0.5));
    }
  }
}

TEST(a_hard_dissolve_is_smoothed_over_one_pixel) {
  shoot("'vars': {'level': 'v'}, 'dissolve': {'by': 'level', 'amount': 0.5}", 1);
  EACH_PIXEL(p) { assert_pixel(p, scaled(base(p), saturate((p.v - 0.5) * SIDE))); }
}

TEST(dissolve_leaves_all_at_0_and_nothing_at_1) {
  static const char *const levels[] = {"u", "0 * u", "1 + 0 * u", "4 * u - 2"};
  for (int i = 0; i < 16; i++) {
    shoot(test_format("'vars': {'level': '%s'}, 'dissolve': {'by': 'level', 'amount': %d,"
                      "'softness': %g, 'edge': 0.3, 'edge_color': '#f00'}",
                      levels[i / 4], i % 2, i / 2 % 2 * 0.4),
          1);
    EACH_PIXEL(p) { assert_pixel(p, scaled(base(p), 1 - i % 2)); }
  }
}

static double ball_fresnel(canvas_point p) { return 1 - sqrt(fmax(1 - p.x * p.x - p.y * p.y, 0)); }

TEST(a_rim_adds_light_and_scales_alpha_toward_the_outline) {
  shoot("'rim': {'color': [1, 0.5, 0, 0.5], 'intensity': 3, 'power': 1.5, 'alpha': [0.2, 0.9]}", 1);
  EACH_PIXEL(p) {
    double f = pow(ball_fresnel(p), 1.5);
    assert_pixel(p, scaled(added(base(p), light(1, 0.5, 0), 1.5 * f), lerp(0.2, 0.9, f)));
  }
  shoot("'rim': {}", 1);
  EACH_PIXEL(p) { assert_pixel(p, added(base(p), light(1, 1, 1), pow(ball_fresnel(p), 2))); }
}

TEST(fresnel_follows_a_flat_sprite_and_takes_a_strip_for_a_tube) {
  canvas_shoot("'bursts': [{'count': 2}], 'offset': [0, '2 * index - 1', 0], 'size': 2,"
               "'ribbon': {}, 'texture': 'builtin:square', 'material': {'alpha': 'fresnel'}",
               1);
  EACH_PIXEL(p) { assert_pixel(p, all_of(1 - sqrt(1 - p.x * p.x))); }
  for (int side = -1; side <= 1; side += 2) {
    canvas_look_from(0, 3 * side, 4);
    canvas_shoot(SQUARE "'size': 4, 'facing': 'ground', 'material': {'alpha': 'fresnel'}", 1);
    EACH_PIXEL(p) { assert_pixel(p, all_of(0.4)); }
  }
}

TEST(contact_glows_near_scenery_even_through_a_meshs_gaps) {
  static const char *const surfaces[] = {"", "'mesh': {'type': 'surface', 'z': '0.25 * u'},"};
  for (int i = 0; i < 4; i++) {
    bool is_mesh = i % 2, has_depth = i < 2;
    canvas.wall = 5.6;
    canvas.scene.copy_framebuffer = has_depth;
    canvas_shoot(test_format(SHEET "%s 'texture': 'a.png', 'material': {'layers': {'b': {'file':"
                                   "'b.png', 'use': 'mask'}}, 'contact': {'width': 1,"
                                   "'color': [0, 1, 0.5, 0.5], 'intensity': 20}}",
                             surfaces[is_mesh]),
                 1);
    EACH_PIXEL(p) {
      double gap = 0.6 + is_mesh * 0.5 * p.u, presence = (is_mesh ? 1 : base(p).a) * layer(p).a;
      double g = has_depth * pow(fmax(1 - gap, 0), 2) * 10 * presence;
      canvas_color t = scaled(base(p), layer(p).a);
      assert_pixel_near(p, color_of(t.r, t.g + g, t.b + g / 2, lerp(t.a, 1, fmin(g, 1))), 0.025);
    }
  }
}

TEST(color_intensity_and_alpha_multiply_and_then_the_particle_does) {
  canvas_shoot(SHEET "'texture': 'a.png', 'color': [1, 0.6, 0.2, 0.8], 'intensity': 1.5,"
                     "'erosion_over_life': 0.1, 'material': {'color': ['u', 1, 'v', 0.9],"
                     "'intensity': '1 + v', 'alpha': '1 - u / 2'}",
               1);
  EACH_PIXEL(p) {
    double bright = 1 + p.v;
    canvas_color t = product(base(p), color_of(p.u * bright, bright, p.v * bright, 1));
    t = scaled(t, 0.9 * (1 - p.u / 2));
    t = scaled(t, fmax(t.a - 0.1, 0) / 0.9 / t.a);
    assert_pixel_near(p, scaled(product(t, color_of(1.5, 0.9, 0.3, 1)), 0.8), 0.025);
  }
}

TEST(a_result_is_held_to_its_keys_range) {
  shoot("'color': ['3 * u - 1', 1, 1, '2 * v'], 'alpha': '4 * v - 1', 'intensity': '2 * u - 0.5'",
        1);
  EACH_PIXEL(p) {
    double bright = fmax(2 * p.u - 0.5, 0);
    canvas_color t = product(base(p), color_of(saturate(3 * p.u - 1) * bright, bright, bright, 1));
    assert_pixel(p, scaled(t, saturate(2 * p.v) * saturate(4 * p.v - 1)));
  }
}

TEST(what_is_not_a_number_is_clear) {
  shoot("'alpha': 'sqrt(2 * u - 1)'", 1);
  EACH_PIXEL(p) { assert_pixel(p, scaled(base(p), sqrt(fmax(p.x, 0)))); }
  shoot("'intensity': '1 / (u > 0.5)'", 1);
  EACH_PIXEL(p) { assert_pixel(p, scaled(base(p), p.x > 0)); }
}

TEST(the_keys_act_in_the_manuals_order_however_they_are_written) {
  shoot("'color': [0.5, 1, 1], 'rim': {'color': '#f00', 'power': 1},"
        "'dissolve': {'amount': 0.3, 'softness': 0.3, 'edge': 0.1, 'edge_color': '#00f'},"
        "'gradient_map': ['#00ff0080', '#ffff00'], 'layers': {'g': 'grey.png'}",
        1);
  EACH_PIXEL(p) {
    canvas_color t = product(base(p), canvas_texel(IMAGE_GREY, p.u, p.v, "cc"));
    double x = fmax(t.r, fmax(t.g, t.b));
    t = scaled(color_of(x, 1, 0, 1), t.a * lerp(128 / 255.0, 1, x));
    t = dissolved(t, t.a, 0.3, 0.3, 0.1, color_of(0, 0, 1, 1));
    t = product(added(t, light(1, 0, 0), ball_fresnel(p)), color_of(0.5, 1, 1, 1));
    assert_pixel_near(p, t, 0.025);
  }
}

TEST(layers_and_vars_are_named_in_any_order_and_hide_other_names) {
  canvas_shoot(WHITE_SHEET "'params': {'age': {'default': 9}, 'late': {'default': 9}},"
                           "'vars': {'late': 9, 'own': 0.5}, 'material': {"
                           "'vars': {'early': 'late * own', 'late': 'speed.g', 'age': 0.25},"
                           "'layers': {'speed': {'file': 'b.png', 'use': 'none',"
                           "'offset': ['age', 0]}}, 'color': ['early', 'speed', 'speed.b']}",
               1);
  EACH_PIXEL(p) {
    canvas_color l = canvas_texel(IMAGE_B, p.u + 0.25, p.v, "rc");
    assert_pixel(p, color_of(l.g / 2, l.a, l.b, 1));
  }
  shoot("'color': ['base.b', 'base', 'base.r']", 1);
  EACH_PIXEL(p) { assert_pixel(p, product(base(p), color_of(base(p).b, base(p).a, base(p).r, 1))); }
}

TEST(px_py_and_pz_are_in_the_emitters_frame) {
  canvas_play(SQUARE "'size': 4, 'offset': [0, 0, 0.3], 'position': [0.1, 0, 0],"
                     "'material': {'color': ['0.5 + px / 4', '0.5 + py / 4', 'pz']}");
  mote_transform turned = {{0.2f, -0.1f, 1}, {0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2}, 1};
  mote_instance_teleport(canvas.world, canvas.instance, turned);
  mote_world_update(canvas.world, 0.1);
  canvas_draw();
  EACH_PIXEL(p) { assert_pixel(p, color_of(0.5 + p.y / 4, 0.5 - (p.x - 0.2) / 4, 0.3, 1)); }
}

/* A particle for each four pixels, in three blocks, at depths that the sort must shuffle. */
TEST(each_particle_keeps_its_own_values_when_sorted) {
  static const char *const sorts[] = {"none", "depth", "oldest_on_top"};
  for (int i = 0; i < 3; i++) {
    canvas_shoot(test_format("'bursts': [{'count': 1024}], 'lifetime': '1 + index / 256',"
                             "'texture': 'builtin:square', 'size': 0.0625, 'sort': '%s',"
                             "'vars': {'row': 'floor(index / 32)'}, 'offset':"
                             "['(index %% 32 - 15.5) / 16', '(15.5 - row) / 16', [-1, 1]],"
                             "'material': {'color': ['0.5 + x / 2', 'row / 32', 'life']}",
                             sorts[i]),
                 0.5);
    EACH_PIXEL(p) {
      double column = floor(p.u * 32), row = floor(p.v * 32);
      double life = 0.5 / (1 + (32 * row + column) / 256);
      assert_pixel_near(p, color_of((column + 0.5) / 32, row / 32, life, 1), 1e-3);
    }
  }
}

TEST(instances_keep_their_own_params_and_places) {
  canvas_play(SQUARE "'size': 1, 'aspect': 2, 'params': {'heat': {'default': 0.25}},"
                     "'material': {'color': ['heat * u', '0.5 + px', 'age']}");
  mote_instance_teleport(canvas.world, canvas.instance, mote_transform_at(-0.5f, 0, 0));
  mote_world_update(canvas.world, 0.2);
  mote_instance second = mote_world_play(canvas.world, canvas.effect, mote_v3(0.5f, 0, 0));
  mote_instance_set_number(canvas.world, second, "heat", 1);
  mote_world_update(canvas.world, 0.1);
  assert_int_equal(canvas_draw(), 2);
  EACH_PIXEL(p) {
    double u = p.x < 0 ? p.x + 1 : p.x;
    assert_pixel(p, p.x < 0 ? color_of(u / 4, u, 0.3, 1) : color_of(u, u, 0.1, 1));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CANVAS_TEST(a_layer_multiplies_adds_masks_or_does_nothing),
      CANVAS_TEST(six_layers_act_in_the_order_written),
      CANVAS_TEST(a_warp_shifts_the_texture_and_later_layers),
      CANVAS_TEST(a_gradient_map_replaces_colour_and_multiplies_alpha),
      CANVAS_TEST(toon_bands_are_flat_with_borders_of_one_pixel),
      CANVAS_TEST(dissolve_fades_in_above_its_amount_with_an_edge),
      CANVAS_TEST(dissolve_goes_by_a_layer_or_alpha_and_with_life),
      CANVAS_TEST(a_hard_dissolve_is_smoothed_over_one_pixel),
      CANVAS_TEST(dissolve_leaves_all_at_0_and_nothing_at_1),
      CANVAS_TEST(a_rim_adds_light_and_scales_alpha_toward_the_outline),
      CANVAS_TEST(fresnel_follows_a_flat_sprite_and_takes_a_strip_for_a_tube),
      CANVAS_TEST(contact_glows_near_scenery_even_through_a_meshs_gaps),
      CANVAS_TEST(color_intensity_and_alpha_multiply_and_then_the_particle_does),
      CANVAS_TEST(a_result_is_held_to_its_keys_range),
      CANVAS_TEST(what_is_not_a_number_is_clear),
      CANVAS_TEST(the_keys_act_in_the_manuals_order_however_they_are_written),
      CANVAS_TEST(layers_and_vars_are_named_in_any_order_and_hide_other_names),
      CANVAS_TEST(px_py_and_pz_are_in_the_emitters_frame),
      CANVAS_TEST(each_particle_keeps_its_own_values_when_sorted),
      CANVAS_TEST(instances_keep_their_own_params_and_places),
  };
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

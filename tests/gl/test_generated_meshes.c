/* Generated meshes, displacement and sides, against the formulas of docs/materials.md. */
#include "gl/canvas.h"

static mote_vec3 around(double radius, double angle, double y) {
  return mote_v3((float)(radius * cosine(angle)), (float)y, (float)(-radius * sine(angle)));
}

static mote_vec3 plain_ring(double u, double v) { return around(lerp(0.3, 0.5, v), 360 * u, 0); }
static mote_vec3 ring(double u, double v) {
  return around(lerp(0.1, 0.45, v), 30 + 250 * u, 0.2 * v);
}
static mote_vec3 plain_tube(double u, double v) { return around(0.5, 360 * u, 1 - v); }
static mote_vec3 straight_tube(double u, double v) { return around(0.2, 360 * u, 0.5 * (1 - v)); }
static mote_vec3 tube(double u, double v) {
  double h = 1 - v;
  return around(lerp(0.4, 0.1, h) + 4 * 0.1 * h * v, -50 + 300 * u + 70 * h, 0.5 * h);
}
static mote_vec3 plain_dome(double u, double v) {
  return around(0.5 * sine(90 * v), 360 * u, 0.5 * cosine(90 * v));
}
static mote_vec3 dome(double u, double v) {
  return around(0.4 * sine(lerp(20, 140, v)), 100 + 200 * u, 0.4 * cosine(lerp(20, 140, v)));
}
static mote_vec3 plain_helix(double u, double v) {
  return around(0.5, 720 * u, u + 0.1 * (0.5 - v));
}
static mote_vec3 helix(double u, double v) {
  return around(lerp(0.45, 0.2, u), 40 + 540 * u, 0.4 * u + 0.15 * (0.5 - v));
}
static mote_vec3 plain_surface(double u, double v) {
  return mote_v3((float)(u - 0.5), (float)(0.5 - v), 0);
}
static mote_vec3 surface(double u, double v) {
  return mote_v3((float)(0.8 * u - 0.4), (float)(0.3 - v * v / 2), (float)(0.1 * sine(300 * u)));
}

typedef struct mesh_case {
  const char *keys;
  mote_vec3 (*point)(double u, double v);
  double size;
} mesh_case;

/* A curve is in the middle of its range at half of life, as it is in the plain mesh. */
static const mesh_case meshes[] = {
    {"'type': 'ring'", plain_ring, 1.8},
    {"'type': 'ring', 'radius': {'keys': [0.3, 0.6]}, 'inner_radius': 0.1, 'rise': 0.2,"
     "'start': 30, 'arc': 250",
     ring, 1.8},
    {"'type': 'tube'", plain_tube, 0.8},
    {"'type': 'tube', 'radius': 0.2, 'height': 0.5", straight_tube, 1.6},
    {"'type': 'tube', 'radius': 0.4, 'top_radius': 0.1, 'height': 'life', 'bulge': 0.1,"
     "'twist': 70, 'start': -50, 'arc': 300",
     tube, 1.6},
    {"'type': 'dome'", plain_dome, 1.8},
    {"'type': 'dome', 'radius': 0.4, 'from': 20, 'to': [[0, 100], [1, 180]], 'start': 100,"
     "'arc': 200",
     dome, 2},
    {"'type': 'helix'", plain_helix, 0.8},
    {"'type': 'helix', 'radius': 0.45, 'top_radius': 0.2, 'height': 0.4, 'turns': 1.5,"
     "'width': 0.15, 'start': 40",
     helix, 1.5},
    {"'type': 'surface'", plain_surface, 1.3},
    {"'type': 'surface', 'x': '0.8 * u - 0.4', 'y': '0.3 - v ^ 2 / 2', 'z': '0.1 * sin(300 * u)'",
     surface, 1.8}};

/* Toward the side from which u runs right and v down. */
static mote_vec3 normal_of(const mesh_case *mesh, double u, double v) {
  mote_vec3 across = mote_v3_sub(mesh->point(u + 1e-3, v), mesh->point(u - 1e-3, v));
  mote_vec3 down = mote_v3_sub(mesh->point(u, v + 1e-3), mesh->point(u, v - 1e-3));
  return mote_v3_unit(mote_v3_cross(mote_v3_scale(down, 1e3f), mote_v3_scale(across, 1e3f)),
                      mote_v3(0, 1, 0));
}

static mote_vec3 to_eye(mote_vec3 point) {
  const float *m = canvas.camera.view;
  return mote_v3(mote_v3_dot(point, mote_v3(m[0], m[4], m[8])),
                 mote_v3_dot(point, mote_v3(m[1], m[5], m[9])),
                 mote_v3_dot(point, mote_v3(m[2], m[6], m[10])));
}

/* Each pixel says which u and v it shows, and that point must lie at the pixel. */
static void expect_shape(const mesh_case *mesh) {
  EACH_PIXEL(p) {
    canvas_color seen = canvas_at(p);
    if (seen.a > 0) {
      mote_vec3 at = to_eye(mote_v3_scale(mesh->point(seen.r, seen.g), (float)mesh->size));
      double facing = to_eye(normal_of(mesh, seen.r, seen.g)).z;
      assert_near(hypot(at.x - p.x, at.y - p.y), 0, 0.01);
      assert_near(seen.b, 1 - fabs(facing), 0.03);
      assert_true(facing > -0.1);
    }
  }
  for (int i = 0; i < 100; i++) {
    int column = i % 10, row = i / 10;
    double u = 0.05 + column * 0.1, v = 0.32 + row * 0.04;
    mote_vec3 at = to_eye(mote_v3_scale(mesh->point(u, v), (float)mesh->size));
    int index = (int)((1 - at.y) / 2 * SIDE) * SIDE + (int)((at.x + 1) / 2 * SIDE);
    assert_true(to_eye(normal_of(mesh, u, v)).z < 0.7 || canvas_at(canvas_point_at(index)).a == 1);
  }
}

TEST(each_type_has_its_shape_its_normals_and_its_front) {
  for (size_t i = 0; i < 2 * MOTE_COUNT_OF(meshes); i++) {
    const mesh_case *mesh = &meshes[i / 2];
    canvas_look_from(i % 2 ? -3 : 1, i % 2 ? 1.5 : 4, 3);
    canvas_shoot(test_format("'bursts': [{'count': 1}], 'size': %g, 'blend': 'opaque',"
                             "'mesh': {%s}, 'material': {'color': ['u', 'v', 'fresnel'],"
                             "'sides': 'front'}",
                             mesh->size, mesh->keys),
                 1);
    expect_shape(mesh);
  }
}

TEST(a_renderer_with_no_shaders_gets_the_same_shape) {
  for (size_t i = 0; i < MOTE_COUNT_OF(meshes); i++) {
    canvas_play(test_format("'mesh': {%s, 'segments': [40, 10], 'fade_v': [1, 0]}, 'texture':"
                            "{'file': 'a.png', 'scroll': [1, 0]}",
                            meshes[i].keys));
    const mote_material *material = mote_effect_material(canvas.effect, 0);
    const mote_mesh *mesh = material->mesh;
    assert_contains(material->texture->paths[0], "a.png");
    assert_contains(material->mesh_path, "builtin:");
    assert_int_equal(mesh->index_count, 40 * 10 * 6);
    for (size_t n = 0; n < mesh->index_count; n++) {
      require(mesh->indices[n] < mesh->vertex_count);
      const mote_mesh_vertex *at = &mesh->vertices[mesh->indices[n]];
      assert_near(mote_v3_length(mote_v3_sub(at->position, meshes[i].point(at->u, at->v))), 0,
                  1e-4);
      assert_near(at->color[3], 255 * (1 - at->v), 1);
      assert_true(at->v == 0 || mote_v3_dot(at->normal, normal_of(&meshes[i], at->u, at->v)) > 0.9);
    }
  }
}

TEST(few_segments_make_facets) {
  canvas_look_from(0, 5, 1e-4);
  canvas_shoot(SHEET "'mesh': {'type': 'ring', 'inner_radius': 0, 'segments': [4, 1]}", 1);
  EACH_PIXEL(p) {
    double reach = fabs(p.x) + fabs(p.y);
    if (fabs(reach - 1) > 0.01) {
      assert_pixel(p, all_of(reach < 1));
    }
  }
}

TEST(fades_multiply_a_white_surface_last_of_all) {
  canvas_shoot(SHEET "'mesh': {'type': 'surface', 'fade_u': [0, 1, 0], 'fade_v': [[0, 1, 'in'],"
                     "[1, 0.2]]}, 'material': {'gradient_map': ['#f00', '#0f0']}",
               1);
  EACH_PIXEL(p) {
    assert_pixel(p, scaled(color_of(0, 1, 0, 1), (1 - fabs(p.x)) * lerp(1, 0.2, p.v * p.v)));
  }
}

TEST(flip_moves_the_picture_and_not_the_shape_or_its_fade) {
  canvas_shoot(SHEET "'mesh': {'type': 'surface', 'x': 'u / 2', 'fade_u': [0, 1]}, 'flip': [1, 0],"
                     "'texture': 'a.png'",
               1);
  EACH_PIXEL(p) {
    assert_pixel(p, scaled(canvas_texel(IMAGE_A, 1 - p.x, p.v, "cc"), fmax(p.x, 0)));
  }
}

static void expect_ball(double radius) {
  EACH_PIXEL(p) {
    double distance = hypot(p.x, p.y);
    if (fabs(distance - radius) > 0.03) {
      assert_near(canvas_at(p).a, distance < radius, 1e-3);
    }
  }
}

TEST(displace_moves_vertices_by_metres_along_their_normals) {
  static const char *const balls[] = {"{'type': 'dome', 'to': 180}", "'builtin:sphere'"};
  for (int i = 0; i < 2; i++) {
    canvas_shoot(
        test_format(ONE "'size': 0.8, 'mesh': %s, 'material': {'displace': 'age / 2'}", balls[i]),
        1);
    expect_ball(0.9);
    canvas_shoot(test_format(ONE "'scale': 0.5, 'size': 1.6, 'mesh': %s,"
                                 "'material': {'displace': 0.9}",
                             balls[i]),
                 1);
    expect_ball(0.85);
  }
  canvas_shoot(SHEET "'blend': 'opaque', 'mesh': {'type': 'surface', 'segments': [64, 64]},"
                     "'material': {'layers': {'b': {'file': 'b.png', 'use': 'none'}},"
                     "'vars': {'lift': 'b.g + 0.1 * px + pz'}, 'displace': 'lift',"
                     "'color': ['0.2 + pz / 2', 0, 0]}",
               1);
  EACH_PIXEL(p) {
    double lift = canvas_texel(IMAGE_B, p.u, p.v, "cc").g + 0.1 * p.x;
    assert_pixel(p, color_of(0.2 + lift / 2, 0, 0, 1));
  }
}

/* The near side is red and the far side blue, from either end of the mesh's own order. */
TEST(back_faces_are_drawn_before_front_ones) {
  static const struct {
    const char *keys;
    canvas_color color;
  } cases[] = {{"", {0.5, 0, 0.25, 0.75}},
               {", 'sides': 'both'", {0.5, 0, 0.25, 0.75}},
               {", 'sides': 'front'", {0.5, 0, 0, 0.5}},
               {", 'sides': 'back'", {0, 0, 0.5, 0.5}}};
  static const char *const balls[] = {"{'type': 'dome', 'to': 180}",
                                      "{'type': 'dome', 'to': 180, 'start': 180}",
                                      "'builtin:sphere'"};
  for (int i = 0; i < 12; i++) {
    assert_int_equal(canvas_shoot(test_format(SHEET "'mesh': %s, 'material': {'color':"
                                                    "['pz > 0', 0, 'pz < 0', 0.5]%s}",
                                              balls[i / 4], cases[i % 4].keys),
                                  1),
                     1);
    EACH_PIXEL(p) {
      if (hypot(p.x, p.y) < 0.9) {
        assert_pixel(p, cases[i == 8 ? 2 : i % 4].color);
      }
    }
  }
}

TEST(a_thousand_rings_of_their_own_shapes_are_one_call) {
  assert_int_equal(canvas_shoot("'bursts': [{'count': 1000}], 'size': 0.1, 'variance': 1, 'mesh':"
                                "{'type': 'ring', 'radius': [0.4, 0.6], 'arc': {'keys': [90, 360]},"
                                "'segments': [6, 1]}",
                                0.5),
                   1);
  assert_int_equal(mote_world_batch(canvas.world, 0)->count, 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CANVAS_TEST(each_type_has_its_shape_its_normals_and_its_front),
      CANVAS_TEST(a_renderer_with_no_shaders_gets_the_same_shape),
      CANVAS_TEST(few_segments_make_facets),
      CANVAS_TEST(fades_multiply_a_white_surface_last_of_all),
      CANVAS_TEST(flip_moves_the_picture_and_not_the_shape_or_its_fade),
      CANVAS_TEST(displace_moves_vertices_by_metres_along_their_normals),
      CANVAS_TEST(back_faces_are_drawn_before_front_ones),
      CANVAS_TEST(a_thousand_rings_of_their_own_shapes_are_one_call),
  };
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

/* The capsule and mesh colliders. */
#include "asset/assets.h"
#include "base/triangle_tree.h"
#include "sim/rig.h"

#include <stdlib.h>
#include <string.h>

#define FALLS "'gravity': [0, -10, 0], "
#define MESH(file, keys) "'colliders': [{'type': 'mesh', 'file': '" file "', " keys "}]"
#define CAPSULE(keys) "'colliders': [{'type': 'capsule', " keys "}]"
#define SPRAY "'bursts': [{'count': 300}], 'lifetime': 100, 'spread': 180, "

/* Two sheets that meet along Z, and rise by 1 over `width`. */
static void write_groove(double width) {
  test_write("groove.obj", test_format("v 0 0 -50\nv 0 0 50\nv %g 1 -50\nv %g 1 50\nv %g 1 -50\n"
                                       "v %g 1 50\nf 1 2 4 3\nf 1 2 6 5\n",
                                       width, width, -width, -width));
}

TEST(a_capsule_reflects_from_its_side_and_its_ends) {
  const char *rod = CAPSULE("'from': [3, -1, 0], 'to': [3, 1, 0], 'radius': 0.4, 'margin': 0.1,"
                            "'bounce': 1, 'space': 'world'");
  rig_play(test_format(ONE "'velocity': [900, 0, 0], %s", rod));
  rig_run(0.1);
  assert_vector(rig.particles[0].position, 2.5 - 87.5, 0, 0, 1e-3);
  /* At 0.3 from the middle of a ball of 0.5, the normal is 0.8 back and 0.6 aside. */
  rig_play(test_format(ONE "'offset': [0, 1.3, 0], 'velocity': [10, 0, 0], %s", rod));
  rig_run(1);
  assert_vector(rig.particles[0].velocity, -2.8, 9.6, 0, 1e-3);
  rig_play(test_format(ONE "'offset': [0, 0.5, -0.3], 'velocity': [10, 0, 0], %s", rod));
  rig_run(1);
  assert_vector(rig.particles[0].velocity, -2.8, 0, -9.6, 1e-3);
  rig_play(test_format(ONE "'offset': [0, 1.51, 0], 'velocity': [10, 0, 0], %s", rod));
  rig_run(1);
  assert_vector(rig.particles[0].velocity, 10, 0, 0, 0);
  rig_play(test_format(ONE "'offset': [3, 0.5, 0.1], %s", rod));
  rig_run(0.1);
  assert_vector(rig.particles[0].position, 3, 0.5, 0.5, 1e-4);
}

TEST(a_particle_rests_between_two_capsules) {
  rig_play(ONE FALLS
           "'offset': [0.1, 0.6, 0], 'colliders': ["
           "{'type': 'capsule', 'from': [-0.3, 0, -1], 'to': [-0.3, 0, 1], 'bounce': 0.2},"
           "{'type': 'capsule', 'from': [0.3, 0, -1], 'to': [0.3, 0, 1], 'bounce': 0.2}]");
  rig_run(4);
  assert_vector(rig.particles[0].position, 0, 0.4, 0, 1e-4);
  assert_vector(rig.particles[0].velocity, 0, 0, 0, 1e-5);
}

TEST(a_sheet_bounces_and_rubs_from_both_sides_as_a_plane_does) {
  for (int side = -1; side <= 1; side += 2) {
    rig_play(
        test_format(ONE "'offset': [0, %d, 0], 'velocity': [4, %d, 0]," MESH(
                        "builtin:plane",
                        "'scale': [20, 0, 20], 'bounce': 0.5, 'friction': 0.25, 'margin': 0.2"),
                    side, -2 * side));
    rig_run(1);
    assert_vector(rig.particles[0].velocity, 3, side, 0, 1e-5);
    assert_vector(rig.particles[0].position, 1.6 + 1.8, 0.8 * side, 0, 1e-3);
  }
}

TEST(a_slide_does_not_trip_on_the_seam_of_a_level_floor) {
  rig_play(ONE FALLS
           "'offset': [-3, 0, 1], 'velocity': [4, 0, 0]," MESH("builtin:plane", "'scale': 20"));
  rig_run(2);
  assert_vector(rig.particles[0].position, 5, 0, 1, 2e-4);
  assert_vector(rig.particles[0].velocity, 4, 0, 0, 1e-5);
}

TEST(a_hit_sticks_and_is_reported_on_the_surface) {
  rig_play("'emitters': {'mark': {'lifetime': 9}, 'dart': {" ONE "'velocity': [30, 0, 0],"
           "'on_collision': [{'emit': 'mark'}]," MESH(
               "builtin:cube", "'position': [5, 0, 0], 'margin': 0.1, 'response': 'stick'") "}}");
  rig_run(1);
  assert_int_equal(rig_read("dart"), 1);
  assert_vector(rig.particles[0].position, 4.4, 0, 0, 2e-4);
  assert_int_equal(rig_read("mark"), 1);
  assert_vector(rig.particles[0].position, 4.5, 0, 0, 2e-4);
}

TEST(normals_follow_an_uneven_or_mirrored_scale) {
  write_groove(1);
  for (int mirror = -1; mirror <= 1; mirror += 2) {
    rig_play(test_format(ONE "'offset': [2, 4, 0], 'velocity': [0, -10, 0]," MESH(
                             "groove.obj", "'scale': [%d, 3, 1], 'bounce': 1"),
                         4 * mirror));
    rig_run(0.3);
    assert_vector(rig.particles[0].velocity, -9.6, 2.8, 0, 1e-4);
  }
}

/* In the mesh's own space, a convex solid about the origin is behind every one of its faces. */
static void assert_all_inside(const mote_frame *frame, const char *solid) {
  mote_effect *effect = rig_load(test_format("'mesh': 'builtin:%s'", solid));
  const mote_mesh *mesh = mote_effect_material(effect, 0)->mesh;
  mote_frame inverse = mote_frame_inverse(frame);
  int outside = 0;
  for (size_t first = 0; first < mesh->index_count; first += 3) {
    mote_vec3 a = mesh->vertices[mesh->indices[first]].position;
    mote_vec3 out =
        mote_v3_cross(mote_v3_sub(mesh->vertices[mesh->indices[first + 1]].position, a),
                      mote_v3_sub(mesh->vertices[mesh->indices[first + 2]].position, a));
    for (int i = 0; i < rig.count; i++) {
      mote_vec3 p = mote_frame_point(&inverse, rig.particles[i].position);
      outside += !(mote_v3_dot(mote_v3_sub(p, a), out) < 0);
    }
  }
  mote_effect_release(effect);
  assert_int_equal(outside, 0);
}

TEST(a_closed_mesh_holds_everything_in_at_any_speed_and_at_rest) {
  static const char *const solids[] = {"cube", "cone", "sphere", "cylinder"};
  uint32_t seed = 5;
  for (int round = 0; round < 16; round++) {
    float v[6];
    for (int i = 0; i < 3; i++) {
      v[i] = (float)test_random(&seed, 360);
      v[3 + i] = (float)(1 + test_random(&seed, 12)) * (test_random(&seed, 2) ? 0.25f : -0.25f);
    }
    float far = round % 3 ? 0 : 300;
    rig_play(test_format(
        "'bursts': [{'count': 60}], 'lifetime': 100, 'spread': 180, 'position': [%g, 0, 0]," FALLS
        "'speed': [1, 900]," MESH("builtin:%s", "'rotation': [%g, %g, %g], 'scale': [%g, %g, %g],"
                                                "'bounce': %g, 'friction': %g, 'margin': %g"),
        (double)far, solids[round % 4], (double)v[0], (double)v[1], (double)v[2], (double)v[3],
        (double)v[4], (double)v[5], round < 4 ? 1.0 : 0.0, round < 8 ? 0.0 : 0.3,
        round < 12 ? 0.0 : 0.02));
    assert_int_equal(rig_run(1.5), 60);
    mote_frame frame = mote_frame_make(mote_v3(far, 0, 0), mote_quat_from_euler(v[0], v[1], v[2]),
                                       mote_v3(v[3], v[4], v[5]));
    assert_all_inside(&frame, solids[round % 4]);
  }
}

TEST(shots_straight_at_edges_and_corners_stay_in) {
  rig_play("'bursts': [{'count': 27}], 'lifetime': 100, 'velocity': ['900 * (index % 3 - 1)',"
           "'900 * (floor(index / 3) % 3 - 1)', '900 * (floor(index / 9) - 1)']," MESH(
               "builtin:cube", "'bounce': 1"));
  assert_int_equal(rig_run(1), 27);
  mote_frame frame = mote_frame_identity();
  assert_all_inside(&frame, "cube");
}

TEST(a_particle_rests_in_a_groove_and_slides_along_it) {
  const double widths[] = {0.02, 0.3, 1, 8};
  for (int i = 0; i < 8; i++) {
    double width = widths[i / 2];
    double margin = i % 2 * 0.01;
    write_groove(width);
    rig_play(test_format(ONE "'offset': [0.001, %g, 0], 'gravity': [0, -10, 1]," MESH(
                             "groove.obj", "'bounce': 0, 'margin': %g"),
                         width < 8 ? 0.9 : 0.015, margin));
    rig_run(4);
    assert_vector(rig.particles[0].velocity, 0, 0, 4, 1e-3);
    double rise = hypot(1, width) / width;
    assert_near(rig.particles[0].position.y, margin * rise, 2e-4 * rise);
    assert_near(rig.particles[0].position.z, 8, 0.02);
  }
}

TEST(particles_come_to_rest_at_the_bottom_of_a_bowl) {
  rig_play("'bursts': [{'count': 40}], 'lifetime': 100, 'spread': 180, 'speed': 2," FALLS MESH(
      "builtin:sphere", "'bounce': 0.3, 'friction': 0.1, 'margin': 0.02"));
  rig_run(8);
  for (int i = 0; i < rig.count; i++) {
    assert_vector(rig.particles[i].position, 0, -0.48, 0, 1e-3);
    assert_vector(rig.particles[i].velocity, 0, 0, 0, 1e-4);
  }
}

TEST(a_moving_mesh_takes_along_what_is_in_it) {
  static const char *const ways[] = {
      MESH("builtin:cube",
           "'position': ['20 * time', '5 * time', 0], 'rotation': [0, 0, '200 * time']"),
      "'position': ['20 * time', '5 * time', 0], 'rotation': [0, 0, '200 * time']," MESH(
          "builtin:cube", "'margin': 0.05")};
  for (int i = 0; i < 2; i++) {
    rig_play(test_format(SPRAY FALLS "'speed': 3, %s", ways[i]));
    assert_int_equal(rig_run(1), 300);
    mote_frame frame =
        mote_frame_make(mote_v3(20, 5, 0), mote_quat_from_euler(0, 0, 200), mote_v3(1, 1, 1));
    assert_all_inside(&frame, "cube");
  }
  /* Here the mesh stands still, and the space that the particles are in moves. */
  rig_play(SPRAY "'speed': 3, 'space': 'local', 'position': ['20 * time', 0, 0]," MESH(
      "builtin:cube", "'space': 'world'"));
  rig_run(1);
  mote_frame frame = mote_frame_identity();
  assert_all_inside(&frame, "cube");
}

TEST(a_thin_paddle_sweeps_particles_across_a_floor) {
  rig_play(ONE FALLS "'colliders': [{'type': 'plane'}, {'type': 'mesh', 'file': 'builtin:plane',"
                     "'rotation': [0, 0, 90], 'position': ['6 * time - 1.05', 0, 0]}]");
  rig_run(1);
  assert_vector(rig.particles[0].position, 4.95, 0, 0, 1e-3);
}

TEST(flat_particles_stay_in_their_plane) {
  rig_play(SPRAY FALLS "'flat': true, 'speed': 9," MESH("builtin:cube", "'rotation': [30, 40, 0]"));
  rig_run(1);
  mote_frame frame =
      mote_frame_make(mote_v3(0, 0, 0), mote_quat_from_euler(30, 40, 0), mote_v3(1, 1, 1));
  assert_all_inside(&frame, "cube");
  for (int i = 0; i < rig.count; i++) {
    assert_near(rig.particles[i].position.z, 0, 0);
  }
  rig_play(ONE "'flat': true, 'velocity': [2, 0]," CAPSULE(
      "'from': [2, -1, 0.3], 'to': [2, 1, 4], 'bounce': 1"));
  rig_run(1);
  assert_vector(rig.particles[0].position, 1, 0, 0, 1e-4);
}

TEST(one_born_on_a_sheet_goes_where_it_is_thrown_or_lies_there) {
  rig_play(ONE FALLS MESH("builtin:plane", "'bounce': 0"));
  rig_run(1);
  assert_near(rig.particles[0].position.y, 0, 1e-4);
  rig_play(ONE "'velocity': [0, -1, 0]," MESH("builtin:plane", "'bounce': 0"));
  rig_run(1);
  assert_near(rig.particles[0].position.y, -1, 1e-3);
}

static void play_on_stage(const char *keys, bool load_stage, const mote_world_def *world) {
  char *text = (char *)test_format("{" ONE FALLS "%s}", keys);
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  options.load_stage = load_stage;
  rig_end(NULL);
  rig.effect = mote_effect_load(test_write("staged.json", text), &options, NULL);
  require(rig.effect);
  rig.world = mote_world_create(world);
  rig.instance = mote_instance_create(rig.world, rig.effect, NULL);
  rig_run(2);
}

static const char *drop_on_stage(double x, const char *solid) {
  return test_format(
      "'position': [%g, 5, 0], 'colliders': [{'type': 'host', 'bounce': 0, 'margin': 0.1}],"
      "'stage': {'solid': %s, 'ground': {'height': -1}, 'models': {"
      "'crates': {'file': 'builtin:cube', 'position': [0, 1, 0],"
      "           'copies': [{}, {'position': [3, 0, 0], 'scale': 2}]},"
      "'ghost': {'file': 'builtin:cube', 'position': [6, 0, 0], 'solid': false},"
      "'lift': {'file': 'builtin:plane', 'position': [9, '3 * time', 0]}}}",
      x, solid);
}

static bool hit_nothing(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  (void)user, (void)from, (void)to, (void)hit;
  return false;
}

TEST(a_host_collider_hits_the_ground_and_models_of_a_solid_stage) {
  const double heights[] = {1.6, 2.1, -0.9, 6.1};
  for (int i = 0; i < 8; i++) {
    const char *space = i < 4 ? "" : "'space': 'local', 'rotation': [30, 0, 50],";
    play_on_stage(test_format("%s%s", space, drop_on_stage(3 * (i % 4), "true")), true, NULL);
    assert_vector(rig.particles[0].position, 3 * (i % 4), heights[i % 4], 0, 1e-3);
  }
}

TEST(a_game_never_meets_the_stage) {
  mote_world_def game = mote_default_world_def();
  game.raycast = hit_nothing;
  for (int i = 0; i < 3; i++) {
    play_on_stage(drop_on_stage(0, i ? "true" : "false"), i != 1, i == 2 ? &game : NULL);
    assert_near(rig.particles[0].position.y, -15, 1e-3);
  }
}

static bool give_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  (void)path, (void)error;
  *mesh = *(const mote_mesh *)user;
  return true;
}

static void assert_refused(mote_mesh *mesh, const char *why) {
  const char *text = "{\"colliders\": [{\"type\": \"mesh\", \"file\": \"a.obj\"}]}";
  mote_load_options options = mote_default_load_options();
  options.user = mesh;
  options.load_mesh = mesh ? give_mesh : NULL;
  mote_report *report = NULL;
  assert_null(mote_effect_load_memory(text, strlen(text), "a.json", &options, &report));
  assert_contains(mote_report_diagnostic(report, 0)->text, why);
  mote_report_destroy(report);
}

TEST(a_damaged_or_huge_mesh_is_refused_with_the_reason) {
  mote_mesh_vertex vertices[3] = {
      {.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {2, 0, 0}}};
  uint32_t indices[3] = {0, 1, 2};
  mote_mesh mesh = {.vertices = vertices, .indices = indices, .vertex_count = 3, .index_count = 3};
  assert_refused(&mesh, "no triangles with any area");
  vertices[2].position.y = NAN;
  assert_refused(&mesh, "a vertex is not a number");
  indices[1] = 3;
  assert_refused(&mesh, "a vertex that is not there");
  mesh.index_count = 3000003; /* none of which may be read */
  assert_refused(&mesh, "1000001 triangles, and the limit is 1000000");
  assert_refused(NULL, "no load_mesh hook");
}

typedef struct tally {
  mote_vec3 corner;
  int visited, found;
} tally;

static float count_visits(void *user, const mote_triangle *triangles, uint32_t count) {
  tally *seen = user;
  for (uint32_t i = 0; i < count; i++, seen->visited++) {
    seen->found += mote_v3_length(mote_v3_sub(triangles[i].corner[0], seen->corner)) == 0;
  }
  return 1;
}

/* The triangles lie within 50 m, but for one at up to `stray`. */
static void search_for_each_triangle(float stray) {
  enum { DISTINCT = 2000, CORNERS = 3 * DISTINCT, ALL = 3 * CORNERS };
  mote_mesh_vertex *vertices = calloc(CORNERS, sizeof *vertices);
  uint32_t *indices = calloc(ALL, sizeof *indices);
  require(vertices && indices);
  uint32_t seed = 1;
  for (uint32_t i = 0; i < CORNERS; i++) {
    mote_vec3 step = {(float)test_uniform(&seed, -1, 1), (float)test_uniform(&seed, -1, 1),
                      (float)test_uniform(&seed, -1, 1)};
    vertices[i].position =
        i % 3 ? mote_v3_add(vertices[i - 1].position, step) : mote_v3_scale(step, i ? 50 : stray);
    indices[i] = i;
    indices[CORNERS + i] = 3 + i % 3; /* the last third have no area */
  }
  mote_mesh mesh = {
      .vertices = vertices, .indices = indices, .vertex_count = CORNERS, .index_count = ALL};
  mote_arena arena = {0};
  mote_triangle_tree tree;
  assert_int_equal(mote_triangle_tree_build(&arena, &mesh, &tree), MOTE_TREE_BUILT);
  assert_int_equal(tree.triangle_count, DISTINCT);
  for (uint32_t i = 0; i < CORNERS; i += 3) {
    tally seen = {vertices[i].position, 0, 0};
    mote_vec3 path = {i % 2 ? 2.0f : 0.0f, -4, 0};
    mote_triangle_tree_search(&tree, mote_v3_along(seen.corner, path, -0.5f), path,
                              mote_v3(0.1f, 0.1f, 0.1f), count_visits, &seen);
    assert_int_equal(seen.found, 1);
    assert_in_range(seen.visited, 1, 30);
  }
  mote_arena_destroy(&arena);
  free(vertices);
  free(indices);
}

TEST(the_tree_finds_each_triangle_among_few_despite_repeats_and_strays) {
  search_for_each_triangle(1e6f);
  search_for_each_triangle(50); /* most cells of the grid are then empty */
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_capsule_reflects_from_its_side_and_its_ends),
      cmocka_unit_test(a_particle_rests_between_two_capsules),
      cmocka_unit_test(a_sheet_bounces_and_rubs_from_both_sides_as_a_plane_does),
      cmocka_unit_test(a_slide_does_not_trip_on_the_seam_of_a_level_floor),
      cmocka_unit_test(a_hit_sticks_and_is_reported_on_the_surface),
      cmocka_unit_test(normals_follow_an_uneven_or_mirrored_scale),
      cmocka_unit_test(a_closed_mesh_holds_everything_in_at_any_speed_and_at_rest),
      cmocka_unit_test(shots_straight_at_edges_and_corners_stay_in),
      cmocka_unit_test(a_particle_rests_in_a_groove_and_slides_along_it),
      cmocka_unit_test(particles_come_to_rest_at_the_bottom_of_a_bowl),
      cmocka_unit_test(a_moving_mesh_takes_along_what_is_in_it),
      cmocka_unit_test(a_thin_paddle_sweeps_particles_across_a_floor),
      cmocka_unit_test(flat_particles_stay_in_their_plane),
      cmocka_unit_test(one_born_on_a_sheet_goes_where_it_is_thrown_or_lies_there),
      cmocka_unit_test(a_host_collider_hits_the_ground_and_models_of_a_solid_stage),
      cmocka_unit_test(a_game_never_meets_the_stage),
      cmocka_unit_test(a_damaged_or_huge_mesh_is_refused_with_the_reason),
      cmocka_unit_test(the_tree_finds_each_triangle_among_few_despite_repeats_and_strays),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}

/* What particles take from a model: colours at birth, and bounds. */
#include "asset/gltf_writer.h"
#include "asset/image.h"

#include <math.h>
#include <stdlib.h>

enum { BIRTHS = 300 };

typedef struct births {
  mote_particle particles[BIRTHS];
  int count;
  mote_vec3 low, high;
} births;

static void note(void *user, const mote_particle *particle) {
  births *all = user;
  require(all->count < BIRTHS);
  all->particles[all->count++] = *particle;
}

static const births *play(const char *members) {
  static births all;
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  const char *text = test_format("{\"bursts\": [{\"count\": %d}], %s}", BIRTHS, members);
  mote_effect *effect = mote_effect_load(test_write("fx.json", text), &options, NULL);
  require(effect);
  mote_world *world = mote_world_create(NULL);
  mote_instance instance = mote_instance_create(world, effect, NULL);
  mote_instance_seek(world, instance, 0.1);
  all.count = 0;
  mote_instance_visit(world, instance, note, &all);
  assert_true(mote_instance_bounds(world, instance, &all.low, &all.high));
  mote_world_destroy(world);
  mote_effect_release(effect);
  assert_int_equal(all.count, BIRTHS);
  return &all;
}

#define SHAPE "\"shape\": {\"type\": \"mesh\", \"file\": \"m.gltf\", \"colors\": true}"

TEST(a_birth_has_its_own_materials_texel_times_the_vertex_colour_there) {
  size_t size = 0;
  uint8_t *png = mote_png_encode((const uint8_t[]){255, 255, 0, 51, 255, 0}, 2, 1, 3, &size);
  test_write_bytes("a.png", png, size);
  free(png);
  gltf_begin();
  gltf_floats("VEC2", 3, 0, 0, 2, 0, 0, 1);
  gltf_floats("VEC3", 3, 1, 0, 1, 1, 0, 1, 1, 1, 1);
  gltf_floats("VEC3", 3, 0, 0, 1, 1, 0, 1, 0, 1, 1);
  for (int mirrors = 0; mirrors < 2; mirrors++) {
    gltf_write(test_format(
        GLTF_NODE
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 3}},"
        "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': 2}, 'material': 0}]}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
        "'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'wrapS': %d}],"
        "'images': [{'uri': 'a.png'}]",
        mirrors ? 33648 : 10497));
    const births *all = play("\"shape\": {\"type\": \"mesh\", \"file\": \"m.gltf\", \"colors\": "
                             "true, \"surface\": true}");
    for (const mote_particle *p = all->particles; p < all->particles + BIRTHS; p++) {
      bool plain = p->position.z > 0.5f;
      int quarter = (int)(p->position.x * 4);
      bool dark = mirrors ? quarter == 1 || quarter == 2 : quarter % 2;
      assert_near(p->color[0], plain || !dark ? 1 : 0.2, 0.005);
      assert_near(p->color[1], plain ? 1 : p->position.y, 0.005);
      assert_near(p->color[2], plain, 0.005);
    }
  }
}

TEST(a_birth_inside_has_the_colour_of_the_nearer_wall) {
  gltf_begin();
  gltf_floats("VEC3", 3, 0, 0, -1, 0, 1, -1, 1, 0, -1);
  gltf_floats("VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
  gltf_write(GLTF_NODE GLTF_MESH(", 'COLOR_0': 2", "}, {'attributes': {'POSITION': 1}"));
  const births *all = play(SHAPE);
  int inside = 0;
  for (const mote_particle *p = all->particles; p < all->particles + BIRTHS; p++) {
    bool front = p->position.z > -0.5f;
    inside += fabsf(p->position.z + 0.5f) < 0.4f;
    assert_near(p->color[0], front ? p->position.x : 1, 0.015);
    assert_near(p->color[1], front ? p->position.y : 1, 0.015);
  }
  assert_true(inside > BIRTHS / 2);
}

TEST(bounds_hold_a_mesh_that_its_pivot_moves) {
  const births *all = play("\"mesh\": \"builtin:cube\", \"size\": 2, \"pivot\": [0, -3]");
  assert_true(all->high.y >= 7 && all->high.y < 8);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_birth_has_its_own_materials_texel_times_the_vertex_colour_there),
      cmocka_unit_test(a_birth_inside_has_the_colour_of_the_nearer_wall),
      cmocka_unit_test(bounds_hold_a_mesh_that_its_pivot_moves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

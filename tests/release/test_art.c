/* Users' files name the built-in sprites and solids, and the shipped art, so none may change. */
#include "mote/mote_gl.h"
#include "release/pictures.h"
#include "release/pins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TEST(built_in_sprites_keep_their_pixels) {
  static const char *const names[] = {
      "soft",   "glow",    "spark",  "star", "flare", "ring",  "shockwave", "ripple",
      "streak", "droplet", "bubble", "leaf", "petal", "shard", "snowflake", "puff",
      "disc",   "square",  "heart",  "plus", "beam",  "band"};
  mote_load_options options = mote_gl_load_options();
  int differing = 0;
  pins_begin("sprites");
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const char *text = test_format("{\"texture\": \"builtin:%s\"}", names[i]);
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), NULL, &options, NULL);
    require(effect);
    const mote_texture *texture = mote_effect_texture(effect, 0);
    const mote_image *image = texture->images[0];
    pins_add(names[i],
             test_format("grid=%dx%d filter=%d alpha=%d has_alpha=%d", texture->columns,
                         texture->rows, texture->filter, texture->alpha, image->has_alpha));
    differing += !picture_has_same_pixels(test_format("sprites/%s", names[i]),
                                          (picture){image->pixels, image->width, image->height});
    mote_effect_release(effect);
  }
  pins_end();
  assert_int_equal(differing, 0);
}

/* In 4,096ths, so that the last bit of another C library's sine does not count. */
static void hash_rounded(uint32_t *hash, float x, float y, float z) {
  const int rounded[] = {(int)lroundf(x * 4096), (int)lroundf(y * 4096), (int)lroundf(z * 4096)};
  pins_hash(hash, rounded, sizeof rounded);
}

static const char *describe(const mote_mesh *mesh) {
  uint32_t positions = 0;
  uint32_t normals = 0;
  uint32_t places = 0;
  uint32_t colors = 0;
  for (size_t i = 0; i < mesh->index_count; i++) {
    const mote_mesh_vertex *vertex = &mesh->vertices[mesh->indices[i]];
    hash_rounded(&positions, vertex->position.x, vertex->position.y, vertex->position.z);
    hash_rounded(&normals, vertex->normal.x, vertex->normal.y, vertex->normal.z);
    hash_rounded(&places, vertex->u, vertex->v, 0);
    pins_hash(&colors, vertex->color, 4);
  }
  return test_format("triangles=%zu position=%08x normal=%08x uv=%08x color=%08x",
                     mesh->index_count / 3, positions, normals, places, colors);
}

TEST(built_in_solids_keep_their_triangles) {
  static const char *const names[] = {"cube", "sphere",   "rock",  "shard",
                                      "cone", "cylinder", "torus", "plane"};
  mote_load_options options = mote_gl_load_options();
  pins_begin("solids");
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    mote_mesh mesh = {0};
    mote_asset_error error = {0};
    require(options.load_mesh(options.user, test_format("builtin:%s", names[i]), &mesh, &error));
    pins_add(names[i], describe(&mesh));
    mesh.owner.release(mesh.owner.handle);
  }
  pins_end();
}

/* New art may be shipped beside the old, so the names come from the pins. */
TEST(shipped_art_keeps_its_bytes) {
  char *list = test_read(RELEASE_SOURCE "/release_1/expected/art.txt", NULL);
  require(list && *list);
  pins_begin("art");
  char *rest = NULL;
  for (char *name = strtok_r(list, "\n", &rest); name; name = strtok_r(NULL, "\n", &rest)) {
    name[strcspn(name, " ")] = 0;
    size_t size = 0;
    char *bytes = test_read(test_format(MOTE_SOURCE_DIR "/%s", name), &size);
    uint32_t hash = 0;
    pins_hash(&hash, bytes, size);
    free(bytes);
    pins_add(name, test_format("bytes=%zu hash=%08x", size, hash));
  }
  free(list);
  pins_end();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(built_in_sprites_keep_their_pixels),
      cmocka_unit_test(built_in_solids_keep_their_triangles),
      cmocka_unit_test(shipped_art_keeps_its_bytes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

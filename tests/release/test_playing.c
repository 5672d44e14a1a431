/* Files saved with release 1.0 give the same particles and the same batches, bit for bit. If one
 * does not, a default, a random draw, the noise or the stepping has changed under users' effects.
 */
#include "release/pins.h"
#include "release/shots.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The instants are played to in frames. A seek takes another path, so it is pinned too. */
static void pin_states(const shot *take) {
  uint64_t hashes[SHOT_INSTANTS];
  for (int i = 0; i < SHOT_INSTANTS; i++) {
    shot_advance(take, i);
    hashes[i] = mote_instance_hash(take->world, take->instance);
  }
  mote_instance_def def = mote_default_instance_def();
  def.seed = 7;
  def.transform = (mote_transform){{1, 2, -3}, {0, 0.6f, 0, 0.8f}, 1.5f};
  mote_instance placed = mote_instance_create(take->world, take->effect, &def);
  mote_instance_seek(take->world, placed, take->instants[1]);
  pins_add(take->name,
           test_format("first=%016" PRIx64 " second=%016" PRIx64 " third=%016" PRIx64
                       " placed=%016" PRIx64,
                       hashes[0], hashes[1], hashes[2], mote_instance_hash(take->world, placed)));
}

TEST(old_files_keep_their_states) {
  pins_begin("states");
  shots_visit(pin_states);
  pins_end();
}

TEST(the_tool_prints_the_same_hashes) {
  const char *command = "mote simulate '" RELEASE_FILES "/features/%s.json' --time 2 --format hash";
  assert_contains(test_run(command, "births").out, "53aff31ceeb5ac09");
  assert_contains(test_run(command, "motion").out, "73ec88e2b07835a1");
}

/* What one emitter drew at all the instants. The parts are hashed apart, so that a failure names
 * the one that changed. Only members that 1.0 had are read. */
typedef struct drawing {
  size_t count;
  uint32_t order, material, position, size, turn, color, texture;
} drawing;

static const char *file_name(const char *path) {
  const char *slash = path ? strrchr(path, '/') : NULL;
  return slash ? slash + 1 : path;
}

static void hash_material(uint32_t *hash, const mote_material *material) {
  const mote_texture *texture = material->texture;
  if (texture) {
    for (int i = 0; i < texture->image_count; i++) {
      pins_hash_text(hash, file_name(texture->paths[i]));
    }
    const int options[] = {texture->columns, texture->rows, (int)texture->filter,
                           (int)texture->alpha};
    pins_hash(hash, options, sizeof options);
  }
  pins_hash_text(hash, file_name(material->mesh_path));
  const int choices[] = {(int)material->blend,  (int)material->facing, material->frame_count,
                         material->frame_blend, material->frame_loop,  material->repeat};
  pins_hash(hash, choices, sizeof choices);
  const float amounts[] = {material->pivot[0], material->pivot[1],  material->stretch,
                           material->softness, material->near_fade, material->depth_offset,
                           material->lit,      material->distortion};
  pins_hash_floats(hash, amounts, sizeof amounts / sizeof *amounts);
}

static void hash_vector(uint32_t *hash, mote_vec3 vector) {
  pins_hash_floats(hash, (float[]){vector.x, vector.y, vector.z}, 3);
}

static void add_sprite(drawing *drawn, const mote_sprite *sprite, const mote_sprite_extra *extra,
                       mote_facing facing) {
  hash_vector(&drawn->position, sprite->position);
  pins_hash_floats(&drawn->size, (float[]){sprite->width, sprite->height}, 2);
  pins_hash_floats(&drawn->turn, &sprite->angle, 1);
  if (facing == MOTE_FACING_VELOCITY || facing == MOTE_FACING_ORIENTED) {
    pins_hash_floats(&drawn->turn, extra->orientation, facing == MOTE_FACING_ORIENTED ? 4 : 3);
  }
  pins_hash(&drawn->color, sprite->color, 4);
  pins_hash_floats(&drawn->color, (float[]){extra->intensity, extra->additive, extra->erosion}, 3);
  pins_hash_floats(&drawn->texture, &sprite->frame, 1);
}

static void add_strip_vertex(drawing *drawn, const mote_strip_vertex *vertex) {
  hash_vector(&drawn->position, vertex->position);
  pins_hash(&drawn->color, vertex->color, 4);
  pins_hash_floats(&drawn->color, (float[]){vertex->intensity, vertex->additive, vertex->erosion},
                   3);
  pins_hash_floats(&drawn->texture, (float[]){vertex->u, vertex->v}, 2);
}

static void add_batch(drawing *drawn, const mote_batch *batch, size_t index) {
  static const mote_sprite_extra plain = {.intensity = 1};
  drawn->count += batch->count;
  pins_hash_int(&drawn->order, (int)index);
  pins_hash_int(&drawn->material, (int)batch->kind);
  hash_material(&drawn->material, batch->material);
  for (size_t i = 0; i < batch->count; i++) {
    const void *item = (const char *)batch->items + i * batch->item_stride;
    const void *extra = &plain;
    if (batch->extras) {
      extra = (const char *)batch->extras + i * batch->extra_stride;
    }
    if (batch->kind == MOTE_BATCH_STRIP) {
      add_strip_vertex(drawn, item);
    } else {
      add_sprite(drawn, item, extra, batch->material->facing);
    }
  }
}

static void pin_batches(const shot *take) {
  int emitters = mote_effect_emitter_count(take->effect);
  drawing *drawings = calloc((size_t)emitters, sizeof *drawings);
  require(drawings);
  mote_camera camera = take->camera;
  camera.cull = false; /* how much is culled may change, since that is never seen */
  for (int instant = 0; instant < SHOT_INSTANTS; instant++) {
    shot_advance(take, instant);
    size_t count = mote_world_build_batches(take->world, &camera);
    for (size_t i = 0; i < count; i++) {
      const mote_batch *batch = mote_world_batch(take->world, i);
      add_batch(&drawings[batch->emitter], batch, i);
    }
  }
  for (int i = 0; i < emitters; i++) {
    const drawing *drawn = &drawings[i];
    pins_add(test_format("%s:%s", take->name, mote_effect_emitter_path(take->effect, i)),
             test_format("count=%zu order=%08x material=%08x position=%08x size=%08x turn=%08x "
                         "color=%08x texture=%08x",
                         drawn->count, drawn->order, drawn->material, drawn->position, drawn->size,
                         drawn->turn, drawn->color, drawn->texture));
  }
  free(drawings);
}

TEST(old_files_keep_their_batches) {
  pins_begin("batches");
  shots_visit(pin_batches);
  pins_end();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(old_files_keep_their_states),
      cmocka_unit_test(the_tool_prints_the_same_hashes),
      cmocka_unit_test(old_files_keep_their_batches),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The promises of docs/format.md, over effects that are made at random from the field table.
 * `test_sim_promises COUNT SEED` tries more of them, or others. */
#include "base/hash.h"
#include "os/pool.h"
#include "sim/generator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int effect_count = 48;
static uint32_t first_seed = 1;

static generator *maker;
static mote_pool *threads;
static int broken;

typedef struct way {
  int fps; /* 0 seeks */
  mote_simd simd;
  bool threaded, drawn, thinned;
} way;

/* What is there after a second. Each particle is a hash of its emitter's path and of how it looks,
 * its angle aside, and they are sorted. */
typedef struct outcome {
  const mote_effect *effect;
  uint64_t state;
  uint32_t *particles;
  size_t count, capacity;
} outcome;

static void collect(void *user, const mote_particle *p) {
  outcome *seen = user;
  const char *path = mote_effect_emitter_path(seen->effect, p->emitter);
  if (strcmp(path, "added") == 0) {
    return;
  }
  const float parts[] = {p->age,        p->lifetime,   p->position.x, p->position.y, p->position.z,
                         p->velocity.x, p->velocity.y, p->velocity.z, p->width,      p->height,
                         p->color[0],   p->color[1],   p->color[2],   p->color[3],   p->intensity};
  uint32_t hash = 0;
  for (; *path; path++) {
    hash = mote_hash_mix(hash, (uint8_t)*path);
  }
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    float part = isnan(parts[i]) ? 0 : parts[i] + 0.0f;
    uint32_t bits;
    memcpy(&bits, &part, sizeof bits);
    hash = mote_hash_mix(hash, bits);
  }
  require(seen->count < seen->capacity);
  seen->particles[seen->count++] = hash;
}

static int compare_hashes(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static outcome play(const cJSON *json, way how) {
  mote_effect *effect = generator_load(maker, json);
  require(effect);
  mote_world_def def = mote_default_world_def();
  def.simd = mote_simd_available(how.simd) ? how.simd : MOTE_SIMD_BEST;
  mote_pool_attach(how.threaded ? threads : NULL, &def);
  mote_world *world = mote_world_create(&def);
  mote_instance_def instance_def = mote_default_instance_def();
  instance_def.quality = how.thinned ? 0.5f : 1;
  mote_instance instance = mote_instance_create(world, effect, &instance_def);
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, (mote_vec3){0, 0, 10}, (mote_vec3){0, 0, 0});
  mote_world_set_viewpoint(world, mote_transform_at(0, 0, 10));
  for (int frame = 0; frame < how.fps; frame++) {
    mote_world_update(world, 1.0 / how.fps);
    if (how.drawn && frame % 5 == 0) {
      mote_world_build_batches(world, &camera);
      mote_world_set_viewpoint(world, mote_transform_at(0, 0, 10));
    }
  }
  if (!how.fps) {
    mote_instance_seek(world, instance, 0.6);
    mote_instance_seek(world, instance, 0.3);
    mote_instance_seek(world, instance, 1);
  }
  outcome seen = {effect, mote_instance_hash(world, instance), NULL, 0,
                  mote_instance_stats(world, instance, MOTE_ALL_EMITTERS)->live + 1};
  /* A seek is drawn with no delay, so this puts every way of playing at the same instant. */
  mote_instance_seek(world, instance, 1);
  seen.particles = calloc(seen.capacity, sizeof *seen.particles);
  require(seen.particles);
  mote_instance_visit(world, instance, collect, &seen);
  qsort(seen.particles, seen.count, sizeof *seen.particles, compare_hashes);
  mote_world_destroy(world);
  mote_effect_release(effect);
  return seen;
}

static bool is_among(const outcome *some, const outcome *all) {
  size_t found = 0;
  for (size_t i = 0; i < all->count && found < some->count; i++) {
    found += all->particles[i] == some->particles[found];
  }
  return found == some->count;
}

static const way plainly = {60, MOTE_SIMD_BEST, false, false, false};
static size_t full_count, thinned_count;

static bool plays_the_same(const cJSON *json, way how) {
  outcome a = play(json, plainly);
  outcome b = play(json, how);
  bool same = a.state == b.state && a.count == b.count && is_among(&a, &b);
  free(a.particles);
  free(b.particles);
  return same;
}

static bool same_bits_at_any_frame_rate_and_width(const cJSON *json) {
  return plays_the_same(json, (way){144, MOTE_SIMD_SSE2, .drawn = true}) &&
         plays_the_same(json, (way){7, MOTE_SIMD_SCALAR, .drawn = true});
}

static bool seek_equals_play(const cJSON *json) { return plays_the_same(json, (way){0}); }

static cJSON *emitters_of(const cJSON *json) {
  return cJSON_GetObjectItemCaseSensitive(json, "emitters");
}

static void set_key(cJSON *object, const char *key, const char *text) {
  cJSON_DeleteItemFromObjectCaseSensitive(object, key);
  cJSON_AddItemToObject(object, key, cJSON_Parse(text));
}

/* Only a crowd is shared among threads, and only if it raises no events. */
static bool same_bits_on_any_threads(const cJSON *json) {
  cJSON *crowded = cJSON_Duplicate(json, true);
  cJSON *crowd = cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(emitters_of(json), "main"), true);
  for (cJSON *member = crowd->child, *next; member; member = next) {
    next = member->next;
    char *text = cJSON_PrintUnformatted(member);
    if (strstr(text, "\"emit\":") || strstr(text, "\"play\":") ||
        !strcmp(member->string, "trail")) {
      cJSON_Delete(cJSON_DetachItemViaPointer(crowd, member));
    }
    cJSON_free(text);
  }
  set_key(crowd, "bursts", "[{\"time\": 0.9, \"count\": 9000}]");
  cJSON_AddItemToObject(emitters_of(crowded), "crowd", crowd);
  mote_effect *effect = generator_load(maker, crowded);
  bool same = plays_the_same(effect ? crowded : json, (way){30, .threaded = true, .drawn = true});
  mote_effect_release(effect);
  cJSON_Delete(crowded);
  return same;
}

static bool edits_are_local(const cJSON *json) {
  cJSON *edited = cJSON_Duplicate(json, true);
  set_key(emitters_of(edited), "added", "{\"speed\": [1, 2]}");
  cJSON_InsertItemInArray(emitters_of(edited), 0,
                          cJSON_DetachItemFromObjectCaseSensitive(emitters_of(edited), "added"));
  set_key(cJSON_GetObjectItemCaseSensitive(emitters_of(edited), "main"), "angle", "[10, 50]");
  outcome before = play(json, plainly);
  outcome after = play(edited, plainly);
  bool same = before.count == after.count && is_among(&before, &after);
  free(before.particles);
  free(after.particles);
  cJSON_Delete(edited);
  return same;
}

/* Takes out what makes particles depend on how many others there are. */
static void remove_crowding(cJSON *json) {
  static const char *const words[] = {"max_particles", "min_particles", "max_copies", "when_full"};
  for (cJSON *member = json->child, *next; member; member = next) {
    next = member->next;
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(member, "type"));
    bool crowding = type && strcmp(type, "neighbors") == 0;
    for (size_t i = 0; member->string && i < sizeof words / sizeof *words; i++) {
      crowding |= strcmp(member->string, words[i]) == 0;
    }
    if (crowding) {
      cJSON_Delete(cJSON_DetachItemViaPointer(json, member));
    } else {
      remove_crowding(member);
    }
  }
}

static bool quality_only_thins(const cJSON *json) {
  cJSON *apart = cJSON_Duplicate(json, true);
  remove_crowding(apart);
  for (cJSON *emitter = emitters_of(apart)->child; emitter; emitter = emitter->next) {
    set_key(emitter, "max_copies", "65536"); /* its default is a cap too */
  }
  outcome all = play(apart, plainly);
  outcome some = play(apart, (way){60, .thinned = true});
  bool thinned = is_among(&some, &all);
  /* What a copy releases is thinned as well as the copies, so less than half of that is left. */
  char *text = cJSON_PrintUnformatted(apart);
  bool halves = all.count < 500 && !strstr(text, "\"play\":") && !strstr(text, "\"carry\":");
  cJSON_free(text);
  full_count += halves ? all.count : 0;
  thinned_count += halves ? some.count : 0;
  free(all.particles);
  free(some.particles);
  cJSON_Delete(apart);
  return thinned;
}

typedef bool promise(const cJSON *json);

/* Takes out each key that the failure does not need, and says whether there was one. */
static bool shrink(cJSON *json, cJSON *within, promise *holds) {
  bool shrunk = false;
  for (int left = cJSON_GetArraySize(within); left > 0; left--) {
    cJSON *member = cJSON_DetachItemFromArray(within, 0);
    mote_effect *effect = generator_load(maker, json);
    bool needed = !effect || !cJSON_HasObjectItem(emitters_of(json), "main") || holds(json);
    mote_effect_release(effect);
    if (needed) {
      cJSON_AddItemToArray(within, member);
    } else {
      cJSON_Delete(member);
    }
    shrunk |= !needed;
  }
  for (cJSON *member = within->child; member; member = member->next) {
    shrunk |= shrink(json, member, holds);
  }
  return shrunk;
}

static void check(const cJSON *json, promise *holds, const char *name) {
  if (!holds(json)) {
    cJSON *small = cJSON_Duplicate(json, true);
    while (shrink(small, small, holds)) {
    }
    char *text = cJSON_PrintUnformatted(small);
    print_message("not %s: %s\n", name, text);
    cJSON_free(text);
    cJSON_Delete(small);
    broken++;
  }
}

#define CHECK(json, holds) check(json, holds, #holds)

TEST(every_promise_holds_for_every_key) {
  maker = generator_create(first_seed);
  threads = mote_pool_create(3);
  for (int i = 0; i < effect_count && broken < 8; i++) {
    cJSON *json = generator_next(maker);
    CHECK(json, same_bits_at_any_frame_rate_and_width);
    CHECK(json, same_bits_on_any_threads);
    CHECK(json, seek_equals_play);
    CHECK(json, edits_are_local);
    CHECK(json, quality_only_thins);
    cJSON_Delete(json);
  }
  size_t missed = generator_report(maker);
  generator_destroy(maker);
  mote_pool_destroy(threads);
  assert_int_equal(broken, 0);
  assert_int_equal(missed, 0);
  assert_true(full_count > 20 * (size_t)effect_count);
  assert_near((double)thinned_count / (double)full_count, 0.5, 0.05);
}

int main(int argc, char **argv) {
  effect_count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : effect_count;
  first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : first_seed;
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_promise_holds_for_every_key)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Sequences of calls on the public API, with odd numbers, stale handles and memory that runs out.
 *
 * Each sequence is played twice: with the best vectors on one thread, and with none on several
 * tasks. Unless memory ran out, all that the host was given must be the same. */
#include "api_effects.h"
#include "fuzz.h"

#include "base/hash.h"
#include "base/memory.h"
#include "mote/mote_triangles.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILES = MOTE_COUNT_OF(api_effects), HANDLES = 6, MOST_PARTICLES = 1500, MOST_EVENTS = 40 };
enum {
  MOST_CALLS = 200,
  MOST_SECONDS = 100,
  LARGEST_BLOCK = 4 << 20
}; /* which keep an input quick */

#define CHECK(condition) ((condition) ? (void)0 : broken(#condition, __LINE__))

static _Noreturn void broken(const char *what, int line) {
  fprintf(stderr, "fuzz_api.c:%d: not true: %s\n", line, what);
  abort();
}

/* The host. */
typedef struct fuzzed_game {
  const uint8_t *data;
  size_t size;
  size_t live_bytes, allowed, refusals; /* it refuses `refusals` allocations after `allowed` more */
  bool ran_out;
  uint8_t saved[FILES]; /* which text each file has now */
  mote_load_options options;
  mote_effect *effects[FILES];
  mote_world *world;
  mote_triangles *triangles;
  mote_instance handles[HANDLES];
  unsigned newest;
  bool has_detail;
  mote_camera camera;
  mote_transform bone;
  mote_hit hit;
  double seconds; /* asked for so far */
  uint64_t digest;
} fuzzed_game;

/* ---- Reading the input ---- */

static unsigned pick(fuzzed_game *g, unsigned below) {
  if (!g->size) {
    return 0;
  }
  g->size--;
  return *g->data++ % below;
}

static float number(fuzzed_game *g) {
  static const float odd[] = {NAN,  INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e22f,  1e12f,  -1e9f,
                              1e6f, 20000,    -20000,    501,     1e-6f,    1e-20f, 1e-40f, -0.0f};
  int byte = (int)pick(g, 256);
  return byte >= 240 ? odd[byte - 240] : (float)(byte < 160 ? byte : 159 - byte) / 16;
}

static mote_vec3 vector(fuzzed_game *g) {
  mote_vec3 v;
  v.x = number(g);
  v.y = number(g);
  v.z = number(g);
  return v;
}

static mote_transform transform(fuzzed_game *g) {
  mote_transform made = mote_transform_at(0, 0, 0);
  unsigned parts = pick(g, 4);
  made.position = vector(g);
  if (parts & 1) {
    mote_vec3 axis = vector(g);
    made.rotation = (mote_quat){axis.x, axis.y, axis.z, 1};
  }
  made.scale = parts & 2 ? number(g) : 1;
  return made;
}

/* Mostly the newest, so that calls add up. */
static mote_instance *handle(fuzzed_game *g) {
  unsigned choice = pick(g, 3 * HANDLES);
  return &g->handles[choice < 2 * HANDLES ? g->newest : choice % HANDLES];
}

static int emitter(fuzzed_game *g) { return (int)pick(g, 5) - 1; }

static int layer(fuzzed_game *g) {
  static const int layers[] = {0, 1, -1, 2, INT_MAX, INT_MIN};
  return layers[pick(g, MOTE_COUNT_OF(layers))];
}

/* Some are not in the enum, as a binding may pass. */
static mote_priority priority(fuzzed_game *g) { return (mote_priority)((int)pick(g, 6) - 2); }

/* ---- Hooks ---- */

/* Each block starts with its size, to check what `release` is told. */
static void *allocate(void *user, size_t size) {
  fuzzed_game *g = user;
  if (g->refusals && !g->allowed) {
    g->refusals--;
    g->ran_out = true;
    return NULL;
  }
  if (size > LARGEST_BLOCK) {
    g->ran_out = true;
    return NULL;
  }
  g->allowed -= g->allowed > 0;
  max_align_t *block = malloc(sizeof *block + size);
  CHECK(block);
  memcpy(block, &size, sizeof size);
  g->live_bytes += size;
  return block + 1;
}

static void release(void *user, void *memory, size_t size) {
  max_align_t *block = (max_align_t *)memory - 1;
  CHECK(memcmp(block, &size, sizeof size) == 0);
  ((fuzzed_game *)user)->live_bytes -= size;
  free(block);
}

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  (void)error;
  const char *text = api_effects[((fuzzed_game *)user)->saved[strtoul(path, NULL, 10)]];
  size_t size = strlen(text);
  char *copy = malloc(size);
  CHECK(copy);
  for (size_t i = 0; i < size; i++) {
    copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
  }
  *file = (mote_file){{free, copy}, copy, size};
  return true;
}

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  (void)user, (void)path, (void)error;
  static const uint8_t pixels[4 * 4 * 4] = {255, 0, 0, 255, 0, 255, 0, 128};
  *image = (mote_image){{free, malloc(1)}, 1, pixels, 4, 4, true};
  return true;
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  (void)user, (void)path, (void)error;
  static const mote_mesh_vertex vertices[] = {
      {.position = {-2, -0.5f, 0}}, {.position = {2, -0.5f, 0}}, {.position = {0, -0.5f, 2}}};
  static const uint32_t indices[] = {0, 1, 2};
  *mesh =
      (mote_mesh){.vertices = vertices, .indices = indices, .vertex_count = 3, .index_count = 3};
  return true;
}

static bool is_finite(mote_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static bool raycast(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  CHECK(is_finite(from) && is_finite(to));
  *hit = ((fuzzed_game *)user)->hit;
  return from.x < 1 && to.x >= 1;
}

static bool locate(void *user, const char *name, double time, mote_transform *found) {
  CHECK(strcmp(name, "hand") == 0 && isfinite(time));
  *found = ((fuzzed_game *)user)->bone;
  return found->scale != 0;
}

static void run_backwards(void *user, mote_task *task, void *context, int count) {
  (void)user;
  while (count-- > 0) {
    task(context, count);
  }
}

/* ---- What the host is given ---- */

static void see(fuzzed_game *g, uint64_t value) { g->digest = mote_hash64(g->digest, value); }

static void see_floats(fuzzed_game *g, const void *floats, size_t count) {
  for (size_t i = 0; i < count; i++) {
    float value;
    memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
    CHECK(isfinite(value));
    value += 0.0f; /* the sign of a zero does not count */
    g->digest = mote_hash_bytes(g->digest, &value, sizeof value);
  }
}

static void see_item(fuzzed_game *g, const mote_batch *batch, size_t i) {
  const void *item = (const char *)batch->items + i * batch->item_stride;
  if (batch->kind == MOTE_BATCH_STRIP) {
    const mote_strip_vertex *vertex = item;
    see_floats(g, vertex, 5);
    see_floats(g, &vertex->intensity, 3);
  } else {
    const mote_sprite *sprite = item;
    see_floats(g, sprite, 6);
    CHECK(sprite->frame >= 0 && sprite->frame < (float)batch->material->frame_count);
  }
  if (batch->extras) {
    see_floats(g, (const char *)batch->extras + i * batch->extra_stride, 8);
  }
  if (batch->values) {
    see_floats(g, (const char *)batch->values + i * batch->value_stride,
               (size_t)batch->material->shader->value_count);
  }
}

static void see_batches(fuzzed_game *g) {
  size_t count = mote_world_batch_count(g->world);
  for (size_t b = 0; b < count; b++) {
    const mote_batch *batch = mote_world_batch(g->world, b);
    CHECK(batch->count > 0 && batch->kind == batch->material->kind);
    CHECK(mote_effect_emitter_path(batch->effect, batch->emitter));
    CHECK(b == 0 || mote_world_batch(g->world, b - 1)->layer <= batch->layer);
    for (size_t i = 0; i < batch->count; i++) {
      see_item(g, batch, i);
    }
    if (batch->material->shader) {
      see_floats(g, batch->material->numbers, (size_t)batch->material->shader->number_count);
    }
  }
  CHECK(!mote_world_batch(g->world, count));
}

typedef struct visit {
  fuzzed_game *game;
  uint64_t count;
} visit;

static void see_particle(void *user, const mote_particle *particle) {
  visit *v = user;
  CHECK(particle->age >= 0 && particle->lifetime >= 0);
  see_floats(v->game, &particle->position, 14);
  v->count++;
}

/* ---- The calls ---- */

static mote_effect *load_file(unsigned file, const mote_load_options *options,
                              mote_report **report) {
  char path[16];
  snprintf(path, sizeof path, "%u.json", file);
  return mote_effect_load(path, options, report);
}

static void load(fuzzed_game *g) {
  unsigned file = pick(g, FILES);
  mote_report *report = NULL;
  mote_effect_release(g->effects[file]);
  g->effects[file] = load_file(file, &g->options, &report);
  CHECK(g->effects[file] || g->ran_out || mote_report_count(report));
  CHECK(g->effects[file] || g->ran_out || g->saved[file] >= FILES - 2);
  CHECK(!mote_report_diagnostic(report, mote_report_count(report)));
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    see(g, strlen(mote_report_path(report, i)));
  }
  mote_report_destroy(report);
}

/* Loading is slow, so a file that the input has not loaded comes as it first was. */
static mote_effect *effect(fuzzed_game *g) {
  static mote_effect *originals[FILES];
  unsigned file = pick(g, FILES);
  if (!originals[file] && file < FILES - 1) {
    fuzzed_game untouched = {0};
    untouched.saved[file] = (uint8_t)file;
    mote_load_options options = g->options;
    options.allocator = (mote_allocator){0};
    options.user = &untouched;
    originals[file] = load_file(file, &options, NULL);
    CHECK(originals[file]);
  }
  return g->effects[file] ? g->effects[file] : originals[file];
}

static void unload(fuzzed_game *g) {
  mote_effect **picked = &g->effects[pick(g, FILES)];
  mote_effect_release(*picked);
  *picked = NULL;
}

static void destroy(fuzzed_game *g, mote_instance instance) {
  size_t others = mote_world_instance_count(g->world) - mote_instance_exists(g->world, instance);
  mote_instance_destroy(g->world, instance);
  CHECK(!mote_instance_exists(g->world, instance) && mote_world_instance_count(g->world) == others);
}

/* The handle stays, stale, for later calls. */
static void destroy_one(fuzzed_game *g) { destroy(g, *handle(g)); }

static void keep(fuzzed_game *g, mote_instance made) {
  for (int i = 0; made.generation && i < HANDLES; i++) {
    CHECK(made.index != g->handles[i].index || made.generation != g->handles[i].generation);
  }
  g->newest = pick(g, HANDLES);
  mote_instance *kept = &g->handles[g->newest];
  destroy(g, *kept);
  *kept = made;
}

static void create(fuzzed_game *g) {
  mote_effect *chosen = effect(g);
  mote_instance_def def = mote_default_instance_def();
  unsigned choices = pick(g, 256);
  def.transform = transform(g);
  def.seed = choices;
  def.event_mask = choices & 15;
  def.auto_destroy = choices & 16;
  def.locate = choices & 32 ? locate : NULL;
  def.quality = choices & 64 ? number(g) : 1;
  def.layer = choices & 128 ? layer(g) : 0;
  def.priority = choices & 128 ? priority(g) : MOTE_PRIORITY_NORMAL;
  def.user = g;
  mote_instance made = mote_instance_create(g->world, chosen, &def);
  CHECK(mote_instance_exists(g->world, made) == (chosen != NULL) || g->ran_out);
  keep(g, made);
}

static void fire_and_forget(fuzzed_game *g) {
  mote_effect *chosen = effect(g);
  keep(g, mote_world_play(g->world, chosen, vector(g)));
}

static void advance(fuzzed_game *g, double dt) {
  double before[HANDLES];
  double passed = dt > 0 ? fmin(dt, 0.25) : 0;
  for (int i = 0; i < HANDLES; i++) {
    before[i] = mote_instance_time(g->world, g->handles[i]);
  }
  mote_world_update(g->world, dt);
  for (int i = 0; i < HANDLES; i++) {
    mote_instance each = g->handles[i];
    double own = mote_instance_paused(g->world, each)
                     ? 0
                     : passed * mote_instance_time_scale(g->world, each);
    double gained = mote_instance_time(g->world, each) - before[i];
    double least = g->has_detail ? 0 : own; /* a sleeper's time may stand still */
    CHECK(!mote_instance_exists(g->world, each) || before[i] > 1e8 ||
          (gained > least - 1e-5 && gained < own + 1e-5));
    g->seconds += own;
  }
}

static void update(fuzzed_game *g) {
  static const double usual[] = {1.0 / 60, 1.0 / 144, 1.0 / 1200, 0.1};
  unsigned choice = pick(g, 5);
  advance(g, choice < 4 ? usual[choice] : number(g));
}

static void move(fuzzed_game *g) {
  mote_instance instance = *handle(g);
  bool jumps = pick(g, 2);
  (jumps ? mote_instance_teleport : mote_instance_move)(g->world, instance, transform(g));
}

static void control(fuzzed_game *g) {
  static void (*const calls[])(mote_world *, mote_instance) = {
      mote_instance_play, mote_instance_stop, mote_instance_clear, mote_instance_restart,
      mote_instance_unset_velocity};
  mote_instance instance = *handle(g);
  calls[pick(g, MOTE_COUNT_OF(calls))](g->world, instance);
}

static void burst(fuzzed_game *g) {
  mote_instance instance = *handle(g);
  int which = emitter(g);
  uint32_t count = pick(g, 32);
  count = count == 31 ? UINT32_MAX : count;
  if (pick(g, 2)) {
    mote_vec3 position = vector(g);
    mote_instance_burst_at(g->world, instance, which, count, position, vector(g));
  } else {
    mote_instance_burst(g->world, instance, which, count);
  }
}

static void seek(fuzzed_game *g) {
  mote_instance instance = *handle(g);
  double time = number(g);
  mote_instance_seek(g->world, instance, time);
  g->seconds += time > 0 ? fmin(time, 60) : 0;
}

static void set_param(fuzzed_game *g) {
  static const char *const names[] = {"a", "b", "c", "absent", NULL};
  mote_instance instance = *handle(g);
  const char *name = names[pick(g, MOTE_COUNT_OF(names))];
  mote_vec3 v = vector(g);
  float values[4] = {v.x, v.y, v.z, 1};
  int count = (int)pick(g, 6);
  see(g, count == 1 ? mote_instance_set_number(g->world, instance, name, v.x)
                    : mote_instance_set_param(g->world, instance, name, values, count));
  see(g, mote_instance_get_param(g->world, instance, name, values));
  see_floats(g, values, 4);
}

static void set_on_instance(fuzzed_game *g) {
  mote_instance instance = *handle(g);
  unsigned choice = pick(g, 8);
  mote_vec3 v = vector(g);
  switch (choice) {
  case 0: mote_instance_set_time_scale(g->world, instance, v.x); break;
  case 1: mote_instance_set_paused(g->world, instance, v.x > 0); break;
  case 2: mote_instance_set_tint(g->world, instance, v.x, v.y, v.z, v.x); break;
  case 3: mote_instance_set_velocity(g->world, instance, v); break;
  case 4: mote_instance_set_quality(g->world, instance, v.x); break;
  case 5: mote_instance_set_layer(g->world, instance, layer(g)); break;
  case 6: mote_instance_set_priority(g->world, instance, priority(g)); break;
  default: mote_instance_show_emitter(g->world, instance, emitter(g), v.x > 0);
  }
}

static void set_on_world(fuzzed_game *g) {
  unsigned choice = pick(g, 7);
  mote_transform t = transform(g);
  switch (choice) {
  case 0: mote_world_set_viewpoint(g->world, t); break;
  case 1: mote_world_shift_origin(g->world, t.position); break;
  case 2: mote_world_set_quality(g->world, t.position.x); break;
  case 3: mote_world_set_particle_limit(g->world, pick(g, 256) * MOST_PARTICLES / 255); break;
  case 4: g->bone = t; break;
  case 5: mote_world_set_prewarm_budget(g->world, t.position.x); break;
  default: g->hit = (mote_hit){t.scale, t.position};
  }
}

static void set_detail(fuzzed_game *g) {
  unsigned choices = pick(g, 8);
  mote_detail_def def = mote_default_detail_def();
  def.sleep = choices != 1;
  def.thin_distance = choices & 2 ? number(g) : def.thin_distance;
  def.particle_budget = choices & 4 ? pick(g, 256) : 0;
  g->has_detail = choices != 7;
  CHECK(mote_world_set_detail(g->world, g->has_detail ? &def : NULL) || g->ran_out);
}

/* Long enough for instances to fall asleep, since the camera is turned from them. */
static void look_away(fuzzed_game *g) {
  mote_camera away = mote_default_camera();
  mote_camera_look_at(&away, (mote_vec3){0, 0, 300}, (mote_vec3){0, 0, 400});
  mote_camera_perspective(&away, 60, 1, 0.1f, 100);
  for (unsigned frames = pick(g, 24); frames > 0 && g->seconds < MOST_SECONDS; frames--) {
    mote_world_build_batches(g->world, &away);
    advance(g, 0.25);
  }
}

static void count_replay(fuzzed_game *g) {
  for (int i = 0; i < HANDLES; i++) {
    g->seconds += fmin(mote_instance_time(g->world, g->handles[i]), 60);
  }
}

static void replace(fuzzed_game *g) {
  mote_instance instance = *handle(g);
  double time = mote_instance_time(g->world, instance);
  mote_effect *fresh = effect(g);
  size_t count =
      mote_world_replace_effect(g->world, mote_instance_effect(g->world, instance), fresh);
  CHECK(count <= mote_world_instance_count(g->world));
  CHECK(mote_instance_time(g->world, instance) == time);
  CHECK(!fresh || !count || g->ran_out || mote_instance_effect(g->world, instance) == fresh);
  count_replay(g);
}

static void save_and_reload(fuzzed_game *g) {
  unsigned file = pick(g, FILES);
  g->saved[file] = (uint8_t)pick(g, FILES);
  size_t count = mote_world_reload(g->world, &g->options);
  for (size_t i = 0; i < count; i++) {
    const mote_reload *result = mote_world_reloaded(g->world, i);
    CHECK(strstr(result->path, ".json") && mote_effect_name(result->old_effect));
    CHECK(result->new_effect || g->ran_out || mote_report_count(result->report));
  }
  CHECK(mote_world_reload(g->world, &g->options) == 0 || g->ran_out);
  count_replay(g);
}

static void aim_camera(fuzzed_game *g) {
  unsigned choices = pick(g, 256);
  mote_vec3 eye = vector(g), lens = vector(g);
  g->camera = mote_default_camera();
  g->camera.cull = choices & 1;
  g->camera.merge = choices & 2;
  g->camera.merge_emitters = choices & 16;
  if (choices & 32) {
    g->camera.first_layer = layer(g);
    g->camera.last_layer = layer(g);
  }
  mote_camera_look_at(&g->camera, eye, (mote_vec3){0, 0, 0});
  if (choices & 4) {
    mote_camera_perspective(&g->camera, 10 * lens.x, 1, lens.y, 100);
  } else if (choices & 8) {
    mote_camera_orthographic(&g->camera, lens.x, 1, lens.y, 100);
  } else if (choices & 64) {
    mote_camera_2d(&g->camera, eye.x, eye.y, 64 * lens.x, 48, lens.y);
  }
}

static uint64_t hash_all(fuzzed_game *g) {
  uint64_t hash = 0;
  for (int i = 0; i < HANDLES; i++) {
    hash = mote_hash64(hash, mote_instance_hash(g->world, g->handles[i]));
  }
  return hash;
}

static size_t count_sprites(mote_world *world, const mote_camera *camera) {
  size_t count = 0;
  for (size_t b = mote_world_build_batches(world, camera); b-- > 0;) {
    const mote_batch *batch = mote_world_batch(world, b);
    CHECK(batch->layer >= camera->first_layer && batch->layer <= camera->last_layer);
    count += batch->kind == MOTE_BATCH_STRIP ? 0 : batch->count;
  }
  return count;
}

static void draw(fuzzed_game *g) {
  uint64_t state = hash_all(g);
  mote_camera unmerged = g->camera;
  unmerged.merge = unmerged.merge_emitters = false;
  CHECK(count_sprites(g->world, &unmerged) == count_sprites(g->world, &g->camera) || g->ran_out);
  CHECK(mote_world_build_batches(g->world, &g->camera) == mote_world_batch_count(g->world));
  size_t most = pick(g, 9), count = mote_world_build_lights(g->world, &g->camera, most);
  CHECK(count <= most && !mote_world_light(g->world, count));
  for (size_t i = 0; i < count; i++) {
    const mote_light *light = mote_world_light(g->world, i);
    see_floats(g, &light->position, 8);
    CHECK(light->radius > 0 && light->intensity > 0);
    CHECK(mote_instance_exists(g->world, light->instance));
  }
  see_batches(g);
  CHECK(hash_all(g) == state || g->has_detail);
  see(g, state);
}

static void renew_triangles(fuzzed_game *g) {
  mote_triangles_def def = mote_default_triangles_def();
  def.blending = (mote_blending)pick(g, 3);
  def.in_world = pick(g, 2);
  def.cell_size = number(g);
  def.max_cells = 1 + (int)pick(g, 200);
  def.max_image_size = (int)pick(g, 64) - 1;
  def.allocator = g->options.allocator;
  mote_triangles_destroy(g->triangles);
  g->triangles = mote_triangles_create(&def);
  CHECK(g->triangles || g->ran_out);
  if (g->triangles && pick(g, 2)) {
    mote_vec3 direction = vector(g), light = vector(g);
    const float color[3] = {light.x, light.y, light.z};
    mote_triangles_set_sun(g->triangles, direction, color, color);
    mote_triangles_prepare(g->triangles, effect(g));
  }
}

static void draw_triangles(fuzzed_game *g) {
  static const int sides[] = {64, 1, 0, -1, 200, 16};
  if (!g->triangles || pick(g, 4) == 3) {
    renew_triangles(g);
  }
  int width = sides[pick(g, MOTE_COUNT_OF(sides))];
  size_t count =
      g->triangles ? mote_triangles_build(g->triangles, g->world, &g->camera, width, 48) : 0;
  for (size_t b = 0; b < count; b++) {
    const mote_triangle_batch *batch = mote_triangles_batch(g->triangles, b);
    const mote_triangle_image *image = batch->image;
    CHECK(batch->vertex_count > 0 && batch->vertex_count % 3 == 0);
    CHECK(image == mote_triangles_image(g->triangles, image->index));
    see(g, image->pixels[4 * image->width * image->height - 1]);
    for (int i = 0; i < batch->vertex_count; i++) {
      const mote_triangle_vertex *vertex = &batch->vertices[i];
      see_floats(g, vertex, 5);
      CHECK(vertex->u >= 0 && vertex->u <= 1 && vertex->v >= 0 && vertex->v <= 1);
    }
  }
  CHECK(!g->triangles || !mote_triangles_batch(g->triangles, count));
  g->seconds += 10; /* as slow as simulating that */
}

static void query(fuzzed_game *g) {
  mote_instance instance = *handle(g);
  bool exists = mote_instance_exists(g->world, instance);
  float detail = mote_instance_detail(g->world, instance);
  CHECK(detail >= 0 && detail <= 1 && (g->has_detail || detail == (float)exists));
  CHECK(!mote_instance_asleep(g->world, instance) || (exists && g->has_detail));
  bool finished = mote_instance_finished(g->world, instance);
  uint64_t one = mote_instance_stats(g->world, instance, emitter(g))->live;
  mote_stats all = *mote_instance_stats(g->world, instance, MOTE_ALL_EMITTERS);
  visit v = {g, 0};
  mote_instance_visit(g->world, instance, see_particle, &v);
  CHECK(one <= all.live && v.count <= all.live && all.live <= all.peak);
  CHECK(all.peak <= MOST_PARTICLES && all.copies <= MOST_PARTICLES && (!finished || !all.live));
  CHECK(exists == (mote_instance_effect(g->world, instance) != NULL));
  mote_vec3 box[2];
  bool has_box = mote_instance_bounds(g->world, instance, &box[0], &box[1]);
  CHECK(exists || (finished && !has_box && !all.born && !mote_instance_hash(g->world, instance)));
  see_floats(g, box, 6);
  mote_transform place = mote_instance_transform(g->world, instance);
  see_floats(g, &place, 8);
}

static void see_text(fuzzed_game *g, const char *text) { see(g, text ? strlen(text) + 1 : 0); }

/* Each list has an entry exactly below its count. */
static void inspect(fuzzed_game *g) {
  mote_effect *e = mote_effect_retain(effect(g));
  int i = emitter(g);
  see_text(g, mote_effect_description(e));
  const char *path = mote_effect_emitter_path(e, i);
  const mote_texture *texture = mote_effect_texture(e, i);
  const mote_material *material = mote_effect_material(e, i);
  CHECK((path != NULL) == (i >= 0 && i < mote_effect_emitter_count(e)));
  CHECK(mote_effect_find_emitter(e, path) == (path ? i : -1));
  CHECK((mote_effect_param(e, i) != NULL) == (i >= 0 && i < mote_effect_param_count(e)));
  CHECK((mote_effect_sound_path(e, i) != NULL) == (i >= 0 && i < mote_effect_sound_count(e)));
  CHECK(!mote_effect_sound(e, i)); /* there is no hook for it */
  CHECK((texture != NULL) == (i >= 0 && i < mote_effect_texture_count(e)));
  CHECK((material != NULL) == (i >= 0 && i < mote_effect_material_count(e)));
  if (texture) {
    uint8_t pixels[3 * 5 * 4];
    int width, height;
    mote_texture_frame_size(texture, &width, &height);
    CHECK(width > 0 && height > 0 && mote_texture_frame_count(texture) > 0);
    mote_texture_frame_pixels(texture, (int)pick(g, 7) - 1, 3, 5, pixels);
    see(g, mote_hash_bytes(0, pixels, sizeof pixels));
  }
  if (material && material->shader) {
    char text[64];
    mote_shader_source(material->shader, MOTE_DIALECT_GLSL_330, MOTE_SHADER_FRAGMENT, text,
                       sizeof text);
    see_text(g, text);
  }
  mote_effect_release(e);
}

static void poll_events(fuzzed_game *g) {
  unsigned count = 0, wanted = pick(g, 64);
  for (const mote_event *event; count < wanted && (event = mote_world_poll_event(g->world));) {
    CHECK(++count <= MOST_EVENTS && isfinite(event->time));
    CHECK((event->kind == MOTE_EVENT_CUE) == (event->cue != NULL));
    see_floats(g, &event->position, 9);
    if (event->cue) {
      see(g, strlen(event->cue->name) + strlen(mote_effect_name(event->cue->effect)));
      see_floats(g, &event->cue->volume, 4);
    }
  }
  see(g, mote_world_dropped_events(g->world));
}

static void run_short_of_memory(fuzzed_game *g) {
  g->allowed = pick(g, 16);
  g->refusals = pick(g, 4) ? 1 : 1000;
}

/* The seeds name calls by their places here, so add to the end. The usual ones come more than once.
 */
static void (*const calls[])(fuzzed_game *) = {create,
                                               update,
                                               draw,
                                               move,
                                               control,
                                               burst,
                                               set_on_instance,
                                               set_on_world,
                                               set_param,
                                               update,
                                               query,
                                               poll_events,
                                               seek,
                                               aim_camera,
                                               replace,
                                               save_and_reload,
                                               fire_and_forget,
                                               destroy_one,
                                               load,
                                               unload,
                                               update,
                                               draw,
                                               see_batches,
                                               run_short_of_memory,
                                               draw_triangles,
                                               set_detail,
                                               look_away,
                                               inspect};

/* False if memory ran out. */
static bool play(const uint8_t *data, size_t size, bool plainly, uint64_t *digest) {
  fuzzed_game g = {.data = data, .size = size, .camera = mote_default_camera()};
  for (int i = 0; i < FILES; i++) {
    g.saved[i] = (uint8_t)i;
  }
  mote_world_def def = mote_default_world_def();
  g.options = mote_default_load_options();
  g.options.allocator = def.allocator = (mote_allocator){allocate, release, &g};
  g.options.user = def.user = &g;
  g.options.read_file = read_file;
  g.options.load_image = load_image;
  g.options.load_mesh = load_mesh;
  def.simd = plainly ? MOTE_SIMD_BEST : MOTE_SIMD_SCALAR;
  def.parallel_for = plainly ? NULL : run_backwards;
  def.thread_count = 2;
  def.raycast = raycast;
  def.max_events = MOST_EVENTS;
  def.report_cues = pick(&g, 2);
  g.world = mote_world_create(&def);
  CHECK(g.world);
  mote_world_set_particle_limit(g.world, MOST_PARTICLES);
  create(&g);
  for (int call = 0; g.size && call < MOST_CALLS && g.seconds < MOST_SECONDS; call++) {
    calls[pick(&g, MOTE_COUNT_OF(calls))](&g);
  }
  draw(&g);
  mote_triangles_destroy(g.triangles);
  mote_world_destroy(g.world);
  for (int i = 0; i < FILES; i++) {
    mote_effect_release(g.effects[i]);
  }
  CHECK(g.live_bytes == 0);
  *digest = g.digest;
  return !g.ran_out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint64_t plain, other;
  if (play(data, size, true, &plain) && play(data, size, false, &other)) {
    CHECK(plain == other);
  }
  return 0;
}

/* The host's hooks, which check what they are asked. */
#include "game.h"

#include "texts.h"

#include <stdlib.h>

_Static_assert(MOTE_COUNT_OF(api_effects) == FILES, "one text for each file");

enum { LARGEST_BLOCK = 4 << 20 }; /* which keeps an input quick */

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

uint8_t saved[FILES];

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  (void)user, (void)error;
  const char *text = api_effects[saved[strtoul(path, NULL, 10)]];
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

bool locate(void *user, const char *name, double time, mote_transform *found) {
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

void run_short_of_memory(fuzzed_game *g) {
  g->allowed = pick(g, 16);
  g->refusals = pick(g, 4) ? 1 : 1000;
}

void set_load_hooks(fuzzed_game *g) {
  g->options = mote_default_load_options();
  g->options.allocator = (mote_allocator){allocate, release, g};
  g->options.user = g;
  g->options.read_file = read_file;
  g->options.load_image = load_image;
  g->options.load_mesh = load_mesh;
}

void set_world_hooks(fuzzed_game *g, mote_world_def *def, bool shares_tasks) {
  def->allocator = (mote_allocator){allocate, release, g};
  def->user = g;
  def->parallel_for = shares_tasks ? run_backwards : NULL;
  def->thread_count = 2;
  def->raycast = raycast;
}

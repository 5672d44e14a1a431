/* The triangles, drawn by the plainest of renderers, against libmote_gl. */
#include "gl/offscreen.h"
#include "gl/renderer.h"
#include "mote/mote_assets.h"
#include "mote/mote_triangles.h"
#include "os/headless.h"
#include "stage/framebuffer.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { WIDE = 128, MOST_IMAGES = 256 };

typedef struct picture {
  uint8_t at[WIDE * WIDE][4];
} picture;

static const char plain_source[] =
    "VARYING vec2 uv; VARYING vec4 tint;\n"
    "#ifdef VERTEX\n"
    "layout(location = 0) in vec3 a; layout(location = 1) in vec2 b; layout(location = 2) in vec4 "
    "c;\n"
    "void main() { uv = b; tint = c; gl_Position = projection * view * vec4(a, 1); }\n"
    "#else\n"
    "uniform sampler2D image;\n"
    "void main() { result = texture(image, uv) * tint; }\n"
    "#endif\n";
static const mote_gl_shader plain_shader = {plain_source, NULL};

typedef struct host {
  mote_triangles_def def;
  mote_triangles *triangles;
  GLuint textures[MOST_IMAGES];
} host;

/* One with nothing but ordinary 2D blending, and one with a camera, depth and every blend. */
static host flat, deep;
static mote_gl *renderer;
static mote_framebuffer framebuffer;
static GLuint array, buffer;
static mote_world *world;
static mote_camera camera;

static int open_hosts(void **state) {
  if (offscreen_open(state)) {
    return -1;
  }
  flat.def = mote_default_triangles_def();
  flat.def.max_image_size = 1024;
  flat.def.cell_size = 1.5f;
  deep.def = flat.def;
  deep.def.blending = MOTE_BLENDING_FULL;
  deep.def.in_world = true;
  flat.triangles = mote_triangles_create(&flat.def);
  deep.triangles = mote_triangles_create(&deep.def);
  renderer = mote_gl_create(mote_headless_loader);
  glGenVertexArrays(1, &array);
  glGenBuffers(1, &buffer);
  return !flat.triangles || !deep.triangles || !renderer;
}

static int close_hosts(void **state) {
  glUseProgram(0);
  glDeleteTextures(MOST_IMAGES, flat.textures);
  glDeleteTextures(MOST_IMAGES, deep.textures);
  glDeleteVertexArrays(1, &array);
  glDeleteBuffers(1, &buffer);
  mote_triangles_destroy(flat.triangles);
  mote_triangles_destroy(deep.triangles);
  mote_framebuffer_destroy(&framebuffer);
  mote_world_destroy(world);
  mote_gl_destroy(renderer);
  return offscreen_close(state);
}

static const float backdrop[4] = {0.25f, 0.3f, 0.4f, 1};

static void clear(void) {
  require(
      mote_framebuffer_bind(&framebuffer, (mote_framebuffer_def){WIDE, WIDE, GL_RGBA8, true, 0}));
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_COLOR, 0, backdrop);
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
}

static picture read_back(void) {
  picture p;
  glReadPixels(0, 0, WIDE, WIDE, GL_RGBA, GL_UNSIGNED_BYTE, p.at);
  return p;
}

static void bind_image(host *h, const mote_triangle_image *image) {
  require(image->index < MOST_IMAGES && image->width <= 1024 && image->height <= 1024);
  GLuint *texture = &h->textures[image->index];
  if (!*texture) {
    GLint filter = image->filter == MOTE_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  }
  glBindTexture(GL_TEXTURE_2D, *texture);
}

static void draw_batch(host *h, const mote_triangle_batch *batch) {
  static const GLenum straight[][2] = {{GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                       {GL_SRC_ALPHA, GL_ONE}};
  static const GLenum full[][2] = {[MOTE_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                   [MOTE_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
                                   [MOTE_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR}};
  require(h == &flat ? batch->blend <= MOTE_BLEND_ADDITIVE : batch->blend <= MOTE_BLEND_SCREEN);
  const GLenum *factors = (h == &flat ? straight : full)[batch->blend];
  glBlendFunc(factors[0], factors[1]);
  glDepthMask(batch->solid);
  bind_image(h, batch->image);
  for (int i = 0; i < batch->vertex_count; i++) {
    const mote_triangle_vertex *v = &batch->vertices[i];
    require(v->u >= 0 && v->u <= 1 && v->v >= 0 && v->v <= 1);
  }
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)batch->vertex_count * batch->vertex_stride,
               batch->vertices, GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, batch->vertex_count);
}

static picture draw_triangles(host *h) {
  clear();
  mote_camera seen = camera;
  if (h == &flat) {
    seen = mote_default_camera();
    seen.projection[5] = -(seen.projection[0] = 2.0f / WIDE);
    seen.projection[12] = -(seen.projection[13] = 1);
  }
  mote_gl_program *program = mote_gl_programs_use(&renderer->programs, &plain_shader, 0, NULL);
  require(program);
  glUniformMatrix4fv(mote_gl_uniform(program, "view"), 1, GL_FALSE, seen.view);
  glUniformMatrix4fv(mote_gl_uniform(program, "projection"), 1, GL_FALSE, seen.projection);
  glBindVertexArray(array);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  for (GLuint i = 0; i < 3; i++) {
    glVertexAttribPointer(i, (const GLint[]){3, 2, 4}[i], i < 2 ? GL_FLOAT : GL_UNSIGNED_BYTE,
                          i == 2, sizeof(mote_triangle_vertex),
                          mote_gl_offset((const size_t[]){0, 12, 20}[i]));
    glEnableVertexAttribArray(i);
  }
  glEnable(GL_BLEND);
  mote_gl_switch(GL_DEPTH_TEST, h == &deep);
  glDepthFunc(GL_LEQUAL);
  size_t count = mote_triangles_build(h->triangles, world, &camera, WIDE, WIDE);
  for (size_t i = 0; i < count; i++) {
    draw_batch(h, mote_triangles_batch(h->triangles, i));
  }
  assert_null(mote_triangles_batch(h->triangles, count));
  return read_back();
}

/* Softness and haze need the scene behind, which triangles do without. */
static picture draw_properly(void) {
  clear();
  mote_gl_scene scene = mote_gl_default_scene();
  scene.copy_framebuffer = false;
  mote_gl_draw(renderer, world, &camera, &scene);
  return read_back();
}

/* The sum of all differences, as a share of what the effect does to the backdrop. */
static double error_of(host *h, const picture *proper) {
  picture seen = draw_triangles(h);
  double error = 0, ink = 0;
  for (int i = 0; i < WIDE * WIDE; i++) {
    for (int c = 0; c < 3; c++) {
      error += abs(seen.at[i][c] - proper->at[i][c]);
      ink += floor(fabs(proper->at[i][c] - 255.0 * backdrop[c]));
    }
  }
  require(ink > 2000);
  return error / ink;
}

static double total_error;

static bool matches(const char *name, double flat_limit, double deep_limit) {
  picture proper = draw_properly();
  double errors[] = {error_of(&flat, &proper), error_of(&deep, &proper)};
  total_error += errors[0] + errors[1];
  bool good = errors[0] <= flat_limit && errors[1] <= deep_limit;
  if (!good) {
    print_message("off by %.3f and %.3f: %s\n", errors[0], errors[1], name);
  }
  return good;
}

static mote_instance play(mote_effect *effect, double time) {
  mote_world_destroy(world);
  world = mote_world_create(NULL);
  require(effect && world);
  mote_instance instance = mote_instance_create(world, effect, NULL);
  mote_effect_release(effect);
  mote_instance_seek(world, instance, time);
  camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3(1, 1.5f, 3), mote_v3(0, 0, 0));
  mote_camera_perspective(&camera, 45, 1, 0.1f, 200);
  return instance;
}

static bool is_plain(const mote_effect *effect) {
  bool plain = true;
  for (int i = 0; i < mote_effect_material_count(effect); i++) {
    plain &= !mote_effect_material(effect, i)->shader;
  }
  return plain;
}

TEST(the_plain_presets_match) {
  glob_t found;
  require(glob(MOTE_SOURCE_DIR "/presets/*.json", 0, NULL, &found) == 0);
  int plain = 0, bad = 0;
  total_error = 0;
  for (size_t i = 0; i < found.gl_pathc; i++) {
    mote_effect *bare = mote_effect_load(found.gl_pathv[i], NULL, NULL);
    bool wanted = !bare || is_plain(bare);
    mote_effect_release(bare);
    mote_effect *effect = wanted ? mote_assets_load_effect(found.gl_pathv[i], NULL) : NULL;
    if (!wanted) {
      continue;
    }
    mote_instance instance = play(effect, 1.5);
    mote_vec3 low, high;
    for (double time = 0.2; mote_instance_stats(world, instance, -1)->live < 3 && time > 0.01;) {
      mote_instance_seek(world, instance, time);
      time /= 4;
    }
    require(mote_instance_bounds(world, instance, &low, &high));
    mote_vec3 middle = mote_v3_mix(low, high, 0.5f);
    float size = mote_v3_length(mote_v3_sub(high, low));
    mote_camera_look_at(&camera, mote_v3_along(middle, mote_v3(0.1f, 0.25f, 0.55f), size), middle);
    /* Snow's flakes are two pixels wide, where one mipmap level is furthest from a mix of two. The
     * rainbow is screened, which ordinary blending can only imitate. */
    const char *name = strrchr(found.gl_pathv[i], '/') + 1;
    double limit = strcmp(name, "snow.json") == 0 ? 0.35 : 0.2;
    bad += !matches(name, strcmp(name, "rainbow.json") == 0 ? 0.35 : limit, limit);
    plain++;
  }
  globfree(&found);
  assert_int_equal(bad, 0);
  assert_true(plain >= 25);
  assert_true(total_error / (2 * plain) < 0.09);
}

#define STAR "'bursts': [{'count': 1}], 'lifetime': 1, 'size': 2, 'texture': 'builtin:star', "
#define BALL ONE "'size': 1.5, 'mesh': 'builtin:sphere', "
#define BEAM ONE "'size': 0.7, 'beam': {'from': [-1, 0, -3], 'to': [1, 0, 1], "

static const struct {
  const char *keys;
  double flat, deep; /* limits */
} looks[] = {
    {STAR "'angle': 20, 'aspect': 0.6, 'pivot': [0.2, -0.3]", 0.06, 0.04},
    {STAR "'facing': 'upright', 'scale': [-1, 1, 1], 'angle': 20", 0.06, 0.04},
    {STAR "'facing': 'ground', 'size_over_life': 6", 0.06, 0.04},
    {STAR "'tilt': [-30, 40, 10], 'lit': 1", 0.1, 0.04},
    {STAR "'velocity': [0.5, 0.2, 0], 'stretch': 2, 'depth_offset': 1", 0.06, 0.04},
    {STAR "'near_fade': 6, 'color': '#ff4020', 'intensity': 3", 0.06, 0.04},
    {STAR "'additive_over_life': 0.5, 'color': '#4080ff'", 0.06, 0.04},
    {STAR "'blend': 'multiply', 'color': '#804020'", 0.25, 0.05},
    {STAR "'blend': 'screen', 'color': '#804020'", 0.25, 0.05},
    {STAR "'blend': 'opaque', 'alpha_over_life': 0.66", 0.25, 0.25},
    {ONE "'size': 3, 'erosion_over_life': 0.4", 0.08, 0.08},
    {"'bursts': [{'count': 1}], 'lifetime': 1.3, 'size': 2, 'texture': {'files': ['builtin:star', "
     "'builtin:ring']}, 'flipbook': {'blend': true}",
     0.25, 0.25},
    {"'bursts': [{'count': 3000}], 'lifetime': 1, 'size': 0.02, 'shape': {'type': 'sphere'}", 0.1,
     0.1},
    {BALL "'blend': 'opaque', 'lit': 1, 'aspect': 0.5, 'pivot': [0.3, 0]", 0.03, 0.03},
    {BALL "'lit': 1, 'scale': [-1, 1, 1], 'alpha_over_life': 0.7, 'texture': 'builtin:hexagons'",
     0.1, 0.1},
    {"'bursts': [{'count': 30}], 'lifetime': 1, 'size': 0.4, 'mesh': 'builtin:cube', 'lit': 1, "
     "'blend': 'opaque', 'spin_axis': 'random', 'shape': {'type': 'sphere', 'radius': 1.5}",
     0.05, 0.03},
    {BEAM "'points': 2, 'tile': 0.7, 'scroll': 1.3}, 'texture': 'builtin:star'", 0.35, 0.25},
    {ONE "'size': 2, 'flip': 1, 'angle': 30, 'texture': {'file': 'builtin:star', 'repeat': [2, 3], "
         "'offset': [0.3, 0.1], 'wrap': ['mirror', 'repeat']}",
     0.08, 0.08},
    {ONE "'size': 2, 'texture': {'file': 'builtin:star', 'repeat': [4, 1], 'mapping': 'polar'}",
     0.12, 0.12},
    {ONE "'size': 3, 'material': {'gradient_map': ['#400000', '#ff4000', '#ffe080'], 'dissolve': "
         "{'amount': 0.2, 'edge': 0.1}}",
     0.15, 0.15},
    {ONE
     "'size': 1.5, 'mesh': {'type': 'dome', 'to': '100 + 50 * age'}, 'material': {'rim': {'color': "
     "'#f00', 'alpha': [0.3, 1]}, 'displace': '0.1 * sin(720 * u) * v'}",
     0.08, 0.08},
    {BEAM "'points': 4}, 'material': {'color': {'by': 'v', 'keys': ['#f00', '#0f0']}}", 0.1, 0.1},
};

TEST(each_look_matches) {
  int bad = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(looks); i++) {
    play(offscreen_load(test_format("{%s}", looks[i].keys)), 0.3);
    bad += !matches(looks[i].keys, looks[i].flat, looks[i].deep);
  }
  assert_int_equal(bad, 0);
}

TEST(a_mirror_in_the_camera_keeps_fronts_in_front) {
  for (int in_view = 0; in_view < 2; in_view++) {
    play(offscreen_load("{" BALL "'lit': 1}"), 0.3);
    for (int i = 0; i < 16; i += 4) {
      (in_view ? camera.view : camera.projection)[i] *= -1;
    }
    assert_true(matches("a mirror", 0.03, 0.03));
  }
}

TEST(a_2d_camera_counts_pixels_downward_and_effects_stay_upright) {
  mote_instance instance = play(offscreen_load("{" SQUARE "'size': 1, 'offset': [0, 2, 0]}"), 0);
  mote_transform place = mote_transform_at(0, 0, 0);
  place.position = mote_point_2d(1100, 700, 50);
  mote_instance_teleport(world, instance, place);
  mote_instance_restart(world, instance);
  mote_world_update(world, 0.1);
  mote_camera_2d(&camera, 1000, 500, 320, 240, 50);
  assert_int_equal(mote_triangles_build(flat.triangles, world, &camera, 320, 240), 1);
  const mote_triangle_batch *batch = mote_triangles_batch(flat.triangles, 0);
  assert_int_equal(batch->vertex_count, 6);
  for (int i = 0; i < 6; i++) {
    assert_near(fabsf(batch->vertices[i].position.x - 100), 25, 0.01);
    assert_near(fabsf(batch->vertices[i].position.y - 100), 25, 0.01);
  }
  assert_true(batch->vertices[0].position.y < 100 && batch->vertices[0].v < batch->vertices[1].v);
}

TEST(a_texture_without_its_images_is_a_soft_disc) {
  const char json[] = "{\"bursts\": [{\"count\": 1}], \"size\": 2, \"texture\": \"gone.png\"}";
  play(mote_effect_load_memory(json, sizeof json - 1, NULL, NULL, NULL), 0.1);
  picture seen = draw_triangles(&flat);
  assert_true(seen.at[64 * WIDE + 64][0] > 240);
  assert_near(seen.at[(64 + 36) * WIDE + 64 + 36][0], 64, 1);
}

static size_t vertices_of(mote_triangles *triangles, int width, int height) {
  size_t sum = 0;
  for (size_t i = mote_triangles_build(triangles, world, &camera, width, height); i-- > 0;) {
    sum += (size_t)mote_triangles_batch(triangles, i)->vertex_count;
  }
  return sum;
}

#define BUSY                                                                                       \
  "{'bursts': [{'count': 20}], 'size': 2, 'texture': 'builtin:square', 'material': {'alpha': 'u "  \
  "* v'}, 'trail': {}, 'speed': 1, 'erosion_over_life': [0, 0.1]}"

TEST(materials_keep_to_their_budget_of_cells) {
  static const char *const shapes[] = {"'size': 2", "'size': 0.5, 'aspect': 3",
                                       "'size': 0.3, 'stretch': 1.5, 'speed': 1, 'spread': 90",
                                       "'mesh': {'type': 'ring'}, 'tilt': [90, 0, 0]"};
  static const int sizes[][2] = {{2000, 2000}, {40000, 48}, {48, 40000}};
  mote_triangles_def def = mote_default_triangles_def();
  def.max_cells = 20000;
  mote_triangles *budgeted = mote_triangles_create(&def);
  def.cell_size = 1e9f;
  mote_triangles *coarsest = mote_triangles_create(&def);
  for (size_t i = 0; i < MOTE_COUNT_OF(shapes); i++) {
    play(offscreen_load(test_format("{'bursts': [{'count': 30}], 'texture': 'builtin:square', "
                                    "'material': {'alpha': '0.5 + u * v / 2'}, %s}",
                                    shapes[i])),
         0.01);
    for (size_t k = 0; k < MOTE_COUNT_OF(sizes); k++) {
      size_t added = vertices_of(budgeted, sizes[k][0], sizes[k][1]) -
                     vertices_of(coarsest, sizes[k][0], sizes[k][1]);
      assert_in_range(added / 6, 7000, 20000);
    }
  }
  mote_triangles_destroy(budgeted);
  mote_triangles_destroy(coarsest);
}

TEST(a_batch_keeps_to_one_layer) {
  mote_effect *effect = offscreen_load("{'bursts': [{'count': 1}], 'texture': 'builtin:square'}");
  play(mote_effect_retain(effect), 0.1);
  mote_instance_set_layer(world, mote_world_play(world, effect, mote_v3(0, 0, 0)), -3);
  mote_effect_release(effect);
  mote_world_update(world, 0.1);
  assert_int_equal(mote_triangles_build(flat.triangles, world, &camera, WIDE, WIDE), 2);
  assert_int_equal(mote_triangles_batch(flat.triangles, 0)->layer, -3);
  assert_int_equal(mote_triangles_batch(flat.triangles, 1)->layer, 0);
}

TEST(after_preparing_and_one_frame_nothing_is_allocated) {
  mote_effect *effect = offscreen_load(BUSY);
  play(mote_effect_retain(effect), 0.3);
  test_heap heap = {0};
  mote_triangles_def def = mote_default_triangles_def();
  def.allocator = test_allocator(&heap);
  mote_triangles *triangles = mote_triangles_create(&def);
  mote_triangles_prepare(triangles, effect);
  mote_effect_release(effect);
  int images = mote_triangles_image_count(triangles);
  size_t whole = vertices_of(triangles, 32, 32), allocations = heap.allocations;
  assert_int_equal(vertices_of(triangles, 32, 32), whole);
  assert_int_equal(heap.allocations, allocations);
  assert_int_equal(mote_triangles_image_count(triangles), images);
  assert_int_equal(mote_triangles_image(triangles, images - 1)->index, images - 1);
  assert_null(mote_triangles_image(triangles, images));
  mote_triangles_destroy(triangles);

  for (size_t failing = 1; failing <= allocations; failing++) {
    heap = (test_heap){.fail_at = failing};
    triangles = mote_triangles_create(&def);
    assert_true(vertices_of(triangles, 32, 32) <= whole);
    mote_triangles_destroy(triangles);
    assert_int_equal(heap.live_bytes, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(the_plain_presets_match),
      OFFSCREEN_TEST(each_look_matches),
      OFFSCREEN_TEST(a_mirror_in_the_camera_keeps_fronts_in_front),
      OFFSCREEN_TEST(a_2d_camera_counts_pixels_downward_and_effects_stay_upright),
      OFFSCREEN_TEST(a_texture_without_its_images_is_a_soft_disc),
      OFFSCREEN_TEST(materials_keep_to_their_budget_of_cells),
      OFFSCREEN_TEST(a_batch_keeps_to_one_layer),
      OFFSCREEN_TEST(after_preparing_and_one_frame_nothing_is_allocated),
  };
  return cmocka_run_group_tests(tests, open_hosts, close_hosts);
}

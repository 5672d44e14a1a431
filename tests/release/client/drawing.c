/* Batches for a game's own renderer, and libmote_gl. */
#include "client.h"
#include "release/context.h"

#include <string.h>

#define ONE "'bursts': [{'count': 1}]"

static const mote_batch *only_batch(mote_world *world, mote_batch_kind kind) {
  assert_int_equal(mote_world_build_batches(world, front_camera()), 1);
  assert_int_equal(mote_world_batch_count(world), 1);
  assert_null(mote_world_batch(world, 1));
  const mote_batch *batch = mote_world_batch(world, 0);
  assert_int_equal(batch->kind, kind);
  return batch;
}

static const void *item_at(const void *items, size_t stride, size_t index) {
  return (const char *)items + stride * index;
}

TEST(a_camera_culls_and_merges) {
  mote_camera camera = mote_default_camera();
  assert_true(camera.struct_size == sizeof camera && camera.cull && camera.merge);
  mote_camera_look_at(&camera, (mote_vec3){0, 0, 10}, (mote_vec3){0, 0, 0});
  mote_camera_perspective(&camera, 90, 2, 1, 100);
  assert_about(camera.view[14], -10);
  assert_about(camera.projection[0], 0.5f);
  mote_world *world = mote_world_create(NULL);
  mote_effect *effect = load("{" ONE "}");
  mote_instance first = mote_world_play(world, effect, (mote_vec3){0, 0, 0});
  mote_world_play(world, effect, (mote_vec3){1, 0, 0});
  mote_world_play(world, effect, (mote_vec3){900, 0, 0});
  assert_int_equal(mote_world_build_batches(world, &camera), 1);
  assert_ptr_equal(mote_world_batch(world, 0)->effect, effect);
  camera.merge = false;
  assert_int_equal(mote_world_build_batches(world, &camera), 2);
  camera.cull = false;
  assert_int_equal(mote_world_build_batches(world, &camera), 3);
  mote_instance_show_emitter(world, first, 0, false);
  assert_int_equal(mote_world_build_batches(world, &camera), 2);
  mote_effect_release(effect);
  mote_world_destroy(world);
}

TEST(sprites_come_with_their_material) {
  mote_world *world = mote_world_create(NULL);
  start(world,
        "{'bursts': [{'count': 2}], 'offset': [1, 0, 0], 'velocity': [0, 3, 0], 'size': 2,"
        " 'aspect': 0.5, 'angle': 20, 'color': '#10203040', 'intensity': 5,"
        " 'additive_over_life': 0.25, 'erosion_over_life': 0.5, 'facing': 'velocity',"
        " 'texture': 'builtin:puff', 'flipbook': {'blend': true, 'fps': 10}, 'pivot': [0.1, 0.2],"
        " 'stretch': 0.3, 'softness': 0.4, 'near_fade': 0.5, 'depth_offset': 0.6, 'lit': 0.7,"
        " 'distortion': 0.8}",
        NULL);
  mote_world_update(world, 0.15);
  const mote_batch *batch = only_batch(world, MOTE_BATCH_SPRITES);
  assert_true(batch->emitter == 0 && batch->count == 2);
  const mote_sprite *sprite = item_at(batch->items, batch->item_stride, 1);
  assert_vector(sprite->position, 1, 0.45f, 0);
  assert_true(sprite->width == 2 && sprite->height == 1 && sprite->angle == 20);
  assert_memory_equal(sprite->color, "\x10\x20\x30\x40", 4);
  assert_about(sprite->frame, 1.5f);
  const mote_sprite_extra *extra = item_at(batch->extras, batch->extra_stride, 1);
  assert_true(extra->orientation[1] == 3 && extra->intensity == 5);
  assert_true(extra->additive == 0.25f && extra->erosion == 0.5f);

  const mote_material *material = batch->material;
  assert_ptr_equal(material->texture, mote_effect_texture(batch->effect, 0));
  assert_true(material->blend == MOTE_BLEND_ALPHA && material->facing == MOTE_FACING_VELOCITY);
  assert_true(material->frame_count == 4 && material->frame_blend && material->frame_loop);
  assert_true(material->pivot[0] == 0.1f && material->pivot[1] == 0.2f && !material->repeat);
  assert_true(material->stretch == 0.3f && material->softness == 0.4f);
  assert_true(material->near_fade == 0.5f && material->depth_offset == 0.6f);
  assert_true(material->lit == 0.7f && material->distortion == 0.8f);
  mote_world_destroy(world);
}

TEST(meshes_come_with_their_triangles) {
  mote_world *world = mote_world_create(NULL);
  start(world, "{" ONE ", 'mesh': 'builtin:cube', 'blend': 'opaque'}", NULL);
  const mote_material *material = only_batch(world, MOTE_BATCH_MESHES)->material;
  assert_string_equal(material->mesh_path, "builtin:cube");
  assert_int_equal(material->mesh->index_count, 36);
  assert_true(material->blend == MOTE_BLEND_OPAQUE && material->facing == MOTE_FACING_ORIENTED);
  mote_world_destroy(world);
}

TEST(a_later_files_material_leaves_a_plain_mesh_and_texture) {
  if (strncmp(mote_version(), "1.0.", 4) == 0) {
    skip();
  }
  mote_world *world = mote_world_create(NULL);
  start(world,
        "{" ONE ", 'mesh': {'type': 'ring', 'radius': [1, 3], 'inner_radius': 1},"
        " 'texture': {'file': 'builtin:noise', 'scroll': [1, 0]},"
        " 'material': {'layers': {'a': 'builtin:cells'}, 'dissolve': {}}}",
        NULL);
  const mote_material *material = only_batch(world, MOTE_BATCH_MESHES)->material;
  assert_string_equal(material->mesh_path, "builtin:torus");
  assert_string_equal(material->texture->paths[0], "builtin:noise");
  assert_non_null(material->texture->images[0]->pixels);
  assert_int_equal(material->mesh->index_count, 64 * 4 * 6);
  for (size_t i = 0; i < material->mesh->index_count; i++) {
    const mote_mesh_vertex *vertex = &material->mesh->vertices[material->mesh->indices[i]];
    mote_vec3 at = vertex->position;
    assert_about(at.x * at.x + at.z * at.z, (1 + vertex->v) * (1 + vertex->v));
    assert_vector(vertex->normal, 0, 1, 0);
  }
  mote_world_destroy(world);
}

TEST(a_ribbon_is_a_strip) {
  mote_world *world = mote_world_create(NULL);
  start(world,
        "{'release_rate': 20, 'velocity': [1, 0, 0], 'ribbon': {}, 'size': 0.5, 'intensity': 2,"
        " 'color': '#102030', 'blend': 'additive'}",
        NULL);
  mote_world_update(world, 0.2);
  const mote_batch *batch = only_batch(world, MOTE_BATCH_STRIP);
  assert_true(batch->count >= 8 && batch->material->blend == MOTE_BLEND_ADDITIVE);
  for (size_t i = 0; i < batch->count; i++) {
    const mote_strip_vertex *vertex = item_at(batch->items, batch->item_stride, i);
    assert_about(vertex->position.y * vertex->position.y, 0.0625f);
    assert_true((vertex->u == 0 || vertex->u == 1) && vertex->v >= 0 && vertex->v <= 1);
    assert_memory_equal(vertex->color, "\x10\x20\x30", 3);
    assert_true(vertex->intensity == 2 && vertex->erosion == 0);
  }
  mote_world_destroy(world);
}

enum { SIDE = 8 };

/* Draws one particle that fills the picture, over black, and checks the middle pixel. */
static void assert_draws(const char *text, const mote_gl_scene *scene, int red, int green,
                         int blue) {
  mote_gl *renderer = mote_gl_create(eglGetProcAddress);
  mote_world *world = mote_world_create(NULL);
  require(renderer && world);
  mote_effect *effect = load(text);
  mote_instance_create(world, effect, NULL);
  mote_gl_prepare(renderer, effect);
  mote_effect_release(effect);
  mote_gl_set_cache_limit(renderer, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  assert_int_equal(mote_gl_draw(renderer, world, front_camera(), scene), 1);
  assert_string_equal(mote_gl_error(renderer), "");
  uint8_t pixel[4];
  glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  assert_float_equal(pixel[0], red, 2);
  assert_float_equal(pixel[1], green, 2);
  assert_float_equal(pixel[2], blue, 2);
  mote_world_destroy(world);
  mote_gl_destroy(renderer);
}

static mote_gl_scene *new_scene(void) {
  mote_gl_scene *scene = fenced(sizeof *scene);
  mote_gl_scene_init(scene, sizeof *scene);
  assert_true(scene->struct_size == sizeof *scene && scene->copy_framebuffer && !scene->linear);
  return scene;
}

#define SQUARE ONE ", 'texture': 'builtin:square', 'size': 8"

TEST(the_scene_gives_fog_and_light) {
  assert_draws("{" SQUARE ", 'color': '#ff8000'}", NULL, 255, 128, 0);
  mote_gl_scene linear = mote_gl_default_scene();
  linear.linear = true;
  assert_draws("{" SQUARE ", 'color': '#ff8000'}", &linear, 255, 55, 0);

  mote_gl_scene *scene = new_scene();
  scene->fog_mode = MOTE_FOG_LINEAR;
  scene->fog_color[2] = 1;
  scene->fog_color[0] = scene->fog_color[1] = 0;
  scene->fog_start = 5;
  scene->fog_end = 25;
  assert_draws("{" SQUARE ", 'color': '#ff0000'}", scene, 191, 0, 64);
  scene->fog_mode = MOTE_FOG_EXP;
  scene->fog_density = 0.1f;
  assert_draws("{" SQUARE ", 'color': '#ff0000'}", scene, 94, 0, 161);

  scene = new_scene();
  scene->sun_direction = (mote_vec3){0, 0, -1};
  for (int i = 0; i < 3; i++) {
    scene->sun_color[i] = i == 0 ? 1.0f : 0.0f;
    scene->ambient_color[i] = i == 2 ? 1.0f : 0.0f;
  }
  /* An upright face gets four fifths of the ambient light. */
  assert_draws("{" ONE ", 'mesh': 'builtin:cube', 'size': 4, 'lit': 1}", scene, 255, 0, 204);
}

static GLuint flat_texture(GLint format, GLenum channels, float value) {
  float values[SIDE * SIDE];
  for (int i = 0; i < SIDE * SIDE; i++) {
    values[i] = value;
  }
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, format, SIDE, SIDE, 0, channels, GL_FLOAT, values);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  return texture;
}

TEST(the_scene_gives_its_depth_and_colour) {
  mote_gl_scene *scene = new_scene();
  scene->copy_framebuffer = false;
  scene->depth_texture = flat_texture(GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, 0.5f); /* 11 m */
  assert_draws("{" SQUARE ", 'softness': 4}", scene, 64, 64, 64);
  scene->color_texture = flat_texture(GL_RGBA8, GL_RED, 0.4f);
  assert_draws("{" SQUARE ", 'distortion': 1}", scene, 102, 0, 0);
}

int test_drawing(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_camera_culls_and_merges),
      cmocka_unit_test(sprites_come_with_their_material),
      cmocka_unit_test(meshes_come_with_their_triangles),
      cmocka_unit_test(a_later_files_material_leaves_a_plain_mesh_and_texture),
      cmocka_unit_test(a_ribbon_is_a_strip),
      cmocka_unit_test(the_scene_gives_fog_and_light),
      cmocka_unit_test(the_scene_gives_its_depth_and_colour),
  };
  require(context_open(SIDE, SIDE));
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  context_close();
  return failed;
}

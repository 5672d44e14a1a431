#include "gl/renderer.h"

#include "base/memory.h"
#include "base/vector.h"
#include "gl/material.h"
#include "gl/state.h"

#include <stdlib.h>

static GLuint create_sampler(GLint shrink, GLint enlarge, int wrap_u, int wrap_v) {
  static const GLint wraps[] = {[MOTE_WRAP_REPEAT] = GL_REPEAT,
                                [MOTE_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                [MOTE_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
  GLuint sampler = 0;
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrink);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, enlarge);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[wrap_u]);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[wrap_v]);
  return sampler;
}

static void create_samplers(mote_gl *renderer) {
  for (int u = 0; u < MOTE_WRAP_COUNT; u++) {
    for (int v = 0; v < MOTE_WRAP_COUNT; v++) {
      renderer->samplers[MOTE_FILTER_LINEAR][u][v] =
          create_sampler(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, u, v);
      renderer->samplers[MOTE_FILTER_NEAREST][u][v] = create_sampler(GL_NEAREST, GL_NEAREST, u, v);
    }
  }
  renderer->screen_sampler = create_sampler(GL_LINEAR, GL_LINEAR, MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP);
  renderer->depth_sampler =
      create_sampler(GL_NEAREST, GL_NEAREST, MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP);
}

mote_gl *mote_gl_create(mote_gl_loader loader) {
  mote_gl_driver driver;
  if (!loader || !mote_gl_driver_load(&driver, loader)) {
    return NULL;
  }
  mote_gl *renderer = calloc(1, sizeof *renderer);
  if (!renderer) {
    return NULL;
  }
  renderer->driver = driver;
  renderer->depth.is_depth = true;
  renderer->programs.es = driver.profile == MOTE_GL_ES;
  renderer->programs.error = renderer->uploads.error = renderer->error;
  renderer->uploads.limit = (size_t)256 << 20;
  renderer->last_scene = mote_gl_default_scene();
  create_samplers(renderer);
  glGenVertexArrays(3, renderer->vertex_arrays);
  glGenVertexArrays(1, &renderer->empty_array);
  glGenBuffers(1, &renderer->stream);
  return renderer;
}

void mote_gl_destroy(mote_gl *renderer) {
  if (!renderer) {
    return;
  }
  mote_gl_programs_destroy(&renderer->programs);
  mote_uploads_destroy(&renderer->uploads);
  mote_capture_destroy(&renderer->depth);
  mote_capture_destroy(&renderer->color);
  glDeleteSamplers(1, &renderer->depth_sampler);
  glDeleteSamplers(2 * MOTE_WRAP_COUNT * MOTE_WRAP_COUNT,
                   (const GLuint *)(void *)renderer->samplers);
  glDeleteSamplers(1, &renderer->screen_sampler);
  glDeleteVertexArrays(3, renderer->vertex_arrays);
  glDeleteVertexArrays(1, &renderer->empty_array);
  glDeleteBuffers(1, &renderer->stream);
  free(renderer);
}

void mote_gl_scene_init(mote_gl_scene *scene, size_t struct_size) {
  mote_gl_scene defaults = {.copy_framebuffer = true,
                            .fog_end = 100,
                            .sun_direction = {0.5f, -0.75f, -0.45f},
                            .sun_color = {0.7f, 0.68f, 0.62f},
                            .ambient_color = {0.42f, 0.44f, 0.5f}};
  mote_copy_struct(scene, struct_size, &defaults, sizeof defaults);
  scene->struct_size = struct_size;
}

static void set_camera(mote_gl_program *program, const mote_camera *camera) {
  const float *view = camera->view;
  mote_vec3 eye = mote_v3(0, 0, 0);
  for (int i = 0; i < 3; i++) {
    eye = mote_v3_along(eye, mote_v3(view[i], view[4 + i], view[8 + i]), -view[12 + i]);
  }
  glUniformMatrix4fv(mote_gl_uniform(program, "view"), 1, GL_FALSE, view);
  glUniformMatrix4fv(mote_gl_uniform(program, "projection"), 1, GL_FALSE, camera->projection);
  mote_gl_uniform_vec3(program, "eye", eye);
}

/* One expression serves every mode: see fog_visibility in common.glsl. */
static void set_fog(mote_gl_program *program, const mote_gl_scene *scene) {
  float terms[4] = {1, 0, 0, 0};
  if (scene->fog_mode == MOTE_FOG_LINEAR) {
    terms[1] = 1 / mote_maxf(scene->fog_end - scene->fog_start, 1e-3f);
    terms[0] = scene->fog_end * terms[1];
  } else if (scene->fog_mode == MOTE_FOG_EXP) {
    terms[2] = scene->fog_density;
  } else {
    terms[3] = scene->fog_density * scene->fog_density;
  }
  glUniform4fv(mote_gl_uniform(program, "fog_terms"), 1, terms);
  glUniform3fv(mote_gl_uniform(program, "fog_color"), 1, scene->fog_color);
}

mote_gl_program *mote_gl_use(mote_gl *renderer, const mote_gl_pass *pass,
                             const mote_gl_shader *shader, unsigned features,
                             const mote_shader *material) {
  const mote_gl_scene *scene = &pass->scene;
  features |= scene->fog_mode != MOTE_FOG_NONE ? MOTE_FEATURE_FOG : 0u;
  features |= scene->linear ? MOTE_FEATURE_LINEAR : 0u;
  int light_count = features & MOTE_FEATURE_LIGHT ? pass->light_count : 0;
  features =
      (features & ~(unsigned)MOTE_FEATURE_LIGHT) | (unsigned)light_count * MOTE_FEATURE_LIGHT;
  mote_gl_program *program = mote_gl_programs_use(&renderer->programs, shader, features, material);
  if (!program) {
    return NULL;
  }
  set_camera(program, &pass->camera);
  if (features & MOTE_FEATURE_FOG) {
    set_fog(program, scene);
  }
  mote_gl_uniform_vec3(program, "to_sun",
                       mote_v3_unit(mote_v3_scale(scene->sun_direction, -1), mote_v3(0, 1, 0)));
  glUniform3fv(mote_gl_uniform(program, "sun_color"), 1, scene->sun_color);
  glUniform3fv(mote_gl_uniform(program, "ambient_color"), 1, scene->ambient_color);
  if (light_count) {
    glUniform4fv(mote_gl_uniform(program, "light_places"), light_count, *pass->light_places);
    glUniform3fv(mote_gl_uniform(program, "light_colors"), light_count, *pass->light_colors);
  }
  return program;
}

size_t mote_gl_add_world_lights(mote_gl_pass *pass, mote_world *world, int room) {
  static const mote_light dark = {.radius = 1};
  size_t count = mote_world_build_lights(world, &pass->camera, (size_t)room);
  for (size_t i = 0; i < (size_t)room; i++) {
    const mote_light *light = i < count ? mote_world_light(world, i) : &dark;
    float *place = pass->light_places[pass->light_count];
    float *color = pass->light_colors[pass->light_count++];
    place[0] = light->position.x;
    place[1] = light->position.y;
    place[2] = light->position.z;
    place[3] = 1 / mote_maxf(light->radius, 1e-6f);
    for (int c = 0; c < 3; c++) {
      color[c] = light->color[c] * light->intensity;
    }
  }
  return count;
}

size_t mote_gl_draw(mote_gl *renderer, mote_world *world, const mote_camera *camera,
                    const mote_gl_scene *scene) {
  if (!renderer || !world || !camera) {
    return 0;
  }
  mote_gl_pass pass = {.camera = mote_default_camera(), .scene = mote_gl_default_scene()};
  mote_copy_struct(&pass.camera, sizeof pass.camera, camera, camera->struct_size);
  pass.camera.struct_size = sizeof pass.camera;
  pass.mixes = pass.camera.merge;
  if (scene) {
    mote_copy_struct(&pass.scene, sizeof pass.scene, scene, scene->struct_size);
  }
  if (!mote_gl_add_world_lights(&pass, world, MOTE_GL_MAX_LIGHTS)) {
    pass.light_count = 0;
  }
  renderer->last_scene = pass.scene;
  renderer->error[0] = '\0';
  mote_gl_state state;
  mote_gl_state_save(&state, &renderer->driver);
  size_t calls = mote_gl_draw_pass(renderer, world, &pass);
  mote_uploads_trim(&renderer->uploads);
  mote_gl_state_restore(&state);
  return calls;
}

void mote_gl_prepare_pass(mote_gl *renderer, const mote_gl_pass *pass, const mote_effect *effect) {
  bool has_depth = !pass->no_depth && (pass->scene.depth_texture || pass->scene.copy_framebuffer);
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_SPRITE);
  for (int i = 0; effect && i < mote_effect_material_count(effect); i++) {
    mote_gl_geometry geometry;
    const mote_material *material = mote_effect_material(effect, i);
    mote_gl_use_material(renderer, pass, material, has_depth, &geometry);
    if (pass->mixes && mote_gl_may_mix(material)) {
      mote_gl_mix mix = {.whole = {.material = material}, .count = 1};
      mix.parts[0] = &mix.whole;
      mix.textures[mix.texture_count++] = material->texture;
      mote_gl_use_mix(renderer, pass, &mix, has_depth);
    }
  }
}

void mote_gl_prepare(mote_gl *renderer, const mote_effect *effect) {
  mote_gl_prepare_for(renderer, effect, renderer ? &renderer->last_scene : NULL);
}

void mote_gl_prepare_for(mote_gl *renderer, const mote_effect *effect, const mote_gl_scene *scene) {
  if (!renderer || !effect) {
    return;
  }
  mote_gl_pass pass = {.camera = mote_default_camera(), .scene = mote_gl_default_scene()};
  if (scene) {
    mote_copy_struct(&pass.scene, sizeof pass.scene, scene, scene->struct_size);
  }
  pass.mixes = true;
  mote_gl_state state;
  mote_gl_state_save(&state, &renderer->driver);
  mote_gl_prepare_pass(renderer, &pass, effect);
  pass.light_count = MOTE_GL_MAX_LIGHTS; /* any other effect may light it */
  mote_gl_prepare_pass(renderer, &pass, effect);
  mote_gl_state_restore(&state);
}

void mote_gl_set_cache_limit(mote_gl *renderer, size_t bytes) {
  if (renderer) {
    renderer->uploads.limit = bytes;
  }
}

const char *mote_gl_error(const mote_gl *renderer) { return renderer ? renderer->error : ""; }

#include "gl/material.h"

#include "asset/model.h"
#include "gl/state.h"

#include <string.h>

extern const char mote_glsl_particle[];

enum {
  MESH = MOTE_FEATURE_NEXT,
  STRIP = MESH << 1,
  EXTRAS = MESH << 2,
  FRAME_BLEND = MESH << 3,
  SOFT = MESH << 4,
  LIT = MESH << 5,
  HAZE = MESH << 6,
  MULTIPLY = MESH << 7,
  SCREEN = MESH << 8,
  CUTOUT = MESH << 9,
  OVERDRAW = MESH << 10,
  TRIM = MESH << 11,
  DEPTH = MESH << 12,
  MATERIAL = MESH << 13,
  SHAPE = MESH << 14,
  DISPLACE = MESH << 15,
  MIXED = MESH << 16
};

static const char *const feature_names[] = {MOTE_COMMON_FEATURES,
                                            "MESH",
                                            "STRIP",
                                            "EXTRAS",
                                            "FRAME_BLEND",
                                            "SOFT",
                                            "LIT",
                                            "HAZE",
                                            "MULTIPLY",
                                            "SCREEN",
                                            "CUTOUT",
                                            "OVERDRAW",
                                            "TRIM",
                                            "DEPTH",
                                            "MATERIAL",
                                            "SHAPE",
                                            "DISPLACE",
                                            "MIXED"};
static const mote_gl_shader particle_shader = {mote_glsl_particle, feature_names};

static unsigned features_of(const mote_gl_pass *pass, const mote_material *material, bool trimmed,
                            bool has_depth) {
  static const unsigned by_kind[] = {0, MESH, STRIP | EXTRAS};
  static const unsigned by_blend[] = {0, 0, MULTIPLY, SCREEN, CUTOUT};
  const mote_shader *shader = material->shader;
  unsigned features = by_kind[material->kind] | (material->has_extras ? EXTRAS : 0u);
  if (shader) {
    features |=
        MATERIAL | (shader->has_shape ? SHAPE : 0u) | (shader->has_displace ? DISPLACE : 0u);
  }
  if (pass->overdraw) {
    return features | OVERDRAW;
  }
  features |= material->distortion != 0 ? HAZE : by_blend[material->blend];
  features |= has_depth && mote_material_reads_depth(material) ? DEPTH : 0u;
  features |= has_depth && material->softness > 0 ? SOFT : 0u;
  features |= material->lit > 0 ? LIT | (unsigned)MOTE_FEATURE_LIGHT : 0u;
  if (material->kind == MOTE_BATCH_SPRITES && trimmed && !(features & HAZE)) {
    features |= TRIM;
  }
  if (material->frame_blend && material->frame_count > 1 && material->kind != MOTE_BATCH_STRIP) {
    features |= FRAME_BLEND;
  }
  return features;
}

static void set_blending(unsigned features) {
  mote_gl_switch(GL_BLEND, !(features & CUTOUT));
  glDepthMask((features & CUTOUT) != 0);
  if (features & OVERDRAW) {
    glBlendFunc(GL_ONE, GL_ONE);
  } else if (features & MULTIPLY) {
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  } else if (features & SCREEN) {
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
  } else if (features & HAZE) {
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  } else {
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
}

/* A program built against 1.0 passes on only the first part of a mesh that we decoded. */
static const mote_mesh *whole_mesh(const mote_mesh *mesh) {
  const mote_model *model = mesh && !mesh->parts ? mote_mesh_model(mesh) : NULL;
  return model && model->mesh.vertices == mesh->vertices ? &model->mesh : mesh;
}

/* Binds to the active unit. Without a texture, a mesh wears its own image. */
static const mote_upload *bind_texture(mote_gl *renderer, GLuint unit, const mote_sampler *sampler,
                                       const mote_mesh *mesh) {
  const mote_texture *texture = sampler->texture;
  const mote_upload *upload =
      texture ? mote_uploads_texture(&renderer->uploads, texture)
              : mote_uploads_image(&renderer->uploads, mesh ? mesh->image : NULL);
  mote_filter filter = texture ? texture->filter : mesh ? mesh->filter : MOTE_FILTER_LINEAR;
  glBindTexture(GL_TEXTURE_2D_ARRAY, upload ? upload->texture : 0);
  glBindSampler(unit, renderer->samplers[filter == MOTE_FILTER_NEAREST]
                                        [(unsigned)sampler->wrap[0] % MOTE_WRAP_COUNT]
                                        [(unsigned)sampler->wrap[1] % MOTE_WRAP_COUNT]);
  return upload;
}

static const mote_upload *bind_plain_texture(mote_gl *renderer, const mote_material *material,
                                             const mote_mesh *mesh) {
  mote_sampler sampler = {material->texture,
                          {mesh ? mesh->wrap[0] : MOTE_WRAP_CLAMP, mesh ? mesh->wrap[1]
                                                                   : material->repeat
                                                                       ? MOTE_WRAP_REPEAT
                                                                       : MOTE_WRAP_CLAMP}};
  return bind_texture(renderer, MOTE_UNIT_SPRITE, &sampler, mesh);
}

static GLuint unit_of(int sampler) {
  return sampler ? MOTE_UNIT_LAYERS + (GLuint)sampler - 1 : MOTE_UNIT_SPRITE;
}

static bool bind_samplers(mote_gl *renderer, const mote_shader *shader, const mote_mesh *mesh) {
  bool bound = true;
  for (int i = shader->sampler_count; i-- > 0;) {
    glActiveTexture(GL_TEXTURE0 + unit_of(i));
    if (shader->samplers[i]) {
      bound = bind_texture(renderer, unit_of(i), shader->samplers[i], mesh) && bound;
    }
  }
  return bound;
}

static void set_shader_uniforms(mote_gl_program *program, const mote_material *material) {
  static const char *const names[MOTE_MAX_SHADER_SAMPLERS] = {
      "mote_texture_0", "mote_texture_1", "mote_texture_2", "mote_texture_3",
      "mote_texture_4", "mote_texture_5", "mote_texture_6"};
  const mote_shader *shader = material->shader;
  for (int i = 0; i < shader->sampler_count; i++) {
    glUniform1i(mote_gl_uniform(program, names[i]), (GLint)unit_of(i));
  }
  if (shader->number_count) {
    glUniform4fv(mote_gl_uniform(program, "mote_numbers"), (shader->number_count + 3) / 4,
                 material->numbers);
  }
}

static bool is_pixel_art(const mote_material *material) {
  return material->texture && material->texture->filter == MOTE_FILTER_NEAREST;
}

/* As `last_frame` in particle.glsl. */
static void find_last_frame(const mote_material *material, float found[3]) {
  found[0] = (float)((material->row_length ? material->row_frames : material->frame_count) - 1);
  found[1] = material->frame_loop ? 0 : found[0];
  found[2] = (float)(material->row_length ? material->row_length : material->frame_count);
}

static void set_screen(mote_gl_program *program, const mote_gl_pass *pass) {
  glUniform4fv(mote_gl_uniform(program, "viewport"), 1, pass->viewport);
  glUniform4fv(mote_gl_uniform(program, "clip_terms"), 1, pass->destination.terms);
}

static void set_uniforms(mote_gl_program *program, const mote_material *material) {
  bool adds = material->blend == MOTE_BLEND_ADDITIVE || material->blend == MOTE_BLEND_SCREEN;
  glUniform1i(mote_gl_uniform(program, "facing"), (GLint)material->facing);
  glUniform2fv(mote_gl_uniform(program, "pivot"), 1, material->pivot);
  glUniform1f(mote_gl_uniform(program, "stretch"), material->stretch);
  glUniform1f(mote_gl_uniform(program, "near_fade"), material->near_fade);
  glUniform1f(mote_gl_uniform(program, "depth_offset"), material->depth_offset);
  glUniform1f(mote_gl_uniform(program, "least_additive"), adds ? 1.0f : 0.0f);
  glUniform1f(mote_gl_uniform(program, "lit"), material->lit);
  bool exact = is_pixel_art(material) || program->features & (CUTOUT | OVERDRAW);
  glUniform1f(mote_gl_uniform(program, "least_pixels"), exact ? 0 : 2);
  if (program->features & FRAME_BLEND) {
    float last_frame[3];
    find_last_frame(material, last_frame);
    glUniform3fv(mote_gl_uniform(program, "last_frame"), 1, last_frame);
  }
  if (program->features & DEPTH) {
    glUniform1i(mote_gl_uniform(program, "scene_depth"), MOTE_UNIT_DEPTH);
    glUniform1f(mote_gl_uniform(program, "hardness"),
                material->softness > 0 ? 1 / material->softness : 0);
  }
  if (program->features & HAZE) {
    glUniform1i(mote_gl_uniform(program, "scene_color"), MOTE_UNIT_COLOR);
    glUniform1f(mote_gl_uniform(program, "distortion"), material->distortion);
  }
}

static mote_sides sides_of(const mote_material *material, const mote_mesh *mesh) {
  if (mesh && mesh != material->mesh && mesh->two_sided && !material->shader) {
    return MOTE_SIDES_ANY;
  }
  /* The order of the two sides matters only where one covers the other. */
  bool ordered = mesh && material->blend == MOTE_BLEND_ALPHA;
  return material->sides == MOTE_SIDES_BOTH && !ordered ? MOTE_SIDES_ANY : material->sides;
}

bool mote_gl_use_material(mote_gl *renderer, const mote_gl_pass *pass,
                          const mote_material *material, bool has_depth,
                          mote_gl_geometry *geometry) {
  const mote_shader *shader = material->shader;
  bool meshes = material->kind == MOTE_BATCH_MESHES;
  const mote_mesh *mesh = meshes ? whole_mesh(material->mesh) : NULL;
  mote_sides sides = sides_of(material, mesh);
  *geometry = (mote_gl_geometry){
      mesh, meshes ? mote_uploads_mesh(&renderer->uploads, mesh, sides == MOTE_SIDES_BOTH) : NULL,
      sides};
  const mote_upload *texture = shader ? NULL : bind_plain_texture(renderer, material, mesh);
  if (!(shader ? bind_samplers(renderer, shader, mesh) : texture != NULL) ||
      (meshes && !geometry->upload)) {
    return false;
  }
  unsigned features = features_of(pass, material, texture && texture->box_count, has_depth);
  mote_gl_program *program = mote_gl_use(renderer, pass, &particle_shader, features, shader);
  if (!program) {
    return false;
  }
  set_screen(program, pass);
  if (texture && features & TRIM) {
    glUniform4fv(mote_gl_uniform(program, "boxes"), texture->box_count, *texture->boxes);
  }
  if (mesh) {
    glUniform1i(mote_gl_uniform(program, "two_sided"), mesh->two_sided || sides > MOTE_SIDES_FRONT);
  }
  if (shader) {
    set_shader_uniforms(program, material);
  }
  set_uniforms(program, material);
  set_blending(features);
  return true;
}

/* The rows of `parts` in particle.glsl. */
typedef struct part_settings {
  float facing, pivot[2], stretch;
  float near_fade, depth_offset, least_additive, lit;
  float last_frame[3], least_pixels;
  float slot, hardness, first_box, has_extras;
} part_settings;

static part_settings settings_of(const mote_material *material, int slot, int first_box) {
  part_settings part = {.facing = (float)material->facing,
                        .pivot = {material->pivot[0], material->pivot[1]},
                        .stretch = material->stretch,
                        .near_fade = material->near_fade,
                        .depth_offset = material->depth_offset,
                        .least_additive = material->blend == MOTE_BLEND_ADDITIVE ? 1.0f : 0.0f,
                        .lit = material->lit,
                        .least_pixels = is_pixel_art(material) ? 0 : 2,
                        .slot = (float)slot,
                        .hardness = material->softness > 0 ? 1 / material->softness : 0,
                        .first_box = (float)first_box,
                        .has_extras = material->has_extras};
  if (material->frame_blend && material->frame_count > 1) {
    find_last_frame(material, part.last_frame);
  }
  return part;
}

bool mote_gl_use_mix(mote_gl *renderer, const mote_gl_pass *pass, const mote_gl_mix *mix,
                     bool has_depth) {
  float boxes[MOTE_MIX_BOXES][4] = {{0}};
  int first_boxes[MOTE_MIX_TEXTURES], box_count = 0;
  GLint units[MOTE_MIX_TEXTURES] = {0}, ends[MOTE_MIX_PARTS];
  bool bound = true;
  for (int i = mix->texture_count; i-- > 0;) {
    mote_sampler sampler = {mix->textures[i], {MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP}};
    glActiveTexture(GL_TEXTURE0 + unit_of(i));
    const mote_upload *upload = bind_texture(renderer, unit_of(i), &sampler, NULL);
    bound = bound && upload;
    units[i] = (GLint)unit_of(i);
    first_boxes[i] = upload && upload->box_count ? box_count : -1;
    for (int k = 0; upload && k < upload->box_count; k++) {
      memcpy(boxes[box_count++], upload->boxes[k], sizeof *boxes);
    }
  }
  unsigned features =
      features_of(pass, mix->whole.material, true, has_depth) | MIXED | EXTRAS | FRAME_BLEND;
  mote_gl_program *program =
      bound ? mote_gl_use(renderer, pass, &particle_shader, features, NULL) : NULL;
  if (!program) {
    return false;
  }
  part_settings parts[MOTE_MIX_PARTS];
  for (int i = 0; i < mix->count; i++) {
    parts[i] = settings_of(mix->parts[i]->material, mix->slots[i], first_boxes[mix->slots[i]]);
    ends[i] = (i ? ends[i - 1] : 0) + (GLint)mix->parts[i]->count;
  }
  set_screen(program, pass);
  glUniform4fv(mote_gl_uniform(program, "parts"), 4 * mix->count, (const float *)parts);
  glUniform1iv(mote_gl_uniform(program, "part_ends"), mix->count, ends);
  glUniform4fv(mote_gl_uniform(program, "boxes"), box_count, *boxes);
  glUniform1iv(mote_gl_uniform(program, "sprites"), MOTE_MIX_TEXTURES, units);
  if (features & DEPTH) {
    glUniform1i(mote_gl_uniform(program, "scene_depth"), MOTE_UNIT_DEPTH);
  }
  set_blending(features);
  return true;
}

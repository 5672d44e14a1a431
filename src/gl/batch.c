#include "gl/batch.h"

#include "asset/model.h"
#include "gl/state.h"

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
  TRIM = MESH << 11
};

static const char *const feature_names[] = {
    MOTE_COMMON_FEATURES, "MESH",   "STRIP",  "EXTRAS",   "FRAME_BLEND", "SOFT", "LIT", "HAZE",
    "MULTIPLY",           "SCREEN", "CUTOUT", "OVERDRAW", "TRIM"};
static const mote_shader particle_shader = {mote_glsl_particle, feature_names};

/* The locations in particle.glsl. */
enum { POSITION, SHAPE, COLOR, FRAME, ORIENTATION, LOOK, MESH_VERTEX };

static unsigned features_of(const mote_gl_pass *pass, const mote_batch *batch,
                            const mote_upload *texture, bool has_depth) {
  static const unsigned by_kind[] = {0, MESH, STRIP | EXTRAS};
  static const unsigned by_blend[] = {0, 0, MULTIPLY, SCREEN, CUTOUT};
  const mote_material *material = batch->material;
  unsigned features = by_kind[batch->kind] | (batch->extras ? EXTRAS : 0u);
  if (pass->overdraw) {
    return features | OVERDRAW;
  }
  features |= material->distortion != 0 ? HAZE : by_blend[material->blend];
  features |= has_depth && material->softness > 0 ? SOFT : 0u;
  features |= material->lit > 0 ? LIT : 0u;
  if (batch->kind == MOTE_BATCH_SPRITES && texture->box_count && !(features & HAZE)) {
    features |= TRIM;
  }
  if (material->frame_blend && material->frame_count > 1 && batch->kind != MOTE_BATCH_STRIP) {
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

static bool is_two_sided(const mote_mesh *mesh) {
  const mote_model *model = mote_mesh_model(mesh);
  for (size_t i = 0; model && i < model->part_count; i++) {
    if (model->parts[i].two_sided) {
      return true;
    }
  }
  return false;
}

const mote_upload *mote_gl_material_texture(mote_gl *renderer, const mote_texture *texture,
                                            const mote_mesh *mesh) {
  const mote_model *model = !texture && mesh ? mote_mesh_model(mesh) : NULL;
  for (size_t i = 0; model && i < model->part_count; i++) {
    if (model->parts[i].texture) {
      return mote_uploads_image(&renderer->uploads, model->parts[i].texture);
    }
  }
  return mote_uploads_texture(&renderer->uploads, texture);
}

static bool is_crisp(const mote_material *material) {
  return material->texture && material->texture->filter == MOTE_FILTER_NEAREST;
}

static mote_sampler sampler_of(const mote_batch *batch) {
  const mote_material *material = batch->material;
  bool crisp = is_crisp(material);
  if (batch->kind == MOTE_BATCH_MESHES) {
    return crisp ? MOTE_SAMPLER_CRISP_TILED : MOTE_SAMPLER_SMOOTH_TILED;
  }
  if (batch->kind == MOTE_BATCH_STRIP && material->repeat) {
    return crisp ? MOTE_SAMPLER_CRISP_ALONG : MOTE_SAMPLER_SMOOTH_ALONG;
  }
  return crisp ? MOTE_SAMPLER_CRISP : MOTE_SAMPLER_SMOOTH;
}

static void set_material(mote_gl_program *program, const mote_material *material) {
  bool adds = material->blend == MOTE_BLEND_ADDITIVE || material->blend == MOTE_BLEND_SCREEN;
  glUniform1i(mote_gl_uniform(program, "facing"), (GLint)material->facing);
  glUniform2fv(mote_gl_uniform(program, "pivot"), 1, material->pivot);
  glUniform1f(mote_gl_uniform(program, "stretch"), material->stretch);
  glUniform1f(mote_gl_uniform(program, "near_fade"), material->near_fade);
  glUniform1f(mote_gl_uniform(program, "depth_offset"), material->depth_offset);
  glUniform1f(mote_gl_uniform(program, "least_additive"), adds ? 1.0f : 0.0f);
  glUniform1f(mote_gl_uniform(program, "lit"), material->lit);
  bool exact = is_crisp(material) || program->features & (CUTOUT | OVERDRAW);
  glUniform1f(mote_gl_uniform(program, "least_pixels"), exact ? 0 : 2);
  if (program->features & FRAME_BLEND) {
    float last = (float)(material->frame_count - 1);
    glUniform2f(mote_gl_uniform(program, "last_frame"), last, material->frame_loop ? 0 : last);
  }
  if (program->features & SOFT) {
    glUniform1i(mote_gl_uniform(program, "scene_depth"), MOTE_UNIT_DEPTH);
    glUniform1f(mote_gl_uniform(program, "hardness"), 1 / material->softness);
  }
  if (program->features & HAZE) {

    glUniform1i(mote_gl_uniform(program, "scene_color"), MOTE_UNIT_COLOR);
    glUniform1f(mote_gl_uniform(program, "distortion"), material->distortion);
  }
}

static void attribute(GLuint location, GLint parts, size_t stride, size_t offset, GLuint divisor) {
  bool bytes = location == COLOR;
  glVertexAttribPointer(location, parts, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes,
                        (GLsizei)stride, mote_gl_offset(offset));
  glVertexAttribDivisor(location, divisor);
  glEnableVertexAttribArray(location);
}

static void point_at_sprites(const mote_batch *batch, size_t offset) {
  size_t stride = batch->item_stride;
  attribute(POSITION, 3, stride, offset, 1);
  attribute(SHAPE, 3, stride, offset + offsetof(mote_sprite, width), 1);
  attribute(COLOR, 4, stride, offset + offsetof(mote_sprite, color), 1);
  attribute(FRAME, 1, stride, offset + offsetof(mote_sprite, frame), 1);
  if (batch->extras) {
    offset += batch->count * stride;
    attribute(ORIENTATION, 4, batch->extra_stride, offset, 1);
    attribute(LOOK, 3, batch->extra_stride, offset + offsetof(mote_sprite_extra, intensity), 1);
  } else {
    glDisableVertexAttribArray(ORIENTATION);
    glDisableVertexAttribArray(LOOK);
  }
}

static void point_at_strip(const mote_batch *batch, size_t offset) {
  size_t stride = batch->item_stride;
  attribute(POSITION, 3, stride, offset, 0);
  attribute(SHAPE, 2, stride, offset + offsetof(mote_strip_vertex, u), 0);
  attribute(COLOR, 4, stride, offset + offsetof(mote_strip_vertex, color), 0);
  attribute(LOOK, 3, stride, offset + offsetof(mote_strip_vertex, intensity), 0);
}

static void draw_meshes(mote_gl_program *program, const mote_batch *batch,
                        const mote_upload *upload) {
  const mote_material *material = batch->material;
  /* Light adds in any order, but a blended solid's far side would be drawn over its near side. */
  bool closed = material->blend == MOTE_BLEND_ALPHA && !is_two_sided(material->mesh);
  mote_gl_switch(GL_CULL_FACE, closed);
  glUniform1i(mote_gl_uniform(program, "two_sided"), is_two_sided(material->mesh));
  glBindBuffer(GL_ARRAY_BUFFER, upload->buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[1]);
  mote_gl_mesh_attributes(MESH_VERTEX);
  glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)material->mesh->index_count, GL_UNSIGNED_INT, NULL,
                          (GLsizei)batch->count);
}

bool mote_gl_draw_batch(mote_gl *renderer, const mote_gl_pass *pass, const mote_batch *batch,
                        size_t offset, bool has_depth) {
  const mote_material *material = batch->material;
  bool meshes = batch->kind == MOTE_BATCH_MESHES;
  const mote_upload *mesh = meshes ? mote_uploads_mesh(&renderer->uploads, material->mesh) : NULL;
  const mote_upload *texture =
      mote_gl_material_texture(renderer, material->texture, meshes ? material->mesh : NULL);
  if (!texture || (meshes && !mesh)) {
    return false;
  }
  unsigned features = features_of(pass, batch, texture, has_depth);
  mote_gl_program *program = mote_gl_use(renderer, pass, &particle_shader, features);
  if (!program) {
    return false;
  }
  glUniform4fv(mote_gl_uniform(program, "viewport"), 1, pass->viewport);
  if (features & TRIM) {
    glUniform4fv(mote_gl_uniform(program, "boxes"), texture->box_count, *texture->boxes);
  }
  set_material(program, material);
  set_blending(features);
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture->texture);
  glBindSampler(MOTE_UNIT_SPRITE, renderer->samplers[sampler_of(batch)]);
  glBindVertexArray(renderer->vertex_arrays[batch->kind]);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
  glDisable(GL_CULL_FACE);
  if (batch->kind == MOTE_BATCH_STRIP) {
    point_at_strip(batch, offset);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)batch->count);
    return true;
  }
  point_at_sprites(batch, offset);
  if (meshes) {
    draw_meshes(program, batch, mesh);
  } else {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
  }
  return true;
}

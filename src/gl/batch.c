#include "gl/batch.h"

#include "base/vector.h"
#include "gl/material.h"

/* The locations in particle.glsl. */
enum { POSITION, SHAPE, COLOR, FRAME, ORIENTATION, LOOK, MESH_VERTEX, VALUES = MESH_VERTEX + 4 };

static void attribute(GLuint location, GLint parts, size_t stride, size_t offset, GLuint divisor) {
  bool bytes = location == COLOR;
  glVertexAttribPointer(location, parts, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes,
                        (GLsizei)stride, mote_gl_offset(offset));
  glVertexAttribDivisor(location, divisor);
  glEnableVertexAttribArray(location);
}

static void point_at_values(mote_gl *renderer, const mote_batch *batch, size_t offset) {
  const size_t vector = 4 * sizeof(float);
  GLuint count = (GLuint)(batch->value_stride / vector);
  GLuint *enabled = &renderer->value_arrays[batch->kind];
  for (GLuint i = 0; i < count; i++) {
    attribute(VALUES + i, 4, batch->value_stride, offset + i * vector,
              batch->kind != MOTE_BATCH_STRIP);
  }
  for (GLuint i = count; i < *enabled; i++) {
    glDisableVertexAttribArray(VALUES + i);
  }
  *enabled = count;
}

static void point_at_sprites(const mote_batch *batch, mote_gl_layout at) {
  size_t stride = batch->item_stride;
  attribute(POSITION, 3, stride, at.items, 1);
  attribute(SHAPE, 3, stride, at.items + offsetof(mote_sprite, width), 1);
  attribute(COLOR, 4, stride, at.items + offsetof(mote_sprite, color), 1);
  attribute(FRAME, 1, stride, at.items + offsetof(mote_sprite, frame), 1);
  if (batch->extras) {
    attribute(ORIENTATION, 4, batch->extra_stride, at.extras, 1);
    attribute(LOOK, 4, batch->extra_stride, at.extras + offsetof(mote_sprite_extra, intensity), 1);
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

/* For both sides, the upload has each triangle twice: turned inside out, and then as it is. */
static void draw_meshes(const mote_gl_geometry *geometry, size_t count) {
  size_t indices = geometry->mesh->index_count * (geometry->sides == MOTE_SIDES_BOTH ? 2 : 1);
  glBindBuffer(GL_ARRAY_BUFFER, geometry->upload->buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->upload->buffers[1]);
  mote_gl_mesh_attributes(MESH_VERTEX);
  glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)indices, GL_UNSIGNED_INT, NULL, (GLsizei)count);
}

/* A mirror in the camera, as for a reflection, turns every triangle over. A sprite that faces the
 * camera is laid out along the view's own axes, and so feels only the projection. */
static bool camera_mirrors(const mote_camera *camera, const mote_batch *batch) {
  const float *v = camera->view, *p = camera->projection;
  mote_vec3 back = mote_v3_cross(mote_v3(v[0], v[4], v[8]), mote_v3(v[1], v[5], v[9]));
  bool in_world =
      batch->kind != MOTE_BATCH_SPRITES || batch->material->facing != MOTE_FACING_CAMERA;
  return (in_world && mote_v3_dot(back, mote_v3(v[2], v[6], v[10])) < 0) !=
         (p[0] * p[5] < p[1] * p[4]);
}

static bool is_mirrored(const mote_batch *batch, size_t index) {
  const mote_sprite *item = (const void *)((const char *)batch->items + index * batch->item_stride);
  return signbit(item->width) != 0;
}

/* Mirrored meshes are wound the other way, so each run of one kind is a call of its own. */
static size_t draw_mesh_runs(mote_gl *renderer, const mote_batch *batch, mote_gl_layout at,
                             const mote_gl_geometry *geometry, bool turned_over) {
  size_t calls = 0;
  for (size_t first = 0, end = 0; first < batch->count; first = end, calls++) {
    bool mirrored = is_mirrored(batch, first);
    end = geometry->sides == MOTE_SIDES_ANY ? batch->count : first + 1;
    while (end < batch->count && is_mirrored(batch, end) == mirrored) {
      end++;
    }
    glFrontFace(mirrored != turned_over ? GL_CW : GL_CCW);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
    point_at_values(renderer, batch, at.values + first * batch->value_stride);
    point_at_sprites(batch, (mote_gl_layout){.items = at.items + first * batch->item_stride,
                                             .extras = at.extras + first * batch->extra_stride});
    draw_meshes(geometry, end - first);
  }
  return calls;
}

static size_t draw_batch(mote_gl *renderer, const mote_gl_pass *pass, const mote_batch *batch,
                         mote_gl_layout layout, bool has_depth) {
  mote_gl_geometry geometry;
  if (!mote_gl_use_material(renderer, pass, batch->material, has_depth, &geometry)) {
    return 0;
  }
  glBindVertexArray(renderer->vertex_arrays[batch->kind]);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
  mote_gl_switch(GL_CULL_FACE, geometry.sides != MOTE_SIDES_ANY);
  glCullFace(geometry.sides == MOTE_SIDES_BACK ? GL_FRONT : GL_BACK);
  bool turned_over = camera_mirrors(&pass->camera, batch);
  if (geometry.mesh) {
    return draw_mesh_runs(renderer, batch, layout, &geometry, turned_over);
  }
  glFrontFace(turned_over ? GL_CW : GL_CCW);
  point_at_values(renderer, batch, layout.values);
  if (batch->kind == MOTE_BATCH_STRIP) {
    point_at_strip(batch, layout.items);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)batch->count);
    return 1;
  }
  point_at_sprites(batch, layout);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
  return 1;
}

size_t mote_gl_draw_mix(mote_gl *renderer, const mote_gl_pass *pass, const mote_gl_mix *mix,
                        mote_gl_layout layout, bool has_depth) {
  if (mix->count == 1) {
    return draw_batch(renderer, pass, &mix->whole, layout, has_depth);
  }
  if (!mote_gl_use_mix(renderer, pass, mix, has_depth)) {
    return 0;
  }
  glBindVertexArray(renderer->vertex_arrays[MOTE_BATCH_SPRITES]);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
  glDisable(GL_CULL_FACE);
  point_at_values(renderer, &mix->whole, layout.values);
  point_at_sprites(&mix->whole, layout);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)mix->whole.count);
  return 1;
}

#include "gl/batch.h"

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
    attribute(LOOK, 3, batch->extra_stride, at.extras + offsetof(mote_sprite_extra, intensity), 1);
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

size_t mote_gl_draw_batch(mote_gl *renderer, const mote_gl_pass *pass, const mote_batch *batch,
                          mote_gl_layout layout, bool has_depth) {
  mote_gl_geometry geometry;
  if (!mote_gl_use_material(renderer, pass, batch->material, has_depth, &geometry)) {
    return 0;
  }
  glBindVertexArray(renderer->vertex_arrays[batch->kind]);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
  mote_gl_switch(GL_CULL_FACE, geometry.sides != MOTE_SIDES_ANY);
  glCullFace(geometry.sides == MOTE_SIDES_BACK ? GL_FRONT : GL_BACK);
  point_at_values(renderer, batch, layout.values);
  if (batch->kind == MOTE_BATCH_STRIP) {
    point_at_strip(batch, layout.items);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)batch->count);
    return 1;
  }
  point_at_sprites(batch, layout);
  if (geometry.mesh) {
    draw_meshes(&geometry, batch->count);
  } else {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
  }
  return 1;
}

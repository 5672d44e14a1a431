#include "stage/surface.h"

static GLuint attach(const mote_surface_shape *shape, GLenum attachment, GLenum format) {
  GLenum target = shape->samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  if (shape->samples) {
    glTexImage2DMultisample(target, shape->samples, format, shape->width, shape->height, GL_TRUE);
  } else {
    bool depth = attachment == GL_DEPTH_ATTACHMENT;
    glTexImage2D(target, 0, (GLint)format, shape->width, shape->height, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }
  glBindTexture(target, 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, target, texture, 0);
  return texture;
}

static bool is_possible(const mote_surface_shape *shape) {
  GLint side = 0;
  GLint samples = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &samples);
  return shape->width > 0 && shape->height > 0 && shape->width <= side && shape->height <= side &&
         shape->samples <= samples;
}

static bool create(mote_surface *surface, const mote_surface_shape *shape) {
  surface->shape = *shape;
  glGenFramebuffers(1, &surface->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
  if (shape->color) {
    surface->color = attach(shape, GL_COLOR_ATTACHMENT0, shape->color);
  } else {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  if (shape->depth) {
    surface->depth = attach(shape, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  }
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool mote_surface_bind(mote_surface *surface, mote_surface_shape shape) {
  const mote_surface_shape *old = &surface->shape;
  if (!surface->framebuffer || old->width != shape.width || old->height != shape.height ||
      old->color != shape.color || old->depth != shape.depth || old->samples != shape.samples) {
    mote_surface_destroy(surface);
    if (!is_possible(&shape) || !create(surface, &shape)) {
      mote_surface_destroy(surface);
      return false;
    }
  }
  glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
  glViewport(0, 0, shape.width, shape.height);
  return true;
}

void mote_surface_destroy(mote_surface *surface) {
  if (surface->framebuffer) {
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteTextures(1, &surface->color);
    glDeleteTextures(1, &surface->depth);
  }
  *surface = (mote_surface){0};
}

void mote_surface_copy(const mote_surface *from, GLuint to, int x, int y) {
  int width = from->shape.width;
  int height = from->shape.height;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

void mote_surface_resolve(const mote_surface *from, const mote_surface *to, mote_region region) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
  glBlitFramebuffer(region.left, region.bottom, region.right, region.top, region.left,
                    region.bottom, region.right, region.top,
                    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
}

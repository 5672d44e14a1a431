#include "stage/framebuffer.h"

static GLuint attach(const mote_framebuffer_def *def, GLenum attachment, GLenum format) {
  GLenum target = def->samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  if (def->samples) {
    glTexImage2DMultisample(target, def->samples, format, def->width, def->height, GL_TRUE);
  } else {
    bool depth = attachment == GL_DEPTH_ATTACHMENT;
    glTexImage2D(target, 0, (GLint)format, def->width, def->height, 0,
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

static bool is_possible(const mote_framebuffer_def *def) {
  GLint side = 0;
  GLint samples = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &samples);
  return def->width > 0 && def->height > 0 && def->width <= side && def->height <= side &&
         def->samples <= samples;
}

static bool create(mote_framebuffer *framebuffer, const mote_framebuffer_def *def) {
  framebuffer->def = *def;
  glGenFramebuffers(1, &framebuffer->id);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->id);
  if (def->color) {
    framebuffer->color = attach(def, GL_COLOR_ATTACHMENT0, def->color);
  } else {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  if (def->depth) {
    framebuffer->depth = attach(def, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  }
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool mote_framebuffer_bind(mote_framebuffer *framebuffer, mote_framebuffer_def def) {
  const mote_framebuffer_def *old = &framebuffer->def;
  if (!framebuffer->id || old->width != def.width || old->height != def.height ||
      old->color != def.color || old->depth != def.depth || old->samples != def.samples) {
    mote_framebuffer_destroy(framebuffer);
    if (!is_possible(&def) || !create(framebuffer, &def)) {
      mote_framebuffer_destroy(framebuffer);
      return false;
    }
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->id);
  glViewport(0, 0, def.width, def.height);
  return true;
}

void mote_framebuffer_destroy(mote_framebuffer *framebuffer) {
  if (framebuffer->id) {
    glDeleteFramebuffers(1, &framebuffer->id);
    glDeleteTextures(1, &framebuffer->color);
    glDeleteTextures(1, &framebuffer->depth);
  }
  *framebuffer = (mote_framebuffer){0};
}

void mote_framebuffer_blit(const mote_framebuffer *from, GLuint to, int x, int y) {
  int width = from->def.width;
  int height = from->def.height;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->id);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

void mote_framebuffer_resolve(const mote_framebuffer *from, const mote_framebuffer *to,
                              mote_region region) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->id);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->id);
  glBlitFramebuffer(region.left, region.bottom, region.right, region.top, region.left,
                    region.bottom, region.right, region.top,
                    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to->id);
}

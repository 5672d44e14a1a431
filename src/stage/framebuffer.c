#include "stage/framebuffer.h"

/* OpenGL ES has no multisampled textures, and nothing samples these. */
static GLuint attach_samples(const mote_framebuffer_def *def, GLenum attachment, GLenum format) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, def->samples, format, def->width, def->height);
  glBindRenderbuffer(GL_RENDERBUFFER, 0);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

/* OpenGL ES wants the layout that suits the format, even where no pixels are given. */
static void allocate_texture(const mote_framebuffer_def *def, GLenum format) {
  GLenum layout = GL_RGBA, type = GL_FLOAT;
  switch (format) {
  case GL_DEPTH_COMPONENT24: layout = GL_DEPTH_COMPONENT, type = GL_UNSIGNED_INT; break;
  case GL_RGBA8: type = GL_UNSIGNED_BYTE; break;
  case GL_R16F:
  case GL_R32F: layout = GL_RED; break;
  default: break;
  }
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, def->width, def->height, 0, layout, type, NULL);
}

static GLuint attach(const mote_framebuffer_def *def, GLenum attachment, GLenum format) {
  if (def->samples) {
    return attach_samples(def, attachment, format);
  }
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  allocate_texture(def, format);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindTexture(GL_TEXTURE_2D, 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
  return texture;
}

static bool is_possible(const mote_framebuffer_def *def) {
  GLint side = 0;
  GLint samples = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  glGetIntegerv(GL_MAX_SAMPLES, &samples);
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
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
  }
  if (def->depth) {
    framebuffer->depth = attach(def, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  }
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool mote_framebuffer_is(const mote_framebuffer *framebuffer, const mote_framebuffer_def *def) {
  const mote_framebuffer_def *own = &framebuffer->def;
  return framebuffer->id && own->width == def->width && own->height == def->height &&
         own->color == def->color && own->depth == def->depth && own->samples == def->samples;
}

bool mote_framebuffer_bind(mote_framebuffer *framebuffer, mote_framebuffer_def def) {
  if (!mote_framebuffer_is(framebuffer, &def)) {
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
    const GLuint attached[] = {framebuffer->color, framebuffer->depth};
    (framebuffer->def.samples ? glDeleteRenderbuffers : glDeleteTextures)(2, attached);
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

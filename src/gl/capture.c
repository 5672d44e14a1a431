#include "gl/capture.h"

/* The three arguments of glTexImage2D, which OpenGL ES wants to agree. */
typedef struct format {
  GLenum stored, parts, type;
} format;

static GLint ask(GLenum attachment, GLenum property) {
  GLint value = 0;
  glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, property, &value);
  return value;
}

static bool is_there(GLenum attachment) {
  return attachment != GL_NONE && ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

/* A blit needs the very same format, stencil and all. */
static format depth_format(GLenum attachment, bool blits) {
  GLenum stencil = attachment == GL_DEPTH ? GL_STENCIL : attachment;
  bool packed = blits && is_there(stencil) && ask(stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
  if (ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
    return packed
               ? (format){GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV}
               : (format){GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
  }
  if (ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) == 16) {
    return (format){GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
  }
  return packed ? (format){GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}
                : (format){GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
}

/* One that holds all that the attachment does. If writing there encodes, reading this decodes. */
static format color_format(GLenum attachment, bool es, bool encodes) {
  GLint bits = ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  if (ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
    return bits == 11 ? (format){GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT}
                      : (format){bits == 32 && !es ? GL_RGBA32F : GL_RGBA16F, GL_RGBA, GL_FLOAT};
  }
  if (bits == 10) {
    return (format){GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
  }
  if (bits == 16 && !es) {
    return (format){GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
  }
  if (encodes || ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)) {
    return (format){encodes ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
  }
  return (format){bits == 5 && es ? GL_RGB565 : GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};
}

/* A window's draw buffer may name several at once. */
static GLenum color_attachment(const mote_gl_destination *from, bool es) {
  GLenum buffer = from->buffers[from->output];
  if (from->framebuffer || es) {
    return buffer;
  }
  return buffer == GL_FRONT                                 ? GL_FRONT_LEFT
         : buffer == GL_BACK || buffer == GL_FRONT_AND_BACK ? GL_BACK_LEFT
         : buffer == GL_LEFT                                ? GL_FRONT_LEFT
         : buffer == GL_RIGHT                               ? GL_FRONT_RIGHT
                                                            : buffer;
}

/* Some drivers call every window linear, so there the scene has the last word. */
static bool is_srgb(const mote_gl_destination *from, GLenum attachment, bool es, bool linear) {
  bool srgb = ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
  return es ? srgb : glIsEnabled(GL_FRAMEBUFFER_SRGB) && (srgb || (!from->framebuffer && linear));
}

static void make_room(mote_capture *capture, format wanted, GLint width, GLint height) {
  if (!capture->texture) {
    glGenTextures(1, &capture->texture);
  }
  glBindTexture(GL_TEXTURE_2D, capture->texture);
  if (capture->format != wanted.stored || capture->width < width || capture->height < height) {
    capture->format = wanted.stored;
    capture->width = width > capture->width ? width : capture->width;
    capture->height = height > capture->height ? height : capture->height;
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)wanted.stored, capture->width, capture->height, 0,
                 wanted.parts, wanted.type, NULL);
    glDeleteFramebuffers(1, &capture->framebuffer);
    capture->framebuffer = 0;
  }
}

/* `box` is left, bottom, right and top. */
static void blit(mote_capture *capture, format kind, GLuint destination, const GLint box[4]) {
  bool is_new = !capture->framebuffer, scissors = glIsEnabled(GL_SCISSOR_TEST);
  if (is_new) {
    glGenFramebuffers(1, &capture->framebuffer);
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, capture->framebuffer);
  if (is_new) {
    GLenum attachment = kind.parts == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT
                        : capture->is_depth            ? GL_DEPTH_ATTACHMENT
                                                       : GL_COLOR_ATTACHMENT0;
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, capture->texture, 0);
    glDrawBuffers(1, (const GLenum[]){capture->is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0});
  }
  glDisable(GL_SCISSOR_TEST);
  glBlitFramebuffer(box[0], box[1], box[2], box[3], box[0], box[1], box[2], box[3],
                    capture->is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
  mote_gl_switch(GL_SCISSOR_TEST, scissors);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
}

bool mote_capture_take(mote_capture *capture, const mote_gl_driver *driver,
                       const mote_gl_destination *from, const mote_gl_scene *scene) {
  bool es = driver->profile == MOTE_GL_ES;
  GLint multisampled = 0, viewport[4], read_buffer = GL_NONE;
  glGetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
  glGetIntegerv(GL_VIEWPORT, viewport);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  const GLint box[4] = {viewport[0] > 0 ? viewport[0] : 0, viewport[1] > 0 ? viewport[1] : 0,
                        viewport[0] + viewport[2], viewport[1] + viewport[3]};
  GLenum attachment = !capture->is_depth  ? color_attachment(from, es)
                      : from->framebuffer ? GL_DEPTH_ATTACHMENT
                                          : GL_DEPTH;
  bool resolves = from->framebuffer && multisampled;
  if ((resolves && !scene->copy_multisampled) || box[2] <= box[0] || box[3] <= box[1] ||
      !is_there(attachment)) {
    return false;
  }
  /* OpenGL ES cannot copy depth straight into a texture, nor colour between most formats. */
  bool blits = es || resolves, converts = !es && glIsEnabled(GL_FRAMEBUFFER_SRGB);
  format kind = capture->is_depth
                    ? depth_format(attachment, blits)
                    : color_format(attachment, es, is_srgb(from, attachment, es, scene->linear));
  make_room(capture, kind, box[2], box[3]);
  if (!capture->is_depth) {
    glGetIntegerv(GL_READ_BUFFER, &read_buffer);
    glReadBuffer(attachment);
  }
  if (converts) {
    glDisable(GL_FRAMEBUFFER_SRGB);
  }
  if (blits) {
    blit(capture, kind, from->framebuffer, box);
  } else {
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, box[0], box[1], box[0], box[1], box[2] - box[0],
                        box[3] - box[1]);
  }
  if (converts) {
    glEnable(GL_FRAMEBUFFER_SRGB);
  }
  if (!capture->is_depth) {
    glReadBuffer((GLenum)read_buffer);
  }
  return true;
}

void mote_capture_destroy(mote_capture *capture) {
  glDeleteTextures(1, &capture->texture);
  glDeleteFramebuffers(1, &capture->framebuffer);
}

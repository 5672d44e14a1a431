#include "gl/capture.h"

static GLint depth_attachment(GLint framebuffer, GLenum property) {
  GLint value = 0;
  glGetFramebufferAttachmentParameteriv(
      GL_READ_FRAMEBUFFER, framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH, property, &value);
  return value;
}

bool mote_capture_take(mote_capture *capture, GLenum format) {
  bool depth = format == GL_DEPTH_COMPONENT24;
  GLint framebuffer = 0;
  GLint multisampled = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  glGetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)framebuffer);
  if ((framebuffer && multisampled) ||
      (depth && depth_attachment(framebuffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)) {
    return false;
  }

  GLint viewport[4];
  glGetIntegerv(GL_VIEWPORT, viewport);
  GLint x = viewport[0] > 0 ? viewport[0] : 0;
  GLint y = viewport[1] > 0 ? viewport[1] : 0;
  GLint width = viewport[0] + viewport[2];
  GLint height = viewport[1] + viewport[3];
  if (width <= x || height <= y) {
    return false;
  }
  if (!capture->texture) {
    glGenTextures(1, &capture->texture);
  }
  glBindTexture(GL_TEXTURE_2D, capture->texture);
  if (capture->format != format || capture->width < width || capture->height < height) {
    *capture =
        (mote_capture){capture->texture, format, width > capture->width ? width : capture->width,
                       height > capture->height ? height : capture->height};
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, capture->width, capture->height, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE,
                 NULL);
  }
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, x, y, width - x, height - y);
  return true;
}

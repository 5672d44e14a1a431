#include "gl/uploads.h"

#include "asset/image.h"
#include "base/frames.h"
#include "base/hash.h"
#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEY_WHITE, KEY_TEXTURE, KEY_IMAGE, KEY_MESH, KEY_MESH_WITH_BACKS };

static mote_upload *find(mote_uploads *uploads, uint64_t key) {
  for (mote_upload *upload = uploads->first; upload; upload = upload->next) {
    if (upload->key == key) {
      upload->used = uploads->tick;
      return upload;
    }
  }
  return NULL;
}

static void *allocate(mote_uploads *uploads, size_t size) {
  void *memory = malloc(size);
  if (!memory) {
    snprintf(uploads->error, MOTE_GL_ERROR_SIZE, "out of memory");
  }
  return memory;
}

static mote_upload *add(mote_uploads *uploads, uint64_t key, size_t bytes) {
  mote_upload *upload = allocate(uploads, sizeof *upload);
  if (upload) {
    *upload =
        (mote_upload){.next = uploads->first, .key = key, .used = uploads->tick, .bytes = bytes};
    uploads->first = upload;
    uploads->bytes += bytes;
    uploads->made++;
  }
  return upload;
}

static void drop(mote_uploads *uploads, mote_upload **link) {
  mote_upload *upload = *link;
  *link = upload->next;
  uploads->bytes -= upload->bytes;
  glDeleteTextures(1, &upload->texture);
  glDeleteBuffers(2, upload->buffers);
  free(upload);
}

static bool fits(mote_uploads *uploads, int width, int height, int layers) {
  GLint max_side = 0;
  GLint max_layers = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
  glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
  /* Small frames are enlarged to the largest, so a list of files could otherwise ask for any size.
   */
  if (width <= max_side && height <= max_side && layers <= max_layers &&
      (double)width * height * layers <= 4.0 * MOTE_IMAGE_MAX_PIXELS) {
    return true;
  }
  snprintf(uploads->error, MOTE_GL_ERROR_SIZE,
           "a texture of %d frames of %dx%d pixels is too large: the driver takes %d frames, and "
           "%d pixels a side",
           layers, width, height, max_layers, max_side);
  return false;
}

/* Widens a box over the pixels that show, and the one beyond them that filtering reaches. */
static void widen_box(float *box, const uint8_t *pixels, int width, int height) {
  for (int y = 0; y < height; y++, pixels += (size_t)width * 4) {
    int first = 0;
    int last = width * 4 - 1;
    while (first <= last && !pixels[first]) {
      first++;
    }
    while (first < last && !pixels[last]) {
      last--;
    }
    if (first <= last) {
      box[0] = mote_minf(box[0], (float)((first >> 2) - 1) / (float)width);
      box[1] = mote_minf(box[1], (float)(y - 1) / (float)height);
      box[2] = mote_maxf(box[2], (float)((last >> 2) + 2) / (float)width);
      box[3] = mote_maxf(box[3], (float)(y + 2) / (float)height);
    }
  }
}

static void note_frame(mote_upload *upload, int layer, const uint8_t *pixels, int width,
                       int height) {
  float *box = upload->boxes[layer % MOTE_TRIM_BOXES];
  if (layer < MOTE_TRIM_BOXES) {
    box[0] = box[1] = box[2] = box[3] = 0.5f;
    upload->box_count++;
  }
  widen_box(box, pixels, width, height);
}

static bool is_worth_trimming(const mote_upload *upload) {
  float area = 0;
  for (int i = 0; i < upload->box_count; i++) {
    const float *box = upload->boxes[i];
    area += (box[2] - box[0]) * (box[3] - box[1]);
  }
  return area < 0.85f * (float)upload->box_count;
}

/* Frames come from `texture`, or else the one of `image`. */
static mote_upload *add_layers(mote_uploads *uploads, uint64_t key, const mote_texture *texture,
                               const mote_image *image) {
  int width = 1;
  int height = 1;
  int layers = 1;
  if (texture) {
    mote_texture_frame_size(texture, &width, &height);
    layers = mote_texture_frame_count(texture);
  } else {
    width = image->width;
    height = image->height;
  }
  size_t frame_bytes = (size_t)width * (size_t)height * 4;
  uint8_t *pixels = fits(uploads, width, height, layers) ? allocate(uploads, frame_bytes) : NULL;
  mote_upload *upload = pixels ? add(uploads, key, frame_bytes * (size_t)layers * 4 / 3) : NULL;
  if (upload) {
    glGenTextures(1, &upload->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, upload->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, layers, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    for (int layer = 0; layer < layers; layer++) {
      if (texture) {
        mote_texture_frame_pixels(texture, layer, width, height, pixels);
        note_frame(upload, layer, pixels, width, height);
      } else {
        mote_image_premultiply(image, pixels);
      }
      glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, width, height, 1, GL_RGBA,
                      GL_UNSIGNED_BYTE, pixels);
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    upload->box_count = is_worth_trimming(upload) ? upload->box_count : 0;
  }
  free(pixels);
  return upload;
}

const mote_upload *mote_uploads_image(mote_uploads *uploads, const mote_image *image) {
  static const uint8_t white_pixel[4] = {255, 255, 255, 255};
  static const mote_image white = {.pixels = white_pixel, .width = 1, .height = 1};
  uint64_t key = image ? mote_hash64(KEY_IMAGE, image->content_id) : KEY_WHITE;
  const mote_upload *upload = find(uploads, key);
  return upload ? upload : add_layers(uploads, key, NULL, image ? image : &white);
}

const mote_upload *mote_uploads_texture(mote_uploads *uploads, const mote_texture *texture) {
  if (!texture) {
    return mote_uploads_image(uploads, NULL);
  }
  if (!texture->images) {
    snprintf(uploads->error, MOTE_GL_ERROR_SIZE,
             "an effect has no images: load it with mote_gl_load_options()");
    return NULL;
  }
  uint64_t key = mote_hash64(KEY_TEXTURE, texture->id);
  const mote_upload *upload = find(uploads, key);
  return upload ? upload : add_layers(uploads, key, texture, NULL);
}

/* WebGL takes indices only through their own binding, which is a part of a vertex array. */
static void fill_buffers(GLuint buffers[2], const void *const data[2], const size_t sizes[2]) {
  GLint bound = 0;
  GLuint spare = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &bound);
  glGenVertexArrays(1, &spare);
  glBindVertexArray(spare);
  glGenBuffers(2, buffers);
  for (int i = 0; i < 2; i++) {
    GLenum binding = i ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    glBindBuffer(binding, buffers[i]);
    glBufferData(binding, (GLsizeiptr)sizes[i], data[i], GL_STATIC_DRAW);
  }
  glBindVertexArray((GLuint)bound);
  glDeleteVertexArrays(1, &spare);
}

const mote_upload *mote_uploads_mesh(mote_uploads *uploads, const mote_mesh *mesh,
                                     bool backs_first) {
  if (!mesh) {
    snprintf(uploads->error, MOTE_GL_ERROR_SIZE,
             "an effect has no meshes: load it with mote_gl_load_options()");
    return NULL;
  }
  uint64_t key = mote_hash64(backs_first ? KEY_MESH_WITH_BACKS : KEY_MESH, mesh->content_id);
  mote_upload *upload = find(uploads, key);
  if (upload) {
    return upload;
  }
  const void *data[2] = {mesh->vertices, mesh->indices};
  size_t sizes[2] = {mesh->vertex_count * sizeof *mesh->vertices,
                     mesh->index_count * sizeof *mesh->indices};
  uint32_t *doubled = backs_first ? allocate(uploads, 2 * sizes[1] + 1) : NULL;
  for (size_t i = 0; doubled && i < mesh->index_count; i++) {
    doubled[i] = mesh->indices[i - i % 3 + 2 - i % 3];
    doubled[mesh->index_count + i] = mesh->indices[i];
  }
  if (backs_first) {
    data[1] = doubled;
    sizes[1] *= 2;
  }
  upload = data[1] ? add(uploads, key, sizes[0] + sizes[1]) : NULL;
  if (upload) {
    fill_buffers(upload->buffers, data, sizes);
  }
  free(doubled);
  return upload;
}

void mote_uploads_trim(mote_uploads *uploads) {
  while (uploads->bytes > uploads->limit) {
    mote_upload **oldest = NULL;
    for (mote_upload **link = &uploads->first; *link; link = &(*link)->next) {
      if ((*link)->used < (oldest ? (*oldest)->used : uploads->tick)) {
        oldest = link;
      }
    }
    if (!oldest) {
      break;
    }
    drop(uploads, oldest);
  }
  uploads->tick++;
}

void mote_uploads_destroy(mote_uploads *uploads) {
  while (uploads->first) {
    drop(uploads, &uploads->first);
  }
}

void mote_gl_mesh_attributes(GLuint first) {
  const GLsizei stride = sizeof(mote_mesh_vertex);
  glVertexAttribPointer(first, 3, GL_FLOAT, GL_FALSE, stride, NULL);
  glVertexAttribPointer(first + 1, 3, GL_FLOAT, GL_FALSE, stride,
                        mote_gl_offset(offsetof(mote_mesh_vertex, normal)));
  glVertexAttribPointer(first + 2, 2, GL_FLOAT, GL_FALSE, stride,
                        mote_gl_offset(offsetof(mote_mesh_vertex, u)));
  glVertexAttribPointer(first + 3, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                        mote_gl_offset(offsetof(mote_mesh_vertex, color)));
  for (GLuint i = 0; i < 4; i++) {
    glEnableVertexAttribArray(first + i);
  }
}

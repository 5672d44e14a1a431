/* Textures and meshes on the GPU, found by content and freed when long unused. */
#ifndef MOTE_GL_UPLOADS_H
#define MOTE_GL_UPLOADS_H

#include "gl/program.h"

enum { MOTE_TRIM_BOXES = 64 };

typedef struct mote_upload {
  struct mote_upload *next;
  uint64_t key;
  uint64_t used; /* the tick of its last use */
  size_t bytes;
  GLuint texture;    /* a GL_TEXTURE_2D_ARRAY with a layer for each frame, premultiplied */
  GLuint buffers[2]; /* vertices and indices */
  /* What is not empty in each frame, as least u and v, then greatest. Frames share boxes in turn.
   */
  float boxes[MOTE_TRIM_BOXES][4];
  int box_count; /* 0 if trimming quads to them would save little */
} mote_upload;

typedef struct mote_uploads {
  mote_upload *first;
  uint64_t tick;
  size_t bytes, limit;
  size_t made; /* how many uploads there have ever been */
  char *error; /* MOTE_GL_ERROR_SIZE bytes that receive failures */
} mote_uploads;

/* These give NULL on failure. They may change the active unit's array texture and the array
 * buffer, and need the default unpacking state. A NULL texture or image is plain white. */
const mote_upload *mote_uploads_texture(mote_uploads *uploads, const mote_texture *texture);
const mote_upload *mote_uploads_image(mote_uploads *uploads, const mote_image *image);
/* With `backs_first`, the indices are there twice: turned inside out, and then as they are. */
const mote_upload *mote_uploads_mesh(mote_uploads *uploads, const mote_mesh *mesh,
                                     bool backs_first);

/* Ends a tick: over the limit, frees the longest unused, but none that this tick used. */
void mote_uploads_trim(mote_uploads *uploads);
void mote_uploads_destroy(mote_uploads *uploads);

/* Points attributes `first` to `first` + 3 at the position, normal, uv and colour of the
 * mote_mesh_vertex array in the bound array buffer. */
void mote_gl_mesh_attributes(GLuint first);

#endif

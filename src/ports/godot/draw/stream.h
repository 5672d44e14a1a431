/* A frame's particles, copied as they are into one texture for the vertex shaders to read.
 *
 * A texel holds eight bytes. The texture starts with a mote_draw_preface. Then come the arrays of
 * each batch, and last a mote_draw_header for each slot. */
#ifndef MOTE_GODOT_DRAW_STREAM_H
#define MOTE_GODOT_DRAW_STREAM_H

#include "ports/godot/draw/cache.h"

enum { MOTE_DRAW_ROW_BITS = 11 }; /* of the texture's width */

/* By which a shader tells one camera from another. */
typedef struct mote_draw_lens {
  mote_vec3 eye;
  float zoom_x;
  mote_vec3 back;
  float zoom_y;
} mote_draw_lens;

typedef struct mote_draw_preface {
  uint32_t lens_count, headers, unused[2];
  mote_draw_lens lenses[MOTE_DRAW_MAX_CAMERAS];
} mote_draw_preface;

/* The texels at which a batch's arrays start. */
typedef struct mote_draw_header {
  uint32_t items, extras, values, count;
} mote_draw_header;

/* Starts as zeros. */
typedef struct mote_draw_stream {
  gd_RID texture; /* the same from the first mote_draw_stream_start on */
  gd_Object image;
  uint8_t *bytes;
  size_t rows, texture_rows, used; /* `used` is in bytes */
  size_t recent_peak;
  int frames_watched;
} mote_draw_stream;

void mote_draw_stream_start(mote_draw_stream *stream);
/* A batch that would overfill the largest texture is cut short, perhaps to nothing. If `sorted`,
 * its sprites are followed by a texel for each, from far to near on a canvas: its Z and its index.
 */
mote_draw_header mote_draw_stream_add(mote_draw_stream *stream, const mote_batch *batch,
                                      bool sorted);
/* Sends it to the server, unless no batch was added. */
void mote_draw_stream_finish(mote_draw_stream *stream, mote_draw_preface *preface,
                             const mote_draw_header *headers, size_t count);
void mote_draw_stream_destroy(mote_draw_stream *stream);

#endif

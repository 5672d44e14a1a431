#include "ports/godot/draw/stream.h"

#include <stdlib.h>
#include <string.h>

enum {
  TEXEL_BYTES = 8,
  ROW_BYTES = TEXEL_BYTES << MOTE_DRAW_ROW_BITS,
  MOST_BATCH_ROWS = 8192, /* 128 MiB */
  FRAMES_TO_SHRINK = 120
};

_Static_assert(sizeof(mote_sprite) == 32 && sizeof(mote_sprite_extra) == 32 &&
                   sizeof(mote_strip_vertex) == 36,
               "place.glsl steps by these sizes");

/* Godot uploads the whole of a texture, so it is kept little larger than what it holds. */
static size_t rows_for(size_t bytes) { return (bytes + bytes / 8) / ROW_BYTES + 1; }

static void resize(mote_draw_stream *stream, size_t rows) {
  gd_Object image =
      gd_Image_create_empty(ROW_BYTES / TEXEL_BYTES, (int64_t)rows, false, GD_Image_FORMAT_RGBA16I);
  uint8_t *bytes = gd_api.image_ptrw(image);
  if (stream->used) {
    memcpy(bytes, stream->bytes, stream->used);
  }
  gd_release(stream->image);
  stream->image = image;
  stream->bytes = bytes;
  stream->rows = rows;
}

void mote_draw_stream_start(mote_draw_stream *stream) {
  stream->recent_peak = stream->used > stream->recent_peak ? stream->used : stream->recent_peak;
  stream->used = 0;
  if (!stream->image) {
    resize(stream, 1);
    stream->texture = gd_RenderingServer_texture_2d_create(stream->image);
    stream->texture_rows = 1;
  }
  if (++stream->frames_watched == FRAMES_TO_SHRINK) {
    if (rows_for(stream->recent_peak) < stream->rows * 3 / 4) {
      resize(stream, rows_for(stream->recent_peak));
    }
    stream->frames_watched = 0;
    stream->recent_peak = 0;
  }
  /* The bytes move if the server still shares them. */
  stream->bytes = gd_api.image_ptrw(stream->image);
  stream->used = sizeof(mote_draw_preface);
}

static uint32_t append(mote_draw_stream *stream, const void *data, size_t size) {
  if (!data || !size) {
    return 0;
  }
  size_t start = stream->used, end = start + (size + TEXEL_BYTES - 1) / TEXEL_BYTES * TEXEL_BYTES;
  if (end > stream->rows * ROW_BYTES) {
    resize(stream, rows_for(end));
  }
  memcpy(stream->bytes + start, data, size);
  stream->used = end;
  return (uint32_t)(start / TEXEL_BYTES);
}

typedef struct stream_rank {
  float z;
  uint32_t index;
} stream_rank;

static int compare_ranks(const void *first, const void *second) {
  const stream_rank *a = first, *b = second;
  return a->z != b->z ? (a->z > b->z) - (a->z < b->z)
                      : (a->index > b->index) - (a->index < b->index);
}

static void append_ranks(mote_draw_stream *stream, const mote_sprite *sprites, uint32_t count) {
  size_t start = stream->used;
  for (uint32_t i = 0; i < count; i++) {
    append(stream, &(stream_rank){sprites[i].position.z, i}, sizeof(stream_rank));
  }
  qsort(stream->bytes + start, count, sizeof(stream_rank), compare_ranks);
}

mote_draw_header mote_draw_stream_add(mote_draw_stream *stream, const mote_batch *batch,
                                      bool sorted) {
  const size_t most = (size_t)MOST_BATCH_ROWS * ROW_BYTES;
  size_t each = batch->item_stride + batch->extra_stride + batch->value_stride;
  size_t room = stream->used < most ? (most - stream->used) / each : 0;
  size_t count = batch->count < room ? batch->count : room;
  mote_draw_header header = {.count = (uint32_t)count};
  header.items = append(stream, batch->items, count * batch->item_stride);
  if (sorted) {
    append_ranks(stream, batch->items, header.count);
  }
  header.extras = append(stream, batch->extras, count * batch->extra_stride);
  header.values = append(stream, batch->values, count * batch->value_stride);
  return header;
}

void mote_draw_stream_finish(mote_draw_stream *stream, mote_draw_preface *preface,
                             const mote_draw_header *headers, size_t count) {
  if (stream->used == sizeof *preface && stream->rows == stream->texture_rows) {
    return;
  }
  preface->headers = append(stream, headers, count * sizeof *headers);
  memcpy(stream->bytes, preface, sizeof *preface);
  if (stream->rows == stream->texture_rows) {
    gd_RenderingServer_texture_2d_update(stream->texture, stream->image, 0);
  } else {
    gd_RenderingServer_texture_replace(stream->texture,
                                       gd_RenderingServer_texture_2d_create(stream->image));
    stream->texture_rows = stream->rows;
  }
}

void mote_draw_stream_destroy(mote_draw_stream *stream) {
  mote_draw_free_rid(stream->texture);
  gd_release(stream->image);
}

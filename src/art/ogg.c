#include "art/ogg.h"

#include <vorbis/vorbisenc.h>

typedef struct encoder {
  vorbis_dsp_state state;
  vorbis_block block;
  ogg_stream_state stream;
  mote_text file;
} encoder;

static void take_pages(encoder *e, int (*take)(ogg_stream_state *stream, ogg_page *page)) {
  ogg_page page;
  while (take(&e->stream, &page)) {
    mote_text_add_bytes(&e->file, page.header, (size_t)page.header_len);
    mote_text_add_bytes(&e->file, page.body, (size_t)page.body_len);
  }
}

static void write_headers(encoder *e) {
  vorbis_comment comment;
  ogg_packet packets[3];
  vorbis_comment_init(&comment);
  vorbis_analysis_headerout(&e->state, &comment, &packets[0], &packets[1], &packets[2]);
  for (int i = 0; i < 3; i++) {
    ogg_stream_packetin(&e->stream, &packets[i]);
  }
  take_pages(e, ogg_stream_flush);
  vorbis_comment_clear(&comment);
}

/* A count of 0 ends the stream. */
static void write_samples(encoder *e, const float *samples, int width, int count) {
  float **channels = vorbis_analysis_buffer(&e->state, count);
  for (int i = 0; i < width * count; i++) {
    channels[i % width][i / width] = samples[i];
  }
  vorbis_analysis_wrote(&e->state, count);
  while (vorbis_analysis_blockout(&e->state, &e->block) == 1) {
    ogg_packet packet;
    vorbis_analysis(&e->block, &packet);
    ogg_stream_packetin(&e->stream, &packet);
    take_pages(e, ogg_stream_pageout);
  }
}

void mote_ogg_save(const float *samples, int channels, int frames, int rate, const char *path) {
  enum { BATCH = 4096 };
  vorbis_info info;
  encoder e = {0};
  vorbis_info_init(&info);
  if (vorbis_encode_init_vbr(&info, channels, rate, 0.2f) != 0) {
    mote_art_stop("cannot encode %s", path);
  }
  vorbis_analysis_init(&e.state, &info);
  vorbis_block_init(&e.state, &e.block);
  ogg_stream_init(&e.stream, 1);
  write_headers(&e);
  for (int at = 0; at < frames; at += BATCH) {
    write_samples(&e, samples + at * channels, channels, frames - at < BATCH ? frames - at : BATCH);
  }
  write_samples(&e, samples, channels, 0);
  take_pages(&e, ogg_stream_flush);
  if (e.file.failed) {
    mote_art_stop("out of memory");
  }
  mote_art_write(path, e.file.data, e.file.length);
  mote_text_destroy(&e.file);
  ogg_stream_clear(&e.stream);
  vorbis_block_clear(&e.block);
  vorbis_dsp_clear(&e.state);
  vorbis_info_clear(&info);
}

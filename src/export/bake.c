#include "export/writer.h"

#include <stdlib.h>

void mote_bake_progress(const mote_bake_def *def, mote_progress *progress, size_t done) {
  if (def->reports) {
    printf("%s %zu/%zu\n", progress->label, done, progress->total);
    fflush(stdout);
  } else if (!def->quiet) {
    mote_progress_update(progress, done);
  }
}

mote_clip *mote_bake_clip(mote_offscreen *offscreen, const mote_bake_def *def) {
  mote_clip *clip = mote_clip_create(offscreen, &def->clip);
  if (!clip) {
    mote_fail(MOTE_EXIT_FAILED, "the graphics driver cannot draw %d by %d pixels",
              def->clip.width * def->clip.supersample, def->clip.height * def->clip.supersample);
  }
  return clip;
}

static int write_frames(const mote_bake_def *def, mote_frame_source *draw, void *source,
                        void *state) {
  mote_bitmap picture = mote_bitmap_create(def->clip.width, def->clip.height);
  mote_progress progress = mote_progress_begin("drawing", mote_bake_frame_count(def));
  int status = MOTE_EXIT_OK;
  for (int frame = def->first_frame; frame <= def->last_frame && status == MOTE_EXIT_OK; frame++) {
    draw(source, frame, &picture);
    if (mote_bake_has_alpha(def) && !def->premultiplied) {
      mote_bitmap_straighten(&picture);
    }
    mote_bake_progress(def, &progress, (size_t)(frame - def->first_frame) + 1);
    status = def->writer->add(state, def, frame, &picture);
  }
  free(picture.pixels);
  return status;
}

int mote_bake_frames(const mote_bake_def *def, mote_frame_source *draw, void *source) {
  const mote_writer *writer = def->writer;
  void *state = mote_heap_array(writer->state_size, 1);
  int status = writer->begin ? writer->begin(state, def) : MOTE_EXIT_OK;
  if (status == MOTE_EXIT_OK) {
    status = write_frames(def, draw, source, state);
  }
  if (status == MOTE_EXIT_OK && writer->finish) {
    status = writer->finish(state, def);
  }
  if (writer->release) {
    writer->release(state);
  }
  free(state);
  return status;
}

static void draw_clip(void *clip, int frame, mote_bitmap *picture) {
  mote_clip_draw(clip, frame, picture);
}

int mote_bake(mote_offscreen *offscreen, const mote_bake_def *def) {
  mote_clip *clip = mote_bake_clip(offscreen, def);
  int status = clip ? mote_bake_frames(def, draw_clip, clip) : MOTE_EXIT_FAILED;
  mote_clip_destroy(clip);
  return status;
}

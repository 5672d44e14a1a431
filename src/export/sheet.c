/* A grid of frames in one PNG, with TexturePacker's "JSON (Hash)" beside it. */
#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "export/writer.h"
#include "os/output.h"
#include "os/platform.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "\"meta\": {\n    \"app\": \"mote\""

enum { MAX_ATLAS_BYTES = 64 << 20 };

static int begin(void *state, const mote_bake_def *def) {
  *(mote_bitmap *)state =
      mote_bitmap_create(def->clip.width * def->columns, def->clip.height * def->rows);
  return MOTE_EXIT_OK;
}

static int add(void *state, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  mote_bitmap *sheet = state;
  size_t row_bytes = (size_t)picture->width * 4;
  size_t columns = (size_t)def->columns;
  size_t top = (size_t)frame / columns * (size_t)picture->height;
  for (size_t y = 0; y < (size_t)picture->height; y++) {
    memcpy(sheet->pixels + ((top + y) * columns + (size_t)frame % columns) * row_bytes,
           picture->pixels + y * row_bytes, row_bytes);
  }
  return MOTE_EXIT_OK;
}

static void add_frame_name(mote_text *json, const char *stem, int frame) {
  char *name = mote_heap_format("%s_%04d", stem, frame);
  mote_text_add_json(json, name);
  free(name);
}

static void add_frames(mote_text *json, const mote_bake_def *def, const char *stem) {
  const mote_clip_def *clip = &def->clip;
  char *size = mote_heap_format("\"w\": %d, \"h\": %d", clip->width, clip->height);
  for (int frame = 0; frame < clip->frame_count; frame++) {
    mote_text_add(json, frame ? ",\n    " : "    ");
    add_frame_name(json, stem, frame);
    mote_text_printf(json,
                     ": {\n      \"frame\": {\"x\": %d, \"y\": %d, %s},\n"
                     "      \"rotated\": false,\n      \"trimmed\": false,\n"
                     "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, %s},\n"
                     "      \"sourceSize\": {%s},\n      \"duration\": %s\n    }",
                     frame % def->columns * clip->width, frame / def->columns * clip->height, size,
                     size, size, mote_number_rounded(1000 / clip->fps, 6).text);
  }
  free(size);
}

static void describe(mote_text *json, const mote_bake_def *def, const mote_bitmap *sheet,
                     const char *stem) {
  mote_text_add(json, "{\n  \"frames\": {\n");
  add_frames(json, def, stem);
  mote_text_add(json, "\n  },\n  \"animations\": {\n    ");
  mote_text_add_json(json, stem);
  for (int frame = 0; frame < def->clip.frame_count; frame++) {
    mote_text_add(json, frame ? ", " : ": [");
    add_frame_name(json, stem, frame);
  }
  mote_text_printf(
      json, "]\n  },\n  " SIGNATURE ",\n    \"version\": \"%s\",\n    \"image\": ", mote_version());
  mote_text_add_json(json, mote_path_name(def->path));
  mote_text_printf(json,
                   ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
                   "    \"scale\": \"1\",\n    \"frameRate\": %s,\n    \"loop\": %s,\n"
                   "    \"premultipliedAlpha\": %s\n  }\n}\n",
                   sheet->width, sheet->height, mote_number_rounded(def->clip.fps, 6).text,
                   def->clip.loop ? "true" : "false", def->premultiplied ? "true" : "false");
}

static bool holds_other_work(const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  bool ours = mote_file_read(NULL, path, MAX_ATLAS_BYTES, &file, &error) &&
              strstr(file.data, SIGNATURE) != NULL;
  mote_file_release(&file);
  return !ours && mote_entry_at(path).kind != MOTE_ENTRY_MISSING;
}

/* fire.png's natural partner, fire.json, is often the effect itself. */
static char *atlas_path(const char *image) {
  int length = (int)(mote_path_extension(image) - image);
  char *path = mote_heap_format("%.*s.json", length, image);
  if (holds_other_work(path)) {
    char *other = mote_heap_format("%.*s.sheet.json", length, image);
    mote_say("%s is not a sheet's, so the frames are listed in %s", path, other);
    free(path);
    path = other;
  }
  return path;
}

static int finish(void *state, const mote_bake_def *def) {
  const char *name = mote_path_name(def->path);
  char *stem = mote_heap_format("%.*s", (int)(mote_path_extension(name) - name), name);
  mote_text json = {0};
  describe(&json, def, state, stem);
  if (json.failed) {
    mote_heap_exhausted();
  }
  int status = mote_bake_png(def, def->path, state);
  char *path = atlas_path(def->path);
  if (status == MOTE_EXIT_OK && !mote_output_write(path, json.data, json.length)) {
    status = mote_fail_to_write(path);
  }
  mote_text_destroy(&json);
  free(path);
  free(stem);
  return status;
}

static void release(void *state) { free(((mote_bitmap *)state)->pixels); }

const mote_writer mote_writer_sheet = {sizeof(mote_bitmap), begin, add, finish, release};

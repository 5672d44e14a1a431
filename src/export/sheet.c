/* A grid of frames in one PNG, with TexturePacker's "JSON (Hash)" beside it. */
#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "export/batch.h"
#include "export/writer.h"
#include "os/json_print.h"
#include "os/output.h"
#include "os/platform.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ATLAS_BYTES = 64 << 20 };

typedef struct sheet_state {
  mote_bitmap picture;
  char *atlas_path;
} sheet_state;

static bool is_our_atlas(const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, MAX_ATLAS_BYTES, &file, &error)) {
    return false;
  }
  cJSON *atlas = cJSON_ParseWithLength(file.data, file.size);
  const cJSON *meta = cJSON_GetObjectItemCaseSensitive(atlas, "meta");
  const char *app = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(meta, "app"));
  bool ours = app && strcmp(app, "mote") == 0;
  cJSON_Delete(atlas);
  mote_file_release(&file);
  return ours;
}

static bool may_replace(const char *path) { return mote_path_is_free(path) || is_our_atlas(path); }

/* fire.png's natural partner, fire.json, is often the effect itself. */
char *mote_sheet_atlas_path(const char *image) {
  int length = (int)(mote_path_extension(image) - image);
  char *path = mote_heap_format("%.*s.json", length, image);
  if (may_replace(path)) {
    return path;
  }
  char *other = mote_heap_format("%.*s.sheet.json", length, image);
  if (may_replace(other)) {
    mote_say("%s is not a sheet's, so the frames are listed in %s", path, other);
  } else {
    mote_fail(MOTE_EXIT_FAILED,
              "the atlas would replace %s or %s, and neither is one of mote's; name another output",
              path, other);
    free(other);
    other = NULL;
  }
  free(path);
  return other;
}

static int begin(void *state, const mote_bake_def *def) {
  sheet_state *sheet = state;
  sheet->atlas_path = mote_sheet_atlas_path(def->path);
  if (!sheet->atlas_path) {
    return MOTE_EXIT_FAILED;
  }
  sheet->picture = mote_bitmap_create(def->clip.width * def->columns, def->clip.height * def->rows);
  return MOTE_EXIT_OK;
}

static int add(void *state, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  mote_bitmap *sheet = &((sheet_state *)state)->picture;
  size_t row_bytes = (size_t)picture->width * 4;
  size_t columns = (size_t)def->columns;
  size_t top = (size_t)frame / columns * (size_t)picture->height;
  for (size_t y = 0; y < (size_t)picture->height; y++) {
    memcpy(sheet->pixels + ((top + y) * columns + (size_t)frame % columns) * row_bytes,
           picture->pixels + y * row_bytes, row_bytes);
  }
  return MOTE_EXIT_OK;
}

static void put_size(cJSON *object, int width, int height) {
  mote_put_int(object, "w", width);
  mote_put_int(object, "h", height);
}

static void put_cell(cJSON *object, const mote_clip_def *clip, int column, int row) {
  mote_put_int(object, "x", column * clip->width);
  mote_put_int(object, "y", row * clip->height);
  put_size(object, clip->width, clip->height);
}

static void put_frame(cJSON *object, const mote_bake_def *def, int frame) {
  const mote_clip_def *clip = &def->clip;
  put_cell(mote_put_object(object, "frame"), clip, frame % def->columns, frame / def->columns);
  mote_put_bool(object, "rotated", false);
  mote_put_bool(object, "trimmed", false);
  put_cell(mote_put_object(object, "spriteSourceSize"), clip, 0, 0);
  put_size(mote_put_object(object, "sourceSize"), clip->width, clip->height);
  mote_put_number(object, "duration", mote_number_rounded(1000 / clip->fps, 6));
}

static void put_meta(cJSON *meta, const mote_bake_def *def, const mote_bitmap *sheet) {
  mote_put_text(meta, "app", "mote");
  mote_put_text(meta, "version", mote_version());
  mote_put_text(meta, "image", mote_path_name(def->path));
  mote_put_text(meta, "format", "RGBA8888");
  put_size(mote_put_object(meta, "size"), sheet->width, sheet->height);
  mote_put_text(meta, "scale", "1");
  mote_put_number(meta, "frameRate", mote_number_rounded(def->clip.fps, 6));
  mote_put_bool(meta, "loop", def->clip.loop);
  mote_put_bool(meta, "premultipliedAlpha", def->premultiplied);
}

static cJSON *describe(const mote_bake_def *def, const mote_bitmap *sheet) {
  const char *image = mote_path_name(def->path);
  char *stem = mote_heap_format("%.*s", (int)(mote_path_extension(image) - image), image);
  cJSON *atlas = mote_put_object(NULL, NULL);
  cJSON *frames = mote_put_object(atlas, "frames");
  cJSON *names = mote_put_list(mote_put_object(atlas, "animations"), stem);
  for (int frame = 0; frame < def->clip.frame_count; frame++) {
    char *name = mote_heap_format("%s_%04d", stem, frame);
    put_frame(mote_put_object(frames, name), def, frame);
    mote_put_text(names, NULL, name);
    free(name);
  }
  put_meta(mote_put_object(atlas, "meta"), def, sheet);
  free(stem);
  return atlas;
}

static int finish(void *state, const mote_bake_def *def) {
  const sheet_state *sheet = state;
  mote_text json = {0};
  mote_json_print(describe(def, &sheet->picture), MOTE_JSON_INDENTED, &json);
  mote_text_add_char(&json, '\n');
  size_t size = 0;
  uint8_t *png = mote_bake_encode_png(def, &sheet->picture, &size);
  mote_file_batch batch = {0};
  int status = mote_file_batch_add(&batch, def->path, png, size);
  if (status == MOTE_EXIT_OK) {
    status = mote_file_batch_add(&batch, sheet->atlas_path, json.data, json.length);
  }
  if (status == MOTE_EXIT_OK) {
    status = mote_file_batch_commit(&batch);
  }
  mote_file_batch_release(&batch);
  free(png);
  mote_text_destroy(&json);
  return status;
}

static void release(void *state) {
  sheet_state *sheet = state;
  free(sheet->picture.pixels);
  free(sheet->atlas_path);
}

const mote_writer mote_writer_sheet = {sizeof(sheet_state), begin, add, finish, release};

#include "import/atlas.h"

#include "base/number.h"
#include "base/path.h"
#include "json/json.h"

#include <math.h>
#include <string.h>

const char *mote_import_file_name(const char *path) {
  const char *name = path;
  for (; *path; path++) {
    name = *path == '/' || *path == '\\' ? path + 1 : name;
  }
  return name;
}

bool mote_import_is_image_name(const char *name) {
  static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga",
                                           ".bmp", ".tif", ".tiff"};
  for (size_t i = 0; i < MOTE_COUNT_OF(extensions); i++) {
    if (mote_path_has_extension(name, extensions[i])) {
      return true;
    }
  }
  return false;
}

static size_t stem_length(const char *name) {
  return mote_import_is_image_name(name) ? (size_t)(mote_path_extension(name) - name)
                                         : strlen(name);
}

bool mote_import_names_match(const char *a, const char *b) {
  a = mote_import_file_name(a);
  b = mote_import_file_name(b);
  size_t length = stem_length(a);
  bool same = length == stem_length(b);
  for (size_t i = 0; same && i < length; i++) {
    same = mote_to_lower(a[i]) == mote_to_lower(b[i]);
  }
  return same;
}

static double json_number(const cJSON *object, const char *key, double fallback) {
  const cJSON *item = mote_json_member(object, key);
  if (cJSON_IsString(item)) {
    mote_number_parse(item->valuestring, strlen(item->valuestring), &fallback);
  }
  return cJSON_IsNumber(item) ? item->valuedouble : fallback;
}

static const cJSON *find_entry(const cJSON *atlas, const char *name) {
  const cJSON *frames = mote_json_member(atlas, "frames"), *entry, *similar = NULL;
  cJSON_ArrayForEach(entry, frames) {
    const char *key = cJSON_IsArray(frames)
                          ? cJSON_GetStringValue(mote_json_member(entry, "filename"))
                          : entry->string;
    if (key && !strcmp(key, name)) {
      return entry;
    }
    if (key && !similar && mote_import_names_match(key, name)) {
      similar = entry;
    }
  }
  return similar;
}

bool mote_atlas_find_json(const cJSON *atlas, const char *name, mote_atlas_frame *frame) {
  const cJSON *entry = find_entry(atlas, name), *meta = mote_json_member(atlas, "meta");
  const cJSON *box = mote_json_member(entry, "frame");
  const cJSON *trim = mote_json_member(entry, "spriteSourceSize");
  const cJSON *full = mote_json_member(entry, "sourceSize");
  double width = json_number(box, "w", 0), height = json_number(box, "h", 0);
  bool rotated = cJSON_IsTrue(mote_json_member(entry, "rotated"));
  *frame = (mote_atlas_frame){.page = cJSON_GetStringValue(mote_json_member(meta, "image")),
                              .x = json_number(box, "x", 0),
                              .y = json_number(box, "y", 0),
                              .width = width,
                              .height = height,
                              .left = json_number(trim, "x", 0),
                              .top = json_number(trim, "y", 0),
                              .full_width = json_number(full, "w", width),
                              .full_height = json_number(full, "h", height),
                              .resolution = fmax(json_number(meta, "scale", 1), 0.01),
                              .turn = rotated ? MOTE_ATLAS_CLOCKWISE : MOTE_ATLAS_UPRIGHT};
  return box && frame->page;
}

static void read_gdx_property(const char *line, mote_atlas_frame *frame) {
  double numbers[4] = {0};
  const char *value = strchr(line, ':') + 1;
  bool rotated = strstr(value, "true") || strstr(value, "90");
  for (int i = 0; i < 4; i++) {
    value += strspn(value, " \t,");
    value += mote_number_parse(value, strlen(value), &numbers[i]);
  }
  /* Newer atlases join xy and size as bounds, and offset and orig as offsets. */
  bool bounds = mote_starts_with(line, "bounds:"), offsets = mote_starts_with(line, "offsets:");
  const double *size = bounds || offsets ? numbers + 2 : numbers;
  if (bounds || mote_starts_with(line, "xy:")) {
    frame->x = numbers[0];
    frame->y = numbers[1];
  }
  if (bounds || mote_starts_with(line, "size:")) {
    frame->width = size[0];
    frame->height = size[1];
  }
  if (offsets || mote_starts_with(line, "offset:")) {
    frame->left = numbers[0];
    frame->top = numbers[1];
  }
  if (offsets || mote_starts_with(line, "orig:")) {
    frame->full_width = size[0];
    frame->full_height = size[1];
  }
  if (rotated && mote_starts_with(line, "rotate:")) {
    frame->turn = MOTE_ATLAS_ANTICLOCKWISE;
  }
}

bool mote_atlas_find_gdx(mote_importer *im, const char *text, const char *name,
                         mote_atlas_frame *frame) {
  *frame = (mote_atlas_frame){.resolution = 1};
  bool page_follows = true, found = false;
  while (*text) {
    text += strspn(text, " \t");
    char line[256] = "";
    size_t length = strcspn(text, "\r\n");
    memcpy(line, text, length < sizeof line ? length : sizeof line - 1);
    text += length + (text[length] == '\r');
    text += *text == '\n';
    if (strchr(line, ':')) {
      if (found) {
        read_gdx_property(line, frame);
      }
    } else if (found) {
      break;
    } else if (length && page_follows) {
      frame->page = mote_importer_printf(im, "%s", line);
    } else if (length) {
      found = mote_import_names_match(line, name);
    }
    page_follows = !length;
  }
  frame->full_width = fmax(frame->full_width, frame->width);
  frame->full_height = fmax(frame->full_height, frame->height);
  frame->top = frame->full_height - frame->height - frame->top; /* it was measured from below */
  return found && frame->page;
}

static bool fits(double start, double length, int room) {
  return start >= 0 && length >= 1 && start + length <= room;
}

mote_picture *mote_atlas_cut(mote_importer *im, const mote_picture *page,
                             const mote_atlas_frame *frame, const char *name) {
  bool turned = frame->turn != MOTE_ATLAS_UPRIGHT;
  mote_picture *picture = mote_picture_create(im, name, frame->full_width, frame->full_height);
  if (!picture || !fits(frame->x, turned ? frame->height : frame->width, page->width) ||
      !fits(frame->y, turned ? frame->width : frame->height, page->height) ||
      !fits(frame->left, frame->width, picture->width) ||
      !fits(frame->top, frame->height, picture->height)) {
    return NULL;
  }
  picture->resolution = frame->resolution;
  size_t width = (size_t)frame->width, height = (size_t)frame->height;
  for (size_t y = 0; y < height; y++) {
    for (size_t x = 0; x < width; x++) {
      bool clockwise = frame->turn == MOTE_ATLAS_CLOCKWISE;
      size_t across = !turned ? x : clockwise ? height - 1 - y : y;
      size_t down = !turned ? y : clockwise ? x : width - 1 - x;
      size_t from = ((size_t)frame->y + down) * (size_t)page->width + (size_t)frame->x + across;
      size_t to = ((size_t)frame->top + y) * (size_t)picture->width + (size_t)frame->left + x;
      memcpy(picture->pixels + to * 4, page->pixels + from * 4, 4);
    }
  }
  return picture;
}

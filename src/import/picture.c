#include "import/picture.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/path.h"
#include "os/platform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STEM = 64, MOST_NAMESAKES = 1000 };

static size_t byte_count(const mote_picture *picture) {
  return (size_t)picture->width * (size_t)picture->height * 4;
}

mote_picture *mote_picture_create(mote_importer *im, const char *name, double width,
                                  double height) {
  if (!(width >= 1 && height >= 1 && width <= MOTE_IMAGE_MAX_SIDE &&
        height <= MOTE_IMAGE_MAX_SIDE && width * height <= MOTE_IMAGE_MAX_PIXELS)) {
    return NULL;
  }
  mote_picture *picture = MOTE_IMPORTER_NEW(im, mote_picture, 1);
  *picture = (mote_picture){name, NULL, (int)width, (int)height, 1, NULL};
  picture->pixels = MOTE_IMPORTER_NEW(im, uint8_t, byte_count(picture));
  return picture;
}

mote_picture *mote_picture_decode(mote_importer *im, const char *name, const void *data,
                                  size_t size, const char **why) {
  if (size >= 4 && (!memcmp(data, "MM\0*", 4) || !memcmp(data, "II*\0", 4))) {
    return mote_picture_from_tiff(im, name, data, size, why);
  }
  mote_picture *picture = MOTE_IMPORTER_NEW(im, mote_picture, 1);
  mote_image image = {0};
  mote_asset_error error = {0};
  if (!mote_image_decode(data, size, &image, &error)) {
    *why = mote_importer_printf(im, "%s", error.message);
    return NULL;
  }
  *picture = (mote_picture){name, NULL, image.width, image.height, 1, NULL};
  picture->pixels = mote_arena_array(im->arena, byte_count(picture), 1);
  if (picture->pixels) {
    memcpy(picture->pixels, image.pixels, byte_count(picture));
  }
  mote_asset_release(&image.owner);
  mote_importer_need(im, picture->pixels);
  return picture;
}

bool mote_picture_is_premultiplied(const mote_picture *picture) {
  for (size_t i = 0; picture->pixels && i < byte_count(picture); i++) {
    if (picture->pixels[i] > picture->pixels[i | 3] + 1) {
      return false;
    }
  }
  return picture->pixels != NULL;
}

static mote_picture *create_canvas(mote_importer *im, const mote_picture *like, double width,
                                   double height) {
  mote_picture *canvas = mote_picture_create(im, like->name, width, height);
  if (!canvas) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, mote_importer_span(im, 0, 0),
                       "the frames of \"%.80s\" together pass the limits of an image", like->name);
  }
  canvas->resolution = like->resolution;
  return canvas;
}

static void paste(mote_picture *canvas, const mote_picture *picture, int left, int top) {
  size_t row = (size_t)picture->width * 4;
  for (int y = 0; y < picture->height; y++) {
    size_t at = (size_t)(top + y) * (size_t)canvas->width + (size_t)left;
    memcpy(canvas->pixels + at * 4, picture->pixels + (size_t)y * row, row);
  }
}

static void pad(mote_importer *im, mote_pictures *pictures, int index, double width,
                double height) {
  const mote_picture *picture = pictures->items[index];
  if (width <= picture->width && height <= picture->height) {
    return;
  }
  mote_picture *padded =
      create_canvas(im, picture, fmax(width, picture->width), fmax(height, picture->height));
  paste(padded, picture, (padded->width - picture->width) / 2,
        (padded->height - picture->height) / 2);
  for (int i = index; i < pictures->count; i++) {
    if (pictures->items[i] == picture) {
      pictures->items[i] = padded;
    }
  }
}

void mote_pictures_pad(mote_importer *im, mote_pictures *pictures) {
  double width = 0, height = 0;
  for (int i = 0; i < pictures->count; i++) {
    width = fmax(width, pictures->items[i]->width);
    height = fmax(height, pictures->items[i]->height);
  }
  for (int i = 0; i < pictures->count; i++) {
    pad(im, pictures, i, width, height);
  }
}

void mote_pictures_pad_height(mote_importer *im, mote_pictures *pictures) {
  double aspect = 0;
  for (int i = 0; i < pictures->count; i++) {
    aspect = fmax(aspect, (double)pictures->items[i]->height / pictures->items[i]->width);
  }
  for (int i = 0; i < pictures->count; i++) {
    pad(im, pictures, i, 0, round(aspect * pictures->items[i]->width));
  }
}

static mote_formula by_frame(mote_importer *im, const mote_pictures *pictures, bool aspect) {
  mote_track track = mote_track_create(im, pictures->count);
  for (int i = 0; i < pictures->count; i++) {
    const mote_picture *p = pictures->items[i];
    track.keys[i] =
        (mote_track_key){i, {aspect ? (double)p->height / p->width : p->width / p->resolution}};
  }
  return mote_formula_curve(track, "frame");
}

mote_formula mote_pictures_widths(mote_importer *im, const mote_pictures *pictures) {
  return by_frame(im, pictures, false);
}

mote_formula mote_pictures_aspects(mote_importer *im, const mote_pictures *pictures) {
  return by_frame(im, pictures, true);
}

void mote_pictures_name_frame(mote_draft *draft, const mote_pictures *pictures, bool in_turn) {
  const char *text = mote_importer_printf(draft->im, in_turn ? "index %% %d" : "floor(rand(0, %d))",
                                          pictures->count);
  mote_draft_name(draft, "frame", mote_formula_atom(text, 0, pictures->count - 1));
  mote_draft_set(draft, "flipbook", "{\"start\": \"frame\", \"fps\": 0}");
}

/* Whatever a source calls its texture, this names a plain file on every system. */
static const char *safe_stem(mote_importer *im, const char *name) {
  static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
  const char *extension = mote_path_extension(name);
  size_t length = (size_t)(extension - name);
  char *stem = mote_importer_copy(im, name, length < LONGEST_STEM ? length : LONGEST_STEM);
  for (char *c = stem; *c; c++) {
    if (!mote_is_letter(*c) && !mote_is_digit(*c) && (*c != '-' || c == stem)) {
      *c = '_';
    }
  }
  length = strlen(stem);
  bool numbered = length == 4 && mote_is_digit(stem[3]);
  for (size_t i = 0; i < MOTE_COUNT_OF(devices) && (length == 3 || numbered); i++) {
    if (mote_equal_ignoring_case(mote_importer_copy(im, stem, 3), devices[i])) {
      return mote_importer_printf(im, "%s_", stem);
    }
  }
  return strspn(stem, "_") == length ? "texture" : stem;
}

typedef enum occupant { NAME_FREE, NAME_SAME, NAME_TAKEN } occupant;

static occupant compare_file(const mote_import_file *file, const void *data, size_t size) {
  return size == file->size && !memcmp(data, file->data, size) ? NAME_SAME : NAME_TAKEN;
}

static occupant find_occupant(mote_importer *im, const mote_import_file *file) {
  for (const mote_import_file *other = im->files; other; other = other->next) {
    if (mote_equal_ignoring_case(other->name, file->name)) {
      return strcmp(other->name, file->name) != 0 ? NAME_TAKEN
                                                  : compare_file(file, other->data, other->size);
    }
  }
  if (!im->options->output_folder) {
    return NAME_FREE;
  }
  const char *path = mote_importer_printf(im, "%s/%s", im->options->output_folder, file->name);
  mote_file existing;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, file->size, &existing, &error)) {
    char *link = mote_link_target(path); /* writing through one could leave the folder */
    bool unused = error.missing && !link;
    free(link);
    return unused ? NAME_FREE : NAME_TAKEN;
  }
  occupant result = compare_file(file, existing.data, existing.size);
  mote_file_release(&existing);
  return result;
}

static mote_import_file *encode(mote_importer *im, const mote_picture *picture) {
  mote_import_file *file = MOTE_IMPORTER_NEW(im, mote_import_file, 1);
  uint8_t *png = mote_png_encode(picture->pixels, picture->width, picture->height, 4, &file->size);
  char *kept = png ? mote_arena_text(im->arena, (const char *)png, file->size) : NULL;
  free(png);
  file->data = mote_importer_need(im, kept);
  return file;
}

/* An image in the output folder is never replaced: an equal one is shared, and another avoided. */
static const char *save(mote_importer *im, mote_picture *picture) {
  if (picture->file) {
    return picture->file;
  }
  mote_import_file *file = encode(im, picture);
  const char *stem = safe_stem(im, picture->name);
  for (int n = 1; n <= MOST_NAMESAKES; n++) {
    file->name = n == 1 ? mote_importer_printf(im, "%s.png", stem)
                        : mote_importer_printf(im, "%s-%d.png", stem, n);
    occupant found = find_occupant(im, file);
    if (found == NAME_FREE) {
      file->next = im->files;
      im->files = file;
    }
    if (found != NAME_TAKEN) {
      picture->file = file->name;
      return file->name;
    }
  }
  mote_importer_fail(im, MOTE_CODE_IMPORT_OUTPUT, mote_importer_span(im, 0, 0),
                     "the output folder cannot be read, or has no free name for \"%s.png\"", stem);
}

static const char *alpha_option(mote_importer *im, const char *alpha) {
  return alpha ? mote_importer_printf(im, ", \"alpha\": \"%s\"", alpha) : "";
}

void mote_pictures_write_files(mote_draft *draft, const mote_pictures *pictures,
                               const char *alpha) {
  mote_importer *im = draft->im;
  mote_text list = mote_importer_text(im);
  for (int i = 0; i < pictures->count; i++) {
    mote_importer_separate(&list);
    mote_text_printf(&list, "\"%s\"", save(im, pictures->items[i]));
  }
  const char *files = mote_importer_string(im, &list);
  if (pictures->count > 1) {
    mote_draft_set(draft, "texture", "{\"files\": [%s]%s}", files, alpha_option(im, alpha));
  } else if (alpha) {
    mote_draft_set(draft, "texture", "{\"file\": %s%s}", files, alpha_option(im, alpha));
  } else {
    mote_draft_set(draft, "texture", "%s", files);
  }
}

void mote_pictures_write_sheet(mote_draft *draft, const mote_pictures *pictures,
                               const char *alpha) {
  mote_importer *im = draft->im;
  const mote_picture *first = pictures->items[0];
  int columns = (int)ceil(sqrt(pictures->count));
  int rows = (pictures->count + columns - 1) / columns;
  mote_picture *sheet = create_canvas(im, first, columns * first->width, rows * first->height);
  for (int i = 0; i < pictures->count; i++) {
    paste(sheet, pictures->items[i], i % columns * first->width, i / columns * first->height);
  }
  sheet->name = mote_importer_printf(im, "%s_sheet", safe_stem(im, first->name));
  mote_draft_set(draft, "texture", "{\"file\": \"%s\", \"grid\": [%d, %d]%s}", save(im, sheet),
                 columns, rows, alpha_option(im, alpha));
}

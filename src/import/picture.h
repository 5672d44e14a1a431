/* The images that an effect names: finding them, and turning them into the result's textures. */
#ifndef MOTE_IMPORT_PICTURE_H
#define MOTE_IMPORT_PICTURE_H

#include "import/draft.h"

enum { MOTE_PICTURE_MAX_FRAMES = 256 };

typedef struct mote_picture {
  const char *name;
  uint8_t *pixels; /* RGBA, top row first; NULL for the built-in placeholder */
  int width, height;
  double resolution; /* its pixels in one of the effect's; 2 for an @2x atlas */
  const char *file;  /* its name in the output folder, once it has one */
} mote_picture;

typedef struct mote_pictures {
  mote_picture *items[MOTE_PICTURE_MAX_FRAMES];
  int count;
} mote_pictures;

/* Transparent. NULL if that size is past the limits of an image. */
mote_picture *mote_picture_create(mote_importer *im, const char *name, double width, double height);
/* A PNG, JPEG, TGA, BMP or TIFF. On failure these give NULL, and `why` the cause. */
mote_picture *mote_picture_decode(mote_importer *im, const char *name, const void *data,
                                  size_t size, const char **why);
mote_picture *mote_picture_from_tiff(mote_importer *im, const char *name, const uint8_t *data,
                                     size_t size, const char **why);
/* Base64 of an image, which may be gzipped. */
mote_picture *mote_picture_unpack(mote_importer *im, const char *name, const char *base64,
                                  const char **why);
/* Inflates gzip or zlib data to at most `limit` bytes, or gives NULL. */
uint8_t *mote_picture_inflate(mote_importer *im, const uint8_t *data, size_t size, size_t limit,
                              size_t *result_size);

/* The image or atlas frame of that name near the source, or only `beside` it; else NULL. Folders in
 * `name` are ignored. One that is there but damaged gets a warning at `span`. */
mote_picture *mote_picture_find(mote_importer *im, const char *name, mote_span span, bool beside);
/* Appends a picture unless it is NULL, or warns that there is no room. */
void mote_pictures_add(mote_importer *im, mote_pictures *pictures, mote_picture *picture,
                       mote_span span);
/* Appends the picture of that name; one that is missing is left out, with a warning. */
void mote_pictures_add_named(mote_importer *im, mote_pictures *pictures, const char *name,
                             mote_span span);
/* Appends the images that the user gave; false if there are none. */
bool mote_pictures_add_given(mote_importer *im, mote_pictures *pictures);
/* For a source that names none: appends those that an editor's texture map gives it, or that are
 * named after it. */
void mote_pictures_add_implied(mote_importer *im, mote_pictures *pictures);
/* If there is no picture, warns that `name` (which may be empty) is missing and adds a built-in. */
void mote_pictures_ensure(mote_importer *im, mote_pictures *pictures, const char *name,
                          mote_span span);

/* Gives every picture the size of the largest, by adding a transparent margin. */
void mote_pictures_pad(mote_importer *im, mote_pictures *pictures);
/* Gives every picture the shape of the tallest, keeping its own width. */
void mote_pictures_pad_height(mote_importer *im, mote_pictures *pictures);
/* Each picture's width in the effect's pixels, or its height over its width. Where they differ, the
 * result reads the variable that mote_pictures_name_frame adds. */
mote_formula mote_pictures_widths(mote_importer *im, const mote_pictures *pictures);
mote_formula mote_pictures_aspects(mote_importer *im, const mote_pictures *pictures);
/* Gives each particle one picture, in turn or at random. */
void mote_pictures_name_frame(mote_draft *draft, const mote_pictures *pictures, bool in_turn);
bool mote_picture_is_premultiplied(const mote_picture *picture);

/* Sets the draft's texture to a file for each picture, or to one sheet of pictures that have the
 * same size. `alpha` is the texture's option of that name, or NULL. */
void mote_pictures_write_files(mote_draft *draft, const mote_pictures *pictures, const char *alpha);
void mote_pictures_write_sheet(mote_draft *draft, const mote_pictures *pictures, const char *alpha);

#endif

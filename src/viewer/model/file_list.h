/* The files that a picker offers for a key: built-in ones, those near the effect, and the shipped
 * ones. A thread finds them and makes the swatches of images, which appear one by one. */
#ifndef MOTE_VIEWER_MODEL_FILE_LIST_H
#define MOTE_VIEWER_MODEL_FILE_LIST_H

#include "os/heap.h"
#include "project/file_kind.h"

enum { MOTE_SWATCH_SIDE = 96 };

typedef enum mote_file_origin {
  MOTE_FILE_BUILT_IN,
  MOTE_FILE_NEARBY,
  MOTE_FILE_SHIPPED
} mote_file_origin;

typedef struct mote_file_list_item {
  const char *path;
  const char *name;        /* as the effect's file would write it, to use it where it is */
  const char *description; /* an effect's, or "" */
  mote_file_origin origin;
  bool needs_copy;   /* it is shipped and the effect is not, so a link to it would not travel */
  uint8_t *pixels;   /* an image's swatch, or NULL */
  uint64_t id;       /* of the pixels */
  int columns, rows; /* the grid that other effects give an image, or 0 */
} mote_file_list_item;

typedef struct mote_file_list mote_file_list;

/* `wake` is called, on the list's thread, after each item. */
mote_file_list *mote_file_list_start(mote_file_kind kind, const char *effect_path,
                                     void (*wake)(void));
void mote_file_list_stop(mote_file_list *file_list); /* accepts NULL */
/* In the order of their origins. NULL past those that are ready. */
const mote_file_list_item *mote_file_list_at(mote_file_list *file_list, int index);

/* A typical frame, to be freed: square RGBA, not premultiplied. */
uint8_t *mote_swatch_of(const mote_texture *texture);

#endif

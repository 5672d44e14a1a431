/* The files that a picker offers for a key: built-in ones, those near the effect, and the shipped
 * ones. A thread finds them and makes the thumbnails, which appear one by one. */
#ifndef MOTE_VIEWER_MODEL_FILE_LIST_H
#define MOTE_VIEWER_MODEL_FILE_LIST_H

#include "os/heap.h"

enum { MOTE_FILE_LIST_CAPACITY = 300, MOTE_THUMBNAIL_SIDE = 96 };

typedef enum mote_file_list_kind {
  MOTE_FILE_LIST_IMAGES,
  MOTE_FILE_LIST_MODELS,
  MOTE_FILE_LIST_SOUNDS,
  MOTE_FILE_LIST_FIELDS,
  MOTE_FILE_LIST_EFFECTS
} mote_file_list_kind;

typedef struct mote_file_list_item {
  char *name;        /* as the effect's file would write it */
  uint8_t *pixels;   /* an image's thumbnail: square, RGBA, not premultiplied */
  int columns, rows; /* the grid that other effects give an image, or 0 */
} mote_file_list_item;

typedef struct mote_file_list mote_file_list;

/* `wake` is called, on the list's thread, after each item. */
mote_file_list *mote_file_list_start(mote_file_list_kind kind, const char *effect_path,
                                     void (*wake)(void));
void mote_file_list_stop(mote_file_list *file_list); /* accepts NULL */
/* NULL past those that are ready. */
const mote_file_list_item *mote_file_list_at(mote_file_list *file_list, int index);

#endif

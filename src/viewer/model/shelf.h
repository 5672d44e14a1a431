/* The files that a picker offers for a key: built-in ones, those near the effect, and the shipped
 * ones. A thread finds them and makes the thumbnails, which appear one by one. */
#ifndef MOTE_VIEWER_MODEL_SHELF_H
#define MOTE_VIEWER_MODEL_SHELF_H

#include "os/heap.h"

enum { MOTE_SHELF_CAPACITY = 300, MOTE_THUMBNAIL_SIDE = 96 };

typedef enum mote_shelf_kind {
  MOTE_SHELF_IMAGES,
  MOTE_SHELF_MODELS,
  MOTE_SHELF_SOUNDS,
  MOTE_SHELF_EFFECTS
} mote_shelf_kind;

typedef struct mote_shelf_item {
  char *name;        /* as the effect's file would write it */
  uint8_t *pixels;   /* an image's thumbnail: square, RGBA, not premultiplied */
  int columns, rows; /* the grid that other effects give an image, or 0 */
} mote_shelf_item;

typedef struct mote_shelf mote_shelf;

/* `wake` is called, on the shelf's thread, after each item. */
mote_shelf *mote_shelf_start(mote_shelf_kind kind, const char *effect_path, void (*wake)(void));
void mote_shelf_stop(mote_shelf *shelf); /* accepts NULL */
/* NULL past those that are ready. */
const mote_shelf_item *mote_shelf_at(mote_shelf *shelf, int index);

#endif

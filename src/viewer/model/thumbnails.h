/* Small pictures of effects and models. A thread makes those that are on show, and makes one again
 * when its file, or one that it names, is saved. So a long list costs no more than a short one. */
#ifndef MOTE_VIEWER_MODEL_THUMBNAILS_H
#define MOTE_VIEWER_MODEL_THUMBNAILS_H

#include "stage/stage.h"

enum { MOTE_THUMBNAIL_SIDE = 192, MOTE_THUMBNAILS_KEPT = 256 };

typedef struct mote_thumbnails mote_thumbnails;

typedef struct mote_thumbnail {
  uint8_t *pixels;  /* square RGBA, top row first; NULL until the file has loaded once */
  uint64_t version; /* differs for all different `pixels` */
  bool broken;      /* the file has errors, so any picture is of an earlier save */
} mote_thumbnail;

/* Both are called on the thumbnails' thread: `paint` to fill a picture, and `wake` after it. */
typedef struct mote_thumbnail_hooks {
  bool (*paint)(void *user, mote_stage *stage, uint8_t *pixels);
  void (*wake)(void);
  void *user;
} mote_thumbnail_hooks;

mote_thumbnails *mote_thumbnails_start(const mote_load_options *options,
                                       mote_thumbnail_hooks hooks);
void mote_thumbnails_stop(mote_thumbnails *thumbnails); /* accepts NULL */

/* Ask in every frame for each one that is on show; they are made in that order. The pixels last
 * until the frame ends. */
mote_thumbnail mote_thumbnails_get(mote_thumbnails *thumbnails, const char *path);
/* Drops the work on those that were not asked for. Returns how many of the rest are yet to come. */
int mote_thumbnails_end_frame(mote_thumbnails *thumbnails);

#endif

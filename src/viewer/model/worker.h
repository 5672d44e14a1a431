/* The thread that watches, loads, edits and simulates up to the instant on show, so that the
 * window never waits for any of that. */
#ifndef MOTE_VIEWER_MODEL_WORKER_H
#define MOTE_VIEWER_MODEL_WORKER_H

#include "edit/editor.h"
#include "viewer/model/stage_settings.h"

typedef struct mote_worker mote_worker;

typedef enum mote_order_kind {
  MOTE_ORDER_OPEN,
  MOTE_ORDER_PREVIEW,
  MOTE_ORDER_COMMIT,
  MOTE_ORDER_PREVIEW_ALL, /* these two are given by mote_worker_edit */
  MOTE_ORDER_COMMIT_ALL,
  MOTE_ORDER_CANCEL,
  MOTE_ORDER_SHOW_ALONE, /* the layer at the change's pointer, or with none the whole effect */
  MOTE_ORDER_UNDO,
  MOTE_ORDER_REDO,
  MOTE_ORDER_SAVE
} mote_order_kind;

/* A snapshot of the worker's editor, for the window. It holds a reference to each document. The
 * counters only grow, so the window finds what is new by comparing them with the last it saw. */
typedef struct mote_status {
  mote_loaded *good, *failed;
  unsigned orders_done;
  unsigned loads; /* good ones so far */
  bool can_undo, can_redo, unsaved;
  bool blank; /* the file has no text yet */
  char obstacle[sizeof((mote_buffer *)0)->obstacle];
  char rescue[1024]; /* the path of a copy of what is not saved, or "" */
  char notice[sizeof((mote_buffer *)0)->notice];
  unsigned notices; /* so far */
  mote_fault fault;
} mote_status;

/* A stage that has been simulated up to the settings' time. Whoever collects it owns it. */
typedef struct mote_delivery {
  mote_stage *stage; /* NULL when there is no new one */
  unsigned jump;     /* of the settings that it was built from */
  int halvings;      /* by which it had to be thinned */
} mote_delivery;

/* `wake` is called, on the worker's thread, when there is something to collect. */
mote_worker *mote_worker_start(const mote_load_options *options, void (*wake)(void));
/* Finishes the orders that are waiting, but not a stage that is being built. */
void mote_worker_stop(mote_worker *worker);

/* These copy what they are given. Each order returns what `orders_done` will be after it. */
void mote_worker_configure(mote_worker *worker, const mote_stage_settings *settings);
unsigned mote_worker_open(mote_worker *worker, const char *path,
                          const mote_stage_settings *settings);
unsigned mote_worker_order(mote_worker *worker, mote_order_kind kind, const mote_change *change);
unsigned mote_worker_edit(mote_worker *worker, bool commits, const mote_changes *changes);

/* Brings `status` up to date, and hands over any new stage. False if nothing is new. */
bool mote_worker_collect(mote_worker *worker, mote_status *status, mote_delivery *delivery);
void mote_status_clear(mote_status *status);

#endif

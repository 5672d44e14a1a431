/* Selecting and dragging in the picture. The geometry is in viewer/handles. */
#ifndef MOTE_VIEWER_PANELS_HANDLES_H
#define MOTE_VIEWER_PANELS_HANDLES_H

#include "edit/editor.h"
#include "viewer/handles/drag.h"
#include "viewer/outliner.h"

typedef enum mote_hold {
  MOTE_HOLD_NONE,
  MOTE_HOLD_WAITING, /* a handle is pressed, and the picture has yet to catch up with the file */
  MOTE_HOLD_STILL,
  MOTE_HOLD_MOVED,
  MOTE_HOLD_SPENT /* cancelled or refused, with the button still down */
} mote_hold;

/* The tools' settings, what is selected besides the tree's node, and the drag in hand. */
typedef struct mote_handles {
  mote_tool tool;
  mote_axes axes;
  bool snaps;
  mote_snap snap;
  bool shown;  /* something has been selected, and not let go of since */
  char *part;  /* or NULL for the node itself: the path of the selected subject */
  char *asked; /* or NULL: a key that was clicked in the inspector in this frame */
  int reveal;  /* frames for which the panels still bring the selection into view */
  mote_hold hold;
  mote_point pressed;
  mote_drag drag;
  mote_subjects subjects; /* these two are what the drag borrows */
  mote_loaded *loaded;
} mote_handles;

/* What the picture offers in one frame. It is empty while there is nothing to point at. */
typedef struct mote_offered {
  mote_subjects subjects;
  mote_showing showing;
  mote_gizmo gizmo;
  const mote_handle *handle; /* under the pointer, or NULL */
  mote_picks picks;          /* likewise */
} mote_offered;

void mote_handles_start(mote_handles *handles);
void mote_handles_stop(mote_handles *handles);
/* Tells them that the tree's selection has changed, or with false that there is none. */
void mote_handles_reset(mote_handles *handles, bool shown);
/* Selects what the key at `path` belongs to, if that has handles. */
void mote_handles_ask(mote_handles *handles, const char *path);

/* Deletes or duplicates the selected collider, force or the like. False if the command is the
 * tree's. */
bool mote_handles_take_command(mote_app *app, const mote_document *document,
                               mote_tree_command command);

/* Acts on the pointer, and draws them. The camera has the button unless this leaves a `hold`. */
void mote_handles_run(mote_app *app, mote_rect rect, mote_touch touch, bool clicked);

/* handles_look.c */
void mote_handles_draw(mote_app *app, const mote_offered *offered);

#endif

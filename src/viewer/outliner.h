/* What the tree and the timeline share: which groups and emitters are selected and folded, and the
 * commands that act on the selection. */
#ifndef MOTE_VIEWER_OUTLINER_H
#define MOTE_VIEWER_OUTLINER_H

#include "edit/tree.h"
#include "viewer/ui/im.h"

typedef struct mote_app mote_app;

typedef enum mote_tree_command {
  MOTE_COMMAND_COPY,
  MOTE_COMMAND_CUT,
  MOTE_COMMAND_PASTE,
  MOTE_COMMAND_DUPLICATE,
  MOTE_COMMAND_GROUP,
  MOTE_COMMAND_SELECT_ALL,
  MOTE_COMMAND_RENAME,
  MOTE_COMMAND_DELETE
} mote_tree_command;

/* Nodes are known by their paths, which outlast a reload. A zeroed one is ready for use. */
typedef struct mote_outliner {
  mote_strings also_selected; /* besides the app's `selected`, which the inspector shows */
  mote_strings folded;
  unsigned selections;      /* so far, so that a panel can tell when the selection has changed */
  unsigned selection_shown; /* the last that the tree has scrolled to */
  mote_tree_command waiting[16]; /* until the worker has caught up */
  int waiting_count;
  bool starts_renaming;
  struct {
    bool pressed, moving;
    mote_point from;
  } drag;
  mote_point menu_at;
} mote_outliner;

void mote_outliner_clear(mote_outliner *outliner);

/* A flag for each node, which lasts for this frame. */
bool *mote_outliner_selection(mote_app *app, const mote_effect *effect);
void mote_outliner_select(mote_app *app, const mote_effect *effect, const bool *chosen, int first);
/* As a click does: Ctrl adds or drops one, and Shift takes all from the last one to this. */
void mote_outliner_click(mote_app *app, const mote_effect *effect, int node);

/* For each node: whether it is a group whose members are left out. One that holds the selected node
 * stays open. */
bool *mote_outliner_folds(mote_app *app, const mote_effect *effect);
void mote_outliner_toggle_fold(mote_app *app, const mote_effect *effect, int node);

/* Where something new goes: into the selected group if that is open, or else after what is
 * selected.
 */
mote_tree_gap mote_outliner_gap(mote_app *app, const mote_effect *effect);
/* False, after saying so, if these are too many for one edit. */
bool mote_outliner_allows(mote_app *app, const mote_effect *effect, const bool *chosen);
/* The document to plan an edit from; NULL while an earlier edit is on its way. */
const mote_document *mote_outliner_document(const mote_app *app);
/* Makes the edit and selects what it leaves, or says why it is refused. It clears `edit`. */
void mote_outliner_commit(mote_app *app, mote_tree_edit *edit);

/* A command waits for the edits before it, so that a quick second Ctrl+D sees the first copy. */
void mote_outliner_command(mote_app *app, mote_tree_command command);
void mote_outliner_run_commands(mote_app *app); /* once a frame */

#endif

/* The parts of the tree of groups and emitters. */
#ifndef MOTE_VIEWER_PANELS_EMITTERS_H
#define MOTE_VIEWER_PANELS_EMITTERS_H

#include "viewer/panels/panels.h"

#define MOTE_TREE_INDENT 12.0f

/* The tree as it is drawn in this frame. */
typedef struct mote_tree_rows {
  const mote_document *document;
  const bool *chosen, *folds; /* for each node */
  mote_rect *rects;           /* for each node; empty for one in a folded group */
} mote_tree_rows;

int mote_tree_depth(const mote_effect *effect, int node);

/* A group or emitter that is about to be added. `name` is NULL for none. */
typedef struct mote_addition {
  const char *name, *json;
  bool is_preset;
} mote_addition;

/* Rows of a popup that is open. */
mote_addition mote_tree_offer_burst(mote_app *app);
mote_addition mote_tree_offer_presets(mote_app *app);
/* Starts `edit` with it, so that its path is the first of `edit->after`. */
void mote_tree_plan_addition(mote_app *app, const mote_document *document, mote_tree_gap gap,
                             mote_addition addition, mote_tree_edit *edit);

/* The popups of the `+` button and of a right click. */
void mote_tree_offer_additions(mote_app *app, const mote_document *document, mote_rect anchor);
void mote_tree_offer_commands(mote_app *app, const mote_document *document);
/* Rows for an effect that has nothing in it yet. Returns whether to open the `+` popup. */
bool mote_tree_offer_start(mote_app *app, const mote_document *document);

/* Once the rows are drawn: shows where the selection would land, and moves it on the release. */
void mote_tree_drag(mote_app *app, const mote_tree_rows *rows);

#endif

/* Keeps the inspector and the picture on the same collider, force, shape or model. */
#include "viewer/inspector/inspector.h"

#include <string.h>

enum { REVEALED_ROWS = 7 };

void mote_property_share_selection(const mote_property *property, mote_rect row, bool folds) {
  mote_app *app = property->app;
  const mote_handles *handles = &app->handles;
  if (mote_im_hovers(row) && app->ui.input.buttons[MOTE_BUTTON_LEFT]) {
    mote_handles_ask(&app->handles, property->path);
  }
  if (!handles->shown || !handles->part || !mote_path_is_within(handles->part, property->path)) {
    return;
  }
  if (handles->reveal && folds) {
    mote_im_remember(mote_property_id(property, "fold"), true);
  }
  if (strcmp(handles->part, property->path) == 0) {
    mote_im_fill(mote_inset(row, -4, 0), MOTE_INK_SELECTION, MOTE_ROUNDING);
    if (handles->reveal) {
      row.height *= folds ? REVEALED_ROWS : 1;
      mote_im_scroll_to(row);
    }
  }
}

/* The state that the panels share, and the actions that both buttons and keys perform. */
#ifndef MOTE_VIEWER_APP_H
#define MOTE_VIEWER_APP_H

#include "stage/painter.h"
#include "viewer/cues.h"
#include "viewer/gallery.h"
#include "viewer/model/auto_quality.h"
#include "viewer/model/exporter.h"
#include "viewer/model/file_list.h"
#include "viewer/model/library.h"
#include "viewer/model/playback.h"
#include "viewer/outliner.h"
#include "viewer/panels/handles.h"
#include "viewer/ui/ui.h"
#include "viewer/window.h"

typedef enum mote_dock_tab {
  MOTE_TAB_TIMELINE,
  MOTE_TAB_STATISTICS,
  MOTE_TAB_PROBLEMS
} mote_dock_tab;
typedef enum mote_inspector_tab {
  MOTE_TAB_EMITTER,
  MOTE_TAB_STAGE,
  MOTE_TAB_FILE
} mote_inspector_tab;

/* Seconds, smoothed over recent frames. */
typedef struct mote_costs {
  double simulation, drawing, interval;
  size_t draw_calls;
  double overdraw; /* while the heat map is on */
} mote_costs;

/* Everything that the window's thread keeps from one frame to the next. The panels are drawn anew
 * from it each frame. Only that thread touches it; `playback`, `library`, `gallery`, `audio` and
 * the picker's list each talk to a thread of their own. */
typedef struct mote_app {
  mote_window *window;
  const mote_load_options *loading;
  mote_ui ui;
  mote_gallery *gallery;
  mote_playback playback;
  mote_library *library;
  mote_listing listing;
  mote_audio *audio;
  mote_cue_player cues;
  mote_exporter exporter;
  mote_auto_quality auto_quality; /* its budget is 0 without --target-fps */
  mote_costs costs;

  /* The picture. */
  mote_rect viewport;
  mote_fill_budget fill;
  mote_paint_backdrop backdrop;
  bool grid_toggled, outlines, overdraw;
  mote_handles handles;
  struct {
    bool on;        /* a drag carries the effect about, and not the camera */
    unsigned order; /* the last that was given before the effect was carried */
  } preview;
  bool silenced, wants_screenshot, quitting;

  /* The panels. */
  bool panels, help;
  float sidebar_width, inspector_width, dock_height;
  mote_dock_tab dock_tab;
  mote_inspector_tab inspector_tab;
  char *selected; /* a node's path, or NULL for the first emitter */
  mote_outliner outliner;
  struct mote_timeline *timeline;
  bool naming_new_effect;  /* asks the toolbar to open that popup */
  const char *home_folder; /* for a new effect while none of the user's is open; or NULL */
  char library_search[64], key_search[64];
  struct {
    const struct mote_key_hits *hits; /* while the rows of a key that was found are being drawn */
    unsigned shown;                   /* a bit for each hit that has had a row */
    bool reveals;                     /* the next row that is a hit is scrolled to */
  } search;
  bool reveal_open_file, library_as_list;
  double ruler_begin, ruler_length; /* seconds; a length of 0 suits the effect */
  struct {
    mote_file_list *file_list;
    const mote_file_list_item *chosen; /* in this frame */
    char search[64];
  } picker;

  /* The values that were last asked for, shown until the worker has them. */
  struct {
    mote_changes changes;
    unsigned order;
    bool dragging;
    bool cancelled; /* by Esc: the drag asks for nothing more until the button is let go */
  } pending;

  struct {
    char text[600];
    double until;
  } toast;
} mote_app;

void mote_app_open(mote_app *app, const char *path, double time);
/* Opens the effect that is `steps` further down the list. */
void mote_app_browse(mote_app *app, int steps);
bool mote_app_lists(const mote_app *app, const mote_listed *listed); /* by the search */
void mote_app_say(mote_app *app, const char *format, ...) MOTE_PRINTF(2, 3);

/* Paths are those of the merged tree. */
void mote_app_set(mote_app *app, mote_phase phase, const char *path, const char *value);
void mote_app_change(mote_app *app, mote_change_kind kind, const char *path, const char *value);
/* Several changes as one step of the history. Each call gives the whole edit so far, measured from
 * the start of the drag, and takes the place of the preview before it. It may be made in every
 * frame: a preview that repeats the last one costs nothing. The caller keeps `changes`. */
void mote_app_edit(mote_app *app, mote_phase phase, const mote_changes *changes);
/* The value that is on its way to `path`, or NULL. */
const char *mote_app_pending(const mote_app *app, const char *path);
/* Commits a drag whose control went away under it. */
void mote_app_end_drag(mote_app *app);
/* Takes back the previews of a drag. Esc does this to any drag. */
void mote_app_cancel_drag(mote_app *app);

void mote_app_select(mote_app *app, const char *node_path);
int mote_app_selected_node(const mote_app *app, const mote_effect *effect);
bool mote_app_shows_grid(const mote_app *app);
void mote_app_toggle_loop(mote_app *app);
/* The diagnostics to list: those of a failed load, or else with the lints if they are ready. */
const mote_report *mote_app_report(const mote_app *app);

#endif

#include "viewer/app.h"

#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOAST_SECONDS 2.5
#define READING_SPEED 20.0 /* characters a second */
#define FIRST_LOOP_SECONDS 2.0

static void replace_text(char **text, const char *with) {
  char *copy = with ? mote_heap_format("%s", with) : NULL;
  free(*text);
  *text = copy;
}

void mote_app_open(mote_app *app, const char *path, double time) {
  mote_app_end_drag(app);
  mote_playback_open(&app->playback, path, time);
  mote_library_focus(app->library, app->playback.path);
  mote_loaded_assign(&app->listing.linted, NULL);
  mote_app_select(app, NULL);
  mote_outliner_clear(&app->outliner);
  app->ruler_begin = app->ruler_length = 0;
  app->reveal_open_file = true;
  char *title = mote_heap_format("%s - mote", mote_path_name(app->playback.path));
  mote_window_set_title(app->window, title);
  free(title);
}

bool mote_app_lists(const mote_app *app, const mote_listed *listed) {
  return mote_ui_matches(mote_path_name(listed->path), app->library_search) ||
         mote_ui_matches(listed->summary, app->library_search);
}

void mote_app_browse(mote_app *app, int steps) {
  const mote_listing *listing = &app->listing;
  long count = (long)listing->count;
  long at = -1;
  for (long i = 0; app->playback.path && i < count; i++) {
    at = strcmp(listing->items[i].path, app->playback.path) == 0 ? i : at;
  }
  for (at += steps; at >= 0 && at < count; at += steps) {
    if (mote_app_lists(app, &listing->items[at])) {
      mote_app_open(app, listing->items[at].path, 0);
      return;
    }
  }
}

void mote_app_say(mote_app *app, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(app->toast.text, sizeof app->toast.text, format, arguments);
  va_end(arguments);
  app->toast.until = app->ui.now + TOAST_SECONDS + (double)strlen(app->toast.text) / READING_SPEED;
}

void mote_app_set(mote_app *app, mote_phase phase, const char *path, const char *value) {
  if (phase == MOTE_PHASE_NONE || app->pending.cancelled) {
    return;
  }
  app->pending.dragging = phase == MOTE_PHASE_PREVIEW;
  mote_playback_order(&app->playback,
                      app->pending.dragging ? MOTE_ORDER_PREVIEW : MOTE_ORDER_COMMIT,
                      &(mote_change){MOTE_CHANGE_SET, path, value});
  mote_changes asked = {0}; /* before the old ones go, since `value` may be one of them */
  mote_changes_add(&asked, MOTE_CHANGE_SET, path, value);
  mote_changes_clear(&app->pending.changes);
  app->pending.changes = asked;
  app->pending.order = app->playback.orders_given;
}

void mote_app_edit(mote_app *app, mote_phase phase, const mote_changes *changes) {
  bool repeats = phase == MOTE_PHASE_PREVIEW && app->pending.dragging &&
                 mote_changes_equal(changes, &app->pending.changes);
  if (phase == MOTE_PHASE_NONE || app->pending.cancelled || repeats) {
    return;
  }
  app->pending.dragging = phase == MOTE_PHASE_PREVIEW;
  app->pending.order = app->playback.orders_given =
      mote_worker_edit(app->playback.worker, phase == MOTE_PHASE_COMMIT, changes);
  mote_changes_assign(&app->pending.changes, changes);
}

void mote_app_change(mote_app *app, mote_change_kind kind, const char *path, const char *value) {
  mote_playback_order(&app->playback, MOTE_ORDER_COMMIT, &(mote_change){kind, path, value});
}

const char *mote_app_pending(const mote_app *app, const char *path) {
  bool under_way = app->pending.dragging || app->playback.status.orders_done < app->pending.order;
  for (size_t i = app->pending.changes.count; under_way && i-- > 0;) {
    const mote_change *change = &app->pending.changes.items[i];
    if (strcmp(change->pointer, path) == 0) {
      return change->kind == MOTE_CHANGE_SET ? change->value : NULL;
    }
  }
  return NULL;
}

void mote_app_cancel_drag(mote_app *app) {
  if (app->pending.dragging) {
    app->pending.dragging = false;
    app->pending.cancelled = true;
    mote_changes_clear(&app->pending.changes);
    mote_playback_order(&app->playback, MOTE_ORDER_CANCEL, NULL);
  }
}

void mote_app_end_drag(mote_app *app) {
  app->pending.cancelled = false;
  if (app->pending.dragging) {
    app->pending.dragging = false;
    mote_playback_order(&app->playback, MOTE_ORDER_COMMIT, NULL);
  }
}

void mote_app_select(mote_app *app, const char *node_path) {
  replace_text(&app->selected, node_path);
  mote_strings_clear(&app->outliner.also_selected);
  app->outliner.selections++;
  mote_handles_reset(&app->handles, node_path);
  app->inspector_tab = node_path ? MOTE_TAB_EMITTER : app->inspector_tab;
  app->playback.changed |= app->outlines;
}

int mote_app_selected_node(const mote_app *app, const mote_effect *effect) {
  for (int i = 0; app->selected && i < effect->node_count; i++) {
    if (strcmp(effect->nodes[i].path, app->selected) == 0) {
      return i;
    }
  }
  return effect->emitter_count ? effect->emitters[0].node : 0;
}

bool mote_app_shows_grid(const mote_app *app) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  const mote_stage_def *stage = effect ? effect->stage : NULL;
  bool dressed = stage && (stage->ground || stage->model_count);
  return dressed == app->grid_toggled;
}

void mote_app_toggle_loop(mote_app *app) {
  mote_transport *transport = &app->playback.transport;
  bool looped = mote_transport_loops(transport);
  transport->loop_begin = looped ? 0 : transport->time;
  transport->loop_end = looped ? 0 : transport->time + FIRST_LOOP_SECONDS;
}

const mote_report *mote_app_report(const mote_app *app) {
  const mote_status *status = &app->playback.status;
  const mote_loaded *linted = app->listing.linted;
  if (status->orders_done < app->playback.opening_order) {
    return NULL;
  }
  bool lints_fit = linted && linted->document->effect && !status->unsaved;
  const mote_loaded *loaded = status->failed ? status->failed : lints_fit ? linted : status->good;
  return loaded ? loaded->document->report : NULL;
}

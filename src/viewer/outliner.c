#include "viewer/outliner.h"

#include "edit/clip.h"
#include "edit/values.h"
#include "viewer/panels/timeline.h"

#include <stdlib.h>
#include <string.h>

void mote_outliner_clear(mote_outliner *outliner) {
  mote_strings_clear(&outliner->also_selected);
  mote_strings_clear(&outliner->folded);
  *outliner = (mote_outliner){.selections = outliner->selections + 1};
}

static bool *flags_of(mote_app *app, const mote_effect *effect, const mote_strings *paths) {
  bool *flags = MOTE_ARENA_NEW(&app->ui.frame, bool, (size_t)effect->node_count);
  if (!flags) {
    mote_heap_exhausted();
  }
  /* The paths are mostly in the order of the nodes, so each search starts where the last ended. */
  int node = 0;
  for (size_t i = 0; paths && i < paths->count; i++) {
    for (int tries = 0; tries < effect->node_count; tries++) {
      if (strcmp(effect->nodes[node].path, paths->items[i]) == 0) {
        flags[node] = true;
        break;
      }
      node = (node + 1) % effect->node_count;
    }
  }
  return flags;
}

bool *mote_outliner_selection(mote_app *app, const mote_effect *effect) {
  bool *chosen = flags_of(app, effect, &app->outliner.also_selected);
  chosen[mote_app_selected_node(app, effect)] = true;
  return chosen;
}

void mote_outliner_select(mote_app *app, const mote_effect *effect, const bool *chosen, int first) {
  mote_app_select(app, effect->nodes[first].path);
  for (int node = 0; node < effect->node_count; node++) {
    if (chosen[node] && node != first) {
      mote_strings_add(&app->outliner.also_selected, effect->nodes[node].path);
    }
  }
}

void mote_outliner_click(mote_app *app, const mote_effect *effect, int node) {
  const mote_im_input *input = &app->ui.input;
  bool *chosen =
      input->control ? mote_outliner_selection(app, effect) : flags_of(app, effect, NULL);
  int first = input->shift ? mote_app_selected_node(app, effect) : node;
  if (input->shift) {
    const bool *folds = mote_outliner_folds(app, effect);
    int last = node > first ? node : first;
    for (int i = node < first ? node : first; i <= last;
         i = folds[i] ? effect->nodes[i].end : i + 1) {
      chosen[i] = true;
    }
  } else if (chosen[node]) {
    chosen[node] = false;
    const bool *other = memchr(chosen, true, (size_t)effect->node_count);
    first = other ? (int)(other - chosen) : node;
  }
  mote_outliner_select(app, effect, chosen, first);
}

bool *mote_outliner_folds(mote_app *app, const mote_effect *effect) {
  bool *folds = flags_of(app, effect, &app->outliner.folded);
  int selected = app->selected ? mote_node_find(effect, app->selected) : -1;
  for (int up = selected < 0 ? -1 : effect->nodes[selected].parent; up >= 0;
       up = effect->nodes[up].parent) {
    folds[up] = false;
  }
  return folds;
}

void mote_outliner_toggle_fold(mote_app *app, const mote_effect *effect, int node) {
  bool *folds = mote_outliner_folds(app, effect);
  folds[node] = !folds[node];
  if (folds[node] && mote_node_is_within(effect, mote_app_selected_node(app, effect), node)) {
    mote_app_select(app, effect->nodes[node].path);
  }
  mote_strings_clear(&app->outliner.folded);
  for (int i = 0; i < effect->node_count; i++) {
    if (folds[i]) {
      mote_strings_add(&app->outliner.folded, effect->nodes[i].path);
    }
  }
}

mote_tree_gap mote_outliner_gap(mote_app *app, const mote_effect *effect) {
  int node = mote_app_selected_node(app, effect);
  return !app->selected                           ? (mote_tree_gap){0, -1}
         : mote_outliner_folds(app, effect)[node] ? mote_tree_gap_after(effect, node)
                                                  : mote_tree_gap_for(effect, node);
}

const mote_document *mote_outliner_document(const mote_app *app) {
  const mote_playback *playback = &app->playback;
  return playback->status.orders_done == playback->orders_given ? mote_playback_document(playback)
                                                                : NULL;
}

/* The old paths stay, so that Undo finds them too. */
static void follow(mote_app *app, const mote_tree_edit *edit, mote_strings *paths) {
  for (size_t i = 0, count = paths->count; i < count; i++) {
    const char *now = mote_tree_path_after(&app->ui.frame, edit, paths->items[i]);
    if (!mote_playback_lists(paths, now)) {
      mote_strings_add(paths, now);
    }
  }
}

void mote_outliner_commit(mote_app *app, mote_tree_edit *edit) {
  mote_playback *playback = &app->playback;
  if (playback->status.failed && edit->changes.count) {
    mote_tree_edit_clear(edit);
    mote_tree_refuse(edit, "Not changed: mend the file's errors first.");
  }
  if (edit->message) {
    mote_app_say(app, "%s", mote_ui_plain(&app->ui, edit->message));
  }
  if (edit->changes.count) {
    /* The camera was framed on nothing. */
    playback->settings.framing += !mote_playback_document(playback)->effect->emitter_count;
    mote_playback_sync(playback);
    mote_app_edit(app, MOTE_PHASE_COMMIT, &edit->changes);
    follow(app, edit, &playback->muted);
    follow(app, edit, &playback->soloed);
    follow(app, edit, &app->outliner.folded);
  }
  for (size_t i = 0; edit->changes.count && i < edit->after.count; i++) {
    if (i == 0) {
      mote_app_select(app, edit->after.items[0]);
    } else if (!mote_node_path_from(edit->after.items[0], edit->after.items[i])) {
      mote_strings_add(&app->outliner.also_selected, edit->after.items[i]);
    }
  }
  mote_tree_edit_clear(edit);
}

static void copy(mote_app *app, const mote_document *document, const bool *chosen) {
  char *text = mote_clip_copy(document, chosen);
  if (text) {
    mote_window_set_clipboard(text);
    mote_app_say(app, "Copied. " MOTE_CTRL "+V pastes it here or in another effect.");
  }
  free(text);
}

/* The member after the first that goes, or else the one before, or else their group. */
static int neighbour_of(const mote_effect *effect, const bool *chosen) {
  int first = 0;
  while (first < effect->node_count && !mote_tree_leads(effect, chosen, first)) {
    first++;
  }
  int group = first && first < effect->node_count ? effect->nodes[first].parent : 0;
  int best = group;
  for (int node = group + 1; node < effect->nodes[group].end && best < first;
       node = effect->nodes[node].end) {
    best = chosen[node] ? best : node;
  }
  return best;
}

bool mote_outliner_allows(mote_app *app, const mote_effect *effect, const bool *chosen) {
  int count = 0;
  for (int node = 0; node < effect->node_count; node++) {
    count +=
        mote_tree_leads(effect, chosen, node) || (chosen[0] && effect->nodes[node].parent == 0);
  }
  if (count > MOTE_TREE_MOST_AT_ONCE) {
    mote_app_say(app, "Select at most %d at once.", MOTE_TREE_MOST_AT_ONCE);
  }
  return count <= MOTE_TREE_MOST_AT_ONCE;
}

static void run(mote_app *app, const mote_document *document, mote_tree_command command) {
  const mote_effect *effect = document->effect;
  bool *chosen = mote_outliner_selection(app, effect);
  mote_tree_edit edit = {0};
  if (mote_handles_take_command(app, document, command) ||
      (command == MOTE_COMMAND_DELETE && mote_timeline_remove_picked(app, document))) {
    return;
  }
  bool takes_all = command != MOTE_COMMAND_PASTE && command != MOTE_COMMAND_RENAME &&
                   command != MOTE_COMMAND_SELECT_ALL;
  if (takes_all && !mote_outliner_allows(app, effect, chosen)) {
    return;
  }
  if (command == MOTE_COMMAND_COPY || command == MOTE_COMMAND_CUT) {
    copy(app, document, chosen);
  }
  switch (command) {
  case MOTE_COMMAND_COPY: break;
  case MOTE_COMMAND_CUT:
  case MOTE_COMMAND_DELETE:
    mote_tree_remove(&edit, document, chosen);
    mote_app_select(app, effect->nodes[neighbour_of(effect, chosen)].path);
    break;
  case MOTE_COMMAND_PASTE:
    mote_clip_paste(&edit, document, mote_outliner_gap(app, effect), mote_window_clipboard(),
                    app->loading);
    break;
  case MOTE_COMMAND_DUPLICATE: mote_clip_duplicate(&edit, document, chosen); break;
  case MOTE_COMMAND_GROUP: mote_tree_group(&edit, document, chosen); break;
  case MOTE_COMMAND_SELECT_ALL:
    for (int node = 0; node < effect->node_count; node++) {
      chosen[node] = effect->nodes[node].parent == 0;
    }
    mote_outliner_select(app, effect, chosen, effect->node_count > 1);
    break;
  case MOTE_COMMAND_RENAME: app->outliner.starts_renaming = true; break;
  }
  mote_outliner_commit(app, &edit);
}

void mote_outliner_command(mote_app *app, mote_tree_command command) {
  mote_outliner *outliner = &app->outliner;
  /* With the panels hidden, nothing shows what a command would act on. */
  if (app->panels && mote_playback_document(&app->playback) &&
      outliner->waiting_count < (int)MOTE_COUNT_OF(outliner->waiting)) {
    outliner->waiting[outliner->waiting_count++] = command;
    mote_ui_wake_at(&app->ui, app->ui.now);
  }
}

void mote_outliner_run_commands(mote_app *app) {
  mote_outliner *outliner = &app->outliner;
  outliner->starts_renaming = false;
  for (const mote_document *document;
       outliner->waiting_count && (document = mote_outliner_document(app));) {
    mote_tree_command command = outliner->waiting[0];
    memmove(outliner->waiting, outliner->waiting + 1,
            (size_t)--outliner->waiting_count * sizeof command);
    run(app, document, command);
  }
}

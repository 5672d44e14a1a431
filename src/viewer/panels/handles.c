#include "viewer/panels/panels.h"

#include <stdlib.h>
#include <string.h>

enum { REVEALING_FRAMES = 3 }; /* a panel knows its new height a frame late */

static void set_path(char **path, const char *to) {
  char *copy = to ? mote_heap_format("%s", to) : NULL;
  free(*path);
  *path = copy;
}

static void let_go(mote_handles *handles, mote_hold next) {
  mote_drag_end(&handles->drag);
  mote_subjects_clear(&handles->subjects);
  mote_loaded_assign(&handles->loaded, NULL);
  handles->hold = next;
}

void mote_handles_start(mote_handles *handles) {
  *handles = (mote_handles){.snap = {.metres = -1, .degrees = 15, .factor = 0.1}};
}

void mote_handles_stop(mote_handles *handles) {
  let_go(handles, MOTE_HOLD_NONE);
  free(handles->part);
  free(handles->asked);
}

void mote_handles_reset(mote_handles *handles, bool shown) {
  set_path(&handles->part, NULL);
  handles->shown = shown;
}

void mote_handles_ask(mote_handles *handles, const char *path) { set_path(&handles->asked, path); }

/* ---- Selecting ---- */

static void select_subject(mote_app *app, const mote_subject *subject) {
  mote_handles *handles = &app->handles;
  if (subject && subject->node >= 0) {
    mote_app_select(app, mote_playback_effect(&app->playback)->nodes[subject->node].path);
  } else if (subject) {
    app->inspector_tab = MOTE_TAB_STAGE;
  }
  mote_handles_reset(handles, subject);
  handles->reveal = subject ? REVEALING_FRAMES : 0;
  if (subject && !mote_subject_is_node(subject)) {
    set_path(&handles->part, subject->path);
    app->key_search[0] = '\0';
  }
}

/* With Ctrl or Shift, a click adds a group or emitter to the selection, or drops it. */
static void click(mote_app *app, const mote_showing *showing) {
  const mote_im_input *input = &app->ui.input;
  const mote_effect *effect = mote_playback_effect(&app->playback);
  mote_picks picks = mote_picks_at(showing, app->playback.stage, input->pointer);
  if (!showing->selected || !(input->control || input->shift)) {
    select_subject(app, mote_picks_next(&picks, showing->selected));
  } else if (picks.count && picks.items[0]->node >= 0) {
    int node = picks.items[0]->node;
    bool *chosen = mote_outliner_selection(app, effect);
    chosen[node] = !chosen[node];
    const bool *first =
        chosen[node] ? &chosen[node] : memchr(chosen, true, (size_t)effect->node_count);
    mote_outliner_select(app, effect, chosen, first ? (int)(first - chosen) : node);
  }
}

static void duplicate_entry(mote_app *app, const mote_item *entry) {
  const char *part = app->handles.part;
  const char *list =
      mote_keep_format(&app->ui.frame, "%.*s", (int)(strrchr(part, '/') - part), part);
  mote_text json = {0};
  int copy = 0;
  for (int i = 0; i < entry->parent->count; i++) {
    mote_text_add(&json, i ? ", " : "[");
    mote_item_json(entry->parent->children[i], &json);
    if (entry->parent->children[i] == entry) {
      mote_text_add(&json, ", ");
      mote_item_json(entry, &json);
      copy = i + 1;
    }
  }
  mote_text_add(&json, "]");
  const cJSON *longer = mote_value_parse(&app->ui.frame, mote_keep(&app->ui.frame, &json));
  mote_app_change(app, MOTE_CHANGE_SET, list, mote_value_text(&app->ui.frame, longer));
  set_path(&app->handles.part, mote_pointer_index(&app->ui.frame, list, copy));
  mote_app_say(app,
               "Duplicated. The copy is selected, and lies on the original until you move it.");
}

bool mote_handles_take_command(mote_app *app, const mote_document *document,
                               mote_tree_command command) {
  const char *part = app->handles.shown ? app->handles.part : NULL;
  const mote_item *item = part ? mote_item_find(document->root, part) : NULL;
  bool is_entry = item && mote_item_is(item->parent, MOTE_ITEM_LIST);
  if (!part || (command != MOTE_COMMAND_DELETE && command != MOTE_COMMAND_CUT &&
                command != MOTE_COMMAND_DUPLICATE)) {
    return false;
  }
  if (command == MOTE_COMMAND_DELETE && (is_entry || mote_item_is(item, MOTE_ITEM_OBJECT))) {
    mote_app_change(app, MOTE_CHANGE_REMOVE, part, NULL);
    mote_handles_reset(&app->handles, !mote_path_is_within(part, "stage"));
  } else if (command == MOTE_COMMAND_DUPLICATE && is_entry) {
    duplicate_entry(app, item);
  } else {
    mote_app_say(app, "Not changed: that cannot be done to this selection. To do it to an emitter, "
                      "click that in the tree.");
  }
  return true;
}

static bool has_key_at(const mote_subject *subject, const char *path) {
  for (size_t i = 0; i < subject->key_count; i++) {
    if (mote_path_is_within(path, subject->keys[i].path)) {
      return true;
    }
  }
  return false;
}

/* A key with no handle, such as a colour, does not put handles in the way of the picture. */
static void follow_inspector(mote_handles *handles, const mote_subjects *subjects) {
  const mote_subject *subject = mote_subjects_find(subjects, handles->asked);
  if (subject) {
    bool is_node = mote_subject_is_node(subject);
    set_path(&handles->part, is_node ? NULL : subject->path);
    handles->shown |= !is_node || has_key_at(subject, handles->asked) ||
                      has_key_at(mote_subject_knobbed(subject), handles->asked);
  }
}

static const mote_subject *selected_in(const mote_app *app, const mote_subjects *subjects) {
  const char *part = app->handles.part;
  if (!app->handles.shown || !subjects->count) {
    return NULL;
  }
  int node = mote_app_selected_node(app, mote_playback_effect(&app->playback));
  const mote_subject *subject = part ? mote_subjects_find(subjects, part) : NULL;
  if (part && (!subject || subject->node < 0 || subject->node == node)) {
    return subject;
  }
  for (subject = subjects->items; subject->node != node;) {
    subject++;
  }
  return subject;
}

static const bool *muted_nodes(mote_app *app) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  bool *muted = effect ? MOTE_ARENA_NEW(&app->ui.frame, bool, (size_t)effect->node_count) : NULL;
  for (int i = 0; muted && i < effect->node_count; i++) {
    muted[i] = effect->nodes[i].emitter >= 0 && !mote_playback_shows(&app->playback, effect, i);
  }
  return muted;
}

/* An end of the selected beam, line or capsule can be dragged without selecting it first. */
static const mote_subject *point_in_reach(const mote_offered *offered) {
  const mote_subject *first = offered->picks.count ? offered->picks.items[0] : NULL;
  return first && first->is_point && first != offered->showing.selected &&
                 mote_showing_is_related(&offered->showing, first)
             ? first
             : NULL;
}

static void offer(mote_app *app, mote_offered *offered, const mote_point *pointer) {
  const mote_handles *handles = &app->handles;
  offered->showing.selected = selected_in(app, &offered->subjects);
  mote_gizmo_lay_out(&offered->gizmo, &offered->showing, handles->tool, handles->axes);
  offered->handle = pointer ? mote_gizmo_hit(&offered->gizmo, *pointer) : NULL;
  offered->picks = pointer ? mote_picks_at(&offered->showing, NULL, *pointer) : (mote_picks){0};
  /* It comes before the arrows and rings that it lies on, but not before the knobs and middle. */
  if (offered->handle && !offered->handle->key && offered->handle->axis >= 0 &&
      point_in_reach(offered)) {
    offered->handle = NULL;
  }
}

/* ---- Dragging ---- */

static bool picture_is_current(const mote_playback *playback) {
  const mote_document *document = mote_playback_document(playback);
  return document && playback->status.orders_done == playback->orders_given &&
         document->effect == mote_playback_effect(playback);
}

/* The other selected nodes, less any that would be moved twice, or would move the first. */
static void bring_others(mote_app *app, const mote_subject *first) {
  mote_subjects *subjects = &app->handles.subjects;
  const bool *chosen = mote_outliner_selection(app, mote_playback_effect(&app->playback));
  const mote_subject **others =
      MOTE_ARENA_NEW(&subjects->arena, const mote_subject *, subjects->count);
  size_t count = 0;
  for (size_t i = 0; others && i < subjects->count; i++) {
    const mote_subject *it = &subjects->items[i];
    if (mote_subject_is_node(it) && chosen[it->node] &&
        !mote_path_is_within(it->path, first->path) &&
        !mote_path_is_within(first->path, it->path) &&
        !(count && mote_path_is_within(it->path, others[count - 1]->path))) {
      others[count++] = it;
    }
  }
  mote_drag_bring(&app->handles.drag, others, count);
}

/* The drag has subjects of its own, since it outlasts the frame. */
static void take_hold(mote_app *app, const mote_offered *seen) {
  mote_handles *handles = &app->handles;
  mote_offered *held = mote_heap_array(1, sizeof *held);
  held->subjects = handles->subjects = mote_subjects_list(app->playback.stage);
  held->showing = seen->showing;
  held->showing.subjects = &held->subjects;
  offer(app, held, &handles->pressed);
  const mote_subject *point = held->handle ? NULL : point_in_reach(held);
  if (point) {
    held->showing.selected = point;
    mote_gizmo_lay_out(&held->gizmo, &held->showing, MOTE_TOOL_MOVE, handles->axes);
    held->handle = mote_gizmo_hit(&held->gizmo, handles->pressed);
  }
  if (held->handle) {
    mote_loaded_assign(&handles->loaded, app->playback.status.good);
    mote_drag_begin(&handles->drag, held->handle, &held->showing.lens,
                    handles->loaded->document->root, handles->pressed);
    if (mote_subject_is_node(held->handle->subject)) {
      bring_others(app, held->handle->subject);
    }
    handles->hold = MOTE_HOLD_STILL;
  } else {
    let_go(handles, MOTE_HOLD_SPENT);
  }
  free(held);
}

static void carry(mote_app *app, bool released) {
  mote_handles *handles = &app->handles;
  const mote_im_input *input = &app->ui.input;
  const mote_rewrite *rewrite = &handles->drag.rewrite;
  if (handles->hold == MOTE_HOLD_STILL &&
      mote_point_distance(input->pointer, handles->pressed) < MOTE_CLICK_REACH) {
    return;
  }
  if (rewrite->refusal) {
    mote_app_say(app, "Not changed: %s. Edit it in the inspector.", rewrite->refusal);
    let_go(handles, MOTE_HOLD_SPENT);
    return;
  }
  handles->hold = MOTE_HOLD_MOVED;
  mote_drag_follow(&handles->drag, input->pointer, input->shift,
                   handles->snaps != input->control ? handles->snap : (mote_snap){0});
  mote_app_edit(app, released ? MOTE_PHASE_COMMIT : MOTE_PHASE_PREVIEW, &rewrite->changes);
}

static void act(mote_app *app, const mote_offered *offered, mote_touch touch) {
  mote_handles *handles = &app->handles;
  if (touch.pressed && touch.button == MOTE_BUTTON_LEFT &&
      (offered->handle || point_in_reach(offered))) {
    handles->hold = MOTE_HOLD_WAITING;
    handles->pressed = app->ui.input.pointer;
  }
  if (handles->hold && (app->pending.cancelled || !offered->showing.selected)) {
    let_go(handles, MOTE_HOLD_SPENT);
  }
  if (handles->hold == MOTE_HOLD_WAITING && picture_is_current(&app->playback)) {
    take_hold(app, offered);
  }
  if (handles->hold == MOTE_HOLD_STILL || handles->hold == MOTE_HOLD_MOVED) {
    carry(app, !touch.held);
  }
}

void mote_handles_run(mote_app *app, mote_rect rect, mote_touch touch, bool clicked) {
  mote_handles *handles = &app->handles;
  mote_point pointer = app->ui.input.pointer;
  mote_view view = mote_stage_view(app->playback.stage);
  mote_offered *offered = mote_heap_array(1, sizeof *offered);
  handles->reveal -= handles->reveal > 0;
  if (app->panels && !app->preview.on && !app->help && !app->exporter.open &&
      (handles->shown || handles->asked || touch.hovered || touch.held)) {
    offered->subjects = mote_subjects_list(app->playback.stage);
  }
  offered->showing = (mote_showing){&offered->subjects, NULL, mote_lens_make(&view, rect),
                                    app->outlines, muted_nodes(app)};
  if (handles->asked) {
    follow_inspector(handles, &offered->subjects);
    set_path(&handles->asked, NULL);
  }
  bool points = touch.pressed || (touch.hovered && !touch.held);
  offer(app, offered, points ? &pointer : NULL);
  act(app, offered, touch);
  /* The middle of a gizmo covers the markers that a further click should reach. */
  bool on_middle = !offered->handle || (!offered->handle->key && offered->handle->axis < 0);
  if (clicked && offered->subjects.count && on_middle && handles->hold < MOTE_HOLD_MOVED) {
    click(app, &offered->showing);
    offer(app, offered, &pointer);
  }
  if (!touch.held) {
    let_go(handles, MOTE_HOLD_NONE);
  }
  mote_handles_draw(app, offered);
  mote_subjects_clear(&offered->subjects);
  free(offered);
}

/* The pointer on the timeline's tracks: picking bars, bursts and cues, and dragging them. */
#include "viewer/panels/timeline.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

#define DRAG_THRESHOLD 3.0f
#define GRID_POINTS 4.0f /* the least between two values that a drag snaps to */
#define MAGNET_POINTS 5.0f
#define FINEST 0.001 /* seconds */

mote_timeline *mote_timeline_create(void) { return mote_heap_array(1, sizeof(mote_timeline)); }

static void drop_picks(mote_timeline *timeline) {
  while (timeline->pick_count) {
    free(timeline->picks[--timeline->pick_count].path);
  }
  free(timeline->picks);
  timeline->picks = NULL;
}

static void end_gesture(mote_timeline *timeline, mote_track_gesture next) {
  mote_loaded_assign(&timeline->origin, NULL);
  free(timeline->marks);
  free(timeline->magnets);
  free(timeline->grabbed_path);
  timeline->marks = NULL;
  timeline->magnets = NULL;
  timeline->grabbed_path = NULL;
  timeline->mark_count = timeline->magnet_count = 0;
  timeline->gesture = next;
}

void mote_timeline_destroy(mote_timeline *timeline) {
  if (timeline->recorder) {
    mote_recorder_stop(timeline->recorder);
  }
  drop_picks(timeline);
  end_gesture(timeline, MOTE_TRACKS_IDLE);
  free(timeline);
}

/* ---- Picks ---- */

static bool is_point(mote_mark_kind kind) {
  return kind == MOTE_MARK_BURST || kind == MOTE_MARK_CUE;
}
static bool is_edge(mote_mark_kind kind) { return kind != MOTE_MARK_DELAY && !is_point(kind); }

/* The end of a bar counts as the bar. */
static mote_pick *find_pick(const mote_timeline *timeline, const mote_effect *effect,
                            mote_mark mark) {
  for (size_t i = 0; i < timeline->pick_count; i++) {
    mote_pick *pick = &timeline->picks[i];
    if (pick->kind == (is_edge(mark.kind) ? MOTE_MARK_DELAY : mark.kind) &&
        pick->index == mark.index && strcmp(pick->path, effect->nodes[mark.node].path) == 0) {
      return pick;
    }
  }
  return NULL;
}

bool mote_tracks_is_picked(const mote_tracks *tracks, mote_mark mark) {
  return find_pick(tracks->app->timeline, tracks->effect, mark);
}

static void add_pick(mote_timeline *timeline, mote_mark_kind kind, int index, const char *path) {
  timeline->picks = mote_heap_grow(timeline->picks, timeline->pick_count, sizeof(mote_pick));
  timeline->picks[timeline->pick_count++] =
      (mote_pick){is_edge(kind) ? MOTE_MARK_DELAY : kind, index, mote_heap_format("%s", path)};
}

static void pick(mote_tracks *tracks, mote_mark mark) {
  if (!mote_tracks_is_picked(tracks, mark)) {
    add_pick(tracks->app->timeline, mark.kind, mark.index, tracks->effect->nodes[mark.node].path);
  }
}

static void toggle_pick(mote_tracks *tracks, mote_mark mark) {
  mote_timeline *timeline = tracks->app->timeline;
  mote_pick *found = find_pick(timeline, tracks->effect, mark);
  if (found) {
    mote_pick *last = &timeline->picks[--timeline->pick_count], dropped = *found;
    *found = *last;
    last->path = NULL;
    free(dropped.path);
  } else {
    pick(tracks, mark);
  }
}

void mote_tracks_follow_selection(mote_tracks *tracks) {
  mote_app *app = tracks->app;
  mote_timeline *timeline = app->timeline;
  if (timeline->selection_seen == app->outliner.selections) {
    return;
  }
  timeline->selection_seen = app->outliner.selections;
  drop_picks(timeline);
  if (app->selected && *app->selected) {
    add_pick(timeline, MOTE_MARK_DELAY, 0, app->selected);
  }
  for (size_t i = 0; i < app->outliner.also_selected.count; i++) {
    add_pick(timeline, MOTE_MARK_DELAY, 0, app->outliner.also_selected.items[i]);
  }
}

static bool has_bars(const mote_timeline *timeline) {
  for (size_t i = 0; i < timeline->pick_count; i++) {
    if (!is_point(timeline->picks[i].kind)) {
      return true;
    }
  }
  return false;
}

/* Selects the nodes of the picked bars, or if there are none, of the bursts and cues. The inspector
 * shows `first` if that is among them. */
static void share_picks(mote_tracks *tracks, int first) {
  mote_app *app = tracks->app;
  mote_timeline *timeline = app->timeline;
  bool *chosen = mote_heap_array((size_t)tracks->effect->node_count, sizeof *chosen);
  bool bars = has_bars(timeline);
  int any = -1;
  for (size_t i = 0; i < timeline->pick_count; i++) {
    int node = mote_node_find(tracks->effect, timeline->picks[i].path);
    if (node >= 0 && is_point(timeline->picks[i].kind) != bars) {
      chosen[node] = true;
      any = any < 0 ? node : any;
    }
  }
  if (any >= 0) {
    mote_outliner_select(app, tracks->effect, chosen, first >= 0 && chosen[first] ? first : any);
  }
  timeline->selection_seen = timeline->selection_shown = app->outliner.selections;
  free(chosen);
}

/* False if the document has no such thing any more. */
static bool find_mark(const mote_document *document, const char *path, mote_mark *mark) {
  mark->node = mote_node_find(document->effect, path);
  if (mark->node < 0) {
    return false;
  }
  const mote_item *list =
      mote_document_find(document, mark->node, mark->kind == MOTE_MARK_BURST ? "bursts" : "cues");
  return !is_point(mark->kind) || (list && mark->index < list->count);
}

static int by_falling_index(const void *a, const void *b) {
  return ((const mote_pick *)b)->index - ((const mote_pick *)a)->index;
}

bool mote_timeline_remove_picked(mote_app *app, const mote_document *document) {
  mote_timeline *timeline = app->timeline;
  if (!timeline->pick_count || has_bars(timeline) || app->dock_tab != MOTE_TAB_TIMELINE ||
      timeline->selection_seen != app->outliner.selections) {
    return false;
  }
  qsort(timeline->picks, timeline->pick_count, sizeof(mote_pick), by_falling_index);
  mote_changes changes = {0};
  for (size_t i = 0; i < timeline->pick_count; i++) {
    mote_mark mark = {timeline->picks[i].kind, .index = timeline->picks[i].index};
    if (find_mark(document, timeline->picks[i].path, &mark)) {
      const char *time = mote_mark_path(&app->ui.frame, document, mark);
      mote_changes_add(
          &changes, MOTE_CHANGE_REMOVE,
          mote_keep_format(&app->ui.frame, "%.*s", (int)(strrchr(time, '/') - time), time), NULL);
    }
  }
  mote_app_edit(app, MOTE_PHASE_COMMIT, &changes);
  mote_changes_clear(&changes);
  drop_picks(timeline);
  return true;
}

/* ---- Dragging ---- */

static void add_mark(mote_timeline *timeline, mote_mark mark, const char *path) {
  if (find_mark(timeline->origin->document, path, &mark)) {
    timeline->marks = mote_heap_grow(timeline->marks, timeline->mark_count, sizeof mark);
    timeline->marks[timeline->mark_count++] = mark;
  }
}

static void add_magnet(mote_timeline *timeline, double time) {
  timeline->magnets = mote_heap_grow(timeline->magnets, timeline->magnet_count, sizeof time);
  timeline->magnets[timeline->magnet_count++] = time;
}

/* What events start is no magnet, since it may move with the drag. */
static bool holds_still(const mote_tracks *tracks, const mote_mark_grip *grip) {
  const mote_effect *effect = tracks->effect;
  const mote_node *own = &effect->nodes[grip->mark.node];
  if (own->target >= 0 || (own->emitter >= 0 && effect->emitters[own->emitter].is_event_target) ||
      grip->time == tracks->ruler.begin + tracks->ruler.length ||
      mote_tracks_is_picked(tracks, grip->mark)) {
    return false;
  }
  bool moves = grip->mark.kind == MOTE_MARK_LIFETIME &&
               grip->mark.node == tracks->app->timeline->grabbed.mark.node;
  for (int up = grip->mark.node; up >= 0; up = effect->nodes[up].parent) {
    moves |= mote_tracks_is_picked(tracks, (mote_mark){MOTE_MARK_DELAY, up, 0, 0});
  }
  return !moves;
}

/* An end takes the same end of each picked bar along. Anything else takes all that is picked. */
static void start_moving(mote_tracks *tracks) {
  mote_playback *playback = &tracks->app->playback;
  mote_timeline *timeline = tracks->app->timeline;
  mote_mark_kind kind = timeline->grabbed.mark.kind;
  mote_loaded_assign(&timeline->origin, playback->status.good);
  for (size_t i = 0; i < timeline->pick_count && !is_edge(kind); i++) {
    const mote_pick *picked = &timeline->picks[i];
    add_mark(timeline, (mote_mark){picked->kind, .index = picked->index}, picked->path);
  }
  for (size_t i = 0; i < tracks->grip_count; i++) {
    const mote_mark_grip *grip = &tracks->grips[i];
    if (is_edge(kind) && grip->mark.kind == kind && mote_tracks_is_picked(tracks, grip->mark)) {
      add_mark(timeline, grip->mark, tracks->effect->nodes[grip->mark.node].path);
    } else if (holds_still(tracks, grip)) {
      add_magnet(timeline, grip->time);
    }
  }
  if (playback->transport.paused) {
    add_magnet(timeline, playback->transport.time);
  }
  bool found =
      find_mark(timeline->origin->document, timeline->grabbed_path, &timeline->grabbed.mark);
  found &= mote_outliner_allows(tracks->app, tracks->effect,
                                mote_outliner_selection(tracks->app, tracks->effect));
  timeline->gesture = found ? MOTE_TRACKS_MOVING : MOTE_TRACKS_SPENT;
}

/* To another mark or the playhead if one is near, or else so that the value is a round number. */
static double snapped_shift(const mote_tracks *tracks, double seconds) {
  const mote_timeline *timeline = tracks->app->timeline;
  const mote_im_input *input = &tracks->app->ui.input;
  double a_point = tracks->ruler.length / tracks->ruler.width;
  double shift = (input->pointer.x - timeline->from.x) * a_point;
  if (fabs(shift) < 2 * a_point) {
    return 0;
  }
  double best = INFINITY;
  for (size_t i = 0; i < timeline->magnet_count && !input->control; i++) {
    double pull = timeline->magnets[i] - (timeline->grabbed.time + shift);
    best = fabs(pull) < fabs(best) ? pull : best;
  }
  bool pulled = fabs(best) < MAGNET_POINTS * a_point;
  double step = pulled || input->control
                    ? FINEST
                    : fmax(mote_ruler_step(&tracks->ruler, GRID_POINTS), FINEST);
  return round((seconds + shift + (pulled ? best : 0)) / step) * step - seconds;
}

static const char *key_title(mote_mark mark) {
  return mark.kind == MOTE_MARK_BURST ? "burst at"
         : mark.kind == MOTE_MARK_CUE ? "cue at"
                                      : mote_mark_key(mark);
}

static void move(mote_tracks *tracks, mote_phase phase) {
  mote_app *app = tracks->app;
  mote_arena *frame = &app->ui.frame;
  mote_timeline *timeline = app->timeline;
  const mote_document *document = timeline->origin->document;
  mote_mark grabbed = timeline->grabbed.mark;
  double seconds;
  mote_mark_seconds(document, grabbed, &seconds);
  double shift = snapped_shift(tracks, seconds);
  mote_changes changes = {0};
  const char *refusal =
      mote_retime(frame, document, timeline->marks, timeline->mark_count, &shift, &changes);
  if (refusal) {
    mote_app_say(app, "%s", refusal);
    end_gesture(timeline, MOTE_TRACKS_SPENT);
    return;
  }
  mote_app_edit(app, phase, &changes);
  const char *value = mote_app_pending(app, mote_mark_path(frame, document, grabbed));
  const char *by =
      mote_keep_format(frame, "%s%s", shift < 0 ? "" : "+", mote_number_rounded(shift, 6).text);
  tracks->readout = value ? mote_keep_format(frame, "%s %s s   (%s)", key_title(grabbed), value, by)
                          : mote_keep_format(frame, "%s s", by);
  tracks->readout_time = timeline->grabbed.time + shift;
  float x = roundf(mote_ruler_x(&tracks->ruler, tracks->readout_time));
  mote_im_fill((mote_rect){x, tracks->rect.y, 1, tracks->rect.height}, MOTE_INK_ACCENT, 0);
  mote_changes_clear(&changes);
}

/* ---- The pointer ---- */

static bool overlap(mote_rect a, mote_rect b) {
  return a.x < b.x + b.width && b.x <= a.x + a.width && a.y < b.y + b.height &&
         b.y <= a.y + a.height;
}

static const mote_mark_grip *grip_at(const mote_tracks *tracks, mote_point at) {
  for (size_t i = tracks->grip_count; i-- > 0;) {
    if (overlap((mote_rect){at.x, at.y, 0, 0}, tracks->grips[i].rect)) {
      return &tracks->grips[i];
    }
  }
  return NULL;
}

/* A box that has bursts or cues of a row, and not the whole of its bar, takes only those. */
static bool is_boxed(const mote_tracks *tracks, const mote_mark_grip *grip, mote_rect box) {
  if (is_edge(grip->mark.kind) || !overlap(box, grip->rect)) {
    return false;
  }
  bool whole = box.x <= grip->rect.x && box.x + box.width >= grip->rect.x + grip->rect.width;
  for (size_t i = 0; !is_point(grip->mark.kind) && !whole && i < tracks->grip_count; i++) {
    const mote_mark_grip *other = &tracks->grips[i];
    if (other->mark.kind == MOTE_MARK_BURST && other->mark.node == grip->mark.node &&
        overlap(box, other->rect)) {
      return false;
    }
  }
  return true;
}

static void draw_box(mote_tracks *tracks, bool released) {
  mote_app *app = tracks->app;
  const mote_im_input *input = &app->ui.input;
  mote_point a = app->timeline->from, b = input->pointer;
  mote_rect box = {fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
  bool is_click = box.width < DRAG_THRESHOLD && box.height < DRAG_THRESHOLD;
  if (released && !input->control && !input->shift) {
    drop_picks(app->timeline);
  }
  if (released && is_click) {
    mote_timeline_seek(app, &tracks->ruler, b.x);
  }
  for (size_t i = 0; !is_click && i < tracks->grip_count; i++) {
    const mote_mark_grip *grip = &tracks->grips[i];
    if (is_boxed(tracks, grip, box) && released) {
      pick(tracks, grip->mark);
    } else if (is_boxed(tracks, grip, box)) {
      mote_im_fill(mote_inset(grip->rect, 0, 2), MOTE_INK_SELECTION, 3);
    }
  }
  if (released) {
    share_picks(tracks, -1);
  } else if (!is_click) {
    mote_im_fill(box, MOTE_INK_HOVER, 0);
    mote_im_stroke(box, MOTE_INK_ACCENT, 0);
  }
}

static const char *hint_for(mote_mark_kind kind) {
  static const char *const hints[] = {[MOTE_MARK_DELAY] = "Drag to change `delay`",
                                      [MOTE_MARK_START] = "Drag to change `delay` and keep the end",
                                      [MOTE_MARK_DURATION] = "Drag to change `duration`",
                                      [MOTE_MARK_LIFETIME] = "Drag to change `lifetime`",
                                      [MOTE_MARK_BURST] = "Drag to change the burst's `time`",
                                      [MOTE_MARK_CUE] = "Drag to change the cue's `time`"};
  return hints[kind];
}

static void show_hover(mote_tracks *tracks, const mote_mark_grip *grip) {
  mote_app *app = tracks->app;
  const mote_document *document = mote_playback_document(&app->playback);
  mote_mark mark = grip->mark;
  if (!document || !find_mark(document, tracks->effect->nodes[mark.node].path, &mark)) {
    return;
  }
  double shift = 0;
  const char *refusal = mote_retime(&app->ui.frame, document, &mark, 1, &shift, &(mote_changes){0});
  if (is_edge(mark.kind)) {
    mote_im_fill(mote_inset(grip->rect, 2.5f, 1), refusal ? MOTE_INK_WARNING : MOTE_INK_TEXT, 1);
  } else {
    mote_im_fill(mote_inset(grip->rect, 0, 2), MOTE_INK_HOVER, 3);
  }
  mote_ui_tip(&app->ui, grip->rect,
              mote_keep_format(&app->ui.frame, "%s  ·  %s s",
                               grip->title ? grip->title
                                           : mote_panel_node_name(tracks->effect, grip->mark.node),
                               mote_number_rounded(grip->time, 4).text),
              refusal ? refusal : hint_for(mark.kind),
              refusal ? NULL : "Hold " MOTE_CTRL " during the drag for no snapping.");
}

static void press(mote_tracks *tracks, const mote_mark_grip *grip) {
  mote_timeline *timeline = tracks->app->timeline;
  const mote_im_input *input = &tracks->app->ui.input;
  end_gesture(timeline, grip ? MOTE_TRACKS_PRESSED : MOTE_TRACKS_BOXING);
  timeline->from = input->pointer;
  if (!grip) {
    return;
  }
  timeline->grabbed = *grip;
  timeline->grabbed_path = mote_heap_format("%s", tracks->effect->nodes[grip->mark.node].path);
  /* With Ctrl or Shift, what is picked is dropped only by a click, since this may be a drag. */
  timeline->was_picked = mote_tracks_is_picked(tracks, grip->mark);
  if (!timeline->was_picked && !input->control && !input->shift) {
    drop_picks(timeline);
  }
  pick(tracks, grip->mark);
  share_picks(tracks, grip->mark.node);
}

static void click(mote_tracks *tracks, const mote_mark_grip *grip) {
  const mote_im_input *input = &tracks->app->ui.input;
  if (!input->control && !input->shift) {
    drop_picks(tracks->app->timeline);
  }
  toggle_pick(tracks, grip->mark);
  share_picks(tracks, grip->mark.node);
}

static void mark_grips(mote_tracks *tracks) {
  static const char *const kinds[] = {"bar", "start", "duration", "lifetime", "burst", "cue"};
  mote_ui *ui = &tracks->app->ui;
  for (size_t i = 0; ui->marks && i < tracks->grip_count; i++) {
    mote_mark mark = tracks->grips[i].mark;
    const char *name =
        mote_panel_join(tracks->app, kinds[mark.kind], tracks->effect->nodes[mark.node].path);
    mote_ui_mark(
        ui, is_point(mark.kind) ? mote_keep_format(&ui->frame, "%s/%d", name, mark.index) : name,
        tracks->grips[i].rect);
  }
}

void mote_tracks_handle(mote_tracks *tracks) {
  mote_app *app = tracks->app;
  mote_timeline *timeline = app->timeline;
  const mote_im_input *input = &app->ui.input;
  mote_rect lanes = {tracks->ruler.x - 6, tracks->rect.y, tracks->ruler.width + 12,
                     tracks->rect.height};
  mote_touch touch = mote_im_touch("/tracks", lanes, false);
  const mote_mark_grip *grip = grip_at(tracks, input->pointer);
  mote_ui_mark(&app->ui, "tracks", lanes);
  mark_grips(tracks);
  if (touch.pressed) {
    press(tracks, grip);
  }
  if (input->key == MOTE_IM_KEY_ESCAPE && timeline->gesture != MOTE_TRACKS_IDLE) {
    end_gesture(timeline, MOTE_TRACKS_SPENT); /* the viewer has taken back the previews */
  }
  if (timeline->gesture == MOTE_TRACKS_PRESSED && mote_outliner_document(app) &&
      fabsf(input->pointer.x - timeline->from.x) > DRAG_THRESHOLD) {
    start_moving(tracks);
  }
  if (timeline->gesture == MOTE_TRACKS_MOVING && (touch.held || touch.released)) {
    move(tracks, touch.held ? MOTE_PHASE_PREVIEW : MOTE_PHASE_COMMIT);
  } else if (timeline->gesture == MOTE_TRACKS_BOXING && (touch.held || touch.released)) {
    draw_box(tracks, touch.released);
  } else if (timeline->gesture == MOTE_TRACKS_PRESSED && touch.released && grip &&
             timeline->was_picked) {
    click(tracks, grip);
  } else if (timeline->gesture == MOTE_TRACKS_IDLE && touch.hovered && grip) {
    show_hover(tracks, grip);
  }
  if (!touch.held) {
    end_gesture(timeline, MOTE_TRACKS_IDLE);
  }
}

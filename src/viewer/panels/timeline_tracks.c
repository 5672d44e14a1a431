/* The timeline's rows: a bar for each group and emitter, diamonds for bursts and flags for cues. */
#include "viewer/panels/timeline.h"

#include "sim/inspect.h"
#include "viewer/panels/emitters.h"

#define TRACK_HEIGHT 17.0f
#define BAR_INK 0x8fa3bfffu
#define CUE_INK MOTE_INK_GOOD
#define EDGE_REACH 4.0f     /* to each side of the end of a bar */
#define SHORTEST_TRIM 28.0f /* a shorter bar has no grip at its start, so that it can be moved */

enum { MOST_REPEATS = 200 }; /* of loops, bursts or cues in one row */
enum { MOST_MEMBERS = 128 }; /* that the length of a group's bar is measured from */

/* When a group or emitter does what, in the effect's seconds. */
typedef struct node_times {
  double origin; /* of the clock that it keeps to: 0, or the first event that starts it */
  double begin;
  double duration; /* infinite if it has none */
  double end;      /* of its releases */
  double period, lifetime;
  bool streams;
  bool caused;                  /* events start it */
  const mote_stretches *births; /* of one that is caused: when it really had any; or NULL */
} node_times;

typedef struct track_painter {
  mote_tracks *tracks;
  const mote_ruler *ruler;
  const mote_effect *effect;
  const mote_record *record; /* or NULL */
  mote_uniforms at_rest;
  float bar_end; /* of the row in hand */
} track_painter;

static uint32_t faded(uint32_t ink, uint32_t alpha) { return (ink & ~0xffu) | alpha; }

static mote_rect stretch(const mote_ruler *r, mote_rect row, double from, double to) {
  float left = mote_ruler_x(r, from);
  return (mote_rect){left, row.y, mote_ruler_x(r, to) - left, row.height};
}

static void add_grip(track_painter *p, mote_mark mark, mote_rect rect, double time,
                     const char *title) {
  mote_tracks *tracks = p->tracks;
  tracks->grips = mote_arena_grow(&tracks->app->ui.frame, tracks->grips, tracks->grip_count,
                                  &tracks->grip_capacity, sizeof *tracks->grips);
  if (!tracks->grips) {
    mote_heap_exhausted();
  }
  tracks->grips[tracks->grip_count++] = (mote_mark_grip){mark, rect, time, title};
}

static void add_edge(track_painter *p, mote_mark mark, mote_rect row, double time) {
  if (mote_ruler_shows(p->ruler, time)) {
    float x = mote_ruler_x(p->ruler, time);
    add_grip(p, mark, (mote_rect){x - EDGE_REACH, row.y, 2 * EDGE_REACH, row.height}, time, NULL);
  }
}

/* The record may be of the effect before the last edit. */
static const mote_node_record *record_of(const track_painter *p, int node) {
  int found = !p->record ? -1
              : p->record->effect == p->effect
                  ? node
                  : mote_node_find(p->record->effect, p->effect->nodes[node].path);
  return found < 0 ? NULL : &p->record->nodes[found];
}

static double value_of(const track_painter *p, const mote_value *value) {
  return mote_value_uniform(value, &p->at_rest);
}

/* The target of `play` or `carry` that a node is or lies in; or -1. */
static int played_with(const mote_effect *effect, int node) {
  int target = effect->nodes[node].target;
  return target < 0 ? -1 : effect->targets[target].node;
}

static const mote_stretches *starts_of(const track_painter *p, int node) {
  int played = played_with(p->effect, node);
  const mote_node_record *record = played < 0 ? NULL : record_of(p, played);
  return record && record->starts.count ? &record->starts : NULL;
}

/* From the start of the effect, or of the copy that it is in. */
static double delay_of(const track_painter *p, int node) {
  const mote_node *own = &p->effect->nodes[node];
  bool is_top = node == 0 || node == played_with(p->effect, node);
  return value_of(p, &own->delay) + (is_top ? 0 : delay_of(p, own->parent));
}

static node_times times_of(const track_painter *p, int node) {
  const mote_node *own = &p->effect->nodes[node];
  const mote_stretches *starts = starts_of(p, node);
  node_times t = {.origin = starts ? starts->items[0].from : 0,
                  .duration = INFINITY,
                  .caused = own->target >= 0};
  t.begin = t.end = t.origin + delay_of(p, node);
  if (own->emitter < 0) {
    return t;
  }
  const mote_emitter *emitter = &p->effect->emitters[own->emitter];
  const mote_node_record *record = record_of(p, node);
  mote_stage *stage = p->tracks->app->playback.stage;
  mote_emitter_span span =
      (emitter->only_in_copies ? mote_instance_span_in_copy : mote_instance_emitter_span)(
          mote_stage_world(stage), mote_stage_instance(stage), own->emitter);
  t.streams = !mote_value_is(&emitter->release_rate, 0) ||
              !mote_value_is(&emitter->release_per_meter, 0) ||
              !mote_value_is(&emitter->min_particles, 0);
  bool emitted = emitter->is_event_target && !t.streams && !emitter->burst_count;
  t.caused = emitted || emitter->only_in_copies;
  t.births = t.caused && record && record->births.count ? &record->births : NULL;
  t.origin = emitter->only_in_copies ? t.origin : 0;
  t.begin = t.origin + span.begin;
  t.end = t.origin + span.end;
  t.duration = value_of(p, &emitter->duration);
  t.period = span.period;
  t.lifetime = span.lifetime;
  if (emitted) {
    t.origin = t.births ? t.births->items[0].from - record->delay : 0;
    t.begin = t.end = t.origin + value_of(p, &own->delay);
  }
  if (t.births) {
    t.end = t.births->items[t.births->count - 1].to;
  }
  /* An expression may have no bound that can be worked out, and "forever" ends with its carrier. */
  if (t.lifetime >= MOTE_UNBOUNDED && record && record->last_alive < p->record->until) {
    t.lifetime = fmax(record->last_alive - t.end, 0);
  }
  return t;
}

static void draw_bursts(track_painter *p, mote_rect row, int node, double begin, double end,
                        uint32_t ink) {
  const mote_ruler *r = p->ruler;
  const mote_emitter *emitter = &p->effect->emitters[p->effect->nodes[node].emitter];
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    mote_mark mark = {MOTE_MARK_BURST, node, i, 0};
    bool picked = mote_tracks_is_picked(p->tracks, mark);
    double first = begin + value_of(p, &burst->time), every = value_of(p, &burst->every);
    double times = every > 0 ? value_of(p, &burst->times) : 1;
    double skipped = every > 0 ? fmax(ceil((r->begin - first) / every), 0) : 0;
    for (int k = 0; k < MOST_REPEATS && skipped + k < times; k++) {
      double time = first + (skipped + k) * every;
      /* One that comes too late to happen must still be there to be dragged back. */
      if (!mote_ruler_shows(r, time) || (time > end && skipped + k > 0)) {
        break;
      }
      mote_point at = {mote_ruler_x(r, time), mote_center(row).y};
      float size = picked ? 6 : 5;
      mote_point diamond[] = {{at.x, at.y - size},
                              {at.x + size - 0.5f, at.y},
                              {at.x, at.y + size},
                              {at.x - size + 0.5f, at.y}};
      mote_im_polygon(diamond, 4, picked ? MOTE_INK_TEXT : time > end ? MOTE_INK_DISABLED : ink);
      add_grip(p, mark, (mote_rect){at.x - 5, row.y, 10, row.height}, time, NULL);
    }
  }
}

/* Solid where it had births, and faint while those may live. Returns when the first faint part
 * ends.
 */
static double draw_births(const track_painter *p, mote_rect bar, const node_times *t,
                          uint32_t ink) {
  const mote_stretch *births = t->births->items;
  double first_end = 0;
  for (size_t i = 0, from = 0; i < t->births->count; i++) {
    double end = births[i].to + t->lifetime;
    if (i + 1 == t->births->count || births[i + 1].from > end) {
      mote_im_fill(stretch(p->ruler, bar, births[from].from, end), faded(ink, 0x24), 2);
      first_end = from ? first_end : end;
      from = i + 1;
    }
  }
  /* Those that touch on the screen are drawn as one. */
  for (size_t i = 0; i < t->births->count; i++) {
    mote_stretch run = births[i];
    while (i + 1 < t->births->count &&
           (births[i + 1].from - run.to) * p->ruler->width < 3 * p->ruler->length) {
      run.to = births[++i].to;
    }
    mote_rect solid = stretch(p->ruler, bar, run.from, run.to);
    if (solid.width > 0 || mote_ruler_shows(p->ruler, run.from)) {
      solid.width = mote_maxf(solid.width, 2);
      mote_im_fill(solid, faded(ink, 0x78), solid.width > 4 ? 2 : 0);
    }
  }
  return first_end;
}

static double first_loop(const mote_ruler *r, double begin, double period) {
  return period > 0 ? fmax(floor((r->begin - begin) / period), 0) : 0;
}

/* As its keys say: solid while it streams, and faint while its particles may live. */
static double draw_releases(const track_painter *p, mote_rect bar, const node_times *t,
                            uint32_t ink) {
  mote_im_fill(stretch(p->ruler, bar, t->begin, t->end + t->lifetime), faded(ink, 0x24), 2);
  double skipped = first_loop(p->ruler, t->begin, t->period);
  for (int loop = 0; t->streams && loop < (t->period > 0 ? MOST_REPEATS : 1); loop++) {
    double begin = t->begin + (skipped + loop) * t->period;
    mote_rect solid = stretch(p->ruler, bar, begin, begin + t->duration);
    if (solid.width > 0) {
      solid.width = mote_maxf(solid.width - (t->period > 0 ? 1.0f : 0.0f), 2);
      mote_im_fill(solid, faded(ink, 0x78), 2);
    }
  }
  return t->end + t->lifetime;
}

/* Takes all of a bar, and outlines it if it is picked. */
static void add_body(track_painter *p, mote_rect row, int node, double begin, double end) {
  mote_mark mark = {MOTE_MARK_DELAY, node, 0, 0};
  mote_rect body = stretch(p->ruler, row, begin, end);
  p->bar_end = body.x + body.width;
  if (body.width <= 0 && !mote_ruler_shows(p->ruler, begin)) {
    return;
  }
  if (mote_tracks_is_picked(p->tracks, mark) && body.width > 0) {
    mote_im_stroke(mote_inset(body, -1, 2), faded(MOTE_INK_ACCENT, 0xc0), 3);
  }
  body.width = mote_maxf(body.width, 16);
  add_grip(p, mark, body, begin, NULL);
}

/* A tick at the event, and a line for the wait after it. */
static void draw_wait(const track_painter *p, mote_rect row, const node_times *t, uint32_t ink) {
  mote_rect wait = stretch(p->ruler, row, t->origin, t->begin);
  if (wait.width >= 1) {
    mote_im_fill((mote_rect){wait.x, row.y + 5, 1, row.height - 10}, faded(ink, 0x90), 0);
    mote_im_fill(mote_inset(wait, 0, floorf(row.height / 2)), faded(ink, 0x60), 0);
  }
}

static void draw_emitter(track_painter *p, mote_rect row, int node, const node_times *t,
                         uint32_t ink) {
  const mote_ruler *r = p->ruler;
  mote_rect bar = mote_inset(row, 0, 3);
  double last = t->births ? draw_births(p, bar, t, ink) : draw_releases(p, bar, t, ink);
  add_body(p, row, node, t->begin, t->end + t->lifetime);
  /* The end of an endless stream waits at the edge. */
  bool endless = t->duration == INFINITY;
  double stop = !endless ? t->begin + t->duration : fmin(t->end, r->begin + r->length);
  if (stretch(r, row, t->begin, last).width >= 4 * EDGE_REACH + 2) {
    add_edge(p, (mote_mark){MOTE_MARK_LIFETIME, node, 0, 0}, row, last);
  }
  if (t->streams && !endless && stretch(r, row, t->begin, stop).width >= SHORTEST_TRIM) {
    add_edge(p, (mote_mark){MOTE_MARK_START, node, 0, 0}, row, t->begin);
  }
  if ((t->streams || !endless) && stop > t->begin) {
    double seconds = round((stop - t->begin) * 1000) / 1000;
    add_edge(p, (mote_mark){MOTE_MARK_DURATION, node, 0, seconds}, row, stop);
    if (!endless && mote_ruler_shows(r, stop)) {
      mote_im_fill((mote_rect){roundf(mote_ruler_x(r, stop)) - 2, bar.y, 2, bar.height},
                   faded(ink, 0xb0), 0);
    }
  }
  double skipped = first_loop(r, t->begin, t->period);
  for (int loop = 0; loop < (t->period > 0 ? MOST_REPEATS : 1); loop++) {
    double begin = t->begin + (skipped + loop) * t->period;
    if (begin > r->begin + r->length || (loop && begin > t->end) ||
        p->tracks->grip_count > 20 * MOST_REPEATS) {
      break;
    }
    draw_bursts(p, row, node, begin, begin + t->duration, ink);
  }
}

/* A bracket from its own beginning to the end of the last of its members. */
static void draw_group(track_painter *p, mote_rect row, int node, const node_times *t,
                       uint32_t ink) {
  double end = t->begin;
  for (int i = node + 1; i < p->effect->nodes[node].end && i <= node + MOST_MEMBERS; i++) {
    node_times member = times_of(p, i);
    end = fmax(end, member.end + member.lifetime);
  }
  mote_rect bar = stretch(p->ruler, mote_inset(row, 0, 4), t->begin, end);
  if (bar.width > 0) {
    mote_im_fill((mote_rect){bar.x, bar.y, bar.width, 4}, faded(ink, 0x90), 0);
  }
  const double ends[] = {t->begin, end};
  for (int i = 0; i < 2; i++) {
    float x = mote_ruler_x(p->ruler, ends[i]);
    if (mote_ruler_shows(p->ruler, ends[i])) {
      mote_im_fill((mote_rect){x - 2 * (float)i, bar.y + 4, 2, bar.height - 4}, faded(ink, 0x90),
                   0);
    }
  }
  const mote_stretches *starts = mote_is_played(p->effect, node) ? starts_of(p, node) : NULL;
  float drawn = -INFINITY;
  for (size_t i = 1; starts && i < starts->count; i++) { /* a tick for each later copy */
    double time = starts->items[i].from + t->begin - t->origin;
    float x = roundf(mote_ruler_x(p->ruler, time));
    if (mote_ruler_shows(p->ruler, time) && x > drawn + 1) {
      mote_im_fill((mote_rect){x, bar.y + 4, 1, bar.height - 4}, faded(ink, 0x90), 0);
      drawn = x;
    }
  }
  add_body(p, row, node, t->begin, end);
}

/* Says which is the first emitter to release, play or carry a node; or NULL. */
static const char *cause_of(const track_painter *p, int node) {
  const mote_effect *effect = p->effect;
  for (int i = 0; i < effect->emitter_count; i++) {
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      const mote_reactions *reactions = &effect->emitters[i].reactions[trigger];
      for (int k = 0; k < reactions->count; k++) {
        int played = reactions->items[k].played;
        if (node == (played < 0 ? effect->emitters[reactions->items[k].target].node : played)) {
          const char *verb = played < 0                 ? "released"
                             : trigger == MOTE_CARRYING ? "carried"
                                                        : "played";
          return mote_keep_format(&p->tracks->app->ui.frame, "%s by %s", verb,
                                  effect->nodes[effect->emitters[i].node].name);
        }
      }
    }
  }
  return NULL;
}

/* Before the bar or after it, where there is room, and else over its end. */
static void draw_cause(const track_painter *p, mote_rect row, int node, const node_times *t) {
  mote_ui *ui = &p->tracks->app->ui;
  const char *cause = cause_of(p, node);
  if (!cause) {
    return;
  }
  const mote_node_record *record = record_of(p, node);
  if (t->caused && record && !record->births.count && !record->starts.count) {
    cause = p->record->until == INFINITY
                ? mote_keep_format(&ui->frame, "never %s", cause)
                : mote_keep_format(&ui->frame, "not %s in %.3g s", cause, p->record->until);
  }
  mote_rect before = mote_inset(stretch(p->ruler, row, p->ruler->begin, t->origin), 8, 0);
  mote_rect lane = {p->ruler->x, row.y, p->ruler->width - 6, row.height}, after = lane;
  mote_cut_left(&after, p->bar_end - lane.x + 8);
  float width = mote_im_measure(MOTE_FONT_SMALL, cause, 0).x;
  if (before.width >= width) {
    mote_ui_label(ui, before, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_RIGHT, cause);
  } else if (after.width >= width) {
    mote_ui_label(ui, after, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT, cause);
  } else {
    mote_rect plate = mote_cut_right(&lane, width + 10);
    mote_im_fill(mote_inset(plate, 0, 1), faded(MOTE_INK_PANEL, 0xd0), 3);
    mote_ui_label(ui, plate, MOTE_FONT_SMALL, MOTE_INK_LABEL, MOTE_CENTER, cause);
  }
}

static void draw_name(track_painter *p, mote_rect name, int node, bool selected, bool folded) {
  mote_app *app = p->tracks->app;
  const mote_node *own = &p->effect->nodes[node];
  mote_cut_left(&name, 14 * (float)(node ? mote_tree_depth(p->effect, node) - 1 : 0));
  if (node > 0 && own->end > node + 1) {
    mote_rect arrow = mote_cut_left(&name, 14);
    if (mote_im_touch(mote_panel_join(app, "fold", own->path), arrow, false).clicked) {
      mote_outliner_toggle_fold(app, p->effect, node);
    }
    mote_icon_draw(folded ? MOTE_ICON_RIGHT : MOTE_ICON_DOWN,
                   (mote_point){arrow.x + 5, mote_center(arrow).y}, MOTE_INK_FAINT);
  }
  if (mote_im_touch(mote_panel_join(app, "name", own->path), name, false).pressed) {
    mote_outliner_click(app, p->effect, node);
  }
  mote_ui_tip(&app->ui, name, NULL, *own->path ? own->path : NULL, NULL);
  mote_ui_label(&app->ui, name, MOTE_FONT_SMALL, selected ? MOTE_INK_TEXT : MOTE_INK_FAINT,
                MOTE_LEFT, mote_panel_node_name(p->effect, node));
}

static void draw_track(track_painter *p, mote_rect row, int node) {
  const mote_node *own = &p->effect->nodes[node];
  node_times t = times_of(p, node);
  bool shown = own->emitter < 0 || mote_playback_shows(&p->tracks->app->playback, p->effect, node);
  bool picked = mote_tracks_is_picked(p->tracks, (mote_mark){MOTE_MARK_DELAY, node, 0, 0});
  uint32_t ink = !shown     ? MOTE_INK_DISABLED
                 : picked   ? MOTE_INK_ACCENT
                 : t.caused ? MOTE_INK_FORMULA
                            : BAR_INK;
  bool happens = t.births || (own->emitter < 0 && starts_of(p, node));
  if (t.caused && happens) {
    draw_wait(p, row, &t, ink);
  }
  (own->emitter < 0 ? draw_group : draw_emitter)(
      p, row, node, &t, t.caused && !happens && !picked ? MOTE_INK_DISABLED : ink);
  draw_cause(p, row, node, &t);
}

static void draw_flag(track_painter *p, mote_rect row, mote_mark mark, double time) {
  if (!mote_ruler_shows(p->ruler, time)) {
    return;
  }
  const mote_cue_def *cue = &p->effect->nodes[mark.node].cues[mark.index];
  uint32_t ink = mote_tracks_is_picked(p->tracks, mark) ? MOTE_INK_TEXT : CUE_INK;
  float x = roundf(mote_ruler_x(p->ruler, time)), top = row.y + 2;
  mote_point cloth[] = {{x, top}, {x + 8, top + 3.5f}, {x, top + 7}};
  mote_im_fill((mote_rect){x, top, 1, row.height - 4}, ink, 0);
  mote_im_polygon(cloth, 3, ink);
  add_grip(p, mark, (mote_rect){x - 3, row.y, 12, row.height}, time,
           mote_cue_label(cue->name, cue->sound.path));
}

static void draw_cue(track_painter *p, mote_rect row, mote_mark mark) {
  mote_stage *stage = p->tracks->app->playback.stage;
  mote_cue_span span = mote_instance_cue_span(mote_stage_world(stage), mote_stage_instance(stage),
                                              mark.node, mark.index);
  double skipped =
      span.period > 0 ? fmax(ceil((p->ruler->begin - span.first) / span.period), 0) : 0;
  for (int k = 0; k < (span.period > 0 ? MOST_REPEATS : 1); k++) {
    draw_flag(p, row, mark, span.first + (skipped + k) * span.period);
  }
  const mote_stretches *starts = starts_of(p, mark.node);
  double offset =
      delay_of(p, mark.node) + value_of(p, &p->effect->nodes[mark.node].cues[mark.index].time);
  for (size_t i = 0, drawn = 0; starts && i < starts->count && drawn < MOST_REPEATS; i++) {
    draw_flag(p, row, mark, starts->items[i].from + offset);
    drawn += mote_ruler_shows(p->ruler, starts->items[i].from + offset);
  }
}

static void draw_cues(track_painter *p) {
  mote_ui *ui = &p->tracks->app->ui;
  mote_rect row = mote_im_row(TRACK_HEIGHT);
  if (!mote_im_is_visible(row)) {
    return;
  }
  mote_ui_mark(ui, "cues", (mote_rect){p->ruler->x, row.y, p->ruler->width, row.height});
  mote_ui_label(ui, row, MOTE_FONT_SMALL, CUE_INK, MOTE_LEFT, "cues");
  for (int node = 0; node < p->effect->node_count; node++) {
    for (int i = 0; i < p->effect->nodes[node].cue_count; i++) {
      draw_cue(p, row, (mote_mark){MOTE_MARK_CUE, node, i, 0});
    }
  }
}

static const mote_record *ask_for_record(mote_tracks *tracks) {
  mote_app *app = tracks->app;
  mote_timeline *timeline = app->timeline;
  bool needs_run = tracks->effect->target_count > 0;
  for (int i = 0; i < tracks->effect->emitter_count; i++) {
    mote_stage *stage = app->playback.stage;
    mote_emitter_span span =
        mote_instance_emitter_span(mote_stage_world(stage), mote_stage_instance(stage), i);
    needs_run |= tracks->effect->emitters[i].is_event_target ||
                 (span.end < INFINITY && span.lifetime >= MOTE_UNBOUNDED &&
                  tracks->effect->emitters[i].lifetime.program);
  }
  if (needs_run && !timeline->recorder) {
    timeline->recorder = mote_recorder_start(mote_window_wake);
  }
  /* One that came to an end is given time to do so again after an edit. */
  double until = fmax(tracks->ruler.begin + tracks->ruler.length, 4 * timeline->recorded_end);
  const mote_record *record =
      needs_run ? mote_recorder_ask(timeline->recorder, mote_stage_effect(app->playback.stage),
                                    &app->playback.settings, until)
                : NULL;
  double end = 0;
  for (int i = 0; record && record->until == INFINITY && i < record->effect->node_count; i++) {
    end = fmax(end, record->nodes[i].last_alive);
  }
  if (end != timeline->recorded_end) {
    timeline->recorded_end = end;
    mote_window_wake(); /* for a frame with the ruler fitted to it */
  }
  return record;
}

void mote_tracks_draw(mote_tracks *tracks) {
  mote_app *app = tracks->app;
  const mote_effect *effect = tracks->effect;
  track_painter p = {tracks, &tracks->ruler, effect, ask_for_record(tracks),
                     .at_rest = {.params = mote_stage_uniforms(app->playback.stage).params}};
  const bool *chosen = mote_outliner_selection(app, effect),
             *folds = mote_outliner_folds(app, effect);
  bool reveals = app->timeline->selection_shown != app->outliner.selections &&
                 !mote_playback_is_waiting(&app->playback);
  app->timeline->selection_shown =
      reveals ? app->outliner.selections : app->timeline->selection_shown;
  int revealed = reveals && app->selected ? mote_app_selected_node(app, effect) : -1;
  if (effect->has_cues) {
    draw_cues(&p);
  }
  bool has_top = effect->nodes[0].emitter >= 0 || !mote_value_is(&effect->nodes[0].delay, 0);
  for (int node = !has_top; node < effect->node_count;
       node = folds[node] ? effect->nodes[node].end : node + 1) {
    mote_rect row = mote_im_row(TRACK_HEIGHT);
    if (node == revealed) {
      mote_im_scroll_to(row);
    }
    if (mote_im_is_visible(row)) {
      draw_name(&p, (mote_rect){row.x, row.y, p.ruler->x - row.x - 8, row.height}, node,
                chosen[node], folds[node]);
      draw_track(&p, row, node);
    }
  }
}

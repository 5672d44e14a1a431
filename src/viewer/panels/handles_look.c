/* Draws markers, outlines and handles over the picture, and says what a drag would do. */
#include "base/number.h"
#include "viewer/panels/panels.h"

#include <string.h>

#define SHADE 0x0c0d10ffu /* under each line, so that it shows on fire as on night */
#define HOT 0xfff3a0ffu
#define NEUTRAL 0xeceef2ffu
#define KNOB 0xf58fd0ffu /* unlike any axis or outline */
#define LOCKED 0x8c8798ffu
#define WIDEST_LABEL 330.0f
#define MARKER_RANGE 130.0f

static const uint32_t axis_inks[] = {0xf2605fffu, 0x86d24affu, 0x4f97f7ffu};

static uint32_t faded(uint32_t ink, float share) {
  return (ink & ~0xffu) | (uint32_t)((float)(ink & 0xffu) * share);
}

static uint32_t shade_for(uint32_t ink) { return faded(SHADE, (float)(ink & 0xffu) / 255 * 0.55f); }

static void stroke(const mote_point *points, int count, uint32_t ink, float width) {
  mote_im_lines(points, count, shade_for(ink), width + 2);
  mote_im_lines(points, count, ink, width);
}

static void stroke_in_world(const mote_lens *lens, mote_vec3 from, mote_vec3 to, uint32_t ink,
                            float width) {
  mote_point ends[2];
  if (mote_lens_project_line(lens, from, to, ends)) {
    stroke(ends, 2, ink, width);
  }
}

/* Dear ImGui smooths the edge only of what goes clockwise. */
static void fill(const mote_point *corners, int count, uint32_t ink) {
  mote_point ordered[4];
  bool clockwise = (corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) >
                   (corners[1].y - corners[0].y) * (corners[2].x - corners[0].x);
  for (int i = 0; i < count; i++) {
    ordered[i] = corners[clockwise ? i : count - 1 - i];
  }
  mote_im_polygon(ordered, count, ink);
}

typedef enum sign { DISC, SQUARE, DIAMOND } sign;

static void fill_sign(sign shape, mote_point at, float size, uint32_t ink) {
  float far = size * 1.3f;
  if (shape == DISC) {
    mote_im_disc(at, size, ink);
  } else if (shape == SQUARE) {
    mote_im_fill((mote_rect){at.x - size, at.y - size, 2 * size, 2 * size}, ink, 1);
  } else {
    fill(
        (mote_point[]){
            {at.x, at.y - far}, {at.x + far, at.y}, {at.x, at.y + far}, {at.x - far, at.y}},
        4, ink);
  }
}

static void draw_sign(sign shape, mote_point at, float size, uint32_t ink) {
  fill_sign(shape, at, size + 1.4f, faded(SHADE, (float)(ink & 0xffu) / 255 * 0.8f));
  fill_sign(shape, at, size, ink);
}

static void draw_circle(mote_point at, float radius, uint32_t ink, float width) {
  mote_point points[25];
  for (int i = 0; i < 25; i++) {
    float angle = (float)i * (float)MOTE_PI / 12;
    points[i] = (mote_point){at.x + radius * cosf(angle), at.y + radius * sinf(angle)};
  }
  stroke(points, 25, ink, width);
}

static void draw_head(mote_point from, mote_point tip, uint32_t ink) {
  float length = mote_maxf(mote_point_distance(from, tip), 1e-3f);
  mote_point way = {(tip.x - from.x) / length, (tip.y - from.y) / length};
  for (int pass = 0; pass < 2; pass++) {
    float ahead = pass ? 8 : 11, behind = pass ? 6 : 7.2f, aside = pass ? 5 : 6.6f;
    mote_point base = {tip.x - way.x * behind, tip.y - way.y * behind};
    fill((mote_point[]){{tip.x + way.x * ahead, tip.y + way.y * ahead},
                        {base.x - way.y * aside, base.y + way.x * aside},
                        {base.x + way.y * aside, base.y - way.x * aside}},
         3, pass ? ink : shade_for(ink));
  }
}

static void mark(mote_app *app, const char *kind, const char *name, mote_point at) {
  if (app->ui.marks) {
    mote_ui_mark(&app->ui, mote_panel_join(app, kind, name), (mote_rect){at.x - 2, at.y - 2, 4, 4});
  }
}

/* Beside the pointer, on its far side from `subject`, which it should not hide. `note` may be NULL.
 */
static void draw_label(mote_app *app, const mote_lens *lens, mote_vec3 subject, uint32_t ink,
                       const char *text, const char *note) {
  mote_point clear;
  mote_lens_project(lens, subject, &clear);
  mote_rect room = mote_inset(app->viewport, 4, 4);
  mote_point at = app->ui.input.pointer;
  mote_point size = mote_im_measure(MOTE_FONT_BODY, text, WIDEST_LABEL);
  mote_point below = note ? mote_im_measure(MOTE_FONT_SMALL, note, WIDEST_LABEL) : (mote_point){0};
  mote_rect card = {.width = ceilf(mote_maxf(size.x, below.x)) + 16,
                    .height = ceilf(size.y + below.y) + (note ? 12.0f : 10.0f)};
  card.x = at.x < clear.x - 24 ? at.x - 14 - card.width : at.x + 18;
  card.x = roundf(mote_maxf(mote_minf(card.x, room.x + room.width - card.width), room.x));
  card.y = at.y < clear.y - 24 ? at.y - 14 - card.height : at.y + 20;
  card.y = roundf(mote_clampf(card.y, room.y, room.y + room.height - card.height));
  mote_im_fill(card, MOTE_INK_OVERLAY, MOTE_ROUNDING);
  mote_im_text((mote_point){card.x + 8, card.y + 5}, MOTE_FONT_BODY, ink, text, WIDEST_LABEL);
  if (note) {
    mote_im_text((mote_point){card.x + 8, card.y + 7 + size.y}, MOTE_FONT_SMALL, MOTE_INK_FAINT,
                 note, WIDEST_LABEL);
  }
}

/* ---- Subjects ---- */

static void draw_outline(const mote_lens *lens, const mote_subject *subject, float strength) {
  uint32_t ink = faded(mote_subject_ink(subject), strength);
  mote_point ends[2];
  for (int pass = strength < 1; pass < 2; pass++) {
    for (size_t i = 0; i < subject->line_count; i++) {
      if (mote_lens_project_line(lens, subject->lines[i].from, subject->lines[i].to, ends)) {
        mote_im_lines(ends, 2, pass ? ink : faded(SHADE, 0.35f), pass ? 1.3f : 3.3f);
      }
    }
  }
}

static void draw_outlines(const mote_showing *showing, const mote_subject *pointed) {
  const mote_subject *selected = showing->selected;
  for (size_t i = 0; i < showing->subjects->count; i++) {
    const mote_subject *subject = &showing->subjects->items[i];
    bool leads = selected && (subject == mote_subject_knobbed(selected) ||
                              (selected->is_point && selected->owner == (int)i));
    if (leads || (pointed && subject == mote_subject_knobbed(pointed))) {
      draw_outline(&showing->lens, subject, 1);
    } else if (mote_showing_is_related(showing, subject)) {
      draw_outline(&showing->lens, subject, 0.4f);
    }
  }
}

/* While nothing is selected, they fade in round the pointer, and leave the rest of the picture
 * clean. */
static void draw_markers(mote_app *app, const mote_showing *showing, const mote_subject *pointed) {
  const bool *chosen = showing->selected && app->outliner.also_selected.count
                           ? mote_outliner_selection(app, mote_playback_effect(&app->playback))
                           : NULL;
  for (size_t i = 0; i < showing->subjects->count; i++) {
    const mote_subject *subject = &showing->subjects->items[i];
    sign shape = subject->is_point || subject->kind == MOTE_SUBJECT_COLLIDER ? SQUARE
                 : subject->kind == MOTE_SUBJECT_FORCE                       ? DIAMOND
                                                                             : DISC;
    mote_point at;
    if (mote_showing_marker(showing, subject, &at)) {
      float nearness = 1 - mote_point_distance(at, app->ui.input.pointer) / MARKER_RANGE;
      float strength =
          showing->selected || showing->all_outlines ? 1 : mote_clampf(3 * nearness, 0, 1);
      float size = mote_showing_is_related(showing, subject) ? 3.8f : 3.2f;
      draw_sign(shape, at, subject == pointed ? 5 : size,
                faded(mote_subject_ink(subject), strength));
      if (chosen && mote_subject_is_node(subject) && chosen[subject->node]) {
        draw_circle(at, 9, MOTE_INK_ACCENT, 1.6f);
      }
      mark(app, "marker", subject->path, at);
    }
  }
}

/* ---- Handles ---- */

static uint32_t ink_of(const mote_handle *handle) {
  return handle->key ? KNOB : handle->axis < 0 ? NEUTRAL : axis_inks[handle->axis];
}

static void draw_knob(const mote_handle *handle, mote_point at, uint32_t ink, bool hot) {
  sign shape = handle->kind == MOTE_HANDLE_ANGLE ? DIAMOND : DISC;
  draw_sign(shape, at, hot ? 5.6f : 4.6f, ink);
  fill_sign(shape, at, 2.4f, handle->parked && !hot ? SHADE : ink == LOCKED ? LOCKED : NEUTRAL);
}

static void draw_handle(const mote_handle *handle, uint32_t ink, bool hot) {
  const mote_point *points = handle->points;
  if (mote_handle_is_square(handle)) {
    if (handle->point_count == 5) {
      fill(points, 4, faded(ink, hot ? 0.7f : 0.35f));
      mote_im_lines(points, 5, ink, 1.2f);
    }
    return;
  }
  bool thin = handle->key || handle->axis < 0;
  stroke(points, handle->point_count, handle->key && !hot ? faded(ink, 0.7f) : ink,
         (thin ? 1.3f : 2.2f) + (hot ? 0.8f : 0));
  switch (handle->kind) {
  case MOTE_HANDLE_MOVE_AXIS:
  case MOTE_HANDLE_VELOCITY:
  case MOTE_HANDLE_DIRECTION: draw_head(points[0], handle->tip, ink); break;
  case MOTE_HANDLE_SCALE_AXES: draw_sign(SQUARE, handle->tip, 4.5f, ink); break;
  case MOTE_HANDLE_SCALE_ALL: draw_sign(SQUARE, handle->tip, 6, ink); break;
  case MOTE_HANDLE_MOVE_FREE:
  case MOTE_HANDLE_TURN_FREE: draw_circle(handle->tip, 9, ink, hot ? 2.4f : 1.6f); break;
  case MOTE_HANDLE_TURN_AXIS: break;
  default: draw_knob(handle, handle->tip, ink, hot);
  }
}

static const char *name_of(mote_app *app, const mote_handle *handle) {
  static const char *const tools[] = {"move", "move", "move", "turn", "turn", "scale", "scale"};
  static const char *const axes[] = {" x", " y", " z"};
  static const char *const planes[] = {" yz", " xz", " xy"};
  const char *const *words = mote_handle_is_square(handle) ? planes : axes;
  return mote_keep_format(&app->ui.frame, "%s%s",
                          handle->key ? handle->key->name : tools[handle->kind],
                          handle->axis < 0 ? "" : words[handle->axis]);
}

enum { LONG_KNOBS, TOOL, SMALL_KNOBS, LAYERS };

static int layer_of(const mote_handle *handle) {
  return !handle->key ? TOOL : handle->point_count ? LONG_KNOBS : SMALL_KNOBS;
}

/* Beginning a drag tells what each handle would change, and whether it can. */
static void draw_gizmo(mote_app *app, const mote_offered *offered, const mote_item *root) {
  mote_drag trial;
  for (int i = 0, count = offered->gizmo.count; i < LAYERS * count; i++) {
    const mote_handle *handle = &offered->gizmo.handles[i % count];
    if (layer_of(handle) != i / count) {
      continue;
    }
    bool hot = handle == offered->handle;
    mote_drag_begin(&trial, handle, &offered->showing.lens, root, handle->tip);
    draw_handle(handle, trial.rewrite.refusal ? LOCKED : hot ? HOT : ink_of(handle), hot);
    mark(app, "handle", name_of(app, handle), handle->tip);
    mote_drag_end(&trial);
  }
  if (offered->handle) {
    mote_drag_begin(&trial, offered->handle, &offered->showing.lens, root, offered->handle->tip);
    const char *refusal = trial.rewrite.refusal;
    draw_label(app, &trial.lens, trial.handle.origin, refusal ? MOTE_INK_FORMULA : MOTE_INK_TEXT,
               refusal ? refusal : mote_text_string(&trial.rewrite.readout),
               refusal ? "A drag would lose that. Edit it in the inspector." : NULL);
    mote_drag_end(&trial);
  }
}

/* ---- A drag ---- */

static void draw_rail(const mote_drag *drag, mote_vec3 along, uint32_t ink) {
  float reach = 4 * drag->lens.rect.width * mote_lens_metres(&drag->lens, drag->at);
  stroke_in_world(&drag->lens, mote_v3_along(drag->at, along, -reach),
                  mote_v3_along(drag->at, along, reach), faded(ink, 0.8f), 1.2f);
}

static void draw_sweep(const mote_drag *drag, uint32_t ink) {
  const mote_handle *ring = &drag->handle;
  float first = (float)mote_drag_first_angle(drag);
  float swept = (float)fmod(drag->amount, 360);
  mote_point rim[MOTE_RING_SIDES + 1];
  mote_point wedge[3];
  bool seen = mote_lens_project(&drag->lens, ring->origin, &wedge[0]);
  for (int i = 0; i <= MOTE_RING_SIDES; i++) {
    float share = (float)i / MOTE_RING_SIDES;
    seen &= mote_lens_project(&drag->lens, mote_handle_round(ring, 360 * share), &rim[i]);
  }
  if (seen) {
    stroke(rim, MOTE_RING_SIDES + 1, ink, 1.6f);
    for (int i = 0; i <= MOTE_RING_SIDES; i++) {
      mote_lens_project(&drag->lens,
                        mote_handle_round(ring, first + swept * (float)i / MOTE_RING_SIDES),
                        &rim[i]);
    }
    stroke(rim, MOTE_RING_SIDES + 1, HOT, 3.5f);
    stroke((mote_point[]){rim[0], wedge[0]}, 2, faded(NEUTRAL, 0.6f), 1.2f);
    stroke((mote_point[]){wedge[0], rim[MOTE_RING_SIDES]}, 2, HOT, 1.6f);
  }
}

static void draw_drag(mote_app *app, const mote_offered *offered, const mote_drag *drag) {
  const mote_handle *handle = &drag->handle;
  const char *text = mote_text_string(&drag->rewrite.readout);
  mote_point at;
  bool seen = mote_lens_project(&drag->lens, drag->at, &at);
  if (handle->kind == MOTE_HANDLE_MOVE_AXIS) {
    draw_rail(drag, handle->u, ink_of(handle));
  } else if (handle->kind == MOTE_HANDLE_MOVE_PLANE) {
    draw_rail(drag, handle->u, axis_inks[(handle->axis + 1) % 3]);
    draw_rail(drag, handle->v, axis_inks[(handle->axis + 2) % 3]);
  } else if (handle->kind == MOTE_HANDLE_TURN_AXIS) {
    draw_sweep(drag, ink_of(handle));
  }
  for (int i = 0; handle->kind == MOTE_HANDLE_ANGLE && i < offered->gizmo.count; i++) {
    const mote_handle *live = &offered->gizmo.handles[i];
    if (live->key && strcmp(live->key->path, handle->key->path) == 0) {
      stroke(live->points, live->point_count, ink_of(live), 1.3f);
    }
  }
  if (handle->kind == MOTE_HANDLE_TURN_AXIS || handle->kind == MOTE_HANDLE_TURN_FREE) {
    text = mote_keep_format(&app->ui.frame, "%s°\n%s", mote_number_rounded(drag->amount, 4).text,
                            text);
  } else if (seen) {
    stroke_in_world(&drag->lens, handle->origin, drag->at, faded(NEUTRAL, 0.7f), 1.2f);
    draw_knob(handle, at, HOT, true);
  }
  draw_label(app, &drag->lens, handle->origin, MOTE_INK_TEXT, text, NULL);
}

/* What is selected, in the corner of the picture. */
static void draw_title(mote_app *app, const mote_offered *offered) {
  const mote_subject *subject = offered->showing.selected;
  const char *text = subject->title;
  if (app->handles.hold == MOTE_HOLD_MOVED) {
    text = mote_keep_format(&app->ui.frame, MOTE_CTRL " %s  ·  Shift is finer  ·  Esc cancels",
                            app->handles.snaps ? "stops snapping" : "snaps");
  } else if (offered->gizmo.tool != app->handles.tool) {
    text = mote_keep_format(&app->ui.frame, "%s  ·  it has nothing to %s", text,
                            app->handles.tool == MOTE_TOOL_TURN ? "turn" : "scale");
  }
  mote_rect room = mote_inset(app->viewport, 10, 10);
  mote_rect strip = mote_cut_bottom(&room, 22);
  mote_rect pill =
      mote_cut_right(&strip, mote_minf(ceilf(mote_im_measure(MOTE_FONT_SMALL, text, 0).x) + 18,
                                       strip.width * 0.6f));
  mote_im_fill(pill, 0x14151ab8u, pill.height / 2);
  mote_ui_label(&app->ui, pill, MOTE_FONT_SMALL, mote_subject_ink(subject), MOTE_CENTER, text);
  mote_ui_mark(&app->ui, mote_panel_join(app, "selected", subject->path), pill);
}

void mote_handles_draw(mote_app *app, const mote_offered *offered) {
  const mote_document *document = mote_playback_document(&app->playback);
  const mote_showing *showing = &offered->showing;
  const mote_subject *pointed =
      offered->handle ? NULL : mote_picks_next(&offered->picks, showing->selected);
  draw_outlines(showing, pointed);
  if (showing->selected) {
    draw_title(app, offered);
  }
  if (app->handles.hold == MOTE_HOLD_MOVED) {
    draw_drag(app, offered, &app->handles.drag);
    return;
  }
  draw_markers(app, showing, pointed);
  draw_gizmo(app, offered, document ? document->root : NULL);
  if (pointed) {
    int more = offered->picks.count - 1;
    draw_label(
        app, &showing->lens, mote_subject_place(pointed), mote_subject_ink(pointed), pointed->title,
        more ? mote_keep_format(&app->ui.frame, "Click again for %d more here", more) : NULL);
  }
}

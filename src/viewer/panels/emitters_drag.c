/* Dragging rows of the tree to another place or group. */
#include "viewer/panels/emitters.h"

#define DRAG_THRESHOLD 5.0f
#define EDGE_SHARE 0.3f /* of a group's row, at its top and foot, that means beside it */
#define NAME_INSET 14.0f

typedef struct landing {
  mote_tree_gap gap;
  mote_rect mark; /* a line between rows, or the row of a group to go into */
} landing;

static landing line_at(const mote_effect *effect, mote_tree_gap gap, mote_rect row, float y) {
  mote_cut_left(&row, NAME_INSET + MOTE_TREE_INDENT * (float)mote_tree_depth(effect, gap.group));
  return (landing){gap, {row.x, y - 1, row.width, 2}};
}

/* Below the last member of a group, the pointer's x says whether it stays in that group. */
static landing landing_after(const mote_effect *effect, int node, mote_rect row, float x) {
  while (mote_node_next(effect, node) < 0 && effect->nodes[node].parent > 0 &&
         x < row.x + 2 * NAME_INSET + MOTE_TREE_INDENT * (float)mote_tree_depth(effect, node)) {
    node = effect->nodes[node].parent;
  }
  return line_at(effect, mote_tree_gap_after(effect, node), row, row.y + row.height);
}

static landing landing_at(const mote_tree_rows *rows, mote_point at) {
  const mote_effect *effect = rows->document->effect;
  int node = 0;
  for (int i = 1; i < effect->node_count; i++) {
    node = rows->rects[i].height > 0 && rows->rects[i].y <= at.y ? i : node;
  }
  const mote_node *own = &effect->nodes[node];
  mote_rect row = rows->rects[node];
  float down = (at.y - row.y) / row.height;
  bool is_group = own->emitter<0, is_open = own->end> node + 1 && !rows->folds[node];
  if (down >= 1.5f) {
    return line_at(effect, (mote_tree_gap){0, -1}, row, row.y + row.height);
  }
  if (node > 0 && down < (is_group ? EDGE_SHARE : 0.5f)) {
    return line_at(effect, (mote_tree_gap){own->parent, node}, row, row.y);
  }
  if (node > 0 && is_group && down < 1 - EDGE_SHARE) {
    return (landing){{node, -1}, row};
  }
  return is_open ? line_at(effect, (mote_tree_gap){node, node + 1}, row, row.y + row.height)
                 : landing_after(effect, node, row, at.x);
}

static void draw_cargo(mote_app *app, const mote_tree_rows *rows, const char *refusal) {
  const mote_effect *effect = rows->document->effect;
  int count = 0, last = 0;
  for (int node = 0; node < effect->node_count; node++) {
    if (mote_tree_leads(effect, rows->chosen, node)) {
      count++;
      last = node;
    }
  }
  const char *text = refusal     ? refusal
                     : count > 1 ? mote_keep_format(&app->ui.frame, "%d items", count)
                                 : effect->nodes[last].name;
  mote_im_tooltip_begin(mote_minf(mote_im_measure(MOTE_FONT_BODY, text, 0).x + 2, 260));
  mote_ui_paragraph(MOTE_FONT_BODY, refusal ? MOTE_INK_WARNING : MOTE_INK_TEXT, text);
  mote_im_tooltip_end();
  app->ui.tip.shown = true;
}

static void draw_landing(mote_app *app, landing place, uint32_t ink) {
  mote_ui_mark(&app->ui, "landing", place.mark);
  if (place.mark.height > 2) {
    mote_im_stroke(place.mark, ink, MOTE_ROUNDING);
  } else {
    mote_im_fill(place.mark, ink, 0);
    mote_im_disc((mote_point){place.mark.x, place.mark.y + 1}, 3, ink);
  }
}

void mote_tree_drag(mote_app *app, const mote_tree_rows *rows) {
  const mote_im_input *input = &app->ui.input;
  mote_outliner *outliner = &app->outliner;
  mote_point at = input->pointer, from = outliner->drag.from;
  bool held = input->buttons[MOTE_BUTTON_LEFT];
  bool moving = outliner->drag.pressed && input->key != MOTE_IM_KEY_ESCAPE &&
                (outliner->drag.moving || hypotf(at.x - from.x, at.y - from.y) > DRAG_THRESHOLD);
  outliner->drag.pressed &= held && input->key != MOTE_IM_KEY_ESCAPE;
  outliner->drag.moving = moving && held;
  mote_rect top = rows->rects[0];
  if (!moving || at.x < top.x - 2 * MOTE_PADDING || at.x > top.x + top.width + 2 * MOTE_PADDING) {
    return;
  }
  if (!mote_outliner_allows(app, rows->document->effect, rows->chosen)) {
    return;
  }
  landing place = landing_at(rows, at);
  mote_tree_edit edit = {0};
  mote_tree_move(&edit, rows->document, rows->chosen, place.gap);
  if (!held && mote_outliner_document(app)) {
    mote_outliner_commit(app, &edit);
    return;
  }
  draw_landing(app, place,
               edit.refused         ? MOTE_INK_WARNING
               : edit.changes.count ? MOTE_INK_ACCENT
                                    : MOTE_INK_DISABLED);
  mote_rect near = mote_inset(place.mark, 0, -MOTE_ROW_HEIGHT / 2);
  mote_im_scroll_to(near);
  draw_cargo(app, rows, edit.refused ? edit.message : NULL);
  mote_tree_edit_clear(&edit);
}

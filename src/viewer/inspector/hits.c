/* What a search found inside a key, where the rows do not show it: a line for each, which unfolds
 * the way there, and adds what is missing on that way. */
#include "viewer/inspector/inspector.h"

#include <string.h>

enum { MOST_LINES = 4 };

/* The way to a hit. `folds` has the path of each row that must be open. */
typedef struct route {
  const char *folds[2 * MOTE_DEEPEST_KEY];
  int fold_count;
  mote_changes changes;
} route;

static bool is_many(const mote_field *field) {
  return field->kind == MOTE_FIELD_LIST || field->kind == MOTE_FIELD_MAP ||
         field->kind == MOTE_FIELD_PARAMS;
}

static bool fits(const mote_item *object, const mote_key_hit *hit, int level) {
  const mote_table *table = hit->rows[level]->table;
  int type = mote_item_type(object, table);
  if (!mote_item_is(object, MOTE_ITEM_OBJECT) || (table->typed && type < 0)) {
    return false;
  }
  return level + 1 < hit->depth
             ? !table->typed || mote_field_applies(table, hit->rows[level + 1], type)
             : hit->types[level] < 0 || type == hit->types[level];
}

/* The first entry that could hold the hit, or else a new one. */
static mote_property enter_many(const mote_property *many, const mote_key_hit *hit, int level,
                                route *way) {
  mote_arena *frame = &many->app->ui.frame;
  const mote_table *table = many->field->table;
  bool is_list = many->field->kind == MOTE_FIELD_LIST;
  int count = many->item ? many->item->count : 0, at = 0;
  while (at < count && !fits(many->item->children[at], hit, level)) {
    at++;
  }
  const char *key = is_list      ? mote_keep_format(frame, "%d", at)
                    : at < count ? many->item->children[at]->key
                                 : mote_entry_free_name(many);
  mote_property entry = mote_property_child(many, many->field, key);
  if (at == count) {
    int type = !table->typed ? -1 : hit->types[level] < 0 ? 0 : hit->types[level];
    const char *json = mote_new_object(many, table, type, NULL);
    mote_changes_add(&way->changes, MOTE_CHANGE_SET, is_list ? many->path : entry.path,
                     is_list ? mote_list_with(many, json) : json);
  }
  return entry;
}

static void plan(const mote_property *top, const mote_key_hit *hit, route *way) {
  mote_property at = *top;
  for (int level = 0; level < hit->depth && at.field->table; level++) {
    const mote_field *field = at.field;
    bool is_last = level + 1 == hit->depth;
    way->folds[way->fold_count++] = at.path;
    if (is_many(field) && (!is_last || hit->choice)) {
      at = enter_many(&at, hit, level, way);
      way->folds[way->fold_count++] = at.path;
    } else if (field->table->typed && !is_many(field) && !fits(at.item, hit, level) &&
               (hit->types[level] >= 0 || field->kind == MOTE_FIELD_MESH)) {
      int type = hit->types[level] < 0 ? 0 : hit->types[level];
      const mote_item *old = mote_item_is(at.item, MOTE_ITEM_OBJECT) ? at.item : NULL;
      mote_changes_add(&way->changes, MOTE_CHANGE_SET, at.path,
                       mote_new_object(&at, field->table, type, old));
    } else if (field->kind == MOTE_FIELD_OPTIONAL && !mote_item_is(at.item, MOTE_ITEM_OBJECT)) {
      mote_changes_add(&way->changes, MOTE_CHANGE_SET, at.path, mote_forms_first_value(&at));
    }
    if (!is_last) {
      at = mote_property_child(&at, hit->rows[level + 1], hit->rows[level + 1]->key);
    }
  }
}

static const char *title_of(mote_app *app, const mote_key_hit *hit) {
  mote_text title = {0};
  for (int i = 0; i < hit->depth; i++) {
    const mote_field *row = hit->rows[i];
    mote_text_printf(&title, "%s%s", i ? " › " : "", mote_property_title(app, row->key));
    if (hit->types[i] >= 0) {
      mote_text_printf(&title, " › %s", row->table->fields[0].choices[hit->types[i]].name);
    } else if (i + 1 == hit->depth && hit->choice) {
      mote_text_printf(&title, ": %s", hit->choice->name);
    }
  }
  return mote_keep(&app->ui.frame, &title);
}

static void draw_help(const mote_property *top, const char *help) {
  const char *text = mote_ui_plain(&top->app->ui, help);
  float width = mote_im_row_width() - 30;
  mote_rect row = mote_im_row(mote_im_measure(MOTE_FONT_SMALL, text, width).y + 4);
  mote_im_text((mote_point){row.x + 12, row.y}, MOTE_FONT_SMALL, MOTE_INK_FAINT, text, width);
}

static void draw_link(const mote_property *top, const mote_key_hit *hit, const route *way) {
  mote_app *app = top->app;
  const char *title = title_of(app, hit);
  const char *help = hit->choice ? hit->choice->help : hit->rows[hit->depth - 1]->help;
  mote_rect row = mote_im_row(MOTE_ROW_HEIGHT - 3);
  mote_cut_left(&row, 10);
  bool clicked = mote_ui_area(&app->ui, title, row, MOTE_CONTROL_PLAIN);
  mote_ui_tip(&app->ui, row, title, help,
              way->changes.count ? "A click adds it." : "A click unfolds it.");
  mote_icon_draw(way->changes.count ? MOTE_ICON_PLUS : MOTE_ICON_RIGHT,
                 mote_center(mote_cut_left(&row, 20)), MOTE_INK_ACCENT);
  mote_ui_label(&app->ui, row, MOTE_FONT_BODY, MOTE_INK_ACCENT, MOTE_LEFT, title);
  for (int i = 0; clicked && i < way->fold_count; i++) {
    mote_unfold(app, way->folds[i]);
  }
  app->search.reveals |= clicked;
  if (clicked && way->changes.count) {
    mote_app_edit(app, MOTE_PHASE_COMMIT, &way->changes);
  }
}

bool mote_hits_note_row(const mote_property *property, mote_rect row) {
  bool is_best = false;
  mote_app *app = property->app;
  const mote_key_hits *hits = app->search.hits;
  for (int i = 0; hits && i < hits->count; i++) {
    const mote_key_hit *hit = &hits->items[i];
    const mote_field *last = hit->rows[hit->depth - 1];
    if (last->help == property->field->help && mote_ends_with(property->path, last->key)) {
      is_best |= hit->match == hits->items[0].match;
      app->search.shown |= 1u << i;
    }
  }
  if (is_best && app->search.reveals) {
    app->search.reveals = false;
    mote_im_scroll_to(mote_inset(row, 0, -2 * MOTE_ROW_HEIGHT));
  }
  return is_best;
}

void mote_inspect_found(const mote_property *top, const mote_key_hits *hits) {
  mote_app *app = top->app;
  app->search.hits = hits;
  app->search.shown = 0;
  mote_inspect_field(top);
  app->search.hits = NULL;
  const mote_key_hit *best = &hits->items[0];
  bool is_type = best->types[0] >= 0;
  if (best->depth == 1 && !is_type && (best->match != MOTE_MATCH_NAME || best->choice)) {
    draw_help(top, !best->choice ? top->field->help
                                 : mote_keep_format(&app->ui.frame, "%s: %s", best->choice->name,
                                                    best->choice->help));
  }
  int lines = 0;
  for (int i = 0; i < hits->count && hits->items[i].match == best->match && lines < MOST_LINES;
       i++) {
    const mote_key_hit *hit = &hits->items[i];
    route way = {.fold_count = 0};
    bool shown = app->search.shown >> i & 1;
    if (!shown || hit->types[hit->depth - 1] >= 0) {
      plan(top, hit, &way);
    }
    if (!shown || way.changes.count) {
      draw_link(top, hit, &way);
      lines++;
    }
    mote_changes_clear(&way.changes);
  }
}

/* The panel itself: its tabs, its search, and the sections of an emitter or group. */
#include "viewer/inspector/inspector.h"

#include "base/hash.h"

#include <string.h>

enum { MOST_SECTIONS = 32 };

typedef struct page {
  mote_property owner;
  const mote_table *tables[2];
  const char *search;
  mote_key_match match; /* in a search, only the keys whose best hit is of this kind are listed */
  bool within;          /* those whose best hit is a choice or a nested key, which come second */
} page;

static bool is_listed(const mote_table *table, const mote_field *field, const char *section) {
  return field->kind != MOTE_FIELD_EMITTERS && field->table != &mote_stage_table &&
         (!section || strcmp(mote_field_section(table, field), section) == 0);
}

/* Besides the keys that are set or being dragged, the first of each of an emitter's own sections
 * is always shown, as are an extended file's params. */
static bool is_shown(const page *p, const mote_table *table, const mote_field *field) {
  mote_app *app = p->owner.app;
  bool leads = table == &mote_emitter_table && field->section && !field->table &&
               isfinite(field->initial[0]);
  const char *path = mote_key_path(&app->ui.frame, p->owner.path, field->key);
  return leads || field->kind == MOTE_FIELD_BINDINGS || mote_item_get(p->owner.item, field->key) ||
         mote_app_pending(app, path) || (app->handles.part && !strcmp(app->handles.part, path));
}

typedef struct tally {
  int listed, absent;
} tally;

static bool visit_hits(const page *p, const mote_property *property, const mote_key_hits *hits,
                       bool draws) {
  const mote_key_hit *best = &hits->items[0];
  bool listed = hits->count && (best->match == p->match || p->match == MOTE_MATCH_NONE);
  if (listed && draws && p->within == (best->depth > 1 || best->choice)) {
    mote_inspect_found(property, hits);
  }
  return listed;
}

/* To a search, each param of an extended file is a key of its own. */
static int visit_bindings(const page *p, const mote_table *table, const mote_property *set,
                          bool draws) {
  const mote_item *params = mote_bindable_params(set);
  int listed = 0;
  for (int i = 0; params && i < params->count; i++) {
    mote_field field;
    mote_property entry = mote_binding(set, params->children[i], &field);
    mote_key_hits hits = mote_key_search(table, &field, NULL, p->search);
    listed += visit_hits(p, &entry, &hits, draws);
  }
  return listed;
}

/* Returns how many rows it lists. */
static int visit_found(const page *p, const mote_table *table, const mote_field *field,
                       bool draws) {
  const mote_item *item = mote_item_get(p->owner.item, field->key);
  mote_key_hits hits = mote_key_search(table, field, item, p->search);
  bool binds = field->kind == MOTE_FIELD_BINDINGS && hits.items[0].match < MOTE_MATCH_OTHER_WORD;
  if (!hits.count && !binds) {
    return 0;
  }
  mote_property property = mote_property_child(&p->owner, field, field->key);
  return binds ? visit_bindings(p, table, &property, draws)
               : visit_hits(p, &property, &hits, draws);
}

static tally visit_rows(const page *p, const char *section, bool draws, bool with_absent) {
  tally rows = {0};
  for (size_t t = 0; t < MOTE_COUNT_OF(p->tables) && p->tables[t]; t++) {
    const mote_table *table = p->tables[t];
    for (const mote_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
      if (!is_listed(table, field, section)) {
        continue;
      }
      if (*p->search) {
        rows.listed += visit_found(p, table, field, draws);
        continue;
      }
      bool given = is_shown(p, table, field);
      rows.listed++;
      rows.absent += !given;
      if (draws && (given || with_absent)) {
        mote_property property = mote_property_child(&p->owner, field, field->key);
        mote_inspect_field(&property);
      }
    }
  }
  return rows;
}

static bool draw_heading(const page *p, const char *section, int absent) {
  mote_ui *ui = &p->owner.app->ui;
  mote_rect row = mote_im_row(0);
  row.height = 30;
  const char *id = mote_panel_join(p->owner.app, "section", section);
  bool unfolded = mote_im_recall(id, false);
  mote_touch touch = mote_im_touch(id, row, false);
  mote_ui_mark(ui, id, row);
  mote_rect beside = mote_ui_heading(ui, section);
  if (!absent) {
    return true;
  }
  if (touch.clicked) {
    mote_im_remember(id, !unfolded);
  }
  uint32_t ink = touch.hovered ? MOTE_INK_ACCENT : MOTE_INK_FAINT;
  mote_icon_draw(unfolded ? MOTE_ICON_DOWN : MOTE_ICON_PLUS,
                 mote_center(mote_cut_right(&beside, 18)), ink);
  mote_ui_label(ui, beside, MOTE_FONT_SMALL, ink, MOTE_RIGHT,
                unfolded ? "Hide unused" : mote_keep_format(&ui->frame, "%d more", absent));
  return unfolded;
}

static int add_sections(const mote_table *table, const char **sections, int count) {
  for (size_t i = 0; i < table->field_count; i++) {
    const char *section = table->fields[i].section;
    int known = 0;
    while (section && known < count && strcmp(sections[known], section) != 0) {
      known++;
    }
    if (section && known == count && count < MOST_SECTIONS) {
      sections[count++] = section;
    }
  }
  return count;
}

static void draw_sections(const page *p) {
  const char *sections[MOST_SECTIONS];
  int count = 0;
  if (p->owner.item->base) {
    sections[count++] = mote_field_section(&mote_node_table, mote_node_field("extends", false));
  }
  count = add_sections(&mote_node_table, sections, add_sections(p->tables[1], sections, count));
  for (int i = 0; i < count; i++) {
    tally rows = visit_rows(p, sections[i], false, false);
    if (rows.listed) {
      visit_rows(p, sections[i], true, draw_heading(p, sections[i], rows.absent));
      mote_ui_rule();
    }
  }
}

static void print_point(mote_text *out, const char *key, mote_vec3 point) {
  double parts[] = {mote_round_to(point.x, 0.01), mote_round_to(point.y, 0.01),
                    mote_round_to(point.z, 0.01)};
  mote_print_key(out, key);
  mote_print_numbers(out, parts, 3);
}

static void offer_to_keep_view(mote_app *app) {
  mote_rect rect = mote_inset(mote_im_row(MOTE_ROW_HEIGHT + 6), 0, 3);
  mote_im_fill(rect, MOTE_INK_FIELD, MOTE_ROUNDING);
  if (!mote_ui_text_button(&app->ui, rect, "Make this view the camera", MOTE_CONTROL_PLAIN)) {
    return;
  }
  mote_view view = mote_stage_view(app->playback.stage);
  mote_text camera = {0};
  mote_text_add(&camera, "{");
  print_point(&camera, "position", view.position);
  print_point(&camera, "target", view.target);
  mote_print_key(&camera, view.orthographic ? "height" : "fov");
  mote_print_number(&camera, mote_round_to(view.orthographic ? view.height : view.fov, 0.01));
  mote_text_add(&camera, " }");
  mote_app_change(app, MOTE_CHANGE_SET, "stage/camera", mote_keep(&app->ui.frame, &camera));
  app->playback.settings.has_view = false;
}

static page page_of(mote_app *app, const mote_document *document, int node,
                    mote_inspector_tab tab) {
  page p = {.owner.app = app, .search = app->key_search + strspn(app->key_search, " ")};
  if (tab == MOTE_TAB_EMITTER) {
    p.tables[0] = &mote_node_table;
    p.tables[1] =
        document->effect->nodes[node].emitter < 0 ? &mote_group_table : &mote_emitter_table;
    p.owner.item = document->node_items[node];
    p.owner.path = mote_item_path(&app->ui.frame, p.owner.item);
  } else {
    p.tables[0] = tab == MOTE_TAB_STAGE ? &mote_stage_table : &mote_root_table;
    p.owner.path = tab == MOTE_TAB_STAGE ? "stage" : "";
    p.owner.item = mote_item_find(document->root, p.owner.path);
  }
  return p;
}

static const char *tab_title(const mote_effect *effect, int node, mote_inspector_tab tab) {
  const char *titles[] = {effect && effect->nodes[node].emitter < 0 ? "Group" : "Emitter", "Stage",
                          "File"};
  return titles[tab];
}

/* The best matches come first. Returns how many keys were found. */
static int draw_found(page *p) {
  static const char *const headings[] = {[MOTE_MATCH_NAME] = "By name",
                                         [MOTE_MATCH_OTHER_WORD] = "By other tools' words",
                                         [MOTE_MATCH_HELP] = "By their help"};
  int listed = 0;
  for (p->match = MOTE_MATCH_NAME; p->match != MOTE_MATCH_NONE; p->match--) {
    if (visit_rows(p, NULL, false, true).listed) {
      mote_ui_heading(&p->owner.app->ui, headings[p->match]);
      p->within = false;
      visit_rows(p, NULL, true, true);
      p->within = true;
      listed += visit_rows(p, NULL, true, true).listed;
      mote_ui_rule();
    }
  }
  return listed;
}

static int offer_other_tabs(mote_app *app, const mote_document *document, int node) {
  int listed = 0;
  for (unsigned tab = MOTE_TAB_EMITTER; tab <= MOTE_TAB_FILE; tab++) {
    page other = page_of(app, document, node, (mote_inspector_tab)tab);
    int count = tab == app->inspector_tab ? 0 : visit_rows(&other, NULL, false, true).listed;
    const char *text = mote_keep_format(&app->ui.frame, "%d in the %s tab", count,
                                        tab_title(document->effect, node, (mote_inspector_tab)tab));
    if (count && mote_ui_text_button(&app->ui, mote_inset(mote_im_row(MOTE_ROW_HEIGHT + 2), 0, 2),
                                     text, MOTE_CONTROL_ON)) {
      app->inspector_tab = (mote_inspector_tab)tab;
      return count;
    }
    listed += count;
  }
  return listed;
}

static void draw_page(mote_app *app, const mote_document *document, int node) {
  page p = page_of(app, document, node, app->inspector_tab);
  int search = (int)(mote_hash_text(0, p.search) >> 1);
  if (search != mote_im_recall("search", search)) {
    mote_im_scroll_to(mote_im_row(0));
    app->search.reveals = true;
  }
  mote_im_remember("search", search);
  if (*p.search) {
    int listed = draw_found(&p);
    if (listed + offer_other_tabs(app, document, node) == 0) {
      mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT, "No key matches.");
    }
  } else if (app->inspector_tab == MOTE_TAB_EMITTER) {
    draw_sections(&p);
  } else {
    if (app->inspector_tab == MOTE_TAB_STAGE) {
      offer_to_keep_view(app);
    }
    visit_rows(&p, NULL, true, true);
  }
  mote_im_row(MOTE_PADDING);
}

static void draw_head(mote_app *app, mote_rect rect, const mote_effect *effect, int node) {
  mote_im_panel_begin("inspector head", rect, 0, false);
  mote_rect strip = mote_inset(mote_cut_top(&rect, 34), 2, 0);
  for (unsigned i = MOTE_TAB_EMITTER; i <= MOTE_TAB_FILE; i++) {
    if (mote_panel_tab(app, &strip, tab_title(effect, node, (mote_inspector_tab)i),
                       i == app->inspector_tab)) {
      app->inspector_tab = (mote_inspector_tab)i;
    }
  }
  if (effect && app->inspector_tab == MOTE_TAB_EMITTER) {
    mote_ui_label(&app->ui, mote_inset(strip, MOTE_PADDING, 0), MOTE_FONT_STRONG, MOTE_INK_ACCENT,
                  MOTE_RIGHT, mote_panel_node_name(effect, node));
  }
  mote_ui_search(&app->ui, "find a key", mote_inset(rect, MOTE_PADDING, 6), app->key_search,
                 sizeof app->key_search, "Find a key");
  mote_im_panel_end();
}

void mote_panel_inspector(mote_app *app, mote_rect rect) {
  static const char *const pages[] = {"emitter keys", "stage keys", "file keys"};
  const mote_document *document = mote_playback_document(&app->playback);
  int node = document ? mote_app_selected_node(app, document->effect) : 0;
  draw_head(app, mote_cut_top(&rect, 72), document ? document->effect : NULL, node);
  mote_im_panel_begin(pages[app->inspector_tab], rect, MOTE_PADDING, true);
  if (document) {
    draw_page(app, document, node);
  }
  mote_im_panel_end();
}

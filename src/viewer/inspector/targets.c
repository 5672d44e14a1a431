/* The menus of `emit` and `play`: what the selected emitter's events may name. */
#include "viewer/inspector/inspector.h"

#include "viewer/panels/emitters.h"

#include <string.h>

bool mote_names_target(const mote_field *field) {
  return field->kind == MOTE_FIELD_TEXT &&
         (strcmp(field->key, "emit") == 0 || strcmp(field->key, "play") == 0);
}

/* How a key would name a node, or NULL if it cannot. */
static const char *name_of(const mote_effect *effect, int from, int node, const mote_field *field) {
  int group = effect->nodes[from].parent;
  bool fits = effect->nodes[node].emitter >= 0 || strcmp(field->key, "play") == 0;
  if (!fits || group < 0 || node == from || node <= group || node >= effect->nodes[group].end) {
    return NULL;
  }
  return effect->nodes[node].path + (group ? strlen(effect->nodes[group].path) + 1 : 0);
}

bool mote_lists_events(const mote_field *field) {
  return field->table && mote_names_target(&field->table->fields[0]);
}

static const char *with_event(const mote_property *list, const char *key, const char *name) {
  mote_arena *frame = &list->app->ui.frame;
  return mote_list_with(list,
                        mote_keep_format(frame, "{ \"%s\": %s }", key, mote_quoted(frame, name)));
}

/* Adds it after the selected emitter, and an event that plays it, as one edit. */
static void play_addition(const mote_property *list, mote_addition addition) {
  mote_app *app = list->app;
  if (!addition.name) {
    return;
  }
  const mote_document *document = mote_playback_document(&app->playback);
  int from = mote_app_selected_node(app, document->effect);
  const char *path = document->effect->nodes[from].path;
  mote_tree_edit edit = {0};
  mote_tree_plan_addition(app, document, mote_tree_gap_after(document->effect, from), addition,
                          &edit);
  const char *added = edit.after.items[0], *slash = strrchr(added, '/');
  mote_changes_add(&edit.changes, MOTE_CHANGE_SET,
                   mote_node_key_path(&edit.arena, path, list->field->key),
                   with_event(list, "play", slash ? slash + 1 : added));
  mote_outliner_commit(app, &edit);
  mote_app_select(app, path);
}

/* Only the emitter's siblings are listed. The event's own rows reach further in. */
void mote_offer_events(const mote_property *list) {
  mote_app *app = list->app;
  const mote_effect *effect = mote_playback_document(&app->playback)->effect;
  const mote_table *table = list->field->table;
  int from = mote_app_selected_node(app, effect);
  for (const mote_field *field = table->fields; field < table->fields + table->field_count;
       field++) {
    for (int node = 0; mote_names_target(field) && node < effect->node_count; node++) {
      const char *name = name_of(effect, from, node, field);
      if (!name || strchr(name, '/')) {
        continue;
      }
      const char *title =
          mote_keep_format(&app->ui.frame, "%s %s", mote_property_title(app, field->key), name);
      if (mote_ui_menu_item(&app->ui, title, NULL, false)) {
        mote_app_change(app, MOTE_CHANGE_SET, list->path, with_event(list, field->key, name));
      }
    }
  }
  play_addition(list, mote_tree_offer_burst(app));
  play_addition(list, mote_tree_offer_presets(app));
}

/* An event has one of the two keys, so the whole of it is written again with this one. */
static void choose(const mote_property *property, const char *name) {
  mote_arena *frame = &property->app->ui.frame;
  if (property->item) {
    mote_property_apply(property, mote_committed(mote_quoted(frame, name)));
    return;
  }
  mote_text event = {0};
  mote_text_printf(&event, "{ \"%s\": %s", property->field->key, mote_quoted(frame, name));
  for (int i = 0; property->owner && i < property->owner->count; i++) {
    const mote_item *member = property->owner->children[i];
    if (strcmp(member->key, "emit") != 0 && strcmp(member->key, "play") != 0) {
      mote_print_key(&event, member->key);
      mote_item_json(member, &event);
    }
  }
  mote_text_add(&event, " }");
  int length = (int)(strrchr(property->path, '/') - property->path);
  mote_app_change(property->app, MOTE_CHANGE_SET,
                  mote_keep_format(frame, "%.*s", length, property->path),
                  mote_keep(frame, &event));
}

void mote_inspect_target(const mote_property *property) {
  mote_ui *ui = &property->app->ui;
  const mote_effect *effect = mote_playback_document(&property->app->playback)->effect;
  int from = mote_app_selected_node(property->app, effect);
  const char *current = cJSON_IsString(property->value) ? property->value->valuestring : "";
  mote_rect rect = mote_property_row(property);
  if (rect.width > 0 && mote_ui_dropdown_begin(ui, property->path, rect, current, false, 0)) {
    for (int node = 0; node < effect->node_count; node++) {
      const char *name = name_of(effect, from, node, property->field);
      if (name && mote_ui_menu_item(ui, name, NULL, strcmp(name, current) == 0)) {
        choose(property, name);
      }
    }
    mote_im_popup_end();
  }
}

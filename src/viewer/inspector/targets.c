/* The menus of `emit` and `play`: what the selected emitter's events may name. */
#include "viewer/inspector/inspector.h"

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

/* The last sibling, which is usually the one just added; or else one further in. */
const char *mote_first_target(const mote_property *property, const mote_field *field) {
  const mote_effect *effect = mote_playback_document(&property->app->playback)->effect;
  int from = mote_app_selected_node(property->app, effect);
  const char *found = NULL;
  for (int node = 0; node < effect->node_count; node++) {
    const char *name = name_of(effect, from, node, field);
    found = name && (!found || !strchr(name, '/')) ? name : found;
  }
  return found;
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

/* Keys that hold other keys: objects, lists and maps. */
#include "viewer/inspector/inspector.h"

#include "base/path.h"
#include "edit/color.h"

#include <string.h>

enum { GIST_KEYS = 3 };

static mote_arena *frame_of(const mote_property *property) { return &property->app->ui.frame; }

/* The names that a text key must choose from, where the format says so. */
static const mote_item *names_for(const mote_property *property, const char *key) {
  const mote_document *document = mote_playback_document(&property->app->playback);
  return strcmp(key, "param") == 0 ? mote_item_get(document->root, "params") : NULL;
}

static const char *required_value(const mote_property *property, const mote_field *field) {
  const mote_item *names = names_for(property, field->key);
  for (int i = names ? names->count - 1 : -1; i >= 0; i--) {
    if (names->children[i]->kind != MOTE_ITEM_NULL) {
      return mote_quoted(frame_of(property), names->children[i]->key);
    }
  }
  return mote_forms_first_value(&(mote_property){.app = property->app, .field = field});
}

const char *mote_new_object(const mote_property *property, const mote_table *table, int type,
                            const mote_item *old) {
  mote_text text = {0};
  mote_text_add(&text, "{");
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    const mote_item *kept = mote_item_get(old, field->key);
    if (table->typed && field == table->fields) {
      mote_print_key(&text, field->key);
      mote_text_add_json(&text, field->choices[type].name);
    } else if (kept && mote_field_applies(table, field, mote_item_type(old, table))) {
      mote_print_key(&text, field->key);
      mote_item_json(kept, &text);
    } else if (field->flags & MOTE_FIELD_REQUIRED) {
      mote_print_key(&text, field->key);
      mote_text_add(&text, required_value(property, field));
    }
  }
  mote_text_add(&text, text.length > 1 ? " }" : "}");
  return mote_keep(frame_of(property), &text);
}

int mote_offer_types(const mote_property *property, const mote_table *table, int current) {
  int chosen = -1;
  const mote_choice *choices = table->fields[0].choices;
  for (int i = 0; choices[i].name; i++) {
    if (mote_ui_menu_item(&property->app->ui, choices[i].name, choices[i].help, i == current)) {
      chosen = i;
    }
  }
  return chosen == current ? -1 : chosen;
}

static void choose_type(const mote_property *property, const mote_table *table, mote_rect rect) {
  int type = mote_item_type(property->item, table);
  if (type >= 0 &&
      mote_ui_dropdown_begin(&property->app->ui, property->path, rect,
                             table->fields[0].choices[type].name, !property->given, 280)) {
    int chosen = mote_offer_types(property, table, type);
    mote_im_popup_end();
    if (chosen >= 0) {
      mote_property_apply(property,
                          mote_committed(mote_new_object(property, table, chosen, property->item)));
    }
  }
}

void mote_inspect_table(const mote_property *property, const mote_table *table) {
  int type = mote_item_type(property->item, table);
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    if (!table->typed || rows.field != table->fields) {
      mote_property child = mote_property_child(property, rows.field, rows.field->key);
      mote_inspect_field(&child);
    }
  }
}

/* What a folded object holds, in a line. */
static const char *summary_of(const mote_property *property) {
  mote_text gist = {0};
  for (int i = 0; property->item && i < property->item->count && i < GIST_KEYS; i++) {
    const mote_item *member = property->item->children[i];
    mote_text_add(&gist, i ? ", " : "");
    if (member->text && i == 0) {
      mote_text_add(&gist, mote_path_name(member->text));
    } else {
      mote_text_printf(&gist, "%s ", member->key);
      mote_item_json(member, &gist);
    }
  }
  return mote_keep(frame_of(property), &gist);
}

void mote_inspect_object(const mote_property *property, const mote_table *table, bool open,
                         bool is_entry) {
  mote_rect rect = mote_property_folding_row(property, &open);
  if (is_entry) {
    mote_entry_remove_button(property, &rect);
  }
  if (table->typed && rect.width > 0) {
    choose_type(property, table, rect);
  } else if (!open) {
    mote_property_summarise(property, rect, summary_of(property));
  }
  if (open) {
    mote_inspect_table(property, table);
  }
}

static void inspect_optional(const mote_property *property) {
  bool on = property->item && property->item->kind != MOTE_ITEM_BOOL;
  bool open = true;
  mote_rect rect = on ? mote_property_folding_row(property, &open) : mote_property_row(property);
  if (rect.width > 0 && mote_ui_checkbox(&property->app->ui, property->path, rect, on)) {
    /* Switching an inherited object back on only takes away the `null` that cleared it. */
    int index = property->owner ? mote_item_index(property->owner, property->field->key) : -1;
    const mote_item *written = index < 0 ? NULL : property->owner->children[index];
    bool restores = !on && written && !mote_item_is_inherited(written) &&
                    mote_item_is(written->replaced, MOTE_ITEM_OBJECT);
    bool removes = restores || (on && !property->item->replaced);
    mote_app_change(property->app, removes ? MOTE_CHANGE_REMOVE : MOTE_CHANGE_SET, property->path,
                    on ? "null" : mote_forms_first_value(property));
  }
  if (on && open) {
    mote_inspect_table(property, property->field->table);
  }
}

bool mote_add_button(const mote_property *property, mote_rect *rect) {
  int count = 0;
  for (int i = 0; property->item && i < property->item->count; i++) {
    count += property->item->children[i]->kind != MOTE_ITEM_NULL;
  }
  bool clicked =
      mote_ui_icon_button(&property->app->ui, mote_property_id(property, "add"),
                          mote_cut_left(rect, 24), MOTE_ICON_PLUS, MOTE_CONTROL_PLAIN, "Add");
  mote_property_summarise(property, *rect,
                          count ? mote_panel_count(property->app, (uint64_t)count) : "none");
  if (clicked) {
    mote_im_remember(mote_property_id(property, "fold"), true);
  }
  return clicked;
}

const char *mote_list_with(const mote_property *list, const char *json) {
  mote_text text = {0};
  mote_text_add(&text, "[");
  for (int i = 0; list->item && i < list->item->count; i++) {
    mote_item_json(list->item->children[i], &text);
    mote_text_add(&text, ", ");
  }
  mote_text_printf(&text, "%s]", json);
  return mote_keep(frame_of(list), &text);
}

static void append(const mote_property *property, const char *json) {
  mote_app_change(property->app, MOTE_CHANGE_SET, property->path, mote_list_with(property, json));
  int index = property->item ? property->item->count : 0;
  mote_im_remember(mote_keep_format(frame_of(property), "%s/%d fold", property->path, index), true);
}

static void offer_item(const mote_property *property, mote_rect rect) {
  const mote_table *table = property->field->table;
  const char *id = mote_property_id(property, "add");
  mote_rect anchor = rect;
  bool adds = mote_add_button(property, &rect), of_events = mote_lists_events(property->field);
  if (adds && !table) {
    append(property, "[0, 0, 0]");
  } else if (adds && !table->typed && !of_events) {
    append(property, mote_new_object(property, table, -1, NULL));
  } else if (adds) {
    mote_im_popup_open(id);
  }
  if (of_events && mote_im_popup_begin(id, anchor, MOTE_PICKER_WIDTH)) {
    mote_offer_events(property);
    mote_im_popup_end();
  } else if (table && !of_events && mote_im_popup_begin(id, anchor, 280)) {
    int type = mote_offer_types(property, table, -1);
    mote_im_popup_end();
    if (type >= 0) {
      append(property, mote_new_object(property, table, type, NULL));
    }
  }
}

mote_field mote_entry_field(const mote_field *field, mote_field_kind kind) {
  mote_field entry = *field;
  entry.kind = kind;
  entry.flags &= ~(unsigned)MOTE_FIELD_REQUIRED;
  entry.example = NULL;
  return entry;
}

static void inspect_list(const mote_property *property) {
  const mote_table *table = property->field->table;
  int count = property->item ? property->item->count : 0;
  bool open = true;
  mote_rect rect = count ? mote_property_folding_row(property, &open) : mote_property_row(property);
  if (rect.width > 0) {
    offer_item(property, rect);
  }
  mote_field field =
      mote_entry_field(property->field, table ? MOTE_FIELD_OBJECT : MOTE_FIELD_VECTOR);
  for (int i = 0; open && i < count; i++) {
    mote_property entry =
        mote_property_child(property, &field, mote_keep_format(frame_of(property), "%d", i));
    entry.label =
        mote_keep_format(frame_of(property), "%s %d",
                         mote_property_title(property->app, table ? table->name : "point"), i + 1);
    if (table) {
      mote_inspect_object(&entry, table, count <= MOTE_MOST_UNFOLDED, true);
    } else {
      mote_inspect_value(&entry);
    }
  }
}

/* The kind that a param's value has, which its form decides. */
static mote_field_kind kind_by_form(const cJSON *value) {
  double rgba[4];
  bool is_color =
      mote_color_read(value, rgba) && (cJSON_IsString(value) || cJSON_GetArraySize(value) == 4);
  return is_color ? MOTE_FIELD_COLOR : cJSON_IsArray(value) ? MOTE_FIELD_VECTOR : MOTE_FIELD_NUMBER;
}

static void inspect_any(const mote_property *given) {
  mote_field field = *given->field;
  mote_property property = *given;
  field.kind = kind_by_form(property.value);
  property.field = &field;
  mote_inspect_value(&property);
}

const mote_item *mote_bindable_params(const mote_property *set) {
  return set->owner && set->owner->base ? set->owner->base->params : NULL;
}

mote_property mote_binding(const mote_property *set, const mote_item *param, mote_field *field) {
  const mote_item *initial = mote_item_get(param, "default");
  const mote_item *description = mote_item_get(param, "description");
  *field = mote_entry_field(set->field, MOTE_FIELD_ANY);
  field->key = param->key;
  field->help = description && description->text ? description->text : field->help;
  mote_item_number(mote_item_get(param, "min"), &field->slider_min);
  mote_item_number(mote_item_get(param, "max"), &field->slider_max);
  mote_property entry = mote_property_child(set, field, param->key);
  entry.label = param->key;
  entry.depth = set->depth;
  entry.value = entry.value ? entry.value : initial ? initial->json : NULL;
  return entry;
}

/* Every param of the extended file, whether or not it is bound yet. */
static void inspect_bindings(const mote_property *property) {
  const mote_item *params = mote_bindable_params(property);
  for (int i = 0; params && i < params->count; i++) {
    mote_field field;
    mote_property entry = mote_binding(property, params->children[i], &field);
    inspect_any(&entry);
  }
}

static void inspect_vector_curve(const mote_property *property) {
  static const char *const keys[][3] = {{"x", "y", "z"}, {"0", "1", "2"}};
  bool is_list = mote_item_is(property->item, MOTE_ITEM_LIST);
  /* A beam's ends are places, which seldom need curves. */
  bool is_place = !strstr(property->field->key, "_over_life");
  if ((property->item && !property->item->count) ||
      (is_place && !cJSON_IsObject(property->value))) {
    mote_inspect_value(property);
    return;
  }
  bool open = property->given;
  mote_property_folding_row(property, &open);
  mote_field field =
      mote_entry_field(property->field, is_list ? MOTE_FIELD_RANGE : MOTE_FIELD_CURVE);
  for (int i = 0; open && i < (is_list ? property->item->count : 3) && i < 3; i++) {
    field.initial[0] = property->field->initial[i];
    mote_property part = mote_property_child(property, &field, keys[is_list][i]);
    part.label = mote_property_title(property->app, keys[0][i]);
    mote_inspect_value(&part);
  }
}

/* A pair, or one curve for both of its parts, or one for each. */
static void inspect_uv(const mote_property *given) {
  mote_property property = *given;
  mote_field field = mote_entry_field(property.field, MOTE_FIELD_CURVE);
  if (!cJSON_IsObject(property.value)) {
    mote_inspect_value(&property);
    return;
  }
  if (mote_json_member(property.value, "keys")) {
    field.kind = MOTE_FIELD_RANGE;
    property.field = &field;
    mote_inspect_value(&property);
    return;
  }
  bool open = true;
  mote_property_folding_row(&property, &open);
  for (int i = 0; open && i < 2; i++) {
    mote_property part = mote_property_child(&property, &field, i ? "v" : "u");
    part.label = i ? "V" : "U";
    mote_inspect_value(&part);
  }
}

static void inspect_name(const mote_property *property, const mote_item *names) {
  mote_ui *ui = &property->app->ui;
  const char *current = cJSON_IsString(property->value) ? property->value->valuestring : "";
  mote_rect rect = mote_property_row(property);
  if (rect.width > 0 && mote_ui_dropdown_begin(ui, property->path, rect, current, false, 0)) {
    for (int i = 0; i < names->count; i++) {
      const char *name = names->children[i]->key;
      if (names->children[i]->kind != MOTE_ITEM_NULL &&
          mote_ui_menu_item(ui, name, NULL, strcmp(name, current) == 0)) {
        mote_property_apply(property, mote_committed(mote_quoted(&ui->frame, name)));
      }
    }
    mote_im_popup_end();
  }
}

void mote_inspect_field(const mote_property *property) {
  const mote_field *field = property->field;
  if (mote_names_target(field)) {
    mote_inspect_target(property);
    return;
  }
  const mote_item *names = field->kind == MOTE_FIELD_TEXT ? names_for(property, field->key) : NULL;
  switch (field->kind) {
  case MOTE_FIELD_OBJECT:
    mote_inspect_object(property, field->table, property->given, false);
    break;
  case MOTE_FIELD_OPTIONAL: inspect_optional(property); break;
  case MOTE_FIELD_LIST:
  case MOTE_FIELD_POINTS: inspect_list(property); break;
  case MOTE_FIELD_MAP:
  case MOTE_FIELD_PARAMS:
  case MOTE_FIELD_VARS: mote_inspect_map(property); break;
  case MOTE_FIELD_BINDINGS: inspect_bindings(property); break;
  case MOTE_FIELD_ANY: inspect_any(property); break;
  case MOTE_FIELD_VECTOR_CURVE: inspect_vector_curve(property); break;
  case MOTE_FIELD_TEXTURE: mote_inspect_texture(property); break;
  case MOTE_FIELD_UV: inspect_uv(property); break;
  case MOTE_FIELD_MESH:
    field->table ? mote_inspect_mesh(property) : mote_inspect_value(property);
    break;
  default:
    if (names) {
      inspect_name(property, names);
    } else if (field->kind == MOTE_FIELD_TEXT && field->when == MOTE_WHEN_PIXEL) {
      mote_inspect_level(property);
    } else {
      mote_inspect_value(property);
    }
  }
}

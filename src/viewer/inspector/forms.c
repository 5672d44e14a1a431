/* The menu beside a key: the other forms that its value may take, and taking it away. */
#include "viewer/inspector/inspector.h"

#include "base/number.h"
#include "edit/color.h"
#include "effect/tables/tables.h"

#include <string.h>

mote_edited mote_forms_replace(const mote_property *property, const cJSON *list, int index,
                               mote_edited item) {
  if (item.phase == MOTE_PHASE_NONE) {
    return item;
  }
  mote_text text = {0};
  int at = 0;
  for (const cJSON *part = list->child; part; part = part->next, at++) {
    mote_text_add(&text, at ? ", " : "[");
    if (at == index) {
      mote_text_add(&text, item.json);
    } else {
      mote_print_value(&text, part);
    }
  }
  mote_text_add(&text, "]");
  return (mote_edited){item.phase, mote_keep(&property->app->ui.frame, &text)};
}

const char *mote_forms_from_text(const mote_property *property, const char *text) {
  mote_arena *frame = &property->app->ui.frame;
  if (property->field->kind == MOTE_FIELD_TEXT) {
    return mote_quoted(frame, text);
  }
  const char *listed = mote_keep_format(frame, "[%s]", text);
  const cJSON *list = mote_value_parse(frame, listed);
  if (!list || !list->child) {
    return mote_quoted(frame, text);
  }
  return mote_value_text(frame, list->child->next ? list : list->child);
}

const char *mote_forms_first_value(const mote_property *property) {
  const mote_field *field = property->field;
  if (field->kind == MOTE_FIELD_ENUM) {
    return mote_quoted(&property->app->ui.frame, field->choices[0].name);
  }
  if (field->table == &mote_material_table) {
    return "{\n}"; /* it starts plain, and grows too long for one line */
  }
  if (field->example) {
    return field->example;
  }
  return field->table ? "{}" : field->kind == MOTE_FIELD_TEXT ? "\"\"" : "1";
}

static void offer(const mote_property *property, const char *title, const char *format, ...)
    MOTE_PRINTF(3, 4);

static void offer(const mote_property *property, const char *title, const char *format, ...) {
  if (mote_ui_menu_item(&property->app->ui, title, NULL, false)) {
    mote_text json = {0};
    va_list arguments;
    va_start(arguments, format);
    mote_text_vprintf(&json, format, arguments);
    va_end(arguments);
    mote_property_apply(property, mote_committed(mote_keep(&property->app->ui.frame, &json)));
  }
}

static const char *text_of(const mote_property *property, const cJSON *value) {
  return mote_value_text(&property->app->ui.frame, value);
}

/* A range about a number, as wide as is likely to be wanted. */
static const char *range_about(const mote_property *property, const cJSON *value) {
  if (!value || !cJSON_IsNumber(value)) {
    return value ? text_of(property, value) : "0";
  }
  mote_slider slider = mote_slider_for(property);
  double middle = value->valuedouble;
  double reach = middle != 0 ? fabs(middle) / 4 : (slider.high - slider.low) / 20;
  double step = slider.whole ? 1 : reach / 2;
  double ends[] = {fmax(mote_round_to(middle - reach, step), slider.min),
                   fmin(mote_round_to(middle + reach, step), slider.max)};
  mote_text text = {0};
  mote_print_numbers(&text, ends, 2);
  return mote_keep(&property->app->ui.frame, &text);
}

static void offer_scalar_forms(const mote_property *property) {
  const mote_field *field = property->field;
  const cJSON *value = property->value;
  bool curves = field->kind == MOTE_FIELD_CURVE ||
                (field->kind == MOTE_FIELD_RANGE && mote_field_takes_curves(field));
  const char *curve =
      mote_keep_format(&property->app->ui.frame, "Curve over %s", mote_curve_axis_of(field).name);
  if (!value && curves) {
    offer(property, curve, "[[0, 0], [1, 1]]");
  }
  if (!cJSON_IsNumber(value)) {
    const cJSON *first = value && cJSON_IsArray(value) ? value->child : NULL;
    const char *number = cJSON_IsNumber(first) ? text_of(property, first) : NULL;
    offer(property, "One number", "%s",
          number ? number
                 : mote_number_double(isfinite(field->initial[0]) ? field->initial[0] : 1).text);
    return;
  }
  if (field->kind == MOTE_FIELD_RANGE) {
    offer(property, "Random range", "%s", range_about(property, value));
  }
  if (curves) {
    offer(property, curve, "[[0, %s], [1, %s]]", text_of(property, value),
          text_of(property, value));
  }
}

static void offer_vector_forms(const mote_property *property) {
  const mote_field *field = property->field;
  const cJSON *value = property->value;
  if (!value || !cJSON_IsArray(value)) {
    const char *part = cJSON_IsNumber(value) ? text_of(property, value) : NULL;
    if (part && (field->flags & MOTE_FIELD_PAIR)) {
      offer(property, "Separate parts", "[%s, %s]", part, part);
    } else {
      offer(property, "Separate parts", "[%s, %s, %s]", part ? part : "0", part ? part : "1",
            part ? part : "0");
    }
    return;
  }
  const cJSON *x = value->child;
  if (x && (field->flags & MOTE_FIELD_LONE) && !cJSON_IsArray(x)) {
    offer(property, "One number", "%s", text_of(property, x));
  }
  if (x && x->next && cJSON_GetArraySize(value) == 3 && field->when != MOTE_WHEN_STEP &&
      cJSON_IsNumber(x)) {
    offer(property, "Random ranges", "[%s, %s, %s]", range_about(property, x),
          range_about(property, x->next), range_about(property, x->next->next));
  }
}

/* The number, or first number, that one part of a pair has in any of its forms. */
static const cJSON *plain_part(const mote_property *property, int axis) {
  const cJSON *value = property->value;
  value = cJSON_IsArray(value)    ? cJSON_GetArrayItem(value, axis)
          : cJSON_IsObject(value) ? mote_json_member(value, axis ? "v" : "u")
                                  : value;
  while (value && cJSON_IsArray(value)) {
    value = cJSON_IsArray(value->child) ? value->child->child->next : value->child;
  }
  return cJSON_IsNumber(value) || cJSON_IsString(value)
             ? value
             : mote_value_parse(&property->app->ui.frame,
                                mote_number_double(property->field->initial[axis]).text);
}

static void offer_uv_forms(const mote_property *property) {
  const cJSON *value = property->value,
              *parts[] = {plain_part(property, 0), plain_part(property, 1)};
  const char *u = text_of(property, parts[0]), *v = text_of(property, parts[1]);
  if ((property->field->flags & MOTE_FIELD_LONE) && !cJSON_IsNumber(value)) {
    offer(property, "One number", "%s", u);
  }
  if (!value || !cJSON_IsArray(value) || cJSON_IsArray(value->child) ||
      cJSON_IsArray(value->child->next)) {
    offer(property, "A number each for u and v", "[%s, %s]", u, v);
  } else {
    offer(property, "Random ranges", "[%s, %s]", range_about(property, parts[0]),
          range_about(property, parts[1]));
  }
  if (!cJSON_IsObject(value)) {
    offer(property, "Curves over life", "{ \"u\": [%s, %s], \"v\": [%s, %s] }", u, u, v, v);
  }
}

static void offer_vector_curve_forms(const mote_property *property) {
  const cJSON *value = property->value;
  char initial[128];
  if (cJSON_IsObject(value) && mote_field_default_json(property->field, initial, sizeof initial)) {
    offer(property, "Three numbers", "%s", initial);
  }
  if (!value || !cJSON_IsArray(value) || cJSON_GetArraySize(value) != 3) {
    return;
  }
  const char *x = text_of(property, value->child), *y = text_of(property, value->child->next);
  const char *z = text_of(property, value->child->next->next);
  offer_vector_forms(property);
  offer(property, "Curves over life",
        "{ \"x\": [[0, %s], [1, %s]], \"y\": [[0, %s], [1, %s]], \"z\": [[0, %s], [1, %s]] }", x, x,
        y, y, z, z);
}

static void offer_word_forms(const mote_property *property) {
  const cJSON *value = property->value;
  if (value && cJSON_IsArray(value)) {
    offer(property, "One for both", "%s", text_of(property, value->child));
  } else {
    const char *word = value ? text_of(property, value) : mote_forms_first_value(property);
    offer(property, "One each for u and v", "[%s, %s]", word, word);
  }
}

static void offer_color_forms(const mote_property *property) {
  double rgba[4];
  const cJSON *value = property->value;
  if (!mote_color_read(value, rgba)) {
    const cJSON *list = value && cJSON_IsObject(value) ? value->child : value;
    bool has_first = list && cJSON_IsArray(list) && mote_color_read(list->child, rgba);
    offer(property, "One colour", "%s", has_first ? text_of(property, list->child) : "\"#ffffff\"");
  } else if (property->field->kind == MOTE_FIELD_COLOR &&
             property->field->when == MOTE_WHEN_BIRTH) {
    const char *color = text_of(property, value);
    offer(property, "Between two colours", "[%s, %s]", color, color);
    offer(property, "Pick from a list", "{ \"pick\": [%s, %s] }", color, color);
  } else if (property->field->kind == MOTE_FIELD_GRADIENT) {
    offer(property, "Gradient", "[%s, %s]", text_of(property, value), text_of(property, value));
  } else if (property->field->when == MOTE_WHEN_PIXEL) {
    offer(property, "Gradient by an expression", "{ \"by\": \"v\", \"keys\": [%s, %s] }",
          text_of(property, value), text_of(property, value));
  }
}

static void offer_removal(const mote_property *property) {
  const mote_item *item = property->item;
  bool is_entry = strcmp(item->key ? item->key : "", property->field->key) != 0;
  bool uncovers = item->replaced && !mote_item_is_inherited(item);
  const char *title = uncovers ? "Reset to inherited" : is_entry ? "Remove" : "Reset to default";
  if (mote_ui_menu_item(&property->app->ui, title, NULL, false)) {
    mote_app_change(property->app, MOTE_CHANGE_REMOVE, property->path, NULL);
  }
}

bool mote_forms_offer(const mote_property *property) {
  const mote_field *field = property->field;
  if (property->item && !(field->flags & MOTE_FIELD_REQUIRED)) {
    offer_removal(property);
  }
  switch (field->kind) {
  case MOTE_FIELD_NUMBER:
  case MOTE_FIELD_RANGE:
  case MOTE_FIELD_CURVE: offer_scalar_forms(property); break;
  case MOTE_FIELD_VECTOR: offer_vector_forms(property); break;
  case MOTE_FIELD_VECTOR_CURVE: offer_vector_curve_forms(property); break;
  case MOTE_FIELD_UV: offer_uv_forms(property); break;
  case MOTE_FIELD_ENUM:
    if (field->flags & MOTE_FIELD_PAIR) {
      offer_word_forms(property);
    }
    break;
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_GRADIENT:
  case MOTE_FIELD_BACKDROP: offer_color_forms(property); break;
  default: break;
  }
  const mote_choice *word = field->kind == MOTE_FIELD_ENUM ? NULL : field->choices;
  for (; word && word->name; word++) {
    offer(property, mote_property_title(property->app, word->name), "\"%s\"", word->name);
  }
  return mote_ui_menu_item(&property->app->ui, "Type a value or expression", NULL, false);
}

/* Colours and gradients. */
#include "effect/load/read.h"

#include "base/number.h"

#include <string.h>

bool mote_looks_like_color(mote_loader *loader, const mote_item *item) {
  if (!item->text) {
    return false;
  }
  const mote_binding *binding = mote_load_binding(loader, item, item->text);
  if (binding) {
    return binding->symbol.part_count == 4;
  }
  size_t digits = strspn(item->text, "0123456789abcdefABCDEF");
  double number = 0;
  bool bare_hex = (digits == 6 || digits == 8) && !item->text[digits];
  return item->text[0] == '#' || (bare_hex && !mote_item_number(item, &number)) ||
         mote_starts_with(item->text, "rgb") || mote_starts_with(item->text, "0x") ||
         mote_color_by_name(item->text);
}

static bool read_text(const mote_reading *reading, const mote_item *item, mote_parts *parts) {
  double values[4];
  if (item->text[0] != '#' || !mote_hex_color_parse(item->text + 1, values)) {
    if (mote_read_param_name(reading, item, 4, parts)) {
      return true;
    }
    mote_report_color_text(reading->loader, item);
    return false;
  }
  for (int i = 0; i < 4; i++) {
    parts->part[i] = mote_expr_constant(&reading->loader->builder, values[i]);
  }
  return true;
}

static bool read_channels(const mote_reading *reading, const mote_item *item, uint32_t salt,
                          mote_parts *parts) {
  if (mote_report_color_bytes(reading->loader, item)) {
    return false;
  }
  mote_reading channel = *reading;
  channel.min = 0;
  channel.max = 1;
  bool read = true;
  parts->part[3] = mote_expr_constant(&reading->loader->builder, 1);
  for (int i = 0; i < item->count; i++) {
    parts->part[i] = mote_read_range(&channel, item->children[i], mote_salt_of_part(salt, i));
    read = read && parts->part[i];
  }
  return read;
}

static bool read_between(const mote_reading *reading, const mote_item *item, uint32_t salt,
                         mote_parts *parts) {
  mote_expr_builder *builder = &reading->loader->builder;
  mote_parts from = {0};
  mote_parts to = {0};
  bool read = mote_read_color(reading, item->children[0], mote_salt_of_part(salt, 0), &from);
  if (!mote_read_color(reading, item->children[1], mote_salt_of_part(salt, 1), &to) || !read ||
      !mote_reading_may_draw(reading, item, "drawn between two colours")) {
    return false;
  }
  const mote_expr *share = mote_expr_random(builder, salt);
  for (int i = 0; i < 4; i++) {
    parts->part[i] = mote_expr_mix(builder, from.part[i], to.part[i], share);
  }
  return true;
}

static bool read_pick(const mote_reading *reading, const mote_item *object, uint32_t salt,
                      mote_parts *parts) {
  static const char *const names[] = {"pick"};
  mote_loader *loader = reading->loader;
  const mote_item *list = mote_item_get(object, "pick");
  bool read = mote_check_key_names(loader, object, names, 1);
  int count = list->count;
  if (list->kind != MOTE_ITEM_LIST || count == 0 || count > MOTE_EXPR_MAX_KEYS) {
    mote_load_error(loader, list,
                    count > MOTE_EXPR_MAX_KEYS ? MOTE_CODE_LIMIT : MOTE_CODE_BAD_COLOR,
                    "\"pick\" is a list of 1 to %d colours", MOTE_EXPR_MAX_KEYS);
    return false;
  }
  mote_expr_key *keys = MOTE_ARENA_NEW(loader->scratch, mote_expr_key, (size_t)count * 4);
  if (!keys || !mote_reading_may_draw(reading, object, "picked at random")) {
    return false;
  }
  for (int i = 0; i < count; i++) {
    mote_parts color = {0};
    read = mote_read_color(reading, list->children[i], mote_salt_of_part(salt, i), &color) && read;
    const mote_expr *time = mote_expr_constant(&loader->builder, (double)i / count);
    for (int part = 0; part < 4; part++) {
      keys[part * count + i] = (mote_expr_key){time, color.part[part]};
    }
  }
  const mote_expr *draw = mote_expr_random(&loader->builder, salt);
  for (int part = 0; read && part < 4; part++) {
    parts->part[part] =
        mote_expr_curve(&loader->builder, draw, &keys[part * count], count, MOTE_EASE_STEP);
  }
  return read;
}

static bool holds_colors(mote_loader *loader, const mote_item *list) {
  for (int i = 0; i < list->count; i++) {
    const mote_item *child = list->children[i];
    if (mote_looks_like_color(loader, child) ||
        (child->kind == MOTE_ITEM_LIST && child->count > 2)) {
      return true;
    }
  }
  return false;
}

static void report_form(const mote_reading *reading, const mote_item *item) {
  static const char *const short_names[] = {"r", "g", "b", "a"};
  static const char *const ends[] = {"min", "max"};
  mote_loader *loader = reading->loader;
  mote_load_error(loader, item, MOTE_CODE_BAD_COLOR, "\"%s\" needs a colour here, not %s",
                  reading->field->key,
                  item->kind == MOTE_ITEM_LIST ? "this list" : mote_json_kind_name(item->json));
  if (item->kind == MOTE_ITEM_LIST && holds_colors(loader, item)) {
    mote_load_help(loader, "two colours are drawn between; to choose one of several, write "
                           "{\"pick\": [...]}; to change with age, use \"color_over_life\"");
  } else if (item->kind == MOTE_ITEM_NUMBER && item->json->valuedouble >= 0 &&
             item->json->valuedouble <= 1) {
    mote_number_text grey = mote_number_double(item->json->valuedouble);
    mote_load_help(loader, "write \"#rrggbb\", or [%s, %s, %s] for a grey", grey.text, grey.text,
                   grey.text);
  } else if (mote_item_get(item, "start") && mote_item_get(item, "end")) {
    mote_load_help(loader, "a colour that changes with age is \"color_over_life\": [start, end]");
  } else if (!mote_cure_as_list(loader, item, short_names, 3) &&
             !mote_cure_as_list(loader, item, short_names, 4) &&
             !mote_cure_as_list(loader, item, ends, 2)) {
    mote_load_help(loader, "write \"#rrggbb\", or [r, g, b] with parts from 0 to 1");
  }
}

bool mote_read_color(const mote_reading *reading, const mote_item *item, uint32_t salt,
                     mote_parts *parts) {
  if (item->text) {
    return read_text(reading, item, parts);
  }
  if (item->kind == MOTE_ITEM_LIST) {
    if (item->count == 2 && item->children[0]->kind != MOTE_ITEM_NUMBER) {
      return read_between(reading, item, salt, parts);
    }
    if ((item->count == 3 || item->count == 4) && !holds_colors(reading->loader, item)) {
      return read_channels(reading, item, salt, parts);
    }
  } else if (mote_item_get(item, "pick")) {
    return read_pick(reading, item, salt, parts);
  } else if (mote_item_get(item, "keys") || mote_item_get(item, "by") ||
             mote_item_get(item, "ease")) {
    return mote_read_keys(reading, item, salt, mote_read_color, 4, parts);
  }
  report_form(reading, item);
  return false;
}

/* Whether a list is [r, g, b] and not three keys. */
static bool is_one_color(mote_loader *loader, const mote_item *list) {
  if (list->count < 3 || list->count > 4 || holds_colors(loader, list)) {
    return false;
  }
  for (int i = 0; i < list->count; i++) {
    if (list->children[i]->kind == MOTE_ITEM_NUMBER || list->children[i]->text) {
      return true;
    }
  }
  return false;
}

bool mote_read_gradient(const mote_reading *reading, const mote_item *item, uint32_t salt,
                        mote_parts *parts) {
  if (item->kind == MOTE_ITEM_LIST && !is_one_color(reading->loader, item)) {
    return mote_read_keys(reading, item, salt, mote_read_color, 4, parts);
  }
  return mote_read_color(reading, item, salt, parts);
}

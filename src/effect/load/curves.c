/* Curves of numbers, vectors and colours. */
#include "effect/load/read.h"

#include "base/number.h"

typedef struct curve {
  const mote_reading *reading;
  mote_parts_reader *read_value;
  const mote_expr *along;
  mote_expr_ease ease; /* of the keys that have none of their own */
  bool over_life;      /* its times are within 0..1 */
  int part_count;
} curve;

/* The same key, for a number whose range is not the key's own. */
static mote_reading other_number(const mote_reading *reading, double min, double max) {
  mote_reading other = *reading;
  other.min = min;
  other.max = max;
  return other;
}

/* Whether an item is a colour, and could not be one channel of a colour. */
static bool is_whole_color(mote_loader *loader, const mote_item *item) {
  if (item->kind != MOTE_ITEM_LIST || item->count != 2) {
    return item->kind == MOTE_ITEM_OBJECT || item->count > 2 || mote_looks_like_color(loader, item);
  }
  /* Two colours, or a range, whose ends may be vars with names such as "red". */
  const mote_item *first = item->children[0];
  const mote_binding *param = first->text ? mote_load_binding(loader, first, first->text) : NULL;
  return param ? param->symbol.part_count == 4
               : first->count > 0 || (first->text && first->text[0] == '#');
}

/* The middle part tells [time, colour, ease] from [r, g, b]. The last cannot, since a param may
 * have the name of an ease. */
static bool is_pair(const curve *shape, const mote_item *key) {
  if (key->kind != MOTE_ITEM_LIST) {
    return false;
  }
  mote_loader *loader = shape->reading->loader;
  return shape->part_count == 1 || key->count < 3 ||
         (key->count == 3 && is_whole_color(loader, key->children[1]) &&
          !is_whole_color(loader, key->children[0]));
}

static const mote_expr *read_time(const curve *shape, const mote_item *item, uint32_t salt,
                                  double *latest) {
  mote_loader *loader = shape->reading->loader;
  double time = 0;
  if (mote_item_number(item, &time)) {
    if (shape->over_life && (time < 0 || time > 1)) {
      mote_load_error(loader, item, MOTE_CODE_BAD_CURVE, "a key's time is %s, outside 0 to 1",
                      mote_number_double(time).text);
      mote_load_help(loader, "a nested list is [time, value], and time is a share of the whole, "
                             "not seconds");
      return NULL;
    }
    if (time < *latest) {
      mote_load_error(loader, item, MOTE_CODE_BAD_CURVE, "a key's time goes back from %s to %s",
                      mote_number_double(*latest).text, mote_number_double(time).text);
      mote_load_help(loader, "put the keys in order of time");
      return NULL;
    }
    *latest = time;
  }
  mote_reading reading = other_number(shape->reading, -MOTE_HUGE, MOTE_HUGE);
  return mote_read_number(&reading, item, salt);
}

static bool check_form(const curve *shape, const mote_item *list) {
  mote_loader *loader = shape->reading->loader;
  if (list->kind != MOTE_ITEM_LIST || list->count == 0) {
    mote_report_wrong_type(shape->reading, list, "a curve with at least one key");
    return false;
  }
  if (list->count > MOTE_EXPR_MAX_KEYS) {
    mote_load_error(loader, list, MOTE_CODE_LIMIT, "the curve has %d keys, past the limit of %d",
                    list->count, MOTE_EXPR_MAX_KEYS);
    return false;
  }
  bool pairs = is_pair(shape, list->children[0]);
  for (int i = 0; i < list->count; i++) {
    const mote_item *key = list->children[i];
    bool has_ease = key->count == 3 && key->children[2]->kind != MOTE_ITEM_NUMBER;
    if (is_pair(shape, key) != pairs || (pairs && key->count != 2 && !has_ease)) {
      mote_load_error(loader, key, MOTE_CODE_BAD_CURVE, "%s",
                      pairs ? "this key is not a [time, value] pair, or [time, value, ease]"
                            : "this key is a pair, but the first is a plain value");
      mote_load_help(loader, "write all keys as plain values, or all as [time, value]; a range "
                             "goes inside a pair, as in [0.5, [1, 2]]");
      return false;
    }
  }
  return mote_load_spend(loader, list, (size_t)list->count * (size_t)shape->part_count);
}

static bool read_key_ease(mote_loader *loader, const mote_item *item, bool is_last,
                          mote_expr_ease *ease) {
  bool read = mote_read_ease(loader, item, ease);
  if (read && is_last) {
    mote_load_error(loader, item, MOTE_CODE_IDLE_EASE, "an ease on the last key does nothing");
    mote_load_help(loader, "an ease shapes the way to the next key, so put it on the key before");
  }
  return read;
}

static bool read_list(const curve *shape, const mote_item *list, uint32_t salt, mote_parts *parts) {
  mote_loader *loader = shape->reading->loader;
  if (!check_form(shape, list)) {
    return false;
  }
  int count = list->count;
  mote_expr_key *keys =
      MOTE_ARENA_NEW(loader->scratch, mote_expr_key, (size_t)count * (size_t)shape->part_count);
  mote_expr_ease *eases = MOTE_ARENA_NEW(loader->scratch, mote_expr_ease, (size_t)count);
  bool read = keys && eases;
  double latest = -INFINITY;
  for (int i = 0; keys && eases && i < count; i++) {
    const mote_item *key = list->children[i];
    uint32_t key_salt = mote_salt_of_part(salt, i);
    const mote_expr *time = NULL;
    const mote_item *ease = NULL;
    if (is_pair(shape, key)) {
      time = read_time(shape, key->children[0], mote_salt_of_part(key_salt, -1), &latest);
      ease = key->count == 3 ? key->children[2] : NULL;
      key = key->children[1];
    } else {
      time = mote_expr_constant(&loader->builder, count > 1 ? i / (count - 1.0) : 0);
    }
    mote_parts value = {0};
    read = shape->read_value(shape->reading, key, key_salt, &value) && time && read;
    eases[i] = shape->ease;
    read = (!ease || read_key_ease(loader, ease, i == count - 1, &eases[i])) && read;
    for (int part = 0; part < shape->part_count; part++) {
      keys[part * count + i] = (mote_expr_key){time, value.part[part]};
    }
  }
  for (int part = 0; read && part < shape->part_count; part++) {
    parts->part[part] =
        mote_expr_eased_curve(&loader->builder, shape->along, &keys[part * count], count, eases);
  }
  return read;
}

static bool read_ease(curve *shape, const mote_item *object) {
  const mote_item *ease = mote_item_get(object, "ease");
  return !ease || mote_read_ease(shape->reading->loader, ease, &shape->ease);
}

static bool read_options(curve *shape, const mote_item *object, uint32_t salt) {
  static const char *const names[] = {"keys", "ease", "by"};
  mote_loader *loader = shape->reading->loader;
  bool read = mote_check_key_names(loader, object, names, MOTE_COUNT_OF(names));
  bool eased = read_ease(shape, object);
  const mote_item *by = mote_item_get(object, "by");
  if (by) {
    mote_reading reading = other_number(shape->reading, -MOTE_HUGE, MOTE_HUGE);
    shape->along = mote_read_number(&reading, by, mote_salt_of_part(salt, MOTE_EXPR_MAX_KEYS));
    shape->over_life = false;
  }
  const char *missing = NULL;
  if (!mote_item_get(object, "keys")) {
    missing = "keys";
  } else if (!by && shape->reading->field->when < MOTE_WHEN_LIFE) {
    missing = "by";
  }
  if (missing && read) {
    mote_load_error(loader, object, MOTE_CODE_MISSING_KEY, "\"%s\" needs \"%s\"",
                    shape->reading->field->key, missing);
    mote_load_help(loader, "%s",
                   missing[0] == 'b' ? "give the expression that the keys run along, or use a key "
                                       "that ends in _over_life"
                                     : "a curve object replaces an inherited one whole");
  }
  return read && eased && shape->along && !missing;
}

bool mote_read_keys(const mote_reading *reading, const mote_item *item, uint32_t salt,
                    mote_parts_reader *read_value, int count, mote_parts *parts) {
  const mote_expr *life = mote_expr_input(&reading->loader->builder, MOTE_INPUT_LIFE);
  curve shape = {
      reading, read_value, reading->along ? reading->along : life, {.kind = MOTE_EASE_LINEAR},
      true,    count};
  if (item->kind != MOTE_ITEM_OBJECT) {
    return read_list(&shape, item, salt, parts);
  }
  bool read = read_options(&shape, item, salt);
  const mote_item *keys = mote_item_get(item, "keys");
  /* The keys of a "by" may be a whole curve object. */
  if (mote_item_get(item, "by") && mote_item_get(keys, "keys")) {
    static const char *const names[] = {"keys", "ease"};
    read = mote_check_key_names(reading->loader, keys, names, MOTE_COUNT_OF(names)) && read;
    read = read_ease(&shape, keys) && read;
    keys = mote_item_get(keys, "keys");
  }
  return keys && read_list(&shape, keys, salt, parts) && read;
}

static bool read_range_key(const mote_reading *reading, const mote_item *item, uint32_t salt,
                           mote_parts *parts) {
  parts->part[0] = mote_read_range(reading, item, salt);
  return parts->part[0];
}

bool mote_read_curve(const mote_reading *reading, const mote_item *item, uint32_t salt,
                     mote_parts *parts) {
  bool is_ends = mote_item_get(item, "start") && mote_item_get(item, "end");
  if (item->kind == MOTE_ITEM_LIST || (item->kind == MOTE_ITEM_OBJECT && !is_ends)) {
    return mote_read_keys(reading, item, salt, read_range_key, 1, parts);
  }
  if (item->kind != MOTE_ITEM_NUMBER && !item->text) {
    mote_report_wrong_type(reading, item, "a number or a curve");
    return false;
  }
  return read_range_key(reading, item, salt, parts);
}

/* An object with a curve for each axis. One that is left out has the key's default. */
static bool read_axes(const mote_reading *reading, const mote_item *item, uint32_t salt,
                      const char *const *axes, int count, mote_parts *parts) {
  bool read = mote_check_key_names(reading->loader, item, axes, (size_t)count);
  for (int i = 0; i < count; i++) {
    const mote_item *axis = mote_item_get(item, axes[i]);
    mote_parts value = {{mote_expr_literal(&reading->loader->builder, reading->field->initial[i])}};
    read = (!axis || mote_read_curve(reading, axis, mote_salt_of_part(salt, i), &value)) && read;
    parts->part[i] = value.part[0];
  }
  return read;
}

bool mote_read_vector_curve(const mote_reading *reading, const mote_item *item, uint32_t salt,
                            mote_parts *parts) {
  static const char *const axes[] = {"x", "y", "z"};
  return item->kind == MOTE_ITEM_OBJECT ? read_axes(reading, item, salt, axes, 3, parts)
                                        : mote_read_xyz(reading, item, salt, parts);
}

bool mote_read_uv(const mote_reading *reading, const mote_item *item, uint32_t salt,
                  mote_parts *parts) {
  static const char *const axes[] = {"u", "v"};
  bool lone = reading->field->flags & MOTE_FIELD_LONE;
  if (lone && (item->text || item->kind == MOTE_ITEM_NUMBER || mote_item_get(item, "keys"))) {
    bool read = mote_read_curve(reading, item, salt, parts);
    parts->part[1] = parts->part[0];
    return read;
  }
  if (item->kind == MOTE_ITEM_OBJECT) {
    return read_axes(reading, item, salt, axes, 2, parts);
  }
  if (item->kind != MOTE_ITEM_LIST || item->count != 2) {
    mote_report_wrong_type(reading, item, "a pair [u, v]");
    if (item->kind == MOTE_ITEM_LIST || item->kind == MOTE_ITEM_NUMBER) {
      mote_load_help(reading->loader, "write [u, v], or curves as {\"u\": ..., \"v\": ...}");
    }
    return false;
  }
  for (int i = 0; i < 2; i++) {
    parts->part[i] = mote_read_range(reading, item->children[i], mote_salt_of_part(salt, i));
  }
  return parts->part[0] && parts->part[1];
}

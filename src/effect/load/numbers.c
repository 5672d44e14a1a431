/* Numbers, ranges and vectors. */
#include "effect/load/read.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/number.h"

#include <string.h>

mote_reading mote_reading_of(mote_loader *loader, const mote_field *field) {
  mote_reading reading = {.loader = loader, .field = field};
  mote_field_limits(field, &reading.min, &reading.max);
  return reading;
}

/* Counted down from the top, because the nth `rand()` of an expression counts up from 0. */
uint32_t mote_salt_of_part(uint32_t salt, int index) {
  return mote_hash_mix(salt, ~(uint32_t)index);
}

bool mote_reading_may_draw(const mote_reading *reading, const mote_item *item, const char *what) {
  if (reading->field->when != MOTE_WHEN_STEP) {
    return true;
  }
  mote_load_error(reading->loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" cannot be %s",
                  reading->field->key, what);
  mote_load_help(reading->loader, "it is the same for every particle, so give one value");
  return false;
}

static void report_range(const mote_reading *reading, const mote_item *item, double value) {
  mote_loader *loader = reading->loader;
  const mote_field *field = reading->field;
  bool low = value < reading->min;
  mote_load_error(loader, item, MOTE_CODE_OUT_OF_RANGE, "\"%s\" is %s, %s the limit of %s%s%s",
                  field->key, mote_number_double(value).text, low ? "below" : "above",
                  mote_number_double(low ? reading->min : reading->max).text,
                  field->unit ? " " : "", field->unit ? field->unit : "");
  if (value == -1 && field->choices && mote_choice_find(field->choices, "forever") >= 0) {
    mote_load_help(loader, "for particles that never die, write \"forever\"");
  } else if (value == -1 && !mote_is_finite(field->initial[0])) {
    mote_load_help(loader, "leave the key out for its default: %s", field->default_note);
  } else if (reading->min > -MOTE_HUGE && reading->max < MOTE_HUGE) {
    mote_load_help(loader, "use a value from %s to %s", mote_number_double(reading->min).text,
                   mote_number_double(reading->max).text);
  } else {
    mote_load_help(loader, "use %s or %s",
                   mote_number_double(low ? reading->min : reading->max).text,
                   low ? "more" : "less");
  }
}

static bool must_be_whole(const mote_field *field) {
  return field->kind == MOTE_FIELD_INTEGER || field->kind == MOTE_FIELD_GRID ||
         ((field->flags & MOTE_FIELD_WHOLE) && field->kind != MOTE_FIELD_RANGE);
}

bool mote_read_literal(const mote_reading *reading, const mote_item *item, double *value) {
  if (!mote_item_number(item, value)) {
    mote_report_wrong_type(reading, item, "a plain number");
    return false;
  }
  if (*value < reading->min || *value > reading->max) {
    report_range(reading, item, *value);
    return false;
  }
  if (must_be_whole(reading->field) && *value != floor(*value)) {
    mote_load_error(reading->loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" is a whole number, not %s",
                    reading->field->key, mote_number_double(*value).text);
    mote_load_help(reading->loader, "use %s or %s", mote_number_double(floor(*value)).text,
                   mote_number_double(ceil(*value)).text);
    return false;
  }
  return true;
}

const mote_expr *mote_read_number(const mote_reading *reading, const mote_item *item,
                                  uint32_t salt) {
  double value = 0;
  if (mote_item_number(item, &value)) {
    return mote_read_literal(reading, item, &value)
               ? mote_expr_constant(&reading->loader->builder, value)
               : NULL;
  }
  if (item->text) {
    return mote_read_expression(reading, item, salt);
  }
  mote_report_wrong_type(reading, item, "a number or an expression");
  return NULL;
}

static void check_order(const mote_reading *reading, const mote_item *item) {
  double low = 0;
  double high = 0;
  if (mote_item_number(item->children[0], &low) && mote_item_number(item->children[1], &high) &&
      low > high) {
    mote_load_error(reading->loader, item, MOTE_CODE_REVERSED_RANGE,
                    "the range of \"%s\" has its high end first", reading->field->key);
    mote_load_help(
        reading->loader,
        "each particle draws one value from [%s, %s] and keeps it; a change with age "
        "needs a curve%s",
        mote_number_double(high).text, mote_number_double(low).text,
        mote_field_takes_curves(reading->field) && item->key ? ", as in {\"keys\": [1, 0]}" : "");
  }
}

const mote_expr *mote_read_range(const mote_reading *reading, const mote_item *item,
                                 uint32_t salt) {
  if (item->kind == MOTE_ITEM_NUMBER || item->text) {
    return mote_read_number(reading, item, salt);
  }
  if (item->kind != MOTE_ITEM_LIST || item->count != 2) {
    bool draws = reading->field->when != MOTE_WHEN_STEP;
    mote_report_wrong_type(reading, item,
                           draws ? "a number or [low, high]" : "a number or an expression");
    return NULL;
  }
  if (!mote_reading_may_draw(reading, item, "a range")) {
    return NULL;
  }
  mote_expr_builder *builder = &reading->loader->builder;
  const mote_expr *low = mote_read_number(reading, item->children[0], mote_salt_of_part(salt, 0));
  const mote_expr *high = mote_read_number(reading, item->children[1], mote_salt_of_part(salt, 1));
  if (!low || !high) {
    return NULL;
  }
  check_order(reading, item);
  return mote_expr_mix(builder, low, high, mote_expr_random(builder, salt));
}

static bool read_lone(const mote_reading *reading, const mote_item *item, uint32_t salt,
                      mote_parts *parts) {
  const mote_expr *value = mote_read_number(reading, item, salt);
  *parts = (mote_parts){{value, value, value}};
  return value;
}

static void report_vector_name(const mote_reading *reading, const mote_item *item) {
  mote_loader *loader = reading->loader;
  const mote_field *field = reading->field;
  if (field->choices && !mote_load_binding(loader, item, item->text)) {
    mote_report_unknown_word(loader, item, field->choices, field->key);
  } else if (!mote_item_lost_base(item)) {
    mote_load_error(loader, item, MOTE_CODE_UNKNOWN_NAME,
                    "\"%s\" is a vector, and \"%s\" names no vector param", field->key, item->text);
    mote_load_help(loader, "write [x, y, z]; each part may be an expression");
    if (!mote_load_binding(loader, item, item->text) && !strpbrk(item->text, " ,*+(")) {
      mote_load_suggest_member(loader, item->text, item->scope->params);
    }
  }
}

static void check_vector(const mote_reading *reading, const mote_item *item) {
  mote_loader *loader = reading->loader;
  const mote_field *field = reading->field;
  if (item->count == 2 && !loader->flat && !(field->flags & MOTE_FIELD_PAIR)) {
    mote_load_error(loader, item, MOTE_CODE_SHORT_VECTOR,
                    "\"%s\" has two parts, which are x and y and not a range", field->key);
    mote_load_help(loader, "write [x, y, z], or set \"flat\": true for a 2D effect");
  }
  int zeros = 0;
  for (int i = 0; i < item->count; i++) {
    double value = 1;
    zeros += mote_item_number(item->children[i], &value) && value == 0;
  }
  if (zeros == item->count && (field->flags & MOTE_FIELD_NONZERO)) {
    mote_load_error(loader, item, MOTE_CODE_OUT_OF_RANGE, "\"%s\" points nowhere", field->key);
    mote_load_help(loader, "a direction needs a part that is not 0, as in [0, 1, 0]");
  }
}

bool mote_read_xyz(const mote_reading *reading, const mote_item *item, uint32_t salt,
                   mote_parts *parts) {
  const mote_field *field = reading->field;
  double number = 0;
  if (mote_read_param_name(reading, item, 3, parts)) {
    return true;
  }
  if ((field->flags & MOTE_FIELD_LONE) && (item->text || item->kind == MOTE_ITEM_NUMBER)) {
    return read_lone(reading, item, salt, parts);
  }
  if (item->text && !mote_item_number(item, &number)) {
    report_vector_name(reading, item);
    return false;
  }
  if (item->kind != MOTE_ITEM_LIST || item->count < 2 || item->count > 3) {
    mote_report_wrong_type(reading, item,
                           field->flags & MOTE_FIELD_PAIR ? "a pair [x, y]" : "a vector [x, y, z]");
    return false;
  }
  bool read = true;
  parts->part[2] =
      mote_expr_constant(&reading->loader->builder, field->flags & MOTE_FIELD_FACTOR ? 1 : 0);
  for (int i = 0; i < item->count; i++) {
    parts->part[i] = mote_read_range(reading, item->children[i], mote_salt_of_part(salt, i));
    read = read && parts->part[i];
  }
  if (read) {
    check_vector(reading, item);
  }
  return read;
}

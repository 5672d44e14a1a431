#include "effect/fields.h"

#include "base/maths.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

int mote_field_part_count(const mote_field *field) {
  switch (field->kind) {
  case MOTE_FIELD_UV: return 2;
  case MOTE_FIELD_VECTOR:
  case MOTE_FIELD_VECTOR_CURVE: return 3;
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_GRADIENT:
  case MOTE_FIELD_BACKDROP: return 4;
  default: return 1;
  }
}

static bool in_type(const mote_field *field, int type) {
  return !field->types || type < 0 || (field->types & MOTE_TYPE_BIT(type));
}

static const mote_field *find_row(const mote_field *fields, size_t count, const char *key,
                                  int type) {
  for (size_t i = 0; i < count; i++) {
    const mote_field *field = &fields[i];
    if (field->key[0] == key[0] && strcmp(field->key, key) == 0 && in_type(field, type)) {
      return field;
    }
  }
  return NULL;
}

const mote_field *mote_table_find(const mote_table *table, const char *key, int type) {
  const mote_field *field = find_row(table->fields, table->field_count, key, type);
  for (int owner = 0; !field && table->type_keys && table->type_keys[owner]; owner++) {
    if (type < 0 || type == owner) {
      field =
          find_row(table->type_keys[owner]->fields, table->type_keys[owner]->field_count, key, -1);
    }
  }
  return field;
}

bool mote_field_applies(const mote_table *table, const mote_field *field, int type) {
  if (field->types != MOTE_OWN_ROW || type < 0) {
    return in_type(field, type);
  }
  const mote_field *own = mote_table_find(table, field->key, type);
#ifdef MOTE_PLAYS_ONLY
  return own; /* the loader asks only about keys */
#else
  return own && strcmp(own->help, field->help) == 0;
#endif
}

static bool repeats_earlier_type(const mote_rows *rows) {
  for (int type = 0; type < rows->owner; type++) {
    if (mote_field_applies(rows->table, rows->field, type)) {
      return true;
    }
  }
  return false;
}

static bool next_own_row(mote_rows *rows) {
  for (; rows->table->type_keys[rows->owner]; rows->owner++, rows->next_own = 0) {
    const mote_type_keys *keys = rows->table->type_keys[rows->owner];
    while ((rows->type < 0 || rows->type == rows->owner) && rows->next_own < keys->field_count) {
      rows->field = &keys->fields[rows->next_own++];
      if (rows->type >= 0 || !repeats_earlier_type(rows)) {
        return true;
      }
    }
  }
  return false;
}

/* A type's own rows come straight after `type`. */
bool mote_rows_next(mote_rows *rows) {
  if (rows->next == 1 && rows->table->type_keys && next_own_row(rows)) {
    return true;
  }
  while (rows->next < rows->table->field_count) {
    rows->field = &rows->table->fields[rows->next++];
    if (in_type(rows->field, rows->type)) {
      return true;
    }
  }
  return false;
}

static const void *member_of(const mote_field *field, const void *object) {
  return (const char *)object + field->offset;
}

int mote_object_type(const mote_table *table, const void *object) {
  return table->typed ? *(const int *)member_of(table->fields, object) : -1;
}

const mote_value *mote_field_values(const mote_field *field, const void *object) {
  bool has_values = field->kind <= MOTE_FIELD_GRADIENT && !(field->flags & MOTE_FIELD_UNSTORED);
  return has_values ? member_of(field, object) : NULL;
}

const mote_value *mote_object_values(const mote_table *table, const void *object, const char *key) {
  const mote_field *field = mote_table_find(table, key, mote_object_type(table, object));
  return field ? mote_field_values(field, object) : NULL;
}

uint32_t mote_object_reads(const mote_table *table, const void *object) {
  uint32_t reads = 0;
  for (mote_rows rows = mote_rows_of(table, mote_object_type(table, object));
       mote_rows_next(&rows);) {
    const mote_value *values = mote_field_values(rows.field, object);
    for (int part = 0; values && part < mote_field_part_count(rows.field); part++) {
      reads |= values[part].reads;
    }
  }
  return reads;
}

static const mote_table *find_node_row(const char *key, bool is_group, const mote_field **field) {
  const mote_table *own = is_group ? &mote_group_table : &mote_emitter_table;
  const mote_table *other = is_group ? &mote_emitter_table : &mote_group_table;
  const mote_table *tables[] = {own, &mote_node_table, &mote_root_table, other};
  for (size_t i = 0; i < MOTE_COUNT_OF(tables); i++) {
    *field = mote_table_find(tables[i], key, -1);
    if (*field) {
      return tables[i];
    }
  }
  return NULL;
}

const mote_field *mote_node_field(const char *key, bool is_group) {
  const mote_field *field;
  find_node_row(key, is_group, &field);
  return field;
}

const mote_table *mote_node_table_of(const char *key, bool is_group) {
  const mote_field *field;
  return find_node_row(key, is_group, &field);
}

int mote_choice_find(const mote_choice *choices, const char *name) {
  for (int i = 0; choices && name && choices[i].name; i++) {
    if (strcmp(choices[i].name, name) == 0) {
      return i;
    }
  }
  return -1;
}

void mote_field_limits(const mote_field *field, double *min, double *max) {
  bool given = field->min != 0 || field->max != 0;
  *min = given ? field->min : -MOTE_HUGE;
  *max = given ? field->max : MOTE_HUGE;
}

const char *mote_field_section(const mote_table *table, const mote_field *field) {
  while (field > table->fields && !field->section) {
    field--;
  }
  return field->section ? field->section : "";
}

static unsigned color_byte(double part) { return (unsigned)lround(part * 255); }

static int print_color(const double *parts, char *buffer, size_t size) {
  unsigned rgb = color_byte(parts[0]) << 16 | color_byte(parts[1]) << 8 | color_byte(parts[2]);
  if (parts[3] == 1) {
    return snprintf(buffer, size, "\"#%06x\"", rgb);
  }
  return snprintf(buffer, size, "\"#%06x%02x\"", rgb, color_byte(parts[3]));
}

static int print_vector(const mote_field *field, char *buffer, size_t size) {
  const double *parts = field->initial;
  mote_number_text x = mote_number_double(parts[0]);
  mote_number_text y = mote_number_double(parts[1]);
  bool is_pair = field->flags & MOTE_FIELD_PAIR || field->kind == MOTE_FIELD_UV;
  if ((field->flags & MOTE_FIELD_LONE) && parts[0] == parts[1] &&
      (is_pair || parts[0] == parts[2])) {
    return snprintf(buffer, size, "%s", x.text);
  }
  if (is_pair) {
    return snprintf(buffer, size, "[%s, %s]", x.text, y.text);
  }
  return snprintf(buffer, size, "[%s, %s, %s]", x.text, y.text, mote_number_double(parts[2]).text);
}

static int print_default(const mote_field *field, char *buffer, size_t size) {
  double first = field->initial[0];
  if (field->default_text) {
    return snprintf(buffer, size, "\"%s\"", field->default_text);
  }
  switch (field->kind) {
  case MOTE_FIELD_NUMBER:
  case MOTE_FIELD_RANGE:
  case MOTE_FIELD_CURVE:
  case MOTE_FIELD_CONSTANT:
  case MOTE_FIELD_INTEGER: return snprintf(buffer, size, "%s", mote_number_double(first).text);
  case MOTE_FIELD_SWITCH:
  case MOTE_FIELD_BOOL: return snprintf(buffer, size, "%s", first != 0 ? "true" : "false");
  case MOTE_FIELD_ENUM: return snprintf(buffer, size, "\"%s\"", field->choices[(int)first].name);
  case MOTE_FIELD_VECTOR:
  case MOTE_FIELD_UV:
  case MOTE_FIELD_VECTOR_CURVE: return print_vector(field, buffer, size);
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_GRADIENT:
  case MOTE_FIELD_BACKDROP: return print_color(field->initial, buffer, size);
  default: return 0;
  }
}

bool mote_field_default_json(const mote_field *field, char *buffer, size_t size) {
  bool plain = !(field->flags & (MOTE_FIELD_NO_DEFAULT | MOTE_FIELD_REQUIRED)) &&
               mote_is_finite(field->initial[0]);
  int length = plain ? print_default(field, buffer, size) : 0;
  if (length > 0 && (size_t)length < size) {
    return true;
  }
  buffer[0] = '\0';
  return false;
}

static void visit_table(const mote_table *table, const mote_field_path *parent,
                        void (*visit)(void *user, const mote_field_path *path), void *user) {
  for (mote_rows rows = mote_rows_of(table, -1); mote_rows_next(&rows);) {
    mote_field_path path = {parent, table, rows.field};
    visit(user, &path);
    if (path.field->table) {
      visit_table(path.field->table, &path, visit, user);
    }
  }
}

void mote_fields_visit(void (*visit)(void *user, const mote_field_path *path), void *user) {
  visit_table(&mote_emitter_table, NULL, visit, user);
  visit_table(&mote_node_table, NULL, visit, user);
  visit_table(&mote_group_table, NULL, visit, user);
  visit_table(&mote_root_table, NULL, visit, user);
}

/* The schema's shared definitions: one for each form of value, with each set of limits. */
#ifndef MOTE_MANUAL_SCHEMA_FORMS_H
#define MOTE_MANUAL_SCHEMA_FORMS_H

#include "effect/fields.h"
#include "os/json_print.h"

typedef enum mote_form_kind {
  MOTE_FORM_LITERAL,
  MOTE_FORM_NUMBER,
  MOTE_FORM_RANGE,
  MOTE_FORM_VECTOR,
  MOTE_FORM_PAIRS,        /* a list of [time, value] */
  MOTE_FORM_KEYS,         /* that, or a list of values */
  MOTE_FORM_CURVE_OBJECT, /* {"keys", "ease", "by"} */
  MOTE_FORM_CURVE,
  MOTE_FORM_COLOR
} mote_form_kind;

/* One way that a value may be written, with its limits. Keys that have equal forms share one
 * definition in the schema, which keeps it small. */
typedef struct mote_form {
  mote_form_kind kind;
  double min, max;
  bool whole;
  bool draws;    /* it may be random */
  bool colors;   /* the values of its keys are colours */
  bool any_time; /* its keys run along `by` */
  bool needs_by;
} mote_form;

typedef struct mote_schema {
  cJSON *definitions;
  mote_form *forms; /* those referred to so far */
  size_t form_count;
} mote_schema;

/* The fixed parts of the schema are written as JSON, through printf and with ' for ". Text from the
 * tables never goes this way. The first is mote_put for such a value. */
cJSON *mote_schema_put(cJSON *parent, const char *key, const char *format, ...) MOTE_PRINTF(3, 4);
/* Adds members, which are written without braces. */
void mote_schema_members(cJSON *object, const char *format, ...) MOTE_PRINTF(2, 3);
/* Adds the members `enum` and its descriptions. */
void mote_schema_choices(cJSON *object, const mote_choice *choices);
/* A reference to a form, to be put somewhere. */
cJSON *mote_schema_form(mote_schema *schema, mote_form form, mote_form_kind kind);
/* Defines each form that was referred to, and frees the list. */
void mote_schema_define_forms(mote_schema *schema);

#define MOTE_NAME_PATTERN "^[A-Za-z_][A-Za-z0-9_]*$"

#endif

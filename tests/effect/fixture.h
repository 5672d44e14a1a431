/* Loads from files held in memory. In every text here, ' stands for ". */
#ifndef MOTE_TESTS_EFFECT_FIXTURE_H
#define MOTE_TESTS_EFFECT_FIXTURE_H

#include "effect/document.h"
#include "effect/tables/tables.h"
#include "support/test.h"

/* Adds or replaces a file, until the test ends. */
void add_file(const char *path, const char *text);

/* Hooks over those files. An image is 64x32 unless its path has "missing" or "broken" in it. */
mote_load_options fixture_options(void);
int assets_loaded(void), assets_held(void);

/* Each loads the text as "main.json", and ends the previous load. */
const mote_document *try_load(const char *text);
const mote_document *try_load_with(const char *text, const mote_load_options *options);
const mote_effect *load(const char *text); /* requires that nothing is reported */
const mote_emitter *load_emitter(const char *text);
/* Requires exactly one diagnostic, with this code, whose printed text has `part` in it. */
const mote_diagnostic *expect(const char *text, const char *code, const char *part);
/* The text after the certain fixes. */
const char *fixed(const char *text);

/* A value for one particle, with the last load's params at their defaults and each var at 10. */
double sample(const mote_value *value, uint32_t particle, double life);
double value_of(const mote_value *value);
void set_param(int index, float value);

int end_test(void **state);
#define LOADER_TEST(name) cmocka_unit_test_teardown(name, end_test)

static inline const mote_value *shape_key(const mote_shape *shape, const char *key) {
  return mote_object_values(&mote_shape_table, shape, key);
}

static inline const mote_value *force_key(const mote_force *force, const char *key) {
  return mote_object_values(&mote_force_table, force, key);
}

#endif

/* Makes valid effects at random, from the field table alone: a key or a type that is added to the
 * format turns up in them by itself. It sets one row at a time, and keeps what the loader accepts.
 */
#ifndef MOTE_TESTS_SIM_GENERATOR_H
#define MOTE_TESTS_SIM_GENERATOR_H

#include "support/test.h"

#include <cjson/cJSON.h>

typedef struct generator generator;

generator *generator_create(uint32_t seed);
void generator_destroy(generator *maker);

/* The next effect, to be deleted. It is a group whose members are all emitters. */
cJSON *generator_next(generator *maker);
/* NULL if it has errors. Every file that it names exists. */
mote_effect *generator_load(const generator *maker, const cJSON *json);

/* Prints how many of the format's rows and words have been used, and returns how many have not. */
size_t generator_report(const generator *maker);

#endif

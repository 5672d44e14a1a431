/* Compares named results with those that release 1.0 gave.
 *
 * A set of pins is the file release_1/expected/SET.txt, in which each line is a name and a value.
 * A line in corrections.txt takes the place of 1.0's. What this build gives is left in the build
 * folder, under tests/release/actual, in the same layout. */
#ifndef MOTE_TESTS_RELEASE_PINS_H
#define MOTE_TESTS_RELEASE_PINS_H

#include "support/test.h"

void pins_begin(const char *set);
/* Notes a result, and prints it if it differs. */
void pins_add(const char *name, const char *value);
/* Fails the test if a result differed, or a pinned one was never added. */
void pins_end(void);

/* The value that corrections.txt gives, or NULL. */
const char *pins_correction(const char *set, const char *name);

/* Where to leave this build's copy of an expected file. Its folders are made. */
const char *pins_actual_path(const char *name);

/* FNV-1a, begun from 0. The pins have a hash of their own so that the library's may change. */
void pins_hash(uint32_t *hash, const void *data, size_t size);
void pins_hash_floats(uint32_t *hash, const float *values, size_t count);
void pins_hash_int(uint32_t *hash, int value);
void pins_hash_text(uint32_t *hash, const char *text); /* NULL counts as empty */

#endif

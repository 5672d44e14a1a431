/* What every test includes: cmocka, and the helpers that all folders share. */
#ifndef MOTE_TESTS_SUPPORT_TEST_H
#define MOTE_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/compiler.h"
#include "mote/mote.h"

/* cmocka 2 has renamed it, and warns of the only name that cmocka 1 knows. */
#ifdef assert_int_in_range
#undef assert_in_range
#define assert_in_range assert_int_in_range
#endif

#define TEST(name) static void name(void **state MOTE_UNUSED)

/* Ends the test, which the static analyser cannot tell from cmocka's own functions. */
_Noreturn void test_stop(const char *what, const char *file, int line);
#define require(condition) ((condition) ? (void)0 : test_stop(#condition, __FILE__, __LINE__))

#define assert_near(actual, expected, tolerance)                                                   \
  test_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, __LINE__)
void test_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line);

#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)
void test_contains(const char *text, const char *part, const char *file, int line);

/* Seeded random numbers for property tests. */
uint32_t test_random(uint32_t *seed, uint32_t below);
double test_uniform(uint32_t *seed, double low, double high);

/* Formats into one of 64 rotating buffers of 16 KiB. */
const char *test_format(const char *format, ...) MOTE_PRINTF(1, 2);

/* A path in this process's own scratch folder, which is removed at exit. */
const char *test_path(const char *name);
/* Writes a scratch file, with any folders that it needs, and returns its path. */
const char *test_write(const char *name, const char *text);
const char *test_write_bytes(const char *name, const void *data, size_t size);
/* The whole file with a zero after it, to be freed; NULL if absent. `size` may be NULL. */
char *test_read(const char *path, size_t *size);
/* A path in the corpus of other people's files. Skips the test where there is no corpus. */
const char *test_corpus(const char *name);

/* The output lasts until the next run. */
typedef struct test_result {
  int status;
  const char *out, *err;
} test_result;

/* Runs a shell command in the scratch folder, with the built `mote` first on the PATH. Windows
 * has none. */
test_result test_run(const char *format, ...) MOTE_PRINTF(1, 2);

/* Counts allocations, and fails the one numbered `fail_at` (from 1). */
typedef struct test_heap {
  size_t fail_at, allocations, live_bytes;
} test_heap;

mote_allocator test_allocator(test_heap *heap);

#endif

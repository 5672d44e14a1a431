/* A program written against release 1.0, which uses every function and struct of its two headers.
 * It is never brought up to date: if it stops working, so have users' programs. */
#ifndef MOTE_TESTS_RELEASE_CLIENT_H
#define MOTE_TESTS_RELEASE_CLIENT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <mote/mote_gl.h>

#if defined(OLD_HEADERS) && MOTE_VERSION_MINOR != 0
#error "These are not the headers of release 1.0."
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

_Noreturn void give_up(const char *what, const char *file, int line);
#define require(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))

#define assert_about(actual, expected) assert_float_equal(actual, expected, 1e-3f)
#define assert_vector(actual, a, b, c)                                                             \
  assert_about((actual).x, a), assert_about((actual).y, b), assert_about((actual).z, c)

/* Zeroed memory that ends at a closed page, so a library that takes the struct for a later and
 * larger one crashes. */
void *fenced(size_t size);

/* These take JSON with ' for ", and load with libmote_gl's hooks. */
const char *json(const char *text);
mote_effect *load(const char *text);
/* Plays the text in the world, which then holds the only reference. `def` may be NULL. */
mote_instance start(mote_world *world, const char *text, const mote_instance_def *def);
/* At z = 10, facing the origin, and seeing from -2 to 2. */
mote_camera *front_camera(void);

/* Each returns how many of its tests failed. */
int test_loading(void);
int test_playing(void);
int test_drawing(void);

#endif

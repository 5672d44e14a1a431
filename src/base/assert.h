/* MOTE_ASSERT states what our own code guarantees. It is never for checking input.
 *
 * It is on unless NDEBUG is defined: in debug builds, under the sanitizers and in the fuzzers. A
 * release build still compiles the condition, but does not run it. */
#ifndef MOTE_BASE_ASSERT_H
#define MOTE_BASE_ASSERT_H

#ifdef NDEBUG
#define MOTE_ASSERT(condition) ((void)(0 && (condition)))
#else
#include <assert.h>
#define MOTE_ASSERT(condition) assert(condition)
#endif

#endif

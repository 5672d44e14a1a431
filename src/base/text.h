/* Growable strings, UTF-8, and the escaping that keeps users' text as text. */
#ifndef MOTE_BASE_TEXT_H
#define MOTE_BASE_TEXT_H

#include "base/compiler.h"
#include "base/memory.h"

#include <stdarg.h>

/* A zeroed text is empty, and uses malloc. Once an allocation fails, additions do nothing, so
 * check `failed` once at the end. */
typedef struct mote_text {
  mote_allocator allocator;
  char *data; /* ends in a zero; NULL until something is added */
  size_t length, capacity;
  bool failed;
} mote_text;

void mote_text_add(mote_text *text, const char *string);
void mote_text_add_bytes(mote_text *text, const void *bytes, size_t size);
void mote_text_add_char(mote_text *text, char c);
void mote_text_repeat(mote_text *text, char c, size_t count);
/* printf's %f and %g follow the locale: print fractions with base/number.h. */
void mote_text_printf(mote_text *text, const char *format, ...) MOTE_PRINTF(2, 3);
void mote_text_vprintf(mote_text *text, const char *format, va_list arguments) MOTE_PRINTF(2, 0);
void mote_text_add_utf8(mote_text *text, uint32_t codepoint);
/* A quoted JSON string. Bytes that are not UTF-8 become U+FFFD. */
void mote_text_add_json(mote_text *text, const char *string);
/* Makes control characters, direction overrides and bytes that are not UTF-8 visible, as \n or
 * \x1b or \u202e, so that they cannot drive a terminal. */
void mote_text_add_safe(mote_text *text, const char *bytes, size_t size);

const char *mote_text_string(const mote_text *text); /* never NULL */
void mote_text_truncate(mote_text *text, size_t length);
void mote_text_destroy(mote_text *text); /* leaves it empty and usable */
/* Copies the text into the arena and destroys it. NULL, with the arena failed, if either failed. */
char *mote_text_finish(mote_text *text, mote_arena *arena);

/* These give NULL when memory runs out. */
char *mote_arena_printf(mote_arena *arena, const char *format, ...) MOTE_PRINTF(2, 3);
char *mote_arena_string(mote_arena *arena, const char *string);

/* The bytes in the first character, or 0 if they are not valid UTF-8. */
size_t mote_utf8_decode(const char *bytes, size_t size, uint32_t *codepoint);
size_t mote_utf8_encode(uint32_t codepoint, char bytes[4]);
size_t mote_utf8_count(const char *bytes, size_t size); /* characters */
bool mote_utf8_valid(const char *bytes, size_t size);
bool mote_is_unprintable(uint32_t c); /* a control character or direction override */

/* ASCII only, whatever the locale. */
static inline bool mote_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char mote_to_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c + 32 : c); }
static inline bool mote_is_letter(char c) {
  return mote_to_lower(c) >= 'a' && mote_to_lower(c) <= 'z';
}
int mote_hex_value(char c); /* or -1 */
/* 3, 6 or 8 hex digits and nothing else, as parts in 0..1. */
bool mote_hex_color_parse(const char *digits, double rgba[4]);
bool mote_equal_ignoring_case(const char *a, const char *b);
bool mote_starts_with(const char *string, const char *prefix);
bool mote_ends_with(const char *string, const char *suffix);

/* Finds what a mistyped word meant: start with {.word = typed} and offer each candidate. Letter
 * case, "_", "-" and spaces count for nothing, so "maxParticles" is at distance 0. */
typedef struct mote_closest {
  const char *word;
  const char *best; /* NULL while nothing is close enough to suggest */
  int distance;     /* edits from `word` to `best` */
  bool tied;        /* another candidate is as close */
} mote_closest;

void mote_closest_offer(mote_closest *closest, const char *candidate);
const char *mote_closest_word(const char *word, const char *const *candidates, size_t count);

#endif

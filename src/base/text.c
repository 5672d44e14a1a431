#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Makes room for `extra` more bytes and the closing zero. */
static bool reserve(mote_text *text, size_t extra) {
  if (text->failed || extra > SIZE_MAX / 4 - text->length) {
    text->failed = true;
    return false;
  }
  size_t needed = text->length + extra + 1;
  if (text->data && needed <= text->capacity) {
    return true;
  }
  size_t capacity = text->capacity < 64 ? 128 : text->capacity * 2;
  capacity = capacity < needed ? needed : capacity;
  char *data = mote_allocate(&text->allocator, capacity);
  if (!data) {
    text->failed = true;
    return false;
  }
  memcpy(data, mote_text_string(text), text->length + 1);
  mote_release(&text->allocator, text->data, text->capacity);
  text->data = data;
  text->capacity = capacity;
  return true;
}

static void extend(mote_text *text, size_t size) {
  text->length += size;
  text->data[text->length] = '\0';
}

void mote_text_add_bytes(mote_text *text, const void *bytes, size_t size) {
  if (size && reserve(text, size)) {
    memcpy(text->data + text->length, bytes, size);
    extend(text, size);
  }
}

void mote_text_add(mote_text *text, const char *string) {
  mote_text_add_bytes(text, string, strlen(string));
}

void mote_text_add_char(mote_text *text, char c) { mote_text_add_bytes(text, &c, 1); }

void mote_text_repeat(mote_text *text, char c, size_t count) {
  if (reserve(text, count)) {
    memset(text->data + text->length, c, count);
    extend(text, count);
  }
}

void mote_text_vprintf(mote_text *text, const char *format, va_list arguments) {
  char small[256];
  va_list copy;
  va_copy(copy, arguments);
  int length = vsnprintf(small, sizeof small, format, copy);
  va_end(copy);
  if (length < 0) {
    text->failed = true;
  } else if ((size_t)length < sizeof small) {
    mote_text_add_bytes(text, small, (size_t)length);
  } else if (reserve(text, (size_t)length)) {
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    extend(text, (size_t)length);
  }
}

void mote_text_printf(mote_text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(text, format, arguments);
  va_end(arguments);
}

void mote_text_add_utf8(mote_text *text, uint32_t codepoint) {
  char bytes[4];
  mote_text_add_bytes(text, bytes, mote_utf8_encode(codepoint, bytes));
}

static const char *short_escape(uint32_t c) {
  switch (c) {
  case '\n': return "\\n";
  case '\r': return "\\r";
  case '\t': return "\\t";
  case '\b': return "\\b";
  case '\f': return "\\f";
  default: return NULL;
  }
}

/* Controls, line separators, and the marks that reorder or hide in text. */
bool mote_is_unprintable(uint32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x200b || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
}

void mote_text_add_json(mote_text *text, const char *string) {
  mote_text_add_char(text, '"');
  for (size_t left = strlen(string); left;) {
    uint32_t c;
    size_t size = mote_utf8_decode(string, left, &c);
    if (!size) {
      mote_text_add_utf8(text, 0xfffd);
      size = 1;
    } else if (short_escape(c)) {
      mote_text_add(text, short_escape(c));
    } else if (mote_is_unprintable(c)) {
      mote_text_printf(text, "\\u%04x", (unsigned)c);
    } else {
      mote_text_add(text, c == '"' || c == '\\' ? "\\" : "");
      mote_text_add_bytes(text, string, size);
    }
    string += size;
    left -= size;
  }
  mote_text_add_char(text, '"');
}

void mote_text_add_safe(mote_text *text, const char *bytes, size_t size) {
  size_t plain = 0; /* where the run that needs no escape began */
  for (size_t at = 0; at < size;) {
    uint32_t c;
    size_t used = mote_utf8_decode(bytes + at, size - at, &c);
    if (used && !mote_is_unprintable(c)) {
      at += used;
      continue;
    }
    mote_text_add_bytes(text, bytes + plain, at - plain);
    if (used && short_escape(c)) {
      mote_text_add(text, short_escape(c));
    } else if (used > 1) {
      mote_text_printf(text, "\\u%04x", (unsigned)c);
    } else {
      mote_text_printf(text, "\\x%02x", (unsigned char)bytes[at]);
    }
    at += used ? used : 1;
    plain = at;
  }
  if (plain < size) {
    mote_text_add_bytes(text, bytes + plain, size - plain);
  }
}

const char *mote_text_string(const mote_text *text) { return text->data ? text->data : ""; }

void mote_text_truncate(mote_text *text, size_t length) {
  if (length < text->length) {
    text->length = length;
    text->data[length] = '\0';
  }
}

void mote_text_destroy(mote_text *text) {
  mote_release(&text->allocator, text->data, text->capacity);
  *text = (mote_text){.allocator = text->allocator};
}

char *mote_text_finish(mote_text *text, mote_arena *arena) {
  char *copy = text->failed ? NULL : mote_arena_text(arena, text->data, text->length);
  arena->failed |= !copy;
  mote_text_destroy(text);
  return copy;
}

char *mote_arena_printf(mote_arena *arena, const char *format, ...) {
  mote_text text = {.allocator = arena->allocator};
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&text, format, arguments);
  va_end(arguments);
  return mote_text_finish(&text, arena);
}

char *mote_arena_string(mote_arena *arena, const char *string) {
  return mote_arena_text(arena, string, strlen(string));
}

#include "base/source.h"

#include "base/path.h"

#include <string.h>

enum { MARK_SPACING = 1024, REPLACEMENT = 0xfffd, BOM = 0xfeff };

/* The place of every MARK_SPACING-th byte. */
struct mote_source_mark {
  mote_place place;
};

/* Sets the encoding and returns the size of the BOM. */
static size_t read_bom(mote_source *source, const char *bytes, size_t size) {
  if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
    return 3;
  }
  if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
    source->encoding = bytes[0] == '\xff' ? MOTE_ENCODING_UTF16_LE : MOTE_ENCODING_UTF16_BE;
    return 2;
  }
  return 0;
}

/* ASCII in UTF-16 has a zero in every other byte. That is valid UTF-8, but it is not text. */
static void note_unmarked_utf16(mote_source *source) {
  const char *text = source->text;
  if (source->length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3]) {
    source->unmarked_utf16 = source->damaged = true;
    source->first_damage = 0;
  }
}

static uint32_t utf16_unit(const char *bytes, bool big) {
  return (uint32_t)(unsigned char)bytes[!big] << 8 | (unsigned char)bytes[big];
}

static size_t decode_utf16(const char *bytes, size_t size, bool big, uint32_t *c) {
  if (size < 2) {
    return 0;
  }
  *c = utf16_unit(bytes, big);
  if (*c < 0xd800 || *c >= 0xe000) {
    return 2;
  }
  uint32_t low = size >= 4 ? utf16_unit(bytes + 2, big) : 0;
  if (*c >= 0xdc00 || low < 0xdc00 || low >= 0xe000) {
    return 0;
  }
  *c = 0x10000 + ((*c - 0xd800) << 10) + (low - 0xdc00);
  return 4;
}

static bool is_utf16(const mote_source *source) {
  return source->encoding == MOTE_ENCODING_UTF16_LE || source->encoding == MOTE_ENCODING_UTF16_BE;
}

static size_t decode_character(const mote_source *source, const char *bytes, size_t size,
                               uint32_t *c) {
  if (is_utf16(source)) {
    return decode_utf16(bytes, size, source->encoding == MOTE_ENCODING_UTF16_BE, c);
  }
  return mote_utf8_decode(bytes, size, c);
}

static const char *decode(mote_arena *arena, mote_source *source, const char *bytes, size_t size) {
  if (source->encoding == MOTE_ENCODING_UTF8 && mote_utf8_valid(bytes, size)) {
    source->length = size;
    return mote_arena_text(arena, bytes, size);
  }
  mote_text text = {.allocator = arena->allocator};
  for (size_t at = 0; at < size;) {
    uint32_t c = 0;
    size_t used = decode_character(source, bytes + at, size - at, &c);
    if (!used && !source->damaged) {
      source->damaged = true;
      source->first_damage = text.length;
    }
    mote_text_add_utf8(&text, used ? c : REPLACEMENT);
    at += used ? used : is_utf16(source) ? 2 : 1;
  }
  source->length = text.length;
  return mote_text_finish(&text, arena);
}

static mote_place advance(const char *text, mote_place place, size_t from, size_t to) {
  for (size_t at = from; at < to; at++) {
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
      place = (mote_place){place.line + 1, 1, at + 1};
    } else {
      place.column += (text[at] & 0xc0) != 0x80;
    }
  }
  return place;
}

size_t mote_source_limit(const char *path) {
  return path && mote_path_has_extension(path, ".fga") ? MOTE_FGA_LIMIT : MOTE_SOURCE_LIMIT;
}

const mote_source *mote_source_create(mote_arena *arena, const char *path, const void *bytes,
                                      size_t size) {
  mote_source *source = MOTE_ARENA_NEW(arena, mote_source, 1);
  if (!source) {
    return NULL;
  }
  source->too_large = size > mote_source_limit(path);
  if (source->too_large || !size) {
    bytes = "";
    size = 0;
  }
  size_t bom = read_bom(source, bytes, size);
  source->has_bom = bom > 0;
  source->path = mote_arena_string(arena, path ? path : "");
  source->text = decode(arena, source, (const char *)bytes + bom, size - bom);
  size_t count = source->length / MARK_SPACING + 1;
  struct mote_source_mark *marks = MOTE_ARENA_NEW(arena, struct mote_source_mark, count);
  if (!source->path || !source->text || !marks) {
    return NULL;
  }
  note_unmarked_utf16(source);
  marks[0].place = (mote_place){1, 1, 0};
  for (size_t i = 1; i < count; i++) {
    marks[i].place =
        advance(source->text, marks[i - 1].place, (i - 1) * MARK_SPACING, i * MARK_SPACING);
  }
  source->marks = marks;
  return source;
}

mote_place mote_source_place(const mote_source *source, size_t offset) {
  offset = offset < source->length ? offset : source->length;
  size_t mark = offset / MARK_SPACING;
  return advance(source->text, source->marks[mark].place, mark * MARK_SPACING, offset);
}

bool mote_source_offset(const mote_source *source, int line, int column, size_t *offset) {
  const char *text = source->text;
  mote_place place = {1, 1, 0};
  size_t at = 0;
  for (; at < source->length && place.line < line; at++) {
    place = advance(text, place, at, at + 1);
  }
  for (; column > 1 && at < source->length && text[at] != '\n' && text[at] != '\r'; column--) {
    do {
      at++;
    } while ((text[at] & 0xc0) == 0x80);
  }
  *offset = at;
  return place.line == line;
}

const char *mote_source_line_end(const mote_source *source) {
  const char *end = source->text + strcspn(source->text, "\r\n");
  return end[0] != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

static void add_utf16(mote_text *out, uint32_t c, bool big) {
  if (c >= 0x10000) {
    add_utf16(out, 0xd800 + ((c - 0x10000) >> 10), big);
    c = 0xdc00 + (c & 0x3ff);
  }
  mote_text_add_char(out, (char)(big ? c >> 8 : c & 0xff));
  mote_text_add_char(out, (char)(big ? c & 0xff : c >> 8));
}

void mote_source_encode(const mote_source *source, const char *text, size_t length,
                        mote_text *out) {
  if (!is_utf16(source)) {
    mote_text_add(out, source->has_bom ? "\xef\xbb\xbf" : "");
    mote_text_add_bytes(out, text, length);
    return;
  }
  bool big = source->encoding == MOTE_ENCODING_UTF16_BE;
  if (source->has_bom) {
    add_utf16(out, BOM, big);
  }
  for (size_t at = 0; at < length;) {
    uint32_t c;
    size_t used = mote_utf8_decode(text + at, length - at, &c);
    add_utf16(out, used ? c : REPLACEMENT, big);
    at += used ? used : 1;
  }
}

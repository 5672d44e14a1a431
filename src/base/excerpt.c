#include "base/excerpt.h"

enum { BYTES_BEFORE = 100, BYTES_AFTER = 120, TAB_WIDTH = 4 };

/* Terminal cells: none for a combining accent, two for East Asian scripts and emoji. */
static size_t cell_count(uint32_t c) {
  static const uint32_t wide[][2] = {{0x1100, 0x115f}, {0x2e80, 0xa4cf},  {0xac00, 0xd7a3},
                                     {0xf900, 0xfaff}, {0xff01, 0xff60},  {0x1f300, 0x1faff},
                                     {0xffe0, 0xffe6}, {0x20000, 0x3fffd}};
  for (size_t i = 0; i < MOTE_COUNT_OF(wide); i++) {
    if (c >= wide[i][0] && c <= wide[i][1]) {
      return 2;
    }
  }
  return c < 0x300 || c > 0x36f;
}

/* Returns the cells that it took. */
static size_t add_piece(mote_text *out, const char *text, size_t start, size_t end) {
  size_t cells = 0;
  while (start < end) {
    uint32_t c;
    size_t used = mote_utf8_decode(text + start, end - start, &c), before = out->length;
    used += !used;
    if (c == '\t') {
      mote_text_repeat(out, ' ', TAB_WIDTH);
    } else {
      mote_text_add_safe(out, text + start, used);
    }
    cells += out->length - before == used ? cell_count(c) : out->length - before;
    start += used;
  }
  return cells;
}

static size_t character_start(const char *text, size_t at) {
  while (at && (text[at] & 0xc0) == 0x80) {
    at--;
  }
  return at;
}

void mote_excerpt_add(mote_text *out, mote_span span) {
  const char *text = span.source->text;
  size_t length = span.source->length, start = span.start < length ? span.start : length;
  mote_place place = mote_source_place(span.source, start);
  bool cut_left = start - place.line_start > BYTES_BEFORE;
  size_t left = cut_left ? character_start(text, start - BYTES_BEFORE / 2) : place.line_start;
  size_t right = start;
  while (right < length && right - start < BYTES_AFTER && text[right] != '\n' &&
         text[right] != '\r') {
    right++;
  }
  bool cut_right = right - start == BYTES_AFTER;
  right = cut_right ? character_start(text, right) : right;
  size_t end = span.end < start ? start : span.end > right ? right : span.end;

  size_t before = out->length;
  mote_text_printf(out, "%5d ", place.line);
  size_t gutter = out->length - before;
  mote_text_add(out, cut_left ? "| ..." : left < right ? "| " : "|");
  size_t indent = add_piece(out, text, left, start) + (cut_left ? 4 : 1);
  size_t marked = add_piece(out, text, start, end);
  add_piece(out, text, end, right);
  mote_text_add(out, cut_right ? "...\n" : "\n");
  mote_text_repeat(out, ' ', gutter);
  mote_text_add_char(out, '|');
  mote_text_repeat(out, ' ', indent);
  mote_text_add_char(out, '^');
  mote_text_repeat(out, '~', marked ? marked - 1 : 0);
  mote_text_add_char(out, '\n');
}

#include "lsp/framing.h"

#include "os/heap.h"

#include <string.h>

enum { LONGEST_HEADER = 1024 };

typedef enum header_state { HEADER_WRONG, HEADER_UNFINISHED, HEADER_WHOLE } header_state;

void mote_lsp_reader_feed(mote_lsp_reader *reader, const void *bytes, size_t size) {
  mote_text *held = &reader->bytes;
  if (reader->used) {
    memmove(held->data, held->data + reader->used, held->length - reader->used);
    mote_text_truncate(held, held->length - reader->used);
    reader->used = 0;
  }
  mote_text_add_bytes(held, bytes, size);
  if (held->failed) {
    mote_heap_exhausted();
  }
}

/* Reads from the length's field to the empty line. Other fields change nothing, since UTF-8 is the
 * only encoding. A zero follows the `size` bytes. */
static header_state read_header(const char *text, size_t size, size_t *body, size_t *length) {
  static const char field[] = "content-length:";
  size_t at = 0;
  for (; field[at]; at++) {
    if (mote_to_lower(text[at]) != field[at]) {
      return at == size ? HEADER_UNFINISHED : HEADER_WRONG;
    }
  }
  at += strspn(text + at, " \t");
  size_t first_digit = at;
  for (*length = 0; mote_is_digit(text[at]) && *length <= MOTE_LSP_MESSAGE_LIMIT; at++) {
    *length = *length * 10 + (size_t)(text[at] - '0');
  }
  bool is_number = at > first_digit && *length <= MOTE_LSP_MESSAGE_LIMIT;
  at += strspn(text + at, " \t");
  if (at < size && !(is_number && (text[at] == '\r' || text[at] == '\n'))) {
    return HEADER_WRONG;
  }
  for (; at < size && at < LONGEST_HEADER; at++) {
    if (mote_starts_with(text + at, "\n\r\n") || mote_starts_with(text + at, "\n\n")) {
      *body = at + (text[at + 1] == '\r' ? 3 : 2);
      return HEADER_WHOLE;
    }
  }
  return at < LONGEST_HEADER ? HEADER_UNFINISHED : HEADER_WRONG;
}

bool mote_lsp_reader_next(mote_lsp_reader *reader, const char **message, size_t *size) {
  for (; reader->used < reader->bytes.length; reader->used++) {
    const char *text = reader->bytes.data + reader->used;
    size_t left = reader->bytes.length - reader->used, body = 0;
    header_state state = read_header(text, left, &body, size);
    if (state == HEADER_WHOLE && *size <= left - body) {
      *message = text + body;
      reader->used += body + *size;
      return true;
    }
    if (state != HEADER_WRONG) {
      break;
    }
  }
  return false;
}

void mote_lsp_reader_clear(mote_lsp_reader *reader) {
  mote_text_destroy(&reader->bytes);
  reader->used = 0;
}

void mote_lsp_frame(const char *message, size_t size, mote_text *out) {
  mote_text_printf(out, "Content-Length: %zu\r\n\r\n", size);
  mote_text_add_bytes(out, message, size);
  if (out->failed) {
    mote_heap_exhausted();
  }
}

/* A file's text decoded to UTF-8, and places in it. */
#ifndef MOTE_BASE_SOURCE_H
#define MOTE_BASE_SOURCE_H

#include "base/text.h"

#define MOTE_SOURCE_LIMIT ((size_t)8 << 20)
#define MOTE_FGA_LIMIT ((size_t)64 << 20)

/* The bytes that a text file of this name may have. */
size_t mote_source_limit(const char *path);

/* UTF-16 is known by its BOM. All else is taken as UTF-8: a code page is never guessed. */
typedef enum mote_encoding {
  MOTE_ENCODING_UTF8,
  MOTE_ENCODING_UTF16_LE,
  MOTE_ENCODING_UTF16_BE
} mote_encoding;

typedef struct mote_source {
  const char *path;
  const char *text; /* valid UTF-8 without a BOM; line ends as in the file; a zero follows it */
  size_t length;
  mote_encoding encoding;
  bool has_bom;
  bool too_large; /* past its limit; `text` is then empty */
  /* Some bytes were not valid in `encoding` and became U+FFFD, so saving would lose them. */
  bool damaged;
  bool unmarked_utf16; /* it starts as UTF-16 without a BOM would, and counts as damaged */
  size_t first_damage; /* its offset in `text` */
  const struct mote_source_mark *marks;
} mote_source;

/* Bytes start..end of a source's text. A span without a source is nowhere. */
typedef struct mote_span {
  const mote_source *source;
  size_t start, end;
} mote_span;

typedef struct mote_place {
  int line, column; /* from 1; columns in characters */
  size_t line_start;
} mote_place;

/* Copies the path and the bytes into the arena. NULL only when memory runs out. */
const mote_source *mote_source_create(mote_arena *arena, const char *path, const void *bytes,
                                      size_t size);
/* Constant time, however long the file or the line. */
mote_place mote_source_place(const mote_source *source, size_t offset);
/* The reverse. A column past the end of its line gives that end. False if there is no such line. */
bool mote_source_offset(const mote_source *source, int line, int column, size_t *offset);
/* What ends the first line: "\n", "\r\n" or "\r". */
const char *mote_source_line_end(const mote_source *source);
/* Appends `text` in the source's encoding, with its BOM. Never write a damaged source. */
void mote_source_encode(const mote_source *source, const char *text, size_t length, mote_text *out);

#endif

/* Cuts text into tokens. It judges nothing: near misses become tokens too, for the scanner to
 * explain. */
#ifndef MOTE_JSON_TOKEN_H
#define MOTE_JSON_TOKEN_H

#include "base/source.h"

typedef enum mote_json_token_kind {
  MOTE_JSON_TOKEN_END,
  MOTE_JSON_TOKEN_OPEN_OBJECT,
  MOTE_JSON_TOKEN_CLOSE_OBJECT,
  MOTE_JSON_TOKEN_OPEN_LIST,
  MOTE_JSON_TOKEN_CLOSE_LIST,
  MOTE_JSON_TOKEN_COLON,
  MOTE_JSON_TOKEN_COMMA,
  MOTE_JSON_TOKEN_EQUALS,
  MOTE_JSON_TOKEN_SEMICOLON,
  MOTE_JSON_TOKEN_STRING, /* in quotes of any kind */
  MOTE_JSON_TOKEN_WORD,   /* a number, true, false, null, or anything else outside quotes */
  /* From here on, tokens stand between those that carry meaning. */
  MOTE_JSON_TOKEN_COMMENT,
  MOTE_JSON_TOKEN_HASH_COMMENT,
  MOTE_JSON_TOKEN_ODD_SPACE, /* such as the no-break space of a web page */
  MOTE_JSON_TOKEN_CONFLICT   /* a merge's marker line; after "=======", the whole second version */
} mote_json_token_kind;

typedef struct mote_json_token {
  mote_json_token_kind kind;
  size_t start, end;
  size_t inner_start, inner_end; /* between a string's quotes */
  size_t indent;                 /* bytes of white space before it, on its line */
  int breaks;                    /* line breaks in the white space before it */
  bool unclosed;                 /* a string or comment */
} mote_json_token;

mote_json_token mote_json_token_next(const mote_source *source, size_t offset);
/* The next that carries meaning; `breaks` also counts those before the tokens passed over. */
mote_json_token mote_json_token_next_meaningful(const mote_source *source, size_t offset);

static inline bool mote_is_line_break(char c) { return c == '\n' || c == '\r'; }

static inline bool mote_json_token_opens(mote_json_token token) {
  return token.kind == MOTE_JSON_TOKEN_OPEN_OBJECT || token.kind == MOTE_JSON_TOKEN_OPEN_LIST;
}

static inline bool mote_json_token_closes(mote_json_token token) {
  return token.kind == MOTE_JSON_TOKEN_CLOSE_OBJECT || token.kind == MOTE_JSON_TOKEN_CLOSE_LIST;
}

#endif

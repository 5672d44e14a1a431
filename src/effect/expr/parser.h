/* What the grammar and the lookup of names share. */
#ifndef MOTE_EFFECT_EXPR_PARSER_H
#define MOTE_EFFECT_EXPR_PARSER_H

#include "base/text.h"
#include "effect/expr/functions.h"

#include <string.h>

typedef struct mote_token {
  const char *start;
  int length;
} mote_token;

typedef struct mote_parser {
  mote_expr_builder *builder;
  const mote_expr_scope *scope;
  mote_expr_error *error;
  const char *text, *end;
  mote_token token, previous; /* `token` is the next to be read, and is empty at the end */
  int nesting;
  uint32_t draws;
  bool failed;
} mote_parser;

/* These two return NULL. Only the first mistake is kept; help follows its mistake. */
const mote_expr *mote_parser_fail(mote_parser *parser, mote_expr_fault fault, mote_token where,
                                  const char *format, ...) MOTE_PRINTF(4, 5);
const mote_expr *mote_parser_help(mote_parser *parser, const char *format, ...) MOTE_PRINTF(2, 3);

/* The value of `name`, or of `name.part` when the part is not empty. */
const mote_expr *mote_parser_name(mote_parser *parser, mote_token name, mote_token part);
const mote_function *mote_parser_function(mote_parser *parser, mote_token name);

/* The precision for quoting a token with "%.*s". */
static inline int mote_token_shown(mote_token token) {
  return token.length < 64 ? token.length : 64;
}

static inline bool mote_token_is(mote_token token, const char *text) {
  return strlen(text) == (size_t)token.length &&
         memcmp(token.start, text, (size_t)token.length) == 0;
}

#endif

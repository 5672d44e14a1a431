/* What the parts of the parser share. */
#ifndef MOTE_JSON_PARSER_H
#define MOTE_JSON_PARSER_H

#include "json/json.h"
#include "json/token.h"

/* What every item of a parsed tree really is. */
typedef struct mote_json_node {
  cJSON item;
  const struct mote_json_node *parent;
  const mote_source *source;
  uint32_t start, end;
  uint32_t key_start, key_end; /* in a list, key_start is the index and key_end is 0 */
} mote_json_node;

typedef struct mote_parser {
  mote_arena *arena;
  const mote_source *source;
  mote_report *report;
  mote_token token, previous;
  const mote_json_node *node; /* the one being read, for a diagnostic's pointer */
  size_t line_indent;
  mote_token suspect; /* the first bracket that, by indentation, another's closer closed */
  int depth, errors;
  bool met_conflict;
  bool lost; /* the structure is past guessing, so further messages would mislead */
} mote_parser;

void mote_parser_advance(mote_parser *parser);
mote_span mote_parser_span(const mote_parser *parser, size_t start, size_t end);
mote_entry *mote_parser_report(mote_parser *parser, mote_code code, size_t start, size_t end,
                               const char *format, ...) MOTE_PRINTF(5, 6);
void mote_parser_fix(const mote_parser *parser, mote_entry *entry, size_t start, size_t end,
                     const char *replacement);
/* Whether the token has a colon, or "=", after it. */
bool mote_parser_is_key(const mote_parser *parser, mote_token token);

/* These read the current token and move past it. They give NULL or false if it is unreadable. */
char *mote_parser_string(mote_parser *parser);
char *mote_parser_bare_key(mote_parser *parser);
bool mote_parser_word(mote_parser *parser, cJSON *item);

/* At a comma after `item`: reads "0,5" as the number that it was meant for, if nothing else can
 * be meant. Returns false if `item` is then unreadable. */
bool mote_parser_decimal_comma(mote_parser *parser, mote_json_node *node);
/* Warns of a list that is valid, but spaced like [0,5, 1]. */
void mote_parser_check_spacing(mote_parser *parser, const mote_json_node *list);

/* Explains a file that is not JSON at all, or is wrongly encoded. False if parsing is useless. */
bool mote_parser_check_file(mote_parser *parser);

#endif

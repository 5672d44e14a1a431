/* The scanner checks JSON text, explains its mistakes and makes its outline. Only parse.c and the
 * scanner's own parts include this. */
#ifndef MOTE_JSON_SCANNER_H
#define MOTE_JSON_SCANNER_H

#include "json/json.h"
#include "json/token.h"

typedef struct mote_json_scan {
  mote_json_node *outline; /* NULL if the text does not even start like JSON */
  bool has_errors;
} mote_json_scan;

mote_json_scan mote_json_scan_source(mote_arena *arena, const mote_source *source,
                                     mote_report *report);

/* The state of one pass over the text. */
typedef struct mote_json_scanner {
  mote_arena *arena;
  const mote_source *source;
  mote_report *report;
  mote_json_token token, previous;
  const mote_json_node *node; /* the one being read, for a diagnostic's pointer */
  size_t line_indent;
  mote_json_token suspect; /* the first bracket that, by indentation, another's closer closed */
  int open_objects, open_lists;
  int errors; /* counting those that are no longer reported */
  bool met_conflict;
  bool lost;       /* the structure is a guess from here on, so further messages would mislead */
  bool stopped;    /* past a limit, or out of memory */
  bool unbalanced; /* some bracket met the end of the file, or another kind's closer */
  bool by_indentation; /* on a second pass: a line that is not indented ends its bracket */
} mote_json_scanner;

void mote_scan_advance(mote_json_scanner *scanner);
mote_span mote_scan_span(const mote_json_scanner *scanner, size_t start, size_t end);
mote_entry *mote_scan_report(mote_json_scanner *scanner, mote_code code, size_t start, size_t end,
                             const char *format, ...) MOTE_PRINTF(5, 6);
void mote_scan_fix(const mote_json_scanner *scanner, mote_entry *entry, size_t start, size_t end,
                   const char *replacement);
/* Whether the token has a colon, or "=", after it. */
bool mote_scan_is_key(const mote_json_scanner *scanner, mote_json_token token);

/* These read the current token into the node and move past it. They give false if it is unfinished
 * or unreadable, though the node may still have gained what there was of it. */
bool mote_scan_key(mote_json_scanner *scanner, mote_json_node *node);
bool mote_scan_string(mote_json_scanner *scanner, mote_json_node *node);
bool mote_scan_bare_key(mote_json_scanner *scanner, mote_json_node *node);
bool mote_scan_word(mote_json_scanner *scanner, mote_json_node *node);

/* Gives the node this text as its value. False when memory runs out. */
bool mote_scan_mean_text(mote_json_scanner *scanner, mote_json_node *node, const char *text);
/* A copy of bytes start..end of the source. NULL when memory runs out. */
char *mote_scan_copy(mote_json_scanner *scanner, size_t start, size_t end);

/* At a comma after `node`: reads "0,5" as the number that it was meant for, if nothing else can
 * be meant. Returns false if `node` is then unreadable. */
bool mote_scan_decimal_comma(mote_json_scanner *scanner, mote_json_node *node);
/* Warns of a list that is valid, but spaced like [0,5, 1]. */
void mote_scan_check_spacing(mote_json_scanner *scanner, const mote_json_node *list);

/* Reports each repeated key and leaves it unread. `most` bounds the members that could be read. */
void mote_scan_drop_duplicates(mote_json_scanner *scanner, const mote_json_node *object,
                               size_t most);

/* Explains a file that is not JSON at all, or is wrongly encoded. False if scanning is useless. */
bool mote_scan_check_file(mote_json_scanner *scanner);

#endif

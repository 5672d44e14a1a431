/* Parses text for a test, and makes random documents with awkward layouts. */
#ifndef MOTE_TESTS_JSON_DOCUMENT_H
#define MOTE_TESTS_JSON_DOCUMENT_H

#include "support/test.h"
#include "json/json.h"

typedef struct parsed {
  mote_arena arena;
  mote_report *report;
  mote_json json;
} parsed;

/* The result lasts until the next call of either. */
const parsed *parse_bytes(const void *bytes, size_t size);
const parsed *parse(const char *text);

/* Each comment holds "#N#", numbered from 0 in order; returns how many there are. */
int random_document(uint32_t *seed, mote_text *out);

/* Reads the text with cJSON's own parser, as an independent judge. Free with cJSON_Delete. */
cJSON *reference_tree(const char *text);
/* Equal values, with keys in the same order. */
void assert_same_tree(const cJSON *a, const cJSON *b, const char *context);

#endif

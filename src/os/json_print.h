/* Builds and prints the JSON that is written for other programs, with cJSON.
 *
 * cJSON's own numbers are doubles, printed to 15 digits if that is nearly right. So numbers go into
 * the tree as their exact text, which no locale changes. Like the rest of the tool, these end the
 * program when memory runs out. */
#ifndef MOTE_OS_JSON_PRINT_H
#define MOTE_OS_JSON_PRINT_H

#include "base/number.h"
#include "base/text.h"

#include <cjson/cJSON.h>
#include <stdio.h>

/* Each adds a member to an object or, with a NULL key, an item to a list, and returns it. With a
 * NULL parent it is a new root, for cJSON_Delete or a printer below. */
cJSON *mote_put(cJSON *parent, const char *key, cJSON *item);
cJSON *mote_put_object(cJSON *parent, const char *key);
cJSON *mote_put_list(cJSON *parent, const char *key);
cJSON *mote_put_text(cJSON *parent, const char *key, const char *text); /* NULL gives null */
cJSON *mote_put_bool(cJSON *parent, const char *key, bool value);
cJSON *mote_put_int(cJSON *parent, const char *key, int value);
cJSON *mote_put_count(cJSON *parent, const char *key, uint64_t value);
/* One that is not finite gives null. */
cJSON *mote_put_number(cJSON *parent, const char *key, mote_number_text number);

typedef enum mote_json_layout { MOTE_JSON_ONE_LINE, MOTE_JSON_INDENTED } mote_json_layout;

/* Appends the tree's text, and deletes the tree. Bytes that are not UTF-8 become U+FFFD, and
 * characters that could drive a terminal are escaped. */
void mote_json_print(cJSON *root, mote_json_layout layout, mote_text *out);

/* Prints a document with one list that may be too long to hold as a tree, an item on each line.
 * Start with {.file = stdout}. Items that are added before the beginning wait as text. */
typedef struct mote_json_stream {
  FILE *file;
  mote_text waiting, closers;
  size_t count;
} mote_json_stream;

/* `document` ends with that list, still empty. These two delete the tree that they are given. */
void mote_json_stream_begin(mote_json_stream *stream, cJSON *document);
void mote_json_stream_add(mote_json_stream *stream, cJSON *item);
void mote_json_stream_end(mote_json_stream *stream);

#endif

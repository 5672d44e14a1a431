/* The names in a file's text: which strings are expressions, and what they mention. */
#ifndef MOTE_EDIT_NAMES_H
#define MOTE_EDIT_NAMES_H

#include "json/json.h"

/* How many bytes at the start of `text` could be part of a name. */
size_t mote_name_length(const char *text);
/* Whether text under this key is a choice, a path or an emitter's name, and so no expression. */
bool mote_is_word(const char *key, const char *text);
/* The third part of a curve's pair. `key` is the curve's, for one that is a whole value. */
bool mote_is_key_ease(const mote_json *json, const cJSON *string, const char *key);
/* The expression with every use of a name changed, or NULL if it has none. */
const char *mote_rename_in_expression(mote_arena *arena, const char *text, const char *old,
                                      const char *name);

typedef enum mote_string_kind {
  MOTE_STRING_EXPRESSION,
  MOTE_STRING_PATH, /* of a file, so not of a built-in */
  MOTE_STRING_WORD
} mote_string_kind;

/* Visits each string in a group or emitter of `json`, at any depth. */
typedef void mote_string_visitor(void *user, const cJSON *string, mote_string_kind kind);
void mote_visit_strings(const mote_json *json, const cJSON *node, mote_string_visitor *visit,
                        void *user);
/* Whether text under this key names a file. */
bool mote_is_path(const char *key, const char *text);
/* Whether an expression has this name, and not as that of a var or a layer round it. */
bool mote_reads_param(mote_arena *arena, const mote_json *json, const cJSON *string,
                      const char *name);

#endif

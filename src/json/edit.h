/* Changes one value of a file in place. Comments, layout, encoding and line ends all stay. */
#ifndef MOTE_JSON_EDIT_H
#define MOTE_JSON_EDIT_H

#include "json/json.h"

typedef enum mote_edit_kind {
  /* Replaces the value, or adds it last. Missing parents are made as objects, or as lists before
   * a "-"; so is a parent that is neither. In a list, "-" or its length appends. */
  MOTE_EDIT_SET,
  /* As SET, but in a list the value goes before that index, and a key must be new. */
  MOTE_EDIT_INSERT,
  /* Removing what is absent changes nothing. `value` is ignored. */
  MOTE_EDIT_REMOVE,
  /* `value` is the new key, as plain text. */
  MOTE_EDIT_RENAME,
  /* Changes places, comments and all, with the one whose key or index is `value`, as plain text. */
  MOTE_EDIT_SWAP,
  /* As REMOVE, with the comments that mote_json_member_text takes. */
  MOTE_EDIT_CUT,
  /* `value` is a member, as mote_json_member_text writes one. It goes before the member at the
   * pointer, or last in the object at the pointer. */
  MOTE_EDIT_PUT_BEFORE,
  MOTE_EDIT_PUT_LAST
} mote_edit_kind;

/* Appends to `out` the file's new bytes. `value` is JSON text in UTF-8, such as "[0, 1, 0]".
 * Returns NULL, or a static sentence that says why nothing could be changed. */
const char *mote_json_edit(const void *bytes, size_t size, mote_edit_kind kind, const char *pointer,
                           const char *value, mote_text *out);

/* Appends a member as it is written, with the comments directly above it and those that end its
 * last line, in a form that can be put into any file: lines end in "\n", and a tab stands for each
 * level of indentation. It starts with a line break if a blank line set it apart. `key` is a key to
 * give it in place of its own, or NULL. */
void mote_json_member_text(const mote_json *json, const cJSON *member, const char *key,
                           mote_text *out);

#endif

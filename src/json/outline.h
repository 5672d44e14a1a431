/* The outline of a JSON text: where its keys and values are, whether or not they can be read. */
#ifndef MOTE_JSON_OUTLINE_H
#define MOTE_JSON_OUTLINE_H

#include "base/text.h"

#include <cjson/cJSON.h>

enum { MOTE_JSON_DEPTH_LIMIT = 64 };

typedef enum mote_json_kind {
  MOTE_JSON_NOTHING, /* the value is missing or unreadable */
  MOTE_JSON_LITERAL, /* true, false or null */
  MOTE_JSON_NUMBER,
  MOTE_JSON_STRING,
  MOTE_JSON_LIST,
  MOTE_JSON_OBJECT
} mote_json_kind;

/* How far a node can be relied on, which decides the trees of a mote_json that hold it. */
typedef enum mote_json_trust {
  MOTE_JSON_UNREAD,   /* in neither: it lacks a value or a whole key, or repeats a key */
  MOTE_JSON_DOUBTFUL, /* only in `kept`: a list with a hole, say, or text with no closing quote */
  MOTE_JSON_SOUND     /* in `root` too */
} mote_json_trust;

/* One member of an object, one item of a list, or the whole document. The scanner makes a node for
 * each that it meets, even a key that is half typed. A node holds places and no value: values are
 * cJSON's. Offsets are bytes of the source's text. */
typedef struct mote_json_node {
  struct mote_json_node *parent, *child, *next;
  const char *key;             /* as far as it was typed; NULL in a list, or if it is unreadable */
  const char *meant;           /* the JSON for a value that is misspelt, or NULL */
  const cJSON *item;           /* in the `kept` tree, or NULL */
  const cJSON *root_item;      /* in the `root` tree, or NULL */
  uint32_t start, end;         /* of the value; a missing one is empty, and follows its key */
  uint32_t key_start, key_end; /* in a list, key_start is the index and key_end is 0 */
  unsigned char kind;          /* a mote_json_kind */
  unsigned char trust;         /* a mote_json_trust */
  bool unfinished;             /* the value lacks its closer, or is missing after a colon */
} mote_json_node;

/* Appends the node's JSON Pointer (RFC 6901). NULL is the whole document. */
void mote_json_node_pointer(const mote_json_node *node, mote_text *pointer);

#endif

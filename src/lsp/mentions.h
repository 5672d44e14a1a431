/* Finds each place where a file names an emitter, param, var or layer, and what it means there. */
#ifndef MOTE_LSP_MENTIONS_H
#define MOTE_LSP_MENTIONS_H

#include "lsp/state.h"

typedef enum mote_mention_kind {
  MOTE_MENTION_EMITTER, /* or group */
  MOTE_MENTION_PARAM,
  MOTE_MENTION_VAR,
  MOTE_MENTION_LAYER,
  MOTE_MENTION_BUILTIN /* any other name in an expression */
} mote_mention_kind;

/* One name in the document's own file: a key that declares, patches or sets something, or a part of
 * a string that reads or starts it. */
typedef struct mote_mention {
  mote_mention_kind kind;
  const char *name;
  const mote_item *item;  /* whose key or text it is in */
  const mote_item *meant; /* the entry of the merged tree; NULL for a built-in name */
  bool is_key;
  size_t start;   /* in the item's text */
  mote_span span; /* of the name alone, unless its string has escapes */
} mote_mention;

typedef struct mote_mentions {
  mote_mention *items;
  size_t count;
} mote_mentions;

/* Those of one string are together and in order. All lives in the arena or the document. */
mote_mentions mote_mentions_of(mote_arena *arena, const mote_document *document);
/* The one that the request's position touches, or NULL. */
const mote_mention *mote_mention_at(mote_lsp_request *request);
/* "param", "group" and so on. */
const char *mote_mention_title(const mote_mention *mention);

/* The entry that first gave the name, before any patch. */
const mote_item *mote_first_declared(const mote_item *entry);

/* Tells a declaration from all others, whichever file was loaded to find it. */
typedef struct mote_declaration {
  const char *real;   /* the path of its file */
  const char *within; /* the JSON Pointer of the object that holds it */
  const char *name;
} mote_declaration;

mote_declaration mote_declaration_of(mote_lsp_request *request, const mote_item *entry);
/* `entry` may be NULL. */
bool mote_declaration_is(mote_lsp_request *request, mote_declaration declaration,
                         const mote_item *entry);

#endif

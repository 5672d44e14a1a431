/* Completes the names in an expression. It needs only the merged tree, so it also works on a
 * document that has errors, and on text that is half typed. */
#ifndef MOTE_EDIT_COMPLETION_H
#define MOTE_EDIT_COMPLETION_H

#include "edit/key_place.h"

/* In the order in which they are offered. */
typedef enum mote_name_kind {
  MOTE_NAME_PART, /* what follows the dot of a vector, colour or layer */
  MOTE_NAME_LAYER,
  MOTE_NAME_VAR,
  MOTE_NAME_PARAM,
  MOTE_NAME_WORD, /* a whole value, such as "forever" */
  MOTE_NAME_VARIABLE,
  MOTE_NAME_FUNCTION
} mote_name_kind;

typedef struct mote_offered_name {
  const char *name;
  mote_name_kind kind;
  const char *help;   /* a phrase, or "" */
  const char *parts;  /* "xyz", "rgba" or "" */
  const char *insert; /* the name, and any "(" or "." that has to follow it */
} mote_offered_name;

/* What could stand at a caret. All of it lives in the arena or the document. */
typedef struct mote_completion {
  size_t start, end; /* the bytes that an item replaces: the name that the caret touches */
  const mote_offered_name *items; /* those that begin as typed, and then those that contain it */
  size_t count;
  bool is_whole;     /* what is typed is one of them already */
  const char *usage; /* of the function between whose brackets the caret is, or NULL */
} mote_completion;

bool mote_takes_expressions(const mote_key_place *place, const mote_field *field);
/* `text` is, or is part of, the value of `field` at `place`. `caret` is a byte offset in it. */
mote_completion mote_complete(mote_arena *arena, const mote_key_place *place,
                              const mote_field *field, const char *text, size_t caret);
/* "param", "layer" and so on. */
const char *mote_name_kind_title(mote_name_kind kind);

#endif

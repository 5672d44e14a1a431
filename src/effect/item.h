/* The merged tree: a file's JSON with every `extends` applied. Each item knows who wrote it. */
#ifndef MOTE_EFFECT_ITEM_H
#define MOTE_EFFECT_ITEM_H

#include "effect/fields.h"
#include "json/json.h"

/* One use of a file. A file that is extended twice has two scopes, each with its own params. */
typedef struct mote_scope {
  const mote_json *json;
  const mote_source *source;
  const char *path;                /* normalised */
  const struct mote_scope *parent; /* the file that extended this one; NULL for the root file */
  const cJSON *extends;            /* where it did so */
  bool shares_params;              /* it was the parent's top object that extended this */
  bool lost_base;                  /* its top object extends a file that could not be read */
  int depth;
  const mote_item *params;       /* the file's `params`, with those that it inherits; or NULL */
  const mote_item *set;          /* what binds them; or NULL */
  struct mote_binding *bindings; /* one for each child of `params` */
  struct mote_scope *next;       /* in the order met, so after its parent */
} mote_scope;

typedef enum mote_item_kind {
  MOTE_ITEM_NULL,
  MOTE_ITEM_BOOL,
  MOTE_ITEM_NUMBER,
  MOTE_ITEM_TEXT,
  MOTE_ITEM_LIST,
  MOTE_ITEM_OBJECT
} mote_item_kind;

/* A short form, such as a texture's path or a trail's `true`, becomes the object that it means. */
struct mote_item {
  const cJSON *json;       /* as last written: an item of `scope->json` */
  const mote_scope *scope; /* who last wrote it */
  const char *key;         /* NULL in a list */
  const char *text;        /* NULL unless it is text */
  mote_item **children;
  const mote_item *parent;
  const mote_item *replaced; /* the inherited item that this overrides or patches, or NULL */
  mote_scope *base;          /* the file that an emitter or group extends, or NULL */
  int count;
  int emitter_count;  /* of an emitter or group: how many it comes to */
  unsigned char kind; /* a mote_item_kind */
  bool merges;        /* an object that a patch adds to; any other item is replaced whole */
  bool lost_base;     /* an emitter or group that extends a file which could not be read */
};

/* A path that the root file writes. */
typedef struct mote_written_path {
  const cJSON *json;
  const char *resolved; /* joined to the file's folder */
  const struct mote_written_path *next;
} mote_written_path;

/* These accept a NULL item. A member that is `null` counts as absent. */
const mote_item *mote_item_get(const mote_item *object, const char *key);
/* By a path such as "shape/radius" or "forces/0/strength"; "" is the item itself. A name in a path
 * has "~1" for "/" and "~0" for "~", as in a JSON Pointer, and the empty name is "~". */
const mote_item *mote_item_find(const mote_item *item, const char *path);
/* The child that the first step of `*path` names, even a `null` one. It moves past that step. */
const mote_item *mote_item_step(const mote_item *item, const char **path);
static inline bool mote_item_is(const mote_item *item, mote_item_kind kind) {
  return item && item->kind == kind;
}
bool mote_item_is_word(const mote_item *item, const char *word);
/* Which of a table's types an object has; -1 if the table has none, or the type is not known. */
int mote_item_type(const mote_item *object, const mote_table *table);
/* A number, or text that holds one and nothing else. */
bool mote_item_number(const mote_item *item, double *value);
/* Written in an extended file, and not in the one that was loaded. */
bool mote_item_is_inherited(const mote_item *item);

/* In something whose `extends` failed, so that what it lacks may be no mistake. */
bool mote_item_lost_base(const mote_item *item);

/* Appends a name to a path as its next step. */
void mote_item_path_add(mote_text *path, const char *name);
/* Appends the name that the first step of a path stands for, and returns the rest of the path. */
const char *mote_item_path_take(const char *path, mote_text *name);
/* Appends the steps of a path to a JSON Pointer. */
void mote_item_path_to_pointer(const char *path, mote_text *pointer);

/* The place of a member among the children, even of one that is `null`; or -1. */
int mote_item_index(const mote_item *object, const char *key);
/* Appends the resolved value as JSON on one line. Paths and names stay as they were written. */
void mote_item_json(const mote_item *item, mote_text *out);
/* Appends the JSON Pointer in the merged tree, which is also its place in the root file. */
void mote_item_pointer(const mote_item *item, mote_text *pointer);
/* Where its value and its key were last written; see mote_json_span. */
mote_span mote_item_span(const mote_item *item);
mote_span mote_item_key_span(const mote_item *item);
/* Gives a diagnostic the item's JSON Pointer in the file that wrote it. */
void mote_item_set_pointer(const mote_item *item, mote_entry *entry);
/* Adds a note for each `extends` that led to the item. */
void mote_item_add_notes(const mote_item *item, mote_entry *entry);

#endif

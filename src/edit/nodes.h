/* Questions about the groups and emitters of a document that has an effect. */
#ifndef MOTE_EDIT_NODES_H
#define MOTE_EDIT_NODES_H

#include "effect/document.h"

int mote_node_find(const mote_effect *effect, const char *path); /* or -1 */
/* Whether `node` is `outer` or lies in it. */
bool mote_node_is_within(const mote_effect *effect, int node, int outer);
/* The next in the same group, or -1. */
int mote_node_next(const mote_effect *effect, int node);
/* Whether the open file gives it its name and its place, and no file that it extends. */
bool mote_node_is_own(const mote_document *document, int node);

/* Paths of nodes are like "g/a", and the group at the top has "". */
const char *mote_node_path_join(mote_arena *arena, const char *group, const char *name);
/* What an event in `group` calls the node at `path`; NULL if that is out of its reach. */
const char *mote_node_path_from(const char *group, const char *path);
/* The path in the merged tree of a node's key: "emitters/g/emitters/a/size". `key` may be "". */
const char *mote_node_key_path(mote_arena *arena, const char *path, const char *key);

/* The keys of an emitter that hold events or `carry`. */
extern const char *const mote_event_lists[MOTE_TRIGGER_COUNT];

/* An event, or an entry of `carry`, and the node that it names. */
typedef struct mote_start {
  int from, to;
  const mote_item *name; /* its `emit` or `play` */
  const char *list;      /* such as "on_death" */
  int index;
} mote_start;

typedef struct mote_starts {
  mote_start *items;
  size_t count;
} mote_starts;

/* All of them, in the order written. */
mote_starts mote_starts_of(mote_arena *arena, const mote_document *document);

#endif

/* A load that keeps the merged tree, for tools that ask where a value came from. */
#ifndef MOTE_EFFECT_DOCUMENT_H
#define MOTE_EFFECT_DOCUMENT_H

#include "effect/item.h"

typedef struct mote_document {
  mote_effect *effect; /* NULL after any error; retain it to keep it past the document */
  mote_report *report; /* set this to NULL to keep it past the document */
  mote_json json;      /* the root file; it has no source if it could not be read */
  /* The merged tree. After errors it holds what could be read, and may be NULL. */
  const mote_item *root;
  const mote_written_path *paths;     /* after errors, those that could be read */
  const struct mote_file_note *files; /* all that it tried to read; NULL if memory ran out */
  /* The rest is set only when there is an effect. */
  const mote_item *const *node_items;  /* one for each of the effect's nodes */
  const mote_item *const *param_items; /* one for each of its params */
  const bool *param_used;              /* whether any expression, vector or colour names it */
  mote_arena arena;
} mote_document;

/* As mote_effect_load and mote_effect_load_memory. NULL only when memory runs out at once. */
mote_document *mote_document_load(const char *path, const mote_load_options *options);
mote_document *mote_document_load_memory(const void *text, size_t size, const char *path,
                                         const mote_load_options *options);
void mote_document_destroy(mote_document *document); /* accepts NULL */

/* What a node says at a path such as "size", "shape/radius" or "forces/0/strength". NULL means the
 * default. Root keys belong to node 0. */
const mote_item *mote_document_find(const mote_document *document, int node, const char *path);

/* Appends the MOTE_EDIT_SET of the root file that gives `path` the JSON `value`. Inside an
 * inherited list or curve, which a patch replaces whole, that is all of it with the one change. */
void mote_document_override(const mote_document *document, int node, const char *path,
                            const char *value, mote_text *pointer, mote_text *json);

#endif

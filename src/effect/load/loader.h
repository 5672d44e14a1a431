/* The state of one load, and what the tables' `finish` hooks may call. */
#ifndef MOTE_EFFECT_LOAD_LOADER_H
#define MOTE_EFFECT_LOAD_LOADER_H

#include "effect/expr/expr.h"
#include "effect/item.h"

enum {
  MOTE_MAX_EXTENDS_DEPTH = 16,
  MOTE_MAX_EMITTERS = 4096,
  MOTE_MAX_GROUPS = 8192,
  MOTE_MAX_COPY_DEPTH = 8,
  MOTE_MAX_PARAMS = 256,
  MOTE_MAX_TEXTURE_FILES = 256,
  /* Values once expanded. Searches and large structs count as several, which bounds the time and
   * memory of any load. */
  MOTE_MAX_VALUES = 2000000
};

/* What a param's name means in one scope. */
typedef struct mote_binding {
  mote_expr_symbol symbol;
  int param; /* of the effect, or -1 when it is bound or keeps its default */
} mote_binding;

/* An event of one emitter that releases from another, or plays a copy that has the other in it. */
typedef struct mote_link {
  int from, to;
  int played; /* a node, or -1 */
  bool carried;
  const mote_item *item;
} mote_link;

struct mote_loader {
  mote_load_options options;
  mote_arena *scratch;
  mote_report *report;
  mote_entry *entry; /* the latest diagnostic, or NULL */
  mote_effect *effect;
  mote_expr_builder builder;
  size_t spent;
  bool halted; /* a limit has ended the load */

  const struct mote_file_note *file_notes;
  struct mote_parsed_file *files;
  struct mote_field_file *field_files;
  mote_scope *first_scope, *last_scope;
  const mote_item **node_items, **param_items;
  bool *param_used;
  mote_param *params;
  const mote_written_path *paths;
  mote_node *nodes;
  mote_emitter *emitters;
  mote_link *links; /* in order of `from` */
  size_t link_count, link_capacity;
  const mote_texture **textures;
  size_t texture_count, texture_capacity;
  size_t sound_capacity;
  const mote_material **materials; /* with room for two to each emitter */
  const float *default_params;     /* four for each of the effect's params */

  /* Where the walk is. */
  int node;
  bool flat;
  uint32_t salt;
  const mote_item *vars;
  int vars_ready; /* how many children of `vars` may be read */
  bool in_stage;
  struct mote_surface_builder *surface; /* while a surface's keys are read */
};

/* These report at an item's value or key, or at part of it. The code decides the severity. */
void mote_load_error(mote_loader *loader, const mote_item *item, mote_code code, const char *format,
                     ...) MOTE_PRINTF(4, 5);
void mote_load_key_error(mote_loader *loader, const mote_item *item, mote_code code,
                         const char *format, ...) MOTE_PRINTF(4, 5);
void mote_load_error_at(mote_loader *loader, const mote_item *item, mote_span span, mote_code code,
                        const char *format, ...) MOTE_PRINTF(5, 6);

/* These add to the latest diagnostic. */
#define mote_load_help(loader, ...) mote_entry_help((loader)->entry, __VA_ARGS__)
/* Helps with the closest of the names, or else lists them. */
void mote_load_suggest(mote_loader *loader, const mote_item *item, const char *word,
                       const char *const *names, size_t count);
/* The same, among the keys of an object, which may be NULL. */
void mote_load_suggest_member(mote_loader *loader, const char *word, const mote_item *object);
/* The certain cure: "write ...", and the edit that puts this JSON in the item's place. */
void mote_load_cure(mote_loader *loader, const mote_item *item, const char *format, ...)
    MOTE_PRINTF(3, 4);

/* The index of one of the effect's params, as `item`'s file names it; or reports and gives -1. */
int mote_load_find_param(mote_loader *loader, const mote_item *item, const char *name);

/* The search tree of a mesh that has been loaded, built once for the effect. NULL if the mesh is
 * absent, or cannot be collided with, which is reported at `item`. */
const struct mote_triangle_tree *mote_load_triangle_tree(mote_loader *loader, const mote_item *item,
                                                         mote_mesh_ref ref);

/* Whether a limit or a lack of memory has ended the load. */
bool mote_load_stopped(const mote_loader *loader);
/* Counts work against MOTE_MAX_VALUES. False once the load has stopped. */
bool mote_load_spend(mote_loader *loader, const mote_item *item, size_t values);

#endif

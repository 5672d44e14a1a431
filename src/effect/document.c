#include "effect/document.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/path.h"
#include "effect/cursor.h"
#include "effect/file_notes.h"
#include "effect/load/read.h"

static mote_effect *create_effect(const mote_allocator *allocator) {
  mote_arena arena = {.allocator = *allocator};
  mote_effect *effect = MOTE_ARENA_NEW(&arena, mote_effect, 1);
  atomic_int *references = MOTE_ARENA_NEW(&arena, atomic_int, 1);
  if (!effect || !references) {
    mote_arena_destroy(&arena);
    return NULL;
  }
  atomic_init(references, 1);
  effect->references = references;
  effect->arena = arena;
  return effect;
}

/* The stage comes last, so that its checks see the emitters and its textures stay off the list. */
static void read_root(mote_loader *loader, const mote_item *root) {
  mote_effect *effect = loader->effect;
  mote_read_rows(loader, &mote_root_table, root, effect, 0);
  if (!effect->name) {
    effect->name = mote_path_stem(&effect->arena, root->scope->path);
  }
  effect->textures = loader->textures;
  effect->texture_count = (int)loader->texture_count;

  const mote_field *field = mote_node_field("stage", false);
  const mote_item *item = mote_item_get(root, "stage");
  void *stage = mote_arena_array(&effect->arena, 1, mote_stage_table.size);
  effect->stage = stage;
  loader->in_stage = true;
  loader->flat = mote_item_is_flat(root);
  if (!mote_load_stopped(loader)) {
    mote_read_object(loader, field, mote_expect_object(loader, field, item) ? item : NULL, stage,
                     0);
  }
}

static const mote_item *compile(mote_loader *loader, const mote_json *json) {
  const mote_item *root = mote_load_recognise(loader, json) ? mote_load_merge(loader, json) : NULL;
  if (!root) {
    return NULL;
  }
  loader->flat = mote_item_is_flat(root);
  mote_load_bind_params(loader);
  mote_load_list_nodes(loader, root);
  mote_load_read_nodes(loader);
  mote_load_order_events(loader);
  mote_load_list_targets(loader);
  if (!mote_load_stopped(loader)) {
    read_root(loader, root);
  }
  return root;
}

static void parse_root(mote_loader *loader, mote_document *document, const char *path) {
  mote_file file;
  mote_asset_error error;
  if (!mote_load_read_file(loader, path, &file, &error)) {
    mote_report_add_file(loader->report, MOTE_CODE_UNREADABLE_FILE, path,
                         "cannot read the file: %s",
                         error.message[0] ? error.message : "the reason is not known");
    return;
  }
  document->json = mote_json_parse(loader->scratch, path, file.data, file.size, loader->report);
  mote_file_release(&file);
}

static void finish(mote_loader *loader, mote_document *document, const mote_item *root) {
  loader->effect->files = mote_copy_notes(&loader->effect->arena, loader->file_notes);
  if (loader->scratch->failed || loader->effect->arena.failed) {
    mote_report_out_of_memory(loader->report);
  } else {
    document->files = loader->file_notes;
  }
  mote_report_sort(loader->report);
  document->root = mote_load_stopped(loader) ? NULL : root;
  document->paths = loader->paths;
  if (!document->root || mote_report_error_count(loader->report)) {
    mote_effect_release(loader->effect);
    return;
  }
  document->effect = loader->effect;
  document->node_items = loader->node_items;
  document->param_items = loader->param_items;
  document->param_used = loader->param_used;
}

/* Loads from `text` if it is not NULL, and else from the file. */
static mote_document *load(const mote_file *text, const char *path,
                           const mote_load_options *options, bool guesses) {
  mote_loader loader = {.options = mote_default_load_options()};
  if (options) {
    mote_copy_struct(&loader.options, sizeof loader.options, options, options->struct_size);
  }
  mote_arena arena = {.allocator = loader.options.allocator};
  mote_document *document = MOTE_ARENA_NEW(&arena, mote_document, 1);
  if (!document) {
    return NULL;
  }
  document->arena = arena;
  loader.scratch = &document->arena;
  loader.report = document->report = mote_report_create(&loader.options.allocator);
  loader.effect = loader.report ? create_effect(&loader.options.allocator) : NULL;
  if (!loader.effect) {
    mote_document_destroy(document);
    return NULL;
  }
  loader.builder = (mote_expr_builder){.scratch = loader.scratch, .output = &loader.effect->arena};
  if (text) {
    document->json = mote_json_parse(loader.scratch, path, text->data, text->size, loader.report);
  } else {
    loader.effect->options = loader.options;
    loader.effect->path = mote_arena_string(&loader.effect->arena, path);
    parse_root(&loader, document, path);
  }
  if (guesses) {
    document->json.root = document->json.kept;
  }
  /* Constants are folded while loading, so it needs the arithmetic of a step. */
  mote_float_mode mode = mote_float_mode_enter();
  finish(&loader, document, compile(&loader, &document->json));
  mote_float_mode_leave(mode);
  return document;
}

mote_document *mote_document_load(const char *path, const mote_load_options *options) {
  return load(NULL, path ? path : "", options, false);
}

mote_document *mote_document_load_memory(const void *text, size_t size, const char *path,
                                         const mote_load_options *options) {
  mote_file file = {.data = text ? text : "", .size = text ? size : 0};
  return load(&file, path ? path : "<memory>", options, false);
}

mote_document *mote_document_guess(const void *text, size_t size, const char *path,
                                   const mote_load_options *options) {
  return load(&(mote_file){.data = text, .size = size}, path, options, true);
}

void mote_document_destroy(mote_document *document) {
  if (document) {
    mote_effect_release(document->effect);
    mote_report_destroy(document->report);
    mote_arena_destroy(&document->arena);
  }
}

const mote_item *mote_document_find(const mote_document *document, int node, const char *path) {
  return mote_item_find(document->node_items[node], path);
}

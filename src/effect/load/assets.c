/* Paths, and the images, meshes and sounds that the hooks make of them. */
#include "effect/load/read.h"

#include "base/builtins.h"
#include "base/file.h"
#include "base/path.h"
#include "base/triangle_tree.h"
#include "effect/file_notes.h"
#include "effect/tables/tables.h"

#include <string.h>

typedef enum asset_kind { IMAGE, MESH, SOUND } asset_kind;

struct mote_held_asset {
  struct mote_held_asset *next;
  const char *path;
  asset_kind kind;
  const mote_asset_error *error; /* during the load only: why the hook failed, or NULL */
  bool has_tree;                 /* one has been asked for, of a mesh */
  mote_tree_outcome outcome;
  mote_triangle_tree tree;
  union {
    mote_asset_owner owner;
    mote_image image;
    mote_mesh mesh;
    mote_sound sound;
  } as;
};

#define NAME_OF(name, ...) MOTE_BUILTIN_PREFIX #name,
static const char *const sprite_names[] = {MOTE_BUILTIN_SPRITES(NAME_OF)};
static const char *const solid_names[] = {MOTE_BUILTIN_SOLIDS(NAME_OF)};

static bool is_builtin(const char *path) { return mote_starts_with(path, MOTE_BUILTIN_PREFIX); }

/* Works on the source, where "\n" is still a backslash and an n. */
static void cure_backslashes(mote_loader *loader, const mote_item *item) {
  mote_span span = mote_item_span(item);
  const char *text = span.source->text;
  mote_text path = {.allocator = loader->options.allocator};
  bool certain = true;
  for (size_t i = span.start; i < span.end; i++) {
    bool backslash = text[i] == '\\';
    mote_text_add_char(&path, (char)(backslash ? '/' : text[i]));
    certain = certain && !(backslash && (text[i + 1] == 'u' || text[i + 1] == '"'));
    i += backslash && (text[i + 1] == '\\' || text[i + 1] == '/');
  }
  if (certain && !path.failed) {
    mote_load_cure(loader, item, "%s", mote_text_string(&path));
  } else {
    mote_load_help(loader, "separate folders with /");
  }
  mote_text_destroy(&path);
}

const char *mote_read_path(mote_loader *loader, const mote_item *item, const char *key) {
  if (!item->text || !item->text[0]) {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "\"%s\" needs a path in quotes, not %s",
                    key, item->text ? "empty text" : mote_json_kind_name(item->json));
    return NULL;
  }
  const char *slip = strpbrk(item->text, "\\\t\n\r\b\f");
  if (slip) {
    mote_load_error(loader, item, MOTE_CODE_BACKSLASH, "%s",
                    *slip == '\\' ? "the path has a backslash, which only Windows reads"
                                  : "a backslash in the path is read as a tab, a line break or "
                                    "another control character");
    cure_backslashes(loader, item);
    return NULL;
  }
  if (is_builtin(item->text)) {
    return item->text;
  }
  mote_load_spend(loader, item, (strlen(item->scope->path) + strlen(item->text)) / 32);
  const char *path = mote_path_beside(loader->scratch, item->scope->path, item->text);
  mote_written_path *written =
      item->scope->parent ? NULL : MOTE_ARENA_NEW(loader->scratch, mote_written_path, 1);
  if (written) {
    *written = (mote_written_path){item->json, path, loader->paths};
    loader->paths = written;
  }
  return path;
}

void mote_report_unreadable(mote_loader *loader, const mote_item *item, const char *path,
                            const mote_asset_error *error, mote_code code) {
  const char *cause = error->missing ? "there is no such file" : "the reason is not known";
  mote_load_error(loader, item, error->missing ? MOTE_CODE_MISSING_FILE : code,
                  "cannot read \"%s\": %s", path, error->message[0] ? error->message : cause);
  if (error->missing && !strstr(error->message, "case")) {
    mote_load_help(loader, "a path starts from the folder of the file that writes it");
  }
}

/* The name of a type of generated mesh, given as a path. */
static bool help_with_type(mote_loader *loader, const char *name, asset_kind kind) {
  bool is_type = kind == MESH && mote_choice_find(mote_mesh_table.fields[0].choices, name) >= 0;
  if (is_type) {
    mote_load_help(loader, "for a generated one, write \"mesh\": {\"type\": \"%s\"}", name);
  }
  return is_type;
}

static bool check_builtin(mote_loader *loader, const mote_item *item, const char *path,
                          asset_kind kind) {
  const char *const *names = kind == IMAGE ? sprite_names : solid_names;
  size_t count = kind == IMAGE ? MOTE_COUNT_OF(sprite_names) : MOTE_COUNT_OF(solid_names);
  size_t prefix = strlen(MOTE_BUILTIN_PREFIX);
  mote_closest closest = {.word = path + prefix};
  for (size_t i = 0; kind != SOUND && i < count; i++) {
    if (strcmp(names[i], path) == 0) {
      return true;
    }
  }
  const char *noun = kind == IMAGE ? "sprite" : "solid";
  mote_load_error(loader, item, MOTE_CODE_UNKNOWN_VALUE, "there is no built-in %s \"%s\"",
                  kind == SOUND ? "sound" : noun, path + prefix);
  for (size_t i = 0; loader->entry && kind != SOUND && i < count; i++) {
    mote_closest_offer(&closest, names[i] + prefix);
  }
  if (help_with_type(loader, path + prefix, kind)) {
    return false;
  }
  if (closest.best) {
    mote_load_help(loader, "did you mean \"%s%s\"?", MOTE_BUILTIN_PREFIX, closest.best);
  } else if (kind != SOUND) {
    mote_load_help(loader, "`mote explain %s` lists them", kind == IMAGE ? "texture" : "mesh");
  }
  return false;
}

static void help_with_builtin(mote_loader *loader, const mote_item *item, asset_kind kind) {
  const char *const *names = kind == IMAGE ? sprite_names : solid_names;
  size_t count = kind == IMAGE ? MOTE_COUNT_OF(sprite_names) : MOTE_COUNT_OF(solid_names);
  for (size_t i = 0; item->text && kind != SOUND && i < count; i++) {
    if (strcmp(names[i] + strlen(MOTE_BUILTIN_PREFIX), item->text) == 0) {
      mote_load_help(loader, "for the built-in one, write \"%s\"", names[i]);
    }
  }
}

static bool has_hook(const mote_loader *loader, asset_kind kind) {
  const mote_load_options *options = &loader->options;
  if (loader->in_stage && !options->load_stage) {
    return false;
  }
  return (kind == IMAGE && options->load_image) || (kind == MESH && options->load_mesh) ||
         (kind == SOUND && options->load_sound);
}

/* One call of a hook. */
typedef struct hook_call {
  mote_loader *loader;
  bool asks_host, was_served; /* whether `read_file` is to be asked, and has given a file */
} hook_call;

/* The one that is running on this thread. A hook gets only the host's `user`, which cannot lead it
 * to the options. */
static MOTE_THREAD_LOCAL hook_call *running;

static bool read_for(mote_loader *loader, const mote_load_options *options, const char *path,
                     mote_file *file, mote_asset_error *error) {
  return mote_read_and_note(loader->scratch, &loader->file_notes, options, path,
                            MOTE_ASSET_FILE_LIMIT, file, error);
}

bool mote_read_file(const char *path, mote_file *file, mote_asset_error *error) {
  hook_call *call = running;
  if (!call) {
    return mote_file_read(NULL, path, MOTE_ASSET_FILE_LIMIT, file, error);
  }
  mote_loader *loader = call->loader;
  const mote_load_options disk = {.allocator = loader->options.allocator};
  mote_report_add_path(loader->report, path);
  if (!call->asks_host) {
    return read_for(loader, &disk, path, file, error);
  }
  running = NULL; /* a `read_file` may pass a path back to this function, for the disk */
  bool served = read_for(loader, &loader->options, path, file, error);
  running = call;
  call->was_served |= served;
  if (served || loader->options.read_file_only) {
    return served;
  }
  mote_asset_error unheard = {0};
  bool found = read_for(loader, &disk, path, file, &unheard);
  *error = found ? unheard : *error;
  return found;
}

static void add_path(mote_loader *loader, const char *path) {
  mote_report_add_path(loader->report, path);
  mote_note_file(loader->scratch, &loader->file_notes, &loader->options, path);
}

static bool run_hook(hook_call *call, struct mote_held_asset *asset, mote_asset_error *error) {
  const mote_load_options *options = &call->loader->options;
  hook_call *outer = running;
  running = call;
  memset(&asset->as, 0, sizeof asset->as);
  bool loaded = false;
  switch (asset->kind) {
  case IMAGE:
    loaded = options->load_image(options->user, asset->path, &asset->as.image, error);
    break;
  case MESH: loaded = options->load_mesh(options->user, asset->path, &asset->as.mesh, error); break;
  case SOUND:
    loaded = options->load_sound(options->user, asset->path, &asset->as.sound, error);
    break;
  }
  running = outer;
  return loaded;
}

static void call_hook(mote_loader *loader, struct mote_held_asset *asset, mote_asset_error *error) {
  if (!is_builtin(asset->path)) {
    add_path(loader, asset->path);
  }
  hook_call call = {loader, .asks_host = loader->options.read_file != NULL};
  bool loaded = run_hook(&call, asset, error);
  /* A `read_file` that was written only for effects may give their text, or unscramble, whatever it
   * is asked for. */
  if (!loaded && call.was_served && !loader->options.read_file_only) {
    call.asks_host = false;
    loaded = run_hook(&call, asset, &(mote_asset_error){0});
  }
  if (!loaded) {
    error->message[sizeof error->message - 1] = '\0';
    error->other_path[sizeof error->other_path - 1] = '\0';
    if (error->other_path[0]) {
      add_path(loader, error->other_path);
    }
    asset->error = error;
    asset->as.owner = (mote_asset_owner){0};
  }
  for (size_t i = 0; loaded && asset->kind == MESH && i < asset->as.mesh.other_path_count; i++) {
    add_path(loader, asset->as.mesh.other_paths[i]);
  }
}

static struct mote_held_asset *hold(mote_loader *loader, const mote_item *item, const char *path,
                                    asset_kind kind) {
  mote_effect *effect = loader->effect;
  size_t searched = 0;
  struct mote_held_asset *asset = effect->assets;
  for (; asset && (asset->kind != kind || strcmp(asset->path, path) != 0); asset = asset->next) {
    searched++;
  }
  if (!mote_load_spend(loader, item, searched / 32) || asset) {
    return asset;
  }
  asset = MOTE_ARENA_NEW(&effect->arena, struct mote_held_asset, 1);
  mote_asset_error *error = MOTE_ARENA_NEW(loader->scratch, mote_asset_error, 1);
  const char *copy = mote_arena_string(&effect->arena, path);
  if (!asset || !error || !copy) {
    return NULL;
  }
  asset->next = effect->assets;
  asset->path = copy;
  asset->kind = kind;
  effect->assets = asset;
  if (has_hook(loader, kind)) {
    call_hook(loader, asset, error);
  }
  return asset;
}

/* Sets `kept` to the effect's copy of the path, and returns what the hook made, if anything. */
static const void *load(mote_loader *loader, const mote_item *item, const char *path,
                        asset_kind kind, const char **kept) {
  if (!path || (is_builtin(path) && !check_builtin(loader, item, path, kind))) {
    return NULL;
  }
  const struct mote_held_asset *asset = hold(loader, item, path, kind);
  if (!asset) {
    return NULL;
  }
  *kept = asset->path;
  if (!has_hook(loader, kind)) {
    return NULL;
  }
  if (asset->error) {
    mote_report_unreadable(loader, item, path, asset->error, MOTE_CODE_BAD_ASSET);
    help_with_builtin(loader, item, kind);
    help_with_type(loader, item->text, kind);
    return NULL;
  }
  return &asset->as;
}

mote_image_ref mote_load_image(mote_loader *loader, const mote_item *item, const char *path) {
  mote_image_ref ref = {0};
  ref.image = load(loader, item, path, IMAGE, &ref.path);
  return ref;
}

mote_mesh_ref mote_load_mesh(mote_loader *loader, const mote_item *item, const char *path) {
  mote_mesh_ref ref = {0};
  ref.mesh = load(loader, item, path, MESH, &ref.path);
  return ref;
}

const mote_triangle_tree *mote_load_triangle_tree(mote_loader *loader, const mote_item *item,
                                                  mote_mesh_ref ref) {
  static const char *const faults[] = {
      [MOTE_TREE_EMPTY] = "it has no triangles with any area",
      [MOTE_TREE_BAD_INDEX] = "a triangle names a vertex that is not there",
      [MOTE_TREE_BAD_VERTEX] = "a vertex is not a number, or is over 1,000,000,000 m away"};
  struct mote_held_asset *asset = ref.mesh ? hold(loader, item, ref.path, MESH) : NULL;
  if (!asset) {
    return NULL;
  }
  if (!asset->has_tree) {
    asset->has_tree = true;
    asset->outcome = mote_triangle_tree_build(&loader->effect->arena, ref.mesh, &asset->tree);
  }
  if (asset->outcome == MOTE_TREE_TOO_LARGE) {
    mote_load_error(loader, item, MOTE_CODE_BAD_ASSET,
                    "cannot collide with \"%s\": it has %zu triangles, and the limit is %d",
                    ref.path, ref.mesh->index_count / 3, MOTE_MOST_TREE_TRIANGLES);
    mote_load_help(loader, "collide with a simpler model of the same shape");
  } else if (asset->outcome != MOTE_TREE_BUILT && asset->outcome != MOTE_TREE_NO_MEMORY) {
    mote_load_error(loader, item, MOTE_CODE_BAD_ASSET, "cannot collide with \"%s\": %s", ref.path,
                    faults[asset->outcome]);
  }
  return asset->outcome == MOTE_TREE_BUILT ? &asset->tree : NULL;
}

mote_sound_ref mote_load_sound(mote_loader *loader, const mote_item *item, const char *path) {
  mote_sound_ref ref = {0};
  ref.sound = load(loader, item, path, SOUND, &ref.path);
  return ref;
}

void mote_release_assets(mote_effect *effect) {
  for (const struct mote_held_asset *asset = effect->assets; asset; asset = asset->next) {
    if (asset->as.owner.release) {
      asset->as.owner.release(asset->as.owner.handle);
    }
  }
}

#include "project/gather.h"

#include "asset/assets.h"
#include "base/file.h"
#include "base/path.h"
#include "effect/document.h"
#include "os/output.h"
#include "os/platform.h"
#include "project/file_kind.h"
#include "json/edit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_FILE ((size_t)512 << 20)

enum { MOST_NAMESAKES = 10000 };

static const char *const subfolders[] = {
    [MOTE_FILE_IMAGE] = "textures", [MOTE_FILE_MODEL] = "models", [MOTE_FILE_SOUND] = "sounds",
    [MOTE_FILE_FIELD] = "fields",   [MOTE_FILE_EFFECT] = ".",     [MOTE_FILE_OTHER] = "files"};

struct mote_gathered {
  const char *source, *copy;
  struct mote_gathered *next;
};

/* A file to be placed, under `name` within the folder that is found for it. */
typedef struct piece {
  const char *name;
  mote_file file;
} piece;

typedef enum occupant { NOBODY, TWIN, STRANGER } occupant;

static char *needed(void *memory) {
  if (!memory) {
    mote_heap_exhausted();
  }
  return memory;
}

static const char *fail(mote_gathering *g, const char *verb, const char *path, const char *cause) {
  g->error = needed(mote_arena_printf(&g->arena, "cannot %s %s: %s", verb, path, cause));
  return NULL;
}

static const char *join(mote_gathering *g, const char *folder, const char *path) {
  return needed(mote_path_join(&g->arena, folder, path));
}

static const char *folder_of(mote_gathering *g, const char *path) {
  return needed(mote_path_folder(&g->arena, path));
}

static const char *real_folder(mote_gathering *g, const char *folder) {
  char *real = mote_real_path(folder);
  const char *kept = needed(mote_arena_string(&g->arena, real ? real : folder));
  free(real);
  return kept;
}

/* The name is not resolved, since a linked file's own paths start from the link's folder. */
static const char *whole_path(mote_gathering *g, const char *path) {
  return join(g, real_folder(g, folder_of(g, path)), mote_path_name(path));
}

/* The way down from a real folder to a whole path, or NULL if it is not in there. */
static const char *way_down(mote_gathering *g, const char *folder, const char *path) {
  const char *way = needed(mote_path_relative(&g->arena, folder, path));
  bool leaves = mote_path_is_absolute(way) || mote_starts_with(way, "../") || !strcmp(way, "..");
  return leaves ? NULL : way;
}

static const char *within_folder(mote_gathering *g, const char *path) {
  return way_down(g, real_folder(g, g->folder), whole_path(g, path));
}

static bool read_file(mote_gathering *g, const char *path, mote_file *file) {
  mote_asset_error error = {0};
  return mote_file_read(NULL, path, LARGEST_FILE, file, &error) ||
         fail(g, "read", path, error.message);
}

static bool same_bytes(const mote_file *a, const mote_file *b) {
  return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

typedef struct namesake_search {
  const char *name;
  bool found;
} namesake_search;

static void note_namesake(void *user, const char *name) {
  namesake_search *search = user;
  search->found |= mote_equal_ignoring_case(name, search->name);
}

/* Names that differ only in letter case would clash once the folder is on Windows or a Mac. */
static occupant occupant_of(mote_gathering *g, const char *copy, const mote_file *file) {
  const char *path = join(g, g->folder, copy);
  if (g->reserved && strcmp(copy, g->reserved) == 0) {
    return STRANGER;
  }
  if (mote_path_is_free(path)) {
    namesake_search search = {mote_path_name(path), false};
    mote_folder_list(folder_of(g, path), note_namesake, &search);
    return search.found ? STRANGER : NOBODY;
  }
  mote_file there = {0};
  mote_asset_error error = {0};
  bool same = mote_entry_at(path).size == file->size &&
              mote_file_read(NULL, path, LARGEST_FILE, &there, &error) && same_bytes(&there, file);
  mote_file_release(&there);
  return same ? TWIN : STRANGER;
}

static const char *put(mote_gathering *g, const char *copy, const mote_file *file) {
  const char *path = join(g, g->folder, copy);
  if (!mote_path_is_free(path)) {
    return copy;
  }
  if (!mote_output_write(path, file->data, file->size)) {
    return fail(g, "write", path, strerror(errno));
  }
  mote_strings_add(&g->written, copy);
  return copy;
}

static const char *numbered(mote_gathering *g, const char *path, int number) {
  const char *extension = mote_path_extension(path);
  return number == 1 ? path
                     : needed(mote_arena_printf(&g->arena, "%.*s_%d%s", (int)(extension - path),
                                                path, number, extension));
}

/* The first claim to a name is the one that counts. */
static bool is_claimed_by_another(mote_gathering *g, const char *copy, const char *source) {
  for (size_t i = 0; g->claims && i < g->claims->count; i++) {
    const char *claimant = g->claims->items[i];
    if (mote_equal_ignoring_case(mote_path_name(claimant), copy)) {
      return strcmp(whole_path(g, claimant), whole_path(g, source)) != 0;
    }
  }
  return false;
}

static const char *place_file(mote_gathering *g, const char *source, const char *wanted,
                              const mote_file *file) {
  for (int number = 1; number <= MOST_NAMESAKES; number++) {
    const char *copy = numbered(g, wanted, number);
    occupant there = occupant_of(g, copy, file);
    if (there == TWIN || (there == NOBODY && !is_claimed_by_another(g, copy, source))) {
      return put(g, copy, file);
    }
  }
  return fail(g, "write", join(g, g->folder, wanted), "too many files have that name");
}

/* Keeps the pieces' names, and numbers their folder. Returns where the first went. */
static const char *place_set(mote_gathering *g, const char *wanted, const piece *pieces,
                             size_t count) {
  for (int number = 1; number <= MOST_NAMESAKES; number++) {
    const char *folder = numbered(g, wanted, number);
    size_t fitting = 0;
    while (fitting < count && occupant_of(g, join(g, folder, pieces[fitting].name),
                                          &pieces[fitting].file) != STRANGER) {
      fitting++;
    }
    if (fitting < count) {
      continue;
    }
    const char *copy = folder;
    while (copy && count--) {
      copy = put(g, join(g, folder, pieces[count].name), &pieces[count].file);
    }
    return copy;
  }
  return fail(g, "write", join(g, g->folder, wanted), "too many folders have that name");
}

static const char *gather_plain(mote_gathering *g, const char *path, mote_file_kind kind) {
  mote_file file;
  if (!read_file(g, path, &file)) {
    return NULL;
  }
  const char *copy = within_folder(g, path);
  copy = copy ? copy : place_file(g, path, join(g, subfolders[kind], mote_path_name(path)), &file);
  mote_file_release(&file);
  return copy;
}

/* A model's paths cannot be rewritten, so its files keep their places relative to each other. One
 * that it names by an absolute path goes beside it, where the loader looks next. */
static const char *gather_set(mote_gathering *g, const mote_strings *paths) {
  const char *here = real_folder(g, "."), *model = join(g, here, paths->items[0]);
  const char *top = folder_of(g, model);
  bool at_home = true;
  for (size_t i = 0; i < paths->count; i++) {
    const char *path = paths->items[i];
    at_home = at_home && within_folder(g, path);
    while (!mote_path_is_absolute(path) && !way_down(g, top, join(g, here, path))) {
      top = folder_of(g, top);
    }
  }
  if (at_home) {
    return within_folder(g, model);
  }
  piece *pieces = mote_heap_array(paths->count, sizeof *pieces);
  bool read = true;
  for (size_t i = 0; i < paths->count && read; i++) {
    const char *path = paths->items[i];
    pieces[i].name =
        way_down(g, top,
                 mote_path_is_absolute(path) ? join(g, folder_of(g, model), mote_path_name(path))
                                             : join(g, here, path));
    read = read_file(g, path, &pieces[i].file);
  }
  const char *wanted =
      join(g, subfolders[MOTE_FILE_MODEL], needed(mote_path_stem(&g->arena, model)));
  const char *copy = read ? place_set(g, wanted, pieces, paths->count) : NULL;
  for (size_t i = 0; i < paths->count; i++) {
    mote_file_release(&pieces[i].file);
  }
  free(pieces);
  return copy;
}

/* It is loaded by a relative path, so that only what it names absolutely comes out so. The loader
 * goes by content, so a file of no known kind may be a model too. */
static const char *gather_model(mote_gathering *g, const char *path, mote_file_kind kind) {
  const char *way = needed(mote_path_relative(&g->arena, real_folder(g, "."), whole_path(g, path)));
  mote_mesh mesh = {0};
  mote_asset_error error = {0};
  if (!g->options->load_mesh(g->options->user, way, &mesh, &error)) {
    return kind == MOTE_FILE_MODEL ? fail(g, "read", path, error.message)
                                   : gather_plain(g, path, kind);
  }
  mote_strings paths = {0};
  mote_strings_add(&paths, way);
  for (size_t i = 0; i < mesh.other_path_count; i++) {
    const char *other = mesh.other_paths[i];
    if (strcmp(other, way) != 0 && mote_entry_at(other).kind == MOTE_ENTRY_FILE) {
      mote_strings_add(&paths, other);
    }
  }
  mote_asset_release(&mesh.owner);
  const char *copy =
      paths.count > 1 ? gather_set(g, &paths) : gather_plain(g, path, MOTE_FILE_MODEL);
  mote_strings_clear(&paths);
  return copy;
}

/* `value` is plain text, or NULL to remove the key. */
static bool edit(mote_gathering *g, mote_text *bytes, const mote_json *json, const cJSON *item,
                 const char *value) {
  mote_text pointer = {0}, quoted = {0}, edited = {0};
  mote_json_pointer(json, item, &pointer);
  mote_text_add_json(&quoted, value ? value : "");
  const char *refusal =
      mote_json_edit(bytes->data, bytes->length, value ? MOTE_EDIT_SET : MOTE_EDIT_REMOVE,
                     mote_text_string(&pointer), mote_text_string(&quoted), &edited);
  mote_text_destroy(&pointer);
  mote_text_destroy(&quoted);
  mote_text_destroy(bytes);
  *bytes = edited;
  return !refusal || fail(g, "copy", json->source->path, refusal);
}

static const char *gather(mote_gathering *g, const char *path, mote_file_kind kind);

/* A path that leads nowhere is left as it is. The effect loads, so it is one that is overridden. */
static bool gather_named(mote_gathering *g, const mote_document *document, const char *home,
                         mote_text *bytes) {
  for (const mote_written_path *path = document->paths; path; path = path->next) {
    if (mote_entry_at(path->resolved).kind != MOTE_ENTRY_FILE) {
      continue;
    }
    const cJSON *item = path->json;
    bool is_base = item->string && strcmp(item->string, "extends") == 0;
    mote_file_kind kind = mote_file_kind_of(path->resolved);
    kind = is_base ? MOTE_FILE_EFFECT : kind == MOTE_FILE_EFFECT ? MOTE_FILE_OTHER : kind;
    const char *copy = gather(g, path->resolved, kind);
    if (!copy) {
      return false;
    }
    if (strcmp(join(g, home, item->valuestring), copy) != 0 &&
        !edit(g, bytes, &document->json, item, needed(mote_path_relative(&g->arena, home, copy)))) {
      return false;
    }
  }
  return true;
}

static bool drop_schema(mote_gathering *g, const mote_json *json, mote_text *bytes) {
  const cJSON *schema = mote_json_member(json->root, "$schema");
  const char *place = cJSON_GetStringValue(schema);
  return !place || strstr(place, "://") || mote_path_is_absolute(place) ||
         edit(g, bytes, json, schema, NULL);
}

/* It is loaded by itself and without its assets, only to learn which of its strings are paths. */
static const char *gather_effect(mote_gathering *g, const char *path) {
  mote_file file;
  if (!read_file(g, path, &file)) {
    return NULL;
  }
  mote_document *document = mote_document_load_memory(file.data, file.size, path, NULL);
  if (!document) {
    mote_heap_exhausted();
  }
  mote_text bytes = {0};
  mote_text_add_bytes(&bytes, file.data, file.size);
  const char *own = within_folder(g, path), *wanted = own ? own : mote_path_name(path);
  const char *copy = NULL;
  if (gather_named(g, document, folder_of(g, wanted), &bytes) &&
      (own || drop_schema(g, &document->json, &bytes))) {
    copy =
        place_file(g, path, wanted, &(mote_file){.data = needed(bytes.data), .size = bytes.length});
  }
  mote_text_destroy(&bytes);
  mote_document_destroy(document);
  mote_file_release(&file);
  return copy;
}

static const char *gather(mote_gathering *g, const char *path, mote_file_kind kind) {
  const char *source = whole_path(g, path);
  for (const struct mote_gathered *known = g->gathered; known; known = known->next) {
    if (strcmp(known->source, source) == 0) {
      return known->copy;
    }
  }
  const char *copy = kind == MOTE_FILE_EFFECT ? gather_effect(g, path)
                     : kind == MOTE_FILE_MODEL || kind == MOTE_FILE_OTHER
                         ? gather_model(g, path, kind)
                         : gather_plain(g, path, kind);
  if (!copy) {
    return NULL;
  }
  struct mote_gathered *known = (void *)needed(MOTE_ARENA_NEW(&g->arena, struct mote_gathered, 1));
  *known = (struct mote_gathered){source, needed(mote_arena_string(&g->arena, copy)), g->gathered};
  g->gathered = known;
  return known->copy;
}

static bool loads(mote_gathering *g, const char *path) {
  mote_load_options options = *g->options;
  options.load_stage = true;
  mote_report *report = NULL;
  mote_effect *effect = mote_effect_load(path, &options, &report);
  const char *cause = "memory ran out";
  for (size_t i = mote_report_count(report); i-- > 0;) {
    const mote_diagnostic *found = mote_report_diagnostic(report, i);
    cause = found->severity == MOTE_SEVERITY_ERROR ? found->message : cause;
  }
  bool loaded = effect || fail(g, "copy", path, cause);
  mote_effect_release(effect);
  mote_report_destroy(report);
  return loaded;
}

static const char *begin(mote_gathering *gathering, const char *path, mote_file_kind kind) {
  gathering->error = NULL;
  if (kind == MOTE_FILE_EFFECT && !loads(gathering, path)) {
    return NULL;
  }
  if (!mote_folders_create(gathering->folder)) {
    return fail(gathering, "write", gathering->folder, strerror(errno));
  }
  return gather(gathering, path, kind);
}

const char *mote_gather(mote_gathering *gathering, const char *path) {
  return begin(gathering, path, mote_file_kind_of(path));
}

const char *mote_gather_effect(mote_gathering *gathering, const char *path) {
  return begin(gathering, path, MOTE_FILE_EFFECT);
}

void mote_gathering_clear(mote_gathering *gathering) {
  mote_strings_clear(&gathering->written);
  mote_arena_destroy(&gathering->arena);
  *gathering = (mote_gathering){0};
}

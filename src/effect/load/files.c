/* Finds, reads and recognises the files of a load. */
#include "effect/file_notes.h"
#include "effect/load/read.h"

#include "base/builtins.h"
#include "base/file.h"
#include "base/number.h"

#include <string.h>

struct mote_parsed_file {
  const char *path;
  mote_json json;
  bool usable;
  struct mote_parsed_file *next;
};

/* Keys that only another tool's files have at the top. */
static const struct {
  const char *key, *other_key, *tool;
} signatures[] = {
    {"particleLifespan", "emitterType", "Particle Designer"},
    {"particleLifespan", "startColorRed", "Particle Designer"},
    {"behaviors", "frequency", "PixiJS particle-emitter"},
    {"behaviors", "lifetime", "PixiJS particle-emitter"},
    {"emitterLifetime", "frequency", "PixiJS particle-emitter"},
    {"spawnType", "frequency", "PixiJS particle-emitter"},
    {"pos", "frequency", "PixiJS particle-emitter"},
};

bool mote_load_read_file(mote_loader *loader, const char *path, mote_file *file,
                         mote_asset_error *error) {
  *error = (mote_asset_error){0};
  mote_report_add_path(loader->report, path);
  return mote_read_and_note(loader->scratch, &loader->file_notes, &loader->options, path,
                            mote_source_limit(path), file, error);
}

static bool is_foreign(mote_loader *loader, const mote_json *json) {
  for (size_t i = 0; i < MOTE_COUNT_OF(signatures); i++) {
    const cJSON *key = mote_json_member(json->root, signatures[i].key);
    if (key && mote_json_member(json->root, signatures[i].other_key)) {
      mote_entry *entry =
          mote_json_report_key(loader->report, MOTE_CODE_FOREIGN_FILE, json, key,
                               "this is a %s file, not a mote effect", signatures[i].tool);
      mote_entry_help(entry, "convert it with `mote import FILE -o DIR`");
      return true;
    }
  }
  return false;
}

/* `mote render --sheet` leaves one of these beside its image. */
static bool is_atlas(mote_loader *loader, const mote_json *json) {
  const cJSON *frames = mote_json_member(json->root, "frames");
  if (!frames || !mote_json_member(json->root, "meta")) {
    return false;
  }
  mote_entry *entry =
      mote_json_report_key(loader->report, MOTE_CODE_FOREIGN_FILE, json, frames,
                           "this lists a sprite sheet's frames, and is not an effect");
  mote_entry_help(entry, "name the effect itself, or its folder, in which atlases are skipped");
  return true;
}

/* A later version's other keys would each be reported as unknown, which would hide the cause. */
static bool is_newer(mote_loader *loader, const mote_json *json) {
  const cJSON *version = mote_json_member(json->root, "version");
  double number = 0;
  if (cJSON_IsString(version)) {
    size_t length = strlen(version->valuestring);
    if (mote_number_parse(version->valuestring, length, &number) != length) {
      return false;
    }
  } else if (cJSON_IsNumber(version)) {
    number = version->valuedouble;
  }
  if (number <= MOTE_FORMAT_VERSION) {
    return false;
  }
  mote_entry *entry =
      mote_json_report(loader->report, MOTE_CODE_NEWER_VERSION, json, version,
                       "this file needs format version %s, but this mote reads version %d",
                       mote_number_double(number).text, MOTE_FORMAT_VERSION);
  mote_entry_help(entry, "update mote to open it; if \"version\" counts your own edits, delete it");
  return true;
}

bool mote_load_recognise(mote_loader *loader, const mote_json *json) {
  if (!json->root) {
    return false;
  }
  if (!cJSON_IsObject(json->root)) {
    mote_entry *entry = mote_json_report(loader->report, MOTE_CODE_WRONG_TYPE, json, json->root,
                                         "an effect is an object, but this file holds %s",
                                         mote_json_kind_name(json->root));
    mote_entry_help(entry, "the smallest effect is {}; several emitters go in {\"emitters\": "
                           "{\"name\": {...}}}");
    return false;
  }
  return !is_foreign(loader, json) && !is_atlas(loader, json) && !is_newer(loader, json);
}

static void add_chain(const mote_scope *scope, const mote_scope *first, mote_text *chain) {
  if (scope != first) {
    add_chain(scope->parent, first, chain);
  }
  mote_text_printf(chain, "%s -> ", scope->source->path);
}

static bool may_extend(mote_loader *loader, const mote_item *extends, const char *path) {
  if (mote_starts_with(extends->text, MOTE_BUILTIN_PREFIX)) {
    mote_load_error(loader, extends, MOTE_CODE_UNKNOWN_VALUE, "no effect is built in");
    mote_load_help(loader,
                   "give the path of a file; `mote new FILE --from PRESET` copies a preset");
    return false;
  }
  bool too_deep = extends->scope->depth >= MOTE_MAX_EXTENDS_DEPTH;
  for (const mote_scope *scope = extends->scope; scope; scope = scope->parent) {
    if (strcmp(scope->path, path) == 0) {
      mote_text chain = {.allocator = loader->options.allocator};
      add_chain(extends->scope, scope, &chain);
      mote_load_error(loader, extends, MOTE_CODE_CYCLE, "\"extends\" goes in a circle: %s%s",
                      mote_text_string(&chain), path);
      mote_text_destroy(&chain);
      return false;
    }
  }
  if (too_deep) {
    mote_load_error(loader, extends, MOTE_CODE_LIMIT, "\"extends\" is past the limit of %d deep",
                    MOTE_MAX_EXTENDS_DEPTH);
    loader->halted = true;
    return false;
  }
  return true;
}

static struct mote_parsed_file *parse_file(mote_loader *loader, const mote_item *extends,
                                           const char *path) {
  struct mote_parsed_file *parsed = MOTE_ARENA_NEW(loader->scratch, struct mote_parsed_file, 1);
  mote_file file;
  mote_asset_error error;
  if (!parsed) {
    return NULL;
  }
  if (!mote_load_read_file(loader, path, &file, &error)) {
    mote_report_unreadable(loader, extends, path, &error, MOTE_CODE_UNREADABLE_FILE);
    return NULL;
  }
  size_t held = loader->scratch->size;
  parsed->json = mote_json_parse(loader->scratch, path, file.data, file.size, loader->report);
  mote_file_release(&file);
  parsed->path = path;
  parsed->usable = mote_load_recognise(loader, &parsed->json);
  parsed->next = loader->files;
  loader->files = parsed;
  return mote_load_spend(loader, extends, (loader->scratch->size - held) / 256) ? parsed : NULL;
}

const mote_json *mote_load_extended_file(mote_loader *loader, const mote_item *extends) {
  const char *path = mote_read_path(loader, extends, "extends");
  if (!path || !may_extend(loader, extends, path)) {
    return NULL;
  }
  size_t searched = 0;
  struct mote_parsed_file *parsed = loader->files;
  for (; parsed && strcmp(parsed->path, path) != 0; parsed = parsed->next) {
    searched++;
  }
  if (!mote_load_spend(loader, extends, 8 + searched / 64)) {
    return NULL;
  }
  parsed = parsed ? parsed : parse_file(loader, extends, path);
  return parsed && parsed->usable ? &parsed->json : NULL;
}

#include "base/path.h"
#include "cli/command.h"
#include "os/output.h"
#include "os/platform.h"
#include "project/find.h"
#include "project/load.h"
#include "project/paths.h"
#include "project/shipped.h"
#include "json/edit.h"

#include <stdlib.h>
#include <string.h>

typedef struct settings {
  const char *from;
  bool force;
} settings;

static const settings defaults = {0};

static const mote_option options[] = {
    {"from", MOTE_PATH(settings, from, "PRESET"),
     .help = "copy this file, or the preset or effect of this name that comes with mote"},
    {"force", MOTE_FLAG(settings, force), .help = "replace the file if it exists"},
    {0}};

static const char STARTER[] =
    "{\n"
    "  // Metres, seconds and degrees; +Y is up. `mote explain KEY` describes any key.\n"
    "  \"texture\": \"builtin:glow\",\n"
    "  \"blend\": \"additive\",\n"
    "  \"release_rate\": 80, // per second\n"
    "  \"lifetime\": [1.2, 2], // each particle draws from a range\n"
    "  \"speed\": [3, 4.5],\n"
    "  \"spread\": 18,\n"
    "  \"gravity\": [0, -4, 0],\n"
    "  \"size\": [0.2, 0.35],\n"
    "  \"size_over_life\": [1, 0.4], // curves run from birth to death\n"
    "  \"color_over_life\": [\"#fff2c0\", \"#ff9a30\", \"#ff300000\"]\n"
    "}\n";

static const char *const SHIPPED_FOLDERS[] = {"presets", "effects"};

static void *needed(void *memory) {
  if (!memory) {
    mote_heap_exhausted();
  }
  return memory;
}

static void list_shipped(mote_found *found) {
  mote_strings folders = {0};
  for (size_t i = 0; i < MOTE_COUNT_OF(SHIPPED_FOLDERS); i++) {
    char *folder = mote_shipped_path(SHIPPED_FOLDERS[i]);
    if (folder) {
      mote_strings_add(&folders, folder);
    }
    free(folder);
  }
  mote_find_effects((const char *const *)folders.items, folders.count, true, found);
  mote_strings_clear(&folders);
}

/* A file as given, or else a shipped one by its name. NULL after saying what there is. */
static const char *find_preset(mote_arena *arena, const char *name) {
  if (mote_entry_at(name).kind == MOTE_ENTRY_FILE) {
    return name;
  }
  mote_found shipped = {0};
  list_shipped(&shipped);
  const mote_strings files = shipped.files;
  mote_closest closest = {.word = needed(mote_path_stem(arena, name))};
  mote_text names = {0};
  const char *found = NULL;
  for (size_t i = 0; i < files.count && !found; i++) {
    const char *stem = needed(mote_path_stem(arena, files.items[i]));
    char *tail = needed(mote_arena_printf(arena, "/%s", name));
    if (strcmp(stem, name) == 0 || mote_ends_with(files.items[i], tail)) {
      found = needed(mote_arena_string(arena, files.items[i]));
    }
    mote_closest_offer(&closest, stem);
    mote_text_printf(&names, "%s%s", i ? ", " : "; the presets are ", stem);
  }
  if (!found && closest.best) {
    mote_fail(MOTE_EXIT_MISUSE, "\"%s\" is no file or preset; did you mean \"%s\"?", name,
              closest.best);
  } else if (!found) {
    mote_fail(MOTE_EXIT_MISUSE, "\"%s\" is no file or preset%s", name, mote_text_string(&names));
  }
  mote_text_destroy(&names);
  mote_found_clear(&shipped);
  return found;
}

/* `value` is plain text, or NULL to remove the key. */
static void edit(mote_text *text, const char *pointer, const char *value) {
  mote_text json = {0};
  mote_text edited = {0};
  mote_text_add_json(&json, value ? value : "");
  if (mote_json_edit(text->data, text->length, value ? MOTE_EDIT_SET : MOTE_EDIT_REMOVE, pointer,
                     mote_text_string(&json), &edited)) {
    mote_heap_exhausted();
  }
  mote_text_destroy(&json);
  mote_text_destroy(text);
  *text = edited;
}

static void move_paths(mote_arena *arena, const mote_document *document, const char *folder,
                       mote_text *text) {
  for (const mote_written_path *path = document->paths; path; path = path->next) {
    if (!mote_path_is_absolute(path->json->valuestring)) {
      mote_text pointer = {0};
      mote_json_pointer(&document->json, path->json, &pointer);
      edit(text, mote_text_string(&pointer), mote_path_from(arena, folder, path->resolved));
      mote_text_destroy(&pointer);
    }
  }
}

/* The source's text with `$schema` as its first key, where an edit would add it last. */
static void copy_text(const mote_json *json, mote_text *text) {
  const mote_source *source = json->source;
  size_t inside = mote_json_span(json, json->root).start + 1;
  mote_text_add_bytes(text, source->text, inside);
  if (json->root->child && !mote_json_member(json->root, "$schema")) {
    mote_text_printf(text, "%s  \"$schema\": \"\",", mote_source_line_end(source));
  }
  mote_text_add(text, source->text + inside);
}

static int write_copy(mote_arena *arena, const mote_document *document, const char *path) {
  const char *folder = needed(mote_path_folder(arena, path));
  char *real_folder = mote_folders_create(folder) ? mote_real_path(folder) : NULL;
  if (!real_folder) {
    return mote_fail_to_write(path);
  }
  mote_text text = {0};
  copy_text(&document->json, &text);
  char *schema = mote_shipped_path("schemas/effect.schema.json");
  edit(&text, "/$schema", schema ? mote_path_from(arena, real_folder, schema) : NULL);
  edit(&text, "/name", NULL);
  move_paths(arena, document, real_folder, &text);
  int status =
      mote_output_write(path, text.data, text.length) ? MOTE_EXIT_OK : mote_fail_to_write(path);
  mote_text_destroy(&text);
  free(schema);
  free(real_folder);
  return status;
}

static int start_from(mote_arena *arena, const char *preset, const char *path) {
  mote_document *document = mote_document_open(preset ? preset : path, preset ? NULL : STARTER);
  int status = document->effect ? write_copy(arena, document, path) : MOTE_EXIT_FAILED;
  mote_document_destroy(document);
  return status;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  const char *path = arguments->operands[0];
  mote_entry_kind kind = mote_entry_at(path).kind;
  if (kind == MOTE_ENTRY_FOLDER || !*mote_path_name(path)) {
    return mote_fail(MOTE_EXIT_MISUSE, "\"%s\" is no file's name; give one such as fire.json",
                     path);
  }
  if (!mote_path_is_free(path) && !chosen->force) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s exists; choose another name, or add --force", path);
  }
  mote_arena arena = {0};
  const char *preset = chosen->from ? find_preset(&arena, chosen->from) : NULL;
  int status = chosen->from && !preset ? MOTE_EXIT_MISUSE : start_from(&arena, preset, path);
  mote_arena_destroy(&arena);
  if (status == MOTE_EXIT_OK) {
    mote_say(MOTE_HAS_GRAPHICS ? "wrote %s; open it with `mote view`, then edit and save"
                               : "wrote %s; edit it, then run `mote check`",
             path);
  }
  return status;
}

const mote_command mote_command_new = {
    .name = "new",
    .usage = "FILE",
    .summary = "start an effect file that works",
    .description =
        "Writes a small commented effect, or a copy of a preset. Its \"$schema\" and the "
        "paths of its textures and other files are made right for the new place; those "
        "files are not copied.",
    .example = "mote new sparkle.json\nmote new effects/torch.json --from fire",
    .min_operands = 1,
    .max_operands = 1,
    MOTE_SETTINGS(options, defaults),
    .run = run};

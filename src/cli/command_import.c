#include "cli/command.h"

typedef struct settings {
  const char *output, *texture_folder;
  mote_strings textures;
  double pixels_per_meter;
  bool force, pex_y_up;
} settings;

#ifdef MOTE_HAS_IMPORT

#include "base/file.h"
#include "base/path.h"
#include "edit/values.h"
#include "import/import.h"
#include "lint/lint.h"
#include "os/output.h"
#include "os/platform.h"
#include "project/recognise.h"
#include "json/edit.h"
#include "json/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct batch {
  const settings *settings;
  mote_import_options options;
  mote_strings names; /* of the effects so far */
} batch;

static bool name_is_used(const batch *b, const char *name) {
  for (size_t i = 0; i < b->names.count; i++) {
    if (mote_equal_ignoring_case(b->names.items[i], name)) {
      return true;
    }
  }
  return false;
}

/* fire.pex and fire.plist in one batch become fire.json and fire-2.json. */
static char *claim_output(batch *b, const char *path) {
  const char *file = mote_path_name(path);
  int length = (int)(mote_path_extension(file) - file);
  char *name = mote_heap_format("%.*s.json", length, file);
  for (int n = 2; name_is_used(b, name); n++) {
    free(name);
    name = mote_heap_format("%.*s-%d.json", length, file, n);
  }
  mote_strings_add(&b->names, name);
  const char *folder = b->settings->output;
  char *output = mote_heap_format("%s%s%s", folder, mote_ends_with(folder, "/") ? "" : "/", name);
  free(name);
  return output;
}

/* Why the file at `output` must stay, or NULL. */
static const char *objection(const batch *b, const char *output) {
  char *link = mote_link_target(output);
  bool is_link = link != NULL;
  free(link);
  if (is_link) {
    return "it is a link, which may lead out of the folder";
  }
  if (mote_entry_at(output).kind == MOTE_ENTRY_MISSING) {
    return NULL;
  }
  mote_file file;
  mote_asset_error error = {0};
  bool foreign = mote_file_read(NULL, output, MOTE_SOURCE_LIMIT, &file, &error) &&
                 mote_import_is_foreign(file.data, file.size);
  mote_file_release(&file);
  if (foreign) {
    return "it is another tool's effect; choose another folder with -o";
  }
  if (mote_is_plainly_other(output)) {
    return "it is not an effect; choose another folder with -o";
  }
  return b->settings->force ? NULL : "it exists; --force replaces it";
}

static bool write_file(const char *source, const char *path, const void *data, size_t size,
                       mote_report *report) {
  bool written = mote_output_write(path, data, size);
  if (!written) {
    mote_report_add_file(report, MOTE_CODE_IMPORT_OUTPUT, source, "cannot write \"%s\": %s", path,
                         strerror(errno));
  }
  return written;
}

/* The effect goes last, so that it never names a texture that is not there. */
static bool write_result(const batch *b, const char *source, const char *output,
                         const mote_import_result *result, mote_report *report) {
  bool written = true;
  for (const mote_import_file *file = result->textures; file && written; file = file->next) {
    char *path = mote_heap_format("%s/%s", b->settings->output, file->name);
    written = write_file(source, path, file->data, file->size, report);
    free(path);
  }
  return written && write_file(source, output, result->effect, strlen(result->effect), report);
}

/* A pool that fills is part of the original's look, so the result says that it is meant. */
static void keep_full_pools(mote_import_result *result) {
  mote_arena *arena = &result->arena;
  mote_document *document =
      mote_document_load_memory(result->effect, strlen(result->effect), "imported.json", NULL);
  if (!document) {
    mote_heap_exhausted();
  }
  mote_lint(document, NULL);
  for (size_t i = 0; i < mote_report_count(document->report); i++) {
    const mote_entry *entry = mote_report_entry(document->report, i);
    const char *pointer = entry->diagnostic.pointer, *key = strrchr(pointer, '/');
    if (entry->code != MOTE_CODE_STARVED_POOL || !key) {
      continue;
    }
    mote_text edited = {0}, tidy = {0};
    if (!mote_json_edit(result->effect, strlen(result->effect), MOTE_EDIT_SET,
                        mote_keep_format(arena, "%.*s/when_full", (int)(key - pointer), pointer),
                        "\"skip\"", &edited) &&
        mote_json_format_text(edited.data, edited.length, &tidy)) {
      result->effect = mote_keep(arena, &tidy);
    }
    mote_text_destroy(&edited);
    mote_text_destroy(&tidy);
  }
  mote_document_destroy(document);
}

/* Gives the path that was written, to free, or NULL. */
static char *import_bytes(batch *b, const char *path, const mote_file *file, mote_report *report) {
  mote_import_result result = mote_import(path, file->data, file->size, &b->options, report);
  if (result.effect) {
    keep_full_pools(&result);
  }
  char *output = result.effect ? claim_output(b, path) : NULL;
  const char *why = output ? objection(b, output) : NULL;
  if (why) {
    mote_report_add_file(report, MOTE_CODE_IMPORT_OUTPUT, path, "\"%s\" was not written: %s",
                         output, why);
  }
  if (output && (why || !write_result(b, path, output, &result, report))) {
    free(output);
    output = NULL;
  }
  mote_arena_destroy(&result.arena);
  return output;
}

static int import_file(batch *b, const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (mote_entry_at(path).kind == MOTE_ENTRY_FOLDER) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s is a folder; name its effect files, as in *.plist",
                     path);
  }
  if (!mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &file, &error)) {
    return mote_fail(error.missing ? MOTE_EXIT_MISUSE : MOTE_EXIT_FAILED, "cannot read \"%s\": %s",
                     path, error.message);
  }
  mote_report *report = mote_report_create(NULL);
  if (!report) {
    mote_heap_exhausted();
  }
  char *output = import_bytes(b, path, &file, report);
  int status = output ? MOTE_EXIT_OK : MOTE_EXIT_FAILED;
  mote_print_report(stderr, report);
  if (output) {
    char *line = mote_heap_format("%s -> %s\n", path, output);
    mote_print_text(stdout, line);
    fflush(stdout);
    free(line);
  }
  free(output);
  mote_report_destroy(report);
  mote_file_release(&file);
  return status;
}

static int check_paths(const settings *s) {
  for (size_t i = 0; i < s->textures.count; i++) {
    if (mote_entry_at(s->textures.items[i]).kind != MOTE_ENTRY_FILE) {
      return mote_fail(MOTE_EXIT_MISUSE, "--texture: there is no file \"%s\"",
                       s->textures.items[i]);
    }
  }
  if (s->texture_folder && mote_entry_at(s->texture_folder).kind != MOTE_ENTRY_FOLDER) {
    return mote_fail(MOTE_EXIT_MISUSE, "--texture-dir: there is no folder \"%s\"",
                     s->texture_folder);
  }
  mote_entry_kind kind = mote_entry_at(s->output).kind;
  if (!*s->output || (kind != MOTE_ENTRY_FOLDER && kind != MOTE_ENTRY_MISSING)) {
    return mote_fail(MOTE_EXIT_MISUSE, "-o must name a folder, and \"%s\" is not one", s->output);
  }
  return MOTE_EXIT_OK;
}

static int run(const mote_arguments *arguments) {
  const settings *s = arguments->settings;
  int status = check_paths(s);
  if (status != MOTE_EXIT_OK) {
    return status;
  }
  batch b = {.settings = s,
             .options = {.pixels_per_meter = s->pixels_per_meter,
                         .pex_y_up = s->pex_y_up,
                         .textures = (const char *const *)s->textures.items,
                         .texture_count = s->textures.count,
                         .texture_folder = s->texture_folder,
                         .output_folder = s->output}};
  size_t imported = 0;
  for (size_t i = 0; i < arguments->operand_count; i++) {
    int result = import_file(&b, arguments->operands[i]);
    imported += result == MOTE_EXIT_OK;
    status = result > status ? result : status;
  }
  if (arguments->operand_count > 1) {
    mote_say("imported %zu of %zu files", imported, arguments->operand_count);
  }
  mote_strings_clear(&b.names);
  return status;
}

#else
#include "cli/lacks.h"

static int run(const mote_arguments *arguments) {
  (void)arguments;
  return mote_fail(MOTE_EXIT_FAILED, "import needs the importers, and " MOTE_LACKS_IMPORTERS);
}

#endif

static const settings defaults = {.pixels_per_meter = 100};

static const mote_option options[] = {
    {"output", MOTE_PATH(settings, output, "DIR"), .letter = 'o', .required = true,
     .help = "the folder for the effects and their textures"},
    {"texture", MOTE_LIST(settings, textures, "FILE"),
     .help =
         "an image to use in place of the effect's own, or an atlas to search; may be repeated"},
    {"texture-dir", MOTE_PATH(settings, texture_folder, "DIR"),
     .help = "a folder to search first for textures and atlases"},
    {"pixels-per-meter", MOTE_NUMBER(settings, pixels_per_meter, "N", 0.001, 100000),
     .help = "the source's pixels in one metre (default 100)"},
    {"pex-y-up", MOTE_FLAG(settings, pex_y_up),
     .help = "read .pex files with +y up, and not down as in Starling"},
    {"force", MOTE_FLAG(settings, force), .help = "replace effects that exist"},
    {0}};

const mote_command mote_command_import = {
    .name = "import",
    .usage = "FILE... -o DIR",
    .summary = "convert Particle Designer, PixiJS and libGDX effects",
    .description = "Writes DIR/<name>.json for each file, with its textures beside it as PNG. The "
                   "format is told by content. Whatever cannot be carried over is a warning, and "
                   "a damaged file does not stop the rest.",
    .example = "mote import fire.plist sparks.p -o imported\n"
               "mote import old_config.json --texture spark.png -o imported",
    .min_operands = 1,
    .max_operands = MOTE_ANY_NUMBER,
    MOTE_SETTINGS(options, defaults),
    .run = run};

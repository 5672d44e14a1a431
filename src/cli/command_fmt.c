#include "base/file.h"
#include "cli/command.h"
#include "os/output.h"
#include "project/find.h"
#include "json/format.h"

#include <string.h>

typedef struct settings {
  bool check;
} settings;

static const settings defaults = {0};

static const mote_option options[] = {
    {"check", MOTE_FLAG(settings, check),
     .help = "change nothing: list the files that would change, and fail if there are any"},
    {0}};

typedef enum outcome { TIDY, CHANGED, FAILED, OUTCOME_COUNT } outcome;

/* Appends the file's bytes as they should be, or prints why not. A doubtful comma counts too,
 * because spacing it would hide the doubt. */
static bool lay_out(const char *path, const mote_file *file, mote_text *out) {
  mote_arena arena = {0};
  mote_text text = {0};
  mote_report *report = mote_report_create(NULL);
  mote_json json = mote_json_parse(&arena, path, file->data, file->size, report);
  bool clean = json.valid && !mote_report_count(report);
  if (clean) {
    mote_json_format(&json, &text);
    mote_source_encode(json.source, text.data, text.length, out);
  }
  if (!report || text.failed || out->failed) {
    mote_heap_exhausted();
  }
  mote_report_sort(report);
  mote_print_report(stderr, report);
  mote_report_destroy(report);
  mote_text_destroy(&text);
  mote_arena_destroy(&arena);
  if (out->length > MOTE_SOURCE_LIMIT) {
    mote_fail(MOTE_EXIT_FAILED, "%s would pass the limit of 8 MiB once formatted", path);
    return false;
  }
  return clean;
}

static outcome format_file(const char *path, bool write) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &file, &error)) {
    mote_fail(MOTE_EXIT_FAILED, "cannot read %s: %s", path, error.message);
    return FAILED;
  }
  mote_text bytes = {0};
  outcome result = CHANGED;
  if (!lay_out(path, &file, &bytes)) {
    result = FAILED;
  } else if (bytes.length == file.size && !memcmp(mote_text_string(&bytes), file.data, file.size)) {
    result = TIDY;
  } else if (write && !mote_output_write(path, bytes.data, bytes.length)) {
    mote_fail_to_write(path);
    result = FAILED;
  } else {
    mote_print_text(stdout, path);
    putchar('\n');
  }
  mote_text_destroy(&bytes);
  mote_file_release(&file);
  return result;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_strings files = {0};
  int status = mote_find_effects(arguments->operands, arguments->operand_count, false, &files);
  size_t counts[OUTCOME_COUNT] = {0};
  mote_progress progress = mote_progress_begin("formatting", files.count);
  for (size_t i = 0; i < files.count; i++) {
    counts[format_file(files.items[i], !chosen->check)]++;
    mote_progress_update(&progress, i + 1);
  }
  if (files.count) {
    mote_say("%zu of %zu file%s %s", counts[CHANGED], files.count, files.count == 1 ? "" : "s",
             chosen->check ? "would change" : "changed");
  }
  if (counts[FAILED]) {
    mote_say("%zu could not be formatted", counts[FAILED]);
  }
  mote_strings_clear(&files);
  bool failed = counts[FAILED] || (chosen->check && counts[CHANGED]);
  return status == MOTE_EXIT_OK && failed ? MOTE_EXIT_FAILED : status;
}

const mote_command mote_command_fmt = {
    .name = "fmt",
    .usage = "PATH...",
    .summary = "give effect files one layout",
    .description =
        "Rewrites files, and the *.json files in folders, and lists those that changed. "
        "Comments, the order of keys, the spelling of numbers, the encoding and the line "
        "ends all stay. A file whose JSON is broken or doubtful is left alone.",
    .example = "mote fmt presets\nmote fmt --check presets effects",
    .min_operands = 1,
    .max_operands = MOTE_ANY_NUMBER,
    MOTE_SETTINGS(options, defaults),
    .run = run};

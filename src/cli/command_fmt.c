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

typedef enum outcome { TIDY, CHANGED, LEFT_ALONE, FAILED, OUTCOME_COUNT } outcome;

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

static outcome leave_alone(const char *path, const char *refusal) {
  mote_warn("%s is left alone: %s", path, refusal);
  return LEFT_ALONE;
}

static outcome save(const mote_found *found, size_t index, mote_verdict verdict,
                    const mote_text *bytes, bool write) {
  const char *path = found->files.items[index];
  const char *refusal = mote_found_refusal(found, index, verdict);
  if (refusal) {
    return leave_alone(path, refusal);
  }
  if (write && !mote_output_write(path, bytes->data, bytes->length)) {
    mote_fail_to_write(path);
    return FAILED;
  }
  mote_print_text(stdout, path);
  putchar('\n');
  return CHANGED;
}

static outcome format_file(const mote_found *found, size_t index, bool write) {
  const char *path = found->files.items[index];
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &file, &error)) {
    if (mote_is_plainly_other(path)) { /* and too large */
      return leave_alone(path, mote_found_refusal(found, index, MOTE_VERDICT_OTHER));
    }
    mote_fail(MOTE_EXIT_FAILED, "cannot read %s: %s", path, error.message);
    return FAILED;
  }
  mote_verdict verdict = mote_recognise(path, file.data, file.size);
  mote_text bytes = {0};
  outcome result = TIDY;
  if (verdict == MOTE_VERDICT_OTHER) {
    result = leave_alone(path, mote_found_refusal(found, index, verdict));
  } else if (!lay_out(path, &file, &bytes)) {
    result = FAILED;
  } else if (bytes.length != file.size ||
             memcmp(mote_text_string(&bytes), file.data, file.size) != 0) {
    result = save(found, index, verdict, &bytes, write);
  }
  mote_text_destroy(&bytes);
  mote_file_release(&file);
  return result;
}

static void print_summary(const mote_found *found, const size_t counts[OUTCOME_COUNT], bool wrote) {
  size_t total = found->files.count;
  mote_text summary = {0};
  mote_text_printf(&summary, "%zu of %zu file%s %s", counts[CHANGED], total, total == 1 ? "" : "s",
                   wrote ? "changed" : "would change");
  if (counts[LEFT_ALONE]) {
    mote_text_printf(&summary, ", %zu left alone", counts[LEFT_ALONE]);
  }
  mote_found_add_skipped(found, &summary);
  mote_say("%s", mote_text_string(&summary));
  mote_text_destroy(&summary);
  if (counts[FAILED]) {
    mote_say("%zu could not be formatted", counts[FAILED]);
  }
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_found found = {0};
  int status = mote_find_effects(arguments->operands, arguments->operand_count, false, &found);
  if (mote_found_print_project_errors(&found) != MOTE_EXIT_OK) {
    mote_found_clear(&found);
    return mote_fail(MOTE_EXIT_FAILED, "nothing is formatted while a project file has errors");
  }
  size_t counts[OUTCOME_COUNT] = {0};
  mote_progress progress = mote_progress_begin("formatting", found.files.count);
  for (size_t i = 0; i < found.files.count; i++) {
    counts[format_file(&found, i, !chosen->check)]++;
    mote_progress_update(&progress, i + 1);
  }
  if (found.files.count) {
    print_summary(&found, counts, !chosen->check);
  }
  mote_found_clear(&found);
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
        "ends all stay. A file whose JSON is broken or doubtful is left alone, and so is any that "
        "is not plainly an effect.",
    .example = "mote fmt presets\nmote fmt --check presets effects",
    .min_operands = 1,
    .max_operands = MOTE_ANY_NUMBER,
    MOTE_SETTINGS(options, defaults),
    .run = run};

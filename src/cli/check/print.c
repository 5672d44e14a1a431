/* The four formats. All but json, whose counts come first, are written as they go. */
#include "cli/check/check.h"

#include "base/path.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

static const char *severity_name(mote_severity severity) {
  return severity == MOTE_SEVERITY_ERROR ? "error" : "warning";
}

static void flush(mote_text *text) {
  if (text->failed) {
    mote_heap_exhausted();
  }
  mote_progress_clear();
  fputs(mote_text_string(text), stdout);
  mote_text_destroy(text);
}

static cJSON *describe_entry(const mote_entry *entry) {
  const mote_diagnostic *diagnostic = &entry->diagnostic;
  cJSON *object = mote_put_object(NULL, NULL);
  mote_put_text(object, "file", diagnostic->file);
  mote_put_int(object, "line", diagnostic->line);
  mote_put_int(object, "column", diagnostic->column);
  mote_put_text(object, "severity", severity_name(diagnostic->severity));
  mote_put_text(object, "code", diagnostic->code);
  mote_put_text(object, "message", diagnostic->message);
  mote_put_text(object, "help", diagnostic->help);
  mote_put_text(object, "pointer", diagnostic->pointer);
  mote_put_int(object, "end_line", entry->end_line);
  mote_put_int(object, "end_column", entry->end_column);
  mote_put_bool(object, "fixable", entry->fix != NULL);
  return object;
}

static void put_skipped(cJSON *object, const mote_found *found) {
  mote_put_count(object, "skipped_files", found->skipped_files.count);
  mote_put_count(object, "skipped_folders", found->skipped_folders.count);
}

static cJSON *describe_run(const mote_check *check, mote_check_totals *totals) {
  cJSON *root = mote_put_object(NULL, NULL);
  mote_put_count(root, "files", totals->found->files.count);
  mote_put_count(root, "errors", totals->errors);
  mote_put_count(root, "warnings", totals->warnings);
  put_skipped(root, totals->found);
  if (check->reports_costs) {
    mote_cost_report_end(&totals->costs, totals->found, root, NULL);
  }
  mote_put_list(root, "diagnostics");
  return root;
}

/* Writes as %XX each control character and each of `special`. */
static void add_percent_escaped(mote_text *out, const char *text, const char *special,
                                bool ascii_only) {
  for (; *text; text++) {
    unsigned char byte = (unsigned char)*text;
    if (byte < 0x20 || byte == 0x7f || (ascii_only && byte > 0x7f) || strchr(special, *text)) {
      mote_text_printf(out, "%%%02X", byte);
    } else {
      mote_text_add_char(out, *text);
    }
  }
}

static const char *without_dot(const char *path) {
  return mote_starts_with(path, "./") ? path + 2 : path;
}

static void add_github(mote_text *out, const mote_entry *entry) {
  const mote_diagnostic *diagnostic = &entry->diagnostic;
  mote_text_printf(out, "::%s file=", severity_name(diagnostic->severity));
  add_percent_escaped(out, without_dot(diagnostic->file), "%:,", false);
  mote_text_printf(out, ",line=%d,col=%d", diagnostic->line, diagnostic->column);
  if (entry->end_line == diagnostic->line) {
    mote_text_printf(out, ",endColumn=%d", entry->end_column);
  }
  mote_text_printf(out, ",title=%s::", diagnostic->code);
  add_percent_escaped(out, diagnostic->message, "%", false);
  mote_text_add(out, *diagnostic->help ? "%0Ahelp: " : "");
  add_percent_escaped(out, diagnostic->help, "%", false);
  mote_text_add_char(out, '\n');
}

/* Destroys the text. */
static void put_built_text(cJSON *object, const char *key, mote_text *text) {
  if (text->failed) {
    mote_heap_exhausted();
  }
  mote_put_text(object, key, mote_text_string(text));
  mote_text_destroy(text);
}

/* In a SARIF message, braces mark a placeholder and square brackets a link. */
static void put_sarif_message(cJSON *object, const char *key, const char *text) {
  mote_text escaped = {0};
  for (; *text; text++) {
    bool link = *text == ']' && text[1] == '(';
    mote_text_add(&escaped, link ? "\\" : "");
    mote_text_repeat(&escaped, *text, *text == '{' || *text == '}' ? 2 : 1);
  }
  put_built_text(mote_put_object(object, key), "text", &escaped);
}

static void put_sarif_location(cJSON *location, const mote_entry *entry) {
  const char *path = without_dot(entry->diagnostic.file);
  bool absolute = mote_path_is_absolute(path);
  mote_text uri = {0};
  mote_text_add(&uri, !absolute ? "" : *path == '/' ? "file://" : "file:///");
  add_percent_escaped(&uri, path, absolute ? " \"#%<>?[\\]^`{|}" : " \"#%<>?[\\]^`{|}:", true);
  cJSON *physical = mote_put_object(location, "physicalLocation");
  put_built_text(mote_put_object(physical, "artifactLocation"), "uri", &uri);
  cJSON *region = mote_put_object(physical, "region");
  mote_put_int(region, "startLine", entry->diagnostic.line);
  mote_put_int(region, "startColumn", entry->diagnostic.column);
  mote_put_int(region, "endLine", entry->end_line);
  mote_put_int(region, "endColumn", entry->end_column);
}

static cJSON *describe_sarif_result(const mote_entry *entry) {
  const mote_diagnostic *diagnostic = &entry->diagnostic;
  cJSON *result = mote_put_object(NULL, NULL);
  mote_put_text(result, "ruleId", diagnostic->code);
  mote_put_int(result, "ruleIndex", (int)entry->code);
  mote_put_text(result, "level", severity_name(diagnostic->severity));
  char *message = mote_heap_format("%s%s%s", diagnostic->message,
                                   *diagnostic->help ? "\nhelp: " : "", diagnostic->help);
  put_sarif_message(result, "message", message);
  free(message);
  put_sarif_location(mote_put_object(mote_put_list(result, "locations"), NULL), entry);
  return result;
}

static void put_sarif_rule(cJSON *rule, const mote_code_info *info) {
  const char *stop = strstr(info->manual, ". ");
  char *sentence =
      mote_heap_format("%.*s", stop ? (int)(stop - info->manual) + 1 : 4096, info->manual);
  mote_put_text(rule, "id", info->name);
  put_sarif_message(rule, "shortDescription", sentence);
  put_sarif_message(rule, "fullDescription", info->manual);
  mote_put_text(mote_put_object(rule, "defaultConfiguration"), "level",
                severity_name(info->severity));
  free(sentence);
}

static cJSON *describe_sarif_run(const mote_found *found) {
  cJSON *root = mote_put_object(NULL, NULL);
  mote_put_text(root, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  mote_put_text(root, "version", "2.1.0");
  cJSON *run = mote_put_object(mote_put_list(root, "runs"), NULL);
  mote_put_text(run, "columnKind", "unicodeCodePoints");
  cJSON *driver = mote_put_object(mote_put_object(run, "tool"), "driver");
  mote_put_text(driver, "name", "mote");
  mote_put_text(driver, "version", mote_version());
  cJSON *rules = mote_put_list(driver, "rules");
  for (int code = 0; code < MOTE_CODE_COUNT; code++) {
    put_sarif_rule(mote_put_object(rules, NULL), mote_code_describe((mote_code)code));
  }
  put_skipped(mote_put_object(run, "properties"), found);
  mote_put_list(run, "results");
  return root;
}

void mote_check_print_start(const mote_check *check, const mote_found *found,
                            mote_json_stream *json) {
  *json = (mote_json_stream){.file = stdout};
  if (check->format == MOTE_CHECK_SARIF) {
    mote_json_stream_begin(json, describe_sarif_run(found));
  }
}

void mote_check_print_entry(const mote_check *check, const mote_entry *entry,
                            mote_json_stream *json) {
  mote_progress_clear();
  if (check->format == MOTE_CHECK_TEXT) {
    mote_print_diagnostic(stdout, &entry->diagnostic);
  } else if (check->format == MOTE_CHECK_GITHUB) {
    mote_text out = {0};
    add_github(&out, entry);
    flush(&out);
  } else {
    mote_json_stream_add(json, check->format == MOTE_CHECK_JSON ? describe_entry(entry)
                                                                : describe_sarif_result(entry));
  }
}

static void add_count(mote_text *out, size_t count, const char *noun) {
  mote_text_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_summary(mote_text *out, const mote_check_totals *totals) {
  size_t files = totals->found->files.count;
  add_count(out, files, "file");
  mote_text_add(out, " checked: ");
  add_count(out, totals->errors, "error");
  mote_text_add(out, ", ");
  add_count(out, totals->warnings, "warning");
  if (totals->flawed_files && files > 1) {
    mote_text_add(out, ", affecting ");
    add_count(out, totals->flawed_files, "file");
  }
  if (totals->fixable) {
    mote_text_printf(out, "; --fix can mend %zu", totals->fixable);
  }
  mote_found_add_skipped(totals->found, out);
}

void mote_check_print_end(const mote_check *check, mote_check_totals *totals,
                          mote_json_stream *json) {
  if (check->format == MOTE_CHECK_JSON) {
    mote_json_stream_begin(json, describe_run(check, totals));
  }
  if (check->format == MOTE_CHECK_JSON || check->format == MOTE_CHECK_SARIF) {
    mote_json_stream_end(json);
  }
  mote_text summary = {0};
  if (check->reports_costs && check->format != MOTE_CHECK_JSON) {
    mote_cost_report_end(&totals->costs, totals->found, NULL, &summary);
    fputs(mote_text_string(&summary), check->format == MOTE_CHECK_SARIF ? stderr : stdout);
    mote_text_truncate(&summary, 0);
  }
  add_summary(&summary, totals);
  if (totals->found->files.count && check->format == MOTE_CHECK_TEXT) {
    puts(mote_text_string(&summary));
  } else if (totals->found->files.count) {
    mote_say("%s", mote_text_string(&summary));
  }
  fflush(stdout);
  mote_text_destroy(&summary);
}

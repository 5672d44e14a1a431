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

static void add_member(mote_text *out, const char *before, const char *key, const char *value) {
  mote_text_printf(out, "%s\"%s\": ", before, key);
  mote_text_add_json(out, value);
}

static void add_json(mote_text *out, const mote_entry *entry) {
  const mote_diagnostic *diagnostic = &entry->diagnostic;
  add_member(out, "{", "file", diagnostic->file);
  mote_text_printf(out, ", \"line\": %d, \"column\": %d", diagnostic->line, diagnostic->column);
  add_member(out, ", ", "severity", severity_name(diagnostic->severity));
  add_member(out, ", ", "code", diagnostic->code);
  add_member(out, ", ", "message", diagnostic->message);
  add_member(out, ", ", "help", diagnostic->help);
  add_member(out, ", ", "pointer", diagnostic->pointer);
  mote_text_printf(out, ", \"end_line\": %d, \"end_column\": %d, \"fixable\": %s}", entry->end_line,
                   entry->end_column, entry->fix ? "true" : "false");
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

/* In a SARIF message, braces mark a placeholder and square brackets a link. */
static void add_sarif_message(mote_text *out, const char *key, const char *text) {
  mote_text escaped = {0};
  for (; *text; text++) {
    bool link = *text == ']' && text[1] == '(';
    mote_text_add(&escaped, link ? "\\" : "");
    mote_text_repeat(&escaped, *text, *text == '{' || *text == '}' ? 2 : 1);
  }
  mote_text_printf(out, ", \"%s\": ", key);
  add_member(out, "{", "text", mote_text_string(&escaped));
  mote_text_add_char(out, '}');
  out->failed |= escaped.failed;
  mote_text_destroy(&escaped);
}

static void add_sarif_result(mote_text *out, const mote_entry *entry) {
  const mote_diagnostic *diagnostic = &entry->diagnostic;
  add_member(out, "{", "ruleId", diagnostic->code);
  mote_text_printf(out, ", \"ruleIndex\": %d", (int)entry->code);
  add_member(out, ", ", "level", severity_name(diagnostic->severity));
  char *message = mote_heap_format("%s%s%s", diagnostic->message,
                                   *diagnostic->help ? "\nhelp: " : "", diagnostic->help);
  add_sarif_message(out, "message", message);
  free(message);
  const char *path = without_dot(diagnostic->file);
  bool absolute = mote_path_is_absolute(path);
  mote_text_printf(out,
                   ", \"locations\": [{\"physicalLocation\": {\"artifactLocation\": {\"uri\": \"%s",
                   !absolute      ? ""
                   : *path == '/' ? "file://"
                                  : "file:///");
  add_percent_escaped(out, path, absolute ? " \"#%<>?[\\]^`{|}" : " \"#%<>?[\\]^`{|}:", true);
  mote_text_printf(out,
                   "\"}, \"region\": {\"startLine\": %d, \"startColumn\": %d, \"endLine\": %d, "
                   "\"endColumn\": %d}}}]}",
                   diagnostic->line, diagnostic->column, entry->end_line, entry->end_column);
}

static void add_sarif_start(mote_text *out) {
  mote_text_printf(out,
                   "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                   "\"version\": \"2.1.0\", \"runs\": [{\"columnKind\": \"unicodeCodePoints\",\n"
                   "\"tool\": {\"driver\": {\"name\": \"mote\", \"version\": \"%s\", \"rules\": [",
                   mote_version());
  for (int code = 0; code < MOTE_CODE_COUNT; code++) {
    const mote_code_info *info = mote_code_describe((mote_code)code);
    const char *stop = strstr(info->manual, ". ");
    char *sentence =
        mote_heap_format("%.*s", stop ? (int)(stop - info->manual) + 1 : 4096, info->manual);
    add_member(out, code ? ",\n  {" : "\n  {", "id", info->name);
    add_sarif_message(out, "shortDescription", sentence);
    add_sarif_message(out, "fullDescription", info->manual);
    mote_text_printf(out, ", \"defaultConfiguration\": {\"level\": \"%s\"}}",
                     severity_name(info->severity));
    free(sentence);
  }
  mote_text_add(out, "\n]}},\n\"results\": [");
}

void mote_check_print_start(const mote_check *check) {
  mote_text out = {0};
  if (check->format == MOTE_CHECK_SARIF) {
    add_sarif_start(&out);
  }
  flush(&out);
}

void mote_check_print_entry(const mote_check *check, const mote_check_totals *totals,
                            const mote_entry *entry, mote_text *held) {
  mote_text out = {0};
  const char *separator = totals->errors + totals->warnings ? ",\n  " : "\n  ";
  if (check->format == MOTE_CHECK_TEXT) {
    mote_print_diagnostic(stdout, &entry->diagnostic);
  } else if (check->format == MOTE_CHECK_GITHUB) {
    add_github(&out, entry);
  } else if (check->format == MOTE_CHECK_JSON) {
    mote_text_add(held, separator);
    add_json(held, entry);
  } else {
    mote_text_add(&out, separator);
    add_sarif_result(&out, entry);
  }
  flush(&out);
}

static void add_count(mote_text *out, size_t count, const char *noun) {
  mote_text_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_summary(mote_text *out, const mote_check_totals *totals) {
  add_count(out, totals->files, "file");
  mote_text_add(out, " checked: ");
  add_count(out, totals->errors, "error");
  mote_text_add(out, ", ");
  add_count(out, totals->warnings, "warning");
  if (totals->flawed_files && totals->files > 1) {
    mote_text_add(out, ", affecting ");
    add_count(out, totals->flawed_files, "file");
  }
  if (totals->fixable) {
    mote_text_printf(out, "; --fix can mend %zu", totals->fixable);
  }
}

void mote_check_print_end(const mote_check *check, const mote_check_totals *totals,
                          mote_text *held) {
  mote_text out = {0}, summary = {0};
  const char *line = totals->errors + totals->warnings ? "\n" : "";
  add_summary(&summary, totals);
  if (check->format == MOTE_CHECK_JSON) {
    printf("{\"files\": %zu, \"errors\": %zu, \"warnings\": %zu, \"diagnostics\": [", totals->files,
           totals->errors, totals->warnings);
    flush(held);
    mote_text_printf(&out, "%s]}\n", line);
  } else if (check->format == MOTE_CHECK_SARIF) {
    mote_text_printf(&out, "%s]}]}\n", line);
  } else if (check->format == MOTE_CHECK_TEXT && totals->files) {
    mote_text_printf(&out, "%s\n", mote_text_string(&summary));
  }
  flush(&out);
  if (check->format != MOTE_CHECK_TEXT && totals->files) {
    mote_say("%s", mote_text_string(&summary));
  }
  fflush(stdout);
  mote_text_destroy(&summary);
}

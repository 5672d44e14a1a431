#include "lsp/diagnostics.h"

#include "base/file.h"
#include "base/path.h"
#include "lsp/files.h"
#include "lsp/positions.h"

#include <stdlib.h>
#include <string.h>

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2, TAG_UNNECESSARY = 1 };

static mote_span span_in(const mote_source *source, const mote_entry *entry) {
  mote_span span = {.source = source};
  mote_source_offset(source, entry->diagnostic.line, entry->diagnostic.column, &span.start);
  mote_source_offset(source, entry->end_line, entry->end_column, &span.end);
  return span;
}

/* The path in the root file that leads to another file. One that could not be read has no scope, so
 * unless the root file names it, the first `extends` stands in. */
static const cJSON *way_to(const mote_document *document, const char *path) {
  const cJSON *first = NULL;
  for (const mote_written_path *written = document->paths; written; written = written->next) {
    const char *key = written->json->string;
    if (strcmp(written->resolved, path) == 0) {
      return written->json;
    }
    first = key && strcmp(key, "extends") == 0 ? written->json : first;
  }
  const mote_scope *scope = document->root ? document->root->scope->next : NULL;
  while (scope && strcmp(scope->source->path, path) != 0) {
    scope = scope->next;
  }
  while (scope && scope->parent->parent) {
    scope = scope->parent;
  }
  return scope ? scope->extends : first;
}

static bool is_own(const mote_lsp_file *file, const mote_entry *entry) {
  return !file->document || !*entry->diagnostic.file ||
         strcmp(entry->diagnostic.file, file->path) == 0;
}

mote_span mote_lsp_entry_span(const mote_lsp_file *file, const mote_entry *entry) {
  if (is_own(file, entry)) {
    return span_in(file->source, entry);
  }
  mote_span span =
      mote_json_span(&file->document->json, way_to(file->document, entry->diagnostic.file));
  return (mote_span){file->source, span.start, span.end};
}

static void relate(const mote_lsp *server, cJSON *diagnostic, mote_span span, const char *message) {
  cJSON *list = cJSON_GetObjectItemCaseSensitive(diagnostic, "relatedInformation");
  cJSON *related =
      mote_put_object(list ? list : mote_put_list(diagnostic, "relatedInformation"), NULL);
  mote_lsp_put_location(server, related, "location", span);
  mote_put_text(related, "message", message);
}

static void relate_origin(mote_lsp *server, mote_arena *arena, cJSON *diagnostic,
                          const mote_entry *entry) {
  mote_file bytes;
  mote_asset_error error = {0};
  const char *path = entry->diagnostic.file;
  if (mote_lsp_read(&(mote_lsp_loading){.server = server}, path, &bytes, &error)) {
    const mote_source *source = mote_source_create(arena, path, bytes.data, bytes.size);
    mote_file_release(&bytes);
    if (source) {
      relate(server, diagnostic, span_in(source, entry), entry->diagnostic.message);
    }
  }
}

/* Each note is a line as `mote check` prints it. Those about this file lose its long path. */
static void add_notes(const mote_lsp_file *file, const mote_entry *entry, mote_text *message) {
  static const char mark[] = "= note: ";
  for (const char *note = entry->notes; (note = strstr(note, mark));) {
    note += strlen(mark);
    note += mote_starts_with(note, file->path) ? mote_path_name(file->path) - file->path : 0;
    size_t length = strcspn(note, "\n");
    mote_text_printf(message, "\nnote: %.*s", (int)length, note);
    note += length;
  }
}

cJSON *mote_lsp_diagnostic(mote_lsp *server, const mote_lsp_file *file, const mote_entry *entry) {
  const mote_diagnostic *found = &entry->diagnostic;
  mote_arena arena = {0};
  mote_text message = {0};
  cJSON *diagnostic = mote_put_object(NULL, NULL);
  mote_lsp_put_range(server, diagnostic, "range", mote_lsp_entry_span(file, entry));
  mote_put_int(diagnostic, "severity",
               found->severity == MOTE_SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING);
  mote_put_text(diagnostic, "code", found->code);
  mote_put_text(diagnostic, "source", "mote");
  if (!is_own(file, entry)) {
    mote_text_printf(&message, "%s:%d: ", mote_path_name(found->file), found->line);
    relate_origin(server, &arena, diagnostic, entry);
  } else if (entry->code == MOTE_CODE_NO_EFFECT || mote_starts_with(found->code, "unused-")) {
    mote_put_int(mote_put_list(diagnostic, "tags"), NULL, TAG_UNNECESSARY);
  }
  mote_text_printf(&message, "%s%s%s", found->message, *found->help ? "\nhelp: " : "", found->help);
  if (is_own(file, entry)) {
    add_notes(file, entry, &message);
  }
  mote_put_text(diagnostic, "message", mote_keep(&arena, &message));
  mote_arena_destroy(&arena);
  return diagnostic;
}

void mote_lsp_publish(mote_lsp *server, mote_lsp_file *file) {
  const mote_report *report = file->role == MOTE_LSP_EFFECT    ? file->document->report
                              : file->role == MOTE_LSP_PROJECT ? file->project->report
                                                               : NULL;
  if (!report && !file->has_diagnostics) {
    return;
  }
  cJSON *params = mote_put_object(NULL, NULL);
  mote_put_text(params, "uri", file->uri);
  mote_put_int(params, "version", file->version);
  cJSON *list = mote_put_list(params, "diagnostics");
  for (size_t i = 0; i < mote_report_count(report); i++) {
    mote_put(list, NULL, mote_lsp_diagnostic(server, file, mote_report_entry(report, i)));
  }
  for (size_t i = 0; report && i < file->lint_count; i++) {
    const mote_lsp_lint *lint = &file->lints[i];
    mote_lsp_put_range(server, mote_put(list, NULL, cJSON_Duplicate(lint->diagnostic, true)),
                       "range", (mote_span){file->source, lint->start, lint->end});
  }
  file->has_diagnostics = list->child != NULL;
  mote_lsp_notify(server, "textDocument/publishDiagnostics", params);
}

void mote_lsp_clear_lints(mote_lsp_file *file) {
  for (size_t i = 0; i < file->lint_count; i++) {
    cJSON_Delete(file->lints[i].diagnostic);
  }
  free(file->lints);
  file->lints = NULL;
  file->lint_count = 0;
}

static bool reports(const mote_report *report, const mote_entry *entry) {
  for (size_t i = 0; i < mote_report_count(report); i++) {
    if (strcmp(mote_report_diagnostic(report, i)->text, entry->diagnostic.text) == 0) {
      return true;
    }
  }
  return false;
}

void mote_lsp_keep_lints(mote_lsp *server, mote_lsp_file *file, const mote_report *linted) {
  mote_lsp_clear_lints(file);
  for (size_t i = 0; i < mote_report_count(linted); i++) {
    const mote_entry *entry = mote_report_entry(linted, i);
    if (!reports(file->document->report, entry)) {
      mote_span span = mote_lsp_entry_span(file, entry);
      cJSON *diagnostic = mote_lsp_diagnostic(server, file, entry);
      cJSON_DeleteItemFromObjectCaseSensitive(diagnostic, "range");
      file->lints = mote_heap_grow(file->lints, file->lint_count, sizeof *file->lints);
      file->lints[file->lint_count++] = (mote_lsp_lint){span.start, span.end, diagnostic};
    }
  }
}

void mote_lsp_move_lints(mote_lsp_file *file, const mote_source *source) {
  if (!file->lint_count) {
    return;
  }
  mote_arena arena = {0};
  mote_span changed = mote_lsp_difference(&arena, file->source, source->text, source->length).span;
  mote_arena_destroy(&arena);
  size_t count = 0;
  for (size_t i = 0; i < file->lint_count; i++) {
    mote_lsp_lint lint = file->lints[i];
    if (lint.start >= changed.end) {
      lint.start = lint.start + source->length - file->source->length;
      lint.end = lint.end + source->length - file->source->length;
    } else if (lint.end > changed.start) {
      cJSON_Delete(lint.diagnostic);
      continue;
    }
    file->lints[count++] = lint;
  }
  file->lint_count = count;
}

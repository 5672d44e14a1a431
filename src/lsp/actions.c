/* The changes that the server offers to make: fixes and formatting. */
#include "lint/lint.h"
#include "lsp/diagnostics.h"
#include "lsp/files.h"
#include "lsp/positions.h"
#include "project/recognise.h"
#include "json/fix.h"
#include "json/format.h"
#include "json/token.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 8, LONGEST_QUOTED = 40 };

/* "source" stands for "source.fixAll" too. */
static bool wants(const mote_lsp_request *request, const char *kind) {
  const cJSON *only = mote_lsp_get(request->params, "/context/only");
  bool wanted = !cJSON_IsArray(only);
  for (const cJSON *each = only ? only->child : NULL; each; each = each->next) {
    const char *asked = cJSON_GetStringValue(each);
    wanted |= asked && mote_starts_with(kind, asked) && strchr(".", kind[strlen(asked)]);
  }
  return wanted;
}

/* As `mote fmt` and `--fix`, it rewrites no file that may be something else. */
static bool may_rewrite(const mote_lsp_file *file) {
  const mote_source *source = file->source;
  return !source->damaged &&
         (file->role == MOTE_LSP_PROJECT || file->was_effect ||
          mote_recognise(file->path, source->text, source->length) == MOTE_VERDICT_EFFECT);
}

/* Gives the list for its edits. */
static cJSON *add_action(mote_lsp_request *request, cJSON *actions, const char *title,
                         const mote_entry *entry) {
  cJSON *action = mote_put_object(actions, NULL);
  mote_put_text(action, "title", title);
  mote_put_text(action, "kind", entry ? "quickfix" : "source.fixAll");
  if (entry) {
    mote_put_bool(action, "isPreferred", entry->fix != NULL);
    mote_put(mote_put_list(action, "diagnostics"), NULL,
             mote_lsp_diagnostic(request->server, request->file, entry));
  }
  return mote_lsp_put_edits(request->server, mote_put_object(action, "edit"), request->file->path);
}

static void add_fix(mote_lsp_request *request, cJSON *actions, const mote_entry *entry) {
  const mote_fix *fix = entry->fix;
  const char *text = fix->replacement;
  bool inserts = fix->start == fix->end;
  /* "Change to ." would not say what is changed. */
  size_t length = strlen(text), least = inserts ? 1 : 2;
  bool is_brief = !fix->next && length - strspn(text, " ") >= least && length <= LONGEST_QUOTED &&
                  !strpbrk(text, "\r\n");
  const char *verb = inserts ? "Insert" : "Change to";
  const char *title = is_brief
                          ? mote_keep_format(&request->arena, "%s %s", verb, text)
                          : mote_keep_format(&request->arena, "Fix: %s", entry->diagnostic.message);
  cJSON *edits = add_action(request, actions, title, entry);
  for (; fix; fix = fix->next) {
    mote_lsp_put_edit(request->server, edits, NULL,
                      (mote_span){request->file->source, fix->start, fix->end}, fix->replacement);
  }
}

/* False for a name inside an expression. A whole key or value may have wrong quotes, or none. */
static bool is_whole_token(mote_span span) {
  mote_json_token token = mote_json_token_next(span.source, 0);
  while (token.kind != MOTE_JSON_TOKEN_END && token.end <= span.start) {
    token = mote_json_token_next(span.source, token.end);
  }
  return token.start == span.start;
}

/* `--fix` never takes the closest word, which may be the wrong one. Here a person decides. */
static void add_suggestion(mote_lsp_request *request, cJSON *actions, const mote_entry *entry,
                           mote_span span) {
  const char *help = entry->diagnostic.help;
  bool suggests = mote_starts_with(help, "the closest ") || mote_starts_with(help, "did you mean ");
  const char *open = suggests ? strpbrk(help, "\"`") : NULL;
  const char *close = open ? strchr(open + 1, *open) : NULL;
  if (!close) {
    return;
  }
  const char *word = mote_keep_format(&request->arena, "%.*s", (int)(close - open - 1), open + 1);
  const char *text = span.source->text;
  bool quoted = is_whole_token(span);
  if (span.end > span.start && !strchr(word, '\\') &&
      !memchr(text + span.start, '/', span.end - span.start)) {
    const char *title = mote_keep_format(&request->arena, "Change to \"%s\"", word);
    mote_lsp_put_edit(request->server, add_action(request, actions, title, entry), NULL, span,
                      quoted ? mote_quoted(&request->arena, word) : word);
  }
}

/* One round of `--fix`. NULL if nothing could be cured. */
static const char *fix_once(mote_lsp_request *request, const char *text) {
  const mote_lsp_file *file = request->file;
  mote_lsp_draft draft = {file->real, text, NULL};
  mote_document *document =
      mote_lsp_load((mote_lsp_loading){request->server, .drafts = &draft}, file->path);
  mote_rules rules = mote_project_rules(file->project, request->server->profile);
  mote_lint_fixable(document, &rules);
  size_t count = mote_report_count(document->report);
  const mote_entry **entries = (const mote_entry **)mote_heap_array(count + 1, sizeof(void *));
  for (size_t i = 0; i < count; i++) {
    entries[i] = mote_report_entry(document->report, i);
  }
  mote_text out = {0};
  size_t cured = mote_json_fix(document->json.source, entries, count, &out);
  free((void *)entries);
  mote_document_destroy(document);
  text = mote_keep(&request->arena, &out);
  return cured ? text : NULL;
}

static void add_fix_all(mote_lsp_request *request, cJSON *actions) {
  const mote_source *source = request->file->source;
  const char *text = source->text, *next = NULL;
  for (int round = 0; round < MOST_ROUNDS && (next = fix_once(request, text)); round++) {
    text = next;
  }
  if (text != source->text) {
    mote_lsp_edit edit = mote_lsp_difference(&request->arena, source, text, strlen(text));
    cJSON *edits = add_action(request, actions, "Fix every mistake that has only one cure", NULL);
    mote_lsp_put_edit(request->server, edits, NULL, edit.span, edit.text);
  }
}

/* A missing comma has no width, so all on the lines of the range are offered. */
cJSON *mote_lsp_actions(mote_lsp_request *request) {
  const mote_lsp_file *file = request->file;
  size_t start = 0, end = 0;
  if (!mote_lsp_read_place(request, "/range/start", &start) ||
      !mote_lsp_read_place(request, "/range/end", &end)) {
    return NULL;
  }
  start = mote_source_place(file->source, start).line_start;
  end += strcspn(file->source->text + end, "\r\n");
  const mote_document *document = file->linted ? file->linted : file->document;
  const mote_report *report = document ? document->report : file->project->report;
  cJSON *actions = mote_put_list(NULL, NULL);
  bool fixable = !file->linted; /* a file may be saved before the lints have run */
  for (size_t i = 0; !file->source->damaged && i < mote_report_count(report); i++) {
    const mote_entry *entry = mote_report_entry(report, i);
    mote_span span = mote_lsp_entry_span(file, entry);
    bool own = strcmp(entry->diagnostic.file, file->path) == 0;
    bool asked = own && span.start <= end && span.end >= start && wants(request, "quickfix");
    fixable |= own && entry->fix;
    if (asked && entry->fix) {
      add_fix(request, actions, entry);
    } else if (asked) {
      add_suggestion(request, actions, entry, span);
    }
  }
  if (fixable && document && wants(request, "source.fixAll") && may_rewrite(file)) {
    add_fix_all(request, actions);
  }
  return actions;
}

/* The editor's options for indentation are ignored, so that `mote fmt --check` agrees. */
cJSON *mote_lsp_format(mote_lsp_request *request) {
  const mote_source *source = request->file->source;
  mote_report *report = mote_report_create(NULL);
  mote_json json = mote_json_parse_source(&request->arena, source, report);
  bool clean = json.valid && !mote_report_count(report);
  mote_report_destroy(report);
  if (!clean || !may_rewrite(request->file)) {
    return NULL;
  }
  mote_text out = {0};
  mote_json_format(&json, &out);
  const char *text = mote_keep(&request->arena, &out);
  cJSON *edits = mote_put_list(NULL, NULL);
  if (strcmp(text, source->text) != 0) {
    mote_lsp_edit edit = mote_lsp_difference(&request->arena, source, text, strlen(text));
    mote_lsp_put_edit(request->server, edits, NULL, edit.span, edit.text);
  }
  return edits;
}

/* Decides what each open file is, and when to load and lint it. */
#include "base/path.h"
#include "lint/lint.h"
#include "lsp/diagnostics.h"
#include "lsp/files.h"
#include "project/evidence.h"
#include "project/recognise.h"

#include <stdlib.h>
#include <string.h>

#define POLL_INTERVAL 0.5 /* seconds between looks at the disk */
#define IDLE_INTERVAL 60.0

void mote_lsp_clear_check(mote_lsp_file *file) {
  mote_document_destroy(file->document);
  mote_document_destroy(file->guess);
  mote_document_destroy(file->linted);
  mote_project_destroy(file->project);
  mote_strings_clear(&file->bases);
  mote_arena_destroy(&file->arena);
  file->arena = (mote_arena){0};
  file->document = file->guess = file->linted = NULL;
  file->project = NULL;
  file->source = NULL;
}

/* The nearest project file may be unsaved, and a nearer one may appear. */
static mote_project *find_project(const mote_lsp *server, mote_lsp_file *file) {
  mote_arena *arena = &file->arena;
  const char *folder = mote_path_folder(arena, file->path);
  for (const char *at = mote_lsp_real_path(server, arena, folder), *below = "";
       at && strcmp(at, below) != 0; below = at, at = mote_path_folder(arena, at)) {
    mote_watch_add(file->watch, mote_keep_format(arena, "%s/%s", at, MOTE_PROJECT_FILE));
  }
  char *path = mote_project_locate(folder);
  const mote_lsp_file *open = path ? mote_lsp_file_at(server, path) : NULL;
  mote_project *project =
      path ? mote_project_load(path, open ? mote_text_string(&open->text) : NULL) : NULL;
  free(path);
  return project;
}

static void notice_once(mote_lsp *server, const char *message) {
  if (!mote_lsp_lists(&server->notices, message)) {
    mote_strings_add(&server->notices, message);
    cJSON *params = mote_put_object(NULL, NULL);
    mote_put_int(params, "type", 2);
    mote_put_text(params, "message", message);
    mote_lsp_notify(server, "window/showMessage", params);
  }
}

/* One that is open shows its own errors. */
static void notice_project_faults(mote_lsp *server, mote_lsp_file *file) {
  const mote_project *project = file->project;
  if (!mote_project_is_broken(project)) {
    char *lack = mote_project_lacks(project, server->profile);
    if (lack) {
      notice_once(server, lack);
    }
    free(lack);
  } else if (!mote_lsp_file_at(server, project->path)) {
    const mote_diagnostic *first = mote_report_diagnostic(project->report, 0);
    notice_once(server, mote_keep_format(&file->arena, "%s:%d: %s", project->path, first->line,
                                         first->message));
  }
}

/* `mote check` reports on every doubtful file, since it was asked to. Here nobody asked, so there
 * must be some further sign that it is meant as an effect. */
static mote_lsp_role judge(mote_lsp_file *file) {
  const mote_project *project = file->project;
  if (project && !mote_project_covers(project, file->path)) {
    return MOTE_LSP_OTHER;
  }
  mote_verdict verdict =
      mote_recognise(file->path, mote_text_string(&file->text), file->text.length);
  mote_evidence keys = mote_evidence_gather(file->source);
  if (verdict == MOTE_VERDICT_OTHER) {
    file->was_effect &= !keys.balanced || keys.opener != '{';
    return file->was_effect ? MOTE_LSP_EFFECT : MOTE_LSP_OTHER;
  }
  file->was_effect |=
      verdict == MOTE_VERDICT_EFFECT && (keys.telling || keys.likely || keys.base.source);
  /* Its base may be misspelt, or not yet saved. Other tools have `extends`, but no second key. */
  bool patches = keys.base.source && keys.everyday > 1;
  bool all_ours = !keys.unknown && (keys.telling || keys.likely || keys.misspelt || patches ||
                                    (keys.sets_emitter && !keys.named));
  bool included = project && project->include.count;
  return verdict == MOTE_VERDICT_EFFECT || file->was_effect || all_ours || included
             ? MOTE_LSP_EFFECT
             : MOTE_LSP_DOUBTFUL;
}

static void load_effect(mote_lsp *server, mote_lsp_file *file) {
  file->project = file->on_disk ? find_project(server, file) : NULL;
  mote_lsp_role judged = judge(file); /* which also notes whether it may be rewritten */
  file->role = file->declared ? MOTE_LSP_EFFECT : judged;
  if (file->role == MOTE_LSP_OTHER) {
    return;
  }
  file->document = mote_lsp_load((mote_lsp_loading){server, .bases = &file->bases}, file->path);
  mote_rules rules = mote_project_rules(file->project, server->profile);
  mote_report_drop(file->document->report, rules.ignored);
  if (file->on_disk) {
    mote_watch_add_report(file->watch, file->document->report);
  }
  if (file->role == MOTE_LSP_EFFECT) {
    notice_project_faults(server, file);
  }
}

/* For an editor that gives effects a language of their own. */
static void announce_role(mote_lsp *server, mote_lsp_file *file) {
  const char *role = file->role == MOTE_LSP_EFFECT    ? "effect"
                     : file->role == MOTE_LSP_PROJECT ? "project"
                                                      : "other";
  if (server->client.roles && (!file->announced || strcmp(file->announced, role) != 0)) {
    file->announced = role;
    cJSON *params = mote_put_object(NULL, NULL);
    mote_put_text(params, "uri", file->uri);
    mote_put_text(params, "role", role);
    mote_lsp_notify(server, "mote/role", params);
  }
}

void mote_lsp_check(mote_lsp *server, mote_lsp_file *file) {
  mote_arena arena = {0};
  const mote_source *source =
      mote_source_create(&arena, file->path, mote_text_string(&file->text), file->text.length);
  if (!source) {
    mote_heap_exhausted();
  }
  mote_lsp_move_lints(file, source);
  mote_lsp_clear_check(file);
  file->arena = arena;
  file->source = source;
  mote_watch_begin(file->watch);
  if (strcmp(mote_path_name(file->path), MOTE_PROJECT_FILE) == 0) {
    file->role = MOTE_LSP_PROJECT;
    file->project = mote_project_load(file->path, mote_text_string(&file->text));
  } else {
    load_effect(server, file);
  }
  mote_watch_end(file->watch);
  file->stale = false;
  file->needs_lints = file->role == MOTE_LSP_EFFECT;
  server->lints_due = INFINITY; /* until mote_lsp_work is told the time */
  announce_role(server, file);
  mote_lsp_publish(server, file);
}

static bool has_input(const mote_lsp *server) {
  return server->host.has_input && server->host.has_input(server->host.user);
}

/* Lints that are cut short leave their report unfit to show, so they get a document of their own.
 */
static bool lint(mote_lsp *server, mote_lsp_file *file) {
  if (file->document->effect) {
    mote_document *document = mote_lsp_load((mote_lsp_loading){.server = server}, file->path);
    mote_rules rules = mote_project_rules(file->project, server->profile);
    mote_interruption interruption = {server->host.has_input, server->host.user, false};
    if (!mote_lint_unless(document, &rules, server->host.has_input ? &interruption : NULL)) {
      mote_document_destroy(document);
      return false;
    }
    mote_lsp_keep_lints(server, file, document->report);
    mote_document_destroy(file->linted);
    file->linted = document;
    mote_lsp_publish(server, file);
  } else if (file->lint_count) {
    mote_lsp_clear_lints(file);
    mote_lsp_publish(server, file);
  }
  file->needs_lints = false;
  return true;
}

static void poll_disk(mote_lsp *server, double now) {
  for (mote_lsp_file *file = server->files; file; file = file->next) {
    file->stale |= mote_watch_poll(file->watch, now) == MOTE_WATCH_CHANGED;
  }
  server->poll_due = now + POLL_INTERVAL;
}

double mote_lsp_work(mote_lsp *server, double now) {
  if (server->phase != MOTE_LSP_RUNNING || !server->files) {
    return IDLE_INTERVAL;
  }
  if (now >= server->poll_due) {
    poll_disk(server, now);
  }
  for (mote_lsp_file *file = server->files; file; file = file->next) {
    if (file->stale) {
      mote_lsp_check(server, file);
      return 0; /* a message may have come meanwhile */
    }
  }
  server->lints_due = fmin(server->lints_due, now + MOTE_LSP_PAUSE);
  for (mote_lsp_file *file = server->files; file; file = file->next) {
    if (file->needs_lints && now < server->lints_due) {
      return fmin(server->lints_due, server->poll_due) - now;
    }
    if (file->needs_lints) {
      if (has_input(server) || !lint(server, file)) {
        server->lints_due = INFINITY;
      }
      return 0;
    }
  }
  return server->poll_due - now;
}

/* Renames an emitter, group, param, var or layer in every file that mentions it. The edits are
 * tried first, and are offered only if each name then means what it did before. */
#include "base/path.h"
#include "edit/names.h"
#include "lsp/dependents.h"
#include "lsp/files.h"
#include "lsp/mentions.h"
#include "lsp/positions.h"
#include "lsp/seeds.h"

#include <stdlib.h>
#include <string.h>

/* The edits to one file. */
typedef struct plan {
  const mote_dependent *file;
  mote_mentions mentions;
  mote_lsp_edit *edits;
  size_t count;
  mote_lsp_draft draft;
} plan;

static const mote_mention *renamable(mote_lsp_request *request) {
  const mote_mention *mention = mote_mention_at(request);
  if (!mention || !mention->meant) {
    return NULL;
  }
  const char *real = mote_declaration_of(request, mention->meant).real;
  if (!mote_lsp_reaches(request, real)) {
    mote_lsp_refuse(request, MOTE_LSP_FAILED,
                    "\"%s\" comes from %s, which is outside the workspace", mention->name, real);
    return NULL;
  }
  return mention;
}

cJSON *mote_lsp_prepare_rename(mote_lsp_request *request) {
  const mote_mention *mention = renamable(request);
  if (!mention) {
    return NULL;
  }
  cJSON *result = mote_put_object(NULL, NULL);
  mote_lsp_put_range(request->server, result, "range", mention->span);
  mote_put_text(result, "placeholder", mention->name);
  return result;
}

static const char *fault_in(const char *name, mote_mention_kind kind) {
  if (kind == MOTE_MENTION_EMITTER) {
    return *name && !strchr(name, '/') ? NULL : "a name cannot be empty or have a slash";
  }
  return *name && !name[mote_name_length(name)] && !mote_is_digit(*name)
             ? NULL
             : "use the letters a to z, digits and underscores, with no digit first";
}

static void *new_array(mote_arena *arena, size_t count, size_t size) {
  void *items = mote_arena_array(arena, count + 1, size);
  if (!items) {
    mote_heap_exhausted();
  }
  return items;
}

/* A string is written anew, since escapes may hide where in it a name is. */
static void plan_names(mote_lsp_request *request, plan *p, mote_declaration old, const char *name) {
  mote_arena *arena = &request->arena;
  p->mentions = mote_mentions_of(arena, p->file->document);
  p->edits = new_array(arena, p->mentions.count + 1, sizeof *p->edits);
  const mote_item *string = NULL;
  const char *text = NULL;
  for (size_t i = p->mentions.count; i-- > 0;) {
    const mote_mention *mention = &p->mentions.items[i];
    if (!mote_declaration_is(request, old, mention->meant)) {
      continue;
    }
    if (mention->is_key) {
      p->edits[p->count++] =
          (mote_lsp_edit){mote_item_key_span(mention->item), mote_quoted(arena, name)};
      string = NULL;
      continue;
    }
    if (!string || mention->item != string) {
      string = mention->item;
      text = string->text;
      p->count++;
    }
    text = mote_keep_format(arena, "%.*s%s%s", (int)mention->start, text, name,
                            text + mention->start + strlen(old.name));
    p->edits[p->count - 1] = (mote_lsp_edit){mote_item_span(string), mote_quoted(arena, text)};
  }
}

static int compare_edits(const void *a, const void *b) {
  size_t left = ((const mote_lsp_edit *)a)->span.start;
  size_t right = ((const mote_lsp_edit *)b)->span.start;
  return (left > right) - (left < right);
}

/* A file uses more files than any of its bases does. */
static size_t count_scopes(const plan *p) {
  const mote_item *root = p->file->document->root;
  size_t count = 0;
  for (const mote_scope *scope = root ? root->scope : NULL; scope; scope = scope->next) {
    count++;
  }
  return count;
}

static int bases_first(const void *a, const void *b) {
  size_t left = count_scopes(a), right = count_scopes(b);
  return (left > right) - (left < right);
}

static void write_draft(mote_lsp_request *request, plan *p, const mote_lsp_draft *others) {
  const char *old = p->file->document->json.source->text;
  mote_text text = {0};
  size_t copied = 0;
  qsort(p->edits, p->count, sizeof *p->edits, compare_edits);
  for (size_t i = 0; i < p->count; i++) {
    mote_span span = p->edits[i].span;
    mote_text_add_bytes(&text, old + copied, span.start > copied ? span.start - copied : 0);
    mote_text_add(&text, p->edits[i].text);
    copied = span.end;
  }
  mote_text_add(&text, old + copied);
  p->draft = (mote_lsp_draft){p->file->real, mote_keep(&request->arena, &text), others};
}

static size_t count_errors(const mote_document *document) {
  size_t count = 0;
  for (size_t i = 0; i < mote_report_count(document->report); i++) {
    count += mote_report_diagnostic(document->report, i)->severity == MOTE_SEVERITY_ERROR;
  }
  return count;
}

/* Its bases must have their seeds already, since it inherits them. */
static void plan_seeds(mote_lsp_request *request, plan *p, const mote_document *after) {
  const mote_document *before = p->file->document;
  const char *text = mote_lsp_keep_seeds(&request->arena, before, after);
  if (text) {
    p->draft.text = text;
    p->edits[0] = mote_lsp_difference(&request->arena, before->json.source, text, strlen(text));
    p->count = 1;
  }
}

static void try_plan(mote_lsp_request *request, plan *p, const mote_lsp_draft *drafts,
                     mote_declaration old, const char *name) {
  const char *path = p->file->document->json.source->path;
  mote_document *after = mote_lsp_load((mote_lsp_loading){request->server, .drafts = drafts}, path);
  mote_mentions mentions = mote_mentions_of(&request->arena, after);
  mote_declaration renamed = {old.real, old.within, name};
  bool same =
      mentions.count == p->mentions.count && count_errors(after) <= count_errors(p->file->document);
  for (size_t i = 0; same && i < mentions.count; i++) {
    same = mote_declaration_is(request, old, p->mentions.items[i].meant) ==
           mote_declaration_is(request, renamed, mentions.items[i].meant);
  }
  if (same) {
    plan_seeds(request, p, after);
  } else {
    mote_lsp_refuse(request, MOTE_LSP_FAILED, "\"%s\" already means something else in %s", name,
                    mote_path_name(path));
  }
  mote_document_destroy(after);
}

static cJSON *workspace_edit(const mote_lsp *server, const plan *plans, size_t count) {
  cJSON *result = mote_put_object(NULL, NULL);
  for (const plan *p = plans; p < plans + count; p++) {
    const char *path = p->file->document->json.source->path;
    cJSON *edits = p->count ? mote_lsp_put_edits(server, result, path) : NULL;
    for (size_t i = 0; i < p->count; i++) {
      mote_lsp_put_edit(server, edits, NULL, p->edits[i].span, p->edits[i].text);
    }
  }
  return result;
}

cJSON *mote_lsp_rename(mote_lsp_request *request) {
  const char *name = mote_lsp_get_text(request->params, "/newName");
  const mote_mention *mention = renamable(request);
  if (!name || !mention) {
    return mote_lsp_refuse(request, name ? MOTE_LSP_FAILED : MOTE_LSP_INVALID_PARAMS, "%s",
                           name ? "only an emitter, group, param, var or layer can be renamed"
                                : "it gives no new name");
  }
  const char *fault = fault_in(name, mention->kind);
  if (fault || strcmp(name, mention->name) == 0) {
    return fault ? mote_lsp_refuse(request, MOTE_LSP_FAILED, "%s", fault) : NULL;
  }
  mote_declaration old = mote_declaration_of(request, mention->meant);
  const mote_dependent *files = mote_dependents_of(request, old.real);
  size_t count = 0;
  for (const mote_dependent *file = files; file; file = file->next, count++) {
    if (file->is_left_out) {
      return mote_lsp_refuse(request, MOTE_LSP_FAILED,
                             "\"%s\" comes from %s, which is excluded or belongs to a dependency",
                             old.name, file->real);
    }
    if (file->document->json.source->damaged) {
      return mote_lsp_refuse(request, MOTE_LSP_FAILED, "%s is not UTF-8; save it as that first",
                             mote_path_name(file->real));
    }
    if (!file->document->json.valid) {
      return mote_lsp_refuse(request, MOTE_LSP_FAILED, "the JSON of %s is broken; mend that first",
                             mote_path_name(file->real));
    }
  }
  plan *plans = new_array(&request->arena, count, sizeof *plans), *end = plans;
  for (const mote_dependent *file = files; file; file = file->next) {
    (end++)->file = file;
  }
  qsort(plans, count, sizeof *plans, bases_first);
  const mote_lsp_draft *drafts = NULL;
  for (plan *p = plans; p < end; p++) {
    plan_names(request, p, old, name);
    write_draft(request, p, drafts);
    drafts = &p->draft;
  }
  for (plan *p = plans; p < end && !request->error; p++) {
    try_plan(request, p, drafts, old, name);
  }
  return request->error ? NULL : workspace_edit(request->server, plans, (size_t)(end - plans));
}

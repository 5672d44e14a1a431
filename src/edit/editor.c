#include "edit/editor.h"

#include "base/assert.h"
#include "edit/layers.h"
#include "edit/override.h"
#include "os/platform.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

mote_loaded *mote_loaded_wrap(mote_document *document) {
  if (!document) {
    mote_heap_exhausted();
  }
  mote_loaded *loaded = mote_heap_array(1, sizeof *loaded);
  loaded->document = document;
  return loaded;
}

void mote_loaded_assign(mote_loaded **holder, mote_loaded *loaded) {
  MOTE_ASSERT(!*holder || (*holder)->references > 0);
  if (loaded) {
    atomic_fetch_add(&loaded->references, 1);
  }
  if (*holder && atomic_fetch_sub(&(*holder)->references, 1) == 1) {
    mote_effect_release((*holder)->variant);
    mote_document_destroy((*holder)->document);
    free(*holder);
  }
  *holder = loaded;
}

static bool is_blank(const mote_buffer *buffer) {
  if (!buffer->readable) {
    return !buffer->text.length && mote_entry_at(buffer->path).kind == MOTE_ENTRY_MISSING;
  }
  mote_arena arena = {0};
  const mote_source *source =
      mote_source_create(&arena, "", mote_text_string(&buffer->text), buffer->text.length);
  bool blank = source && !source->too_large && strspn(source->text, " \t\r\n") == source->length;
  mote_arena_destroy(&arena);
  return blank;
}

static mote_document *load_document(const mote_editor *editor) {
  const mote_buffer *buffer = &editor->buffer;
  if (editor->began_blank && !editor->settling && !buffer->in_gesture && is_blank(buffer)) {
    return mote_document_load_memory(MOTE_BLANK_EFFECT, strlen(MOTE_BLANK_EFFECT), buffer->path,
                                     &editor->options);
  }
  if (!buffer->readable && !buffer->in_gesture && !mote_buffer_unsaved(buffer)) {
    return mote_document_load(buffer->path, &editor->options); /* to say why it cannot be read */
  }
  const mote_text *text = mote_buffer_shown(buffer);
  return mote_document_load_memory(mote_text_string(text), text->length, buffer->path,
                                   &editor->options);
}

static void show_failure(mote_editor *editor) {
  if (!editor->latest->document->effect && !editor->buffer.in_gesture) {
    mote_loaded_assign(&editor->failed, editor->latest);
  }
}

static const mote_entry *first_error(const mote_report *report) {
  for (size_t i = 0; i < mote_report_count(report); i++) {
    const mote_entry *entry = mote_report_entry(report, i);
    if (entry->diagnostic.severity == MOTE_SEVERITY_ERROR) {
      return entry;
    }
  }
  return NULL;
}

static bool loads(const mote_editor *editor, const mote_text *text) {
  mote_document *document = mote_document_load_memory(mote_text_string(text), text->length,
                                                      editor->buffer.path, &editor->options);
  bool has_effect = document && document->effect;
  mote_document_destroy(document);
  return has_effect;
}

/* Neither author would know that an error came from the other's change meeting their own. */
static void explain_merge(mote_editor *editor) {
  mote_buffer *buffer = &editor->buffer;
  mote_buffer_merged *merged = &buffer->merged;
  const mote_entry *error = first_error(editor->latest->document->report);
  if (merged->action && error && loads(editor, &merged->mine) && loads(editor, &merged->theirs)) {
    snprintf(buffer->notice, sizeof buffer->notice,
             "Your %s and the save from outside were merged. Each works alone, but together they "
             "give an error: %.200s. %s takes back yours.",
             merged->action, error->diagnostic.message,
             strcmp(merged->action, "undo") == 0 ? "Redo" : "Undo");
  }
  merged->action = NULL;
}

static void load(mote_editor *editor) {
  mote_watch_begin(editor->watch);
  mote_watch_add(editor->watch, editor->buffer.path);
  mote_loaded *loaded = mote_loaded_wrap(load_document(editor));
  mote_watch_add_report(editor->watch, loaded->document->report);
  mote_watch_end(editor->watch);
  mote_loaded_assign(&editor->latest, loaded);
  if (!editor->buffer.in_gesture) {
    explain_merge(editor);
  }
  if (loaded->document->effect && editor->alone) {
    loaded->variant = mote_layer_alone(loaded->document, editor->alone, &editor->options);
  }
  if (loaded->document->effect) {
    mote_loaded_assign(&editor->good, loaded);
    mote_loaded_assign(&editor->failed, NULL);
  } else if (!editor->settling) {
    show_failure(editor);
  }
}

static void close_file(mote_editor *editor, char *notice, size_t size) {
  char *rescued = mote_buffer_close(&editor->buffer);
  if (rescued) {
    snprintf(notice, size, "Edits that could not be saved are in %s", rescued);
    mote_warn("edits that could not be saved are in %s", rescued);
  }
  free(rescued);
  mote_loaded_assign(&editor->good, NULL);
  mote_loaded_assign(&editor->failed, NULL);
  mote_loaded_assign(&editor->latest, NULL);
  free(editor->alone);
  editor->alone = NULL;
}

void mote_editor_start(mote_editor *editor, const mote_load_options *options) {
  *editor = (mote_editor){.options = *options, .watch = mote_watch_create()};
}

void mote_editor_stop(mote_editor *editor) {
  close_file(editor, NULL, 0);
  mote_watch_destroy(editor->watch);
}

void mote_editor_open(mote_editor *editor, const char *path) {
  char notice[sizeof editor->buffer.notice] = "";
  close_file(editor, notice, sizeof notice);
  mote_watch_begin(editor->watch);
  mote_watch_add(editor->watch, path);
  mote_watch_end(editor->watch);
  mote_buffer_open(&editor->buffer, path);
  if (*notice) {
    snprintf(editor->buffer.notice, sizeof notice, "%s", notice);
  }
  editor->settling = false;
  editor->began_blank = is_blank(&editor->buffer);
  load(editor);
}

/* The last good text is loaded again, since the file may be broken for the moment. */
void mote_editor_show_alone(mote_editor *editor, const char *path) {
  free(editor->alone);
  editor->alone = path ? mote_heap_format("%s", path) : NULL;
  if (!editor->good) {
    return;
  }
  const mote_source *source = editor->good->document->json.source;
  mote_loaded *loaded = NULL;
  mote_loaded_assign(&loaded, mote_loaded_wrap(mote_document_load_memory(
                                  source->text, source->length, source->path, &editor->options)));
  if (loaded->document->effect) {
    loaded->variant = path ? mote_layer_alone(loaded->document, path, &editor->options) : NULL;
    mote_loaded_assign(&editor->good, loaded);
  }
  mote_loaded_assign(&loaded, NULL);
}

bool mote_editor_poll(mote_editor *editor, double now) {
  mote_watch_event event = mote_watch_poll(editor->watch, now);
  if (event == MOTE_WATCH_QUIET) {
    return false;
  }
  editor->settling = event == MOTE_WATCH_CHANGED;
  if (editor->settling) {
    mote_buffer_sync(&editor->buffer);
    load(editor);
  } else if (editor->began_blank && is_blank(&editor->buffer)) {
    load(editor);
  } else {
    show_failure(editor);
  }
  return true;
}

static void rewind_gesture(mote_editor *editor) {
  mote_buffer *buffer = &editor->buffer;
  mote_buffer_rewind(buffer);
  if (editor->began_blank && is_blank(buffer)) {
    mote_text_truncate(&buffer->gesture_text, 0);
    mote_text_add(&buffer->gesture_text, MOTE_BLANK_EFFECT);
  }
}

static bool try_change(mote_editor *editor, const mote_change *change) {
  if (!editor->good) {
    return false;
  }
  if (!editor->buffer.in_gesture) {
    rewind_gesture(editor);
  }
  mote_arena arena = {0};
  mote_change resolved = mote_override_resolve(&arena, editor->good->document, change);
  bool applied = mote_buffer_preview(&editor->buffer, &resolved);
  mote_arena_destroy(&arena);
  load(editor);
  return applied;
}

void mote_editor_preview(mote_editor *editor, const mote_change *change) {
  try_change(editor, change);
}

void mote_editor_preview_all(mote_editor *editor, const mote_changes *changes) {
  if (!editor->good) {
    return;
  }
  mote_buffer *buffer = &editor->buffer;
  rewind_gesture(editor);
  const char *failure =
      mote_changes_apply(changes, buffer->path, &editor->options, &buffer->gesture_text);
  if (failure) {
    snprintf(buffer->notice, sizeof buffer->notice, "Not changed: %s.", failure);
    mote_buffer_cancel(buffer);
  }
  load(editor);
}

void mote_editor_commit_all(mote_editor *editor, const mote_changes *changes, double now) {
  mote_editor_preview_all(editor, changes);
  mote_editor_commit(editor, NULL, now);
}

void mote_editor_run(mote_editor *editor, void (*action)(mote_buffer *buffer), double now) {
  if (editor->buffer.path) {
    action(&editor->buffer);
    /* Our own save needs no second load, but one from outside may have come with it. */
    editor->settling |= mote_watch_poll(editor->watch, now) == MOTE_WATCH_CHANGED;
    editor->settling &= !(editor->began_blank && is_blank(&editor->buffer)); /* all is undone */
    load(editor);
  }
}

/* Notes the error if it is inside a string of the open file. */
static void note_fault(mote_editor *editor, const mote_entry *error, const char *message) {
  const mote_json *json = &editor->latest->document->json;
  const cJSON *string = json->root ? mote_json_find(json->root, error->diagnostic.pointer) : NULL;
  if (!string || !cJSON_IsString(string) ||
      strcmp(error->diagnostic.file, json->source->path) != 0) {
    return;
  }
  int first = mote_source_place(json->source, mote_json_span(json, string).start).column + 1;
  mote_fault *fault = &editor->fault;
  if (error->diagnostic.column >= first) {
    fault->count++;
    fault->start = error->diagnostic.column - first;
    fault->end = error->end_column - first;
    snprintf(fault->expression, sizeof fault->expression, "%s", string->valuestring);
    snprintf(fault->message, sizeof fault->message, "%s", message);
  }
}

void mote_editor_commit(mote_editor *editor, const mote_change *change, double now) {
  if (change ? !try_change(editor, change) : !editor->buffer.in_gesture) {
    return;
  }
  const mote_report *report = editor->latest->document->report;
  size_t errors_before =
      editor->failed ? mote_report_error_count(editor->failed->document->report) : 0;
  const mote_entry *error = first_error(report);
  bool refused = error && mote_report_error_count(report) > errors_before;
  if (refused) {
    const char *help = error->diagnostic.help;
    char *message = mote_heap_format("%s%s%s", error->diagnostic.message, *help ? "; " : "", help);
    snprintf(editor->buffer.notice, sizeof editor->buffer.notice, "Not changed: %s", message);
    note_fault(editor, error, message);
    free(message);
  }
  mote_editor_run(editor, refused ? mote_buffer_cancel : mote_buffer_commit, now);
}

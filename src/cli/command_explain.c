#include "base/path.h"
#include "cli/command.h"
#include "manual/manual.h"
#include "os/platform.h"
#include "project/load.h"

#include <stdlib.h>
#include <string.h>

typedef struct settings {
  bool written;
} settings;

static const settings defaults = {0};

static const mote_option options[] = {
    {"written", MOTE_FLAG(settings, written), .help = "for a file, leave out the defaults"}, {0}};

static int explain_file(const char *path, bool with_defaults, mote_text *out) {
  mote_document *document = mote_document_open(path, NULL);
  int status = document->effect ? MOTE_EXIT_OK : MOTE_EXIT_FAILED;
  if (document->effect) {
    mote_explain_document(document, with_defaults, out);
  }
  mote_document_destroy(document);
  return status;
}

/* Takes ":NUMBER" off the end of the text. Gives 0 if it does not end so. */
static int take_number(mote_text *text) {
  const char *colon = strrchr(mote_text_string(text), ':');
  size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
  if (!digits || digits > 9 || colon[1 + digits]) {
    return 0;
  }
  int number = (int)strtol(colon + 1, NULL, 10);
  mote_text_truncate(text, (size_t)(colon - text->data));
  return number;
}

static int explain_place(const char *path, int line, int column, mote_text *out) {
  if (mote_entry_at(path).kind == MOTE_ENTRY_MISSING) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s does not exist", path);
  }
  mote_document *document = mote_document_open(path, NULL);
  size_t offset;
  int status = MOTE_EXIT_OK;
  if (!document->json.outline) {
    status = MOTE_EXIT_FAILED; /* its diagnostics have said why */
  } else if (!mote_source_offset(document->json.source, line, column, &offset)) {
    status = mote_fail(MOTE_EXIT_MISUSE, "%s has no line %d", path, line);
  } else if (!mote_explain_place(document, offset, out)) {
    status = mote_fail(MOTE_EXIT_FAILED, "there is no key at %s:%d:%d", path, line, column);
  }
  mote_document_destroy(document);
  return status;
}

static int explain(const char *topic, bool with_defaults, mote_text *out) {
  if (mote_explain_topic(topic, out)) {
    return MOTE_EXIT_OK;
  }
  mote_entry_kind kind = mote_entry_at(topic).kind;
  if (kind == MOTE_ENTRY_FOLDER) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s is a folder; give one file", topic);
  }
  if (kind != MOTE_ENTRY_MISSING) {
    return explain_file(topic, with_defaults, out);
  }
  mote_text path = {0};
  mote_text_add(&path, topic);
  int column = take_number(&path), line = take_number(&path);
  int status = line && column ? explain_place(path.data, line, column, out) : -1;
  mote_text_destroy(&path);
  if (status >= 0) {
    return status;
  }
  if (mote_path_has_extension(topic, ".json") || mote_path_has_extension(topic, ".jsonc")) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s does not exist", topic);
  }
  const char *closest = mote_explain_closest(topic);
  if (closest) {
    return mote_fail(MOTE_EXIT_MISUSE, "\"%s\" is no key, code or file; did you mean \"%s\"?",
                     topic, closest);
  }
  return mote_fail(MOTE_EXIT_MISUSE, "\"%s\" is no key, code or file; `mote explain` lists them",
                   topic);
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_text out = {0};
  int status = MOTE_EXIT_OK;
  if (arguments->operand_count) {
    status = explain(arguments->operands[0], !chosen->written, &out);
  } else {
    mote_explain_index(&out);
  }
  if (out.failed) {
    mote_heap_exhausted();
  }
  fputs(mote_text_string(&out), stdout);
  mote_text_destroy(&out);
  return status;
}

const mote_command mote_command_explain = {
    .name = "explain",
    .usage = "[KEY|CODE|FILE|FILE:LINE:COLUMN]",
    .summary = "describe a key, a diagnostic, or every value of a file",
    .description = "For a key, or a type of force, shape or collider: its meaning, form, unit and "
                   "default. For a name or function in an expression, or a built-in file: what it "
                   "is. For a diagnostic's code: its cause and cure. For a file: every value "
                   "once \"extends\" is applied, and the file and line that gave it. For a place "
                   "in a file, even one with errors: the key that is there. With nothing, "
                   "lists the keys, names and codes.",
    .example = "mote explain drag\nmote explain shape.radius\nmote explain unknown-key\n"
               "mote explain effects/campfire.json\nmote explain effects/campfire.json:12:5",
    .max_operands = 1,
    MOTE_SETTINGS(options, defaults),
    .run = run};

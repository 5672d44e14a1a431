/* --fix. A cure may uncover further faults, so each file is loaded again until none is left. */
#include "cli/check/check.h"

#include "base/file.h"
#include "os/output.h"
#include "os/terminal.h"
#include "json/fix.h"

#include <string.h>

enum { MOST_ROUNDS = 32, MOST_PASSES = 4 };

/* Replaces `bytes` with their cured form, and returns the number of cures. */
static size_t fix_once(const mote_check *check, const mote_rules *rules, const char *path,
                       mote_text *bytes) {
  mote_document *document =
      mote_document_load_memory(mote_text_string(bytes), bytes->length, path, &check->load);
  if (!document) {
    mote_heap_exhausted();
  }
  mote_lint_fixable(document, rules);
  const mote_entry *entries[2 * MOTE_REPORT_LIMIT];
  size_t count = 0;
  for (; count < mote_report_count(document->report) && count < MOTE_COUNT_OF(entries); count++) {
    entries[count] = mote_report_entry(document->report, count);
  }
  mote_text fixed = {0};
  const mote_source *source = document->json.source;
  size_t cured = source ? mote_json_fix(source, entries, count, &fixed) : 0;
  mote_document_destroy(document);
  mote_text_destroy(cured ? bytes : &fixed);
  if (cured) {
    *bytes = fixed;
  }
  return cured;
}

static bool is_unchanged(const char *path, const mote_file *before) {
  mote_file now;
  mote_asset_error error = {0};
  bool same = mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &now, &error) &&
              now.size == before->size && memcmp(now.data, before->data, now.size) == 0;
  mote_file_release(&now);
  return same;
}

/* A file that may not be written is only spoken of in the first pass. */
static bool fix_file(const mote_check *check, const mote_found *found, size_t index, int pass,
                     int *status) {
  const char *path = found->files.items[index];
  mote_rules rules = mote_check_rules(check, found, index);
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &file, &error)) {
    return false; /* the check that follows says why */
  }
  mote_text bytes = {0};
  mote_text_add_bytes(&bytes, file.data, file.size);
  size_t total = 0, cured = !bytes.failed;
  for (int round = 0; cured && round < MOST_ROUNDS; round++) {
    cured = fix_once(check, &rules, path, &bytes);
    total += cured;
  }
  bool written = false;
  const char *refusal =
      total ? mote_found_refusal(found, index, mote_recognise(path, file.data, file.size)) : NULL;
  if (refusal) {
    if (pass == 0) {
      mote_warn("%s is left alone: %s", path, refusal);
    }
  } else if (total && !is_unchanged(path, &file)) {
    mote_warn("%s was saved while it was being fixed, and is left as saved", path);
  } else if (total && !mote_output_write(path, bytes.data, bytes.length)) {
    *status = mote_fail_to_write(path);
  } else if (total) {
    mote_say("%s: fixed %zu problem%s", path, total, total == 1 ? "" : "s");
    written = true;
  }
  mote_text_destroy(&bytes);
  mote_file_release(&file);
  return written;
}

int mote_check_fix_files(const mote_check *check, const mote_found *found) {
  const mote_strings *files = &found->files;
  int status = MOTE_EXIT_OK;
  /* Mending one file may let those that extend it be read. */
  bool changed = true;
  for (int pass = 0; changed && status == MOTE_EXIT_OK && pass < MOST_PASSES; pass++) {
    mote_progress progress = mote_progress_begin("fixing", files->count);
    changed = false;
    for (size_t i = 0; i < files->count; i++) {
      changed |= fix_file(check, found, i, pass, &status);
      mote_progress_update(&progress, i + 1);
    }
  }
  return status;
}

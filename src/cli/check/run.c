#include "cli/check/check.h"

#include "base/hash.h"
#include "base/path.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

/* Files checked between printings. Only their reports are held, so memory stays bounded. */
enum { BATCH_SIZE = 128 };

typedef struct batch {
  const mote_check *check;
  const mote_found *found;
  size_t first; /* of the files */
  mote_cost_sheet sheets[BATCH_SIZE];
  bool loaded[BATCH_SIZE];
  mote_report *reports[BATCH_SIZE];
  bool writable[BATCH_SIZE]; /* asked only of a file that has something to fix */
} batch;

/* Hashes of what has been printed: a fault in a shared file is met by all that extend it. */
typedef struct printed_set {
  uint64_t *slots;
  size_t count, capacity;
} printed_set;

static uint64_t *slot_for(const printed_set *set, uint64_t hash) {
  size_t index = hash % set->capacity;
  while (set->slots[index] && set->slots[index] != hash) {
    index = (index + 1) % set->capacity;
  }
  return &set->slots[index];
}

static void grow(printed_set *set) {
  size_t capacity = set->capacity * 2 + 255;
  printed_set larger = {mote_heap_array(capacity, sizeof(uint64_t)), set->count, capacity};
  for (size_t i = 0; i < set->capacity; i++) {
    *slot_for(&larger, set->slots[i]) = set->slots[i];
  }
  free(set->slots);
  *set = larger;
}

static bool is_new(printed_set *set, const mote_diagnostic *diagnostic) {
  if (set->count * 2 >= set->capacity) {
    grow(set);
  }
  mote_arena arena = {0};
  const char *path = mote_path_normalise(&arena, diagnostic->file);
  if (!path) {
    mote_heap_exhausted();
  }
  uint64_t hash = mote_hash64((uint64_t)diagnostic->line, (uint64_t)diagnostic->column << 32);
  hash = mote_hash_bytes(hash, path, strlen(path));
  hash = mote_hash_bytes(hash, diagnostic->message, strlen(diagnostic->message)) | 1;
  mote_arena_destroy(&arena);
  uint64_t *slot = slot_for(set, hash);
  bool first = !*slot;
  set->count += first;
  *slot = hash;
  return first;
}

mote_rules mote_check_rules(const mote_check *check, const mote_found *found, size_t index) {
  mote_rules rules = mote_project_rules(found->owners[index], check->profile);
  mote_rules_overlay(&rules, &check->flags);
  return rules;
}

static bool can_be_fixed(const mote_found *found, size_t file, const mote_document *document) {
  const mote_source *source = document->json.source;
  for (size_t i = 0; source && i < mote_report_count(document->report); i++) {
    if (mote_report_entry(document->report, i)->fix) {
      return !mote_found_refusal(
          found, file, mote_recognise(found->files.items[file], source->text, source->length));
    }
  }
  return false;
}

static void check_one(void *context, int index) {
  batch *work = context;
  const mote_check *check = work->check;
  size_t file = work->first + (size_t)index;
  mote_document *document = mote_document_load(work->found->files.items[file], &check->load);
  if (!document) {
    mote_heap_exhausted();
  }
  mote_rules rules = mote_check_rules(check, work->found, file);
  mote_lint_and_measure(document, &rules, check->reports_costs ? &work->sheets[index] : NULL);
  work->loaded[index] = document->effect != NULL;
  work->writable[index] = can_be_fixed(work->found, file, document);
  work->reports[index] = document->report;
  document->report = NULL;
  mote_document_destroy(document);
}

static void print_report(const mote_check *check, const mote_report *report, bool writable,
                         printed_set *printed, mote_check_totals *totals, mote_json_stream *json) {
  for (size_t i = 0; i < mote_report_count(report); i++) {
    const mote_entry *entry = mote_report_entry(report, i);
    if (is_new(printed, &entry->diagnostic)) {
      mote_entry shown = *entry;
      shown.fix = writable ? entry->fix : NULL;
      mote_check_print_entry(check, &shown, json);
      totals->errors += entry->diagnostic.severity == MOTE_SEVERITY_ERROR;
      totals->warnings += entry->diagnostic.severity == MOTE_SEVERITY_WARNING;
      totals->fixable += shown.fix != NULL;
    }
  }
  totals->flawed_files += mote_report_count(report) > 0;
}

mote_check_totals mote_check_files(const mote_check *check, const mote_found *found) {
  const mote_strings *files = &found->files;
  mote_check_totals totals = {.found = found};
  printed_set printed = {0};
  mote_json_stream json;
  mote_progress progress = mote_progress_begin("checking", files->count);
  mote_check_print_start(check, found, &json);
  for (size_t i = 0; i < found->project_count; i++) {
    print_report(check, found->projects[i]->report, false, &printed, &totals, &json);
    if (check->watch) {
      mote_watch_add(check->watch, found->projects[i]->path);
    }
  }
  for (size_t done = 0; done < files->count; done += BATCH_SIZE) {
    int count = files->count - done < BATCH_SIZE ? (int)(files->count - done) : BATCH_SIZE;
    batch work = {.check = check, .found = found, .first = done};
    mote_pool_run(check->pool, check_one, &work, count);
    for (int i = 0; i < count; i++) {
      print_report(check, work.reports[i], work.writable[i], &printed, &totals, &json);
      if (check->reports_costs) {
        mote_cost_report_add(&totals.costs, files->items[done + (size_t)i],
                             work.loaded[i] ? &work.sheets[i] : NULL, work.reports[i]);
      }
      if (check->watch) {
        mote_watch_add_report(check->watch, work.reports[i]);
      }
      mote_report_destroy(work.reports[i]);
    }
    mote_progress_update(&progress, done + (size_t)count);
  }
  mote_progress_clear();
  mote_check_print_end(check, &totals, &json);
  free(printed.slots);
  return totals;
}

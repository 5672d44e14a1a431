#include "viewer/model/library.h"

#include "base/hash.h"
#include "lint/lint.h"
#include "os/background.h"
#include "os/platform.h"
#include "project/find.h"
#include "project/watch.h"

#include <stdlib.h>
#include <string.h>

#define SCAN_INTERVAL 0.7
#define REST_FOR_WORK 100 /* however large the folders, scanning takes a hundredth of the time */
#define FOCUS_DELAY 0.25  /* keeps the checks out of the way of the reload itself */
#define CHECKING_SECONDS 0.2

typedef struct record {
  mote_listed listed;
  mote_watch *watch;           /* on every file that its last load tried */
  const mote_project *project; /* from the last search, or NULL */
  uint64_t project_hash;       /* of its path */
  bool stale;                  /* it needs checking again */
} record;

/* The window says which paths to list and which file is open. The thread keeps a record for each
 * effect under those paths, and leaves a new listing for the window after each change. */
struct mote_library {
  mote_load_options options;
  const char *profile;
  void (*wake)(void);
  mote_background background;

  /* Shared, under the lock. */
  mote_strings roots;
  char *focus;
  double scan_at;
  mote_listing listing;
  bool has_listing, refocused;

  /* The thread's own. */
  mote_found found;
  record *records;
  size_t record_count;
  mote_loaded *linted;
};

void mote_listing_clear(mote_listing *listing) {
  for (size_t i = 0; i < listing->count; i++) {
    free(listing->items[i].path);
  }
  free(listing->items);
  mote_loaded_assign(&listing->linted, NULL);
  *listing = (mote_listing){0};
}

static void summarise(record *file, const mote_document *document) {
  mote_listed *listed = &file->listed;
  const char *summary = document->effect ? document->effect->description : "";
  *listed = (mote_listed){.path = listed->path, .checked = true};
  for (size_t i = 0; i < mote_report_count(document->report); i++) {
    const mote_diagnostic *found = mote_report_diagnostic(document->report, i);
    if (found->severity == MOTE_SEVERITY_WARNING) {
      listed->warnings++;
    } else if (listed->errors++ == 0) {
      summary = found->message;
    }
  }
  snprintf(listed->summary, sizeof listed->summary, "%s", summary);
}

/* The panels list one report for an effect, so its project's first error goes there too. */
static void add_project_error(const mote_project *project, mote_report *report) {
  const mote_entry *error = mote_report_entry(project->report, 0);
  mote_entry *entry = mote_report_add_file(report, error->code, project->path, "line %d: %s",
                                           error->diagnostic.line, error->diagnostic.message);
  mote_entry_help(entry, "%s",
                  *error->diagnostic.help ? error->diagnostic.help : "run `mote check`");
}

static void check(mote_library *library, record *file, bool in_focus) {
  mote_watch_begin(file->watch);
  mote_watch_add(file->watch, file->listed.path);
  mote_loaded *loaded = NULL;
  mote_loaded_assign(&loaded,
                     mote_loaded_wrap(mote_document_load(file->listed.path, &library->options)));
  const mote_document *document = loaded->document;
  mote_watch_add_report(file->watch, document->report);
  if (file->project) {
    mote_watch_add(file->watch, file->project->path);
  }
  mote_watch_end(file->watch);
  file->stale = false;
  if (file->project && mote_project_is_broken(file->project)) {
    add_project_error(file->project, document->report);
  }
  mote_rules rules = mote_project_rules(file->project, library->profile);
  mote_lint(document, &rules);
  summarise(file, document);
  if (in_focus) {
    mote_loaded_assign(&library->linted, loaded);
  }
  mote_loaded_assign(&loaded, NULL);
}

static void drop_records(mote_library *library) {
  for (size_t i = 0; i < library->record_count; i++) {
    free(library->records[i].listed.path);
    mote_watch_destroy(library->records[i].watch);
  }
  free(library->records);
}

/* The search starts at `hint`, since the order seldom changes. */
static record *find(const mote_library *library, const char *path, size_t hint) {
  for (size_t i = 0; path && i < library->record_count; i++) {
    record *file = &library->records[(hint + i) % library->record_count];
    if (file->listed.path && strcmp(file->listed.path, path) == 0) {
      return file;
    }
  }
  return NULL;
}

/* Returns whether files have come or gone. */
static bool scan(mote_library *library, const mote_strings *roots) {
  mote_find_effects((const char *const *)roots->items, roots->count, true, &library->found);
  const mote_strings found = library->found.files;
  record *records = mote_heap_array(found.count + 1, sizeof *records);
  bool changed = found.count != library->record_count;
  for (size_t i = 0; i < found.count; i++) {
    record *known = find(library, found.items[i], i);
    if (known) {
      records[i] = *known;
      *known = (record){0};
    } else {
      records[i] = (record){.listed.path = mote_heap_format("%s", found.items[i]),
                            .watch = mote_watch_create(),
                            .stale = true};
      changed = true;
    }
    const mote_project *project = library->found.owners[i];
    uint64_t hash = project ? mote_hash_bytes(1, project->path, strlen(project->path)) : 0;
    records[i].stale |= hash != records[i].project_hash;
    records[i].project_hash = hash;
    records[i].project = project;
    records[i].stale |=
        mote_watch_poll(records[i].watch, mote_clock_seconds()) == MOTE_WATCH_CHANGED;
  }
  drop_records(library);
  library->records = records;
  library->record_count = found.count;
  return changed;
}

static void publish(mote_library *library) {
  mote_listing listing = {.items = mote_heap_array(library->record_count + 1, sizeof(mote_listed)),
                          .count = library->record_count};
  for (size_t i = 0; i < listing.count; i++) {
    listing.items[i] = library->records[i].listed;
    listing.items[i].path = mote_heap_format("%s", listing.items[i].path);
  }
  mote_lock_acquire(&library->background.lock);
  mote_loaded_assign(&listing.linted, library->refocused ? NULL : library->linted);
  mote_listing_clear(&library->listing);
  library->listing = listing;
  library->has_listing = true;
  mote_lock_release(&library->background.lock);
  library->wake();
}

/* Checks for a short while, and returns whether it checked anything. */
static bool check_some(mote_library *library, const char *focus, bool refocused) {
  record *focused = find(library, focus, 0);
  bool worked = focused && (refocused || focused->stale);
  if (worked) {
    check(library, focused, true);
  }
  double until = mote_clock_seconds() + CHECKING_SECONDS;
  for (size_t i = 0; i < library->record_count && mote_clock_seconds() < until; i++) {
    if (library->records[i].stale) {
      check(library, &library->records[i], false);
      worked = true;
    }
  }
  return worked;
}

/* Called, and returns, with the lock held. */
static void scan_and_check(mote_library *library) {
  mote_strings roots = {0};
  for (size_t i = 0; i < library->roots.count; i++) {
    mote_strings_add(&roots, library->roots.items[i]);
  }
  char *focus = mote_heap_format("%s", library->focus ? library->focus : "");
  bool refocused = library->refocused;
  library->refocused = false;
  library->scan_at = INFINITY;
  mote_lock_release(&library->background.lock);

  if (refocused) {
    mote_loaded_assign(&library->linted, NULL);
  }
  double began = mote_clock_thread_seconds();
  if (scan(library, &roots)) {
    publish(library);
  }
  double rest = fmax(SCAN_INTERVAL, (mote_clock_thread_seconds() - began) * REST_FOR_WORK);
  if (check_some(library, focus, refocused)) {
    publish(library);
    rest = CHECKING_SECONDS / 2;
  }
  mote_strings_clear(&roots);
  free(focus);

  mote_lock_acquire(&library->background.lock);
  library->scan_at = fmin(library->scan_at, mote_clock_seconds() + rest);
}

static void run(void *context) {
  mote_library *library = context;
  mote_lock_acquire(&library->background.lock);
  while (!library->background.stopping) {
    double wait = library->scan_at - mote_clock_seconds();
    if (wait > 0) {
      mote_lock_wait_for(&library->background.lock, wait);
    } else {
      scan_and_check(library);
    }
  }
  mote_lock_release(&library->background.lock);
}

mote_library *mote_library_start(const mote_load_options *options, const char *profile,
                                 void (*wake)(void)) {
  mote_library *library = mote_heap_array(1, sizeof *library);
  *library = (mote_library){.options = *options, .profile = profile, .wake = wake};
  mote_background_init(&library->background);
  if (!mote_background_start(&library->background, run, library)) {
    mote_heap_exhausted();
  }
  return library;
}

void mote_library_stop(mote_library *library) {
  mote_background_stop(&library->background);
  drop_records(library);
  mote_loaded_assign(&library->linted, NULL);
  mote_listing_clear(&library->listing);
  mote_strings_clear(&library->roots);
  mote_found_clear(&library->found);
  free(library->focus);
  free(library);
}

void mote_library_add(mote_library *library, const char *path) {
  mote_lock_acquire(&library->background.lock);
  mote_strings_add(&library->roots, path);
  library->scan_at = 0;
  mote_lock_wake_all(&library->background.lock);
  mote_lock_release(&library->background.lock);
}

void mote_library_focus(mote_library *library, const char *path) {
  mote_lock_acquire(&library->background.lock);
  free(library->focus);
  library->focus = mote_heap_format("%s", path);
  library->refocused = true;
  library->scan_at = mote_clock_seconds() + FOCUS_DELAY;
  mote_lock_wake_all(&library->background.lock);
  mote_lock_release(&library->background.lock);
}

bool mote_library_collect(mote_library *library, mote_listing *listing) {
  mote_lock_acquire(&library->background.lock);
  bool has_listing = library->has_listing;
  if (has_listing) {
    mote_listing_clear(listing);
    *listing = library->listing;
    library->listing = (mote_listing){0};
    library->has_listing = false;
  }
  mote_lock_release(&library->background.lock);
  return has_listing;
}

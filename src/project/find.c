#include "project/find.h"

#include "os/platform.h"
#include "os/terminal.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct identity {
  uint64_t device, inode;
  bool used;
} identity;

typedef struct search {
  mote_strings *found;
  identity *seen; /* open addressing */
  size_t seen_count, seen_capacity;
  bool quiet;
  int status;
} search;

static identity *slot_of(identity *table, size_t capacity, identity key) {
  size_t index = (size_t)((key.inode * 0x9E3779B97F4A7C15U) >> 32) % capacity;
  while (table[index].used &&
         (table[index].inode != key.inode || table[index].device != key.device)) {
    index = (index + 1) % capacity;
  }
  return &table[index];
}

static bool is_first_visit(search *state, mote_disk_entry entry) {
  if (state->seen_count * 2 >= state->seen_capacity) {
    size_t capacity = state->seen_capacity * 4 + 64;
    identity *table = mote_heap_array(capacity, sizeof *table);
    for (size_t i = 0; i < state->seen_capacity; i++) {
      if (state->seen[i].used) {
        *slot_of(table, capacity, state->seen[i]) = state->seen[i];
      }
    }
    free(state->seen);
    state->seen = table;
    state->seen_capacity = capacity;
  }
  identity key = {entry.device, entry.inode, true};
  identity *slot = slot_of(state->seen, state->seen_capacity, key);
  bool first = !slot->used || entry.inode == 0; /* some network drives number nothing */
  state->seen_count += !slot->used;
  *slot = key;
  return first;
}

static bool ends_with(const char *name, const char *lower_case_end) {
  size_t length = strlen(name);
  size_t end_length = strlen(lower_case_end);
  for (size_t i = 1; i <= end_length; i++) {
    if (i > length || tolower((unsigned char)name[length - i]) != lower_case_end[end_length - i]) {
      return false;
    }
  }
  return true;
}

/* Most backups, such as "a.json~", "#a.json#" and "a.json.bak", fail on their ending. */
static bool is_effect_name(const char *name) {
  static const char *const skipped[] = {".schema.json", ".sheet.json", ".bak.json", ".orig.json",
                                        "~.json"};
  for (size_t i = 0; i < sizeof skipped / sizeof skipped[0]; i++) {
    if (ends_with(name, skipped[i])) {
      return false;
    }
  }
  return name[0] != '~' && strcmp(name, "schema.json") != 0 &&
         (ends_with(name, ".json") || ends_with(name, ".jsonc"));
}

static void complain(search *state, int status, const char *path) {
  if (!state->quiet) {
    mote_fail(status, "cannot read %s: %s", path, strerror(errno));
  }
  state->status = status > state->status ? status : state->status;
}

static void collect_name(void *names, const char *name) {
  if (name[0] != '.') {
    mote_strings_add(names, name);
  }
}

static void search_folder(search *state, const char *folder) {
  mote_strings names = {0};
  if (!mote_folder_list(folder, collect_name, &names)) {
    complain(state, MOTE_EXIT_FAILED, folder);
  }
  mote_strings_sort(&names);
  const char *prefix = strcmp(folder, ".") == 0 ? "" : folder;
  const char *separator = !*prefix || ends_with(folder, "/") ? "" : "/";
  for (size_t i = 0; i < names.count; i++) {
    char *path = mote_heap_format("%s%s%s", prefix, separator, names.items[i]);
    mote_disk_entry entry = mote_entry_at(path);
    if (entry.kind == MOTE_ENTRY_FOLDER) {
      if (is_first_visit(state, entry)) {
        search_folder(state, path);
      }
    } else if (entry.kind != MOTE_ENTRY_OTHER && is_effect_name(names.items[i]) &&
               is_first_visit(state, entry)) {
      mote_strings_add(state->found, path); /* a broken link too, for the loader to report */
    }
    free(path);
  }
  mote_strings_clear(&names);
}

int mote_find_effects(const char *const *paths, size_t count, bool quiet, mote_strings *found) {
  search state = {.found = found, .quiet = quiet};
  for (size_t i = 0; i < count; i++) {
    mote_disk_entry entry = mote_entry_at(paths[i]);
    if (entry.kind == MOTE_ENTRY_MISSING) {
      complain(&state, errno == EACCES ? MOTE_EXIT_FAILED : MOTE_EXIT_MISUSE, paths[i]);
    } else if (!is_first_visit(&state, entry)) {
      continue;
    } else if (entry.kind == MOTE_ENTRY_FOLDER) {
      search_folder(&state, paths[i]);
    } else {
      mote_strings_add(found, paths[i]);
    }
  }
  free(state.seen);
  if (state.status != MOTE_EXIT_OK || found->count > 0) {
    return state.status;
  }
  if (!quiet) {
    mote_fail(MOTE_EXIT_FAILED, "no effect files (*.json) in %s",
              count == 1 ? paths[0] : "these paths");
  }
  return MOTE_EXIT_FAILED;
}

#include "project/find.h"

#include "base/hash.h"
#include "base/path.h"
#include "os/platform.h"
#include "os/terminal.h"
#include "project/file_kind.h"
#include "project/paths.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A file or folder that a search has met, under whatever name. */
typedef struct visit {
  uint64_t device, inode;
  uint64_t stamp; /* of a file when it was judged; 0 if it was not */
  bool used, is_other;
} visit;

typedef struct mote_visits {
  visit *slots; /* open addressing */
  size_t count, capacity;
} mote_visits;

typedef struct search {
  mote_found *found;
  const mote_visits *earlier; /* of the search before this, or NULL */
  bool quiet, every_name;
  bool named_project; /* a project file is among the paths, as it may be in a commit hook */
  int status;
} search;

/* Where a search is, as a project file sees it. */
typedef struct whereabouts {
  const mote_project *project; /* or NULL */
  const char *way;             /* from its folder */
} whereabouts;

static visit *slot_of(const mote_visits *visits, uint64_t device, uint64_t inode) {
  visit *slots = visits->slots;
  size_t index = (size_t)((inode * 0x9E3779B97F4A7C15U) >> 32) % visits->capacity;
  while (slots[index].used && (slots[index].inode != inode || slots[index].device != device)) {
    index = (index + 1) % visits->capacity;
  }
  return &slots[index];
}

static void grow(mote_visits *visits) {
  size_t capacity = visits->capacity * 4 + 64;
  mote_visits larger = {mote_heap_array(capacity, sizeof(visit)), visits->count, capacity};
  for (size_t i = 0; i < visits->capacity; i++) {
    const visit *old = &visits->slots[i];
    if (old->used) {
      *slot_of(&larger, old->device, old->inode) = *old;
    }
  }
  free(visits->slots);
  *visits = larger;
}

/* Where every name counts, a file is told apart by its name and not by its inode. */
static mote_disk_entry entry_at(const search *state, const char *path) {
  mote_disk_entry entry = mote_entry_at(path);
  if (state->every_name && entry.kind == MOTE_ENTRY_FILE) {
    mote_arena arena = {0};
    const char *name = mote_path_real(&arena, path);
    entry.inode = mote_hash_bytes(entry.inode, name, strlen(name));
    mote_arena_destroy(&arena);
  }
  return entry;
}

/* NULL if this search has been there. */
static visit *first_visit(search *state, mote_disk_entry entry) {
  mote_visits *visits = state->found->visits;
  if (visits->count * 2 >= visits->capacity) {
    grow(visits);
  }
  visit *slot = slot_of(visits, entry.device, entry.inode);
  if (slot->used && entry.inode != 0) { /* some network drives number nothing */
    return NULL;
  }
  visits->count += !slot->used;
  *slot = (visit){.device = entry.device, .inode = entry.inode, .used = true};
  return slot;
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
static bool is_json_name(const char *name) {
  static const char *const skipped[] = {".schema.json", ".bak.json", ".orig.json", "~.json"};
  for (size_t i = 0; i < sizeof skipped / sizeof skipped[0]; i++) {
    if (ends_with(name, skipped[i])) {
      return false;
    }
  }
  return name[0] != '~' && strcmp(name, "schema.json") != 0 &&
         (ends_with(name, ".json") || ends_with(name, ".jsonc"));
}

/* Where package managers, and people, keep the work of others. */
static bool is_dependency_folder(const char *name) {
  static const char *const names[] = {
      "node_modules", "bower_components", "jspm_packages", "PackageCache", "site-packages",
      "Pods",         "vcpkg_installed",  "_deps",         "vendor",       "third_party",
      "third-party",  "thirdparty",       "3rdparty"};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    if (mote_equal_ignoring_case(name, names[i])) {
      return true;
    }
  }
  return false;
}

static void judge_file(const search *state, const char *path, mote_disk_entry entry, visit *file) {
  file->stamp =
      mote_hash64(mote_hash64(entry.size, (uint64_t)entry.modified_ns), (uint64_t)entry.changed_ns);
  file->stamp = mote_hash_bytes(file->stamp, path, strlen(path)) | 1;
  const visit *before = state->earlier && state->earlier->capacity
                            ? slot_of(state->earlier, entry.device, entry.inode)
                            : NULL;
  file->is_other = before && before->stamp == file->stamp
                       ? before->is_other
                       : ends_with(path, ".sheet.json") || mote_is_plainly_other(path);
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

/* Reads each project file once. */
static const mote_project *project_at(mote_found *found, const char *path) {
  for (size_t i = 0; i < found->project_count; i++) {
    if (strcmp(found->projects[i]->path, path) == 0) {
      return found->projects[i];
    }
  }
  found->projects = mote_heap_grow(found->projects, found->project_count, sizeof(mote_project *));
  return found->projects[found->project_count++] = mote_project_load(path, NULL);
}

static const mote_project *project_above(mote_found *found, const char *folder) {
  char *path = mote_project_locate(folder);
  const mote_project *project = path ? project_at(found, path) : NULL;
  free(path);
  return project;
}

static void add_file(mote_found *found, const char *path, const mote_project *project) {
  found->owners = mote_heap_grow(found->owners, found->files.count, sizeof(mote_project *));
  found->owners[found->files.count] = project;
  mote_strings_add(&found->files, path);
}

/* A broken link is taken too, for the loader to report. */
static void consider_file(search *state, const char *path, mote_disk_entry entry, whereabouts at) {
  mote_found *found = state->found;
  if (mote_file_kind_of(path) == MOTE_FILE_IMAGE && !mote_project_excludes(at.project, at.way)) {
    mote_strings_add(&found->images, path);
  }
  if (entry.kind == MOTE_ENTRY_OTHER || !is_json_name(mote_path_name(path))) {
    return;
  }
  if (!mote_project_includes(at.project, at.way)) {
    mote_strings_add(&found->excluded, path);
    return;
  }
  visit *file = first_visit(state, entry);
  if (file) {
    judge_file(state, path, entry, file);
    if (file->is_other) {
      mote_strings_add(&found->skipped_files, path);
    } else {
      add_file(found, path, at.project);
    }
  }
}

static void search_folder(search *state, const char *folder, whereabouts here);

/* A project file of its own takes the place of any above it. */
static void enter_folder(search *state, const char *path, whereabouts at) {
  char *own = mote_heap_format("%s/" MOTE_PROJECT_FILE, path);
  char *way = mote_heap_format("%s/", at.way);
  search_folder(state, path,
                mote_entry_at(own).kind == MOTE_ENTRY_FILE
                    ? (whereabouts){project_at(state->found, own), ""}
                    : (whereabouts){at.project, way});
  free(way);
  free(own);
}

static void search_folder(search *state, const char *folder, whereabouts here) {
  mote_strings names = {0};
  if (!mote_folder_list(folder, collect_name, &names)) {
    complain(state, MOTE_EXIT_FAILED, folder);
  }
  mote_strings_sort(&names);
  const char *prefix = strcmp(folder, ".") == 0 ? "" : folder;
  bool is_drive = mote_path_root_length(folder) == 2 && strcmp(folder + 1, ":") == 0;
  const char *separator = !*prefix || ends_with(folder, "/") || is_drive ? "" : "/";
  for (size_t i = 0; i < names.count; i++) {
    char *path = mote_heap_format("%s%s%s", prefix, separator, names.items[i]);
    mote_disk_entry entry = entry_at(state, path);
    char *way = mote_heap_format("%s%s", here.way, names.items[i]);
    if (entry.kind != MOTE_ENTRY_FOLDER) {
      consider_file(state, path, entry, (whereabouts){here.project, way});
    } else if (mote_project_excludes(here.project, way)) {
      mote_strings_add(&state->found->excluded, path);
    } else if (is_dependency_folder(names.items[i])) {
      mote_strings_add(&state->found->skipped_folders, path);
    } else if (first_visit(state, entry)) {
      enter_folder(state, path, (whereabouts){here.project, way});
    }
    free(way);
    free(path);
  }
  mote_strings_clear(&names);
}

static void search_path(search *state, const char *path) {
  mote_disk_entry entry = entry_at(state, path);
  if (entry.kind == MOTE_ENTRY_MISSING) {
    complain(state, errno == EACCES ? MOTE_EXIT_FAILED : MOTE_EXIT_MISUSE, path);
    return;
  }
  char *real = mote_real_path(path);
  if (real) {
    mote_strings_add(&state->found->roots, real);
    free(real);
  }
  bool first = first_visit(state, entry) != NULL;
  if (entry.kind == MOTE_ENTRY_FOLDER) {
    const mote_project *project = project_above(state->found, path);
    char *way = mote_project_way_to(project, path);
    if (first) {
      search_folder(state, path, (whereabouts){project, way});
    }
    free(way);
    return;
  }
  int length = (int)(mote_path_name(path) - path);
  char *folder = mote_heap_format("%.*s.", length, path);
  const mote_project *project = project_above(state->found, folder);
  free(folder);
  if (strcmp(path + length, MOTE_PROJECT_FILE) == 0) {
    state->named_project = true;
    return;
  }
  visit *file = slot_of(state->found->visits, entry.device, entry.inode);
  if (first || file->is_other) { /* naming a file overrules the walk that skipped it */
    file->stamp = 0;
    file->is_other = false;
    add_file(state->found, path, project);
  }
}

static int find(search state, const char *const *paths, size_t count) {
  mote_found *found = state.found, earlier = *found;
  *found = (mote_found){.visits = mote_heap_array(1, sizeof(mote_visits))};
  state.earlier = earlier.visits;
  for (size_t i = 0; i < count; i++) {
    search_path(&state, paths[i]);
  }
  mote_found_clear(&earlier);
  if (state.status != MOTE_EXIT_OK || found->files.count > 0 || state.named_project) {
    return state.status;
  }
  if (!state.quiet) {
    mote_text skipped = {0};
    mote_found_add_skipped(found, &skipped);
    mote_fail(MOTE_EXIT_FAILED, "no effect files (*.json) in %s%s",
              count == 1 ? paths[0] : "these paths", mote_text_string(&skipped));
    mote_text_destroy(&skipped);
  }
  return MOTE_EXIT_FAILED;
}

int mote_find_effects(const char *const *paths, size_t count, bool quiet, mote_found *found) {
  return find((search){found, .quiet = quiet}, paths, count);
}

int mote_find_every_name(const char *const *paths, size_t count, bool quiet, mote_found *found) {
  return find((search){found, .quiet = quiet, .every_name = true}, paths, count);
}

void mote_found_clear(mote_found *found) {
  mote_strings_clear(&found->files);
  mote_strings_clear(&found->skipped_files);
  mote_strings_clear(&found->skipped_folders);
  mote_strings_clear(&found->excluded);
  mote_strings_clear(&found->images);
  mote_strings_clear(&found->roots);
  for (size_t i = 0; i < found->project_count; i++) {
    mote_project_destroy(found->projects[i]);
  }
  free(found->projects);
  free(found->owners);
  if (found->visits) {
    free(found->visits->slots);
  }
  free(found->visits);
  *found = (mote_found){0};
}

int mote_found_print_project_errors(const mote_found *found) {
  int status = MOTE_EXIT_OK;
  for (size_t i = 0; i < found->project_count; i++) {
    mote_print_report(stderr, found->projects[i]->report);
    status = mote_project_is_broken(found->projects[i]) ? MOTE_EXIT_FAILED : status;
  }
  return status;
}

int mote_found_check_profile(const mote_found *found, const char *profile) {
  for (size_t i = 0; i < found->files.count; i++) {
    const mote_project *project = found->owners[i];
    char *problem = mote_project_is_broken(project) ? NULL : mote_project_lacks(project, profile);
    if (problem) {
      mote_fail(MOTE_EXIT_MISUSE, "--profile: for %s, %s", found->files.items[i], problem);
      free(problem);
      return MOTE_EXIT_MISUSE;
    }
  }
  return MOTE_EXIT_OK;
}

/* Whether the way down from a root to a file leads into no dependency folder. */
static bool is_own_part(const char *way) {
  bool own = true;
  for (const char *slash = strchr(way, '/'); slash && own; slash = strchr(way, '/')) {
    char *name = mote_heap_format("%.*s", (int)(slash - way), way);
    own = !is_dependency_folder(name);
    free(name);
    way = slash + 1;
  }
  return own;
}

static bool is_within_roots(const mote_found *found, const char *path) {
  char *real = mote_real_path(path);
  bool within = false;
  for (size_t i = 0; real && i < found->roots.count && !within; i++) {
    const char *root = found->roots.items[i];
    const char *way = mote_starts_with(real, root) ? real + strlen(root) : NULL;
    within = way && (!*way || *way == '/' || mote_ends_with(root, "/")) && is_own_part(way);
  }
  free(real);
  return within;
}

const char *mote_found_refusal(const mote_found *found, size_t index, mote_verdict verdict) {
  if (mote_project_is_broken(found->owners[index])) {
    return "its project file has errors, and may have been meant to exclude it";
  }
  if (verdict == MOTE_VERDICT_OTHER) {
    return "it is not an effect";
  }
  if (verdict == MOTE_VERDICT_DOUBTFUL) {
    return "it may not be an effect; if it is, mend its unknown keys, and give it a \"$schema\" "
           "that leads to effect.schema.json";
  }
  return is_within_roots(found, found->files.items[index])
             ? NULL
             : "a link leads to it from the folder that was searched; name the file itself";
}

void mote_found_add_skipped(const mote_found *found, mote_text *summary) {
  size_t files = found->skipped_files.count, folders = found->skipped_folders.count;
  if (files) {
    mote_text_printf(summary, "; skipped %zu other JSON file%s", files, files == 1 ? "" : "s");
  }
  if (folders) {
    mote_text_printf(summary, "%s %zu dependency folder%s", files ? " and" : "; skipped", folders,
                     folders == 1 ? "" : "s");
  }
  size_t excluded = found->excluded.count;
  if (excluded) {
    mote_text_printf(summary, "; " MOTE_PROJECT_FILE " leaves out %zu path%s", excluded,
                     excluded == 1 ? "" : "s");
  }
}

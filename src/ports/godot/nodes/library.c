#include "ports/godot/nodes/library.h"

#include "mote/mote_assets.h"
#include "ports/godot/nodes/settings.h"
#include "ports/godot/nodes/sounds.h"

#include <stdlib.h>
#include <string.h>

/* So many effects stay loaded with no node, so that a one-shot does not load at every shot. */
enum { MOST_UNUSED = 64 };

static mote_library_entry *entries; /* the latest to be asked for comes first */

static mote_effect *load(mote_library_entry *entry) {
  mote_files_forget(&entry->files);
  mote_report_destroy(entry->report);
  entry->files.only_project = mote_files_in_project(entry->path);
  mote_load_options options = mote_assets_load_options();
  options.allocator = mote_engine_allocator;
  options.user = &entry->files;
  options.read_file = mote_files_read;
  options.read_file_only = true;
  options.load_sound = mote_sounds_load;
  mote_effect *effect = mote_effect_load(entry->path, &options, &entry->report);
  entry->broken = !effect;
  entry->printed = false;
  return effect;
}

mote_library_entry *mote_library_find(const char *file) {
  if (!*file) {
    return NULL;
  }
  char *path = mote_files_resolve(file);
  mote_library_entry **link = &entries;
  while (*link && strcmp((*link)->path, path) != 0) {
    link = &(*link)->next;
  }
  mote_library_entry *entry = *link;
  if (entry) {
    *link = entry->next;
    free(path);
  } else {
    entry = gd_allocate(sizeof *entry);
    entry->path = path;
    entry->effect = load(entry);
  }
  entry->next = entries;
  return entries = entry;
}

static char *describe(const mote_library_entry *entry, const mote_diagnostic *d) {
  const char *file = *d->file ? d->file : entry->path;
  char *place =
      d->line > 0 ? gd_format("%s:%d:%d", file, d->line, d->column) : gd_format("%s", file);
  char *line =
      gd_format("%s: %s: %s%s%s", place, d->severity == MOTE_SEVERITY_ERROR ? "error" : "warning",
                d->message, *d->help ? "\n" : "", d->help);
  char *restored = mote_files_restore_schemes(line);
  free(place);
  free(line);
  return restored;
}

void mote_library_add_problems(const mote_library_entry *entry, gd_PackedStringArray *lines) {
  for (size_t i = 0; i < mote_report_count(entry->report); i++) {
    char *line = describe(entry, mote_report_diagnostic(entry->report, i));
    gd_PackedStringArray_append(lines, line);
    free(line);
  }
}

void mote_library_print_problems(mote_library_entry *entry) {
  bool wanted = !entry->printed && !mote_settings.in_editor;
  entry->printed = true;
  for (size_t i = 0; wanted && i < mote_report_count(entry->report); i++) {
    const mote_diagnostic *diagnostic = mote_report_diagnostic(entry->report, i);
    if (diagnostic->severity == MOTE_SEVERITY_ERROR) {
      char *line = describe(entry, diagnostic);
      gd_error(line);
      free(line);
    }
  }
}

static void drop(mote_library_entry **link) {
  mote_library_entry *entry = *link;
  *link = entry->next;
  mote_effect_release(entry->effect);
  mote_report_destroy(entry->report);
  mote_files_forget(&entry->files);
  free(entry->path);
  free(entry);
}

static void reload(mote_library_entry *entry, mote_library_listener *reloaded) {
  mote_effect *old = entry->effect, *fresh = load(entry);
  entry->effect = fresh ? fresh : old;
  reloaded(entry, old);
  if (fresh) {
    mote_effect_release(old);
  }
}

void mote_library_check(mote_library_listener *reloaded) {
  /* Only the editor's own program runs a project from loose files. */
  bool project_can_change = gd_OS_has_feature("editor");
  int unused = 0;
  for (mote_library_entry **link = &entries; *link;) {
    mote_library_entry *entry = *link;
    bool changed =
        (project_can_change || !entry->files.only_project) && mote_files_changed(&entry->files);
    if (!entry->users && (changed || ++unused > MOST_UNUSED)) {
      drop(link);
      continue;
    }
    if (changed) {
      reload(entry, reloaded);
    }
    link = &entry->next;
  }
}

void mote_library_clear(void) {
  while (entries) {
    drop(&entries);
  }
}

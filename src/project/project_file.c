#include "project/project_file.h"

#include "base/path.h"
#include "os/platform.h"
#include "project/glob.h"

#include <stdlib.h>
#include <string.h>

static char *needed(char *text) {
  if (!text) {
    mote_heap_exhausted();
  }
  return text;
}

char *mote_project_locate(const char *folder) {
  mote_arena arena = {0};
  char *real = mote_real_path(folder);
  const char *found = NULL;
  for (const char *at = real, *below = ""; at && !found && strcmp(at, below) != 0;
       below = at, at = needed(mote_path_folder(&arena, at))) {
    const char *path = needed(mote_path_join(&arena, at, MOTE_PROJECT_FILE));
    found = mote_entry_at(path).kind == MOTE_ENTRY_FILE ? path : NULL;
  }
  char *here = found && !mote_path_is_absolute(folder) ? mote_real_path(".") : NULL;
  found = here ? needed(mote_path_relative(&arena, here, found)) : found;
  char *path = found ? mote_heap_format("%s", found) : NULL;
  free(here);
  free(real);
  mote_arena_destroy(&arena);
  return path;
}

mote_project *mote_project_of(const char *file) {
  mote_arena arena = {0};
  char *path = mote_project_locate(needed(mote_path_folder(&arena, file)));
  mote_project *project = path ? mote_project_load(path, NULL) : NULL;
  free(path);
  mote_arena_destroy(&arena);
  return project;
}

void mote_project_destroy(mote_project *project) {
  if (project) {
    mote_report_destroy(project->report);
    mote_strings_clear(&project->include);
    mote_strings_clear(&project->exclude);
    mote_arena_destroy(&project->arena);
    free(project->profiles);
    free(project);
  }
}

bool mote_project_is_broken(const mote_project *project) {
  return project && mote_report_count(project->report) > 0;
}

char *mote_project_way_to(const mote_project *project, const char *folder) {
  char *real = project ? mote_real_path(folder) : NULL;
  const char *rest =
      real && mote_starts_with(real, project->folder) ? real + strlen(project->folder) : "";
  rest += *rest == '/';
  char *way = mote_heap_format("%s%s", rest, *rest ? "/" : "");
  free(real);
  return way;
}

static bool any_matches(const mote_strings *patterns, const char *way) {
  for (size_t i = 0; i < patterns->count; i++) {
    if (mote_glob_matches(patterns->items[i], way)) {
      return true;
    }
  }
  return false;
}

bool mote_project_excludes(const mote_project *project, const char *way) {
  return project && any_matches(&project->exclude, way);
}

bool mote_project_includes(const mote_project *project, const char *way) {
  return !mote_project_excludes(project, way) &&
         (!project || !project->include.count || any_matches(&project->include, way));
}

bool mote_project_covers(const mote_project *project, const char *file) {
  mote_arena arena = {0};
  char *folder = mote_project_way_to(project, needed(mote_path_folder(&arena, file)));
  bool covered = mote_project_includes(
      project, needed(mote_arena_printf(&arena, "%s%s", folder, mote_path_name(file))));
  free(folder);
  mote_arena_destroy(&arena);
  return covered;
}

static const mote_profile *find_profile(const mote_project *project, const char *name) {
  for (size_t i = 0; project && name && i < project->profile_count; i++) {
    if (strcmp(project->profiles[i].name, name) == 0) {
      return &project->profiles[i];
    }
  }
  return NULL;
}

mote_rules mote_project_rules(const mote_project *project, const char *profile) {
  mote_rules rules = project ? project->rules : mote_rules_none();
  const mote_profile *chosen = find_profile(project, profile);
  if (chosen) {
    mote_rules_overlay(&rules, &chosen->rules);
  }
  return rules;
}

char *mote_project_lacks(const mote_project *project, const char *profile) {
  if (!profile || find_profile(project, profile)) {
    return NULL;
  }
  if (!project) {
    return mote_heap_format("there is no " MOTE_PROJECT_FILE " to take the profile \"%s\" from",
                            profile);
  }
  mote_text names = {0};
  for (size_t i = 0; i < project->profile_count; i++) {
    mote_text_printf(&names, "%s%s", i ? ", " : "", project->profiles[i].name);
  }
  char *message = mote_heap_format("%s has no profile \"%s\"; it has %s", project->path, profile,
                                   names.length ? names.data : "none");
  mote_text_destroy(&names);
  return message;
}

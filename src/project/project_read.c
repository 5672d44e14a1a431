/* Reads a project file, and explains its mistakes. */
#include "project/project_file.h"

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "effect/fields.h"
#include "os/platform.h"
#include "project/glob.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
  mote_project *project;
  mote_json json;
} reader;

#define REPORT(r, code, item, ...)                                                                 \
  mote_json_report((r)->project->report, MOTE_CODE_##code, &(r)->json, item, __VA_ARGS__)

static const char *name_of(const reader *r, const cJSON *item) {
  const cJSON *named = item->string ? item : mote_json_parent(&r->json, item);
  return named ? named->string : MOTE_PROJECT_FILE;
}

static bool expect(const reader *r, const cJSON *item, bool fits, const char *kind) {
  if (!fits) {
    REPORT(r, WRONG_TYPE, item, "%s\"%s\" must be %s, not %s",
           item->string || item == r->json.root ? "" : "each item of ", name_of(r, item), kind,
           mote_json_kind_name(item));
  }
  return fits;
}

/* The first child, or NULL if there is none or the value is of another kind. */
static const cJSON *members_of(const reader *r, const cJSON *item) {
  return expect(r, item, cJSON_IsObject(item), "an object") ? item->child : NULL;
}

static const cJSON *items_of(const reader *r, const cJSON *item) {
  return expect(r, item, cJSON_IsArray(item), "a list") ? item->child : NULL;
}

/* The index of a member's key, or -1 after an error. */
static int key_of(const reader *r, const cJSON *member, const char *const *keys, size_t count) {
  mote_text all = {0};
  for (size_t i = 0; i < count; i++) {
    if (strcmp(member->string, keys[i]) == 0) {
      return (int)i;
    }
  }
  for (size_t i = 0; i < count; i++) {
    mote_text_printf(&all, "%s%s", i ? ", " : "", keys[i]);
  }
  const char *closest = mote_closest_word(member->string, keys, count);
  mote_entry *entry = mote_json_report_key(r->project->report, MOTE_CODE_UNKNOWN_KEY, &r->json,
                                           member, "unknown key \"%s\"", member->string);
  mote_entry_help(entry, closest ? "the closest key is \"%s\"" : "the keys here are %s",
                  closest ? closest : mote_text_string(&all));
  mote_text_destroy(&all);
  return -1;
}

static void read_number(const reader *r, const cJSON *item, double most, double *number) {
  if (!expect(r, item, cJSON_IsNumber(item), "a number")) {
    return;
  }
  if (item->valuedouble < 0 || item->valuedouble > most) {
    REPORT(r, OUT_OF_RANGE, item, "\"%s\" is %s, but must be from 0 to %s", item->string,
           mote_number_double(item->valuedouble).text, mote_number_double(most).text);
  } else {
    *number = item->valuedouble;
  }
}

static void read_budget(const reader *r, const cJSON *budget, const char *setter,
                        mote_rules *rules) {
  const char *keys[MOTE_MEASURE_COUNT + 1];
  for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
    keys[i] = mote_budget_table.fields[i].key;
  }
  for (const cJSON *member = members_of(r, budget); member; member = member->next) {
    int key = key_of(r, member, keys, MOTE_COUNT_OF(keys));
    if (key == MOTE_MEASURE_COUNT) {
      read_number(r, member, mote_budget_table.fields[key].max, &rules->budget.speed);
    } else if (key >= 0) {
      read_number(r, member, mote_budget_table.fields[key].max, &rules->budget.most[key]);
      rules->setters[key] = setter;
    }
  }
}

static void read_patterns(const reader *r, const cJSON *list, mote_strings *patterns) {
  for (const cJSON *item = items_of(r, list); item; item = item->next) {
    if (expect(r, item, cJSON_IsString(item), "text")) {
      const char *problem = mote_glob_problem(item->valuestring);
      if (problem) {
        REPORT(r, UNKNOWN_VALUE, item, "%s", problem);
      } else {
        mote_strings_add(patterns, item->valuestring);
      }
    }
  }
}

static void read_ignored(const reader *r, const cJSON *list) {
  for (const cJSON *item = items_of(r, list); item; item = item->next) {
    char *problem = expect(r, item, cJSON_IsString(item), "text")
                        ? mote_rules_ignore(&r->project->rules, item->valuestring)
                        : NULL;
    if (problem) {
      REPORT(r, UNKNOWN_VALUE, item, "%s", problem);
    }
    free(problem);
  }
}

static void read_profile(const reader *r, const cJSON *object) {
  static const char *const keys[] = {"budget", "quality"};
  mote_project *project = r->project;
  mote_profile profile = {object->string, mote_rules_none()};
  for (const cJSON *member = members_of(r, object); member; member = member->next) {
    int key = key_of(r, member, keys, MOTE_COUNT_OF(keys));
    if (key == 0) {
      read_budget(r, member, mote_arena_printf(&project->arena, "the profile \"%s\"", profile.name),
                  &profile.rules);
    } else if (key == 1) {
      read_number(r, member, 1, &profile.rules.quality);
    }
  }
  project->profiles = mote_heap_grow(project->profiles, project->profile_count, sizeof profile);
  project->profiles[project->profile_count++] = profile;
}

static void read_root(const reader *r) {
  enum { INCLUDE, EXCLUDE, IGNORE, BUDGET, PROFILES, SCHEMA };
  static const char *const keys[] = {"include", "exclude",  "ignore",
                                     "budget",  "profiles", "$schema"};
  mote_project *project = r->project;
  for (const cJSON *member = members_of(r, r->json.root); member; member = member->next) {
    switch (key_of(r, member, keys, MOTE_COUNT_OF(keys))) {
    case INCLUDE: read_patterns(r, member, &project->include); break;
    case EXCLUDE: read_patterns(r, member, &project->exclude); break;
    case IGNORE: read_ignored(r, member); break;
    case BUDGET: read_budget(r, member, "the project", &project->rules); break;
    case PROFILES:
      for (const cJSON *profile = members_of(r, member); profile; profile = profile->next) {
        read_profile(r, profile);
      }
      break;
    case SCHEMA: expect(r, member, cJSON_IsString(member), "text"); break;
    default: break;
    }
  }
}

static void read_text(mote_project *project, const void *text, size_t size) {
  reader r = {project,
              mote_json_parse(&project->arena, project->path, text, size, project->report)};
  if (r.json.root) {
    read_root(&r);
  }
  mote_report_sort(project->report);
}

mote_project *mote_project_load(const char *path, const char *text) {
  mote_project *project = mote_heap_array(1, sizeof *project);
  const char *folder = mote_path_folder(&project->arena, path);
  char *real = folder ? mote_real_path(folder) : NULL;
  project->path = mote_arena_string(&project->arena, path);
  project->folder = real ? mote_arena_string(&project->arena, real) : folder;
  project->report = mote_report_create(NULL);
  project->rules = mote_rules_none();
  free(real);
  if (project->arena.failed || !project->report) {
    mote_heap_exhausted();
  }
  mote_file file = {.data = text, .size = text ? strlen(text) : 0};
  mote_asset_error error = {0};
  if (text || mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &file, &error)) {
    read_text(project, file.data, file.size);
    mote_file_release(&file);
  } else {
    mote_report_add_file(project->report, MOTE_CODE_UNREADABLE_FILE, path, "cannot read it: %s",
                         error.message);
  }
  return project;
}

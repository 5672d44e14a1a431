#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/diff/diff.h"
#include "cli/ruin.h"
#include "edit/values.h"
#include "lint/lint.h"
#include "os/output.h"
#include "os/platform.h"
#include "project/find.h"
#include "project/load.h"

#include <stdlib.h>
#include <string.h>

/* As diff(1) has them. */
enum { SAME = 0, DIFFERENT = 1, TROUBLE = 2 };

typedef struct settings {
  const char *output, *as;
  mote_pair size;
  double time, duration;
} settings;

static const settings defaults = {.size = {400, 400}, .time = NAN, .duration = NAN};

static const mote_option options[] = {
    {"output", MOTE_PATH(settings, output, "OUT"), .letter = 'o',
     .help = "if they differ, draw them side by side: a .png, .gif or .webp, with %s for the name"},
    {"as", MOTE_PATH(settings, as, "PATH"),
     .help = "read both as if they were this file, so that copies made by git find their textures"},
    {"size", MOTE_PAIR(settings, size, "WxH", 16, 4096), .help = "of each side (default 400x400)"},
    {"time", MOTE_NUMBER(settings, time, "T", 0, MOTE_LATEST_TIME), .letter = 't',
     .help = "the instant of a still, or the start of an animation"},
    {"duration", MOTE_NUMBER(settings, duration, "D", 0, 60),
     .help = "the seconds of an animation (default: the effect's length, up to 6)"},
    {0}};

typedef struct comparison {
  const settings *chosen;
  const mote_play *play;
  mote_load_options load;
  mote_arena arena;
} comparison;

static int worse(int a, int b) { return a > b ? a : b; }

/* git passes this for a file that one side does not have. */
static bool is_nothing(const char *path) {
  return !path || strcmp(path, "/dev/null") == 0 || mote_equal_ignoring_case(path, "nul");
}

/* NULL after saying why. */
static mote_document *load(const comparison *c, const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &file, &error)) {
    mote_fail(TROUBLE, "cannot read %s: %s", path, error.message);
    return NULL;
  }
  mote_document *document = mote_document_load_memory(
      file.data, file.size, c->chosen->as ? c->chosen->as : path, &c->load);
  mote_file_release(&file);
  if (!document) {
    mote_heap_exhausted();
  }
  if (!document->effect) {
    mote_print_report(stderr, document->report);
    mote_fail(TROUBLE, "cannot compare %s, since it has errors", path);
    mote_document_destroy(document);
    return NULL;
  }
  return document;
}

static const char *amount(comparison *c, mote_measure measure, double cost) {
  bool whole = mote_measure_field(measure)->flags & MOTE_FIELD_WHOLE;
  return mote_keep_format(&c->arena, "%s",
                          cost == INFINITY ? "endless"
                          : whole          ? mote_number_double(ceil(cost)).text
                                           : mote_number_rounded(cost, 3).text);
}

static void add_costs(comparison *c, mote_document *const documents[2], mote_text *out) {
  mote_rules rules = mote_rules_none();
  mote_cost_sheet sheets[2] = {0};
  rules.quality = c->play->quality;
  for (int side = 0; side < 2; side++) {
    if (documents[side]) {
      mote_lint_and_measure(documents[side], &rules, &sheets[side]);
    }
  }
  bool any = false;
  for (mote_measure i = 0; i < MOTE_MEASURE_COUNT; i++) {
    double before = sheets[MOTE_OLD].costs[i], after = sheets[MOTE_NEW].costs[i];
    if (strcmp(amount(c, i, before), amount(c, i, after)) != 0) {
      mote_text_printf(out, "%s  %-28s%s -> %s", any ? "" : "costs\n", mote_measure_field(i)->key,
                       amount(c, i, before), amount(c, i, after));
      if (before > 0 && after > 0 && isfinite(before + after) && fabs(after / before - 1) > 0.005) {
        mote_text_printf(out, " (%+.0f%%)", 100 * (after / before - 1));
      }
      mote_text_add(out, "\n");
      any = true;
    }
  }
  mote_text_add(out, any ? "" : "costs: no change\n");
}

static bool is_input(const mote_document *document, const char *path) {
  mote_disk_entry output = mote_entry_at(path);
  for (size_t i = 0; document && output.inode && i < mote_report_path_count(document->report);
       i++) {
    mote_disk_entry input = mote_entry_at(mote_report_path(document->report, i));
    if (input.inode == output.inode && input.device == output.device) {
      return true;
    }
  }
  return false;
}

/* Only ".json" is dropped, so that a.jsonc has a picture of its own. A "/" makes folders. */
static const char *picture_path(comparison *c, const char *name) {
  const char *pattern = c->chosen->output, *mark = strstr(pattern, "%s");
  size_t length = strlen(name) - (mote_ends_with(name, ".json") ? strlen(".json") : 0);
  return mark ? mote_keep_format(&c->arena, "%.*s%.*s%s", (int)(mark - pattern), pattern,
                                 (int)length, name, mark + 2)
              : pattern;
}

static int draw(comparison *c, mote_document *const documents[2], const char *name) {
  const settings *chosen = c->chosen;
  mote_diff_picture picture = {picture_path(c, name), chosen->size.first, chosen->size.second,
                               chosen->time, chosen->duration};
  mote_effect *effects[2];
  for (int side = 0; side < 2; side++) {
    effects[side] = documents[side] ? documents[side]->effect : NULL;
    if (is_input(documents[side], picture.path)) {
      return mote_fail(TROUBLE, "%s is a texture of this effect; name another output",
                       picture.path);
    }
    if (effects[side]) {
      mote_warn_of_ruin(name, effects[side], c->play);
    }
  }
  return mote_diff_draw(effects, c->play, &picture) == MOTE_EXIT_OK ? DIFFERENT : TROUBLE;
}

static int describe(comparison *c, mote_document *const documents[2], const char *name,
                    bool titled) {
  mote_text out = {0};
  bool differs = !documents[0] || !documents[1];
  if (differs) {
    mote_text_add(&out, documents[MOTE_NEW] ? "the effect is new\n" : "the effect is removed\n");
  } else {
    differs = mote_diff_changes((const mote_document *const *)documents, &c->load, &out);
  }
  if (differs) {
    add_costs(c, documents, &out);
    if (titled) {
      mote_print_text(stdout, mote_keep_format(&c->arena, "=== %s", name));
      putchar('\n');
    }
    printf("%s%s", mote_text_string(&out), titled ? "\n" : "");
    fflush(stdout);
  }
  mote_text_destroy(&out);
  return !differs ? SAME : c->chosen->output ? draw(c, documents, name) : DIFFERENT;
}

static int compare_files(comparison *c, const char *const paths[2], const char *name, bool titled) {
  mote_document *documents[2] = {0};
  int status = SAME;
  for (int side = 0; side < 2; side++) {
    documents[side] = is_nothing(paths[side]) ? NULL : load(c, paths[side]);
    status = is_nothing(paths[side]) || documents[side] ? status : TROUBLE;
  }
  if (status == SAME && (documents[0] || documents[1])) {
    status = describe(c, documents, name, titled);
  }
  mote_document_destroy(documents[0]);
  mote_document_destroy(documents[1]);
  return status;
}

static const char *within(comparison *c, const char *folder, const char *name) {
  const char *path = mote_path_join(&c->arena, folder, name);
  return path && mote_entry_at(path).kind != MOTE_ENTRY_MISSING ? path : NULL;
}

static int compare_folders(comparison *c, const char *const folders[2]) {
  mote_strings names = {0};
  int status = SAME;
  for (int side = 0; side < 2; side++) {
    mote_found found = {0};
    mote_find_every_name(&folders[side], 1, true, &found);
    status = mote_found_print_project_errors(&found) == MOTE_EXIT_OK ? status : TROUBLE;
    for (size_t i = 0; i < found.files.count; i++) {
      mote_strings_add(&names, mote_path_relative(&c->arena, folders[side], found.files.items[i]));
    }
    mote_found_clear(&found);
  }
  if (!names.count) {
    status = mote_fail(TROUBLE, "there are no effect files in either folder");
  }
  mote_strings_sort(&names);
  for (size_t i = 0; i < names.count; i++) {
    const char *name = names.items[i];
    if (i == 0 || strcmp(name, names.items[i - 1]) != 0) {
      const char *paths[] = {within(c, folders[0], name), within(c, folders[1], name)};
      status = worse(status, compare_files(c, paths, name, true));
    }
  }
  mote_strings_clear(&names);
  return status;
}

static const char *find_misuse(const settings *chosen, int folders) {
  return folders == 1                          ? "name two files or two folders"
         : folders && chosen->as               ? "--as is for two files"
         : !chosen->output                     ? NULL
         : !mote_diff_can_draw(chosen->output) ? "the output's name must end in .png, .gif or .webp"
         : folders && !strstr(chosen->output, "%s") ? "folders give a picture for each effect: put "
                                                      "%s in the output's name, as in review/%s.gif"
                                                    : NULL;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  const char *const *paths = arguments->operands;
  int folders = (mote_entry_at(paths[0]).kind == MOTE_ENTRY_FOLDER) +
                (mote_entry_at(paths[1]).kind == MOTE_ENTRY_FOLDER);
  for (int side = 0; side < 2; side++) {
    if (!is_nothing(paths[side]) && mote_entry_at(paths[side]).kind == MOTE_ENTRY_MISSING) {
      return mote_fail(TROUBLE, "cannot read %s: there is no such file or folder", paths[side]);
    }
  }
  const char *misuse = find_misuse(chosen, folders);
  if (misuse) {
    return mote_fail(TROUBLE, "%s", misuse);
  }
  comparison c = {chosen, &arguments->play, .load = mote_default_load_options()};
  mote_asset_cache *cache = mote_load_cache_create();
  mote_asset_hooks(&c.load, cache);
  c.load.load_stage = true;
  const char *name = chosen->as ? chosen->as : mote_path_name(paths[!is_nothing(paths[MOTE_NEW])]);
  int status = folders ? compare_folders(&c, paths) : compare_files(&c, paths, name, chosen->as);
  if (status == SAME) {
    mote_say("%s%sno change", chosen->as ? chosen->as : "", chosen->as ? ": " : "");
  }
  mote_arena_destroy(&c.arena);
  mote_asset_cache_destroy(cache);
  return status;
}

const mote_command mote_command_diff = {
    .name = "diff",
    .usage = "OLD NEW",
    .summary = "say what an edit really changed, and what it does to the costs",
    .description =
        "Compares two effects, or two folders of them, after `extends` and defaults. Comments, "
        "layout and other ways of writing the same value are no change, and a texture with new "
        "contents is one.\n"
        "Exits with 0 if nothing has changed, 1 if something has, and 2 if they cannot be "
        "compared.",
    .example = "mote diff fire.json hotter.json -o review.gif\n"
               "mote diff ../main/effects effects -o review/%s.webp\n"
               "git difftool -y -x 'mote diff --as \"$BASE\"' -- effects",
    .min_operands = 2,
    .max_operands = 2,
    .plays = true,
    MOTE_SETTINGS(options, defaults),
    .run = run};

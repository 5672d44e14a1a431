#include "asset/assets.h"
#include "cli/check/check.h"
#include "cli/command.h"
#include "os/platform.h"
#include "project/find.h"
#include "project/load.h"

#include <stdlib.h>
#include <string.h>

typedef struct settings {
  int format, threads;
  bool strict, fix, watch, show_skipped, report;
  mote_strings ignore;
  const char *profile;
  double quality;
  mote_budget budget;
} settings;

static const settings defaults = {
    .quality = NAN,
    .budget.most = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY}};
static const char *const formats[] = {"text", "json", "github", "sarif", NULL};

#define LIMIT(measure, name)                                                                       \
  MOTE_NUMBER(settings, budget.most[MOTE_MEASURE_##measure], name, 0, 1e12)

static const mote_option options[] = {
    {"format", MOTE_CHOICE(settings, format, formats), .help = "how to print; text by default"},
    {"strict", MOTE_FLAG(settings, strict), .help = "fail on warnings too"},
    {"fix", MOTE_FLAG(settings, fix),
     .help = "mend the mistakes that have only one cure, in what is plainly an effect"},
    {"watch", MOTE_FLAG(settings, watch), .help = "check again whenever a file is saved"},
    {"show-skipped", MOTE_FLAG(settings, show_skipped),
     .help = "name the files and folders that were passed over"},
    {"ignore", MOTE_LIST(settings, ignore, "CODE"),
     .help = "leave out a warning or budget; repeat it, or part codes with commas"},
    {"report", MOTE_FLAG(settings, report),
     .help = "list each effect's costs, worst first, and the images that none of them uses"},
    {"profile", MOTE_TEXT(settings, profile, "NAME"), .help = "use a profile of .mote.json"},
    {"quality", MOTE_NUMBER(settings, quality, "Q", 0, 1),
     .help = "measure costs at this quality; the profile's, or 1, by default"},
    {"max-particles", LIMIT(PARTICLES, "N"),
     .help = "fail an effect with more particles alive at once"},
    {"max-overdraw", LIMIT(OVERDRAW, "X"),
     .help = "fail an effect that covers its picture more times"},
    {"max-draw-calls", LIMIT(DRAW_CALLS, "N"), .help = "fail one that takes more in a frame"},
    {"max-triangles", LIMIT(TRIANGLES, "N"), .help = "fail one that draws more in a frame"},
    {"max-texture-size", LIMIT(TEXTURE_SIZE, "N"), .help = "fail one with a wider or taller image"},
    {"max-texture-memory", LIMIT(TEXTURE_MEMORY, "MIB"),
     .help = "fail one whose textures take more"},
    {"max-texture-reads", LIMIT(TEXTURE_READS, "N"),
     .help = "fail one that reads textures more often for a pixel"},
    {"threads", MOTE_INTEGER(settings, threads, "N", 1, 256),
     .help = "files checked at once; one for each processor by default"},
    {0}};

static int ignore_codes(mote_check *check, const mote_strings *lists) {
  int status = MOTE_EXIT_OK;
  for (size_t i = 0; i < lists->count; i++) {
    for (const char *at = lists->items[i]; *at && status == MOTE_EXIT_OK;) {
      int length = (int)strcspn(at, ", ");
      char *name = mote_heap_format("%.*s", length, at);
      char *problem = mote_rules_ignore(&check->flags, name);
      status = problem ? mote_fail(MOTE_EXIT_MISUSE, "--ignore: %s", problem) : MOTE_EXIT_OK;
      free(problem);
      free(name);
      at += length;
      at += strspn(at, ", ");
    }
  }
  return status;
}

static int worse(int a, int b) { return a > b ? a : b; }

static void show_skipped(const mote_strings *paths, const char *why) {
  for (size_t i = 0; i < paths->count; i++) {
    mote_say("skipped %s: %s", paths->items[i], why);
  }
}

/* Leaves in `found` what the paths stood for. */
static int check_paths(const mote_arguments *arguments, const mote_check *check,
                       mote_found *found) {
  const settings *chosen = arguments->settings;
  int status = mote_find_effects(arguments->operands, arguments->operand_count, false, found);
  if (chosen->show_skipped) {
    show_skipped(&found->skipped_folders, "it holds dependencies");
    show_skipped(&found->skipped_files, "it is not an effect");
    show_skipped(&found->excluded, MOTE_PROJECT_FILE " leaves it out");
  }
  if (mote_found_check_profile(found, check->profile) != MOTE_EXIT_OK) {
    return MOTE_EXIT_MISUSE;
  }
  if (chosen->fix) {
    status = worse(status, mote_check_fix_files(check, found));
  }
  mote_check_totals totals = mote_check_files(check, found);
  bool failed = totals.errors || (chosen->strict && totals.warnings);
  return worse(status, failed ? MOTE_EXIT_FAILED : MOTE_EXIT_OK);
}

static bool has_other_files(const mote_arguments *arguments, mote_found *found) {
  mote_strings before = found->files;
  size_t projects = found->project_count;
  found->files = (mote_strings){0};
  mote_find_effects(arguments->operands, arguments->operand_count, true, found);
  bool differs = found->files.count != before.count || found->project_count != projects;
  for (size_t i = 0; i < before.count && !differs; i++) {
    differs = strcmp(found->files.items[i], before.items[i]) != 0;
  }
  mote_strings_clear(&before);
  return differs;
}

/* Rests in proportion to what looking costs, so that a huge folder does not busy a processor. */
static void wait_for_save(const mote_arguments *arguments, mote_watch *watch, mote_found *found) {
  bool saving = false;
  while (!mote_interrupted()) {
    double began = mote_clock_seconds();
    mote_watch_event event = mote_watch_poll(watch, began);
    saving |= event == MOTE_WATCH_CHANGED;
    if (event == MOTE_WATCH_SETTLED) {
      return;
    }
    if (!saving && has_other_files(arguments, found)) {
      mote_clock_sleep(MOTE_WATCH_PATIENCE); /* a new file may still be half written */
      return;
    }
    mote_clock_sleep(fmin(0.1 + 10 * (mote_clock_seconds() - began), 2));
  }
}

static int watch_paths(const mote_arguments *arguments, mote_check *check) {
  check->watch = mote_watch_create();
  mote_interrupt_catch();
  int status = MOTE_EXIT_OK;
  for (bool first = true; !mote_interrupted(); first = false) {
    mote_found found = {0};
    mote_watch_begin(check->watch);
    status = check_paths(arguments, check, &found);
    mote_watch_end(check->watch);
    bool misused = first && status == MOTE_EXIT_MISUSE;
    if (!misused) {
      mote_say("watching for changes; Ctrl+C stops");
      wait_for_save(arguments, check->watch, &found);
    }
    mote_found_clear(&found);
    if (misused) {
      break;
    }
    mote_say("%s", "");
  }
  mote_watch_destroy(check->watch);
  return status;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_check check = {.format = (mote_check_format)chosen->format,
                      .flags = {.budget = chosen->budget, .quality = chosen->quality},
                      .profile = chosen->profile,
                      .reports_costs = chosen->report,
                      .load = mote_default_load_options()};
  int status = ignore_codes(&check, &chosen->ignore);
  if (status != MOTE_EXIT_OK) {
    return status;
  }
  mote_asset_cache *cache = mote_load_cache_create();
  if (!chosen->watch) {
    mote_asset_cache_trust_paths(cache);
  }
  mote_asset_hooks(&check.load, cache);
  check.load.load_stage = true;
  check.pool = mote_pool_create(chosen->threads);
  mote_found found = {0};
  status = chosen->watch ? watch_paths(arguments, &check) : check_paths(arguments, &check, &found);
  mote_found_clear(&found);
  mote_pool_destroy(check.pool);
  mote_asset_cache_destroy(cache);
  return status;
}

const mote_command mote_command_check = {
    .name = "check",
    .usage = "PATH...",
    .summary = "find mistakes in effect files, with no display",
    .description =
        "Checks files, and the *.json files in folders at any depth, less dependency folders and "
        "files that are plainly not effects. Reports every error with its "
        "line and column, then plays each effect briefly to find what is legal but probably not "
        "meant, and holds it to its budgets. The nearest .mote.json above a file adds its rules, "
        "and options win over those. `mote explain CODE` says more about a message.\n"
        "Exits with 0 if there are no errors, 1 if there are, and 2 if a path does not exist.",
    .example = "mote check presets effects\n"
               "mote check --fix presets/hit.json\n"
               "mote check --strict --max-particles 5000 --format github effects\n"
               "mote check --profile mobile --report effects",
    .min_operands = 1,
    .max_operands = MOTE_ANY_NUMBER,
    MOTE_SETTINGS(options, defaults),
    .run = run};

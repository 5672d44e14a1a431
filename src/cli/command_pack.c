#include "base/path.h"
#include "cli/command.h"
#include "project/find.h"
#include "project/gather.h"
#include "project/load.h"

#include <string.h>

typedef struct settings {
  const char *output;
} settings;

static const settings defaults = {0};

static const mote_option options[] = {{"output", MOTE_PATH(settings, output, "DIR"), .letter = 'o',
                                       .required = true, .help = "the folder to fill"},
                                      {0}};

/* A pack that lacks one effect is easy to ship unnoticed, so all are tried before any is copied. */
static int check_all_load(const mote_strings *files, const mote_load_options *load) {
  size_t broken = 0;
  for (size_t i = 0; i < files->count; i++) {
    mote_report *report = NULL;
    mote_effect *effect = mote_effect_load(files->items[i], load, &report);
    if (!effect) {
      mote_print_report(stderr, report);
      broken++;
    }
    mote_effect_release(effect);
    mote_report_destroy(report);
  }
  return broken ? mote_fail(MOTE_EXIT_FAILED, "nothing is packed, since %zu of %zu files %s errors",
                            broken, files->count, broken == 1 ? "has" : "have")
                : MOTE_EXIT_OK;
}

static int pack(const mote_strings *files, const char *folder, const mote_load_options *load) {
  mote_gathering gathering = {.folder = folder, .options = load, .claims = files};
  mote_progress progress = mote_progress_begin("packing", files->count);
  int status = MOTE_EXIT_OK;
  for (size_t i = 0; i < files->count && status == MOTE_EXIT_OK; i++) {
    const char *path = files->items[i], *copy = mote_gather_effect(&gathering, path);
    if (!copy) {
      status = mote_fail(MOTE_EXIT_FAILED, "%s", gathering.error);
      break;
    }
    if (strcmp(mote_path_name(copy), mote_path_name(path)) != 0) {
      mote_warn("%s is packed as %s, since another file has its name", path, copy);
    }
    mote_progress_clear();
    mote_print_text(stdout, mote_path_join(&gathering.arena, folder, copy));
    putchar('\n');
    mote_progress_update(&progress, i + 1);
  }
  if (status == MOTE_EXIT_OK) {
    mote_say("%zu effect%s packed; %zu file%s written", files->count, files->count == 1 ? "" : "s",
             gathering.written.count, gathering.written.count == 1 ? "" : "s");
  }
  mote_gathering_clear(&gathering);
  return status;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_found found = {0};
  int status = mote_find_every_name(arguments->operands, arguments->operand_count, false, &found);
  status = status == MOTE_EXIT_OK ? mote_found_print_project_errors(&found) : status;
  mote_load_options load = mote_default_load_options();
  mote_asset_cache *cache = mote_load_cache_create();
  mote_asset_hooks(&load, cache);
  load.load_stage = true;
  status = status == MOTE_EXIT_OK ? check_all_load(&found.files, &load) : status;
  status = status == MOTE_EXIT_OK ? pack(&found.files, chosen->output, &load) : status;
  mote_asset_cache_destroy(cache);
  mote_found_clear(&found);
  return status;
}

const mote_command mote_command_pack = {
    .name = "pack",
    .usage = "PATH... -o DIR",
    .summary = "gather effects, with all that they name, into a folder that can be moved",
    .description =
        "Copies the effects, and those in folders, with the files that they extend and their "
        "textures, models, sounds and fields. Only the paths in them change. Prints where each "
        "effect went.\n"
        "No file is ever replaced. One that is there already and is the same is shared, and a "
        "different one makes the copy NAME_2. So to pack again after an edit, remove the folder "
        "first.",
    .example = "mote pack effects/campfire.json presets/torch.json -o level_1",
    .min_operands = 1,
    .max_operands = MOTE_ANY_NUMBER,
    MOTE_SETTINGS(options, defaults),
    .run = run};

#include "cli/command.h"

#include "base/path.h"
#include "os/output.h"
#include "os/platform.h"
#include "project/find.h"
#include "project/shipped.h"
#include "viewer/viewer.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define OWN_FOLDER "mote effects"

typedef struct settings {
  double time, target_fps, scale;
  mote_pair size;
  bool paused, no_ui, desktop;
  const char *profile;
} settings;

static const settings defaults = {.size = {1280, 720}};

static const mote_option options[] = {
    {"time", MOTE_NUMBER(settings, time, "T", 0, MOTE_LATEST_TIME), .help = "start at T seconds"},
    {"paused", MOTE_FLAG(settings, paused), .help = "start paused"},
    {"size", MOTE_PAIR(settings, size, "WxH", 16, 16384),
     .help = "the window's size, before the screen's scale (default 1280x720)"},
    {"scale", MOTE_NUMBER(settings, scale, "S", 0.5, 4),
     .help = "enlarge the window and its panels (default: as the screen asks)"},
    {"no-ui", MOTE_FLAG(settings, no_ui), .help = "start with the panels hidden"},
    {"desktop", MOTE_FLAG(settings, desktop),
     .help = "with no PATH, also list \"" OWN_FOLDER "\" in your Documents, and work there"},
    {"profile", MOTE_TEXT(settings, profile, "NAME"),
     .help = "play at the quality of a profile of .mote.json, and check against its budget"},
    {"target-fps", MOTE_NUMBER(settings, target_fps, "N", 1, 1000),
     .help = "lower the quality while frames take longer than 1/N s"},
    {0}};

static void add_shipped(mote_strings *paths, const char *name) {
  char *path = mote_shipped_path(name);
  if (path) {
    mote_strings_add(paths, path);
    free(path);
  }
}

static int view(const mote_arguments *arguments, const char *const *paths, size_t count,
                const char *first, const char *folder) {
  const settings *s = arguments->settings;
  return mote_viewer_run(&(mote_viewer_options){.paths = paths,
                                                .path_count = count,
                                                .first = first,
                                                .folder = folder,
                                                .play = &arguments->play,
                                                .profile = s->profile,
                                                .time = s->time,
                                                .target_fps = s->target_fps,
                                                .scale = s->scale,
                                                .width = s->size.first,
                                                .height = s->size.second,
                                                .paused = s->paused,
                                                .no_ui = s->no_ui});
}

/* A desktop starts a program in a folder that its user never chose, such as the program's own.
 * Gives the path to free, or NULL if the folder cannot be used. */
static char *enter_own_folder(void) {
  char *documents = mote_documents_folder();
  char *folder = documents ? mote_heap_format("%s/" OWN_FOLDER, documents) : NULL;
  bool entered = folder && mote_folders_create(folder) && mote_folder_enter(folder);
  if (folder && !entered) {
    mote_warn("cannot use %s: %s", folder, strerror(errno));
  }
  free(folder);
  free(documents);
  return entered ? mote_real_path(".") : NULL;
}

static int view_shipped(const mote_arguments *arguments) {
  const settings *s = arguments->settings;
  mote_strings paths = {0};
  char *own = s->desktop ? enter_own_folder() : NULL;
  if (own) {
    mote_strings_add(&paths, own);
  }
  add_shipped(&paths, "effects");
  add_shipped(&paths, "presets");
  char *first = mote_shipped_path("effects/campfire.json");
  int status = paths.count
                   ? view(arguments, (const char *const *)paths.items, paths.count, first, own)
                   : mote_fail(MOTE_EXIT_MISUSE,
                               "the shipped effects are not installed; name a file or a folder");
  free(first);
  free(own);
  mote_strings_clear(&paths);
  return status;
}

/* A name like an effect's, in a folder that exists. */
static bool can_be_made(const char *path) {
  mote_arena arena = {0};
  const char *folder = mote_path_folder(&arena, path);
  bool has_folder = folder && mote_entry_at(folder).kind == MOTE_ENTRY_FOLDER;
  mote_arena_destroy(&arena);
  return has_folder && mote_path_is_free(path) &&
         (mote_path_has_extension(path, ".json") || mote_path_has_extension(path, ".jsonc"));
}

static int view_found(const mote_arguments *arguments, const mote_found *found) {
  const settings *s = arguments->settings;
  mote_found_print_project_errors(found);
  int status = mote_found_check_profile(found, s->profile);
  if (status != MOTE_EXIT_OK) {
    return status;
  }
  mote_arguments with_profile = *arguments;
  double quality =
      mote_project_rules(found->files.count ? found->owners[0] : NULL, s->profile).quality;
  if (!arguments->has_quality && !isnan(quality)) {
    with_profile.play.quality = quality;
  }
  const char *first = found->files.count ? found->files.items[0] : NULL;
  return view(&with_profile, arguments->operands, arguments->operand_count, first,
              first ? NULL : arguments->operands[0]);
}

static int run(const mote_arguments *arguments) {
  const char *const *paths = arguments->operands;
  size_t count = arguments->operand_count;
  if (count == 0) {
    return view_shipped(arguments);
  }
  /* To a script a missing file is a mistake, and nobody is there to close the window. */
  if (count == 1 && mote_stream_is_terminal(stderr) && can_be_made(paths[0])) {
    mote_warn("%s does not exist yet; your first edit will make it", paths[0]);
    return view(arguments, paths, count, paths[0], NULL);
  }
  /* An empty folder is worth opening, since new files are noticed. */
  mote_found found = {0};
  bool exist = mote_find_effects(paths, count, true, &found) != MOTE_EXIT_MISUSE;
  int status =
      exist ? view_found(arguments, &found) : mote_find_effects(paths, count, false, &found);
  mote_found_clear(&found);
  return status;
}

const mote_command mote_command_view = {
    .name = "view",
    .usage = "[PATH...]",
    .summary = "play and edit effects in a window that reloads on save",
    .description = "Opens the first effect among the files and folders, and lists the rest. With "
                   "no path it shows the shipped library, and a file that is empty "
                   "starts a new effect. Saving the file, or one that it needs, "
                   "shows the same instant again. Edits in the panels are written into the file. "
                   "Press H in the window for the keys.",
    .example = "mote view effects/campfire.json\nmote view presets --paused --time 1.5",
    .max_operands = MOTE_ANY_NUMBER,
    .plays = true,
    MOTE_SETTINGS(options, defaults),
    .run = run};

#include "base/file.h"
#include "base/path.h"
#include "base/source.h"
#include "cli/command.h"
#include "cli/gallery/page.h"
#include "cli/ruin.h"
#include "effect/document.h"
#include "export/writer.h"
#include "os/output.h"
#include "project/find.h"
#include "project/load.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ANCHOR_LENGTH = 60, MAX_PAGE_BYTES = 1 << 30 };
static const double LONGEST_PREVIEW = 6, PAUSE_AFTER_ONE_SHOT = 0.3;

typedef struct settings {
  const char *output, *title;
  mote_pair size;
  double duration, fps;
  bool force;
} settings;

static const settings defaults = {
    .title = "Effects", .size = {400, 300}, .duration = NAN, .fps = 24};

static const mote_option options[] = {
    {"output", MOTE_PATH(settings, output, "DIR"), .letter = 'o', .required = true,
     .help = "the folder for index.html and the previews"},
    {"title", MOTE_TEXT(settings, title, "TEXT"), .help = "the page's heading (default Effects)"},
    {"size", MOTE_PAIR(settings, size, "WxH", 1, 4096),
     .help = "pixels in each preview (default 400x300)"},
    {"duration", MOTE_NUMBER(settings, duration, "S", 0.001, 600),
     .help = "seconds in each preview (default: what suits the effect, up to 6)"},
    {"fps", MOTE_NUMBER(settings, fps, "F", 1, 60), .help = "frames a second (default 24)"},
    {"force", MOTE_FLAG(settings, force),
     .help = "replace an index.html and previews that are not an earlier gallery's"},
    {0}};

typedef struct gallery {
  const settings *chosen;
  const mote_play *play;
  mote_offscreen offscreen;
  mote_load_options load;
  mote_output page;
  mote_strings anchors, previews;
  mote_strings old_previews; /* those that the page which is being replaced shows */
  size_t broken;
} gallery;

static bool contains(const mote_strings *names, const char *name) {
  for (size_t i = 0; i < names->count; i++) {
    if (strcmp(names->items[i], name) == 0) {
      return true;
    }
  }
  return false;
}

/* A name that is safe in a URL and on any file system, and that no other card has. */
static const char *add_anchor(mote_strings *anchors, const char *path) {
  char stem[MAX_ANCHOR_LENGTH + 1] = {0};
  const char *name = mote_path_name(path);
  for (size_t i = 0; i < MAX_ANCHOR_LENGTH && name + i < mote_path_extension(name); i++) {
    stem[i] =
        (char)(mote_is_letter(name[i]) || mote_is_digit(name[i]) ? mote_to_lower(name[i]) : '_');
  }
  char *anchor = mote_heap_format("%s", stem);
  for (int copy = 2; contains(anchors, anchor); copy++) {
    free(anchor);
    anchor = mote_heap_format("%s-%d", stem, copy);
  }
  mote_strings_add(anchors, anchor);
  free(anchor);
  return anchors->items[anchors->count - 1];
}

static char *preview_path(const gallery *state, const char *name) {
  return mote_heap_format("%s/previews/%s.webp", state->chosen->output, name);
}

static bool may_write_preview(const gallery *state, const char *name) {
  char *path = preview_path(state, name);
  bool ours =
      state->chosen->force || mote_path_is_free(path) || contains(&state->old_previews, name);
  free(path);
  return ours && !contains(&state->previews, name);
}

/* The card's anchor, unless that would replace somebody's picture. */
static const char *add_preview(gallery *state, const char *anchor) {
  char *name = mote_heap_format("%s", anchor);
  for (int copy = 2; !may_write_preview(state, name); copy++) {
    free(name);
    name = mote_heap_format("%s-%d", anchor, copy);
  }
  mote_strings_add(&state->previews, name);
  free(name);
  return state->previews.items[state->previews.count - 1];
}

static int bake_preview(gallery *state, mote_effect *effect, const mote_card *card) {
  const settings *chosen = state->chosen;
  double natural = card->timing.length + (card->timing.endless ? 0 : PAUSE_AFTER_ONE_SHOT);
  double duration = isnan(chosen->duration) ? fmin(natural, LONGEST_PREVIEW) : chosen->duration;
  int frames = (int)fmax(1, round(duration * chosen->fps));
  char *path = preview_path(state, card->preview);
  mote_bake_def def = {.clip = {.effect = effect,
                                .play = state->play,
                                .width = chosen->size.first,
                                .height = chosen->size.second,
                                .supersample = 1,
                                .start = card->timing.settled,
                                .fps = chosen->fps,
                                .frame_count = frames,
                                .loop = card->timing.endless},
                       .writer = &mote_writer_webp,
                       .path = path,
                       .last_frame = frames - 1,
                       .quiet = true};
  int status = mote_bake(&state->offscreen, &def);
  free(path);
  return status;
}

static int add_card(gallery *state, const char *path) {
  mote_document *document = mote_document_load(path, &state->load);
  if (!document) {
    mote_heap_exhausted();
  }
  mote_print_report(stderr, document->report);
  mote_card card = {.path = path,
                    .anchor = add_anchor(&state->anchors, path),
                    .effect = document->effect,
                    .report = document->report,
                    .source = document->json.source ? document->json.source->text : ""};
  int status = MOTE_EXIT_OK;
  if (document->effect) {
    if (!mote_cost_estimate(document->effect, NULL, 1, &card.cost, NULL)) {
      mote_heap_exhausted();
    }
    mote_warn_of_ruin(path, document->effect, state->play);
    card.timing = mote_survey_effect(document->effect, state->play);
    card.preview = add_preview(state, card.anchor);
    status = bake_preview(state, document->effect, &card);
  } else {
    state->broken++;
  }
  mote_page_add(state->page.stream, &card);
  mote_document_destroy(document);
  return status;
}

/* Whether `path` is free or holds an earlier gallery, whose previews are then noted. */
static bool may_write_page(gallery *state, const char *path) {
  mote_file old;
  mote_asset_error error = {0};
  bool ours = mote_file_read(NULL, path, MAX_PAGE_BYTES, &old, &error) &&
              mote_page_read(old.data, &state->old_previews);
  mote_file_release(&old);
  return ours || state->chosen->force || mote_path_is_free(path);
}

static int write_page(gallery *state, const mote_strings *files, const char *path) {
  const settings *chosen = state->chosen;
  if (!may_write_page(state, path)) {
    return mote_fail(MOTE_EXIT_FAILED,
                     "%s is not a gallery; choose another folder with -o, or add --force", path);
  }
  if (!mote_output_open(&state->page, path)) {
    return mote_fail_to_write(path);
  }
  mote_page_begin(state->page.stream, chosen->title, files->count, chosen->size.first,
                  chosen->size.second);
  mote_progress progress = mote_progress_begin("drawing previews", files->count);
  for (size_t i = 0; i < files->count; i++) {
    int status = add_card(state, files->items[i]);
    if (status != MOTE_EXIT_OK) {
      mote_output_discard(&state->page);
      return status;
    }
    mote_progress_update(&progress, i + 1);
  }
  mote_page_end(state->page.stream);
  if (!mote_output_commit(&state->page)) {
    return mote_fail_to_write(path);
  }
  mote_print_text(stdout, path);
  putchar('\n');
  if (state->broken > 0) {
    return mote_fail(MOTE_EXIT_FAILED, "%zu of %zu files could not be shown", state->broken,
                     files->count);
  }
  return MOTE_EXIT_OK;
}

static void print_skipped(const mote_found *found) {
  mote_text skipped = {0};
  mote_found_add_skipped(found, &skipped);
  if (skipped.length) {
    mote_say("%zu file%s found%s", found->files.count, found->files.count == 1 ? "" : "s",
             mote_text_string(&skipped));
  }
  mote_text_destroy(&skipped);
}

static int run(const mote_arguments *arguments) {
  mote_found found = {0};
  int status = mote_find_effects(arguments->operands, arguments->operand_count, false, &found);
  status = status == MOTE_EXIT_OK ? mote_found_print_project_errors(&found) : status;
  if (status == MOTE_EXIT_OK) {
    print_skipped(&found);
    gallery state = {.chosen = arguments->settings,
                     .play = &arguments->play,
                     .load = mote_default_load_options()};
    mote_asset_cache *cache = mote_load_cache_create();
    mote_asset_hooks(&state.load, cache);
    state.load.load_stage = true;
    char *path = mote_heap_format("%s/index.html", state.chosen->output);
    const char *error = mote_offscreen_open(&state.offscreen);
    status =
        error ? mote_fail(MOTE_EXIT_FAILED, "%s", error) : write_page(&state, &found.files, path);
    mote_offscreen_close(&state.offscreen);
    mote_asset_cache_destroy(cache);
    mote_strings_clear(&state.anchors);
    mote_strings_clear(&state.previews);
    mote_strings_clear(&state.old_previews);
    free(path);
  }
  mote_found_clear(&found);
  return status;
}

const mote_command mote_command_gallery = {
    .name = "gallery",
    .usage = "PATH... -o DIR",
    .summary = "write a web page of animated previews",
    .description = "Each card has an effect's name, description, params, cost and source. The page "
                   "needs no server.",
    .example = "mote gallery presets effects -o gallery",
    .min_operands = 1,
    .max_operands = MOTE_ANY_NUMBER,
    MOTE_SETTINGS(options, defaults),
    .run = run};

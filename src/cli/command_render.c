#include "asset/image.h"
#include "base/path.h"
#include "cli/command.h"
#include "export/writer.h"
#include "os/platform.h"
#include "project/load.h"
#include "project/survey.h"

#include <stdlib.h>

enum { MAX_FRAMES = 1000000, MAX_GIF_FPS = 50, MAX_WEBP_SIDE = 16383 };

typedef struct settings {
  const char *output;
  double time, duration, fps;
  mote_pair size, sheet, frames;
  int supersample, backdrop;
  bool loop, transparent, premultiplied, lossless, grid, overdraw;
} settings;

static const settings defaults = {
    .time = NAN, .duration = NAN, .fps = NAN, .frames = {-1, -1}, .supersample = 1};

static const char *const backdrops[] = {[MOTE_BACKDROP_STAGE] = "stage",
                                        [MOTE_BACKDROP_DARK] = "dark",
                                        [MOTE_BACKDROP_LIGHT] = "light",
                                        [MOTE_BACKDROP_CHECKER] = "checker",
                                        NULL};

static const mote_option options[] = {
    {"output", MOTE_PATH(settings, output, "OUT"), .letter = 'o', .required = true,
     .help = "a .png, a .gif, a .webp, or a sequence such as frame_%04d.png"},
    {"time", MOTE_NUMBER(settings, time, "T", 0, MOTE_LATEST_TIME), .letter = 't',
     .help = "the instant of a still (default: its fullest), or where a clip starts (default 0, "
             "or the steady state for a loop), in seconds"},
    {"duration", MOTE_NUMBER(settings, duration, "S", 0.001, 86400),
     .help = "a clip's seconds (default: all of a one-shot, or a cycle of an endless effect)"},
    {"fps", MOTE_NUMBER(settings, fps, "F", 0.01, 1000),
     .help = "frames a second (default 30, or 25 for a GIF)"},
    {"loop", MOTE_FLAG(settings, loop), .help = "make the clip repeat with no seam"},
    {"frames", MOTE_RANGE(settings, frames, "A..B", 0, MAX_FRAMES),
     .help = "write only frames A to B, counted from 0, exactly as the whole run would"},
    {"sheet", MOTE_PAIR(settings, sheet, "CxR", 1, 256),
     .help = "put the frames in one PNG of C columns and R rows, with a JSON atlas beside it"},
    {"size", MOTE_PAIR(settings, size, "WxH", 1, MOTE_IMAGE_MAX_SIDE),
     .help = "pixels in each frame (default 640x480, or 256x256 in a sheet)"},
    {"supersample", MOTE_INTEGER(settings, supersample, "N", 1, 8),
     .help = "draw N times as large and scale down (default 1)"},
    {"transparent", MOTE_FLAG(settings, transparent),
     .help = "the particles alone, with straight alpha"},
    {"premultiplied", MOTE_FLAG(settings, premultiplied),
     .help = "the particles alone, with premultiplied alpha"},
    {"lossless", MOTE_FLAG(settings, lossless), .help = "keep a WebP's pixels exact"},
    {"backdrop", MOTE_CHOICE(settings, backdrop, backdrops),
     .help = "what is behind the effect (default: the stage's background)"},
    {"grid", MOTE_FLAG(settings, grid), .help = "draw the viewer's ground grid"},
    {"overdraw", MOTE_FLAG(settings, overdraw),
     .help = "draw a heat map of how many particles cover each pixel"},
    {0}};

/* NULL for a name that fits none. */
static bool is_numbered(const char *output) {
  char *first = mote_sequence_path(output, 0);
  bool numbered = first != NULL;
  free(first);
  return numbered;
}

static const mote_writer *choose_writer(const settings *chosen) {
  if (mote_path_has_extension(chosen->output, ".gif")) {
    return &mote_writer_gif;
  }
  if (mote_path_has_extension(chosen->output, ".webp")) {
    return &mote_writer_webp;
  }
  if (!mote_path_has_extension(chosen->output, ".png")) {
    return NULL;
  }
  const mote_writer *single = chosen->sheet.first ? &mote_writer_sheet : &mote_writer_still;
  return is_numbered(chosen->output) ? &mote_writer_sequence : single;
}

static const char *find_conflict(const settings *chosen, const mote_writer *writer) {
  bool wants_part = chosen->frames.first >= 0;
  bool wants_clip = !isnan(chosen->duration) || !isnan(chosen->fps) || chosen->loop || wants_part;
  if (!writer) {
    return "the output's name must end in .png, .gif or .webp";
  }
  if (writer != &mote_writer_sequence && is_numbered(chosen->output)) {
    return "only PNG frames are numbered: a .gif or .webp holds the whole clip";
  }
  if (writer == &mote_writer_still && wants_clip) {
    return "one PNG holds one frame: for a clip, name a .gif, a .webp or frame_%04d.png, or add "
           "--sheet CxR";
  }
  if (chosen->sheet.first && (writer != &mote_writer_sheet || wants_part)) {
    return "--sheet writes every frame into one PNG: name a plain .png, and leave out --frames";
  }
  if (writer == &mote_writer_gif && chosen->premultiplied) {
    return "a GIF cannot hold premultiplied alpha: use --transparent, or another kind of file";
  }
  if ((chosen->transparent || chosen->premultiplied) && chosen->backdrop != MOTE_BACKDROP_STAGE) {
    return "a transparent picture has no --backdrop";
  }
  return NULL;
}

static bool is_too_large(int width, int height, int max_side) {
  return width > max_side || height > max_side || (double)width * height > MOTE_IMAGE_MAX_PIXELS;
}

static int plan_picture(const settings *chosen, mote_bake_def *def) {
  bool transparent = chosen->transparent || chosen->premultiplied;
  mote_pair usual = chosen->sheet.first ? (mote_pair){256, 256} : (mote_pair){640, 480};
  mote_pair size = chosen->size.first ? chosen->size : usual;
  def->columns = chosen->sheet.first;
  def->rows = chosen->sheet.second;
  def->premultiplied = chosen->premultiplied;
  def->lossless = chosen->lossless;
  def->clip = (mote_clip_def){.width = size.first,
                              .height = size.second,
                              .supersample = chosen->supersample,
                              .still = def->writer == &mote_writer_still,
                              .loop = chosen->loop,
                              .backdrop = transparent ? MOTE_BACKDROP_TRANSPARENT
                                                      : (mote_paint_backdrop)chosen->backdrop,
                              .grid = chosen->grid,
                              .overdraw = chosen->overdraw};
  int max_side = def->writer == &mote_writer_webp ? MAX_WEBP_SIDE : MOTE_IMAGE_MAX_SIDE;
  if (is_too_large(size.first * chosen->supersample, size.second * chosen->supersample, max_side) ||
      is_too_large(size.first * def->columns, size.second * def->rows, max_side)) {
    return mote_fail(MOTE_EXIT_MISUSE,
                     "the picture is too large: with --sheet and --supersample counted, the limit "
                     "is %d pixels a side and %d million in all",
                     max_side, MOTE_IMAGE_MAX_PIXELS / 1000000);
  }
  return MOTE_EXIT_OK;
}

static double choose_fps(const settings *chosen, const mote_bake_def *def, double duration) {
  bool is_gif = def->writer == &mote_writer_gif;
  if (isnan(chosen->fps)) {
    return def->columns ? def->columns * def->rows / duration : (is_gif ? 25 : 30);
  }
  if (is_gif && chosen->fps > MAX_GIF_FPS) {
    mote_warn("browsers slow down a GIF of over %d frames a second, so this one has %d",
              MAX_GIF_FPS, MAX_GIF_FPS);
    return MAX_GIF_FPS;
  }
  return chosen->fps;
}

static int plan_time(const settings *chosen, mote_bake_def *def) {
  mote_clip_def *clip = &def->clip;
  bool needs_start = isnan(chosen->time) && (clip->still || clip->loop);
  bool needs_duration = isnan(chosen->duration) && !clip->still;
  mote_survey survey = {.length = 1};
  if (needs_start || needs_duration) {
    survey = mote_survey_effect(clip->effect, clip->play);
  }
  double usual_start = clip->still ? survey.fullest : (clip->loop ? survey.settled : 0);
  double duration = isnan(chosen->duration) ? survey.length : chosen->duration;
  clip->start = isnan(chosen->time) ? usual_start : chosen->time;
  clip->fps = choose_fps(chosen, def, duration);
  int cells = def->columns * def->rows;
  double count = clip->still ? 1 : fmax(1, round(duration * clip->fps));
  count = cells && needs_duration ? cells : count;
  if (count > (cells ? cells : MAX_FRAMES)) {
    return mote_fail(MOTE_EXIT_MISUSE, "that is %.0f frames, and %s %d", count,
                     cells ? "the sheet has room for" : "the limit is", cells ? cells : MAX_FRAMES);
  }
  clip->frame_count = (int)count;
  bool whole = chosen->frames.first < 0;
  def->first_frame = whole ? 0 : chosen->frames.first;
  def->last_frame = whole ? clip->frame_count - 1 : chosen->frames.second;
  if (def->last_frame >= clip->frame_count) {
    return mote_fail(MOTE_EXIT_MISUSE, "--frames: %g s at %g frames a second is frames 0..%d",
                     duration, clip->fps, clip->frame_count - 1);
  }
  return MOTE_EXIT_OK;
}

static int compare_entries(const void *left, const void *right) {
  const mote_disk_entry *a = left, *b = right;
  return a->inode != b->inode ? (a->inode > b->inode) - (a->inode < b->inode)
                              : (a->device > b->device) - (a->device < b->device);
}

/* `mote render smoke.json -o smoke.png` is an easy way to lose a painting, and so is rendering
 * smoke_%d.png over the frames of a flipbook. */
static int protect_inputs(const mote_strings *inputs, const mote_bake_def *def) {
  mote_disk_entry *entries = mote_heap_array(inputs->count + 1, sizeof *entries);
  for (size_t i = 0; i < inputs->count; i++) {
    entries[i] = mote_entry_at(inputs->items[i]);
  }
  qsort(entries, inputs->count, sizeof *entries, compare_entries);
  bool numbered = def->writer == &mote_writer_sequence;
  int status = MOTE_EXIT_OK;
  int last = numbered ? def->last_frame : def->first_frame;
  for (int frame = def->first_frame; frame <= last && status == MOTE_EXIT_OK; frame++) {
    char *path =
        numbered ? mote_sequence_path(def->path, frame) : mote_heap_format("%s", def->path);
    mote_disk_entry output = mote_entry_at(path);
    if (output.inode && bsearch(&output, entries, inputs->count, sizeof output, compare_entries)) {
      status = mote_fail(MOTE_EXIT_MISUSE,
                         "%s is a texture of this effect or its stage; name another output", path);
    }
    free(path);
  }
  free(entries);
  return status;
}

static int draw(const mote_bake_def *def) {
  mote_offscreen offscreen;
  const char *error = mote_offscreen_open(&offscreen);
  int status = error ? mote_fail(MOTE_EXIT_FAILED, "%s", error) : mote_bake(&offscreen, def);
  mote_offscreen_close(&offscreen);
  return status;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_bake_def def = {.writer = choose_writer(chosen), .path = chosen->output};
  const char *conflict = find_conflict(chosen, def.writer);
  int status = conflict ? mote_fail(MOTE_EXIT_MISUSE, "%s", conflict) : plan_picture(chosen, &def);
  def.clip.play = &arguments->play;
  mote_strings inputs = {0};
  if (status == MOTE_EXIT_OK) {
    status =
        mote_load_to_play(arguments->operands[0], true, def.clip.play, &def.clip.effect, &inputs);
  }
  if (status == MOTE_EXIT_OK) {
    status = plan_time(chosen, &def);
  }
  if (status == MOTE_EXIT_OK) {
    status = protect_inputs(&inputs, &def);
  }
  if (status == MOTE_EXIT_OK) {
    status = draw(&def);
  }
  mote_strings_clear(&inputs);
  mote_effect_release(def.clip.effect);
  return status;
}

const mote_command mote_command_render = {
    .name = "render",
    .usage = "FILE -o OUT",
    .summary = "draw an effect to a still, an animation or a sprite sheet, with no display",
    .description = "The output's name picks the kind of file. One framing covers a whole clip, "
                   "unless the file's stage has a camera.",
    .example = "mote render fire.json -o fire.png --time 2\n"
               "mote render fire.json -o fire.webp --duration 2 --loop\n"
               "mote render hit.json -o hit_sheet.png --sheet 8x4 --size 128x128 --transparent\n"
               "mote render rain.json -o frames/rain_%04d.png --duration 10 --frames 100..199",
    .min_operands = 1,
    .max_operands = 1,
    .plays = true,
    MOTE_SETTINGS(options, defaults),
    .run = run};

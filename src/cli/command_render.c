#include "asset/image.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/ruin.h"
#include "export/moment.h"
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
  int padding, supersample, backdrop;
  const char *camera, *target, *angle;
  double fov, view_height, zoom;
  mote_bloom_override bloom;
  bool loop, transparent, premultiplied, additive, full_bleed, orthographic;
  bool lossless, grid, overdraw, atomic, progress, dry_run;
} settings;

static const settings defaults = {.time = NAN,
                                  .duration = NAN,
                                  .fps = NAN,
                                  .frames = {-1, -1},
                                  .supersample = 1,
                                  .bloom = {NAN, NAN, NAN}};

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
    {"padding", MOTE_INTEGER(settings, padding, "N", 0, MOTE_IMAGE_MAX_SIDE),
     .help = "keep the effect N pixels from each edge of a frame, whose size stays the same"},
    {"supersample", MOTE_INTEGER(settings, supersample, "N", 1, 8),
     .help = "draw N times as large and scale down (default 1)"},
    {"transparent", MOTE_FLAG(settings, transparent),
     .help = "the particles alone, with straight alpha"},
    {"premultiplied", MOTE_FLAG(settings, premultiplied),
     .help = "the particles alone, with premultiplied alpha"},
    {"additive", MOTE_FLAG(settings, additive),
     .help = "as --premultiplied, but light has zero alpha, and so adds to any background"},
    {"full-bleed", MOTE_FLAG(settings, full_bleed),
     .help = "let glow and wisps reach the edges of a transparent picture or a sheet's cells"},
    {"camera", MOTE_TEXT(settings, camera, "X,Y,Z"), .help = "where the eye is, in metres"},
    {"target", MOTE_TEXT(settings, target, "X,Y,Z"), .help = "the point that it looks at"},
    {"angle", MOTE_TEXT(settings, angle, "YAW,PITCH"),
     .help = "frame the effect from this side, in degrees: 0,0 is the front and 0,90 is above"},
    {"fov", MOTE_NUMBER(settings, fov, "DEGREES", 0.01, 179),
     .help = "use perspective, with this angle from the bottom of the picture to its top"},
    {"orthographic", MOTE_FLAG(settings, orthographic), .help = "use no perspective"},
    {"view-height", MOTE_NUMBER(settings, view_height, "METRES", 1e-6, 1e9),
     .help = "use no perspective, and show this much from the bottom of the picture to its top"},
    {"zoom", MOTE_NUMBER(settings, zoom, "F", 0.1, 100),
     .help = "show everything F times as large (default 1)"},
    {"bloom", MOTE_NUMBER(settings, bloom.strength, "S", 0, 100),
     .help = "the strength of the glow, in place of the stage's; 0 turns it off"},
    {"bloom-threshold", MOTE_NUMBER(settings, bloom.threshold, "B", 0, 100),
     .help = "the brightness at which things start to glow, where 1 is white"},
    {"bloom-radius", MOTE_NUMBER(settings, bloom.radius, "R", 0, 1),
     .help = "how far the glow spreads, from 0 to 1"},
    {"lossless", MOTE_FLAG(settings, lossless), .help = "keep a WebP's pixels exact"},
    {"backdrop", MOTE_CHOICE(settings, backdrop, backdrops),
     .help = "what is behind the effect (default: the stage's background)"},
    {"grid", MOTE_FLAG(settings, grid), .help = "draw the viewer's ground grid"},
    {"overdraw", MOTE_FLAG(settings, overdraw),
     .help = "draw a heat map of how many particles cover each pixel"},
    {"atomic", MOTE_FLAG(settings, atomic),
     .help = "put a sequence's frames in place only when all of them are drawn"},
    {"progress", MOTE_FLAG(settings, progress),
     .help = "print a line such as \"drawing 3/32\" for each frame, for a program to read"},
    {"dry-run", MOTE_FLAG(settings, dry_run),
     .help = "write nothing, and print the times and the camera that would be used, as JSON"},
    {0}};

static bool is_transparent(const settings *chosen) {
  return chosen->transparent || chosen->premultiplied || chosen->additive;
}

static bool is_numbered(const char *output) {
  char *first = mote_sequence_path(output, 0);
  bool numbered = first != NULL;
  free(first);
  return numbered;
}

/* NULL for a name that fits none. */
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
  if ((writer == &mote_writer_gif || writer == &mote_writer_webp) && chosen->additive) {
    return "only a PNG keeps colour where alpha is zero, as --additive needs";
  }
  if (is_transparent(chosen) && chosen->backdrop != MOTE_BACKDROP_STAGE) {
    return "a transparent picture has no --backdrop";
  }
  if (chosen->camera && chosen->angle) {
    return "--camera and --angle both say where the eye is: give one of them";
  }
  if (chosen->fov > 0 && (chosen->orthographic || chosen->view_height > 0)) {
    return "--fov is for perspective, and --orthographic and --view-height are for none";
  }
  return NULL;
}

/* `text` may be NULL. A point in 2D may leave out Z. */
static bool read_point(const char *text, bool *given, mote_vec3 *point) {
  const float farthest = 1e9f;
  float parts[4] = {0};
  int count = text ? mote_play_read_numbers(text, parts) : 3;
  *given = text != NULL;
  *point = mote_v3(parts[0], parts[1], parts[2]);
  return (count == 2 || count == 3) && mote_v3_length(*point) <= farthest;
}

static int plan_camera(const settings *chosen, mote_camera_override *camera) {
  *camera = (mote_camera_override){.orthographic = chosen->orthographic,
                                   .fov = (float)chosen->fov,
                                   .height = (float)chosen->view_height,
                                   .zoom = (float)chosen->zoom};
  if (!read_point(chosen->camera, &camera->has_position, &camera->position)) {
    return mote_fail(MOTE_EXIT_MISUSE, "--camera takes a point such as 0,1.5,5, not \"%s\"",
                     chosen->camera);
  }
  if (!read_point(chosen->target, &camera->has_target, &camera->target)) {
    return mote_fail(MOTE_EXIT_MISUSE, "--target takes a point such as 0,1,0, not \"%s\"",
                     chosen->target);
  }
  if (camera->has_position && camera->has_target &&
      mote_v3_length(mote_v3_sub(camera->position, camera->target)) == 0) {
    return mote_fail(MOTE_EXIT_MISUSE, "--camera and --target are the same point");
  }
  float angle[4] = {0};
  if (chosen->angle &&
      (mote_play_read_numbers(chosen->angle, angle) != 2 || fabsf(angle[1]) > 90)) {
    return mote_fail(MOTE_EXIT_MISUSE,
                     "--angle takes a yaw and a pitch from -90 to 90, such as 45,30, not \"%s\"",
                     chosen->angle);
  }
  camera->has_angle = chosen->angle != NULL;
  camera->angle = (mote_view_angle){fmodf(angle[0], 360), angle[1]};
  return MOTE_EXIT_OK;
}

static bool is_too_large(int width, int height, int max_side) {
  return width > max_side || height > max_side || (double)width * height > MOTE_IMAGE_MAX_PIXELS;
}

static int plan_picture(const settings *chosen, mote_bake_def *def) {
  bool transparent = is_transparent(chosen);
  mote_pair usual = chosen->sheet.first ? (mote_pair){256, 256} : (mote_pair){640, 480};
  mote_pair size = chosen->size.first ? chosen->size : usual;
  def->columns = chosen->sheet.first;
  def->rows = chosen->sheet.second;
  def->premultiplied = chosen->premultiplied || chosen->additive;
  def->atomic = chosen->atomic;
  def->reports = chosen->progress;
  def->lossless = chosen->lossless;
  def->clip = (mote_clip_def){.width = size.first,
                              .height = size.second,
                              .padding = chosen->padding,
                              .supersample = chosen->supersample,
                              .clear_edges = (transparent || def->columns) && !chosen->full_bleed,
                              .bloom = &chosen->bloom,
                              .additive = chosen->additive,
                              .still = def->writer == &mote_writer_still,
                              .loop = chosen->loop,
                              .backdrop = transparent ? MOTE_BACKDROP_TRANSPARENT
                                                      : (mote_paint_backdrop)chosen->backdrop,
                              .grid = chosen->grid,
                              .overdraw = chosen->overdraw};
  int max_side = def->writer == &mote_writer_webp ? MAX_WEBP_SIDE : MOTE_IMAGE_MAX_SIDE;
  if (is_too_large(size.first * chosen->supersample, size.second * chosen->supersample, max_side) ||
      is_too_large(size.first * def->columns, size.second * def->rows, max_side)) {
    return mote_fail(
        MOTE_EXIT_MISUSE,
        "the picture is too large: with the sheet and supersampling counted, the limit "
        "is %d pixels a side and %d million in all",
        max_side, MOTE_IMAGE_MAX_PIXELS / 1000000);
  }
  if (2 * chosen->padding >= size.first || 2 * chosen->padding >= size.second) {
    return mote_fail(MOTE_EXIT_MISUSE, "a padding of %d leaves no room in a frame of %dx%d pixels",
                     chosen->padding, size.first, size.second);
  }
  return plan_camera(chosen, &def->clip.camera);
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

/* A still with no --time is left at 0, since choosing its instant takes drawing. */
static int plan_time(const settings *chosen, mote_bake_def *def) {
  mote_clip_def *clip = &def->clip;
  bool needs_start = isnan(chosen->time) && clip->loop;
  bool needs_duration = isnan(chosen->duration) && !clip->still;
  mote_survey survey = {.length = 1};
  if (needs_start || needs_duration) {
    survey = mote_survey_effect(clip->effect, clip->play);
  }
  double usual_start = clip->loop ? survey.settled : 0;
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

static int draw(const settings *chosen, mote_bake_def *def) {
  mote_offscreen offscreen;
  const char *error = mote_offscreen_open(&offscreen);
  /* Only to a person, since a script may take any output for a fault. */
  if (!error && mote_stream_is_terminal(stderr)) {
    mote_say("drawing with %s", offscreen.renderer);
  }
  if (!error && def->clip.still && isnan(chosen->time)) {
    def->clip.start = mote_moment_choose(offscreen.painter, &def->clip);
  }
  int status = error             ? mote_fail(MOTE_EXIT_FAILED, "%s", error)
               : chosen->dry_run ? mote_bake_describe(&offscreen, def)
                                 : mote_bake(&offscreen, def);
  mote_offscreen_close(&offscreen);
  return status;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  /* The program that reads these may die, and the next line may be minutes away. */
  if (chosen->progress || chosen->dry_run) {
    mote_interrupt_when_abandoned();
  }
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
    mote_warn_of_ruin(arguments->operands[0], def.clip.effect, def.clip.play);
    status = plan_time(chosen, &def);
  }
  if (status == MOTE_EXIT_OK) {
    status = protect_inputs(&inputs, &def);
  }
  if (status == MOTE_EXIT_OK) {
    status = draw(chosen, &def);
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
                   "unless the file's stage or the options place the camera.",
    .example = "mote render fire.json -o fire.png --time 2\n"
               "mote render fire.json -o fire.webp --duration 2 --loop\n"
               "mote render hit.json -o hit_sheet.png --sheet 8x4 --size 128x128 --transparent\n"
               "mote render nova.json -o nova.png --sheet 8x8 --additive --padding 2 --angle 0,90\n"
               "mote render rain.json -o frames/rain_%04d.png --duration 10 --frames 100..199",
    .min_operands = 1,
    .max_operands = 1,
    .plays = true,
    MOTE_SETTINGS(options, defaults),
    .run = run};

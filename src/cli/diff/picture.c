/* Draws two effects side by side, through one camera and at the same instants. */
#include "cli/diff/diff.h"

#include "base/path.h"
#include "os/terminal.h"

bool mote_diff_can_draw(const char *path) {
  return mote_path_has_extension(path, ".png") || mote_path_has_extension(path, ".gif") ||
         mote_path_has_extension(path, ".webp");
}

#if MOTE_HAS_GRAPHICS
#include "export/moment.h"
#include "export/take.h"
#include "export/writer.h"
#include "project/survey.h"

#include <stb_easy_font.h>
#include <stdlib.h>
#include <string.h>

#define FPS 25.0
#define LONGEST_USUAL_CLIP 6.0 /* seconds */

enum { GAP = 2, LABEL_SCALE = 2, LABEL_MARGIN = 8 };

typedef struct box {
  int x, y, width, height;
} box;

static void fill(mote_bitmap *picture, box area, uint8_t shade) {
  for (int y = area.y; y < area.y + area.height && y < picture->height; y++) {
    for (int x = area.x; x < area.x + area.width && x < picture->width; x++) {
      uint8_t *pixel = picture->pixels + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
      memset(pixel, shade, 3);
      pixel[3] = 255;
    }
  }
}

static void label(mote_bitmap *picture, int left, const char *words) {
  struct {
    float x, y, z;
    uint8_t color[4];
  } corners[400];
  int quads = stb_easy_font_print(0, 0, (char *)words, NULL, corners, sizeof corners);
  int width = stb_easy_font_width((char *)words) * LABEL_SCALE;
  fill(picture, (box){left, 0, width + 2 * LABEL_MARGIN, 7 * LABEL_SCALE + 2 * LABEL_MARGIN}, 0);
  for (int i = 0; i < 4 * quads; i += 4) {
    fill(picture,
         (box){left + LABEL_MARGIN + (int)corners[i].x * LABEL_SCALE,
               LABEL_MARGIN + (int)corners[i].y * LABEL_SCALE,
               (int)(corners[i + 2].x - corners[i].x) * LABEL_SCALE,
               (int)(corners[i + 2].y - corners[i].y) * LABEL_SCALE},
         230);
  }
}

/* A still shows the new effect at its fullest. A clip is long enough for both. */
static void plan_time(mote_clip_def defs[2], mote_painter *painter,
                      const mote_diff_picture *picture) {
  double start = 0, length = 0;
  for (int side = 0; side < 2; side++) {
    if (defs[side].effect && !defs[side].still) {
      mote_survey survey = mote_survey_effect(defs[side].effect, defs[side].play);
      start = fmax(start, survey.settled);
      length = fmax(length, fmin(survey.length, LONGEST_USUAL_CLIP));
    }
  }
  if (defs->still && isnan(picture->time)) {
    start = mote_moment_choose(painter, &defs[defs[MOTE_NEW].effect ? MOTE_NEW : MOTE_OLD]);
  }
  length = isnan(picture->duration) ? length : picture->duration;
  for (int side = 0; side < 2; side++) {
    defs[side].start = isnan(picture->time) ? start : picture->time;
    defs[side].frame_count = defs->still ? 1 : (int)fmax(round(length * FPS), 1);
  }
}

/* Each framed by itself, an effect that has doubled in size would look unchanged. */
static void share_camera(mote_clip_def defs[2]) {
  mote_view widest = {0};
  float span = -1;
  for (int side = 0; side < 2; side++) {
    if (defs[side].effect) {
      mote_shot shot = mote_shot_find(&defs[side]);
      mote_take take = mote_take_begin(&defs[side], &shot);
      mote_view view = mote_take_view(&take, 0);
      mote_take_end(&take);
      widest = mote_view_span(&view) >= span ? view : widest;
      span = mote_view_span(&widest);
    }
  }
  defs[0].camera = defs[1].camera =
      (mote_camera_override){.has_position = true,
                             .has_target = true,
                             .position = widest.position,
                             .target = widest.target,
                             .orthographic = widest.orthographic,
                             .fov = widest.orthographic ? 0 : widest.fov,
                             .height = widest.orthographic ? widest.height : 0};
}

static void draw_side(mote_clip *clip, int frame, int side, mote_bitmap *half, mote_bitmap *whole) {
  int left = side * (half->width + GAP);
  if (clip) {
    mote_clip_draw(clip, frame, half);
  } else {
    fill(half, (box){0, 0, half->width, half->height}, 0);
  }
  label(half, 0, side == MOTE_OLD ? "OLD" : "NEW");
  for (size_t y = 0; y < (size_t)half->height; y++) {
    memcpy(whole->pixels + 4 * (y * (size_t)whole->width + (size_t)left),
           half->pixels + 4 * y * (size_t)half->width, 4 * (size_t)half->width);
  }
}

typedef struct pair {
  mote_clip *clips[2];
  mote_bitmap half;
} pair;

static void draw_pair(void *source, int frame, mote_bitmap *picture) {
  pair *sides = source;
  fill(picture, (box){sides->half.width, 0, GAP, picture->height}, 128);
  for (int side = 0; side < 2; side++) {
    draw_side(sides->clips[side], frame, side, &sides->half, picture);
  }
}

static int bake(mote_offscreen *offscreen, const mote_clip_def defs[2], const char *path) {
  mote_bake_def def = {.path = path, .last_frame = defs->frame_count - 1};
  def.writer = defs->still                             ? &mote_writer_still
               : mote_path_has_extension(path, ".gif") ? &mote_writer_gif
                                                       : &mote_writer_webp;
  pair sides = {.half = mote_bitmap_create(defs->width, defs->height)};
  int status = MOTE_EXIT_OK;
  for (int side = 0; side < 2 && status == MOTE_EXIT_OK; side++) {
    if (defs[side].effect) {
      def.clip = defs[side];
      sides.clips[side] = mote_bake_clip(offscreen, &def);
      status = sides.clips[side] ? MOTE_EXIT_OK : MOTE_EXIT_FAILED;
    }
  }
  def.clip.width = 2 * defs->width + GAP;
  status = status == MOTE_EXIT_OK ? mote_bake_frames(&def, draw_pair, &sides) : status;
  mote_clip_destroy(sides.clips[0]);
  mote_clip_destroy(sides.clips[1]);
  free(sides.half.pixels);
  return status;
}

int mote_diff_draw(mote_effect *const effects[2], const mote_play *play,
                   const mote_diff_picture *picture) {
  mote_clip_def defs[2];
  for (int side = 0; side < 2; side++) {
    defs[side] = (mote_clip_def){.effect = effects[side],
                                 .play = play,
                                 .width = picture->width,
                                 .height = picture->height,
                                 .supersample = 1,
                                 .fps = FPS,
                                 .still = mote_path_has_extension(picture->path, ".png")};
  }
  mote_offscreen offscreen;
  const char *error = mote_offscreen_open(&offscreen);
  if (!error) {
    plan_time(defs, offscreen.painter, picture);
    share_camera(defs);
  }
  int status =
      error ? mote_fail(MOTE_EXIT_FAILED, "%s", error) : bake(&offscreen, defs, picture->path);
  mote_offscreen_close(&offscreen);
  return status;
}

#else
#include "cli/lacks.h"

int mote_diff_draw(mote_effect *const effects[2], const mote_play *play,
                   const mote_diff_picture *picture) {
  (void)effects, (void)play;
  return mote_fail(MOTE_EXIT_FAILED, "drawing %s needs graphics, and " MOTE_LACKS_GRAPHICS,
                   picture->path);
}

#endif

#include "viewer/stage_image.h"

#include "asset/image.h"
#include "base/path.h"
#include "edit/values.h"
#include "gl/api.h"
#include "os/output.h"
#include "os/platform.h"
#include "sim/inspect.h"
#include "viewer/panels/export.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SMOOTHING 0.1

/* The result is for free(). */
static mote_line *outline_stage(mote_app *app, size_t *count) {
  const mote_effect *effect = mote_playback_effect(&app->playback);
  if (!effect || !app->outlines) {
    return NULL;
  }
  mote_line *lines = NULL;
  int selected = mote_app_selected_node(app, effect);
  mote_subjects subjects = mote_subjects_list(app->playback.stage);
  for (const mote_subject *it = subjects.items; it < subjects.items + subjects.count; it++) {
    bool shown = it->node >= 0 && (effect->nodes[it->node].emitter < 0 ||
                                   mote_playback_shows(&app->playback, effect, it->node));
    uint32_t ink = mote_subject_ink(it);
    for (size_t i = 0; shown && i < it->line_count; i++) {
      lines = mote_heap_grow(lines, *count, sizeof *lines);
      lines[(*count)++] = (mote_line){it->lines[i].from,
                                      it->lines[i].to,
                                      {(uint8_t)(ink >> 24), (uint8_t)(ink >> 16),
                                       (uint8_t)(ink >> 8), it->node == selected ? 255 : 130}};
    }
  }
  mote_subjects_clear(&subjects);
  return lines;
}

/* Waiting costs a little speed, so it is done only while someone wants the time. */
double mote_stage_image_finish(const mote_app *app) {
  if (app->auto_quality.budget > 0 || (app->panels && app->dock_tab == MOTE_TAB_STATISTICS)) {
    glFinish();
  }
  return mote_clock_seconds();
}

/* Draws as much as the machine has shown that it can, so a fast one never shows a thinned picture.
 */
static mote_paint_stats paint_within_budget(mote_painter *painter, mote_app *app,
                                            const mote_paint_options *options) {
  mote_fill_budget *fill = &app->fill;
  mote_world *world = mote_stage_world(app->playback.stage);
  mote_overseer overseer = {fill, .built = mote_fill_budget_apply};
  mote_paint_stats stats;
  bool was_whole = !(fill->share < 1);
  fill->picture_pixels = (double)options->width * options->height;
  fill->patience = app->playback.settings.thinning.patience;
  mote_world_oversee(world, &overseer);
  for (bool again = true; again;) {
    double began = mote_clock_seconds();
    fill->share = 1;
    stats = mote_painter_draw(painter, app->playback.stage, options);
    again = fill->share < 1;
    if (again) {
      glFinish();
      again = mote_fill_budget_learn(fill, mote_clock_seconds() - began);
    }
  }
  mote_world_oversee(world, NULL);
  if (was_whole != (fill->share == 1)) {
    mote_ui_wake_at(&app->ui, app->ui.now); /* for the notice, whose turn in this frame is past */
  }
  return stats;
}

static void paint(mote_stage_image *picture, mote_app *app) {
  double began = mote_clock_seconds();
  size_t line_count = 0;
  mote_line *lines = outline_stage(app, &line_count);
  mote_paint_options options = {.framebuffer = picture->target.framebuffer,
                                .width = picture->target.width,
                                .height = picture->target.height,
                                .pixel_scale = app->ui.input.scale,
                                .backdrop = app->backdrop,
                                .grid = mote_app_shows_grid(app),
                                .overdraw = app->overdraw,
                                .shake = app->cues.offset,
                                .lines = lines,
                                .line_count = line_count};
  mote_export_dialog_preview(app, &options);
  mote_paint_stats stats = paint_within_budget(picture->painter, app, &options);
  free(lines);
  if (*stats.error) {
    mote_app_say(app, "%s", stats.error);
  }
  mote_costs *costs = &app->costs;
  double taken = mote_stage_image_finish(app) - began;
  bool steady = costs->drawing > 0 && mote_playback_is_running(&app->playback);
  costs->drawing += (taken - costs->drawing) * (steady ? SMOOTHING : 1);
  costs->draw_calls = stats.draw_calls;
  if (costs->overdraw != stats.overdraw) {
    costs->overdraw = stats.overdraw;
    mote_ui_wake_at(&app->ui, app->ui.now); /* for its readout, whose turn in this frame is past */
  }
  app->playback.changed = false;
}

static float channel(uint32_t color, int shift) { return (float)(color >> shift & 255) / 255; }

void mote_stage_image_show(mote_stage_image *picture, mote_app *app,
                           const mote_input_frame *input) {
  mote_rect view = app->viewport;
  float scale = input->im.scale;
  int left = (int)lroundf(view.x * scale);
  int top = (int)lroundf(view.y * scale);
  int width = (int)lroundf((view.x + view.width) * scale) - left;
  int height = (int)lroundf((view.y + view.height) * scale) - top;
  mote_target *target = &picture->target;
  if (width > 0 && height > 0 && (width != target->width || height != target->height)) {
    mote_target_destroy(target);
    app->playback.changed = mote_target_create(target, width, height);
  }
  if (app->playback.changed && target->framebuffer) {
    paint(picture, app);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glClearColor(channel(MOTE_INK_PANEL, 24), channel(MOTE_INK_PANEL, 16), channel(MOTE_INK_PANEL, 8),
               1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (target->framebuffer && width == target->width && height == target->height) {
    int bottom = input->pixel_height - top - height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBlitFramebuffer(0, 0, width, height, left, bottom, left + width, bottom + height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  }
}

static const char *free_name(mote_arena *arena, const char *effect_path) {
  const char *stem = effect_path ? mote_path_stem(arena, effect_path) : NULL;
  for (int number = 1;; number++) {
    const char *name = mote_keep_format(arena, "%s-%03d.png", stem ? stem : "mote", number);
    if (mote_entry_at(name).kind == MOTE_ENTRY_MISSING) {
      return name;
    }
  }
}

void mote_stage_image_save(const mote_stage_image *picture, mote_app *app) {
  const mote_target *target = &picture->target;
  if (!target->framebuffer) {
    return;
  }
  size_t count = (size_t)target->width * (size_t)target->height;
  uint8_t *pixels = mote_heap_array(count, 4);
  mote_target_read(target, pixels);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  for (size_t i = 0; i < count; i++) {
    memmove(pixels + 3 * i, pixels + 4 * i, 3);
  }
  size_t size = 0;
  uint8_t *png = mote_png_encode(pixels, target->width, target->height, 3, &size);
  const char *name = free_name(&app->ui.frame, app->playback.path);
  if (png && mote_output_write(name, png, size)) {
    char *whole = MOTE_IN_BROWSER ? NULL : mote_real_path(name);
    mote_app_say(app, "%s %s", MOTE_IN_BROWSER ? "Downloaded" : "Saved", whole ? whole : name);
    free(whole);
  } else {
    mote_app_say(app, "Cannot write %s: %s", name, strerror(png ? errno : ENOMEM));
  }
  free(png);
  free(pixels);
}

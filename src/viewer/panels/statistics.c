/* What the effect costs, and what is wrong with it. */
#include "base/path.h"
#include "viewer/panels/panels.h"

#define LINE_HEIGHT 19.0f
#define NUMBER_WIDTH 68.0f
#define COSTS_WIDTH 180.0f

static const char *memory_text(mote_app *app, size_t bytes) {
  bool large = bytes >= 1 << 20;
  return mote_keep_format(&app->ui.frame, large ? "%.1f MiB" : "%.0f KiB",
                          (double)bytes / (large ? 1 << 20 : 1 << 10));
}

static const char *time_text(mote_app *app, double seconds) {
  return seconds > 0 ? mote_keep_format(&app->ui.frame, "%.2f ms", seconds * 1000) : "–";
}

static void draw_cells(mote_app *app, const char *const cells[5], uint32_t ink,
                       uint32_t skipped_ink) {
  mote_rect row = mote_im_row(LINE_HEIGHT);
  for (int i = 4; i > 0; i--) {
    mote_ui_label(&app->ui, mote_cut_right(&row, NUMBER_WIDTH), MOTE_FONT_SMALL,
                  i == 3 ? skipped_ink : ink, MOTE_RIGHT, cells[i]);
  }
  mote_ui_label(&app->ui, row, MOTE_FONT_SMALL, ink, MOTE_LEFT, cells[0]);
}

static void draw_counts(mote_app *app, const char *name, int emitter, uint32_t ink) {
  mote_stage *stage = app->playback.stage;
  const mote_stats *stats =
      mote_instance_stats(mote_stage_world(stage), mote_stage_instance(stage), emitter);
  const char *const cells[] = {
      name, mote_panel_count(app, stats->live), mote_panel_count(app, stats->peak),
      mote_panel_count(app, stats->skipped), memory_text(app, stats->state_bytes)};
  draw_cells(app, cells, ink, stats->skipped ? MOTE_INK_WARNING : MOTE_INK_DISABLED);
}

static void draw_cost(mote_app *app, const char *name, const char *value) {
  mote_rect row = mote_im_row(LINE_HEIGHT);
  mote_ui_label(&app->ui, row, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT, name);
  mote_ui_label(&app->ui, row, MOTE_FONT_SMALL, MOTE_INK_TEXT, MOTE_RIGHT, value);
}

static void draw_costs(mote_app *app, mote_rect rect) {
  mote_arena *frame = &app->ui.frame;
  const mote_costs *costs = &app->costs;
  mote_im_panel_begin("costs", rect, 16, true);
  mote_im_fill((mote_rect){rect.x + 2, rect.y + 4, 1, rect.height - 12}, MOTE_INK_RULE, 0);
  draw_cost(app, "Simulation", time_text(app, costs->simulation));
  draw_cost(app, "Drawing", time_text(app, costs->drawing));
  draw_cost(app, "Frame", time_text(app, costs->interval));
  draw_cost(app, "Draw calls", mote_panel_count(app, costs->draw_calls));
  draw_cost(app, "Quality",
            mote_keep_format(frame, "%.0f%%", (double)app->playback.settings.quality * 100));
  mote_im_panel_end();
}

void mote_panel_statistics(mote_app *app, mote_rect rect) {
  static const char *const titles[] = {"Emitter", "Live", "Peak", "Skipped", "Memory"};
  const mote_effect *effect = mote_playback_effect(&app->playback);
  draw_costs(app, mote_cut_right(&rect, mote_minf(COSTS_WIDTH, rect.width / 3)));
  mote_im_panel_begin("counts", rect, MOTE_PADDING, true);
  draw_cells(app, titles, MOTE_INK_FAINT, MOTE_INK_FAINT);
  if (effect && effect->emitter_count > 1) {
    draw_counts(app, "All", MOTE_ALL_EMITTERS, MOTE_INK_TEXT);
  }
  for (int i = 0; effect && i < effect->emitter_count; i++) {
    draw_counts(app, mote_effect_emitter_path(effect, i), i, MOTE_INK_LABEL);
  }
  mote_im_panel_end();
}

static void draw_problem(mote_app *app, const mote_diagnostic *found) {
  const char *place =
      mote_keep_format(&app->ui.frame, "%s:%d:%d  ·  %s", mote_path_name(found->file), found->line,
                       found->column, found->code);
  mote_ui_label(&app->ui, mote_im_row(LINE_HEIGHT), MOTE_FONT_SMALL,
                found->severity == MOTE_SEVERITY_ERROR ? MOTE_INK_ERROR : MOTE_INK_WARNING,
                MOTE_LEFT, place);
  mote_ui_mark(&app->ui, found->code, mote_inset(mote_im_row(0), 0, -1));
  mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_TEXT,
                    mote_host_message(&app->ui.frame, app->playback.path, found->message));
  if (*found->help) {
    mote_ui_paragraph(MOTE_FONT_SMALL, MOTE_INK_FAINT, found->help);
  }
  mote_ui_rule();
}

void mote_panel_problems(mote_app *app, mote_rect rect) {
  const mote_report *report = mote_app_report(app);
  mote_im_panel_begin("problems", rect, MOTE_PADDING, true);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    draw_problem(app, mote_report_diagnostic(report, i));
  }
  if (!mote_report_count(report)) {
    mote_ui_paragraph(MOTE_FONT_BODY, MOTE_INK_FAINT, "No errors or warnings.");
  }
  mote_im_panel_end();
}

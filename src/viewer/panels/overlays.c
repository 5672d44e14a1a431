/* What is written over the picture: errors, messages and the list of keys. */
#include "viewer/panels/panels.h"
#include "viewer/shortcuts.h"

#include <string.h>

#define CARD_PADDING 12.0f
#define HELP_LINE 19.0f
#define HELP_COLUMN 300.0f

enum { MOST_ERRORS = 3 };

static void draw_card(mote_rect card, uint32_t edge) {
  mote_im_fill(card, MOTE_INK_OVERLAY, 6);
  mote_im_stroke(card, (edge & ~0xffu) | 0x80u, 6);
}

/* The first line of a diagnostic wraps. The others are an excerpt, whose columns must line up. */
static float write_diagnostic(mote_app *app, const char *text, mote_rect room, bool draws) {
  float height = 0;
  for (size_t length; *text; text += length + (text[length] == '\n')) {
    length = strcspn(text, "\n");
    const char *line = mote_keep_format(&app->ui.frame, "%.*s", (int)length, text);
    line = height == 0 ? mote_host_message(&app->ui.frame, app->playback.path, line) : line;
    bool is_note = line[strspn(line, " ")] == '=';
    bool is_marker = line[strspn(line, " |")] == '^';
    float wrap = height == 0 || is_note ? room.width : 0;
    uint32_t ink = height == 0 || is_marker ? MOTE_INK_ERROR
                   : is_note                ? MOTE_INK_ACCENT
                                            : MOTE_INK_TEXT;
    if (draws) {
      mote_im_text((mote_point){room.x, room.y + height}, MOTE_FONT_MONO, ink, line, wrap);
    }
    height += ceilf(mote_im_measure(MOTE_FONT_MONO, line, wrap).y) + 2;
  }
  return height;
}

static float write_errors(mote_app *app, const mote_report *report, mote_rect room, bool draws) {
  float top = room.y;
  size_t errors = 0;
  for (size_t i = 0; i < mote_report_count(report); i++) {
    const mote_diagnostic *found = mote_report_diagnostic(report, i);
    if (found->severity == MOTE_SEVERITY_ERROR && errors++ < MOST_ERRORS) {
      room.y += write_diagnostic(app, found->text, room, draws) + 8;
    }
  }
  const char *more = errors > MOST_ERRORS
                         ? mote_keep_format(&app->ui.frame, "%s more under Problems. ",
                                            mote_panel_count(app, errors - MOST_ERRORS))
                         : "";
  if (draws) {
    mote_ui_label(&app->ui, (mote_rect){room.x, room.y, room.width, 14}, MOTE_FONT_SMALL,
                  MOTE_INK_FAINT, MOTE_LEFT,
                  mote_keep_format(&app->ui.frame, "%s%s", more,
                                   mote_playback_effect(&app->playback)
                                       ? "Showing the last version that loaded."
                                       : "It will appear when the file is mended and saved."));
  }
  return room.y + 14 - top;
}

static void draw_errors(mote_app *app, mote_rect *room, const mote_report *report) {
  mote_rect inside = mote_inset(*room, CARD_PADDING, CARD_PADDING);
  mote_rect card = mote_cut_top(room, write_errors(app, report, inside, false) + 2 * CARD_PADDING);
  mote_cut_top(room, 8);
  draw_card(card, MOTE_INK_ERROR);
  mote_ui_mark(&app->ui, "errors", card);
  mote_im_push_clip(mote_inset(card, 4, 4));
  write_errors(app, report, inside, true);
  mote_im_pop_clip();
}

static void draw_message(mote_rect *room, mote_rect (*cut)(mote_rect *, float), uint32_t edge,
                         const char *text) {
  float wrap = mote_maxf(room->width - 2 * CARD_PADDING, 40);
  mote_point size = mote_im_measure(MOTE_FONT_BODY, text, wrap);
  mote_rect card = cut(room, ceilf(size.y) + 16);
  card = mote_inset(card, floorf((card.width - size.x) / 2 - CARD_PADDING), 0);
  draw_card(card, edge);
  mote_im_text((mote_point){card.x + CARD_PADDING, card.y + 8}, MOTE_FONT_BODY, MOTE_INK_TEXT, text,
               wrap);
}

static const char *one_in(mote_app *app, double share) {
  return share > 0.095 ? mote_keep_format(&app->ui.frame, "%.0f%%", floor(share * 100))
                       : mote_keep_format(&app->ui.frame, "1 in %s",
                                          mote_panel_count(app, (uint64_t)(1 / share + 0.5)));
}

void mote_overlay_thinning(mote_app *app, mote_rect *room) {
  mote_thinning thinning = app->playback.settings.thinning;
  if (!thinning.halvings && app->fill.share == 1) {
    return;
  }
  mote_text text = {0};
  mote_text_add(&text, "This effect is too heavy to show whole.");
  if (thinning.halvings) {
    mote_text_printf(&text, " It releases %s of its particles here, and keeps at most %s.",
                     one_in(app, mote_thinning_share(thinning)),
                     mote_panel_count(app, mote_thinning_limit(thinning)));
  }
  if (app->fill.share < 1) {
    mote_text_printf(&text, " Of those alive, the picture has %s.", one_in(app, app->fill.share));
  }
  mote_text_add(&text, " Games and exports get them all.");
  draw_message(room, mote_cut_top, MOTE_INK_WARNING, mote_keep(&app->ui.frame, &text));
  mote_cut_top(room, 6);
  mote_rect button = mote_cut_top(room, 24);
  button = mote_inset(button, floorf(button.width / 2 - 50), 0);
  draw_card(button, MOTE_INK_WARNING);
  if (mote_ui_text_button(&app->ui, button, "Show more", MOTE_CONTROL_PLAIN)) {
    mote_playback_show_more(&app->playback);
  }
  mote_cut_top(room, 8);
}

void mote_overlay_messages(mote_app *app, mote_rect rect) {
  const mote_status *status = &app->playback.status;
  if (status->failed && mote_app_report(app)) {
    draw_errors(app, &rect, status->failed->document->report);
  }
  if (status->unsaved) {
    draw_message(
        &rect, mote_cut_top, MOTE_INK_WARNING,
        mote_keep_format(&app->ui.frame,
                         "Not saved: %s. Your edits are kept%s%s, and are saved as soon as "
                         "they can be. " MOTE_CTRL "+S tries again.",
                         status->obstacle, *status->rescue ? " in " : "", status->rescue));
  }
  if (app->ui.now < app->toast.until) {
    mote_cut_bottom(&rect, 8);
    draw_message(&rect, mote_cut_bottom, MOTE_INK_FAINT, app->toast.text);
    mote_ui_wake_at(&app->ui, app->toast.until);
  }
}

typedef struct help_page {
  mote_app *app;
  mote_rect area;
  int line, lines_a_column;
  bool draws;
} help_page;

static void write_help(help_page *page, const char *keys, const char *help) {
  bool is_heading = !keys;
  int row = page->line % page->lines_a_column;
  if (is_heading && row > 0) {
    page->line += row + 4 > page->lines_a_column ? page->lines_a_column - row : 1;
  }
  int column = page->line / page->lines_a_column;
  mote_rect rect = {page->area.x + HELP_COLUMN * (float)column,
                    page->area.y + HELP_LINE * (float)(page->line % page->lines_a_column),
                    HELP_COLUMN - 8, HELP_LINE};
  page->line++;
  if (page->draws && keys) {
    mote_ui_label(&page->app->ui, mote_cut_left(&rect, 88), MOTE_FONT_BODY, MOTE_INK_ACCENT,
                  MOTE_LEFT, keys);
  }
  if (page->draws) {
    mote_ui_label(&page->app->ui, rect, is_heading ? MOTE_FONT_STRONG : MOTE_FONT_BODY,
                  is_heading ? MOTE_INK_TEXT : MOTE_INK_LABEL, MOTE_LEFT, help);
  }
}

static int write_page(help_page page) {
  char walking[] = MOTE_WALKING_KEYS;
  mote_keys_relabel(walking);
  for (size_t i = 0; i < mote_shortcut_count; i++) {
    const char *keys = mote_shortcuts[i].keys;
    if (mote_shortcuts[i].help) {
      write_help(&page, keys && strcmp(keys, MOTE_WALKING_KEYS) == 0 ? walking : keys,
                 mote_shortcuts[i].help);
    }
  }
  const mote_effect *effect = mote_playback_effect(&page.app->playback);
  for (int i = 0; effect && i < effect->stage->key_count; i++) {
    const mote_stage_key *key = &effect->stage->keys[i];
    if (i == 0) {
      write_help(&page, NULL, "This effect");
    }
    mote_uniforms uniforms = mote_stage_uniforms(page.app->playback.stage);
    write_help(&page, key->name,
               mote_keep_format(&page.app->ui.frame, "%s %+g", key->param,
                                mote_value_uniform(&key->step, &uniforms)));
  }
  return page.line;
}

void mote_overlay_help(mote_app *app, mote_rect rect) {
  help_page page = {.app = app, .lines_a_column = 18};
  while (write_page(page) > 2 * page.lines_a_column) {
    page.lines_a_column++;
  }
  float width = 2 * HELP_COLUMN + 24;
  float height = HELP_LINE * (float)page.lines_a_column + 28;
  mote_rect card = {roundf(rect.x + mote_maxf(rect.width - width, 0) / 2),
                    roundf(rect.y + mote_maxf(rect.height - height, 0) / 2), width, height};
  draw_card(card, MOTE_INK_FAINT);
  mote_ui_mark(&app->ui, "keys", card);
  page.area = mote_inset(card, 18, 14);
  page.draws = true;
  write_page(page);
}

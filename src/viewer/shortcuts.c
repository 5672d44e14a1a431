#include "viewer/shortcuts.h"

#include "base/number.h"
#include "viewer/model/navigate.h"
#include "viewer/panels/export.h"
#include "viewer/panels/panels.h"

#include <stdio.h>
#include <string.h>

#define WALKING_PACE 0.6f /* heights of the picture a second */

#define ACTION(name, statement)                                                                    \
  static void name(mote_app *s) { statement; }

static void toggle_display(mote_app *app, bool *setting) {
  *setting = !*setting;
  app->playback.changed = true;
}

static void next_backdrop(mote_app *app) {
  app->backdrop = (app->backdrop + 1) % (MOTE_BACKDROP_CHECKER + 1);
  app->playback.changed = true;
}

static void mark_loop_begin(mote_app *app) {
  mote_transport *transport = &app->playback.transport;
  if (transport->time >= transport->loop_end) {
    transport->loop_end = transport->loop_begin;
    mote_app_toggle_loop(app);
  }
  transport->loop_begin = transport->time;
}

static void mark_loop_end(mote_app *app) {
  mote_transport *transport = &app->playback.transport;
  transport->loop_begin = transport->loop_begin < transport->time ? transport->loop_begin : 0;
  transport->loop_end = transport->time;
}

static void choose_tool(mote_app *app, mote_tool tool) {
  app->handles.tool = tool;
  app->handles.shown = true;
  if (app->preview.on) {
    mote_preview_end(app);
  }
}

/* One thing for each press. */
static void back_out(mote_app *app) {
  if (mote_im_has_popup()) {
    return; /* which closes itself */
  }
  if (app->help) {
    app->help = false;
  } else if (mote_preview_is_under_way(app)) {
    mote_preview_end(app);
  } else {
    mote_handles_reset(&app->handles, false);
  }
}

static void undo(mote_app *app) {
  if (mote_preview_is_newest(app)) {
    mote_playback_place(&app->playback, mote_v3(0, 0, 0));
    mote_app_say(app, "Put the effect back. That was a preview, so the file is as it was.");
  } else {
    mote_playback_order(&app->playback, MOTE_ORDER_UNDO, NULL);
  }
}

ACTION(play_or_pause, s->playback.transport.paused = !s->playback.transport.paused)
ACTION(restart, mote_playback_seek(&s->playback, 0))
ACTION(step_back, mote_playback_step(&s->playback, -1))
ACTION(step_forward, mote_playback_step(&s->playback, 1))
ACTION(slower, mote_transport_shift_speed(&s->playback.transport, -1))
ACTION(faster, mote_transport_shift_speed(&s->playback.transport, 1))
ACTION(reroll, mote_playback_reroll(&s->playback))
ACTION(frame, mote_playback_frame(&s->playback))
ACTION(move_tool, choose_tool(s, MOTE_TOOL_MOVE))
ACTION(turn_tool, choose_tool(s, MOTE_TOOL_TURN))
ACTION(scale_tool, choose_tool(s, MOTE_TOOL_SCALE))
ACTION(next_axes, s->handles.axes = (s->handles.axes + 1) % (MOTE_AXES_WORLD + 1))
ACTION(toggle_snapping, s->handles.snaps = !s->handles.snaps)
ACTION(toggle_grid, toggle_display(s, &s->grid_toggled))
ACTION(toggle_outlines, toggle_display(s, &s->outlines))
ACTION(toggle_overdraw, toggle_display(s, &s->overdraw))
ACTION(toggle_panels, s->panels = !s->panels)
ACTION(toggle_sound, s->silenced = !s->silenced)
ACTION(toggle_shake, s->cues.steady = !s->cues.steady)
ACTION(toggle_help, s->help = !s->help)
ACTION(screenshot, s->wants_screenshot = true)
ACTION(previous_file, mote_app_browse(s, -1))
ACTION(next_file, mote_app_browse(s, 1))
ACTION(redo, mote_playback_order(&s->playback, MOTE_ORDER_REDO, NULL))
ACTION(save, mote_playback_order(&s->playback, MOTE_ORDER_SAVE, NULL))
ACTION(quit, s->quitting = true)
ACTION(new_effect, s->panels = s->naming_new_effect = true)
ACTION(copy, mote_outliner_command(s, MOTE_COMMAND_COPY))
ACTION(cut, mote_outliner_command(s, MOTE_COMMAND_CUT))
ACTION(paste, mote_outliner_command(s, MOTE_COMMAND_PASTE))
ACTION(duplicate, mote_outliner_command(s, MOTE_COMMAND_DUPLICATE))
ACTION(group, mote_outliner_command(s, MOTE_COMMAND_GROUP))
ACTION(select_all, mote_outliner_command(s, MOTE_COMMAND_SELECT_ALL))
ACTION(rename_selected, mote_outliner_command(s, MOTE_COMMAND_RENAME))
ACTION(delete_selected, mote_outliner_command(s, MOTE_COMMAND_DELETE))

const mote_shortcut mote_shortcuts[] = {
    {.help = "Time"},
    {"Space", "Play or pause", "space", play_or_pause, false},
    {"R", "Restart", "r", restart, false},
    {NULL, NULL, "home", restart, false},
    {",  .", "Step back, forward", ",", step_back, true},
    {NULL, NULL, ".", step_forward, true},
    {"-  =", "Slower, faster", "-", slower, false},
    {NULL, NULL, "=", faster, false},
    {NULL, NULL, "+", faster, false},
    {"L", "Loop a range", "l", mote_app_toggle_loop, false},
    {"I  O", "Begin, end the loop here", "i", mark_loop_begin, false},
    {NULL, NULL, "o", mark_loop_end, false},
    {"N", "New seed", "n", reroll, false},
    {.help = "Camera"},
    {.keys = "Drag", .help = "Orbit; with Shift, pan"},
    {.keys = "Right drag", .help = "Look around"},
    {.keys = "Wheel", .help = "Zoom"},
    {.keys = MOTE_WALKING_KEYS, .help = "Walk; sink, rise"},
    {"F", "Frame the effect", "f", frame, false},
    {"T  C", "Preview: carry it, swing it", "t", mote_preview_toggle, false},
    {NULL, NULL, "c", mote_preview_toggle_swing, false},
    {.help = "Handles"},
    {.keys = "Click", .help = "Select; again for what is behind"},
    {"1  2  3", "Move, turn, scale", "1", move_tool, false},
    {NULL, NULL, "2", turn_tool, false},
    {NULL, NULL, "3", scale_tool, false},
    {"4", "Parent, local or world axes", "4", next_axes, false},
    {"5", "Snap (or hold " MOTE_CTRL "); Shift is finer", "5", toggle_snapping, false},
    {"Esc", "Cancel a drag; deselect", "escape", back_out, false},
    {.help = "Picture"},
    {"B", "Background", "b", next_backdrop, false},
    {"G", "Grid", "g", toggle_grid, false},
    {"U", "Outlines", "u", toggle_outlines, false},
    {"V", "Overdraw heat map", "v", toggle_overdraw, false},
    {"Tab", "Hide or show the panels", "tab", toggle_panels, false},
    {"P", "Save a screenshot", "p", screenshot, false},
    {NULL, NULL, "f12", screenshot, false},
    {"M", "Mute the sound", "m", toggle_sound, false},
    {"K", "Camera shake", "k", toggle_shake, false},
    {.help = "Emitters"},
    {MOTE_CTRL "+C  X  V", "Copy, cut, paste", "^c", copy, false},
    {NULL, NULL, "^x", cut, false},
    {NULL, NULL, "^v", paste, false},
    {MOTE_CTRL "+D  G  A", "Duplicate, group, select all", "^d", duplicate, false},
    {NULL, NULL, "^g", group, false},
    {NULL, NULL, "^a", select_all, false},
    {"F2  Delete", "Rename, delete", "f2", rename_selected, false},
    {NULL, NULL, "delete", delete_selected, false},
#ifdef __APPLE__
    {NULL, NULL, "backspace", delete_selected, false}, /* which a Mac calls Delete */
#endif
    {.help = "File"},
    {MOTE_CTRL "+N", MOTE_IN_BROWSER ? NULL : "New effect", "^n", new_effect, false},
    {MOTE_CTRL "+Z", "Undo; with Shift, redo", "^z", undo, true},
    {NULL, NULL, "^y", redo, true},
    {MOTE_CTRL "+S", "Try a failed save again", "^s", save, false},
    {MOTE_CTRL "+E", "Export", "^e", mote_export_dialog_toggle, false},
    {"PgUp  PgDn", "Previous, next effect", "page_up", previous_file, true},
    {NULL, NULL, "page_down", next_file, true},
    {"H", "These keys", "h", toggle_help, false},
    {NULL, NULL, "f1", toggle_help, false},
    {MOTE_CTRL "+Q", MOTE_IN_BROWSER ? NULL : "Quit", "^q", quit, false},
};

const size_t mote_shortcut_count = MOTE_COUNT_OF(mote_shortcuts);

static const mote_shortcut *find(const char *name) {
  for (size_t i = 0; i < mote_shortcut_count; i++) {
    if (mote_shortcuts[i].name && strcmp(mote_shortcuts[i].name, name) == 0) {
      return &mote_shortcuts[i];
    }
  }
  return NULL;
}

void mote_shortcut_run(mote_app *app, const char *name) {
  const mote_shortcut *shortcut = find(name);
  if (shortcut) {
    shortcut->run(app);
  }
}

static bool press_stage_key(mote_app *app, const char *name) {
  const mote_param *param = mote_playback_press(&app->playback, name);
  if (param) {
    float values[4];
    mote_stage_settings_param_values(&app->playback.settings, mote_playback_effect(&app->playback),
                                     param, values);
    mote_app_say(app, "%s  %s", param->name, mote_number_rounded(values[0], 4).text);
  }
  return param;
}

/* A sign or a digit means itself, whichever keys the layout needs for it. */
static mote_keypress as_meant(const mote_keypress *key) {
  char typed = key->typed[0];
  bool is_letter = typed >= 'a' && typed <= 'z';
  bool is_digit = typed >= '0' && typed <= '9';
  bool means_itself = is_digit || (!is_letter && find(key->typed));
  return means_itself ? (mote_keypress){.name = {typed}, .repeat = key->repeat} : *key;
}

const mote_shortcut *mote_shortcut_of(const mote_keypress *pressed) {
  mote_keypress key = as_meant(pressed);
  char name[sizeof key.name + 1];
  bool is_redo = key.control && key.shift && strcmp(key.name, "z") == 0;
  snprintf(name, sizeof name, "%s%s", key.control ? "^" : "", is_redo ? "y" : key.name);
  return find(name);
}

void mote_shortcut_press(mote_app *app, const mote_keypress *pressed) {
  mote_keypress key = as_meant(pressed);
  if (!key.control && !key.shift && press_stage_key(app, key.name)) {
    return;
  }
  const mote_shortcut *shortcut = mote_shortcut_of(pressed);
  if (shortcut && (shortcut->repeats || !key.repeat)) {
    shortcut->run(app);
  }
}

static float held(mote_app *app, char place) {
  mote_keypress key;
  return mote_window_key_is_down(app->window, place, &key) &&
                 !mote_playback_binding(&app->playback, key.name) &&
                 (key.name[0] == mote_to_lower(place) || !find(key.name))
             ? 1.0f
             : 0.0f;
}

bool mote_shortcut_walk(mote_app *app, double elapsed) {
  mote_vec3 step = mote_v3(held(app, 'D') - held(app, 'A'), held(app, 'E') - held(app, 'Q'),
                           held(app, 'W') - held(app, 'S'));
  if (mote_v3_length(step) == 0 || app->ui.input.control) {
    return false;
  }
  mote_view view = mote_stage_view(app->playback.stage);
  float pace = WALKING_PACE * mote_view_span(&view) * (app->ui.input.shift ? 3.0f : 1.0f);
  mote_navigate_walk(&view, mote_v3_scale(step, pace * (float)fmin(elapsed, 0.1)));
  mote_playback_set_view(&app->playback, &view);
  return true;
}

/* The panels. Each draws itself into the rectangle that it is given, once a frame. */
#ifndef MOTE_VIEWER_PANELS_PANELS_H
#define MOTE_VIEWER_PANELS_PANELS_H

#include "edit/values.h"
#include "viewer/app.h"

void mote_panels_start(mote_app *app);
void mote_panels_stop(mote_app *app);
/* Lays them out, and leaves the rest of the window in `app->viewport`. */
void mote_panels_draw(mote_app *app);

void mote_panel_toolbar(mote_app *app, mote_rect rect);
void mote_panel_browser(mote_app *app, mote_rect rect);
float mote_panel_browser_height(const mote_app *app, float width); /* to show every effect */
void mote_panel_inspector(mote_app *app, mote_rect rect);
void mote_panel_dock(mote_app *app, mote_rect rect);
void mote_panel_timeline(mote_app *app, mote_rect rect);
void mote_panel_statistics(mote_app *app, mote_rect rect);
void mote_panel_problems(mote_app *app, mote_rect rect);
void mote_panel_viewport(mote_app *app, mote_rect rect);
/* The toolbar's button that starts a new effect, with its popup. */
void mote_panel_new_effect(mote_app *app, mote_rect rect);
/* These add rows to the current panel. */
void mote_section_emitters(mote_app *app, const mote_document *document);
void mote_section_params(mote_app *app, const mote_document *document);
/* These draw over the picture. */
/* Takes the room that it needs from the top. */
void mote_overlay_thinning(mote_app *app, mote_rect *room);
void mote_overlay_messages(mote_app *app, mote_rect rect);
void mote_overlay_alone(mote_app *app, mote_rect *room); /* which takes its room off the top */
void mote_overlay_help(mote_app *app, mote_rect rect);

#define MOTE_CLICK_REACH 3.0f /* points that the pointer may stray before a click is a drag */

/* preview.c */
void mote_preview_toggle(mote_app *app);
void mote_preview_toggle_swing(mote_app *app);
bool mote_preview_is_under_way(const mote_app *app); /* the tool is on, or the effect is away */
/* Leaves the tool, and puts the effect back where the file has it. */
void mote_preview_end(mote_app *app);
/* The effect has been carried since the last edit, so that is what Undo should take back. */
bool mote_preview_is_newest(const mote_app *app);
void mote_preview_drag(mote_app *app, const mote_lens *lens, mote_point from, mote_point to);
void mote_preview_draw(mote_app *app, const mote_lens *lens);
/* Takes the top off `room` while there is something to say. */
void mote_preview_notice(mote_app *app, mote_rect *room);

/* A button that does what the key `shortcut` does. */
void mote_panel_tool(mote_app *app, const char *id, mote_rect rect, mote_icon icon, bool on,
                     const char *shortcut, const char *tip);
/* Takes a tab off the left of `strip`. */
bool mote_panel_tab(mote_app *app, mote_rect *strip, const char *title, bool chosen);
/* Writes the title at the foot of a thumbnail's cell, and returns the square for its picture. */
mote_rect mote_panel_tile(mote_app *app, mote_rect cell, const char *title, bool chosen);
/* 12,345 */
const char *mote_panel_count(mote_app *app, uint64_t count);
/* What the tree calls a node. */
const char *mote_panel_node_name(const mote_effect *effect, int node);
/* The id of a control, such as "mute/smoke". A key's path comes from mote_key_path. */
const char *mote_panel_join(mote_app *app, const char *path, const char *key);

#define MOTE_PICKER_WIDTH 380.0f /* of a popup that offers thumbnails */

/* The content of a popup that offers files. Returns the path that the open file is to write for one
 * that is chosen, or NULL. A shipped one has by then been copied beside the open file. */
const char *mote_picker_choose(mote_app *app, mote_file_kind kind, const char *current);
/* The grid, as JSON, of an image that has just been chosen; or NULL. */
const char *mote_picker_grid(mote_app *app, const char *name);
void mote_picker_clear(mote_app *app);

#endif

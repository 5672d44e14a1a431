/* The inspector walks the field table, so a new key needs no code here; only a new kind does.
 *
 * Its editors keep no state. Each is shown a JSON value and answers with the text of a new one. */
#ifndef MOTE_VIEWER_INSPECTOR_INSPECTOR_H
#define MOTE_VIEWER_INSPECTOR_INSPECTOR_H

#include "edit/key_search.h"
#include "viewer/panels/panels.h"

#define MOTE_INDENT 11.0f
#define MOTE_MENU_WIDTH 18.0f

/* One key of the open effect, as a row of the inspector shows it. It joins the key's row in the
 * field table to its value in the document. It is made anew each frame, and owns nothing. */
typedef struct mote_property {
  mote_app *app;
  const mote_field *field;
  const char *path; /* in the merged tree; also the stem of its controls' ids */
  const char *label;
  const mote_item *owner; /* the object that holds it, or NULL if that is absent too */
  const mote_item *item;  /* NULL while the key is absent */
  const cJSON *value; /* what to show: what is being dragged, the item, or the default; or NULL */
  bool given;         /* `value` is not the default */
  bool has_note;      /* its default has words, and no value that would say the same */
  bool is_named;      /* a layer or a material's var, which may be renamed */
  int depth;
} mote_property;

typedef struct mote_edited {
  mote_phase phase;
  const char *json;
} mote_edited;

static inline mote_edited mote_committed(const char *json) {
  return (mote_edited){json ? MOTE_PHASE_COMMIT : MOTE_PHASE_NONE, json};
}

/* ---- property.c ---- */

/* `key` is a member's name, or an index in a list. */
mote_property mote_property_child(const mote_property *parent, const mote_field *field,
                                  const char *key);
/* Adds its row, with the label and the menu, and returns the room for an editor. That has no width
 * while the value is being typed as text. */
mote_rect mote_property_row(const mote_property *property);
/* As a row whose label folds what is under it. */
mote_rect mote_property_folding_row(const mote_property *property, bool *open);
/* Two parts of a row, for one with a layout of its own. The second draws the field in which the
 * value or a new name is being typed, and returns whether there is one. */
void mote_property_menu(const mote_property *property, mote_rect rect, bool shows_icon);
bool mote_property_take_typing(const mote_property *property, mote_rect rect);
/* A further row of the same key. */
mote_rect mote_property_extra_row(const mote_property *property, const char *label);
void mote_property_summarise(const mote_property *property, mote_rect rect, const char *text);
void mote_property_apply(const mote_property *property, mote_edited edited);
const char *mote_property_id(const mote_property *property, const char *suffix);
mote_key_place mote_property_place(const mote_property *property);
/* Until the next call, a field that is typed in completes this key's names. NULL is no key. */
void mote_property_complete(mote_app *app, const mote_property *property);
void mote_unfold(mote_app *app, const char *path);
/* "Release rate" for "release_rate". */
const char *mote_property_title(mote_app *app, const char *key);

/* selection.c: marks and reveals the row of what is selected in the picture, and tells the picture
 * of a click on it. It comes before the row's controls. */
void mote_property_share_selection(const mote_property *property, mote_rect row, bool folds);

/* ---- forms.c ---- */

/* Fills the row's menu. Returns whether the user asked to type the value as text. */
bool mote_forms_offer(const mote_property *property);
/* JSON for a key that is being added. */
const char *mote_forms_first_value(const mote_property *property);
/* A list with one item replaced. */
mote_edited mote_forms_replace(const mote_property *property, const cJSON *list, int index,
                               mote_edited item);
/* Typed text as JSON: as it is if it parses, and else as a string. */
const char *mote_forms_from_text(const mote_property *property, const char *text);

/* ---- values.c ---- */

mote_slider mote_slider_for(const mote_property *property);
/* A number, a range or an expression. */
mote_edited mote_edit_scalar(const mote_property *property, const char *id, mote_rect rect,
                             const cJSON *value, uint32_t tag);
mote_edited mote_edit_color(const mote_property *property, const char *id, mote_rect rect,
                            const cJSON *value);
/* Any value, as text. */
mote_edited mote_edit_text(const mote_property *property, const char *id, mote_rect rect,
                           const cJSON *value);
/* A dropdown of files. Returns the JSON of one that is chosen, or NULL. */
const char *mote_edit_file(const mote_property *property, mote_rect rect, mote_file_kind kind,
                           const char *current);
/* The same, as rows of a popup that is open. */
const char *mote_offer_files(const mote_property *property, mote_file_kind kind,
                             const char *current);
/* What a dropdown shows of a path, which may be "". */
const char *mote_file_title(const char *path);
/* The row of a key that holds no other keys. */
void mote_inspect_value(const mote_property *given);

/* ---- curves.c ---- */

/* What a key's curve runs along, and the names of its ends. */
typedef struct mote_curve_axis {
  const char *name, *start, *end;
} mote_curve_axis;

mote_curve_axis mote_curve_axis_of(const mote_field *field);
/* The rows of a curve or gradient. False, having drawn nothing, if the value is neither. */
bool mote_inspect_curve(const mote_property *property);

/* plots.c: text that stands for a number. One of life gets a plot, which may add a row. */
mote_edited mote_edit_expression(const mote_property *property, const char *id, mote_rect rect,
                                 const cJSON *value);
/* The same for a colour whose channels are expressions. */
mote_edited mote_edit_channels(const mote_property *property, const char *id, mote_rect rect,
                               const cJSON *value);

/* ---- hits.c ---- */

/* The rows of a key in which a search has found something. */
void mote_inspect_found(const mote_property *top, const mote_key_hits *hits);
/* Tells the search that a row is on show. Returns whether it is among the best that were found. */
bool mote_hits_note_row(const mote_property *property, mote_rect row);

/* ---- objects.c ---- */

enum { MOTE_MOST_UNFOLDED = 3 }; /* entries of a list or map; a longer one starts folded */

void mote_inspect_field(const mote_property *property);
void mote_inspect_object(const mote_property *property, const mote_table *table, bool open,
                         bool is_entry);
/* The rows of an object's keys, without one for the object. */
void mote_inspect_table(const mote_property *property, const mote_table *table);
/* An object of a type, with the keys that it needs and those of `old` that still mean the same. */
const char *mote_new_object(const mote_property *property, const mote_table *table, int type,
                            const mote_item *old);
/* Rows of a popup. Returns a type that is chosen in place of the current one, or -1. */
int mote_offer_types(const mote_property *property, const mote_table *table, int current);
bool mote_add_button(const mote_property *property, mote_rect *rect);
/* A list's JSON with one more item. */
const char *mote_list_with(const mote_property *list, const char *json);
/* The row that stands for one entry of a list or map. */
mote_field mote_entry_field(const mote_field *field, mote_field_kind kind);
/* The params that a `set` may give values to, or NULL; and the row of one, which borrows `field`.
 */
const mote_item *mote_bindable_params(const mote_property *set);
mote_property mote_binding(const mote_property *set, const mote_item *param, mote_field *field);

/* ---- maps.c ---- */

void mote_inspect_map(const mote_property *map);
const char *mote_entry_free_name(const mote_property *map);
/* The row of an inherited entry that this file clears with `null`. Any other `item` gets none. */
void mote_inspect_removed(const mote_property *entry, const mote_item *item);
/* Adds to a named entry's menu. Returns whether the user asked to rename it. */
bool mote_entry_offer(const mote_property *entry);
/* The field for a new name, while one is being typed. Returns whether it took the room. */
bool mote_entry_rename(const mote_property *entry, mote_rect rect);
void mote_entry_remove_button(const mote_property *entry, mote_rect *rect);

/* ---- layers.c ---- */

/* The cards of a map of layers that exists. */
void mote_inspect_layers(const mote_property *map);
/* The image of a texture or a layer. */
void mote_draw_swatch(const mote_property *property, mote_rect square);

/* ---- surfaces.c ---- */

void mote_inspect_texture(const mote_property *property);
void mote_inspect_texture_keys(const mote_property *property); /* all but its file */
/* The image that is drawn, or "". */
const char *mote_texture_file(const mote_property *property);
void mote_texture_change(const mote_property *property, const char *file); /* as JSON */
void mote_inspect_mesh(const mote_property *property);
/* A dissolve's `by`. */
void mote_inspect_level(const mote_property *property);

/* targets.c: `emit` and `play`. */
bool mote_names_target(const mote_field *field);
bool mote_lists_events(const mote_field *field);
/* The rows of the popup that adds an event to a list. */
void mote_offer_events(const mote_property *list);
void mote_inspect_target(const mote_property *property);

#endif

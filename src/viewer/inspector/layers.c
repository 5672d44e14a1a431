/* A material's textures as a stack of cards, which can be dragged into order and seen alone. */
#include "edit/layers.h"
#include "viewer/inspector/inspector.h"

#include <string.h>

#define CARD_HEIGHT 42.0f
#define DRAG_THRESHOLD 4.0f

/* One frame of the stack. */
typedef struct stack {
  const mote_property *map;
  float *tops;   /* of each entry's rows, and then their end */
  mote_rect row; /* across the panel */
  int dragged;   /* the index of the card that is held, or -1 */
  bool dropped;
} stack;

void mote_draw_swatch(const mote_property *property, mote_rect square) {
  mote_key_place place = mote_property_place(property);
  const mote_texture *texture = mote_key_place_texture(&place);
  mote_im_fill(square, 0x000000ffu, 2);
  if (texture && texture->images) {
    mote_gallery_draw_texture(property->app->gallery, square, texture);
  }
}

static bool is_alone(const mote_property *property) {
  const char *alone = property->app->playback.alone;
  return alone && strcmp(alone, property->path) == 0;
}

static void offer_alone(const mote_property *property, const char *id, mote_rect rect) {
  bool alone = is_alone(property);
  if (mote_ui_icon_button(&property->app->ui, id, mote_inset(rect, 0, 7), MOTE_ICON_SOLO,
                          alone ? MOTE_CONTROL_ON : MOTE_CONTROL_PLAIN,
                          alone ? "Show the whole effect again"
                                : "See it alone. The file does not change.")) {
    mote_playback_show_alone(&property->app->playback, alone ? NULL : property->path);
  }
}

static void offer_image(const mote_property *property, const char *id, mote_rect square) {
  mote_ui *ui = &property->app->ui;
  mote_draw_swatch(property, square);
  if (mote_ui_area(ui, id, square, MOTE_CONTROL_PLAIN)) {
    mote_im_popup_open(id);
  }
  mote_ui_tip(ui, square, NULL, "Choose the image", NULL);
  if (mote_im_popup_begin(id, square, MOTE_PICKER_WIDTH)) {
    const char *chosen = mote_offer_files(property, MOTE_FILE_IMAGE, mote_texture_file(property));
    mote_im_popup_end();
    if (chosen) {
      mote_texture_change(property, chosen);
    }
  }
}

/* Such as "add × 0.5 · cells". */
static const char *gist_of(const mote_property *layer) {
  mote_text gist = {0};
  const mote_item *use = mote_item_get(layer->item, "use");
  const mote_item *strength = mote_item_get(layer->item, "strength");
  mote_key_place place = mote_property_place(layer);
  const mote_layer *compiled = mote_key_place_layer(&place);
  mote_text_add(&gist, compiled && !compiled->is_read   ? "not used"
                       : mote_item_is_word(use, "none") ? "read by name"
                       : use && use->text               ? use->text
                                                        : "multiply");
  if (mote_item_is(strength, MOTE_ITEM_NUMBER) && !mote_item_is_word(use, "none")) {
    mote_text_add(&gist, " × ");
    mote_item_json(strength, &gist);
  }
  mote_text_printf(&gist, " · %s", mote_file_title(mote_texture_file(layer)));
  return mote_keep(&layer->app->ui.frame, &gist);
}

static mote_rect start_card(const mote_property *property, int depth) {
  mote_rect card = mote_inset(mote_im_row(CARD_HEIGHT), 0, 1);
  mote_cut_left(&card, MOTE_INDENT * (float)(depth - 1));
  mote_im_fill(card, MOTE_INK_POPUP, MOTE_ROUNDING);
  if (is_alone(property)) {
    mote_im_stroke(card, MOTE_INK_ACCENT, MOTE_ROUNDING);
  }
  return card;
}

static void write_card(const mote_property *property, mote_rect text, const char *name,
                       const char *gist) {
  mote_ui *ui = &property->app->ui;
  text = mote_inset(text, 0, 3);
  mote_ui_label(ui, mote_cut_top(&text, 18), MOTE_FONT_BODY, MOTE_INK_TEXT, MOTE_LEFT, name);
  mote_ui_label(ui, text, MOTE_FONT_SMALL, MOTE_INK_FAINT, MOTE_LEFT, gist);
}

static mote_rect cut_square(mote_rect *card) {
  mote_rect square = mote_inset(mote_cut_left(card, card->height), 3, 3);
  mote_cut_left(card, 4);
  return square;
}

/* The texture of the surface that the material is on. A beam's own wins over its emitter's. */
static mote_property base_of(const mote_property *map) {
  const mote_item *holder = map->owner->parent, *beam = mote_item_get(holder, "beam");
  const mote_field *field = mote_node_field("texture", false);
  mote_key_place place = mote_property_place(map);
  bool of_beam = holder != place.node && strcmp(holder->key, "beam") == 0;
  if (mote_item_get(beam, "texture")) {
    holder = beam;
  } else if (of_beam && !mote_item_get(holder, "texture") &&
             mote_item_get(holder->parent, "texture")) {
    holder = holder->parent;
  }
  if (holder != place.node) {
    field = mote_table_find(mote_node_field(holder->key, false)->table, "texture", -1);
  }
  mote_property owner = {
      .app = map->app, .item = holder, .path = mote_item_path(&map->app->ui.frame, holder)};
  return mote_property_child(&owner, field, "texture");
}

static void draw_base(const mote_property *map) {
  mote_property base = base_of(map);
  mote_rect card = start_card(&base, map->depth + 1);
  mote_cut_left(&card, 16);
  offer_image(&base, mote_property_id(map, "base"), cut_square(&card));
  mote_cut_right(&card, MOTE_MENU_WIDTH + 24);
  offer_alone(&base, mote_property_id(&base, "alone"), mote_cut_right(&card, 24));
  write_card(&base, card, "base",
             mote_keep_format(&map->app->ui.frame, "the texture · %s",
                              mote_file_title(mote_texture_file(&base))));
}

/* A click on the name folds the card, and a drag moves it. Returns whether it is open. */
static bool handle_name(stack *s, const mote_property *layer, int index, mote_rect rect) {
  mote_ui *ui = &layer->app->ui;
  const char *id = mote_property_id(layer, "fold");
  mote_touch touch = mote_im_touch(id, rect, false);
  mote_ui_mark(ui, id, rect);
  if (touch.pressed) {
    ui->drag.from = ui->input.pointer;
    ui->drag.moved = false;
  }
  ui->drag.moved |= touch.held && fabsf(ui->input.pointer.y - ui->drag.from.y) > DRAG_THRESHOLD;
  bool open = mote_im_recall(id, false);
  if ((touch.held || touch.released) && ui->drag.moved) {
    s->dragged = index;
    s->dropped = touch.released;
  } else if (touch.clicked) {
    open = !open;
    mote_im_remember(id, open);
  }
  mote_ui_tip(ui, rect, NULL, "Click for its keys. Drag to change the order.", NULL);
  return open;
}

static void draw_layer(stack *s, const mote_property *layer, int index) {
  mote_rect card = start_card(layer, layer->depth), whole = card;
  mote_property_menu(layer, mote_inset(mote_cut_right(&card, MOTE_MENU_WIDTH), 1, 9), true);
  mote_rect cross = mote_inset(mote_cut_right(&card, 24), 0, 7);
  mote_entry_remove_button(layer, &cross);
  offer_alone(layer, mote_property_id(layer, "alone"), mote_cut_right(&card, 24));
  mote_rect grip = card, arrow = mote_cut_left(&card, 16);
  offer_image(layer, layer->path, cut_square(&card));
  if (!mote_property_take_typing(layer, mote_inset(card, 0, 9))) {
    write_card(layer, card, layer->item->key, gist_of(layer));
  }
  bool open = handle_name(s, layer, index, grip);
  mote_point middle = mote_center(arrow);
  mote_icon_draw(open ? MOTE_ICON_DOWN : MOTE_ICON_RIGHT, (mote_point){middle.x + 2, middle.y},
                 mote_item_is_inherited(layer->item) ? MOTE_INK_FAINT : MOTE_INK_ACCENT);
  if (s->dragged == index) {
    mote_im_fill(whole, MOTE_INK_SELECTION, MOTE_ROUNDING);
  }
  s->row = whole;
  if (open) {
    mote_inspect_texture_keys(layer);
    mote_im_row(4);
  }
}

static void follow_drag(const stack *s) {
  mote_app *app = s->map->app;
  const mote_item *layers = s->map->item;
  int to = 0;
  for (int i = 0; i < layers->count; i++) {
    to += i != s->dragged && app->ui.input.pointer.y > s->tops[i] + CARD_HEIGHT / 2;
  }
  int reach = mote_layers_reach(layers, s->dragged, to);
  if (reach != s->dragged) {
    float y = s->tops[reach + (reach > s->dragged)];
    mote_im_fill((mote_rect){s->row.x, y - 1, s->row.width, 2}, MOTE_INK_ACCENT, 0);
  }
  if (s->dropped && reach != s->dragged) {
    mote_changes changes = {0};
    const char *path =
        mote_key_path(&app->ui.frame, s->map->path, layers->children[s->dragged]->key);
    mote_layers_move(&changes, layers, path, s->dragged, reach);
    mote_app_edit(app, MOTE_PHASE_COMMIT, &changes);
    mote_changes_clear(&changes);
  } else if (s->dropped && to != reach) {
    mote_app_say(app, "A layer from the file that this one extends keeps its place");
  }
}

void mote_inspect_layers(const mote_property *map) {
  mote_field field = mote_entry_field(map->field, MOTE_FIELD_TEXTURE);
  int count = map->item->count;
  stack s = {map, MOTE_ARENA_NEW(&map->app->ui.frame, float, (size_t)count + 1), .dragged = -1};
  if (!s.tops) {
    mote_heap_exhausted();
  }
  draw_base(map);
  for (int i = 0; i < count; i++) {
    const mote_item *item = map->item->children[i];
    mote_property layer = mote_property_child(map, &field, item->key);
    layer.is_named = layer.item != NULL;
    s.tops[i] = mote_im_row(0).y;
    if (layer.item) {
      draw_layer(&s, &layer, i);
    } else {
      mote_inspect_removed(&layer, item);
    }
  }
  s.tops[count] = mote_im_row(3).y;
  if (s.dragged >= 0) {
    follow_drag(&s);
  }
}

void mote_overlay_alone(mote_app *app, mote_rect *room) {
  const char *path = app->playback.alone;
  if (!path) {
    return;
  }
  const char *text =
      strstr(path, "material/layers/")
          ? mote_keep_format(&app->ui.frame, "Only the layer “%s”", strrchr(path, '/') + 1)
          : "Only the texture";
  float width = ceilf(mote_im_measure(MOTE_FONT_BODY, text, 0).x) + 100;
  mote_rect card = mote_cut_top(room, 30);
  mote_cut_top(room, 8);
  card = mote_inset(card, floorf(mote_maxf(card.width - width, 0) / 2), 0);
  mote_im_fill(card, MOTE_INK_OVERLAY, 6);
  mote_im_stroke(card, MOTE_INK_ACCENT, 6);
  if (mote_ui_text_button(&app->ui, mote_inset(mote_cut_right(&card, 76), 4, 4), "Show all",
                          MOTE_CONTROL_ON)) {
    mote_playback_show_alone(&app->playback, NULL);
  }
  mote_ui_label(&app->ui, card, MOTE_FONT_BODY, MOTE_INK_TEXT, MOTE_CENTER, text);
}

/* The server's objects that draw one batch. A slot serves any batch of its look, and remembers what
 * the server has been told, so that a steady frame tells it next to nothing. */
#ifndef MOTE_GODOT_DRAW_SLOT_H
#define MOTE_GODOT_DRAW_SLOT_H

#include "ports/godot/draw/look.h"

/* Where a batch goes. */
typedef struct mote_draw_spot {
  mote_draw_place place;
  gd_RID scenario;
  int order; /* on a canvas, among the batches of its place */
} mote_draw_spot;

typedef struct mote_draw_slot {
  struct mote_draw_slot *next;
  uint32_t number; /* of its header in the stream */
  uint64_t last_used;
  gd_RID material, multimesh, item; /* `item` is an instance, or a canvas item */
  bool is_on_canvas, is_shown;
  size_t capacity, instance_count;
  mote_draw_spot spot;
  mote_draw_settings settings;
  float numbers[];
} mote_draw_slot;

mote_draw_slot *mote_draw_slot_create(const mote_draw_look *look, gd_RID stream, uint32_t number);
void mote_draw_slot_destroy(mote_draw_slot *slot);

/* Makes it draw the first `count` items of a batch. */
void mote_draw_slot_show(mote_draw_slot *slot, const mote_draw_look *look,
                         const mote_material *material, size_t count,
                         const mote_draw_target *target, const mote_draw_spot *spot);
void mote_draw_slot_hide(mote_draw_slot *slot);

#endif

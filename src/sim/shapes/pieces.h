/* For shapes that are read from a file, and pick among its pieces by weight. */
#ifndef MOTE_SIM_SHAPES_PIECES_H
#define MOTE_SIM_SHAPES_PIECES_H

#include "sim/shapes/shape.h"

/* `cumulative` is the piece's weight. False when memory runs out. */
bool mote_add_piece(mote_recycler *recycler, mote_array *pieces, mote_shape_piece piece);
/* Once all are added: turns the weights into running shares. */
void mote_accumulate_pieces(mote_shape_pieces *table);

/* Reports that the program cannot load the shape's file. */
void mote_report_missing_hook(mote_loader *loader, const mote_item *file, const char *hook);

static inline const mote_shape_piece *choose_piece(const mote_shape_pieces *table, float u) {
  const mote_shape_piece *pieces = table->pieces.items;
  size_t low = 0;
  for (size_t high = table->pieces.count - 1; low < high;) {
    size_t middle = (low + high) / 2;
    if (pieces[middle].cumulative > u) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return &pieces[low];
}

/* A place in a piece's cell, as shares of the table's width and height. */
static inline mote_vec3 in_cell(const mote_shape_pieces *table, uint32_t cell,
                                const mote_shape_pick *p) {
  uint32_t row = cell / (uint32_t)table->columns;
  return mote_v3(((float)(cell % (uint32_t)table->columns) + p->v) / (float)table->columns,
                 ((float)row + p->w) / (float)table->rows, 0);
}

#endif

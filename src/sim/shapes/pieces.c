#include "sim/shapes/pieces.h"

#include "effect/load/loader.h"

bool mote_add_piece(mote_recycler *recycler, mote_array *pieces, mote_shape_piece piece) {
  mote_shape_piece *added = MOTE_PUSH(recycler, pieces, mote_shape_piece, 1);
  if (added) {
    *added = piece;
  }
  return added != NULL;
}

void mote_accumulate_pieces(mote_shape_pieces *table) {
  mote_shape_piece *pieces = table->pieces.items;
  size_t count = table->pieces.count;
  double total = 0;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    total += pieces[i].cumulative;
  }
  for (size_t i = 0; i < count; i++) {
    sum += pieces[i].cumulative;
    pieces[i].cumulative = (float)(sum / total);
  }
}

void mote_report_missing_hook(mote_loader *loader, const mote_item *file, const char *hook) {
  mote_load_error(loader, file, MOTE_CODE_BAD_ASSET,
                  "this shape needs its file, and the program gave no %s hook", hook);
}

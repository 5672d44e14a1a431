/* The parts of `mote diff`. */
#ifndef MOTE_CLI_DIFF_DIFF_H
#define MOTE_CLI_DIFF_DIFF_H

#include "effect/document.h"
#include "project/play.h"

enum { MOTE_OLD, MOTE_NEW };

/* Appends a line for each value that differs once `extends` and defaults are applied, under the
 * name of its emitter. Both documents have an effect. Returns whether there was any. */
bool mote_diff_changes(const mote_document *const documents[2], const mote_load_options *load,
                       mote_text *out);

/* Whether two values mean the same. `field` is NULL for one that no row describes. An absent item
 * is the default, and `objects` are the structs that the rows fill, or NULL. */
bool mote_diff_same_value(const mote_field *field, const mote_item *const items[2],
                          const void *const objects[2], const mote_load_options *load);
/* Appends a value as it is written, or else its default. */
void mote_diff_spell(const mote_field *field, const mote_item *item, const void *object,
                     mote_text *out);

/* What the params that a value names are bound to, such as `heat is 3`, or "". Those that stay
 * params of the effect are left out. */
const char *mote_diff_bindings(mote_arena *arena, const mote_field *field, const mote_item *item);

typedef struct mote_diff_picture {
  const char *path;
  int width, height;     /* of each side */
  double time, duration; /* or NaN */
} mote_diff_picture;

/* Whether the name is that of a picture which can be written. */
bool mote_diff_can_draw(const char *path);
/* Draws two effects side by side, of which one may be NULL. Returns an exit code. */
int mote_diff_draw(mote_effect *const effects[2], const mote_play *play,
                   const mote_diff_picture *picture);

#endif

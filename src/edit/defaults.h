/* The value that an absent key has, where its default depends on other keys. */
#ifndef MOTE_EDIT_DEFAULTS_H
#define MOTE_EDIT_DEFAULTS_H

#include "edit/key_place.h"

/* JSON that would change nothing if it were written there, read from the compiled effect. NULL if
 * no value says the same, as for a `duration` that is endless. */
const char *mote_default_at(mote_arena *arena, const mote_key_place *place,
                            const mote_field *field);

#endif

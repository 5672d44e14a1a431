/* Copies files, with all that they name, into a folder that can then be moved.
 *
 * Effects go into the folder itself, and the rest into textures/, models/, sounds/ and fields/. A
 * model that is several files gets a folder of its own. What is inside the folder already stays
 * where it is. No file is ever replaced: an identical one is used as it is, and a different one
 * makes the copy NAME_2, NAME_3 and so on.
 *
 * In an effect only the paths change, so its comments, layout and encoding stay. A `$schema` that
 * is a relative path is left out of a copy, since it would lead nowhere.
 *
 *   mote_gathering gathering = {.folder = "packed", .options = &options};
 *   const char *copy = mote_gather(&gathering, "effects/campfire.json"); // "campfire.json"
 *   mote_gathering_clear(&gathering);
 */
#ifndef MOTE_PROJECT_GATHER_H
#define MOTE_PROJECT_GATHER_H

#include "os/heap.h"

/* One folder being filled. Set the first four members and zero the rest. It remembers where each
 * file went, so a texture that many effects share is read once. */
typedef struct mote_gathering {
  const char *folder;               /* it is made if need be */
  const mote_load_options *options; /* with the asset hooks */
  const char *reserved;             /* or NULL: a name in the folder that never serves as a copy */
  const mote_strings *claims; /* or NULL: effects that keep their names, whatever is copied first */

  mote_strings written; /* the files made so far, from the folder */
  const char *error;    /* why the last call gave NULL */
  struct mote_gathered *gathered;
  mote_arena arena;
} mote_gathering;

/* Returns the path of the copy from the folder, which lasts as long as the gathering. NULL if a
 * file cannot be read or written, or is an effect with errors; nothing of such an effect is copied.
 */
const char *mote_gather(mote_gathering *gathering, const char *path);
/* The same for a file that is an effect, whatever its name ends with. */
const char *mote_gather_effect(mote_gathering *gathering, const char *path);
void mote_gathering_clear(mote_gathering *gathering);

#endif

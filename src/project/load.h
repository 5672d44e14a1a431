/* Loads effects as every command does: from disk, with images, models and sounds decoded. */
#ifndef MOTE_PROJECT_LOAD_H
#define MOTE_PROJECT_LOAD_H

#include "asset/assets.h"
#include "effect/document.h"
#include "project/play.h"

/* For mote_asset_hooks: with it, a damaged model cannot crash the command. Never NULL. */
mote_asset_cache *mote_load_cache_create(void);

/* Loads the file, or `text` in its place if that is not NULL, and prints its diagnostics on stderr.
 * Never NULL. */
mote_document *mote_document_open(const char *path, const char *text);

/* Loads one file, prints its diagnostics on stderr, and checks that the params in `play` fit the
 * effect. Returns an exit code; `effect` is NULL unless that is MOTE_EXIT_OK. `inputs`, which may
 * be NULL, gains the path of every file that was read. */
int mote_load_to_play(const char *path, bool with_stage, const mote_play *play,
                      mote_effect **effect, mote_strings *inputs);

#endif

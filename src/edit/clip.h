/* Copies groups and emitters as text, for the system's clipboard, and pastes such text. A clip is
 * JSON that holds all that they need in another file:
 *
 *   { "copied_from": "/effects/a.json",   where its relative paths start
 *     "params": { ... },                  those that its expressions read
 *     "emitters": { ... },                as they were written, side by side
 *     "needed": { "impact": "g/impact" }  of those, the ones that are there only because an event
 *   }                                     starts them, each with the path that it had */
#ifndef MOTE_EDIT_CLIP_H
#define MOTE_EDIT_CLIP_H

#include "edit/tree.h"

/* The text, to free; NULL if nothing is chosen. What is inherited is spelled out in full. */
char *mote_clip_copy(const mote_document *document, const bool *chosen);

/* `text` is a clip, an effect, one emitter, or members of `emitters` from a text editor. A name
 * that is taken gets a number, and so does a param that the file has with another default.
 *
 * With `options`, a shipped file that it names is copied beside the effect, at once. */
void mote_clip_paste(mote_tree_edit *edit, const mote_document *document, mote_tree_gap gap,
                     const char *text, const mote_load_options *options);

/* Pastes copies after their sources. */
void mote_clip_duplicate(mote_tree_edit *edit, const mote_document *document, const bool *chosen);

#endif

/* Tells effects from the other JSON files that a game's folder holds.
 *
 * An effect needs no header, and many of its keys are words that any game uses, so there are three
 * answers. What is plainly something else is passed over by a folder walk. What is plainly an
 * effect may be rewritten. The rest is doubtful: it is checked, since it may be a misspelt effect,
 * and never written, since it may be a goblin. docs/checking.md gives the rule in words. */
#ifndef MOTE_PROJECT_RECOGNISE_H
#define MOTE_PROJECT_RECOGNISE_H

#include <stdbool.h>
#include <stddef.h>

/* False for a file that cannot be read, so that whoever loads it can say why. */
bool mote_is_plainly_other(const char *path);

typedef enum mote_verdict {
  MOTE_VERDICT_OTHER,
  MOTE_VERDICT_DOUBTFUL,
  MOTE_VERDICT_EFFECT
} mote_verdict;

/* Judges the bytes that were read from `path`. */
mote_verdict mote_recognise(const char *path, const void *bytes, size_t size);

#endif

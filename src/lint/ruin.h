/* Finds effects so heavy that playing them would stall a game or exhaust its memory. */
#ifndef MOTE_LINT_RUIN_H
#define MOTE_LINT_RUIN_H

#include "effect/effect.h"
#include "lint/interruption.h"

/* In a command's warning, this follows a ruin's text. */
#define MOTE_RUIN_OUTLOOK ", so this may take minutes and gigabytes"

typedef struct mote_ruin {
  char text[120]; /* such as "about 32 million particles"; empty if the effect is not ruinous */
  const char *help;
  int emitter; /* the one with the most */
} mote_ruin;

/* `params` has four floats for each. Most effects are cleared without being played. A cost that
 * has a limit in `allowed`, which may be NULL, is left to that. */
mote_ruin mote_ruin_find(const mote_effect *effect, const float *params, float quality,
                         const mote_budget *allowed, mote_interruption *interruption);

#endif

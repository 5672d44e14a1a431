/* What a check holds an effect to, beyond what the effect's own file says. */
#ifndef MOTE_PROJECT_RULES_H
#define MOTE_PROJECT_RULES_H

#include "base/codes.h"
#include "effect/effect.h"

/* They come in layers: a project's, then one of its profiles', then the command line's. */
typedef struct mote_rules {
  bool ignored[MOTE_CODE_COUNT];
  mote_budget budget;
  /* Who set each limit, such as `the profile "mobile"`. NULL is the command line. */
  const char *setters[MOTE_MEASURE_COUNT];
  double quality; /* NaN where it is not set, which is full quality */
} mote_rules;

mote_rules mote_rules_none(void);
/* Whatever `above` sets takes the place of what `rules` had. Ignored codes add up. */
void mote_rules_overlay(mote_rules *rules, const mote_rules *above);
/* Returns NULL, or why the code cannot be ignored, to free. */
char *mote_rules_ignore(mote_rules *rules, const char *code);

/* Its row in `budget`, which has its key, unit and help. */
const struct mote_field *mote_measure_field(mote_measure measure);

#endif

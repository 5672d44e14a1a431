/* What the lints share. */
#ifndef MOTE_LINT_LINTER_H
#define MOTE_LINT_LINTER_H

#include "base/number.h"
#include "lint/lint.h"

/* One run of the lints over one document. Each lint reads the effect through this, and adds what it
 * finds to the document's report. The arena lasts until the run ends. */
typedef struct mote_linter {
  const mote_document *document;
  const mote_effect *effect;
  const mote_rules *rules;
  mote_cost_sheet *sheet; /* to fill in, or NULL */
  mote_arena *arena;
  const float *params;             /* the defaults, four for each */
  bool *explained;                 /* for each emitter: a warning already says why it is not seen */
  mote_interruption *interruption; /* or NULL */
} mote_linter;

/* The item at a path of a node if the loaded file itself wrote it, or NULL. An inherited
 * value is reported when its own file is checked. */
const mote_item *mote_linter_own(const mote_linter *linter, int node, const char *path);

/* The first of the paths that the loaded file wrote, or else the nearest thing round the node that
 * it did. `paths` ends with NULL. */
const mote_item *mote_linter_blame(const mote_linter *linter, int node, const char *const *paths);

/* Reports at an item's value; for an object, at its key. */
mote_entry *mote_linter_report(const mote_linter *linter, mote_code code, const mote_item *item,
                               const char *format, ...) MOTE_PRINTF(4, 5);

/* Says that a key has no effect, if the loaded file itself wrote it. `item` may be NULL. */
void mote_linter_idle(const mote_linter *linter, const mote_item *item, const char *cause,
                      const char *help);
/* The same for a curve on particles that live forever, and for `progress` with no `duration`. */
void mote_lint_report_ageless(const mote_linter *linter, const mote_item *item);
void mote_lint_report_progress(const mote_linter *linter, const mote_item *item);

/* One surface of an emitter, with the keys that make it. Each of those may be NULL. */
typedef struct mote_drawn {
  const mote_surface *surface;
  const mote_item *texture, *material, *mesh;
} mote_drawn;

enum { MOTE_MOST_DRAWN = 2 };

/* The emitter's own, and its trail's. Returns how many there are. */
int mote_linter_drawn(const mote_linter *linter, const mote_emitter *emitter,
                      mote_drawn drawn[MOTE_MOST_DRAWN]);

/* "the effect" in a one-emitter file, else the emitter's path in quotes. */
const char *mote_linter_subject(const mote_linter *linter, int node);

float *mote_lint_default_params(mote_arena *arena, const mote_effect *effect);
double mote_lint_lowest(const mote_value *value, const float *params);
double mote_lint_highest(const mote_value *value, const float *params);
/* It, or a group round it, says "enabled": false. */
bool mote_lint_is_off(const mote_effect *effect, int node);
/* Whether it has a rate or bursts of its own. */
bool mote_lint_releases(const mote_emitter *emitter);
bool mote_lint_has_reactions(const mote_emitter *emitter);
bool mote_lint_meets_colliders(const mote_effect *effect, int node);

void mote_lint_idle_keys(const mote_linter *linter);
void mote_lint_cues(const mote_linter *linter); /* and lights */
void mote_lint_unused(const mote_linter *linter);
void mote_lint_units(const mote_linter *linter);
void mote_lint_materials(const mote_linter *linter);
void mote_lint_textures(const mote_linter *linter);
/* All that needs the effect to be played. */
void mote_lint_played(const mote_linter *linter);

#endif

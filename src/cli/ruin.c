#include "cli/ruin.h"

#include "lint/ruin.h"
#include "os/terminal.h"
#include "project/rules.h"

#include <stdlib.h>

static void warn(const char *path, mote_effect *effect, const mote_play *play,
                 const mote_budget *allowed) {
  mote_world *world = mote_world_create(NULL);
  if (!world) {
    mote_heap_exhausted();
  }
  mote_instance instance = mote_play_start(play, world, effect);
  float *params = mote_heap_array((size_t)effect->param_count + 1, 4 * sizeof *params);
  for (int i = 0; i < effect->param_count; i++) {
    mote_instance_get_param(world, instance, effect->params[i].name, params + 4 * i);
  }
  mote_ruin ruin = mote_ruin_find(effect, params, (float)play->quality, allowed, NULL);
  if (*ruin.text) {
    mote_warn("%s reaches %s" MOTE_RUIN_OUTLOOK "; Ctrl+C stops it", path, ruin.text);
  }
  free(params);
  mote_world_destroy(world);
}

void mote_warn_of_ruin(const char *path, mote_effect *effect, const mote_play *play) {
  warn(path, effect, play, NULL);
}

void mote_warn_of_undrawn_ruin(const char *path, mote_effect *effect, const mote_play *play) {
  mote_budget allowed = mote_rules_none().budget;
  allowed.most[MOTE_MEASURE_OVERDRAW] = allowed.most[MOTE_MEASURE_TRIANGLES] = 0; /* any will do */
  warn(path, effect, play, &allowed);
}

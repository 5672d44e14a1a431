/* Loads a world's effects again when their files change. */
#include "effect/document.h"
#include "effect/file_notes.h"
#include "sim/state.h"

/* Bytes that one call reads to compare contents. The next call goes on from there. */
enum { READING_BUDGET = 1 << 20 };

/* An effect that the world plays, or that a reload has replaced and the host still holds. Both
 * effects are retained. */
typedef struct watched_effect {
  mote_effect *effect;
  mote_effect *successor; /* the latest, or NULL */
  mote_document *failure; /* the last load, if it was bad: its files are the ones to watch */
  bool compared;          /* in this round of comparing contents */
} watched_effect;

static watched_effect *find_watched(const mote_world *world, const mote_effect *effect) {
  watched_effect *all = world->watched.items;
  for (size_t i = 0; i < world->watched.count; i++) {
    if (all[i].effect == effect) {
      return &all[i];
    }
  }
  return NULL;
}

mote_effect *mote_latest_effect(const mote_world *world, const mote_effect *effect) {
  const watched_effect *watched = find_watched(world, effect);
  return watched && watched->successor ? watched->successor : (mote_effect *)effect;
}

static void watch(mote_world *world, mote_effect *effect) {
  watched_effect *added = effect->path && !find_watched(world, effect)
                              ? MOTE_PUSH(&world->recycler, &world->watched, watched_effect, 1)
                              : NULL;
  if (added) {
    *added = (watched_effect){.effect = mote_effect_retain(effect)};
  }
}

static void unwatch(mote_world *world, size_t index) {
  watched_effect *all = world->watched.items;
  mote_effect_release(all[index].effect);
  mote_effect_release(all[index].successor);
  mote_document_destroy(all[index].failure);
  all[index] = all[--world->watched.count];
}

static bool is_wanted(const mote_world *world, const watched_effect *watched) {
  if (watched->successor) {
    return atomic_load(watched->effect->references) > 1;
  }
  const watched_effect *all = world->watched.items;
  bool wanted = false;
  for (const mote_plan *plan = world->plans; plan && !wanted; plan = plan->next) {
    wanted = plan->effect == watched->effect;
  }
  for (size_t i = 0; i < world->watched.count && !wanted; i++) {
    wanted = all[i].successor == watched->effect;
  }
  return wanted;
}

static void update_watched(mote_world *world) {
  for (size_t i = world->watched.count; i-- > 0;) {
    if (!is_wanted(world, (const watched_effect *)world->watched.items + i)) {
      unwatch(world, i);
    }
  }
  for (const mote_plan *plan = world->plans; plan; plan = plan->next) {
    watch(world, plan->effect);
  }
}

static void forget_results(mote_world *world) {
  const mote_reload *results = world->reloads.items;
  for (size_t i = 0; i < world->reloads.count; i++) {
    mote_effect_release(results[i].old_effect);
    mote_effect_release(results[i].new_effect);
    mote_report_destroy((mote_report *)results[i].report);
  }
  world->reloads.count = 0;
}

static void succeed(mote_world *world, mote_effect *old, mote_effect *fresh) {
  mote_world_replace_effect(world, old, fresh);
  watched_effect *all = world->watched.items;
  for (size_t i = 0; i < world->watched.count; i++) {
    if (all[i].effect == old || all[i].successor == old) {
      mote_effect_release(all[i].successor);
      all[i].successor = mote_effect_retain(fresh);
    }
  }
  watch(world, fresh);
}

/* When memory runs out it leaves all as it was, so the next call tries again. */
static void load_again(mote_world *world, watched_effect *watched) {
  mote_effect *old = watched->effect;
  mote_reload *result = mote_array_reserve(&world->recycler, &world->reloads, 1, sizeof *result);
  mote_document *document = result ? mote_document_load(old->path, &old->options) : NULL;
  if (!document || !document->files) {
    mote_document_destroy(document);
    return;
  }
  *result = (mote_reload){old->path, mote_effect_retain(old), mote_effect_retain(document->effect),
                          document->report};
  world->reloads.count++;
  document->report = NULL;
  mote_document_destroy(watched->failure);
  watched->failure = document->effect ? NULL : document;
  if (document->effect) {
    succeed(world, old, document->effect);
    mote_document_destroy(document);
  }
}

size_t mote_world_reload(mote_world *world) {
  forget_results(world);
  update_watched(world);
  size_t cost = 0;
  bool round_over = true;
  for (size_t i = 0, count = world->watched.count; i < count; i++) {
    watched_effect *watched = (watched_effect *)world->watched.items + i;
    if (watched->successor) {
      continue;
    }
    const mote_file_note *files =
        watched->failure ? watched->failure->files : watched->effect->files;
    const mote_load_options *options = &watched->effect->options;
    bool changed = mote_stamps_differ(files, options);
    if (!changed && !watched->compared && cost < READING_BUDGET) {
      changed = mote_contents_differ(files, options, &cost);
      watched->compared = true;
    }
    round_over &= watched->compared || changed;
    if (changed) {
      load_again(world, watched);
    }
  }
  for (size_t i = 0; round_over && i < world->watched.count; i++) {
    ((watched_effect *)world->watched.items)[i].compared = false;
  }
  return world->reloads.count;
}

const mote_reload *mote_world_reloaded(const mote_world *world, size_t index) {
  return index < world->reloads.count ? (const mote_reload *)world->reloads.items + index : NULL;
}

void mote_free_reloads(mote_world *world) {
  forget_results(world);
  while (world->watched.count) {
    unwatch(world, 0);
  }
  mote_array_free(&world->recycler, &world->reloads);
  mote_array_free(&world->recycler, &world->watched);
}

/* Has the turns built into pieces, on several threads where that pays.
 *
 * They are built emitter by emitter and not in the order of drawing. The same code and definition
 * then serve many in a row, and pieces that will share a batch already lie side by side.
 *
 * A job is a stretch of turns that are not linked to any outside it. Its pieces and their items go
 * to the output of the thread that takes it. */
#include "sim/drawing.h"

#include <string.h>

enum { TURNS_A_JOB = 24 };

typedef struct stretch {
  size_t first, end;
  bool is_built;
} stretch;

typedef struct building {
  mote_world *world;
  const mote_eye *eye;
  const mote_turn *turns;
  size_t count;
  stretch *stretches;
} building;

/* Two emitters may get the same key, which only costs time. Keys that are close sort faster. */
static float emitter_key(const mote_turn *turn) {
  uint32_t emitter = 32 * turn->instance->plan->serial + (uint32_t)turn->emitter;
  return (float)((2 * emitter + turn->trails) & 0xffff) * 0x1p-14f;
}

/* Linked turns stay together. Instances start here, so their events are in the order of drawing. */
static const mote_turn *turns_by_emitter(mote_world *world) {
  mote_turn *turns = world->drawing.turns.items;
  size_t count = world->drawing.turns.count, runs = 0;
  for (size_t i = 0; i < count; i++) {
    turns[i].place = (uint32_t)i;
    runs += turns[i].link == MOTE_APART;
  }
  mote_turn *sorted = runs > 2 ? mote_array_reserve(&world->recycler, &world->drawing.sorted_turns,
                                                    count, sizeof *sorted + sizeof(float))
                               : NULL;
  if (!sorted) {
    return turns;
  }
  float *keys = (float *)(void *)(sorted + count);
  for (size_t i = 0; i < count; i++) {
    /* The first can be linked, if there was no memory for the one before it. */
    keys[i] = !i || turns[i].link == MOTE_APART ? emitter_key(&turns[i]) : keys[i - 1];
    if (!turns[i].instance->started) {
      mote_start_unless_waiting(world, turns[i].instance);
    }
  }
  const uint32_t *order = mote_sort_by_depth(world, keys, count);
  for (size_t i = 0; order && i < count; i++) {
    sorted[i] = turns[order[i]];
  }
  return order ? sorted : turns;
}

static void build(const building *b, stretch *s, mote_scratch *scratch) {
  mote_build_turns(b->world, scratch, b->eye, b->turns + s->first, s->end - s->first);
  s->is_built = true;
}

static bool needs_worlds_thread(const mote_turn *turn) {
  const mote_instance_state *instance = turn->instance;
  return !instance->started || instance->def.locate ||
         instance->owner->live >= MOTE_FEWEST_SHARED_PARTICLES;
}

static void build_if_free(void *context, size_t index, mote_scratch *scratch) {
  const building *b = context;
  stretch *s = &b->stretches[index];
  for (size_t i = s->first; i < s->end; i++) {
    if (needs_worlds_thread(&b->turns[i])) {
      return;
    }
  }
  build(b, s, scratch);
}

static size_t cut_into_stretches(const building *b) {
  size_t count = 0;
  for (size_t first = 0, end; first < b->count; first = end) {
    end = first + TURNS_A_JOB < b->count ? first + TURNS_A_JOB : b->count;
    while (end < b->count && b->turns[end].link != MOTE_APART) {
      end++;
    }
    b->stretches[count++] = (stretch){.first = first, .end = end};
  }
  return count;
}

/* False if there is not enough to share. */
static bool build_shared(building *b) {
  mote_world *world = b->world;
  b->stretches = mote_array_reserve(&world->recycler, &world->drawing.stretches,
                                    b->count / TURNS_A_JOB + 1, sizeof(stretch));
  size_t count = b->stretches ? cut_into_stretches(b) : 0;
  if (count < 2) {
    return false;
  }
  mote_share_jobs(world, count, build_if_free, b);
  for (stretch *s = b->stretches; s < b->stretches + count; s++) {
    if (!s->is_built) {
      build(b, s, world->scratch);
    }
  }
  return true;
}

/* Lists every thread's pieces in the order of drawing. A turn begins at most one. */
static void collect(mote_world *world) {
  mote_array *list = &world->drawing.pieces;
  size_t places = world->drawing.turns.count;
  const mote_piece **pieces = mote_array_reserve(&world->recycler, list, places, sizeof(void *));
  if (!pieces) {
    return;
  }
  memset(pieces, 0, places * sizeof(void *));
  for (int thread = 0; thread < world->def.thread_count; thread++) {
    const mote_item_output *output = &world->scratch[thread].output;
    mote_piece *piece = output->pieces.items;
    for (size_t left = output->pieces.count; left > 0; left--, piece++) {
      mote_point_piece(output, piece);
      pieces[piece->place] = piece;
    }
  }
  size_t count = 0;
  for (size_t i = 0; i < places; i++) {
    pieces[count] = pieces[i];
    count += pieces[i] != NULL;
  }
  list->count = count;
}

void mote_build_pieces(mote_world *world, const mote_eye *eye) {
  world->drawing.pieces.count = 0;
  for (int thread = 0; thread < world->def.thread_count; thread++) {
    mote_item_output *output = &world->scratch[thread].output;
    output->pieces.count = output->vertices.count = output->numbers.count = 0;
    mote_empty_items(&output->drawn);
  }
  building b = {world, eye, turns_by_emitter(world), world->drawing.turns.count, NULL};
  if (!mote_shares_instances(world) || !build_shared(&b)) {
    mote_build_turns(world, world->scratch, eye, b.turns, b.count);
  }
  collect(world);
}

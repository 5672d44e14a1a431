/* Has the turns built into pieces, on several threads where that pays.
 *
 * A job is a stretch of turns that are not linked to any outside it. Its pieces and their items go
 * to the output of the thread that takes it, and the pieces are put in order afterwards. */
#include "sim/drawing.h"

enum { TURNS_A_JOB = 24 };

typedef struct stretch {
  size_t first, end;
  const mote_item_output *output; /* NULL until it has been built */
  size_t first_piece, end_piece;
} stretch;

typedef struct building {
  mote_world *world;
  const mote_eye *eye;
  const mote_turn *turns;
  stretch *stretches;
} building;

static void build(const building *b, stretch *s, mote_scratch *scratch) {
  mote_array *pieces = &scratch->output.pieces;
  s->output = &scratch->output;
  s->first_piece = pieces->count;
  mote_build_turns(b->world, scratch, b->eye, b->turns + s->first, s->end - s->first, pieces);
  s->end_piece = pieces->count;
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

static size_t cut_into_stretches(const building *b, size_t turn_count) {
  size_t count = 0;
  for (size_t first = 0, end; first < turn_count; first = end) {
    end = first + TURNS_A_JOB < turn_count ? first + TURNS_A_JOB : turn_count;
    while (end < turn_count && b->turns[end].link != MOTE_APART) {
      end++;
    }
    b->stretches[count++] = (stretch){.first = first, .end = end};
  }
  return count;
}

static void collect(mote_world *world, const stretch *stretches, size_t count) {
  size_t total = 0;
  for (int thread = 0; thread < world->def.thread_count; thread++) {
    total += world->scratch[thread].output.pieces.count;
  }
  mote_piece *to = MOTE_PUSH(&world->recycler, &world->drawing.pieces, mote_piece, total);
  for (const stretch *s = stretches; to && s < stretches + count; s++) {
    for (size_t i = s->first_piece; i < s->end_piece; i++, to++) {
      *to = ((const mote_piece *)s->output->pieces.items)[i];
      mote_point_piece(s->output, to);
    }
  }
}

/* False if there is not enough to share. */
static bool build_shared(mote_world *world, const mote_eye *eye) {
  mote_drawing *drawing = &world->drawing;
  building b = {world, eye, drawing->turns.items,
                mote_array_reserve(&world->recycler, &drawing->stretches,
                                   drawing->turns.count / TURNS_A_JOB + 1, sizeof(stretch))};
  size_t count = b.stretches ? cut_into_stretches(&b, drawing->turns.count) : 0;
  if (count < 2) {
    return false;
  }
  mote_share_jobs(world, count, build_if_free, &b);
  for (stretch *s = b.stretches; s < b.stretches + count; s++) {
    if (!s->output) {
      build(&b, s, world->scratch);
    }
  }
  collect(world, b.stretches, count);
  return true;
}

void mote_build_pieces(mote_world *world, const mote_eye *eye) {
  mote_drawing *drawing = &world->drawing;
  drawing->pieces.count = 0;
  for (int thread = 0; thread < world->def.thread_count; thread++) {
    mote_item_output *output = &world->scratch[thread].output;
    output->pieces.count = output->vertices.count = output->numbers.count = 0;
    mote_empty_items(&output->drawn);
  }
  if (mote_shares_instances(world) && build_shared(world, eye)) {
    return;
  }
  mote_build_turns(world, world->scratch, eye, drawing->turns.items, drawing->turns.count,
                   &drawing->pieces);
  for (size_t i = 0; i < drawing->pieces.count; i++) {
    mote_point_piece(&world->scratch->output, (mote_piece *)drawing->pieces.items + i);
  }
}

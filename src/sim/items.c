/* Culls, builds and sorts the items of some turns, giving the pieces that batches are made of. */
#include "base/maths.h"
#include "sim/detail.h"
#include "sim/fetch.h"
#include "sim/footprint.h"
#include "sim/values.h"

#include <string.h>

/* More sprites than this will have left the cache before the host reads them. */
enum { SPRITES_IN_CACHE = 1 << 19 };

typedef struct builder {
  mote_world *world;
  mote_scratch *scratch;
  mote_item_output *output;
  const mote_eye *eye;
  const mote_turn *turn;
  mote_piece *open; /* just past the output's pieces, or NULL */
} builder;

static void close_piece(builder *b);

/* Makes the open piece one that this pass may add to. Linked turns share a piece while all their
 * numbers agree. False when memory runs out. */
static bool open_piece(builder *b, const mote_pass *pass, const mote_surface *surface) {
  mote_item_output *output = b->output;
  const mote_material *material = &surface->material;
  mote_material varied;
  float numbers[MOTE_MAX_SHADER_NUMBERS];
  if (pass->plan->numbers_vary) {
    varied = *material;
    material = &varied;
    mote_material_read_numbers(&varied, pass->def, &pass->node->uniforms);
  }
  size_t count = material->shader && mote_read_numbers(pass, surface, numbers)
                     ? (size_t)mote_shader_padded(material->shader->number_count)
                     : 0;
  if (b->open && (!pass->plan->numbers_vary || mote_same_numbers(material, &b->open->material)) &&
      (!count || memcmp(numbers, (const float *)output->numbers.items + b->open->first_number,
                        count * sizeof *numbers) == 0)) {
    return true;
  }
  close_piece(b);
  bool is_strip = material->kind == MOTE_BATCH_STRIP;
  mote_piece *piece = mote_array_reserve(&b->world->recycler, &output->pieces, 1, sizeof *piece);
  if (!piece) {
    return false;
  }
  piece->batch =
      (mote_batch){.kind = material->kind,
                   .effect = pass->instance->owner->effect,
                   .emitter = pass->plan->whole,
                   .layer = pass->instance->owner->def.layer,
                   .item_stride = is_strip ? sizeof(mote_strip_vertex) : sizeof(mote_sprite),
                   .extra_stride = sizeof(mote_sprite_extra),
                   .value_stride = mote_value_stride(surface) * sizeof(float)};
  piece->material = *material;
  piece->place = b->turn->place;
  piece->owner = pass->instance->owner;
  piece->first = is_strip ? output->vertices.count : output->drawn.sprites.count;
  piece->first_extra = output->drawn.extras.count;
  piece->first_value = output->drawn.values.count;
  piece->first_number = output->numbers.count;
  if (count) {
    float *kept = MOTE_PUSH(&b->world->recycler, &output->numbers, float, count);
    if (!kept) {
      return false;
    }
    memcpy(kept, numbers, count * sizeof *numbers);
  }
  piece->has_numbers = count > 0;
  b->open = piece;
  return true;
}

/* Sprites that will be reordered are written aside first. */
static bool is_reordered(const mote_emitter *def) {
  return def->sort == MOTE_SORT_DEPTH || def->sort == MOTE_SORT_OLDEST_ON_TOP;
}

typedef struct writing {
  const mote_pass *pass;
  const mote_eye *eye;
  mote_item_rows rows;
  float *values;
  size_t value_stride; /* floats */
} writing;

static void add_base(const writing *w, const mote_item_rows *rows, int count) {
  const mote_vec3 base = w->pass->instance->owner->base;
  for (int i = 0; i < count; i++) {
    rows->sprites[i].position = mote_v3_add(rows->sprites[i].position, base);
    if (rows->nearness) {
      rows->nearness[i] = mote_nearness(w->eye, rows->sprites[i].position);
    }
  }
}

static inline void write_block(void *context, mote_block *block, size_t first,
                               mote_scratch *scratch) {
  const writing *w = context;
  const mote_pass *pass = w->pass;
  const mote_kernels *kernels = pass->world->kernels;
  mote_item_rows rows = w->rows;
  rows.sprites += first;
  rows.extras = rows.extras ? rows.extras + first : NULL;
  rows.nearness = rows.nearness ? rows.nearness + first : NULL;
  if (pass->plan->plain && !pass->state->has_brief && !(block->flips & MOTE_FLIP_ALL)) {
    kernels->draw_plain(pass, block, scratch, &rows);
  } else {
    mote_appearance look;
    kernels->look(pass, block, MOTE_WITH_STYLE, scratch, &look);
    kernels->write(&look, block->count, &rows);
    if (w->values) {
      mote_write_values(pass, block, scratch, w->values + first * w->value_stride);
    }
  }
  if (pass->instance->owner->has_base) {
    add_base(w, &rows, block->count);
  }
  if (pass->state->missing > 0.02f) {
    mote_make_up_for_thinning(pass, w->eye, rows.sprites, (size_t)block->count);
  }
}

static inline bool make_room(builder *b, mote_item_arrays *to, size_t count, writing *w) {
  mote_recycler *recycler = &b->world->recycler;
  mote_item_rows *rows = &w->rows;
  bool has_extras = b->open->material.has_extras;
  w->value_stride = b->open->batch.value_stride / sizeof(float);
  size_t floats = count * w->value_stride, padded = count + MOTE_SPARE_ROWS;
  rows->sprites = mote_array_reserve(recycler, &to->sprites, padded, sizeof *rows->sprites);
  rows->extras =
      has_extras ? mote_array_reserve(recycler, &to->extras, padded, sizeof *rows->extras) : NULL;
  w->values = floats ? mote_array_reserve(recycler, &to->values, floats, sizeof(float)) : NULL;
  if (!rows->sprites || (has_extras && !rows->extras) || (floats && !w->values)) {
    return false;
  }
  to->sprites.count += count;
  to->extras.count += has_extras ? count : 0;
  to->values.count += floats;
  return true;
}

static void add_sprites(builder *b, const mote_pass *pass, const mote_store *pool) {
  mote_item_output *output = b->output;
  bool aside = is_reordered(pass->def);
  writing w = {
      .pass = pass,
      .eye = b->eye,
      .rows = {.forward = b->eye->forward, .stream = !aside && pool->count > SPRITES_IN_CACHE}};
  if (pass->def->sort == MOTE_SORT_DEPTH) {
    output->nearness.count = output->unsorted.sprites.count;
    w.rows.nearness = mote_array_reserve(&b->world->recycler, &output->nearness,
                                         pool->count + MOTE_SPARE_ROWS, sizeof(float));
    if (!w.rows.nearness) {
      return;
    }
  }
  if (!make_room(b, aside ? &output->unsorted : &output->drawn, pool->count, &w) ||
      (mote_shares_blocks(b->world, pool) && mote_share_blocks(b->world, pool, write_block, &w))) {
    return;
  }
  w.rows.padded = !w.rows.stream;
  size_t first = 0;
  for (mote_block *block = pool->first; block; block = block->next) {
    write_block(&w, block, first, b->scratch);
    first += (size_t)block->count;
  }
}

static const uint32_t *backwards(builder *b, size_t count) {
  uint32_t *order =
      mote_array_reserve(&b->world->recycler, &b->output->sorting, count, sizeof *order);
  for (size_t i = 0; order && i < count; i++) {
    order[i] = (uint32_t)(count - 1 - i);
  }
  return order;
}

static void reorder(builder *b) {
  mote_item_output *output = b->output;
  const mote_batch *batch = &b->open->batch;
  const float *values = output->unsorted.values.items;
  size_t count = output->unsorted.sprites.count;
  const uint32_t *order = batch->effect->emitters[batch->emitter].sort == MOTE_SORT_DEPTH
                              ? mote_sort_in(b->world, b->scratch, output->nearness.items, count)
                              : backwards(b, count);
  writing to;
  mote_empty_items(&output->unsorted);
  if (!order || !make_room(b, &output->drawn, count, &to)) {
    return;
  }
  b->world->kernels->gather(to.rows.sprites, output->unsorted.sprites.items, order, count);
  if (to.rows.extras) {
    b->world->kernels->gather(to.rows.extras, output->unsorted.extras.items, order, count);
  }
  for (size_t i = 0; to.values && i < count; i++) {
    memcpy(to.values + i * to.value_stride, values + order[i] * to.value_stride,
           to.value_stride * sizeof *values);
  }
}

void mote_point_piece(const mote_item_output *output, mote_piece *piece) {
  mote_batch *batch = &piece->batch;
  const mote_array *items =
      batch->kind == MOTE_BATCH_STRIP ? &output->vertices : &output->drawn.sprites;
  batch->material = &piece->material;
  batch->items = (const char *)items->items + piece->first * batch->item_stride;
  if (piece->material.has_extras) {
    batch->extras = (const mote_sprite_extra *)output->drawn.extras.items + piece->first_extra;
  }
  if (batch->value_stride) {
    batch->values = (const float *)output->drawn.values.items + piece->first_value;
  }
  if (piece->has_numbers) {
    piece->material.numbers = (const float *)output->numbers.items + piece->first_number;
  }
}

static void close_piece(builder *b) {
  mote_piece *piece = b->open;
  if (!piece) {
    return;
  }
  mote_batch *batch = &piece->batch;
  if (b->output->unsorted.sprites.count) {
    reorder(b);
  }
  batch->count = (batch->kind == MOTE_BATCH_STRIP ? b->output->vertices.count
                                                  : b->output->drawn.sprites.count) -
                 piece->first;
  b->open = NULL;
  if (!batch->count) {
    return;
  }
  b->output->pieces.count++;
  piece->has_print = b->world->drawing.used_footprints && batch->count <= MOTE_LARGEST_MERGED_PIECE;
  if (piece->has_print) {
    mote_point_piece(b->output, piece);
    piece->print = mote_footprint_of(b->world->kernels, piece, b->eye);
  }
}

static void add_emitter(builder *b, mote_instance_state *instance, int emitter, bool trails) {
  mote_emitter_state *state = &instance->emitters[emitter];
  if (!instance->started) {
    mote_start_unless_waiting(b->world, instance);
  }
  if (state->hidden || !(trails ? state->trails.live : state->pool.count + state->unshown.count)) {
    return;
  }
  double began = mote_world_now(b->world);
  mote_pass pass;
  mote_pose pose;
  mote_pass_begin(&pass, b->world, b->scratch, instance, emitter);
  mote_pass_turn_to_picture(&pass, &pose);
  if (mote_pass_visible(&pass, b->eye) &&
      open_piece(b, &pass, trails ? &pass.def->trail->surface : &pass.def->surface)) {
    if (trails) {
      mote_draw_trails(&pass, b->eye, b->open->first);
    } else if (pass.def->ribbon) {
      mote_draw_ribbon(&pass, b->eye, b->open->first);
    } else if (pass.def->beam) {
      mote_draw_beams(&pass, b->eye, b->open->first);
    } else {
      if (state->unshown.count) {
        add_sprites(b, &pass, &state->unshown);
      }
      if (state->pool.count) {
        add_sprites(b, &pass, &state->pool);
      }
    }
  }
  if (b->world->def.clock) {
    state->build_seconds += mote_world_now(b->world) - began;
  }
}

/* The cost of sorting is put down to the first turn that takes part. */
static void finish_sorting(builder *b, const mote_turn *first) {
  if (!b->open || !b->output->unsorted.sprites.count) {
    return;
  }
  double began = mote_world_now(b->world);
  reorder(b);
  if (b->world->def.clock) {
    first->instance->emitters[first->emitter].build_seconds += mote_world_now(b->world) - began;
  }
}

/* Each fetch needs what the one before it brought, a turn or two earlier. */
MOTE_FETCH fetch_ahead(const mote_turn *turn, const mote_turn *end) {
  if (end - turn > 6 && turn[6].instance != turn[5].instance) {
    mote_fetch_instance(turn[6].instance);
  }
  if (end - turn > 4) {
    mote_fetch_emitter(turn[4].instance, turn[4].emitter);
  }
  if (end - turn > 2) {
    mote_fetch_particles(turn[2].instance, turn[2].emitter);
  }
}

void mote_build_turns(mote_world *world, mote_scratch *scratch, const mote_eye *eye,
                      const mote_turn *turns, size_t count) {
  builder b = {world, scratch, &scratch->output, eye, NULL, NULL};
  for (size_t i = 0, first = 0; i < count; i++) {
    fetch_ahead(turns + i, turns + count);
    b.turn = &turns[i];
    add_emitter(&b, turns[i].instance, turns[i].emitter, turns[i].trails);
    mote_turn_link next = i + 1 < count ? turns[i + 1].link : MOTE_APART;
    if (next != MOTE_MINGLES) {
      finish_sorting(&b, &turns[first]);
      first = i + 1;
    }
    if (next == MOTE_APART) {
      close_piece(&b);
    }
  }
}

/* Culls, builds and sorts the items of each turn, giving the pieces that batches are made of. */
#include "base/maths.h"
#include "sim/detail.h"
#include "sim/values.h"

#include <string.h>

/* More sprites than this will have left the cache before the host reads them. */
enum { SPRITES_IN_CACHE = 1 << 19 };
enum { GATHER_AHEAD = 24 };

typedef struct builder {
  mote_world *world;
  mote_drawing *drawing;
  mote_eye eye;
  mote_piece open;
  bool is_open;
} builder;

static void close_piece(builder *b);

/* Makes the open piece one that this pass may add to. Linked turns share a piece while all their
 * numbers agree. False when memory runs out. */
static bool open_piece(builder *b, const mote_pass *pass, const mote_surface *surface) {
  mote_drawing *drawing = b->drawing;
  mote_material material;
  float numbers[MOTE_MAX_SHADER_NUMBERS];
  mote_material_read_numbers(&material, pass->def, &pass->node->uniforms);
  size_t count = surface->material.shader && mote_read_numbers(pass, surface, numbers)
                     ? (size_t)mote_shader_padded(surface->material.shader->number_count)
                     : 0;
  if (b->is_open && mote_same_numbers(&material, &b->open.material) &&
      (!count || memcmp(numbers, (const float *)drawing->numbers.items + b->open.first_number,
                        count * sizeof *numbers) == 0)) {
    return true;
  }
  close_piece(b);
  bool is_strip = surface->material.kind == MOTE_BATCH_STRIP;
  b->open = (mote_piece){
      .batch = {.kind = surface->material.kind,
                .effect = pass->instance->owner->effect,
                .emitter = pass->plan->whole,
                .layer = pass->instance->owner->def.layer,
                .item_stride = is_strip ? sizeof(mote_strip_vertex) : sizeof(mote_sprite),
                .extra_stride = sizeof(mote_sprite_extra),
                .value_stride = mote_value_stride(surface) * sizeof(float)},
      .material = surface->material,
      .owner = pass->instance->owner,
      .first = is_strip ? drawing->vertices.count : drawing->drawn.sprites.count,
      .first_extra = drawing->drawn.extras.count,
      .first_value = drawing->drawn.values.count,
      .first_number = drawing->numbers.count};
  mote_material_read_numbers(&b->open.material, pass->def, &pass->node->uniforms);
  if (count) {
    float *kept = MOTE_PUSH(&b->world->recycler, &drawing->numbers, float, count);
    if (!kept) {
      return false;
    }
    memcpy(kept, numbers, count * sizeof *numbers);
    b->open.material.numbers = NULL;
  }
  b->is_open = true;
  return true;
}

/* Sprites that will be reordered are written aside first. */
static bool is_reordered(const mote_emitter *def) {
  return def->sort == MOTE_SORT_DEPTH || def->sort == MOTE_SORT_OLDEST_ON_TOP;
}

typedef struct writing {
  const mote_pass *pass;
  mote_sprite *sprites;
  mote_sprite_extra *extras;
  float *values;
  size_t value_stride; /* floats */
  bool stream;
  const mote_eye *eye;
  float *nearness; /* NULL unless they will be sorted by depth */
} writing;

static void write_block(void *context, mote_block *block, size_t first, mote_scratch *scratch) {
  const writing *w = context;
  const mote_kernels *kernels = w->pass->world->kernels;
  if (w->pass->plan->plain && !w->pass->state->has_brief && !(block->flips & MOTE_FLIP_ALL)) {
    kernels->draw_plain(w->pass, block, scratch, w->sprites + first, w->stream);
  } else {
    mote_appearance look;
    kernels->look(w->pass, block, MOTE_WITH_STYLE, scratch, &look);
    kernels->write(&look, block->count, w->sprites + first, w->extras ? w->extras + first : NULL,
                   w->stream);
    if (w->values) {
      mote_write_values(w->pass, block, scratch, w->values + first * w->value_stride);
    }
  }
  if (w->pass->instance->owner->has_base) {
    const mote_vec3 base = w->pass->instance->owner->base;
    for (size_t i = first, end = first + (size_t)block->count; i < end; i++) {
      w->sprites[i].position = mote_v3_add(w->sprites[i].position, base);
    }
  }
  if (w->pass->state->missing > 0.02f) {
    mote_make_up_for_thinning(w->pass, w->eye, w->sprites + first, (size_t)block->count);
  }
  if (w->nearness) {
    const mote_eye eye = *w->eye;
    for (size_t i = first, end = first + (size_t)block->count; i < end; i++) {
      w->nearness[i] = mote_nearness(&eye, w->sprites[i].position);
    }
  }
}

static bool make_room(builder *b, mote_item_arrays *to, size_t count, writing *w) {
  mote_recycler *recycler = &b->world->recycler;
  bool has_extras = b->open.material.has_extras;
  w->value_stride = b->open.batch.value_stride / sizeof(float);
  size_t floats = count * w->value_stride;
  w->sprites = mote_array_reserve(recycler, &to->sprites, count, sizeof *w->sprites);
  w->extras =
      has_extras ? mote_array_reserve(recycler, &to->extras, count, sizeof *w->extras) : NULL;
  w->values = floats ? mote_array_reserve(recycler, &to->values, floats, sizeof(float)) : NULL;
  if (!w->sprites || (has_extras && !w->extras) || (floats && !w->values)) {
    return false;
  }
  to->sprites.count += count;
  to->extras.count += has_extras ? count : 0;
  to->values.count += floats;
  return true;
}

static void add_sprites(builder *b, const mote_pass *pass, const mote_store *pool) {
  mote_drawing *drawing = b->drawing;
  bool aside = is_reordered(pass->def);
  writing w = {.pass = pass, .eye = &b->eye, .stream = !aside && pool->count > SPRITES_IN_CACHE};
  if (pool->count && pass->def->sort == MOTE_SORT_DEPTH) {
    drawing->nearness.count = drawing->unsorted.sprites.count;
    w.nearness =
        mote_array_reserve(&b->world->recycler, &drawing->nearness, pool->count, sizeof(float));
    if (!w.nearness) {
      return;
    }
  }
  if (pool->count && make_room(b, aside ? &drawing->unsorted : &drawing->drawn, pool->count, &w)) {
    mote_for_blocks(b->world, pool, true, write_block, &w);
  }
}

static void empty(mote_item_arrays *arrays) {
  arrays->sprites.count = arrays->extras.count = arrays->values.count = 0;
}

static void reorder(builder *b) {
  mote_drawing *drawing = b->drawing;
  bool by_depth = b->open.batch.effect->emitters[b->open.batch.emitter].sort == MOTE_SORT_DEPTH;
  const mote_sprite *sprites = drawing->unsorted.sprites.items;
  const mote_sprite_extra *extras = drawing->unsorted.extras.items;
  const float *values = drawing->unsorted.values.items;
  size_t count = drawing->unsorted.sprites.count;
  writing to;
  empty(&drawing->unsorted);
  if (!count || !make_room(b, &drawing->drawn, count, &to)) {
    return;
  }
  const uint32_t *order =
      by_depth ? mote_sort_by_depth(b->world, drawing->nearness.items, count) : NULL;
  for (size_t i = 0; i < count; i++) {
    size_t from = order ? order[i] : count - 1 - i;
    if (order && i + GATHER_AHEAD < count) {
      __builtin_prefetch(&sprites[order[i + GATHER_AHEAD]]);
    }
    to.sprites[i] = sprites[from];
    if (to.extras) {
      to.extras[i] = extras[from];
    }
  }
  for (size_t i = 0; to.values && i < count; i++) {
    memcpy(to.values + i * to.value_stride,
           values + (order ? order[i] : count - 1 - i) * to.value_stride,
           to.value_stride * sizeof *values);
  }
}

static void close_piece(builder *b) {
  mote_batch *batch = &b->open.batch;
  if (!b->is_open) {
    return;
  }
  b->is_open = false;
  reorder(b);
  batch->count = (batch->kind == MOTE_BATCH_STRIP ? b->drawing->vertices.count
                                                  : b->drawing->drawn.sprites.count) -
                 b->open.first;
  mote_piece *piece =
      batch->count ? MOTE_PUSH(&b->world->recycler, &b->drawing->pieces, mote_piece, 1) : NULL;
  if (piece) {
    *piece = b->open;
  }
}

static void add_emitter(builder *b, mote_instance_state *instance, int emitter, bool trails) {
  mote_emitter_state *state = &instance->emitters[emitter];
  if (!instance->started) {
    mote_start_instance(b->world, instance);
  }
  if (state->hidden || !(trails ? state->trails.live : state->pool.count + state->unshown.count)) {
    return;
  }
  double began = mote_world_now(b->world);
  mote_pass pass;
  mote_pose pose;
  mote_pass_begin_drawn(&pass, b->world, instance, emitter, &pose);
  if (mote_pass_visible(&pass, &b->eye) &&
      open_piece(b, &pass, trails ? &pass.def->trail->surface : &pass.def->surface)) {
    if (trails) {
      mote_draw_trails(&pass, &b->eye, b->open.first);
    } else if (pass.def->ribbon) {
      mote_draw_ribbon(&pass, &b->eye, b->open.first);
    } else if (pass.def->beam) {
      mote_draw_beams(&pass, &b->eye, b->open.first);
    } else {
      add_sprites(b, &pass, &state->unshown);
      add_sprites(b, &pass, &state->pool);
    }
  }
  if (b->world->def.clock) {
    state->build_seconds += mote_world_now(b->world) - began;
  }
}

/* The cost of sorting is put down to the first turn that takes part. */
static void finish_sorting(builder *b, const mote_turn *first) {
  if (!b->is_open || !b->drawing->unsorted.sprites.count) {
    return;
  }
  double began = mote_world_now(b->world);
  reorder(b);
  first->instance->emitters[first->emitter].build_seconds += mote_world_now(b->world) - began;
}

static void point_into_arrays(mote_drawing *drawing) {
  mote_piece *pieces = drawing->pieces.items;
  for (size_t i = 0; i < drawing->pieces.count; i++) {
    mote_batch *batch = &pieces[i].batch;
    const mote_array *items =
        batch->kind == MOTE_BATCH_STRIP ? &drawing->vertices : &drawing->drawn.sprites;
    batch->material = &pieces[i].material;
    batch->items = (const char *)items->items + pieces[i].first * batch->item_stride;
    if (batch->material->has_extras) {
      batch->extras =
          (const mote_sprite_extra *)drawing->drawn.extras.items + pieces[i].first_extra;
    }
    if (batch->value_stride) {
      batch->values = (const float *)drawing->drawn.values.items + pieces[i].first_value;
    }
    if (batch->material->shader && !batch->material->numbers) {
      pieces[i].material.numbers = (const float *)drawing->numbers.items + pieces[i].first_number;
    }
  }
}

void mote_build_pieces(mote_world *world, const mote_eye *eye) {
  mote_drawing *drawing = &world->drawing;
  builder b = {.world = world, .drawing = drawing, .eye = *eye};
  const mote_turn *turns = drawing->turns.items;
  size_t count = drawing->turns.count;
  drawing->pieces.count = drawing->vertices.count = drawing->numbers.count = 0;
  empty(&drawing->drawn);
  for (size_t i = 0, first = 0; i < count; i++) {
    if (i + 2 < count && turns[i + 2].instance != turns[i + 1].instance) {
      mote_prefetch_instances(turns[i + 1].instance, turns[i + 2].instance);
    }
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
  point_into_arrays(drawing);
}

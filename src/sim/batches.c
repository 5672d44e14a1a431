/* Builds one camera's batches: instances far to near, and each one's emitters in order. Copies join
 * the batches of their instance. */
#include "base/maths.h"
#include "sim/copies.h"
#include "sim/drawing.h"
#include "sim/values.h"

#include <string.h>

/* More sprites than this will have left the cache before the host reads them. */
enum { SPRITES_IN_CACHE = 1 << 19 };
enum { GATHER_AHEAD = 24 };

/* The arrays can move while they grow, so pointers are filled in at the end. */
typedef struct batch_record {
  mote_batch batch;
  mote_material material;
  size_t first, first_extra, first_value, first_number;
} batch_record;

typedef struct builder {
  mote_world *world;
  mote_drawing *drawing;
  mote_eye eye;
  batch_record open;
  bool is_open;
} builder;

static void close_batch(builder *b);

static bool same_numbers(const mote_material *a, const mote_material *b) {
  return a->pivot[0] == b->pivot[0] && a->pivot[1] == b->pivot[1] && a->stretch == b->stretch &&
         a->softness == b->softness && a->near_fade == b->near_fade &&
         a->depth_offset == b->depth_offset && a->lit == b->lit && a->distortion == b->distortion;
}

/* Makes the open batch one that this pass may add to. Instances share a batch while all their
 * numbers agree. False when memory runs out. */
static bool open_batch(builder *b, const mote_pass *pass, const mote_surface *surface) {
  mote_drawing *drawing = b->drawing;
  mote_material material;
  float numbers[MOTE_MAX_SHADER_NUMBERS];
  mote_material_read_numbers(&material, pass->def, &pass->node->uniforms);
  size_t count = surface->material.shader && mote_read_numbers(pass, surface, numbers)
                     ? (size_t)mote_shader_padded(surface->material.shader->number_count)
                     : 0;
  if (b->is_open && same_numbers(&material, &b->open.material) &&
      (!count || memcmp(numbers, (const float *)drawing->numbers.items + b->open.first_number,
                        count * sizeof *numbers) == 0)) {
    return true;
  }
  close_batch(b);
  bool is_strip = surface->material.kind == MOTE_BATCH_STRIP;
  b->open = (batch_record){
      .batch = {.kind = surface->material.kind,
                .effect = pass->instance->owner->effect,
                .emitter = pass->plan->whole,
                .item_stride = is_strip ? sizeof(mote_strip_vertex) : sizeof(mote_sprite),
                .extra_stride = sizeof(mote_sprite_extra),
                .value_stride = mote_value_stride(surface) * sizeof(float)},
      .material = surface->material,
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

static void reorder(builder *b, bool by_depth) {
  mote_drawing *drawing = b->drawing;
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

static void close_batch(builder *b) {
  mote_batch *batch = &b->open.batch;
  if (!b->is_open) {
    return;
  }
  b->is_open = false;
  reorder(b, batch->effect->emitters[batch->emitter].sort == MOTE_SORT_DEPTH);
  batch->count = (batch->kind == MOTE_BATCH_STRIP ? b->drawing->vertices.count
                                                  : b->drawing->drawn.sprites.count) -
                 b->open.first;
  batch_record *record =
      batch->count ? MOTE_PUSH(&b->world->recycler, &b->drawing->batches, batch_record, 1) : NULL;
  if (record) {
    *record = b->open;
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
      open_batch(b, &pass, trails ? &pass.def->trail->surface : &pass.def->surface)) {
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

static void add_copies(builder *b, mote_instance_state *instance, int emitter, bool trails) {
  if (instance->emitters[emitter].hidden) {
    return;
  }
  for (const mote_role *role = instance->plan->roles[emitter]; role; role = role->next) {
    mote_instance_state *copy = instance->census->sets[role->target].chain.first;
    for (mote_instance_state *next; copy; copy = next) {
      next = copy->copy->links[MOTE_PEERS].next;
      mote_prefetch_instances(NULL, next);
      add_emitter(b, copy, role->emitter, trails);
    }
  }
}

/* Turns that follow each other share a batch if they are of one emitter. */
static void add_in_turns(builder *b, mote_instance_state *const *instances, size_t count) {
  for (size_t i = 0; i < count; i++) {
    mote_start_instance(b->world, instances[i]);
  }
  mote_order_members(b->world, &b->eye, instances, count);
  const mote_turn *turns = b->drawing->turns.items;
  for (size_t i = 0; i < b->drawing->turns.count; i++) {
    int emitter = turns[i].instance->plan->emitters[turns[i].emitter].whole;
    if (b->is_open &&
        (emitter != b->open.batch.emitter || turns[i].trails != turns[i - 1].trails)) {
      close_batch(b);
    }
    add_emitter(b, turns[i].instance, turns[i].emitter, turns[i].trails);
  }
  close_batch(b);
}

/* Instances of one effect. The cost of sorting a shared batch is put down to the first. */
static void add_instances(builder *b, mote_instance_state *const *instances, size_t count) {
  const mote_effect *effect = instances[0]->effect;
  if (effect->sorts_members) {
    add_in_turns(b, instances, count);
    return;
  }
  for (int emitter = 0; emitter < effect->emitter_count; emitter++) {
    for (int trails = effect->emitters[emitter].trail ? 1 : 0; trails >= 0; trails--) {
      for (size_t i = 0; i < count; i++) {
        if (i + 2 < count && emitter == 0) {
          mote_prefetch_instances(instances[i + 1], instances[i + 2]);
        }
        add_emitter(b, instances[i], emitter, trails);
      }
      for (size_t i = 0; effect->target_count && i < count; i++) {
        add_copies(b, instances[i], emitter, trails);
      }
      double began = mote_world_now(b->world);
      close_batch(b);
      instances[0]->emitters[emitter].build_seconds += mote_world_now(b->world) - began;
    }
  }
}

/* Far to near, unless all are of one effect and will share their batches anyway. */
static mote_instance_state **list_instances(builder *b, bool merge, bool *one_effect) {
  mote_world *world = b->world;
  const mote_instance_slot *slots = world->slots.items;
  mote_instance_state **instances =
      mote_array_reserve(&world->recycler, &b->drawing->order, 2 * world->instance_count,
                         sizeof(mote_instance_state *));
  b->drawing->nearness.count = 0;
  float *nearness = mote_array_reserve(&world->recycler, &b->drawing->nearness,
                                       world->instance_count, sizeof(float));
  const mote_effect *effect = NULL;
  size_t count = 0;
  *one_effect = merge;
  if (!instances || !nearness) {
    return NULL;
  }
  for (size_t i = 0; i < world->slots.count; i++) {
    if (slots[i].instance) {
      *one_effect &= !effect || slots[i].effect == effect;
      effect = slots[i].effect;
      instances[count++] = slots[i].instance;
    }
  }
  if (*one_effect) {
    return instances;
  }
  for (size_t i = 0; i < count; i++) {
    nearness[i] = mote_nearness(&b->eye, instances[i]->def.transform.position);
  }
  const uint32_t *order = mote_sort_by_depth(world, nearness, count);
  for (size_t i = 0; order && i < count; i++) {
    instances[count + i] = instances[order[i]];
  }
  return order ? instances + count : instances;
}

static void point_into_arrays(mote_drawing *drawing) {
  batch_record *records = drawing->batches.items;
  for (size_t i = 0; i < drawing->batches.count; i++) {
    mote_batch *batch = &records[i].batch;
    const mote_array *items =
        batch->kind == MOTE_BATCH_STRIP ? &drawing->vertices : &drawing->drawn.sprites;
    batch->material = &records[i].material;
    batch->items = (const char *)items->items + records[i].first * batch->item_stride;
    if (batch->material->has_extras) {
      batch->extras =
          (const mote_sprite_extra *)drawing->drawn.extras.items + records[i].first_extra;
    }
    if (batch->value_stride) {
      batch->values = (const float *)drawing->drawn.values.items + records[i].first_value;
    }
    if (batch->material->shader && !batch->material->numbers) {
      records[i].material.numbers = (const float *)drawing->numbers.items + records[i].first_number;
    }
  }
}

size_t mote_world_build_batches(mote_world *world, const mote_camera *given) {
  mote_camera camera = mote_default_camera();
  if (given) {
    mote_copy_struct(&camera, sizeof camera, given, given->struct_size);
  }
  mote_float_mode mode = mote_float_mode_enter();
  mote_drawing *drawing = &world->drawing;
  builder b = {.world = world, .drawing = drawing, .eye = mote_eye_of(&camera)};
  drawing->batches.count = drawing->vertices.count = drawing->numbers.count = 0;
  empty(&drawing->drawn);
  bool one_effect = false;
  mote_instance_state *const *instances =
      world->instance_count ? list_instances(&b, camera.merge, &one_effect) : NULL;
  for (size_t first = 0, end = 1; instances && first < world->instance_count; first = end++) {
    end = one_effect ? world->instance_count : end;
    while (camera.merge && end < world->instance_count &&
           instances[end]->effect == instances[first]->effect) {
      end++;
    }
    add_instances(&b, instances + first, end - first);
  }
  point_into_arrays(drawing);
  mote_float_mode_leave(mode);
  return drawing->batches.count;
}

size_t mote_world_batch_count(const mote_world *world) { return world->drawing.batches.count; }

const mote_batch *mote_world_batch(const mote_world *world, size_t index) {
  const batch_record *records = world->drawing.batches.items;
  return index < world->drawing.batches.count ? &records[index].batch : NULL;
}

/* Making and destroying a world, and its settings. */
#include "sim/detail.h"

#include <string.h>

enum { MOST_THREADS = 256 };

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *mote_version(void) {
  return VERSION_TEXT(MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH);
}

void mote_world_def_init(mote_world_def *def, size_t struct_size) {
  mote_world_def defaults = {.max_catch_up = 0.25, .thread_count = 1, .max_events = 4096};
  memset(def, 0, struct_size);
  mote_copy_struct(def, struct_size, &defaults, sizeof defaults);
}

static size_t birth_block_size(void) {
  return mote_block_size(MOTE_COLUMN_COUNT, MOTE_BLOCK_CAPACITY);
}

/* The threads' scratch, then a block of births for each. */
static size_t scratch_size(const mote_world *world) {
  return (size_t)world->def.thread_count * (sizeof(mote_scratch) + birth_block_size());
}

static bool make_scratch(mote_world *world) {
  world->scratch = mote_recycler_take(&world->recycler, scratch_size(world));
  if (!world->scratch) {
    return false;
  }
  memset(world->scratch, 0, scratch_size(world));
  char *blocks = (char *)(world->scratch + world->def.thread_count);
  for (int thread = 0; thread < world->def.thread_count; thread++) {
    mote_scratch *scratch = &world->scratch[thread];
    scratch->births.block = (mote_block *)(void *)(blocks + (size_t)thread * birth_block_size());
    for (size_t i = 0; i < MOTE_COUNT_OF(scratch->ones); i++) {
      scratch->ones[i] = 1;
    }
  }
  return true;
}

static void free_scratch(mote_world *world) {
  for (int thread = 0; world->scratch && thread < world->def.thread_count; thread++) {
    mote_scratch *own = &world->scratch[thread];
    mote_item_output *output = &own->output;
    mote_array *arrays[] = {&own->forces,
                            &own->colliders,
                            &own->shape,
                            &own->crowd,
                            &output->drawn.sprites,
                            &output->drawn.extras,
                            &output->drawn.values,
                            &output->unsorted.sprites,
                            &output->unsorted.extras,
                            &output->unsorted.values,
                            &output->pieces,
                            &output->vertices,
                            &output->numbers,
                            &output->nearness,
                            &output->sorting,
                            &output->strip_points,
                            &output->strip_values,
                            &output->strands};
    for (size_t i = 0; i < MOTE_COUNT_OF(arrays); i++) {
      mote_array_free(&world->recycler, arrays[i]);
    }
  }
  mote_recycler_give(&world->recycler, world->scratch, scratch_size(world));
}

mote_world *mote_world_create(const mote_world_def *given) {
  mote_world_def def = mote_default_world_def();
  if (given) {
    mote_copy_struct(&def, sizeof def, given, given->struct_size);
  }
  if (!(def.max_catch_up > 0)) {
    def.max_catch_up = mote_default_world_def().max_catch_up;
  }
  if (!def.parallel_for || def.thread_count < 1) {
    def.thread_count = 1;
  }
  def.thread_count = def.thread_count < MOST_THREADS ? def.thread_count : MOST_THREADS;
  const mote_kernels *kernels = mote_kernels_for(def.simd);
  mote_world *world = kernels ? mote_allocate(&def.allocator, sizeof *world) : NULL;
  if (!world) {
    return NULL;
  }
  *world = (mote_world){.def = def,
                        .kernels = kernels,
                        .particle_limit = MOTE_MAX_LIVE_PARTICLES,
                        .quality = 1,
                        .viewpoint = mote_transform_at(0, 0, 0),
                        .recycler = {.allocator = def.allocator}};
  if (!make_scratch(world)) {
    mote_world_destroy(world);
    return NULL;
  }
  return world;
}

void mote_world_destroy(mote_world *world) {
  if (!world) {
    return;
  }
  const mote_instance_slot *slots = world->slots.items;
  for (size_t i = 0; i < world->slots.count; i++) {
    if (slots[i].instance) {
      mote_free_instance(world, slots[i].instance);
    }
  }
  mote_recycler_give(&world->recycler, world->detail, sizeof *world->detail);
  mote_free_events(world);
  mote_free_reloads(world);
  mote_world_drop_idle_plans(world, INFINITY);
  mote_drawing *drawing = &world->drawing;
  mote_array *arrays[] = {&world->slots,    &world->lights,      &world->aftermath,
                          &world->blocks,   &world->cohorts,     &drawing->batches,
                          &drawing->pieces, &drawing->groups,    &drawing->merged,
                          &drawing->order,  &drawing->members,   &drawing->member_nearness,
                          &drawing->turns,  &drawing->stretches, &drawing->sorted_turns};
  for (size_t i = 0; i < MOTE_COUNT_OF(arrays); i++) {
    mote_array_free(&world->recycler, arrays[i]);
  }
  free_scratch(world);
  mote_recycler_destroy(&world->recycler);
  mote_allocator allocator = world->def.allocator;
  mote_release(&allocator, world, sizeof *world);
}

mote_simd mote_world_simd(const mote_world *world) { return world->kernels->simd; }

size_t mote_world_instance_count(const mote_world *world) { return world->instance_count; }

void mote_world_set_particle_limit(mote_world *world, uint32_t limit) {
  world->particle_limit = limit < MOTE_MAX_LIVE_PARTICLES ? limit : MOTE_MAX_LIVE_PARTICLES;
}

void mote_world_set_quality(mote_world *world, float quality) {
  world->quality = isnan(quality) ? world->quality : mote_clampf(quality, 0, 1);
}

void mote_world_set_prewarm_budget(mote_world *world, double seconds) {
  world->prewarm_budget = mote_interval_ticks(seconds > 0 ? seconds : 0);
}

void mote_world_set_viewpoint(mote_world *world, mote_transform viewpoint) {
  const mote_instance_slot *slots = world->slots.items;
  if (!mote_transform_clean(&viewpoint)) {
    return;
  }
  /* The first viewpoint has come from nowhere. */
  for (size_t i = 0; !world->has_viewpoint && i < world->slots.count; i++) {
    if (slots[i].instance) {
      slots[i].instance->viewpoint = viewpoint;
    }
  }
  world->viewpoint = viewpoint;
  world->has_viewpoint = true;
}

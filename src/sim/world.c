#include "base/maths.h"
#include "sim/inspect.h"
#include "sim/pass.h"

#include <string.h>

enum { MOST_THREADS = 256, IDLE_PLAN_SECONDS = 10 };

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *mote_version(void) {
  return VERSION_TEXT(MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH);
}

bool mote_simd_available(mote_simd simd) { return mote_kernels_for(simd) != NULL; }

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
    mote_array_free(&world->recycler, &world->scratch[thread].forces);
    mote_array_free(&world->recycler, &world->scratch[thread].colliders);
    mote_array_free(&world->recycler, &world->scratch[thread].shape);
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
  mote_world_drop_idle_plans(world, INFINITY);
  mote_drawing *drawing = &world->drawing;
  mote_array *arrays[] = {&world->slots,
                          &world->events,
                          &world->aftermath,
                          &world->jobs,
                          &drawing->batches,
                          &drawing->sprites,
                          &drawing->extras,
                          &drawing->vertices,
                          &drawing->order,
                          &drawing->nearness,
                          &drawing->sort_keys,
                          &drawing->unsorted,
                          &drawing->unsorted_extras,
                          &drawing->strip_points};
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

mote_instance_state *mote_world_find(const mote_world *world, mote_instance instance) {
  if (!world || instance.index >= world->slots.count) {
    return NULL;
  }
  const mote_instance_slot *slot = (const mote_instance_slot *)world->slots.items + instance.index;
  return slot->generation == instance.generation ? slot->instance : NULL;
}

mote_plan *mote_world_plan(mote_world *world, mote_effect *effect) {
  for (mote_plan *plan = world->plans; plan; plan = plan->next) {
    if (plan->effect == effect) {
      return plan;
    }
  }
  mote_world_drop_idle_plans(world, 0);
  mote_plan *plan = mote_plan_create(&world->recycler, effect);
  if (plan) {
    plan->next = world->plans;
    world->plans = plan;
  }
  return plan;
}

/* A plan outlasts its instances for a while, unless the host has let go of the effect. */
void mote_world_drop_idle_plans(mote_world *world, double elapsed) {
  for (mote_plan **link = &world->plans; *link;) {
    mote_plan *plan = *link;
    plan->idle_seconds += elapsed;
    if (!plan->users &&
        (plan->idle_seconds > IDLE_PLAN_SECONDS || atomic_load(plan->effect->references) == 1)) {
      *link = plan->next;
      mote_plan_destroy(&world->recycler, plan);
    } else {
      link = &plan->next;
    }
  }
}

void mote_world_report(mote_world *world, const mote_instance_state *instance, mote_event event) {
  if (instance->seeking) {
    return;
  }
  mote_event *added = world->events.count - world->events_read < world->def.max_events
                          ? MOTE_PUSH(&world->recycler, &world->events, mote_event, 1)
                          : NULL;
  if (!added) {
    world->dropped_events++;
    return;
  }
  *added = event;
  added->instance = instance->handle;
  added->user = instance->def.user;
}

/* A copy, since starting an instance while the host holds an event can move the queue. */
const mote_event *mote_world_poll_event(mote_world *world) {
  if (world->events_read == world->events.count) {
    return NULL;
  }
  world->polled = ((const mote_event *)world->events.items)[world->events_read++];
  return &world->polled;
}

uint64_t mote_world_dropped_events(const mote_world *world) { return world->dropped_events; }

static void forget_read_events(mote_world *world) {
  mote_event *events = world->events.items;
  if (world->events_read) {
    world->events.count -= world->events_read;
    memmove(events, events + world->events_read, world->events.count * sizeof *events);
    world->events_read = 0;
  }
}

static void notice_finish(mote_world *world, mote_instance_state *instance) {
  bool finished = mote_has_finished(instance);
  if (finished && !instance->reported_finish && instance->def.event_mask & MOTE_EVENT_FINISHED) {
    mote_world_report(world, instance,
                      (mote_event){.kind = MOTE_EVENT_FINISHED,
                                   .emitter = MOTE_ALL_EMITTERS,
                                   .time = mote_seconds(instance->clock),
                                   .position = instance->def.transform.position,
                                   .normal = {0, 1, 0}});
  }
  instance->reported_finish = finished;
  if (finished && instance->def.auto_destroy) {
    mote_instance_destroy(world, instance->handle);
  }
}

void mote_world_update(mote_world *world, double dt) {
  dt = dt > world->def.max_catch_up ? world->def.max_catch_up : dt;
  if (!(dt > 0)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  double exact = mote_fractional_ticks(dt) + world->tick_remainder;
  int64_t ticks = (int64_t)(exact + 0.5);
  const mote_instance_slot *slots = world->slots.items;
  world->tick_remainder = exact - (double)ticks;
  forget_read_events(world);
  for (size_t i = 0; i < world->slots.count; i++) {
    if (i + 2 < world->slots.count) {
      mote_prefetch_instances(slots[i + 1].instance, slots[i + 2].instance);
    }
    if (slots[i].instance) {
      mote_advance_instance(world, slots[i].instance, ticks);
      notice_finish(world, slots[i].instance);
    }
  }
  mote_world_drop_idle_plans(world, dt);
  mote_float_mode_leave(mode);
}

/* Gathers births, applies quality and caps, and brings them into the pool a block at a time. */
#include "sim/release.h"

#include "base/hash.h"
#include "sim/copies.h"
#include "sim/detail.h"

static bool replaces(const mote_pass *pass) {
  return pass->def->when_full == MOTE_FULL_REPLACE_OLDEST;
}

static void kill_oldest(mote_pass *pass, uint32_t count) {
  mote_scratch *scratch = pass->scratch;
  mote_store *pool = &pass->state->pool;
  uint32_t before = pool->count;
  MOTE_ASSERT(count <= before);
  for (mote_block *block = pool->first; block && count; block = block->next) {
    int dying = count < (uint32_t)block->count ? (int)count : block->count;
    for (int i = 0; i < block->count; i++) {
      scratch->fate[i] = i < dying ? MOTE_DEAD : MOTE_ALIVE;
      scratch->left[i] = 0;
    }
    if (pass->watched) {
      mote_report_deaths(pass, block);
      mote_drop_copies(pass, block, dying);
    }
    pass->world->kernels->compact(pass->plan, block, scratch->fate);
    count -= (uint32_t)dying;
  }
  mote_store_tidy(&pass->world->recycler, pass->plan, pool);
  pass->instance->owner->live -= before - pool->count;
}

/* What a copy inherits goes to the births of its own emitters; their children have it from them. */
static void add_copy_velocity(const mote_pass *pass, mote_block *block) {
  const mote_copy *copy = pass->instance->copy;
  mote_vec3 velocity = copy->velocity;
  if (copy->velocity_share == 0 || (pass->placed && copy->state != MOTE_COPY_STANDING)) {
    return;
  }
  if (pass->placed) {
    mote_frame inverse = mote_frame_inverse(&pass->placed->frame);
    velocity = mote_frame_vector(&inverse, velocity);
  }
  for (int i = 0; i < block->count; i++) {
    mote_block_put(
        block, MOTE_VX, i,
        mote_v3_along(mote_block_get(block, MOTE_VX, i), velocity, copy->velocity_share));
  }
}

void mote_flush_births(mote_pass *pass) {
  mote_world *world = pass->world;
  mote_birth_queue *queue = &pass->scratch->births;
  mote_emitter_state *state = pass->state;
  mote_block *block = queue->block;
  if (queue->count == 0) {
    return;
  }
  /* A few births take a narrow block, which stays in the cache. */
  block->capacity = (queue->count + 15) & ~15;
  block->count = queue->count;
  block->flips = pass->placed ? 0 : pass->node->pose.flips;
  state->born += (uint64_t)queue->count;
  world->kernels->birth(pass, queue, pass->scratch);
  queue->count = 0;
  if (pass->instance->copy && !queue->from_events) {
    add_copy_velocity(pass, block);
  }
  if (pass->watched ? mote_move_watched(pass, block, queue->span)
                    : world->kernels->move(pass, block, queue->span, pass->scratch)) {
    world->kernels->compact(pass->plan, block, pass->scratch->fate);
  }
  for (int i = 0; mote_keeps(pass->plan, MOTE_BIRTH_STEP) && i < block->count; i++) {
    mote_integers(pass->plan, block, MOTE_BIRTH_STEP)[i] = (uint32_t)pass->instance->step;
    mote_kept(pass->plan, block, MOTE_FIRST_AGE)[i] = mote_basic(block, MOTE_AGE)[i];
  }
  int added = mote_store_append(&world->recycler, pass->plan, &state->pool, block, 0, block->count);
  pass->instance->owner->live += (uint32_t)added;
  if (added < block->count) {
    state->born -= (uint64_t)(block->count - added);
    state->skipped += (uint64_t)(block->count - added);
    pass->instance->owner->work_left = 0;
  }
  if (replaces(pass) && state->pool.count > state->settings.cap) {
    kill_oldest(pass, state->pool.count - state->settings.cap);
  }
}

static int64_t room_left(const mote_pass *pass) {
  int64_t in_effect = (int64_t)pass->world->particle_limit - pass->instance->owner->live;
  int64_t in_pool = (int64_t)pass->state->settings.cap - pass->state->pool.count;
  bool unlimited = replaces(pass) && pass->state->settings.cap > 0;
  return (unlimited || in_effect < in_pool ? in_effect : in_pool) - pass->scratch->births.count;
}

/* Births that are made together share one `progress` and loop, so those that read them go in turn:
 * singly, or from a dense stream in slices of a step. */
static void go_to_instant(mote_pass *pass, const mote_births *births, int64_t k) {
  const double slices_a_step = 64;
  const int64_t slack = 4; /* ticks, lest rounding put a loop's first birth in the loop before */
  mote_birth_queue *queue = &pass->scratch->births;
  const mote_instance_state *instance = pass->instance;
  if (births->spacing > 0) {
    k -= k % (int64_t)fmin(1 / slices_a_step / births->spacing + 1, 1e15);
  }
  double span = fmin(fmax(births->span - (double)k * births->spacing, 0), 1);
  int64_t back = (int64_t)(span * (double)MOTE_TICKS_PER_SECOND / instance->effect->step_rate);
  mote_uniforms then = mote_node_uniforms(instance, pass->def->node,
                                          instance->step_end - mote_ticks_max(back - slack, 0));
  then.time = pass->node->uniforms.time; /* an expression adds each birth's own offset to it */
  if (then.progress != queue->uniforms.progress || then.loop_index != queue->uniforms.loop_index) {
    mote_flush_births(pass);
  }
  queue->uniforms = then;
}

static void stage_event(const mote_pass *pass, const mote_spawn *spawn, float number, int at) {
  mote_birth_queue *queue = &pass->scratch->births;
  mote_lanes_put(queue->place, at, mote_v3_along(spawn->place, spawn->travel, number));
  mote_lanes_put(queue->velocity, at, spawn->velocity);
  mote_lanes_put(queue->normal, at, spawn->normal);
  for (int i = 0; i < 4; i++) {
    queue->color[i][at] = spawn->color[i];
  }
  queue->size[at] = spawn->size;
}

/* Steps of the golden ratio spread the kept births evenly, and a lower quality keeps a subset. */
static bool survives(uint32_t number, float quality) {
  return (float)((number * MOTE_HASH_GOLDEN) >> 8) * 0x1p-24f < quality;
}

void mote_queue_births(mote_pass *pass, const mote_births *births, const mote_spawn *spawn) {
  mote_birth_queue *queue = &pass->scratch->births;
  mote_emitter_state *state = pass->state;
  float quality = births->thinned ? pass->instance->def.quality * pass->world->quality : 1;
  int64_t count = (int64_t)fmin(births->count, 1e15);
  uint32_t ordinal = (uint32_t)(uint64_t)fmin(births->ordinal, 1e18);
  float burst_rand = mote_random(births->source, MOTE_HASH_GOLDEN);
  if (queue->from_events != (spawn != NULL)) {
    mote_flush_births(pass);
    queue->from_events = spawn != NULL;
  }
  state->strand += births->is_burst && count > 1;
  bool per_parent =
      spawn && spawn->has_parent && pass->def->ribbon && pass->def->ribbon->per_parent;
  uint32_t strand = per_parent ? spawn->parent : state->strand;
  /* Of more births than the pool can hold, all but the last would be replaced at once. */
  int64_t surplus = count - (int64_t)(state->settings.cap / fmax(quality, 1e-3)) - 1;
  int64_t first = replaces(pass) && surplus > 0 ? surplus : 0;
  int64_t k = first;
  int64_t room = room_left(pass);
  uint32_t id = (uint32_t)state->next_id;
  uint32_t number = births->are_children ? births->number : id - state->child_ids;
  mote_instance_state *owner = pass->instance->owner;
  float detail = owner->detail ? mote_thin_births(pass, births, (double)count * quality) : 1;
  uint32_t lot = births->are_children ? births->source + ordinal : number; /* theirs may repeat */
  for (; k < count && room > 0 && quality > 0 && owner->work_left; k++) {
    owner->work_left--;
    if (quality < 1 && !survives(number + (uint32_t)k, quality)) {
      continue;
    }
    /* Level of detail never leaves an emitter empty. */
    if (detail < 1 && !survives(lot + (uint32_t)k, quality * detail) &&
        (queue->count || state->pool.count)) {
      continue;
    }
    if (pass->plan->births_read_loop) {
      go_to_instant(pass, births, k);
    }
    int at = queue->count++;
    MOTE_ASSERT(at < MOTE_BLOCK_CAPACITY);
    queue->source[at] = births->source;
    queue->ordinal[at] = ordinal + (uint32_t)k;
    queue->id[at] = id + (uint32_t)k;
    queue->number[at] = number + (uint32_t)k;
    queue->strand[at] = strand;
    queue->span[at] = mote_clampf((float)(births->span - (double)k * births->spacing), 0, 1);
    queue->burst_index[at] = births->is_burst ? (float)k : 0;
    queue->burst_count[at] = births->is_burst ? (float)count : 1;
    queue->burst_rand[at] = burst_rand;
    if (spawn) {
      stage_event(pass, spawn, (float)k, at);
    }
    room--;
    if (queue->count == MOTE_BLOCK_CAPACITY) {
      mote_flush_births(pass);
      room = room_left(pass);
    }
  }
  if (k - first < count) {
    state->skipped += (uint64_t)ceil((double)(count - (k - first)) * quality);
  }
  state->next_id += (uint64_t)count;
  state->child_ids += births->are_children ? (uint32_t)count : 0;
}

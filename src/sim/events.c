/* What births, deaths and hits set off: other emitters, copies, and the host's events. */
#include "base/hash.h"
#include "sim/release.h"

/* The salts and the stride are part of the format. */
enum { SALT_CHANCE = 0x51ed270b, SALT_CARRY = 0x1f83d9ab, TRIGGER_STRIDE = 4 };
enum { MOST_PENDING = 1 << 20 };

bool mote_release_later(mote_world *world, mote_emitter_state *target, const mote_spawn *spawn) {
  mote_spawn *added = target->pending.count < MOST_PENDING
                          ? MOTE_PUSH(&world->recycler, &target->pending, mote_spawn, 1)
                          : NULL;
  if (added) {
    *added = *spawn;
  } else {
    target->skipped += (uint64_t)spawn->births.count;
  }
  return added != NULL;
}

static uint32_t reaction_source(const mote_pass *pass, const mote_block *block, int i,
                                mote_trigger trigger, int index) {
  const mote_effect *effect = pass->instance->effect;
  const mote_reaction *reaction = &pass->def->reactions[trigger].items[index];
  /* What is played is a node of the whole effect, since a copy need not have it. */
  const mote_node *target = reaction->played < 0
                                ? &effect->nodes[effect->emitters[reaction->target].node]
                                : &pass->instance->owner->effect->nodes[reaction->played];
  uint32_t seed = mote_integers(pass->plan, block, MOTE_SEED)[i];
  if (trigger == MOTE_ON_COLLISION) {
    seed = mote_hash_mix(seed, (uint32_t)(int64_t)mote_basic(block, MOTE_AGE)[i]);
  }
  return mote_hash_mix(seed ^ target->seed, (uint32_t)index * TRIGGER_STRIDE +
                                                (trigger == MOTE_CARRYING ? SALT_CARRY : trigger));
}

/* The parent's `index`, which is kept only where a child reads its own. */
static uint32_t parent_number(const mote_pass *pass, const mote_block *block, int i) {
  return (uint32_t)mote_float_at(pass->plan, block, MOTE_INDEX, i);
}

static bool happens(const mote_pass *pass, const mote_reaction *reaction, uint32_t source) {
  return mote_random(source, SALT_CHANCE) < mote_pass_draw(pass, &reaction->chance, source);
}

/* A group's density has already multiplied the parents, so only the target's extra share counts.
 * In a copy that share acts on what is inside, and not on the number of copies. */
static double density_of(const mote_pass *pass, const mote_reaction *reaction) {
  const mote_instance_state *instance = pass->instance;
  if (reaction->played >= 0) {
    int play = pass->plan->first_play + reaction->play_index;
    return instance->nodes[instance->plan->plays[play].above].density > 0;
  }
  double density = instance->nodes[instance->effect->emitters[reaction->target].node].density;
  double shared = instance->nodes[instance->effect->nodes[pass->def->node].parent].density;
  return shared > 0 ? fmin(density / shared, 1e6) : 0;
}

/* Into a local target's frame as it was at the event, so that children who wait go along with it.
 */
static void localize(const mote_node_state *target, float left, mote_spawn *spawn) {
  mote_frame frame = mote_node_frame_before(target, left);
  mote_frame inverse = mote_frame_inverse(&frame);
  mote_vec3 second = mote_v3_add(spawn->place, spawn->travel);
  spawn->place = mote_frame_point(&inverse, spawn->place);
  spawn->velocity = mote_frame_vector(&inverse, spawn->velocity);
  spawn->normal = mote_v3_unit(mote_frame_vector(&inverse, spawn->normal), mote_v3(0, 0, 0));
  if (spawn->births.spacing > 0 && spawn->births.count > 1) {
    frame = mote_node_frame_before(target, left - (float)spawn->births.spacing);
    inverse = mote_frame_inverse(&frame);
    spawn->travel = mote_v3_sub(mote_frame_point(&inverse, second), spawn->place);
  }
}

static void send(const mote_pass *pass, const mote_block *block, int i,
                 const mote_reaction *reaction, const mote_particle_event *what,
                 mote_spawn *spawn) {
  if (reaction->played >= 0) {
    mote_play_copies(pass, block, i, reaction, what, spawn);
    return;
  }
  mote_emitter_state *target = &pass->instance->emitters[reaction->target];
  float share = (float)mote_pass_draw(pass, &reaction->inherit_velocity, spawn->births.source);
  spawn->births.span =
      what->left - mote_seconds(target->settings.event_delay) * pass->instance->effect->step_rate;
  spawn->births.are_children = true;
  spawn->births.missing = pass->state->missing;
  spawn->step = pass->instance->step;
  spawn->trigger = what->trigger;
  spawn->has_place = spawn->has_parent = true;
  spawn->parent = mote_integers(pass->plan, block, MOTE_SEED)[i];
  spawn->place = what->place;
  spawn->velocity = mote_v3_scale(what->velocity, share);
  spawn->normal = reaction->inherit_normal ? what->normal : mote_v3(0, 0, 0);
  for (int c = 0; c < 4; c++) {
    spawn->color[c] =
        reaction->inherit_color ? mote_float_at(pass->plan, block, MOTE_RED + c, i) : 1;
  }
  spawn->size = reaction->inherit_size ? mote_float_at(pass->plan, block, MOTE_SIZE, i) : 1;
  const mote_emitter *def = &pass->instance->effect->emitters[reaction->target];
  if (def->space == MOTE_SPACE_LOCAL) {
    localize(&pass->instance->nodes[def->node], what->left, spawn);
  }
  mote_release_later(pass->world, target, spawn);
}

void mote_raise(const mote_pass *pass, const mote_block *block, int i,
                const mote_particle_event *what) {
  MOTE_ASSERT(pass->watched && what->trigger != MOTE_WHILE_ALIVE);
  static const mote_event_kind kinds[] = {[MOTE_ON_BIRTH] = MOTE_EVENT_BIRTH,
                                          [MOTE_ON_DEATH] = MOTE_EVENT_DEATH,
                                          [MOTE_ON_COLLISION] = MOTE_EVENT_COLLISION,
                                          [MOTE_CARRYING] = 0};
  const mote_reactions *reactions = &pass->def->reactions[what->trigger];
  uint32_t number = parent_number(pass, block, i);
  if (what->trigger == MOTE_ON_COLLISION && mote_keeps(pass->plan, MOTE_HITS)) {
    number += (uint32_t)mote_kept(pass->plan, block, MOTE_HITS)[i]++;
  }
  for (int r = 0; r < reactions->count; r++) {
    const mote_reaction *reaction = &reactions->items[r];
    uint32_t source = reaction_source(pass, block, i, what->trigger, r);
    double count =
        floor(mote_pass_draw(pass, &reaction->count, source) * density_of(pass, reaction) + 0.5);
    if (count > 0 && happens(pass, reaction, source)) {
      mote_spawn spawn = {
          .births = {.source = source, .count = fmin(count, 1e15), .is_burst = true}};
      spawn.births.number = number * (uint32_t)(uint64_t)spawn.births.count;
      send(pass, block, i, reaction, what, &spawn);
    }
  }
  if (pass->instance->def.event_mask & kinds[what->trigger]) {
    mote_world_report(
        pass->world, pass->instance,
        (mote_event){.kind = kinds[what->trigger],
                     .emitter = pass->index,
                     .time = mote_seconds(pass->instance->step_end) - what->left * pass->dt,
                     .position = what->place,
                     .velocity = what->velocity,
                     .normal = what->normal});
  }
}

static float fraction_of(double phase) {
  return mote_minf((float)(phase - floor(phase)), 1 - 0x1p-24f);
}

/* A child comes whenever age times rate passes a whole number. This gives what must be added to
 * that for the pace to go on evenly when the rate has changed. */
static double carry_phase(const mote_pass *pass, const mote_block *block, int i, int index,
                          bool newborn, const double phases[2]) {
  if (index >= MOTE_MOST_STREAM_PHASES) {
    return 0;
  }
  float *kept = mote_kept(pass->plan, block, MOTE_STREAM_PHASE + index) + i;
  bool steady = newborn || *kept == fraction_of(phases[0]);
  double shift = steady ? 0 : floor(phases[0]) + *kept - phases[0];
  *kept = fraction_of(phases[1] + shift);
  return shift;
}

/* Child k comes when its parent is k / rate old, on the line that the parent took in this step. */
void mote_emit_while_alive(const mote_pass *pass, const mote_block *block, int i, int index,
                           const mote_appearance *look, const float *span) {
  mote_scratch *scratch = pass->scratch;
  const mote_reaction *reaction = &pass->def->reactions[MOTE_WHILE_ALIVE].items[index];
  uint32_t source = reaction_source(pass, block, i, MOTE_WHILE_ALIVE, index);
  double per_step = mote_pass_draw(pass, &reaction->rate, source) * density_of(pass, reaction) /
                    pass->instance->effect->step_rate;
  double age = mote_basic(block, MOTE_AGE)[i];
  double from = scratch->age_before[i];
  double lifetime = mote_float_at(pass->plan, block, MOTE_LIFETIME, i);
  double to =
      fmin(scratch->fate[i] == MOTE_ALIVE ? age : age - scratch->left[i], lifetime * (1 - 1e-6));
  const double phases[2] = {from * per_step, to * per_step};
  double shift = carry_phase(pass, block, i, index, span != NULL, phases);
  double first = span ? ceil(phases[0]) : floor(phases[0]) + 1;
  double count = fmin(floor(phases[1] + shift) - first + 1, 1e15);
  if (!(per_step > 0 && count > 0) || !happens(pass, reaction, source)) {
    return;
  }
  mote_particle_event what =
      mote_event_at(pass, MOTE_WHILE_ALIVE, look, i, (float)fmin(age - to, 1));
  mote_vec3 start = mote_wrapped(pass, i) ? what.place : mote_lanes_get(scratch->before, i);
  mote_vec3 path = mote_v3_sub(what.place, start);
  double spacing = 1 / per_step;
  double length = fmax(to - from, 1e-6);
  what.left = (float)(age - (first - shift) / per_step);
  what.place = mote_v3_along(start, path, (float)(((first - shift) * spacing - from) / length));
  /* Once the rate has changed, ordinals can come twice. */
  source = shift == 0 ? source : mote_hash_mix(source, (uint32_t)(int64_t)from);
  mote_spawn spawn = {
      .births = {.source = source, .ordinal = first, .count = count, .spacing = spacing},
      .travel = mote_v3_scale(path, (float)fmin(spacing / length, 1))};
  spawn.births.number = parent_number(pass, block, i) + (uint32_t)(uint64_t)fmin(first, 1e18);
  send(pass, block, i, reaction, &what, &spawn);
}

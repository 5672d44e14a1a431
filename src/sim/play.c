/* What particles do to copies: play them, carry them along and drop them. */
#include "base/hash.h"
#include "sim/copies.h"
#include "sim/release.h"

static int play_of(const mote_pass *pass, const mote_reaction *reaction) {
  return pass->plan->first_play + reaction->play_index;
}

static uint32_t room_for(const mote_pass *pass, const mote_play_plan *play) {
  const mote_instance_state *owner = pass->instance->owner;
  const mote_census *census = owner->census;
  const mote_play_target *target = &owner->effect->targets[play->plan->target];
  int64_t room = (int64_t)owner->effect->nodes[target->node].max_copies -
                 census->sets[play->plan->target].playing;
  room =
      mote_ticks_min(room, (MOTE_MOST_COPIED_NODES - (int64_t)census->nodes) / target->node_count);
  room = mote_ticks_min(room, (int64_t)pass->world->particle_limit - census->playing);
  return room > 0 ? (uint32_t)room : 0;
}

/* Turns a copy further by the least that brings its +Y to `direction`, so that it never rolls. */
static void aim(const mote_copy *copy, mote_vec3 direction, mote_quat *turn) {
  const mote_frame *basis = &copy->basis.frame;
  mote_vec3 up = mote_quat_rotate(*turn, mote_v3_unit(basis->axis[1], mote_v3(0, 1, 0)));
  direction = mote_v3_unit(direction, up);
  mote_vec3 axis = mote_v3_cross(up, direction);
  float w = 1 + mote_v3_dot(up, direction);
  if (w < 1e-6f) { /* straight back: about Z, which keeps a flat effect in its plane */
    axis = mote_quat_rotate(*turn, mote_v3_unit(basis->axis[2], mote_v3(0, 0, 1)));
    w = 0;
  }
  *turn = mote_quat_unit(mote_quat_mul((mote_quat){axis.x, axis.y, axis.z, w}, *turn));
}

static bool is_unturned(const mote_pose *pose) {
  const mote_vec3 *a = pose->frame.axis;
  return !pose->flips && pose->rotation.w == 1 && a[0].x == 1 && a[1].y == 1 && a[2].z == 1 &&
         a[0].y == 0 && a[0].z == 0 && a[1].x == 0 && a[1].z == 0 && a[2].x == 0 && a[2].y == 0;
}

/* How the target's groups are turned and scaled, in the space of the particle. */
static void take_basis(const mote_pass *pass, mote_copy *copy) {
  const mote_instance_state *parent = pass->instance;
  copy->basis = copy->play->above < parent->plan->outer_count
                    ? parent->copy->pose
                    : parent->nodes[copy->play->above].pose;
  if (pass->placed) {
    mote_quat q = mote_quat_flip(pass->placed->rotation, pass->placed->flips & MOTE_FLIP_ALL);
    mote_pose inverse = {
        mote_frame_inverse(&pass->placed->frame), {-q.x, -q.y, -q.z, q.w}, pass->placed->flips};
    copy->basis = mote_pose_mul(&inverse, &copy->basis);
  }
  copy->basis.frame.origin = mote_v3(0, 0, 0);
  copy->has_basis = !is_unturned(&copy->basis);
}

static void set_up(const mote_pass *pass, const mote_block *block, int i,
                   const mote_reaction *reaction, mote_particle_event what,
                   mote_instance_state *instance) {
  mote_copy *copy = instance->copy;
  take_basis(pass, copy);
  if (pass->placed) {
    mote_frame frame = mote_node_frame_before(pass->node, what.left);
    mote_frame inverse = mote_frame_inverse(&frame);
    what.place = mote_frame_point(&inverse, what.place);
    what.normal = mote_frame_vector(&inverse, what.normal);
  }
  mote_transform at = {what.place, mote_quat_identity(),
                       reaction->inherit_size ? mote_float_at(pass->plan, block, MOTE_SIZE, i) : 1};
  if (reaction->inherit_normal) {
    aim(copy, what.normal, &at.rotation);
  }
  instance->def.transform = instance->from = instance->step_place = at;
  instance->origin = -mote_share_of_step(what.left, instance->effect->step_rate);
  for (int c = 0; c < 4; c++) {
    copy->tint[c] = reaction->inherit_color ? mote_float_at(pass->plan, block, MOTE_RED + c, i) : 1;
  }
  copy->velocity = what.velocity;
  if (what.trigger == MOTE_CARRYING) {
    copy->state = MOTE_COPY_WAITING;
    copy->carrier = mote_integers(pass->plan, block, MOTE_ID)[i];
  }
}

void mote_play_copies(const mote_pass *pass, const mote_block *block, int i,
                      const mote_reaction *reaction, const mote_particle_event *what,
                      const mote_spawn *spawn) {
  const mote_births *births = &spawn->births;
  const mote_play_plan *play = &pass->instance->plan->plays[play_of(pass, reaction)];
  uint32_t count = (uint32_t)fmin(births->count, room_for(pass, play));
  uint32_t ordinal = (uint32_t)(uint64_t)fmin(births->ordinal, 1e18);
  uint32_t made = 0;
  for (; made < count; made++) {
    mote_instance_state *copy = mote_new_copy(pass->world, pass->instance, play_of(pass, reaction));
    if (!copy) {
      break;
    }
    mote_particle_event then = *what;
    then.place = mote_v3_along(what->place, spawn->travel, (float)made);
    then.left = mote_clampf((float)(what->left - made * births->spacing), 0, 1);
    set_up(pass, block, i, reaction, then, copy);
    uint32_t seed = mote_hash_mix(births->source, ordinal + made);
    copy->def.seed = seed ? seed : 1; /* 0 stands for no copy */
    copy->copy->velocity_share =
        (float)mote_pass_draw(pass, &reaction->inherit_velocity, births->source);
  }
  mote_copy_set *set = &pass->instance->owner->census->sets[play->plan->target];
  set->peak = set->playing > set->peak ? set->playing : set->peak;
  mote_skip_copies(pass->instance->owner, play, births->count - made);
}

/* Particles and the copies on them are both in the order of the ids, so one walk pairs them up.
 * Gives the next copy from `*at` on that rides on this particle, or NULL. */
static mote_instance_state *next_rider(mote_instance_state **at, uint32_t id,
                                       mote_copy_state state) {
  while (*at) {
    mote_instance_state *instance = *at;
    bool rides = instance->copy->state == state;
    if (rides && (int32_t)(instance->copy->carrier - id) > 0) {
      break;
    }
    *at = mote_next_sibling(instance);
    if (rides && instance->copy->carrier == id) {
      return instance;
    }
  }
  return NULL;
}

/* `look` is in the particle's own space. */
static void carry(const mote_pass *pass, const mote_appearance *look, int i, const float *span,
                  bool turns, mote_instance_state *instance) {
  const float shortest = 0.01f; /* steps: a move that is briefer tells its direction poorly */
  mote_copy *copy = instance->copy;
  bool died = pass->scratch->fate[i] != MOTE_ALIVE;
  float left = died ? mote_minf(pass->scratch->left[i], 0.999f) : 0;
  mote_vec3 place = mote_v3_at(look->position, i);
  mote_vec3 velocity = mote_v3_at(look->velocity, i);
  copy->state = died ? MOTE_COPY_FALLING : MOTE_COPY_RIDING;
  copy->death_left = left;
  copy->velocity = mote_vector_to_world(pass, velocity);
  copy->jumps = span || mote_wrapped(pass, i);
  instance->from = instance->step_place;
  instance->step_place.position = place;
  if (turns) {
    aim(copy, velocity, &instance->step_place.rotation);
  }
  /* It comes from where the particle would have been a step ago, on the same line. */
  if (span && span[i] - left > shortest && !mote_wrapped(pass, i)) {
    instance->from.position =
        mote_v3_mix(place, instance->from.position, (1 - left) / (span[i] - left));
  } else if (copy->jumps) {
    instance->from.position = mote_v3_along(place, velocity, (left - 1) * pass->dt);
  }
}

void mote_carry_copies(const mote_pass *pass, mote_block *block, const float *span) {
  const mote_reactions *carried = &pass->def->reactions[MOTE_CARRYING];
  const uint32_t *ids = mote_integers(pass->plan, block, MOTE_ID);
  mote_appearance look;
  mote_pass in_own_space = *pass;
  in_own_space.placed = NULL;
  pass->world->kernels->look(&in_own_space, block, MOTE_WITH_VELOCITY, pass->scratch, &look);
  for (int r = 0; r < carried->count; r++) {
    mote_copy_list *list = &pass->instance->lists[play_of(pass, &carried->items[r])];
    for (int i = 0; i < block->count && list->rider; i++) {
      for (mote_instance_state *copy;
           (copy = next_rider(&list->rider, ids[i], MOTE_COPY_WAITING));) {
        carry(pass, &look, i, span, carried->items[r].inherit_normal, copy);
      }
    }
  }
}

void mote_drop_copies(const mote_pass *pass, const mote_block *block, int count) {
  const mote_reactions *carried = &pass->def->reactions[MOTE_CARRYING];
  const uint32_t *ids = mote_integers(pass->plan, block, MOTE_ID);
  for (int r = 0; r < carried->count; r++) {
    mote_instance_state *at = pass->instance->lists[play_of(pass, &carried->items[r])].chain.first;
    for (int i = 0; i < count; i++) {
      for (mote_instance_state *copy; (copy = next_rider(&at, ids[i], MOTE_COPY_RIDING));) {
        copy->copy->state = MOTE_COPY_FALLING;
      }
    }
  }
}

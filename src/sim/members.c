/* The order of drawing, for an effect in which a group sorts its members by depth.
 *
 * It goes down the loaded effect's tree with the instances and copies that have each node. A copy
 * has the groups round its target where its parent has them, so it is drawn along with its parent
 * until a group that is sorted has the target itself as a member. */
#include "sim/copies.h"
#include "sim/drawing.h"

/* A node of the loaded effect, as one instance or copy has it. */
typedef struct member {
  mote_instance_state *instance;
  int node, own; /* its index in the whole, and in that one */
  float nearness;
} member;

typedef struct ordering {
  mote_world *world;
  const mote_eye *eye;
  const mote_node *nodes;
  mote_array *members; /* a stack of runs, which moves as it grows */
  size_t first_turn;
} ordering;

static member member_at(const ordering *o, size_t index) {
  return ((const member *)o->members->items)[index];
}

static void push(const ordering *o, member added) {
  member *room = MOTE_PUSH(&o->world->recycler, o->members, member, 1);
  if (room) {
    *room = added;
  }
}

static int whole_emitter(const mote_turn *turn) {
  return turn->instance->plan->emitters[turn->emitter].whole;
}

static uint8_t link_between(const mote_turn *before, const mote_turn *turn) {
  if (whole_emitter(before) != whole_emitter(turn) || before->trails != turn->trails) {
    return MOTE_APART;
  }
  return before->instance->owner == turn->instance->owner ? MOTE_MINGLES : MOTE_FOLLOWS;
}

static void add_turns(const ordering *o, size_t first, size_t end, bool trails) {
  for (size_t i = first; i < end; i++) {
    member m = member_at(o, i);
    int emitter = m.instance->effect->nodes[m.own].emitter;
    const mote_emitter_state *state = &m.instance->emitters[emitter];
    bool shows = !m.instance->owner->emitters[o->nodes[m.node].emitter].hidden &&
                 (trails ? state->trails.live : state->pool.count + state->unshown.count);
    mote_array *turns = &o->world->drawing.turns;
    mote_turn *turn = shows ? MOTE_PUSH(&o->world->recycler, turns, mote_turn, 1) : NULL;
    if (turn) {
      *turn = (mote_turn){m.instance, emitter, trails, MOTE_APART, 0};
      turn->link = turns->count > o->first_turn + 1 ? link_between(turn - 1, turn) : MOTE_APART;
    }
  }
}

/* Pushes the members from `first` on again, far to near. Returns where the sorted ones begin. */
static size_t sort(const ordering *o, size_t first) {
  size_t end = o->members->count;
  float *nearness = mote_array_reserve(&o->world->recycler, &o->world->drawing.member_nearness,
                                       end - first, sizeof(float));
  for (size_t i = first; nearness && i < end; i++) {
    member *m = (member *)o->members->items + i;
    m->nearness = mote_nearness(
        o->eye, mote_to_host(m->instance, m->instance->nodes[m->own].pose.frame.origin));
    nearness[i - first] = m->nearness;
  }
  const uint32_t *order = nearness ? mote_sort_by_depth(o->world, nearness, end - first) : NULL;
  for (size_t i = 0; order && i < end - first; i++) {
    push(o, member_at(o, first + order[i]));
  }
  return order ? end : first;
}

/* The run is of one node. */
static void order_run(const ordering *o, size_t first, size_t end) {
  int node = member_at(o, first).node;
  if (o->nodes[node].emitter >= 0) {
    add_turns(o, first, end, true);
    add_turns(o, first, end, false);
    return;
  }
  size_t base = o->members->count;
  for (int child = node + 1; child < o->nodes[node].end; child = o->nodes[child].end) {
    for (size_t i = first; i < end; i++) {
      mote_instance_state *instance = member_at(o, i).instance;
      const mote_play_target *targets = instance->owner->effect->targets;
      int own = instance->copy ? mote_target_node(&targets[instance->plan->target], child) : child;
      if (own >= 0) {
        push(o, (member){instance, child, own, 0});
      }
    }
  }
  size_t from = o->nodes[node].sort == MOTE_MEMBERS_BY_DEPTH ? sort(o, base) : base;
  for (size_t last = o->members->count, to = from; from < last; from = to) {
    member head = member_at(o, from);
    while (to < last && member_at(o, to).node == head.node &&
           member_at(o, to).nearness == head.nearness) {
      to++;
    }
    order_run(o, from, to);
  }
  o->members->count = base;
}

void mote_order_members(mote_world *world, const mote_eye *eye,
                        mote_instance_state *const *instances, size_t count) {
  const ordering o = {world, eye, instances[0]->effect->nodes, &world->drawing.members,
                      world->drawing.turns.count};
  o.members->count = 0;
  for (size_t i = 0; i < count; i++) {
    for (mote_instance_state *each = instances[i]; each; each = mote_next_drawn(each)) {
      push(&o, (member){each, 0, 0, 0});
    }
  }
  if (o.members->count) {
    order_run(&o, 0, o.members->count);
  }
}

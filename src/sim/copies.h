/* Copies: what `play` and `carry` start.
 *
 * A copy is a mote_instance_state whose effect is cut down to one target, so it is stepped, drawn
 * and queried by the same code as an instance. It steps when its owner does, but counts its steps
 * and ticks from the step in which it started; `origin` is the instant of the event, just before 0.
 * Its first nodes are the groups round the target, and it takes their state from its parent. */
#ifndef MOTE_SIM_COPIES_H
#define MOTE_SIM_COPIES_H

#include "sim/state.h"

enum {
  MOTE_MOST_COPIED_NODES = 1 << 18, /* in all the playing copies of an instance */
  MOTE_MOST_PREWARM_WORK = 1 << 19  /* nodes times steps, for the copies that start in one step */
};

/* A copy is in two chains, each oldest first: with those that the same reaction of the same parent
 * played, and once it has started, with all of its owner's copies of the same target. */
typedef enum mote_chain_kind { MOTE_SIBLINGS, MOTE_PEERS } mote_chain_kind;

typedef struct mote_chain {
  mote_instance_state *first, *last;
} mote_chain;

typedef struct mote_copy_list {
  mote_chain chain;
  mote_instance_state *unstarted; /* the first of those that this step has played */
  mote_instance_state *rider;     /* the next that waits for its particle to move in this step */
} mote_copy_list;

typedef enum mote_copy_state {
  MOTE_COPY_STANDING,
  MOTE_COPY_WAITING, /* for its particle's move */
  MOTE_COPY_RIDING,  /* that move has been made */
  MOTE_COPY_FALLING, /* its particle has died in this step */
  MOTE_COPY_FALLEN,  /* in the last one */
  MOTE_COPY_ENDED    /* no longer playing, but it has brief particles to be shown once */
} mote_copy_state;

/* What a copy has beyond an instance's state.
 *
 * Its place is in the space of the particle that played it: the world, or a local emitter's frame.
 * That is `step_place` at the end of the step, `from` a step earlier, and `def.transform` at first.
 */
typedef struct mote_copy {
  struct {
    mote_instance_state *previous, *next;
  } links[2];
  mote_instance_state *parent; /* whose particle played it; it outlasts this copy */
  const mote_play_plan *play;
  mote_copy_list *list;
  mote_copy_state state;
  uint32_t playing;   /* its own copies that have not ended */
  uint32_t carrier;   /* the id of the particle that it rides on */
  bool jumps;         /* to `from`, and does not travel there */
  bool outer_changed; /* in this step */
  bool has_basis;
  float death_left; /* steps from its particle's death to the end of that step */
  float rest;       /* the same in that step alone: for so long it stands still, and is stopped */
  mote_pose basis;  /* how its groups were turned and scaled at the event */
  mote_pose pose;   /* in the world, at the end of the step */
  float tint[4];
  mote_vec3 velocity; /* of its particle, in the world */
  float velocity_share;
} mote_copy;

/* An instance's copies of one target. */
typedef struct mote_copy_set {
  mote_chain chain;
  uint32_t playing, peak;
  uint64_t played, skipped;
} mote_copy_set;

/* An emitter's particles: in all copies so far in this step, and the most in any one pool. */
typedef struct mote_tally {
  uint32_t live, fullest;
} mote_tally;

/* What an instance knows of all its copies, however deep. */
typedef struct mote_census {
  uint32_t count, playing; /* with and without those that have ended */
  uint32_t nodes;          /* of those that are playing */
  bool has_brief;          /* some copy's emitter has */
  int64_t steps_behind;    /* while a copy prewarms, how far before the present it is */
  int64_t prewarm_left;
  mote_tally *tallies; /* for each emitter */
  mote_copy_set sets[];
} mote_census;

static inline void mote_chain_append(mote_chain *chain, mote_instance_state *added,
                                     mote_chain_kind kind) {
  added->copy->links[kind].previous = chain->last;
  *(chain->last ? &chain->last->copy->links[kind].next : &chain->first) = added;
  chain->last = added;
}

static inline void mote_chain_remove(mote_chain *chain, const mote_instance_state *removed,
                                     mote_chain_kind kind) {
  mote_instance_state *previous = removed->copy->links[kind].previous;
  mote_instance_state *next = removed->copy->links[kind].next;
  *(previous ? &previous->copy->links[kind].next : &chain->first) = next;
  *(next ? &next->copy->links[kind].previous : &chain->last) = previous;
}

static inline mote_instance_state *mote_next_sibling(const mote_instance_state *copy) {
  return copy->copy->links[MOTE_SIBLINGS].next;
}

/* The two ways to go through an instance and its copies: see walk.c.
 *
 * Each in turn, parents first, to read its nodes, clock and emitters:
 *   for (mote_instance_state *each = instance; each; each = mote_next_playing(each)) */
mote_instance_state *mote_next_playing(const mote_instance_state *at);
/* The same, with those that have ended but are still to be drawn. */
mote_instance_state *mote_next_drawn(const mote_instance_state *at);

/* Or those that have one emitter of the loaded effect, with its index in each:
 *   for (mote_holder at = mote_first_holder(instance, e); at.instance; mote_next_holder(&at)) */
typedef struct mote_holder {
  mote_instance_state *instance;
  int emitter;
  const mote_role *role; /* the next */
} mote_holder;

mote_holder mote_first_holder(mote_instance_state *instance, int emitter);
void mote_next_holder(mote_holder *at);

/* copies.c: a copy's part in a step, round that which it shares with an instance. */

void mote_skip_copies(mote_instance_state *owner, const mote_play_plan *play, double count);
/* Leaves it at the step before its first, which is -1 unless it prewarms. False if it would prewarm
 * for too long, in which case it has been skipped and freed. */
bool mote_start_copy(mote_world *world, mote_instance_state *instance);
/* Takes up what has changed in its parent, whose step has been made. */
void mote_copy_follow_parent(mote_instance_state *instance);
void mote_copy_before_step(mote_world *world, mote_instance_state *instance);
/* Stops, counts and perhaps frees it. */
void mote_copy_after_step(mote_world *world, mote_instance_state *instance);
/* At the end of the owner's step. */
void mote_close_tallies(mote_instance_state *owner);
/* After the owner's nodes have been put in their new place. */
void mote_teleport_copies(mote_world *world, mote_instance_state *owner);

#endif

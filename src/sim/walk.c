/* Goes through an instance's copies. */
#include "sim/copies.h"

static mote_instance_state *first_from(const mote_instance_state *parent,
                                       const mote_copy_list *list) {
  for (; list < parent->lists + parent->plan->play_count; list++) {
    if (list->chain.first) {
      return list->chain.first;
    }
  }
  return NULL;
}

mote_instance_state *mote_next_drawn(const mote_instance_state *at) {
  mote_instance_state *next = first_from(at, at->lists);
  for (; !next && at->copy; at = at->copy->parent) {
    next = mote_next_sibling(at);
    next = next ? next : first_from(at->copy->parent, at->copy->list + 1);
  }
  return next;
}

mote_instance_state *mote_next_playing(const mote_instance_state *at) {
  mote_instance_state *next = mote_next_drawn(at);
  while (next && next->copy->state == MOTE_COPY_ENDED) {
    next = mote_next_drawn(next);
  }
  return next;
}

mote_holder mote_first_holder(mote_instance_state *instance, int emitter) {
  return (mote_holder){instance, emitter, instance->census ? instance->plan->roles[emitter] : NULL};
}

void mote_next_holder(mote_holder *at) {
  const mote_census *census = at->instance->owner->census;
  at->instance = at->instance->copy ? at->instance->copy->links[MOTE_PEERS].next : NULL;
  for (; !at->instance && at->role; at->role = at->role->next) {
    at->instance = census->sets[at->role->target].chain.first;
    at->emitter = at->role->emitter;
  }
}

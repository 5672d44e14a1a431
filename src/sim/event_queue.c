/* The events that wait for the host to poll them. */
#include "sim/state.h"

#include <string.h>

void mote_world_report(mote_world *world, const mote_instance_state *instance, mote_event event) {
  const mote_instance_state *owner = instance->owner;
  if (owner->seeking) {
    return;
  }
  if (instance->copy) {
    event.time += mote_seconds(owner->step_end - instance->step_end);
    if (event.emitter >= 0) {
      event.emitter = instance->plan->emitters[event.emitter].whole;
    }
  }
  mote_event *added = world->events.count - world->events_read < world->def.max_events
                          ? MOTE_PUSH(&world->recycler, &world->events, mote_event, 1)
                          : NULL;
  if (!added) {
    world->dropped_events++;
    return;
  }
  *added = event;
  added->position = mote_to_host(owner, event.position);
  added->instance = owner->handle;
  added->user = owner->def.user;
}

void mote_world_report_cue(mote_world *world, const mote_instance_state *instance, mote_event event,
                           const mote_cue *cue) {
  mote_cue *kept = mote_array_reserve(&world->recycler, &world->cues, 1, sizeof *cue);
  if (!kept) {
    world->dropped_events++;
    return;
  }
  size_t before = world->events.count;
  mote_world_report(world, instance, event);
  if (world->events.count > before) {
    *kept = *cue;
    mote_effect_retain(kept->effect);
    world->cues.count++;
  }
}

/* A copy, since starting an instance while the host holds an event can move the queue. */
const mote_event *mote_world_poll_event(mote_world *world) {
  if (world->polled_cue.effect) {
    mote_effect_release(world->polled_cue.effect);
    world->polled_cue.effect = NULL;
  }
  if (world->events_read == world->events.count) {
    return NULL;
  }
  world->polled = ((const mote_event *)world->events.items)[world->events_read++];
  if (world->polled.kind == MOTE_EVENT_CUE) {
    world->polled_cue = ((const mote_cue *)world->cues.items)[world->cues_read++];
    world->polled.cue = &world->polled_cue;
  }
  return &world->polled;
}

uint64_t mote_world_dropped_events(const mote_world *world) { return world->dropped_events; }

static void forget_read(mote_array *queue, size_t *read, size_t item_size) {
  if (*read) {
    queue->count -= *read;
    memmove(queue->items, (char *)queue->items + *read * item_size, queue->count * item_size);
    *read = 0;
  }
}

void mote_forget_read_events(mote_world *world) {
  forget_read(&world->events, &world->events_read, sizeof(mote_event));
  forget_read(&world->cues, &world->cues_read, sizeof(mote_cue));
}

void mote_free_events(mote_world *world) {
  while (mote_world_poll_event(world)) {
    /* Each poll lets go of the cue before. */
  }
  mote_array_free(&world->recycler, &world->events);
  mote_array_free(&world->recycler, &world->cues);
}

void mote_instance_set_event_mask(mote_world *world, mote_instance instance, unsigned event_mask) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    self->def.event_mask = event_mask;
    mote_fill_slot(world, self);
  }
}

/* The events that wait for the host to poll them. */
#include "sim/state.h"

#include <string.h>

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

void mote_forget_read_events(mote_world *world) {
  mote_event *events = world->events.items;
  if (world->events_read) {
    world->events.count -= world->events_read;
    memmove(events, events + world->events_read, world->events.count * sizeof *events);
    world->events_read = 0;
  }
}

/* Calls that read particles and events, and the digest of all that the host is given. */
#include "game.h"

#include "base/hash.h"

void see(fuzzed_game *g, uint64_t value) { g->digest = mote_hash64(g->digest, value); }

void see_floats(fuzzed_game *g, const void *floats, size_t count) {
  for (size_t i = 0; i < count; i++) {
    float value;
    memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
    CHECK(isfinite(value));
    value += 0.0f; /* the sign of a zero does not count */
    g->digest = mote_hash_bytes(g->digest, &value, sizeof value);
  }
}

typedef struct visit {
  fuzzed_game *game;
  uint64_t count;
} visit;

static void see_particle(void *user, const mote_particle *particle) {
  visit *v = user;
  CHECK(particle->age >= 0 && particle->lifetime >= 0);
  see_floats(v->game, &particle->position, 14);
  v->count++;
}

void query(fuzzed_game *g) {
  mote_instance instance = *pick_handle(g);
  bool exists = mote_instance_exists(g->world, instance);
  float detail = mote_instance_detail(g->world, instance);
  CHECK(detail >= 0 && detail <= 1 && (g->has_detail || detail == (float)exists));
  CHECK(!mote_instance_asleep(g->world, instance) || (exists && g->has_detail));
  bool finished = mote_instance_finished(g->world, instance);
  uint64_t one = mote_instance_stats(g->world, instance, pick_emitter(g))->live;
  mote_stats all = *mote_instance_stats(g->world, instance, MOTE_ALL_EMITTERS);
  visit v = {g, 0};
  mote_instance_visit(g->world, instance, see_particle, &v);
  CHECK(one <= all.live && v.count <= all.live && all.live <= all.peak);
  CHECK(all.peak <= MOST_PARTICLES && all.copies <= MOST_PARTICLES && (!finished || !all.live));
  CHECK(exists == (mote_instance_effect(g->world, instance) != NULL));
  mote_vec3 box[2];
  bool has_box = mote_instance_bounds(g->world, instance, &box[0], &box[1]);
  CHECK(exists || (finished && !has_box && !all.born && !mote_instance_hash(g->world, instance)));
  see_floats(g, box, 6);
  mote_transform place = mote_instance_transform(g->world, instance);
  see_floats(g, &place, 8);
}

void poll_events(fuzzed_game *g) {
  unsigned count = 0, wanted = pick(g, 64);
  for (const mote_event *event; count < wanted && (event = mote_world_poll_event(g->world));) {
    CHECK(++count <= MOST_EVENTS && isfinite(event->time));
    CHECK((event->kind == MOTE_EVENT_CUE) == (event->cue != NULL));
    see_floats(g, &event->position, 9);
    if (event->cue) {
      see(g, strlen(event->cue->name) + strlen(mote_effect_name(event->cue->effect)));
      see_floats(g, &event->cue->volume, 4);
    }
  }
  see(g, mote_world_dropped_events(g->world));
}

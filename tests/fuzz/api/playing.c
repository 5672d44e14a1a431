/* Calls that start, steer and advance instances. */
#include "game.h"

static void destroy(fuzzed_game *g, mote_instance instance) {
  size_t others = mote_world_instance_count(g->world) - mote_instance_exists(g->world, instance);
  mote_instance_destroy(g->world, instance);
  CHECK(!mote_instance_exists(g->world, instance) && mote_world_instance_count(g->world) == others);
}

/* The handle stays, stale, for later calls. */
void destroy_one(fuzzed_game *g) { destroy(g, *pick_handle(g)); }

static void keep(fuzzed_game *g, mote_instance made) {
  for (int i = 0; made.generation && i < HANDLES; i++) {
    CHECK(made.index != g->handles[i].index || made.generation != g->handles[i].generation);
  }
  g->newest = pick(g, HANDLES);
  mote_instance *kept = &g->handles[g->newest];
  destroy(g, *kept);
  *kept = made;
}

void create(fuzzed_game *g) {
  mote_effect *chosen = pick_effect(g);
  mote_instance_def def = mote_default_instance_def();
  unsigned choices = pick(g, 256);
  def.transform = pick_transform(g);
  def.seed = choices;
  def.event_mask = choices & 15;
  def.auto_destroy = choices & 16;
  def.locate = choices & 32 ? locate : NULL;
  def.quality = choices & 64 ? pick_number(g) : 1;
  def.layer = choices & 128 ? pick_layer(g) : 0;
  def.priority = choices & 128 ? pick_priority(g) : MOTE_PRIORITY_NORMAL;
  def.user = g;
  mote_instance made = mote_instance_create(g->world, chosen, &def);
  CHECK(mote_instance_exists(g->world, made) == (chosen != NULL) || g->ran_out);
  keep(g, made);
}

void fire_and_forget(fuzzed_game *g) {
  mote_effect *chosen = pick_effect(g);
  keep(g, mote_world_play(g->world, chosen, pick_vector(g)));
}

static void advance(fuzzed_game *g, double dt) {
  double before[HANDLES];
  double passed = dt > 0 ? fmin(dt, 0.25) : 0;
  for (int i = 0; i < HANDLES; i++) {
    before[i] = mote_instance_time(g->world, g->handles[i]);
  }
  mote_world_update(g->world, dt);
  for (int i = 0; i < HANDLES; i++) {
    mote_instance each = g->handles[i];
    double own = mote_instance_paused(g->world, each)
                     ? 0
                     : passed * mote_instance_time_scale(g->world, each);
    double gained = mote_instance_time(g->world, each) - before[i];
    double least = g->has_detail ? 0 : own; /* a sleeper's time may stand still */
    CHECK(!mote_instance_exists(g->world, each) || before[i] > 1e8 ||
          (gained > least - 1e-5 && gained < own + 1e-5));
    g->seconds += own;
  }
}

void update(fuzzed_game *g) {
  static const double usual[] = {1.0 / 60, 1.0 / 144, 1.0 / 1200, 0.1};
  unsigned choice = pick(g, 5);
  advance(g, choice < 4 ? usual[choice] : pick_number(g));
}

void move(fuzzed_game *g) {
  mote_instance instance = *pick_handle(g);
  bool jumps = pick(g, 2);
  (jumps ? mote_instance_teleport : mote_instance_move)(g->world, instance, pick_transform(g));
}

void control(fuzzed_game *g) {
  static void (*const calls[])(mote_world *, mote_instance) = {
      mote_instance_play, mote_instance_stop, mote_instance_clear, mote_instance_restart,
      mote_instance_unset_velocity};
  mote_instance instance = *pick_handle(g);
  calls[pick(g, MOTE_COUNT_OF(calls))](g->world, instance);
}

void burst(fuzzed_game *g) {
  mote_instance instance = *pick_handle(g);
  int which = pick_emitter(g);
  uint32_t count = pick(g, 32);
  count = count == 31 ? UINT32_MAX : count;
  if (pick(g, 2)) {
    mote_vec3 position = pick_vector(g);
    mote_instance_burst_at(g->world, instance, which, count, position, pick_vector(g));
  } else {
    mote_instance_burst(g->world, instance, which, count);
  }
}

void seek(fuzzed_game *g) {
  mote_instance instance = *pick_handle(g);
  double time = pick_number(g);
  mote_instance_seek(g->world, instance, time);
  g->seconds += time > 0 ? fmin(time, 60) : 0;
}

void set_param(fuzzed_game *g) {
  static const char *const names[] = {"a", "b", "c", "absent", NULL};
  mote_instance instance = *pick_handle(g);
  const char *name = names[pick(g, MOTE_COUNT_OF(names))];
  mote_vec3 v = pick_vector(g);
  float values[4] = {v.x, v.y, v.z, 1};
  int count = (int)pick(g, 6);
  see(g, count == 1 ? mote_instance_set_number(g->world, instance, name, v.x)
                    : mote_instance_set_param(g->world, instance, name, values, count));
  see(g, mote_instance_get_param(g->world, instance, name, values));
  see_floats(g, values, 4);
}

void set_on_instance(fuzzed_game *g) {
  mote_instance instance = *pick_handle(g);
  unsigned choice = pick(g, 8);
  mote_vec3 v = pick_vector(g);
  switch (choice) {
  case 0: mote_instance_set_time_scale(g->world, instance, v.x); break;
  case 1: mote_instance_set_paused(g->world, instance, v.x > 0); break;
  case 2: mote_instance_set_tint(g->world, instance, v.x, v.y, v.z, v.x); break;
  case 3: mote_instance_set_velocity(g->world, instance, v); break;
  case 4: mote_instance_set_quality(g->world, instance, v.x); break;
  case 5: mote_instance_set_layer(g->world, instance, pick_layer(g)); break;
  case 6: mote_instance_set_priority(g->world, instance, pick_priority(g)); break;
  default: mote_instance_show_emitter(g->world, instance, pick_emitter(g), v.x > 0);
  }
}

void set_on_world(fuzzed_game *g) {
  unsigned choice = pick(g, 7);
  mote_transform t = pick_transform(g);
  switch (choice) {
  case 0: mote_world_set_viewpoint(g->world, t); break;
  case 1: mote_world_shift_origin(g->world, t.position); break;
  case 2: mote_world_set_quality(g->world, t.position.x); break;
  case 3: mote_world_set_particle_limit(g->world, pick(g, 256) * MOST_PARTICLES / 255); break;
  case 4: g->bone = t; break;
  case 5: mote_world_set_prewarm_budget(g->world, t.position.x); break;
  default: g->hit = (mote_hit){t.scale, t.position};
  }
}

void set_detail(fuzzed_game *g) {
  unsigned choices = pick(g, 8);
  mote_detail_def def = mote_default_detail_def();
  def.sleep = choices != 1;
  def.thin_distance = choices & 2 ? pick_number(g) : def.thin_distance;
  def.particle_budget = choices & 4 ? pick(g, 256) : 0;
  g->has_detail = choices != 7;
  CHECK(mote_world_set_detail(g->world, g->has_detail ? &def : NULL) || g->ran_out);
}

/* Long enough for instances to fall asleep, since the camera is turned from them. */
void look_away(fuzzed_game *g) {
  mote_camera away = mote_default_camera();
  mote_camera_look_at(&away, (mote_vec3){0, 0, 300}, (mote_vec3){0, 0, 400});
  mote_camera_perspective(&away, 60, 1, 0.1f, 100);
  for (unsigned frames = pick(g, 24); frames > 0 && g->seconds < MOST_SECONDS; frames--) {
    mote_world_build_batches(g->world, &away);
    advance(g, 0.25);
  }
}

/* The game that fuzz_api.c plays. Each function that takes only the game, and returns nothing,
 * makes one call on the API with arguments from the input. */
#ifndef MOTE_TESTS_FUZZ_API_GAME_H
#define MOTE_TESTS_FUZZ_API_GAME_H

#include "base/memory.h"
#include "mote/mote_triangles.h"

#include <math.h>
#include <string.h>

enum { FILES = 11, HANDLES = 6, MOST_PARTICLES = 1500, MOST_EVENTS = 40, MOST_SECONDS = 100 };

#define CHECK(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
_Noreturn void broken(const char *what, const char *file, int line);

/* The host. */
typedef struct fuzzed_game {
  const uint8_t *data;
  size_t size;
  size_t live_bytes, allowed, refusals; /* it refuses `refusals` allocations after `allowed` more */
  bool ran_out;
  mote_load_options options;
  mote_effect *effects[FILES];
  mote_world *world;
  mote_triangles *triangles;
  mote_instance handles[HANDLES];
  unsigned newest;
  bool has_detail;
  mote_camera camera;
  mote_transform bone;
  mote_hit hit;
  double seconds; /* asked for so far */
  uint64_t digest;
} fuzzed_game;

/* input.c */
unsigned pick(fuzzed_game *g, unsigned below);
float pick_number(fuzzed_game *g);
mote_vec3 pick_vector(fuzzed_game *g);
mote_transform pick_transform(fuzzed_game *g);
mote_instance *pick_handle(fuzzed_game *g);
int pick_emitter(fuzzed_game *g);
int pick_layer(fuzzed_game *g);
mote_priority pick_priority(fuzzed_game *g);

/* hooks.c */
extern uint8_t saved[FILES]; /* which text each file has now */
bool locate(void *user, const char *name, double time, mote_transform *found);
void run_short_of_memory(fuzzed_game *g);
void set_load_hooks(fuzzed_game *g);
void set_world_hooks(fuzzed_game *g, mote_world_def *def, bool shares_tasks);

/* effects.c */
void restore_files(const fuzzed_game *g);
void load(fuzzed_game *g);
mote_effect *pick_effect(fuzzed_game *g);
void unload(fuzzed_game *g);
void inspect(fuzzed_game *g);
void replace(fuzzed_game *g);
void save_and_reload(fuzzed_game *g);

/* playing.c */
void destroy_one(fuzzed_game *g);
void create(fuzzed_game *g);
void fire_and_forget(fuzzed_game *g);
void update(fuzzed_game *g);
void move(fuzzed_game *g);
void control(fuzzed_game *g);
void burst(fuzzed_game *g);
void seek(fuzzed_game *g);
void set_param(fuzzed_game *g);
void set_on_instance(fuzzed_game *g);
void set_on_world(fuzzed_game *g);
void set_detail(fuzzed_game *g);
void look_away(fuzzed_game *g);

/* reading.c */
void see(fuzzed_game *g, uint64_t value);
void see_floats(fuzzed_game *g, const void *floats, size_t count);
void query(fuzzed_game *g);
void poll_events(fuzzed_game *g);

/* drawing.c */
void see_batches(fuzzed_game *g);
void aim_camera(fuzzed_game *g);
void draw(fuzzed_game *g);
void draw_triangles(fuzzed_game *g);

#endif

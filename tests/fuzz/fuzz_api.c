/* Sequences of calls on the public API, with odd numbers, stale handles and memory that runs out.
 *
 * Each sequence is played twice: with the best vectors on one thread, and with none on several
 * tasks. Unless memory ran out, all that the host was given must be the same. */
#include "api/game.h"
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CALLS = 200 };

_Noreturn void broken(const char *what, const char *file, int line) {
  fprintf(stderr, "%s:%d: not true: %s\n", file, line, what);
  abort();
}

/* The seeds name calls by their places here, so add to the end. The usual ones come more than once.
 */
static void (*const calls[])(fuzzed_game *) = {create,
                                               update,
                                               draw,
                                               move,
                                               control,
                                               burst,
                                               set_on_instance,
                                               set_on_world,
                                               set_param,
                                               update,
                                               query,
                                               poll_events,
                                               seek,
                                               aim_camera,
                                               replace,
                                               save_and_reload,
                                               fire_and_forget,
                                               destroy_one,
                                               load,
                                               unload,
                                               update,
                                               draw,
                                               see_batches,
                                               run_short_of_memory,
                                               draw_triangles,
                                               set_detail,
                                               look_away,
                                               inspect};

/* False if memory ran out. */
static bool play(const uint8_t *data, size_t size, bool plainly, uint64_t *digest) {
  fuzzed_game g = {.data = data, .size = size, .camera = mote_default_camera()};
  mote_world_def def = mote_default_world_def();
  set_load_hooks(&g);
  restore_files(&g);
  set_world_hooks(&g, &def, !plainly);
  def.simd = plainly ? MOTE_SIMD_BEST : MOTE_SIMD_SCALAR;
  def.max_events = MOST_EVENTS;
  def.report_cues = pick(&g, 2);
  g.world = mote_world_create(&def);
  CHECK(g.world);
  mote_world_set_particle_limit(g.world, MOST_PARTICLES);
  create(&g);
  for (int call = 0; g.size && call < MOST_CALLS && g.seconds < MOST_SECONDS; call++) {
    calls[pick(&g, MOTE_COUNT_OF(calls))](&g);
  }
  draw(&g);
  mote_triangles_destroy(g.triangles);
  mote_world_destroy(g.world);
  for (int i = 0; i < FILES; i++) {
    mote_effect_release(g.effects[i]);
  }
  CHECK(g.live_bytes == 0);
  *digest = g.digest;
  return !g.ran_out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint64_t plain, other;
  if (play(data, size, true, &plain) && play(data, size, false, &other)) {
    CHECK(plain == other);
  }
  return 0;
}

/* Impacts of 12 sparks, as an instance each and as bursts of one instance. */
#include "bench/contestant.h"
#include "mote/mote.h"

#include <stdio.h>
#include <stdlib.h>

enum { SPARKS = 12, ROUNDS = 7, WARM_UP = 60, FRAMES = 300 };

static const char IMPACT[] =
    "{\"bursts\": [{\"count\": 12}], \"lifetime\": [0.3, 0.6], \"speed\": [2, 5], \"spread\": 60,"
    "\"gravity\": [0, -9.8, 0], \"blend\": \"additive\", \"alpha_over_life\": [1, 0]}";

/* Seconds for the calls, the update and the build of one frame. */
static double measure(mote_effect *effect, int per_frame, bool as_bursts) {
  mote_world *world = mote_world_create(NULL);
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, (mote_vec3){0, 10, 40}, (mote_vec3){0, 0, 0});
  mote_camera_perspective(&camera, 60, 16.0f / 9, 0.1f, 200);
  mote_instance all = mote_instance_create(world, as_bursts ? effect : NULL, NULL);
  mote_instance_stop(world, all);
  double began = 0;
  for (int frame = 0, n = 0; frame < WARM_UP + FRAMES; frame++) {
    began = frame == WARM_UP ? seconds_of_this_thread() : began;
    for (int i = 0; i < per_frame; i++, n++) {
      mote_vec3 place = {(float)(n % 41 - 20), 0, (float)(n % 37 - 18)};
      if (as_bursts) {
        mote_instance_burst_at(world, all, 0, SPARKS, place, (mote_vec3){0, 1, 0});
      } else {
        mote_world_play(world, effect, place);
      }
    }
    mote_world_update(world, 1.0 / 60);
    mote_world_build_batches(world, &camera);
  }
  double seconds = (seconds_of_this_thread() - began) / FRAMES;
  mote_world_destroy(world);
  return seconds;
}

int main(void) {
  mote_effect *effect = mote_effect_load_memory(IMPACT, sizeof IMPACT - 1, NULL, NULL, NULL);
  for (int per_frame = 1; effect && per_frame <= 100; per_frame *= 10) {
    double best[2] = {1, 1};
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
      double seconds = measure(effect, per_frame, turn % 2);
      best[turn % 2] = seconds < best[turn % 2] ? seconds : best[turn % 2];
    }
    printf("%3d impacts a frame: %7.1f us as instances, %6.1f us as bursts\n", per_frame,
           best[0] * 1e6, best[1] * 1e6);
  }
  int status = effect ? EXIT_SUCCESS : EXIT_FAILURE;
  mote_effect_release(effect);
  return status;
}

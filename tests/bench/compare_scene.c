/* bench_scene OLD NEW [NAME...]: two shared libmotes take turns at each variant of the scene. The
 * scene is the same in every round, so a frame's cost is its least over the rounds. */
#include "bench/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SCENE_ROUNDS = 5, FRAMES = 600, FRAMES_A_TURN = 60 };
enum { OLD, NEW, RELEASES };
enum { PLAIN, UNSEEN, DETAIL, DETAIL_UNSEEN, THREADED, TORCHES, SPREAD_TORCHES, VARIANTS };

static void spread_prewarms(const call_table *calls, mote_world *world) {
  calls->mote_world_set_prewarm_budget(world, 3); /* one torch */
}

static void use_detail(const call_table *calls, mote_world *world) {
  mote_detail_def def = {0};
  calls->mote_detail_def_init(&def, sizeof def);
  calls->mote_world_set_detail(world, &def);
}

static const scene_variant variants[VARIANTS] = {
    [PLAIN] = {.name = "scene"},
    [UNSEEN] = {.name = "scene-unseen", .away = true},
    [DETAIL] = {.name = "scene-detail", .changes = true, .prepare = use_detail},
    [DETAIL_UNSEEN] = {.name = "scene-detail-unseen",
                       .away = true,
                       .changes = true,
                       .prepare = use_detail},
    [THREADED] = {.name = "scene-2-threads", .threads = 2},
    [TORCHES] = {.name = "scene-40-torches", .torches = 40},
    [SPREAD_TORCHES] = {.name = "scene-40-spread", .torches = 40, .prepare = spread_prewarms},
};

/* One release at one variant. The counts are means over the ends of the turns. */
typedef struct scene_result {
  scene_frame least[FRAMES];
  double instances, live, batches;
  uint64_t hash;
} scene_result;

/* In milliseconds. */
typedef struct scene_costs {
  double frame, update, shared, worst;
} scene_costs;

static scene_result results[VARIANTS][RELEASES];

static double length_of(scene_frame frame) { return frame.update + frame.build; }

static void take_turn(scene_player *scene, scene_result *result, int first, bool first_round) {
  for (int i = first; i < first + FRAMES_A_TURN; i++) {
    scene_frame frame = scene_play(scene);
    if (first_round || length_of(frame) < length_of(result->least[i])) {
      result->least[i] = frame;
    }
  }
  if (first_round) {
    const double share = (double)FRAMES_A_TURN / FRAMES;
    scene_census census = scene_count(scene);
    result->instances += (double)census.instances * share;
    result->live += (double)census.live * share;
    result->batches += (double)census.batches * share;
    result->hash = result->hash * 31 + census.hash;
  }
}

static void play_round(int variant, char **libraries, int round) {
  scene_player *scenes[RELEASES];
  for (int who = 0; who < RELEASES; who++) {
    scenes[who] = scene_open(&variants[variant], libraries[who], who == OLD);
  }
  for (int first = 0; first < FRAMES; first += FRAMES_A_TURN) {
    for (int turn = 0; turn < RELEASES; turn++) {
      int who = (round + turn) % RELEASES;
      take_turn(scenes[who], &results[variant][who], first, round == 0);
    }
  }
  for (int who = 0; who < RELEASES; who++) {
    scene_close(scenes[who]);
  }
}

static scene_costs costs_of(int variant, int who) {
  scene_costs costs = {0};
  for (int i = 0; i < FRAMES; i++) {
    scene_frame frame = results[variant][who].least[i];
    costs.frame += length_of(frame) * 1e3 / FRAMES;
    costs.update += frame.update * 1e3 / FRAMES;
    costs.shared += frame.shared * 1e3 / FRAMES;
    costs.worst = fmax(costs.worst, length_of(frame) * 1e3);
  }
  return costs;
}

/* The plain scene is always played along with another, which is measured against it. */
static bool is_played(int variant, char **names) {
  bool played = !*names;
  for (; *names; names++) {
    played |= variant == PLAIN ? strncmp(*names, "scene", 5) == 0
                               : strcmp(*names, variants[variant].name) == 0;
  }
  return played;
}

static void print_variant(int variant) {
  const scene_result *both = results[variant];
  scene_costs old = costs_of(variant, OLD);
  scene_costs now = costs_of(variant, NEW);
  printf("%-20s %6.3f %6.3f %7.2fx %9.2fx %6.2f %6.2f %6.0f %5.0f  %s\n", variants[variant].name,
         old.frame, now.frame, old.frame / now.frame, costs_of(PLAIN, OLD).frame / now.frame,
         old.worst, now.worst, both[OLD].batches, both[NEW].batches,
         both[OLD].hash == both[NEW].hash ? "equal"
         : variants[variant].changes      ? "differ, as they may"
                                          : "DIFFERENT");
}

static void print_summary(char **names) {
  const scene_result *plain = &results[PLAIN][NEW];
  scene_costs one = costs_of(PLAIN, NEW);
  printf("%.0f particles in %.0f instances: %.1f ns a particle, %.0f%% of it the update\n",
         plain->live, plain->instances, one.frame * 1e6 / plain->live,
         100 * one.update / one.frame);
  if (is_played(THREADED, names)) {
    scene_costs two = costs_of(THREADED, NEW);
    printf("two threads are %.2fx as fast as one; %.0f%% of one thread's frame is not shared\n",
           one.frame / two.frame, 100 * (two.frame - two.shared) / one.frame);
  }
  for (int variant = 0; variant < VARIANTS; variant++) {
    if (variants[variant].torches && is_played(variant, names)) {
      printf("%s: the worst frame is %.1fx the scene's mean frame in 1.0\n", variants[variant].name,
             costs_of(variant, NEW).worst / costs_of(PLAIN, OLD).frame);
    }
  }
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: bench_scene OLD_LIBRARY NEW_LIBRARY [NAME...]\n", stderr);
    return 2;
  }
  char **names = argv + 3;
  if (!is_played(PLAIN, names)) {
    return 0;
  }
  for (int round = 0; round < SCENE_ROUNDS; round++) {
    for (int variant = 0; variant < VARIANTS; variant++) {
      if (is_played(variant, names)) {
        play_round(variant, argv + 1, round);
      }
    }
  }
  printf("%-20s %13s %19s %13s %12s\n", "", "ms a frame", "as fast as 1.0's", "worst frame",
         "batches");
  printf("%-20s %6s %6s %8s %10s %6s %6s %6s %5s  %s\n", "", "1.0", "now", "variant", "scene",
         "1.0", "now", "1.0", "now", "hashes");
  for (int variant = 0; variant < VARIANTS; variant++) {
    if (is_played(variant, names)) {
      print_variant(variant);
    }
  }
  print_summary(names);
  return 0;
}

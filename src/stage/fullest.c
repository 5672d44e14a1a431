#include "stage/fullest.h"

#include "lint/workload.h"
#include "sim/inspect.h"
#include "stage/sketch.h"

enum { FEWEST_PARTICLES = 64, MOST_PARTICLES = 8000, THINNING_TRIES = 5, FEWEST_LOOKS = 32 };
/* Work is counted in steps of one plain particle. Each try may spend this much on playing, and
 * looking may add as much again. */
static const double ALLOWANCE = 1e7;
static const double LONGEST_ONE_SHOT = 60, SHORTEST_CYCLE = 2, LONGEST_CYCLE = 12;

/* A copy of the stage's effect being played through the stretch from `begin` to `end`. */
typedef struct search {
  const mote_stage *stage;
  float aspect;
  mote_player copy;
  mote_workload workload; /* of all the emitters in a step, and of the dearest particle */
  double begin, end;
  double lead_in; /* seconds that are simulated to arrive at `begin` */
  uint32_t limit; /* of live particles */
} search;

static bool measure_workload(search *s) {
  mote_arena arena = {0};
  const mote_workload *each = mote_workload_measure(&arena, s->copy.effect);
  bool measured = each != NULL;
  for (int i = 0; measured && i < s->copy.effect->emitter_count; i++) {
    s->workload.each_step += each[i].each_step;
    s->workload.each_particle = fmax(s->workload.each_particle, each[i].each_particle);
  }
  mote_arena_destroy(&arena);
  return measured;
}

/* Returns whether the effect is endless. One that only leaves "forever" particles behind is not. */
static bool choose_stretch(search *s) {
  const mote_player *copy = &s->copy;
  mote_timing timing = mote_instance_timing(copy->world, copy->instance);
  double first = INFINITY, cycle = SHORTEST_CYCLE;
  bool endless = false;
  for (int i = 0; i < copy->effect->emitter_count; i++) {
    const mote_emitter *emitter = &copy->effect->emitters[i];
    mote_emitter_span span = mote_instance_emitter_span(copy->world, copy->instance, i);
    first = fmin(first, span.begin);
    cycle = fmax(cycle, span.period);
    endless |= !isfinite(timing.end) && !isfinite(span.end) && !emitter->only_in_copies;
  }
  first = isfinite(first) ? first : 0;
  s->begin = fmax(first, endless ? timing.settle : 0);
  s->end = endless                ? s->begin + fmin(cycle, LONGEST_CYCLE)
           : isfinite(timing.end) ? fmin(timing.end, s->begin + LONGEST_ONE_SHOT)
                                  : timing.settle;
  s->end = fmax(s->end, s->begin + 1.0 / copy->effect->step_rate);
  s->lead_in = s->begin - first;
  return endless;
}

/* False if even a few particles would be too much work to bring to the start of the stretch. */
static bool choose_limit(search *s) {
  double rate = s->copy.effect->step_rate;
  double each = fmax(s->workload.each_particle, 1);
  double steps = (s->lead_in + fmin(s->end - s->begin, SHORTEST_CYCLE)) * rate + 1;
  s->limit = (uint32_t)fmin(fmax(ALLOWANCE / steps / each, FEWEST_PARTICLES), MOST_PARTICLES);
  return s->lead_in * rate * (s->workload.each_step + s->limit * each) < 4 * ALLOWANCE;
}

static mote_view go_to(const search *s, double time) {
  mote_player_sync(&s->copy, time);
  mote_view view = mote_stage_view_at(s->stage, time);
  mote_world_set_viewpoint(s->copy.world, mote_view_transform(&view));
  mote_instance_seek(s->copy.world, s->copy.instance, time);
  return view;
}

/* False if it was crowded, so that the limit cut particles off or the work ran out early. */
static bool play_through(const search *s, mote_fullest *found) {
  const mote_player *copy = &s->copy;
  double length = s->end - s->begin;
  double step = fmin(1.0 / copy->effect->step_rate, length / FEWEST_LOOKS);
  double playing = 0, looking = 0, most = 0, before = 0;
  bool crowded = false;
  for (int i = 0; i * step <= length; i++) {
    double time = s->begin + i * step;
    mote_view view = go_to(s, time);
    mote_stats stats = *mote_instance_stats(copy->world, copy->instance, MOTE_ALL_EMITTERS);
    double live = (double)stats.live;
    crowded |= stats.live >= s->limit * 9 / 10;
    playing +=
        s->workload.each_step * (double)(1 + stats.copies) + live * s->workload.each_particle;
    /* Looks are rationed, but a sudden crowd always gets one. */
    bool affordable = looking <= ALLOWANCE * (0.25 + 0.75 * i * step / length);
    if (affordable || (live > 1.5 * before && looking < 2 * ALLOWANCE)) {
      mote_camera camera = mote_view_camera(&view, s->aspect);
      double shown = mote_sketch_fullness(copy->world, &camera, &looking);
      found->begin = most > 0 ? found->begin : fmax(time - step, s->begin);
      found->end = shown > 0 ? time + step : found->end;
      found->time = shown > most ? time : found->time;
      most = fmax(most, shown);
    }
    before = live;
    if (playing > ALLOWANCE || mote_instance_finished(copy->world, copy->instance)) {
      break;
    }
  }
  if (most == 0) {
    found->begin = s->begin;
  }
  return !crowded;
}

mote_fullest mote_stage_fullest(const mote_stage *stage, float aspect) {
  const mote_player *player = mote_stage_player(stage);
  mote_fullest found = {0};
  search s = {.stage = stage, .aspect = aspect, .copy.seed = player->seed};
  s.copy.world = player->effect ? mote_world_create(NULL) : NULL;
  if (!s.copy.world) {
    return found;
  }
  if (mote_player_start(&s.copy, player->effect, player) && measure_workload(&s)) {
    found.endless = choose_stretch(&s);
    bool affordable = choose_limit(&s);
    mote_world_set_particle_limit(s.copy.world, s.limit);
    for (int i = 0; i < THINNING_TRIES; i++) {
      found.time = found.begin = s.begin;
      found.end = s.end;
      if (!affordable || !mote_player_start(&s.copy, player->effect, player)) {
        break;
      }
      mote_instance_set_quality(s.copy.world, s.copy.instance, powf(0.125f, (float)i));
      if (play_through(&s, &found)) {
        break;
      }
    }
  }
  mote_player_stop(&s.copy);
  mote_world_destroy(s.copy.world);
  return found;
}

#include "project/survey.h"

#include "base/maths.h"
#include "sim/inspect.h"

enum { PARTICLE_LIMIT = 50000, SAMPLES = 240 };

static const double SHORTEST_CYCLE = 2, LONGEST_CYCLE = 12, LONGEST_ONE_SHOT = 30;

/* The longest time in which some emitter repeats itself, or 0. */
static double longest_period(const mote_effect *effect, mote_world *world, mote_instance instance) {
  double longest = 0;
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    mote_emitter_span span = mote_instance_emitter_span(world, instance, i);
    mote_uniforms uniforms = mote_instance_uniforms(world, instance, emitter->node);
    longest = fmax(longest, span.period);
    for (int b = 0;
         b < emitter->burst_count && !mote_is_finite(span.end) && !emitter->is_event_target; b++) {
      longest = fmax(longest, mote_value_uniform(&emitter->bursts[b].every, &uniforms));
    }
  }
  return fmin(longest, LONGEST_CYCLE);
}

/* Weighs a particle by its width and not its area, so that a spray of sparks counts beside one wide
 * flash. */
static void add_visibility(void *total, const mote_particle *particle) {
  float brightest =
      mote_maxf(particle->color[0], mote_maxf(particle->color[1], particle->color[2]));
  *(double *)total += sqrt(fabs((double)particle->width * particle->height)) * particle->color[3] *
                      (0.25 + brightest);
}

/* Plays the surveyed stretch, and ends it early if the effect finishes. */
static void play_through(mote_survey *survey, mote_world *world, mote_instance instance) {
  double step = fmax(survey->length / SAMPLES, 1.0 / 60);
  double most = 0;
  for (int i = 1; i * step < survey->length; i++) {
    double time = survey->settled + i * step;
    double visibility = 0;
    mote_instance_seek(world, instance, time);
    if (mote_instance_finished(world, instance)) {
      survey->length = i * step;
      return;
    }
    mote_instance_visit(world, instance, add_visibility, &visibility);
    if (visibility > most) {
      most = visibility;
      survey->fullest = time;
    }
  }
}

mote_survey mote_survey_effect(mote_effect *effect, const mote_play *play) {
  mote_world *world = mote_world_create(NULL);
  if (!world) {
    mote_heap_exhausted();
  }
  mote_world_set_particle_limit(world, PARTICLE_LIMIT);
  mote_instance instance = mote_play_start(play, world, effect);
  mote_timing timing = mote_instance_timing(world, instance);
  mote_survey survey = {.endless = !mote_is_finite(timing.end)};
  if (survey.endless) {
    double period = longest_period(effect, world, instance);
    double cycle = period > 0.01 ? period : 1;
    survey.settled = ceil(timing.settle / cycle) * cycle;
    survey.length = ceil(SHORTEST_CYCLE / cycle - 1e-6) * cycle;
  } else {
    survey.length = fmin(fmax(timing.end, 0.1), LONGEST_ONE_SHOT);
  }
  survey.fullest = survey.settled;
  play_through(&survey, world, instance);
  mote_world_destroy(world);
  return survey;
}

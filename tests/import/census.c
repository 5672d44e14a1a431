#include "census.h"

#include "sim/inspect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 0.05

enum { N, X, Y, XX, YY, WIDTH, HEIGHT, COS, SIN, RED };

static const char *const names[SUM_COUNT] = {
    "count",     "centroid x", "centroid y", "spread x", "spread y", "width", "height",
    "cos angle", "sin angle",  "red",        "green",    "blue",     "alpha"};

void census_add(census *c, int moment, int run, const sighting *p) {
  double radians = p->angle * MOTE_PI / 180;
  const double formulas[SUM_COUNT] = {
      1,           p->x,        p->y,         p->x * p->x,  p->y * p->y,
      p->width,    p->height,   cos(radians), sin(radians), p->color[0],
      p->color[1], p->color[2], p->color[3]};
  for (int i = 0; i < SUM_COUNT; i++) {
    c->sums[moment][run][i] += formulas[i];
  }
}

int subject_image_count(const subject *s, int emitter) {
  return s->effect->emitters[emitter].texture->image_count;
}

double subject_width(const subject *s, int emitter, int image) {
  const mote_texture *t = s->effect->emitters[emitter].texture;
  return mote_starts_with(t->paths[0], "builtin:") ? 64
                                                   : (double)t->images[image]->width / t->columns;
}

double subject_aspect(const subject *s, int emitter, int image) {
  const mote_texture *t = s->effect->emitters[emitter].texture;
  return (double)t->images[image]->height / t->images[image]->width * t->columns / t->rows;
}

typedef struct visit {
  census *census;
  int moment, run;
} visit;

static void add_particle(void *user, const mote_particle *p) {
  const visit *v = user;
  sighting seen = {p->position.x, p->position.y,
                   p->width,      p->height,
                   p->angle,      {p->color[0], p->color[1], p->color[2], p->color[3]}};
  census_add(v->census, v->moment, v->run, &seen);
}

/* Early, in full flow, and late; never on a round time, where a wave's birth could fall either
 * side. */
static void choose_moments(mote_world *world, mote_instance instance, census *c) {
  static const double one_shot[] = {0.25, 0.45, 0.65}, endless[] = {0.4, 0.9, 2.3};
  mote_timing timing = mote_instance_timing(world, instance);
  for (int i = 0; i < MOMENTS; i++) {
    double time = isinf(timing.end) ? endless[i] * fmin(fmax(timing.settle, 1.2), 4)
                                    : one_shot[i] * timing.end;
    c->frames[i] = (int)fmax(time * FRAMES_A_SECOND / 3, i + 1) * 3 + 1;
  }
}

static void play_imported(mote_effect *effect, int least_runs, census *c) {
  const char *effort = getenv("MOTE_FIDELITY_SAMPLES");
  double wanted = effort ? strtod(effort, NULL) : 1200, seen = 0;
  mote_world *world = mote_world_create(NULL);
  for (c->runs = 0; c->runs < MOST_RUNS && (c->runs < least_runs || seen < wanted); c->runs++) {
    mote_instance_def def = mote_default_instance_def();
    def.seed = (uint32_t)c->runs + 1;
    mote_instance instance = mote_instance_create(world, effect, &def);
    choose_moments(world, instance, c);
    for (int i = 0; i < MOMENTS; i++) {
      visit v = {c, i, c->runs};
      mote_instance_seek(world, instance, (double)c->frames[i] / FRAMES_A_SECOND);
      mote_instance_visit(world, instance, add_particle, &v);
    }
    seen += c->sums[1][c->runs][N];
    mote_instance_destroy(world, instance);
  }
  mote_world_destroy(world);
}

static double measure(const double *sums, int runs, int which) {
  double n = fmax(sums[N], 1), mean = sums[which] / n;
  if (which == XX || which == YY) {
    double centre = sums[which - XX + X] / n;
    return sqrt(fmax(mean - centre * centre, 0));
  }
  return which == N ? sums[N] / runs : mean;
}

typedef struct estimate {
  double value, variance;
} estimate;

/* The variance is by jackknife over runs, as one run's particles may share draws. */
static estimate estimate_of(const census *c, int moment, int which) {
  double total[SUM_COUNT] = {0};
  for (int i = 0; i < c->runs * SUM_COUNT; i++) {
    total[i % SUM_COUNT] += c->sums[moment][i / SUM_COUNT][i % SUM_COUNT];
  }
  estimate result = {measure(total, c->runs, which), 0};
  for (int run = 0; run < c->runs; run++) {
    double rest[SUM_COUNT];
    for (int i = 0; i < SUM_COUNT; i++) {
      rest[i] = total[i] - c->sums[moment][run][i];
    }
    result.variance += pow(measure(rest, c->runs - 1, which) - result.value, 2);
  }
  return result;
}

/* What 100% is: for places, the particles' distance from the origin; for colours and angles, 1. */
static double full_scale(const census *c, int moment, int which) {
  double squares = 0;
  for (int i = X; i <= YY; i++) {
    squares += pow(estimate_of(c, moment, i).value, 2);
  }
  if (which == X || which == Y) {
    return fmax(sqrt(squares), 1);
  }
  return which >= COS ? 1 : fmax(estimate_of(c, moment, which).value, which == N ? 1e-9 : 0.1);
}

static int compare(const char *path, const census *ours, const census *theirs) {
  int disagreements = 0;
  for (int i = 0; i < MOMENTS * SUM_COUNT; i++) {
    int moment = i / SUM_COUNT, which = i % SUM_COUNT;
    estimate a = estimate_of(ours, moment, which), b = estimate_of(theirs, moment, which);
    double gap = fabs(a.value - b.value), share = gap / full_scale(theirs, moment, which);
    double noise = 4 * sqrt(a.variance + b.variance) / full_scale(theirs, moment, which);
    bool agrees = share <= TOLERANCE || share <= noise;
    /* The test fails only on what noise cannot explain, so that it holds for any seed. */
    bool fails = share - noise > TOLERANCE;
    if (fails || getenv("MOTE_FIDELITY_SAMPLES")) {
      printf("%s\t%s\tframe %d\t%s\t%.4g\t%.4g\t%.1f%%\n", agrees ? "agrees" : "DIFFERS", path,
             ours->frames[moment], names[which], a.value, b.value, share * 100);
    }
    disagreements += fails;
    fflush(stdout);
  }
  return disagreements;
}

int count_disagreements(const char *path, void (*play)(const subject *s, census *c)) {
  static census ours, theirs;
  imported result = import_path(path, NULL);
  if (!result.effect) {
    printf("%s", result.messages);
    return 1;
  }
  ours = theirs = (census){0};
  /* One libGDX run shares draws among its particles, so it takes more of them. */
  play_imported(result.effect, play == play_gdx ? 30 : 4, &ours);
  theirs.runs = ours.runs;
  memcpy(theirs.frames, ours.frames, sizeof ours.frames);
  play(&(subject){path, result.effect}, &theirs);
  return compare(path, &ours, &theirs);
}

/* A plain player of Particle Designer effects, by the rules of cocos2d-x and of Starling. It shares
 * no code with the importer. */
#include "census.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RADIANS (3.14159265358979323846 / 180)

enum { LIFE, ANGLE, SPEED, RADIAL, TANGENTIAL, RADIUS_0, RADIUS_1, TURN, SIZE_0, SIZE_1 };
enum { SPIN_0 = SIZE_1 + 1, SPIN_1, PLACE_X, PLACE_Y, COLOR_0, COLOR_1 = COLOR_0 + 4 };
enum { FIELDS = COLOR_1 + 4, POOL = 4096 };

typedef struct effect {
  char *text; /* in lower case */
  bool starling, orbits, follows, fades;
  double base[FIELDS], variance[FIELDS];
  double cap, duration, gravity[2], flipped;
} effect;

typedef struct particle {
  double drawn[FIELDS], age, p[2], v[2];
} particle;

static double field(const effect *e, const char *name, const char *part, double fallback) {
  const char *at = strstr(e->text, test_format(e->starling ? "<%s " : "<key>%s%s<", name, part));
  at = at || e->starling ? at : strstr(e->text, test_format("\"%s%s\"", name, part));
  if (!at) {
    return fallback;
  }
  at =
      e->starling ? strstr(at, test_format(" %s=", *part ? part : "value")) : at + strlen(name) + 1;
  require(at);
  const char *digits = strpbrk(at, "-0123456789"), *yes = strstr(at, "true");
  return yes && (!digits || yes < digits) ? 1 : digits ? strtod(digits, NULL) : 0;
}

static void read_effect(const char *path, effect *e) {
  static const char *const names[] = {"particlelifespan",
                                      "angle",
                                      "speed",
                                      "radialacceleration",
                                      "tangentialacceleration",
                                      "maxradius",
                                      "minradius",
                                      "rotatepersecond",
                                      "startparticlesize",
                                      "finishparticlesize",
                                      "rotationstart",
                                      "rotationend"};
  static const char *const channels[] = {"red", "green", "blue", "alpha"};
  e->text = test_read(path, NULL);
  require(e->text);
  for (char *c = e->text; *c; c++) {
    *c = mote_to_lower(*c);
  }
  e->starling = strstr(e->text, "<particleemitterconfig");
  for (int i = 0; i < PLACE_X; i++) {
    const char *stem = i == RADIAL ? "radialaccel" : i == TANGENTIAL ? "tangentialaccel" : names[i];
    e->base[i] = field(e, names[i], "", 0);
    e->variance[i] = field(e, test_format("%svariance", stem), "", 0);
  }
  for (int i = 0; i < 8; i++) {
    const char *name = i < 4 ? "startcolor" : "finishcolor";
    e->base[COLOR_0 + i] = field(e, name, channels[i % 4], 0);
    e->variance[COLOR_0 + i] = field(e, test_format("%svariance", name), channels[i % 4], 0);
  }
  for (int i = 0; i < 2; i++) {
    e->variance[PLACE_X + i] = field(e, "sourcepositionvariance", i ? "y" : "x", 0);
    e->gravity[i] = field(e, "gravity", i ? "y" : "x", 0);
  }
  e->base[LIFE] = fmax(e->base[LIFE], e->starling ? 0.01 : 0);
  e->cap = field(e, "maxparticles", "", 0);
  e->duration = field(e, "duration", "", e->starling ? -1 : 0);
  e->orbits = field(e, "emittertype", "", 0) == 1;
  e->follows = field(e, "rotationisdir", "", 0) == 1;
  e->flipped = e->starling ? 1 : field(e, "ycoordflipped", "", 1);
  /* Alpha shows only through a factor that reads it. */
  double source = field(e, "blendfuncsource", "", 770),
         target = field(e, "blendfuncdestination", "", 771);
  e->fades = source == 770 || source == 771 || target == 770 || target == 771;
  free(e->text);
  require(e->cap <= POOL);
}

static double unit(double value) { return fmin(fmax(value, 0), 1); }

static particle bear(const effect *e, uint32_t *seed) {
  particle p = {0};
  double *d = p.drawn;
  for (int i = 0; i < FIELDS; i++) {
    d[i] = e->base[i] + e->variance[i] * test_uniform(seed, -1, 1);
    d[i] = i >= COLOR_0 && !e->starling ? unit(d[i]) : d[i];
  }
  d[SIZE_0] = fmax(d[SIZE_0], e->starling ? 0.1 : 0);
  d[SIZE_1] = fmax(d[SIZE_1], e->starling ? 0.1 : 0);
  d[SIZE_1] = !e->starling && e->base[SIZE_1] == -1 ? d[SIZE_0] : d[SIZE_1];
  d[RADIUS_1] = !e->starling && e->base[RADIUS_1] == -1 ? d[RADIUS_0] : d[RADIUS_1];
  p.p[0] = d[PLACE_X];
  p.p[1] = d[PLACE_Y];
  p.v[0] = d[SPEED] * cos(d[ANGLE] * RADIANS);
  p.v[1] = d[SPEED] * sin(d[ANGLE] * RADIANS);
  if (e->follows) {
    double start = -atan2(p.v[1], p.v[0]) / RADIANS;
    d[SPIN_1] += start - d[SPIN_0];
    d[SPIN_0] = start;
  }
  return p;
}

static double along(const particle *p, int from, int to) {
  return p->drawn[from] + (p->drawn[to] - p->drawn[from]) * p->age / p->drawn[LIFE];
}

static void move(const effect *e, particle *p, double dt) {
  const double *d = p->drawn;
  p->age += dt;
  if (e->orbits) {
    double angle = (d[ANGLE] + d[TURN] * p->age) * RADIANS, radius = along(p, RADIUS_0, RADIUS_1);
    p->p[0] = -radius * cos(angle);
    p->p[1] = -radius * sin(angle) * e->flipped;
    return;
  }
  double length = fmax(sqrt(p->p[0] * p->p[0] + p->p[1] * p->p[1]), 1e-30);
  double nx = p->p[0] / length, ny = p->p[1] / length;
  p->v[0] += (e->gravity[0] + d[RADIAL] * nx - d[TANGENTIAL] * ny) * dt;
  p->v[1] += (e->gravity[1] + d[RADIAL] * ny + d[TANGENTIAL] * nx) * dt;
  p->p[0] += p->v[0] * dt * e->flipped;
  p->p[1] += p->v[1] * dt * e->flipped;
}

typedef struct player {
  particle pool[POOL];
  int count;
  double owed; /* particles */
  float elapsed;
  bool stopped;
} player;

static void move_all(const effect *e, player *s, double dt) {
  for (int i = s->count - 1; i >= 0; i--) {
    move(e, &s->pool[i], dt);
    if (s->pool[i].age >= s->pool[i].drawn[LIFE]) {
      s->pool[i] = s->pool[--s->count];
    }
  }
}

static void step_cocos(const effect *e, player *s, double dt, uint32_t *seed) {
  if (!s->stopped) {
    s->owed += s->count < e->cap ? fmin(e->cap / e->base[LIFE] * dt, 1e9) : 0;
    for (; s->owed >= 1 && s->count < e->cap; s->owed--) {
      s->pool[s->count++] = bear(e, seed);
    }
    s->elapsed += (float)dt;
    s->stopped = e->duration >= 0 && s->elapsed > (float)e->duration;
  }
  move_all(e, s, dt);
}

static void step_starling(const effect *e, player *s, double dt, uint32_t *seed) {
  move_all(e, s, dt);
  double rate = (e->cap - 1) / e->base[LIFE];
  for (s->owed += s->stopped ? 0 : rate * dt; s->owed > 0; s->owed--) {
    particle p = bear(e, seed);
    if (s->count < e->cap && p.drawn[LIFE] > s->owed / rate) {
      move(e, &p, s->owed / rate);
      s->pool[s->count++] = p;
    }
  }
  s->elapsed += (float)dt;
  s->stopped = e->duration >= 0 && s->elapsed >= (float)e->duration;
}

static sighting sight(const subject *s, const effect *e, const particle *p) {
  double size = along(p, SIZE_0, SIZE_1);
  sighting seen = {p->p[0],
                   e->starling ? -p->p[1] : p->p[1],
                   size,
                   size * (e->starling ? subject_aspect(s, 0, 0) : 1),
                   -along(p, SPIN_0, SPIN_1),
                   {0}};
  for (int i = 0; i < 4; i++) {
    seen.color[i] = i < 3 || e->fades ? unit(along(p, COLOR_0 + i, COLOR_1 + i)) : 1;
  }
  return seen;
}

void play_designer(const subject *s, census *c) {
  static player state;
  effect e = {0};
  read_effect(s->path, &e);
  uint32_t seed = 1;
  for (int run = 0; run < c->runs; run++) {
    memset(&state, 0, sizeof state);
    for (int moment = 0, frame = 0; moment < MOMENTS; moment++) {
      for (; frame < c->frames[moment]; frame++) {
        (e.starling ? step_starling : step_cocos)(&e, &state, 1.0 / FRAMES_A_SECOND, &seed);
      }
      for (int i = 0; i < state.count; i++) {
        sighting seen = sight(s, &e, &state.pool[i]);
        census_add(c, moment, run, &seen);
      }
    }
  }
}

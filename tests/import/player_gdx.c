/* A plain player of libGDX effects. Like libGDX it reads by position; it shares no code with the
 * importer. */
#include "census.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RADIANS (3.14159265358979323846 / 180)

enum { EMISSION, LIFE, LIFE_OFFSET, X_OFFSET, Y_OFFSET, SPAWN_W, SPAWN_H, X_SCALE, Y_SCALE };
enum { VELOCITY = Y_SCALE + 1, ANGLE, ROTATION, WIND, GRAVITY, ALPHA, DELAY, DURATION, VALUES };
enum { KEYS = 64, POOL = 2048 };

typedef struct value {
  bool active, relative, independent;
  double low[2], high[2], scaling[KEYS * 3], times[KEYS];
  int count;
} value;

typedef struct emitter {
  value values[VALUES], tint;
  int least, most;
  char shape, side; /* first letters; the side is 'a' for all round, and 0 without edges */
  bool continuous, aligned;
} emitter;

static void pass_line(const char **at) {
  *at += strcspn(*at, "\n");
  *at += **at == '\n';
}

static const char *word(const char **at) {
  const char *text = strchr(*at, ':');
  require(text);
  *at = text;
  pass_line(at);
  return text + 2;
}

static double number(const char **at) { return strtod(word(at), NULL); }
static bool flag(const char **at) { return *word(at) == 't'; }

static int read_list(const char **at, double *list, int room) {
  int count = (int)number(at);
  require(count <= room);
  for (int i = 0; i < count; i++) {
    list[i] = number(at);
  }
  return count;
}

static void read_value(const char **at, value *v, bool scaled) {
  pass_line(at);
  v->active = !mote_starts_with(*at, "active") || flag(at);
  for (int i = 0; v->active && i < (scaled ? 4 : 2); i++) {
    (i < 2 ? v->low : v->high)[i % 2] = number(at);
  }
  if (v->active && scaled) {
    v->relative = flag(at);
    read_list(at, v->scaling, KEYS);
    v->count = read_list(at, v->times, KEYS);
  }
  v->independent = mote_starts_with(*at, "independent") && flag(at);
}

static void read_emitter(const char **at, emitter *e) {
  memset(e, 0, sizeof *e);
  read_value(at, &e->values[DELAY], false);
  read_value(at, &e->values[DURATION], false);
  e->least = (int)number(at);
  e->most = (int)number(at);
  require(e->most <= POOL);
  for (int i = EMISSION; i <= ALPHA; i++) {
    if (i == SPAWN_W) {
      e->shape = *word(at);
      bool edges = e->shape == 'e' && flag(at);
      const char *side = e->shape == 'e' ? word(at) : "";
      e->side = (char)(!edges ? 0 : mote_starts_with(side, "both") ? 'a' : *side);
    }
    if (i == ALPHA) {
      read_list(at, e->tint.scaling, KEYS * 3);
      e->tint.count = read_list(at, e->tint.times, KEYS);
    }
    if (i != Y_SCALE || mote_starts_with(*at, "- Y Scale")) {
      read_value(at, &e->values[i], true);
    }
  }
  e->values[ALPHA].relative = false;
  flag(at);
  e->continuous = flag(at);
  e->aligned = flag(at);
}

static double curve(const value *v, double x, int stride, int part) {
  for (int i = 1; i < v->count; i++) {
    if (v->times[i] > x) {
      double a = v->scaling[(i - 1) * stride + part], b = v->scaling[i * stride + part];
      return a + (b - a) * (x - v->times[i - 1]) / (v->times[i] - v->times[i - 1]);
    }
  }
  return v->count ? v->scaling[(v->count - 1) * stride + part] : 0;
}

typedef struct draws {
  double low[VALUES], rise[VALUES];
} draws;

typedef struct particle {
  draws draws;
  int life, age;
  double x, y;
} particle;

typedef struct player {
  emitter e;
  int index;
  uint32_t seed;
  draws cycle;
  particle pool[POOL];
  int count;
  double delayed, elapsed, owed;
  bool begun;
} player;

static void draw(player *s, draws *d, int i) {
  const value *v = &s->e.values[i];
  double low = test_uniform(&s->seed, v->low[0], v->low[1]);
  double high = test_uniform(&s->seed, v->high[0], v->high[1]);
  d->low[i] = i == EMISSION ? trunc(low) : low;
  d->rise[i] = (i == EMISSION ? trunc(high) : high) - (v->relative ? 0 : d->low[i]);
}

static double at(const player *s, const draws *d, int i, double x) {
  return d->low[i] + d->rise[i] * curve(&s->e.values[i], x, 1, 0);
}

static double of_cycle(const player *s, const draws *own, int i) {
  return at(s, s->e.values[i].independent ? own : &s->cycle, i,
            s->elapsed / s->cycle.low[DURATION]);
}

static void restart(player *s) {
  s->elapsed -= s->cycle.low[DURATION];
  s->delayed = 0;
  for (int i = 0; i < VALUES; i++) {
    draw(s, &s->cycle, i);
  }
}

static bool move(const player *s, particle *p, int milliseconds, double dt) {
  p->age += milliseconds;
  if (p->age < p->life && s->e.values[VELOCITY].active) {
    double t = (double)p->age / p->life;
    double speed = at(s, &p->draws, VELOCITY, t), angle = at(s, &p->draws, ANGLE, t) * RADIANS;
    p->x += (speed * cos(angle) + at(s, &p->draws, WIND, t)) * dt;
    p->y += (speed * sin(angle) + at(s, &p->draws, GRAVITY, t)) * dt;
  }
  return p->age < p->life;
}

static void place(player *s, particle *p) {
  double width = of_cycle(s, &p->draws, SPAWN_W), height = of_cycle(s, &p->draws, SPAWN_H);
  double u = test_uniform(&s->seed, 0, 1), v = test_uniform(&s->seed, 0, 1);
  if (s->e.shape == 'l' || s->e.shape == 's') {
    p->x += width * (s->e.shape == 'l' ? u : u - 0.5);
    p->y += height * (s->e.shape == 'l' ? u : v - 0.5);
  } else if (s->e.shape == 'e' && width != 0 && height != 0) {
    double angle = u * (s->e.side == 't' ? -179 : s->e.side == 'b' ? 179 : 360);
    double reach = s->e.side ? 0.5 : sqrt(v) / 2;
    p->x += width * reach * cos(angle * RADIANS);
    p->y += height * reach * sin(angle * RADIANS);
    if (s->e.side && s->e.values[ANGLE].count < 2) {
      p->draws.low[ANGLE] = angle;
      p->draws.rise[ANGLE] = 0;
    }
  }
}

static void bear(player *s, int count) {
  for (; count > 0 && s->count < s->e.most; count--) {
    particle *p = &s->pool[s->count++];
    for (int i = 0; i < VALUES; i++) {
      draw(s, &p->draws, i);
    }
    p->age = 0;
    p->life = (int)of_cycle(s, &p->draws, LIFE);
    p->x = p->draws.low[X_OFFSET];
    p->y = p->draws.low[Y_OFFSET];
    place(s, p);
    int offset = (int)fmin(of_cycle(s, &p->draws, LIFE_OFFSET), p->life - 1);
    if (offset > 0) {
      move(s, p, offset, offset / 1000.0);
    }
  }
}

static void step(player *s, int milliseconds, double dt) {
  for (int i = s->count - 1; i >= 0; i--) {
    if (!move(s, &s->pool[i], milliseconds, dt)) {
      s->pool[i] = s->pool[--s->count];
    }
  }
  if (s->delayed < s->cycle.low[DELAY]) {
    s->delayed += milliseconds;
    return;
  }
  bear(s, !s->begun);
  s->begun = true;
  if (s->elapsed < s->cycle.low[DURATION]) {
    s->elapsed += milliseconds;
  } else if (s->e.continuous) {
    restart(s);
  } else {
    return;
  }
  s->owed += milliseconds;
  double rate = of_cycle(s, &s->cycle, EMISSION);
  if (rate > 0) {
    bear(s, (int)(s->owed * rate / 1000));
    s->owed = fmod(s->owed, 1000 / rate);
  }
  bear(s, s->e.least - s->count);
}

static sighting sight(const subject *source, const player *s, const particle *p) {
  const value *values = s->e.values;
  int image = (int)(p - s->pool) % subject_image_count(source, s->index);
  double t = p->life > 0 ? (double)p->age / p->life : 0, width = at(s, &p->draws, X_SCALE, t);
  sighting seen = {p->x,
                   p->y,
                   width,
                   width * subject_aspect(source, s->index, image),
                   at(s, &p->draws, ROTATION, t),
                   {0}};
  seen.height = values[Y_SCALE].active ? at(s, &p->draws, Y_SCALE, t) : seen.height;
  if (s->e.aligned && (values[ANGLE].count < 2 || values[ROTATION].count > 1)) {
    seen.angle += at(s, &p->draws, ANGLE, t);
  }
  for (int i = 0; i < 3; i++) {
    seen.color[i] = curve(&s->e.tint, t, 3, i);
  }
  seen.color[3] = at(s, &p->draws, ALPHA, t);
  return seen;
}

static void play_run(const subject *source, player *s, census *c, int run) {
  s->count = 0;
  s->begun = false;
  s->owed = 0;
  s->elapsed = s->cycle.low[DURATION];
  restart(s);
  for (int moment = 0, frame = 0; moment < MOMENTS; moment++) {
    for (; frame < c->frames[moment]; frame++) {
      step(s, (frame + 1) * 1000 / FRAMES_A_SECOND - frame * 1000 / FRAMES_A_SECOND,
           1.0 / FRAMES_A_SECOND);
    }
    for (int i = 0; i < s->count; i++) {
      sighting seen = sight(source, s, &s->pool[i]);
      census_add(c, moment, run, &seen);
    }
  }
}

void play_gdx(const subject *s, census *c) {
  static player state;
  state.seed = 1;
  state.index = -1;
  char *text = test_read(s->path, NULL);
  require(text);
  for (const char *here = strstr(text, "- Delay -"); here; here = strstr(here, "- Delay -")) {
    read_emitter(&here, &state.e);
    state.index++;
    for (int run = 0; run < c->runs; run++) {
      play_run(s, &state, c, run);
    }
  }
  free(text);
}

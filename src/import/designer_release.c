/* When Particle Designer's players release particles. Cocos2d works in whole frames, which shows in
 * sparse, brief or crowded effects; those get what it does at 60 frames a second. */
#include "import/readers.h"

#include <math.h>

#define FRAME (1 / MOTE_IMPORT_FPS)

typedef struct release {
  mote_draft *draft;
  bool starling;
  double cap, rate;
  mote_formula drawn_life; /* which may reach below zero */
  mote_span cap_span;
  double duration;  /* infinite when endless */
  double surviving; /* the share that draws a life above zero; the rest vanish unseen */
  double mean_life; /* of those */
} release;

/* Cocos2d releases, and only then sees whether its time is up. */
static double cocos_duration(double seconds) {
  if (seconds >= 0.5) {
    return seconds;
  }
  int frames = 1;
  float elapsed = (float)FRAME;
  for (; elapsed <= (float)seconds; frames++) {
    elapsed += (float)FRAME;
  }
  return frames * FRAME;
}

static double share_alive(mote_formula life, double age) {
  return age < life.low ? 1 : age >= life.high ? 0 : (life.high - age) / (life.high - life.low);
}

/* Cocos2d fills its pool before the frame's deaths, so a full one never looks full. This follows
 * the expected counts to find how many a crowded pool shows. */
static double visible_cap(const release *r) {
  enum { MOST_FRAMES = 240 };
  if (r->starling || (r->mean_life > 1 && r->duration > 1)) {
    return r->cap;
  }
  double born[MOST_FRAMES], owed = 0, alive = 0, recent = 0;
  int frames = (int)fmin(round(r->duration / FRAME), MOST_FRAMES), counted = (frames + 7) / 8;
  bool crowded = false;
  for (int now = 0; now < frames; now++) {
    owed += r->rate * FRAME;
    born[now] = fmin(owed, r->cap - alive);
    owed -= born[now];
    crowded = owed >= 1;
    alive = 0;
    for (int then = 0; then <= now; then++) {
      alive += born[then] * share_alive(r->drawn_life, (now - then + 1) * FRAME);
    }
    recent += now >= frames - counted ? alive / counted : 0;
  }
  return crowded && recent < 0.98 * r->cap ? round(recent) : r->cap;
}

static void set_duration(const release *r) {
  if (r->duration < INFINITY) {
    mote_draft_value(r->draft, "duration", mote_formula_number(r->duration), NAN);
  }
}

/* With no lifespan to divide by, a player refills its pool every frame. */
static void release_at_once(const release *r) {
  double frames = round(r->duration / FRAME);
  double count = frames <= 1 ? round(r->cap * r->surviving) : visible_cap(r);
  if (frames <= 1) {
    mote_draft_set(r->draft, "bursts", "[{\"count\": %s}]",
                   mote_import_number(r->draft->im, fmin(count, 1e6)));
    return;
  }
  mote_draft_set(r->draft, "release_rate", "0");
  mote_draft_count(r->draft, "min_particles", count, r->cap_span);
  set_duration(r);
}

/* Cocos2d releases a frame's particles together at its start, and ages them before they are seen.
 * Those that draw less life than that never are. */
static void release_each_frame(const release *r) {
  mote_formula life = r->drawn_life;
  double total = floor(r->rate * r->duration + 1e-4) * share_alive(life, FRAME);
  mote_draft_lifetime(r->draft, mote_formula_range(fmax(life.low, FRAME), life.high));
  mote_draft_each_frame(r->draft, 0.0001, round(r->duration / FRAME), total);
}

/* Each turn of a sparse stream may draw no life, and so leave a gap. */
static void release_by_chance(const release *r) {
  mote_importer *im = r->draft->im;
  const char *every = mote_import_number(im, 1 / r->rate), *times = "";
  if (r->duration < INFINITY) {
    times = mote_importer_printf(im, ", \"times\": %.0f", floor(r->rate * r->duration + 1e-4));
  }
  mote_formula life = r->drawn_life;
  mote_draft_lifetime(r->draft, mote_formula_range(FRAME, life.high));
  mote_draft_set(r->draft, "bursts",
                 "[{\"time\": %s, \"count\": 1, \"every\": %s%s, \"chance\": %s}]", every, every,
                 times, mote_import_number(im, share_alive(life, FRAME)));
}

/* Cocos2d's clock stops while its pool is full. With equal lives, a sparse stream therefore pauses
 * after each poolful, until the first of them dies. */
static void pause_when_full(const release *r) {
  double pause = 1 / r->rate - FRAME;
  if (r->duration == INFINITY && r->drawn_life.kind == MOTE_FORMULA_NUMBER &&
      pause > 0.02 * r->mean_life) {
    mote_draft_value(r->draft, "duration", mote_formula_number(r->mean_life), NAN);
    mote_draft_set(r->draft, "loop", "true");
    mote_draft_value(r->draft, "loop_delay", mote_formula_number(fmin(pause, MOTE_IMPORT_LONGEST)),
                     0);
  }
}

/* Cocos2d's first particle waits its turn, and each is a whole frame old when first seen. */
static void release_steadily(const release *r) {
  double rate = r->rate * r->surviving;
  mote_draft_value(r->draft, "release_rate", mote_formula_number(rate), NAN);
  set_duration(r);
  if (r->starling || rate <= 0) {
    return;
  }
  double count = round(floor(r->rate * r->duration + 1e-4) * r->surviving);
  if (count >= 1 && count <= 50) {
    mote_draft_stream(r->draft, rate, count);
  }
  pause_when_full(r);
  double lag = round(((1 + r->surviving) / rate - FRAME) / 2 * 1000) / 1000;
  if (lag > 0.01 * r->mean_life) {
    mote_draft_value(r->draft, "delay", mote_formula_number(fmin(lag, MOTE_IMPORT_LONGEST)), 0);
  } else if (lag < -0.005 * r->mean_life && r->duration < 1) {
    mote_draft_value(r->draft, "prewarm", mote_formula_number(-lag), 0);
  }
}

void mote_designer_convert_release(mote_draft *draft, mote_datum *root, bool starling) {
  mote_importer *im = draft->im;
  double base = fmax(mote_datum_number(im, root, "particleLifespan", 0), starling ? 0.01 : 0);
  mote_formula life =
      mote_formula_around(base, mote_datum_number(im, root, "particleLifespanVariance", 0));
  release r = {.draft = draft, .starling = starling};
  r.drawn_life = life;
  r.surviving = share_alive(life, 0);
  life =
      mote_formula_range(fmax(life.low, MOTE_DRAFT_INSTANT), fmax(life.high, MOTE_DRAFT_INSTANT));
  r.mean_life = (life.low + life.high) / 2;
  mote_draft_lifetime(draft, life);

  r.cap = fmax(trunc(mote_datum_number(im, root, "maxParticles", 0)), 0);
  r.cap_span = mote_datum_span(im, mote_datum_get(root, "maxParticles"));
  r.rate = (starling ? fmax(r.cap - 1, 0) : r.cap) / fmax(base, 1e-9);
  double duration = mote_datum_number(im, root, "duration", starling ? -1 : 0);
  r.duration = duration < 0 || duration > MOTE_IMPORT_LONGEST ? INFINITY
               : starling                                     ? mote_importer_whole_frames(duration)
                                                              : cocos_duration(duration);
  bool framed = !starling && r.rate > 0 && life.high > FRAME, dense = r.rate * FRAME >= 2;
  if (r.rate * FRAME >= r.cap && r.cap > 0) {
    release_at_once(&r);
  } else if (framed && dense && r.duration < 0.5) {
    release_each_frame(&r);
  } else if (framed && !dense && r.surviving < 1 && r.rate * r.duration >= 1) {
    release_by_chance(&r);
  } else {
    release_steadily(&r);
  }
  double cap = r.duration < 1.5 * FRAME ? r.cap : visible_cap(&r);
  mote_draft_count(draft, "max_particles", fmax(cap, 1), r.cap_span);

  const mote_datum *stated = mote_datum_get(root, "emissionRate");
  double stated_rate = mote_datum_value(im, stated, 0);
  if (stated_rate > 0 && fabs(stated_rate - r.rate) > 0.01 * r.rate) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED, mote_datum_span(im, stated),
                    "\"emissionRate\" is left out, as every player but cocos2d-objc ignores it");
  }
}

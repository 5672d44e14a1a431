/* The stage's search looks at every step, but knows nothing of textures and materials, which may
 * have dissolved a particle that is still large. So its answer competes with other instants, in
 * real pixels. */
#include "export/moment.h"

#include "export/take.h"
#include "project/survey.h"
#include "stage/fullest.h"

enum { SIDE = 96, WIDE_LOOKS = 20, CLOSE_LOOKS = 6, MOST_PARTICLES = 100000 };

typedef struct contest {
  mote_painter *painter;
  mote_take take;
  mote_glance glance;
  double time, score; /* the best so far */
} contest;

/* Dark smoke counts, though less than light does. */
static double score_of(const mote_bitmap *picture) {
  double total = 0;
  for (size_t i = 0; i < mote_bitmap_bytes(picture); i += 4) {
    const uint8_t *pixel = picture->pixels + i;
    total += pixel[3] + 3 * fmax(fmax(pixel[0], pixel[1]), pixel[2]);
  }
  return total;
}

/* To a tenth of a millisecond, so that the time can be written down and given back. */
static void enter(contest *c, double time) {
  time = ceil(time * 1e4 - 1e-6) / 1e4 + 0.0;
  mote_take_seek(&c->take, time);
  mote_glance_at(&c->glance, c->painter, &c->take, c->take.def->bloom);
  double score = score_of(&c->glance.picture);
  if (score > c->score) {
    c->score = score;
    c->time = time;
  }
}

/* Closer together at first, where a one-shot changes fastest. */
static double wide_look(const mote_fullest *found, double index) {
  return found->begin + (found->end - found->begin) * pow(fmax(index, 0) / WIDE_LOOKS, 2);
}

static void compete(contest *c, const mote_fullest *found) {
  enter(c, found->time);
  for (int i = 1; i < WIDE_LOOKS; i++) {
    enter(c, wide_look(found, i));
  }
  double best = WIDE_LOOKS * sqrt(fmax(c->time - found->begin, 0) / (found->end - found->begin));
  for (int i = 1; i <= CLOSE_LOOKS; i++) {
    enter(c, wide_look(found, best - 1 + 2.0 * i / (CLOSE_LOOKS + 1)));
  }
}

double mote_moment_choose(mote_painter *painter, const mote_clip_def *def) {
  mote_clip_def from_zero = *def;
  from_zero.start = 0;
  mote_shot shot = mote_shot_find(&from_zero);
  contest c = {.painter = painter, .take = mote_take_begin(&from_zero, &shot)};
  mote_fullest found = mote_stage_fullest(c.take.stage, mote_clip_aspect(def));
  c.time = found.endless ? mote_survey_effect(def->effect, def->play).fullest : found.time;
  if (!found.endless && found.end > found.begin) {
    mote_world_set_particle_limit(mote_stage_world(c.take.stage), MOST_PARTICLES);
    c.glance = mote_glance_create(SIDE, mote_clip_aspect(def));
    compete(&c, &found);
    mote_glance_destroy(&c.glance);
  }
  mote_take_end(&c.take);
  return c.time;
}

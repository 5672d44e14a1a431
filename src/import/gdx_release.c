/* When a libGDX emitter releases, and how many. */
#include "import/gdx.h"

#include <math.h>

static mote_term whole(mote_term term) {
  return mote_term_range(trunc(term.low), trunc(term.high));
}

static mote_term convert_rate(mote_gdx *c) {
  mote_gdx_value emission = c->e.emission;
  emission.low = whole(emission.low);
  emission.high = whole(emission.high);
  if (c->instant_cycles) {
    emission.low = mote_term_number((emission.low.low + emission.low.high) / 2);
    emission.high = mote_term_number((emission.high.low + emission.high.high) / 2);
  }
  emission.independent = false;
  return mote_term_clamp(c->im, mote_gdx_over_cycle(c, emission), 0, INFINITY);
}

static void convert_counts(const mote_gdx *c, bool releases) {
  mote_datum *section = c->e.count;
  double most = mote_datum_number(c->im, section, "max", 0);
  double least = fmin(mote_datum_number(c->im, section, "min", 0), most);
  if (most < 1) {
    mote_draft_set(c->draft, "enabled", "false");
    return;
  }
  mote_draft_count(c->draft, "max_particles", most, section->span);
  if (least >= 1 && releases) {
    mote_draft_count(c->draft, "min_particles", least, section->span);
  }
}

/* Every play of an effect here has the same timing. */
static double fixed_seconds(const mote_gdx *c, const mote_gdx_value *value) {
  if (value->low.kind == MOTE_TERM_RANGE) {
    mote_report_add(c->im->report, MOTE_CODE_IMPORT_APPROXIMATE, value->span,
                    "this random time becomes the middle of its range");
  }
  double seconds = (value->low.low + value->low.high) / 2 * MOTE_GDX_MILLISECOND;
  return fmin(fmax(seconds, 0), MOTE_IMPORT_LONGEST);
}

static void set_seconds(const mote_gdx *c, const char *key, double seconds) {
  mote_draft_value(c->draft, key, mote_term_number(seconds), 0);
}

void mote_gdx_convert_release(mote_gdx *c) {
  mote_draft *draft = c->draft;
  bool continuous = mote_gdx_option(c, "continuous");
  mote_term rate = convert_rate(c);
  double delay = fixed_seconds(c, &c->e.delay), duration = fixed_seconds(c, &c->e.duration);
  bool releases = continuous || duration > 0;
  duration = mote_importer_whole_frames(duration);
  if (!continuous || c->cycles_differ || delay > 0) {
    set_seconds(c, "duration", duration);
    if (continuous) {
      mote_draft_set(draft, "loop", "true");
      set_seconds(c, "loop_delay", delay);
    }
  }
  /* libGDX releases at the end of a frame: on average half of one late, which shows in a burst. */
  set_seconds(c, "delay", delay + (!continuous && duration < 0.5 ? 0.008 : 0));
  convert_counts(c, releases);
  rate = releases ? rate : mote_term_number(0);
  mote_draft_value(draft, "release_rate", rate, NAN);
  /* One particle leaves at once, and then the stream's last may fall on the very end. */
  double count = 1 + floor(rate.low * duration + 1e-6);
  if (mote_term_is(rate, 0) && (!releases || mote_datum_number(c->im, c->e.count, "min", 0) < 1)) {
    mote_draft_set(draft, "bursts", "[{\"count\": %s}]", continuous ? "\"loop_index == 0\"" : "1");
  } else if (!continuous && rate.kind == MOTE_TERM_NUMBER && count <= 50 &&
             count - 1 > rate.low * duration - 0.05) {
    mote_draft_stream(draft, rate.low, count);
  }
}

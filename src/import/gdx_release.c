/* When a libGDX emitter releases, and how many. */
#include "import/gdx.h"

#include <math.h>
#include <string.h>

static mote_formula whole(mote_formula formula) {
  return mote_formula_range(trunc(formula.low), trunc(formula.high));
}

static mote_formula convert_rate(mote_gdx *c) {
  mote_gdx_value emission = c->e.emission;
  emission.low = whole(emission.low);
  emission.high = whole(emission.high);
  if (c->instant_cycles) {
    emission.low = mote_formula_number((emission.low.low + emission.low.high) / 2);
    emission.high = mote_formula_number((emission.high.low + emission.high.high) / 2);
  }
  emission.independent = false;
  return mote_formula_clamp(c->im, mote_gdx_over_cycle(c, emission), 0, INFINITY);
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
  if (value->low.kind == MOTE_FORMULA_RANGE) {
    mote_report_add(c->im->report, MOTE_CODE_IMPORT_APPROXIMATE, value->span,
                    "this random time becomes the middle of its range");
  }
  double seconds = (value->low.low + value->low.high) / 2 * MOTE_GDX_MILLISECOND;
  return fmin(fmax(seconds, 0), MOTE_IMPORT_LONGEST);
}

static void set_seconds(const mote_gdx *c, const char *key, double seconds) {
  mote_draft_value(c->draft, key, mote_formula_number(seconds), 0);
}

/* libGDX waits out its delay in whole frames, and releases a frame's particles together at its end,
 * with one more in the first. */
static void release_each_frame(const mote_gdx *c, double delay, double duration, double rate) {
  set_seconds(c, "delay",
              floor(ceil(delay * MOTE_IMPORT_FPS - 0.01) * 1000 / MOTE_IMPORT_FPS) / 1000);
  mote_draft_each_frame(c->draft, 0.016, round(duration * MOTE_IMPORT_FPS),
                        1 + floor(rate * duration + 1e-6));
  convert_counts(c, true);
}

/* libGDX first shows a particle at age 0, where a stream here is on average half a frame old. In a
 * short life that would dim a flash at birth, so the flash is held for that long. */
static mote_track hold_flash(const mote_gdx *c, mote_track track) {
  double frame = 1 / (c->draft->longest_life * MOTE_IMPORT_FPS);
  if (track.count < 3 || frame < 0.05 || track.keys[1].time > 3 * frame ||
      track.keys[1].time + frame / 2 >= track.keys[2].time) {
    return track;
  }
  mote_track held = mote_track_create(c->im, track.count);
  memcpy(held.keys, track.keys, (size_t)track.count * sizeof *track.keys);
  held.keys[0].time += frame / 2;
  held.keys[1].time += frame / 2;
  return held;
}

static bool falls_between_frames(mote_formula rate) {
  return rate.high > 0 &&
         (rate.kind != MOTE_FORMULA_NUMBER || fmod(MOTE_IMPORT_FPS, rate.low) != 0);
}

void mote_gdx_convert_release(mote_gdx *c) {
  mote_draft *draft = c->draft;
  bool continuous = mote_gdx_option(c, "continuous");
  mote_formula rate = convert_rate(c);
  double delay = fixed_seconds(c, &c->e.delay), duration = fixed_seconds(c, &c->e.duration);
  bool releases = continuous || duration > 0;
  duration = mote_importer_whole_frames(duration);
  bool plain = releases && !continuous && !c->cycles_differ && rate.kind == MOTE_FORMULA_NUMBER &&
               mote_datum_number(c->im, c->e.count, "min", 0) < 1;
  if (plain && duration < 0.5 && rate.low >= 2 * MOTE_IMPORT_FPS) {
    release_each_frame(c, delay, duration, rate.low);
    return;
  }
  if ((continuous || duration >= 0.5) && falls_between_frames(rate)) {
    c->e.tint = hold_flash(c, c->e.tint);
    c->e.transparency.curve = hold_flash(c, c->e.transparency.curve);
  }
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
  rate = releases ? rate : mote_formula_number(0);
  mote_draft_value(draft, "release_rate", rate, NAN);
  /* One particle leaves at once, and then the stream's last may fall on the very end. */
  double count = 1 + floor(rate.low * duration + 1e-6);
  if (mote_formula_is(rate, 0) &&
      (!releases || mote_datum_number(c->im, c->e.count, "min", 0) < 1)) {
    mote_draft_set(draft, "bursts", "[{\"count\": %s}]", continuous ? "\"loop_index == 0\"" : "1");
  } else if (!continuous && rate.kind == MOTE_FORMULA_NUMBER && count <= 50 &&
             count - 1 > rate.low * duration - 0.05) {
    mote_draft_stream(draft, rate.low, count);
  }
}

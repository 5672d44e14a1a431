#include "import/draft.h"

#include "base/number.h"
#include "base/path.h"
#include "effect/effect.h"
#include "json/format.h"

#include <math.h>
#include <string.h>

enum { MOST_EMITTERS = 1024, LONGEST_NAME = 48, SCREEN_PIXELS = 1200 };

/* clang-format off */
static const char *const key_order[] = {
    "flat", "enabled", "position", "space", "texture", "flipbook", "blend", "sort",
    "delay", "release_rate", "bursts", "duration", "loop", "loop_delay", "prewarm",
    "min_particles", "max_particles",
    "vars", "lifetime", "start_age", "shape", "offset", "velocity", "speed", "direction", "spread",
    "gravity", "forces", "max_speed", "speed_over_life", "velocity_over_life", "offset_over_life",
    "size", "aspect", "size_over_life", "aspect_over_life", "angle", "spin", "angle_over_life",
    "color", "color_over_life", "alpha_over_life"};
/* clang-format on */
_Static_assert(MOTE_COUNT_OF(key_order) <= MOTE_DRAFT_MAX_KEYS, "a draft holds every key");

static const char *plain_name(mote_importer *im, const char *name) {
  char *plain = MOTE_IMPORTER_NEW(im, char, LONGEST_NAME + 2);
  size_t length = 0;
  for (bool gap = false; *name && length < LONGEST_NAME; name++) {
    bool kept = mote_is_letter(*name) || mote_is_digit(*name);
    if (kept && gap && length) {
      plain[length++] = '_';
    }
    if (kept) {
      plain[length++] = mote_to_lower(*name);
    }
    gap = !kept;
  }
  return length ? plain : "emitter";
}

static bool name_is_taken(const mote_importer *im, const char *name) {
  for (const mote_draft *draft = im->drafts; draft; draft = draft->next) {
    if (!strcmp(draft->name, name)) {
      return true;
    }
  }
  return false;
}

mote_draft *mote_draft_create(mote_importer *im, const char *name) {
  if (++im->draft_count > MOST_EMITTERS) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, mote_importer_span(im, 0, 0),
                       "the file has more than the %d emitters that can be imported",
                       MOST_EMITTERS);
  }
  mote_draft *draft = MOTE_IMPORTER_NEW(im, mote_draft, 1);
  draft->im = im;
  draft->vars = mote_importer_text(im);
  draft->name = plain_name(im, name);
  while (name_is_taken(im, draft->name)) {
    draft->name = mote_importer_printf(im, "%s_%d", draft->name, im->draft_count);
  }
  *(im->last_draft ? &im->last_draft->next : &im->drafts) = draft;
  im->last_draft = draft;
  mote_draft_set(draft, "flat", "true");
  return draft;
}

void mote_draft_set(mote_draft *draft, const char *key, const char *format, ...) {
  mote_text value = mote_importer_text(draft->im);
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&value, format, arguments);
  va_end(arguments);
  for (size_t i = 0; i < MOTE_COUNT_OF(key_order); i++) {
    if (!strcmp(key_order[i], key)) {
      draft->values[i] = mote_importer_string(draft->im, &value);
    }
  }
}

void mote_draft_value(mote_draft *draft, const char *key, mote_formula value, double fallback) {
  if (!mote_formula_is(value, fallback)) {
    mote_draft_set(draft, key, "%s", mote_formula_json(draft->im, value));
  }
}

void mote_draft_curve(mote_draft *draft, const char *key, mote_formula value, double fallback) {
  if (!mote_formula_is(value, fallback)) {
    mote_draft_set(draft, key, "%s", mote_formula_curve_json(draft->im, value));
  }
}

void mote_draft_vector(mote_draft *draft, const char *key, mote_formula x, mote_formula y) {
  if (!mote_formula_is(x, 0) || !mote_formula_is(y, 0)) {
    mote_draft_set(draft, key, "%s", mote_formula_vector_json(draft->im, x, y));
  }
}

void mote_draft_vector_curve(mote_draft *draft, const char *key, mote_formula x, mote_formula y) {
  const char *x_json = mote_formula_curve_json(draft->im, x);
  const char *y_json = mote_formula_curve_json(draft->im, y);
  if (!mote_formula_is(x, 0) && !mote_formula_is(y, 0)) {
    mote_draft_set(draft, key, "{\"x\": %s, \"y\": %s}", x_json, y_json);
  } else if (!mote_formula_is(x, 0)) {
    mote_draft_set(draft, key, "{\"x\": %s}", x_json);
  } else if (!mote_formula_is(y, 0)) {
    mote_draft_set(draft, key, "{\"y\": %s}", y_json);
  }
}

mote_formula mote_draft_share(mote_draft *draft, const char *name, mote_formula value) {
  bool drawn = strstr(mote_formula_text(draft->im, value), "rand(");
  return drawn ? mote_draft_name(draft, name, value) : value;
}

mote_formula mote_draft_name(mote_draft *draft, const char *name, mote_formula value) {
  mote_importer *im = draft->im;
  mote_importer_separate(&draft->vars);
  mote_text_printf(&draft->vars, "\"%s\": %s", name, mote_formula_json(im, value));
  mote_draft_set(draft, "vars", "{%s}", mote_importer_string(im, &draft->vars));
  return mote_formula_atom(name, value.low, value.high);
}

void mote_draft_lifetime(mote_draft *draft, mote_formula seconds) {
  if (seconds.kind == MOTE_FORMULA_ATOM && !strchr(seconds.text, '(')) {
    seconds.text = mote_importer_printf(draft->im, "min(%s, %s)", seconds.text,
                                        mote_import_number(draft->im, seconds.high));
  }
  mote_draft_value(draft, "lifetime", seconds, NAN);
  draft->longest_life = seconds.high;
}

void mote_draft_count(mote_draft *draft, const char *key, double count, mote_span span) {
  if (count > MOTE_MAX_LIVE_PARTICLES) {
    mote_report_add(draft->im->report, MOTE_CODE_IMPORT_APPROXIMATE, span,
                    "the count is cut down to the limit of %d live particles",
                    MOTE_MAX_LIVE_PARTICLES);
  }
  mote_draft_set(draft, key, "%d", (int)fmin(fmax(count, 0), MOTE_MAX_LIVE_PARTICLES));
}

void mote_draft_stream(mote_draft *draft, double rate, double count) {
  const char *written = mote_import_number(draft->im, rate);
  mote_number_parse(written, strlen(written), &rate);
  mote_draft_set(draft, "release_rate", "%s", written);
  if (rate <= 0 || count > rate * MOTE_IMPORT_LONGEST) {
    return;
  }
  /* The shortest decimal that falls well between the last birth and the next. */
  mote_number_text text;
  for (int digits = 1; digits <= 7; digits++) {
    text = mote_number_rounded((count - 0.5) / rate, digits);
    double duration;
    mote_number_parse(text.text, strlen(text.text), &duration);
    if (fabs(duration * rate - (count - 0.5)) < 0.45) {
      break;
    }
  }
  mote_draft_set(draft, "duration", "%s", text.text);
}

void mote_draft_each_frame(mote_draft *draft, double time, double frames, double total) {
  mote_importer *im = draft->im;
  double each = fmin(total / frames, 1e6);
  /* A count is rounded, so a range one wide keeps a fraction on average. */
  mote_formula count = fabs(round(each) - each) <= 0.02 * each
                           ? mote_formula_number(round(each))
                           : mote_formula_range(fmax(each - 0.5, 0), each + 0.5);
  const char *repeats = frames > 1 ? mote_importer_printf(im, ", \"every\": 0.01667, \"times\": %s",
                                                          mote_import_number(im, frames))
                                   : "";
  mote_draft_set(draft, "bursts", "[{\"time\": %s, \"count\": %s%s}]", mote_import_number(im, time),
                 mote_formula_json(im, count), repeats);
}

void mote_draft_gravity(mote_draft *draft, double x, double y) {
  draft->gravity = hypot(x, y);
  mote_draft_vector(draft, "gravity", mote_formula_number(x), mote_formula_number(y));
}

void mote_draft_launch(mote_draft *draft, mote_formula heading, mote_formula speed) {
  mote_importer *im = draft->im;
  if (mote_formula_is(speed, 0)) {
    return;
  }
  mote_draft_value(draft, "speed", speed, 0);
  draft->top_speed = fmax(speed.high, -speed.low);
  double spread = (heading.high - heading.low) / 2;
  /* A fan that laps itself is even only after whole turns, or many of them. */
  bool whole_turns = spread > 1800 || (spread > 175 && fabs(remainder(spread, 180)) < spread / 50);
  if (heading.kind == MOTE_FORMULA_RANGE && whole_turns) {
    mote_draft_set(draft, "spread", "180");
    return;
  }
  if (heading.kind == MOTE_FORMULA_RANGE && spread <= 180) {
    mote_draft_value(draft, "spread", mote_formula_number(spread), 0);
    heading = mote_formula_number(heading.low + spread);
  }
  heading = mote_draft_share(draft, "heading", heading);
  mote_formula x = mote_formula_polar(im, mote_formula_number(1), heading, 0);
  mote_formula y = mote_formula_polar(im, mote_formula_number(1), heading, 1);
  if (!mote_formula_is(x, 0) || !mote_formula_is(y, 1)) {
    mote_draft_vector(draft, "direction", x, y);
  }
}

void mote_draft_normalise(mote_importer *im, mote_formula *value, mote_formula *curve) {
  double peak = curve->high > 0 ? curve->high : curve->low;
  if (curve->kind > MOTE_FORMULA_CURVE) {
    return;
  }
  *value = mote_formula_scale(im, *value, peak);
  *curve = peak != 0 ? mote_formula_scale(im, *curve, 1 / peak) : mote_formula_number(1);
}

void mote_draft_steer(mote_draft *draft, mote_formula heading, mote_formula speed,
                      const mote_formula drift[2]) {
  mote_importer *im = draft->im;
  mote_draft_vector_curve(
      draft, "velocity_over_life",
      mote_formula_add(im, mote_formula_polar(im, speed, heading, 0), drift[0]),
      mote_formula_add(im, mote_formula_polar(im, speed, heading, 1), drift[1]));
}

void mote_draft_travel(mote_draft *draft, mote_formula heading, mote_formula speed,
                       mote_formula pace) {
  mote_draft_normalise(draft->im, &speed, &pace);
  if (pace.low < 0) {
    static const mote_formula still[2];
    speed = mote_formula_multiply(draft->im, mote_draft_share(draft, "pace", speed), pace);
    mote_draft_steer(draft, mote_draft_share(draft, "heading", heading), speed, still);
  } else if (!mote_formula_is(speed, 0)) {
    mote_draft_launch(draft, heading, speed);
    mote_draft_curve(draft, "speed_over_life", pace, 1);
  }
}

void mote_draft_check_size(mote_draft *draft, mote_formula size, mote_span span) {
  if (size.low < 0) {
    mote_report_add(draft->im->report, MOTE_CODE_IMPORT_APPROXIMATE, span,
                    "a size below 0 mirrors the sprite in its own tool, but hides it here");
  }
}

void mote_draft_size(mote_draft *draft, mote_formula size, mote_formula growth) {
  mote_importer *im = draft->im;
  mote_draft_normalise(im, &size, &growth);
  mote_draft_value(draft, "size", mote_formula_clamp(im, size, 0, INFINITY), NAN);
  mote_draft_curve(draft, "size_over_life", mote_formula_clamp(im, growth, 0, INFINITY), 1);
}

static mote_formula magnitude(mote_importer *im, mote_formula formula) {
  return mote_formula_clamp(im, formula.high <= 0 ? mote_formula_scale(im, formula, -1) : formula,
                            0, INFINITY);
}

void mote_draft_box(mote_draft *draft, mote_formula width, mote_formula height) {
  mote_importer *im = draft->im;
  if (!mote_formula_is(width, 0) || !mote_formula_is(height, 0)) {
    mote_draft_set(draft, "shape", "{\"type\": \"box\", \"size\": %s}",
                   mote_formula_vector_json(im, magnitude(im, width), magnitude(im, height)));
  }
}

void mote_draft_color(mote_draft *draft, const mote_track *tint, mote_formula alpha) {
  mote_importer *im = draft->im;
  if (tint->count > 1) {
    mote_draft_set(draft, "color_over_life", "%s", mote_track_json(im, tint, true));
  } else if (strcmp(mote_import_color(im, tint->keys[0].value, 1), "\"#ffffff\"") != 0) {
    mote_draft_set(draft, "color", "%s", mote_import_color(im, tint->keys[0].value, 1));
  }
  mote_draft_curve(draft, "alpha_over_life", mote_formula_clamp(im, alpha, 0, 1), 1);
  double brightest = 0;
  for (int i = 0; i < tint->count * 3; i++) {
    brightest = fmax(brightest, tint->keys[i / 3].value[i % 3]);
  }
  draft->dark |= brightest < 0.25;
}

void mote_draft_blend(mote_draft *draft, const char *blend, const char *sort) {
  bool covers = !strcmp(blend, "alpha") || !strcmp(blend, "opaque");
  if (strcmp(blend, "alpha") != 0) {
    mote_draft_set(draft, "blend", "\"%s\"", blend);
  }
  if (covers) {
    mote_draft_set(draft, "sort", "\"%s\"", sort);
  }
  draft->dark = (draft->dark && covers) || !strcmp(blend, "multiply");
}

static void write_keys(const mote_draft *draft, mote_text *out) {
  for (size_t i = 0; i < MOTE_COUNT_OF(key_order); i++) {
    if (draft->values[i]) {
      mote_text_printf(out, "%s\"%s\": %s", i ? ",\n" : "", key_order[i], draft->values[i]);
    }
  }
}

/* The camera frames the whole effect, unless most of that was off the screen it was made for. */
static void write_stage(mote_importer *im, mote_text *out) {
  bool dark = true;
  double reach = 0, screen = SCREEN_PIXELS * mote_importer_unit(im);
  for (const mote_draft *d = im->drafts; d; d = d->next) {
    dark &= d->dark;
    reach = fmax(reach, (d->top_speed + d->gravity * d->longest_life / 2) * d->longest_life);
  }
  mote_text_printf(out, ",\n\"stage\": {%s\"camera\": {\"projection\": \"orthographic\"",
                   dark ? "\"background\": \"#9aa3ad\", " : "");
  if (reach > 4 * screen) {
    mote_text_printf(out, ", \"target\": [0, 0], \"height\": %s", mote_import_number(im, screen));
  }
  mote_text_add(out, "}}\n}\n");
}

const char *mote_draft_finish(mote_importer *im) {
  mote_text out = mote_importer_text(im);
  mote_text_add(&out, "{\n\"description\": ");
  mote_text_add_json(&out, mote_importer_printf(im, "Imported from %s (%s)",
                                                mote_path_name(im->source->path), im->tool));
  mote_text_add(&out, ",\n");
  bool group = im->draft_count > 1;
  mote_text_add(&out, group ? "\"emitters\": {\n" : "");
  for (const mote_draft *draft = im->drafts; draft; draft = draft->next) {
    if (group) {
      mote_text_printf(&out, "\"%s\": {\n", draft->name);
    }
    write_keys(draft, &out);
    mote_text_add(&out, !group ? "" : draft->next ? "\n},\n" : "\n}\n}");
  }
  write_stage(im, &out);
  mote_text formatted = mote_importer_text(im);
  if (!mote_json_format_text(mote_importer_string(im, &out), out.length, &formatted)) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, mote_importer_span(im, 0, 0),
                       "the converted effect is too large to write");
  }
  return mote_importer_string(im, &formatted);
}

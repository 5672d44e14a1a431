/* libGDX 2D effects. Its axes and angles are the same as ours. */
#include "import/gdx.h"

#include "import/picture.h"
#include "import/readers.h"

#include <math.h>
#include <string.h>

#define MILLISECOND 0.001

typedef struct converter {
  mote_importer *im;
  mote_gdx_emitter e;
  mote_draft *draft;
  double unit;
  bool instant_cycles; /* a loop of no duration, which draws afresh every frame */
  bool cycles_differ;  /* something depends on the cycle, or on progress through it */
  int cycle_draws;
} converter;

static bool option(const converter *c, const char *key) {
  return mote_datum_number(c->im, c->e.options, key, 0) != 0;
}

static mote_gdx_value scaled(const converter *c, mote_gdx_value value, double factor) {
  value.low = mote_term_scale(c->im, value.low, factor);
  value.high = mote_term_scale(c->im, value.high, factor);
  return value;
}

static mote_term combine(const converter *c, const mote_gdx_value *value, mote_term share) {
  if (value->relative) {
    return mote_term_add(c->im, value->low, mote_term_multiply(c->im, value->high, share));
  }
  return mote_term_mix(c->im, value->low, value->high, share);
}

static mote_term over_life(const converter *c, const mote_gdx_value *value) {
  return combine(c, value, mote_term_curve(value->curve, "life"));
}

static bool changes(const mote_gdx_value *value) { return value->curve.count > 1; }

/* So that the value can be written twice and still be one draw. */
static void share_ends(const converter *c, mote_gdx_value *value, const char *name) {
  if (!changes(value)) {
    value->low = mote_draft_share(c->draft, name, over_life(c, value));
    value->high = mote_term_number(0);
    value->relative = true;
    return;
  }
  const char *low = mote_importer_printf(c->im, "%s_low", name);
  const char *high = mote_importer_printf(c->im, "%s_high", name);
  value->low = mote_draft_share(c->draft, low, value->low);
  value->high = mote_draft_share(c->draft, high, value->high);
}

/* A range that the emitter draws once a cycle. Further digits of loop_rand give further draws. */
static mote_term once_a_cycle(converter *c, mote_term range) {
  static const int primes[] = {37, 101, 211, 307, 401, 503, 601, 701, 809, 907, 1009, 1103};
  if (range.kind != MOTE_TERM_RANGE) {
    return range;
  }
  c->cycles_differ = true;
  size_t draw = (size_t)c->cycle_draws++;
  const char *text = draw ? mote_importer_printf(c->im, "fract(loop_rand * %d)",
                                                 primes[(draw - 1) % MOTE_COUNT_OF(primes)])
                          : "loop_rand";
  return mote_term_mix(c->im, mote_term_number(range.low), mote_term_number(range.high),
                       mote_term_atom(text, 0, 1));
}

static mote_term over_cycle(converter *c, mote_gdx_value value) {
  if (c->instant_cycles) {
    return combine(c, &value, mote_term_number(mote_track_at(&value.curve, 1).value[0]));
  }
  mote_term share = mote_term_curve(value.curve, "progress");
  if (!value.independent) {
    bool low_counts = value.relative || !mote_term_is(share, 1);
    value.low = low_counts ? once_a_cycle(c, value.low) : value.low;
    value.high = mote_term_is(share, 0) ? value.high : once_a_cycle(c, value.high);
  }
  mote_term term = combine(c, &value, share);
  c->cycles_differ |= changes(&value) && term.kind != MOTE_TERM_NUMBER;
  return term;
}

static mote_term whole(mote_term term) {
  return mote_term_range(trunc(term.low), trunc(term.high));
}

static mote_term convert_rate(converter *c) {
  mote_gdx_value emission = c->e.emission;
  emission.low = whole(emission.low);
  emission.high = whole(emission.high);
  if (c->instant_cycles) {
    emission.low = mote_term_number((emission.low.low + emission.low.high) / 2);
    emission.high = mote_term_number((emission.high.low + emission.high.high) / 2);
  }
  emission.independent = false;
  return mote_term_clamp(c->im, over_cycle(c, emission), 0, INFINITY);
}

static void convert_counts(const converter *c, bool releases) {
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

/* Comes last, as whether the emitter needs a loop depends on all else. */
static void convert_release(converter *c) {
  mote_importer *im = c->im;
  mote_draft *draft = c->draft;
  bool continuous = option(c, "continuous");
  mote_term rate = convert_rate(c);
  mote_term delay = mote_term_scale(im, c->e.delay.low, MILLISECOND);
  mote_term duration = mote_term_scale(im, c->e.duration.low, MILLISECOND);
  bool releases = continuous || duration.high > 0;
  delay = mote_term_clamp(im, once_a_cycle(c, delay), 0, INFINITY);
  if (!continuous || c->cycles_differ || !mote_term_is(delay, 0)) {
    duration = mote_term_range(mote_importer_whole_frames(duration.low),
                               mote_importer_whole_frames(duration.high));
    mote_draft_value(draft, "duration", once_a_cycle(c, duration), NAN);
    if (continuous) {
      mote_draft_set(draft, "loop", "true");
      mote_draft_value(draft, "loop_delay", delay, 0);
    }
  }
  mote_draft_value(draft, "delay", delay, 0);
  convert_counts(c, releases);
  rate = releases ? rate : mote_term_number(0);
  mote_draft_value(draft, "release_rate", rate, NAN);
  /* One particle leaves at once, and then the stream's last may fall on the very end. */
  double count = 1 + floor(rate.low * duration.low + 1e-6);
  if (mote_term_is(rate, 0) && (!releases || mote_datum_number(im, c->e.count, "min", 0) < 1)) {
    mote_draft_set(draft, "bursts", "[{\"count\": %s}]", continuous ? "\"loop_index == 0\"" : "1");
  } else if (!continuous && rate.kind == MOTE_TERM_NUMBER && duration.kind == MOTE_TERM_NUMBER &&
             count <= 50 && count - 1 > rate.low * duration.low - 0.05) {
    mote_draft_stream(draft, rate.low, count);
  }
}

static void convert_life(converter *c) {
  mote_importer *im = c->im;
  mote_term life = over_cycle(c, scaled(c, c->e.life, MILLISECOND));
  mote_term age = over_cycle(c, scaled(c, c->e.life_offset, MILLISECOND));
  life = mote_term_clamp(im, life, MOTE_DRAFT_INSTANT, INFINITY);
  age = mote_term_clamp(im, age, 0, INFINITY);
  mote_draft_value(c->draft, "lifetime", life, NAN);
  /* libGDX shows one that starts past its end for a frame, and so do we. */
  mote_draft_value(c->draft, "start_age", age, 0);
}

static void convert_line(const converter *c, const mote_term size[2], mote_term offset[2]) {
  if (size[0].kind == MOTE_TERM_NUMBER && size[1].kind == MOTE_TERM_NUMBER) {
    if (!mote_term_is(size[0], 0) || !mote_term_is(size[1], 0)) {
      mote_draft_set(c->draft, "shape", "{\"type\": \"line\", \"points\": [[0, 0], %s]}",
                     mote_term_vector_json(c->im, size[0], size[1]));
    }
    return;
  }
  mote_term along = mote_draft_share(c->draft, "along", mote_term_range(0, 1));
  for (int axis = 0; axis < 2; axis++) {
    offset[axis] = mote_term_add(c->im, offset[axis], mote_term_multiply(c->im, size[axis], along));
  }
}

static void convert_ellipse(converter *c, const mote_term size[2], mote_term offset[2]) {
  mote_importer *im = c->im;
  bool edges = mote_datum_number(im, c->e.shape, "edges", 0) != 0;
  const char *side = mote_datum_text(c->e.shape, "side");
  if (mote_term_is(size[0], 0) || mote_term_is(size[1], 0)) {
    return;
  }
  if (!edges && size[0].kind == MOTE_TERM_NUMBER && mote_term_is(size[1], size[0].low)) {
    mote_draft_set(c->draft, "shape", "{\"type\": \"disc\", \"radius\": %s}",
                   mote_import_number(im, fabs(size[0].low) / 2));
    return;
  }
  double arc = !edges ? 360 : !strcmp(side, "top") ? -179 : !strcmp(side, "bottom") ? 179 : 360;
  mote_term around = mote_draft_share(c->draft, "around", mote_term_range(0, arc));
  mote_term reach = mote_term_number(0.5);
  if (!edges) {
    reach = mote_draft_share(c->draft, "reach", mote_term_atom("sqrt(rand(0, 0.25))", 0, 0.5));
  } else if (!c->e.angle.timed) {
    c->e.angle = (mote_gdx_value){.relative = true, .low = around, .curve = c->e.angle.curve};
  }
  for (int axis = 0; axis < 2; axis++) {
    mote_term radius = mote_term_multiply(im, size[axis], reach);
    offset[axis] = mote_term_add(im, offset[axis], mote_term_polar(im, radius, around, axis));
  }
}

static void convert_shape(converter *c) {
  const char *shape = mote_datum_text(c->e.shape, "shape");
  mote_term offset[2] = {scaled(c, c->e.x_offset, c->unit).low,
                         scaled(c, c->e.y_offset, c->unit).low};
  if (strcmp(shape, "point") != 0) {
    mote_term size[2];
    size[0] = over_cycle(c, scaled(c, c->e.spawn_width, c->unit));
    size[1] = over_cycle(c, scaled(c, c->e.spawn_height, c->unit));
    if (!strcmp(shape, "square")) {
      mote_draft_box(c->draft, size[0], size[1]);
    } else if (!strcmp(shape, "line")) {
      convert_line(c, size, offset);
    } else if (!strcmp(shape, "ellipse")) {
      convert_ellipse(c, size, offset);
    } else {
      mote_importer_fail(c->im, MOTE_CODE_IMPORT_DAMAGED, c->e.shape->span,
                         "the shape must be point, line, square or ellipse");
    }
  }
  mote_draft_vector(c->draft, "offset", offset[0], offset[1]);
}

/* A value as a draw at birth times a curve. False if it is no such product. */
static bool factorise(const converter *c, const mote_gdx_value *value, mote_term *birth,
                      mote_term *curve) {
  mote_term term = over_life(c, value);
  *birth = mote_term_number(1);
  *curve = term;
  if (!changes(value) || term.kind == MOTE_TERM_RANGE) {
    *birth = term;
    *curve = mote_term_number(1);
  } else if (mote_term_is(value->low, 0)) {
    *birth = value->high;
    *curve = mote_term_curve(value->curve, "life");
  }
  return curve->kind <= MOTE_TERM_CURVE;
}

static void convert_motion(converter *c) {
  mote_gdx_value velocity = scaled(c, c->e.velocity, c->unit);
  mote_gdx_value wind = scaled(c, c->e.wind, c->unit), gravity = scaled(c, c->e.gravity, c->unit);
  mote_term drift[2] = {over_life(c, &wind), over_life(c, &gravity)}, speed, pace;
  bool drifts = !mote_term_is(drift[0], 0) || !mote_term_is(drift[1], 0);
  if (!velocity.active) {
    if (drifts) {
      mote_report_add(c->im->report, MOTE_CODE_IMPORT_DROPPED, velocity.span,
                      "wind and gravity are left out, as libGDX ignores them without a velocity");
    }
    return;
  }
  /* Wind and gravity are velocities, which speed_over_life would scale too. */
  if (factorise(c, &velocity, &speed, &pace) && !changes(&c->e.angle) &&
      !(drifts && changes(&velocity))) {
    mote_draft_travel(c->draft, over_life(c, &c->e.angle), speed, pace);
    if (drifts) {
      mote_draft_vector_curve(c->draft, "velocity_over_life", drift[0], drift[1]);
    }
    return;
  }
  share_ends(c, &velocity, "pace");
  share_ends(c, &c->e.angle, "heading");
  mote_draft_steer(c->draft, over_life(c, &c->e.angle), over_life(c, &velocity), drift);
}

static void convert_rotation(converter *c) {
  mote_importer *im = c->im;
  const mote_gdx_value *rotation = &c->e.rotation;
  mote_term angle = {0}, turn = {0};
  if (changes(rotation) && rotation->relative) {
    angle = rotation->low;
    turn = mote_term_multiply(im, rotation->high, mote_term_curve(rotation->curve, "life"));
  } else {
    *(changes(rotation) ? &turn : &angle) = over_life(c, rotation);
  }
  /* A heading that changes is followed only while both velocity and rotation are updated. */
  bool moves = c->e.velocity.active;
  bool follows =
      c->e.angle.timed ? moves && rotation->timed : moves || (rotation->active && !rotation->timed);
  if (option(c, "aligned") && follows) {
    share_ends(c, &c->e.angle, "heading");
    mote_term *sum = changes(&c->e.angle) ? &turn : &angle;
    *sum = mote_term_add(im, *sum, over_life(c, &c->e.angle));
  }
  mote_draft_value(c->draft, "angle", angle, 0);
  mote_draft_curve(c->draft, "angle_over_life", turn, 0);
}

static void split_size(const converter *c, const mote_gdx_value *value, mote_term *size,
                       mote_term *growth) {
  if (!factorise(c, value, size, growth)) {
    double peak = fmax(growth->high, 0.001);
    mote_gdx_value relative = scaled(c, *value, 1 / peak);
    *size = mote_term_number(peak);
    *growth = over_life(c, &relative);
  }
  if (size->low < 0 || growth->low < 0) {
    mote_report_add(c->im->report, MOTE_CODE_IMPORT_APPROXIMATE, value->span,
                    "a size below 0 mirrors the sprite in libGDX, but hides it here");
  }
  mote_draft_normalise(c->im, size, growth);
}

static void convert_size(const converter *c, mote_term texture_aspect) {
  mote_importer *im = c->im;
  mote_gdx_value x = scaled(c, c->e.x_scale, c->unit), y = scaled(c, c->e.y_scale, c->unit);
  mote_term width, widening, height, heightening;
  if (y.active) {
    share_ends(c, &x, "width");
  }
  split_size(c, &x, &width, &widening);
  mote_draft_size(c->draft, width, widening);
  if (!y.active) {
    mote_draft_value(c->draft, "aspect", texture_aspect, 1);
    return;
  }
  split_size(c, &y, &height, &heightening);
  mote_term aspect = mote_term_divide(im, height, width);
  mote_term stretch = mote_term_divide(im, heightening, widening);
  mote_draft_value(c->draft, "aspect", mote_term_clamp(im, aspect, 0, INFINITY), 1);
  mote_draft_curve(c->draft, "aspect_over_life", mote_term_clamp(im, stretch, 0, INFINITY), 1);
}

/* Gives a sprite's height over its width. */
static mote_term convert_sprites(const converter *c) {
  mote_importer *im = c->im;
  const char *mode = mote_datum_text(c->e.options, "spriteMode");
  bool animated = !strcmp(mode, "animated"), several = animated || !strcmp(mode, "random");
  mote_pictures pictures = {0};
  const mote_datum *first = c->e.images ? c->e.images->first : NULL;
  if (!mote_pictures_add_given(im, &pictures)) {
    for (const mote_datum *path = first; path; path = several ? path->next : NULL) {
      mote_pictures_add_named(im, &pictures, path->text, path->span);
    }
  }
  mote_pictures_ensure(im, &pictures, "", first ? first->span : c->e.options->span);
  /* The editor premultiplies as it loads, so the file itself may not be. */
  bool premultiplied = option(c, "premultipliedAlpha");
  for (int i = 0; i < pictures.count; i++) {
    premultiplied = premultiplied && mote_picture_is_premultiplied(pictures.items[i]);
  }
  if (animated && !c->e.y_scale.active) {
    mote_pictures_pad_height(im, &pictures);
  }
  mote_pictures_write_files(c->draft, &pictures, premultiplied ? "premultiplied" : NULL);
  if (animated && pictures.count > 1) {
    mote_draft_set(c->draft, "flipbook", "{\"frames\": %d, \"blend\": false}", pictures.count);
    pictures.count = 1;
  }
  mote_term aspect = mote_pictures_aspects(im, &pictures);
  if (aspect.kind != MOTE_TERM_NUMBER && !c->e.y_scale.active) {
    mote_pictures_name_frame(c->draft, &pictures, false);
  }
  return aspect;
}

static void convert_emitter(mote_importer *im, const mote_gdx_emitter *emitter) {
  converter c = {.im = im, .e = *emitter, .unit = mote_importer_unit(im)};
  c.draft = mote_draft_create(im, emitter->name);
  c.instant_cycles = emitter->duration.low.high <= 0;
  convert_life(&c);
  convert_shape(&c);
  convert_rotation(&c);
  convert_motion(&c);
  convert_release(&c);
  convert_size(&c, convert_sprites(&c));
  mote_draft_color(c.draft, &c.e.tint, over_life(&c, &c.e.transparency));
  mote_draft_blend(c.draft, option(&c, "additive") ? "additive" : "alpha", "newest_on_top");
  if (option(&c, "attached")) {
    mote_draft_set(c.draft, "space", "\"local\"");
  }
  if (option(&c, "behind")) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED,
                    mote_datum_span(im, mote_datum_get(c.e.options, "behind")),
                    "\"behind\" is left out: it is a hint for the game, which libGDX ignores too");
  }
  mote_datum_report_unread(im, c.e.sections);
}

void mote_gdx_convert(mote_importer *im) {
  im->tool = "libGDX";
  mote_gdx_emitter emitter;
  for (size_t offset = 0; mote_gdx_read(im, &offset, &emitter);) {
    convert_emitter(im, &emitter);
  }
}

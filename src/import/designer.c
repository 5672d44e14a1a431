/* Particle Designer effects, as Cocos2d (plist, JSON) and Starling (pex) play them. */
#include "import/readers.h"

#include "base/path.h"
#include "import/picture.h"

#include <math.h>
#include <string.h>

enum { ZERO = 0, ONE = 1, SRC_COLOR = 768, INV_SRC_COLOR, SRC_ALPHA, INV_SRC_ALPHA };
enum { DST_ALPHA = 772, INV_DST_ALPHA, DST_COLOR, INV_DST_COLOR };
enum { POSITION_GROUPED = 2 };

typedef struct designer {
  mote_importer *im;
  mote_datum *root;
  mote_draft *draft;
  bool starling;
  double unit;
  double up;      /* 1 where +y is up, -1 where it is down */
  double flipped; /* Cocos2d's yCoordFlipped: 1 or -1 */
} designer;

static double number(const designer *d, const char *key) {
  return mote_datum_number(d->im, d->root, key, 0);
}

static mote_span place(const designer *d, const char *key) {
  return mote_datum_span(d->im, mote_datum_get(d->root, key));
}

static mote_formula varied_by(const designer *d, const char *key, const char *variance,
                              double scale) {
  return mote_formula_around(number(d, key) * scale, number(d, variance) * scale);
}

static mote_formula varied(const designer *d, const char *key, double scale) {
  return varied_by(d, key, mote_importer_printf(d->im, "%sVariance", key), scale);
}

static void convert_forces(const designer *d) {
  mote_importer *im = d->im;
  double scale = d->unit * d->flipped;
  mote_draft_gravity(d->draft, number(d, "gravityx") * scale,
                     number(d, "gravityy") * scale * d->up);
  /* The players add a frame's gravity before they move, which is half a frame's head start. It
   * shows in short lives that gravity rules. */
  double life = d->draft->longest_life, lead = scale / MOTE_IMPORT_FPS / 2;
  if (life < 1.5 && d->draft->top_speed < d->draft->gravity * life / 4) {
    mote_draft_vector(d->draft, "velocity", mote_formula_number(number(d, "gravityx") * lead),
                      mote_formula_number(number(d, "gravityy") * lead * d->up));
  }
  mote_formula radial = varied_by(d, "radialAcceleration", "radialAccelVariance", scale);
  mote_formula turning =
      varied_by(d, "tangentialAcceleration", "tangentialAccelVariance", scale * d->up);
  if (!mote_formula_is(turning, 0)) {
    mote_draft_set(d->draft, "forces",
                   "[{\"type\": \"radial\", \"strength\": %s, \"tangential\": %s}]",
                   mote_formula_json(im, radial), mote_formula_json(im, turning));
  } else if (!mote_formula_is(radial, 0)) {
    mote_draft_set(d->draft, "forces", "[{\"type\": \"radial\", \"strength\": %s}]",
                   mote_formula_json(im, radial));
  }
}

/* Gives the sprite's angle at birth when it follows the velocity. */
static mote_formula convert_gravity_mode(const designer *d, bool follow) {
  mote_importer *im = d->im;
  mote_draft_box(d->draft, mote_formula_number(2 * d->unit * number(d, "sourcePositionVariancex")),
                 mote_formula_number(2 * d->unit * number(d, "sourcePositionVariancey")));
  mote_formula heading = varied(d, "angle", d->up), speed = varied(d, "speed", d->unit);
  mote_formula turn = mote_formula_number(speed.high <= 0 && speed.low < 0 ? 180 : 0);
  if (follow) {
    heading = mote_draft_share(d->draft, "heading", heading);
  }
  if (follow && speed.low < 0 && speed.high > 0) {
    speed = mote_draft_share(d->draft, "pace", speed);
    turn = mote_formula_atom("(pace < 0 ? 180 : 0)", 0, 180);
  }
  mote_draft_launch(d->draft,
                    mote_formula_add(im, heading, mote_formula_number(d->flipped < 0 ? 180 : 0)),
                    speed);
  convert_forces(d);
  return mote_formula_add(im, heading, turn);
}

static void convert_radius_mode(const designer *d) {
  mote_importer *im = d->im;
  double sense = d->up * d->flipped;
  mote_formula start = mote_draft_share(d->draft, "start_radius", varied(d, "maxRadius", d->unit));
  mote_formula radius = start;
  if (d->starling || number(d, "minRadius") != -1) {
    mote_formula end = mote_draft_share(d->draft, "end_radius", varied(d, "minRadius", d->unit));
    radius = mote_formula_mix(im, start, end, mote_formula_atom("life", 0, 1));
  }
  /* The players put a particle opposite its angle. */
  mote_formula phase = mote_formula_add(im, varied(d, "angle", sense), mote_formula_number(180));
  phase = mote_draft_share(d->draft, "phase", mote_formula_wrap_angle(im, phase));
  mote_formula rate = mote_draft_share(d->draft, "turn_rate", varied(d, "rotatePerSecond", sense));
  mote_formula angle =
      mote_formula_add(im, phase, mote_formula_multiply(im, rate, mote_formula_atom("age", 0, 1)));
  mote_draft_vector_curve(d->draft, "offset_over_life", mote_formula_polar(im, radius, angle, 0),
                          mote_formula_polar(im, radius, angle, 1));
}

static void convert_rotation(const designer *d, const mote_formula *birth_angle) {
  mote_importer *im = d->im;
  mote_formula start = varied(d, "rotationStart", -1), end = varied(d, "rotationEnd", -1);
  if (birth_angle || start.kind == MOTE_FORMULA_NUMBER) {
    mote_formula turn = mote_formula_add(im, end, mote_formula_scale(im, start, -1));
    mote_draft_value(d->draft, "angle", birth_angle ? *birth_angle : start, 0);
    start = mote_formula_number(0);
    end = turn;
  }
  if (!mote_formula_is(start, 0) || !mote_formula_is(end, 0)) {
    mote_draft_set(d->draft, "angle_over_life", "%s", mote_formula_ramp_json(im, start, end));
  }
}

static void convert_motion(const designer *d) {
  double type = number(d, "emitterType");
  bool follow = number(d, "rotationIsDir") != 0 && !d->starling && type == 0;
  if (type != 0 && type != 1) {
    mote_importer_fail(d->im, MOTE_CODE_IMPORT_DAMAGED, place(d, "emitterType"),
                       "\"emitterType\" must be 0 (gravity) or 1 (radius)");
  }
  mote_formula birth_angle = {0};
  if (type == 0) {
    birth_angle = convert_gravity_mode(d, follow);
  } else {
    convert_radius_mode(d);
  }
  convert_rotation(d, follow ? &birth_angle : NULL);
  if (number(d, "positionType") == POSITION_GROUPED || (type == 1 && d->starling)) {
    mote_draft_set(d->draft, "space", "\"local\"");
  }
}

static void convert_size(const designer *d) {
  mote_importer *im = d->im;
  double least = d->starling ? 0.1 * d->unit : 0;
  mote_formula start = varied(d, "startParticleSize", d->unit);
  mote_formula end = varied(d, "finishParticleSize", d->unit);
  double size = fmax(start.low + start.high, end.low + end.high) / 2;
  size = size > least ? size : fmax(start.high, end.high);
  bool steady = start.kind == MOTE_FORMULA_NUMBER && mote_formula_is(end, start.low);
  if (steady || size <= least || (!d->starling && number(d, "finishParticleSize") == -1)) {
    mote_draft_size(d->draft, mote_formula_clamp(im, start, least, INFINITY),
                    mote_formula_number(1));
    return;
  }
  start = mote_formula_clamp(im, mote_formula_scale(im, start, 1 / size), least / size, INFINITY);
  end = mote_formula_clamp(im, mote_formula_scale(im, end, 1 / size), least / size, INFINITY);
  mote_draft_size(d->draft, mote_formula_number(size), mote_formula_number(1));
  mote_draft_set(d->draft, "size_over_life", "%s", mote_formula_ramp_json(im, start, end));
}

typedef struct blend_rule {
  const char *blend;
  int source, destination;
  bool ignores_alpha;
} blend_rule;

/* clang-format off */
static const blend_rule blend_rules[] = {
    {"alpha", SRC_ALPHA, INV_SRC_ALPHA, false},    {"alpha", ONE, INV_SRC_ALPHA, false},
    {"additive", SRC_ALPHA, ONE, false},           {"additive", ONE, ONE, true},
    {"screen", INV_DST_COLOR, ONE, true},          {"screen", ONE, INV_SRC_COLOR, true},
    {"multiply", DST_COLOR, INV_SRC_ALPHA, false}, {"multiply", DST_COLOR, ZERO, true},
    {"multiply", ZERO, SRC_COLOR, true},           {"opaque", ONE, ZERO, true}};
/* clang-format on */

static int on_opaque_screen(int factor) {
  return factor == DST_ALPHA ? ONE : factor == INV_DST_ALPHA ? ZERO : factor;
}

static blend_rule choose_blend(const designer *d) {
  bool additive = number(d, "blendAdditive") != 0;
  int source = (int)mote_datum_number(d->im, d->root, "blendFuncSource", SRC_ALPHA);
  int destination = (int)mote_datum_number(d->im, d->root, "blendFuncDestination",
                                           additive ? ONE : INV_SRC_ALPHA);
  int from = on_opaque_screen(source), to = on_opaque_screen(destination);
  blend_rule rule = {"alpha", 0, 0, false};
  if (to == ONE || to == INV_SRC_COLOR) {
    rule.blend = to == ONE ? "additive" : "screen";
  } else if (from == DST_COLOR || from == ZERO) {
    rule.blend = "multiply";
  }
  const char *caveat = "is the nearest";
  for (size_t i = 0; i < MOTE_COUNT_OF(blend_rules); i++) {
    if (blend_rules[i].source == from && blend_rules[i].destination == to) {
      rule = blend_rules[i];
      caveat = from == source && to == destination ? NULL : "is the same on an opaque screen";
    }
  }
  if (caveat) {
    mote_report_add(d->im->report, MOTE_CODE_IMPORT_APPROXIMATE, place(d, "blendFuncSource"),
                    "no blend has the factors %d and %d; \"%s\" %s", source, destination,
                    rule.blend, caveat);
  }
  return rule;
}

static mote_formula channel(const designer *d, const char *end, int index) {
  static const char *const names[] = {"Red", "Green", "Blue", "Alpha"};
  return varied_by(d, mote_importer_printf(d->im, "%sColor%s", end, names[index]),
                   mote_importer_printf(d->im, "%sColorVariance%s", end, names[index]), 1);
}

static bool overshoots(mote_formula formula) { return formula.low < -0.05 || formula.high > 1.05; }

static const char *rgb_json(mote_importer *im, const mote_formula rgb[3]) {
  const char *parts[3];
  double values[3];
  bool fixed = true;
  for (int i = 0; i < 3; i++) {
    mote_formula part = mote_formula_clamp(im, rgb[i], 0, 1);
    parts[i] = mote_formula_json(im, part);
    values[i] = part.low;
    fixed &= part.kind == MOTE_FORMULA_NUMBER;
  }
  return fixed ? mote_import_color(im, values, 1)
               : mote_importer_printf(im, "[%s, %s, %s]", parts[0], parts[1], parts[2]);
}

static void convert_alpha(const designer *d, mote_formula start, mote_formula end) {
  mote_importer *im = d->im;
  mote_formula life = mote_formula_atom("life", 0, 1);
  if (d->starling && (overshoots(start) || overshoots(end))) {
    mote_draft_curve(d->draft, "alpha_over_life",
                     mote_formula_clamp(im, mote_formula_mix(im, start, end, life), 0, 1), 1);
    return;
  }
  start = mote_formula_clamp(im, start, 0, 1);
  end = mote_formula_clamp(im, end, 0, 1);
  if (start.kind == MOTE_FORMULA_NUMBER && mote_formula_is(end, start.low)) {
    mote_draft_curve(d->draft, "alpha_over_life", start, 1);
  } else {
    mote_draft_set(d->draft, "alpha_over_life", "%s", mote_formula_ramp_json(im, start, end));
  }
}

/* Cocos2d clamps each end of a colour's path; Starling clamps along the way. */
static void convert_color(const designer *d) {
  mote_importer *im = d->im;
  mote_formula start[3], end[3];
  bool late_clamp = false;
  d->draft->dark = true;
  for (int i = 0; i < 3; i++) {
    start[i] = channel(d, "start", i);
    end[i] = channel(d, "finish", i);
    late_clamp |= d->starling && (overshoots(start[i]) || overshoots(end[i]));
    d->draft->dark &= start[i].high < 0.25 && end[i].high < 0.25;
  }
  const char *first = rgb_json(im, start), *last = rgb_json(im, end);
  if (late_clamp) {
    for (int i = 0; i < 3; i++) {
      start[i] = mote_formula_mix(im, start[i], end[i], mote_formula_atom("life", 0, 1));
    }
    mote_draft_set(d->draft, "color_over_life", "[[0, %s]]", rgb_json(im, start));
  } else if (*first != '"' || *last != '"') {
    mote_draft_set(d->draft, "color_over_life", "[[0, %s], [1, %s]]", first, last);
  } else if (strcmp(first, last) != 0) {
    mote_draft_set(d->draft, "color_over_life", "[%s, %s]", first, last);
  } else {
    mote_draft_set(d->draft, "color", "%s", first);
  }

  blend_rule rule = choose_blend(d);
  mote_draft_blend(d->draft, rule.blend, "newest_on_top");
  mote_formula start_alpha = channel(d, "start", 3), end_alpha = channel(d, "finish", 3);
  if (!rule.ignores_alpha) {
    convert_alpha(d, start_alpha, end_alpha);
  } else if (start_alpha.low < 1 || end_alpha.low < 1) {
    mote_report_add(
        im->report, MOTE_CODE_IMPORT_DROPPED, place(d, "startColorAlpha"),
        "the particles' alpha is left out, as these blend factors take no notice of it");
  }
}

static mote_picture *find_texture(const designer *d) {
  mote_importer *im = d->im;
  const char *name = mote_datum_text(d->root, "textureFileName");
  const char *embedded = mote_datum_text(d->root, "textureImageData");
  bool has_data = embedded[strspn(embedded, " \t\r\n")];
  mote_picture *picture = mote_picture_find(im, name, place(d, "textureFileName"), has_data);
  if (picture || !has_data) {
    return picture;
  }
  /* Embedded images mostly have the editor's default name, which tells a reader nothing. */
  const char *why = "";
  picture = mote_picture_unpack(im, mote_path_name(im->source->path), embedded, &why);
  if (!picture) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_TEXTURE, place(d, "textureImageData"),
                    "the embedded texture cannot be read: %s", why);
  }
  return picture;
}

static void convert_texture(const designer *d) {
  mote_importer *im = d->im;
  mote_pictures pictures = {0};
  mote_span span = place(d, "textureFileName");
  mote_datum_skip(mote_datum_get(d->root, "textureImageData"));
  if (!mote_pictures_add_given(im, &pictures)) {
    pictures.items[0] = find_texture(d);
    pictures.count = pictures.items[0] != NULL;
  }
  mote_pictures_ensure(im, &pictures, mote_datum_text(d->root, "textureFileName"), span);
  mote_pictures_write_files(d->draft, &pictures, NULL);
  if (d->starling) {
    double aspect = (double)pictures.items[0]->height / pictures.items[0]->width;
    mote_draft_value(d->draft, "aspect", mote_formula_number(aspect), 1);
  }
}

/* Editors write the settings of both modes, and names that only they use. */
static void skip_idle_settings(const designer *d) {
  static const char *const keys[] = {
      "sourcePositionVariancex", "sourcePositionVariancey", "speed", "speedVariance", "gravityx",
      "gravityy", "radialAcceleration", "radialAccelVariance", "tangentialAcceleration",
      "tangentialAccelVariance", "maxRadius", "maxRadiusVariance", "minRadius", "minRadiusVariance",
      "rotatePerSecond", "rotatePerSecondVariance",
      /* The editors' own, which no player reads. */
      "configName", "metaData", "sourcePositionx", "sourcePositiony", "yCoordFlipped",
      "absolutePosition"};
  for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
    mote_datum_skip(mote_datum_get(d->root, keys[i]));
  }
}

bool mote_designer_recognise(mote_datum *root) {
  return mote_datum_get(root, "particleLifespan") ||
         (mote_datum_get(root, "maxParticles") && mote_datum_get(root, "startParticleSize"));
}

void mote_designer_convert(mote_importer *im, mote_datum *root, bool pex) {
  designer d = {im, root, mote_draft_create(im, ""), pex, mote_importer_unit(im), 1, 1};
  d.up = pex && !im->options->pex_y_up ? -1 : 1;
  d.flipped = !pex && number(&d, "yCoordFlipped") < 0 ? -1 : 1;
  im->tool = "Particle Designer";
  mote_designer_convert_release(d.draft, root, pex);
  convert_motion(&d);
  convert_size(&d);
  convert_color(&d);
  convert_texture(&d);
  skip_idle_settings(&d);
}

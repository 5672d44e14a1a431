/* PixiJS emitters, as library 5 plays them. Y and every angle change sign on the way. */
#include "import/pixi.h"

#include "base/number.h"
#include "import/readers.h"

#include <math.h>
#include <string.h>

enum { MOST_CHAIN_POINTS = 100, MOST_LINE_POINTS = 256 };

static double setting(const mote_pixi *p, const char *key, double fallback) {
  double value = mote_datum_number(p->im, p->root, key, 0);
  return value > 0 ? value : fallback;
}

static mote_span place(const mote_pixi *p, const char *key) {
  return mote_datum_span(p->im, mote_datum_get(p->root, key));
}

/* The library counts down by subtraction, so rounding decides whether there is a last wave. */
static double count_waves(double duration, double period) {
  if (duration / period > 1e6) {
    return ceil(duration / period) - 1;
  }
  double waves = 0;
  while ((duration -= period) > 0) {
    waves++;
  }
  return waves;
}

static void convert_waves(const mote_pixi *p, mote_draft *draft, double period, double waves) {
  mote_importer *im = p->im;
  double size = ceil(setting(p, "particlesPerWave", 1));
  double chance = fmin(setting(p, "spawnChance", 1), 1);
  if (size == 1 && chance == 1 && waves > 1) {
    mote_draft_stream(draft, 1 / period, waves);
    return;
  }
  mote_formula count = mote_formula_number(size);
  if (size > 1 && chance < 1) {
    double reach = fmin(sqrt(3 * size * chance * (1 - chance)), size * fmin(chance, 1 - chance));
    count = mote_formula_around(size * chance, reach);
    mote_report_add(im->report, MOTE_CODE_IMPORT_APPROXIMATE, place(p, "spawnChance"),
                    "a chance for each particle becomes a random count for each wave");
  }
  mote_text burst = mote_importer_text(im);
  mote_text_printf(&burst, "\"count\": %s", mote_formula_json(im, count));
  if (waves > 1) {
    mote_text_printf(&burst, ", \"every\": %s", mote_number_rounded(period, 6).text);
  }
  if (waves > 1 && waves < INFINITY) {
    mote_text_printf(&burst, ", \"times\": %s", mote_import_number(im, waves));
  }
  if (size == 1 && chance < 1) {
    mote_text_printf(&burst, ", \"chance\": %s", mote_import_number(im, chance));
  }
  mote_draft_set(draft, "bursts", "[{%s}]", mote_importer_string(im, &burst));
}

static void convert_release(const mote_pixi *p, mote_draft *draft) {
  mote_importer *im = p->im;
  double period = fmax(setting(p, "frequency", 1), 1e-7),
         duration = setting(p, "emitterLifetime", 0);
  double waves = duration > 0 ? count_waves(duration, period) : INFINITY;
  if (waves < 1) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_APPROXIMATE, place(p, "emitterLifetime"),
                    "the emitter ends before its first wave, and would show nothing; one is kept");
  }
  convert_waves(p, draft, period, waves);
  mote_draft_count(draft, "max_particles", ceil(setting(p, "maxParticles", 1000)),
                   place(p, "maxParticles"));
  if (mote_datum_number(im, p->root, "emit", 1) == 0) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED, place(p, "emit"),
                    "\"emit\" is left out: an effect starts when the game plays it");
  }
  mote_datum_skip(mote_datum_get(p->root, "autoUpdate"));
  mote_datum *position = mote_datum_get(p->root, "pos");
  double unit = mote_importer_unit(im);
  mote_draft_vector(draft, "position",
                    mote_formula_number(mote_datum_number(im, position, "x", 0) * unit),
                    mote_formula_number(mote_datum_number(im, position, "y", 0) * -unit));
}

typedef struct chain_point {
  double at[2];
  double along; /* from the first point, not counting jumps between chains */
} chain_point;

/* Gives the number of points, which is past MOST_LINE_POINTS if some did not fit. */
static int read_chains(const mote_pixi *p, chain_point *points, bool *jumps) {
  mote_datum *data = p->spawn_data;
  bool nested = data && data->first && data->first->kind == MOTE_DATUM_LIST;
  double unit = mote_importer_unit(p->im);
  int count = 0;
  for (mote_datum *chain = nested ? data->first : data; chain;
       chain = nested ? chain->next : NULL) {
    for (mote_datum *item = chain->first; item; item = item->next, count++) {
      chain_point point = {{mote_datum_number(p->im, item, "x", 0) * unit,
                            mote_datum_number(p->im, item, "y", 0) * -unit},
                           0};
      if (count >= MOST_LINE_POINTS) {
        continue;
      }
      const chain_point *last = count ? &points[count - 1] : &point;
      double length = hypot(point.at[0] - last->at[0], point.at[1] - last->at[1]);
      bool jump = item == chain->first && length > 0;
      *jumps |= jump;
      point.along = last->along + (jump ? 0 : length);
      points[count] = point;
    }
  }
  return count;
}

/* A line has no gaps, so separate chains become a curve with a sudden step at each gap. */
static mote_formula chain_coordinate(mote_importer *im, const chain_point *points, int count,
                                     int axis) {
  mote_text text = mote_importer_text(im);
  mote_text_add(&text, "curve(along");
  for (int i = 0; i < count; i++) {
    int along = (int)(points[i].along / points[count - 1].along * (100000 - count + 1)) + i;
    mote_text_printf(&text, ", %d, %s", along, mote_import_number(im, points[i].at[axis]));
  }
  mote_text_add_char(&text, ')');
  return mote_formula_atom(mote_importer_string(im, &text), -MOTE_IMPORT_HUGE, MOTE_IMPORT_HUGE);
}

static void convert_chains(const mote_pixi *p, mote_draft *draft) {
  mote_importer *im = p->im;
  chain_point *points = MOTE_IMPORTER_NEW(im, chain_point, MOST_LINE_POINTS);
  bool jumps = false;
  int count = read_chains(p, points, &jumps), most = jumps ? MOST_CHAIN_POINTS : MOST_LINE_POINTS;
  if (count > most) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED, p->spawn_data->span,
                    "points after the first %d are left out", most);
    count = most;
  }
  if (!count || points[count - 1].along <= 0) {
    mote_draft_vector(draft, "offset", mote_formula_number(points->at[0]),
                      mote_formula_number(points->at[1]));
  } else if (jumps) {
    mote_draft_share(draft, "along", mote_formula_range(0, 100000));
    mote_draft_vector(draft, "offset", chain_coordinate(im, points, count, 0),
                      chain_coordinate(im, points, count, 1));
  } else {
    mote_text list = mote_importer_text(im);
    for (int i = 0; i < count; i++) {
      mote_importer_separate(&list);
      mote_text_add(&list, mote_formula_vector_json(im, mote_formula_number(points[i].at[0]),
                                                    mote_formula_number(points[i].at[1])));
    }
    mote_draft_set(draft, "shape", "{\"type\": \"line\", \"points\": [%s]}",
                   mote_importer_string(im, &list));
  }
}

/* Sets the birth place, and gives the angle that it adds to the heading. */
static mote_formula convert_spawn(const mote_pixi *p, mote_draft *draft) {
  mote_importer *im = p->im;
  double unit = mote_importer_unit(im);
  mote_formula x = mote_formula_number((p->x + p->width / 2) * unit);
  mote_formula y = mote_formula_number((p->y + p->height / 2) * -unit);
  bool burst = p->spawn == MOTE_PIXI_BURST;
  /* A torus is even in radius and not in area, which is a rim of random radius. */
  mote_formula radius =
      mote_formula_range((burst ? p->radius : p->inner_radius) * unit, p->radius * unit);
  mote_formula angle = mote_formula_range(0, burst || p->spawn_turns ? 360 : 0);
  if (burst && p->burst_spacing != 0) {
    mote_formula index = mote_formula_atom("burst_index", 0, setting(p, "particlesPerWave", 1) - 1);
    index = index.high >= 1 ? index : mote_formula_number(0);
    angle = mote_formula_add(im, mote_formula_number(-p->burst_start),
                             mote_formula_scale(im, index, -p->burst_spacing));
  }
  if (p->spawn == MOTE_PIXI_RECT) {
    mote_draft_box(draft, mote_formula_number(p->width * unit),
                   mote_formula_number(p->height * unit));
  } else if (p->spawn == MOTE_PIXI_CHAIN) {
    convert_chains(p, draft);
  } else if (!mote_formula_is(radius, 0) && (burst || p->spawn_turns || radius.low < 0)) {
    mote_formula around = burst ? angle : mote_formula_range(0, 360);
    around = mote_draft_share(draft, "around", around);
    radius = mote_draft_share(draft, "radius", radius);
    x = mote_formula_add(im, x, mote_formula_polar(im, radius, around, 0));
    y = mote_formula_add(im, y, mote_formula_polar(im, radius, around, 1));
    angle = burst || p->spawn_turns ? around : angle;
  } else if (!mote_formula_is(radius, 0)) {
    mote_draft_set(draft, "shape", "{\"type\": \"disc\", \"radius\": %s, \"surface\": true}",
                   mote_formula_json(im, radius));
  }
  mote_draft_vector(draft, "offset", x, y);
  return angle;
}

/* Pixels travelled by `time`, in a life of one second. */
static mote_track_key sample_distance(const void *speed, double time) {
  enum { STEPS = 200 };
  mote_track_key key = {0};
  for (int i = 0; i < STEPS; i++) {
    key.value[0] += mote_track_at(speed, time * (i + 0.5) / STEPS).value[0] * time / STEPS;
  }
  return key;
}

/* The distance travelled as an expression: exact for a speed that changes steadily. */
static mote_formula path_distance(const mote_pixi *p, mote_draft *draft, mote_formula *lifetime) {
  mote_importer *im = p->im;
  const mote_track *speed = &p->speed;
  const mote_track_key *keys = speed->keys;
  if (speed->count == 1 || (speed->count == 2 && keys[0].time == 0 && keys[1].time == 1)) {
    mote_track mean = mote_track_map(im, speed, 0.5, keys[0].value[0] / 2);
    return mote_formula_multiply(im, mote_formula_curve(mean, "life"),
                                 mote_formula_atom("age", 0, 1));
  }
  *lifetime = mote_draft_share(draft, "span", *lifetime);
  return mote_formula_multiply(
      im, *lifetime, mote_formula_curve(mote_track_fit(im, sample_distance, speed), "life"));
}

/* A particle travels along its heading as ever, and the path displaces it sideways. */
static void convert_path(const mote_pixi *p, mote_draft *draft, mote_formula heading,
                         mote_formula factor, mote_formula *lifetime) {
  mote_importer *im = p->im;
  mote_formula distance = mote_formula_multiply(im, factor, path_distance(p, draft, lifetime));
  const char *x_text = mote_importer_printf(im, "(%s)", mote_formula_text(im, distance));
  const char *text = mote_pixi_translate_path(im, p->path, x_text);
  if (!text) {
    return;
  }
  mote_formula side = {MOTE_FORMULA_SUM, -MOTE_IMPORT_HUGE, MOTE_IMPORT_HUGE, .text = text};
  mote_formula normal = mote_formula_add(im, heading, mote_formula_number(-90));
  mote_formula unit = mote_formula_number(mote_importer_unit(im));
  mote_draft_vector_curve(draft, "offset_over_life",
                          mote_formula_multiply(im, mote_formula_polar(im, unit, normal, 0), side),
                          mote_formula_multiply(im, mote_formula_polar(im, unit, normal, 1), side));
}

static void convert_rotation(const mote_pixi *p, mote_draft *draft, mote_formula heading) {
  mote_importer *im = p->im;
  if (p->faces_velocity) {
    mote_draft_set(draft, "angle_over_life", "\"atan2(vy, vx)\"");
    return;
  }
  mote_draft_value(draft, "angle",
                   p->resets_rotation ? mote_formula_number(-p->reset_rotation) : heading, 0);
  mote_draft_value(draft, "spin", mote_formula_scale(im, p->spin, -1), 0);
  mote_draft_curve(
      draft, "angle_over_life",
      mote_formula_scale(im, mote_formula_atom("age^2", 0, 1), -p->spin_acceleration / 2), 0);
}

static void convert_motion(const mote_pixi *p, mote_draft *draft, mote_formula *lifetime) {
  mote_importer *im = p->im;
  double unit = mote_importer_unit(im);
  mote_formula rotation = mote_formula_wrap_angle(im, mote_formula_scale(im, p->rotation, -1));
  mote_formula heading = mote_formula_add(im, convert_spawn(p, draft), rotation);
  mote_formula pace = mote_formula_curve(p->speed, "life"), factor = p->speed_factor;
  if (p->path || (!p->faces_velocity && !p->resets_rotation && !mote_formula_is(pace, 0))) {
    heading = mote_draft_share(draft, "heading", heading);
  }
  if (p->path) {
    factor = mote_draft_share(draft, "speed_factor", factor);
    convert_path(p, draft, heading, factor, lifetime);
  } else if (pace.kind == MOTE_FORMULA_CURVE && (p->speed.keys[0].value[0] == 0 || pace.low < 0)) {
    mote_report_add(
        im->report, MOTE_CODE_IMPORT_APPROXIMATE, place(p, "speed"),
        "the speed follows its curve, though PixiJS loses a particle's heading when its "
        "speed starts at 0 or goes below");
  }
  mote_draft_travel(draft, heading, mote_formula_scale(im, factor, unit), pace);
  mote_draft_gravity(draft, p->acceleration[0] * unit, p->acceleration[1] * -unit);
  mote_draft_value(draft, "max_speed", mote_formula_number(fmax(p->max_speed, 0) * unit), 0);
  convert_rotation(p, draft, heading);
}

static const char *choose_blend(const mote_pixi *p) {
  static const char *const names[][2] = {
      {"", "alpha"},        {"normal", "alpha"},      {"normal_npm", "alpha"},
      {"add", "additive"},  {"add_npm", "additive"},  {"multiply", "multiply"},
      {"screen", "screen"}, {"screen_npm", "screen"}, {"none", "opaque"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    if (mote_equal_ignoring_case(p->blend ? p->blend->text : "", names[i][0])) {
      return names[i][1];
    }
  }
  mote_report_add(p->im->report, MOTE_CODE_IMPORT_APPROXIMATE, mote_datum_span(p->im, p->blend),
                  "there is no such blend here, so \"alpha\" stands in");
  return "alpha";
}

bool mote_pixi_recognise(mote_datum *root) {
  const mote_datum *lifetime = mote_datum_get(root, "lifetime");
  return (lifetime && lifetime->kind == MOTE_DATUM_OBJECT) || mote_datum_get(root, "behaviors") ||
         mote_datum_get(root, "spawnType");
}

void mote_pixi_convert(mote_importer *im, mote_datum *root) {
  im->tool = "PixiJS";
  mote_pixi p = mote_pixi_read(im, root);
  mote_draft *draft = mote_draft_create(im, "");
  mote_formula lifetime = p.lifetime;
  convert_release(&p, draft);
  convert_motion(&p, draft, &lifetime);
  mote_formula width = mote_pixi_convert_art(&p, draft, &lifetime);
  width = mote_formula_scale(im, width, mote_importer_unit(im));
  mote_draft_lifetime(draft, lifetime);
  mote_formula growth = mote_formula_curve(p.scale, "life");
  mote_draft_check_size(draft, mote_formula_multiply(im, p.scale_factor, growth),
                        place(&p, "scale"));
  mote_draft_size(draft, mote_formula_multiply(im, p.scale_factor, width), growth);
  mote_draft_color(draft, &p.color, mote_formula_curve(p.alpha, "life"));
  mote_draft_blend(draft, choose_blend(&p),
                   setting(&p, "addAtBack", 0) != 0 ? "oldest_on_top" : "newest_on_top");
}

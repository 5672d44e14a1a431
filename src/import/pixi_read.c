/* Reads the behaviours of a v3 config, and the keys of an old one as library 5 upgrades them. */
#include "import/pixi.h"

#include <math.h>
#include <string.h>

enum { MOST_EASE_SEGMENTS = 256 };

typedef struct ease {
  double (*segments)[3]; /* start, control and end */
  int count;
} ease;

typedef struct eased_track {
  mote_track track;
  ease eases[2]; /* the emitter's, then the curve's own */
  bool plain;    /* a blend of two keys, which an ease can overshoot */
} eased_track;

static double number(const mote_pixi *p, mote_datum *object, const char *key, double fallback) {
  return mote_datum_number(p->im, object, key, fallback);
}

static mote_formula range(const mote_pixi *p, mote_datum *object, const char *low,
                          const char *high) {
  return mote_formula_range(number(p, object, low, 0), number(p, object, high, 0));
}

static ease read_ease(const mote_pixi *p, mote_datum *owner) {
  mote_datum *list = mote_datum_get(owner, "ease");
  ease result = {0};
  if (list && (list->kind != MOTE_DATUM_LIST || list->count > MOST_EASE_SEGMENTS)) {
    mote_datum_skip(list);
    mote_report_add(p->im->report, MOTE_CODE_IMPORT_DROPPED, list->span,
                    "this ease is left out: only a list of up to %d segments can be read",
                    MOST_EASE_SEGMENTS);
  } else if (list) {
    result.segments = mote_importer_array(p->im, (size_t)list->count, sizeof *result.segments);
    for (mote_datum *item = list->first; item; item = item->next) {
      double *segment = result.segments[result.count++];
      segment[0] = number(p, item, "s", 0);
      segment[1] = number(p, item, "cp", 0);
      segment[2] = number(p, item, "e", 0);
    }
  }
  return result;
}

static double apply_ease(const ease *e, double time) {
  if (!e->count) {
    return time;
  }
  int index = (int)fmin(fmax(time * e->count, 0), e->count - 1);
  const double *s = e->segments[index];
  double u = time * e->count - index;
  return fmin(fmax((1 - u) * (1 - u) * s[0] + 2 * u * (1 - u) * s[1] + u * u * s[2], -100), 100);
}

static mote_track_key sample_eased(const void *user, double time) {
  const eased_track *eased = user;
  time = apply_ease(&eased->eases[1], apply_ease(&eased->eases[0], time));
  if (!eased->plain) {
    return mote_track_at(&eased->track, time);
  }
  mote_track_key key = eased->track.keys[0];
  for (int i = 0; i < 3; i++) {
    key.value[i] += (eased->track.keys[1].value[i] - key.value[i]) * time;
  }
  return key;
}

static void read_color(const mote_pixi *p, const mote_datum *datum, double rgb[3]) {
  const char *text = datum->text;
  text += *text == '#' ? 1 : mote_starts_with(text, "0x") ? 2 : 0;
  size_t length = strlen(text);
  unsigned color = 0;
  if (datum->kind == MOTE_DATUM_NUMBER && datum->number >= 0 && datum->number <= 0xffffff) {
    color = (unsigned)datum->number;
  } else if ((length != 3 && length != 6 && length != 8) ||
             strspn(text, "0123456789abcdefABCDEF") != length) {
    mote_importer_fail(p->im, MOTE_CODE_IMPORT_DAMAGED, datum->span,
                       "a colour must be six hex digits, such as \"ff8800\"");
  }
  for (size_t i = 0; i < length; i++) {
    unsigned digit = (unsigned)mote_hex_value(text[i]);
    color = length == 3 ? color << 8 | digit * 17 : color << 4 | digit;
  }
  for (int i = 0; i < 3; i++) {
    rgb[i] = (color >> (16 - 8 * i) & 255) / 255.0;
  }
}

static void read_key(const mote_pixi *p, mote_datum *owner, const char *name, bool color,
                     mote_track_key *key) {
  const mote_datum *value = mote_datum_get(owner, name);
  if (!value) {
    value = mote_datum_need(p->im, owner, name, MOTE_DATUM_NUMBER);
  }
  if (color) {
    read_color(p, value, key->value);
  } else {
    key->value[0] = mote_datum_value(p->im, value, 0);
  }
}

static mote_track read_keys(const mote_pixi *p, mote_datum *curve, bool color) {
  if (!mote_datum_get(curve, "list")) {
    mote_track track = mote_track_create(p->im, 2);
    read_key(p, curve, "start", color, &track.keys[0]);
    read_key(p, curve, mote_datum_get(curve, "end") ? "end" : "start", color, &track.keys[1]);
    track.keys[1].time = 1;
    return track;
  }
  mote_datum *list = mote_datum_need(p->im, curve, "list", MOTE_DATUM_LIST);
  if (!list->count) {
    mote_importer_fail(p->im, MOTE_CODE_IMPORT_DAMAGED, list->span, "a curve needs a key at least");
  }
  mote_track track = mote_track_create(p->im, list->count);
  mote_track_key *key = track.keys;
  for (mote_datum *item = list->first; item; item = item->next, key++) {
    key->time = number(p, item, "time", 0);
    read_key(p, item, "value", color, key);
  }
  track.stepped = number(p, curve, "isStepped", 0) != 0;
  return track;
}

static mote_track read_curve(const mote_pixi *p, mote_datum *owner, const char *name) {
  mote_datum *curve = mote_datum_need(p->im, owner, name, MOTE_DATUM_OBJECT);
  eased_track eased = {read_keys(p, curve, !strcmp(name, "color")),
                       {read_ease(p, p->root), read_ease(p, curve)},
                       false};
  mote_track *track = &eased.track;
  if (track->count > 1 && track->keys[1].time >= 1) {
    eased.plain = true;
    *track = (mote_track){track->keys, 2, false};
    track->keys[0].time = 0;
    track->keys[1].time = 1;
  }
  if (eased.eases[0].count || eased.eases[1].count) {
    return mote_track_fit(p->im, sample_eased, &eased);
  }
  return mote_track_tidy(p->im, *track, curve->span);
}

static void read_torus(mote_pixi *p, mote_datum *data, const char *outer, const char *inner) {
  p->spawn = MOTE_PIXI_TORUS;
  p->x = number(p, data, "x", 0);
  p->y = number(p, data, "y", 0);
  p->radius = number(p, data, outer, 0);
  p->inner_radius = number(p, data, inner, 0);
}

static void read_rect(mote_pixi *p, mote_datum *data) {
  p->spawn = MOTE_PIXI_RECT;
  p->x = number(p, data, "x", 0);
  p->y = number(p, data, "y", 0);
  p->width = number(p, data, "w", 0);
  p->height = number(p, data, "h", 0);
}

static void report_unknown(const mote_pixi *p, mote_datum *owner, const char *key,
                           const char *what) {
  mote_datum *type = mote_datum_get(owner, key);
  mote_report_add(p->im->report, MOTE_CODE_IMPORT_DROPPED, type ? type->span : owner->span,
                  "the %s \"%.60s\" is left out: it is not one of the library's own", what,
                  mote_datum_text(owner, key));
}

static bool read_spawn_behavior(mote_pixi *p, const char *type, mote_datum *config) {
  const char *shape = strcmp(type, "spawnShape") ? NULL : mote_datum_text(config, "type");
  if (!strcmp(type, "spawnBurst")) {
    p->spawn = MOTE_PIXI_BURST;
    p->burst_start = number(p, config, "start", 0);
    p->burst_spacing = number(p, config, "spacing", 0);
    p->radius = number(p, config, "distance", 0);
  } else if (!shape || !config) {
    return !strcmp(type, "spawnPoint");
  } else if (!strcmp(shape, "rect")) {
    read_rect(p, mote_datum_get(config, "data"));
  } else if (!strcmp(shape, "torus") || !strcmp(shape, "circle")) {
    read_torus(p, mote_datum_get(config, "data"), "radius", "innerRadius");
    p->spawn_turns = number(p, mote_datum_get(config, "data"), "affectRotation", 0) != 0;
  } else if (!strcmp(shape, "polygonalChain")) {
    p->spawn = MOTE_PIXI_CHAIN;
    p->spawn_data = mote_datum_get(config, "data");
  } else {
    report_unknown(p, config, "type", "shape");
    mote_datum_skip(config);
  }
  return true;
}

static void read_acceleration(mote_pixi *p, mote_datum *owner, const char *key) {
  p->acceleration[0] = number(p, mote_datum_get(owner, key), "x", 0);
  p->acceleration[1] = number(p, mote_datum_get(owner, key), "y", 0);
  p->max_speed = number(p, owner, "maxSpeed", 0);
}

static bool read_motion_behavior(mote_pixi *p, const char *type, mote_datum *config) {
  if (!strcmp(type, "moveSpeed") || !strcmp(type, "movePath")) {
    p->speed = read_curve(p, config, "speed");
    p->speed_factor = mote_formula_range(number(p, config, "minMult", 1), 1);
    p->path = strcmp(type, "movePath") ? NULL : mote_datum_get(config, "path");
  } else if (!strcmp(type, "moveSpeedStatic")) {
    p->speed = mote_track_constant(p->im, 1);
    p->speed_factor = range(p, config, "min", "max");
  } else if (!strcmp(type, "moveAcceleration")) {
    p->speed = mote_track_constant(p->im, 1);
    p->speed_factor = range(p, config, "minStart", "maxStart");
    p->faces_velocity = number(p, config, "rotate", 0) != 0;
    read_acceleration(p, config, "accel");
  } else if (!strcmp(type, "rotation")) {
    p->rotation = mote_formula_add(p->im, p->rotation, range(p, config, "minStart", "maxStart"));
    p->spin = range(p, config, "minSpeed", "maxSpeed");
    p->spin_acceleration = number(p, config, "accel", 0);
  } else if (!strcmp(type, "rotationStatic")) {
    p->rotation = mote_formula_add(p->im, p->rotation, range(p, config, "min", "max"));
  } else if (!strcmp(type, "noRotation")) {
    p->resets_rotation = true;
    p->reset_rotation = number(p, config, "rotation", 0);
  } else {
    return false;
  }
  return true;
}

static bool read_look_behavior(mote_pixi *p, const char *type, mote_datum *config) {
  if (!strcmp(type, "alpha")) {
    p->alpha = read_curve(p, config, "alpha");
  } else if (!strcmp(type, "alphaStatic")) {
    p->alpha = mote_track_constant(p->im, number(p, config, "alpha", 1));
  } else if (!strcmp(type, "color")) {
    p->color = read_curve(p, config, "color");
  } else if (!strcmp(type, "colorStatic")) {
    p->color = mote_track_create(p->im, 1);
    read_key(p, config, "color", true, p->color.keys);
  } else if (!strcmp(type, "scale")) {
    p->scale = read_curve(p, config, "scale");
    p->scale_factor = mote_formula_range(number(p, config, "minMult", 1), 1);
  } else if (!strcmp(type, "scaleStatic")) {
    p->scale = mote_track_constant(p->im, 1);
    p->scale_factor = range(p, config, "min", "max");
  } else if (!strcmp(type, "blendMode")) {
    p->blend = mote_datum_get(config, "blendMode");
  } else {
    return false;
  }
  return true;
}

static bool read_art_behavior(mote_pixi *p, const char *type, mote_datum *config) {
  static const struct {
    const char *type, *key;
    mote_pixi_art art;
  } kinds[] = {{"textureSingle", "texture", MOTE_PIXI_RANDOM},
               {"textureRandom", "textures", MOTE_PIXI_RANDOM},
               {"textureOrdered", "textures", MOTE_PIXI_ORDERED},
               {"animatedSingle", "anim", MOTE_PIXI_ANIMATED},
               {"animatedRandom", "anims", MOTE_PIXI_ANIMATED}};
  for (size_t i = 0; i < MOTE_COUNT_OF(kinds); i++) {
    if (!strcmp(type, kinds[i].type)) {
      p->art = kinds[i].art;
      p->textures = mote_datum_get(config, kinds[i].key);
      return true;
    }
  }
  return false;
}

static void read_behaviors(mote_pixi *p) {
  mote_datum *list = mote_datum_need(p->im, p->root, "behaviors", MOTE_DATUM_LIST);
  if (list->count > 64) {
    mote_importer_fail(p->im, MOTE_CODE_LIMIT, list->span, "more than the limit of 64 behaviours");
  }
  bool moves = false;
  for (mote_datum *behavior = list->first; behavior; behavior = behavior->next) {
    const char *type = mote_datum_text(behavior, "type");
    mote_datum *config = mote_datum_get(behavior, "config");
    if (moves && mote_starts_with(type, "move")) {
      mote_report_add(p->im->report, MOTE_CODE_IMPORT_DROPPED, behavior->span,
                      "a second movement behaviour is left out");
      mote_datum_skip(behavior);
    } else if (read_motion_behavior(p, type, config)) {
      moves |= mote_starts_with(type, "move");
    } else if (!read_spawn_behavior(p, type, config) && !read_look_behavior(p, type, config) &&
               !read_art_behavior(p, type, config)) {
      report_unknown(p, behavior, "type", "behaviour");
      mote_datum_skip(behavior);
    }
  }
}

static void read_old_spawn(mote_pixi *p) {
  static const char *const keys[] = {"spawnRect", "spawnCircle", "spawnPolygon", "angleStart",
                                     "particleSpacing"};
  mote_datum *root = p->root;
  const char *type = mote_datum_text(root, "spawnType");
  if (!strcmp(type, "rect")) {
    read_rect(p, mote_datum_get(root, "spawnRect"));
  } else if (!strcmp(type, "circle") || !strcmp(type, "ring")) {
    read_torus(p, mote_datum_get(root, "spawnCircle"), "r", "minR");
    p->spawn_turns = !strcmp(type, "ring");
    p->inner_radius = p->spawn_turns ? p->inner_radius : 0;
  } else if (!strcmp(type, "polygonalChain")) {
    p->spawn = MOTE_PIXI_CHAIN;
    p->spawn_data = mote_datum_get(root, "spawnPolygon");
  } else if (!strcmp(type, "burst")) {
    p->spawn = MOTE_PIXI_BURST;
    p->burst_start = number(p, root, "angleStart", 0);
    p->burst_spacing = number(p, root, "particleSpacing", 0);
  } else if (*type && strcmp(type, "point") != 0) {
    report_unknown(p, root, "spawnType", "spawn type");
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
    mote_datum_skip(mote_datum_get(root, keys[i]));
  }
}

static void read_old_curve(mote_pixi *p, const char *name, mote_track *track) {
  if (mote_datum_get(p->root, name)) {
    *track = read_curve(p, p->root, name);
  }
}

/* Inside the curve while that is a start and an end, and at the top once it is a list. */
static mote_formula read_old_factor(mote_pixi *p, const char *name, const char *key) {
  mote_datum *curve = mote_datum_get(p->root, name);
  return mote_formula_range(number(p, mote_datum_get(curve, "list") ? p->root : curve, key, 1), 1);
}

static void read_old_form(mote_pixi *p) {
  mote_datum *root = p->root;
  mote_datum_skip(mote_datum_get(root, "angle")); /* the editor's; the library never reads it */
  read_old_curve(p, "alpha", &p->alpha);
  read_old_curve(p, "color", &p->color);
  read_old_curve(p, "scale", &p->scale);
  read_old_curve(p, "speed", &p->speed);
  p->scale_factor = read_old_factor(p, "scale", "minimumScaleMultiplier");
  p->speed_factor = read_old_factor(p, "speed", "minimumSpeedMultiplier");
  p->rotation = range(p, mote_datum_get(root, "startRotation"), "min", "max");
  p->spin = range(p, mote_datum_get(root, "rotationSpeed"), "min", "max");
  p->spin_acceleration = number(p, root, "rotationAcceleration", 0);
  p->resets_rotation = number(p, root, "noRotation", 0) != 0;
  read_acceleration(p, root, "acceleration");
  if (p->acceleration[0] != 0 || p->acceleration[1] != 0) {
    p->speed.count = 1;
    p->faces_velocity = !p->resets_rotation;
  } else {
    p->max_speed = 0;
    p->path = mote_datum_get(mote_datum_get(root, "extraData"), "path");
  }
  p->blend = mote_datum_get(root, "blendMode");
  p->art = number(p, root, "orderedArt", 0) != 0 ? MOTE_PIXI_ORDERED : MOTE_PIXI_RANDOM;
  read_old_spawn(p);
}

mote_pixi mote_pixi_read(mote_importer *im, mote_datum *root) {
  mote_pixi p = {.im = im, .root = root};
  p.alpha = p.color = p.scale = mote_track_constant(im, 1);
  p.speed = mote_track_constant(im, 0);
  p.scale_factor = p.speed_factor = mote_formula_number(1);
  mote_formula life =
      range(&p, mote_datum_need(im, root, "lifetime", MOTE_DATUM_OBJECT), "min", "max");
  p.lifetime = mote_formula_clamp(im, life, MOTE_DRAFT_INSTANT, INFINITY);
  read_ease(&p, root);
  if (mote_datum_get(root, "behaviors")) {
    read_behaviors(&p);
  } else {
    read_old_form(&p);
  }
  return p;
}

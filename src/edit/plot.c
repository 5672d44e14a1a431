#include "edit/plot.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/number.h"
#include "edit/keyframes.h"
#include "edit/rebind.h"
#include "edit/values.h"
#include "effect/expr/functions.h"
#include "effect/vocabulary.h"
#include "os/heap.h"
#include "sim/pass.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENDLESS_LIFE 10.0 /* seconds that are shown of a life without end */

enum { MOST_VARS_READ = 256 }; /* vars that each name another twice would otherwise never end */

typedef struct plotter {
  const mote_key_place *place;
  const mote_field *field;
  const float *params;
  mote_plot *plot;
  mote_arena arena;
  mote_expr_builder builder;
  int vars_read;
  bool at_birth; /* a var or the lifetime is being read, for which `time` is 0 */
} plotter;

/* What belongs to a point of a surface, with a middling value. */
static const struct {
  const char *name;
  double value;
} point_values[] = {{"u", 0.5}, {"v", 0.5}, {"fresnel", 0.5}, {"px", 0},
                    {"py", 0},  {"pz", 0},  {"gap", 1},       {"base", 0.5}};

static const mote_expr *parse(plotter *p, const char *text, uint32_t salt);

static bool hold(plotter *p, const char *name, double value, mote_expr_symbol *symbol) {
  char *held = p->plot->held;
  const char *note = mote_keep_format(&p->arena, ", %s = %s", name, mote_number_double(value).text);
  size_t length = strlen(held);
  if (!strstr(mote_keep_format(&p->arena, ", %s", held), note)) {
    snprintf(held + length, sizeof p->plot->held - length, "%s", note + (length ? 0 : 2));
  }
  const mote_expr *level = mote_expr_constant(&p->builder, value);
  *symbol = (mote_expr_symbol){{level, level, level, level}, 4, level};
  return true;
}

static const mote_expr *read_value(plotter *p, const cJSON *value, uint32_t salt);

static const mote_expr *read_curve(plotter *p, const cJSON *value, uint32_t salt) {
  mote_keyframes *curve = mote_heap_array(1, sizeof *curve);
  mote_expr_key *keys = MOTE_ARENA_NEW(&p->arena, mote_expr_key, MOTE_KEYFRAME_CAPACITY);
  mote_expr_ease *eases = MOTE_ARENA_NEW(&p->arena, mote_expr_ease, MOTE_KEYFRAME_CAPACITY);
  const mote_expr *node = NULL;
  if (keys && eases && mote_keyframes_read(value, false, curve)) {
    for (int i = 0; i < curve->count; i++) {
      keys[i] = (mote_expr_key){mote_expr_constant(&p->builder, curve->keys[i].time),
                                read_value(p, curve->keys[i].value, salt)};
      eases[i] = mote_keyframes_ease(curve, i, &p->builder);
    }
    node = mote_expr_eased_curve(&p->builder, parse(p, "life", 0), keys, curve->count, eases);
  }
  free(curve);
  return node;
}

/* A number, a range, an expression or a curve. */
static const mote_expr *read_value(plotter *p, const cJSON *value, uint32_t salt) {
  if (!value || cJSON_IsNumber(value)) {
    return value ? mote_expr_constant(&p->builder, value->valuedouble) : NULL;
  }
  if (cJSON_IsString(value)) {
    return parse(p, value->valuestring, salt);
  }
  if (cJSON_IsObject(value) || cJSON_GetArraySize(value) != 2 || cJSON_IsArray(value->child)) {
    return read_curve(p, value, salt);
  }
  return mote_expr_mix(&p->builder, read_value(p, value->child, salt),
                       read_value(p, value->child->next, salt),
                       mote_expr_random(&p->builder, mote_hash(salt)));
}

static const mote_expr *read_item(plotter *p, const mote_item *item, bool at_birth) {
  if (p->vars_read++ >= MOST_VARS_READ) {
    return NULL;
  }
  mote_text text = {0};
  mote_item_json(item, &text);
  const char *json = mote_rebind(&p->arena, p->place->document, item, mote_keep(&p->arena, &text));
  bool outer = p->at_birth;
  p->at_birth = at_birth;
  const mote_expr *node =
      read_value(p, mote_value_parse(&p->arena, json), mote_hash_text(0, item->key));
  p->at_birth = outer;
  return node;
}

static const mote_expr *read_age(plotter *p) {
  const mote_item *item = mote_item_get(p->place->node, "lifetime");
  const mote_expr *lifetime =
      mote_expr_constant(&p->builder, mote_node_field("lifetime", false)->initial[0]);
  if (mote_item_is_word(item, "forever")) {
    mote_expr_symbol held;
    hold(p, "lifetime", ENDLESS_LIFE, &held);
    lifetime = held.alone;
  } else if (item) {
    lifetime = read_item(p, item, true);
  }
  return mote_expr_mul(&p->builder, mote_expr_input(&p->builder, MOTE_INPUT_LIFE), lifetime);
}

static bool resolve_param(plotter *p, const char *name, mote_expr_symbol *symbol) {
  const mote_effect *effect = p->place->document->effect;
  for (int i = 0; i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    if (strcmp(param->name, name) == 0) {
      const float *values = p->params ? p->params + 4 * i : param->default_value;
      symbol->part_count = mote_param_parts(param);
      for (int part = 0; part < symbol->part_count; part++) {
        symbol->part[part] = mote_expr_constant(&p->builder, values[part]);
      }
      return true;
    }
  }
  return false;
}

/* All but `life` and the seed are replaced, so those are the only columns that the program reads.
 */
static bool resolve_input(plotter *p, const char *name, mote_expr_symbol *symbol) {
  const mote_named_input *named = mote_named_inputs;
  while (named->name && strcmp(named->name, name) != 0) {
    named++;
  }
  if (!named->name || !(mote_when_allows(p->field->when) & MOTE_READS(named->input))) {
    return false;
  }
  bool is_life = named->input == MOTE_INPUT_LIFE, is_age = named->input == MOTE_INPUT_AGE;
  p->plot->follows_life |= is_life || is_age;
  bool is_clock =
      named->input == MOTE_INPUT_TIME && p->field->when != MOTE_WHEN_LENGTH && !p->at_birth;
  if (is_life || is_age || is_clock) {
    symbol->part[0] = is_life ? mote_expr_input(&p->builder, MOTE_INPUT_LIFE) : read_age(p);
    return true;
  }
  return hold(p, name, named->input == MOTE_INPUT_BURST_COUNT, symbol);
}

static bool resolve(void *user, const char *name, mote_expr_symbol *symbol) {
  plotter *p = user;
  bool of_pixels = p->field->when == MOTE_WHEN_PIXEL && !p->at_birth;
  const mote_item *material = of_pixels ? p->place->material : NULL;
  if (mote_item_get(mote_item_get(material, "layers"), name)) {
    return hold(p, name, 0.5, symbol);
  }
  const mote_item *var = mote_item_get(mote_item_get(material, "vars"), name);
  var = var ? var : mote_item_get(mote_item_get(p->place->node, "vars"), name);
  if (var) {
    symbol->part[0] = read_item(p, var, var->parent->parent == p->place->node);
    return true;
  }
  if (resolve_param(p, name, symbol)) {
    return true;
  }
  for (size_t i = 0; p->field->when >= MOTE_WHEN_VERTEX && i < MOTE_COUNT_OF(point_values); i++) {
    if (strcmp(point_values[i].name, name) == 0) {
      return hold(p, name, point_values[i].value, symbol);
    }
  }
  return resolve_input(p, name, symbol);
}

static const mote_expr *parse(plotter *p, const char *text, uint32_t salt) {
  mote_expr_scope scope = {MOTE_READS(MOTE_INPUT_SEED) | MOTE_READS(MOTE_INPUT_LIFE), salt, p,
                           resolve, NULL};
  mote_expr_error error;
  return mote_expr_parse(&p->builder, text, &scope, &error);
}

/* The kernel reads and writes whole blocks. */
typedef struct columns {
  uint32_t seed[MOTE_BLOCK_SIZE];
  float life[MOTE_BLOCK_SIZE], out[MOTE_BLOCK_SIZE];
  mote_expr_scratch scratch;
} columns;

static void sample(const mote_value *value, mote_plot *plot) {
  columns *block = mote_heap_array(1, sizeof *block);
  mote_varyings varyings = {.seed = block->seed, .input[MOTE_INPUT_LIFE] = block->life};
  plot->particles = value->reads & MOTE_READS(MOTE_INPUT_SEED) ? MOTE_PLOT_PARTICLES : 1;
  plot->low = INFINITY;
  plot->high = -INFINITY;
  for (int particle = 0; particle < plot->particles; particle++) {
    for (int i = 0; i < MOTE_PLOT_SAMPLES; i++) {
      block->seed[i] = mote_hash((uint32_t)particle + 1);
      block->life[i] = (float)i / (MOTE_PLOT_SAMPLES - 1);
    }
    mote_kernels_for(MOTE_SIMD_BEST)
        ->value(value, &(mote_uniforms){0}, &varyings, MOTE_PLOT_SAMPLES, block->out,
                &block->scratch);
    for (int i = 0; i < MOTE_PLOT_SAMPLES; i++) {
      plot->values[particle][i] = block->out[i];
      plot->low = fminf(plot->low, block->out[i]);
      plot->high = fmaxf(plot->high, block->out[i]);
    }
  }
  free(block);
}

static bool plot_json(const mote_key_place *place, const mote_field *field, const cJSON *given,
                      const double limits[2], const float *params, mote_plot *plot) {
  if (!place->document->effect) {
    return false;
  }
  plotter p = {place, field, params, plot, .vars_read = 0};
  p.builder = (mote_expr_builder){.scratch = &p.arena, .output = &p.arena};
  plot->follows_life = false;
  plot->held[0] = '\0';
  const char *json =
      mote_rebind(&p.arena, place->document, mote_item_find(place->document->root, place->path),
                  mote_value_text(&p.arena, given));
  const mote_expr *node = read_value(&p, mote_value_parse(&p.arena, json), 0);
  mote_value value;
  bool compiled = node && mote_expr_compile(&p.builder, node, limits[0], limits[1], false, &value);
  if (compiled) {
    sample(&value, plot);
  }
  mote_arena_destroy(&p.arena);
  return compiled;
}

bool mote_plot_expression(const mote_key_place *place, const mote_field *field, const char *text,
                          const float *params, mote_plot *plot) {
  double limits[2];
  mote_field_limits(field, &limits[0], &limits[1]);
  cJSON string = {.type = cJSON_String, .valuestring = (char *)text};
  return plot_json(place, field, &string, limits, params, plot);
}

bool mote_plot_color(const mote_key_place *place, const mote_field *field, const cJSON *color,
                     const float *params, mote_plot channels[4]) {
  static const cJSON opaque = {.type = cJSON_Number, .valuedouble = 1};
  int count = cJSON_IsArray(color) ? cJSON_GetArraySize(color) : 0;
  bool plotted = count == 3 || count == 4;
  for (int i = 0; plotted && i < 4; i++) {
    const cJSON *channel = i < count ? cJSON_GetArrayItem(color, i) : &opaque;
    plotted = plot_json(place, field, channel, (const double[]){0, 1}, params, &channels[i]);
  }
  return plotted;
}

/* A key of a gradient is never a number, and a channel is never a colour. */
static bool is_channel(const mote_effect *effect, const cJSON *value) {
  const char *text = cJSON_GetStringValue(value);
  for (int i = 0; text && i < effect->param_count; i++) {
    if (strcmp(effect->params[i].name, text) == 0) {
      return mote_param_parts(&effect->params[i]) != 4;
    }
  }
  return text ? text[0] != '#' : cJSON_IsNumber(value);
}

bool mote_holds_channels(const mote_key_place *place, const cJSON *list) {
  const mote_document *document = place->document;
  int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
  const cJSON *part = document->effect && (count == 3 || count == 4) ? list->child : NULL;
  while (part && !cJSON_IsNumber(part) && !cJSON_IsString(part)) {
    part = part->next;
  }
  if (!part || cJSON_IsNumber(part) || part->valuestring[0] == '#') {
    return cJSON_IsNumber(part);
  }
  /* An inherited name is a param of the file that wrote it. */
  mote_arena arena = {0};
  const char *json = mote_rebind(&arena, document, mote_item_find(document->root, place->path),
                                 mote_value_text(&arena, part));
  const cJSON *bound = mote_value_parse(&arena, json);
  bool holds = is_channel(document->effect, bound);
  mote_arena_destroy(&arena);
  return holds;
}

#include "ports/godot/nodes/params.h"

#include "ports/godot/engine/classes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "params/"

static const struct {
  GDExtensionVariantType type;
  int parts;
} kinds[] = {[MOTE_PARAM_NUMBER] = {GD_TYPE(FLOAT), 1},
             [MOTE_PARAM_VECTOR] = {GD_TYPE(VECTOR3), 3},
             [MOTE_PARAM_COLOR] = {GD_TYPE(COLOR), 4}};

const char *mote_params_name(const char *property) {
  return strncmp(property, PREFIX, strlen(PREFIX)) == 0 ? property + strlen(PREFIX) : NULL;
}

static mote_param_value *find(const mote_param_values *values, const char *name) {
  for (size_t i = 0; i < values->count; i++) {
    if (strcmp(values->items[i].name, name) == 0) {
      return &values->items[i];
    }
  }
  return NULL;
}

/* What is set, unless an edit of the file has made the param one of another kind. */
static const mote_param_value *setting_of(const mote_param_values *values,
                                          const mote_param *param) {
  const mote_param_value *value = find(values, param->name);
  return value && value->is_set && value->kind == param->kind ? value : NULL;
}

static bool read_value(const gd_Variant *variant, mote_param_value *value) {
  GDExtensionVariantType type = gd_api.variant_get_type(variant);
  if (type == GD_TYPE(FLOAT) || type == GD_TYPE(INT) || type == GD_TYPE(BOOL)) {
    *value = (mote_param_value){NULL, MOTE_PARAM_NUMBER, {gd_to_float(variant)}, true};
  } else if (type == GD_TYPE(VECTOR3) || type == GD_TYPE(VECTOR2)) {
    gd_Vector3 v = gd_to_Vector3(variant);
    *value = (mote_param_value){NULL, MOTE_PARAM_VECTOR, {v.x, v.y, v.z}, true};
  } else if (type == GD_TYPE(COLOR)) {
    gd_Color c = gd_to_Color(variant);
    *value = (mote_param_value){NULL, MOTE_PARAM_COLOR, {c.r, c.g, c.b, c.a}, true};
  }
  return value->is_set || type == GD_TYPE(NIL);
}

static gd_Variant variant_of(mote_param_kind kind, const double *p) {
  return kind == MOTE_PARAM_NUMBER ? gd_variant_float(p[0])
         : kind == MOTE_PARAM_VECTOR
             ? gd_variant_Vector3((gd_Vector3){(float)p[0], (float)p[1], (float)p[2]})
             : gd_variant_Color((gd_Color){(float)p[0], (float)p[1], (float)p[2], (float)p[3]});
}

bool mote_params_set(mote_param_values *values, const char *name, const gd_Variant *variant) {
  mote_param_value given = {0}, *value = find(values, name);
  if (!read_value(variant, &given)) {
    return false;
  }
  given.name = value ? value->name : gd_format("%s", name);
  if (!value) {
    values->items = gd_grow(values->items, values->count, sizeof given);
    value = &values->items[values->count++];
  }
  *value = given;
  return true;
}

bool mote_params_is_set(const mote_param_values *values, const char *name) {
  const mote_param_value *value = find(values, name);
  return value && value->is_set;
}

bool mote_params_get(const mote_param_values *values, const mote_effect *effect, const char *name,
                     gd_Variant *variant) {
  for (int i = 0; effect && i < mote_effect_param_count(effect); i++) {
    const mote_param *param = mote_effect_param(effect, i);
    if (strcmp(param->name, name) == 0 && !setting_of(values, param)) {
      const float *d = param->default_value;
      *variant = variant_of(param->kind, (const double[]){d[0], d[1], d[2], d[3]});
      return true;
    }
  }
  const mote_param_value *value = find(values, name);
  if (value && value->is_set) {
    *variant = variant_of(value->kind, value->parts);
  }
  return value && value->is_set;
}

/* The number that the file's author wrote, which a float holds only to seven digits. */
static double as_written(double number) {
  double shift = number != 0 ? pow(10, 6 - floor(log10(fabs(number)))) : 1;
  return round(number * shift) / shift;
}

/* Unlike printf, Godot writes a decimal point in every locale. */
static char *text_of(double number) { return gd_String_num_scientific(as_written(number)); }

/* Godot's slider needs both ends, and counts its steps from the lower one. */
static char *range_of(const mote_param *param) {
  bool has_min = isfinite(param->min), has_max = isfinite(param->max);
  if (param->kind == MOTE_PARAM_COLOR || (!has_min && !has_max)) {
    return NULL;
  }
  double reach = ceil(
      fmax(1, 2 * fabs((double)param->default_value[0] - (has_min ? param->min : param->max))));
  double low = has_min ? param->min : param->max - reach,
         high = has_max ? param->max : param->min + reach;
  double step = high > low ? fmin(0.001, pow(10, floor(log10(high - low)) - 2)) : 0.001;
  char *numbers[3] = {text_of(low), text_of(high), text_of(step)};
  char *range = gd_format("%s,%s,%s%s", numbers[0], numbers[1], numbers[2],
                          !has_min   ? ",or_less"
                          : !has_max ? ",or_greater"
                                     : "");
  for (int i = 0; i < 3; i++) {
    free(numbers[i]);
  }
  return range;
}

static GDExtensionPropertyInfo describe(const char *name, mote_param_kind kind, const char *range,
                                        bool saved) {
  char *property = gd_format(PREFIX "%s", name);
  GDExtensionPropertyInfo info =
      gd_describe((gd_argument){.name = property, .type = kinds[kind].type},
                  range ? GD_PROPERTY_HINT_RANGE : GD_PROPERTY_HINT_NONE, range,
                  GD_PROPERTY_USAGE_EDITOR | (saved ? GD_PROPERTY_USAGE_STORAGE : 0u));
  free(property);
  return info;
}

GDExtensionPropertyInfo *mote_params_list(const mote_param_values *values,
                                          const mote_effect *effect, uint32_t *count) {
  size_t most = effect ? (size_t)mote_effect_param_count(effect) : values->count;
  GDExtensionPropertyInfo *list = gd_allocate((1 + most) * sizeof *list);
  list[0] = gd_describe((gd_argument){.name = "Params"}, GD_PROPERTY_HINT_NONE, PREFIX,
                        GD_PROPERTY_USAGE_GROUP);
  *count = 1;
  for (size_t i = 0; i < most; i++) {
    if (effect) {
      const mote_param *param = mote_effect_param(effect, (int)i);
      char *range = range_of(param);
      list[(*count)++] = describe(param->name, param->kind, range, setting_of(values, param));
      free(range);
    } else if (values->items[i].is_set) {
      list[(*count)++] = describe(values->items[i].name, values->items[i].kind, NULL, true);
    }
  }
  return list;
}

void mote_params_apply(const mote_param_values *values, mote_world *world, mote_instance instance) {
  const mote_effect *effect = mote_instance_effect(world, instance);
  for (int i = 0; values->count && i < mote_effect_param_count(effect); i++) {
    const mote_param *param = mote_effect_param(effect, i);
    const mote_param_value *value = setting_of(values, param);
    float parts[4];
    for (int p = 0; p < 4; p++) {
      parts[p] = value ? (float)value->parts[p] : param->default_value[p];
    }
    if (find(values, param->name)) {
      mote_instance_set_param(world, instance, param->name, parts, kinds[param->kind].parts);
    }
  }
}

void mote_params_free(mote_param_values *values) {
  for (size_t i = 0; i < values->count; i++) {
    free(values->items[i].name);
  }
  free(values->items);
}

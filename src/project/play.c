#include "project/play.h"

#include "base/maths.h"
#include "base/number.h"
#include "os/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const mote_simd_names[] = {[MOTE_SIMD_BEST] = "best",
                                       [MOTE_SIMD_SCALAR] = "scalar",
                                       [MOTE_SIMD_SSE2] = "sse2",
                                       [MOTE_SIMD_AVX2] = "avx2",
                                       [MOTE_SIMD_NEON] = "neon",
                                       [MOTE_SIMD_WASM] = "wasm",
                                       NULL};

static int read_hex_color(const char *digits, float values[4]) {
  double rgba[4];
  if (!mote_hex_color_parse(digits, rgba)) {
    return 0;
  }
  for (int i = 0; i < 4; i++) {
    values[i] = (float)rgba[i];
  }
  return 4;
}

int mote_play_read_numbers(const char *text, float values[4]) {
  const char *end = *text == '[' ? "]" : "";
  text += strlen(end);
  for (int count = 0; count < 4;) {
    double value = 0;
    text += strspn(text, " ");
    size_t used = mote_number_parse(text, strlen(text), &value);
    if (used == 0 || fabs(value) > 3e38) {
      break;
    }
    values[count++] = (float)value;
    text += used + strspn(text + used, " ");
    if (*text != ',') {
      return strcmp(text, end) == 0 ? count : 0;
    }
    text++;
  }
  return 0;
}

static char *read_value(const char *text, mote_param_setting *setting) {
  static const struct {
    int fewest, most;
    const char *form;
  } kinds[] = {[MOTE_PARAM_NUMBER] = {1, 1, "a number, such as 0.5"},
               [MOTE_PARAM_VECTOR] = {2, 3, "a vector, such as 1,2,0"},
               [MOTE_PARAM_COLOR] = {3, 4, "a colour, such as #ff8800 or 1,0.5,0"}};
  mote_param_kind kind = setting->param->kind;
  setting->values[3] = 1;
  int count = kind == MOTE_PARAM_COLOR && *text == '#'
                  ? read_hex_color(text + 1, setting->values)
                  : mote_play_read_numbers(text, setting->values);
  setting->count = kinds[kind].most;
  if (count < kinds[kind].fewest || count > kinds[kind].most) {
    return mote_heap_format("\"%s\" is %s", setting->param->name, kinds[kind].form);
  }
  return NULL;
}

static char *describe_unknown(const mote_effect *effect, const char *name) {
  mote_closest closest = {.word = name};
  mote_text names = {0};
  for (int i = 0; i < mote_effect_param_count(effect); i++) {
    mote_closest_offer(&closest, mote_effect_param(effect, i)->name);
    mote_text_printf(&names, "%s%s", i ? ", " : "", mote_effect_param(effect, i)->name);
  }
  char *problem =
      closest.best ? mote_heap_format("no param \"%s\"; the closest is \"%s\"", name, closest.best)
                   : mote_heap_format("no param \"%s\"; the effect has %s", name,
                                      names.length ? mote_text_string(&names) : "none");
  mote_text_destroy(&names);
  return problem;
}

char *mote_play_read_set(const mote_effect *effect, const char *text, mote_param_setting *setting) {
  *setting = (mote_param_setting){0};
  const char *equals = strchr(text, '=');
  if (!equals) {
    return mote_heap_format("write it as name=value");
  }
  char *name = mote_heap_format("%.*s", (int)(equals - text), text);
  for (int i = 0; i < mote_effect_param_count(effect); i++) {
    if (strcmp(mote_effect_param(effect, i)->name, name) == 0) {
      setting->param = mote_effect_param(effect, i);
    }
  }
  char *problem = setting->param ? read_value(equals + 1, setting) : describe_unknown(effect, name);
  free(name);
  return problem;
}

static bool is_in_range(const mote_param_setting *setting) {
  for (int i = 0; i < setting->count; i++) {
    if (setting->values[i] < setting->param->min || setting->values[i] > setting->param->max) {
      return false;
    }
  }
  return true;
}

static void warn_clamped(const char *text, const mote_param *param) {
  if (mote_is_finite(param->min) && mote_is_finite(param->max)) {
    mote_warn("--set %s is clamped to the param's range, %g to %g", text, (double)param->min,
              (double)param->max);
  } else if (mote_is_finite(param->min)) {
    mote_warn("--set %s is clamped to the param's min of %g", text, (double)param->min);
  } else {
    mote_warn("--set %s is clamped to the param's max of %g", text, (double)param->max);
  }
}

int mote_play_check(const mote_play *play, const mote_effect *effect) {
  int status = MOTE_EXIT_OK;
  for (size_t i = 0; i < play->sets.count; i++) {
    const char *text = play->sets.items[i];
    mote_param_setting setting;
    char *problem = mote_play_read_set(effect, text, &setting);
    if (problem) {
      status = mote_fail(MOTE_EXIT_MISUSE, "--set %s: %s", text, problem);
    } else if (setting.param && !is_in_range(&setting)) {
      warn_clamped(text, setting.param);
    }
    free(problem);
  }
  return status;
}

void mote_play_apply(const mote_play *play, mote_world *world, mote_instance instance,
                     const mote_effect *effect) {
  for (size_t i = 0; i < play->sets.count; i++) {
    mote_param_setting setting;
    char *problem = mote_play_read_set(effect, play->sets.items[i], &setting);
    if (!problem && setting.param) {
      mote_instance_set_param(world, instance, setting.param->name, setting.values, setting.count);
    }
    free(problem);
  }
}

mote_instance mote_play_start(const mote_play *play, mote_world *world, mote_effect *effect) {
  mote_instance_def def = mote_default_instance_def();
  def.seed = play->seed;
  def.quality = (float)play->quality;
  mote_instance instance = mote_instance_create(world, effect, &def);
  mote_play_apply(play, world, instance, effect);
  return instance;
}

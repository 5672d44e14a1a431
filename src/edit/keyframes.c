#include "edit/keyframes.h"

#include "base/assert.h"
#include "edit/values.h"
#include "effect/fields.h"

#include <math.h>
#include <string.h>

static double even_time(int index, int count) {
  return count > 1 ? (double)index / (count - 1) : 0;
}

/* A pair with an ease can look like [r, g, b], as [0, "tint", "out"] does. So one key that can only
 * be a pair decides for the whole list. */
static bool holds_pairs(const cJSON *list, bool of_colors) {
  for (const cJSON *key = list->child; key; key = key->next) {
    int size = cJSON_IsArray(key) ? cJSON_GetArraySize(key) : 0;
    const char *middle = size == 3 ? cJSON_GetStringValue(key->child->next) : NULL;
    if (size == 2 || (size == 3 && (!of_colors || (middle && middle[0] == '#')))) {
      return true;
    }
  }
  return false;
}

static bool read_pair(const cJSON *item, mote_keyframe *key) {
  int size = cJSON_IsArray(item) ? cJSON_GetArraySize(item) : 0;
  if (size < 2 || size > 3 || !cJSON_IsNumber(item->child)) {
    return false;
  }
  *key = (mote_keyframe){item->child->valuedouble, item->child->next, item->child->next->next};
  return true;
}

bool mote_keyframes_read(const cJSON *value, bool of_colors, mote_keyframes *curve) {
  const cJSON *ease = mote_json_member(value, "ease");
  curve->wrapped = cJSON_IsObject(value);
  curve->by = mote_json_member(value, "by");
  curve->ease = cJSON_IsNull(ease) ? NULL : ease;
  const cJSON *list = curve->wrapped ? mote_json_member(value, "keys") : value;
  curve->count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
  if (curve->count == 0 || curve->count > MOTE_KEYFRAME_CAPACITY ||
      (of_colors && cJSON_IsNumber(list->child))) {
    return false;
  }
  curve->timed = holds_pairs(list, of_colors);
  const cJSON *item = list->child;
  for (int i = 0; i < curve->count; i++, item = item->next) {
    curve->keys[i] = (mote_keyframe){even_time(i, curve->count), item, NULL};
    if (curve->timed ? !read_pair(item, &curve->keys[i]) : !of_colors && cJSON_IsArray(item)) {
      return false;
    }
  }
  return true;
}

static bool needs_times(const mote_keyframes *curve) {
  bool needed = curve->timed;
  for (int i = 0; i < curve->count; i++) {
    const cJSON *value = curve->keys[i].value;
    needed |= curve->keys[i].ease || curve->keys[i].time != even_time(i, curve->count);
    needed |= cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2;
  }
  return needed;
}

const char *mote_keyframes_text(mote_arena *arena, const mote_keyframes *curve) {
  mote_text text = {0};
  bool timed = needs_times(curve);
  bool wrapped = curve->wrapped || curve->ease || curve->by;
  mote_text_add(&text, wrapped ? "{" : "");
  if (curve->by) {
    mote_print_key(&text, "by");
    mote_print_value(&text, curve->by);
  }
  if (wrapped) {
    mote_print_key(&text, "keys");
  }
  mote_text_add(&text, "[");
  for (int i = 0; i < curve->count; i++) {
    mote_text_add(&text, i ? ", " : "");
    if (timed) {
      double time = curve->keys[i].time;
      mote_text_add(&text, "[");
      mote_print_number(&text, curve->timed ? time : round(time * 1000) / 1000);
      mote_text_add(&text, ", ");
    }
    mote_print_value(&text, curve->keys[i].value);
    if (curve->keys[i].ease) {
      mote_text_add(&text, ", ");
      mote_print_value(&text, curve->keys[i].ease);
    }
    mote_text_add(&text, timed ? "]" : "");
  }
  mote_text_add(&text, "]");
  if (curve->ease) {
    mote_print_key(&text, "ease");
    mote_print_value(&text, curve->ease);
  }
  mote_text_add(&text, wrapped ? " }" : "");
  return mote_keep(arena, &text);
}

int mote_keyframes_insert(mote_keyframes *curve, double time, const cJSON *value) {
  if (curve->count == MOTE_KEYFRAME_CAPACITY) {
    return -1;
  }
  int index = curve->count++;
  for (; index > 0 && curve->keys[index - 1].time > time; index--) {
    curve->keys[index] = curve->keys[index - 1];
  }
  bool splits = index > 0 && index + 1 < curve->count;
  curve->keys[index] = (mote_keyframe){time, value, splits ? curve->keys[index - 1].ease : NULL};
  return index;
}

bool mote_keyframes_remove(mote_keyframes *curve, int index) {
  MOTE_ASSERT(index >= 0 && index < curve->count);
  if (curve->count <= 2) {
    return false;
  }
  curve->count--;
  memmove(&curve->keys[index], &curve->keys[index + 1],
          (size_t)(curve->count - index) * sizeof curve->keys[0]);
  if (index == curve->count) {
    curve->keys[index - 1].ease = NULL;
  }
  return true;
}

void mote_keyframes_move(mote_keyframes *curve, int index, double time) {
  MOTE_ASSERT(index >= 0 && index < curve->count);
  double low = index > 0 ? ceil(curve->keys[index - 1].time * 100 + 0.5) / 100 : 0;
  double high = index + 1 < curve->count ? floor(curve->keys[index + 1].time * 100 - 0.5) / 100 : 1;
  if (low <= high) {
    curve->keys[index].time = fmin(fmax(time, low), high);
  }
}

static const cJSON *ease_of(const mote_keyframes *curve, int index) {
  return curve->keys[index].ease ? curve->keys[index].ease : curve->ease;
}

static mote_ease kind_of(const cJSON *ease) {
  int word = ease ? mote_choice_find(mote_eases, cJSON_GetStringValue(ease)) : MOTE_EASE_LINEAR;
  return word < 0 ? MOTE_EASE_BEZIER : (mote_ease)word;
}

mote_expr_ease mote_keyframes_ease(const mote_keyframes *curve, int index,
                                   mote_expr_builder *builder) {
  const cJSON *json = ease_of(curve, index);
  mote_expr_ease ease = {.kind = kind_of(json)};
  for (int i = 0; ease.kind == MOTE_EASE_BEZIER && i < 4; i++) {
    const cJSON *handle = cJSON_GetArrayItem(json, i);
    ease.handles[i] =
        cJSON_IsNumber(handle) ? mote_expr_constant(builder, handle->valuedouble) : NULL;
  }
  return ease;
}

/* Folds the curve that the effect would run, so that an editor cannot draw another. */
static double eased(const mote_keyframes *curve, int index, double t) {
  if (!ease_of(curve, index)) {
    return t;
  }
  mote_arena arena = {0};
  mote_expr_builder builder = {.scratch = &arena, .output = &arena};
  mote_expr_ease ease = mote_keyframes_ease(curve, index, &builder);
  const mote_expr *zero = mote_expr_constant(&builder, 0);
  const mote_expr *one = mote_expr_constant(&builder, 1);
  const mote_expr_key keys[] = {{zero, zero}, {one, one}};
  const mote_expr *x = mote_expr_constant(&builder, t);
  mote_expr_is_constant(mote_expr_eased_curve(&builder, x, keys, 2, &ease), &t);
  mote_arena_destroy(&arena);
  return t;
}

int mote_keyframes_locate(const mote_keyframes *curve, double time, double *share) {
  MOTE_ASSERT(curve->count > 0);
  int index = 0;
  while (index + 1 < curve->count && curve->keys[index + 1].time <= time) {
    index++;
  }
  const mote_keyframe *key = &curve->keys[index];
  bool between = index + 1 < curve->count && time > key->time;
  *share = between ? eased(curve, index, (time - key->time) / (key[1].time - key->time)) : 0;
  return index;
}

/* The words that are cubics in time. As beziers, their x1 and x2 are a third and two thirds. */
static const struct {
  mote_ease kind;
  double y1, y2;
} cubics[] = {{MOTE_EASE_LINEAR, 1.0 / 3, 2.0 / 3},
              {MOTE_EASE_SMOOTH, 0, 1},
              {MOTE_EASE_IN, 0, 1.0 / 3},
              {MOTE_EASE_OUT, 2.0 / 3, 1},
              {MOTE_EASE_BACK, 4.70158 / 3, 1}};

bool mote_keyframes_handles(const mote_keyframes *curve, int index, double handles[4]) {
  const cJSON *ease = ease_of(curve, index);
  for (size_t i = 0; i < MOTE_COUNT_OF(cubics); i++) {
    if (cubics[i].kind == kind_of(ease)) {
      memcpy(handles, (double[]){1.0 / 3, cubics[i].y1, 2.0 / 3, cubics[i].y2}, 4 * sizeof(double));
      return true;
    }
  }
  for (int i = 0; i < 4; i++) {
    handles[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(ease, i));
  }
  return isfinite(handles[0] + handles[1] + handles[2] + handles[3]);
}

static void set_word(mote_arena *arena, mote_keyframes *curve, int index, mote_ease kind) {
  curve->keys[index].ease =
      kind == kind_of(curve->ease)
          ? NULL
          : mote_value_parse(arena, mote_quoted(arena, mote_eases[kind].name));
}

void mote_keyframes_bend(mote_arena *arena, mote_keyframes *curve, int index,
                         const double handles[4]) {
  const double near = 0.02;
  bool on_thirds = fabs(handles[0] - 1.0 / 3) < near && fabs(handles[2] - 2.0 / 3) < near;
  for (size_t i = 0; on_thirds && i < MOTE_COUNT_OF(cubics); i++) {
    if (fabs(handles[1] - cubics[i].y1) < near && fabs(handles[3] - cubics[i].y2) < near) {
      set_word(arena, curve, index, cubics[i].kind);
      return;
    }
  }
  double rounded[4];
  for (int i = 0; i < 4; i++) {
    double limit = i % 2 ? MOTE_TALLEST_HANDLE : 1;
    rounded[i] = round(fmin(fmax(handles[i], i % 2 ? -limit : 0), limit) * 100) / 100 + 0.0;
  }
  mote_text text = {0};
  mote_print_numbers(&text, rounded, 4);
  curve->keys[index].ease = mote_value_parse(arena, mote_keep(arena, &text));
}

double mote_keyframes_midpoint(const mote_keyframes *curve, int index) {
  double low = 0, high = 1;
  while (high - low > 1e-3) {
    double middle = (low + high) / 2;
    *(eased(curve, index, middle) < 0.5 ? &low : &high) = middle;
  }
  return (low + high) / 2;
}

/* With both handles at (x, 0.5), the bezier is halfway at the time 0.75 x + 0.125. */
void mote_keyframes_move_midpoint(mote_arena *arena, mote_keyframes *curve, int index,
                                  double share) {
  double x = (share - 0.125) / 0.75;
  if (fabs(share - 0.5) < 0.02) {
    set_word(arena, curve, index, MOTE_EASE_LINEAR);
  } else {
    mote_keyframes_bend(arena, curve, index, (double[]){x, 0.5, x, 0.5});
  }
}

bool mote_keyframes_reverse(mote_arena *arena, mote_keyframes *curve) {
  double handles[MOTE_KEYFRAME_CAPACITY][4];
  int last = curve->count - 1;
  for (int i = 0; i < last; i++) {
    if (!mote_keyframes_handles(curve, i, handles[i])) {
      return false;
    }
  }
  for (int i = 0; i <= last / 2; i++) {
    mote_keyframe early = curve->keys[i], late = curve->keys[last - i];
    curve->keys[i] = (mote_keyframe){round((1 - late.time) * 1e9) / 1e9, late.value, NULL};
    curve->keys[last - i] = (mote_keyframe){round((1 - early.time) * 1e9) / 1e9, early.value, NULL};
  }
  curve->ease = kind_of(curve->ease) == MOTE_EASE_SMOOTH ? curve->ease : NULL;
  for (int i = 0; i <= last; i++) {
    curve->keys[i].time = curve->timed ? curve->keys[i].time : even_time(i, curve->count);
    const double *h = handles[i < last ? last - 1 - i : 0];
    if (i < last) {
      mote_keyframes_bend(arena, curve, i, (double[]){1 - h[2], 1 - h[3], 1 - h[0], 1 - h[1]});
    }
  }
  return true;
}

#include "edit/keyframes.h"

#include "base/assert.h"
#include "edit/values.h"

#include <math.h>
#include <string.h>

static double even_time(int index, int count) {
  return count > 1 ? (double)index / (count - 1) : 0;
}

static bool is_pair(const cJSON *item) {
  return cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2 && cJSON_IsNumber(item->child);
}

bool mote_keyframes_read(const cJSON *value, bool of_colors, mote_keyframes *curve) {
  const cJSON *ease = mote_json_member(value, "ease");
  curve->wrapped = cJSON_IsObject(value);
  curve->by = mote_json_member(value, "by");
  curve->ease = cJSON_GetStringValue(ease);
  const cJSON *list = curve->wrapped ? mote_json_member(value, "keys") : value;
  curve->count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
  if (curve->count == 0 || curve->count > MOTE_KEYFRAME_CAPACITY ||
      (of_colors && cJSON_IsNumber(list->child))) {
    return false;
  }
  curve->timed = is_pair(list->child);
  const cJSON *item = list->child;
  for (int i = 0; i < curve->count; i++, item = item->next) {
    if (is_pair(item) != curve->timed || (!of_colors && !curve->timed && cJSON_IsArray(item))) {
      return false;
    }
    curve->keys[i] = curve->timed ? (mote_keyframe){item->child->valuedouble, item->child->next}
                                  : (mote_keyframe){even_time(i, curve->count), item};
  }
  return true;
}

static bool needs_times(const mote_keyframes *curve) {
  bool needed = curve->timed;
  for (int i = 0; i < curve->count; i++) {
    const cJSON *value = curve->keys[i].value;
    needed |= curve->keys[i].time != even_time(i, curve->count);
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
    mote_text_add(&text, timed ? "]" : "");
  }
  mote_text_add(&text, "]");
  if (curve->ease) {
    mote_print_key(&text, "ease");
    mote_text_add_json(&text, curve->ease);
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
  curve->keys[index] = (mote_keyframe){time, value};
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

int mote_keyframes_locate(const mote_keyframes *curve, double time, double *share) {
  MOTE_ASSERT(curve->count > 0);
  int index = 0;
  while (index + 1 < curve->count && curve->keys[index + 1].time <= time) {
    index++;
  }
  const mote_keyframe *key = &curve->keys[index];
  bool between = index + 1 < curve->count && time > key->time;
  *share = between ? (time - key->time) / (key[1].time - key->time) : 0;
  if (curve->ease && strcmp(curve->ease, "smooth") == 0) {
    *share = *share * *share * (3 - 2 * *share);
  } else if (curve->ease && strcmp(curve->ease, "step") == 0) {
    *share = 0;
  }
  return index;
}

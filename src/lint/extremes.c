#include "lint/extremes.h"
#include "base/maths.h"

#include <string.h>

enum { EVERY_PARAM = -1, MOST_NAMED = 4 };

typedef enum end { HIGH, LOW, GUESS } end;

static bool move_param(const mote_param *param, end to, float *values) {
  float limit = to == HIGH ? param->max : param->min;
  if (to != GUESS) {
    bool moves = param->kind == MOTE_PARAM_NUMBER && mote_is_finite(limit) && values[0] != limit;
    values[0] = moves ? limit : values[0];
    return moves;
  }
  bool moved = false;
  int parts = mote_param_parts(param);
  for (int i = 0; i < parts; i++) {
    if (values[i] == 0 && param->max > 0 && (parts > 1 || param->max == INFINITY)) {
      values[i] = fminf(param->max, 1);
      moved = true;
    }
  }
  return moved;
}

/* Adds the setting unless it is one of those before. */
static int add(const mote_linter *linter, mote_setting *settings, int count, int only, end to) {
  const mote_effect *effect = linter->effect;
  float *params =
      count < MOTE_MOST_SETTINGS ? mote_lint_default_params(linter->arena, effect) : NULL;
  if (!params) {
    return count;
  }
  mote_text when = {0};
  int moved = 0;
  for (int i = 0; i < effect->param_count; i++) {
    if ((only == EVERY_PARAM || only == i) && linter->document->param_used[i] &&
        move_param(&effect->params[i], to, params + 4 * i) && moved++ < MOST_NAMED) {
      mote_text_printf(&when, "%s%s is %s", moved == 1 ? " when " : " and ", effect->params[i].name,
                       mote_number_float(params[4 * i]).text);
    }
  }
  mote_text_add(&when, moved > MOST_NAMED ? " and so on" : "");
  settings[count] = (mote_setting){params, mote_text_finish(&when, linter->arena), to != GUESS};
  size_t size = 4 * sizeof(float) * (size_t)effect->param_count;
  for (int i = 0; i < count; i++) {
    moved = memcmp((const void *)settings[i].params, (const void *)params, size) == 0 ? 0 : moved;
  }
  return count + (moved && settings[count].when);
}

int mote_lint_extremes(const mote_linter *linter, mote_setting settings[MOTE_MOST_SETTINGS]) {
  settings[0] = (mote_setting){linter->params, "", true};
  int count = 1;
  for (end to = HIGH; to <= GUESS && linter->effect->param_count; to++) {
    count = add(linter, settings, count, EVERY_PARAM, to);
  }
  for (int i = 0; i < linter->effect->param_count && i < MOTE_MOST_SETTINGS; i++) {
    count = add(linter, settings, count, i, HIGH);
    count = add(linter, settings, count, i, LOW);
  }
  return count;
}

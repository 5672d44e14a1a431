#include "project/rules.h"

#include "base/maths.h"
#include "effect/fields.h"
#include "os/heap.h"

mote_rules mote_rules_none(void) {
  mote_rules rules = {.quality = NAN};
  for (int i = 0; i < MOTE_MEASURE_COUNT; i++) {
    rules.budget.most[i] = INFINITY;
  }
  return rules;
}

void mote_rules_overlay(mote_rules *rules, const mote_rules *above) {
  for (int code = 0; code < MOTE_CODE_COUNT; code++) {
    rules->ignored[code] |= above->ignored[code];
  }
  for (int i = 0; i < MOTE_MEASURE_COUNT; i++) {
    if (above->budget.most[i] < INFINITY) {
      rules->budget.most[i] = above->budget.most[i];
      rules->setters[i] = above->setters[i];
    }
  }
  rules->budget.speed = above->budget.speed > 0 ? above->budget.speed : rules->budget.speed;
  rules->quality = mote_is_nan(above->quality) ? rules->quality : above->quality;
}

char *mote_rules_ignore(mote_rules *rules, const char *code) {
  mote_code found;
  if (!mote_code_find(code, &found)) {
    mote_closest closest = {.word = code};
    for (int i = 0; i < MOTE_CODE_COUNT; i++) {
      mote_closest_offer(&closest, mote_code_describe((mote_code)i)->name);
    }
    return mote_heap_format("there is no code \"%s\"; %s%s", code,
                            closest.best ? "the closest is " : "a message ends with its code",
                            closest.best ? closest.best : "");
  }
  if (mote_code_describe(found)->severity == MOTE_SEVERITY_ERROR &&
      found != MOTE_CODE_OVER_BUDGET) {
    return mote_heap_format("\"%s\" stops a file from loading, so it cannot be ignored", code);
  }
  rules->ignored[found] = true;
  return NULL;
}

const mote_field *mote_measure_field(mote_measure measure) {
  return &mote_budget_table.fields[measure];
}

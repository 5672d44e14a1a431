#include "edit/curve_shapes.h"

#include "base/number.h"
#include "edit/values.h"

const mote_curve_shape mote_curve_shapes[] = {
    {"Rise", "[[0, 0], [1, 1]]"},
    {"Fall", "[[0, 1], [1, 0]]"},
    {"Swell", "[[0, 0, \"out\"], [1, 1]]"},
    {"Die away", "[[0, 1, \"out\"], [1, 0]]"},
    {"In and out", "[[0, 0, \"out\"], [0.15, 1], [0.7, 1, \"smooth\"], [1, 0]]"},
    {"Bell", "[[0, 0, \"smooth\"], [0.5, 1, \"smooth\"], [1, 0]]"},
    {"Flash", "[[0, 0], [0.06, 1, [0.1, 0.8, 0.3, 1]], [1, 0]]"},
    {"Late fall", "[[0, 1], [0.7, 1, \"in\"], [1, 0]]"},
    {"Pop", "[[0, 0, \"back\"], [0.25, 1], [0.75, 1, \"in\"], [1, 0]]"},
    {"Spring", "[[0, 0, \"elastic\"], [1, 1]]"},
    {"Pulse", "[[0, 0, \"smooth\"], [0.17, 1, \"smooth\"], [0.33, 0.3, \"smooth\"], "
              "[0.5, 1, \"smooth\"], [0.67, 0.3, \"smooth\"], [0.83, 1, \"smooth\"], [1, 0]]"},
    {"Flicker", "[[0, 1], [0.12, 0.45], [0.2, 0.95], [0.35, 0.3], [0.45, 0.8], [0.58, 0.2], "
                "[0.7, 0.6], [1, 0]]"},
    {0}};

const mote_curve_shape mote_gradient_shapes[] = {
    {"Fade out", "[[0, \"#ffffff\"], [1, \"#ffffff00\"]]"},
    {"In and out",
     "[[0, \"#ffffff00\"], [0.15, \"#ffffff\"], [0.7, \"#ffffff\"], [1, \"#ffffff00\"]]"},
    {"Fire", "[[0, \"#fff4c8\"], [0.25, \"#ffb030\"], [0.6, \"#e8480c\"], [1, \"#50080000\"]]"},
    {"Embers", "[[0, \"#ffffff\"], [0.15, \"#ffd060\"], [0.7, \"#ff5010\"], [1, \"#a0100000\"]]"},
    {"Smoke", "[[0, \"#50505000\"], [0.15, \"#606060b0\"], [1, \"#a0a0a000\"]]"},
    {"Blast", "[[0, \"#fff0b0\"], [0.15, \"#ff8020\"], [0.4, \"#403028d0\"], [1, \"#58585800\"]]"},
    {"Ice", "[[0, \"#ffffff\"], [0.3, \"#a0e8ff\"], [0.7, \"#4088ff\"], [1, \"#2030c000\"]]"},
    {"Arcane", "[[0, \"#ffe8ff\"], [0.3, \"#e060ff\"], [0.7, \"#7028e8\"], [1, \"#20088000\"]]"},
    {"Poison", "[[0, \"#f0ff90\"], [0.3, \"#88e020\"], [0.7, \"#288830\"], [1, \"#30104000\"]]"},
    {"Gold", "[[0, \"#ffffff\"], [0.35, \"#ffe890\"], [1, \"#ffb02000\"]]"},
    {"Blood", "[[0, \"#d01818\"], [0.7, \"#700808\"], [1, \"#40040400\"]]"},
    {"Rainbow", "[[0, \"#ff4040\"], [0.2, \"#ffc030\"], [0.4, \"#50e050\"], [0.6, \"#30d0ff\"], "
                "[0.8, \"#5060ff\"], [1, \"#d050ff\"]]"},
    {0}};

void mote_keyframes_reshape(mote_arena *arena, mote_keyframes *curve, const mote_curve_shape *shape,
                            double peak) {
  const cJSON *by = curve->by;
  bool wrapped = curve->wrapped && !curve->ease;
  mote_keyframes_read(mote_value_parse(arena, shape->keys), false, curve);
  curve->by = by;
  curve->wrapped = wrapped;
  for (int i = 0; i < curve->count; i++) {
    const cJSON *share = curve->keys[i].value;
    if (cJSON_IsNumber(share)) {
      curve->keys[i].value =
          mote_value_parse(arena, mote_number_rounded(share->valuedouble * peak + 0.0, 6).text);
    }
  }
}

#include "edit/color.h"

#include "edit/values.h"

#include <math.h>
#include <stdio.h>

uint8_t mote_color_byte(double part) { return (uint8_t)lround(fmin(fmax(part, 0), 1) * 255); }

mote_hex mote_color_hex(const double rgba[4]) {
  mote_hex hex;
  snprintf(hex.text, sizeof hex.text, "#%02x%02x%02x%02x", mote_color_byte(rgba[0]),
           mote_color_byte(rgba[1]), mote_color_byte(rgba[2]), mote_color_byte(rgba[3]));
  if (mote_color_byte(rgba[3]) == 255) {
    hex.text[7] = '\0';
  }
  return hex;
}

bool mote_color_read(const cJSON *value, double rgba[4]) {
  if (cJSON_IsString(value)) {
    return value->valuestring[0] == '#' && mote_hex_color_parse(value->valuestring + 1, rgba);
  }
  int count = 0;
  rgba[3] = 1;
  for (const cJSON *part = cJSON_IsArray(value) ? value->child : NULL; part; part = part->next) {
    if (count == 4 || !cJSON_IsNumber(part)) {
      return false;
    }
    rgba[count++] = part->valuedouble;
  }
  return count >= 3;
}

const char *mote_color_text(mote_arena *arena, const double rgba[4], const cJSON *like) {
  if (!cJSON_IsArray(like)) {
    return mote_quoted(arena, mote_color_hex(rgba).text);
  }
  double parts[4];
  for (int i = 0; i < 4; i++) {
    const cJSON *old = cJSON_GetArrayItem(like, i);
    parts[i] = old && old->valuedouble == rgba[i] ? rgba[i] : round(rgba[i] * 1000) / 1000;
  }
  mote_text text = {0};
  mote_print_numbers(&text, parts, cJSON_GetArraySize(like) == 4 || parts[3] < 1 ? 4 : 3);
  return mote_keep(arena, &text);
}

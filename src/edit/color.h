/* Plain colours in a file: "#rrggbb" and its kin, or a list of numbers. Parts are 0..1. */
#ifndef MOTE_EDIT_COLOR_H
#define MOTE_EDIT_COLOR_H

#include "json/json.h"

typedef struct mote_hex {
  char text[10];
} mote_hex;

uint8_t mote_color_byte(double part);
mote_hex mote_color_hex(const double rgba[4]);
/* False for any other form, such as two colours or an expression. */
bool mote_color_read(const cJSON *value, double rgba[4]);
/* JSON in the same form as `like`, which may be NULL. */
const char *mote_color_text(mote_arena *arena, const double rgba[4], const cJSON *like);

#endif

#include "viewer/ui/icons.h"

#include "base/number.h"
#include "base/vector.h"

#include <string.h>

enum { MAX_POINTS = 25 };

/* Each shape is a letter and its numbers, from the centre with Y down. L is a line through points,
 * P a filled clockwise polygon, D a disc (x y radius), and A an arc (x y radius from to), in
 * degrees clockwise from +X. */
static const char *const shapes[MOTE_ICON_COUNT] = {
    [MOTE_ICON_PLAY] = "P -4 -6 6 0 -4 6",
    [MOTE_ICON_PAUSE] =
        "P -4.5 -5.5 -1.5 -5.5 -1.5 5.5 -4.5 5.5 P 1.5 -5.5 4.5 -5.5 4.5 5.5 1.5 5.5",
    [MOTE_ICON_RESTART] = "L -4.5 -5 -4.5 5 P 5 -5 5 5 -3 0",
    [MOTE_ICON_STEP_BACK] = "P 1 -4 1 4 -5 0 L 3.5 -4 3.5 4",
    [MOTE_ICON_STEP_FORWARD] = "P -1 -4 5 0 -1 4 L -3.5 -4 -3.5 4",
    [MOTE_ICON_LOOP] = "L -5.5 0 -5.5 -3.5 3 -3.5 P 2 -6.5 6.5 -3.5 2 -0.5 "
                       "L 5.5 0 5.5 3.5 -3 3.5 P -2 0.5 -2 6.5 -6.5 3.5",
    [MOTE_ICON_LOCKED] = "P -5 -1 5 -1 5 6 -5 6 A 0 -3 3 180 360 L -3 -3 -3 -1 L 3 -3 3 -1",
    [MOTE_ICON_UNLOCKED] = "L -4.5 -0.5 4.5 -0.5 4.5 5.5 -4.5 5.5 -4.5 -0.5 A 0 -4 3 180 340 "
                           "L -3 -4 -3 -1",
    [MOTE_ICON_DICE] = "L -5.5 -5.5 5.5 -5.5 5.5 5.5 -5.5 5.5 -5.5 -5.5 D -2.5 -2.5 1.2 D 0 0 1.2 "
                       "D 2.5 2.5 1.2",
    [MOTE_ICON_UNDO] = "L -2.5 -6 -6 -2.5 -2.5 1 L -6 -2.5 2 -2.5 A 2 1.5 4 -90 90 L 2 5.5 -2 5.5",
    [MOTE_ICON_REDO] = "L 2.5 -6 6 -2.5 2.5 1 L 6 -2.5 -2 -2.5 A -2 1.5 4 90 270 L -2 5.5 2 5.5",
    [MOTE_ICON_PLUS] = "L -4.5 0 4.5 0 L 0 -4.5 0 4.5",
    [MOTE_ICON_CROSS] = "L -3.5 -3.5 3.5 3.5 L 3.5 -3.5 -3.5 3.5",
    [MOTE_ICON_CHECK] = "L -4 0 -1.2 3 4 -3",
    [MOTE_ICON_MORE] = "D 0 -4 1.2 D 0 0 1.2 D 0 4 1.2",
    [MOTE_ICON_RIGHT] = "L -1.5 -3.5 2 0 -1.5 3.5",
    [MOTE_ICON_DOWN] = "L -3.5 -1.5 0 2 3.5 -1.5",
    [MOTE_ICON_SEARCH] = "A -1 -1 4 0 360 L 2 2 5.5 5.5",
    [MOTE_ICON_LIST] = "D -4.5 -4 1.2 D -4.5 0 1.2 D -4.5 4 1.2 L -1.5 -4 5.5 -4 L -1.5 0 5.5 0 "
                       "L -1.5 4 5.5 4",
    [MOTE_ICON_TILES] = "P -5 -5 -1 -5 -1 -1 -5 -1 P 1 -5 5 -5 5 -1 1 -1 P -5 1 -1 1 -1 5 -5 5 "
                        "P 1 1 5 1 5 5 1 5",
    [MOTE_ICON_EYE] = "A 0 3.5 7.4 208 332 A 0 -3.5 7.4 28 152 D 0 0 1.9",
    [MOTE_ICON_EYE_SHUT] = "A 0 -5 7.4 30 150 L 0 2.5 0 5 L -4 1.4 -5.3 3.6 L 4 1.4 5.3 3.6",
    [MOTE_ICON_SOLO] = "A 0 0 5 0 360 D 0 0 2.2",
    [MOTE_ICON_GROUP] = "L -5.5 -4.5 -1.5 -4.5 0 -2.5 5.5 -2.5 5.5 4.5 -5.5 4.5 -5.5 -4.5",
    [MOTE_ICON_EMITTER] = "D 0 4 2 D -3.5 -0.5 1.5 D 3.5 -1.5 1.5 D -0.5 -4.5 1.2",
    [MOTE_ICON_FRAME] = "L -6 -2 -6 -6 -2 -6 L 2 -6 6 -6 6 -2 L 6 2 6 6 2 6 L -2 6 -6 6 -6 2 "
                        "D 0 0 1.7",
    [MOTE_ICON_GRID] = "L -6.5 -2.5 6.5 -2.5 L -6.5 2.5 6.5 2.5 L -2.5 -6.5 -2.5 6.5 "
                       "L 2.5 -6.5 2.5 6.5",
    [MOTE_ICON_OUTLINES] = "L 0 -6.5 6 -3.3 6 3.3 0 6.5 -6 3.3 -6 -3.3 0 -6.5 L -6 -3.3 0 0 6 -3.3 "
                           "L 0 0 0 6.5",
    [MOTE_ICON_OVERDRAW] = "L 0 -6 6.5 -2.5 0 1 -6.5 -2.5 0 -6 L -6.5 0.5 0 4 6.5 0.5 "
                           "L -6.5 3.5 0 7 6.5 3.5",
    [MOTE_ICON_MOVE] = "L -5 0 5 0 L 0 -5 0 5 P 0 -7.5 2.5 -4.5 -2.5 -4.5 P 7.5 0 4.5 2.5 4.5 -2.5 "
                       "P 0 7.5 -2.5 4.5 2.5 4.5 P -7.5 0 -4.5 -2.5 -4.5 2.5",
    [MOTE_ICON_TURN] = "A 0 0 5.5 30 315 P 6.8 -6.3 6.3 -0.8 1.3 -2.6 D 0 0 1.3",
    [MOTE_ICON_SCALE] = "P -6.5 1 -1 1 -1 6.5 -6.5 6.5 L -1 1 4 -4 P 1 -6.5 6.5 -6.5 6.5 -1 "
                        "L -6 -2 -6 -6 -2 -6 L 2 6 6 6 6 2",
    [MOTE_ICON_MAGNET] = "A 0 0.5 5.5 0 180 A 0 0.5 2 0 180 L -5.5 0.5 -5.5 -6 -2 -6 -2 0.5 "
                         "L 5.5 0.5 5.5 -6 2 -6 2 0.5 L -5.5 -3 -2 -3 L 2 -3 5.5 -3",
    [MOTE_ICON_HAND] = "L -3 2 -3 -5 L -0.3 0 -0.3 -7 L 2.4 0 2.4 -6 "
                       "L 5 -3.5 5 3 3 6.5 -2 6.5 -6.5 0.5",
    [MOTE_ICON_SWING] = "A 0 0 5.5 0 275 D 4 -4 2.3",
    [MOTE_ICON_CAMERA] = "L -6.5 -3.5 -3 -3.5 -2 -5.5 2 -5.5 3 -3.5 6.5 -3.5 6.5 5.5 -6.5 5.5 "
                         "-6.5 -3.5 A 0 0.8 2.4 0 360",
    [MOTE_ICON_EXPORT] = "L 0 2 0 -6 L -3 -3 0 -6 3 -3 L -5.5 0 -5.5 5.5 5.5 5.5 5.5 0",
    [MOTE_ICON_SOUND] = "P -6.5 -2 -3 -2 -3 2 -6.5 2 P -4 -1.5 0.5 -5.5 0.5 5.5 -4 1.5 "
                        "A 0.5 0 3 -45 45 A 0.5 0 6 -50 50",
    [MOTE_ICON_SILENT] = "P -6.5 -2 -3 -2 -3 2 -6.5 2 P -4 -1.5 0.5 -5.5 0.5 5.5 -4 1.5 "
                         "L 3 -2 7 2 L 7 -2 3 2",
    [MOTE_ICON_SHAKE] =
        "L -2.5 -4.5 2.5 -4.5 2.5 4.5 -2.5 4.5 -2.5 -4.5 L -5 -4 -7 -1.5 -5 1.5 -7 4 "
        "L 7 -4 5 -1.5 7 1.5 5 4",
    [MOTE_ICON_HELP] = "A 0 -2.6 3.2 180 420 L 1.6 0.2 0 1.2 0 2.8 D 0 5.4 1.1",
    [MOTE_ICON_SAVE] = "L 0 -5.5 0 1.5 L -3 -1.5 0 1.5 3 -1.5 L -5 2 -5 5 5 5 5 2",
};

static int read_numbers(const char **text, float *numbers) {
  int count = 0;
  double value;
  size_t used;
  while (**text == ' ' && (used = mote_number_parse(*text + 1, strlen(*text + 1), &value)) > 0) {
    numbers[count++] = (float)value;
    *text += used + 1;
  }
  *text += **text == ' ';
  return count;
}

static void draw_shape(char kind, const float *numbers, int count, mote_point at, uint32_t color) {
  mote_point points[MAX_POINTS];
  int point_count = kind == 'A' ? MAX_POINTS : count / 2;
  for (int i = 0; i < point_count; i++) {
    if (kind == 'A') {
      float degrees = mote_mixf(numbers[3], numbers[4], (float)i / (MAX_POINTS - 1));
      float angle = degrees * (float)MOTE_PI / 180;
      points[i] = (mote_point){at.x + numbers[0] + numbers[2] * cosf(angle),
                               at.y + numbers[1] + numbers[2] * sinf(angle)};
    } else {
      points[i] = (mote_point){at.x + numbers[2 * i], at.y + numbers[2 * i + 1]};
    }
  }
  if (kind == 'D') {
    mote_im_disc((mote_point){at.x + numbers[0], at.y + numbers[1]}, numbers[2], color);
  } else if (kind == 'P') {
    mote_im_polygon(points, point_count, color);
  } else {
    mote_im_lines(points, point_count, color, 1.3f);
  }
}

void mote_icon_draw(mote_icon icon, mote_point center, uint32_t color) {
  center = (mote_point){floorf(center.x), floorf(center.y)};
  for (const char *text = shapes[icon]; *text;) {
    char kind = *text++;
    float numbers[2 * MAX_POINTS] = {0};
    int count = read_numbers(&text, numbers);
    draw_shape(kind, numbers, count, center, color);
  }
}

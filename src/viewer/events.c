#include "viewer/events.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define DOUBLE_CLICK_SECONDS 0.4
#define DOUBLE_CLICK_REACH 6.0

/* Double clicks are timed here, since Dear ImGui would miss them when frames are slow. */
static void note_press(mote_input_queue *queue, mote_input_event *press) {
  const mote_input_event *last = &queue->last_press;
  press->again = !last->again && last->code == press->code &&
                 hypot(press->x - last->x, press->y - last->y) < DOUBLE_CLICK_REACH &&
                 press->time - last->time < DOUBLE_CLICK_SECONDS;
  queue->last_press = *press;
}

void mote_input_queue_push(mote_input_queue *queue, mote_input_event happened) {
  mote_input_event *last = queue->count ? &queue->items[queue->count - 1] : NULL;
  if (happened.kind == MOTE_BUTTON_CHANGED && happened.pressed) {
    note_press(queue, &happened);
  }
  if (happened.kind == MOTE_BUTTON_CHANGED && happened.code >= MOTE_BUTTON_COUNT) {
    return;
  }
  if (happened.kind == MOTE_CHARACTER_TYPED && happened.code < 0x80 && last &&
      last->kind == MOTE_KEY_CHANGED && last->pressed) {
    last->key.typed[0] = (char)happened.code;
  }
  if (happened.kind == MOTE_POINTER_MOVED && last && last->kind == MOTE_POINTER_MOVED) {
    *last = happened;
  } else if (queue->count < MOTE_COUNT_OF(queue->items)) {
    queue->items[queue->count++] = happened;
  }
}

bool mote_input_queue_wants_frame(const mote_input_queue *queue) {
  return queue->count || queue->last.key || mote_im_has_new_characters();
}

/* What a key does in a text field. */
static mote_im_key editing_key(const mote_keypress *key) {
  static const char *const names[] = {
      [MOTE_IM_KEY_LEFT] = "left",     [MOTE_IM_KEY_RIGHT] = "right",
      [MOTE_IM_KEY_HOME] = "home",     [MOTE_IM_KEY_END] = "end",
      [MOTE_IM_KEY_DELETE] = "delete", [MOTE_IM_KEY_BACKSPACE] = "backspace",
      [MOTE_IM_KEY_ENTER] = "enter",   [MOTE_IM_KEY_ESCAPE] = "escape",
      [MOTE_IM_KEY_TAB] = "tab",       [MOTE_IM_KEY_UP] = "up",
      [MOTE_IM_KEY_DOWN] = "down"};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    if (names[i] && strcmp(names[i], key->name) == 0) {
      return (mote_im_key)i;
    }
  }
  const char *letters = "acvxz";
  bool is_sign = key->name[0] && !key->name[1];
  const char *letter = key->control && is_sign ? strchr(letters, key->name[0]) : NULL;
  return letter ? (mote_im_key)(MOTE_IM_KEY_A + (letter - letters)) : MOTE_IM_KEY_NONE;
}

typedef enum uptake { TAKEN, TAKEN_LAST, LEFT } uptake;

/* A click or an editing key gets a frame to itself. */
static uptake take(mote_input_frame *frame, const mote_input_event *happened, bool first,
                   double to_points) {
  mote_im_input *im = &frame->im;
  const mote_keypress *key = &happened->key;
  mote_im_key edits = editing_key(key);
  bool alone = happened->kind == MOTE_BUTTON_CHANGED || edits;
  size_t typed = strlen(im->typed);
  if ((alone && !first) || frame->key_count == MOTE_COUNT_OF(frame->keys) ||
      typed + 5 > sizeof im->typed) {
    return LEFT;
  }
  if (happened->kind == MOTE_POINTER_MOVED) {
    im->pointer = (mote_point){(float)(happened->x * to_points), (float)(happened->y * to_points)};
  } else if (happened->kind == MOTE_WHEEL_TURNED) {
    im->wheel += (float)happened->y;
  } else if (happened->kind == MOTE_CHARACTER_TYPED) {
    mote_utf8_encode((uint32_t)happened->code, im->typed + typed);
  } else {
    im->control = key->control;
    im->shift = key->shift;
    im->key = edits;
    if (happened->kind == MOTE_BUTTON_CHANGED) {
      im->buttons[happened->code] = happened->pressed;
      im->double_click = happened->again;
    } else if (key->name[0] || key->typed[0]) {
      frame->keys[frame->key_count++] = *key;
    }
  }
  return alone ? TAKEN_LAST : TAKEN;
}

mote_input_frame mote_input_queue_take(mote_input_queue *queue, mote_window_size size,
                                       bool keep_events) {
  mote_input_frame frame = {queue->last, size.pixel_width, size.pixel_height, .key_count = 0};
  /* A key must be seen up before it can go down again. */
  uptake last = frame.im.key || keep_events ? TAKEN_LAST : TAKEN;
  frame.im.key = MOTE_IM_KEY_NONE;
  frame.im.wheel = 0;
  frame.im.double_click = false;
  memset(frame.im.typed, 0, sizeof frame.im.typed);
  frame.im.scale = size.scale;
  frame.im.width = (float)size.pixel_width / size.scale;
  frame.im.height = (float)size.pixel_height / size.scale;
  double to_points = size.pointer_width > 0 ? frame.im.width / size.pointer_width : 1;
  size_t taken = 0;
  while (last == TAKEN && taken < queue->count) {
    last = take(&frame, &queue->items[taken], taken == 0, to_points);
    taken += last != LEFT;
  }
  queue->count -= taken;
  memmove(queue->items, queue->items + taken, queue->count * sizeof *queue->items);
  queue->last = frame.im;
  return frame;
}

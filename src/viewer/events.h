/* What the pointer and the keyboard have done, kept until a frame takes it. */
#ifndef MOTE_VIEWER_EVENTS_H
#define MOTE_VIEWER_EVENTS_H

#include "viewer/keyboard.h"
#include "viewer/ui/im.h"

#define MOTE_NOWHERE (-1e7) /* far enough out for Dear ImGui to take it as no pointer */

typedef enum mote_input_event_kind {
  MOTE_POINTER_MOVED,
  MOTE_BUTTON_CHANGED,
  MOTE_WHEEL_TURNED,
  MOTE_KEY_CHANGED,
  MOTE_CHARACTER_TYPED
} mote_input_event_kind;

typedef struct mote_input_event {
  mote_input_event_kind kind;
  int code;          /* a button or a character */
  double x, y;       /* the pointer's place; for the wheel, y is its notches */
  double time;       /* of a button's press, in seconds */
  bool pressed;      /* of a button or a key */
  bool again;        /* the second press of a double click, which the queue works out */
  mote_keypress key; /* a button or a released key has only the modifiers */
} mote_input_event;

/* Start it zeroed. */
typedef struct mote_input_queue {
  mote_input_event items[1024];
  size_t count;
  mote_input_event last_press;
  mote_im_input last;
} mote_input_queue;

/* One frame's input. */
typedef struct mote_input_frame {
  mote_im_input im;
  int pixel_width, pixel_height;
  mote_keypress keys[16];
  int key_count;
} mote_input_frame;

/* A character must come straight after the key that typed it. */
void mote_input_queue_push(mote_input_queue *queue, mote_input_event happened);
bool mote_input_queue_wants_frame(const mote_input_queue *queue);

/* The window that a frame is for. */
typedef struct mote_window_size {
  int pixel_width, pixel_height;
  float scale;          /* pixels to a point */
  double pointer_width; /* in the units of the pointer's place */
} mote_window_size;

/* See mote_window_take_input. */
mote_input_frame mote_input_queue_take(mote_input_queue *queue, mote_window_size size,
                                       bool keep_events);

#endif

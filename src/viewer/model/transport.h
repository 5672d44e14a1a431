/* The timeline's clock: playing, speed, the loop range and replaying. */
#ifndef MOTE_VIEWER_MODEL_TRANSPORT_H
#define MOTE_VIEWER_MODEL_TRANSPORT_H

#include <stdbool.h>

typedef struct mote_transport {
  double time; /* seconds */
  double speed;
  bool paused;
  double loop_begin, loop_end; /* there is a loop when the end is the later */
  double rest;                 /* seconds since a one-shot finished */
} mote_transport;

typedef enum mote_advance {
  MOTE_ADVANCE_NONE,
  MOTE_ADVANCE_FORWARD,
  MOTE_ADVANCE_LOOPED,  /* the time is now the start of the loop */
  MOTE_ADVANCE_REPLAYED /* the time is now 0 */
} mote_advance;

/* `elapsed` is real seconds; `finished` says that the effect has nothing more to show. */
mote_advance mote_transport_advance(mote_transport *transport, double elapsed, bool finished);
bool mote_transport_loops(const mote_transport *transport);
/* The time of the simulation step that is `steps` from the nearest. */
double mote_transport_stepped(const mote_transport *transport, int steps, int step_rate);
/* Moves `notches` along the usual speeds. */
void mote_transport_shift_speed(mote_transport *transport, int notches);

enum { MOTE_SPEED_COUNT = 7 };
extern const double mote_speeds[MOTE_SPEED_COUNT];

#endif

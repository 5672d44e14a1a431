#include "viewer/model/transport.h"

#include <math.h>

/* Seconds. With this limit a heavy effect plays slowly, and does not fall ever further behind. */
#define LONGEST_ADVANCE 0.2
#define REST_BEFORE_REPLAY 0.5

const double mote_speeds[MOTE_SPEED_COUNT] = {0.05, 0.1, 0.25, 0.5, 1, 2, 4};

bool mote_transport_loops(const mote_transport *transport) {
  return transport->loop_end > transport->loop_begin;
}

mote_advance mote_transport_advance(mote_transport *transport, double elapsed, bool finished) {
  if (transport->paused || !(elapsed > 0)) {
    return MOTE_ADVANCE_NONE;
  }
  transport->time += fmin(elapsed * transport->speed, LONGEST_ADVANCE);
  transport->rest = finished ? transport->rest + elapsed : 0;
  if (mote_transport_loops(transport)) {
    if (transport->time < transport->loop_end) {
      return MOTE_ADVANCE_FORWARD;
    }
    transport->time = transport->loop_begin;
    return MOTE_ADVANCE_LOOPED;
  }
  if (transport->rest < REST_BEFORE_REPLAY) {
    return MOTE_ADVANCE_FORWARD;
  }
  transport->time = transport->rest = 0;
  return MOTE_ADVANCE_REPLAYED;
}

double mote_transport_stepped(const mote_transport *transport, int steps, int step_rate) {
  return fmax(round(transport->time * step_rate) + steps, 0) / step_rate;
}

void mote_transport_shift_speed(mote_transport *transport, int notches) {
  int index = 0;
  while (index < MOTE_SPEED_COUNT - 1 && mote_speeds[index] < transport->speed) {
    index++;
  }
  index += notches;
  if (index >= 0 && index < MOTE_SPEED_COUNT) {
    transport->speed = mote_speeds[index];
  }
}

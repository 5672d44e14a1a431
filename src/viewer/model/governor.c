#include "viewer/model/governor.h"

#include <math.h>

/* Shares of the budget. Both a cut and a rise aim well inside the band where nothing changes. */
#define TOO_LONG 1.0
#define AIM 0.82
#define SHORT_ENOUGH 0.68

#define SMOOTHING_SECONDS 0.25
#define SLOW_SECONDS 0.5
#define FIRST_PATIENCE 1.5
#define LONGEST_PATIENCE 60.0
#define LONGEST_LAG 10.0

mote_governor mote_governor_start(double target_fps) {
  return (mote_governor){
      .budget = 1 / target_fps, .quality = 1, .waited = LONGEST_LAG, .patience = FIRST_PATIENCE};
}

static void change(mote_governor *governor, double factor) {
  int direction = factor < 1 ? -1 : 1;
  if (direction < 0 && governor->direction > 0) {
    /* The last rise was a mistake: the load comes in waves longer than the wait. */
    governor->patience = fmin(governor->patience * 4, LONGEST_PATIENCE);
  }
  governor->direction = direction;
  governor->quality = fmin(fmax(governor->quality * factor, MOTE_GOVERNOR_FLOOR), 1);
  governor->waited = governor->slow = governor->fast = 0;
}

void mote_governor_observe(mote_governor *governor, double work, double elapsed, double lag) {
  /* One stall, such as a texture upload, must not pass for a slow stretch. */
  double step = fmin(elapsed, SLOW_SECONDS / 4);
  double sample = fmin(work, 2 * fmax(governor->average, governor->budget));
  governor->average += (sample - governor->average) * (1 - exp(-step / SMOOTHING_SECONDS));
  governor->waited += elapsed;

  double load = governor->average / governor->budget;
  governor->slow = load > TOO_LONG ? governor->slow + step : 0;
  governor->peak = governor->fast > 0 ? fmax(governor->peak, load) : load;
  governor->fast = load < SHORT_ENOUGH ? governor->fast + elapsed : 0;
  if (governor->waited < fmin(lag, LONGEST_LAG) + 2 * SMOOTHING_SECONDS) {
    return;
  }
  if (governor->slow >= SLOW_SECONDS && governor->quality > MOTE_GOVERNOR_FLOOR) {
    change(governor, AIM / load);
  } else if (governor->fast >= governor->patience && governor->quality < 1) {
    /* A frame's cost grows no faster than the quality, so this cannot overshoot. */
    change(governor, fmin(AIM / governor->peak, 3));
  }
}

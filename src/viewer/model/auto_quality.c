#include "viewer/model/auto_quality.h"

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

mote_auto_quality mote_auto_quality_start(double target_fps) {
  return (mote_auto_quality){
      .budget = 1 / target_fps, .quality = 1, .waited = LONGEST_LAG, .patience = FIRST_PATIENCE};
}

static void change(mote_auto_quality *auto_quality, double factor) {
  int direction = factor < 1 ? -1 : 1;
  if (direction < 0 && auto_quality->direction > 0) {
    /* The last rise was a mistake: the load comes in waves longer than the wait. */
    auto_quality->patience = fmin(auto_quality->patience * 4, LONGEST_PATIENCE);
  }
  auto_quality->direction = direction;
  auto_quality->quality = fmin(fmax(auto_quality->quality * factor, MOTE_AUTO_QUALITY_FLOOR), 1);
  auto_quality->waited = auto_quality->slow = auto_quality->fast = 0;
}

void mote_auto_quality_observe(mote_auto_quality *auto_quality, double work, double elapsed,
                               double lag) {
  /* One stall, such as a texture upload, must not count as a run of slow frames. */
  double step = fmin(elapsed, SLOW_SECONDS / 4);
  double sample = fmin(work, 2 * fmax(auto_quality->average, auto_quality->budget));
  auto_quality->average += (sample - auto_quality->average) * (1 - exp(-step / SMOOTHING_SECONDS));
  auto_quality->waited += elapsed;

  double load = auto_quality->average / auto_quality->budget;
  auto_quality->slow = load > TOO_LONG ? auto_quality->slow + step : 0;
  auto_quality->peak = auto_quality->fast > 0 ? fmax(auto_quality->peak, load) : load;
  auto_quality->fast = load < SHORT_ENOUGH ? auto_quality->fast + elapsed : 0;
  if (auto_quality->waited < fmin(lag, LONGEST_LAG) + 2 * SMOOTHING_SECONDS) {
    return;
  }
  if (auto_quality->slow >= SLOW_SECONDS && auto_quality->quality > MOTE_AUTO_QUALITY_FLOOR) {
    change(auto_quality, AIM / load);
  } else if (auto_quality->fast >= auto_quality->patience && auto_quality->quality < 1) {
    /* A frame's cost grows no faster than the quality, so this cannot overshoot. */
    change(auto_quality, fmin(AIM / auto_quality->peak, 3));
  }
}

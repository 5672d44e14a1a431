/* Time as whole ticks, so that no sum of frames drifts. The tick divides the usual frame rates. */
#ifndef MOTE_SIM_TICKS_H
#define MOTE_SIM_TICKS_H

#include <math.h>
#include <stdint.h>

#define MOTE_TICKS_PER_SECOND INT64_C(705600000)
/* About 25 years. Sums of a few hundred would overflow, so longer sums are clamped again. */
#define MOTE_NEVER (INT64_C(1) << 59)

/* Frames that are no whole number of ticks may add up to this much less than they should. */
enum { MOTE_TICK_SLACK = 4 };

static inline double mote_seconds(int64_t ticks) {
  return (double)ticks / (double)MOTE_TICKS_PER_SECOND;
}

/* A time that has been through a float, such as 0.05f, snaps back to the round time it stood for.
 */
static inline double mote_fractional_ticks(double seconds) {
  const double grain = 29400; /* 1/24,000 s */
  double ticks = seconds * (double)MOTE_TICKS_PER_SECOND;
  if (!(ticks < (double)MOTE_NEVER)) {
    return (double)MOTE_NEVER;
  }
  if (ticks <= 0) {
    return 0;
  }
  double round = (double)(int64_t)(ticks / grain + 0.5) * grain;
  return fabs(ticks - round) <= ticks * 1.2e-7 ? round : ticks;
}

static inline int64_t mote_ticks(double seconds) {
  return (int64_t)(mote_fractional_ticks(seconds) + 0.5);
}

/* The time between repeats, which stays above zero however short it is. */
static inline int64_t mote_interval_ticks(double seconds) {
  int64_t ticks = mote_ticks(seconds);
  return ticks == 0 && seconds > 0 ? 1 : ticks;
}

static inline int64_t mote_ticks_add(int64_t a, int64_t b) {
  return a + b < MOTE_NEVER ? a + b : MOTE_NEVER;
}

static inline int64_t mote_ticks_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t mote_ticks_max(int64_t a, int64_t b) { return a > b ? a : b; }

/* When a step ends. */
static inline int64_t mote_step_ticks(int64_t step, int rate) {
  return step / rate * MOTE_TICKS_PER_SECOND + step % rate * MOTE_TICKS_PER_SECOND / rate;
}

/* A share of one step, from 0 to 1, in ticks: always less than the whole. */
static inline int64_t mote_share_of_step(double share, int rate) {
  int64_t step = MOTE_TICKS_PER_SECOND / rate;
  return mote_ticks_min((int64_t)(share * (double)step + 0.5), step - 1);
}

/* How many whole steps fit. */
static inline int64_t mote_steps_in(int64_t ticks, int rate) {
  return ticks / MOTE_TICKS_PER_SECOND * rate +
         ticks % MOTE_TICKS_PER_SECOND * rate / MOTE_TICKS_PER_SECOND;
}

#endif

#include "viewer/model/shake.h"

/* Hertz. They share no beat, and a screen at 30 frames a second can show both. */
#define ACROSS_RATE 9.7
#define UPWARD_RATE 13.1

static float strength_at(const mote_shake *shake, int jolt, double time) {
  double age = fmax(time - shake->jolts[jolt].begin, 0);
  float duration = shake->jolts[jolt].duration;
  float left = age < duration ? 1 - (float)age / duration : 0;
  return shake->jolts[jolt].strength * left * left;
}

void mote_shake_add(mote_shake *shake, double time, const mote_cue *cue) {
  int weakest = 0;
  for (int i = 1; i < MOTE_MOST_SHAKES; i++) {
    weakest = strength_at(shake, i, time) < strength_at(shake, weakest, time) ? i : weakest;
  }
  if (cue->shake_strength > strength_at(shake, weakest, time)) {
    shake->jolts[weakest].begin = time;
    shake->jolts[weakest].strength = cue->shake_strength;
    shake->jolts[weakest].duration = cue->shake_duration;
  }
}

mote_vec3 mote_shake_offset(const mote_shake *shake, double time) {
  int strongest = 0;
  for (int i = 1; i < MOTE_MOST_SHAKES; i++) {
    strongest = strength_at(shake, i, time) > strength_at(shake, strongest, time) ? i : strongest;
  }
  float size = strength_at(shake, strongest, time);
  double turn = 2 * MOTE_PI * (time - shake->jolts[strongest].begin);
  return mote_v3(0.6f * size * (float)sin(ACROSS_RATE * turn),
                 0.8f * size * (float)cos(UPWARD_RATE * turn), 0);
}

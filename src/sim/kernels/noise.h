/* Curl noise. Its values are part of the file format.
 *
 * The field is a sum of plane waves, each of which pushes at right angles to its own direction.
 * Such a wave is the curl of another, so the sum has no divergence, and there is no lattice to
 * show through. */
#ifndef MOTE_SIM_KERNELS_NOISE_H
#define MOTE_SIM_KERNELS_NOISE_H

#include "base/wide_math.h"

/* The field repeats after this many units along each axis. */
enum { MOTE_CURL_PERIOD = 1024, MOTE_CURL_WAVES = 12 };

typedef struct mote_curl_wave {
  float cycles[3]; /* in one period */
  float push[3];   /* a unit vector */
} mote_curl_wave;

/* Eddies are about 1 unit across, and the RMS length is 1. Any input gives a finite result. */
WIDE_INLINE void wide_curl_noise(const wf p[3], uint32_t seed, wf out[3]) {
  /* Four sets of three perpendicular directions, turned to lie far apart, so that no axis is
   * favoured. Wavelengths run from 1.3 to 3.3. */
  static const mote_curl_wave waves[MOTE_CURL_WAVES] = {
      {{-90, 231, 181}, {-0.9351913f, -0.3538909f, -0.0133614f}},
      {{-436, -165, -6}, {0.1992271f, -0.5557914f, 0.8070964f}},
      {{141, -393, 570}, {-0.2935968f, 0.7515191f, 0.5907792f}},
      {{-294, -128, 230}, {-0.5984311f, 0.7110033f, -0.3692622f}},
      {{-358, 425, -220}, {-0.2950651f, -0.6233813f, -0.7241079f}},
      {{-98, -208, -242}, {-0.7448532f, -0.3262347f, 0.5820349f}},
      {{147, 11, 484}, {0.7738624f, -0.5933396f, -0.2215517f}},
      {{594, -456, -170}, {0.5631540f, 0.8042911f, -0.1896662f}},
      {{241, 345, -81}, {0.2903623f, 0.0217764f, 0.9566690f}},
      {{-503, -147, -385}, {-0.6337290f, 0.2671390f, 0.7259644f}},
      {{-230, 97, 263}, {-0.0052233f, 0.9367168f, -0.3500490f}},
      {{-3, 516, -192}, {-0.7736458f, -0.2249101f, -0.5923576f}},
  };
  /* A wave of f (1/2 - |f|) has a mean square of 1/480. */
  const float gain = 6.3245553f; /* sqrt(480 / MOTE_CURL_WAVES) */
  const float per_period = 1.0f / MOTE_CURL_PERIOD;
  const wf rounder = wf_set(WIDE_ROUNDER), half = wf_set(0.5f);
  wf place[3], sum[3];
  seed = mote_hash(seed + MOTE_HASH_GOLDEN);
  MOTE_UNROLL(3)
  for (int axis = 0; axis < 3; axis++) {
    wf periods = wf_mul(p[axis], wf_set(per_period));
    periods = wf_sub(periods, wf_sub(wf_add(periods, rounder), rounder));
    /* The seed chooses a region of the field. */
    float shift = ((float)(seed >> (10 * axis) & 1023u) - 511.5f) * (per_period / 8);
    place[axis] = wf_add(wf_clamp(periods, wf_neg(half), half), wf_set(shift));
  }
  /* The shift has left each part of the place a multiple of 2^-38, so nothing below gets tiny. */
  MOTE_UNROLL(12)
  for (int i = 0; i < MOTE_CURL_WAVES; i++) {
    const mote_curl_wave *wave = &waves[i];
    wf phase = wf_raw_mul(place[0], wf_set(wave->cycles[0]));
    phase = wf_raw_madd(place[1], wf_set(wave->cycles[1]), phase);
    phase = wf_raw_madd(place[2], wf_set(wave->cycles[2]), phase);
    phase = wf_raw_sub(phase, wf_raw_sub(wf_raw_add(phase, rounder), rounder));
    wf height = wf_raw_mul(phase, wf_raw_sub(half, wf_abs(phase)));
    MOTE_UNROLL(3)
    for (int axis = 0; axis < 3; axis++) {
      wf push = wf_raw_mul(height, wf_set(wave->push[axis] * gain));
      sum[axis] = i ? wf_raw_add(sum[axis], push) : push;
    }
  }
  out[0] = sum[0];
  out[1] = sum[1];
  out[2] = sum[2];
}

#endif

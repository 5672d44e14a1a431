/* Short sounds for cues, from sweeping tones and filtered noise. They are mono, so that a game can
 * place them, and each starts at once, so that it lands with its picture. */
#include "art/ogg.h"

#include <stdlib.h>

enum { RATE = 32000 };

typedef struct clip {
  float *samples;
  int count;
  uint32_t layers; /* so far, which gives each its own noise */
} clip;

/* One voice. Its pitch glides from `from` to `to` hertz, most of the way in `glide` seconds. */
typedef struct layer {
  float start, attack, decay; /* seconds; it falls to 1/e in `decay` */
  float gain;
  float from, to, glide;
  float flutter; /* hertz of a tremolo, or 0 */
} layer;

static clip clip_of(float seconds) {
  int count = (int)(seconds * RATE);
  return (clip){mote_art_array((size_t)count, sizeof(float)), count, 0};
}

static float level_at(const layer *voice, float t) {
  float rise = mote_square(mote_saturate(t / voice->attack));
  float tremolo = 0.75f + 0.25f * cosf(2 * (float)MOTE_PI * voice->flutter * t * (1 + t));
  return voice->gain * rise * tremolo * expf(-mote_maxf(t - voice->attack, 0) / voice->decay);
}

static float hertz_at(const layer *voice, float t) {
  return voice->glide > 0 ? mote_mixf(voice->to, voice->from, expf(-t / voice->glide))
                          : voice->from;
}

static void add_tone(clip *to, layer voice) {
  double phase = 0;
  for (int i = (int)(voice.start * RATE), first = i; i < to->count; i++) {
    float t = (float)(i - first) / RATE;
    phase += 2 * MOTE_PI * hertz_at(&voice, t) / RATE;
    to->samples[i] += level_at(&voice, t) * (float)sin(phase);
  }
}

/* Noise in a band round the pitch. A `width` near 1 is a roar, and near 0 a whistle. */
static void add_noise(clip *to, float width, layer voice) {
  float low = 0, band = 0;
  uint32_t seed = ++to->layers;
  for (int i = (int)(voice.start * RATE), first = i; i < to->count; i++) {
    float t = (float)(i - first) / RATE;
    float f = 2 * sinf((float)MOTE_PI * mote_minf(hertz_at(&voice, t), RATE / 7.0f) / RATE);
    low += f * band;
    band += f * (2 * mote_draw(seed, i) - 1 - low - width * band);
    to->samples[i] += level_at(&voice, t) * band * sqrtf(width / f);
  }
}

/* Small events at random, thinning out: grit that falls, or glints that ring. */
static void add_scatter(clip *to, int count, float seconds, bool rings, layer voice) {
  uint32_t seed = ++to->layers;
  for (int i = 0; i < count; i++) {
    float when = mote_square(mote_draw(seed, 2 * i));
    layer one = voice;
    one.start += seconds * when;
    one.gain *= 1 - 0.85f * when;
    one.from *= 1 + mote_draw(seed, 2 * i + 1);
    if (rings) {
      add_tone(to, one);
    } else {
      add_noise(to, 0.5f, one);
    }
  }
}

/* Faint, muffled echoes, which give it a place to be in. */
static void add_echoes(clip *to, float seconds, float gain) {
  enum { ECHOES = 40 };
  float *dry = mote_art_array((size_t)to->count, sizeof *dry);
  memcpy(dry, to->samples, (size_t)to->count * sizeof *dry);
  for (int echo = 0; echo < ECHOES; echo++) {
    float share = mote_draw(101, echo), muffled = 0;
    int delay = (int)((0.02f + seconds * share) * RATE);
    for (int i = delay; i < to->count; i++) {
      muffled += 0.25f * (dry[i - delay] - muffled);
      to->samples[i] += (echo % 2 ? gain : -gain) * expf(-3 * share) * muffled;
    }
  }
  free(dry);
}

static float peak_of(const clip *sound) {
  float peak = 0;
  for (int i = 0; i < sound->count; i++) {
    peak = mote_maxf(fabsf(sound->samples[i]), peak);
  }
  return peak;
}

/* More `drive` rounds off the peaks, for weight. There is headroom for the encoder to overshoot. */
static void save(clip *sound, float drive, const char *path) {
  float peak = peak_of(sound);
  for (int i = 0; i < sound->count; i++) {
    float fade = mote_smooth(1, 0.75f, (float)i / (float)sound->count);
    sound->samples[i] = 0.7f * fade * tanhf(drive * sound->samples[i] / peak) / tanhf(drive);
  }
  mote_ogg_save(sound->samples, 1, sound->count, RATE, path);
  free(sound->samples);
}

/* A chord that climbs and flutters ever faster, to a peak at 1 s. */
static void make_charge(void) {
  static const float chord[] = {1, 1.006f, 1.5f, 2.01f, 3};
  clip sound = clip_of(1.4f);
  for (size_t i = 0; i < MOTE_COUNT_OF(chord); i++) {
    add_tone(&sound, (layer){0, 1, 0.05f, 0.5f / chord[i], 110 * chord[i], 900 * chord[i], 2, 7});
  }
  add_noise(&sound, 0.25f, (layer){0, 1, 0.04f, 0.5f, 300, 7000, 1.6f, 7});
  add_scatter(&sound, 14, 0.9f, true, (layer){0, 0.004f, 0.09f, 0.05f, 1800, 0, 0, 0});
  add_echoes(&sound, 0.3f, 0.06f);
  save(&sound, 1, "effects/sounds/charge.ogg");
}

static void make_launch(void) {
  clip sound = clip_of(0.6f);
  add_tone(&sound, (layer){0, 0.003f, 0.09f, 0.7f, 1500, 180, 0.06f, 0});
  add_tone(&sound, (layer){0, 0.003f, 0.06f, 0.25f, 2260, 270, 0.06f, 0});
  add_noise(&sound, 0.45f, (layer){0, 0.04f, 0.13f, 0.8f, 3800, 600, 0.15f, 0});
  add_echoes(&sound, 0.25f, 0.07f);
  save(&sound, 1.3f, "effects/sounds/launch.ogg");
}

static void make_impact(void) {
  clip sound = clip_of(1);
  add_tone(&sound, (layer){0, 0.002f, 0.13f, 1, 240, 55, 0.035f, 0});
  add_noise(&sound, 1, (layer){0, 0.001f, 0.02f, 1, 4000, 0, 0, 0});
  add_noise(&sound, 0.9f, (layer){0, 0.003f, 0.14f, 0.9f, 2200, 220, 0.07f, 0});
  add_scatter(&sound, 16, 0.5f, true, (layer){0.02f, 0.002f, 0.07f, 0.07f, 2400, 0, 0, 0});
  add_echoes(&sound, 0.45f, 0.07f);
  save(&sound, 2, "effects/sounds/impact.ogg");
}

/* Two bright notes a fourth apart, with the out-of-tune overtone of struck metal. */
static void make_coin(void) {
  static const float partials[][2] = {{1, 1}, {2, 0.3f}, {2.76f, 0.2f}, {5.4f, 0.08f}};
  clip sound = clip_of(0.5f);
  for (size_t i = 0; i < MOTE_COUNT_OF(partials); i++) {
    float ratio = partials[i][0], gain = partials[i][1];
    add_tone(&sound, (layer){0, 0.001f, 0.035f, 0.8f * gain, 1568 * ratio, 0, 0, 0});
    add_tone(&sound, (layer){0.06f, 0.001f, 0.14f / sqrtf(ratio), gain, 2093 * ratio, 0, 0, 0});
  }
  save(&sound, 0.5f, "effects/sounds/coin.ogg");
}

static void make_explosion(void) {
  clip sound = clip_of(2.6f);
  add_tone(&sound, (layer){0, 0.004f, 0.35f, 1, 130, 34, 0.08f, 0});
  add_noise(&sound, 1, (layer){0, 0.001f, 0.035f, 1, 3500, 0, 0, 0});
  add_noise(&sound, 1, (layer){0, 0.006f, 0.35f, 1.3f, 1800, 140, 0.16f, 0});
  add_noise(&sound, 1, (layer){0, 0.12f, 0.7f, 0.9f, 160, 55, 0.5f, 4});
  add_scatter(&sound, 45, 1.6f, false, (layer){0.25f, 0.001f, 0.008f, 0.2f, 1300, 0, 0, 0});
  add_echoes(&sound, 0.9f, 0.07f);
  save(&sound, 2.6f, "effects/sounds/explosion.ogg");
}

static void make_shot(void) {
  clip sound = clip_of(0.55f);
  add_noise(&sound, 1, (layer){0, 0.0003f, 0.009f, 1.5f, 4200, 0, 0, 0});
  add_noise(&sound, 1, (layer){0, 0.001f, 0.04f, 1.2f, 1900, 380, 0.025f, 0});
  add_tone(&sound, (layer){0, 0.001f, 0.035f, 0.9f, 280, 75, 0.015f, 0});
  add_noise(&sound, 0.1f, (layer){0.045f, 0.001f, 0.008f, 0.12f, 2900, 0, 0, 0}); /* the bolt */
  add_echoes(&sound, 0.35f, 0.05f);
  save(&sound, 3, "presets/sounds/shot.ogg");
}

void mote_recipe_sounds(void) {
  make_charge();
  make_launch();
  make_impact();
  make_coin();
  make_explosion();
  make_shot();
}

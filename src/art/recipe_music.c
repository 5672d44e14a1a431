/* A slow waltz for a music box over soft strings. Notes and echoes that run past the end are added
 * to the start, so the loop has no seam. */
#include "art/ogg.h"

#include <stdlib.h>

enum { RATE = 32000, BARS = 16, BEAT = RATE * 9 / 10, FRAMES = BARS * 3 * BEAT };

typedef float frame[2];

/* MIDI note numbers: a bass note and three above it. */
static const int chords[BARS][4] = {
    {50, 57, 62, 66}, {49, 57, 61, 64}, {47, 54, 59, 62}, {42, 54, 57, 61},
    {43, 55, 59, 62}, {42, 54, 57, 62}, {40, 55, 59, 62}, {45, 52, 57, 61},
    {47, 54, 59, 62}, {43, 55, 59, 62}, {50, 57, 62, 66}, {45, 57, 61, 64},
    {43, 55, 59, 62}, {40, 55, 59, 64}, {45, 55, 57, 62}, {45, 52, 57, 61}};

/* A note a beat; 0 lets the last one ring. */
static const int tune[BARS][3] = {{78, 0, 81},  {76, 0, 0},   {74, 78, 83}, {81, 0, 0},
                                  {83, 81, 79}, {81, 0, 74},  {79, 0, 78},  {76, 0, 0},
                                  {78, 83, 85}, {86, 0, 83},  {81, 0, 78},  {76, 0, 81},
                                  {83, 0, 74},  {79, 78, 76}, {74, 0, 0},   {73, 0, 76}};

static double pitch(int note) { return 440 * pow(2, (note - 69) / 12.0); }
static float wave(double hertz, int at) { return (float)sin(2 * MOTE_PI * hertz * at / RATE); }

static void mix(frame *track, int at, float value, float pan) {
  track[at % FRAMES][0] += value * (1 - pan);
  track[at % FRAMES][1] += value * pan;
}

/* A struck tine: its high partials are out of tune and die first. */
static void add_bell(frame *track, int start, int note, float loudness) {
  double hertz = pitch(note);
  float pan = mote_saturate(0.5f + (float)(note - 72) / 60);
  for (int i = 0; i < 5 * RATE; i++) {
    float t = (float)i / RATE;
    float tone = wave(hertz, i) * expf(-1.3f * t) + 0.2f * wave(2 * hertz, i) * expf(-2.6f * t) +
                 0.07f * wave(5.4 * hertz, i) * expf(-11 * t);
    mix(track, start + i, loudness * tone * mote_smooth(0, 0.004f, t) * mote_smooth(5, 4, t), pan);
  }
}

static void add_strings(frame *track, int start, int note, float loudness) {
  const int length = 5 * BEAT;
  for (int i = 0; i < length; i++) {
    float t = (float)i / (float)length;
    float swell = loudness * mote_smooth(0, 0.3f, t) * mote_smooth(1, 0.5f, t);
    for (int side = 0; side < 2; side++) {
      double hertz = pitch(note) * (side ? 1.002 : 0.998);
      mix(track, start + i, swell * (wave(hertz, i) + 0.25f * wave(2 * hertz, i)),
          side ? 0.85f : 0.15f);
    }
  }
}

/* A hall, as many faint and muffled echoes of the dry sound. */
static void add_hall(const frame *dry, frame *wet) {
  enum { ECHOES = 90 };
  for (int echo = 0; echo < ECHOES; echo++) {
    float seconds = 0.03f + 2.2f * mote_square(mote_draw(1, echo));
    float gain = (mote_draw(2, echo) < 0.5f ? -0.1f : 0.1f) * expf(-1.5f * seconds);
    int delay = (int)(seconds * RATE);
    float muffled = 0;
    for (int i = FRAMES - 100; i < 2 * FRAMES; i++) {
      muffled += 0.3f * (dry[i % FRAMES][echo % 2] - muffled);
      wet[(i + delay) % FRAMES][echo / 2 % 2] += i >= FRAMES ? gain * muffled : 0;
    }
  }
}

void mote_recipe_music(void) {
  frame *dry = mote_art_array(FRAMES, sizeof *dry);
  frame *wet = mote_art_array(FRAMES, sizeof *wet);
  for (int beat = 0; beat < BARS * 3; beat++) {
    const int *chord = chords[beat / 3];
    int start = beat * BEAT + (int)(mote_draw(3, beat) * RATE / 60);
    if (tune[beat / 3][beat % 3]) {
      add_bell(dry, start, tune[beat / 3][beat % 3], beat % 3 ? 0.15f : 0.19f);
    }
    add_bell(dry, start + RATE / 50, chord[1 + beat % 3], 0.075f);
    for (int voice = 0; beat % 3 == 0 && voice < 4; voice++) {
      add_strings(dry, FRAMES + (beat - 1) * BEAT + BEAT / 2, chord[voice], voice ? 0.012f : 0.03f);
    }
  }
  memcpy(wet, dry, FRAMES * sizeof *wet);
  add_hall((const frame *)dry, wet);
  mote_ogg_save(*wet, 2, FRAMES, RATE, "effects/sounds/snowfall.ogg");
  free(dry);
  free(wet);
}

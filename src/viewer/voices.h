/* OpenAL's sources, each with the sound that it last played. For the audio thread alone. */
#ifndef MOTE_VIEWER_VOICES_H
#define MOTE_VIEWER_VOICES_H

#include "mote/mote.h"

enum { MOTE_VOICE_COUNT = 24 };

typedef struct mote_voice {
  unsigned source, buffer;
  uint64_t sound; /* its content, or 0 */
  uint64_t turn;  /* when it last started */
} mote_voice;

void mote_voice_open(mote_voice *voice);
void mote_voice_close(mote_voice *voice);
/* Does nothing if it has that sound already, and else stops it. `sound` may be NULL. */
void mote_voice_load(mote_voice *voice, const mote_sound *sound);

typedef struct mote_voices {
  mote_voice each[MOTE_VOICE_COUNT];
  uint64_t turns;
} mote_voices;

/* If all are busy, the one that has played longest gives way. */
void mote_voices_play(mote_voices *voices, const mote_cue *cue, float pan);
void mote_voices_stop(mote_voices *voices);

#endif

#include "viewer/voices.h"

#include "asset/sound.h"

#include <al.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

void mote_voice_open(mote_voice *voice) {
  alGenSources(1, &voice->source);
  alGenBuffers(1, &voice->buffer);
}

void mote_voice_close(mote_voice *voice) {
  alDeleteSources(1, &voice->source);
  alDeleteBuffers(1, &voice->buffer);
}

void mote_voice_load(mote_voice *voice, const mote_sound *sound) {
  uint64_t content = sound ? sound->content_id : 0;
  if (content == voice->sound) {
    return;
  }
  alSourceStop(voice->source);
  alSourcei(voice->source, AL_BUFFER, 0);
  voice->sound = content;
  mote_pcm pcm = {0};
  if (sound && mote_sound_decode(sound, &pcm)) {
    size_t bytes = pcm.frames * (size_t)pcm.channels * sizeof *pcm.samples;
    if (bytes <= INT_MAX) {
      alBufferData(voice->buffer, pcm.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                   pcm.samples, (ALsizei)bytes, pcm.rate);
      alSourcei(voice->source, AL_BUFFER, (ALint)voice->buffer);
    }
    free(pcm.samples);
  }
}

/* Best is an idle voice that has the sound decoded, and then any idle one. */
static int fitness(const mote_voice *voice, const mote_sound *sound) {
  ALint state = 0;
  alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
  return state == AL_PLAYING ? 0 : voice->sound == sound->content_id ? 2 : 1;
}

void mote_voices_play(mote_voices *voices, const mote_cue *cue, float pan) {
  mote_voice *best = voices->each;
  int best_fitness = -1;
  for (mote_voice *voice = voices->each; voice < voices->each + MOTE_VOICE_COUNT; voice++) {
    int fit = fitness(voice, cue->sound);
    if (fit > best_fitness || (fit == best_fitness && voice->turn < best->turn)) {
      best = voice;
      best_fitness = fit;
    }
  }
  best->turn = ++voices->turns;
  mote_voice_load(best, cue->sound);
  alSourcef(best->source, AL_GAIN, cue->volume);
  alSourcef(best->source, AL_PITCH, cue->pitch);
  /* A metre from the listener, where distance takes nothing away. */
  alSource3f(best->source, AL_POSITION, pan, 0, -sqrtf(fmaxf(1 - pan * pan, 0)));
  alSourcePlay(best->source);
}

void mote_voices_stop(mote_voices *voices) {
  for (int i = 0; i < MOTE_VOICE_COUNT; i++) {
    alSourceStop(voices->each[i].source);
  }
}

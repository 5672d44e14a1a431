/* Stands in for audio_openal.c in a build without OpenAL. */
#include "viewer/audio.h"

mote_audio *mote_audio_create(void) { return NULL; }
void mote_audio_destroy(mote_audio *audio) { (void)audio; }

void mote_audio_play_music(mote_audio *audio, mote_effect *effect, float volume, bool paused) {
  (void)audio, (void)effect, (void)volume, (void)paused;
}

void mote_audio_play_cue(mote_audio *audio, const mote_cue *cue, float pan) {
  (void)audio, (void)cue, (void)pan;
}

const char *mote_audio_problem(const mote_audio *audio) {
  (void)audio;
  return "This build of mote has no OpenAL, so it is silent.";
}

/* Stands in for music_openal.c in a build without OpenAL. */
#include "viewer/music.h"

mote_music *mote_music_create(void) { return NULL; }
void mote_music_destroy(mote_music *music) { (void)music; }

void mote_music_play(mote_music *music, mote_effect *effect, float volume, bool paused) {
  (void)music, (void)effect, (void)volume, (void)paused;
}

const char *mote_music_problem(const mote_music *music) {
  (void)music;
  return "This build of mote has no OpenAL, so it cannot play the music.";
}

/* Loops a stage's music. With no sound device, or in a build without OpenAL, it stays silent. */
#ifndef MOTE_VIEWER_MUSIC_H
#define MOTE_VIEWER_MUSIC_H

#include "effect/stage_def.h"

typedef struct mote_music mote_music;

/* No device is opened until there is something to play. */
mote_music *mote_music_create(void);
void mote_music_destroy(mote_music *music);

/* Says what should be heard now; `effect` may be NULL. The same music plays on through a reload. */
void mote_music_play(mote_music *music, mote_effect *effect, float volume, bool paused);

/* NULL, or a sentence that says why music cannot be heard. */
const char *mote_music_problem(const mote_music *music);

#endif

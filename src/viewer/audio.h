/* Loops a stage's music, and plays the sounds of cues. With no sound device, or in a build without
 * OpenAL, it stays silent. */
#ifndef MOTE_VIEWER_AUDIO_H
#define MOTE_VIEWER_AUDIO_H

#include "effect/stage_def.h"

typedef struct mote_audio mote_audio;

/* No device is opened until there is something to play. */
mote_audio *mote_audio_create(void);
void mote_audio_destroy(mote_audio *audio);

/* Says what should be heard now; `effect` may be NULL. The same music plays on through a reload.
 * A pause holds the music, and ends the sounds of cues. */
void mote_audio_play_music(mote_audio *audio, mote_effect *effect, float volume, bool paused);

/* Starts a cue's sound, over any that are playing. `pan` runs from -1 at the left to 1. */
void mote_audio_play_cue(mote_audio *audio, const mote_cue *cue, float pan);

/* NULL, or a sentence that says why nothing can be heard. */
const char *mote_audio_problem(const mote_audio *audio);

#endif

/* The samples behind a mote_sound. Loading checks the file; decoding waits until it is played. */
#ifndef MOTE_ASSET_SOUND_H
#define MOTE_ASSET_SOUND_H

#include "asset/assets.h"

typedef struct mote_pcm {
  int16_t *samples; /* interleaved; for free() */
  size_t frames;
  int channels; /* 1 or 2 */
  int rate;     /* frames a second */
} mote_pcm;

/* Decodes a sound that mote_asset_load_sound gave. It takes some milliseconds for each second of
 * an Ogg file. False if memory ran out, or some other hook made the sound. */
bool mote_sound_decode(const mote_sound *sound, mote_pcm *pcm);

#endif

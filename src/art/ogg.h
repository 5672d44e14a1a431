/* Writes sound as Ogg Vorbis. */
#ifndef MOTE_ART_OGG_H
#define MOTE_ART_OGG_H

#include "art/art.h"

/* Each frame is a sample in -1..1 for each channel, the left first. */
void mote_ogg_save(const float *samples, int channels, int frames, int rate, const char *path);

#endif

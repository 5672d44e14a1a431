/* Writes sound as Ogg Vorbis. */
#ifndef MOTE_ART_OGG_H
#define MOTE_ART_OGG_H

#include "art/art.h"

/* `frames` pairs of left and right samples in -1..1. */
void mote_ogg_save(const float (*samples)[2], int frames, int rate, const char *path);

#endif

/* Writes frames of indices as a looping GIF. Each frame holds only the rectangle that it must. */
#ifndef MOTE_EXPORT_GIF_FILE_H
#define MOTE_EXPORT_GIF_FILE_H

#include "export/dither.h"

#include <stdio.h>

typedef struct mote_gif_file mote_gif_file;

/* Only a `transparent` file's frames may hold MOTE_CLEAR_INDEX. */
mote_gif_file *mote_gif_open(FILE *stream, int width, int height, const mote_palette *palette,
                             bool transparent);
/* These return whether all that came so far was written. Closing leaves the stream open. */
bool mote_gif_add(mote_gif_file *file, const uint8_t *indices, long hundredths);
bool mote_gif_close(mote_gif_file *file);

#endif

/* Finds the panels' typefaces among those that the system has. */
#ifndef MOTE_VIEWER_FONTS_H
#define MOTE_VIEWER_FONTS_H

#include "mote/mote.h"
#include "viewer/ui/im.h"

typedef struct mote_fonts {
  mote_file files[MOTE_FONT_COUNT];
  mote_font_file faces[MOTE_FONT_COUNT];
} mote_fonts;

void mote_fonts_load(mote_fonts *fonts);
void mote_fonts_release(mote_fonts *fonts);

#endif

/* Where the system keeps its typefaces. Fontconfig is asked where the build has it; elsewhere they
 * are looked for by name. */
#ifndef MOTE_VIEWER_SYSTEM_FONTS_H
#define MOTE_VIEWER_SYSTEM_FONTS_H

#include "viewer/ui/im.h"

typedef struct mote_system_fonts mote_system_fonts;

/* Given a font file, which may be missing, and a face in it. True ends the search. */
typedef bool (*mote_font_taker)(void *user, const char *path, int index);

mote_system_fonts *mote_system_fonts_create(void);
void mote_system_fonts_destroy(mote_system_fonts *fonts);

/* Each offers faces, the best first: for one of the panels' fonts, or that may have a character. */
void mote_system_fonts_offer(mote_system_fonts *fonts, mote_font font, mote_font_taker take,
                             void *user);
void mote_system_fonts_offer_for(mote_system_fonts *fonts, uint32_t character, mote_font_taker take,
                                 void *user);

#endif

/* Asks the system for the panels' typefaces, and for others when text needs them. */
#ifndef MOTE_VIEWER_FONTS_H
#define MOTE_VIEWER_FONTS_H

typedef struct mote_fonts mote_fonts;

mote_fonts *mote_fonts_create(void);
void mote_fonts_destroy(mote_fonts *fonts);
/* Gives Dear ImGui fonts for all the characters that have been shown so far, if it lacks any. */
void mote_fonts_install(mote_fonts *fonts, float scale);

#endif

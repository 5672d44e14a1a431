#include "os/heap.h"
#include "viewer/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

/* In Fontconfig's syntax. It takes the nearest that is installed. */
static const char *const wishes[MOTE_FONT_COUNT] = {
    [MOTE_FONT_BODY] = "Roboto,sans\\-serif",
    [MOTE_FONT_STRONG] = "Roboto,sans\\-serif:medium",
    [MOTE_FONT_SMALL] = "Roboto,sans\\-serif",
    [MOTE_FONT_MONO] = "DejaVu Sans Mono,monospace"};

struct mote_system_fonts {
  FcConfig *config;
  FcFontSet *sorted[MOTE_FONT_COUNT]; /* all of the system's, those most like each wish first */
};

static FcFontSet *sorted_for(FcConfig *config, const char *wish) {
  FcPattern *pattern = FcNameParse((const FcChar8 *)wish);
  if (!pattern) {
    mote_heap_exhausted();
  }
  FcResult result;
  FcConfigSubstitute(config, pattern, FcMatchPattern);
  FcDefaultSubstitute(pattern);
  FcFontSet *set = FcFontSort(config, pattern, FcFalse, NULL, &result);
  FcPatternDestroy(pattern);
  return set;
}

mote_system_fonts *mote_system_fonts_create(void) {
  mote_system_fonts *fonts = mote_heap_array(1, sizeof *fonts);
  fonts->config = FcInitLoadConfigAndFonts();
  for (size_t i = 0; i < MOTE_FONT_COUNT; i++) {
    fonts->sorted[i] = sorted_for(fonts->config, wishes[i]);
  }
  return fonts;
}

void mote_system_fonts_destroy(mote_system_fonts *fonts) {
  for (size_t i = 0; i < MOTE_FONT_COUNT; i++) {
    if (fonts->sorted[i]) {
      FcFontSetDestroy(fonts->sorted[i]);
    }
  }
  if (fonts->config) {
    FcConfigDestroy(fonts->config);
  }
  free(fonts);
}

static void offer(const FcFontSet *set, uint32_t character, mote_font_taker take, void *user) {
  for (int i = 0; set && i < set->nfont; i++) {
    const FcPattern *font = set->fonts[i];
    FcCharSet *characters = NULL;
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    index &= 0xffff; /* the rest names a weight of a variable font */
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, character) &&
        FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
        take(user, (const char *)path, index)) {
      return;
    }
  }
}

void mote_system_fonts_offer(mote_system_fonts *fonts, mote_font font, mote_font_taker take,
                             void *user) {
  offer(fonts->sorted[font], 'a', take, user);
}

void mote_system_fonts_offer_for(mote_system_fonts *fonts, uint32_t character, mote_font_taker take,
                                 void *user) {
  offer(fonts->sorted[MOTE_FONT_BODY], character, take, user);
}

#include "viewer/fonts.h"

#include "base/file.h"
#include "os/heap.h"
#include "viewer/ui/im.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

enum { FONT_SIZE_LIMIT = 64 << 20, MOST_FONTS = 24 };

/* In Fontconfig's syntax. It takes the nearest that is installed. */
static const char *const wishes[MOTE_FONT_COUNT] = {
    [MOTE_FONT_BODY] = "Roboto,sans\\-serif",
    [MOTE_FONT_STRONG] = "Roboto,sans\\-serif:medium",
    [MOTE_FONT_SMALL] = "Roboto,sans\\-serif",
    [MOTE_FONT_MONO] = "DejaVu Sans Mono,monospace"};

/* The first MOTE_FONT_COUNT are the panels' own, and the rest fill their gaps. */
struct mote_fonts {
  FcConfig *config;
  FcFontSet *candidates; /* all of the system's, those most like the body's first */
  mote_file files[MOST_FONTS];
  mote_font_file faces[MOST_FONTS];
  stbtt_fontinfo glyphs[MOST_FONTS];
  size_t count;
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

/* False unless Dear ImGui can draw it, which rules out bitmap fonts. */
static bool read_font(mote_fonts *fonts, const FcPattern *font) {
  mote_file *file = &fonts->files[fonts->count];
  stbtt_fontinfo *glyphs = &fonts->glyphs[fonts->count];
  FcChar8 *path = NULL;
  int index = 0;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  index &= 0xffff; /* the rest names a weight of a variable font */
  if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch ||
      !mote_file_read(NULL, (const char *)path, FONT_SIZE_LIMIT, file, &(mote_asset_error){0})) {
    return false;
  }
  int offset = stbtt_GetFontOffsetForIndex(file->data, index);
  if (offset < 0 || !stbtt_InitFont(glyphs, file->data, offset)) {
    mote_file_release(file);
    *file = (mote_file){0};
    return false;
  }
  float line = stbtt_ScaleForMappingEmToPixels(glyphs, 1) / stbtt_ScaleForPixelHeight(glyphs, 1);
  fonts->faces[fonts->count] = (mote_font_file){file->data, file->size, index, line};
  return true;
}

/* Reads the first of `set` that has the character, into the next place. */
static bool read_first_with(mote_fonts *fonts, const FcFontSet *set, uint32_t character) {
  for (int i = 0; set && i < set->nfont; i++) {
    FcCharSet *characters = NULL;
    if (FcPatternGetCharSet(set->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, character) && read_font(fonts, set->fonts[i])) {
      return true;
    }
  }
  return false;
}

mote_fonts *mote_fonts_create(void) {
  mote_fonts *fonts = mote_heap_array(1, sizeof *fonts);
  fonts->config = FcInitLoadConfigAndFonts();
  for (; fonts->count < MOTE_FONT_COUNT; fonts->count++) {
    FcFontSet *set = sorted_for(fonts->config, wishes[fonts->count]);
    read_first_with(fonts, set, 'a');
    if (fonts->count == MOTE_FONT_BODY) {
      fonts->candidates = set;
    } else if (set) {
      FcFontSetDestroy(set);
    }
  }
  return fonts;
}

void mote_fonts_destroy(mote_fonts *fonts) {
  for (size_t i = 0; i < fonts->count; i++) {
    mote_file_release(&fonts->files[i]);
  }
  if (fonts->candidates) {
    FcFontSetDestroy(fonts->candidates);
  }
  if (fonts->config) {
    FcConfigDestroy(fonts->config);
  }
  free(fonts);
}

/* Either all of the panels' own fonts have it, or one of the others. */
static bool can_show(const mote_fonts *fonts, uint32_t character) {
  bool in_all = true, in_other = false;
  for (size_t i = 0; i < fonts->count; i++) {
    bool has = fonts->faces[i].data && stbtt_FindGlyphIndex(&fonts->glyphs[i], (int)character);
    in_all &= has || i >= MOTE_FONT_COUNT;
    in_other |= has && i >= MOTE_FONT_COUNT;
  }
  return in_all || in_other;
}

void mote_fonts_install(mote_fonts *fonts, float scale) {
  for (uint32_t character; (character = mote_im_new_character());) {
    if (fonts->count < MOST_FONTS && !can_show(fonts, character)) {
      fonts->count += read_first_with(fonts, fonts->candidates, character);
    }
  }
  mote_im_set_fonts(fonts->faces, fonts->count, scale);
}

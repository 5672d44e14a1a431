#include "viewer/fonts.h"

#include "base/file.h"
#include "os/heap.h"
#include "viewer/system_fonts.h"

#include <stdlib.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

enum { FONT_SIZE_LIMIT = 64 << 20, MOST_FONTS = 24 };

/* The first MOTE_FONT_COUNT are the panels' own, and the rest fill their gaps. */
struct mote_fonts {
  mote_system_fonts *system;
  float scale;     /* of the fonts that Dear ImGui has */
  uint32_t wanted; /* the character that a font is being sought for */
  mote_file files[MOST_FONTS];
  mote_font_file faces[MOST_FONTS];
  stbtt_fontinfo glyphs[MOST_FONTS];
  size_t count;
};

/* Into the next place. False unless Dear ImGui can draw it, which rules out bitmap fonts. */
static bool read_font(void *user, const char *path, int index) {
  mote_fonts *fonts = user;
  mote_file *file = &fonts->files[fonts->count];
  stbtt_fontinfo *glyphs = &fonts->glyphs[fonts->count];
  if (!mote_file_read(NULL, path, FONT_SIZE_LIMIT, file, &(mote_asset_error){0})) {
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

mote_fonts *mote_fonts_create(void) {
  mote_fonts *fonts = mote_heap_array(1, sizeof *fonts);
  fonts->system = mote_system_fonts_create();
  for (; fonts->count < MOTE_FONT_COUNT; fonts->count++) {
    mote_system_fonts_offer(fonts->system, (mote_font)fonts->count, read_font, fonts);
  }
  return fonts;
}

void mote_fonts_destroy(mote_fonts *fonts) {
  for (size_t i = 0; i < fonts->count; i++) {
    mote_file_release(&fonts->files[i]);
  }
  mote_system_fonts_destroy(fonts->system);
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

static bool add_other(void *user, const char *path, int index) {
  mote_fonts *fonts = user;
  fonts->count += read_font(fonts, path, index);
  return fonts->count == MOST_FONTS || can_show(fonts, fonts->wanted);
}

void mote_fonts_install(mote_fonts *fonts, float scale) {
  if (scale == fonts->scale && !mote_im_has_new_characters()) {
    return;
  }
  fonts->scale = scale;
  for (uint32_t character; (character = mote_im_new_character());) {
    if (fonts->count < MOST_FONTS && !can_show(fonts, character)) {
      fonts->wanted = character;
      mote_system_fonts_offer_for(fonts->system, character, add_other, fonts);
    }
  }
  mote_im_set_fonts(fonts->faces, fonts->count, scale);
}

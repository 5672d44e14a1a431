#include "viewer/fonts.h"

#include "base/file.h"
#include "os/heap.h"

#include <stdlib.h>

enum { FONT_SIZE_LIMIT = 32 << 20 };

/* In order of preference. A face's `points` is the height of its line. */
typedef struct family {
  const char *regular, *strong;
  float points;
} family;

static const family text_families[] = {
    {"Roboto-Regular.ttf", "Roboto-Medium.ttf", 15.5f}, {"segoeui.ttf", "seguisb.ttf", 17},
    {"NotoSans-Regular.ttf", "NotoSans-Bold.ttf", 17},  {"Arial.ttf", "Arial Bold.ttf", 14.5f},
    {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", 14},      {0}};

static const family code_families[] = {{"DejaVuSansMono.ttf", NULL, 14},
                                       {"consola.ttf", NULL, 13},
                                       {"NotoSansMono-Regular.ttf", NULL, 16},
                                       {"Andale Mono.ttf", NULL, 14},
                                       {0}};

static const char *const folders[] = {"/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF",
                                      "/usr/share/fonts/truetype/noto",
                                      "/usr/share/fonts/truetype/dejavu",
                                      "/usr/share/fonts/google-roboto",
                                      "/usr/share/fonts/google-noto",
                                      "/usr/share/fonts/dejavu-sans-fonts",
                                      "/usr/share/fonts/dejavu-sans-mono-fonts",
                                      "/usr/share/fonts/TTF",
                                      "/usr/share/fonts/noto",
                                      "/usr/share/fonts/truetype",
                                      "/System/Library/Fonts/Supplemental",
                                      "C:/Windows/Fonts"};

static bool read_font(const char *name, mote_file *file) {
  bool found = false;
  for (size_t i = 0; !found && i < MOTE_COUNT_OF(folders); i++) {
    char *path = mote_heap_format("%s/%s", folders[i], name);
    mote_asset_error error = {0};
    found = mote_file_read(NULL, path, FONT_SIZE_LIMIT, file, &error);
    free(path);
  }
  return found;
}

static const family *read_family(const family *candidate, mote_file *file) {
  while (candidate->regular && !read_font(candidate->regular, file)) {
    candidate++;
  }
  return candidate;
}

static mote_font_file face_of(const mote_file *file, float points) {
  return (mote_font_file){file->data, file->size, points};
}

void mote_fonts_load(mote_fonts *fonts) {
  *fonts = (mote_fonts){0};
  mote_file *body = &fonts->files[MOTE_FONT_BODY];
  mote_file *strong = &fonts->files[MOTE_FONT_STRONG];
  mote_file *mono = &fonts->files[MOTE_FONT_MONO];
  const family *text = read_family(text_families, body);
  const family *code = read_family(code_families, mono);
  bool has_strong = text->strong && read_font(text->strong, strong);
  fonts->faces[MOTE_FONT_BODY] = face_of(body, text->points);
  fonts->faces[MOTE_FONT_STRONG] = face_of(has_strong ? strong : body, text->points);
  fonts->faces[MOTE_FONT_SMALL] = face_of(body, text->points - 2);
  fonts->faces[MOTE_FONT_MONO] = face_of(mono, code->points);
}

void mote_fonts_release(mote_fonts *fonts) {
  for (int i = 0; i < MOTE_FONT_COUNT; i++) {
    mote_file_release(&fonts->files[i]);
  }
}

/* The typefaces that come with each system, by their file names. */
#include "os/heap.h"
#include "viewer/system_fonts.h"

#include <stdlib.h>

enum { MOST_CHOICES = 3 };

typedef struct font_names {
  const char *regular[MOST_CHOICES], *strong[MOST_CHOICES], *mono[MOST_CHOICES];
  const char *others[10]; /* for other scripts and symbols */
} font_names;

#if defined(_WIN32)
static const font_names names = {.regular = {"segoeui.ttf", "tahoma.ttf", "arial.ttf"},
                                 .strong = {"seguisb.ttf", "tahomabd.ttf", "arialbd.ttf"},
                                 .mono = {"consola.ttf", "lucon.ttf", "cour.ttf"},
                                 .others = {"segoeui.ttf", "seguisym.ttf", "YuGothM.ttc",
                                            "msgothic.ttc", "msyh.ttc", "malgun.ttf",
                                            "LeelawUI.ttf", "Nirmala.ttf", "Nirmala.ttc"}};

static char *folder(void) {
  const char *windows = getenv("SystemRoot");
  return mote_heap_format("%s/Fonts", windows ? windows : "C:/Windows");
}
#elif defined(__APPLE__)
static const font_names names = {.regular = {"HelveticaNeue.ttc", "Supplemental/Arial.ttf"},
                                 .strong = {"Supplemental/Arial Bold.ttf", "HelveticaNeue.ttc"},
                                 .mono = {"Menlo.ttc", "Monaco.ttf"},
                                 .others = {"Apple Symbols.ttf", "Supplemental/Arial Unicode.ttf",
                                            "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"}};

static char *folder(void) { return mote_heap_format("/System/Library/Fonts"); }
#else
static const font_names names = {
    .regular = {"roboto/unhinted/RobotoTTF/Roboto-Regular.ttf", "dejavu/DejaVuSans.ttf"},
    .strong = {"roboto/unhinted/RobotoTTF/Roboto-Medium.ttf", "dejavu/DejaVuSans-Bold.ttf"},
    .mono = {"dejavu/DejaVuSansMono.ttf"},
    .others = {"dejavu/DejaVuSans.ttf", "wqy/wqy-microhei.ttc"}};

static char *folder(void) { return mote_heap_format("/usr/share/fonts/truetype"); }
#endif

struct mote_system_fonts {
  char *folder;
  size_t offered; /* of the others */
};

mote_system_fonts *mote_system_fonts_create(void) {
  mote_system_fonts *fonts = mote_heap_array(1, sizeof *fonts);
  fonts->folder = folder();
  return fonts;
}

void mote_system_fonts_destroy(mote_system_fonts *fonts) {
  free(fonts->folder);
  free(fonts);
}

static bool offer(const mote_system_fonts *fonts, const char *name, mote_font_taker take,
                  void *user) {
  char *path = name ? mote_heap_format("%s/%s", fonts->folder, name) : NULL;
  bool taken = path && take(user, path, 0);
  free(path);
  return taken;
}

void mote_system_fonts_offer(mote_system_fonts *fonts, mote_font font, mote_font_taker take,
                             void *user) {
  const char *const *choices = font == MOTE_FONT_MONO     ? names.mono
                               : font == MOTE_FONT_STRONG ? names.strong
                                                          : names.regular;
  for (size_t i = 0; i < MOST_CHOICES && !offer(fonts, choices[i], take, user); i++) {
  }
}

/* Only reading a file tells which characters it has, so each is offered once, for any. */
void mote_system_fonts_offer_for(mote_system_fonts *fonts, uint32_t character, mote_font_taker take,
                                 void *user) {
  (void)character;
  while (fonts->offered < MOTE_COUNT_OF(names.others) &&
         !offer(fonts, names.others[fonts->offered++], take, user)) {
  }
}

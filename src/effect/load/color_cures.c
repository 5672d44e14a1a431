/* Colours written as other tools take them. */
#include "effect/load/read.h"

#include "base/number.h"

#include <string.h>

/* The CSS values. */
static const struct {
  const char *name, *hex;
} named_colors[] = {
    {"aqua", "#00ffff"},    {"beige", "#f5f5dc"},     {"black", "#000000"},
    {"blue", "#0000ff"},    {"brown", "#a52a2a"},     {"coral", "#ff7f50"},
    {"crimson", "#dc143c"}, {"cyan", "#00ffff"},      {"fuchsia", "#ff00ff"},
    {"gold", "#ffd700"},    {"gray", "#808080"},      {"green", "#008000"},
    {"grey", "#808080"},    {"indigo", "#4b0082"},    {"lime", "#00ff00"},
    {"magenta", "#ff00ff"}, {"maroon", "#800000"},    {"navy", "#000080"},
    {"olive", "#808000"},   {"orange", "#ffa500"},    {"pink", "#ffc0cb"},
    {"purple", "#800080"},  {"red", "#ff0000"},       {"silver", "#c0c0c0"},
    {"skyblue", "#87ceeb"}, {"teal", "#008080"},      {"transparent", "#00000000"},
    {"violet", "#ee82ee"},  {"turquoise", "#40e0d0"}, {"white", "#ffffff"},
    {"yellow", "#ffff00"},
};

/* Above this a part can only be on the scale of 255, and not a bright light. */
enum { BRIGHTEST_LIKELY = 16 };

const char *mote_color_by_name(const char *name) {
  for (size_t i = 0; i < MOTE_COUNT_OF(named_colors); i++) {
    if (mote_equal_ignoring_case(name, named_colors[i].name)) {
      return named_colors[i].hex;
    }
  }
  return NULL;
}

static bool is_byte(double part) { return part >= 0 && part <= 255 && part == floor(part); }

/* `parts` are bytes, and alpha is 255 where there is none. */
static void cure_with_bytes(mote_loader *loader, const mote_item *item, const double parts[4]) {
  unsigned rgb = (unsigned)parts[0] << 16 | (unsigned)parts[1] << 8 | (unsigned)parts[2];
  if (parts[3] == 255) {
    mote_load_cure(loader, item, "\"#%06x\"", rgb);
  } else {
    mote_load_cure(loader, item, "\"#%06x%02x\"", rgb, (unsigned)parts[3]);
  }
}

/* CSS's rgb(255, 128, 0) and rgba(255, 128, 0, 0.5). */
static void cure_function(mote_loader *loader, const mote_item *item) {
  double parts[4] = {-1, -1, -1, 1};
  const char *text = item->text + strcspn(item->text, "(");
  for (int i = 0; i < 4 && (*text == '(' || *text == ','); i++) {
    text += 1 + strspn(text + 1, " ");
    text += mote_number_parse(text, strlen(text), &parts[i]);
    text += strspn(text, " ");
  }
  parts[3] = round(parts[3] * 255);
  if (strcmp(text, ")") == 0 && is_byte(parts[0]) && is_byte(parts[1]) && is_byte(parts[2]) &&
      is_byte(parts[3])) {
    cure_with_bytes(loader, item, parts);
  }
}

void mote_report_color_text(mote_loader *loader, const mote_item *item) {
  const char *text = item->text;
  if (mote_item_lost_base(item) && !mote_looks_like_color(loader, item)) {
    return;
  }
  mote_load_error(loader, item, MOTE_CODE_BAD_COLOR, "\"%s\" is not a colour%s", text,
                  text[0] == '#' ? "" : " or a colour param");
  mote_load_help(loader, "write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\", in hexadecimal digits");
  const char *digits = text + (mote_starts_with(text, "0x") ? 2 : text[0] == '#');
  size_t count = strspn(digits, "0123456789abcdefABCDEF");
  count = digits[count] ? 0 : count;
  if (mote_load_binding(loader, item, text)) {
    mote_load_help(loader, "a param is a colour when its default is \"#rrggbb\" or [r, g, b, a]");
  } else if (mote_color_by_name(text)) {
    mote_load_cure(loader, item, "\"%s\"", mote_color_by_name(text));
  } else if (count == 6) {
    mote_load_cure(loader, item, "\"#%s\"", digits);
  } else if (count == 4 && text[0] == '#') {
    mote_load_cure(loader, item, "\"#%c%c%c%c%c%c%c%c\"", digits[0], digits[0], digits[1],
                   digits[1], digits[2], digits[2], digits[3], digits[3]);
  } else if (mote_starts_with(text, "rgb")) {
    cure_function(loader, item);
  } else if (loader->surface && strstr(text, ".png")) {
    mote_load_help(loader, "a gradient is not read from an image: list its colours, as in "
                           "[\"#400\", \"#f80\", \"#fff\"]");
  } else if (!count && mote_is_letter(text[0])) {
    if (loader->surface) {
      mote_load_help(loader, "write \"#rrggbb\", an expression for each part as in [\"base.r\", "
                             "\"u\", 0], or {\"by\": \"v\", \"keys\": [...]}");
    }
    mote_load_suggest_member(loader, text, item->scope->params);
  }
}

bool mote_report_color_bytes(mote_loader *loader, const mote_item *item) {
  double parts[4] = {0, 0, 0, 255};
  double brightest = 0;
  for (int i = 0; i < item->count; i++) {
    if (!mote_item_number(item->children[i], &parts[i])) {
      return false;
    }
    brightest = fmax(brightest, parts[i]);
  }
  if (brightest <= 1) {
    return false;
  }
  mote_load_error(loader, item, MOTE_CODE_BAD_COLOR, "a colour's parts run from 0 to 1, not to %s",
                  mote_number_double(brightest).text);
  bool on_byte_scale = fmax(parts[0], fmax(parts[1], parts[2])) > BRIGHTEST_LIKELY;
  /* Beside bytes, an alpha up to 1 is a share, as in CSS. */
  parts[3] = parts[3] <= 1 ? round(parts[3] * 255) : parts[3];
  if (on_byte_scale && is_byte(parts[0]) && is_byte(parts[1]) && is_byte(parts[2]) &&
      is_byte(parts[3])) {
    cure_with_bytes(loader, item, parts);
  } else {
    mote_load_help(loader, "divide parts that run to 255 by 255; for light brighter than white, "
                           "use \"intensity\"");
  }
  return true;
}

/* The ease of a curve or of one key: a word, or the four numbers of a bezier. */
#include "effect/load/read.h"

#include "base/number.h"

#include <string.h>

/* Other tools' names, in lower case with only their letters and digits, and less "ease". */
static const struct {
  const char *names; /* each between spaces */
  const char *ours;
  bool same;
} foreign_eases[] = {
    {" linear none lerp ", "\"linear\"", true},
    {" smooth smoothstep ", "\"smooth\"", true},
    {" step constant hold stepend ", "\"step\"", true},
    {" inquad quadin quadraticin power1in ", "\"in\"", true},
    {" outquad quadout quadraticout power1out ", "\"out\"", true},
    {" outback backout ", "\"back\"", true},
    {" outbounce bounceout ", "\"bounce\"", true},
    {" outelastic elasticout ", "\"elastic\"", true},
    {" in ", "\"in\", or [0.42, 0, 1, 1] as in CSS", false},
    {" out ", "\"out\", or [0, 0, 0.58, 1] as in CSS", false},
    {" inout ineaseout ", "\"smooth\", or [0.42, 0, 0.58, 1] as in CSS", false},
    {"  ", "\"smooth\", or [0.25, 0.1, 0.25, 1] as in CSS", false},
    {" inoutquad quadinout inoutsine sineinout ", "\"smooth\"", false},
    {" insine sinein ", "\"in\"", false},
    {" outsine sineout ", "\"out\"", false},
    {" incubic cubicin ", "[0.333, 0, 0.667, 0]", false},
    {" outcubic cubicout ", "[0.333, 1, 0.667, 1]", false},
    {" inoutcubic cubicinout ", "[0.65, 0, 0.35, 1]", false},
    {" inquart quartin ", "[0.5, 0, 0.75, 0]", false},
    {" outquart quartout ", "[0.25, 1, 0.5, 1]", false},
    {" inexpo expoin ", "[0.7, 0, 0.84, 0]", false},
    {" outexpo expoout ", "[0.16, 1, 0.3, 1]", false},
    {" inback backin ", "[0.333, 0, 0.667, -0.567]", false},
    {" inoutback backinout ", "[0.68, -0.6, 0.32, 1.6]", false},
    {" spring ", "\"elastic\"", false},
    {" overshoot ", "\"back\"", false},
};

static void help_with_foreign_name(mote_loader *loader, const mote_item *item) {
  char word[32];
  size_t length = 0;
  for (const char *c = item->text; *c && length + 1 < sizeof word; c++) {
    if (mote_is_letter(*c) || mote_is_digit(*c)) {
      word[length++] = (char)(*c | ('a' - 'A'));
    }
  }
  word[length] = 0;
  const char *spaced =
      mote_arena_printf(loader->scratch, " %s ", word + (mote_starts_with(word, "ease") ? 4 : 0));
  for (size_t i = 0; length && spaced && i < MOTE_COUNT_OF(foreign_eases); i++) {
    if (!strstr(foreign_eases[i].names, spaced)) {
      continue;
    }
    if (foreign_eases[i].same) {
      mote_load_cure(loader, item, "%s", foreign_eases[i].ours);
    } else {
      mote_load_help(loader, "the nearest ease is %s", foreign_eases[i].ours);
    }
    return;
  }
  if (strstr(word, "bezier")) {
    mote_load_help(loader, "write a bezier as a list of its numbers, as in [0.25, 0.1, 0.25, 1]");
  } else if (mote_starts_with(word, "ease")) {
    mote_suggest_choice(loader, item, word + 4, mote_eases);
  }
}

static void report_word(mote_loader *loader, const mote_item *item) {
  mote_report_unknown_word(loader, item, mote_eases, "ease");
  bool cured = false;
  for (const mote_choice *choice = mote_eases; choice->name; choice++) {
    mote_closest closest = {.word = item->text};
    mote_closest_offer(&closest, choice->name);
    cured = cured || (closest.best && closest.distance == 0);
  }
  if (!cured && loader->entry) {
    help_with_foreign_name(loader, item);
  }
}

static const mote_expr *read_handle(mote_loader *loader, const mote_item *item, int index) {
  static const char *const names[] = {"x1", "y1", "x2", "y2"};
  bool is_x = index % 2 == 0;
  int low = is_x ? 0 : -MOTE_TALLEST_HANDLE;
  int high = is_x ? 1 : MOTE_TALLEST_HANDLE;
  double value = 0;
  if (!mote_item_number(item, &value)) {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE, "a bezier's %s is a plain number, not %s",
                    names[index], mote_json_kind_name(item->json));
  } else if (value < low || value > high) {
    mote_load_error(loader, item, MOTE_CODE_BAD_CURVE, "a bezier's %s is %s, outside %d to %d",
                    names[index], mote_number_double(value).text, low, high);
  } else {
    return mote_expr_constant(&loader->builder, value);
  }
  mote_load_help(loader, "in [x1, y1, x2, y2], each x is a share of the time to the next key, and "
                         "each y a share of the change, which may overshoot");
  return NULL;
}

bool mote_read_ease(mote_loader *loader, const mote_item *item, mote_expr_ease *ease) {
  if (item->text) {
    int choice = mote_choice_find(mote_eases, item->text);
    if (choice < 0) {
      report_word(loader, item);
      return false;
    }
    *ease = (mote_expr_ease){.kind = (mote_ease)choice};
    return true;
  }
  if (item->kind != MOTE_ITEM_LIST || item->count != 4) {
    mote_load_error(loader, item, MOTE_CODE_WRONG_TYPE,
                    "an ease is a word in quotes or a list of four numbers");
    mote_load_help(loader, "for example, \"out\", or the bezier [0.25, 0.1, 0.25, 1]");
    return false;
  }
  bool read = true;
  ease->kind = MOTE_EASE_BEZIER;
  for (int i = 0; i < 4; i++) {
    ease->handles[i] = read_handle(loader, item->children[i], i);
    read = read && ease->handles[i];
  }
  return read;
}

/* Compares words, exactly and loosely. */
#include "base/text.h"

#include <string.h>

enum { LONGEST_WORD = 64 };

int mote_hex_value(char c) {
  c = mote_to_lower(c);
  return mote_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool mote_hex_color_parse(const char *digits, double rgba[4]) {
  size_t length = strlen(digits);
  if (length != 3 && length != 6 && length != 8) {
    return false;
  }
  size_t width = length == 3 ? 1 : 2;
  rgba[3] = 1;
  for (size_t i = 0; i < length / width; i++) {
    int high = mote_hex_value(digits[i * width]);
    int low = mote_hex_value(digits[i * width + width - 1]);
    if (high < 0 || low < 0) {
      return false;
    }
    rgba[i] = (high * 16 + low) / 255.0;
  }
  return true;
}

bool mote_equal_ignoring_case(const char *a, const char *b) {
  while (*a && mote_to_lower(*a) == mote_to_lower(*b)) {
    a++;
    b++;
  }
  return *a == *b;
}

bool mote_starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool mote_ends_with(const char *string, const char *suffix) {
  size_t length = strlen(string), size = strlen(suffix);
  return size <= length && strcmp(string + length - size, suffix) == 0;
}

/* Drops case and separators. Returns the length, or -1 for a word too long to be a slip. */
static int fold(const char *word, char folded[LONGEST_WORD]) {
  int length = 0;
  for (int i = 0; word[i]; i++) {
    if (i == LONGEST_WORD) {
      return -1;
    }
    if (word[i] != '_' && word[i] != '-' && word[i] != ' ') {
      folded[length++] = mote_to_lower(word[i]);
    }
  }
  return length;
}

static int smaller(int a, int b) { return a < b ? a : b; }

/* Insertions, deletions, changes and swaps of neighbours. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int rows[3][LONGEST_WORD + 1] = {{0}};
  for (int j = 0; j <= b_length; j++) {
    rows[0][j] = j;
  }
  for (int i = 1; i <= a_length; i++) {
    int *row = rows[i % 3];
    const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (int j = 1; j <= b_length; j++) {
      row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = smaller(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return rows[a_length % 3][b_length];
}

void mote_closest_offer(mote_closest *closest, const char *candidate) {
  char a[LONGEST_WORD] = {0}, b[LONGEST_WORD] = {0};
  int a_length = fold(closest->word, a), b_length = fold(candidate, b);
  int allowed = (a_length > b_length ? a_length : b_length) / 3;
  if (a_length < 0 || b_length < 0 || a_length - b_length > allowed ||
      b_length - a_length > allowed) {
    return;
  }
  int distance = edit_distance(a, a_length, b, b_length);
  if (distance > allowed) {
    return;
  }
  if (!closest->best || distance < closest->distance) {
    *closest = (mote_closest){closest->word, candidate, distance, false};
  } else if (distance == closest->distance && strcmp(candidate, closest->best) != 0) {
    closest->tied = true;
  }
}

const char *mote_closest_word(const char *word, const char *const *candidates, size_t count) {
  mote_closest closest = {.word = word};
  for (size_t i = 0; i < count; i++) {
    mote_closest_offer(&closest, candidates[i]);
  }
  return closest.best;
}

#include "project/glob.h"

#include "base/text.h"

#include <string.h>

static const char *next_name(const char *path) {
  path += strcspn(path, "/");
  return path + strspn(path, "/");
}

static bool is_name(const char *path, const char *name) {
  return strcspn(path, "/") == strlen(name) && mote_starts_with(path, name);
}

const char *mote_glob_problem(const char *pattern) {
  for (const char *at = pattern; *at; at = next_name(at)) {
    if (is_name(at, "..")) {
      return "a pattern cannot lead out of the project's folder";
    }
  }
  return !pattern[strspn(pattern, "/")] ? "the pattern is empty"
         : pattern[0] == '!'            ? "a pattern cannot be negated; use \"exclude\""
         : strchr(pattern, '\\')        ? "folders are parted by \"/\" on every system"
         : strpbrk(pattern, "{[")
             ? "a pattern has only *, ** and ?; write each choice as a pattern of its own"
             : NULL;
}

static bool ends_name(char c) { return c == '\0' || c == '/'; }

static const char *next_character(const char *text) {
  for (text++; (*text & 0xc0) == 0x80;) {
    text++;
  }
  return text;
}

/* Only the last star is ever taken back, which keeps the work to a product of the lengths. */
static bool name_matches(const char *pattern, const char *name) {
  const char *star = NULL, *resume = NULL;
  while (!ends_name(*name)) {
    if (*pattern == '*') {
      star = ++pattern;
      resume = name;
    } else if (*pattern == '?') {
      pattern++;
      name = next_character(name);
    } else if (*pattern == *name) {
      pattern++, name++;
    } else if (star) {
      pattern = star;
      name = resume = next_character(resume);
    } else {
      return false;
    }
  }
  return ends_name(pattern[strspn(pattern, "*")]);
}

bool mote_glob_matches(const char *pattern, const char *path) {
  bool anchored = *next_name(pattern) || *pattern == '/' || is_name(pattern, ".");
  pattern += strspn(pattern, "/");
  const char *star = anchored ? NULL : pattern, *resume = path;
  while (*pattern) {
    if (is_name(pattern, ".")) {
      pattern = next_name(pattern);
    } else if (is_name(pattern, "**")) {
      star = pattern = next_name(pattern);
      resume = path;
    } else if (*path && name_matches(pattern, path)) {
      pattern = next_name(pattern);
      path = next_name(path);
    } else if (star && *resume) {
      pattern = star;
      path = resume = next_name(resume);
    } else {
      return false;
    }
  }
  return true;
}

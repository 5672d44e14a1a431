#include "release/pins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static struct {
  const char *set;
  char *expected;
  FILE *actual;
  int added, differing;
} pins;

static const char *next_line(const char *line) {
  line += strcspn(line, "\n");
  return *line ? line + 1 : line;
}

/* What follows `start` and a space on the line that begins so, or NULL. */
static const char *rest_of_line(const char *text, const char *start) {
  size_t length = strlen(start);
  for (const char *line = text; line && *line; line = next_line(line)) {
    if (strncmp(line, start, length) == 0 && line[length] == ' ') {
      line += length + 1;
      return test_format("%.*s", (int)strcspn(line, "\r\n"), line);
    }
  }
  return NULL;
}

const char *pins_correction(const char *set, const char *name) {
  char *text = test_read(RELEASE_SOURCE "/corrections.txt", NULL);
  require(text);
  const char *line = rest_of_line(text, test_format("%s %s", set, name));
  free(text);
  if (!line) {
    return NULL;
  }
  const char *reason = strstr(line, " # ");
  require(reason && reason[3]);
  return test_format("%.*s", (int)(reason - line), line);
}

const char *pins_actual_path(const char *name) {
  const char *path = test_format(RELEASE_BUILD "/actual/%s", name);
  for (const char *at = strchr(path + sizeof RELEASE_BUILD, '/'); at; at = strchr(at + 1, '/')) {
    mkdir(test_format("%.*s", (int)(at - path), path), 0777);
  }
  return path;
}

void pins_begin(const char *set) {
  pins.set = set;
  pins.expected = test_read(test_format(RELEASE_SOURCE "/release_1/expected/%s.txt", set), NULL);
  pins.actual = fopen(pins_actual_path(test_format("%s.txt", set)), "w");
  pins.added = pins.differing = 0;
  require(pins.actual);
}

/* Names the words that differ, which is enough to see whether it is a colour or a position. */
static void print_difference(const char *name, const char *expected, const char *actual) {
  print_error("%s differs, and was:", name);
  for (const char *word = expected; *word; word += strspn(word, " ")) {
    int length = (int)strcspn(word, " ");
    if (!strstr(test_format(" %s ", actual), test_format(" %.*s ", length, word))) {
      print_error(" %.*s", length, word);
    }
    word += length;
  }
  print_error("\n  %s %s %s\n", pins.set, name, actual);
}

void pins_add(const char *name, const char *value) {
  fprintf(pins.actual, "%s %s\n", name, value);
  pins.added++;
  const char *original = rest_of_line(pins.expected, name);
  const char *corrected = pins_correction(pins.set, name);
  const char *expected = corrected ? corrected : original;
  if (!expected || strcmp(expected, value) != 0) {
    print_difference(name, expected ? expected : "absent", value);
    pins.differing++;
  }
}

void pins_end(void) {
  int pinned = 0;
  for (const char *line = pins.expected; line && *line; line = next_line(line)) {
    pinned++;
  }
  free(pins.expected);
  require(fclose(pins.actual) == 0);
  assert_int_equal(pins.differing, 0);
  assert_int_equal(pins.added, pinned);
}

void pins_hash(uint32_t *hash, const void *data, size_t size) {
  const uint32_t basis = 2166136261u;
  uint32_t value = *hash ^ basis;
  for (size_t i = 0; i < size; i++) {
    value = (value ^ ((const uint8_t *)data)[i]) * 16777619u;
  }
  *hash = value ^ basis;
}

void pins_hash_floats(uint32_t *hash, const float *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    float value = values[i] + 0.0f; /* the two zeros draw alike */
    pins_hash(hash, &value, sizeof value);
  }
}

void pins_hash_int(uint32_t *hash, int value) { pins_hash(hash, &value, sizeof value); }

void pins_hash_text(uint32_t *hash, const char *text) {
  pins_hash(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

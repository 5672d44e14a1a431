#include "document.h"

#include <stdlib.h>
#include <string.h>

const parsed *parse_bytes(const void *bytes, size_t size) {
  static parsed last;
  mote_report_destroy(last.report);
  mote_arena_destroy(&last.arena);
  last.report = mote_report_create(NULL);
  last.json = mote_json_parse(&last.arena, "a.json", bytes, size, last.report);
  mote_report_sort(last.report);
  return &last;
}

const parsed *parse(const char *text) { return parse_bytes(text, strlen(text)); }

typedef struct writer {
  uint32_t *seed;
  mote_text *out;
  const char *line_end;
  uint32_t comment_odds;
  int comments;
} writer;

static void add_space(writer *to) {
  while (test_random(to->seed, 2)) {
    uint32_t pick = test_random(to->seed, to->comment_odds);
    if (pick == 0) {
      mote_text_printf(to->out, "// #%d# \"é, }%s", to->comments++, to->line_end);
    } else if (pick == 1) {
      mote_text_printf(to->out, "/* #%d#%s ], */", to->comments++,
                       test_random(to->seed, 4) ? "" : to->line_end);
    } else {
      mote_text_add(to->out, pick % 3 == 0 ? to->line_end : pick % 3 == 1 ? " " : "\t");
    }
  }
}

static void add_value(writer *to, int depth) {
  static const char *const scalars[] = {"1.50",
                                        "-0.0",
                                        "2E+3",
                                        "0.125",
                                        "1e-7",
                                        "true",
                                        "false",
                                        "null",
                                        "\"\"",
                                        "\"a // b /* c\"",
                                        "\"\\u00e9 é \\\" ,]\"",
                                        "\"a text long enough to push a line past its end\""};
  uint32_t kind = depth == 0 ? 0 : test_random(to->seed, depth > 3 ? 1 : 5) + (depth > 3 ? 2 : 0);
  if (kind >= 2) {
    mote_text_add(to->out, scalars[test_random(to->seed, MOTE_COUNT_OF(scalars))]);
    return;
  }
  bool numbers = kind == 1 && test_random(to->seed, 3) == 0;
  uint32_t count = test_random(to->seed, numbers ? 30 : 5);
  mote_text_add_char(to->out, kind ? '[' : '{');
  add_space(to);
  for (uint32_t i = 0; i < count; i++) {
    if (!kind) {
      mote_text_printf(to->out, i == 2 ? "\"k/~%u\"" : "\"k%u\"", (unsigned)i);
      add_space(to);
      mote_text_add_char(to->out, ':');
      add_space(to);
    }
    if (numbers) {
      mote_text_add(to->out, scalars[test_random(to->seed, 5)]);
    } else {
      add_value(to, depth + 1);
    }
    add_space(to);
    if (i + 1 < count || test_random(to->seed, 3) == 0) {
      mote_text_add_char(to->out, ',');
      add_space(to);
    }
  }
  mote_text_add_char(to->out, kind ? ']' : '}');
}

int random_document(uint32_t *seed, mote_text *out) {
  writer to = {.seed = seed, .out = out};
  to.line_end = test_random(seed, 3) ? "\n" : "\r\n";
  to.comment_odds = test_random(seed, 2) ? 8 : 200;
  add_space(&to);
  add_value(&to, 0);
  add_space(&to);
  mote_text_add(out, to.line_end);
  return to.comments;
}

cJSON *reference_tree(const char *text) {
  char *plain = strdup(text);
  require(plain);
  cJSON_Minify(plain); /* drops comments */
  bool quoted = false;
  for (char *at = plain; *at; at++) {
    if (*at == '\\') {
      at++;
    } else if (*at == '"') {
      quoted = !quoted;
    } else if (!quoted && *at == ',' && (at[1] == ']' || at[1] == '}')) {
      *at = ' ';
    }
  }
  cJSON *tree = cJSON_Parse(plain);
  free(plain);
  if (!tree) {
    fail_msg("cJSON cannot read:\n%s", text);
  }
  return tree;
}

void assert_same_tree(const cJSON *a, const cJSON *b, const char *context) {
  char *left = cJSON_PrintUnformatted(a), *right = cJSON_PrintUnformatted(b);
  require(left && right);
  if (strcmp(left, right) != 0) {
    fail_msg("%s\nis not\n%s\nin\n%s", left, right, context);
  }
  cJSON_free(left);
  cJSON_free(right);
}

#include "shade/random_expression.h"

#include "support/test.h"

#include <string.h>

/* @ is an expression, $ one that differs from pixel to pixel, and # a number. */
static const char *const forms[] = {"($ + @)",
                                    "(@ - $)",
                                    "($ * @)",
                                    "(@ / (abs($) + 0.3))",
                                    "($ % #)",
                                    "(@ % -(abs($) + 0.3))",
                                    "(-$)",
                                    "(+$)",
                                    "(!max($, 0))",
                                    "(sin(200 * $) ^ 2)",
                                    "(cos(200 * $) ^ 3)",
                                    "((abs($) + 0.1) ^ sin(90 * @))",
                                    "pow(clamp($, 0, 2), 1.7)",
                                    "pow(-0.5 - abs($), -1)",
                                    "($ < @)",
                                    "(floor($) <= floor(@))",
                                    "(@ > $)",
                                    "(floor($) >= floor(@))",
                                    "(floor($) == floor(@))",
                                    "(floor($) != floor(@))",
                                    "(floor($) && @ < #)",
                                    "(floor($) || @ < #)",
                                    "($ < # ? @ : @)",
                                    "sin(400 * $)",
                                    "cos(400 * $)",
                                    "tan(60 * sin(100 * $))",
                                    "atan2($, @) / 90",
                                    "abs($)",
                                    "sign($)",
                                    "sqrt(abs($))",
                                    "exp(-abs($))",
                                    "log(abs($) + 0.1)",
                                    "floor($ + #)",
                                    "ceil($ + #)",
                                    "round($ + #)",
                                    "fract($ + #)",
                                    "min($, @, @)",
                                    "max(@, $)",
                                    "clamp($, -0.4, 0.7)",
                                    "mix(@, @, $)",
                                    "step(@, $)",
                                    "smoothstep(#, #, $)",
                                    "curve($, -1, @, 0.2, #, 1, @)",
                                    "noise(3 * $)",
                                    "noise(3 * $, 2 * @)",
                                    "noise(2 * @, @, 3 * $)"};
static const char *const eases[] = {"'linear'", "'smooth'",  "'step'",
                                    "'in'",     "'out'",     "'back'",
                                    "'bounce'", "'elastic'", "[0.3, -0.6, 0.6, 1.4]"};
enum { FORMS = MOTE_COUNT_OF(forms), EASES = MOTE_COUNT_OF(eases), ROUNDS = 3 };

static void add_form(mote_text *text, uint32_t *seed, const char *form, int depth) {
  static const char *const leaves[] = {"(3 * u - 1.47 + # * v / 4)",
                                       "(1.53 - 3 * v + # * u / 4)",
                                       "(u + v - age)",
                                       "(# * age)",
                                       "#",
                                       "(pi / 7)"};
  for (const char *at = form; *at; at++) {
    if (*at == '#') {
      int thousandths = (int)test_random(seed, 1300) + 200;
      mote_text_printf(text, "%s%d.%03d1", test_random(seed, 2) ? "" : "-", thousandths / 1000,
                       thousandths % 1000);
    } else if (*at != '@' && *at != '$') {
      mote_text_add_char(text, *at);
    } else if (depth > 0) {
      add_form(text, seed, forms[test_random(seed, FORMS)], depth - 1);
    } else {
      add_form(text, seed, leaves[test_random(seed, *at == '$' ? 3 : MOTE_COUNT_OF(leaves))], 0);
    }
  }
}

int random_expression_count(void) { return ROUNDS * (FORMS + EASES); }

bool random_expression_is_stepped(int number) {
  int kind = number % (FORMS + EASES);
  return kind >= FORMS && strcmp(eases[kind - FORMS], "'step'") == 0;
}

/* The first round is shallow, so that no operation can hide behind another. */
void random_expression_add(mote_text *text, int number) {
  uint32_t seed = 1000 + 7919 * (uint32_t)number;
  int kind = number % (FORMS + EASES), depth = number / (FORMS + EASES);
  if (kind < FORMS) {
    add_form(text, &seed, test_format("'%s'", forms[kind]), depth);
    return;
  }
  add_form(text, &seed, "{'by': '$', 'keys': ", random_expression_is_stepped(number) ? 0 : depth);
  const char *ease = eases[kind - FORMS];
  add_form(text, &seed, test_format("[[-0.9, #, %s], [0.1, '@', %s], [1.1, #]]}", ease, ease), 0);
}

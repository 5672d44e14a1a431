/* Finds what a name means, or explains why it means nothing here. */
#include "effect/expr/parser.h"

#include <stdio.h>

enum { NAME_SIZE = 256, MAX_SUGGESTED = 4096 };

const mote_expr *mote_parser_fail(mote_parser *parser, mote_expr_fault fault, mote_token where,
                                  const char *format, ...) {
  if (!parser->failed) {
    parser->failed = true;
    *parser->error = (mote_expr_error){.fault = fault,
                                       .offset = (size_t)(where.start - parser->text),
                                       .length = (size_t)where.length};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
  }
  return NULL;
}

const mote_expr *mote_parser_help(mote_parser *parser, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(parser->error->help, sizeof parser->error->help, format, arguments);
  va_end(arguments);
  return NULL;
}

static void copy_name(mote_token name, char text[NAME_SIZE]) {
  size_t length = name.length < NAME_SIZE ? (size_t)name.length : NAME_SIZE - 1;
  memcpy(text, name.start, length);
  text[length] = 0;
}

static const mote_function *find_function(mote_token name) {
  const mote_function *function = mote_functions;
  while (function->name && !mote_token_is(name, function->name)) {
    function++;
  }
  return function->name ? function : NULL;
}

static bool find_symbol(const mote_parser *parser, mote_token name, mote_expr_symbol *symbol) {
  const mote_expr_scope *scope = parser->scope;
  char text[NAME_SIZE];
  copy_name(name, text);
  *symbol = (mote_expr_symbol){.part_count = 1};
  if (scope->resolve && name.length < NAME_SIZE && scope->resolve(scope->user, text, symbol)) {
    return true;
  }
  *symbol = (mote_expr_symbol){.part_count = 1};
  if (mote_token_is(name, "pi")) {
    symbol->part[0] = mote_expr_constant(parser->builder, 3.14159265358979323846);
    return true;
  }
  for (const mote_named_input *named = mote_named_inputs; named->name; named++) {
    if (mote_token_is(name, named->name)) {
      symbol->part[0] = mote_expr_input(parser->builder, named->input);
      return true;
    }
  }
  return false;
}

static const mote_expr *fail_unknown(mote_parser *parser, mote_token name) {
  const mote_expr_scope *scope = parser->scope;
  const mote_function *function = find_function(name);
  if (function) {
    mote_parser_fail(parser, MOTE_EXPR_SYNTAX, name, "`%s` is a function", function->name);
    return mote_parser_help(parser, "write %s", function->usage);
  }
  char text[NAME_SIZE];
  copy_name(name, text);
  mote_closest closest = {.word = text};
  for (int i = 0; scope->name_at && i < MAX_SUGGESTED; i++) {
    const char *candidate = scope->name_at(scope->user, i);
    if (!candidate || !mote_expr_spend(parser->builder, 16)) {
      break;
    }
    mote_closest_offer(&closest, candidate);
  }
  mote_closest_offer(&closest, "pi");
  for (const mote_named_input *named = mote_named_inputs; named->name; named++) {
    if (scope->allowed & MOTE_READS(named->input)) {
      mote_closest_offer(&closest, named->name);
    }
  }
  mote_parser_fail(parser, MOTE_EXPR_UNKNOWN_NAME, name, "unknown name `%.64s`", text);
  return closest.best ? mote_parser_help(parser, "did you mean `%.64s`?", closest.best)
                      : mote_parser_help(parser, "declare it in `params` to use it here");
}

static bool check_allowed(mote_parser *parser, mote_token name, uint32_t reads) {
  uint32_t allowed = parser->scope->allowed, missing = reads & ~allowed;
  if (!missing) {
    return true;
  }
  const char *problem = "cannot be used in this key", *help = "";
  if (missing & MOTE_READS_PARTICLE && !(allowed & MOTE_READS_PARTICLE)) {
    problem = "belongs to one particle, but this key is the same for all of them";
    help = allowed & MOTE_READS(MOTE_INPUT_TIME)
               ? "use `time`, `progress` or a param; `noise(time)` wanders at random"
               : "use a number or a param";
  } else if (missing & ~MOTE_ALLOW_BIRTH && !(allowed & ~MOTE_ALLOW_BIRTH)) {
    problem = "is not known at birth";
    help = "it can be used in the `_over_life` keys and in a force's strength";
  }
  mote_parser_fail(parser, MOTE_EXPR_NOT_ALLOWED, name, "`%.*s` %s", mote_token_shown(name),
                   name.start, problem);
  mote_parser_help(parser, "%s", help);
  return false;
}

static const mote_expr *choose_part(mote_parser *parser, const mote_expr_symbol *symbol,
                                    mote_token name, mote_token part) {
  int shown = mote_token_shown(name);
  if (symbol->alone && part.length == 0) {
    return symbol->alone;
  }
  if (symbol->part_count == 1) {
    return part.length == 0
               ? symbol->part[0]
               : mote_parser_fail(parser, MOTE_EXPR_UNKNOWN_NAME, part,
                                  "`%.*s` is a number, and has no parts", shown, name.start);
  }
  bool colour = symbol->part_count == 4;
  for (int i = 0; i < symbol->part_count && i < 4 && part.length == 1; i++) {
    if (*part.start == (colour ? "rgba" : "xyzw")[i]) {
      return symbol->part[i];
    }
  }
  if (part.length) {
    mote_parser_fail(parser, MOTE_EXPR_UNKNOWN_NAME, part, "`%.*s` has no part `%.*s`", shown,
                     name.start, mote_token_shown(part), part.start);
  } else {
    mote_parser_fail(parser, MOTE_EXPR_SYNTAX, name, "`%.*s` is a %s, but a number is needed here",
                     shown, name.start, colour ? "colour" : "vector");
  }
  return mote_parser_help(parser, "write `%.*s.%s`", shown, name.start,
                          colour ? "r`, `.g`, `.b` or `.a" : "x`, `.y` or `.z");
}

const mote_expr *mote_parser_name(mote_parser *parser, mote_token name, mote_token part) {
  mote_expr_symbol symbol;
  if (!find_symbol(parser, name, &symbol)) {
    return fail_unknown(parser, name);
  }
  const mote_expr *node = choose_part(parser, &symbol, name, part);
  return node && check_allowed(parser, name, node->reads) ? node : NULL;
}

const mote_function *mote_parser_function(mote_parser *parser, mote_token name) {
  const mote_function *function = find_function(name);
  if (function) {
    bool draws = function->op == MOTE_OP_RANDOM;
    return !draws || check_allowed(parser, name, MOTE_READS(MOTE_INPUT_SEED)) ? function : NULL;
  }
  char text[NAME_SIZE];
  copy_name(name, text);
  mote_closest closest = {.word = text};
  for (function = mote_functions; function->name; function++) {
    mote_closest_offer(&closest, function->name);
  }
  static const char *const elsewhere[][2] = {{"lerp", "`mix`"},    {"random", "`rand`"},
                                             {"frac", "`fract`"},  {"ln", "`log`"},
                                             {"mod", "`a % b`"},   {"saturate", "`clamp(x, 0, 1)`"},
                                             {"if", "`a ? b : c`"}};
  mote_parser_fail(parser, MOTE_EXPR_UNKNOWN_NAME, name, "unknown function `%.64s`", text);
  if (closest.best) {
    mote_parser_help(parser, "did you mean `%s`?", closest.best);
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(elsewhere); i++) {
    if (mote_token_is(name, elsewhere[i][0])) {
      mote_parser_help(parser, "did you mean %s?", elsewhere[i][1]);
    }
  }
  return NULL;
}

/* The grammar of expressions. Every function stops at the first NULL. */
#include "base/hash.h"
#include "base/number.h"
#include "effect/expr/parser.h"

enum { MAX_NESTING = 200 };
enum { LEVEL_OR, LEVEL_AND, LEVEL_EQUALITY, LEVEL_ORDER, LEVEL_SUM, LEVEL_PRODUCT };

typedef struct binary_operator {
  const char *text;
  int level;
  mote_op op;
  bool swapped;
} binary_operator;

static const binary_operator operators[] = {
    {"||", LEVEL_OR, MOTE_OP_MAX, false},      {"&&", LEVEL_AND, MOTE_OP_MIN, false},
    {"==", LEVEL_EQUALITY, MOTE_OP_EQ, false}, {"!=", LEVEL_EQUALITY, MOTE_OP_NE, false},
    {"<=", LEVEL_ORDER, MOTE_OP_LE, false},    {">=", LEVEL_ORDER, MOTE_OP_LE, true},
    {"<", LEVEL_ORDER, MOTE_OP_LT, false},     {">", LEVEL_ORDER, MOTE_OP_LT, true},
    {"+", LEVEL_SUM, MOTE_OP_ADD, false},      {"-", LEVEL_SUM, MOTE_OP_SUB, false},
    {"*", LEVEL_PRODUCT, MOTE_OP_MUL, false},  {"/", LEVEL_PRODUCT, MOTE_OP_DIV, false},
    {"%", LEVEL_PRODUCT, MOTE_OP_MOD, false}};

static const binary_operator *find_operator(mote_token token) {
  for (size_t i = 0; i < MOTE_COUNT_OF(operators); i++) {
    if (*token.start == *operators[i].text && mote_token_is(token, operators[i].text)) {
      return &operators[i];
    }
  }
  return NULL;
}

static bool starts_name(const char *at) { return mote_is_letter(*at) || *at == '_'; }

static bool starts_number(const char *at) {
  return mote_is_digit(at[0]) || (at[0] == '.' && mote_is_digit(at[1]));
}

static size_t token_length(const char *at, size_t left) {
  size_t length = 0;
  if (starts_name(at)) {
    while (starts_name(at + length) || mote_is_digit(at[length])) {
      length++;
    }
  } else if (starts_number(at)) {
    double value;
    length = mote_number_parse(at, left, &value);
  } else if (left >= 2 && (find_operator((mote_token){at, 2}) || mote_starts_with(at, "**"))) {
    length = 2;
  } else if (left) {
    uint32_t codepoint;
    length = mote_utf8_decode(at, left, &codepoint);
  }
  return length || !left ? length : 1;
}

static mote_token advance(mote_parser *parser) {
  const char *at = parser->token.start + parser->token.length;
  at += strspn(at, " \t\r\n");
  parser->previous = parser->token;
  parser->token = (mote_token){at, (int)token_length(at, (size_t)(parser->end - at))};
  return parser->previous;
}

static bool accept(mote_parser *parser, const char *text) {
  bool found = mote_token_is(parser->token, text);
  if (found) {
    advance(parser);
  }
  return found;
}

static const char *help_for(mote_token token, bool after_value) {
  static const char *const habits[][2] = {
      {"=", "compare with `==`"},
      {"**", "write a power with `^`"},
      {"&", "write `&&` for \"and\""},
      {"|", "write `||` for \"or\""},
      {"and", "write `&&` for \"and\""},
      {"or", "write `||` for \"or\""},
      {",", "write decimals with a point, and a range as [low, high] without quotes"},
      {"[", "write a range or a vector without quotes"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(habits); i++) {
    if (mote_token_is(token, habits[i][0]) && (after_value || *token.start != ',')) {
      return habits[i][1];
    }
  }
  bool value = starts_name(token.start) || starts_number(token.start) || *token.start == '(';
  return after_value && value ? "write `*` to multiply; numbers take no units" : "";
}

static const mote_expr *fail_expected(mote_parser *parser, const char *wanted, bool after_value) {
  mote_token found = parser->token, last = parser->previous;
  if (!found.length) {
    return mote_parser_fail(parser, MOTE_EXPR_SYNTAX, last, "expected %s after `%.*s`", wanted,
                            mote_token_shown(last), last.start);
  }
  unsigned char first = (unsigned char)*found.start;
  if (first < ' ' || (first >= 0x7f && found.length == 1)) {
    return mote_parser_fail(parser, MOTE_EXPR_SYNTAX, found, "expected %s, found the byte 0x%02x",
                            wanted, first);
  }
  mote_parser_fail(parser, MOTE_EXPR_SYNTAX, found, "expected %s, found `%.*s`", wanted,
                   mote_token_shown(found), found.start);
  return mote_parser_help(parser, "%s", help_for(found, after_value));
}

static bool close_bracket(mote_parser *parser, mote_token open, const char *wanted) {
  if (accept(parser, ")")) {
    return true;
  }
  if (parser->token.length) {
    fail_expected(parser, wanted, true);
  } else {
    mote_parser_fail(parser, MOTE_EXPR_SYNTAX, open, "this `(` is never closed");
  }
  return false;
}

typedef const mote_expr *grammar_rule(mote_parser *parser);
static grammar_rule parse_conditional, parse_unary;

static const mote_expr *nested(mote_parser *parser, grammar_rule *rule) {
  if (parser->nesting == MAX_NESTING) {
    return mote_parser_fail(parser, MOTE_EXPR_LIMIT, parser->previous,
                            "the expression is nested more than %d deep", MAX_NESTING);
  }
  parser->nesting++;
  const mote_expr *node = rule(parser);
  parser->nesting--;
  return node;
}

static bool parse_arguments(mote_parser *parser, mote_call *call) {
  mote_token open = advance(parser);
  const mote_expr **args = NULL;
  size_t capacity = 0;
  if (accept(parser, ")")) {
    return true;
  }
  do {
    args = mote_arena_grow(parser->builder->scratch, args, (size_t)call->count, &capacity,
                           sizeof(mote_expr *));
    if (!args) {
      return mote_expr_fail(parser->builder, "out of memory");
    }
    call->args = args;
    args[call->count] = nested(parser, parse_conditional);
    if (!args[call->count++]) {
      return false;
    }
  } while (accept(parser, ","));
  return close_bracket(parser, open, "`,` or `)`");
}

static const mote_expr *parse_call(mote_parser *parser, mote_token name) {
  const mote_function *function = mote_parser_function(parser, name);
  if (!function || !mote_expr_spend(parser->builder, 16)) {
    return NULL;
  }
  mote_call call = {.builder = parser->builder, .op = function->op};
  if (function->op == MOTE_OP_RANDOM) {
    call.salt = mote_hash_mix(parser->scope->salt, parser->draws++);
  }
  if (!parse_arguments(parser, &call)) {
    return NULL;
  }
  if (call.count < function->fewest || call.count > function->most ||
      (call.count - function->fewest) % function->stride) {
    mote_parser_fail(parser,
                     call.count > function->most && function->op == MOTE_OP_CURVE
                         ? MOTE_EXPR_LIMIT
                         : MOTE_EXPR_SYNTAX,
                     name, "`%s` cannot take %d argument%s", function->name, call.count,
                     call.count == 1 ? "" : "s");
    return mote_parser_help(parser, "write %s", function->usage);
  }
  return function->build(&call);
}

static const mote_expr *parse_name(mote_parser *parser) {
  mote_token name = advance(parser), part = {name.start, 0};
  if (mote_token_is(parser->token, "(")) {
    return parse_call(parser, name);
  }
  if (accept(parser, ".")) {
    if (!starts_name(parser->token.start)) {
      return fail_expected(parser, "a part such as `x`", false);
    }
    part = advance(parser);
  }
  return mote_parser_name(parser, name, part);
}

static const mote_expr *parse_primary(mote_parser *parser) {
  if (starts_name(parser->token.start)) {
    return parse_name(parser);
  }
  if (starts_number(parser->token.start)) {
    mote_token token = advance(parser);
    double value = 0;
    mote_number_parse(token.start, (size_t)token.length, &value);
    return mote_is_finite(value)
               ? mote_expr_constant(parser->builder, value)
               : mote_parser_fail(parser, MOTE_EXPR_SYNTAX, token, "this number is too large");
  }
  if (accept(parser, "(")) {
    mote_token open = parser->previous;
    const mote_expr *inside = nested(parser, parse_conditional);
    return inside && close_bracket(parser, open, "an operator or `)`") ? inside : NULL;
  }
  return fail_expected(parser, "a number or a name", false);
}

static const mote_expr *compare_with_zero(mote_parser *parser, mote_op op, const mote_expr *node) {
  return mote_expr_op2(parser->builder, op, node, mote_expr_constant(parser->builder, 0));
}

/* A power binds tighter than a sign on its left, and takes one on its right. */
static const mote_expr *parse_unary(mote_parser *parser) {
  if (accept(parser, "-")) {
    return mote_expr_op1(parser->builder, MOTE_OP_NEG, nested(parser, parse_unary));
  }
  if (accept(parser, "!")) {
    return compare_with_zero(parser, MOTE_OP_EQ, nested(parser, parse_unary));
  }
  if (accept(parser, "+")) {
    return nested(parser, parse_unary);
  }
  const mote_expr *base = parse_primary(parser);
  if (base && accept(parser, "^")) {
    return mote_expr_op2(parser->builder, MOTE_OP_POW, base, nested(parser, parse_unary));
  }
  return base;
}

static const mote_expr *parse_binary(mote_parser *parser, int lowest_level) {
  const mote_expr *left = parse_unary(parser);
  int last_level = -1;
  while (left) {
    const binary_operator *found = find_operator(parser->token);
    if (!found || found->level < lowest_level) {
      break;
    }
    mote_token token = advance(parser);
    if (found->level == LEVEL_ORDER && last_level == LEVEL_ORDER) {
      mote_parser_fail(parser, MOTE_EXPR_SYNTAX, token, "comparisons cannot be chained");
      return mote_parser_help(parser, "write `a < b && b < c`");
    }
    last_level = found->level;
    const mote_expr *right = parse_binary(parser, found->level + 1);
    if (found->level <= LEVEL_AND) {
      left = compare_with_zero(parser, MOTE_OP_NE, left);
      right = compare_with_zero(parser, MOTE_OP_NE, right);
    }
    left = mote_expr_op2(parser->builder, found->op, found->swapped ? right : left,
                         found->swapped ? left : right);
  }
  return left;
}

static const mote_expr *parse_conditional(mote_parser *parser) {
  const mote_expr *condition = parse_binary(parser, LEVEL_OR);
  if (!condition || !accept(parser, "?")) {
    return condition;
  }
  const mote_expr *when_true = nested(parser, parse_conditional);
  if (!when_true) {
    return NULL;
  }
  if (!accept(parser, ":")) {
    return fail_expected(parser, "`:`", true);
  }
  return mote_expr_select(parser->builder, condition, when_true, nested(parser, parse_conditional));
}

const mote_expr *mote_expr_parse(mote_expr_builder *builder, const char *text,
                                 const mote_expr_scope *scope, mote_expr_error *error) {
  size_t length = strlen(text);
  mote_parser parser = {builder, scope, error, text, text + length, .token = {text, 0}};
  if (length > MOTE_EXPR_MAX_LENGTH) {
    return mote_parser_fail(&parser, MOTE_EXPR_LIMIT, (mote_token){text, 1},
                            "an expression may have at most 4,096 characters");
  }
  mote_token whole = {text, (int)length};
  advance(&parser);
  if (!parser.token.length) {
    return mote_parser_fail(&parser, MOTE_EXPR_SYNTAX, whole, "the expression is empty");
  }
  const mote_expr *node = mote_expr_spend(builder, length) ? parse_conditional(&parser) : NULL;
  if (!node) {
    return mote_parser_fail(&parser, MOTE_EXPR_LIMIT, whole, "%s",
                            builder->failure ? builder->failure : "a name here has no value");
  }
  if (mote_token_is(parser.token, ")")) {
    return mote_parser_fail(&parser, MOTE_EXPR_SYNTAX, parser.token, "this `)` closes nothing");
  }
  return parser.token.length ? fail_expected(&parser, "an operator", true) : node;
}

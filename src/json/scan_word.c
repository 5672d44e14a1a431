/* Reads what is outside quotes: numbers, true, false and null, and their near misses. */
#include "base/maths.h"
#include "base/number.h"
#include "json/scanner.h"

#include <math.h>
#include <string.h>

static size_t count_digits(const char *text) { return strspn(text, "0123456789"); }

/* The length of the longest start of `text` that is a number by JSON's strict grammar. */
static size_t strict_number_length(const char *text) {
  size_t at = *text == '-', digits = count_digits(text + at);
  if (!digits) {
    return 0;
  }
  at += text[at] == '0' ? 1 : digits;
  if (text[at] == '.' && mote_is_digit(text[at + 1])) {
    at += 1 + count_digits(text + at + 1);
  }
  if (mote_to_lower(text[at]) == 'e') {
    size_t sign = text[at + 1] == '+' || text[at + 1] == '-';
    digits = count_digits(text + at + 1 + sign);
    at += digits ? 1 + sign + digits : 0;
  }
  return at;
}

static bool is_literal(const char *text, size_t size) {
  return size == 5 ? memcmp(text, "false", 5) == 0
                   : size == 4 && (memcmp(text, "true", 4) == 0 || memcmp(text, "null", 4) == 0);
}

static void offer_cure(mote_json_scanner *scanner, mote_entry *entry, mote_json_token token,
                       const char *cure) {
  mote_entry_help(entry, "write %s", cure);
  mote_scan_fix(scanner, entry, token.start, token.end, cure);
}

static bool read_near_literal(mote_json_scanner *scanner, mote_json_token token, const char *word,
                              mote_json_node *node) {
  static const char *const literals[] = {"true", "false", "null"};
  for (size_t i = 0; i < MOTE_COUNT_OF(literals); i++) {
    if (mote_equal_ignoring_case(word, literals[i])) {
      offer_cure(scanner,
                 mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end,
                                  "%s must be in lower case", word),
                 token, literals[i]);
      node->kind = MOTE_JSON_LITERAL;
      node->meant = literals[i];
      return true;
    }
  }
  return false;
}

/* .5, 1., +1, 01, 0.5f, and a typographer's minus. */
static bool read_near_number(mote_json_scanner *scanner, mote_json_token token, const char *word,
                             mote_json_node *node) {
  bool dash = mote_starts_with(word, "\xe2\x88\x92") || mote_starts_with(word, "\xe2\x80\x93");
  const char *digits = dash ? word + 3 : word;
  double value;
  size_t used = mote_number_parse(digits, strlen(digits), &value);
  bool suffix = mote_equal_ignoring_case(digits + used, "f");
  if (!used || (digits[used] && !suffix) || !mote_is_finite(value)) {
    return false;
  }
  mote_number_text cure = mote_number_double(dash ? -value : value);
  node->kind = MOTE_JSON_NUMBER;
  node->meant = mote_arena_string(scanner->arena, cure.text);
  const char *cause = dash                      ? "this dash is not a minus sign"
                      : suffix                  ? "a number takes no \"f\""
                      : *word == '+'            ? "a number cannot start with \"+\""
                      : digits[used - 1] == '.' ? "a number cannot end with its point"
                      : word[*word == '-'] == '0' && mote_is_digit(word[(*word == '-') + 1])
                          ? "a number cannot start with an extra zero"
                          : "a number needs a digit on each side of its point";
  offer_cure(scanner,
             mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end, "%s", cause),
             token, cure.text);
  return true;
}

static bool is_one_word_of(const char *word, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (mote_equal_ignoring_case(word, words[i])) {
      return true;
    }
  }
  return false;
}

/* A name, path or colour that could only be text. */
static bool is_plain_text(const char *word) {
  static const char *const literals[] = {"true", "false", "null"};
  static const char *const doubtful[] = {"nan", "inf", "infinity", "undefined", "nil",
                                         "yes", "no",  "on",       "off"};
  if ((!mote_is_letter(*word) && *word != '#' && *word != '$' && *word != '_') ||
      is_one_word_of(word, doubtful, MOTE_COUNT_OF(doubtful)) || strcmp(word, "None") == 0 ||
      mote_closest_word(word, literals, MOTE_COUNT_OF(literals))) {
    return false;
  }
  for (word++; mote_is_letter(*word) || mote_is_digit(*word) || (*word && strchr("_./-", *word));) {
    word++;
  }
  return !*word;
}

static void report_unquoted(mote_json_scanner *scanner, mote_json_token token, const char *word,
                            const char *what) {
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end,
                                       "%s needs double quotes", what);
  mote_entry_help(entry, "write \"%s\"", word);
  if (!strpbrk(word, "\\\"'") && scanner->source->text[token.end] != '"') {
    mote_scan_fix(scanner, entry, token.start, token.start, "\"");
    mote_scan_fix(scanner, entry, token.end, token.end, "\"");
  }
}

static void report_unreadable(mote_json_scanner *scanner, mote_json_token token, const char *word) {
  double value;
  size_t used = mote_number_parse(word, strlen(word), &value);
  const char *rest = word + used + (word[used] == ' ');
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end,
                                       "%s is not a JSON value", word);
  if (mote_starts_with(word, "0x")) {
    mote_entry_help(entry, "numbers are decimal, and a colour is written \"#%s\"", word + 2);
  } else if (used && (mote_is_digit(*rest) || *rest == '_' || *rest == '\'' || *rest == '.')) {
    mote_entry_help(entry, "write a number with one point and no grouping, as in 10000.5");
  } else if (used && strcmp(rest, "%") == 0) {
    mote_entry_help(entry, "write a share from 0 to 1: %s",
                    mote_number_rounded(value / 100, 12).text);
  } else if (strchr(word, '(') && strchr(word, ',') && !strpbrk(word, "*+/")) {
    mote_entry_help(entry, "a vector goes in square brackets, as in [0, 1, 0]; an expression goes "
                           "in double quotes");
  } else if (strpbrk(word + 1, "*+/^(") || strstr(word, " - ")) {
    mote_entry_help(entry, "an expression goes in double quotes: \"%s\"", word);
  } else if (used && (*rest == '-' || *rest == '~')) {
    mote_entry_help(entry, "a range is written [low, high]");
  } else if (used && *rest) {
    mote_entry_help(entry, "leave the unit out: values are in metres, seconds and degrees");
  } else {
    mote_entry_help(entry, "a value is a number, \"text\", true, false, null, [...] or {...}");
  }
}

/* After a key, the words up to the comma are one value, such as 2 * heat. */
static mote_json_token join_words(mote_json_scanner *scanner) {
  mote_json_token whole = scanner->token;
  bool after_key = scanner->previous.kind == MOTE_JSON_TOKEN_COLON;
  mote_scan_advance(scanner);
  while (after_key && scanner->token.kind == MOTE_JSON_TOKEN_WORD && !scanner->token.breaks &&
         !mote_scan_is_key(scanner, scanner->token)) {
    whole.end = scanner->token.end;
    mote_scan_advance(scanner);
  }
  return whole;
}

bool mote_scan_word(mote_json_scanner *scanner, mote_json_node *node) {
  mote_json_token token = join_words(scanner);
  const char *text = scanner->source->text + token.start;
  size_t size = token.end - token.start;
  if (strict_number_length(text) == size) {
    double value;
    mote_number_parse(text, size, &value);
    if (mote_is_finite(value)) {
      node->kind = MOTE_JSON_NUMBER;
    } else {
      mote_entry_help(mote_scan_report(scanner, MOTE_CODE_BAD_VALUE, token.start, token.end,
                                       "this number is too large to hold"),
                      "use a smaller one");
    }
    return mote_is_finite(value);
  }
  if (is_literal(text, size)) {
    node->kind = MOTE_JSON_LITERAL;
    return true;
  }
  char *word = mote_scan_copy(scanner, token.start, token.end);
  if (!word) {
    return false;
  }
  if (strlen(word) < size) {
    mote_entry_help(mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end,
                                     "the file holds zero bytes here"),
                    "it may have been damaged, or saved only in part");
    return false;
  }
  if (read_near_literal(scanner, token, word, node) ||
      read_near_number(scanner, token, word, node)) {
    return true;
  }
  if (is_plain_text(word)) {
    report_unquoted(scanner, token, word, "text");
    return mote_scan_mean_text(scanner, node, word);
  }
  report_unreadable(scanner, token, word);
  return false;
}

bool mote_scan_bare_key(mote_json_scanner *scanner, mote_json_node *node) {
  node->key = mote_scan_copy(scanner, scanner->token.start, scanner->token.end);
  if (node->key) {
    report_unquoted(scanner, scanner->token, node->key, "a key");
  }
  mote_scan_advance(scanner);
  return node->key;
}

static bool is_whole_number(const char *text, const mote_json_node *node) {
  size_t sign = text[node->start] == '-';
  return node->kind == MOTE_JSON_NUMBER &&
         sign + count_digits(text + node->start + sign) == node->end - node->start;
}

bool mote_scan_decimal_comma(mote_json_scanner *scanner, mote_json_node *node) {
  const char *text = scanner->source->text, *fraction = text + node->end + 1;
  bool in_list = !node->key_end;
  if (scanner->token.start != node->end || !mote_is_digit(*fraction) ||
      (in_list && (*fraction != '0' || !mote_is_digit(fraction[1]))) ||
      !is_whole_number(text, node)) {
    return true;
  }
  mote_json_token next = mote_json_token_next(scanner->source, node->end + 1);
  size_t digits = count_digits(fraction);
  if (next.end - next.start != digits || mote_scan_is_key(scanner, next)) {
    return true;
  }
  char *cure = mote_scan_copy(scanner, node->start, next.end);
  if (!cure) {
    return false;
  }
  bool zero = strspn(cure, "-0") == node->end - node->start;
  cure[node->end - node->start] = '.';
  node->kind = MOTE_JSON_NOTHING;
  size_t comma = node->end;
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_DECIMAL_COMMA, node->start, next.end,
                                       "a number cannot hold a comma");
  mote_scan_advance(scanner);
  mote_scan_advance(scanner);
  node->end = (uint32_t)next.end;
  if (text[next.end] == ',' && mote_is_digit(text[next.end + 1]) && !in_list) {
    while (text[scanner->token.start] == ',' && mote_is_digit(text[scanner->token.end])) {
      mote_scan_advance(scanner);
      mote_scan_advance(scanner);
    }
    mote_entry_help(entry, "a list goes in square brackets, and thousands take no commas");
    return false;
  }
  if (digits == 3 && !zero) {
    mote_entry_help(entry, "write %.*s%.3s for thousands, or %s for a fraction",
                    (int)(comma - node->start), cure, fraction, cure);
    return false;
  }
  mote_entry_help(entry, "use a decimal point: %s", cure);
  if (!in_list || zero) {
    mote_scan_fix(scanner, entry, comma, comma + 1, ".");
  }
  double value;
  mote_number_parse(cure, strlen(cure), &value);
  node->kind = mote_is_finite(value) ? MOTE_JSON_NUMBER : MOTE_JSON_NOTHING;
  node->meant = cure;
  return mote_is_finite(value);
}

static const mote_json_node *first_sound(const mote_json_node *node) {
  while (node && node->trust != MOTE_JSON_SOUND) {
    node = node->next;
  }
  return node;
}

void mote_scan_check_spacing(mote_json_scanner *scanner, const mote_json_node *list) {
  const char *text = scanner->source->text;
  const mote_json_node *first_tight = NULL;
  bool spaced = false, after_tight = false;
  for (const mote_json_node *node = first_sound(list->child), *next; node; node = next) {
    next = first_sound(node->next);
    bool tight = next && next->start == node->end + 1 && text[node->end] == ',';
    /* A fraction ends in no zero and has no sign, and whoever writes 0.5 does not write 0,5. */
    if (!is_whole_number(text, node) ||
        (tight && (after_tight || text[next->start] == '-' || text[next->end - 1] == '0'))) {
      return;
    }
    first_tight = tight && !first_tight ? node : first_tight;
    spaced |= next && !tight;
    after_tight = tight;
  }
  if (spaced && first_tight) {
    const mote_json_node *next = first_sound(first_tight->next);
    int whole = (int)(first_tight->end - first_tight->start), part = (int)(next->end - next->start);
    mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_DOUBTFUL_COMMA, first_tight->start,
                                         next->end, "%.*s is read as two numbers", whole + 1 + part,
                                         text + first_tight->start);
    mote_entry_help(entry, "write %.*s.%.*s for one number, or put a space after the comma for two",
                    whole, text + first_tight->start, part, text + next->start);
  }
}

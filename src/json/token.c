#include "json/token.h"

#include <string.h>

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static size_t character_at(const mote_source *source, size_t at, uint32_t *c) {
  size_t size = mote_utf8_decode(source->text + at, source->length - at, c);
  return size ? size : 1;
}

static bool is_double_quote(uint32_t c) {
  return c == '"' || (c >= 0x201c && c <= 0x201f) || c == 0xab || c == 0xbb || c == 0xff02;
}

static bool is_single_quote(uint32_t c) {
  return c == '\'' || c == '`' || (c >= 0x2018 && c <= 0x201b);
}

static bool is_odd_space(uint32_t c) {
  return c == '\f' || c == '\v' || c == 0xa0 || (c >= 0x2000 && c <= 0x200f) || c == 0x2028 ||
         c == 0x2029 || c == 0x202f || c == 0x2060 || c == 0x3000 || c == 0xfeff;
}

static size_t line_end(const mote_source *source, size_t at) {
  while (at < source->length && !mote_is_line_break(source->text[at])) {
    at++;
  }
  return at;
}

static bool may_follow_string(const mote_source *source, size_t at) {
  while (is_blank(source->text[at])) {
    at++;
  }
  return at == source->length || is_one_of(source->text[at], ",:]}/\r\n");
}

/* A word processor curls only the quotes that are typed, so the two ends may differ. */
static void scan_string(const mote_source *source, mote_json_token *token, uint32_t opener) {
  const char *text = source->text;
  size_t at = token->inner_start = token->end, odd_start = 0, odd_end = 0;
  token->unclosed = true;
  while (token->unclosed && at < source->length && !mote_is_line_break(text[at])) {
    uint32_t c;
    size_t size = character_at(source, at, &c);
    bool quote = is_double_quote(opener) ? is_double_quote(c) : is_single_quote(c);
    if (c == '\\' && is_one_of(text[at + 1], "\\\"'")) {
      size = 2;
    } else if (quote && (opener != '"' || c == '"')) {
      token->unclosed = false;
      token->inner_end = at;
    } else if (quote && !odd_end && may_follow_string(source, at + size)) {
      odd_start = at;
      odd_end = at + size;
    }
    at += size;
  }
  token->end = at;
  if (odd_end && (token->unclosed || !may_follow_string(source, at))) {
    token->unclosed = false;
    token->inner_end = odd_start;
    token->end = odd_end;
  } else if (token->unclosed) {
    while (token->end > token->inner_start && is_one_of(text[token->end - 1], ", \t]}{[")) {
      token->end--;
    }
    token->inner_end = token->end;
  }
}

static bool starts_comment(const char *text) {
  return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static void scan_comment(const mote_source *source, mote_json_token *token) {
  const char *text = source->text;
  if (text[token->start + 1] == '/') {
    token->end = line_end(source, token->start);
    return;
  }
  size_t at = token->start + 2;
  while (at < source->length && !(text[at] == '*' && text[at + 1] == '/')) {
    at++;
  }
  token->unclosed = at == source->length;
  token->end = token->unclosed ? at : at + 2;
}

/* What is in round brackets stays in the word, as in Vector3(0, 1, 0). */
static void scan_word(const mote_source *source, mote_json_token *token) {
  const char *text = source->text;
  size_t at = token->start, depth = 0;
  while (at < source->length && !mote_is_line_break(text[at])) {
    if (mote_is_digit(text[at]) || text[at] == '.') {
      at++;
      continue;
    }
    uint32_t c;
    size_t size = character_at(source, at, &c);
    depth += c == '(';
    if (!depth && (is_one_of(text[at], " \t,:;=[]{}") || is_double_quote(c) || is_odd_space(c) ||
                   starts_comment(text + at))) {
      break;
    }
    depth -= c == ')' && depth;
    at += size;
  }
  token->end = at;
}

static bool scan_conflict(const mote_source *source, mote_json_token *token) {
  const char *text = source->text, *marker = text + token->start;
  if ((token->start && !mote_is_line_break(marker[-1])) || !is_one_of(*marker, "<|=>")) {
    return false;
  }
  for (int i = 1; i < 7; i++) {
    if (marker[i] != *marker) {
      return false;
    }
  }
  size_t at = token->start;
  while (is_one_of(*marker, "|=") && at < source->length &&
         !(at && mote_is_line_break(text[at - 1]) && mote_starts_with(text + at, ">>>>>>>"))) {
    at++;
  }
  token->end = line_end(source, at);
  return true;
}

static mote_json_token_kind scan(const mote_source *source, mote_json_token *token) {
  static const char punctuation[] = "{}[]:,=;"; /* in the order of mote_json_token_kind */
  const char *text = source->text + token->start;
  uint32_t c;
  token->end = token->start + character_at(source, token->start, &c);
  if (scan_conflict(source, token)) {
    return MOTE_JSON_TOKEN_CONFLICT;
  }
  if (is_one_of(*text, punctuation)) {
    return (mote_json_token_kind)(MOTE_JSON_TOKEN_OPEN_OBJECT +
                                  (strchr(punctuation, *text) - punctuation));
  }
  if (is_double_quote(c) || is_single_quote(c)) {
    scan_string(source, token, c);
    return MOTE_JSON_TOKEN_STRING;
  }
  if (starts_comment(text)) {
    scan_comment(source, token);
    return MOTE_JSON_TOKEN_COMMENT;
  }
  if (c == '#' && (token->breaks || !token->start || is_one_of(text[1], " #"))) {
    token->end = line_end(source, token->start);
    return MOTE_JSON_TOKEN_HASH_COMMENT;
  }
  if (is_odd_space(c)) {
    while (token->end < source->length) {
      size_t size = character_at(source, token->end, &c);
      if (!is_odd_space(c)) {
        break;
      }
      token->end += size;
    }
    return MOTE_JSON_TOKEN_ODD_SPACE;
  }
  scan_word(source, token);
  return MOTE_JSON_TOKEN_WORD;
}

mote_json_token mote_json_token_next(const mote_source *source, size_t offset) {
  const char *text = source->text;
  mote_json_token token = {.kind = MOTE_JSON_TOKEN_END};
  for (; is_blank(text[offset]) || mote_is_line_break(text[offset]); offset++) {
    token.indent = is_blank(text[offset]) ? token.indent + 1 : 0;
    token.breaks += text[offset] == '\n' || (text[offset] == '\r' && text[offset + 1] != '\n');
  }
  token.start = token.end = offset;
  if (offset < source->length) {
    token.kind = scan(source, &token);
  }
  return token;
}

mote_json_token mote_json_token_next_meaningful(const mote_source *source, size_t offset) {
  mote_json_token token = mote_json_token_next(source, offset);
  while (token.kind >= MOTE_JSON_TOKEN_COMMENT) {
    int breaks = token.breaks;
    token = mote_json_token_next(source, token.end);
    token.breaks += breaks;
  }
  return token;
}

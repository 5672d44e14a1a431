/* Reads quoted text, and explains wrong quotes and escapes. */
#include "json/parser.h"

#include <string.h>

static bool read_hex4(const char *text, size_t size, uint32_t *value) {
  if (size < 6 || text[0] != '\\' || text[1] != 'u') {
    return false;
  }
  *value = 0;
  for (int i = 2; i < 6; i++) {
    if (mote_hex_value(text[i]) < 0) {
      return false;
    }
    *value = *value << 4 | (uint32_t)mote_hex_value(text[i]);
  }
  return true;
}

/* The bytes in the escape at `text`, or 0 if JSON has no such escape. */
static size_t read_escape(const char *text, size_t size, uint32_t *c) {
  static const char names[] = "\"\\/bfnrt", values[] = "\"\\/\b\f\n\r\t";
  const char *name = size >= 2 && text[1] ? strchr(names, text[1]) : NULL;
  if (name) {
    *c = (uint32_t)values[name - names];
    return 2;
  }
  uint32_t low;
  if (!read_hex4(text, size, c)) {
    return 0;
  }
  if (*c >= 0xd800 && *c < 0xdc00 && read_hex4(text + 6, size - 6, &low) && low >= 0xdc00 &&
      low < 0xe000) {
    *c = 0x10000 + ((*c - 0xd800) << 10) + (low - 0xdc00);
    return 12;
  }
  return 6;
}

static bool ends_in_extension(const char *text, size_t size) {
  size_t letters = 0;
  while (letters < size && mote_is_letter(text[size - 1 - letters])) {
    letters++;
  }
  return letters >= 3 && letters <= 4 && letters < size && text[size - 1 - letters] == '.';
}

/* Reads the whole string as a Windows path, in which "\t" is no tab either. */
static char *read_as_path(mote_parser *parser, mote_token token, size_t at, char *out) {
  const char *text = parser->source->text;
  size_t length = 0;
  for (size_t i = token.inner_start; i < token.inner_end; i++) {
    out[length++] = (char)(text[i] == '\\' ? '/' : text[i]);
    i += text[i] == '\\' && text[i + 1] == '\\';
  }
  out[length] = '\0';
  mote_entry *entry = mote_parser_report(parser, MOTE_CODE_BACKSLASH, at, at + 1,
                                         "a path cannot be written with backslashes");
  mote_entry_help(entry, "use forward slashes, which work on Windows too: \"%s\"", out);
  if (!strchr(out, '"')) {
    mote_parser_fix(parser, entry, token.inner_start, token.inner_end, out);
  }
  return out;
}

static void report_escape(mote_parser *parser, size_t at) {
  char name = parser->source->text[at + 1];
  mote_entry *entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, at, at + 2,
                                         name == 'u' ? "\\u needs four hexadecimal digits"
                                                     : "this backslash starts no escape");
  mote_entry_help(entry, "write \\\\ for a backslash itself, and / in a path");
}

static char *decode(mote_parser *parser, mote_token token) {
  const char *text = parser->source->text;
  size_t size = token.inner_end - token.inner_start, length = 0;
  char *out = MOTE_ARENA_NEW(parser->arena, char, size + 1);
  for (size_t at = token.inner_start, used; out && at < token.inner_end; at += used) {
    uint32_t c = (unsigned char)text[at];
    used = c == '\\' ? read_escape(text + at, token.inner_end - at, &c) : 1;
    if (!used && text[at + 1] == '\'' && text[token.start] != '"') {
      c = '\'';
      used = 2;
    }
    if (!used && ends_in_extension(text + token.inner_start, size)) {
      return read_as_path(parser, token, at, out);
    }
    if (!used) {
      report_escape(parser, at);
      return NULL;
    }
    if (used == 1 && c < 0x20) {
      mote_entry *entry =
          mote_parser_report(parser, MOTE_CODE_SYNTAX, at, at + 1, "text cannot hold %s",
                             c == '\t' ? "a raw tab" : "a control character");
      mote_entry_help(entry, "delete it%s", c == '\t' ? ", or write \\t" : "");
      return NULL;
    }
    if (c == 0 || (c >= 0xd800 && c < 0xe000)) {
      mote_entry *entry =
          mote_parser_report(parser, MOTE_CODE_BAD_VALUE, at, at + used, "text cannot hold %s",
                             c ? "half of a surrogate pair" : "the character \\u0000");
      mote_entry_help(entry, "delete it");
      return NULL;
    }
    if (used == 1) {
      out[length++] = text[at];
    } else {
      length += mote_utf8_encode(c, out + length);
    }
  }
  return out;
}

static void report_quotes(mote_parser *parser, mote_token token, const char *value) {
  const char *text = parser->source->text;
  bool wrong_start = text[token.start] != '"';
  size_t start = wrong_start ? token.start : token.inner_end;
  mote_entry *entry =
      mote_parser_report(parser, MOTE_CODE_SYNTAX, start, token.end, "%s are not JSON's quotes",
                         text[start] == '\''  ? "single quotes"
                         : text[start] == '`' ? "backticks"
                                              : "curly quotes");
  mote_text cure = {.allocator = parser->arena->allocator};
  mote_text_add_json(&cure, value ? value : "...");
  mote_entry_help(entry, "use straight double quotes: %s", mote_text_string(&cure));
  /* In 'it's', the quote that closed the text was not meant to. */
  if (value && !cure.failed && !mote_is_letter(text[token.end])) {
    mote_parser_fix(parser, entry, token.start, token.end, cure.data);
  }
  mote_text_destroy(&cure);
}

char *mote_parser_string(mote_parser *parser) {
  mote_token token = parser->token;
  const char *text = parser->source->text;
  char *value = NULL;
  if (token.unclosed) {
    mote_entry *entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, token.start, token.end,
                                           "this text has no closing quote on its line");
    bool escaped = token.end - token.start > 2 && !memcmp(text + token.end - 2, "\\\"", 2);
    mote_entry_help(entry, escaped ? "the backslash before the last quote makes it part of the text"
                                   : "end it with \"; a line break in text is written \\n");
  } else {
    value = decode(parser, token);
    if (text[token.start] != '"' || text[token.inner_end] != '"') {
      report_quotes(parser, token, value);
    }
  }
  mote_parser_advance(parser);
  return value;
}

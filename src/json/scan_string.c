/* Reads quoted text, and explains wrong quotes and escapes. */
#include "json/scanner.h"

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
static char *read_as_path(mote_json_scanner *scanner, mote_json_token token, size_t at, char *out) {
  const char *text = scanner->source->text;
  size_t length = 0;
  for (size_t i = token.inner_start; i < token.inner_end; i++) {
    out[length++] = (char)(text[i] == '\\' ? '/' : text[i]);
    i += text[i] == '\\' && text[i + 1] == '\\';
  }
  out[length] = '\0';
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_BACKSLASH, at, at + 1,
                                       "a path cannot be written with backslashes");
  mote_entry_help(entry, "use forward slashes, which work on Windows too: \"%s\"", out);
  if (!strchr(out, '"')) {
    mote_scan_fix(scanner, entry, token.inner_start, token.inner_end, out);
  }
  return out;
}

static void report_escape(mote_json_scanner *scanner, size_t at) {
  char name = scanner->source->text[at + 1];
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, at, at + 2,
                                       name == 'u' ? "\\u needs four hexadecimal digits"
                                                   : "this backslash starts no escape");
  mote_entry_help(entry, "write \\\\ for a backslash itself, and / in a path");
}

/* Checks the escapes. Sets `mended` if the text was read other than as JSON would read it. */
static char *decode(mote_json_scanner *scanner, mote_json_token token, bool *mended) {
  const char *text = scanner->source->text;
  size_t size = token.inner_end - token.inner_start, length = 0;
  char *out = MOTE_ARENA_NEW(scanner->arena, char, size + 1);
  for (size_t at = token.inner_start, used; out && at < token.inner_end; at += used) {
    uint32_t c = (unsigned char)text[at];
    used = c == '\\' ? read_escape(text + at, token.inner_end - at, &c) : 1;
    if (!used && text[at + 1] == '\'' && text[token.start] != '"') {
      c = '\'';
      used = 2;
    }
    if (!used && ends_in_extension(text + token.inner_start, size)) {
      *mended = true;
      return read_as_path(scanner, token, at, out);
    }
    if (!used) {
      report_escape(scanner, at);
      return NULL;
    }
    if (used == 1 && c < 0x20) {
      mote_entry *entry =
          mote_scan_report(scanner, MOTE_CODE_SYNTAX, at, at + 1, "text cannot hold %s",
                           c == '\t' ? "a raw tab" : "a control character");
      mote_entry_help(entry, "delete it%s", c == '\t' ? ", or write \\t" : "");
      return NULL;
    }
    if (c == 0 || (c >= 0xd800 && c < 0xe000)) {
      mote_entry *entry =
          mote_scan_report(scanner, MOTE_CODE_BAD_VALUE, at, at + used, "text cannot hold %s",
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

static void report_quotes(mote_json_scanner *scanner, mote_json_token token, const char *value) {
  const char *text = scanner->source->text;
  bool wrong_start = text[token.start] != '"';
  size_t start = wrong_start ? token.start : token.inner_end;
  mote_entry *entry =
      mote_scan_report(scanner, MOTE_CODE_SYNTAX, start, token.end, "%s are not JSON's quotes",
                       text[start] == '\''  ? "single quotes"
                       : text[start] == '`' ? "backticks"
                                            : "curly quotes");
  mote_text cure = {.allocator = scanner->arena->allocator};
  mote_text_add_json(&cure, value ? value : "...");
  mote_entry_help(entry, "use straight double quotes: %s", mote_text_string(&cure));
  /* In 'it's', the quote that closed the text was not meant to. */
  if (value && !cure.failed && !mote_is_letter(text[token.end])) {
    mote_scan_fix(scanner, entry, token.start, token.end, cure.data);
  }
  scanner->arena->failed |= cure.failed;
  mote_text_destroy(&cure);
}

static bool has_straight_quotes(const char *text, mote_json_token token) {
  return !token.unclosed && text[token.start] == '"' && text[token.inner_end] == '"';
}

/* Whether there is nothing to check: it has no escape or control character. */
static bool is_plain(const char *text, mote_json_token token) {
  size_t at = token.inner_start;
  while (at < token.inner_end && (unsigned char)text[at] >= 0x20 && text[at] != '\\') {
    at++;
  }
  return at == token.inner_end && has_straight_quotes(text, token);
}

/* The current token's text, as far as it goes; NULL if it is unreadable. */
static char *read_text(mote_json_scanner *scanner, bool *mended) {
  mote_json_token token = scanner->token;
  const char *text = scanner->source->text;
  *mended = !has_straight_quotes(text, token);
  if (token.unclosed) {
    mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end,
                                         "this text has no closing quote on its line");
    bool escaped = token.end - token.start > 2 && !memcmp(text + token.end - 2, "\\\"", 2);
    mote_entry_help(entry, escaped ? "the backslash before the last quote makes it part of the text"
                                   : "end it with \"; a line break in text is written \\n");
  }
  if (token.unclosed || is_plain(text, token)) {
    return mote_scan_copy(scanner, token.inner_start, token.inner_end);
  }
  char *value = decode(scanner, token, mended);
  if (!has_straight_quotes(text, token)) {
    report_quotes(scanner, token, value);
  }
  return value;
}

bool mote_scan_key(mote_json_scanner *scanner, mote_json_node *node) {
  bool mended;
  node->key = read_text(scanner, &mended);
  mote_scan_advance(scanner);
  return node->key && !scanner->previous.unclosed;
}

bool mote_scan_mean_text(mote_json_scanner *scanner, mote_json_node *node, const char *text) {
  mote_text quoted = {.allocator = scanner->arena->allocator};
  mote_text_add_json(&quoted, text);
  node->meant = mote_text_finish(&quoted, scanner->arena);
  node->kind = node->meant ? MOTE_JSON_STRING : MOTE_JSON_NOTHING;
  return node->meant;
}

bool mote_scan_string(mote_json_scanner *scanner, mote_json_node *node) {
  bool mended = false;
  const char *value =
      is_plain(scanner->source->text, scanner->token) ? "" : read_text(scanner, &mended);
  if (value && mended) {
    mote_scan_mean_text(scanner, node, value);
  } else if (value) {
    node->kind = MOTE_JSON_STRING; /* cJSON reads it as it stands */
  }
  node->unfinished = scanner->token.unclosed;
  mote_scan_advance(scanner);
  return node->kind == MOTE_JSON_STRING && !node->unfinished;
}

/* Reads a JavaScript object literal, for sources that are not JSON. PixiJS configs are often
 * written with bare keys, single quotes, hex numbers and calls such as Texture.from("spark.png").
 */
#include "import/datum.h"

#include "base/number.h"

#include <string.h>

typedef struct reader {
  mote_importer *im;
  const char *text;
  size_t at, length;
} reader;

static _Noreturn void expected(const reader *r, const char *what) {
  mote_importer_fail(r->im, MOTE_CODE_IMPORT_DAMAGED, mote_importer_span(r->im, r->at, r->at + 1),
                     r->at < r->length ? "expected %s" : "the file is cut short: expected %s",
                     what);
}

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool is_word(char c) { return mote_is_letter(c) || mote_is_digit(c) || is_one_of(c, "_$"); }

/* Passes spaces and comments, and gives the character that follows. */
static char peek(reader *r) {
  for (;;) {
    r->at += strspn(r->text + r->at, " \t\r\n");
    const char *here = r->text + r->at;
    if (mote_starts_with(here, "//")) {
      r->at += strcspn(here, "\r\n");
    } else if (mote_starts_with(here, "/*")) {
      const char *end = strstr(here + 2, "*/");
      r->at = end ? (size_t)(end + 2 - r->text) : r->length;
    } else {
      return *here;
    }
  }
}

static uint32_t read_unit(reader *r) {
  uint32_t unit = 0;
  for (int i = 0; i < 4; i++, r->at++) {
    int digit = mote_hex_value(r->text[r->at]);
    if (digit < 0) {
      expected(r, "four hex digits after \\u");
    }
    unit = unit * 16 + (uint32_t)digit;
  }
  return unit;
}

static void read_escape(reader *r, mote_text *out) {
  static const char letters[] = "ntrbf", meanings[] = "\n\t\r\b\f";
  char c = r->text[r->at++];
  if (c != 'u') {
    mote_text_add_bytes(out, is_one_of(c, letters) ? &meanings[strchr(letters, c) - letters] : &c,
                        1);
    return;
  }
  uint32_t codepoint = read_unit(r);
  const char *next = r->text + r->at;
  if (codepoint >> 10 == 0xd800 >> 10 && mote_starts_with(next, "\\u") &&
      mote_hex_value(next[2]) == 0xd && mote_hex_value(next[3]) >= 0xc) {
    r->at += 2;
    codepoint = 0x10000 + ((codepoint - 0xd800) << 10) + (read_unit(r) - 0xdc00);
  }
  bool surrogate = codepoint >= 0xd800 && codepoint <= 0xdfff;
  mote_text_add_utf8(out, surrogate || !codepoint ? 0xfffd : codepoint);
}

static const char *read_string(reader *r) {
  mote_text out = mote_importer_text(r->im);
  char quote = r->text[r->at++];
  while (r->text[r->at] != quote) {
    char c = r->text[r->at];
    if (!c) {
      expected(r, "a closing quote");
    }
    r->at++;
    if (c == '\\' && r->text[r->at]) {
      read_escape(r, &out);
    } else {
      mote_text_add_char(&out, c);
    }
  }
  r->at++;
  return mote_importer_string(r->im, &out);
}

/* Passes an expression, up to the comma or bracket that ends it. */
static void read_code(reader *r, mote_datum *datum) {
  datum->kind = MOTE_DATUM_CODE;
  size_t depth = 0;
  for (char c = peek(r); depth || !is_one_of(c, ",]})"); c = peek(r)) {
    if (!c) {
      expected(r, "a closing bracket");
    }
    if (is_one_of(c, "\"'`")) {
      const char *text = read_string(r);
      datum->text = *datum->text ? datum->text : text;
    } else {
      depth += is_one_of(c, "([{");
      depth -= is_one_of(c, ")]}");
      r->at++;
    }
  }
}

static bool read_word(reader *r, const char *word) {
  const char *here = r->text + r->at;
  bool found = mote_starts_with(here, word) && !is_word(here[strlen(word)]);
  r->at += found ? strlen(word) : 0;
  return found;
}

static bool read_number(reader *r, double *value) {
  if (mote_starts_with(r->text + r->at, "0x")) {
    for (r->at += 2; mote_hex_value(r->text[r->at]) >= 0; r->at++) {
      *value = *value * 16 + mote_hex_value(r->text[r->at]);
    }
    return true;
  }
  if (read_word(r, "true")) {
    *value = 1;
    return true;
  }
  size_t used = mote_number_parse(r->text + r->at, r->length - r->at, value);
  r->at += used;
  return used || read_word(r, "false");
}

static void read_key(reader *r, mote_datum *member) {
  size_t start = r->at;
  if (is_one_of(r->text[start], "\"'")) {
    member->key = read_string(r);
  } else {
    while (is_word(r->text[r->at])) {
      r->at++;
    }
    if (r->at == start) {
      expected(r, "a key");
    }
    member->key = mote_importer_copy(r->im, r->text + start, r->at - start);
  }
  member->span = mote_importer_span(r->im, start, r->at);
}

static void read_value(reader *r, mote_datum *datum, int depth);

static mote_datum *new_datum(reader *r) {
  mote_datum *datum = MOTE_IMPORTER_NEW(r->im, mote_datum, 1);
  datum->key = datum->text = "";
  datum->span = mote_importer_span(r->im, r->at, r->at + 1);
  return datum;
}

static void read_member(reader *r, mote_datum *member, int depth) {
  bool bare = is_word(r->text[r->at]);
  read_key(r, member);
  char next = peek(r);
  if (bare && is_one_of(next, ",}")) {
    member->kind = MOTE_DATUM_CODE; /* shorthand for a variable of the same name */
    return;
  }
  if (next != ':') {
    expected(r, "a colon");
  }
  r->at++;
  read_value(r, member, depth);
}

static void read_children(reader *r, mote_datum *parent, int depth) {
  bool object = r->text[r->at] == '{';
  char closer = object ? '}' : ']';
  if (depth >= MOTE_DATUM_DEPTH_LIMIT) {
    mote_importer_fail(r->im, MOTE_CODE_LIMIT, parent->span, "nesting is past the limit of %d",
                       MOTE_DATUM_DEPTH_LIMIT);
  }
  parent->kind = object ? MOTE_DATUM_OBJECT : MOTE_DATUM_LIST;
  r->at++;
  while (peek(r) != closer) {
    mote_datum *child = new_datum(r);
    (object ? read_member : read_value)(r, child, depth + 1);
    mote_datum_append(parent, child);
    if (peek(r) == ',') {
      r->at++;
    } else if (peek(r) != closer) {
      expected(r, object ? "a comma or }" : "a comma or ]");
    }
  }
  r->at++;
}

static void read_value(reader *r, mote_datum *datum, int depth) {
  char c = peek(r);
  if (is_one_of(c, "{[")) {
    read_children(r, datum, depth);
    return;
  }
  if (is_one_of(c, "\"'`")) {
    datum->kind = MOTE_DATUM_TEXT;
    datum->text = read_string(r);
  } else if (read_number(r, &datum->number)) {
    datum->kind = MOTE_DATUM_NUMBER;
  } else if (read_word(r, "null") || read_word(r, "undefined")) {
    datum->kind = MOTE_DATUM_NULL;
  } else if (is_word(c) || is_one_of(c, "(-.")) {
    read_code(r, datum);
  } else {
    expected(r, "a value");
  }
  if (is_one_of(peek(r), "+-*/")) {
    read_code(r, datum);
  }
}

mote_datum *mote_datum_from_literal(mote_importer *im, size_t start) {
  reader r = {im, im->source->text, start, im->source->length};
  mote_datum *root = new_datum(&r);
  read_children(&r, root, 0);
  return root;
}

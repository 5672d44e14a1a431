/* Moves from token to token, and reports what is wrong between them. */
#include "json/parser.h"

#include <string.h>

mote_span mote_parser_span(const mote_parser *parser, size_t start, size_t end) {
  return (mote_span){parser->source, start, end};
}

mote_entry *mote_parser_report(mote_parser *parser, mote_code code, size_t start, size_t end,
                               const char *format, ...) {
  if (parser->lost) {
    return NULL;
  }
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry = mote_report_vadd(parser->report, code, mote_parser_span(parser, start, end),
                                       format, arguments);
  va_end(arguments);
  mote_json_set_pointer(entry, parser->node ? &parser->node->item : NULL);
  parser->errors += mote_code_describe(code)->severity == MOTE_SEVERITY_ERROR;
  parser->lost = parser->errors > MOTE_REPORT_LIMIT;
  return entry;
}

void mote_parser_fix(const mote_parser *parser, mote_entry *entry, size_t start, size_t end,
                     const char *replacement) {
  mote_entry_fix(entry, mote_parser_span(parser, start, end), replacement);
}

static void report_between(mote_parser *parser, mote_token token) {
  const char *text = parser->source->text + token.start;
  mote_entry *entry;
  if (token.kind == MOTE_TOKEN_HASH_COMMENT) {
    entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, token.start, token.start + 1,
                               "\"#\" does not start a comment here");
    mote_entry_help(entry, "start a comment with //");
    if (text[1] == ' ' && parser->previous.kind != MOTE_TOKEN_COLON) {
      mote_parser_fix(parser, entry, token.start, token.start + 1, "//");
    }
  } else if (token.kind == MOTE_TOKEN_ODD_SPACE) {
    uint32_t c;
    mote_utf8_decode(text, token.end - token.start, &c);
    entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, token.start, token.end,
                               "this is the invisible character U+%04X, not a space", (unsigned)c);
    mote_entry_help(entry, "it usually comes with text copied from a web page; type a space");
    size_t count = mote_utf8_count(text, token.end - token.start);
    mote_parser_fix(parser, entry, token.start, token.end,
                    &"                "[count < 16 ? 16 - count : 0]);
  } else if (token.kind == MOTE_TOKEN_CONFLICT && (*text == '<' || !parser->met_conflict)) {
    entry = mote_parser_report(parser, MOTE_CODE_MERGE_CONFLICT, token.start, token.start + 7,
                               "this is the marker of an unfinished merge");
    mote_entry_help(entry, "keep one version, and delete the <<<<<<<, ======= and >>>>>>> lines");
    parser->met_conflict = true;
  } else if (token.unclosed) {
    entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, token.start, token.start + 2,
                               "this comment is never closed");
    mote_entry_help(entry, "end it with */");
    parser->lost = true;
  }
}

void mote_parser_advance(mote_parser *parser) {
  parser->previous = parser->token;
  mote_token token = parser->token;
  int breaks = 0;
  do {
    token = mote_token_next(parser->source, token.end);
    breaks += token.breaks;
    parser->line_indent = token.breaks ? token.indent : parser->line_indent;
    if (token.kind >= MOTE_TOKEN_COMMENT) {
      report_between(parser, token);
    }
  } while (token.kind >= MOTE_TOKEN_COMMENT);
  token.breaks = breaks;
  parser->token = token;
}

bool mote_parser_is_key(const mote_parser *parser, mote_token token) {
  if (token.kind != MOTE_TOKEN_STRING && token.kind != MOTE_TOKEN_WORD) {
    return false;
  }
  mote_token_kind next = mote_token_next_meaningful(parser->source, token.end).kind;
  return next == MOTE_TOKEN_COLON || next == MOTE_TOKEN_EQUALS;
}

/* Western text has an accent here and there; a run of them is some other code page. */
static bool looks_western(const mote_source *source) {
  int run = 0;
  for (size_t at = 0; at < source->length && run < 3; at++) {
    unsigned char byte = (unsigned char)source->text[at];
    run = byte < 0x80 ? 0 : run + (byte >= 0xc0);
  }
  return run < 3;
}

static void check_encoding(mote_parser *parser) {
  const mote_source *source = parser->source;
  size_t at = source->first_foreign;
  mote_entry *entry = NULL;
  if (source->damaged) {
    entry = mote_parser_report(parser, MOTE_CODE_ENCODING, at, at + 1, "these bytes are not %s",
                               source->encoding == MOTE_ENCODING_UTF8 ? "UTF-8" : "UTF-16");
    mote_entry_help(entry, "type this character again, and save the file as UTF-8");
  } else if (source->encoding == MOTE_ENCODING_WINDOWS_1252) {
    bool western = looks_western(source);
    entry = mote_parser_report(
        parser, MOTE_CODE_ENCODING, at, at + 1, "the file is not UTF-8: it looks like %s",
        western ? "Windows-1252 (\"ANSI\") text" : "text in a regional code page");
    mote_entry_help(entry, "save it as UTF-8");
    if (western) {
      mote_parser_fix(parser, entry, 0, 0, ""); /* any saved change is written as UTF-8 */
    }
  }
}

static bool refuse_file(mote_parser *parser, mote_code code, const char *what, const char *help) {
  mote_entry_help(mote_report_add_file(parser->report, code, parser->source->path, "%s", what),
                  "%s", help);
  parser->errors++;
  return false;
}

bool mote_parser_check_file(mote_parser *parser) {
  const mote_source *source = parser->source;
  mote_token first = mote_token_next_meaningful(source, 0);
  if (source->too_large) {
    return refuse_file(parser, MOTE_CODE_LIMIT, "the file is larger than the limit of 8 MiB",
                       "split it, and join the parts with \"extends\"");
  }
  if (!mote_token_opens(first) && memchr(source->text, 0, source->length)) {
    return refuse_file(parser, MOTE_CODE_SYNTAX, "this is not a text file",
                       "an effect is a JSON file, such as {\"texture\": \"smoke.png\"}");
  }
  if (mote_starts_with(source->text, "version https://git-lfs")) {
    return refuse_file(parser, MOTE_CODE_SYNTAX, "this is a Git LFS pointer, not the file itself",
                       "run `git lfs pull`");
  }
  if (mote_starts_with(source->text + first.start, "```")) {
    return refuse_file(parser, MOTE_CODE_SYNTAX, "the file starts with a Markdown code fence",
                       "delete the ``` lines, at the start and the end");
  }
  bool xml = source->text[first.start] == '<';
  if (xml || (!mote_token_opens(first) && strstr(source->text, "- Delay -"))) {
    return refuse_file(parser, MOTE_CODE_FOREIGN_FILE,
                       xml ? "this is XML, not JSON" : "this is a libGDX effect, not JSON",
                       "`mote import FILE -o DIR` converts other tools' effects");
  }
  check_encoding(parser);
  return true;
}

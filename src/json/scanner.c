/* Moves from token to token, and reports what is wrong between them. */
#include "json/scanner.h"

#include <string.h>

mote_span mote_scan_span(const mote_json_scanner *scanner, size_t start, size_t end) {
  return (mote_span){scanner->source, start, end};
}

mote_entry *mote_scan_report(mote_json_scanner *scanner, mote_code code, size_t start, size_t end,
                             const char *format, ...) {
  bool quiet = scanner->lost;
  scanner->errors += mote_code_describe(code)->severity == MOTE_SEVERITY_ERROR;
  if (scanner->errors > MOTE_REPORT_LIMIT) {
    scanner->lost = scanner->stopped = true;
  }
  if (quiet) {
    return NULL;
  }
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry = mote_report_vadd(scanner->report, code, mote_scan_span(scanner, start, end),
                                       format, arguments);
  va_end(arguments);
  mote_json_set_pointer(entry, scanner->node);
  return entry;
}

void mote_scan_fix(const mote_json_scanner *scanner, mote_entry *entry, size_t start, size_t end,
                   const char *replacement) {
  mote_entry_fix(entry, mote_scan_span(scanner, start, end), replacement);
}

char *mote_scan_copy(mote_json_scanner *scanner, size_t start, size_t end) {
  return mote_arena_text(scanner->arena, scanner->source->text + start, end - start);
}

static void report_between(mote_json_scanner *scanner, mote_json_token token) {
  const char *text = scanner->source->text + token.start;
  mote_entry *entry;
  if (token.kind == MOTE_JSON_TOKEN_HASH_COMMENT) {
    entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.start + 1,
                             "\"#\" does not start a comment here");
    mote_entry_help(entry, "start a comment with //");
    if (text[1] == ' ' && scanner->previous.kind != MOTE_JSON_TOKEN_COLON) {
      mote_scan_fix(scanner, entry, token.start, token.start + 1, "//");
    }
  } else if (token.kind == MOTE_JSON_TOKEN_ODD_SPACE) {
    uint32_t c;
    mote_utf8_decode(text, token.end - token.start, &c);
    entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end,
                             "this is the invisible character U+%04X, not a space", (unsigned)c);
    mote_entry_help(entry, "it usually comes with text copied from a web page; type a space");
    size_t count = mote_utf8_count(text, token.end - token.start);
    mote_scan_fix(scanner, entry, token.start, token.end,
                  &"                "[count < 16 ? 16 - count : 0]);
  } else if (token.kind == MOTE_JSON_TOKEN_CONFLICT && (*text == '<' || !scanner->met_conflict)) {
    entry = mote_scan_report(scanner, MOTE_CODE_MERGE_CONFLICT, token.start, token.start + 7,
                             "this is the marker of an unfinished merge");
    mote_entry_help(entry, "keep one version, and delete the <<<<<<<, ======= and >>>>>>> lines");
    scanner->met_conflict = true;
  } else if (token.unclosed) {
    entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.start + 2,
                             "this comment is never closed");
    mote_entry_help(entry, "end it with */");
    scanner->lost = true;
  }
}

void mote_scan_advance(mote_json_scanner *scanner) {
  scanner->previous = scanner->token;
  mote_json_token token = scanner->token;
  int breaks = 0;
  do {
    token = mote_json_token_next(scanner->source, token.end);
    breaks += token.breaks;
    scanner->line_indent = token.breaks ? token.indent : scanner->line_indent;
    if (token.kind >= MOTE_JSON_TOKEN_COMMENT) {
      report_between(scanner, token);
    }
  } while (token.kind >= MOTE_JSON_TOKEN_COMMENT);
  token.breaks = breaks;
  scanner->token = token;
}

bool mote_scan_is_key(const mote_json_scanner *scanner, mote_json_token token) {
  if (token.kind != MOTE_JSON_TOKEN_STRING && token.kind != MOTE_JSON_TOKEN_WORD) {
    return false;
  }
  mote_json_token_kind next = mote_json_token_next_meaningful(scanner->source, token.end).kind;
  return next == MOTE_JSON_TOKEN_COLON || next == MOTE_JSON_TOKEN_EQUALS;
}

static void report_encoding(mote_json_scanner *scanner) {
  mote_json_set_pointer(mote_report_encoding(scanner->report, scanner->source), NULL);
  scanner->errors++;
}

static bool refuse_file(mote_json_scanner *scanner, mote_code code, const char *what,
                        const char *help) {
  mote_entry_help(mote_report_add_file(scanner->report, code, scanner->source->path, "%s", what),
                  "%s", help);
  scanner->errors++;
  return false;
}

bool mote_scan_check_file(mote_json_scanner *scanner) {
  const mote_source *source = scanner->source;
  mote_json_token first = mote_json_token_next_meaningful(source, 0);
  if (source->too_large) {
    return refuse_file(scanner, MOTE_CODE_LIMIT, "the file is larger than the limit of 8 MiB",
                       "split it, and join the parts with \"extends\"");
  }
  if (source->unmarked_utf16) {
    report_encoding(scanner);
    return false;
  }
  if (!mote_json_token_opens(first) && memchr(source->text, 0, source->length)) {
    return refuse_file(scanner, MOTE_CODE_SYNTAX, "this is not a text file",
                       "an effect is a JSON file, such as {\"texture\": \"smoke.png\"}");
  }
  if (mote_starts_with(source->text, "version https://git-lfs")) {
    return refuse_file(scanner, MOTE_CODE_SYNTAX, "this is a Git LFS pointer, not the file itself",
                       "run `git lfs pull`");
  }
  if (mote_starts_with(source->text + first.start, "```")) {
    return refuse_file(scanner, MOTE_CODE_SYNTAX, "the file starts with a Markdown code fence",
                       "delete the ``` lines, at the start and the end");
  }
  bool xml = source->text[first.start] == '<';
  if (xml || (!mote_json_token_opens(first) && strstr(source->text, "- Delay -"))) {
    return refuse_file(scanner, MOTE_CODE_FOREIGN_FILE,
                       xml ? "this is XML, not JSON" : "this is a libGDX effect, not JSON",
                       "`mote import FILE -o DIR` converts other tools' effects");
  }
  if (source->damaged) {
    report_encoding(scanner);
  }
  return true;
}

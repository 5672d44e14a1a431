/* Makes the outline. After a slip it reads on as the author meant. After a fault in the brackets,
 * where any guess would breed false messages, it reads on in silence. */
#include "json/scanner.h"

#include <string.h>

/* An object or list being read. */
typedef struct container {
  mote_json_node *node, *last;
  mote_json_token open;
  size_t indent; /* of the line on which it opened */
  uint32_t count;
  bool object, damaged;
} container;

static bool scan_value(mote_json_scanner *scanner, mote_json_node *node);

static char first_byte(const mote_json_scanner *scanner, mote_json_token token) {
  return scanner->source->text[token.start];
}

static mote_entry *syntax_at(mote_json_scanner *scanner, mote_json_token token,
                             const char *message) {
  return mote_scan_report(scanner, MOTE_CODE_SYNTAX, token.start, token.end, "%s", message);
}

static mote_entry *expected(mote_json_scanner *scanner, const char *what) {
  mote_json_token token = scanner->token;
  if (token.kind == MOTE_JSON_TOKEN_END) {
    return mote_scan_report(scanner, MOTE_CODE_SYNTAX, scanner->previous.end, scanner->previous.end,
                            "the file ends where %s should be", what);
  }
  const char *quote = token.kind < MOTE_JSON_TOKEN_STRING ? "\"" : "";
  return mote_scan_report(
      scanner, MOTE_CODE_SYNTAX, token.start, token.end, "expected %s but found %s%.*s%s", what,
      quote, (int)(token.end - token.start), scanner->source->text + token.start, quote);
}

static bool lose_track(mote_json_scanner *scanner, mote_entry *entry, const char *help) {
  mote_entry_help(entry, "%s", help);
  scanner->lost = true;
  return false;
}

/* Reports the current token as a stand-in for `right`, and moves past it. */
static void replace_token(mote_json_scanner *scanner, const char *what, const char *right) {
  mote_entry *entry = expected(scanner, what);
  mote_entry_help(entry, "write \"%s\"", right);
  mote_scan_fix(scanner, entry, scanner->token.start, scanner->token.end, right);
  mote_scan_advance(scanner);
}

static mote_entry *missing_after_previous(mote_json_scanner *scanner, const char *name,
                                          const char *mark, bool certain) {
  size_t at = scanner->previous.end;
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, at, at, "missing %s", name);
  mote_entry_help(entry, "add \"%s\" here", mark);
  if (certain) {
    mote_scan_fix(scanner, entry, at, at, mark);
  }
  return entry;
}

static bool starts_value(mote_json_token token) {
  return token.kind == MOTE_JSON_TOKEN_STRING || token.kind == MOTE_JSON_TOKEN_WORD ||
         mote_json_token_opens(token);
}

static bool ends_item(mote_json_token token) {
  return token.kind == MOTE_JSON_TOKEN_COMMA || token.kind == MOTE_JSON_TOKEN_END ||
         mote_json_token_closes(token);
}

static bool is_text_or_word(mote_json_token token) {
  return token.kind == MOTE_JSON_TOKEN_STRING || token.kind == MOTE_JSON_TOKEN_WORD;
}

/* Puts the node at an empty place, which stays its place if no value follows. */
static void place_at(mote_json_node *node, size_t offset) {
  node->start = node->end = (uint32_t)offset;
}

static void place_key(mote_json_node *node, mote_json_token key) {
  node->key_start = (uint32_t)key.start;
  node->key_end = (uint32_t)key.end;
  place_at(node, key.end);
}

/* NULL when memory runs out. */
static mote_json_node *add_node(mote_json_scanner *scanner, container *outer) {
  mote_json_node *node = MOTE_ARENA_NEW(scanner->arena, mote_json_node, 1);
  if (scanner->arena->failed || !node) {
    scanner->lost = scanner->stopped = true;
    return NULL;
  }
  place_at(node, scanner->token.start);
  if (outer) {
    node->parent = outer->node;
    *(outer->last ? &outer->last->next : &outer->node->child) = node;
    outer->last = node;
  }
  return node;
}

/* Takes the current token as a key that is still being typed, or as a value that has no key. */
static void scan_fragment(mote_json_scanner *scanner, mote_json_node *node) {
  mote_json_token token = scanner->token;
  if (mote_json_token_opens(token)) {
    scan_value(scanner, node);
    return;
  }
  if (is_text_or_word(token)) {
    bool quoted = token.kind == MOTE_JSON_TOKEN_STRING;
    node->key = mote_scan_copy(scanner, quoted ? token.inner_start : token.start,
                               quoted ? token.inner_end : token.end);
    place_key(node, token);
  }
  mote_scan_advance(scanner);
}

static bool scan_member(mote_json_scanner *scanner, mote_json_node *node, bool *has_key) {
  mote_json_token key = scanner->token;
  if (key.kind == MOTE_JSON_TOKEN_STRING) {
    *has_key = mote_scan_key(scanner, node);
    scanner->lost |= key.unclosed;
  } else if (mote_scan_is_key(scanner, key)) {
    *has_key = mote_scan_bare_key(scanner, node);
  } else {
    bool number = mote_is_digit(first_byte(scanner, key)) || first_byte(scanner, key) == '-';
    *has_key = lose_track(scanner, expected(scanner, "a key"),
                          key.kind == MOTE_JSON_TOKEN_OPEN_OBJECT
                              ? "a key, or a \"}\", is missing before it"
                          : number ? "a list of numbers goes in square brackets, as in [0, 1, 0]"
                                   : "each item of an object is written \"key\": value");
    scan_fragment(scanner, node);
    return false;
  }
  place_key(node, key);
  scanner->node = *has_key ? node : scanner->node;
  mote_json_token token = scanner->token;
  if (token.kind == MOTE_JSON_TOKEN_COLON) {
    mote_scan_advance(scanner);
  } else if (token.kind == MOTE_JSON_TOKEN_EQUALS || token.kind == MOTE_JSON_TOKEN_SEMICOLON) {
    replace_token(scanner, "a colon", ":");
  } else if (starts_value(token) && token.start > scanner->previous.end && !token.breaks) {
    missing_after_previous(scanner, "colon after the key", ":", !mote_scan_is_key(scanner, token));
  } else {
    return lose_track(scanner, expected(scanner, "a colon"),
                      starts_value(token) ? "a quote or a colon is missing on this line"
                                          : "each item of an object is written \"key\": value");
  }
  token = scanner->token;
  place_at(node, scanner->previous.end);
  node->unfinished = true;
  if (token.kind != MOTE_JSON_TOKEN_END &&
      (ends_item(token) || (token.breaks && mote_scan_is_key(scanner, token)))) {
    mote_entry_help(mote_scan_report(scanner, MOTE_CODE_SYNTAX, node->key_start, node->key_end,
                                     "this key has no value"),
                    "give it one, or delete it");
    return false;
  }
  return scan_value(scanner, node) && *has_key;
}

/* Passes over the rest of a member that has gone wrong. */
static void skip_debris(mote_json_scanner *scanner, container *object) {
  mote_json_token token = scanner->token;
  bool after_text = scanner->previous.kind == MOTE_JSON_TOKEN_STRING;
  mote_entry *entry = expected(scanner, "a comma or \"}\"");
  if (token.kind == MOTE_JSON_TOKEN_COLON) {
    lose_track(scanner, entry,
               after_text ? "a value, or a \"{\", is missing before this key"
                          : "text with a colon in it needs double quotes");
    return;
  }
  mote_entry_help(entry, after_text && token.start == scanner->previous.end
                             ? "a quote is missing or astray; inside text one is written \\\""
                             : "a key takes one value; several go in a list, as in [1, 2]");
  do {
    token = scanner->token;
    scanner->lost |= mote_json_token_opens(token) || token.unclosed;
    mote_json_node *node =
        token.breaks || mote_json_token_opens(token) ? add_node(scanner, object) : NULL;
    if (node) {
      scan_fragment(scanner, node);
    } else {
      mote_scan_advance(scanner);
    }
  } while (!scanner->stopped && !ends_item(scanner->token) && !scanner->token.breaks);
}

/* Reads what follows an item. Returns false if that shows the item to be unreadable. */
static bool scan_separator(mote_json_scanner *scanner, container *outer, mote_json_node *node,
                           bool readable) {
  if (readable && scanner->token.kind == MOTE_JSON_TOKEN_COMMA) {
    readable = mote_scan_decimal_comma(scanner, node);
  }
  mote_json_token token = scanner->token;
  if (token.kind == MOTE_JSON_TOKEN_SEMICOLON) {
    replace_token(scanner, "a comma", ",");
    return readable;
  }
  if (ends_item(token)) {
    /* nothing is missing */
  } else if (outer->object &&
             (!mote_scan_is_key(scanner, token) ||
              (token.kind == MOTE_JSON_TOKEN_WORD && !token.indent && !token.breaks))) {
    skip_debris(scanner, outer);
    readable = false;
  } else if (!starts_value(token)) {
    return lose_track(scanner, expected(scanner, "a comma or \"]\""),
                      "keys belong in an object, as in [{\"key\": 1}]");
  } else if (outer->object || !mote_scan_is_key(scanner, token)) {
    /* 1 500 may be one number. */
    bool doubtful = token.kind == MOTE_JSON_TOKEN_WORD && !token.breaks &&
                    strspn(scanner->source->text + token.start, "0123456789") == 3;
    if (readable || scanner->previous.kind == MOTE_JSON_TOKEN_WORD) {
      missing_after_previous(scanner, "comma", ",", readable && !doubtful);
    }
  }
  if (scanner->token.kind == MOTE_JSON_TOKEN_COMMA) {
    mote_scan_advance(scanner);
  }
  return readable;
}

static void report_unclosed(mote_json_scanner *scanner, const container *inner) {
  mote_json_token open = scanner->suspect.end ? scanner->suspect : inner->open;
  const char *closer = open.kind == MOTE_JSON_TOKEN_OPEN_OBJECT ? "}" : "]";
  mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_SYNTAX, open.start, open.end,
                                       "this \"%c\" is never closed", first_byte(scanner, open));
  size_t end = scanner->token.start;
  if (scanner->suspect.end) {
    mote_entry_help(entry, "going by the indentation, its \"%s\" is the missing one", closer);
  } else if (scanner->token.kind != MOTE_JSON_TOKEN_END) {
    mote_entry_help(entry, "close it with \"%s\"", closer);
    mote_entry_note(entry, mote_scan_span(scanner, end, end), "\"%c\" comes first",
                    first_byte(scanner, scanner->token));
  } else {
    mote_entry_help(entry, "add \"%s\" at the end, unless the file was cut short", closer);
  }
  scanner->lost = true;
}

/* A key in a list: either the list was never closed, or an object was never opened. */
static void close_list_at_key(mote_json_scanner *scanner, container *list) {
  if (!list->count || !scanner->token.breaks || scanner->token.indent > list->indent ||
      !list->node->key_end) {
    lose_track(scanner, syntax_at(scanner, scanner->token, "a list cannot hold a key"),
               list->count ? "a \"]\" or a \"{\" is missing before it"
                           : "put keys in an object: {\"key\": 1}, or [{\"key\": 1}] for a list");
    return;
  }
  mote_json_token next = scanner->token;
  size_t end = list->damaged ? scanner->previous.start : list->last->end;
  mote_entry *entry = syntax_at(scanner, list->open, "this \"[\" is never closed");
  mote_entry_help(entry, "add \"]\" before the next key");
  if (!list->damaged) {
    mote_scan_fix(scanner, entry, end, end, "]");
  }
  if (scanner->previous.kind == MOTE_JSON_TOKEN_COMMA) { /* that comma is the outer object's */
    next = scanner->previous;
    scanner->previous.end = end;
  }
  scanner->token = next;
}

/* Whether the line is indented too little to be inside the container. */
static bool is_outdented(const container *inner, mote_json_token token, bool own_closer) {
  return inner->node->parent && token.breaks &&
         (own_closer ? token.indent < inner->indent : token.indent <= inner->indent);
}

/* Whether the container is over, rightly or not. */
static bool scan_end(mote_json_scanner *scanner, container *inner) {
  mote_json_token token = scanner->token;
  bool own_closer =
      token.kind == (inner->object ? MOTE_JSON_TOKEN_CLOSE_OBJECT : MOTE_JSON_TOKEN_CLOSE_LIST);
  if (scanner->by_indentation && is_outdented(inner, token, own_closer)) {
    return true;
  }
  if (own_closer) {
    if (token.breaks && token.indent < inner->indent && !scanner->suspect.end) {
      scanner->suspect = inner->open;
    }
    inner->node->unfinished = false;
    mote_scan_advance(scanner);
    return true;
  }
  if (token.kind == MOTE_JSON_TOKEN_END || mote_json_token_closes(token)) {
    report_unclosed(scanner, inner);
    scanner->unbalanced = true;
    /* A closer that nothing is waiting for is passed over. */
    return token.kind == MOTE_JSON_TOKEN_END ||
           (inner->object ? scanner->open_lists : scanner->open_objects);
  }
  if (!inner->object && !mote_is_digit(first_byte(scanner, token)) &&
      mote_scan_is_key(scanner, token)) {
    close_list_at_key(scanner, inner);
    return true;
  }
  return false;
}

static unsigned char trust_of(mote_json_kind kind, bool sound) {
  return kind == MOTE_JSON_NOTHING ? MOTE_JSON_UNREAD
         : sound                   ? MOTE_JSON_SOUND
                                   : MOTE_JSON_DOUBTFUL;
}

static void scan_item(mote_json_scanner *scanner, container *outer) {
  if (scanner->token.kind == MOTE_JSON_TOKEN_COMMA) {
    mote_entry *entry = syntax_at(scanner, scanner->token, "nothing comes before this comma");
    mote_entry_help(entry, outer->object ? "delete it" : "delete it, or put a value before it");
    if (outer->object) {
      mote_scan_fix(scanner, entry, scanner->token.start, scanner->token.end, "");
    }
    outer->damaged = true;
    mote_scan_advance(scanner);
    return;
  }
  mote_json_node *node = mote_json_token_closes(scanner->token) ? NULL : add_node(scanner, outer);
  if (!node) {
    return;
  }
  node->key_start = outer->count++;
  scanner->node = outer->object ? outer->node : node;
  bool has_key = true;
  bool readable = outer->object ? scan_member(scanner, node, &has_key) : scan_value(scanner, node);
  bool sound = scan_separator(scanner, outer, node, readable) && readable;
  node->trust = trust_of(has_key ? node->kind : MOTE_JSON_NOTHING, sound);
  outer->damaged |= !sound;
  scanner->node = outer->node;
}

static bool scan_container(mote_json_scanner *scanner, mote_json_node *node) {
  container inner = {node, NULL, scanner->token, scanner->line_indent,
                     .object = scanner->token.kind == MOTE_JSON_TOKEN_OPEN_OBJECT};
  if (scanner->open_objects + scanner->open_lists == MOTE_JSON_DEPTH_LIMIT) {
    scanner->stopped = true;
    return lose_track(scanner,
                      mote_scan_report(scanner, MOTE_CODE_LIMIT, inner.open.start, inner.open.end,
                                       "the nesting is deeper than the limit of %d",
                                       MOTE_JSON_DEPTH_LIMIT),
                      "move the inner part to a file of its own, and use \"extends\"");
  }
  node->kind = inner.object ? MOTE_JSON_OBJECT : MOTE_JSON_LIST;
  node->unfinished = true;
  int *open = inner.object ? &scanner->open_objects : &scanner->open_lists;
  ++*open;
  mote_scan_advance(scanner);
  while (!scanner->stopped && !scan_end(scanner, &inner)) {
    size_t at = scanner->token.start;
    scan_item(scanner, &inner);
    if (scanner->token.start == at && !scanner->stopped) {
      mote_scan_advance(scanner);
    }
  }
  --*open;
  /* However it was cut short, it spans its children. */
  node->end = inner.last ? inner.last->end : node->end;
  if (inner.object) {
    mote_scan_drop_duplicates(scanner, node, inner.count);
  } else {
    mote_scan_check_spacing(scanner, node);
  }
  /* A list with a hole in it means something else. */
  return inner.object || !inner.damaged;
}

static bool scan_value(mote_json_scanner *scanner, mote_json_node *node) {
  mote_json_token token = scanner->token;
  if (!starts_value(token)) {
    return lose_track(scanner, expected(scanner, "a value"),
                      "a value is a number, \"text\", true, false, null, [...] or {...}");
  }
  place_at(node, token.start);
  node->unfinished = false;
  bool readable = mote_json_token_opens(token)           ? scan_container(scanner, node)
                  : token.kind == MOTE_JSON_TOKEN_STRING ? mote_scan_string(scanner, node)
                                                         : mote_scan_word(scanner, node);
  if (scanner->previous.end > node->end) {
    node->end = (uint32_t)scanner->previous.end;
  }
  return readable;
}

static void report_trailing_text(mote_json_scanner *scanner) {
  mote_json_token token = scanner->token;
  mote_entry *entry = syntax_at(scanner, token, "there is text after the end of the effect");
  if (token.kind < MOTE_JSON_TOKEN_STRING && !mote_json_token_opens(token) &&
      mote_json_token_next_meaningful(scanner->source, token.end).kind == MOTE_JSON_TOKEN_END) {
    mote_entry_help(entry, "delete it%s",
                    mote_json_token_closes(token) ? ", or open it above" : "");
    if (!mote_json_token_closes(token)) {
      mote_scan_fix(scanner, entry, token.start, token.end, "");
      return;
    }
  } else {
    mote_entry_help(entry, mote_json_token_opens(token)
                               ? "a file holds one object; put several under \"emitters\""
                               : "there may be a \"}\" too many above, or a \"{\" too few");
  }
  scanner->lost = true;
}

static mote_json_node *scan_document(mote_json_scanner *scanner) {
  mote_scan_advance(scanner);
  if (scanner->token.kind == MOTE_JSON_TOKEN_END) {
    lose_track(scanner,
               mote_scan_report(scanner, MOTE_CODE_SYNTAX, 0, 0, "the file %s",
                                mote_json_token_next(scanner->source, 0).kind == MOTE_JSON_TOKEN_END
                                    ? "is empty"
                                    : "holds only comments"),
               "the smallest effect is {}");
    return NULL;
  }
  if (mote_scan_is_key(scanner, scanner->token)) {
    lose_track(scanner, syntax_at(scanner, scanner->token, "the file does not start with \"{\""),
               "put { before the first key, and } after the last value");
    return NULL;
  }
  mote_json_node *root = add_node(scanner, NULL);
  if (!root) {
    return NULL;
  }
  mote_json_token first = scanner->token;
  if (!mote_json_token_opens(first) &&
      mote_json_token_next_meaningful(scanner->source, first.end).kind != MOTE_JSON_TOKEN_END) {
    lose_track(scanner, expected(scanner, "\"{\""),
               "an effect is a JSON object, such as {\"size\": 1}");
    return NULL;
  }
  scanner->node = root;
  bool readable = scan_value(scanner, root);
  scanner->node = NULL;
  if (scanner->token.kind != MOTE_JSON_TOKEN_END) {
    report_trailing_text(scanner);
  }
  root->trust = trust_of(root->kind, readable && !scanner->lost);
  return root;
}

mote_json_scan mote_json_scan_source(mote_arena *arena, const mote_source *source,
                                     mote_report *report) {
  mote_json_scanner scanner = {.arena = arena, .source = source, .report = report};
  mote_json_node *outline = mote_scan_check_file(&scanner) ? scan_document(&scanner) : NULL;
  /* What follows a missing closer has been taken for the inside of its bracket. Indentation is the
   * better guide, if every closer then finds its bracket. */
  if (scanner.unbalanced && scanner.suspect.end && !scanner.stopped) {
    mote_json_scanner again = {
        .arena = arena, .source = source, .lost = true, .by_indentation = true};
    mote_json_node *indented = scan_document(&again);
    outline = !again.unbalanced && again.token.kind == MOTE_JSON_TOKEN_END ? indented : outline;
  }
  return (mote_json_scan){outline, scanner.errors > 0};
}

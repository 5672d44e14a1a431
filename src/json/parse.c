/* Builds the tree. After a slip it reads on as the author meant; after a fault in the brackets,
 * where any guess would breed false messages, it stops. */
#include "json/parser.h"

#include <stdlib.h>
#include <string.h>

/* An object or list being read. */
typedef struct container {
  mote_json_node *node;
  mote_token open;
  size_t indent; /* of the line on which it opened */
  uint32_t count;
  bool object, damaged;
} container;

static bool parse_value(mote_parser *parser, mote_json_node *node);

static char first_byte(const mote_parser *parser, mote_token token) {
  return parser->source->text[token.start];
}

static mote_entry *syntax_at(mote_parser *parser, mote_token token, const char *message) {
  return mote_parser_report(parser, MOTE_CODE_SYNTAX, token.start, token.end, "%s", message);
}

static mote_entry *expected(mote_parser *parser, const char *what) {
  mote_token token = parser->token;
  if (token.kind == MOTE_TOKEN_END) {
    return mote_parser_report(parser, MOTE_CODE_SYNTAX, parser->previous.end, parser->previous.end,
                              "the file ends where %s should be", what);
  }
  const char *quote = token.kind < MOTE_TOKEN_STRING ? "\"" : "";
  return mote_parser_report(
      parser, MOTE_CODE_SYNTAX, token.start, token.end, "expected %s but found %s%.*s%s", what,
      quote, (int)(token.end - token.start), parser->source->text + token.start, quote);
}

static bool give_up(mote_parser *parser, mote_entry *entry, const char *help) {
  mote_entry_help(entry, "%s", help);
  parser->lost = true;
  return false;
}

/* Reports the current token as a stand-in for `right`, and moves past it. */
static void replace_token(mote_parser *parser, const char *what, const char *right) {
  mote_entry *entry = expected(parser, what);
  mote_entry_help(entry, "write \"%s\"", right);
  mote_parser_fix(parser, entry, parser->token.start, parser->token.end, right);
  mote_parser_advance(parser);
}

static mote_entry *missing_after_previous(mote_parser *parser, const char *name, const char *mark,
                                          bool certain) {
  size_t at = parser->previous.end;
  mote_entry *entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, at, at, "missing %s", name);
  mote_entry_help(entry, "add \"%s\" here", mark);
  if (certain) {
    mote_parser_fix(parser, entry, at, at, mark);
  }
  return entry;
}

static bool starts_value(mote_token token) {
  return token.kind == MOTE_TOKEN_STRING || token.kind == MOTE_TOKEN_WORD ||
         mote_token_opens(token);
}

static bool ends_item(mote_token token) {
  return token.kind == MOTE_TOKEN_COMMA || token.kind == MOTE_TOKEN_END || mote_token_closes(token);
}

static bool parse_key(mote_parser *parser, mote_json_node *node) {
  mote_token key = parser->token;
  if (key.kind == MOTE_TOKEN_STRING) {
    node->item.string = mote_parser_string(parser);
    parser->lost |= key.unclosed;
  } else if (mote_parser_is_key(parser, key)) {
    node->item.string = mote_parser_bare_key(parser);
  } else {
    bool number = mote_is_digit(first_byte(parser, key)) || first_byte(parser, key) == '-';
    return give_up(parser, expected(parser, "a key"),
                   key.kind == MOTE_TOKEN_OPEN_OBJECT ? "a key, or a \"}\", is missing before it"
                   : number ? "a list of numbers goes in square brackets, as in [0, 1, 0]"
                            : "each item of an object is written \"key\": value");
  }
  node->key_start = (uint32_t)key.start;
  node->key_end = (uint32_t)key.end;
  return true;
}

static bool parse_member(mote_parser *parser, mote_json_node *node) {
  if (!parse_key(parser, node)) {
    return false;
  }
  parser->node = node->item.string ? node : parser->node;
  mote_token token = parser->token;
  if (token.kind == MOTE_TOKEN_COLON) {
    mote_parser_advance(parser);
  } else if (token.kind == MOTE_TOKEN_EQUALS || token.kind == MOTE_TOKEN_SEMICOLON) {
    replace_token(parser, "a colon", ":");
  } else if (starts_value(token) && token.start > parser->previous.end && !token.breaks) {
    missing_after_previous(parser, "colon after the key", ":", !mote_parser_is_key(parser, token));
  } else {
    return give_up(parser, expected(parser, "a colon"),
                   starts_value(token) ? "a quote or a colon is missing on this line"
                                       : "each item of an object is written \"key\": value");
  }
  token = parser->token;
  if (token.kind != MOTE_TOKEN_END &&
      (ends_item(token) || (token.breaks && mote_parser_is_key(parser, token)))) {
    mote_entry_help(mote_parser_report(parser, MOTE_CODE_SYNTAX, node->key_start, node->key_end,
                                       "this key has no value"),
                    "give it one, or delete it");
    return false;
  }
  return parse_value(parser, node) && node->item.string;
}

/* Passes over the rest of a member that has gone wrong. */
static void skip_debris(mote_parser *parser) {
  mote_token token = parser->token;
  bool after_text = parser->previous.kind == MOTE_TOKEN_STRING;
  mote_entry *entry = expected(parser, "a comma or \"}\"");
  if (token.kind == MOTE_TOKEN_COLON) {
    give_up(parser, entry,
            after_text ? "a value, or a \"{\", is missing before this key"
                       : "text with a colon in it needs double quotes");
    return;
  }
  mote_entry_help(entry, after_text && token.start == parser->previous.end
                             ? "a quote is missing or astray; inside text one is written \\\""
                             : "a key takes one value; several go in a list, as in [1, 2]");
  do {
    parser->lost |= mote_token_opens(parser->token) || parser->token.unclosed;
    mote_parser_advance(parser);
  } while (!ends_item(parser->token) && !parser->token.breaks);
}

/* Reads what follows an item. Returns false if that shows the item to be unreadable. */
static bool parse_separator(mote_parser *parser, const container *outer, mote_json_node *node,
                            bool readable) {
  if (readable && parser->token.kind == MOTE_TOKEN_COMMA) {
    readable = mote_parser_decimal_comma(parser, node);
  }
  mote_token token = parser->token;
  if (token.kind == MOTE_TOKEN_SEMICOLON) {
    replace_token(parser, "a comma", ",");
    return readable;
  }
  if (ends_item(token)) {
    /* nothing is missing */
  } else if (outer->object && (!mote_parser_is_key(parser, token) ||
                               (token.kind == MOTE_TOKEN_WORD && !token.indent && !token.breaks))) {
    skip_debris(parser);
    readable = false;
  } else if (!starts_value(token)) {
    return give_up(parser, expected(parser, "a comma or \"]\""),
                   "keys belong in an object, as in [{\"key\": 1}]");
  } else if (outer->object || !mote_parser_is_key(parser, token)) {
    /* 1 500 may be one number. */
    bool doubtful = token.kind == MOTE_TOKEN_WORD && !token.breaks &&
                    strspn(parser->source->text + token.start, "0123456789") == 3;
    if (readable || parser->previous.kind == MOTE_TOKEN_WORD) {
      missing_after_previous(parser, "comma", ",", readable && !doubtful);
    }
  }
  if (parser->token.kind == MOTE_TOKEN_COMMA) {
    mote_parser_advance(parser);
  }
  return readable;
}

static void report_unclosed(mote_parser *parser, const container *inner) {
  mote_token open = parser->suspect.end ? parser->suspect : inner->open;
  const char *closer = open.kind == MOTE_TOKEN_OPEN_OBJECT ? "}" : "]";
  mote_entry *entry = mote_parser_report(parser, MOTE_CODE_SYNTAX, open.start, open.end,
                                         "this \"%c\" is never closed", first_byte(parser, open));
  size_t end = parser->token.start;
  if (parser->suspect.end) {
    mote_entry_help(entry, "going by the indentation, its \"%s\" is the missing one", closer);
  } else if (parser->token.kind != MOTE_TOKEN_END) {
    mote_entry_help(entry, "close it with \"%s\"", closer);
    mote_entry_note(entry, mote_parser_span(parser, end, end), "\"%c\" comes first",
                    first_byte(parser, parser->token));
  } else {
    mote_entry_help(entry, "add \"%s\" at the end, unless the file was cut short", closer);
  }
  parser->lost = true;
}

/* A key in a list: either the list was never closed, or an object was never opened. */
static void close_list_at_key(mote_parser *parser, container *list) {
  if (!list->count || !parser->token.breaks || parser->token.indent > list->indent ||
      !list->node->key_end) {
    give_up(parser, syntax_at(parser, parser->token, "a list cannot hold a key"),
            list->count ? "a \"]\" or a \"{\" is missing before it"
                        : "put keys in an object: {\"key\": 1}, or [{\"key\": 1}] for a list");
    return;
  }
  mote_token next = parser->token;
  const cJSON *last = list->node->item.child ? list->node->item.child->prev : NULL;
  size_t end = last && !list->damaged ? mote_json_span(last).end : parser->previous.start;
  mote_entry *entry = syntax_at(parser, list->open, "this \"[\" is never closed");
  mote_entry_help(entry, "add \"]\" before the next key");
  if (last && !list->damaged) {
    mote_parser_fix(parser, entry, end, end, "]");
  }
  if (parser->previous.kind == MOTE_TOKEN_COMMA) { /* that comma is the outer object's */
    next = parser->previous;
    parser->previous.end = end;
  }
  parser->token = next;
}

/* Whether the container is over, rightly or not. */
static bool parse_end(mote_parser *parser, container *inner) {
  mote_token token = parser->token;
  if (token.kind == (inner->object ? MOTE_TOKEN_CLOSE_OBJECT : MOTE_TOKEN_CLOSE_LIST)) {
    if (token.breaks && token.indent < inner->indent && !parser->suspect.end) {
      parser->suspect = inner->open;
    }
    mote_parser_advance(parser);
    return true;
  }
  if (token.kind == MOTE_TOKEN_END || mote_token_closes(token)) {
    report_unclosed(parser, inner);
  } else if (!inner->object && !mote_is_digit(first_byte(parser, token)) &&
             mote_parser_is_key(parser, token)) {
    close_list_at_key(parser, inner);
    return true;
  }
  return parser->lost;
}

static void link_item(cJSON *parent, cJSON *item) {
  if (parent->child) {
    item->prev = parent->child->prev;
    item->prev->next = item;
  } else {
    parent->child = item;
  }
  parent->child->prev = item; /* cJSON keeps the last item here */
}

static mote_json_node *new_node(mote_parser *parser, const mote_json_node *parent) {
  mote_json_node *node = MOTE_ARENA_NEW(parser->arena, mote_json_node, 1);
  if (parser->arena->failed || !node) {
    parser->lost = true;
    return NULL;
  }
  node->parent = parent;
  node->source = parser->source;
  return node;
}

static void parse_item(mote_parser *parser, container *outer) {
  if (parser->token.kind == MOTE_TOKEN_COMMA) {
    mote_entry *entry = syntax_at(parser, parser->token, "nothing comes before this comma");
    mote_entry_help(entry, outer->object ? "delete it" : "delete it, or put a value before it");
    if (outer->object) {
      mote_parser_fix(parser, entry, parser->token.start, parser->token.end, "");
    }
    outer->damaged = true;
    mote_parser_advance(parser);
    return;
  }
  mote_json_node *node = new_node(parser, outer->node);
  if (!node) {
    return;
  }
  node->key_start = outer->count++;
  parser->node = outer->object ? outer->node : node;
  bool readable = outer->object ? parse_member(parser, node) : parse_value(parser, node);
  if (parse_separator(parser, outer, node, readable) && readable) {
    link_item(&outer->node->item, &node->item);
  } else {
    outer->damaged = true;
  }
  parser->node = outer->node;
}

static int compare_members(const void *a, const void *b) {
  const mote_json_node *left = *(const mote_json_node *const *)a;
  const mote_json_node *right = *(const mote_json_node *const *)b;
  int order = strcmp(left->item.string, right->item.string);
  return order ? order : left->key_start < right->key_start ? -1 : 1;
}

static void drop_duplicate(mote_parser *parser, cJSON *object, mote_json_node *again,
                           const mote_json_node *first) {
  parser->node = again;
  mote_entry *entry =
      mote_parser_report(parser, MOTE_CODE_DUPLICATE_KEY, again->key_start, again->key_end,
                         "duplicate key \"%s\"", again->item.string);
  mote_entry_help(entry, "keep one of the two");
  mote_entry_note(entry, mote_json_key_span(&first->item), "it is first set here");
  again->item.prev->next = again->item.next;
  (again->item.next ? again->item.next : object->child)->prev = again->item.prev;
}

static void drop_duplicates(mote_parser *parser, const container *object) {
  typedef mote_json_node *member;
  member few[32];
  member *members = object->count <= MOTE_COUNT_OF(few)
                        ? few
                        : MOTE_ARENA_NEW(parser->arena, member, object->count);
  if (!members) {
    return;
  }
  size_t count = 0;
  for (cJSON *item = object->node->item.child; item; item = item->next) {
    members[count++] = (member)item;
  }
  qsort(members, count, sizeof(member), compare_members);
  for (size_t i = 1, first = 0; i < count; i++) {
    if (strcmp(members[i]->item.string, members[first]->item.string) == 0) {
      drop_duplicate(parser, &object->node->item, members[i], members[first]);
    } else {
      first = i;
    }
  }
}

static bool parse_container(mote_parser *parser, mote_json_node *node) {
  container inner = {node, parser->token, parser->line_indent,
                     .object = parser->token.kind == MOTE_TOKEN_OPEN_OBJECT};
  if (parser->depth == MOTE_JSON_DEPTH_LIMIT) {
    return give_up(parser,
                   mote_parser_report(parser, MOTE_CODE_LIMIT, inner.open.start, inner.open.end,
                                      "the nesting is deeper than the limit of %d",
                                      MOTE_JSON_DEPTH_LIMIT),
                   "move the inner part to a file of its own, and use \"extends\"");
  }
  node->item.type = inner.object ? cJSON_Object : cJSON_Array;
  parser->depth++;
  mote_parser_advance(parser);
  while (!parser->lost && !parse_end(parser, &inner)) {
    parse_item(parser, &inner);
  }
  parser->depth--;
  if (inner.object) {
    drop_duplicates(parser, &inner);
  } else {
    mote_parser_check_spacing(parser, node);
  }
  /* A list with a hole in it means something else. */
  return inner.object || !inner.damaged;
}

static bool parse_value(mote_parser *parser, mote_json_node *node) {
  bool readable;
  node->start = (uint32_t)parser->token.start;
  if (mote_token_opens(parser->token)) {
    readable = parse_container(parser, node);
  } else if (parser->token.kind == MOTE_TOKEN_STRING) {
    node->item.type = cJSON_String;
    node->item.valuestring = mote_parser_string(parser);
    readable = node->item.valuestring != NULL;
  } else if (parser->token.kind == MOTE_TOKEN_WORD) {
    readable = mote_parser_word(parser, &node->item);
  } else {
    readable = give_up(parser, expected(parser, "a value"),
                       "a value is a number, \"text\", true, false, null, [...] or {...}");
  }
  node->end = (uint32_t)parser->previous.end;
  return readable;
}

static void report_trailing_text(mote_parser *parser) {
  mote_token token = parser->token;
  mote_entry *entry = syntax_at(parser, token, "there is text after the end of the effect");
  if (token.kind < MOTE_TOKEN_STRING && !mote_token_opens(token) &&
      mote_token_next_meaningful(parser->source, token.end).kind == MOTE_TOKEN_END) {
    mote_entry_help(entry, "delete it%s", mote_token_closes(token) ? ", or open it above" : "");
    if (!mote_token_closes(token)) {
      mote_parser_fix(parser, entry, token.start, token.end, "");
      return;
    }
  } else {
    mote_entry_help(entry, mote_token_opens(token)
                               ? "a file holds one object; put several under \"emitters\""
                               : "there may be a \"}\" too many above, or a \"{\" too few");
  }
  parser->lost = true;
}

static const cJSON *parse_document(mote_parser *parser) {
  mote_parser_advance(parser);
  if (parser->token.kind == MOTE_TOKEN_END) {
    give_up(parser,
            mote_parser_report(parser, MOTE_CODE_SYNTAX, 0, 0, "the file %s",
                               mote_token_next(parser->source, 0).kind == MOTE_TOKEN_END
                                   ? "is empty"
                                   : "holds only comments"),
            "the smallest effect is {}");
  } else if (mote_parser_is_key(parser, parser->token)) {
    give_up(parser, syntax_at(parser, parser->token, "the file does not start with \"{\""),
            "put { before the first key, and } after the last value");
  }
  mote_json_node *root = parser->lost ? NULL : new_node(parser, NULL);
  if (!root) {
    return NULL;
  }
  mote_token first = parser->token;
  if (!mote_token_opens(first) &&
      mote_token_next_meaningful(parser->source, first.end).kind != MOTE_TOKEN_END) {
    give_up(parser, expected(parser, "\"{\""), "an effect is a JSON object, such as {\"size\": 1}");
    return NULL;
  }
  parser->node = root;
  bool readable = parse_value(parser, root);
  parser->node = NULL;
  if (parser->token.kind != MOTE_TOKEN_END) {
    report_trailing_text(parser);
  }
  return readable && !parser->lost ? &root->item : NULL;
}

mote_json mote_json_parse(mote_arena *arena, const char *path, const void *bytes, size_t size,
                          mote_report *report) {
  mote_json json = {.source = mote_source_create(arena, path, bytes, size)};
  mote_parser parser = {.arena = arena, .source = json.source, .report = report};
  if (json.source && mote_parser_check_file(&parser)) {
    json.root = parse_document(&parser);
  }
  if (arena->failed) {
    mote_report_out_of_memory(report);
    json.root = NULL;
  }
  json.valid = json.root && !parser.errors;
  return json;
}

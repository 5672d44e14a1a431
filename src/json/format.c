/* Two spaces a level and no trailing commas. What is simple and fits stays on one line. */
#include "json/format.h"

#include "json/token.h"

#include <string.h>

enum { WIDTH = 100, INDENT = 2, LONGEST_VECTOR = 4 };

typedef struct formatter {
  const mote_json *json;
  const mote_source *source;
  const char *line_end;
  mote_text *out;
  size_t line_start; /* in `out` */
  size_t start;      /* where this document began in `out` */
} formatter;

static void add_value(formatter *format, const cJSON *item, size_t level);

static bool is_container(const cJSON *item) { return cJSON_IsObject(item) || cJSON_IsArray(item); }

static bool fits(const formatter *format, size_t more) {
  size_t bytes = format->out->length - format->line_start;
  return bytes <= 4 * WIDTH &&
         mote_utf8_count(mote_text_string(format->out) + format->line_start, bytes) + more <= WIDTH;
}

static void new_line(formatter *format, size_t level, bool blank_before) {
  if (format->out->length > format->start) {
    mote_text_add(format->out, blank_before ? format->line_end : "");
    mote_text_add(format->out, format->line_end);
  }
  format->line_start = format->out->length;
  mote_text_repeat(format->out, ' ', level * INDENT);
}

static void add_span(formatter *format, mote_span span) {
  mote_text_add_bytes(format->out, format->source->text + span.start, span.end - span.start);
}

static void add_comment(formatter *format, mote_json_token token) {
  const char *text = format->source->text;
  while (text[token.end - 1] == ' ' || text[token.end - 1] == '\t') {
    token.end--;
  }
  for (size_t at = token.start; at < token.end; at++) {
    if (!mote_is_line_break(text[at])) {
      mote_text_add_char(format->out, text[at]);
    } else if (text[at] == '\n' || text[at + 1] != '\n') {
      new_line(format, 0, false);
    }
  }
}

/* ---- On one line ---- */

static int count_objects(const cJSON *item, int depth) {
  int count = cJSON_IsObject(item);
  for (const cJSON *child = item->child; child && count < 3; child = child->next) {
    count += depth < 4 ? count_objects(child, depth + 1) : 3;
  }
  return count;
}

/* A map of named things, or a list of several, reads best one to a line. */
static bool is_simple(const formatter *format, const cJSON *item) {
  int objects = 0;
  for (const cJSON *child = item->child; child; child = child->next) {
    objects += cJSON_IsObject(child);
  }
  if (cJSON_IsObject(item) && item->child &&
      (item == format->json->root || cJSON_IsObject(item->child))) {
    return false;
  }
  return objects < 2 && count_objects(item, 0) < 3;
}

static size_t count_numbers(const cJSON *list) {
  size_t count = 0;
  for (const cJSON *child = list->child; child; child = child->next, count++) {
    if (!cJSON_IsNumber(child)) {
      return 0;
    }
  }
  return cJSON_IsArray(list) ? count : 0;
}

static bool is_inline_comment(const formatter *format, mote_json_token token) {
  const char *text = format->source->text + token.start;
  return text[1] == '*' && !token.breaks &&
         !mote_json_token_next(format->source, token.end).breaks &&
         !memchr(text, '\n', token.end - token.start) &&
         !memchr(text, '\r', token.end - token.start);
}

static bool has_space_between(mote_json_token_kind before, mote_json_token_kind after) {
  return before != MOTE_JSON_TOKEN_END && before != MOTE_JSON_TOKEN_OPEN_LIST &&
         after != MOTE_JSON_TOKEN_CLOSE_LIST && after != MOTE_JSON_TOKEN_COMMA &&
         after != MOTE_JSON_TOKEN_COLON &&
         !(before == MOTE_JSON_TOKEN_OPEN_OBJECT && after == MOTE_JSON_TOKEN_CLOSE_OBJECT);
}

/* Leaves the output as it was, and gives false, if the item needs more than a line. */
static bool add_flat(formatter *format, const cJSON *item) {
  mote_span span = mote_json_span(format->json, item);
  size_t mark = format->out->length, numbers = count_numbers(item);
  bool vector = !item->child || (numbers && numbers <= LONGEST_VECTOR);
  mote_json_token_kind before = MOTE_JSON_TOKEN_END;
  for (size_t at = span.start; at < span.end;) {
    mote_json_token token = mote_json_token_next(format->source, at);
    at = token.end;
    if (token.kind == MOTE_JSON_TOKEN_COMMA &&
        mote_json_token_closes(mote_json_token_next_meaningful(format->source, at))) {
      continue;
    }
    mote_text_add(format->out, has_space_between(before, token.kind) ? " " : "");
    add_span(format, (mote_span){format->source, token.start, token.end});
    before = token.kind;
    if ((token.kind == MOTE_JSON_TOKEN_COMMENT && !is_inline_comment(format, token)) ||
        (!vector && !fits(format, 1))) {
      mote_text_truncate(format->out, mark);
      return false;
    }
  }
  return true;
}

/* ---- On several lines ---- */

/* What stands between two items: comments, and a comma or colon that the caller has written. */
typedef struct gap {
  size_t level;
  bool after_opener; /* no blank line here */
  bool after_key;    /* the value may stay on the line */
} gap;

/* The next comment, or what ends the gap. */
static mote_json_token next_in_gap(const formatter *format, size_t at, bool *separated) {
  mote_json_token token = mote_json_token_next(format->source, at);
  if (token.kind == MOTE_JSON_TOKEN_COMMA || token.kind == MOTE_JSON_TOKEN_COLON) {
    int breaks = token.breaks;
    token = mote_json_token_next(format->source, token.end);
    token.breaks = breaks > token.breaks ? breaks : token.breaks;
    *separated = true;
  }
  return token;
}

/* Whether a comment that ends at `at` is about an item later on its line. */
static bool leads_item(const formatter *format, size_t at) {
  mote_json_token next = mote_json_token_next_meaningful(format->source, at);
  return !next.breaks && next.kind != MOTE_JSON_TOKEN_END && !mote_json_token_closes(next);
}

/* Writes the gap's comments, and moves to where the next item or closer goes. */
static void add_gap(formatter *format, size_t at, gap kind) {
  bool separated = kind.after_opener, fresh_line = false, commented = false, asked = false;
  mote_json_token token = next_in_gap(format, at, &separated);
  for (; token.kind == MOTE_JSON_TOKEN_COMMENT;
       token = next_in_gap(format, token.end, &separated)) {
    bool leads =
        separated && !asked && !fresh_line && !kind.after_key && leads_item(format, token.start);
    asked = separated;
    if (token.breaks || leads || format->out->length == format->start) {
      new_line(format, kind.level, token.breaks > 1 && !(kind.after_opener && !fresh_line));
      fresh_line = true;
    } else {
      mote_text_add_char(format->out, ' ');
    }
    add_comment(format, token);
    commented = true;
  }
  if (token.kind == MOTE_JSON_TOKEN_END || mote_json_token_closes(token)) {
    new_line(format, kind.level ? kind.level - 1 : 0, false);
  } else if (kind.after_key ? commented && token.breaks : token.breaks || !fresh_line) {
    new_line(format, kind.level,
             token.breaks > 1 && !kind.after_key && !(kind.after_opener && !fresh_line));
  } else {
    mote_text_add_char(format->out, ' ');
  }
}

static void add_expanded(formatter *format, const cJSON *item, size_t level) {
  mote_span span = mote_json_span(format->json, item);
  bool filled = count_numbers(item) > LONGEST_VECTOR &&
                !memchr(format->source->text + span.start, '/', span.end - span.start);
  mote_text_add_char(format->out, cJSON_IsObject(item) ? '{' : '[');
  size_t at = span.start + 1;
  for (const cJSON *child = item->child; child; child = child->next) {
    mote_span value = mote_json_span(format->json, child);
    if (!filled) {
      add_gap(format, at, (gap){level + 1, .after_opener = child == item->child});
    } else if (child == item->child || !fits(format, value.end - value.start + 2)) {
      new_line(format, level + 1, false);
    } else {
      mote_text_add_char(format->out, ' ');
    }
    if (child->string) {
      add_span(format, mote_json_key_span(format->json, child));
      mote_text_add_char(format->out, ':');
      add_gap(format, mote_json_key_span(format->json, child).end,
              (gap){level + 2, .after_key = true});
    }
    add_value(format, child, level + 1);
    mote_text_add(format->out, child->next ? "," : "");
    at = value.end;
  }
  add_gap(format, at, (gap){level + 1, .after_opener = !item->child});
  mote_text_add_char(format->out, cJSON_IsObject(item) ? '}' : ']');
}

static void add_value(formatter *format, const cJSON *item, size_t level) {
  if (!is_container(item)) {
    add_span(format, mote_json_span(format->json, item));
  } else if (!is_simple(format, item) || !add_flat(format, item)) {
    add_expanded(format, item, level);
  }
}

void mote_json_format(const mote_json *json, mote_text *out) {
  formatter format = {json, json->source, mote_source_line_end(json->source),
                      out,  out->length,  out->length};
  add_gap(&format, 0, (gap){.after_opener = true});
  add_value(&format, json->root, 0);
  add_gap(&format, mote_json_span(json, json->root).end, (gap){0});
}

bool mote_json_format_text(const char *text, size_t length, mote_text *out) {
  mote_arena arena = {.allocator = out->allocator};
  mote_json json = mote_json_parse(&arena, "", text, length, NULL);
  if (json.valid) {
    mote_json_format(&json, out);
  }
  mote_arena_destroy(&arena);
  return json.valid && !out->failed;
}

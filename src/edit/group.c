#include "edit/group.h"

#include "base/assert.h"
#include "effect/fields.h"
#include "json/token.h"

#include <string.h>

typedef struct wrapper {
  const mote_json *json;
  const mote_source *source;
  const cJSON *root;
  const char *indent; /* one level */
  mote_text text;
} wrapper;

static bool stays_at_top(const cJSON *member) {
  return mote_table_find(&mote_root_table, member->string, -1);
}

/* The offset after the comma and comments that follow `at` on the same line. */
static size_t end_of_line_items(const wrapper *w, size_t at) {
  for (;;) {
    mote_json_token token = mote_json_token_next(w->source, at);
    if (token.kind != MOTE_JSON_TOKEN_COMMA &&
        (token.kind != MOTE_JSON_TOKEN_COMMENT || token.breaks)) {
      return at;
    }
    at = token.end;
  }
}

static void indent(wrapper *w, int levels) {
  for (int i = 0; i < levels; i++) {
    mote_text_add(&w->text, w->indent);
  }
}

static void add_line(wrapper *w, int levels, const char *text) {
  mote_text_add(&w->text, mote_source_line_end(w->source));
  indent(w, levels);
  mote_text_add(&w->text, text);
}

static void add_source(wrapper *w, size_t from, size_t to, int deeper) {
  const char *text = w->source->text;
  for (size_t at = from; at < to; at++) {
    mote_text_add_char(&w->text, text[at]);
    if (mote_is_line_break(text[at]) && !mote_is_line_break(text[at + 1])) {
      indent(w, deeper);
    }
  }
}

static void add_member(wrapper *w, const cJSON *member, bool last, int deeper) {
  size_t before = member == w->root->child ? mote_json_span(w->json, w->root).start + 1
                                           : mote_json_span(w->json, member->prev).end;
  size_t start = end_of_line_items(w, before);
  size_t end = mote_json_span(w->json, member).end;
  if (!mote_json_token_next(w->source, start).breaks) {
    add_line(w, deeper + 1, "");
    start += strspn(w->source->text + start, " \t");
  }
  add_source(w, start, end, deeper);
  mote_text_add(&w->text, last ? "" : ",");
  mote_json_token comma = mote_json_token_next_meaningful(w->source, end);
  if (comma.kind == MOTE_JSON_TOKEN_COMMA && comma.start < end_of_line_items(w, end)) {
    add_source(w, end, comma.start, deeper);
    end = comma.end;
  }
  add_source(w, end, end_of_line_items(w, end), deeper);
}

/* The first from `member` on that stays at the top of the file, or the first that moves. */
static const cJSON *next_member(const cJSON *member, bool staying) {
  while (member && stays_at_top(member) != staying) {
    member = member->next;
  }
  return member;
}

void mote_group_wrap(const mote_json *json, mote_text *out) {
  const cJSON *root = json->root;
  MOTE_ASSERT(cJSON_IsObject(root));
  mote_span whole = mote_json_span(json, root);
  wrapper w = {json, whole.source, root, strstr(whole.source->text, "\n\t") ? "\t" : "  ",
               .text = {.data = NULL}};
  const cJSON *moving = next_member(root->child, false);
  add_source(&w, 0, end_of_line_items(&w, whole.start + 1), 0);
  for (const cJSON *member = root->child; member && member != moving; member = member->next) {
    add_member(&w, member, false, 0);
  }
  add_line(&w, 1, "\"emitters\": {");
  add_line(&w, 2, "\"main\": {");
  for (const cJSON *member = moving; member; member = next_member(member->next, false)) {
    add_member(&w, member, !next_member(member->next, false), 2);
  }
  add_line(&w, 2, "}");
  add_line(&w, 1, next_member(moving, true) ? "}," : "}");
  for (const cJSON *member = next_member(moving, true); member;
       member = next_member(member->next, true)) {
    add_member(&w, member, !next_member(member->next, true), 0);
  }
  size_t rest = end_of_line_items(&w, root->child ? mote_json_span(json, root->child->prev).end
                                                  : whole.start + 1);
  if (!mote_json_token_next(w.source, rest).breaks) {
    add_line(&w, 0, "");
    rest += strspn(w.source->text + rest, " \t");
  }
  add_source(&w, rest, w.source->length, 0);
  mote_source_encode(w.source, mote_text_string(&w.text), w.text.length, out);
  out->failed |= w.text.failed;
  mote_text_destroy(&w.text);
}

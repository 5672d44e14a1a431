#include "json/edit.h"

#include "json/token.h"

#include <string.h>

/* Copies the text from front to back, with changes. */
typedef struct editor {
  const mote_json *json;
  const mote_source *source;
  const char *text;
  size_t copied;
  mote_text out;
} editor;

/* What to add: `value`, inside one new parent for each further part of `pointer`. */
typedef struct addition {
  const char *pointer;
  mote_span value;
} addition;

/* Copies up to `start` and skips to `end`. */
static void cut(editor *edit, size_t start, size_t end) {
  if (start > edit->copied) {
    mote_text_add_bytes(&edit->out, edit->text + edit->copied, start - edit->copied);
  }
  edit->copied = end > edit->copied ? end : edit->copied;
}

static size_t blanks_before(const editor *edit, size_t at) {
  while (at && (edit->text[at - 1] == ' ' || edit->text[at - 1] == '\t')) {
    at--;
  }
  return at;
}

static size_t blanks_after(const editor *edit, size_t at) {
  return at + strspn(edit->text + at, " \t");
}

static bool starts_line(const editor *edit, size_t at) {
  at = blanks_before(edit, at);
  return !at || mote_is_line_break(edit->text[at - 1]);
}

static size_t item_start(const editor *edit, const cJSON *item) {
  return mote_json_key_span(edit->json, item).start;
}

/* One level of the file's indentation. */
static mote_span indent_of(const editor *edit) {
  static const mote_source usual = {.text = "  \t"};
  const cJSON *first = edit->json->root->child;
  size_t start = first ? item_start(edit, first) : 0;
  if (first && starts_line(edit, start) && blanks_before(edit, start) < start) {
    return (mote_span){edit->source, blanks_before(edit, start), start};
  }
  return strstr(edit->text, "\n\t") ? (mote_span){&usual, 2, 3} : (mote_span){&usual, 0, 2};
}

static void add_indent(editor *edit) {
  mote_span level = indent_of(edit);
  mote_text_add_bytes(&edit->out, level.source->text + level.start, level.end - level.start);
}

/* A new line, indented like the one that holds `like`, or a level deeper. */
static void add_line(editor *edit, size_t like, bool deeper) {
  size_t start = mote_source_place(edit->source, like).line_start;
  mote_text_add(&edit->out, mote_source_line_end(edit->source));
  mote_text_add_bytes(&edit->out, edit->text + start, blanks_after(edit, start) - start);
  if (deeper) {
    add_indent(edit);
  }
}

static const char *next_part(const char *pointer) {
  return pointer + 1 + strcspn(pointer + 1, "/");
}

static void add_key(editor *edit, const char *pointer) {
  mote_text key = {0};
  for (const char *at = pointer + 1; *at && *at != '/'; at++) {
    char c = *at;
    if (c == '~' && (at[1] == '0' || at[1] == '1')) {
      c = *++at == '0' ? '~' : '/';
    }
    mote_text_add_char(&key, c);
  }
  mote_text_add_json(&edit->out, mote_text_string(&key));
  mote_text_add(&edit->out, ": ");
  edit->out.failed |= key.failed;
  mote_text_destroy(&key);
}

static bool is_append(const char *pointer) {
  return pointer[1] == '-' && next_part(pointer) == pointer + 2;
}

static void add_value(editor *edit, addition added, size_t like, bool deeper) {
  if (*added.pointer) {
    bool list = is_append(added.pointer);
    mote_text_add(&edit->out, list ? "[" : "{ ");
    if (!list) {
      add_key(edit, added.pointer);
    }
    add_value(edit, (addition){next_part(added.pointer), added.value}, like, deeper);
    mote_text_add(&edit->out, list ? "]" : " }");
    return;
  }
  const char *text = added.value.source->text;
  for (size_t at = added.value.start; at < added.value.end; at++) {
    if (!mote_is_line_break(text[at])) {
      mote_text_add_char(&edit->out, text[at]);
    } else if (text[at] == '\n' || text[at + 1] != '\n') {
      add_line(edit, like, deeper);
    }
  }
}

/* The comma after an item; `start` is 0 if it has none. */
static mote_json_token comma_after(const editor *edit, const cJSON *item) {
  mote_json_token token =
      mote_json_token_next_meaningful(edit->source, mote_json_span(edit->json, item).end);
  return token.kind == MOTE_JSON_TOKEN_COMMA ? token : (mote_json_token){0};
}

/* A comment on the rest of the line is about what stands before it. */
static size_t past_comments(const editor *edit, size_t at) {
  for (;;) {
    mote_json_token token = mote_json_token_next(edit->source, at);
    if (token.kind != MOTE_JSON_TOKEN_COMMENT || token.breaks) {
      return at;
    }
    at = token.end;
  }
}

static const cJSON *item_before(const cJSON *parent, const cJSON *next) {
  return next == parent->child ? NULL : next ? next->prev : parent->child->prev;
}

/* Adds an item before `next`, or last, laid out as its neighbours are. */
static void insert(editor *edit, const cJSON *parent, const cJSON *next, addition added) {
  mote_span whole = mote_json_span(edit->json, parent);
  const cJSON *previous = item_before(parent, next), *model = next ? next : previous;
  mote_json_token comma = previous ? comma_after(edit, previous) : (mote_json_token){0};
  size_t at = comma.start ? comma.end
              : previous  ? mote_json_span(edit->json, previous).end
                          : whole.start + 1;
  if (previous && !comma.start) {
    cut(edit, at, at);
    mote_text_add_char(&edit->out, ',');
  }
  bool object = cJSON_IsObject(parent);
  bool break_follows = mote_json_token_next(edit->source, past_comments(edit, at)).breaks > 0;
  bool opens_root = !model && !break_follows && object && !mote_json_parent(edit->json, parent);
  bool own_line =
      break_follows || opens_root || (!next && model && starts_line(edit, item_start(edit, model)));
  at = next && !own_line ? at : past_comments(edit, at);
  bool aligned =
      model && mote_source_place(edit->source, item_start(edit, model)).line_start > whole.start;
  size_t like = aligned ? item_start(edit, model) : whole.start;
  cut(edit, at, model || break_follows ? at : blanks_after(edit, at));
  if (own_line) {
    add_line(edit, like, !aligned);
  } else if (previous || object) {
    mote_text_add_char(&edit->out, ' ');
  }
  if (object) {
    add_key(edit, added.pointer);
  }
  add_value(edit, (addition){next_part(added.pointer), added.value}, like, own_line && !aligned);
  if (next || comma.start) {
    mote_text_add(&edit->out, !previous && !own_line && edit->text[at] != ' ' ? ", " : ",");
  }
  if (opens_root) {
    add_line(edit, whole.start, false);
  } else if (!model && !own_line && object) {
    mote_text_add_char(&edit->out, ' ');
  }
}

static size_t past_comma(const editor *edit, const cJSON *item) {
  mote_json_token comma = comma_after(edit, item);
  return comma.start ? comma.end : mote_json_span(edit->json, item).end;
}

/* Where the line of the item before this one ends, or that of the opening bracket. */
static size_t gap_start(const editor *edit, const cJSON *item) {
  const cJSON *parent = mote_json_parent(edit->json, item), *previous = item_before(parent, item);
  return past_comments(edit, previous ? past_comma(edit, previous)
                                      : mote_json_span(edit->json, parent).start + 1);
}

/* The first of the comments that stand above an item with no blank line between, or else the item.
 * Those further up are headings, or notes on something else. */
static mote_json_token first_token(const editor *edit, const cJSON *item) {
  mote_json_token first = mote_json_token_next(edit->source, gap_start(edit, item));
  for (mote_json_token token = first; token.start < item_start(edit, item);) {
    token = mote_json_token_next(edit->source, token.end);
    first = token.breaks > 1 ? token : first;
  }
  return first;
}

/* Past the comments that follow `at`, if they end its line. */
static size_t past_remarks(const editor *edit, size_t at) {
  size_t end = past_comments(edit, at);
  return mote_json_token_next(edit->source, end).breaks ? end : at;
}

/* Whether a blank line parts it from the item before, or if it is the first from the next. */
static bool is_set_apart(const editor *edit, const cJSON *item) {
  const cJSON *second = item == mote_json_parent(edit->json, item)->child ? item->next : item;
  return second && mote_json_token_next(edit->source, gap_start(edit, second)).breaks > 1;
}

/* Its lines, and a blank one that would be left over. */
static void cut_lines(editor *edit, size_t start, size_t end, const cJSON *with_comments) {
  mote_json_token following = mote_json_token_next(edit->source, end);
  start = blanks_before(edit, start);
  end = blanks_after(edit, end);
  end += 1 + mote_starts_with(edit->text + end, "\r\n");
  if (with_comments && first_token(edit, with_comments).breaks > 1) {
    bool doubled = following.breaks > 1 || mote_json_token_closes(following);
    start = doubled ? mote_source_place(edit->source, start - 1).line_start : start;
  } else if (with_comments && mote_json_parent(edit->json, with_comments)->child == with_comments) {
    end = blanks_before(edit, following.start);
  }
  cut(edit, start, end);
}

static void remove_item(editor *edit, const cJSON *item, bool with_comments) {
  const cJSON *parent = mote_json_parent(edit->json, item), *previous = item_before(parent, item);
  mote_span whole = mote_json_span(edit->json, parent);
  mote_json_token comma = comma_after(edit, item);
  size_t start = item_start(edit, item), end = mote_json_span(edit->json, item).end;
  if (comma.start && mote_json_token_next(edit->source, end).start == comma.start) {
    end = comma.end;
  }
  if (with_comments) {
    start = first_token(edit, item).start;
    end = past_remarks(edit, end < comma.end ? comma.end : end);
  }
  mote_json_token following = mote_json_token_next(edit->source, end);
  if (mote_json_token_next(edit->source, whole.start + 1).start == start &&
      mote_json_token_closes(following)) {
    cut(edit, whole.start + 1, following.start);
    return;
  }
  if (previous && !comma.start) {
    mote_json_token before = comma_after(edit, previous);
    cut(edit, before.start, before.end);
  }
  if (starts_line(edit, start) && following.breaks) {
    cut_lines(edit, start, end, with_comments ? item : NULL);
  } else if (starts_line(edit, start) || (item->next && !following.breaks)) {
    cut(edit, start, blanks_after(edit, end));
  } else {
    cut(edit, blanks_before(edit, start), end);
  }
  if (comma.start) {
    cut(edit, comma.start, comma.end);
  }
}

static const char *rename_key(editor *edit, const cJSON *item, const char *name) {
  if (!item || !item->string) {
    return "there is no such key";
  }
  const cJSON *other = mote_json_member(mote_json_parent(edit->json, item), name);
  if (!other) {
    mote_span key = mote_json_key_span(edit->json, item);
    cut(edit, key.start, key.end);
    mote_text_add_json(&edit->out, name);
  }
  return other && other != item ? "that name is already taken" : NULL;
}

/* A member with the comments above it, and then those on the rest of its line, past any comma. */
typedef struct member_text {
  size_t start, end, after_start, after_end;
} member_text;

static member_text text_of_member(const editor *edit, const cJSON *item) {
  size_t after = past_comma(edit, item);
  return (member_text){mote_json_token_next(edit->source, gap_start(edit, item)).start,
                       mote_json_span(edit->json, item).end, after, past_comments(edit, after)};
}

static void replace_member(editor *edit, member_text old, member_text with) {
  cut(edit, old.start, old.end);
  mote_text_add_bytes(&edit->out, edit->text + with.start, with.end - with.start);
  cut(edit, old.after_start, old.after_end);
  mote_text_add_bytes(&edit->out, edit->text + with.after_start, with.after_end - with.after_start);
  bool is_line_comment = with.after_end > with.after_start &&
                         mote_json_token_next(edit->source, with.after_end).breaks;
  if (is_line_comment && !mote_json_token_next(edit->source, old.after_end).breaks) {
    add_line(edit, old.start, false);
  }
}

static const char *swap(editor *edit, const cJSON *item, const char *key) {
  const cJSON *parent = mote_json_parent(edit->json, item);
  const cJSON *other =
      cJSON_IsArray(parent) ? mote_json_child(parent, key) : mote_json_member(parent, key);
  if (other && other != item) {
    member_text a = text_of_member(edit, item), b = text_of_member(edit, other);
    replace_member(edit, a.start < b.start ? a : b, a.start < b.start ? b : a);
    replace_member(edit, a.start < b.start ? b : a, a.start < b.start ? a : b);
  }
  return other ? NULL : "there is no such key";
}

/* Each new line loses `margin` blanks, and gets a tab for each level beyond that. */
static void add_portable(const editor *edit, size_t start, size_t end, size_t margin,
                         mote_text *out) {
  mote_span level = indent_of(edit);
  size_t size = level.end - level.start;
  for (size_t at = start; at < end;) {
    if (!mote_is_line_break(edit->text[at])) {
      mote_text_add_char(out, edit->text[at++]);
      continue;
    }
    mote_text_add_char(out, '\n');
    at += 1 + mote_starts_with(edit->text + at, "\r\n");
    size_t blanks = blanks_after(edit, at) - at;
    at += blanks < margin ? blanks : margin;
    for (; strncmp(edit->text + at, level.source->text + level.start, size) == 0; at += size) {
      mote_text_add_char(out, '\t');
    }
  }
}

void mote_json_member_text(const mote_json *json, const cJSON *member, const char *key,
                           mote_text *out) {
  const editor *edit = &(editor){.json = json, .source = json->source, .text = json->source->text};
  mote_span name = mote_json_key_span(json, member);
  size_t line = mote_source_place(edit->source, name.start).line_start;
  size_t margin = blanks_after(edit, line) - line, end = mote_json_span(json, member).end;
  mote_json_token comma = comma_after(edit, member);
  mote_text_add(out, is_set_apart(edit, member) ? "\n" : "");
  add_portable(edit, first_token(edit, member).start, name.start, margin, out);
  bool renamed = key && strcmp(key, member->string) != 0;
  if (renamed) {
    mote_text_add_json(out, key);
  }
  add_portable(edit, renamed ? name.end : name.start, end, margin, out);
  if (comma.start && mote_json_token_next(edit->source, end).start != comma.start) {
    add_portable(edit, end, blanks_before(edit, comma.start), margin, out);
  }
  end = past_comma(edit, member);
  add_portable(edit, end, past_remarks(edit, end), margin, out);
}

/* The reverse of add_portable. */
static void add_placed(editor *edit, const char *text, size_t length, size_t like, bool deeper) {
  for (size_t at = 0; at < length;) {
    if (text[at++] != '\n') {
      mote_text_add_char(&edit->out, text[at - 1]);
    } else if (text[at] == '\n') {
      mote_text_add(&edit->out, mote_source_line_end(edit->source));
    } else {
      add_line(edit, like, deeper);
      for (; text[at] == '\t'; at++) {
        add_indent(edit);
      }
    }
  }
}

/* `text` is a member, whose value ends after `length` bytes. It goes before `next`, or last. */
static void put_member(editor *edit, const cJSON *parent, const cJSON *next, const char *text,
                       size_t length) {
  mote_span whole = mote_json_span(edit->json, parent);
  const cJSON *previous = item_before(parent, next), *model = next ? next : previous;
  bool apart = *text == '\n';
  text += apart, length -= apart;
  apart = model && parent->child->next ? is_set_apart(edit, model) : apart;
  bool comma_follows = next || (previous && comma_after(edit, previous).start);
  size_t at = previous ? past_comma(edit, previous) : whole.start + 1;
  if (previous && !comma_follows) {
    cut(edit, at, at);
    mote_text_add_char(&edit->out, ',');
  }
  bool aligned = model && starts_line(edit, first_token(edit, model).start);
  if (model && !aligned && !strchr(text, '\n') && !text[length]) {
    at = next ? item_start(edit, next) : at;
    cut(edit, at, at);
    mote_text_printf(&edit->out, next ? "%s, " : comma_follows ? " %s," : " %s", text);
    return;
  }
  const char *line_end = mote_source_line_end(edit->source);
  size_t like = aligned ? first_token(edit, model).start : whole.start;
  at = past_comments(edit, at);
  bool break_follows = mote_json_token_next(edit->source, at).breaks > 0;
  cut(edit, at, break_follows ? at : blanks_after(edit, at));
  mote_text_add(&edit->out, apart && previous ? line_end : "");
  add_line(edit, like, !aligned);
  add_placed(edit, text, length, like, !aligned);
  mote_text_add(&edit->out, comma_follows ? "," : "");
  add_placed(edit, text + length, strlen(text + length), like, !aligned);
  mote_text_add(&edit->out, apart && !previous && next ? line_end : "");
  if (!break_follows) {
    add_line(edit, next ? like : whole.start, next && !aligned);
  }
}

static const char *place_member(editor *edit, mote_arena *arena, const cJSON *parent,
                                const cJSON *next, const char *text) {
  const char *object = mote_arena_printf(arena, "{%s\n}", text);
  mote_json parsed = mote_json_parse(arena, "", object, object ? strlen(object) : 0, NULL);
  const cJSON *member = parsed.valid ? parsed.root->child : NULL;
  if (!member || member->next) {
    return "what is to be added is not one key and its value";
  }
  if (!parent || !cJSON_IsObject(parent)) {
    return "there is no such key";
  }
  if (mote_json_member(parent, member->string)) {
    return "that name is already taken";
  }
  put_member(edit, parent, next, text, mote_json_span(&parsed, member).end - 1);
  return NULL;
}

static const char *put(editor *edit, const cJSON *item, bool inserting, addition added) {
  while (*added.pointer && (cJSON_IsObject(item) || cJSON_IsArray(item))) {
    const cJSON *child = mote_json_child(item, added.pointer + 1);
    size_t index;
    bool numbered = mote_json_part_index(added.pointer + 1, &index);
    if (cJSON_IsArray(item) && !child && !is_append(added.pointer)) {
      if (!numbered) {
        break; /* a key, as when a curve becomes {"keys": ...}: the list gives way */
      }
      if (index != (size_t)cJSON_GetArraySize(item)) {
        return "the list is too short for that index";
      }
    }
    if (child && inserting && !*next_part(added.pointer) && cJSON_IsObject(item)) {
      return "that key is already there";
    }
    if (!child || (inserting && !*next_part(added.pointer))) {
      insert(edit, item, child, added);
      return NULL;
    }
    item = child;
    added.pointer = next_part(added.pointer);
  }
  mote_span old = mote_json_span(edit->json, item);
  cut(edit, old.start, old.end);
  add_value(edit, added, old.start, false);
  return NULL;
}

static const char *change(editor *edit, mote_arena *arena, const cJSON *root, mote_edit_kind kind,
                          const char *pointer, const char *value) {
  int depth = 0;
  for (const char *at = pointer; *at; at++) {
    depth += *at == '/';
  }
  if ((*pointer && *pointer != '/') || depth > MOTE_JSON_DEPTH_LIMIT) {
    return "the place is not a usable JSON Pointer";
  }
  const cJSON *item = mote_json_find(root, pointer);
  if (kind == MOTE_EDIT_RENAME) {
    return rename_key(edit, item, value);
  }
  if (kind == MOTE_EDIT_SWAP) {
    return swap(edit, item, value);
  }
  if (kind == MOTE_EDIT_PUT_BEFORE) {
    return place_member(edit, arena, mote_json_parent(edit->json, item), item, value);
  }
  if (kind == MOTE_EDIT_PUT_LAST) {
    return place_member(edit, arena, item, NULL, value);
  }
  if (kind == MOTE_EDIT_REMOVE || kind == MOTE_EDIT_CUT) {
    if (item && item != root) {
      remove_item(edit, item, kind == MOTE_EDIT_CUT);
    }
    return item == root ? "the whole file cannot be removed" : NULL;
  }
  mote_json parsed = mote_json_parse(arena, "", value, strlen(value), NULL);
  if (!parsed.valid) {
    return "the new value is not valid JSON";
  }
  return put(edit, root, kind == MOTE_EDIT_INSERT,
             (addition){pointer, mote_json_span(&parsed, parsed.root)});
}

const char *mote_json_edit(const void *bytes, size_t size, mote_edit_kind kind, const char *pointer,
                           const char *value, mote_text *out) {
  mote_arena arena = {0};
  mote_json json = mote_json_parse(&arena, "", bytes, size, NULL);
  editor edit = {.json = &json, .source = json.source, .text = json.valid ? json.source->text : ""};
  const char *problem = json.valid ? change(&edit, &arena, json.root, kind, pointer, value)
                                   : "the file has errors in its JSON; mend them first";
  size_t start = out->length;
  if (!problem) {
    cut(&edit, json.source->length, json.source->length);
    mote_source_encode(json.source, edit.out.data, edit.out.length, out);
    if (!mote_json_parse(&arena, "", mote_text_string(out) + start, out->length - start, NULL)
             .valid) {
      problem = "the file would pass the limit on its size or nesting";
    }
  }
  if (arena.failed || edit.out.failed || out->failed) {
    problem = "memory ran out";
  }
  if (problem) {
    mote_text_truncate(out, start);
  }
  mote_text_destroy(&edit.out);
  mote_arena_destroy(&arena);
  return problem;
}

#include "edit/change.h"

#include "base/assert.h"
#include "edit/group.h"
#include "edit/names.h"
#include "edit/values.h"
#include "os/heap.h"

#include <string.h>

typedef struct patcher {
  mote_json mine; /* where the values that are written come from */
  mote_arena arena;
  mote_text *file;
  const char *failure;
} patcher;

void mote_bytes_assign(mote_text *to, const mote_text *from) {
  MOTE_ASSERT(to != from);
  mote_text_truncate(to, 0);
  mote_text_add_bytes(to, mote_text_string(from), from->length);
  if (to->failed) {
    mote_heap_exhausted();
  }
}

bool mote_bytes_equal(const mote_text *a, const mote_text *b) {
  return a->length == b->length && memcmp(mote_text_string(a), mote_text_string(b), a->length) == 0;
}

/* It has no root unless it is valid. */
static mote_json parse(patcher *p, const char *text, size_t length) {
  mote_json json = mote_json_parse(&p->arena, "", text, length, NULL);
  return json.valid ? json : (mote_json){0};
}

static mote_json parse_file(patcher *p, const mote_text *file) {
  return parse(p, mote_text_string(file), file->length);
}

static void edit(patcher *p, mote_edit_kind kind, const char *pointer, const char *value) {
  if (p->failure) {
    return;
  }
  mote_text out = {0};
  p->failure =
      mote_json_edit(mote_text_string(p->file), p->file->length, kind, pointer, value, &out);
  if (!p->failure) {
    mote_bytes_assign(p->file, &out);
  }
  mote_text_destroy(&out);
}

/* Where two lists differ by one item, adds or removes just that one. */
static bool splice(patcher *p, const char *pointer, const cJSON *from, const cJSON *to) {
  bool grows = cJSON_GetArraySize(to) > cJSON_GetArraySize(from);
  const cJSON *longer = grows ? to->child : from->child;
  const cJSON *shorter = grows ? from->child : to->child;
  const cJSON *extra = NULL;
  int index = 0;
  for (; longer; longer = longer->next) {
    if (shorter && mote_value_equal(longer, shorter)) {
      shorter = shorter->next;
      index += !extra;
    } else if (extra) {
      return false;
    } else {
      extra = longer;
    }
  }
  if (!extra || shorter) {
    return false;
  }
  edit(p, grows ? MOTE_EDIT_INSERT : MOTE_EDIT_REMOVE,
       mote_pointer_index(&p->arena, pointer, index),
       grows ? mote_value_spelling(&p->arena, &p->mine, extra) : NULL);
  return true;
}

/* Rewrites the parts of `old` that differ from `wanted`. NULL is an absent value. */
static void patch(patcher *p, const char *pointer, const cJSON *old, const cJSON *wanted) {
  if (mote_value_equal(old, wanted)) {
    return;
  }
  bool lists = old && wanted && cJSON_IsArray(old) && cJSON_IsArray(wanted);
  if (!wanted) {
    edit(p, MOTE_EDIT_REMOVE, pointer, NULL);
  } else if (old && cJSON_IsObject(old) && cJSON_IsObject(wanted)) {
    for (const cJSON *member = wanted->child; member; member = member->next) {
      patch(p, mote_pointer_child(&p->arena, pointer, member->string),
            mote_json_member(old, member->string), member);
    }
    for (const cJSON *member = old->child; member; member = member->next) {
      if (!mote_json_member(wanted, member->string)) {
        patch(p, mote_pointer_child(&p->arena, pointer, member->string), member, NULL);
      }
    }
  } else if (lists && cJSON_GetArraySize(old) == cJSON_GetArraySize(wanted)) {
    old = old->child, wanted = wanted->child;
    for (int i = 0; old && wanted; i++, old = old->next, wanted = wanted->next) {
      patch(p, mote_pointer_index(&p->arena, pointer, i), old, wanted);
    }
  } else if (!lists || !splice(p, pointer, old, wanted)) {
    edit(p, MOTE_EDIT_SET, pointer, mote_value_spelling(&p->arena, &p->mine, wanted));
  }
}

static void rename_in_events(patcher *p, const mote_json *json, const cJSON *value, const char *old,
                             const char *name) {
  for (const cJSON *child = value->child; child; child = child->next) {
    const char *key = child->string ? child->string : "";
    bool names = strcmp(key, "emit") == 0 || strcmp(key, "play") == 0;
    if (names && cJSON_IsString(child) && !strcmp(child->valuestring, old)) {
      mote_text pointer = {0};
      mote_json_pointer(json, child, &pointer);
      edit(p, MOTE_EDIT_SET, mote_keep(&p->arena, &pointer), mote_quoted(&p->arena, name));
    } else if (strcmp(key, "emitters") != 0) {
      rename_in_events(p, json, child, old, name);
    }
  }
}

/* `key` is the nearest above `value`. A var's own key says nothing of its text. */
static void rename_in_values(patcher *p, const mote_json *json, const cJSON *value, const char *key,
                             const char *old, const char *name) {
  bool in_vars = key && strcmp(key, "vars") == 0, in_layers = key && strcmp(key, "layers") == 0;
  for (const cJSON *child = value ? value->child : NULL; child; child = child->next) {
    const char *inner = in_vars ? "" : in_layers ? "file" : child->string ? child->string : key;
    const char *text = cJSON_GetStringValue(child);
    if (!text) {
      rename_in_values(p, json, child, inner, old, name);
    } else if (!mote_is_word(inner, text) && !mote_is_key_ease(json, child, NULL)) {
      const char *renamed = mote_rename_in_expression(&p->arena, text, old, name);
      if (mote_rename_in_expression(&p->arena, text, name, name)) {
        p->failure = "an expression of the material already uses that name";
      } else if (renamed) {
        mote_text pointer = {0};
        mote_json_pointer(json, child, &pointer);
        edit(p, MOTE_EDIT_SET, mote_keep(&p->arena, &pointer), mote_quoted(&p->arena, renamed));
      }
    }
  }
}

static void rename_uses(patcher *p, const mote_json *json, const cJSON *old, const char *name) {
  const cJSON *map = mote_json_parent(json, old), *material = mote_json_parent(json, map);
  if (!material || strcmp(map->string ? map->string : "", "emitters") == 0) {
    rename_in_events(p, json, map, old->string, name);
    return;
  }
  const cJSON *texture = mote_json_member(mote_json_parent(json, material), "texture");
  rename_in_values(p, json, material, NULL, old->string, name);
  rename_in_values(p, json, texture, NULL, old->string, name);
}

static void apply(patcher *p, const mote_change *change, const mote_json *json) {
  const cJSON *old = mote_json_find(json->root, change->pointer);
  if (change->kind == MOTE_CHANGE_REMOVE) {
    edit(p, MOTE_EDIT_REMOVE, change->pointer, NULL);
  } else if (change->kind == MOTE_CHANGE_RENAME) {
    if (old && old->string) {
      rename_uses(p, json, old, change->value);
    }
    edit(p, MOTE_EDIT_RENAME, change->pointer, change->value);
  } else if (change->kind == MOTE_CHANGE_SWAP) {
    edit(p, MOTE_EDIT_SWAP, change->pointer, change->value);
  } else if (change->kind == MOTE_CHANGE_CUT) {
    edit(p, MOTE_EDIT_CUT, change->pointer, NULL);
  } else if (change->kind == MOTE_CHANGE_PUT_BEFORE) {
    edit(p, MOTE_EDIT_PUT_BEFORE, change->pointer, change->value);
  } else if (change->kind == MOTE_CHANGE_PUT_LAST) {
    if (!cJSON_IsObject(old)) {
      edit(p, MOTE_EDIT_SET, change->pointer, "{}");
    }
    edit(p, MOTE_EDIT_PUT_LAST, change->pointer, change->value);
  } else if (change->kind == MOTE_CHANGE_GROUP) {
    if (cJSON_IsObject(json->root) && !mote_json_member(json->root, "emitters")) {
      mote_text_truncate(p->file, 0);
      mote_group_wrap(json, p->file);
    }
  } else {
    p->mine = parse(p, change->value, strlen(change->value));
    if (p->mine.root) {
      patch(p, change->pointer, old, p->mine.root);
    } else {
      p->failure = "the value is not valid JSON";
    }
  }
}

const char *mote_change_apply(const mote_change *change, mote_text *file) {
  patcher p = {.file = file};
  mote_json json = parse_file(&p, file);
  if (json.root) {
    apply(&p, change, &json);
  } else {
    p.failure = "the file is not valid JSON; mend it in a text editor first";
  }
  mote_arena_destroy(&p.arena);
  return p.failure;
}

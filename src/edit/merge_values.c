/* Compares three versions of a value, and writes one side's changes into the other's text. */
#include "edit/merger.h"
#include "edit/values.h"
#include "os/heap.h"

#include <stdlib.h>
#include <string.h>

/* Pairing takes the square of this or more, so a longer list or object is merged as one value. */
enum { MOST_CHILDREN = 300 };

/* One child, followed through the versions of its list or object. */
typedef struct entry {
  int index[MOTE_SIDE_COUNT];          /* or MOTE_UNPAIRED */
  const cJSON *value[MOTE_SIDE_COUNT]; /* or NULL */
} entry;

/* A list or object that is being merged. `written` mirrors the children in the text of `to`. */
typedef struct container {
  mote_merger *merger;
  mote_side from, to;
  const char *pointer;
  bool is_list, is_ordered; /* the keys of a plain object are neither */
  bool holds_emitters;      /* which come and go with the comments round them */
  mote_children children[MOTE_SIDE_COUNT];
  entry *entries;
  int entry_count;
  const entry **written;
  int written_count;
} container;

static void place(container *c, entry *e, mote_side side, int index) {
  e->index[side] = index;
  e->value[side] = index == MOTE_UNPAIRED ? NULL : c->children[side].items[index];
}

static entry *entry_at(const container *c, mote_side side, int index) {
  for (int i = 0; i < c->entry_count; i++) {
    if (c->entries[i].index[side] == index) {
      return &c->entries[i];
    }
  }
  return NULL;
}

static entry *add_entry(container *c) {
  entry *e = &c->entries[c->entry_count++];
  *e = (entry){.index = {MOTE_UNPAIRED, MOTE_UNPAIRED, MOTE_UNPAIRED}};
  return e;
}

/* What the other side has added too, or NULL. */
static entry *added_twice(const container *c, const cJSON *value) {
  for (int i = c->children[MOTE_BASE].count; i < c->entry_count; i++) {
    entry *e = &c->entries[i];
    const cJSON *other = e->value[MOTE_THEIRS] ? NULL : e->value[MOTE_MINE];
    if (other &&
        (c->is_list ? mote_value_equal(other, value) : !strcmp(other->string, value->string))) {
      return e;
    }
  }
  return NULL;
}

static void find_entries(container *c) {
  mote_children base = c->children[MOTE_BASE];
  for (int i = 0; i < base.count; i++) {
    place(c, add_entry(c), MOTE_BASE, i);
  }
  for (mote_side side = MOTE_MINE; side <= MOTE_THEIRS; side++) {
    const int *became = (c->is_list ? mote_pair_items : mote_pair_by_key)(&c->merger->arena, base,
                                                                          c->children[side]);
    for (int i = 0; i < base.count; i++) {
      place(c, &c->entries[i], side, became[i]);
    }
    for (int i = 0; i < c->children[side].count; i++) {
      if (!entry_at(c, side, i)) {
        entry *twin = side == MOTE_THEIRS ? added_twice(c, c->children[side].items[i]) : NULL;
        place(c, twin ? twin : add_entry(c), side, i);
      }
    }
  }
  for (int i = 0; i < c->children[c->to].count; i++) {
    c->written[c->written_count++] = entry_at(c, c->to, i);
  }
}

/* The key of a child, or the index that it is to have. */
static const char *part_of(const container *c, const entry *e, int index) {
  const cJSON *value = e->value[c->to] ? e->value[c->to] : e->value[c->from];
  return c->is_list ? mote_keep_format(&c->merger->arena, "%d", index) : value->string;
}

static const char *pointer_to(const container *c, const entry *e, int index) {
  return mote_pointer_child(&c->merger->arena, c->pointer, part_of(c, e, index));
}

static const char *member_text(const container *c, const entry *e, mote_side side) {
  mote_text text = {0};
  mote_json_member_text(&c->merger->trees[side], e->value[side], NULL, &text);
  return mote_keep(&c->merger->arena, &text);
}

static const char *value_text(const container *c, const entry *e, mote_side side) {
  return mote_value_spelling(&c->merger->arena, &c->merger->trees[side], e->value[side]);
}

static bool differ_beyond_layout(const char *a, const char *b) {
  for (; *a || *b; a++, b++) {
    a += strspn(a, " \t\r\n,");
    b += strspn(b, " \t\r\n,");
    if (*a != *b || !*a) {
      break;
    }
  }
  return *a != *b;
}

/* A new comment is a change too. */
static bool was_changed(const container *c, const entry *e, mote_side side) {
  return differ_beyond_layout(value_text(c, e, side), value_text(c, e, MOTE_BASE)) ||
         !mote_value_same(e->value[side], e->value[MOTE_BASE]);
}

static void merge_or_remove(container *c, int index) {
  mote_merger *merger = c->merger;
  const entry *e = c->written[index];
  const char *pointer = pointer_to(c, e, index);
  if (e->value[c->from]) {
    mote_merge_values(merger, c->from, pointer, e->value);
    return;
  }
  if (!e->value[MOTE_BASE]) {
    return;
  }
  if (was_changed(c, e, c->to)) {
    bool wins = merger->winner == c->from;
    mote_merger_conflict(merger, pointer, wins && c->is_ordered);
    if (c->is_ordered || !wins) {
      return;
    }
  }
  bool comments_go = c->holds_emitters &&
                     !differ_beyond_layout(member_text(c, e, c->to), member_text(c, e, MOTE_BASE));
  mote_merger_edit(merger, c->to, comments_go ? MOTE_EDIT_CUT : MOTE_EDIT_REMOVE, pointer, NULL);
  c->written_count--;
  memmove(c->written + index, c->written + index + 1,
          (size_t)(c->written_count - index) * sizeof(entry *));
}

static void swap(container *c, int a, int b) {
  if (a != b) {
    const entry *first = c->written[a], *second = c->written[b];
    mote_merger_edit(c->merger, c->to, MOTE_EDIT_SWAP, pointer_to(c, first, a),
                     part_of(c, second, b));
    c->written[a] = second;
    c->written[b] = first;
  }
}

static bool is_in_all(const entry *e) {
  return e->value[MOTE_BASE] && e->value[MOTE_MINE] && e->value[MOTE_THEIRS];
}

/* Two children change places if either side had them do so. */
static bool goes_before(const container *c, const entry *a, const entry *b) {
  bool in_base = a->index[MOTE_BASE] < b->index[MOTE_BASE];
  bool in_from = a->index[c->from] < b->index[c->from];
  return in_from != in_base ? in_from : a->index[c->to] < b->index[c->to];
}

/* Fills `wanted` with the children that all have, by rank. False if the two orders contradict. */
static bool rank(const container *c, const entry **wanted) {
  for (int i = 0; i < c->entry_count; i++) {
    const entry *e = &c->entries[i];
    int before = 0;
    for (int j = 0; is_in_all(e) && j < c->entry_count; j++) {
      before += j != i && is_in_all(&c->entries[j]) && goes_before(c, &c->entries[j], e);
    }
    if (is_in_all(e) && wanted[before]) {
      return false;
    }
    wanted[before] = is_in_all(e) ? e : wanted[before];
  }
  return true;
}

static void merge_order(container *c) {
  const entry **wanted = mote_heap_array((size_t)c->entry_count + 1, sizeof(entry *));
  bool agreed = rank(c, wanted);
  if (!agreed) {
    mote_merger_conflict(c->merger, c->pointer, false);
    for (int i = 0, count = 0; i < c->children[c->merger->winner].count; i++) {
      const entry *e = entry_at(c, c->merger->winner, i);
      wanted[count] = e;
      count += is_in_all(e);
    }
  }
  for (int slot = 0, next = 0; slot < c->written_count; slot++) {
    if (is_in_all(c->written[slot])) {
      int now = slot;
      while (c->written[now] != wanted[next]) {
        now++;
      }
      swap(c, slot, now);
      next++;
    }
  }
  free(wanted);
}

/* Just after the child that it follows on its own side, and after what the other added there. */
static int place_for(const container *c, const entry *e) {
  int at = 0, nearest = -1;
  for (int i = 0; i < c->written_count; i++) {
    int index = c->written[i]->index[c->from];
    if (index > nearest && index < e->index[c->from]) {
      nearest = index;
      at = i + 1;
    }
  }
  while (at < c->written_count && !c->written[at]->value[c->from]) {
    at++;
  }
  return at;
}

static void add(container *c, const entry *e) {
  mote_merger *merger = c->merger;
  int index = c->is_ordered ? place_for(c, e) : c->written_count;
  const char *pointer = pointer_to(c, e, index);
  if (e->value[MOTE_BASE]) {
    bool changed = was_changed(c, e, c->from), wins = merger->winner == c->from;
    if (changed) {
      mote_merger_conflict(merger, pointer, wins && c->is_ordered);
    }
    if (!changed || !wins) {
      return;
    }
  }
  int at = c->is_list || c->holds_emitters ? index : c->written_count; /* a key is inserted last */
  if (!c->holds_emitters) {
    mote_merger_edit(merger, c->to, MOTE_EDIT_INSERT, pointer, value_text(c, e, c->from));
  } else if (at < c->written_count) {
    mote_merger_edit(merger, c->to, MOTE_EDIT_PUT_BEFORE, pointer_to(c, c->written[at], at),
                     member_text(c, e, c->from));
  } else {
    mote_merger_edit(merger, c->to, MOTE_EDIT_PUT_LAST, c->pointer, member_text(c, e, c->from));
  }
  memmove(c->written + at + 1, c->written + at, (size_t)(c->written_count - at) * sizeof(entry *));
  c->written[at] = e;
  c->written_count++;
  for (; at > index; at--) {
    swap(c, at, at - 1);
  }
}

static void merge_children(mote_merger *merger, mote_side from, const char *pointer,
                           const cJSON *const values[MOTE_SIDE_COUNT]) {
  container c = {merger, from, mote_other_side(from), pointer,
                 .is_list = cJSON_IsArray(values[from])};
  c.is_ordered = c.is_list || mote_holds_names(values[from]);
  c.holds_emitters = mote_holds_names(values[from]) && !strcmp(values[from]->string, "emitters");
  size_t most = 1;
  for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
    c.children[side] = mote_children_of(&merger->arena, values[side]);
    most += (size_t)c.children[side].count;
  }
  c.entries = mote_heap_array(most, sizeof(entry));
  c.written = mote_heap_array(most, sizeof(entry *));
  find_entries(&c);
  for (int i = c.written_count - 1; i >= 0; i--) {
    merge_or_remove(&c, i);
  }
  if (c.is_ordered) {
    merge_order(&c);
  }
  for (int i = 0; i < c.children[from].count; i++) {
    const entry *e = entry_at(&c, from, i);
    if (!e->value[c.to]) {
      add(&c, e);
    }
  }
  free(c.entries);
  free(c.written);
}

static void merge_by_place(mote_merger *merger, mote_side from, const char *pointer,
                           const cJSON *const lists[MOTE_SIDE_COUNT]) {
  const cJSON *parts[] = {lists[0]->child, lists[1]->child, lists[2]->child};
  for (int i = 0; parts[0] && parts[1] && parts[2]; i++) {
    mote_merge_values(merger, from, mote_pointer_index(&merger->arena, pointer, i), parts);
    for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
      parts[side] = parts[side]->next;
    }
  }
}

/* What the versions of a value are, and so how they can be merged. */
typedef struct form {
  bool objects, lists; /* all of them; the base may be absent */
  bool has_numbers;    /* as a vector or colour has, whose parts are known by their places */
  bool one_length, small;
} form;

static form form_of(const cJSON *const values[MOTE_SIDE_COUNT]) {
  form f = {true, true, false, values[MOTE_BASE] != NULL, true};
  for (mote_side side = values[MOTE_BASE] ? MOTE_BASE : MOTE_MINE; side < MOTE_SIDE_COUNT; side++) {
    int length = cJSON_GetArraySize(values[side]);
    f.objects &= cJSON_IsObject(values[side]) != 0;
    f.lists &= cJSON_IsArray(values[side]) != 0;
    f.one_length &= length == cJSON_GetArraySize(values[MOTE_MINE]);
    f.small &= length <= MOST_CHILDREN;
    for (const cJSON *part = f.lists ? values[side]->child : NULL; part; part = part->next) {
      /* Two new lists are two whole values, unless they list such things as forces. */
      f.has_numbers |= values[MOTE_BASE] ? cJSON_IsNumber(part) : !cJSON_IsObject(part);
    }
  }
  return f;
}

void mote_merge_values(mote_merger *merger, mote_side from, const char *pointer,
                       const cJSON *const values[MOTE_SIDE_COUNT]) {
  mote_side to = mote_other_side(from);
  if (mote_value_same(values[MOTE_BASE], values[from]) ||
      mote_value_same(values[to], values[from])) {
    return;
  }
  form f = form_of(values);
  if (f.small && (f.objects || (f.lists && !f.has_numbers))) {
    merge_children(merger, from, pointer, values);
  } else if (f.lists && f.has_numbers && f.one_length) {
    merge_by_place(merger, from, pointer, values);
  } else {
    bool contested = !mote_value_same(values[MOTE_BASE], values[to]);
    if (contested) {
      mote_merger_conflict(merger, pointer, false);
    }
    if (!contested || merger->winner == from) {
      mote_merger_copy(merger, from, values[from], to, pointer);
    }
  }
}

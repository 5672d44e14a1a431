/* Repeats each side's renames in the other versions, so that a merge can go by key. A rename is
 * made as the viewer makes one, so the events and expressions that use the name follow it. */
#include "edit/group.h"
#include "edit/merger.h"
#include "edit/values.h"
#include "os/heap.h"

#include <stdlib.h>
#include <string.h>

/* One emitter, layer, var or param. A side that does not have it has no name for it. */
typedef struct named {
  const char *names[MOTE_SIDE_COUNT];
  const char *agreed;
} named;

/* The members of one object that holds names. */
typedef struct roll {
  mote_merger *merger;
  const char *pointer;
  named *members;
  int count;
} roll;

static const cJSON *value_at(const mote_merger *merger, mote_side side, const char *pointer) {
  return mote_json_find(merger->trees[side].root, pointer);
}

static bool is(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

static named *called(const roll *r, mote_side side, const char *name) {
  for (int i = 0; i < r->count; i++) {
    if (is(r->members[i].names[side], name)) {
      return &r->members[i];
    }
  }
  return NULL;
}

static void list_members(roll *r, const mote_children children[MOTE_SIDE_COUNT]) {
  mote_children base = children[MOTE_BASE];
  for (; r->count < base.count; r->count++) {
    r->members[r->count].names[MOTE_BASE] = base.items[r->count]->string;
  }
  for (mote_side side = MOTE_MINE; side <= MOTE_THEIRS; side++) {
    const int *became = mote_pair_named(&r->merger->arena, base, children[side]);
    for (int i = 0; i < base.count; i++) {
      r->members[i].names[side] =
          became[i] == MOTE_UNPAIRED ? NULL : children[side].items[became[i]]->string;
    }
    for (int i = 0; i < children[side].count; i++) {
      const char *name = children[side].items[i]->string;
      named *twin = called(r, mote_other_side(side), name);
      if (!called(r, side, name)) {
        (twin && !twin->names[MOTE_BASE] ? twin : &r->members[r->count++])->names[side] = name;
      }
    }
  }
}

static bool is_taken(const roll *r, const char *name) {
  for (int i = 0; i < r->count; i++) {
    if (is(r->members[i].agreed, name)) {
      return true;
    }
  }
  return false;
}

static const char *spare_name(const roll *r, const char *stem) {
  for (int number = 2;; number++) {
    const char *name = mote_keep_format(&r->merger->arena, "%s_%d", stem, number);
    if (!is_taken(r, name) && !called(r, MOTE_BASE, name) && !called(r, MOTE_MINE, name) &&
        !called(r, MOTE_THEIRS, name)) {
      return name;
    }
  }
}

static void note_conflict(const roll *r, const char *name, bool kept_both) {
  mote_merger_conflict(r->merger, mote_pointer_child(&r->merger->arena, r->pointer, name),
                       kept_both);
}

static const char *wished_name(const roll *r, const named *member) {
  const char *base = member->names[MOTE_BASE];
  const char *first = member->names[r->merger->winner];
  const char *second = member->names[mote_other_side(r->merger->winner)];
  if (first && !is(first, base)) {
    if (second && !is(second, base) && !is(second, first)) {
      note_conflict(r, first, false);
    }
    return first;
  }
  return second ? second : base;
}

static bool was_removed(const named *member) {
  return member->names[MOTE_BASE] && !(member->names[MOTE_MINE] && member->names[MOTE_THEIRS]);
}

/* What one side has renamed and the other removed counts as new, if the first side wins. */
static void contest_removals(roll *r) {
  for (int i = 0; i < r->count; i++) {
    named *member = &r->members[i];
    mote_side side = member->names[MOTE_MINE] ? MOTE_MINE : MOTE_THEIRS;
    const char *name = member->names[side];
    if (was_removed(member) && name && !is(name, member->names[MOTE_BASE])) {
      note_conflict(r, name, false);
      if (side == r->merger->winner) {
        member->names[side] = NULL;
        r->members[r->count++].names[side] = name;
      }
    }
  }
}

/* If two want one name, what is on the disk keeps it, and what has been removed gives way. */
static void agree_on_names(roll *r) {
  for (int turn = 0; turn < 3; turn++) {
    for (int i = 0; i < r->count; i++) {
      named *member = &r->members[i];
      if (turn == (was_removed(member) ? 2 : !member->names[MOTE_THEIRS])) {
        const char *name = wished_name(r, member);
        if (is_taken(r, name)) {
          name = spare_name(r, name);
          if (!was_removed(member)) {
            note_conflict(r, name, true);
          }
        }
        member->agreed = name;
      }
    }
  }
}

static void rename_member(const roll *r, mote_side side, named *member, const char *name) {
  mote_merger *merger = r->merger;
  const char *pointer = mote_pointer_child(&merger->arena, r->pointer, member->names[side]);
  mote_text tried = {0};
  mote_bytes_assign(&tried, &merger->texts[side]);
  mote_change change = {.kind = MOTE_CHANGE_RENAME, .pointer = pointer, .value = name};
  /* The viewer does not rename params, and refuses a name that an expression has in use. */
  if (is(strrchr(r->pointer, '/'), "/params") || mote_change_apply(&change, &tried)) {
    mote_merger_edit(merger, side, MOTE_EDIT_RENAME, pointer, name);
  } else {
    mote_bytes_assign(&merger->texts[side], &tried);
  }
  mote_text_destroy(&tried);
  member->names[side] = name;
}

static void rename_members(const roll *r, mote_side side) {
  bool renamed = false;
  for (int i = 0; i < r->count; i++) {
    named *member = &r->members[i];
    if (member->names[side] && !is(member->names[side], member->agreed)) {
      named *in_the_way = called(r, side, member->agreed);
      if (in_the_way) {
        rename_member(r, side, in_the_way, spare_name(r, member->agreed));
      }
      rename_member(r, side, member, member->agreed);
      renamed = true;
    }
  }
  if (renamed) {
    mote_merger_read(r->merger, side);
  }
}

static void follow_renames(mote_merger *merger, const char *pointer) {
  const cJSON *values[MOTE_SIDE_COUNT];
  mote_children children[MOTE_SIDE_COUNT];
  size_t most = 1;
  for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
    values[side] = value_at(merger, side, pointer);
    if (!cJSON_IsObject(values[side]) || merger->failed) {
      return;
    }
    children[side] = mote_children_of(&merger->arena, values[side]);
    most += (size_t)children[side].count;
  }
  if (mote_value_equal(values[MOTE_MINE], values[MOTE_THEIRS])) {
    return;
  }
  if (mote_holds_names(values[MOTE_BASE])) {
    roll r = {merger, pointer, mote_heap_array(most, sizeof(named)), 0};
    list_members(&r, children);
    contest_removals(&r);
    agree_on_names(&r);
    for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
      rename_members(&r, side);
    }
    free(r.members);
  }
  const cJSON *base = value_at(merger, MOTE_BASE, pointer);
  for (const cJSON *member = base ? base->child : NULL; member; member = member->next) {
    follow_renames(merger, mote_pointer_child(&merger->arena, pointer, member->string));
  }
}

/* Counts the emitters called `name` under `node` that stand where the base has none. */
static int find_arrivals(mote_merger *merger, const cJSON *node, const char *pointer,
                         const char *name, const char **found) {
  const cJSON *emitters = mote_json_member(node, "emitters");
  int count = 0;
  for (const cJSON *child = cJSON_IsObject(emitters) ? emitters->child : NULL; child;
       child = child->next) {
    const char *at = mote_pointer_child(
        &merger->arena, mote_pointer_child(&merger->arena, pointer, "emitters"), child->string);
    if (is(child->string, name) && !value_at(merger, MOTE_BASE, at)) {
      *found = at;
      count++;
    }
    count += find_arrivals(merger, child, at, name, found);
  }
  return count;
}

/* If `mover` has put an emitter in another group, the other side's changes to it go there. The base
 * gets them too, so that removing it from its old place loses nothing. */
static void follow_move(mote_merger *merger, mote_side mover, const char *pointer) {
  mote_side other = mote_other_side(mover);
  const cJSON *values[MOTE_SIDE_COUNT];
  for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
    values[side] = value_at(merger, side, pointer);
  }
  const char *arrival = NULL;
  if (!merger->failed && values[MOTE_BASE] && !values[mover] && values[other] &&
      !mote_value_same(values[MOTE_BASE], values[other]) &&
      find_arrivals(merger, merger->trees[mover].root, "", values[other]->string, &arrival) == 1) {
    values[mover] = value_at(merger, mover, arrival);
    mote_merge_values(merger, other, arrival, values);
    mote_merger_edit(merger, MOTE_BASE, MOTE_EDIT_SET, pointer,
                     mote_value_spelling(&merger->arena, &merger->trees[other], values[other]));
    mote_merger_read(merger, mover);
    mote_merger_read(merger, MOTE_BASE);
  }
}

/* One side has moved an emitter, and the other has removed it or moved it somewhere else. */
static void contest_move(mote_merger *merger, const char *pointer, const char *name) {
  if (merger->failed || !value_at(merger, MOTE_BASE, pointer) ||
      value_at(merger, MOTE_MINE, pointer) || value_at(merger, MOTE_THEIRS, pointer)) {
    return;
  }
  const char *arrivals[MOTE_SIDE_COUNT] = {NULL};
  for (mote_side side = MOTE_MINE; side <= MOTE_THEIRS; side++) {
    if (find_arrivals(merger, merger->trees[side].root, "", name, &arrivals[side]) != 1) {
      arrivals[side] = NULL;
    }
  }
  const char *mine = arrivals[MOTE_MINE], *theirs = arrivals[MOTE_THEIRS];
  if ((mine || theirs) && !is(mine, theirs)) {
    mote_merger_conflict(merger, mine ? mine : theirs, merger->winner == MOTE_MINE);
    if (mine && merger->winner == MOTE_THEIRS) {
      mote_merger_edit(merger, MOTE_MINE, MOTE_EDIT_CUT, mine, NULL);
      mote_merger_read(merger, MOTE_MINE);
    }
  }
}

static void follow_moves(mote_merger *merger, const char *pointer) {
  const char *map = mote_pointer_child(&merger->arena, pointer, "emitters");
  const cJSON *emitters = value_at(merger, MOTE_BASE, map);
  for (const cJSON *child = cJSON_IsObject(emitters) ? emitters->child : NULL; child;
       child = child->next) {
    const char *at = mote_pointer_child(&merger->arena, map, child->string);
    follow_move(merger, MOTE_MINE, at);
    follow_move(merger, MOTE_THEIRS, at);
    contest_move(merger, at, child->string);
    follow_moves(merger, at);
  }
}

/* The member of a side's top group that has this `extends`, or NULL. */
static const cJSON *heir_in(const mote_merger *merger, mote_side side, const cJSON *extends) {
  const cJSON *emitters = value_at(merger, side, "/emitters");
  for (const cJSON *child = emitters ? emitters->child : NULL; child; child = child->next) {
    if (mote_value_equal(mote_json_member(child, "extends"), extends)) {
      return child;
    }
  }
  return NULL;
}

/* What a file extends may be a group. It is one emitter if another side has made it a member. */
static bool can_be_wrapped(const mote_merger *merger, mote_side side) {
  const cJSON *extends = value_at(merger, side, "/extends");
  bool has_heir = false;
  for (mote_side other = 0; extends && other < MOTE_SIDE_COUNT; other++) {
    has_heir |= heir_in(merger, other, extends) != NULL;
  }
  return cJSON_IsObject(merger->trees[side].root) &&
         (!extends || (has_heir && !value_at(merger, side, "/emitters")));
}

/* When the file became a group, what it had inherited was written out. It still needs that. */
static void keep_what_was_inherited(mote_merger *merger, const cJSON *heir) {
  for (const cJSON *key = merger->trees[MOTE_BASE].root->child; key; key = key->next) {
    if (!is(key->string, "emitters")) {
      mote_merger_copy(merger, MOTE_BASE, key, MOTE_MINE,
                       mote_pointer_child(&merger->arena, "", key->string));
    }
  }
  const cJSON *set = mote_json_member(heir, "set");
  if (set) {
    mote_merger_copy(merger, MOTE_BASE, set, MOTE_MINE, "/emitters/main/set");
  }
}

/* A file of one emitter that has become a group has moved that emitter. */
static void follow_grouping(mote_merger *merger) {
  bool any_group = false;
  for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
    any_group |= value_at(merger, side, "/emitters") != NULL;
    if (!can_be_wrapped(merger, side)) {
      return;
    }
  }
  const cJSON *extends = value_at(merger, MOTE_MINE, "/extends");
  const cJSON *heir = extends ? heir_in(merger, MOTE_BASE, extends) : NULL;
  for (mote_side side = 0; any_group && side < MOTE_SIDE_COUNT; side++) {
    if (!value_at(merger, side, "/emitters")) {
      mote_text_truncate(&merger->texts[side], 0);
      mote_group_wrap(&merger->trees[side], &merger->texts[side]);
      if (side == MOTE_MINE && heir) {
        keep_what_was_inherited(merger, heir);
      }
      mote_merger_read(merger, side);
    }
  }
}

void mote_merge_names(mote_merger *merger) {
  follow_grouping(merger);
  follow_renames(merger, "");
  follow_moves(merger, "");
}

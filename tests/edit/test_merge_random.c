/* Two sides insert, remove, move, rename and change things at random. The test knows which thing is
 * which, and the merge has to find that out from the text. */
#include "support/test.h"

#include "edit/merge.h"
#include "edit/values.h"

#include <stdio.h>
#include <string.h>

enum { MOST = 40, KEYS = 3, ROUNDS = 400, BASE = 0, MINE = 1, THEIRS = 2 };

/* An emitter, or a force of the emitter `parent`. Its index in a version is its identity. */
typedef struct thing {
  bool alive;
  int parent, name; /* the parent of an emitter is -1 */
  int values[KEYS];
  double rank; /* among its siblings */
} thing;

typedef struct version {
  thing things[MOST];
} version;

static uint32_t seed;
static int thing_count, last_number;
static bool look_alike; /* things hold so little, and so few values, that many are equal */

static int below(int limit) { return (int)test_random(&seed, (uint32_t)limit); }
static int fresh_number(void) { return ++last_number; }

static int add(version *v, int parent) {
  thing *t = &v->things[thing_count];
  *t = (thing){true, parent, fresh_number(), .rank = test_uniform(&seed, 0, 1)};
  for (int k = 0; k < KEYS; k++) {
    t->values[k] = look_alike ? below(2) : fresh_number();
  }
  return thing_count++;
}

static bool exists(const version *v, int id) {
  const thing *t = &v->things[id];
  return t->alive && (t->parent < 0 || v->things[t->parent].alive);
}

/* The sibling that follows `rank`, or -1. */
static int next_child(const version *v, int parent, double rank) {
  int next = -1;
  for (int id = 0; id < thing_count; id++) {
    const thing *t = &v->things[id];
    if (t->alive && t->parent == parent && t->rank > rank &&
        (next < 0 || t->rank < v->things[next].rank)) {
      next = id;
    }
  }
  return next;
}

/* Unless things look alike, "id" is one more value that nobody changes. */
static void print(const version *v, int parent, mote_text *text) {
  for (int id = next_child(v, parent, -1); id >= 0;
       id = next_child(v, parent, v->things[id].rank)) {
    const thing *t = &v->things[id];
    mote_text_printf(text, parent < 0 ? "\"e%d\": {" : "{\"type\": \"orbit\", ", t->name);
    for (int k = 0; k < (look_alike ? 1 : KEYS); k++) {
      mote_text_printf(text, "\"k%d\": %d, ", k, t->values[k]);
    }
    if (!look_alike) {
      mote_text_printf(text, "\"id\": %d, ", id);
    }
    if (parent < 0) {
      mote_text_add(text, "\"forces\": [\n");
      print(v, id, text);
      mote_text_add(text, "]");
    }
    mote_text_add(text, "},\n");
  }
}

static mote_text text_of(const version *v) {
  mote_text text = {0};
  mote_text_add(&text, "{\"emitters\": {\n");
  print(v, -1, &text);
  mote_text_add(&text, "}}");
  return text;
}

static void change_something(version *v) {
  int id = below(thing_count);
  thing *t = &v->things[id];
  switch (exists(v, id) ? below(6) : -1) {
  case 0: add(v, t->parent); break;
  case 1: t->alive = false; break;
  case 2: t->rank = test_uniform(&seed, 0, 1); break;
  case 3: t->name = fresh_number(); break;
  case -1: break;
  default: t->values[below(look_alike ? 1 : KEYS)] = fresh_number();
  }
}

/* Returns the merged text. */
static mote_text play_round(version v[3], mote_merge *merge) {
  memset(v, 0, 3 * sizeof *v);
  thing_count = 0, last_number = 1000;
  for (int emitters = 1 + below(3); emitters > 0; emitters--) {
    for (int parent = add(v, -1), forces = below(5); forces > 0; forces--) {
      add(v, parent);
    }
  }
  v[MINE] = v[THEIRS] = v[BASE];
  for (int side = MINE; side <= THEIRS; side++) {
    for (int changes = 1 + below(3); changes > 0; changes--) {
      change_something(&v[side]);
    }
  }
  mote_text texts[] = {text_of(&v[BASE]), text_of(&v[MINE]), text_of(&v[THEIRS])};
  *merge = mote_merge_texts(&texts[BASE], &texts[MINE], true, &texts[THEIRS]);
  assert_true(merge->done);
  mote_text_destroy(&texts[BASE]);
  mote_text_destroy(&texts[MINE]);
  return texts[THEIRS];
}

/* Where a thing is in the result, which must not have it twice. */
typedef struct sighting {
  const cJSON *item, *parent;
  int place;
} sighting;

static void look_in(const cJSON *children, const cJSON *parent, sighting seen[MOST]) {
  int place = 0;
  for (const cJSON *item = children ? children->child : NULL; item; item = item->next) {
    sighting *found = &seen[mote_json_member(item, "id")->valueint];
    assert_null(found->item);
    *found = (sighting){item, parent, place++};
    look_in(mote_json_member(item, "forces"), item, seen);
  }
}

static int changed_number(int base, int mine, int theirs) { return mine != base ? mine : theirs; }

static void check_thing(const version v[3], int id, const sighting seen[MOST]) {
  bool is_new = !v[BASE].things[id].alive;
  bool stays = is_new ? exists(&v[MINE], id) || exists(&v[THEIRS], id)
                      : exists(&v[MINE], id) && exists(&v[THEIRS], id);
  assert_int_equal(seen[id].item != NULL, stays);
  if (!seen[id].item) {
    return;
  }
  const thing *base = &v[BASE].things[id], *mine = &v[MINE].things[id],
              *theirs = &v[THEIRS].things[id];
  int parent = mine->alive ? mine->parent : theirs->parent;
  for (int k = 0; k < KEYS; k++) {
    assert_int_equal(mote_json_member(seen[id].item, test_format("k%d", k))->valueint,
                     changed_number(base->values[k], mine->values[k], theirs->values[k]));
    assert_true(mine->values[k] == base->values[k] || theirs->values[k] == base->values[k]);
  }
  if (parent < 0) {
    assert_string_equal(seen[id].item->string,
                        test_format("e%d", changed_number(base->name, mine->name, theirs->name)));
  } else {
    assert_ptr_equal(seen[id].parent, seen[parent].item);
  }
}

static bool precedes(const version *v, int a, int b) {
  return v->things[a].rank < v->things[b].rank;
}

static void check_order(const version v[3], int a, int b, const sighting seen[MOST]) {
  if (seen[a].item && seen[b].item && seen[a].parent == seen[b].parent && a != b &&
      v[BASE].things[a].alive && v[BASE].things[b].alive) {
    assert_int_equal(seen[a].place < seen[b].place,
                     changed_number(precedes(&v[BASE], a, b), precedes(&v[MINE], a, b),
                                    precedes(&v[THEIRS], a, b)));
  }
}

TEST(with_no_message_the_result_has_exactly_the_changes_of_both) {
  int clean = 0;
  seed = 1, look_alike = false;
  for (int round = 0; round < ROUNDS; round++) {
    version v[3];
    mote_merge merge;
    mote_text result = play_round(v, &merge);
    mote_arena arena = {0};
    sighting seen[MOST] = {0};
    if (!merge.conflicts) {
      clean++;
      look_in(mote_json_member(mote_value_parse(&arena, result.data), "emitters"), NULL, seen);
      for (int a = 0; a < thing_count; a++) {
        check_thing(v, a, seen);
        for (int b = 0; b < thing_count; b++) {
          check_order(v, a, b, seen);
        }
      }
    }
    mote_arena_destroy(&arena);
    mote_text_destroy(&result);
  }
  /* A merge that always complained would pass the checks above. */
  assert_in_range(clean, ROUNDS * 3 / 4, ROUNDS - 1);
}

TEST(among_things_that_look_alike_no_new_value_is_lost_without_a_message) {
  seed = 2, look_alike = true;
  for (int round = 0; round < ROUNDS; round++) {
    version v[3];
    mote_merge merge;
    mote_text result = play_round(v, &merge);
    for (int side = MINE; side <= THEIRS; side++) {
      for (int id = 0; id < thing_count; id++) {
        const thing *t = &v[side].things[id];
        bool must_stay = exists(&v[side], id) && (side == MINE || !merge.conflicts);
        if (must_stay && t->values[0] > 1) {
          assert_contains(result.data, test_format("\"k0\": %d", t->values[0]));
        }
        if (must_stay && t->parent < 0 && t->name != v[BASE].things[id].name && !merge.conflicts) {
          assert_contains(result.data, test_format("\"e%d\"", t->name));
        }
      }
    }
    mote_text_destroy(&result);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(with_no_message_the_result_has_exactly_the_changes_of_both),
      cmocka_unit_test(among_things_that_look_alike_no_new_value_is_lost_without_a_message)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

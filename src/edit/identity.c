#include "edit/identity.h"

#include "edit/values.h"
#include "os/heap.h"

#include <string.h>

#define LEAST_LIKENESS 0.5
#define SAME_PLACE_BONUS 1e-6 /* it only settles a tie */

typedef struct pairing {
  mote_children before, after;
  int *became, *was; /* indices into `after` and `before` */
} pairing;

static void *array(mote_arena *arena, int count, size_t size) {
  void *memory = mote_arena_array(arena, (size_t)count + 1, size);
  if (!memory) {
    mote_heap_exhausted();
  }
  return memory;
}

mote_children mote_children_of(mote_arena *arena, const cJSON *parent) {
  mote_children children = {array(arena, cJSON_GetArraySize(parent), sizeof(const cJSON *)), 0};
  for (const cJSON *child = parent ? parent->child : NULL; child; child = child->next) {
    children.items[children.count++] = child;
  }
  return children;
}

int *mote_unpaired(mote_arena *arena, int count) {
  int *indices = array(arena, count, sizeof *indices);
  for (int i = 0; i < count; i++) {
    indices[i] = MOTE_UNPAIRED;
  }
  return indices;
}

bool mote_holds_names(const cJSON *object) {
  static const char *const keys[] = {"emitters", "layers", "vars", "params"};
  for (size_t i = 0; cJSON_IsObject(object) && object->string && i < MOTE_COUNT_OF(keys); i++) {
    if (strcmp(object->string, keys[i]) == 0) {
      return true;
    }
  }
  return false;
}

/* `a` and `b` are equal. */
static bool names_are_in_one_order(const cJSON *a, const cJSON *b) {
  const cJSON *other = b->child;
  for (const cJSON *item = a->child; item; item = item->next, other = other->next) {
    if ((mote_holds_names(a) && strcmp(item->string, other->string) != 0) ||
        !names_are_in_one_order(item, item->string ? mote_json_member(b, item->string) : other)) {
      return false;
    }
  }
  return true;
}

bool mote_value_same(const cJSON *a, const cJSON *b) {
  return mote_value_equal(a, b) && (!a || names_are_in_one_order(a, b));
}

static bool differ_in_kind(const cJSON *a, const cJSON *b) {
  return cJSON_IsObject(a) != cJSON_IsObject(b) || cJSON_IsArray(a) != cJSON_IsArray(b) ||
         !mote_value_equal(mote_json_member(a, "type"), mote_json_member(b, "type")) ||
         !mote_json_member(a, "emitters") != !mote_json_member(b, "emitters");
}

/* From 0 to 1: about the share of their parts that two values have in common. */
static double likeness(const cJSON *a, const cJSON *b) {
  if (!b || differ_in_kind(a, b)) {
    return 0;
  }
  if (!cJSON_IsObject(a) && !cJSON_IsArray(a)) {
    return mote_value_equal(a, b);
  }
  /* Being of one kind counts as a part, so that an object of one key outlasts a change to it. */
  double shared = mote_json_member(a, "type") || cJSON_IsArray(a) ? 0 : 1;
  double parts = shared + cJSON_GetArraySize(b);
  const cJSON *next = b->child;
  for (const cJSON *part = a->child; part; part = part->next, next = next ? next->next : NULL) {
    const cJSON *other = part->string ? mote_json_member(b, part->string) : next;
    shared += likeness(part, other);
    parts += !other;
  }
  return parts > 0 ? shared / parts : 1;
}

static pairing start(mote_arena *arena, mote_children before, mote_children after) {
  return (pairing){before, after, mote_unpaired(arena, before.count),
                   mote_unpaired(arena, after.count)};
}

static bool are_free(const pairing *p, int i, int j) {
  return p->became[i] == MOTE_UNPAIRED && p->was[j] == MOTE_UNPAIRED;
}

static void pair(pairing *p, int i, int j) {
  p->became[i] = j;
  p->was[j] = i;
}

static bool pair_if_equal(pairing *p, int i, int j) {
  bool equal = are_free(p, i, j) && mote_value_equal(p->before.items[i], p->after.items[j]);
  if (equal) {
    pair(p, i, j);
  }
  return equal;
}

static void pair_all(pairing *p, bool (*belong_together)(const cJSON *a, const cJSON *b)) {
  for (int i = 0; i < p->before.count; i++) {
    for (int j = 0; j < p->after.count && p->became[i] == MOTE_UNPAIRED; j++) {
      if (are_free(p, i, j) && belong_together(p->before.items[i], p->after.items[j])) {
        pair(p, i, j);
      }
    }
  }
}

/* A group that has been put into another looks like it, but has not been renamed. */
static bool encloses(const cJSON *outer, const cJSON *inner) {
  return inner->string && mote_json_member(mote_json_member(outer, "emitters"), inner->string) &&
         !mote_json_member(mote_json_member(inner, "emitters"), inner->string);
}

static double score(const pairing *p, int i, int j) {
  const cJSON *a = p->before.items[i], *b = p->after.items[j];
  bool same_place = i == j && p->before.count == p->after.count;
  return are_free(p, i, j) && !encloses(a, b) && !encloses(b, a)
             ? likeness(a, b) + same_place * SAME_PLACE_BONUS
             : 0;
}

/* The index on the other side that scores best with `index`, if no other does as well. */
static int sole_best(const pairing *p, int index, bool forward, double least) {
  int best = MOTE_UNPAIRED;
  double top = 0;
  for (int other = 0; other < (forward ? p->after.count : p->before.count); other++) {
    double points = forward ? score(p, index, other) : score(p, other, index);
    if (points >= top) {
      best = points > top ? other : MOTE_UNPAIRED;
      top = points;
    }
  }
  return top >= least ? best : MOTE_UNPAIRED;
}

/* Pairs those that are each other's best match. Each pair may leave a clear best for others. */
static void pair_alike(pairing *p, double least) {
  for (bool found = true; found;) {
    found = false;
    for (int i = 0; i < p->before.count; i++) {
      int j = p->became[i] == MOTE_UNPAIRED ? sole_best(p, i, true, least) : MOTE_UNPAIRED;
      if (j != MOTE_UNPAIRED && sole_best(p, j, false, least) == i) {
        pair(p, i, j);
        found = true;
      }
    }
  }
}

/* A curve's keys may be dragged until nothing is left of them but their places between others. Of
 * objects, such as forces, only a lone one is known in that way. */
static void pair_between_neighbors(pairing *p) {
  for (int i = 0, length; i < p->before.count; i += length + 1) {
    int j = i ? p->became[i - 1] + 1 : 0;
    bool fits = true;
    for (length = 0; i + length < p->before.count && p->became[i + length] == MOTE_UNPAIRED;
         length++) {
      const cJSON *item = p->before.items[i + length];
      fits = fits && j + length < p->after.count && are_free(p, i + length, j + length) &&
             (!cJSON_IsObject(item) || (!length && !differ_in_kind(item, p->after.items[j])));
    }
    fits &= j + length == (i + length < p->before.count ? p->became[i + length] : p->after.count);
    for (int k = 0; fits && k < length; k++) {
      pair(p, i + k, j + k);
    }
  }
}

static bool have_one_key(const cJSON *a, const cJSON *b) { return !strcmp(a->string, b->string); }

static bool is_untouched(const cJSON *a, const cJSON *b) {
  return have_one_key(a, b) && mote_value_equal(a, b);
}

int *mote_pair_by_key(mote_arena *arena, mote_children before, mote_children after) {
  pairing p = start(arena, before, after);
  pair_all(&p, have_one_key);
  return p.became;
}

int *mote_pair_items(mote_arena *arena, mote_children before, mote_children after) {
  pairing p = start(arena, before, after);
  /* The ends go first, so that equal items keep their places. */
  for (int i = 0; i < before.count && i < after.count && pair_if_equal(&p, i, i);) {
    i++;
  }
  for (int i = before.count, j = after.count; i && j && pair_if_equal(&p, i - 1, j - 1);) {
    i--, j--;
  }
  pair_all(&p, mote_value_equal);
  pair_alike(&p, LEAST_LIKENESS);
  pair_between_neighbors(&p);
  return p.became;
}

/* Two emitters may trade names. Two vars or params that trade values have not. */
static bool may_trade_names(mote_children members) {
  for (int i = 0; i < members.count; i++) {
    const cJSON *member = members.items[i];
    if (!cJSON_IsObject(member) || mote_json_member(member, "default")) {
      return false;
    }
  }
  return true;
}

int *mote_pair_named(mote_arena *arena, mote_children before, mote_children after) {
  pairing p = start(arena, before, after);
  pair_all(&p, is_untouched);
  if (may_trade_names(before)) {
    pair_alike(&p, 1);
  }
  pair_all(&p, have_one_key);
  pair_alike(&p, LEAST_LIKENESS);
  return p.became;
}

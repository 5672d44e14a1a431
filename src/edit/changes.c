/* Lists of changes; see change.h. */
#include "edit/change.h"

#include "os/heap.h"

#include <stdlib.h>
#include <string.h>

static const char *copy_of(const char *text) { return text ? mote_heap_format("%s", text) : NULL; }

void mote_changes_add(mote_changes *changes, mote_change_kind kind, const char *pointer,
                      const char *value) {
  changes->items = mote_heap_grow(changes->items, changes->count, sizeof *changes->items);
  changes->items[changes->count++] = (mote_change){kind, copy_of(pointer), copy_of(value)};
}

void mote_changes_assign(mote_changes *to, const mote_changes *from) {
  mote_changes copy = {0};
  for (size_t i = 0; i < from->count; i++) {
    mote_changes_add(&copy, from->items[i].kind, from->items[i].pointer, from->items[i].value);
  }
  mote_changes_clear(to);
  *to = copy;
}

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

bool mote_changes_equal(const mote_changes *a, const mote_changes *b) {
  bool equal = a->count == b->count;
  for (size_t i = 0; equal && i < a->count; i++) {
    const mote_change *one = &a->items[i], *other = &b->items[i];
    equal = one->kind == other->kind && same_text(one->pointer, other->pointer) &&
            same_text(one->value, other->value);
  }
  return equal;
}

void mote_changes_clear(mote_changes *changes) {
  for (size_t i = 0; i < changes->count; i++) {
    free((char *)changes->items[i].pointer);
    free((char *)changes->items[i].value);
  }
  free(changes->items);
  *changes = (mote_changes){0};
}

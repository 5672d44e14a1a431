/* A world's memory. What is given back is kept for reuse, so a steady frame never allocates. */
#ifndef MOTE_SIM_RECYCLER_H
#define MOTE_SIM_RECYCLER_H

#include "base/memory.h"
#include "base/spinlock.h"

enum { MOTE_SIZE_CLASSES = 16 * 32 };

typedef struct mote_recycler {
  mote_allocator allocator;
  bool is_shared;               /* among threads for now, so the lock guards what follows it */
  char apart_from_the_lock[64]; /* which would keep taking the line above from other cores */
  mote_spinlock lock;
  size_t used, idle; /* bytes */
  void *spare[MOTE_SIZE_CLASSES];
} mote_recycler;

/* Aligned to a cache line and not zeroed; NULL when memory runs out. */
void *mote_recycler_take(mote_recycler *recycler, size_t size);
/* The same, but NULL if that would take the allocator. */
void *mote_recycler_reuse(mote_recycler *recycler, size_t size);
void mote_recycler_give(mote_recycler *recycler, void *memory, size_t size);
/* What a request of this size really occupies. */
size_t mote_recycler_cost(size_t size);
void mote_recycler_destroy(mote_recycler *recycler);

/* A growable array. A zeroed one is empty. */
typedef struct mote_array {
  void *items;
  size_t count;
  size_t bytes; /* held */
} mote_array;

bool mote_array_grow(mote_recycler *recycler, mote_array *array, size_t more, size_t item_size);
void mote_array_free(mote_recycler *recycler, mote_array *array);

/* Room for `more` items after the last, without counting them; NULL when memory runs out. */
static inline void *mote_array_reserve(mote_recycler *recycler, mote_array *array, size_t more,
                                       size_t item_size) {
  if ((!array->items || (array->count + more) * item_size > array->bytes) &&
      !mote_array_grow(recycler, array, more, item_size)) {
    return NULL;
  }
  return (char *)array->items + array->count * item_size;
}

static inline void *mote_array_push(mote_recycler *recycler, mote_array *array, size_t more,
                                    size_t item_size) {
  void *added = mote_array_reserve(recycler, array, more, item_size);
  array->count += added ? more : 0;
  return added;
}

#define MOTE_PUSH(recycler, array, type, more)                                                     \
  ((type *)mote_array_push(recycler, array, more, sizeof(type)))

#endif

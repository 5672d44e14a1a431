#include "sim/recycler.h"

#include <string.h>

enum { LINE = 64, CLASSES_PER_DOUBLING = 32, LARGEST_KEPT = 1 << 20, IDLE_ALLOWANCE = 8 << 20 };

/* Rounds a size up by at most 1/32. */
static size_t size_class(size_t *size) {
  size_t lines = (*size + LINE - 1) / LINE;
  size_t shift = 0;
  lines = lines ? lines - 1 : 0;
  while (lines >> shift >= 2 * CLASSES_PER_DOUBLING) {
    shift++;
  }
  *size = (((lines >> shift) + 1) << shift) * LINE;
  return shift * CLASSES_PER_DOUBLING + (lines >> shift);
}

size_t mote_recycler_cost(size_t size) {
  size_class(&size);
  return size + LINE;
}

/* The byte before aligned memory says how far it lies into the allocation. */
static void *allocate_aligned(mote_recycler *recycler, size_t size) {
  unsigned char *start = mote_allocate(&recycler->allocator, size + LINE);
  if (!start) {
    return NULL;
  }
  size_t padding = LINE - (uintptr_t)start % LINE;
  start[padding - 1] = (unsigned char)padding;
  return start + padding;
}

static void release_aligned(mote_recycler *recycler, unsigned char *memory, size_t size) {
  mote_release(&recycler->allocator, memory - memory[-1], size + LINE);
}

typedef struct spare {
  struct spare *next;
  size_t size;
} spare;

/* It is never held while the allocator is called, since that may wait for another thread. */
static void lock(mote_recycler *recycler) {
  if (recycler->is_shared) {
    mote_spinlock_acquire(&recycler->lock);
  }
}

static void unlock(mote_recycler *recycler) {
  if (recycler->is_shared) {
    mote_spinlock_release(&recycler->lock);
  }
}

void *mote_recycler_reuse(mote_recycler *recycler, size_t size) {
  if (size > LARGEST_KEPT) {
    return NULL;
  }
  size_t class_index = size_class(&size);
  lock(recycler);
  spare *memory = recycler->spare[class_index];
  if (memory) {
    recycler->spare[class_index] = memory->next;
    recycler->idle -= size;
    recycler->used += size;
  }
  unlock(recycler);
  return memory;
}

void *mote_recycler_take(mote_recycler *recycler, size_t size) {
  void *memory = mote_recycler_reuse(recycler, size);
  if (memory || size > SIZE_MAX / 2) {
    return memory;
  }
  size_class(&size);
  memory = allocate_aligned(recycler, size);
  lock(recycler);
  recycler->used += memory ? size : 0;
  unlock(recycler);
  return memory;
}

void mote_recycler_give(mote_recycler *recycler, void *memory, size_t size) {
  if (!memory) {
    return;
  }
  size_t class_index = size_class(&size);
  lock(recycler);
  recycler->used -= size;
  bool keeps = size <= LARGEST_KEPT && recycler->idle <= IDLE_ALLOWANCE + recycler->used / 8;
  if (keeps) {
    *(spare *)memory = (spare){recycler->spare[class_index], size};
    recycler->spare[class_index] = memory;
    recycler->idle += size;
  }
  unlock(recycler);
  if (!keeps) {
    release_aligned(recycler, memory, size);
  }
}

void mote_recycler_destroy(mote_recycler *recycler) {
  for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
    for (spare *memory = recycler->spare[i], *next; memory; memory = next) {
      next = memory->next;
      release_aligned(recycler, (unsigned char *)memory, memory->size);
    }
  }
}

bool mote_array_grow(mote_recycler *recycler, mote_array *array, size_t more, size_t item_size) {
  if (more + array->count > SIZE_MAX / 4 / item_size) {
    return false;
  }
  size_t needed = (array->count + more) * item_size;
  size_t bytes = needed + (needed < LARGEST_KEPT ? needed + LINE : needed / 4);
  void *items = mote_recycler_take(recycler, bytes);
  if (!items) {
    return false;
  }
  if (array->items) {
    memcpy(items, array->items, array->count * item_size);
  }
  mote_recycler_give(recycler, array->items, array->bytes);
  array->items = items;
  array->bytes = bytes;
  return true;
}

void mote_array_free(mote_recycler *recycler, mote_array *array) {
  mote_recycler_give(recycler, array->items, array->bytes);
  *array = (mote_array){0};
}

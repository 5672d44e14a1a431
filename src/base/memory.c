#include "base/memory.h"

#include "base/compiler.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CHUNK = 8192, LARGEST_SHARED_CHUNK = 1 << 20 };

struct mote_arena_chunk {
  struct mote_arena_chunk *next;
  size_t size, used;
  mote_most_aligned data[];
};

struct mote_arena_adopted {
  struct mote_arena_adopted *next;
  void *object;
  void (*destroy)(void *object);
};

void *mote_allocate(const mote_allocator *allocator, size_t size) {
  if (allocator && allocator->allocate) {
    return allocator->allocate(allocator->user, size);
  }
  return malloc(size ? size : 1);
}

void mote_release(const mote_allocator *allocator, void *memory, size_t size) {
  if (!allocator || !allocator->allocate) {
    free(memory);
  } else if (memory && allocator->release) {
    allocator->release(allocator->user, memory, size);
  }
}

static struct mote_arena_chunk *add_chunk(mote_arena *arena, size_t needed) {
  size_t size = arena->size < SMALLEST_CHUNK ? SMALLEST_CHUNK : arena->size;
  size = size > LARGEST_SHARED_CHUNK ? LARGEST_SHARED_CHUNK : size;
  size = size < needed ? needed : size;
  struct mote_arena_chunk *chunk = mote_allocate(&arena->allocator, sizeof *chunk + size);
  if (chunk) {
    chunk->next = arena->chunks;
    chunk->size = size;
    chunk->used = 0;
    arena->chunks = chunk;
    arena->size += size;
  }
  return chunk;
}

void *mote_arena_array(mote_arena *arena, size_t count, size_t item_size) {
  if (item_size && count > SIZE_MAX / 2 / item_size) {
    arena->failed = true;
    return NULL;
  }
  size_t size =
      (count * item_size + alignof(mote_most_aligned) - 1) & ~(alignof(mote_most_aligned) - 1);
  struct mote_arena_chunk *chunk = arena->chunks;
  if (!chunk || chunk->size - chunk->used < size) {
    chunk = add_chunk(arena, size);
  }
  if (!chunk) {
    arena->failed = true;
    return NULL;
  }
  void *memory = (char *)chunk->data + chunk->used;
  chunk->used += size;
  return memset(memory, 0, size);
}

char *mote_arena_text(mote_arena *arena, const char *text, size_t length) {
  char *copy = mote_arena_array(arena, length + 1, 1);
  if (copy && length) {
    memcpy(copy, text, length);
  }
  return copy;
}

void *mote_arena_grow(mote_arena *arena, void *items, size_t count, size_t *capacity,
                      size_t item_size) {
  if (count < *capacity) {
    return items;
  }
  size_t larger = count < 4 ? 8 : count * 2;
  void *copy = mote_arena_array(arena, larger, item_size);
  if (copy) {
    if (count) {
      memcpy(copy, items, count * item_size);
    }
    *capacity = larger;
  }
  return copy;
}

bool mote_arena_adopt(mote_arena *arena, void *object, void (*destroy)(void *object)) {
  struct mote_arena_adopted *adopted = MOTE_ARENA_NEW(arena, struct mote_arena_adopted, 1);
  if (!adopted) {
    destroy(object);
    return false;
  }
  *adopted = (struct mote_arena_adopted){arena->adopted, object, destroy};
  arena->adopted = adopted;
  return true;
}

void mote_arena_destroy(mote_arena *arena) {
  for (struct mote_arena_adopted *adopted = arena->adopted; adopted; adopted = adopted->next) {
    adopted->destroy(adopted->object);
  }
  mote_allocator allocator = arena->allocator;
  struct mote_arena_chunk *chunk = arena->chunks;
  *arena = (mote_arena){.allocator = allocator};
  while (chunk) {
    struct mote_arena_chunk *next = chunk->next;
    mote_release(&allocator, chunk, sizeof *chunk + chunk->size);
    chunk = next;
  }
}

void mote_copy_struct(void *to, size_t to_size, const void *from, size_t from_size) {
  memcpy(to, from, to_size < from_size ? to_size : from_size);
  memcpy(to, &to_size, sizeof to_size);
}

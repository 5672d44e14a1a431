/* Allocation through the host's hooks. Every function here may return NULL. */
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include "mote/mote.h"

#define MOTE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A NULL allocator is malloc and free. The memory is not zeroed. */
void *mote_allocate(const mote_allocator *allocator, size_t size);
void mote_release(const mote_allocator *allocator, void *memory, size_t size);

/* Memory that is all released at once. A zeroed arena is ready, and uses malloc. */
typedef struct mote_arena {
  mote_allocator allocator;
  struct mote_arena_chunk *chunks;
  struct mote_arena_adopted *adopted;
  size_t size; /* bytes held */
  bool failed; /* some allocation has failed */
} mote_arena;

/* Zeroed, and aligned for any type. */
void *mote_arena_array(mote_arena *arena, size_t count, size_t item_size);
#define MOTE_ARENA_NEW(arena, type, count) ((type *)mote_arena_array(arena, count, sizeof(type)))

char *mote_arena_text(mote_arena *arena, const char *text, size_t length);

/* Returns `items`, or a larger copy, with room for one more after `count`. */
void *mote_arena_grow(mote_arena *arena, void *items, size_t count, size_t *capacity,
                      size_t item_size);

/* Has the arena call destroy(object) when it is itself destroyed. If memory runs out, that happens
 * at once and the result is false. */
bool mote_arena_adopt(mote_arena *arena, void *object, void (*destroy)(void *object));

/* Safe even when the arena itself lives in its own memory. */
void mote_arena_destroy(mote_arena *arena);

/* Copies as much of a versioned public struct as both sides know. */
void mote_copy_struct(void *to, size_t to_size, const void *from, size_t from_size);

#endif

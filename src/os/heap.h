/* Memory for the commands' own small needs. Unlike the library, they end with a message when it
 * runs out, so none of these gives NULL. Release with free. */
#ifndef MOTE_OS_HEAP_H
#define MOTE_OS_HEAP_H

#include "base/text.h"

_Noreturn void mote_heap_exhausted(void);
void *mote_heap_array(size_t count, size_t item_size); /* zeroed */
/* Returns `items`, or a larger copy, with room for one more after `count`. */
void *mote_heap_grow(void *items, size_t count, size_t item_size);
char *mote_heap_format(const char *format, ...) MOTE_PRINTF(1, 2);
char *mote_heap_vformat(const char *format, va_list arguments) MOTE_PRINTF(1, 0);

/* For a world whose results are reported: with its own allocator it would skip births instead. */
mote_allocator mote_heap_allocator(void);

/* A list that owns its strings. Zeroed is empty. */
typedef struct mote_strings {
  char **items;
  size_t count;
} mote_strings;

void mote_strings_add(mote_strings *list, const char *text); /* copies */
void mote_strings_sort(mote_strings *list);
void mote_strings_clear(mote_strings *list);

#endif

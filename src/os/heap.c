#include "os/heap.h"

#include "os/interrupt.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void mote_heap_exhausted(void) {
  fputs("mote: error: out of memory\n", stderr);
  mote_interrupt_arrive(false, remove);
  fflush(stdout);
  _Exit(EXIT_FAILURE);
}

static void *required(void *memory) {
  if (!memory) {
    mote_heap_exhausted();
  }
  return memory;
}

void *mote_heap_array(size_t count, size_t item_size) {
  return required(calloc(count ? count : 1, item_size));
}

void *mote_heap_grow(void *items, size_t count, size_t item_size) {
  bool full = (count & (count - 1)) == 0;
  return full ? required(realloc(items, (count ? 2 * count : 1) * item_size)) : items;
}

static void *allocate(void *user, size_t size) {
  (void)user;
  return required(malloc(size ? size : 1));
}

static void release(void *user, void *memory, size_t size) {
  (void)user, (void)size;
  free(memory);
}

mote_allocator mote_heap_allocator(void) { return (mote_allocator){allocate, release, NULL}; }

char *mote_heap_vformat(const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  size_t size = length > 0 ? (size_t)length + 1 : 1;
  char *text = mote_heap_array(size, 1);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *mote_heap_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = mote_heap_vformat(format, arguments);
  va_end(arguments);
  return text;
}

void mote_strings_add(mote_strings *list, const char *text) {
  list->items = mote_heap_grow(list->items, list->count, sizeof *list->items);
  list->items[list->count++] = mote_heap_format("%s", text);
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void mote_strings_sort(mote_strings *list) {
  if (list->count > 1) {
    qsort(list->items, list->count, sizeof *list->items, compare_strings);
  }
}

void mote_strings_clear(mote_strings *list) {
  for (size_t i = 0; i < list->count; i++) {
    free(list->items[i]);
  }
  free(list->items);
  *list = (mote_strings){0};
}

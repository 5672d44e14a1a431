/* Linked into a copy of the add-on with --wrap, this counts the blocks that all of its code has
 * from malloc. It prints how many are left when Godot unloads it. */
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static long live, most;

static void *counted(void *block) {
  live += block != NULL;
  most = live > most ? live : most;
  return block;
}

void *__wrap_malloc(size_t size) { return counted(__real_malloc(size)); }

void *__wrap_calloc(size_t count, size_t size) { return counted(__real_calloc(count, size)); }

void *__wrap_realloc(void *block, size_t size) {
  return block ? __real_realloc(block, size) : __wrap_malloc(size);
}

void __wrap_free(void *block) {
  live -= block != NULL;
  __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

__attribute__((destructor)) static void report(void) {
  printf("blocks: %ld left of %ld\n", live, most);
}

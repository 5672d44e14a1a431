#include "json/fix.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EDITS = 512 };

typedef struct edits {
  mote_fix items[MOST_EDITS];
  size_t count;
} edits;

/* Edits that merely touch also wait, since their order would be a guess. */
static bool accept(edits *accepted, const mote_fix *fix, size_t length) {
  size_t count = accepted->count;
  for (; fix; fix = fix->next) {
    if (count == MOST_EDITS || fix->start > fix->end || fix->end > length) {
      return false;
    }
    for (size_t i = 0; i < accepted->count; i++) {
      if (fix->start <= accepted->items[i].end && accepted->items[i].start <= fix->end) {
        return false;
      }
    }
    accepted->items[count++] = *fix;
  }
  accepted->count = count;
  return true;
}

static int compare_edits(const void *a, const void *b) {
  const mote_fix *left = a, *right = b;
  if (left->start != right->start) {
    return left->start < right->start ? -1 : 1;
  }
  return (left->end > right->end) - (left->end < right->end);
}

size_t mote_json_fix(const mote_source *source, const mote_entry *const *entries, size_t count,
                     mote_text *out) {
  edits accepted = {.count = 0};
  size_t cured = 0;
  for (size_t i = 0; i < count; i++) {
    const mote_entry *entry = entries[i];
    if (entry->fix && strcmp(entry->diagnostic.file, source->path) == 0 &&
        accept(&accepted, entry->fix, source->length)) {
      cured++;
    }
  }
  if (!cured || source->damaged) {
    return 0;
  }
  qsort(accepted.items, accepted.count, sizeof(mote_fix), compare_edits);
  mote_text text = {.allocator = out->allocator};
  size_t copied = 0;
  for (size_t i = 0; i < accepted.count; i++) {
    const mote_fix *fix = &accepted.items[i];
    mote_text_add_bytes(&text, source->text + copied,
                        fix->start > copied ? fix->start - copied : 0);
    mote_text_add(&text, fix->replacement);
    copied = fix->end;
  }
  mote_text_add_bytes(&text, source->text + copied, source->length - copied);
  mote_source_encode(source, text.data, text.length, out);
  out->failed |= text.failed;
  mote_text_destroy(&text);
  return out->failed ? 0 : cured;
}

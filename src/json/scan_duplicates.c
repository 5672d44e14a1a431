/* Finds the keys that an object has twice, which cJSON would accept. */
#include "json/scanner.h"

#include <stdlib.h>
#include <string.h>

/* By key; of equal keys, the one to keep comes first. */
static int compare_members(const void *a, const void *b) {
  const mote_json_node *left = *(const mote_json_node *const *)a;
  const mote_json_node *right = *(const mote_json_node *const *)b;
  int order = strcmp(left->key, right->key);
  order = order ? order : right->trust - left->trust;
  return order ? order : left->key_start < right->key_start ? -1 : 1;
}

static void drop_duplicate(mote_json_scanner *scanner, mote_json_node *again,
                           const mote_json_node *first) {
  if (again->trust == MOTE_JSON_SOUND) {
    scanner->node = again;
    mote_entry *entry = mote_scan_report(scanner, MOTE_CODE_DUPLICATE_KEY, again->key_start,
                                         again->key_end, "duplicate key \"%s\"", again->key);
    mote_entry_help(entry, "keep one of the two");
    mote_entry_note(entry, mote_scan_span(scanner, first->key_start, first->key_end),
                    "it is first set here");
  }
  again->trust = MOTE_JSON_UNREAD;
}

void mote_scan_drop_duplicates(mote_json_scanner *scanner, const mote_json_node *object,
                               size_t most) {
  typedef mote_json_node *member;
  member few[32];
  member *members = most <= MOTE_COUNT_OF(few) ? few : MOTE_ARENA_NEW(scanner->arena, member, most);
  if (!members) {
    return;
  }
  size_t count = 0;
  for (member node = object->child; node; node = node->next) {
    if (node->trust != MOTE_JSON_UNREAD) {
      members[count++] = node;
    }
  }
  qsort(members, count, sizeof(member), compare_members);
  for (size_t i = 1, first = 0; i < count; i++) {
    if (strcmp(members[i]->key, members[first]->key) == 0) {
      drop_duplicate(scanner, members[i], members[first]);
    } else {
      first = i;
    }
  }
}

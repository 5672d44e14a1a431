#include "json/links.h"

typedef struct json_link {
  const cJSON *item;
  const mote_json_node *node;
} json_link;

/* Open addressing, at most two thirds full. */
struct mote_json_links {
  size_t size;
  json_link slots[];
};

mote_json_links *mote_json_links_create(mote_arena *arena, size_t count) {
  size_t size = count + count / 2 + 1;
  mote_json_links *links = mote_arena_array(arena, 1, sizeof *links + size * sizeof(json_link));
  if (links) {
    links->size = size;
  }
  return links;
}

/* The item's slot, or the empty one where it would go. */
static size_t slot_of(const mote_json_links *links, const cJSON *item) {
  uint64_t hash = (uint64_t)(uintptr_t)item * 0x9e3779b97f4a7c15u;
  hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
  size_t slot = (size_t)((hash >> 32) * links->size >> 32);
  while (links->slots[slot].item && links->slots[slot].item != item) {
    slot = slot + 1 < links->size ? slot + 1 : 0;
  }
  return slot;
}

void mote_json_links_add(mote_json_links *links, const cJSON *item, const mote_json_node *node) {
  links->slots[slot_of(links, item)] = (json_link){item, node};
}

const mote_json_node *mote_json_links_find(const mote_json_links *links, const cJSON *item) {
  return links ? links->slots[slot_of(links, item)].node : NULL;
}

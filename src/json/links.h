/* The table that leads from a cJSON item, by its address, to its place. */
#ifndef MOTE_JSON_LINKS_H
#define MOTE_JSON_LINKS_H

#include "json/outline.h"

typedef struct mote_json_links mote_json_links;

/* With room for `count` items. NULL when memory runs out. */
mote_json_links *mote_json_links_create(mote_arena *arena, size_t count);
void mote_json_links_add(mote_json_links *links, const cJSON *item, const mote_json_node *node);
/* NULL if the item was never added. Either argument may be NULL. */
const mote_json_node *mote_json_links_find(const mote_json_links *links, const cJSON *item);

#endif

#include "edit/nodes.h"

#include "edit/values.h"
#include "os/heap.h"

#include <string.h>

const char *const mote_event_lists[MOTE_TRIGGER_COUNT] = {[MOTE_ON_BIRTH] = "on_birth",
                                                          [MOTE_ON_DEATH] = "on_death",
                                                          [MOTE_ON_COLLISION] = "on_collision",
                                                          [MOTE_WHILE_ALIVE] = "while_alive",
                                                          [MOTE_CARRYING] = "carry"};

int mote_node_find(const mote_effect *effect, const char *path) {
  for (int node = 0; node < effect->node_count; node++) {
    if (strcmp(effect->nodes[node].path, path) == 0) {
      return node;
    }
  }
  return -1;
}

bool mote_node_is_within(const mote_effect *effect, int node, int outer) {
  return node >= outer && node < effect->nodes[outer].end;
}

int mote_node_next(const mote_effect *effect, int node) {
  const mote_node *own = &effect->nodes[node];
  return node > 0 && own->end < effect->nodes[own->parent].end ? own->end : -1;
}

bool mote_node_is_own(const mote_document *document, int node) {
  const mote_item *item = document->node_items[node];
  return !item->replaced && !mote_item_is_inherited(item);
}

const char *mote_node_path_join(mote_arena *arena, const char *group, const char *name) {
  return mote_keep_format(arena, "%s%s%s", group, *group ? "/" : "", name);
}

const char *mote_node_path_from(const char *group, const char *path) {
  size_t length = strlen(group);
  return !length                                                    ? path
         : strncmp(path, group, length) == 0 && path[length] == '/' ? path + length + 1
                                                                    : NULL;
}

const char *mote_node_key_path(mote_arena *arena, const char *path, const char *key) {
  mote_text text = {0};
  for (size_t length; *path; path += length + (path[length] == '/')) {
    length = strcspn(path, "/");
    mote_item_path_add(&text, "emitters");
    mote_item_path_add(&text, mote_keep_format(arena, "%.*s", (int)length, path));
  }
  mote_text_printf(&text, "%s%s", text.length && *key ? "/" : "", key);
  return mote_keep(arena, &text);
}

mote_starts mote_starts_of(mote_arena *arena, const mote_document *document) {
  const mote_effect *effect = document->effect;
  mote_starts starts = {0};
  size_t capacity = 0;
  for (int e = 0; e < effect->emitter_count; e++) {
    const mote_emitter *emitter = &effect->emitters[e];
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      const char *key = mote_event_lists[trigger];
      const mote_item *list = mote_item_get(document->node_items[emitter->node], key);
      for (int i = 0; i < emitter->reactions[trigger].count; i++) {
        const mote_reaction *reaction = &emitter->reactions[trigger].items[i];
        bool plays = reaction->played >= 0;
        starts.items =
            mote_arena_grow(arena, starts.items, starts.count, &capacity, sizeof *starts.items);
        if (!starts.items) {
          mote_heap_exhausted();
        }
        starts.items[starts.count++] = (mote_start){
            emitter->node, plays ? reaction->played : effect->emitters[reaction->target].node,
            mote_item_get(list->children[i], plays ? "play" : "emit"), key, i};
      }
    }
  }
  return starts;
}

#include "edit/layers.h"

#include "edit/override.h"
#include "edit/values.h"

#include <string.h>

bool mote_entry_is_free(const mote_item *entry) {
  return !mote_item_is_inherited(entry) && !entry->replaced && entry->kind != MOTE_ITEM_NULL;
}

int mote_layers_reach(const mote_item *layers, int from, int to) {
  int step = to > from ? 1 : -1, at = from;
  while (at != to && at + step >= 0 && at + step < layers->count &&
         mote_entry_is_free(layers->children[from]) &&
         mote_entry_is_free(layers->children[at + step])) {
    at += step;
  }
  return at;
}

void mote_layers_move(mote_changes *changes, const mote_item *layers, const char *path, int from,
                      int to) {
  to = mote_layers_reach(layers, from, to);
  for (int at = from; at != to;) {
    at += to > from ? 1 : -1;
    mote_changes_add(changes, MOTE_CHANGE_SWAP, path, layers->children[at]->key);
  }
}

/* The middle of a square, whatever an inherited texture says. */
static const char WHITE[] =
    "{ \"file\": \"builtin:square\", \"files\": null, \"grid\": null, \"alpha\": null, \"repeat\": "
    "0, \"offset\": [0.5, 0.5], \"scroll\": null, \"angle\": null, \"mapping\": null }";

/* A copy of the open file's text, being changed. No change depends on another. */
typedef struct variant {
  const mote_document *document;
  mote_arena arena;
  mote_text text;
  bool failed;
} variant;

static void set(variant *v, const mote_item *owner, const char *key, const char *json) {
  const char *path = mote_key_path(&v->arena, mote_item_path(&v->arena, owner), key);
  mote_change change = {MOTE_CHANGE_SET, path, json};
  change = mote_override_resolve(&v->arena, v->document, &change);
  v->failed = v->failed || mote_change_apply(&change, &v->text);
}

static void clear(variant *v, const mote_item *owner, const char *const *keys) {
  for (; *keys; keys++) {
    if (mote_item_get(owner, *keys)) {
      set(v, owner, *keys, "null");
    }
  }
}

/* `chosen` is NULL for the texture. Warps stay, since they are part of where it is read. */
static void silence_others(variant *v, const mote_item *layers, const mote_item *chosen) {
  bool past = false;
  for (int i = 0; layers && i < layers->count; i++) {
    const mote_item *layer = layers->children[i];
    if (layer == chosen) {
      set(v, layer, "use", "\"multiply\"");
      clear(v, layer, (const char *const[]){"strength", NULL});
      past = true;
    } else if (layer->kind != MOTE_ITEM_NULL &&
               (past || !mote_item_is_word(mote_item_get(layer, "use"), "warp"))) {
      set(v, layer, "use", "\"none\"");
    }
  }
}

static void isolate(variant *v, const mote_key_place *place, const mote_item *chosen) {
  static const char *const effects[] = {"gradient_map", "dissolve", "rim",       "contact",
                                        "color",        "alpha",    "intensity", NULL};
  static const char *const tints[] = {"color",
                                      "color_over_life",
                                      "intensity",
                                      "intensity_over_life",
                                      "erosion_over_life",
                                      "additive_over_life",
                                      "blend",
                                      "lit",
                                      "distortion",
                                      NULL};
  const mote_item *node = place->node;
  bool of_trail = mote_starts_with(place->rest, "trail/");
  const mote_item *strip = mote_item_get(node, of_trail ? "trail" : "beam");
  silence_others(v, mote_item_get(place->material, "layers"), chosen);
  clear(v, place->material, effects);
  clear(v, node, tints);
  clear(v, strip, (const char *const[]){"color_over_length", NULL});
  if (chosen) {
    set(v, strip ? strip : node, "texture", WHITE);
  }
  if (chosen && !of_trail) {
    clear(v, node, (const char *const[]){"flipbook", NULL});
  }
}

mote_effect *mote_layer_alone(const mote_document *document, const char *path,
                              const mote_load_options *options) {
  mote_key_place place = mote_key_place_at(document, path);
  const mote_item *chosen = mote_key_place_entry(&place, mote_item_get(place.material, "layers"));
  if (!place.material || !mote_key_place_layer(&place)) {
    return NULL;
  }
  const mote_source *source = document->json.source;
  variant v = {.document = document};
  mote_text_add_bytes(&v.text, source->text, source->length);
  isolate(&v, &place, chosen);
  mote_effect *effect =
      v.failed ? NULL
               : mote_effect_load_memory(v.text.data, v.text.length, source->path, options, NULL);
  mote_text_destroy(&v.text);
  mote_arena_destroy(&v.arena);
  return effect;
}

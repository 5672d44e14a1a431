#include "edit/key_place.h"

#include <string.h>

mote_key_place mote_key_place_at(const mote_document *document, const char *path) {
  mote_key_place place = {document, path, path, .node = document->root};
  for (const char *rest = path; mote_starts_with(rest, "emitters/");) {
    const mote_item *child = mote_item_step(mote_item_step(place.node, &rest), &rest);
    if (!child) {
      break;
    }
    place.node = child;
    place.rest = rest;
  }
  bool of_trail = mote_starts_with(place.rest, "trail/");
  const mote_item *owner = mote_item_get(place.node, of_trail ? "trail" : "beam");
  place.material = mote_item_get(owner, "material");
  if (!place.material && !of_trail) {
    place.material = mote_item_get(place.node, "material");
  }
  const mote_effect *effect = document->effect;
  for (int i = 0; effect && i < effect->emitter_count && !place.emitter; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    if (document->node_items[emitter->node] == place.node) {
      place.emitter = emitter;
      place.surface = of_trail && emitter->trail ? &emitter->trail->surface : &emitter->surface;
    }
  }
  return place;
}

const mote_item *mote_key_place_entry(const mote_key_place *place, const mote_item *within) {
  const char *rest = place->rest;
  const mote_item *item = place->node;
  while (item && item != within) {
    item = mote_item_step(item, &rest);
  }
  return mote_item_step(item, &rest);
}

const mote_layer *mote_key_place_layer(const mote_key_place *place) {
  const mote_surface *surface = place->surface;
  if (!surface || !strstr(place->rest, "material/layers/")) {
    return surface ? surface->layers : NULL;
  }
  const mote_item *entry = mote_key_place_entry(place, mote_item_get(place->material, "layers"));
  for (int i = 1; entry && i < surface->layer_count; i++) {
    if (strcmp(surface->layers[i].name, entry->key) == 0) {
      return &surface->layers[i];
    }
  }
  return NULL;
}

const mote_texture *mote_key_place_texture(const mote_key_place *place) {
  const mote_layer *layer = mote_key_place_layer(place);
  if (layer || !place->surface || strstr(place->rest, "material/layers/")) {
    return layer ? layer->sampler.texture : NULL;
  }
  return place->surface->material.texture;
}

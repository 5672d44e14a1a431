/* The public functions that load an effect and ask what it holds. */
#include "effect/effect.h"

#include "effect/document.h"
#include "effect/load/read.h"

#include <string.h>

void mote_load_options_init(mote_load_options *options, size_t struct_size) {
  /* A program whose options have a `mesh_size` knows at least 1.1's mote_mesh, which ends here. */
  mote_load_options defaults = {.mesh_size = offsetof(mote_mesh, warning_count) + sizeof(size_t)};
  mote_copy_struct(options, struct_size, &defaults, sizeof defaults);
}

static mote_effect *take_effect(mote_document *document, mote_report **report) {
  mote_effect *effect = document ? mote_effect_retain(document->effect) : NULL;
  if (report) {
    *report = document ? document->report : NULL;
  }
  if (report && document) {
    document->report = NULL;
  }
  mote_document_destroy(document);
  return effect;
}

mote_effect *mote_effect_load(const char *path, const mote_load_options *options,
                              mote_report **report) {
  return take_effect(mote_document_load(path, options), report);
}

mote_effect *mote_effect_load_memory(const void *text, size_t size, const char *path,
                                     const mote_load_options *options, mote_report **report) {
  return take_effect(mote_document_load_memory(text, size, path, options), report);
}

mote_effect *mote_effect_retain(mote_effect *effect) {
  if (effect) {
    atomic_fetch_add_explicit(effect->references, 1, memory_order_relaxed);
  }
  return effect;
}

void mote_effect_release(mote_effect *effect) {
  if (effect && atomic_fetch_sub_explicit(effect->references, 1, memory_order_acq_rel) == 1) {
    mote_release_assets(effect);
    mote_arena_destroy(&effect->arena);
  }
}

mote_effect *mote_effect_borrow(mote_arena *arena, const mote_effect *effect) {
  mote_effect *copy = MOTE_ARENA_NEW(arena, mote_effect, 1);
  atomic_int *references = MOTE_ARENA_NEW(arena, atomic_int, 1);
  if (!copy || !references) {
    return NULL;
  }
  atomic_init(references, 1);
  *copy = *effect;
  copy->references = references;
  copy->arena = (mote_arena){0};
  copy->assets = NULL;
  return copy;
}

const char *mote_effect_name(const mote_effect *effect) { return effect ? effect->name : NULL; }

const char *mote_effect_description(const mote_effect *effect) {
  return effect ? effect->description : NULL;
}

int mote_effect_param_count(const mote_effect *effect) { return effect ? effect->param_count : 0; }

const mote_param *mote_effect_param(const mote_effect *effect, int index) {
  return index >= 0 && index < mote_effect_param_count(effect) ? &effect->params[index] : NULL;
}

int mote_effect_texture_count(const mote_effect *effect) {
  return effect ? effect->texture_count : 0;
}

const mote_texture *mote_effect_texture(const mote_effect *effect, int index) {
  return index >= 0 && index < mote_effect_texture_count(effect) ? effect->textures[index] : NULL;
}

int mote_effect_sound_count(const mote_effect *effect) { return effect ? effect->sound_count : 0; }

const char *mote_effect_sound_path(const mote_effect *effect, int index) {
  return index >= 0 && index < mote_effect_sound_count(effect) ? effect->sounds[index].path : NULL;
}

const mote_sound *mote_effect_sound(const mote_effect *effect, int index) {
  return index >= 0 && index < mote_effect_sound_count(effect) ? effect->sounds[index].sound : NULL;
}

int mote_effect_material_count(const mote_effect *effect) {
  return effect ? effect->material_count : 0;
}

const mote_material *mote_effect_material(const mote_effect *effect, int index) {
  return index >= 0 && index < mote_effect_material_count(effect) ? effect->materials[index] : NULL;
}

void mote_material_read_numbers(mote_material *material, const mote_emitter *emitter,
                                const mote_uniforms *uniforms) {
  material->pivot[0] = (float)mote_value_uniform(&emitter->pivot.part[0], uniforms);
  material->pivot[1] = (float)mote_value_uniform(&emitter->pivot.part[1], uniforms);
  material->stretch = (float)mote_value_uniform(&emitter->stretch, uniforms);
  material->softness = (float)mote_value_uniform(&emitter->softness, uniforms);
  material->near_fade = (float)mote_value_uniform(&emitter->near_fade, uniforms);
  material->depth_offset = (float)mote_value_uniform(&emitter->depth_offset, uniforms);
  material->lit = (float)mote_value_uniform(&emitter->lit, uniforms);
  material->distortion = (float)mote_value_uniform(&emitter->distortion, uniforms);
}

int mote_effect_emitter_count(const mote_effect *effect) {
  return effect ? effect->emitter_count : 0;
}

const char *mote_effect_emitter_path(const mote_effect *effect, int emitter) {
  if (emitter < 0 || emitter >= mote_effect_emitter_count(effect)) {
    return NULL;
  }
  return effect->nodes[effect->emitters[emitter].node].path;
}

int mote_effect_find_emitter(const mote_effect *effect, const char *path) {
  for (int i = 0; path && i < mote_effect_emitter_count(effect); i++) {
    if (strcmp(mote_effect_emitter_path(effect, i), path) == 0) {
      return i;
    }
  }
  return -1;
}

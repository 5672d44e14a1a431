#include "lint/draw_cost.h"

#include "effect/expr/program.h"
#include "effect/expr/shader.h"
#include "lint/linter.h"

#define BYTES_A_PIXEL (4 * 4.0 / 3) /* with mipmaps */
#define MIB (1024.0 * 1024.0)

enum { HAZE_SAMPLES = 4 }; /* to find the slope of the lens */

double mote_triangles_each(const mote_material *material) {
  if (material->kind != MOTE_BATCH_MESHES) {
    return material->kind == MOTE_BATCH_STRIP ? 1 : 2;
  }
  double triangles = material->mesh ? (double)material->mesh->index_count / 3 : 0;
  return material->sides == MOTE_SIDES_BOTH ? 2 * triangles : triangles;
}

static bool is_mirrored(const mote_batch *batch, size_t index) {
  const mote_sprite *item = (const void *)((const char *)batch->items + index * batch->item_stride);
  return signbit(item->width) != 0;
}

/* Where faces are culled, each run of mirrored meshes is a call of its own. */
size_t mote_batch_draw_calls(const mote_batch *batch) {
  bool culled = batch->kind == MOTE_BATCH_MESHES && batch->material->sides != MOTE_SIDES_ANY;
  size_t calls = batch->count > 0;
  for (size_t i = 1; culled && i < batch->count; i++) {
    calls += is_mirrored(batch, i) != is_mirrored(batch, i - 1);
  }
  return calls;
}

static double reads_of(const mote_emitter *emitter, const mote_material *material) {
  bool blends = material->frame_blend && material->frame_count > 1;
  int reads = material->shader ? 0 : 1 + blends;
  const mote_shader_function *pixel =
      material->shader ? &mote_shader_code_of(material->shader)->pixel : NULL;
  for (int i = 0; pixel && i < pixel->step_count; i++) {
    if (pixel->steps[i].op == MOTE_OP_READ) {
      reads += pixel->steps[i].index & MOTE_READ_BLENDED ? 2 : 1;
    }
  }
  bool hazy = material == &emitter->surface.material && !mote_value_is(&emitter->distortion, 0);
  bool soft = !mote_value_is(&emitter->softness, 0) || (pixel && material->shader->reads_gap);
  return (hazy ? HAZE_SAMPLES * reads + 1 : reads) + soft;
}

/* The textures and meshes' images that have been counted. */
typedef struct tally {
  mote_texture_cost cost;
  uint64_t *seen;
  size_t count;
} tally;

static void add_images(tally *t, uint64_t id, const mote_image *const *images, int count) {
  for (size_t i = 0; i < t->count; i++) {
    if (t->seen[i] == id) {
      return;
    }
  }
  t->seen[t->count++] = id;
  for (int i = 0; images && i < count; i++) {
    t->cost.size = fmax(t->cost.size, fmax(images[i]->width, images[i]->height));
    t->cost.memory += (double)images[i]->width * images[i]->height * BYTES_A_PIXEL / MIB;
  }
}

static void add_material(tally *t, const mote_emitter *emitter, const mote_material *material) {
  const mote_shader *shader = material->shader;
  const mote_image *own = material->mesh ? material->mesh->image : NULL;
  for (int i = 0; i < (shader ? shader->sampler_count : 1); i++) {
    if (shader && !shader->samplers[i]) {
      continue;
    }
    const mote_texture *texture = shader ? shader->samplers[i]->texture : material->texture;
    if (texture) {
      add_images(t, texture->id, texture->images, texture->image_count);
    } else if (own) {
      add_images(t, own->content_id, &own, 1);
    }
  }
  t->cost.reads = fmax(t->cost.reads, reads_of(emitter, material));
}

mote_texture_cost mote_texture_cost_of(mote_arena *arena, const mote_effect *effect, int emitter) {
  size_t emitters = emitter == MOTE_ALL_EMITTERS ? (size_t)effect->emitter_count : 1;
  tally t = {.seen = MOTE_ARENA_NEW(arena, uint64_t,
                                    emitters * MOTE_MOST_DRAWN * MOTE_MAX_SHADER_SAMPLERS)};
  for (int i = 0; t.seen && i < effect->emitter_count; i++) {
    const mote_emitter *each = &effect->emitters[i];
    if ((emitter == MOTE_ALL_EMITTERS || emitter == i) && !mote_lint_is_off(effect, each->node)) {
      add_material(&t, each, &each->surface.material);
      if (each->trail) {
        add_material(&t, each, &each->trail->surface.material);
      }
    }
  }
  return t.cost;
}

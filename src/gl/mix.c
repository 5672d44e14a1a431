#include "gl/mix.h"

/* The shader does more for each pixel, which a few draw calls are not worth. */
enum { FEWEST_BATCHES = 24 };

bool mote_gl_may_mix(const mote_material *material) {
  return material->kind == MOTE_BATCH_SPRITES && !material->shader && material->distortion == 0 &&
         material->sides == MOTE_SIDES_ANY &&
         (material->blend == MOTE_BLEND_ALPHA || material->blend == MOTE_BLEND_ADDITIVE);
}

/* Light and soft edges cost too much to give to parts that have none. */
static bool go_together(const mote_material *a, const mote_material *b) {
  return mote_gl_may_mix(b) && (a->lit > 0) == (b->lit > 0) &&
         (a->softness > 0) == (b->softness > 0);
}

static int box_count(const mote_texture *texture) {
  int64_t frames = texture ? (int64_t)texture->image_count * texture->columns * texture->rows : 1;
  return frames < MOTE_TRIM_BOXES ? (int)frames : MOTE_TRIM_BOXES;
}

static bool same_texture(const mote_texture *a, const mote_texture *b) {
  return a && b ? a->id == b->id : a == b;
}

/* False if there is no room for its texture. */
static bool add_part(mote_gl_mix *mix, const mote_batch *batch) {
  const mote_texture *texture = batch->material->texture;
  int slot = 0, boxes = box_count(texture);
  for (; slot < mix->texture_count && !same_texture(mix->textures[slot], texture); slot++) {
    boxes += box_count(mix->textures[slot]);
  }
  if (slot == mix->texture_count) {
    if (slot == MOTE_MIX_TEXTURES || boxes > MOTE_MIX_BOXES) {
      return false;
    }
    mix->textures[mix->texture_count++] = texture;
  }
  mix->slots[mix->count] = slot;
  mix->parts[mix->count++] = batch;
  return true;
}

mote_gl_mix mote_gl_mix_from(const mote_world *world, const mote_gl_pass *pass, size_t first) {
  mote_gl_mix mix = {.whole = *mote_world_batch(world, first)};
  add_part(&mix, mote_world_batch(world, first));
  bool mixes = pass->mixes && mote_gl_may_mix(mix.whole.material) &&
               mote_world_batch_count(world) >= FEWEST_BATCHES;
  while (mixes && mix.count < MOTE_MIX_PARTS) {
    const mote_batch *next = mote_world_batch(world, first + (size_t)mix.count);
    if (!next || !go_together(mix.whole.material, next->material) || !add_part(&mix, next)) {
      break;
    }
    mix.whole.count += next->count;
    mix.whole.extras = next->extras ? next->extras : mix.whole.extras;
  }
  return mix;
}

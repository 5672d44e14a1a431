/* Where a surface's texture and layers are read. */
#include "effect/load/surface.h"

#include "base/builtins.h"
#include "base/hash.h"

#include <string.h>

typedef struct point {
  const mote_expr *u, *v;
} point;

bool mote_texture_is_placed(const mote_item *texture) {
  for (size_t i = 0; i < mote_texture_table.field_count; i++) {
    const mote_field *field = &mote_texture_table.fields[i];
    if (field->when == MOTE_WHEN_PIXEL && mote_item_get(texture, field->key)) {
      return true;
    }
  }
  return false;
}

mote_surface_keys mote_surface_texture_keys(mote_surface_builder *s, int index) {
  const mote_item *item = s->textures[index].item;
  uint32_t salt = mote_hash_text(s->salt, index ? "material/layers/" : "texture");
  return (mote_surface_keys){s, index ? &mote_layer_table : &mote_texture_table,
                             mote_item_is(item, MOTE_ITEM_OBJECT) ? item : NULL, -1,
                             index ? mote_hash_text(salt, item->key) : salt};
}

static bool is_pattern(const mote_texture *texture) {
#define PATH_OF(name, ...) MOTE_BUILTIN_PREFIX #name,
  static const char *const patterns[] = {MOTE_BUILTIN_PATTERNS(PATH_OF)};
  for (size_t i = 0; texture && i < MOTE_COUNT_OF(patterns); i++) {
    if (strcmp(texture->paths[0], patterns[i]) == 0) {
      return true;
    }
  }
  return false;
}

/* A little colour may come of compressing a grey picture. */
static bool is_colored(const mote_texture *texture) {
  const mote_image *image = texture && texture->images ? texture->images[0] : NULL;
  size_t size = image && image->pixels ? (size_t)image->width * (size_t)image->height * 4 : 0;
  for (size_t i = 0; i < size; i += 4) {
    int difference = image->pixels[i] - image->pixels[i + 1];
    if (image->pixels[i + 3] && (difference > 16 || difference < -16)) {
      return true;
    }
  }
  return false;
}

static bool differs(const mote_expr *node, double usual) {
  double value = 0;
  return node && (!mote_expr_is_constant(node, &value) || value != usual);
}

/* Whether `x * repeat + offset` may pass a whole number as x goes from 0 to 1. */
static bool passes_edge(const mote_expr *repeat, const mote_expr *offset) {
  double length = 0, start = 0;
  if (!repeat || !offset || !mote_expr_is_constant(repeat, &length) ||
      !mote_expr_is_constant(offset, &start)) {
    return true;
  }
  return floor(fmin(start, start + length)) + 1 < fmax(start, start + length);
}

/* Overrides the defaults that `wrap` holds. */
static void read_wrap(const mote_surface_keys *keys, mote_wrap wrap[2]) {
  mote_loader *loader = keys->s->loader;
  const mote_field *field = mote_table_find(keys->table, "wrap", -1);
  const mote_item *item = mote_item_get(keys->item, "wrap");
  if (mote_item_is(item, MOTE_ITEM_LIST) && item->count != 2) {
    mote_reading reading = mote_reading_of(loader, field);
    mote_report_wrong_type(&reading, item, "a word, or one for u and one for v");
  } else if (mote_item_is(item, MOTE_ITEM_LIST)) {
    wrap[0] = mote_read_word(loader, field, item->children[0]);
    wrap[1] = mote_read_word(loader, field, item->children[1]);
  } else if (item) {
    wrap[0] = wrap[1] = mote_read_word(loader, field, item);
  }
}

/* How an axis wraps when no key of the texture has a say. */
static mote_wrap usual_wrap(const mote_surface_builder *s, int index, mote_mapping mapping,
                            int axis) {
  const mote_material *material = &s->surface->material;
  if (mapping != MOTE_MAPPING_SURFACE) {
    bool ends = mapping == MOTE_MAPPING_POLAR && axis == 1;
    return ends && !is_pattern(s->layers[index].sampler.texture) ? MOTE_WRAP_CLAMP
                                                                 : MOTE_WRAP_REPEAT;
  }
  if (is_pattern(s->layers[index].sampler.texture) ||
      (index == 0 && axis == 1 && material->repeat)) {
    return MOTE_WRAP_REPEAT;
  }
  return material->mesh ? material->mesh->wrap[axis] : MOTE_WRAP_CLAMP;
}

static const mote_expr *strip_tiles(const mote_surface_builder *s) {
  return mote_expr_leaf(s->builder, MOTE_OP_VALUE, MOTE_STRIP_TILES, MOTE_READS_SURFACE);
}

/* On a strip, a texture that repeats along v is laid at the length of `tile`. */
static point mapped(mote_surface_builder *s, int index, mote_mapping mapping) {
  mote_expr_builder *builder = s->builder;
  if (mapping == MOTE_MAPPING_WORLD) {
    return (point){mote_expr_surface(builder, MOTE_SURFACE_WORLD_X),
                   mote_expr_surface(builder, MOTE_SURFACE_WORLD_Z)};
  }
  if (mapping == MOTE_MAPPING_SCREEN) {
    return (point){mote_expr_surface(builder, MOTE_SURFACE_SCREEN_X),
                   mote_expr_surface(builder, MOTE_SURFACE_SCREEN_Y)};
  }
  if (mapping == MOTE_MAPPING_POLAR || s->surface->material.kind != MOTE_BATCH_STRIP) {
    return (point){s->u, s->v};
  }
  const mote_expr *tiles = strip_tiles(s), *flip = s->flips[1], *v = s->v;
  const mote_expr *tiled =
      mote_expr_constant(builder, !index || s->layers[index].sampler.wrap[1] != MOTE_WRAP_CLAMP);
  return (point){s->u,
                 MOTE_FORMULA(s, "tiled ? (flip ? 1 - tiles : tiles) : v", tiled, flip, tiles, v)};
}

static bool is_warp(const mote_surface_builder *s, int index) {
  return mote_item_is_word(mote_item_get(s->textures[index].item, "use"), "warp");
}

/* The texture feels every warp, and a layer those before it. */
static point warped(mote_surface_builder *s, int index, point at) {
  for (int i = 1; i < (index ? index : s->texture_count); i++) {
    if (!is_warp(s, i)) {
      continue;
    }
    if (!mote_surface_need_texture(s, i)) {
      const mote_item *warp = s->textures[i].item;
      mote_load_key_error(s->loader, warp, MOTE_CODE_CYCLE,
                          "the layer \"%s\" names a texture that it warps", warp->key);
      mote_load_help(s->loader, "a warp may name only the layers before it");
    }
    at.u = mote_expr_add(s->builder, at.u, s->textures[i].warp[0]);
    at.v = mote_expr_add(s->builder, at.v, s->textures[i].warp[1]);
  }
  return at;
}

/* v runs down, so this turns the picture anticlockwise. */
static point turned(mote_surface_builder *s, point at, const mote_expr *angle, double middle) {
  const mote_expr *u = at.u, *v = at.v, *m = mote_expr_literal(s->builder, middle);
  return (point){
      MOTE_FORMULA(s, "m + (u - m) * cos(angle) - (v - m) * sin(angle)", u, v, m, angle),
      MOTE_FORMULA(s, "m + (u - m) * sin(angle) + (v - m) * cos(angle)", u, v, m, angle)};
}

/* As on a ring seen from above: u runs anticlockwise from the right, and v is 1 at the rim. */
static point polar(mote_surface_builder *s, point at) {
  const mote_expr *u = at.u, *v = at.v;
  return (point){MOTE_FORMULA(s, "fract(atan2(0.5 - v, u - 0.5) / 360)", u, v),
                 MOTE_FORMULA(s, "2 * sqrt((u - 0.5) ^ 2 + (v - 0.5) ^ 2)", u, v)};
}

/* offset - scroll * age. Whole repeats are taken out, so that it stays small and smooth. */
static const mote_expr *shift_of(mote_surface_builder *s, const mote_expr *offset,
                                 const mote_expr *scroll, mote_wrap wrap) {
  bool is_strip = s->surface->material.kind == MOTE_BATCH_STRIP;
  const mote_expr *clock = mote_expr_input(s->builder, is_strip ? MOTE_INPUT_TIME : MOTE_INPUT_AGE);
  const mote_expr *period = mote_expr_literal(s->builder, wrap == MOTE_WRAP_MIRROR ? 2 : 1);
  if (wrap == MOTE_WRAP_CLAMP || mote_expr_on_surface(scroll) ||
      (s->emitter->ribbon && scroll && mote_expr_varies(scroll))) {
    return MOTE_FORMULA(s, "offset - scroll * clock", offset, scroll, clock);
  }
  return MOTE_FORMULA(s, "offset - (scroll * clock) % period", offset, scroll, clock, period);
}

/* A layer with as many frames as the texture keeps step with it. */
static uint32_t read_index(const mote_surface_builder *s, int index) {
  const mote_material *material = &s->surface->material;
  const mote_texture *own = material->texture, *texture = s->layers[index].sampler.texture;
  bool framed = material->frame_count > 1 && own && texture &&
                own->image_count * own->columns * own->rows ==
                    texture->image_count * texture->columns * texture->rows;
  return (uint32_t)index | (framed ? MOTE_READ_FRAME : 0u) |
         (framed && material->frame_blend ? MOTE_READ_BLENDED : 0u);
}

static mote_parts texel_at(mote_surface_builder *s, int index, point at, const mote_expr *jump) {
  mote_expr read = {.op = MOTE_OP_READ, .index = read_index(s, index), .args = {at.u, at.v, jump}};
  mote_expr channel = {.op = MOTE_OP_CHANNEL,
                       .args = {mote_expr_make(s->builder, &read, jump ? 3 : 2)}};
  mote_parts texel;
  for (; channel.index < 4; channel.index++) {
    texel.part[channel.index] = mote_expr_make(s->builder, &channel, 1);
  }
  return texel;
}

/* A coloured picture has u in red and v in green. A grey one is read a second time, half a repeat
 * away, or both shifts would be the same. */
static void make_warp(const mote_surface_keys *keys, int index, point at, const mote_expr *jump) {
  mote_surface_builder *s = keys->s;
  const mote_sampler *sampler = &s->layers[index].sampler;
  bool grey = !is_colored(sampler->texture);
  const mote_expr *apart[2];
  for (int axis = 0; axis < 2; axis++) {
    apart[axis] =
        mote_expr_constant(s->builder, grey && sampler->wrap[axis] != MOTE_WRAP_CLAMP ? 0.5 : 0);
  }
  point other = {mote_expr_add(s->builder, at.u, apart[0]),
                 mote_expr_add(s->builder, at.v, apart[1])};
  const mote_expr *levels[] = {s->textures[index].value.part[0],
                               texel_at(s, index, other, jump).part[1]};
  const mote_expr *strength = mote_keys_number(keys, "strength");
  for (int axis = 0; axis < 2; axis++) {
    const mote_expr *level = levels[axis];
    s->textures[index].warp[axis] = MOTE_FORMULA(s, "(2 * level - 1) * strength", level, strength);
  }
}

void mote_surface_read_texture(mote_surface_builder *s, int index) {
  const mote_material *material = &s->surface->material;
  mote_layer *layer = &s->layers[index];
  if (!index && !material->texture && s->is_generated) {
    const mote_expr *one = mote_expr_literal(s->builder, 1);
    s->textures[0].value = (mote_parts){{one, one, one, one}};
    return;
  }
  mote_surface_keys keys = mote_surface_texture_keys(s, index);
  mote_mapping mapping = mote_keys_word(&keys, "mapping");
  mote_parts repeat = mote_keys_parts(&keys, "repeat", NULL);
  mote_parts offset = mote_keys_parts(&keys, "offset", NULL);
  mote_parts scroll = mote_keys_parts(&keys, "scroll", NULL);
  for (int axis = 0; axis < 2; axis++) {
    layer->scrolls[axis] = differs(scroll.part[axis], 0);
    layer->tiles[axis] = layer->scrolls[axis] || mapping >= MOTE_MAPPING_WORLD ||
                         passes_edge(repeat.part[axis], offset.part[axis]);
    bool moved =
        layer->scrolls[axis] || differs(repeat.part[axis], 1) || differs(offset.part[axis], 0);
    layer->sampler.wrap[axis] = moved ? MOTE_WRAP_REPEAT : usual_wrap(s, index, mapping, axis);
  }
  read_wrap(&keys, layer->sampler.wrap);

  point at = mapped(s, index, mapping);
  if (mote_item_get(keys.item, "angle")) {
    at = turned(s, at, mote_keys_number(&keys, "angle"), mapping == MOTE_MAPPING_WORLD ? 0 : 0.5);
  }
  at = mapping == MOTE_MAPPING_POLAR ? polar(s, at) : at;
  const mote_expr *place[2] = {at.u, at.v};
  for (int axis = 0; axis < 2; axis++) {
    const mote_expr *shift = offset.part[axis];
    if (mote_item_get(keys.item, "scroll")) {
      shift = shift_of(s, shift, scroll.part[axis], layer->sampler.wrap[axis]);
    }
    place[axis] =
        mote_expr_add(s->builder, mote_expr_mul(s->builder, place[axis], repeat.part[axis]), shift);
  }
  if (!index && material->kind == MOTE_BATCH_STRIP) {
    /* The strip's own `scroll` is already in the v of its vertices. */
    const mote_expr *v = place[1], *tiles = strip_tiles(s);
    const mote_expr *scrolled = mote_expr_surface(s->builder, MOTE_SURFACE_V);
    place[1] = MOTE_FORMULA(s, "v + (scrolled - tiles)", v, scrolled, tiles);
  }
  at = warped(s, index, (point){place[0], place[1]});
  const mote_expr *jump = mapping == MOTE_MAPPING_POLAR ? repeat.part[0] : NULL;
  s->textures[index].value = texel_at(s, index, at, jump);
  if (index && is_warp(s, index)) {
    make_warp(&keys, index, at, jump);
  }
}

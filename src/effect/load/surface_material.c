/* The stock keys of a material, as formulas. docs/materials.md gives the same ones in words. */
#include "effect/load/surface.h"

#include <string.h>

enum { ALPHA = 3 };

/* A pixel on its way through the material. */
typedef struct pixel {
  mote_surface_builder *s;
  mote_parts texel; /* premultiplied */
  /* How much of the surface is there at all, whatever its pattern: masks, dissolving and fades. */
  const mote_expr *presence;
} pixel;

static void scale(pixel *p, const mote_expr *factor) {
  for (int c = 0; c < 4; c++) {
    p->texel.part[c] = mote_expr_mul(p->s->builder, p->texel.part[c], factor);
  }
}

static void cut(pixel *p, const mote_expr *factor) {
  scale(p, factor);
  p->presence = mote_expr_mul(p->s->builder, p->presence, factor);
}

static void add_light(pixel *p, mote_parts color, const mote_expr *amount) {
  for (int c = 0; c < ALPHA; c++) {
    const mote_expr *light = mote_expr_mul(p->s->builder, color.part[c], amount);
    p->texel.part[c] = mote_expr_add(p->s->builder, p->texel.part[c], light);
  }
}

static void apply_layer(pixel *p, int index) {
  mote_surface_builder *s = p->s;
  mote_surface_keys keys = mote_surface_texture_keys(s, index);
  mote_layer_use use = s->layers[index].use = mote_keys_word(&keys, "use");
  mote_surface_need_texture(s, index);
  if (use == MOTE_USE_WARP) {
    return;
  }
  const mote_expr *strength = mote_keys_number(&keys, "strength");
  mote_parts layer = s->textures[index].value, factor;
  for (int c = 0; c < 4; c++) {
    const mote_expr *level = layer.part[c];
    factor.part[c] = MOTE_FORMULA(s, "max(mix(1, level, strength), 0)", level, strength);
  }
  if (use == MOTE_USE_ADD) {
    add_light(p, layer, mote_expr_mul(s->builder, p->texel.part[ALPHA], strength));
  } else if (use == MOTE_USE_MASK) {
    cut(p, factor.part[ALPHA]);
  }
  for (int c = 0; use == MOTE_USE_MULTIPLY && c < 4; c++) {
    p->texel.part[c] = mote_expr_mul(s->builder, p->texel.part[c], factor.part[c]);
  }
}

static void apply_gradient_map(pixel *p, const mote_surface_keys *material) {
  mote_expr_builder *builder = p->s->builder;
  const mote_expr *r = p->texel.part[0], *g = p->texel.part[1], *b = p->texel.part[2];
  const mote_expr *brightness = MOTE_FORMULA(p->s, "max(r, g, b)", r, g, b);
  mote_parts color = mote_keys_parts(material, "gradient_map", brightness);
  p->texel.part[ALPHA] = mote_expr_mul(builder, p->texel.part[ALPHA], color.part[ALPHA]);
  for (int c = 0; c < ALPHA; c++) {
    p->texel.part[c] = mote_expr_mul(builder, color.part[c], p->texel.part[ALPHA]);
  }
}

static const mote_expr *dissolve_level(const pixel *p, const mote_surface_keys *dissolve) {
  mote_surface_builder *s = p->s;
  const mote_item *by = mote_item_get(dissolve->item, "by");
  if (!by) {
    return p->texel.part[ALPHA];
  }
  const char *names[1 + MOTE_MAX_LAYERS + MOTE_MAX_VARS] = {"base"};
  const mote_expr *levels[MOTE_COUNT_OF(names)] = {s->textures[0].value.part[ALPHA]};
  size_t count = 1;
  for (int i = 1; i < s->texture_count + s->var_count; i++) {
    bool is_layer = i < s->texture_count;
    const mote_surface_name *name = is_layer ? &s->textures[i] : &s->vars[i - s->texture_count];
    if (mote_scope_sees(by->scope, name->item)) {
      names[count] = name->item->key;
      levels[count++] = name->value.part[is_layer ? ALPHA : 0];
    }
  }
  for (size_t i = count; by->text && i-- > 0;) {
    if (strcmp(names[i], by->text) == 0) {
      s->surface->vars_named |= 1u << i >> s->texture_count;
      return levels[i];
    }
  }
  if (by->text && !mote_item_lost_base(by)) {
    mote_load_error(s->loader, by, MOTE_CODE_UNKNOWN_NAME, "the material has no layer \"%s\"",
                    by->text);
    if (strpbrk(by->text, ":/") || strstr(by->text, ".png")) {
      mote_load_help(s->loader,
                     "add \"layers\": {\"burn\": {\"file\": \"%s\", \"use\": \"none\"}}, "
                     "and say \"by\": \"burn\"",
                     by->text);
    } else if (count == 1 || strpbrk(by->text, " .*+-(") || !by->text[by->text[0] != 0]) {
      mote_load_help(s->loader,
                     "name a layer or a var; for an expression, add \"vars\": {\"level\": "
                     "...} and say \"by\": \"level\"");
    } else {
      mote_load_suggest(s->loader, by, by->text, names, count);
    }
  }
  return NULL;
}

/* The edge and the softness grow in with the amount, so that an amount of 0 changes nothing. Even
 * a hard border is a pixel wide, so as not to be jagged. */
static void apply_dissolve(pixel *p, const mote_surface_keys *dissolve) {
  mote_surface_builder *s = p->s;
  const mote_expr *zero = mote_expr_literal(s->builder, 0);
  const mote_expr *level = mote_expr_max(s->builder, dissolve_level(p, dissolve), zero);
  const mote_expr *amount = mote_item_get(dissolve->item, "amount")
                                ? mote_keys_number(dissolve, "amount")
                                : mote_expr_input(s->builder, MOTE_INPUT_LIFE);
  const mote_expr *softness = mote_keys_number(dissolve, "softness");
  const mote_expr *edge = mote_keys_number(dissolve, "edge");
  const mote_expr *intensity = mote_keys_number(dissolve, "edge_intensity");
  mote_parts color = mote_keys_parts(dissolve, "edge_color", NULL);

  amount = mote_expr_in_shader(s->builder, amount);
  const mote_expr *above = mote_expr_sub(s->builder, level, amount);
  const mote_expr *step = mote_expr_op1(s->builder, MOTE_OP_WIDTH, above);
  const mote_expr *width =
      MOTE_FORMULA(s, "min(max(softness, step), amount)", softness, step, amount);
  if (mote_item_get(dissolve->item, "edge")) {
    const mote_expr *band = mote_expr_min(s->builder, edge, amount), *opacity = color.part[ALPHA];
    const mote_expr *past = mote_expr_op3(s->builder, MOTE_OP_RAMP,
                                          mote_expr_sub(s->builder, above, band), zero, width);
    const mote_expr *share =
        MOTE_FORMULA(s, "(1 - past) * (band > 0) * opacity", past, band, opacity);
    const mote_expr *bright = mote_expr_mul(s->builder, p->texel.part[ALPHA], intensity);
    for (int c = 0; c < ALPHA; c++) {
      const mote_expr *glow = mote_expr_mul(s->builder, bright, color.part[c]);
      p->texel.part[c] = mote_expr_mix(s->builder, p->texel.part[c], glow, share);
    }
  }
  const mote_expr *left = mote_expr_op3(s->builder, MOTE_OP_RAMP, above, zero, width);
  cut(p, MOTE_FORMULA(s, "left * (amount < 1)", left, amount));
}

static const mote_expr *glow_of(const mote_surface_keys *keys, const mote_expr *share,
                                mote_parts color) {
  const mote_expr *intensity = mote_keys_number(keys, "intensity"), *opacity = color.part[ALPHA];
  return MOTE_FORMULA(keys->s, "share * (intensity * opacity)", share, intensity, opacity);
}

static void apply_rim(pixel *p, const mote_surface_keys *rim) {
  mote_expr_builder *builder = p->s->builder;
  mote_parts color = mote_keys_parts(rim, "color", NULL),
             alpha = mote_keys_parts(rim, "alpha", NULL);
  const mote_expr *outline = mote_expr_op2(builder, MOTE_OP_POW, mote_surface_fresnel(p->s),
                                           mote_keys_number(rim, "power"));
  add_light(p, color, glow_of(rim, mote_expr_mul(builder, outline, p->texel.part[ALPHA]), color));
  scale(p, mote_expr_mix(builder, alpha.part[0], alpha.part[1], outline));
}

/* It shows through the gaps in a mesh's pattern. A sprite or strip has no outline but its alpha. */
static void apply_contact(pixel *p, const mote_surface_keys *contact) {
  mote_surface_builder *s = p->s;
  mote_parts color = mote_keys_parts(contact, "color", NULL);
  const mote_expr *gap = mote_expr_surface(s->builder, MOTE_SURFACE_GAP);
  const mote_expr *width = mote_keys_number(contact, "width"), *presence = p->presence;
  const mote_expr *share = MOTE_FORMULA(s, "clamp(1 - gap / max(width, 1e-6), 0, 1) ^ 2 * presence",
                                        gap, width, presence);
  const mote_expr *glow = glow_of(contact, share, color), *alpha = p->texel.part[ALPHA];
  add_light(p, color, glow);
  p->texel.part[ALPHA] = MOTE_FORMULA(s, "mix(alpha, 1, min(glow, 1))", alpha, glow);
}

mote_parts mote_surface_pixel(mote_surface_builder *s, const mote_surface_keys *material,
                              const mote_expr *fade) {
  mote_surface_need_texture(s, 0);
  pixel p = {s, s->textures[0].value, s->textures[0].value.part[ALPHA]};
  if (s->surface->material.kind == MOTE_BATCH_MESHES) {
    p.presence = mote_expr_literal(s->builder, 1);
  }
  for (int i = 1; i < s->texture_count; i++) {
    apply_layer(&p, i);
  }
  for (int i = 0; i < s->var_count; i++) {
    mote_surface_need_var(s, i);
  }
  if (mote_item_get(material->item, "gradient_map")) {
    apply_gradient_map(&p, material);
  }
  static const struct {
    const char *key;
    void (*apply)(pixel *p, const mote_surface_keys *keys);
  } stages[] = {{"dissolve", apply_dissolve}, {"rim", apply_rim}, {"contact", apply_contact}};
  for (size_t i = 0; i < MOTE_COUNT_OF(stages); i++) {
    mote_surface_keys keys = mote_keys_inside(material, stages[i].key);
    if (keys.item) {
      stages[i].apply(&p, &keys);
    }
  }
  mote_parts color = mote_keys_parts(material, "color", NULL);
  const mote_expr *intensity = mote_keys_number(material, "intensity");
  for (int c = 0; c < ALPHA; c++) {
    const mote_expr *bright = mote_expr_mul(s->builder, p.texel.part[c], intensity);
    p.texel.part[c] = mote_expr_mul(s->builder, bright, color.part[c]);
  }
  const mote_expr *alpha = mote_keys_number(material, "alpha"), *opacity = color.part[ALPHA];
  scale(&p, MOTE_FORMULA(s, "alpha * opacity * fade", alpha, opacity, fade));
  return p.texel;
}

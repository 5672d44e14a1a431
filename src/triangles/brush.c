/* Chooses a batch's image, and shares its material between the renderer and the vertices. */
#include "triangles/builder.h"

/* How a step depends on one texture read. A multiple of it is what the renderer can finish. */
enum { UNRELATED, MULTIPLE, VANISHING /* it is 0 where the read is */, TANGLED };
/* How a step changes over a surface. */
enum { STILL, EVEN, UNEVEN };

static int most(int a, int b) { return a > b ? a : b; }

static int kind_of(const uint8_t *kinds, const mote_step *step, int argument) {
  mote_operand operand = step->args[argument];
  return operand.kind == MOTE_OPERAND_SLOT ? kinds[operand.index] : 0;
}

static bool vanishes(int kind) { return kind == MULTIPLE || kind == VANISHING; }

static int dependence(const mote_step *step, int a, int b, int c) {
  if (!a && !b && !c) {
    return UNRELATED;
  }
  switch (step->op) {
  case MOTE_OP_CHANNEL:
  case MOTE_OP_IN_SHADER: return a;
  case MOTE_OP_MUL: return !a || !b ? a | b : vanishes(a) || vanishes(b) ? VANISHING : TANGLED;
  case MOTE_OP_DIV: return b ? TANGLED : a;
  case MOTE_OP_ADD:
  case MOTE_OP_SUB:
  case MOTE_OP_MIN:
  case MOTE_OP_MAX:
  case MOTE_OP_MIX:
  case MOTE_OP_BLEND:
    return vanishes(a) && vanishes(b) ? most(most(a, b), c ? VANISHING : MULTIPLE) : TANGLED;
  default: return TANGLED;
  }
}

/* The worst of the pixel's four parts. */
static int dependence_on(const mote_shader_function *pixel, int read) {
  uint8_t kinds[MOTE_MAX_SHADER_STEPS] = {0};
  kinds[read] = MULTIPLE;
  for (int i = read + 1; i < pixel->step_count; i++) {
    const mote_step *step = &pixel->steps[i];
    kinds[i] = (uint8_t)dependence(step, kind_of(kinds, step, 0), kind_of(kinds, step, 1),
                                   kind_of(kinds, step, 2));
  }
  int worst = MULTIPLE;
  for (int c = 0; c < 4; c++) {
    worst = most(worst, kinds[pixel->results[c]] ? kinds[pixel->results[c]] : TANGLED);
  }
  return worst;
}

static int change(const mote_brush *brush, const mote_step *step, int a, int b, int c) {
  switch (step->op) {
  case MOTE_OP_SURFACE:
    return step->index == MOTE_SURFACE_GAP                                               ? STILL
           : step->index == MOTE_SURFACE_FRESNEL || step->index >= MOTE_SURFACE_SCREEN_X ? UNEVEN
                                                                                         : EVEN;
  case MOTE_OP_VALUE:
    return brush->material->kind == MOTE_BATCH_STRIP && step->index < MOTE_STRIP_VALUES ? EVEN
                                                                                        : STILL;
  case MOTE_OP_READ: {
    bool blank = brush->textures[step->index & MOTE_READ_TEXTURE]->is_blank;
    return !blank && (a || b) ? UNEVEN : STILL;
  }
  case MOTE_OP_IN_SHADER:
  case MOTE_OP_NEG:
  case MOTE_OP_ADD:
  case MOTE_OP_SUB: return most(a, b);
  case MOTE_OP_MUL: return a && b ? UNEVEN : a | b;
  case MOTE_OP_SELECT: return a ? UNEVEN : most(b, c);
  default: return a || b || c ? UNEVEN : STILL;
  }
}

static bool changes_unevenly(const mote_brush *brush) {
  const mote_shader_function *pixel = &brush->code->pixel;
  uint8_t kinds[MOTE_MAX_SHADER_STEPS] = {0};
  bool uneven = false;
  for (int i = 0; i < pixel->step_count; i++) {
    const mote_step *step = &pixel->steps[i];
    int a = kind_of(kinds, step, 0), b = kind_of(kinds, step, 1);
    kinds[i] = (uint8_t)change(brush, step, a, b, kind_of(kinds, step, 2));
    if (i == brush->read) {
      uneven = most(a, b) == UNEVEN;
      kinds[i] = brush->ignores_texel ? STILL : kinds[i];
    }
  }
  for (int c = 0; c < 4; c++) {
    uneven |= kinds[pixel->results[c]] != STILL;
  }
  return uneven;
}

/* A colour that is more than a multiple of the read can be put on a white texture only. */
static void choose_read(mote_brush *brush) {
  const mote_shader_function *pixel = &brush->code->pixel;
  for (int i = 0; i < pixel->step_count && brush->read < 0; i++) {
    const mote_step *step = &pixel->steps[i];
    const mote_atlas *texture =
        step->op == MOTE_OP_READ ? brush->textures[step->index & MOTE_READ_TEXTURE] : NULL;
    int kind = texture && !texture->is_blank ? dependence_on(pixel, i) : TANGLED;
    if (texture &&
        (kind == MULTIPLE || (kind == VANISHING && texture->is_white && !brush->solid))) {
      brush->read = i;
      brush->ignores_texel = kind == MULTIPLE;
      brush->shows_frames = step->index & MOTE_READ_FRAME;
      brush->blends_frames = step->index & MOTE_READ_BLENDED;
    }
  }
}

/* Without a texture, a mesh wears its own image. */
static mote_atlas_def atlas_def(const mote_triangles *t, const mote_sampler *sampler) {
  const mote_material *material = t->brush.material;
  const mote_mesh *mesh = material->kind == MOTE_BATCH_MESHES ? material->mesh : NULL;
  mote_atlas_def def = {.wrap = {MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP},
                        .max_size = t->def.max_image_size};
  if (sampler && (sampler->texture || (mesh && mesh->image))) {
    def.texture = sampler->texture;
    def.image = def.texture ? NULL : mesh->image;
    def.filter = def.texture ? def.texture->filter : mesh->filter;
    def.wrap[0] = sampler->wrap[0];
    def.wrap[1] = sampler->wrap[1];
  }
  return def;
}

static mote_sampler plain_sampler(const mote_material *material) {
  if (material->kind == MOTE_BATCH_MESHES) {
    return (mote_sampler){material->texture, {material->mesh->wrap[0], material->mesh->wrap[1]}};
  }
  return (mote_sampler){material->texture,
                        {MOTE_WRAP_CLAMP, material->repeat ? MOTE_WRAP_REPEAT : MOTE_WRAP_CLAMP}};
}

static bool share_material(mote_triangles *t, const mote_shader *shader, bool erodes) {
  mote_brush *brush = &t->brush;
  brush->code = mote_shader_code_of(shader);
  brush->shows_frames = brush->blends_frames = false;
  for (int i = 0; i < shader->sampler_count; i++) {
    mote_atlas_def def = atlas_def(t, shader->samplers[i]);
    brush->textures[i] = mote_atlas_get(&t->recycler, &t->readings, &def);
    if (!brush->textures[i]) {
      return false;
    }
  }
  choose_read(brush);
  brush->needs_grid = changes_unevenly(brush);
  /* On a grid the vertices erode it, for which they need the true texel. */
  brush->ignores_texel &= !(brush->needs_grid && erodes);
  return true;
}

bool mote_choose_brush(mote_triangles *t, const mote_material *material, bool erodes) {
  const mote_shader *shader = material->shader;
  bool meshes = material->kind == MOTE_BATCH_MESHES;
  bool ordered = meshes && material->blend == MOTE_BLEND_ALPHA;
  mote_brush *brush = &t->brush;
  *brush = (mote_brush){.material = material,
                        .sides = material->sides == MOTE_SIDES_BOTH && !ordered ? MOTE_SIDES_ANY
                                                                                : material->sides,
                        .solid = material->blend == MOTE_BLEND_OPAQUE,
                        .shows_frames = true,
                        .blends_frames = material->frame_blend && material->frame_count > 1,
                        .read = -1};
  if (material->distortion != 0 || (meshes && !material->mesh) ||
      (shader && !share_material(t, shader, erodes))) {
    return false;
  }
  mote_sampler plain = plain_sampler(material);
  const mote_sampler *sampler = shader ? NULL : &plain;
  if (shader && brush->read >= 0) {
    sampler = shader->samplers[brush->code->pixel.steps[brush->read].index & MOTE_READ_TEXTURE];
  }
  mote_atlas_def def = atlas_def(t, sampler);
  def.erodes = erodes && !brush->needs_grid && (def.texture || def.image);
  def.cutout = brush->solid && (def.texture || def.image);
  def.straight = t->def.blending == MOTE_BLENDING_STRAIGHT;
  brush->atlas = mote_atlas_get(&t->recycler, &t->images, &def);
  return brush->atlas;
}

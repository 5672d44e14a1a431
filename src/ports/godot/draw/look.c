#include "ports/godot/draw/look.h"

#include "ports/godot/draw/meshes.h"
#include "ports/godot/draw/textures.h"

/* One texture as a material reads it. */
typedef struct look_sampler {
  bool is_read;
  const mote_texture *texture;
  const mote_image *image;
  mote_wrap wrap[2];
  mote_filter filter;
} look_sampler;

static const mote_mesh *mesh_of(const mote_material *material) {
  return material->kind == MOTE_BATCH_MESHES ? material->mesh : NULL;
}

static int sampler_count(const mote_material *material) {
  return material->shader ? material->shader->sampler_count : 1;
}

static look_sampler sampler_of(const mote_material *material, int index) {
  const mote_mesh *mesh = mesh_of(material);
  mote_sampler plain = {material->texture,
                        {MOTE_WRAP_CLAMP, material->repeat ? MOTE_WRAP_REPEAT : MOTE_WRAP_CLAMP}};
  if (mesh) {
    plain = (mote_sampler){material->texture, {mesh->wrap[0], mesh->wrap[1]}};
  }
  const mote_sampler *given = material->shader ? material->shader->samplers[index] : &plain;
  if (!given) {
    return (look_sampler){0};
  }
  mote_filter own = mesh ? mesh->filter : MOTE_FILTER_LINEAR;
  return (look_sampler){true,
                        given->texture,
                        mesh ? mesh->image : NULL,
                        {given->wrap[0], given->wrap[1]},
                        given->texture ? given->texture->filter : own};
}

/* The order of the two sides matters only where one covers the other. A canvas has no depth buffer
 * to settle that for an opaque mesh. */
static mote_sides sides_of(const mote_material *material, const mote_draw_target *target) {
  bool all = material->sides == MOTE_SIDES_ANY || material->sides == MOTE_SIDES_BOTH;
  if (all && mesh_of(material) && material->blend == MOTE_BLEND_OPAQUE &&
      target->pixels_per_metre > 0) {
    return MOTE_SIDES_BOTH;
  }
  bool ordered = mesh_of(material) && material->blend == MOTE_BLEND_ALPHA;
  return all && !ordered ? MOTE_SIDES_ANY : material->sides;
}

static unsigned surface_features(const mote_material *material) {
  const mote_shader *shader = material->shader;
  if (shader) {
    return MOTE_DRAW_MATERIAL | (shader->has_shape ? MOTE_DRAW_SHAPE : 0u) |
           (shader->has_displace ? MOTE_DRAW_DISPLACE : 0u);
  }
  look_sampler sampler = sampler_of(material, 0);
  bool is_plain = sampler.wrap[0] == MOTE_WRAP_CLAMP && sampler.wrap[1] == MOTE_WRAP_CLAMP &&
                  sampler.filter == MOTE_FILTER_LINEAR;
  bool blends =
      material->frame_blend && material->frame_count > 1 && material->kind != MOTE_BATCH_STRIP;
  return (is_plain ? 0u : MOTE_DRAW_WRAPS) | (blends ? MOTE_DRAW_FRAME_BLEND : 0u);
}

static unsigned blend_feature(const mote_material *material, const mote_draw_target *target) {
  static const unsigned by_blend[] = {[MOTE_BLEND_ADDITIVE] = MOTE_DRAW_ADDS,
                                      [MOTE_BLEND_MULTIPLY] = MOTE_DRAW_MULTIPLY,
                                      [MOTE_BLEND_SCREEN] = MOTE_DRAW_SCREEN,
                                      [MOTE_BLEND_OPAQUE] = MOTE_DRAW_CUTOUT};
  if (material->distortion != 0) {
    return MOTE_DRAW_HAZE;
  }
  return material->blend == MOTE_BLEND_MULTIPLY && target->alters_colors
             ? MOTE_DRAW_MULTIPLY_BEHIND
             : by_blend[material->blend];
}

static unsigned features_of(const mote_material *material, const mote_draw_target *target) {
  static const unsigned by_kind[] = {[MOTE_BATCH_MESHES] = MOTE_DRAW_MESH,
                                     [MOTE_BATCH_STRIP] = MOTE_DRAW_STRIP | MOTE_DRAW_EXTRAS};
  bool on_canvas = target->pixels_per_metre > 0;
  bool reads_depth = material->softness > 0 || (material->shader && material->shader->reads_gap);
  /* A sprite's side is settled at its vertices, and on a canvas a strip's is not known. */
  bool has_faces = mesh_of(material) || (material->kind == MOTE_BATCH_STRIP && !on_canvas);
  bool lacks_depth = on_canvas && mesh_of(material) && material->blend == MOTE_BLEND_OPAQUE;
  bool in_halves = lacks_depth && material->sides == MOTE_SIDES_FRONT;
  return by_kind[material->kind] | (lacks_depth ? MOTE_DRAW_SORTED : 0u) |
         (in_halves ? MOTE_DRAW_HALVES : 0u) | surface_features(material) |
         blend_feature(material, target) | (on_canvas ? MOTE_DRAW_CANVAS : 0u) |
         (material->has_extras ? MOTE_DRAW_EXTRAS : 0u) | (material->lit > 0 ? MOTE_DRAW_LIT : 0u) |
         (reads_depth && !on_canvas ? MOTE_DRAW_READS_DEPTH : 0u) |
         (has_faces && sides_of(material, target) != MOTE_SIDES_ANY ? MOTE_DRAW_SIDED : 0u);
}

mote_draw_settings mote_draw_settings_of(const mote_material *material,
                                         const mote_draw_target *target) {
  const mote_mesh *mesh = mesh_of(material);
  bool adds = material->blend == MOTE_BLEND_ADDITIVE || material->blend == MOTE_BLEND_SCREEN;
  bool is_exact = (material->blend == MOTE_BLEND_OPAQUE && material->distortion == 0) ||
                  (material->texture && material->texture->filter == MOTE_FILTER_NEAREST);
  float last = (float)((material->row_length ? material->row_frames : material->frame_count) - 1);
  bool shows_backs = material->sides == MOTE_SIDES_BACK ||
                     (material->sides == MOTE_SIDES_BOTH && material->blend == MOTE_BLEND_ALPHA);
  return (mote_draw_settings){
      .facing = (float)material->facing,
      .pivot = {material->pivot[0], material->pivot[1]},
      .stretch = material->stretch,
      .near_fade = material->near_fade,
      .depth_offset = material->depth_offset,
      .least_additive = adds,
      .lit = material->lit,
      .last_frame = {last, material->frame_loop ? 0 : last,
                     (float)(material->row_length ? material->row_length : material->frame_count)},
      .least_pixels = is_exact ? 0 : 2,
      .hardness = material->softness > 0 ? 1 / material->softness : 0,
      .distortion = material->distortion,
      .sides = (float)sides_of(material, target),
      .two_sided = mesh && (mesh->two_sided || shows_backs) ? 1.0f : 0.0f,
      .camera = (float)target->camera,
      .pixels_per_metre = target->pixels_per_metre,
      .fog = target->fog};
}

uint64_t mote_draw_look_key(const mote_material *material, const mote_draw_target *target) {
  uint64_t key = mote_draw_hash(mote_draw_mesh_key(material), features_of(material, target));
  key = mote_draw_hash(key, material->shader ? material->shader->id : 0);
  for (int i = 0; i < sampler_count(material); i++) {
    look_sampler sampler = sampler_of(material, i);
    key = mote_draw_hash(key, mote_draw_texture_key(sampler.texture, sampler.image));
    key = mote_draw_hash(key, (uint64_t)sampler.wrap[0] | (uint64_t)sampler.wrap[1] << 8 |
                                  (uint64_t)sampler.filter << 16);
  }
  return mote_draw_hash(key, material->shader ? (uint64_t)material->shader->number_count : 0);
}

mote_draw_look mote_draw_look_take(mote_draw_cache *cache, const mote_material *material,
                                   const mote_draw_target *target) {
  mote_draw_look look = {.features = features_of(material, target),
                         .number_count =
                             material->shader ? (material->shader->number_count + 3) / 4 * 4 : 0,
                         .mesh = mote_draw_take_mesh(cache, material)};
  look.program = mote_draw_take_program(cache, look.features, material->shader);
  look.is_whole = look.mesh->rid.id && look.program->rid.id;
  for (int i = 0; i < sampler_count(material); i++) {
    look_sampler sampler = sampler_of(material, i);
    if (sampler.is_read) {
      look.textures[i] = mote_draw_take_texture(cache, sampler.texture, sampler.image);
      look.is_whole = look.is_whole && look.textures[i]->rid.id;
      look.sampling[i][0] = (float)sampler.wrap[0];
      look.sampling[i][1] = (float)sampler.wrap[1];
      look.sampling[i][2] = (float)sampler.filter;
    }
  }
  return look;
}

void mote_draw_look_give_back(mote_draw_cache *cache, const mote_draw_look *look) {
  mote_draw_cache_give_back(cache, look->program);
  mote_draw_cache_give_back(cache, look->mesh);
  for (int i = 0; i < MOTE_MAX_SHADER_SAMPLERS; i++) {
    mote_draw_cache_give_back(cache, look->textures[i]);
  }
}

void mote_draw_cache_prepare(mote_draw_cache *cache, const mote_effect *effect, bool on_canvas) {
  mote_draw_target target = {.pixels_per_metre = on_canvas};
  for (int i = 0; i < mote_effect_material_count(effect); i++) {
    mote_draw_look look = mote_draw_look_take(cache, mote_effect_material(effect, i), &target);
    mote_draw_look_give_back(cache, &look);
  }
}

/* Turns an emitter's look into the materials that renderers see. */
#include "effect/load/surface.h"

#include "base/hash.h"

static mote_facing facing_of(const mote_emitter *emitter, bool is_mesh) {
  static const mote_facing facings[] = {[MOTE_FACE_CAMERA] = MOTE_FACING_CAMERA,
                                        [MOTE_FACE_UPRIGHT] = MOTE_FACING_UPRIGHT,
                                        [MOTE_FACE_GROUND] = MOTE_FACING_GROUND,
                                        [MOTE_FACE_EMITTER] = MOTE_FACING_ORIENTED,
                                        [MOTE_FACE_VELOCITY] = MOTE_FACING_VELOCITY};
  bool tumbles = emitter->spin_kind != MOTE_SPIN_VIEW && emitter->facing != MOTE_FACE_VELOCITY;
  return is_mesh || tumbles || emitter->has_tilt ? MOTE_FACING_ORIENTED : facings[emitter->facing];
}

static int frame_count_of(const mote_emitter *emitter) {
  const mote_texture *texture = emitter->texture;
  if (!texture) {
    return 1;
  }
  return emitter->flipbook && !emitter->flipbook->has_row
             ? emitter->flipbook->frames
             : texture->image_count * texture->columns * texture->rows;
}

static mote_material particle_material(const mote_emitter *emitter, bool is_mesh) {
  const mote_flipbook *flipbook = emitter->flipbook;
  mote_facing facing = facing_of(emitter, is_mesh);
  bool in_rows = flipbook && flipbook->has_row && emitter->texture;
  return (mote_material){.kind = is_mesh ? MOTE_BATCH_MESHES : MOTE_BATCH_SPRITES,
                         .texture = emitter->texture,
                         .mesh_path = emitter->mesh.path,
                         .mesh = emitter->mesh.mesh,
                         .facing = facing,
                         .frame_count = frame_count_of(emitter),
                         .row_length = in_rows ? emitter->texture->columns : 0,
                         .row_frames = in_rows ? flipbook->frames : 0,
                         .frame_blend = flipbook && flipbook->blend,
                         .frame_loop = flipbook && (flipbook->loop || !flipbook->has_fps),
                         .has_extras = facing == MOTE_FACING_ORIENTED ||
                                       facing == MOTE_FACING_VELOCITY ||
                                       !mote_value_is(&emitter->intensity, 1) ||
                                       !mote_value_is(&emitter->intensity_over_life, 1) ||
                                       !mote_value_is(&emitter->additive_over_life, 0) ||
                                       !mote_value_is(&emitter->erosion_over_life, 0)};
}

static mote_material strip_material(const mote_texture *texture, const mote_tiling *tiling) {
  return (mote_material){.kind = MOTE_BATCH_STRIP,
                         .texture = texture,
                         .frame_count = 1,
                         .repeat = !mote_value_is(&tiling->tile, 0) ||
                                   !mote_value_is(&tiling->scroll, 0)};
}

/* Whose `texture` or `material` counts: a beam's own wins over its emitter's. */
static mote_surface_keys holder_of(const mote_surface_keys *owner, const char *key) {
  const mote_item *beam = mote_item_get(owner->item, "beam");
  return mote_item_get(beam, key)
             ? (mote_surface_keys){owner->s, &mote_beam_table, beam, -1, owner->salt}
             : *owner;
}

static const mote_item *look_item(const mote_surface_keys *owner, const char *key) {
  return mote_item_get(holder_of(owner, key).item, key);
}

static bool load_layers(mote_surface_builder *s) {
  mote_loader *loader = s->loader;
  mote_surface *surface = s->surface;
  mote_field field = {.table = &mote_layer_table,
                      .default_text = mote_layer_table.fields[0].default_text};
  s->layers = MOTE_ARENA_NEW(&loader->effect->arena, mote_layer, (size_t)s->texture_count);
  if (!s->layers) {
    return false;
  }
  s->layers[0] = (mote_layer){.name = "base", .sampler.texture = surface->material.texture};
  for (int i = 1; i < s->texture_count; i++) {
    const mote_item *item = s->textures[i].item;
    field.key = item->key;
    s->layers[i].name = mote_arena_string(&loader->effect->arena, item->key);
    s->layers[i].sampler.texture = mote_read_texture(loader, &field, item);
  }
  surface->layers = s->layers;
  surface->layer_count = s->texture_count;
  return true;
}

static void apply_flips(mote_surface_builder *s, const mote_surface_keys *emitter) {
  const mote_expr **coordinates[] = {&s->u, &s->v};
  s->flips[0] = s->flips[1] = mote_expr_literal(s->builder, 0);
  if (!mote_item_get(emitter->item, "flip")) {
    return;
  }
  mote_parts chances = mote_keys_parts(emitter, "flip", NULL);
  for (int axis = 0; axis < 2; axis++) {
    uint32_t salt = mote_salt_of_part(mote_hash_text(0, "flip"), axis);
    /* A ribbon is one picture, which a draw for each particle would tear. */
    const mote_expr *chance = chances.part[axis];
    const mote_expr *flip = s->flips[axis] =
        s->emitter->ribbon ? MOTE_FORMULA(s, "chance >= 1", chance)
                           : mote_expr_less(s->builder, mote_expr_random(s->builder, salt), chance);
    const mote_expr *x = *coordinates[axis];
    *coordinates[axis] = MOTE_FORMULA(s, "flip ? 1 - x : x", flip, x);
  }
}

/* The graph of a surface. What it lacks is NULL. */
typedef struct graph {
  mote_parts shape, pixel;
  const mote_expr *displace;
} graph;

/* Fills in what the public shader points to, once its code is compiled. */
static bool publish(const mote_surface_builder *s, mote_shader_code *code) {
  mote_arena *arena = &s->loader->effect->arena;
  const mote_sampler **samplers = mote_arena_array(arena, (size_t)s->texture_count, sizeof(void *));
  float *numbers = MOTE_ARENA_NEW(arena, float, (size_t)code->shader.number_count + 4);
  if (!samplers || !numbers) {
    return false;
  }
  for (int i = 0; i < s->texture_count; i++) {
    s->layers[i].is_read = code->textures_read >> i & 1;
    samplers[i] = s->layers[i].is_read ? &s->layers[i].sampler : NULL;
  }
  code->shader.samplers = samplers;
  code->shader.sampler_count = s->texture_count;
  mote_frame identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
  mote_shader_read_numbers(code, &(mote_uniforms){.params = s->loader->default_params}, &identity,
                           1, numbers);
  s->surface->material.shader = &code->shader;
  s->surface->material.numbers = numbers;
  return true;
}

static bool compile(mote_surface_builder *s, const graph *nodes, bool is_ribbon) {
  mote_shader_code *code = MOTE_ARENA_NEW(&s->loader->effect->arena, mote_shader_code, 1);
  mote_shader_compiler compiler = {.builder = s->builder,
                                   .code = code,
                                   .target = is_ribbon ? MOTE_FOR_RIBBON : MOTE_FOR_SURFACE};
  if (code && s->surface->material.kind == MOTE_BATCH_STRIP) {
    code->shader.value_count = MOTE_STRIP_VALUES;
  }
  return code &&
         (!nodes->shape.part[0] ||
          mote_shader_compile(&compiler, nodes->shape.part, 3, &code->shape)) &&
         (!nodes->displace ||
          mote_shader_compile(&compiler, &nodes->displace, 1, &code->displace)) &&
         mote_shader_compile(&compiler, nodes->pixel.part, 4, &code->pixel) &&
         mote_shader_finish(&compiler) && publish(s, code);
}

/* Gives the surface its mesh, and returns that mesh's fade. */
static const mote_expr *generate_mesh(mote_surface_builder *s, const mote_surface_keys *mesh,
                                      graph *nodes) {
  mote_material *material = &s->surface->material;
  mote_keys_word(mesh, "type");
  if (mesh->type < 0) {
    return NULL;
  }
  s->is_generated = s->in_shape = true;
  mote_parts shape = mote_surface_shape(mesh);
  const mote_expr *fade = mote_surface_fade(mesh);
  s->in_shape = s->builder->tunable = false;
  mote_mesh_ref plain = mote_surface_plain_mesh(mesh, shape, fade);
  s->builder->tunable = true;
  if (material->kind != MOTE_BATCH_MESHES) {
    return mote_expr_literal(s->builder, 1);
  }
  nodes->shape = shape;
  material->mesh_path = plain.path;
  material->mesh = plain.mesh;
  material->sides = MOTE_SIDES_BOTH;
  return plain.mesh ? fade : NULL;
}

/* `owner` is the emitter or its trail. */
static void build_shader(mote_surface_builder *s, const mote_surface_keys *owner) {
  mote_loader *loader = s->loader;
  mote_material *made = &s->surface->material;
  bool is_trail = owner->table == &mote_trail_table;
  graph nodes = {0};
  s->u = mote_expr_surface(s->builder, MOTE_SURFACE_U);
  s->v = made->kind == MOTE_BATCH_STRIP
             ? mote_expr_leaf(s->builder, MOTE_OP_VALUE, MOTE_STRIP_ALONG, MOTE_READS_SURFACE)
             : mote_expr_surface(s->builder, MOTE_SURFACE_V);
  s->textures[0].item = look_item(owner, "texture");
  mote_surface_keys holder = holder_of(owner, "material");
  mote_surface_keys material = mote_keys_inside(&holder, "material");
  mote_surface_list_names(s, &material);
  if (!load_layers(s)) {
    return;
  }
  s->builder->tunable = true;
  const mote_expr *fade = mote_expr_literal(s->builder, 1);
  if (mote_item_is(mote_item_get(owner->item, "mesh"), MOTE_ITEM_OBJECT) && !is_trail) {
    mote_surface_keys mesh = mote_keys_inside(owner, "mesh");
    fade = generate_mesh(s, &mesh, &nodes);
  }
  apply_flips(s, is_trail ? &(mote_surface_keys){0} : owner);
  nodes.pixel = mote_surface_pixel(s, &material, fade);
  if (mote_item_get(material.item, "displace")) {
    const mote_expr *displace = mote_keys_number(&material, "displace");
    const mote_expr *scale =
        mote_expr_leaf(s->builder, MOTE_OP_FRAME, MOTE_FRAME_SCALE, MOTE_READS_SURFACE);
    nodes.displace =
        made->kind == MOTE_BATCH_MESHES ? mote_expr_mul(s->builder, displace, scale) : NULL;
  }
  if (mote_item_get(material.item, "sides")) {
    made->sides = MOTE_SIDES_FRONT + mote_keys_word(&material, "sides");
  }
  s->builder->tunable = false;
  if (!mote_report_error_count(loader->report) && !mote_load_stopped(loader) &&
      !compile(s, &nodes, s->emitter->ribbon && !is_trail)) {
    mote_load_key_error(loader, material.item ? material.item : owner->item, MOTE_CODE_LIMIT, "%s",
                        s->builder->failure ? s->builder->failure : "out of memory");
    mote_load_help(loader, "name what is written twice in \"vars\", or share the work between "
                           "two emitters");
  }
}

static bool needs_shader(const mote_surface_keys *owner) {
  const mote_item *material = look_item(owner, "material");
  return (material && material->kind != MOTE_ITEM_BOOL) || mote_item_get(owner->item, "flip") ||
         mote_item_is(mote_item_get(owner->item, "mesh"), MOTE_ITEM_OBJECT) ||
         mote_texture_is_placed(look_item(owner, "texture"));
}

static void add_surface(mote_loader *loader, const mote_emitter *emitter, mote_surface_keys owner,
                        mote_surface *surface) {
  mote_material *material = &surface->material;
  material->blend = emitter->blend;
  /* Light adds in any order, but a blended solid's far side would be drawn over its near side. */
  if (material->kind == MOTE_BATCH_MESHES && material->blend == MOTE_BLEND_ALPHA &&
      !(material->mesh && material->mesh->two_sided)) {
    material->sides = MOTE_SIDES_FRONT;
  }
  mote_material_read_numbers(material, emitter, &(mote_uniforms){.params = loader->default_params});
  loader->materials[loader->effect->material_count++] = material;
  if (needs_shader(&owner) && mote_load_spend(loader, owner.item, 256)) {
    size_t held = loader->effect->arena.size + loader->scratch->size;
    mote_surface_builder s = {.loader = loader,
                              .builder = &loader->builder,
                              .emitter = emitter,
                              .surface = surface,
                              .salt = owner.salt};
    loader->surface = owner.s = &s;
    build_shader(&s, &owner);
    loader->surface = NULL;
    mote_load_spend(loader, owner.item,
                    (loader->effect->arena.size + loader->scratch->size - held) / 256);
  }
}

void mote_load_surfaces(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  mote_trail *trail = (mote_trail *)emitter->trail;
  if (trail) {
    trail->surface.material = strip_material(trail->texture, &trail->tiling);
    add_surface(loader, emitter,
                (mote_surface_keys){NULL, &mote_trail_table, mote_item_get(item, "trail"), -1,
                                    mote_hash_text(0, "trail")},
                &trail->surface);
  }
  bool generated = mote_item_is(mote_item_get(item, "mesh"), MOTE_ITEM_OBJECT);
  mote_material *material = &emitter->surface.material;
  *material = emitter->ribbon ? strip_material(emitter->texture, &emitter->ribbon->tiling)
              : emitter->beam ? strip_material(emitter->texture, &emitter->beam->tiling)
                              : particle_material(emitter, generated || emitter->mesh.path);
  add_surface(loader, emitter, (mote_surface_keys){NULL, &mote_emitter_table, item, -1, 0},
              &emitter->surface);
  if (generated) {
    emitter->mesh = (mote_mesh_ref){material->mesh_path, material->mesh};
  }
}

/* Turns an emitter's look into the materials that renderers see. */
#include "effect/load/read.h"

static mote_facing facing_of(const mote_emitter *emitter) {
  static const mote_facing facings[] = {[MOTE_FACE_CAMERA] = MOTE_FACING_CAMERA,
                                        [MOTE_FACE_UPRIGHT] = MOTE_FACING_UPRIGHT,
                                        [MOTE_FACE_GROUND] = MOTE_FACING_GROUND,
                                        [MOTE_FACE_EMITTER] = MOTE_FACING_ORIENTED,
                                        [MOTE_FACE_VELOCITY] = MOTE_FACING_VELOCITY};
  bool tumbles = emitter->spin_kind != MOTE_SPIN_VIEW && emitter->facing != MOTE_FACE_VELOCITY;
  return emitter->mesh.path || tumbles ? MOTE_FACING_ORIENTED : facings[emitter->facing];
}

static int frame_count_of(const mote_emitter *emitter) {
  const mote_texture *texture = emitter->texture;
  if (!texture) {
    return 1;
  }
  return emitter->flipbook ? emitter->flipbook->frames
                           : texture->image_count * texture->columns * texture->rows;
}

static mote_material particle_material(const mote_emitter *emitter) {
  const mote_flipbook *flipbook = emitter->flipbook;
  mote_facing facing = facing_of(emitter);
  return (mote_material){.kind = emitter->mesh.path ? MOTE_BATCH_MESHES : MOTE_BATCH_SPRITES,
                         .texture = emitter->texture,
                         .mesh_path = emitter->mesh.path,
                         .mesh = emitter->mesh.mesh,
                         .facing = facing,
                         .frame_count = frame_count_of(emitter),
                         .frame_blend = flipbook && flipbook->blend,
                         .frame_loop = flipbook && (flipbook->loop || !flipbook->has_fps),
                         .has_extras = facing == MOTE_FACING_ORIENTED ||
                                       facing == MOTE_FACING_VELOCITY ||
                                       !mote_value_is(&emitter->intensity, 1) ||
                                       !mote_value_is(&emitter->intensity_over_life, 1) ||
                                       !mote_value_is(&emitter->additive_over_life, 0) ||
                                       !mote_value_is(&emitter->erosion_over_life, 0)};
}

static mote_material strip_material(const mote_texture *texture, const mote_ribbon *ribbon) {
  return (mote_material){
      .kind = MOTE_BATCH_STRIP,
      .texture = texture,
      .frame_count = 1,
      .repeat = ribbon && !(mote_value_is(&ribbon->tile, 0) && mote_value_is(&ribbon->scroll, 0))};
}

static void add_surface(mote_loader *loader, const mote_emitter *emitter, mote_material material,
                        mote_surface *surface) {
  material.blend = emitter->blend;
  mote_material_read_numbers(&material, emitter,
                             &(mote_uniforms){.params = loader->default_params});
  surface->material = material;
  loader->materials[loader->effect->material_count++] = &surface->material;
}

void mote_load_surfaces(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  (void)item;
  mote_trail *trail = (mote_trail *)emitter->trail;
  if (trail) {
    add_surface(loader, emitter, strip_material(trail->texture, NULL), &trail->surface);
  }
  add_surface(loader, emitter,
              emitter->ribbon ? strip_material(emitter->texture, emitter->ribbon)
                              : particle_material(emitter),
              &emitter->surface);
}

#include "sim/solid_stage.h"

#include "sim/sweep.h"

static const mote_collider_type *type_named(const mote_pass *pass, const char *name) {
  return pass->world->kernels
      ->colliders[mote_choice_find(mote_collider_table.fields[0].choices, name)];
}

static void place_ground(const mote_frame *world, float height, mote_placed_collider *placed) {
  mote_vec3 up = mote_v3_unit(mote_v3_cross(world->axis[2], world->axis[0]), mote_v3(0, 1, 0));
  placed->axis[0] = mote_v3_dot(up, world->axis[1]) < 0 ? mote_v3_scale(up, -1) : up;
  placed->center = mote_v3_along(mote_frame_point(world, mote_v3(0, height, 0)), placed->axis[0],
                                 placed->margin);
}

void mote_place_stage(const mote_pass *pass, mote_placed_collider *placed) {
  const mote_stage_def *stage = pass->instance->effect->stage;
  mote_uniforms now = {.params = pass->node->uniforms.params,
                       .time = mote_seconds(pass->instance->step_end),
                       .cycle = pass->node->uniforms.cycle};
  mote_uniforms earlier = now;
  earlier.time -= pass->dt;
  mote_frame world = mote_pass_frame(pass, pass->def->node, MOTE_SPACE_WORLD);
  mote_frame world_before = mote_pass_frame_before(pass, pass->def->node, MOTE_SPACE_WORLD, 1);
  mote_placed_collider host = *placed;
  if (stage->ground) {
    placed->type = type_named(pass, "plane");
    place_ground(&world, (float)mote_value_uniform(&stage->ground->height, &now), placed++);
  }
  host.type = type_named(pass, "mesh");
  for (int m = 0; m < stage->model_count; m++) {
    const mote_stage_prop *model = &stage->models[m];
    for (int copy = 0; model->tree && copy < mote_prop_copy_count(model); copy++) {
      mote_frame frame = mote_prop_frame(model, copy, &now);
      mote_frame before = mote_prop_frame(model, copy, &earlier);
      *placed = host;
      mote_place_mesh(placed++, model->tree, mote_frame_mul(&world, &frame),
                      mote_frame_mul(&world_before, &before));
    }
  }
}

/* Bounds, always from the live particles. */
#include "sim/drawing.h"
#include "sim/trail.h"
#include "sim/values.h"

/* Returns false if the box is only a guess. */
static bool add_block(const mote_pass *pass, mote_block *block, mote_box *box) {
  const mote_emitter *def = pass->def;
  const mote_uniforms *uniforms = &pass->node->uniforms;
  mote_vec3 pivot = mote_value3_uniform(&def->pivot, uniforms);
  float stretch = (float)mote_value_uniform(&def->stretch, uniforms);
  mote_appearance look;
  pass->world->kernels->look(pass, block, MOTE_WITH_SIZE | (stretch > 0 ? MOTE_WITH_VELOCITY : 0u),
                             pass->scratch, &look);
  float mesh_reach = pass->plan->mesh_radius, displacement = 0;
  bool is_known = true;
  if (mote_mesh_is_shaped(def)) {
    mote_mesh_extent extent = mote_block_mesh_extent(pass, block);
    mote_vec3 corner = mote_v3_max(mote_v3_scale(extent.low, -1), extent.high);
    mesh_reach = def->surface.material.shader->has_shape ? mote_v3_length(corner) : mesh_reach;
    displacement = extent.displacement;
    is_known = !extent.is_guess;
  }
  const mote_reach reach = {.across = 0.5f + fabsf(pivot.x),
                            .up = 0.5f + fabsf(pivot.y),
                            .stretch = stretch,
                            .is_mesh = def->mesh.path != NULL,
                            .of_mesh = mesh_reach + mote_v3_length(mote_v3(pivot.x, pivot.y, 0)),
                            .displacement = displacement};
  pass->world->kernels->enclose(&look, block->count, &reach, box);
  return is_known;
}

static void add_trails(const mote_pass *pass, mote_box *box) {
  const mote_trails *trails = &pass->state->trails;
  const mote_trail *def = pass->def->trail;
  double narrowest;
  double widest;
  mote_value_bounds(&def->over_length.width, pass->instance->params, &narrowest, &widest);
  float width = (float)mote_value_uniform(&def->width, &pass->node->uniforms) * pass->node->scale;
  float lifetime = mote_trail_steps(pass);
  for (size_t i = 0; i < trails->records.count; i++) {
    const mote_trail_record *record = mote_trail_at(trails, i);
    float radius = (def->has_width ? width : record->width) * (float)fmin(widest, 100);
    for (int p = 0; p < record->count; p++) {
      const mote_trail_point *point = mote_trail_point_at(trails, record, p);
      mote_box_add(box, point->position, radius);
      if ((float)(pass->instance->step - record->began) - point->time > lifetime + 1) {
        break;
      }
    }
  }
}

static mote_box for_host(const mote_pass *pass, mote_box box) {
  return (mote_box){mote_to_host(pass->instance, box.low), mote_to_host(pass->instance, box.high)};
}

/* Stops early, if there is an eye, once it can see the box. */
static bool grow_box(const mote_pass *pass, const mote_eye *eye, mote_box *box) {
  const mote_store *pools[] = {&pass->state->pool, &pass->state->unshown};
  for (size_t p = 0; p < MOTE_COUNT_OF(pools); p++) {
    for (mote_block *block = pools[p]->first; block; block = block->next) {
      bool is_known = true;
      if (pass->def->beam) {
        mote_add_beams_to_box(pass, block, box);
      } else {
        is_known = add_block(pass, block, box);
      }
      if (eye && (!is_known || mote_eye_sees(eye, for_host(pass, *box)))) {
        return true;
      }
    }
  }
  if (!pass->def->trail || !pass->state->trails.live) {
    return false;
  }
  add_trails(pass, box);
  return eye && mote_eye_sees(eye, for_host(pass, *box));
}

void mote_pass_extent(const mote_pass *pass, mote_box *box) {
  mote_box own = mote_box_empty();
  grow_box(pass, NULL, &own);
  own = for_host(pass, own);
  *box = (mote_box){mote_v3_min(own.low, box->low), mote_v3_max(own.high, box->high)};
}

bool mote_pass_visible(const mote_pass *pass, const mote_eye *eye) {
  const mote_block *newest = pass->state->pool.last;
  mote_box box = mote_box_empty();
  if (!eye->culls) {
    return true;
  }
  if (newest) {
    /* One particle in view settles it, and usually one is. */
    mote_vec3 place = mote_block_get(newest, MOTE_X, 0);
    place = pass->placed ? mote_frame_point(&pass->placed->frame, place) : place;
    if (mote_quad_least(mote_eye_margins(eye, mote_to_host(pass->instance, place))) >= 0) {
      return true;
    }
  }
  return grow_box(pass, eye, &box);
}

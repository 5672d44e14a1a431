#include "effect/load/loader.h"
#include "sim/kernels/collider.h"
#include "sim/sweep.h"

enum { MOST_OUTLINED_TRIANGLES = 2000 };

typedef struct mesh_collider {
  mote_mesh_ref file;
  mote_value3 position, rotation, scale;
  const mote_triangle_tree *tree;
} mesh_collider;

static const mote_field rows[] = {
    {MOTE_COLLIDER_ROW(mesh_collider, file, MESH), .flags = MOTE_FIELD_REQUIRED,
     .example = "\"builtin:torus\"", .help = "A model file or built-in solid."},
    {MOTE_COLLIDER_ROW(mesh_collider, position, VECTOR), MOTE_PLACE,
     .help = "Where the model's origin is."},
    {MOTE_COLLIDER_ROW(mesh_collider, rotation, VECTOR), MOTE_SLIDER(-180, 180), .unit = "degrees",
     .help = "Turns about X, Y and Z, applied about Z, then X, then Y."},
    {MOTE_COLLIDER_ROW(mesh_collider, scale, VECTOR), .initial = {1, 1, 1},
     .flags = MOTE_FIELD_LONE | MOTE_FIELD_FACTOR, MOTE_SLIDER(0, 5),
     .help = "A factor on the model's size."},
};

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  mesh_collider *own = (void *)((mote_collider *)object)->own;
  const mote_item *file = mote_item_get(item, "file");
  if (file && !loader->options.load_mesh) {
    mote_load_error(loader, file, MOTE_CODE_BAD_ASSET,
                    "this collider needs its file, and the program gave no load_mesh hook");
  }
  own->tree = mote_load_triangle_tree(loader, file, own->file);
}

static mote_frame own_frame(const mesh_collider *own, const mote_uniforms *uniforms) {
  mote_vec3 turn = mote_value3_uniform(&own->rotation, uniforms);
  return mote_frame_make(mote_value3_uniform(&own->position, uniforms),
                         mote_quat_from_euler(turn.x, turn.y, turn.z),
                         mote_value3_uniform(&own->scale, uniforms));
}

static void place(const mote_placing *at, mote_placed_collider *placed) {
  const mesh_collider *own = at->own;
  mote_uniforms earlier = *at->uniforms;
  earlier.time -= at->pass->dt;
  mote_frame now = own_frame(own, at->uniforms);
  mote_frame before = own_frame(own, &earlier);
  mote_frame outer_before = mote_pass_frame_before(at->pass, at->node, placed->def->space, 1);
  mote_place_mesh(placed, own->tree, mote_frame_mul(&at->frame, &now),
                  mote_frame_mul(&outer_before, &before));
}

WIDE_INLINE wm spans(wf start, wf end, float low, float high) {
  return wm_and(wf_lt(wf_min(start, end), wf_set(high)), wf_gt(wf_max(start, end), wf_set(low)));
}

static inline wm may_meet(const mote_placed_collider *collider, wv from, wv to) {
  const mote_placed_mesh *mesh = &collider->mesh;
  wm x = spans(from.x, to.x, mesh->low.x, mesh->high.x);
  wm y = spans(from.y, to.y, mesh->low.y, mesh->high.y);
  wm z = spans(from.z, to.z, mesh->low.z, mesh->high.z);
  if (mesh->moves) {
    wv carried = wv_frame_point(&mesh->motion, from);
    x = wm_or(x, spans(carried.x, to.x, mesh->low.x, mesh->high.x));
    y = wm_or(y, spans(carried.y, to.y, mesh->low.y, mesh->high.y));
    z = wm_or(z, spans(carried.z, to.z, mesh->low.z, mesh->high.z));
  }
  return wm_and(x, wm_and(y, z));
}

static void find_near(const mote_placed_collider *collider, const mote_block *block,
                      mote_scratch *scratch) {
  mark_near(collider, block, scratch, may_meet);
}

/* A large mesh shows an even sample of its triangles. */
static void outline(const mote_pen *pen, const void *given) {
  const mesh_collider *own = given;
  size_t count = own->tree ? own->tree->triangle_count : 0;
  mote_frame frame = mote_pen_placement(pen, &own->position, &own->rotation, &own->scale);
  for (size_t t = 0; t < count; t += 1 + count / MOST_OUTLINED_TRIANGLES) {
    const mote_vec3 *corner = own->tree->triangles[t].corner;
    for (int i = 0; i < 3; i++) {
      mote_pen_line(pen, mote_frame_point(&frame, corner[i]),
                    mote_frame_point(&frame, corner[(i + 1) % 3]));
    }
  }
}

MOTE_COLLIDER(mesh, "The triangles of a model, from both sides.", MOTE_KEYS(rows),
              .keys.finish = finish, .place = place, .kernel = find_near, .meet = mote_meet_mesh,
              .has_creases = true, .cost = 10, .outline = outline);

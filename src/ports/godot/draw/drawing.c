/* A frame: builds the batches for each camera, streams them, and gives each a slot. */
#include "ports/godot/draw/pools.h"
#include "ports/godot/draw/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNTER_COUNT = 256, LINING_LEAD = 1 << 22 };

struct mote_godot_drawing {
  mote_draw_locate *locate;
  void *user;
  mote_draw_pools pools;
  mote_draw_stream stream;
};

/* The batches of one camera. */
typedef struct drawing_pass {
  mote_camera camera;
  mote_draw_lens lens;
  mote_draw_target target;
  gd_RID scenario;
  /* How many have been drawn at each place, by its hash. Nodes at one place share a count, or
   * their batches would take turns. */
  int counters[COUNTER_COUNT];
} drawing_pass;

mote_godot_drawing *mote_drawing_create(mote_draw_cache *cache, mote_draw_locate *locate,
                                        void *user) {
  mote_godot_drawing *drawing = calloc(1, sizeof *drawing);
  if (drawing) {
    drawing->locate = locate;
    drawing->user = user;
    drawing->pools.cache = cache;
  }
  return drawing;
}

void mote_drawing_destroy(mote_godot_drawing *drawing) {
  if (drawing) {
    mote_draw_pools_destroy(&drawing->pools);
    mote_draw_stream_destroy(&drawing->stream);
    free(drawing);
  }
}

static int *counter_of(drawing_pass *pass, const mote_draw_place *place) {
  uint32_t bits[3];
  memcpy(bits, &place->position, sizeof bits);
  uint64_t key = place->canvas_item;
  for (int i = 0; i < 3 && !place->canvas_item; i++) {
    key = mote_draw_hash(key, bits[i]);
  }
  return &pass->counters[key % COUNTER_COUNT];
}

/* Godot sorts by distance alone, so each batch counts as nearer than the last: by a tenth of a
 * millimetre, or far away by as little as a float can tell. It is a power of two, so that a moving
 * camera seldom changes it. */
static float sorting_step(const drawing_pass *pass, const mote_draw_place *place) {
  mote_vec3 eye = pass->lens.eye, at = place->position;
  float far = fabsf(at.x - eye.x) + fabsf(at.y - eye.y) + fabsf(at.z - eye.z) +
              fabsf(place->sorting_offset);
  int exponent;
  frexpf(fmaxf(far, 128), &exponent);
  return ldexpf(1, exponent - 21);
}

/* The inside of an opaque shell is there to be hidden by what it holds, as a cartoon's outline is.
 * A canvas has no depth to do that, so it is drawn before the rest of its effect. */
static bool is_lining(const drawing_pass *pass, const mote_material *material) {
  return pass->target.pixels_per_metre > 0 && material->kind == MOTE_BATCH_MESHES &&
         material->blend == MOTE_BLEND_OPAQUE && material->sides == MOTE_SIDES_BACK;
}

static void draw_batch(mote_godot_drawing *drawing, drawing_pass *pass, const mote_batch *batch,
                       const mote_draw_place *place) {
  mote_draw_pool *pool = mote_draw_pool_for(&drawing->pools, batch->material, &pass->target);
  mote_draw_header header =
      pool->look.is_whole
          ? mote_draw_stream_add(&drawing->stream, batch, pool->look.features & MOTE_DRAW_SORTED)
          : (mote_draw_header){0};
  if (!header.count) {
    return;
  }
  mote_draw_slot *slot = mote_draw_pool_slot(&drawing->pools, pool, drawing->stream.texture);
  drawing->pools.headers[slot->number] = header;
  mote_draw_spot spot = {*place, pass->scenario, (*counter_of(pass, place))++};
  spot.place.sorting_offset += (float)spot.order * sorting_step(pass, place);
  spot.order -= is_lining(pass, batch->material) ? LINING_LEAD : 0;
  spot.place.casts_shadows = place->casts_shadows && pool->look.features & MOTE_DRAW_CUTOUT;
  mote_draw_slot_show(slot, &pool->look, batch->material, header.count, &pass->target, &spot);
}

static void draw_pass(mote_godot_drawing *drawing, mote_world *world, drawing_pass *pass) {
  size_t count = mote_world_build_batches(world, &pass->camera);
  mote_draw_place place = {0};
  bool is_shown = false;
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    if (i == 0 || batch->layer != mote_world_batch(world, i - 1)->layer) {
      place = (mote_draw_place){.render_layers = 1, .light_mask = 1};
      is_shown = drawing->locate(drawing->user, batch->layer, &place);
    }
    if (is_shown) {
      draw_batch(drawing, pass, batch, &place);
    }
  }
}

static void finish(mote_godot_drawing *drawing, mote_draw_preface *preface) {
  mote_draw_stream_finish(&drawing->stream, preface, drawing->pools.headers,
                          drawing->pools.header_count);
  mote_draw_pools_end_frame(&drawing->pools);
}

void mote_drawing_draw_3d(mote_godot_drawing *drawing, mote_world *world, void *world_3d,
                          void *const *cameras, int camera_count) {
  mote_draw_preface preface = {0};
  mote_draw_stream_start(&drawing->stream);
  for (int i = 0; i == 0 || (i < camera_count && i < MOTE_DRAW_MAX_CAMERAS); i++) {
    gd_Object camera = camera_count ? cameras[i] : NULL;
    drawing_pass pass = {.camera = camera ? mote_draw_camera_of(camera) : mote_default_camera(),
                         .target = mote_draw_target_of(world_3d, camera),
                         .scenario = gd_World3D_get_scenario(world_3d)};
    /* Cameras past the limit borrow these batches, and may look anywhere. */
    pass.camera.cull = pass.camera.cull && camera_count <= MOTE_DRAW_MAX_CAMERAS;
    pass.camera.merge_emitters = true;
    pass.target.camera = i;
    pass.lens = preface.lenses[preface.lens_count++] = mote_draw_lens_of(&pass.camera);
    draw_pass(drawing, world, &pass);
  }
  finish(drawing, &preface);
}

void mote_drawing_draw_2d(mote_godot_drawing *drawing, mote_world *world, float pixels_per_metre,
                          const float *seen) {
  static const float anywhere[4] = {0, 0, 1, 1};
  drawing_pass pass = {.camera = mote_default_camera(),
                       .target.pixels_per_metre = pixels_per_metre};
  pass.camera.cull = seen && seen[2] > 0 && seen[3] > 0;
  pass.camera.merge_emitters = true;
  seen = pass.camera.cull ? seen : anywhere;
  mote_camera_2d(&pass.camera, seen[0], seen[1], seen[2], seen[3], pixels_per_metre);
  mote_draw_stream_start(&drawing->stream);
  draw_pass(drawing, world, &pass);
  finish(drawing, &(mote_draw_preface){0});
}

/* Builds one camera's batches, in the stages that drawing.h lists. */
#include "base/maths.h"
#include "sim/detail.h"
#include "sim/inspect.h"

static void list_pieces(mote_world *world) {
  const mote_piece *const *pieces = world->drawing.pieces.items;
  size_t count = world->drawing.pieces.count;
  mote_batch *batches = MOTE_PUSH(&world->recycler, &world->drawing.batches, mote_batch, count);
  for (size_t i = 0; batches && i < count; i++) {
    batches[i] = pieces[i]->batch;
  }
}

size_t mote_world_build_batches(mote_world *world, const mote_camera *given) {
  mote_camera camera = mote_default_camera();
  if (given) {
    mote_copy_struct(&camera, sizeof camera, given, given->struct_size);
  }
  mote_float_mode mode = mote_float_mode_enter();
  mote_eye eye = mote_eye_of(&camera);
  world->drawing.batches.count = 0;
  if (world->detail) {
    mote_look_for_sleepers(world, &camera, &eye);
  }
  mote_list_turns(world, &eye, &camera);
  mote_build_pieces(world, &eye);
  if (!camera.merge || world->drawing.pieces.count < 2 ||
      !mote_merge_pieces(world, &eye, camera.merge_emitters)) {
    world->drawing.used_footprints = false;
    list_pieces(world);
  }
  mote_float_mode_leave(mode);
  if (world->overseer && world->overseer->built) {
    world->overseer->built(world->overseer->user, &camera, world->drawing.batches.items,
                           world->drawing.batches.count);
  }
  return world->drawing.batches.count;
}

size_t mote_world_batch_count(const mote_world *world) { return world->drawing.batches.count; }

const mote_batch *mote_world_batch(const mote_world *world, size_t index) {
  const mote_batch *batches = world->drawing.batches.items;
  return index < world->drawing.batches.count ? &batches[index] : NULL;
}

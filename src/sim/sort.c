/* Finds room for the kernel that sorts by depth. */
#include "sim/drawing.h"

const uint32_t *mote_sort_in(mote_world *world, mote_scratch *scratch, const float *nearness,
                             size_t count) {
  uint32_t *room = mote_array_reserve(&world->recycler, &scratch->output.sorting,
                                      mote_sort_room(count), sizeof *room);
  return room ? world->kernels->sort(nearness, (uint32_t)count, room) : NULL;
}

const uint32_t *mote_sort_by_depth(mote_world *world, const float *nearness, size_t count) {
  return mote_sort_in(world, world->scratch, nearness, count);
}

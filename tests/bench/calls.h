/* The public API as a table, so that two releases can play in one process. */
#ifndef MOTE_TESTS_BENCH_CALLS_H
#define MOTE_TESTS_BENCH_CALLS_H

#include "mote/mote.h"

/* clang-format off */
#define EACH_CALL(X) \
  X(mote_camera_init) X(mote_camera_look_at) X(mote_camera_perspective) \
  X(mote_detail_def_init) X(mote_world_set_detail) \
  X(mote_effect_load) X(mote_effect_release) X(mote_instance_create) \
  X(mote_instance_def_init) X(mote_instance_exists) X(mote_instance_hash) \
  X(mote_instance_seek) X(mote_instance_set_number) X(mote_instance_stats) \
  X(mote_world_batch) X(mote_world_build_batches) X(mote_world_create) \
  X(mote_world_def_init) X(mote_world_destroy) X(mote_world_play) \
  X(mote_world_set_prewarm_budget) X(mote_world_update)
/* clang-format on */

#define DECLARE_CALL(name) __typeof__(name) *(name);
typedef struct call_table {
  EACH_CALL(DECLARE_CALL)
} call_table;

/* From the shared libmote at `path`, or the one that is linked in if that is NULL. A call that the
 * library is too old for is NULL. */
call_table find_calls(const char *path);

#endif

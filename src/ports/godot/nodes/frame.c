#include "ports/godot/nodes/frame.h"

#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/node.h"
#include "ports/godot/nodes/signals.h"
#include "ports/godot/nodes/spawn.h"

enum { MILLISECONDS_BETWEEN_CHECKS = 200 };

static bool started, scheduled;
static int64_t last_check;

static void reloaded(mote_library_entry *entry, const mote_effect *old) {
  for (mote_shared_world *world = mote_shared_worlds; world; world = world->next) {
    if (old && old != entry->effect) {
      mote_world_replace_effect(world->mote, old, entry->effect);
    }
    for (int i = 0; i < world->layer_count; i++) {
      if (world->nodes[i] && world->nodes[i]->entry == entry) {
        mote_node_reloaded(world->nodes[i]);
      }
    }
  }
}

static void run_frame(void) {
  double seconds = gd_Node_get_process_delta_time(gd_SceneTree_get_root(gd_Engine_get_main_loop()));
  mote_spawn_add_waiting();
  for (mote_shared_world *world = mote_shared_worlds; world; world = world->next) {
    mote_shared_advance(world, seconds);
  }
  for (mote_shared_world *world = mote_shared_worlds; world; world = world->next) {
    mote_signals_send(world);
  }
  for (mote_shared_world *world = mote_shared_worlds; world; world = world->next) {
    mote_shared_drop_parked(world);
  }
  int64_t now = gd_Time_get_ticks_msec();
  if (now - last_check >= MILLISECONDS_BETWEEN_CHECKS) {
    last_check = now;
    mote_library_check(reloaded);
  }
  mote_shared_drop_empty();
  for (mote_shared_world *world = mote_shared_worlds; world; world = world->next) {
    mote_shared_draw(world);
  }
  scheduled = false;
}

static void connect_to(gd_Object object, const char *signal, void (*function)(void),
                       int64_t flags) {
  gd_Callable callable = gd_make_Callable(function);
  gd_Object_connect(object, signal, callable, flags);
  gd_free_Callable(&callable);
}

/* A call that a timer defers is the last thing before Godot draws. It comes after every _process,
 * animation and tween, so no effect is a frame behind what it hangs from. */
static void schedule_frame(void) {
  if (!scheduled) {
    scheduled = true;
    gd_Object timer = gd_SceneTree_create_timer(gd_Engine_get_main_loop(), 0, true, false, false);
    connect_to(timer, "timeout", run_frame, GD_Object_CONNECT_DEFERRED);
    gd_release(timer);
  }
}

void mote_frames_start(void) {
  gd_Object tree = started ? NULL : gd_Engine_get_main_loop();
  if (tree && gd_Object_is_class(tree, "SceneTree")) {
    started = true;
    connect_to(tree, "process_frame", schedule_frame, 0);
    schedule_frame();
  }
}

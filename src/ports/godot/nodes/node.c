#include "ports/godot/nodes/node.h"

#include "ports/godot/nodes/frame.h"
#include "ports/godot/nodes/settings.h"

#include <stdlib.h>
#include <string.h>

#define SECONDS_BETWEEN_PREVIEWS 0.5

static bool has_instance(const mote_godot_node *node) {
  return node->world && mote_instance_exists(node->world->mote, node->instance);
}

mote_library_entry *mote_node_entry(const mote_godot_node *node) {
  if (node->world || !gd_Thread_is_main_thread()) {
    return node->entry;
  }
  char *file = gd_text_of_String(&node->set.file);
  mote_library_entry *entry = mote_library_find(file);
  free(file);
  if (entry) {
    mote_frames_start(); /* which notices when the file changes */
  }
  return entry;
}

void mote_node_add_problems(const mote_godot_node *node, gd_PackedStringArray *lines) {
  const mote_library_entry *entry = mote_node_entry(node);
  if (!entry) {
    gd_PackedStringArray_append(
        lines, "There is no effect to play. Set File, or choose from Presets in the inspector.");
    return;
  }
  mote_library_add_problems(entry, lines);
  if (!entry->files.only_project && mote_settings.in_editor) {
    gd_PackedStringArray_append(lines, "The file is outside the project, so an exported game will "
                                       "lack it. Copy it in with `mote pack`.");
  }
}

static void take_entry(mote_godot_node *node) {
  char *file = gd_text_of_String(&node->set.file);
  node->entry = mote_library_find(file);
  free(file);
  if (node->entry) {
    node->entry->users++;
    mote_library_print_problems(node->entry);
    mote_shared_expect(node->world, node->entry->effect);
  }
}

void mote_node_enter(mote_godot_node *node) {
  if (!mote_shared_join(node)) {
    return;
  }
  take_entry(node);
  mote_frames_start();
  if (mote_shared_unpark(node)) {
    node->wants_to_play = false;
    node->jumps = true;
    mote_node_apply(node);
  } else {
    node->wants_to_play |= node->set.autoplay && !node->stopped;
  }
}

void mote_node_leave(mote_godot_node *node) {
  if (!node->world) {
    return;
  }
  if (has_instance(node)) {
    node->wants_to_play =
        !node->stopped && !mote_instance_finished(node->world->mote, node->instance);
    mote_shared_park(node);
  }
  mote_followed_clear(&node->followed);
  if (node->entry) {
    node->entry->users--;
  }
  node->entry = NULL;
  mote_shared_leave(node);
}

void mote_node_start_over(mote_godot_node *node) {
  bool was_in_tree = node->world != NULL;
  mote_node_leave(node);
  node->parked_in = 0;
  if (was_in_tree) {
    mote_node_enter(node);
  }
}

static void tell_editor(const mote_godot_node *node) {
  gd_Object_notify_property_list_changed(node->object);
  gd_Node_update_configuration_warnings(node->object);
}

void mote_node_change_file(mote_godot_node *node) {
  mote_node_start_over(node);
  tell_editor(node);
}

void mote_node_show(const mote_godot_node *node, bool shown) {
  if (!has_instance(node)) {
    return;
  }
  mote_world *world = node->world->mote;
  int count = mote_effect_emitter_count(mote_instance_effect(world, node->instance));
  for (int i = 0; i < count; i++) {
    mote_instance_show_emitter(world, node->instance, i, shown);
  }
}

void mote_node_reloaded(mote_godot_node *node) {
  mote_library_print_problems(node->entry);
  mote_node_show(node, node->visible);
  mote_node_apply(node);
  tell_editor(node);
}

void mote_node_apply(mote_godot_node *node) {
  if (!has_instance(node)) {
    return;
  }
  mote_world *world = node->world->mote;
  gd_Color tint = node->set.tint;
  mote_instance_set_time_scale(world, node->instance, node->set.speed_scale);
  mote_instance_set_quality(world, node->instance, (float)node->set.quality);
  mote_instance_set_tint(world, node->instance, tint.r, tint.g, tint.b, tint.a);
  mote_params_apply(&node->params, world, node->instance);
}

static void move(mote_godot_node *node) {
  node->history.known &= !node->jumps;
  mote_transform place = mote_place_of(node->object, node->is_2d, &node->history);
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it asks only for the same bits. */
  if (memcmp(&place, &node->place, sizeof place) != 0) {
    (node->jumps ? mote_instance_teleport : mote_instance_move)(node->world->mote, node->instance,
                                                                place);
    node->place = place;
  }
}

bool mote_node_start(mote_godot_node *node) {
  if (has_instance(node)) {
    return true;
  }
  if (!node->wants_to_play || !node->entry || !node->entry->effect) {
    return false;
  }
  node->history.known = false;
  node->place = mote_place_of(node->object, node->is_2d, &node->history);
  mote_instance_def def = mote_default_instance_def();
  def.transform = node->place;
  def.seed = (uint32_t)node->set.seed;
  def.event_mask = MOTE_EVENT_FINISHED;
  def.layer = node->layer;
  def.user = node;
  /* An instance with this hook is stepped alone, which is slower. */
  def.locate = gd_Dictionary_is_empty(&node->set.follow_targets) ? NULL : mote_followed_locate;
  node->targets_hash = gd_Dictionary_hash(&node->set.follow_targets);
  node->instance = mote_instance_create(node->world->mote, node->entry->effect, &def);
  if (!has_instance(node)) {
    return false;
  }
  mote_shared_note_instance(node);
  node->wants_to_play = node->stopped = node->hears_collisions = false;
  node->visible = node->jumps = true;
  node->rest = 0;
  mote_node_apply(node);
  return true;
}

bool mote_node_cannot_start(const mote_godot_node *node) {
  bool has_effect = node->entry && node->entry->effect;
  return !has_instance(node) && (node->wants_to_play ? !has_effect : node->stopped);
}

/* A script can change the dictionary in place, which calls no setter. */
static void notice_new_targets(mote_godot_node *node) {
  if (has_instance(node) && !node->stopped &&
      gd_Dictionary_hash(&node->set.follow_targets) != node->targets_hash &&
      !mote_instance_finished(node->world->mote, node->instance)) {
    mote_node_restart(node);
  }
}

/* The editor plays an effect that ends over and over, so that it can be seen. */
static void repeat_preview(mote_godot_node *node, double seconds) {
  if (node->set.autoplay && !node->stopped && has_instance(node) &&
      mote_instance_finished(node->world->mote, node->instance) &&
      (node->rest += seconds) > SECONDS_BETWEEN_PREVIEWS) {
    mote_node_restart(node);
  }
}

void mote_node_prepare(mote_godot_node *node, double seconds) {
  if (mote_settings.in_editor) {
    repeat_preview(node, seconds);
  }
  notice_new_targets(node);
  if (!mote_node_start(node)) {
    return;
  }
  mote_world *world = node->world->mote;
  bool paused = node->set.paused || !gd_Node_can_process(node->object);
  mote_instance_set_paused(world, node->instance, paused);
  move(node);
  mote_followed_advance(node,
                        paused ? 0 : seconds * mote_instance_time_scale(world, node->instance));
  node->jumps = false;

  bool visible = node->is_2d ? gd_CanvasItem_is_visible_in_tree(node->object)
                             : gd_Node3D_is_visible_in_tree(node->object);
  if (visible != node->visible) {
    node->visible = visible;
    mote_node_show(node, visible);
  }
  bool hears = gd_Object_has_connections(node->object, "collided");
  if (hears != node->hears_collisions) {
    node->hears_collisions = hears;
    mote_instance_set_event_mask(world, node->instance,
                                 MOTE_EVENT_FINISHED | (hears ? MOTE_EVENT_COLLISION : 0u));
  }
}

void mote_node_play(mote_godot_node *node) {
  node->parked_in = 0;
  node->wants_to_play = !has_instance(node);
  if (!node->wants_to_play) {
    node->jumps |= node->stopped || mote_instance_finished(node->world->mote, node->instance);
    mote_instance_play(node->world->mote, node->instance);
  }
  node->stopped = false;
}

void mote_node_stop(mote_godot_node *node) {
  node->parked_in = 0;
  /* What was asked to play has to finish, for whoever waits on that. */
  if (mote_node_start(node)) {
    mote_instance_stop(node->world->mote, node->instance);
  }
  node->wants_to_play = false;
  node->stopped = true;
}

void mote_node_restart(mote_godot_node *node) {
  if (node->world) {
    mote_instance_destroy(node->world->mote, node->instance);
  }
  mote_followed_clear(&node->followed);
  mote_node_play(node);
}

void mote_node_seek(mote_godot_node *node, double time) {
  node->wants_to_play |= !has_instance(node);
  if (mote_node_start(node)) {
    mote_world *world = node->world->mote;
    node->jumps = true;
    move(node);
    node->stopped &=
        time >= mote_instance_time(world, node->instance); /* going back undoes a stop */
    mote_followed_advance(node, 0);
    mote_instance_seek(world, node->instance, time);
  }
}

void mote_node_burst(mote_godot_node *node, const char *emitter, int64_t count,
                     const mote_vec3 *at) {
  if (!node->entry || !node->entry->effect || count <= 0) {
    return;
  }
  if (!mote_node_start(node)) {
    node->wants_to_play = true;
    mote_node_stop(node);
  }
  mote_world *world = node->world->mote;
  const mote_effect *effect = mote_instance_effect(world, node->instance);
  int index = *emitter && effect ? mote_effect_find_emitter(effect, emitter) : 0;
  uint32_t many = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
  node->jumps |= node->stopped;
  if (index < 0) {
    char *problem = gd_format("%s has no emitter \"%s\"; get_emitters() lists them",
                              node->entry->path, emitter);
    gd_error(problem);
    free(problem);
  } else if (at) {
    mote_instance_burst_at(world, node->instance, index, many, at[0], at[1]);
  } else {
    mote_instance_burst(world, node->instance, index, many);
  }
}

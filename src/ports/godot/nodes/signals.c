/* A handler may free, move or restart any node, so the node is looked up again after each. */
#include "ports/godot/nodes/signals.h"

#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/node.h"
#include "ports/godot/nodes/settings.h"
#include "ports/godot/nodes/sounds.h"

/* Handlers can cause new events without end, as by restarting an effect at its first cue. */
enum { MOST_IN_A_FRAME = 8192 };

static gd_Variant vector_of(const mote_shared_world *world, mote_vec3 v) {
  return world->is_2d ? gd_variant_Vector2(mote_place_to_pixels(v))
                      : gd_variant_Vector3((gd_Vector3){v.x, v.y, v.z});
}

static void send_cue(mote_shared_world *world, const mote_event *event) {
  const mote_cue *cue = event->cue;
  const mote_godot_node *node = mote_shared_node_of(world, event->instance);
  if (node && node->set.play_sounds && !mote_settings.in_editor) {
    mote_sounds_play(node, cue, event->position);
  }
  if (*cue->name && (node = mote_shared_node_of(world, event->instance))) {
    gd_emit(node->object, "cue",
            (gd_Variant[]){gd_variant_text(cue->name), vector_of(world, event->position)}, 2);
  }
  if (cue->shake_strength > 0 && (node = mote_shared_node_of(world, event->instance))) {
    double strength =
        cue->shake_strength * (world->is_2d ? (double)mote_settings.pixels_per_metre : 1);
    gd_emit(node->object, "shake",
            (gd_Variant[]){gd_variant_float(strength), gd_variant_float(cue->shake_duration)}, 2);
  }
}

static void send_collision(const mote_godot_node *node, const mote_event *event) {
  const mote_shared_world *world = node->world;
  const char *emitter =
      mote_effect_emitter_path(mote_instance_effect(world->mote, event->instance), event->emitter);
  gd_Vector2 flat = {event->normal.x, -event->normal.y};
  gd_Variant normal = world->is_2d ? gd_variant_Vector2(gd_Vector2_normalized(&flat))
                                   : vector_of(world, event->normal);
  gd_emit(node->object, "collided",
          (gd_Variant[]){vector_of(world, event->position), normal,
                         vector_of(world, event->velocity),
                         gd_variant_text(emitter ? emitter : "")},
          4);
}

static void send_finish(const mote_godot_node *node) {
  if (node->set.free_when_finished && !mote_settings.in_editor) {
    gd_Node_queue_free(node->object);
  }
  gd_emit(node->object, "finished", NULL, 0);
}

/* A script that waits for a one-shot must go on, even if the file is missing. */
static void finish_duds(const mote_shared_world *world) {
  for (int i = 0, count = world->layer_count; i < count && i < world->layer_count; i++) {
    const mote_godot_node *node = world->nodes[i];
    if (node && node->set.free_when_finished && mote_node_cannot_start(node)) {
      send_finish(node);
    }
  }
}

void mote_signals_send(mote_shared_world *world) {
  if (!mote_settings.in_editor) {
    finish_duds(world);
  }
  const mote_event *event;
  for (int sent = 0; sent < MOST_IN_A_FRAME && (event = mote_world_poll_event(world->mote));
       sent++) {
    const mote_godot_node *node = mote_shared_node_of(world, event->instance);
    if (node && event->kind == MOTE_EVENT_CUE) {
      send_cue(world, event);
    } else if (node && event->kind == MOTE_EVENT_COLLISION) {
      send_collision(node, event);
    } else if (node && event->kind == MOTE_EVENT_FINISHED) {
      send_finish(node);
    }
  }
}

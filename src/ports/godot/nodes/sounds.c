#include "ports/godot/nodes/sounds.h"

#include "mote/mote_assets.h"
#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/node.h"
#include "ports/godot/nodes/settings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The ids of the players, oldest first. Some have finished and been freed. */
static uint64_t *players;
static size_t player_count;

static void give_back(mote_asset_owner owner) {
  if (owner.release) {
    owner.release(owner.handle);
  }
}

static void release_stream(void *stream) { gd_release(stream); }

static gd_Object decode(const mote_file *file) {
  gd_PackedByteArray bytes = gd_make_bytes(file->data, file->size);
  gd_Object stream;
  if (file->size >= 4 && memcmp(file->data, "OggS", 4) == 0) {
    stream = gd_AudioStreamOggVorbis_load_from_buffer(bytes);
  } else {
    gd_Dictionary options = gd_new_Dictionary();
    stream = gd_AudioStreamWAV_load_from_buffer(bytes, options);
    gd_free_Dictionary(&options);
    if (stream) {
      gd_AudioStreamWAV_set_loop_mode(stream, GD_AudioStreamWAV_LOOP_DISABLED);
    }
  }
  gd_free_PackedByteArray(&bytes);
  return stream;
}

/* mote's own hook goes first, since it says what is wrong with a damaged file. */
bool mote_sounds_load(void *user, const char *path, mote_sound *sound, mote_asset_error *error) {
  mote_file file = {0};
  if (!mote_assets_load_options().load_sound(user, path, sound, error)) {
    return false;
  }
  give_back(sound->owner);
  sound->owner = (mote_asset_owner){0};
  if (!mote_read_file(path, &file, error)) {
    return false;
  }
  gd_Object stream = decode(&file);
  give_back(file.owner);
  if (!stream) {
    snprintf(error->message, sizeof error->message,
             "Godot cannot play it; save it as Ogg Vorbis or a 16-bit WAV");
    return false;
  }
  sound->owner = (mote_asset_owner){release_stream, stream};
  return true;
}

/* Forgets the players that have finished, and past the limit ends the oldest. */
static void make_room(void) {
  size_t kept = 0;
  for (size_t i = 0; i < player_count; i++) {
    if (gd_find_object(players[i])) {
      players[kept++] = players[i];
    }
  }
  if (kept && kept >= (size_t)mote_settings.max_sounds) {
    gd_Node_queue_free(gd_find_object(players[0]));
    memmove(players, players + 1, --kept * sizeof *players);
  }
  player_count = kept;
}

/* The player is on the viewport's own canvas, and the node may be on a layer. */
static gd_Vector2 heard_at(const mote_godot_node *node, gd_Object viewport, mote_vec3 position) {
  gd_Vector2 on_screen = mote_place_outside(gd_CanvasItem_get_canvas_transform(node->object),
                                            mote_place_to_pixels(position));
  return mote_place_inside(gd_Viewport_get_canvas_transform(viewport), on_screen);
}

void mote_sounds_play(const mote_godot_node *node, const mote_cue *cue, mote_vec3 position) {
  if (!cue->sound || cue->volume <= 0 || cue->pitch <= 0 || !mote_settings.max_sounds) {
    return;
  }
  make_room();
  gd_Object viewport = gd_Node_get_viewport(node->object);
  gd_Object player = gd_create(node->is_2d ? "AudioStreamPlayer2D" : "AudioStreamPlayer3D");
  players = gd_grow(players, player_count, sizeof *players);
  players[player_count++] = gd_api.object_get_instance_id(player);

  const struct {
    const char *name;
    gd_Variant value;
  } properties[] = {
      {"stream", gd_variant_Object(cue->sound->owner.handle)},
      {"volume_db", gd_variant_float(node->set.volume_db + 20 * log10((double)cue->volume))},
      {"pitch_scale", gd_variant_float(cue->pitch)},
      {"bus", gd_variant_StringName(node->set.audio_bus)},
      {"autoplay", gd_variant_bool(true)},
      {"position", node->is_2d
                       ? gd_variant_Vector2(heard_at(node, viewport, position))
                       : gd_variant_Vector3((gd_Vector3){position.x, position.y, position.z})},
      /* An effect that plays in a pause is heard in it. */
      {"process_mode", gd_variant_int(gd_SceneTree_is_paused(gd_Node_get_tree(viewport))
                                          ? GD_Node_PROCESS_MODE_ALWAYS
                                          : GD_Node_PROCESS_MODE_PAUSABLE)}};
  for (size_t i = 0; i < GD_COUNT(properties); i++) {
    gd_Variant value = properties[i].value;
    gd_Object_set(player, properties[i].name, value);
    gd_free_Variant(&value);
  }
  gd_Callable end = gd_Callable_create(gd_variant_Object(player), "queue_free");
  gd_Object_connect(player, "finished", end, 0);
  gd_free_Callable(&end);
  gd_Node_add_child(viewport, player, false, GD_Node_INTERNAL_MODE_BACK);
}

void mote_sounds_end(void) {
  free(players);
  players = NULL;
  player_count = 0;
}

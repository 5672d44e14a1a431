/* Plays the sounds of cues through Godot's audio players. */
#ifndef MOTE_GODOT_SOUNDS_H
#define MOTE_GODOT_SOUNDS_H

#include "mote/mote.h"

typedef struct mote_godot_node mote_godot_node;

/* The `load_sound` hook. The sound's handle is an AudioStream. */
bool mote_sounds_load(void *user, const char *path, mote_sound *sound, mote_asset_error *error);
/* The player belongs to the viewport, so the sound outlasts the node. */
void mote_sounds_play(const mote_godot_node *node, const mote_cue *cue, mote_vec3 position);
void mote_sounds_end(void);

#endif

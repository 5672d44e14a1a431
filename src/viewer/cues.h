/* Acts on the cues of the effect on show: plays their sounds and shakes the camera. */
#ifndef MOTE_VIEWER_CUES_H
#define MOTE_VIEWER_CUES_H

#include "viewer/audio.h"
#include "viewer/model/playback.h"
#include "viewer/model/shake.h"

/* A zeroed one is ready for use. */
typedef struct mote_cue_player {
  bool steady;      /* the user has switched the shake off */
  mote_vec3 offset; /* of the camera now: metres to the right and up */
  mote_shake shake;
  unsigned jump; /* of the playback, as of the last frame */
} mote_cue_player;

/* Once a frame, after the playback has advanced. `audio` is NULL for silence. */
void mote_cue_player_run(mote_cue_player *player, mote_playback *playback, mote_audio *audio);

/* What to call a cue: its name, or else its sound's. */
const char *mote_cue_label(const char *name, const char *sound_path);

#endif

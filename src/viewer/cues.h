/* Acts on the cues of the effect on show: plays their sounds, shakes the camera and notes them for
 * the timeline. */
#ifndef MOTE_VIEWER_CUES_H
#define MOTE_VIEWER_CUES_H

#include "viewer/audio.h"
#include "viewer/model/playback.h"
#include "viewer/model/shake.h"

enum { MOTE_MOST_PAST_CUES = 256 };

typedef struct mote_past_cue {
  double time;
  char label[64];
} mote_past_cue;

/* A zeroed one is ready for use. */
typedef struct mote_cue_player {
  bool steady;      /* the user has switched the shake off */
  mote_vec3 offset; /* of the camera now: metres to the right and up */
  mote_shake shake;
  unsigned jump, loads, opening; /* of the playback, as of the last frame */
  uint32_t seed;
  /* The latest that have happened with this file and seed, in a ring. */
  mote_past_cue past[MOTE_MOST_PAST_CUES];
  size_t past_count;
} mote_cue_player;

/* Once a frame, after the playback has advanced. `audio` is NULL for silence. */
void mote_cue_player_run(mote_cue_player *player, mote_playback *playback, mote_audio *audio);

/* What to call a cue: its name, or else its sound's. */
const char *mote_cue_label(const char *name, const char *sound_path);

#endif

/* All that decides the picture apart from the effect, as a plain value that threads can pass. */
#ifndef MOTE_VIEWER_MODEL_CUE_H
#define MOTE_VIEWER_MODEL_CUE_H

#include "project/play.h"
#include "stage/scene.h"

enum { MOTE_CUE_PARAMS = 256 };

typedef struct mote_cue_param {
  uint64_t identity; /* of its name and default, so that editing the default lets go of it */
  float values[4];
} mote_cue_param;

typedef struct mote_cue {
  unsigned jump;    /* changes to ask for a new scene */
  unsigned framing; /* changes to ask for the camera to frame the effect again */
  double time;
  uint32_t seed;
  float quality;
  float aspect;
  bool has_view; /* else the scene's home view */
  mote_view view;
  mote_vec3 position;    /* of the instance */
  const mote_play *play; /* its --set values stand in for the defaults */
  mote_cue_param params[MOTE_CUE_PARAMS];
  int param_count;
} mote_cue;

void mote_cue_set_param(mote_cue *cue, const mote_param *param, const float values[4]);
/* The parts in use: from the cue, or --set, or the default. */
void mote_cue_param_values(const mote_cue *cue, const mote_effect *effect, const mote_param *param,
                           float values[4]);

/* Gives a scene the params, quality and view. */
void mote_cue_apply(const mote_cue *cue, mote_scene *scene);

#endif

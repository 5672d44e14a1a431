/* What the user has chosen that, with the effect, decides the picture. */
#ifndef MOTE_VIEWER_MODEL_STAGE_SETTINGS_H
#define MOTE_VIEWER_MODEL_STAGE_SETTINGS_H

#include "project/play.h"
#include "viewer/model/thinning.h"

enum { MOTE_MAX_PARAM_OVERRIDES = 256 };

typedef struct mote_param_override {
  uint64_t identity; /* a hash of its name and default, so editing the default ends the override */
  float values[4];
} mote_param_override;

/* The window changes these, and the worker builds a stage from a copy. They own no memory, so that
 * one assignment hands them to the other thread. */
typedef struct mote_stage_settings {
  unsigned jump;    /* a counter: raise it to ask for a new stage at `time` */
  unsigned framing; /* a counter: raise it to have the camera frame the effect again */
  double time;
  uint32_t seed;
  float quality;
  mote_thinning thinning; /* the worker decides its halvings, and they come with each stage */
  float aspect;
  bool has_view; /* else the stage's home view */
  mote_view view;
  mote_vec3 position;    /* of the instance */
  const mote_play *play; /* its --set values replace the defaults */
  mote_param_override params[MOTE_MAX_PARAM_OVERRIDES];
  int param_count;
} mote_stage_settings;

void mote_stage_settings_set_param(mote_stage_settings *settings, const mote_param *param,
                                   const float values[4]);
/* A param's current value: from the settings, or --set, or the default. */
void mote_stage_settings_param_values(const mote_stage_settings *settings,
                                      const mote_effect *effect, const mote_param *param,
                                      float values[4]);

/* Gives a stage the params, quality, thinning and view. */
void mote_stage_settings_apply(const mote_stage_settings *settings, mote_stage *stage);

#endif

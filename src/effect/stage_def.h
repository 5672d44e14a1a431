/* The compiled `stage`. Values read params and the instance's own `time`. */
#ifndef MOTE_EFFECT_STAGE_DEF_H
#define MOTE_EFFECT_STAGE_DEF_H

#include "effect/effect.h"

enum { MOTE_MAX_STAGE_LIGHTS = 8 };

/* A plain colour has only `color`. The gradient's colours each fall back on it. */
typedef struct mote_stage_background {
  mote_value4 color, top, horizon, bottom;
  bool has_color, has_top, has_horizon, has_bottom;
  mote_image_ref image; /* covers the picture, and the colours tint it */
} mote_stage_background;

typedef struct mote_stage_ground {
  mote_value4 color;
  bool has_color;
  mote_image_ref texture;
  mote_value tile;   /* metres for each repeat of the texture */
  mote_value height; /* its Y */
  mote_value radius; /* metres at which it has faded away; 0 suits the view */
} mote_stage_ground;

typedef enum mote_projection { MOTE_PERSPECTIVE, MOTE_ORTHOGRAPHIC } mote_projection;

typedef struct mote_stage_camera {
  mote_value3 position, target;
  mote_value fov, height;
  mote_projection projection;
  bool has_position, has_target, has_height, has_projection;
} mote_stage_camera;

typedef struct mote_stage_bloom {
  mote_value strength, threshold, radius;
} mote_stage_bloom;

typedef enum mote_stage_fog_mode {
  MOTE_STAGE_FOG_LINEAR,
  MOTE_STAGE_FOG_EXP,
  MOTE_STAGE_FOG_EXP2
} mote_stage_fog_mode;

typedef struct mote_stage_fog {
  mote_value4 color;
  mote_stage_fog_mode mode;
  mote_value start, end, density;
} mote_stage_fog;

typedef struct mote_stage_sun {
  mote_value3 direction; /* the way that its light travels */
  mote_value4 color, ambient;
  mote_value intensity;
} mote_stage_sun;

typedef struct mote_stage_light {
  const char *name;
  mote_value3 position;
  mote_value4 color;
  mote_value intensity;
  mote_value radius; /* metres at which it has fallen to nothing */
} mote_stage_light;

typedef struct mote_stage_placement {
  mote_value3 position, rotation, scale;
} mote_stage_placement;

/* Each of `placements` is a copy, inside `placement`; with none there is one copy. */
typedef struct mote_stage_model {
  const char *name;
  mote_mesh_ref file;
  mote_stage_placement placement;
  const mote_stage_placement *placements;
  int placement_count;
  mote_value4 color; /* a tint */
  mote_value lit;    /* 0 shows its colours as they are */
  const char *animation;
  mote_value animation_speed;
} mote_stage_model;

/* An upright cut-out that stands on its position and turns to the camera. */
typedef struct mote_stage_billboard {
  const char *name;
  mote_image_ref file;
  mote_stage_placement placement;
  const mote_stage_placement *placements;
  int placement_count;
  mote_value height; /* metres; the width follows from the image */
  mote_value4 color;
  mote_value lit;
} mote_stage_billboard;

typedef struct mote_stage_key {
  const char *name;  /* "left", "right", "up", "down", "space", a letter or a digit */
  const char *param; /* a number param of the effect */
  mote_value step;
} mote_stage_key;

typedef struct mote_stage_music {
  const char *path;        /* NULL when there is none */
  const mote_sound *sound; /* NULL without a load_sound hook or load_stage */
} mote_stage_music;

/* A NULL part is absent. */
struct mote_stage_def {
  const mote_stage_background *background;
  const mote_stage_ground *ground;
  const mote_stage_camera *camera;
  const mote_stage_bloom *bloom;
  const mote_stage_fog *fog;
  const mote_stage_sun *sun;
  bool hdr;
  mote_value exposure; /* a factor on light */
  const mote_stage_light *lights;
  const mote_stage_model *models;
  const mote_stage_billboard *billboards;
  const mote_stage_key *keys;
  int light_count, model_count, billboard_count, key_count;
  mote_stage_music music;
  mote_value music_volume;
};

#endif

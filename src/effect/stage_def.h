/* The compiled `stage`. Values read params and the instance's own `time`. */
#ifndef MOTE_EFFECT_STAGE_DEF_H
#define MOTE_EFFECT_STAGE_DEF_H

#include "base/triangle_tree.h"
#include "effect/fields.h"

enum { MOTE_MAX_STAGE_LIGHTS = 8, MOTE_MAX_STAGE_SOLIDS = 1024 };

/* A colour, an image that the colours tint, or a gradient. */
typedef struct mote_stage_background {
  mote_backdrop fill;
  mote_image_ref image;
  mote_value4 top, horizon, bottom;
  bool has_color, has_top, has_horizon, has_bottom;
} mote_stage_background;

typedef struct mote_stage_ground {
  mote_backdrop fill;
  mote_image_ref texture;
  mote_filter filter;
  bool has_color;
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
  bool has_threshold;
} mote_stage_bloom;

typedef enum mote_stage_fog_mode {
  MOTE_STAGE_FOG_LINEAR,
  MOTE_STAGE_FOG_EXP,
  MOTE_STAGE_FOG_EXP2
} mote_stage_fog_mode;

typedef struct mote_stage_fog {
  mote_value4 color;
  bool has_color;
  mote_stage_fog_mode mode;
  mote_value start, end, density;
} mote_stage_fog;

typedef struct mote_stage_sun {
  mote_value3 direction; /* the way that its light travels */
  mote_value4 color, ambient;
  mote_value intensity, shadows;
} mote_stage_sun;

typedef struct mote_stage_light {
  mote_value3 position;
  mote_value4 color;
  mote_value intensity;
  mote_value radius; /* metres at which it has fallen to nothing */
} mote_stage_light;

typedef struct mote_stage_placement {
  mote_value3 position, rotation, scale;
} mote_stage_placement;

/* A model, or a billboard: an upright cut-out that stands on its position and turns to the camera.
 * Each of `copies` is placed inside `placement`; with none there is one copy. */
typedef struct mote_stage_prop {
  const char *name;
  mote_stage_placement placement;
  const mote_stage_placement *copies;
  int copy_count;
  mote_value4 color; /* a tint */
  mote_value lit;    /* 0 shows its colours as they are */
  mote_mesh_ref mesh;
  bool solid;
  const mote_triangle_tree *tree; /* NULL unless both it and the stage are solid */
  const char *animation;          /* or NULL */
  mote_value animation_speed;
  mote_image_ref image;
  mote_filter filter;
  mote_value height; /* of a billboard, in metres; its width follows from the image */
} mote_stage_prop;

typedef struct mote_stage_key {
  const char *name;  /* "left", "right", "up", "down", "space", a letter or a digit */
  const char *param; /* a number param of the effect */
  mote_value step;
} mote_stage_key;

/* A NULL part is absent. */
struct mote_stage_def {
  const mote_stage_background *background;
  const mote_stage_ground *ground;
  const mote_stage_camera *camera;
  const mote_stage_bloom *bloom;
  const mote_stage_fog *fog;
  const mote_stage_sun *sun;
  bool hdr, solid;
  int solid_count;     /* the ground and the copies that particles hit; 0 without `load_stage` */
  mote_value exposure; /* a factor on light */
  mote_value vignette;
  const mote_stage_light *lights;
  const mote_stage_prop *models, *billboards;
  const mote_stage_key *keys;
  int light_count, model_count, billboard_count, key_count;
  mote_sound_ref music;
  mote_value music_volume;
};

/* At least 1. */
int mote_prop_copy_count(const mote_stage_prop *prop);
mote_frame mote_prop_frame(const mote_stage_prop *prop, int copy, const mote_uniforms *uniforms);

/* The model that `follow` text names, or NULL. `bone` is the rest of the text, or NULL. */
const mote_stage_prop *mote_stage_find_model(const mote_stage_def *stage, const char *follow,
                                             const char **bone);

#endif

/* Builds low-polygon models from a few kinds of solid, and writes them as binary glTF. They have
 * vertex colours and no normals, which glTF defines as flat shading. */
#ifndef MOTE_ART_SCULPT_H
#define MOTE_ART_SCULPT_H

#include "art/art.h"

enum { MOTE_SCULPT_MAX_VERTICES = 65000, MOTE_SCULPT_MAX_INDICES = 200000, MOTE_RIG_KEYS = 25 };

typedef struct mote_sculpt_vertex {
  mote_vec3 position;
  uint16_t color[4]; /* linear */
  uint8_t bones[4];
  float weights[4];
} mote_sculpt_vertex;

typedef struct mote_rig_bone {
  const char *name;
  int parent;      /* -1 for the first */
  mote_vec3 joint; /* in the model, at rest */
} mote_rig_bone;

typedef struct mote_rig {
  const mote_rig_bone *bones;
  int bone_count;
  const char *animation;
  float duration; /* seconds */
  /* A bone's turn about X, Y and Z in degrees, and the first bone's shift, at 0..1 of the loop. */
  mote_vec3 (*turn)(int bone, float phase);
  mote_vec3 (*shift)(float phase);
} mote_rig;

typedef struct mote_sculpt {
  /* The brush: these apply to what is added next. */
  mote_frame base;  /* where `place` is measured from */
  mote_frame place; /* set by mote_sculpt_at */
  mote_rgba color;
  float mottle;    /* each solid's brightness varies by up to this share */
  float roughness; /* each corner strays by up to this many metres */
  bool glowing;    /* shines with `glow` */
  int bone;

  mote_rgba glow;
  const mote_rig *rig; /* or NULL */
  int draws;
  size_t vertex_count, index_counts[2];
  mote_sculpt_vertex vertices[MOTE_SCULPT_MAX_VERTICES];
  uint16_t indices[2][MOTE_SCULPT_MAX_INDICES]; /* plain, then glowing */
} mote_sculpt;

static inline mote_rgba mote_hex(uint32_t rgb) {
  return (mote_rgba){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                     (float)(rgb & 255) / 255, 1};
}

mote_sculpt *mote_sculpt_create(void);
/* Writes effects/models/NAME.glb and frees the sculpt. */
void mote_sculpt_save(mote_sculpt *sculpt, const char *name);

float mote_sculpt_random(mote_sculpt *sculpt, float low, float high);
void mote_sculpt_brush(mote_sculpt *sculpt, uint32_t rgb, float mottle, float roughness);
/* Moves and turns (degrees about Z, then X, then Y) what is added next. */
void mote_sculpt_at(mote_sculpt *sculpt, float x, float y, float z, float pitch, float yaw,
                    float roll);

uint16_t mote_sculpt_vertex_add(mote_sculpt *sculpt, mote_vec3 position, float brightness);
void mote_sculpt_triangle(mote_sculpt *sculpt, int a, int b, int c);

/* A closed solid round Y, through pairs of a radius and a height from the bottom up. */
void mote_sculpt_lathe(mote_sculpt *sculpt, const float (*profile)[2], size_t count, int sides);
/* A convex outline in XY, anticlockwise, given a thickness along Z. */
void mote_sculpt_slab(mote_sculpt *sculpt, const float (*outline)[2], size_t count,
                      float thickness);
/* A box by its centre and full size. */
void mote_sculpt_box(mote_sculpt *sculpt, float x, float y, float z, float width, float height,
                     float depth);
/* A tapered rod. */
void mote_sculpt_limb(mote_sculpt *sculpt, mote_vec3 from, mote_vec3 to, float from_radius,
                      float to_radius, int sides);
/* A lump that sits on y = 0. */
void mote_sculpt_stone(mote_sculpt *sculpt, float radius, float height);

#define MOTE_PAIRS(...)                                                                            \
  (const float[][2]){__VA_ARGS__}, sizeof((const float[][2]){__VA_ARGS__}) / sizeof(float[2])

#endif

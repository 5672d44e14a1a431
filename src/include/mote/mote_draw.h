/* What a renderer is given: materials, batches, cameras and lights. It is a part of mote.h, which
 * includes it, and whose notes on growth, threads and errors hold here too. */
#ifndef MOTE_MOTE_DRAW_H
#define MOTE_MOTE_DRAW_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Textures, for a renderer to upload ---------------------------------------------------- */

/* The cells of its grid, times its images. */
MOTE_API int mote_texture_frame_count(const mote_texture *texture);
/* The size of the largest frame, in pixels; at least 1 by 1. */
MOTE_API void mote_texture_frame_size(const mote_texture *texture, int *width, int *height);
/* Writes one frame as premultiplied RGBA, top row first, whatever kind of alpha its file has.
 * `rgba` holds width * height pixels; a frame of another size is resampled to that. A frame that is
 * not there, as in a texture without its images, is clear. */
MOTE_API void mote_texture_frame_pixels(const mote_texture *texture, int frame, int width,
                                        int height, uint8_t *rgba);

/* ---- Batches ------------------------------------------------------------------------------- */

typedef enum mote_blend {
  MOTE_BLEND_ALPHA,
  MOTE_BLEND_ADDITIVE,
  MOTE_BLEND_MULTIPLY,
  MOTE_BLEND_SCREEN,
  MOTE_BLEND_OPAQUE
} mote_blend;

typedef enum mote_facing {
  MOTE_FACING_CAMERA,
  MOTE_FACING_UPRIGHT,  /* turns about world +Y only */
  MOTE_FACING_GROUND,   /* lies in XZ, its top toward -Z */
  MOTE_FACING_VELOCITY, /* its top leads along `orientation`, as the camera sees that velocity */
  MOTE_FACING_ORIENTED  /* its XY plane is turned by the quaternion `orientation`; `angle` is 0 */
} mote_facing;

typedef enum mote_batch_kind {
  MOTE_BATCH_SPRITES, /* items are mote_sprite */
  MOTE_BATCH_MESHES,  /* items are mote_sprite, always MOTE_FACING_ORIENTED */
  MOTE_BATCH_STRIP    /* items are mote_strip_vertex: one triangle strip, with degenerate joins */
} mote_batch_kind;

typedef enum mote_sides {
  MOTE_SIDES_ANY,   /* no culling, with faces in their own order */
  MOTE_SIDES_FRONT, /* the anticlockwise faces */
  MOTE_SIDES_BACK,
  MOTE_SIDES_BOTH /* for each mesh, its back faces and then its front ones */
} mote_sides;

enum { MOTE_MAX_SHADER_VALUES = 24, MOTE_MAX_SHADER_NUMBERS = 512, MOTE_MAX_SHADER_SAMPLERS = 7 };

typedef struct mote_sampler {
  const mote_texture *texture; /* NULL is the mesh's own `image`, or else plain white */
  mote_wrap wrap[2];           /* along u and v */
} mote_sampler;

/* The code of a material that is more than one still texture. It holds none of the file's numbers,
 * which arrive with each batch and item. docs/renderers.md says how to draw with it.
 *
 * A renderer may ignore it, and draw the material's `texture` on the sprite, strip or `mesh`. */
typedef struct mote_shader {
  uint64_t id; /* equal for equal source, across effects and reloads */
  /* samplers[n] is bound to `mote_texture_n`, and is NULL if nothing reads it. */
  const mote_sampler *const *samplers;
  int sampler_count;
  int number_count; /* floats for each batch */
  int value_count;  /* floats for each item */
  bool has_shape; /* mote_shape() gives the mesh's points, in place of its positions and colours */
  bool has_displace; /* mote_displace() moves them along their normals */
  bool reads_gap;    /* mote_pixel() asks how far the scenery is behind the pixel */
} mote_shader;

typedef enum mote_dialect {
  MOTE_DIALECT_GLSL_330,
  MOTE_DIALECT_GLSL_ES_300,
  MOTE_DIALECT_GODOT /* Godot 4's shading language; either stage gives the functions of both */
} mote_dialect;
typedef enum mote_shader_stage { MOTE_SHADER_VERTEX, MOTE_SHADER_FRAGMENT } mote_shader_stage;

/* Writes the functions for one stage, to go between a renderer's `#version` line and its own code.
 * As snprintf does, it writes at most `size` bytes and returns the whole length. It gives 0 for a
 * dialect that this release lacks. Thread-safe. */
MOTE_API size_t mote_shader_source(const mote_shader *shader, mote_dialect dialect,
                                   mote_shader_stage stage, char *text, size_t size);

/* All that the items of one batch have in common. */
typedef struct mote_material {
  const mote_texture *texture; /* NULL is plain white */
  const char *mesh_path;       /* for MOTE_BATCH_MESHES */
  const mote_mesh *mesh;       /* NULL without a load_mesh hook */
  mote_blend blend;
  mote_facing facing;
  int frame_count;    /* frames in use, from the first */
  bool frame_blend;   /* mix toward the next frame by the fraction of `frame` */
  bool frame_loop;    /* the frame after the last is the first */
  bool repeat;        /* a strip's texture repeats along its length */
  float pivot[2];     /* the point that sits on the particle, in widths and heights from centre */
  float stretch;      /* seconds of visible travel added to the height */
  float softness;     /* metres */
  float near_fade;    /* metres */
  float depth_offset; /* metres toward the camera */
  float lit;          /* 0..1 */
  float distortion;   /* heat haze; 0 is none */
  /* Since 1.1. */
  mote_batch_kind kind; /* of the batches that use it */
  bool has_extras;      /* those batches have `extras` */
  mote_sides sides;
  const mote_shader *shader; /* or NULL */
  const float *numbers;      /* the shader's, padded to a multiple of four */
  /* If `row_length` is not 0, each item keeps to a row of that many frames and plays the first
   * `row_frames` of them. `frame_loop` then leads back to the first of the row. */
  int row_length, row_frames;
} mote_material;

/* Every material that an effect's batches can have, so that a renderer can upload and compile
 * ahead. Their numbers are those of time 0 under the default params. They live as long as the
 * effect. */
MOTE_API int mote_effect_material_count(const mote_effect *effect);
MOTE_API const mote_material *mote_effect_material(const mote_effect *effect, int index);

/* One particle. A mesh is scaled by (width, height, thickness); see mote_sprite_extra.
 *
 * Under a negative scale, `width` or `height` is negative, which mirrors the picture and its pivot.
 * For a mesh only `width` is, and its front faces are then the clockwise ones. */
typedef struct mote_sprite {
  mote_vec3 position;  /* metres */
  float width, height; /* metres */
  float angle;         /* degrees, anticlockwise */
  uint8_t color[4];    /* sRGB and alpha, not premultiplied */
  float frame;         /* at least 0 and below frame_count */
} mote_sprite;

typedef struct mote_sprite_extra {
  float orientation[4]; /* see mote_facing */
  float intensity;      /* factor on RGB */
  float additive;       /* 0..1: slides alpha blending toward additive */
  float erosion;        /* 0..1: texture alpha below it is dissolved */
  MOTE_EXTENSION union {
    float thickness; /* since 1.1: metres along a mesh's Z; 0 stands for the size of `width` */
    float reserved;  /* its name in 1.0 */
  };
} mote_sprite_extra;

typedef struct mote_strip_vertex {
  mote_vec3 position; /* metres */
  float u, v;         /* u runs across the strip, and v along it from 0 at the head */
  uint8_t color[4];
  float intensity, additive, erosion;
} mote_strip_vertex;

/* One draw call. Draw batches, and the items in each, in order. */
typedef struct mote_batch {
  mote_batch_kind kind;
  const mote_material *material;
  const mote_effect *effect;
  int emitter;
  size_t count;
  const void *items;
  size_t item_stride; /* bytes */
  /* A mote_sprite_extra for each sprite, or NULL: intensity 1, and no orientation is needed. */
  const void *extras;
  size_t extra_stride; /* bytes */
  /* Since 1.1. The shader's values for each item, padded to a multiple of four; or NULL. */
  const float *values;
  size_t value_stride; /* bytes */
  int layer;           /* of all its instances; no later batch has a lower one */
} mote_batch;

typedef struct mote_camera {
  size_t struct_size;
  float view[16];       /* world to eye, looking along -Z; default identity */
  float projection[16]; /* eye to clip; default identity, which turns culling off */
  bool cull;            /* leave out emitters that are wholly out of view; default true */
  /* Instances share batches where their order cannot matter; default true. Without it each has
   * batches of its own. docs/renderers.md has the rules. */
  bool merge;
  uint8_t unused[6]; /* padding in 1.0 */
  /* Since 1.1. Only instances in these layers and those between are drawn; by default, all. */
  int first_layer, last_layer;
  /* Emitters with equal materials share batches too, whatever their effects, and a batch's `effect`
   * and `emitter` are then those of its first item. Default false. */
  bool merge_emitters;
} mote_camera;

MOTE_API void mote_camera_init(mote_camera *camera, size_t struct_size);

static inline mote_camera mote_default_camera(void) {
  mote_camera camera;
  mote_camera_init(&camera, sizeof camera);
  return camera;
}

/* Fills `view`, and `projection` with OpenGL's depth range. `fov` is vertical, in degrees. */
MOTE_API void mote_camera_look_at(mote_camera *camera, mote_vec3 eye, mote_vec3 target);
MOTE_API void mote_camera_perspective(mote_camera *camera, float fov, float aspect,
                                      float near_plane, float far_plane);
MOTE_API void mote_camera_orthographic(mote_camera *camera, float height, float aspect,
                                       float near_plane, float far_plane);

/* For a 2D game that counts in pixels, with Y down. The camera sees the rectangle of the level
 * whose top left is (left, top), from 500 m in front of it. Effects stay the right way up, so give
 * them their places through mote_point_2d, with the same scale. */
MOTE_API void mote_camera_2d(mote_camera *camera, float left, float top, float width, float height,
                             float pixels_per_metre);
MOTE_API mote_vec3 mote_point_2d(float x, float y, float pixels_per_metre);

/* Builds what one camera sees and returns the number of batches. It never changes the simulation,
 * except that with level of detail on it wakes the instances that the camera could see.
 * The batches are valid until the next build, or any call that advances or destroys an instance. */
MOTE_API size_t mote_world_build_batches(mote_world *world, const mote_camera *camera);
MOTE_API size_t mote_world_batch_count(const mote_world *world);
MOTE_API const mote_batch *mote_world_batch(const mote_world *world, size_t index);

/* ---- Lights -------------------------------------------------------------------------------- */

/* A particle of an emitter that has a `light`. At a distance d, mote's own renderer gives it
 * color * intensity * (1 - d / radius)^2. */
typedef struct mote_light {
  uint64_t id; /* the same in every frame for one particle, to pair it with a light of the game's */
  mote_instance instance;
  int emitter;
  mote_vec3 position; /* metres */
  float radius;       /* metres; above 0 */
  float color[3];     /* sRGB in 0..1 */
  float intensity;    /* factor on the colour; above 0 */
} mote_light;

/* Finds the lights of the whole world as it is drawn now, and returns how many there are. Past
 * `max`, those that matter least to `camera` are left out, and those near to being left out are
 * dimmed, so that none switches on or off at once. `camera` may be NULL, and `max` SIZE_MAX.
 * It wakes instances as building batches does, and changes nothing else. The lights are valid until
 * the next such call, which mote_gl_draw also makes. */
MOTE_API size_t mote_world_build_lights(mote_world *world, const mote_camera *camera, size_t max);
MOTE_API const mote_light *mote_world_light(const mote_world *world, size_t index);

#ifdef __cplusplus
}
#endif

#endif

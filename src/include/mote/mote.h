/* mote: loads particle effects, simulates them and builds batches for any renderer.
 *
 * Metres, seconds, degrees. Right-handed, +Y up. Matrices are column-major.
 *
 * Growth   A struct that starts with `struct_size` comes from its mote_default_*() function, and
 *          later releases only append to it. A struct returned by pointer may grow at its end.
 *          An array that the library returns carries a stride.
 * FFI      Each inline function is also exported under its own name, for other languages. Those
 *          return the struct as it is in release 1.1; the mote_*_init() functions fill any size.
 * Threads  An effect is immutable and may be shared by any number of threads and worlds. A world
 *          is used by one thread at a time. The only shared state is a lock that loads take
 *          briefly, round cJSON's parser.
 * Errors   A stale or zero mote_instance is ignored: setters do nothing and getters give zero.
 *          When memory runs out, creation gives NULL or a zero handle, and births are skipped
 *          and counted. Nothing prints, exits or reads a clock. */
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_VERSION_MAJOR 1
#define MOTE_VERSION_MINOR 1
#define MOTE_VERSION_PATCH 0
#define MOTE_FORMAT_VERSION 1

#if defined(_WIN32) && defined(MOTE_BUILD_SHARED)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

#ifdef __GNUC__
#define MOTE_EXTENSION __extension__
#else
#define MOTE_EXTENSION
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is running, such as "1.1.0". Static storage. */
MOTE_API const char *mote_version(void);

/* ---- Basics ------------------------------------------------------------------------------- */

typedef struct mote_vec3 {
  float x, y, z;
} mote_vec3;

typedef struct mote_quat {
  float x, y, z, w;
} mote_quat;

typedef struct mote_transform {
  mote_vec3 position; /* metres */
  mote_quat rotation; /* unit length */
  float scale;        /* factor on every length */
} mote_transform;

static inline mote_transform mote_transform_at(float x, float y, float z) {
  mote_transform transform = {{x, y, z}, {0.0f, 0.0f, 0.0f, 1.0f}, 1.0f};
  return transform;
}

/* Both functions NULL means malloc and free. `allocate` returns memory aligned as malloc's is, or
 * NULL. `release` is told the size that was asked for. */
typedef struct mote_allocator {
  void *(*allocate)(void *user, size_t size);
  void (*release)(void *user, void *memory, size_t size);
  void *user;
} mote_allocator;

/* ---- Assets: the library decodes nothing, so hooks fill these in --------------------------- */

/* Why a hook failed. The library zeroes it first, and reports it at the key that named the file. */
typedef struct mote_asset_error {
  bool missing;      /* no such file, as against a damaged one */
  char message[256]; /* the cause, without the path */
  /* Optional: another file that the failure came from, such as a model's missing texture. It joins
   * the report's paths, so that a watcher sees it being mended. */
  char other_path[1024];
} mote_asset_error;

/* How the library gives an asset back: it calls release(handle) once, unless release is NULL. */
typedef struct mote_asset_owner {
  void (*release)(void *handle);
  void *handle;
} mote_asset_owner;

typedef struct mote_file {
  mote_asset_owner owner;
  const void *data;
  size_t size; /* bytes */
} mote_file;

typedef struct mote_image {
  mote_asset_owner owner;
  uint64_t content_id;   /* equal for equal pixels, so that renderers can cache uploads */
  const uint8_t *pixels; /* RGBA, 8 bits a channel, top row first, as stored in the file */
  int width, height;     /* pixels */
  bool has_alpha;        /* whether the file had an alpha channel */
} mote_image;

typedef struct mote_mesh_vertex {
  mote_vec3 position; /* metres */
  mote_vec3 normal;
  float u, v;       /* v = 0 is the top of the image */
  uint8_t color[4]; /* sRGB and alpha */
} mote_mesh_vertex;

typedef enum mote_filter { MOTE_FILTER_LINEAR, MOTE_FILTER_NEAREST } mote_filter;

/* What a texture shows outside 0..1. */
typedef enum mote_wrap { MOTE_WRAP_REPEAT, MOTE_WRAP_CLAMP, MOTE_WRAP_MIRROR } mote_wrap;

/* A run of a mesh's indices with one material, whose colour is already in the vertices. */
typedef struct mote_mesh_part {
  size_t first_index, index_count;
  const mote_image *image; /* the base colour, or NULL; with straight alpha, or else opaque */
  mote_filter filter;
  mote_wrap wrap[2]; /* along u and v */
} mote_mesh_part;

/* What an effect does with a mesh, as bits. */
typedef enum mote_mesh_use {
  MOTE_MESH_USE_GEOMETRY = 1 << 0,       /* any use */
  MOTE_MESH_USE_COLORS = 1 << 1,         /* its own images show, or tint a shape's particles */
  MOTE_MESH_USE_LIGHTING = 1 << 2,       /* it is lit */
  MOTE_MESH_USE_ANIMATION = 1 << 3,      /* one of its animations plays */
  MOTE_MESH_USE_STAGE = 1 << 4,          /* it is a stage's model */
  MOTE_MESH_USE_PARTICLE = 1 << 5,       /* it is drawn for each particle... */
  MOTE_MESH_USE_PARTICLE_IMAGE = 1 << 6, /* ...by an emitter that has no texture */
} mote_mesh_use;

/* Something in a model's file that will not show as its author meant. */
typedef struct mote_mesh_warning {
  const char *message, *help; /* `help` may be NULL */
  unsigned uses;              /* it is reported where an effect makes any of these */
} mote_mesh_warning;

typedef struct mote_mesh {
  mote_asset_owner owner;
  uint64_t content_id; /* equal for equal geometry */
  const mote_mesh_vertex *vertices;
  const uint32_t *indices; /* three a triangle, anticlockwise */
  size_t vertex_count, index_count;
  /* Optional: what `animation` and `follow` may name, and other files that the mesh came from. */
  const char *const *animation_names;
  const char *const *bone_names;
  const char *const *other_paths;
  size_t animation_count, bone_count, other_path_count;
  /* Optional: how to draw it in one go. A hook may leave any of the rest as zeros. */
  const mote_image *image; /* its first part's that has one, for when the emitter has no texture */
  mote_filter filter;      /* of `image` */
  mote_wrap wrap[2];       /* for any texture on it; an axis that stays in 0..1 is clamped */
  bool two_sided;          /* the backs of its faces show under every blend, lit as fronts are */
  /* Optional: its materials, in the order of their indices. A shape's `colors` reads them. */
  const mote_mesh_part *parts;
  size_t part_count;
  /* Optional: indices after the first index_count, for the back of a sheet. Only shapes use them.
   */
  size_t back_index_count;
  /* Optional: these go into the load's report. */
  const mote_mesh_warning *warnings;
  size_t warning_count;
} mote_mesh;

typedef struct mote_sound {
  mote_asset_owner owner;
  uint64_t content_id;
} mote_sound;

/* ---- Loading ------------------------------------------------------------------------------- */

typedef struct mote_effect mote_effect;
typedef struct mote_report mote_report;

/* Hooks run on the loading thread and get a zeroed result to fill. A path is UTF-8, joined to the
 * folder of the file that wrote it, or "builtin:NAME". */
typedef struct mote_load_options {
  size_t struct_size;
  mote_allocator allocator;
  void *user; /* passed to the hooks */
  /* For effects, vector fields and all that the other hooks read with mote_read_file, as mote's own
   * do. NULL reads from disk. See also `read_file_only`. */
  bool (*read_file)(void *user, const char *path, mote_file *file, mote_asset_error *error);
  /* NULL leaves textures and drawn meshes as paths; an `image` or `mesh` shape is then an error. */
  bool (*load_image)(void *user, const char *path, mote_image *image, mote_asset_error *error);
  bool (*load_mesh)(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error);
  bool (*load_sound)(void *user, const char *path, mote_sound *sound, mote_asset_error *error);
  bool load_stage; /* also load the files that `stage` names; default false */
  /* Since 1.1. sizeof(mote_mesh) in the program, so that libmote_gl's hook writes no further.
   * mote_load_options_init sets it to the size that the struct has in 1.1. */
  size_t mesh_size;
  /* A texture, model or sound that does not load from `read_file` is an error. Default false: it is
   * then looked for on disk, so `read_file` may serve only effects. */
  bool read_file_only;
  /* Optional, with `read_file`: a number that changes whenever the file does, such as the time of
   * its last write. It spares mote_world_reload from reading files to compare them. */
  uint64_t (*file_stamp)(void *user, const char *path);
} mote_load_options;

MOTE_API void mote_load_options_init(mote_load_options *options, size_t struct_size);

static inline mote_load_options mote_default_load_options(void) {
  mote_load_options options;
  mote_load_options_init(&options, sizeof options);
  options.mesh_size = sizeof(mote_mesh);
  return options;
}

/* For `load_image`, `load_mesh` and `load_sound`: reads a whole file through the `read_file` of the
 * load that called the hook. Failing that, or outside a load, it reads up to 512 MiB from disk,
 * unless the load has `read_file_only`. Give the file back through its `owner`. */
MOTE_API bool mote_read_file(const char *path, mote_file *file, mote_asset_error *error);

/* A load parses with cJSON, which allocates for itself: about 64 bytes for each value in the files,
 * and a copy of each key and string. That memory comes from malloc, or from the hooks that you gave
 * cJSON_InitHooks, and never from `allocator`. All of it is freed before the load returns, and a
 * failure to get it is reported as "out-of-memory".
 *
 * mote never sets cJSON's hooks. Yours are called on each loading thread, and must not change
 * during a load. Every parse writes the global that cJSON_GetErrorPtr returns, so mote holds this
 * lock round each of its own. A program that parses on other threads can take it too. */
MOTE_API void mote_cjson_lock(void);
MOTE_API void mote_cjson_unlock(void);

/* Returns an effect with one reference, or NULL if the file has errors or memory ran out.
 * `options` may be NULL. If `report` is not NULL it receives every diagnostic, or NULL when there
 * was no memory even for that; free it with mote_report_destroy. Thread-safe. */
MOTE_API mote_effect *mote_effect_load(const char *path, const mote_load_options *options,
                                       mote_report **report);

/* As mote_effect_load, from `size` bytes that are not kept. `path` names the text in diagnostics
 * and anchors its relative paths; it may be NULL. */
MOTE_API mote_effect *mote_effect_load_memory(const void *text, size_t size, const char *path,
                                              const mote_load_options *options,
                                              mote_report **report);

/* Reference counting. Both are thread-safe and accept NULL. Live instances hold a reference. */
MOTE_API mote_effect *mote_effect_retain(mote_effect *effect);
MOTE_API void mote_effect_release(mote_effect *effect);

typedef enum mote_severity { MOTE_SEVERITY_ERROR, MOTE_SEVERITY_WARNING } mote_severity;

/* No string is NULL; one with nothing to say is empty. */
typedef struct mote_diagnostic {
  mote_severity severity;
  const char *code; /* stable, such as "unknown-key" */
  const char *file;
  int line, column; /* from 1; columns in characters */
  const char *message;
  const char *help;
  const char *pointer; /* JSON Pointer */
  const char *text;    /* all of it with the source line, as `mote check` prints it */
} mote_diagnostic;

/* These accept a NULL report. What they return lives as long as the report; past the end, NULL. */
MOTE_API size_t mote_report_count(const mote_report *report);
MOTE_API const mote_diagnostic *mote_report_diagnostic(const mote_report *report, size_t index);
/* Every path that the load tried, found or not: the files to watch for a reload. */
MOTE_API size_t mote_report_path_count(const mote_report *report);
MOTE_API const char *mote_report_path(const mote_report *report, size_t index);
MOTE_API void mote_report_destroy(mote_report *report);

/* ---- What an effect holds. Results live as long as the effect; past the end, NULL ---------- */

typedef enum mote_param_kind {
  MOTE_PARAM_NUMBER,
  MOTE_PARAM_VECTOR,
  MOTE_PARAM_COLOR
} mote_param_kind;

typedef struct mote_param {
  const char *name;
  const char *description;
  mote_param_kind kind;
  float default_value[4]; /* one number, x y z, or sRGB and alpha in 0..1 */
  float min, max;         /* of each part; infinite where the file gives none */
} mote_param;

typedef enum mote_alpha {
  MOTE_ALPHA_STRAIGHT, /* an image without alpha takes it from brightness */
  MOTE_ALPHA_PREMULTIPLIED,
  MOTE_ALPHA_BRIGHTNESS
} mote_alpha;

/* Frames are the cells of one image, row by row from the top left, or several whole images. */
typedef struct mote_texture {
  uint64_t id; /* equal for equal pixels and options, across effects */
  const char *const *paths;
  const mote_image *const *images; /* NULL without a load_image hook */
  int image_count;
  int columns, rows;
  mote_filter filter;
  mote_alpha alpha;
} mote_texture;

MOTE_API const char *mote_effect_name(const mote_effect *effect);
MOTE_API const char *mote_effect_description(const mote_effect *effect);
MOTE_API int mote_effect_param_count(const mote_effect *effect);
MOTE_API const mote_param *mote_effect_param(const mote_effect *effect, int index);
MOTE_API int mote_effect_texture_count(const mote_effect *effect);
MOTE_API const mote_texture *mote_effect_texture(const mote_effect *effect, int index);
/* Each sound that its cues name, once, so that a game can get them ready. The sound itself is NULL
 * without a load_sound hook. */
MOTE_API int mote_effect_sound_count(const mote_effect *effect);
MOTE_API const char *mote_effect_sound_path(const mote_effect *effect, int index);
MOTE_API const mote_sound *mote_effect_sound(const mote_effect *effect, int index);
/* Emitters are numbered in drawing order. A path is names joined by "/", or "main". */
MOTE_API int mote_effect_emitter_count(const mote_effect *effect);
MOTE_API const char *mote_effect_emitter_path(const mote_effect *effect, int emitter);
MOTE_API int mote_effect_find_emitter(const mote_effect *effect, const char *path); /* or -1 */

/* ---- Worlds -------------------------------------------------------------------------------- */

typedef struct mote_world mote_world;

/* Every width gives the same bits. */
typedef enum mote_simd {
  MOTE_SIMD_BEST,
  MOTE_SIMD_SCALAR,
  MOTE_SIMD_SSE2,
  MOTE_SIMD_AVX2,
  MOTE_SIMD_NEON,
  MOTE_SIMD_WASM /* since 1.1: SIMD128, which is the only width in WebAssembly */
} mote_simd;

MOTE_API bool mote_simd_available(mote_simd simd);

typedef void mote_task(void *context, int index);

typedef struct mote_hit {
  float fraction;   /* 0 at `from`, 1 at `to` */
  mote_vec3 normal; /* unit length, out of the surface */
} mote_hit;

typedef struct mote_world_def {
  size_t struct_size;
  mote_allocator allocator; /* called on the world's own thread only */
  void *user;               /* passed to the hooks, which must not call back into the world */
  mote_simd simd;
  double max_catch_up; /* seconds that one update may simulate, default 0.25; the rest is dropped */
  /* Runs task(context, i) for each i below count, on any threads, and returns when all are done. */
  void (*parallel_for)(void *user, mote_task *task, void *context, int count);
  int thread_count; /* how many tasks parallel_for can run at once; default 1 */
  /* For `host` colliders: the first surface between two points. Called on the world's thread. */
  bool (*raycast)(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit);
  /* Seconds from any origin. When set, mote_stats has each emitter's cost. */
  double (*clock)(void *user);
  size_t max_events; /* unpolled events kept, default 4096; later ones are dropped and counted */
  /* Since 1.1. Report the `cues` of every instance, those of mote_world_play too; default false. */
  bool report_cues;
} mote_world_def;

MOTE_API void mote_world_def_init(mote_world_def *def, size_t struct_size);

static inline mote_world_def mote_default_world_def(void) {
  mote_world_def def;
  mote_world_def_init(&def, sizeof def);
  return def;
}

/* `def` may be NULL. Returns NULL if memory ran out or this processor lacks `simd`. */
MOTE_API mote_world *mote_world_create(const mote_world_def *def);
MOTE_API void mote_world_destroy(mote_world *world); /* accepts NULL */
MOTE_API mote_simd mote_world_simd(const mote_world *world);

/* Advances every instance by `dt` seconds in fixed steps. Zero, negative and NaN change nothing. */
MOTE_API void mote_world_update(mote_world *world, double dt);

/* What `"follow": "camera"` follows. It looks along its own -Z. */
MOTE_API void mote_world_set_viewpoint(mote_world *world, mote_transform viewpoint);

/* For a game that keeps the player near (0, 0, 0): the point `origin` becomes that. Instances,
 * particles, unread events, the viewpoint and what files put in `"space": "world"` all keep their
 * places in the level. Build batches and lights again afterwards. */
MOTE_API void mote_world_shift_origin(mote_world *world, mote_vec3 origin);

/* 0..1, default 1. Thins births evenly; multiplies each instance's own quality. */
MOTE_API void mote_world_set_quality(mote_world *world, float quality);

/* Spreads the cost of starting many effects that have a `prewarm`. Each update starts as many of
 * them as fit in this many seconds of prewarming, and at least one. The others wait and are not
 * drawn. Their time runs on, and one that the game has left alone then has the particles that it
 * would have had. Reading, stopping or seeking one starts it at once. Default 0, for no limit. */
MOTE_API void mote_world_set_prewarm_budget(mote_world *world, double seconds);

/* The most live particles in any one instance, which bounds what a file can cost. Births past it
 * are skipped and counted. The default, 32 million, is also the most that it can be. */
MOTE_API void mote_world_set_particle_limit(mote_world *world, uint32_t limit);

/* Gives every instance of `old_effect` the new effect at the same instant. Handles, seeds, places
 * and all that the host set stay, and its recent plays, stops and bursts are made again. Returns
 * how many changed; one that could not, for lack of memory, plays on as it was. */
MOTE_API size_t mote_world_replace_effect(mote_world *world, const mote_effect *old_effect,
                                          mote_effect *new_effect);

/* What came of loading one effect again. */
typedef struct mote_reload {
  const char *path;
  mote_effect *old_effect;
  mote_effect *new_effect;   /* NULL after an error, and the old one plays on */
  const mote_report *report; /* its errors and warnings */
} mote_reload;

/* Loads again each effect that the world is playing, or lately played, if any of its files has
 * changed, and replaces it as above. From then on the old effect stands for the new one in this
 * world, so a game can keep the pointer that it has. Returns how many loads it made, good or bad;
 * a bad one is not repeated until a file changes again. Each effect is loaded with the options of
 * its first load, so their `user` must still be valid. Those loaded from memory are left alone. */
MOTE_API size_t mote_world_reload(mote_world *world);
/* Valid until the next reload; retain an effect to keep it. Past the end, NULL. */
MOTE_API const mote_reload *mote_world_reloaded(const mote_world *world, size_t index);

MOTE_API size_t mote_world_instance_count(const mote_world *world);

/* ---- Instances ----------------------------------------------------------------------------- */

typedef struct mote_instance {
  uint32_t index, generation; /* all zero is no instance */
} mote_instance;

typedef enum mote_event_kind {
  MOTE_EVENT_BIRTH = 1,
  MOTE_EVENT_DEATH = 2,
  MOTE_EVENT_COLLISION = 4,
  MOTE_EVENT_FINISHED = 8,
  MOTE_EVENT_CUE = 16 /* since 1.1; asked for with the world's `report_cues`, and not by a mask */
} mote_event_kind;

/* For level of detail. An essential instance never sleeps and is never thinned by it. */
typedef enum mote_priority {
  MOTE_PRIORITY_LOW = -1,
  MOTE_PRIORITY_NORMAL,
  MOTE_PRIORITY_HIGH,
  MOTE_PRIORITY_ESSENTIAL
} mote_priority;

typedef struct mote_instance_def {
  size_t struct_size;
  mote_transform transform;
  uint32_t seed;
  float quality;       /* 0..1, default 1 */
  unsigned event_mask; /* the mote_event_kind bits to report; default none */
  bool auto_destroy;   /* destroy it once finished; default false */
  void *user;          /* given back in events and to `locate` */
  /* Where a `follow` target other than the camera is, in the world, at `time` seconds. Called on
   * the world's thread, in each step and for drawing. Without it, or on false, the emitter stays on
   * the instance. */
  bool (*locate)(void *user, const char *name, double time, mote_transform *transform);
  /* Since 1.1. */
  int layer;              /* see mote_instance_set_layer; default 0 */
  mote_priority priority; /* default MOTE_PRIORITY_NORMAL */
} mote_instance_def;

MOTE_API void mote_instance_def_init(mote_instance_def *def, size_t struct_size);

static inline mote_instance_def mote_default_instance_def(void) {
  mote_instance_def def;
  mote_instance_def_init(&def, sizeof def);
  return def;
}

/* Starts an effect; `def` may be NULL. Returns the zero handle if `effect` is NULL or memory ran
 * out. Params and places set before it is first updated or read count from time 0. */
MOTE_API mote_instance mote_instance_create(mote_world *world, mote_effect *effect,
                                            const mote_instance_def *def);
/* Fire and forget: a new seed each time, and the instance destroys itself once finished. An endless
 * effect finishes only after mote_instance_stop. */
MOTE_API mote_instance mote_world_play(mote_world *world, mote_effect *effect, mote_vec3 position);
MOTE_API void mote_instance_destroy(mote_world *world, mote_instance instance);
MOTE_API bool mote_instance_exists(const mote_world *world, mote_instance instance);

/* The effect that it plays now, which a reload changes. The instance keeps the reference. */
MOTE_API mote_effect *mote_instance_effect(const mote_world *world, mote_instance instance);

/* Travels there during the next update, releasing along the way. Non-finite input is ignored. Here
 * and elsewhere, a position is kept within 1e12 m along each axis, and a scale within 1e9. */
MOTE_API void mote_instance_move(mote_world *world, mote_instance instance, mote_transform to);
/* Jumps there: no births along the way, no inherited speed, no trail across the gap. After a cut of
 * the camera, teleport an effect that follows it to where it already is. */
MOTE_API void mote_instance_teleport(mote_world *world, mote_instance instance, mote_transform to);

/* Where the host last put it. */
MOTE_API mote_transform mote_instance_transform(const mote_world *world, mote_instance instance);

/* The velocity that `inherit_velocity` and cues take, in metres for each second of the instance's
 * own time. It moves nothing. Without one, or once it is unset, it is measured from the moves,
 * which is right only if there is one in every update. */
MOTE_API void mote_instance_set_velocity(mote_world *world, mote_instance instance,
                                         mote_vec3 velocity);
MOTE_API void mote_instance_unset_velocity(mote_world *world, mote_instance instance);

/* A factor on the time that updates give it: 0..100, default 1. */
MOTE_API void mote_instance_set_time_scale(mote_world *world, mote_instance instance, double scale);
MOTE_API double mote_instance_time_scale(const mote_world *world, mote_instance instance);
/* A paused instance is drawn as it was and keeps its time scale. Moving it is a teleport. */
MOTE_API void mote_instance_set_paused(mote_world *world, mote_instance instance, bool paused);
MOTE_API bool mote_instance_paused(const mote_world *world, mote_instance instance);

/* Multiplies the colour of all its particles, strips and lights at once, even in a pause. sRGB and
 * alpha in 0..1; default white. */
MOTE_API void mote_instance_set_tint(mote_world *world, mote_instance instance, float red,
                                     float green, float blue, float alpha);

/* Sets the first `count` parts of a param, clamped to its range. False if there is no such param
 * or a value is not finite. */
MOTE_API bool mote_instance_set_param(mote_world *world, mote_instance instance, const char *name,
                                      const float *values, int count);
MOTE_API bool mote_instance_set_number(mote_world *world, mote_instance instance, const char *name,
                                       float value);
MOTE_API bool mote_instance_get_param(const mote_world *world, mote_instance instance,
                                      const char *name, float values[4]);
MOTE_API void mote_instance_set_quality(mote_world *world, mote_instance instance, float quality);
enum { MOTE_MAX_LAYER = 1000000 };
/* It is drawn after every instance in a lower layer, however near those are. The layer is clamped
 * to MOTE_MAX_LAYER either side of 0. */
MOTE_API void mote_instance_set_layer(mote_world *world, mote_instance instance, int layer);
/* A hidden emitter is simulated as ever but left out of the batches. */
MOTE_API void mote_instance_show_emitter(mote_world *world, mote_instance instance, int emitter,
                                         bool shown);

/* Releases `count` particles in the next step, from where the emitter then is, even after a stop.
 * "forever" ones then last until the next stop. */
MOTE_API void mote_instance_burst(mote_world *world, mote_instance instance, int emitter,
                                  uint32_t count);
/* As mote_instance_burst, about a place in the world, so that one instance can serve every impact
 * in a frame. The emitter's +Y is turned to `normal`, unless that is zero. Its forces and colliders
 * stay where the instance is. */
MOTE_API void mote_instance_burst_at(mote_world *world, mote_instance instance, int emitter,
                                     uint32_t count, mote_vec3 position, mote_vec3 normal);
/* Releases again from the beginning, with new draws; what is in flight goes on. */
MOTE_API void mote_instance_play(mote_world *world, mote_instance instance);
/* Stops releasing and ends "forever" particles; the others live out their lives. */
MOTE_API void mote_instance_stop(mote_world *world, mote_instance instance);
/* Removes every particle and trail, with no events; releasing goes on. */
MOTE_API void mote_instance_clear(mote_world *world, mote_instance instance);
/* Back to time 0 with the same draws. What the host has set, such as params and place, stays. */
MOTE_API void mote_instance_restart(mote_world *world, mote_instance instance);
/* Goes to `time` seconds, forward from now or again from the start, reporting no events. A long
 * jump simulates only the stretch that the particles alive at `time` depend on, so its cost is
 * bounded. docs/simulation.md lists the few cases in which that is not exact. */
MOTE_API void mote_instance_seek(mote_world *world, mote_instance instance, double time);

MOTE_API double mote_instance_time(const mote_world *world, mote_instance instance); /* seconds */
/* Nothing is alive, trails included, and nothing more will be released. True for a stale handle. */
MOTE_API bool mote_instance_finished(mote_world *world, mote_instance instance);
/* The box around all that would be drawn now. False if that is nothing. */
MOTE_API bool mote_instance_bounds(mote_world *world, mote_instance instance, mote_vec3 *low,
                                   mote_vec3 *high);
/* A hash of the simulation state, equal on every processor, width and thread count. */
MOTE_API uint64_t mote_instance_hash(mote_world *world, mote_instance instance);

#define MOTE_ALL_EMITTERS (-1)

typedef struct mote_stats {
  uint64_t live;
  uint64_t peak;         /* most alive at once */
  uint64_t born;         /* since time 0, less those that a seek skipped over */
  uint64_t skipped;      /* births and copies refused by a cap, a limit or lack of memory */
  size_t state_bytes;    /* memory that holds the particles and their trails */
  double update_seconds; /* totals so far; zero without the world's `clock` */
  double build_seconds;
  uint64_t copies; /* since 1.1: how many are playing, of the target that the emitter is in */
  uint64_t skipped_copies;
} mote_stats;

/* For one emitter or MOTE_ALL_EMITTERS, with all that `play` and `carry` have started. Never NULL;
 * valid until the next call on this world. */
MOTE_API const mote_stats *mote_instance_stats(mote_world *world, mote_instance instance,
                                               int emitter);

/* A live particle in world space, with its over-life curves applied. */
typedef struct mote_particle {
  int emitter;
  uint64_t id;         /* counts the emitter's births from 0 */
  float age, lifetime; /* seconds; a "forever" lifetime is infinite */
  mote_vec3 position;  /* metres */
  mote_vec3 velocity;  /* metres a second */
  float width, height; /* metres */
  float color[4];      /* sRGB and alpha in 0..1 */
  float intensity;     /* factor on RGB */
  float angle;         /* degrees */
  float thickness;     /* since 1.1: metres along a mesh's Z */
  uint32_t copy; /* since 1.1: the seed of the copy that it is in, which has its own ids; or 0 */
} mote_particle;

/* Calls `visit` for each particle, by emitter, copy and id. It must not call back into the world.
 */
MOTE_API void mote_instance_visit(mote_world *world, mote_instance instance,
                                  void (*visit)(void *user, const mote_particle *particle),
                                  void *user);

/* ---- Level of detail: see docs/detail.md --------------------------------------------------- */

typedef struct mote_detail_def {
  size_t struct_size;
  bool sleep; /* instances that no camera can see are not simulated; default true */
  /* Metres, for a field of view of 60 degrees. An instance that is twice as far from every camera
   * releases half its particles. Default 10; 0 thins nothing for its distance. */
  float thin_distance;
  /* Births are thinned to keep the particles of all waking instances to about this many. The
   * default, 0, is no budget. */
  uint32_t particle_budget;
} mote_detail_def;

MOTE_API void mote_detail_def_init(mote_detail_def *def, size_t struct_size);

static inline mote_detail_def mote_default_detail_def(void) {
  mote_detail_def def;
  mote_detail_def_init(&def, sizeof def);
  return def;
}

/* Turns level of detail on, or off with NULL, as it is at first. Its cameras are those that batches
 * and lights are built for. False if memory ran out. */
MOTE_API bool mote_world_set_detail(mote_world *world, const mote_detail_def *def);
/* The budget goes to higher priorities first. */
MOTE_API void mote_instance_set_priority(mote_world *world, mote_instance instance,
                                         mote_priority priority);
MOTE_API bool mote_instance_asleep(const mote_world *world, mote_instance instance);
/* The share of its particles that distance and the budget leave it now, from 0 to 1. */
MOTE_API float mote_instance_detail(const mote_world *world, mote_instance instance);

/* ---- Events -------------------------------------------------------------------------------- */

/* One of an effect's `cues`, as it happens. Its strings and its sound belong to `effect`, which the
 * world keeps until the next poll, even if the instance has gone and the host has released it. To
 * keep them longer, as while the sound plays, retain the effect. */
typedef struct mote_cue {
  mote_effect *effect;
  const char *name;        /* may be empty */
  const char *source;      /* the path of its emitter or group; empty for the topmost group */
  const char *sound_path;  /* or NULL */
  const mote_sound *sound; /* what the load_sound hook made of that path, or NULL */
  float volume;            /* 0..1 */
  float pitch;             /* factor on the sound's speed */
  float shake_strength;    /* metres that the camera moves at first; 0 is no shake */
  float shake_duration;    /* seconds in which that dies away */
} mote_cue;

typedef struct mote_event {
  mote_event_kind kind;
  mote_instance instance;
  void *user;         /* the instance's; an event outlasts an instance that is destroyed */
  int emitter;        /* MOTE_ALL_EMITTERS for MOTE_EVENT_FINISHED, or a group's cue */
  double time;        /* seconds on the instance's clock */
  mote_vec3 position; /* for a collision, the contact point */
  mote_vec3 velocity; /* for a collision, as it arrived */
  mote_vec3 normal;   /* of the surface that was hit, the +Y of a cue's source, or else +Y */
  /* Since 1.1. */
  const mote_cue *cue; /* NULL unless the kind is MOTE_EVENT_CUE */
} mote_event;

/* Since 1.1. Replaces the `event_mask` that it was created with, from the next update on. */
MOTE_API void mote_instance_set_event_mask(mote_world *world, mote_instance instance,
                                           unsigned event_mask);

/* The oldest unread event, or NULL. Valid until the next poll. */
MOTE_API const mote_event *mote_world_poll_event(mote_world *world);
MOTE_API uint64_t mote_world_dropped_events(const mote_world *world);

#ifdef __cplusplus
}
#endif

/* Materials, batches, cameras and lights. */
#include "mote_draw.h"

#endif

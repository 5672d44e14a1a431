/* The compiled effect: immutable, with every default filled in. Units are the format's.
 *
 * A value is read each step unless marked "birth" (once for each particle, burst or event) or
 * "life" (for each particle, every step). */
#ifndef MOTE_EFFECT_EFFECT_H
#define MOTE_EFFECT_EFFECT_H

#include "base/compiler.h"
#include "base/memory.h"
#include "effect/value.h"
#include "mote/mote.h"

#include <stdalign.h>

enum { MOTE_MAX_LIVE_PARTICLES = 32000000 };

/* What a budget can limit, in the order of its table's rows. */
typedef enum mote_measure {
  MOTE_MEASURE_PARTICLES,
  MOTE_MEASURE_OVERDRAW,
  MOTE_MEASURE_DRAW_CALLS,
  MOTE_MEASURE_TRIANGLES,
  MOTE_MEASURE_TEXTURE_SIZE,
  MOTE_MEASURE_TEXTURE_MEMORY,
  MOTE_MEASURE_TEXTURE_READS,
  MOTE_MEASURE_COUNT
} mote_measure;

typedef struct mote_budget {
  double most[MOTE_MEASURE_COUNT]; /* infinite is no limit */
  double speed;                    /* 0 where it is not set */
} mote_budget;

/* Particles are in one of the first two. */
typedef enum mote_space { MOTE_SPACE_WORLD, MOTE_SPACE_LOCAL, MOTE_SPACE_INSTANCE } mote_space;

typedef struct mote_mesh_ref {
  const char *path;      /* NULL when there is none */
  const mote_mesh *mesh; /* NULL without a load_mesh hook */
} mote_mesh_ref;

typedef struct mote_image_ref {
  const char *path;
  const mote_image *image;
} mote_image_ref;

typedef struct mote_sound_ref {
  const char *path; /* NULL when there is none */
  const mote_sound *sound;
} mote_sound_ref;

/* Room in a force, collider or shape for the struct that its type's descriptor declares. */
enum { MOTE_OWN_VALUES = 16 };
#define MOTE_OWN_SIZE (MOTE_OWN_VALUES * sizeof(mote_value))

/* One entry of `forces`. The keys that every force has are members. Those of its type are in `own`,
 * which only that type's descriptor reads. Colliders and shapes are laid out in the same way. */
typedef struct mote_force {
  unsigned type;    /* its place in MOTE_FORCES */
  mote_space space; /* default local */
  uint32_t salt;    /* from the declaring node's path, the type, and which of that type */
  alignas(mote_value) unsigned char own[MOTE_OWN_SIZE];
} mote_force;

typedef enum mote_response {
  MOTE_RESPONSE_BOUNCE,
  MOTE_RESPONSE_STICK,
  MOTE_RESPONSE_DIE
} mote_response;

typedef struct mote_collider {
  unsigned type;    /* its place in MOTE_COLLIDERS */
  mote_space space; /* default local */
  mote_response response;
  mote_value bounce, friction, margin;
  mote_value fade; /* 0 leaves a stuck particle its lifetime */
  alignas(mote_value) unsigned char own[MOTE_OWN_SIZE];
} mote_collider;

typedef enum mote_outside {
  MOTE_OUTSIDE_DIE,
  MOTE_OUTSIDE_RESPAWN,
  MOTE_OUTSIDE_WRAP
} mote_outside;

typedef struct mote_bounds {
  mote_space space; /* default local */
  mote_outside outside;
  unsigned axes; /* bit 0 is X */
  mote_value3 center, size;
} mote_bounds;

typedef struct mote_shake_def {
  mote_value strength, duration;
} mote_shake_def;

/* Something that the host is told of at a set time. */
typedef struct mote_cue_def {
  mote_value time; /* read as `delay` is */
  const char *name;
  mote_sound_ref sound;
  mote_value volume, pitch;    /* birth, but reading no more of a particle than the seed */
  const mote_shake_def *shake; /* or NULL */
} mote_cue_def;

typedef enum mote_follow_rotation {
  MOTE_FOLLOW_NONE,
  MOTE_FOLLOW_YAW,
  MOTE_FOLLOW_FULL
} mote_follow_rotation;

typedef enum mote_member_sort { MOTE_MEMBERS_AS_WRITTEN, MOTE_MEMBERS_BY_DEPTH } mote_member_sort;

/* What groups and emitters have in common. Node 0 is the root; parents come before children. */
typedef struct mote_node {
  const char *name, *path;
  int parent;  /* -1 for the root */
  int end;     /* the node after all those inside it */
  int emitter; /* -1 for a group */
  int target;  /* the innermost of the effect's `targets` that it is or lies in, or -1 */
  int max_copies;
  mote_member_sort sort;
  /* A hash of the path, counted from the nearest node that has its own `seed`, and of that seed. */
  uint32_t seed;
  mote_value3 position, rotation, scale;
  mote_value delay;
  mote_value enabled; /* releases while not 0 */
  const char *follow; /* NULL, "camera", "model" or "model/bone" */
  mote_follow_rotation follow_rotation;
  mote_value3 gravity, wind;
  mote_value4 tint; /* a group's `color`; white on an emitter */
  mote_value density;
  const mote_force *forces;
  const mote_collider *colliders;
  int force_count, collider_count;
  const mote_cue_def *cues;
  int cue_count;
} mote_node;

typedef struct mote_burst {
  mote_value time;
  mote_value count;  /* birth, but reading no more of a particle than the seed */
  mote_value every;  /* 0 is once */
  mote_value times;  /* infinite when absent */
  mote_value chance; /* that each repeat happens */
} mote_burst;

typedef struct mote_shape {
  unsigned type; /* its place in MOTE_SHAPES; 0 is a point */
  bool surface, even;
  bool colors; /* an image or mesh tints its particles */
  alignas(mote_value) unsigned char own[MOTE_OWN_SIZE];
} mote_shape;

typedef enum mote_trigger {
  MOTE_ON_BIRTH,
  MOTE_ON_DEATH,
  MOTE_ON_COLLISION,
  MOTE_WHILE_ALIVE,
  MOTE_CARRYING,
  MOTE_TRIGGER_COUNT
} mote_trigger;

/* One entry of a list of events, or of `carry`. It releases from an emitter, or plays a copy. */
typedef struct mote_reaction {
  int target, target_end; /* the emitters that it sets off: the one that it names, or a group's */
  int played;             /* the node that it plays, or -1 if it emits */
  int play_index;         /* how many of this emitter's reactions before it play */
  mote_value count;       /* birth, but reading no more of a particle than the seed */
  mote_value rate;        /* as count; while alive */
  mote_value chance;
  mote_value inherit_velocity;
  bool inherit_color, inherit_size, inherit_normal;
} mote_reaction;

typedef struct mote_reactions {
  const mote_reaction *items;
  int count;
} mote_reactions;

typedef struct mote_flipbook {
  int frames;       /* at least 1; all of the texture's by default */
  mote_value start; /* birth; floored and wrapped */
  mote_value fps;   /* birth */
  bool has_fps;     /* without it the frames play once over life */
  bool loop, blend;
  bool has_row;   /* `frames` and `start` then count within the row */
  mote_value row; /* birth; floored and wrapped */
} mote_flipbook;

enum { MOTE_MAX_LAYERS = 6 };

typedef enum mote_mesh_type {
  MOTE_MESH_RING,
  MOTE_MESH_TUBE,
  MOTE_MESH_DOME,
  MOTE_MESH_HELIX,
  MOTE_MESH_SURFACE
} mote_mesh_type;

typedef enum mote_mapping {
  MOTE_MAPPING_SURFACE,
  MOTE_MAPPING_POLAR,
  MOTE_MAPPING_WORLD,
  MOTE_MAPPING_SCREEN
} mote_mapping;

typedef enum mote_layer_use {
  MOTE_USE_MULTIPLY,
  MOTE_USE_ADD,
  MOTE_USE_MASK,
  MOTE_USE_WARP,
  MOTE_USE_NONE
} mote_layer_use;

/* One texture of a surface that has a shader. */
typedef struct mote_layer {
  const char *name;
  mote_sampler sampler;
  mote_layer_use use;
  bool scrolls[2]; /* along u and v */
  bool tiles[2];   /* the place that is read may pass an edge of the image */
  bool is_read;    /* it has some say in the picture */
} mote_layer;

/* How an emitter's particles, or their trails, are drawn. A batch starts from a copy of `material`,
 * and reads again the numbers that can change. */
typedef struct mote_surface {
  mote_material material;
  const mote_layer *layers; /* with a shader: the surface's own texture, and then its layers */
  int layer_count;
  unsigned vars_named; /* a bit for each of the material's vars that another key names */
} mote_surface;

/* How a texture lies along a strip. */
typedef struct mote_tiling {
  mote_value tile;   /* metres for each repeat of the texture; 0 stretches it once */
  mote_value scroll; /* repeats a second */
} mote_tiling;

/* These read MOTE_INPUT_LIFE as the share of a strip's length, and the seed. */
typedef struct mote_over_length {
  mote_value width;
  mote_value4 color;
} mote_over_length;

typedef struct mote_trail {
  mote_value lifetime;
  mote_value width; /* metres, when has_width; else the particle's own */
  bool has_width;
  mote_over_length over_length;
  mote_tiling tiling;
  const mote_texture *texture;
  mote_surface surface;
} mote_trail;

typedef struct mote_ribbon {
  mote_tiling tiling;
  bool per_parent;
} mote_ribbon;

enum { MOTE_MAX_BEAM_POINTS = 256 };

/* A strip for each particle, drawn with the emitter's surface. */
typedef struct mote_beam {
  mote_value3 from, to;   /* life */
  mote_value jitter, sag; /* life */
  mote_value width;       /* life; metres, when has_width; else the particle's own */
  mote_value jitter_rate;
  int points;
  bool has_width;
  mote_over_length over_length;
  mote_tiling tiling;
  const mote_texture *texture; /* or NULL; the emitter's `texture` is then the same */
} mote_beam;

typedef struct mote_light_def {
  mote_value radius, intensity; /* life */
  int max;
} mote_light_def;

typedef enum mote_when_full { MOTE_FULL_SKIP, MOTE_FULL_REPLACE_OLDEST } mote_when_full;
typedef enum mote_spin { MOTE_SPIN_VIEW, MOTE_SPIN_VECTOR, MOTE_SPIN_RANDOM } mote_spin;

typedef enum mote_face {
  MOTE_FACE_CAMERA,
  MOTE_FACE_UPRIGHT,
  MOTE_FACE_GROUND,
  MOTE_FACE_EMITTER,
  MOTE_FACE_VELOCITY
} mote_face;

typedef enum mote_sort {
  MOTE_SORT_NONE,
  MOTE_SORT_DEPTH,
  MOTE_SORT_NEWEST_ON_TOP,
  MOTE_SORT_OLDEST_ON_TOP
} mote_sort;

typedef struct mote_emitter {
  int node;
  bool is_event_target; /* of an `emit` */
  bool only_in_copies;  /* it lies in a target of `play`, and no `emit` from outside reaches it */

  mote_value release_rate, release_per_meter;
  const mote_burst *bursts;
  int burst_count;
  mote_value duration; /* infinite when endless */
  mote_value loop_delay, prewarm;
  mote_value max_particles; /* infinite when absent */
  mote_value min_particles; /* topped up to this while it releases */
  mote_when_full when_full;
  bool loop;

  /* Birth. */
  mote_value lifetime;  /* infinite for "forever" */
  mote_value start_age; /* seconds of its life already spent */
  mote_shape shape;
  mote_value3 offset, velocity, variance, direction;
  mote_value speed, spread, inherit_velocity;
  mote_value size, aspect, thickness, intensity;
  mote_value4 color;
  mote_value angle, spin;
  mote_spin spin_kind;
  bool outward; /* in place of `direction` */
  bool has_drag;
  bool has_tilt;
  mote_value3 spin_axis, tilt;
  mote_value drag;
  const mote_value *vars; /* each may read those before it */
  int var_count;

  /* Life. */
  mote_value size_over_life, aspect_over_life, alpha_over_life, intensity_over_life;
  mote_value thickness_over_life;
  mote_value4 color_over_life;
  mote_value speed_over_life, angle_over_life, additive_over_life, erosion_over_life;
  mote_value3 velocity_over_life, offset_over_life;

  mote_value max_speed;      /* infinite when absent */
  const mote_bounds *bounds; /* or NULL */
  mote_space space;
  bool flat;
  mote_reactions reactions[MOTE_TRIGGER_COUNT];

  const mote_texture *texture; /* NULL only for a mesh that names none */
  /* Or NULL: each particle then keeps one random frame of its texture. */
  const mote_flipbook *flipbook;
  mote_blend blend;
  mote_face facing; /* velocity by default when there is a `stretch` */
  mote_sort sort;
  mote_value3 pivot;
  mote_value stretch, softness, near_fade, depth_offset, snap, lit, distortion;
  const mote_trail *trail;     /* or NULL */
  const mote_ribbon *ribbon;   /* or NULL; drawn in place of the sprites */
  const mote_beam *beam;       /* likewise */
  const mote_light_def *light; /* or NULL */
  mote_mesh_ref mesh;
  mote_surface surface;
} mote_emitter;

/* Fills in the numbers of a material that may change from step to step. */
void mote_material_read_numbers(mote_material *material, const mote_emitter *emitter,
                                const mote_uniforms *uniforms);

/* A group or emitter that is played as copies, and the nodes that each copy needs: the groups round
 * it, itself and what is inside, and any emitter beside it that it releases from. A target inside
 * it is left out, as that has copies of its own. */
typedef struct mote_play_target {
  int node;
  const int *nodes; /* in order, so the groups round it come first */
  int node_count, outer_count;
} mote_play_target;

typedef struct mote_stage_def mote_stage_def;

struct mote_effect {
  atomic_int *references; /* kept apart, so that the rest never changes and may be copied */
  mote_arena arena;
  const char *name, *description;
  int step_rate;
  mote_budget budget;
  const mote_sound_ref *sounds; /* of its cues, each once */
  int sound_count;
  bool has_cues, has_lights;
  const mote_param *params;
  const mote_node *nodes;
  const mote_emitter *emitters; /* in drawing order */
  const int *step_order;        /* every emitter, each before the targets of its events */
  const mote_texture *const *textures;
  const mote_material *const *materials; /* in drawing order */
  int param_count, node_count, emitter_count, texture_count, material_count;
  const mote_play_target *targets; /* in the order of their nodes */
  int target_count;
  bool sorts_members;                 /* some group does, by depth */
  const mote_stage_def *stage;        /* never NULL */
  struct mote_held_asset *assets;     /* what the hooks gave, to be given back */
  const char *path;                   /* NULL if it was loaded from memory */
  const struct mote_file_note *files; /* see file_notes.h */
  mote_load_options options;          /* for loading it again */
};

/* How many of its four values a param uses. */
static inline int mote_param_parts(const mote_param *param) {
  return param->kind == MOTE_PARAM_NUMBER ? 1 : param->kind == MOTE_PARAM_VECTOR ? 3 : 4;
}

/* Whether some `play` names this very node. */
static inline bool mote_is_played(const mote_effect *effect, int node) {
  int target = effect->nodes[node].target;
  return target >= 0 && effect->targets[target].node == node;
}

/* A shallow copy in `arena` that owns nothing: it must not outlive `effect`, and its one reference
 * must not be released. NULL if memory ran out. */
mote_effect *mote_effect_borrow(mote_arena *arena, const mote_effect *effect);

#endif

/* One emitter of one instance at work: what the step, the kernels and the drawing all share. */
#ifndef MOTE_SIM_PASS_H
#define MOTE_SIM_PASS_H

#include "base/triangle_tree.h"
#include "sim/state.h"

/* A force as it stands in this step. `frame` goes from where it is declared to the emitter's space.
 */
typedef struct mote_placed_force {
  const mote_force *def;
  const struct mote_force_type *type;
  const mote_uniforms *uniforms;
  mote_frame frame, inverse;

  float scale;
  uint32_t seed;
  unsigned flips; /* of `frame` */
  /* Where the declaring node's flips are among the emitter's, or 32 if the frame has none of them.
   */
  unsigned flips_at;
  int node; /* that declares it */
} mote_placed_force;

/* A mesh as it stands in this step. Without a tree its box is empty. */
typedef struct mote_placed_mesh {
  const mote_triangle_tree *tree;
  mote_frame frame, inverse; /* from the mesh to the emitter's space, and back */
  mote_frame motion;         /* if it `moves`: takes a point of it from the last step to this one */
  mote_vec3 low, high;       /* a box round it and its margin */
  mote_vec3 metre;           /* the most that a metre can be along each of its own axes */
  float skin;
  bool moves;
} mote_placed_mesh;

/* A collider in the emitter's space, grown by its margin. */
typedef struct mote_placed_collider {
  const mote_collider *def;
  const struct mote_collider_type *type;
  mote_vec3 center, axis[3]; /* these and `half` mean what its type makes of them */
  float half[3];
  float margin, bounce, friction, fade;
  mote_placed_mesh mesh;
} mote_placed_collider;

/* Everything needed to work on one emitter of one instance, looked up once. A pass is made on the
 * stack for a step or for a picture, and is handed to each function that takes part. */
typedef struct mote_pass {
  mote_world *world;
  mote_instance_state *instance;
  struct mote_scratch *scratch; /* of the thread that began the pass */
  const mote_emitter *def;
  const mote_emitter_plan *plan;
  mote_emitter_state *state;
  const mote_node_state *node;
  const mote_frame *frame; /* from the emitter to its space */
  const mote_pose *placed; /* from its space to the world; NULL when they are the same */
  int index;               /* of the emitter */
  float dt;
  float lag;    /* steps back to the instant that is looked at */
  bool watched; /* births, deaths and hits are reported, so blocks go one at a time */
  const mote_placed_force *forces;
  const mote_placed_collider *colliders;
  int force_count, collider_count;
} mote_pass;

/* A column long enough for any block; the padding keeps neighbours in different cache sets. */
typedef float mote_lanes[MOTE_BLOCK_SIZE + 16];

enum { MOTE_ALIVE, MOTE_DEAD, MOTE_CRASHED, MOTE_RESPAWNED };

/* A number for each particle of a block: a column times a factor. A constant is the column of ones
 * times itself, so one loop serves whether or not the number varies. */
typedef struct mote_column_term {
  const float *data;
  float factor;
} mote_column_term;

/* A block of particles as it is seen: in the world, at the pass's instant, with the over-life
 * values applied. It points into the block and the scratch, and lasts until the next one is made.
 */
typedef struct mote_appearance {
  const float *position[3], *velocity[3], *orientation[4];
  mote_column_term width, aspect, angle, color[4], frame, intensity, additive, erosion;
  mote_column_term thickness; /* in widths; its data is NULL if it is always 1 */
  unsigned flips;             /* of the picture: MOTE_FLIP_X for its width, and _Y for its height */
  bool oriented;              /* the orientation is a quaternion that holds the angle */
} mote_appearance;

/* The size is the width, aspect and thickness. The style includes it. */
enum { MOTE_WITH_VELOCITY = 1, MOTE_WITH_STYLE = 2, MOTE_WITH_SIZE = 4 };

typedef struct mote_box {
  mote_vec3 low, high;
} mote_box;

/* How far what is drawn for a particle reaches from its place. */
typedef struct mote_reach {
  float across, up; /* of a sprite, in widths and heights */
  float stretch;
  bool is_mesh;
  float of_mesh, displacement; /* in sizes, and in metres */
} mote_reach;

enum { MOTE_SPARE_ROWS = 8 };

/* Where the items of a block are written. */
typedef struct mote_item_rows {
  mote_sprite *sprites;
  mote_sprite_extra *extras; /* or NULL */
  float *nearness;           /* or NULL: see mote_nearness */
  mote_vec3 forward;
  bool padded; /* MOTE_SPARE_ROWS after the block's own may be spoiled; never with `stream` */
  bool stream; /* write past the cache */
} mote_item_rows;

enum { MOTE_SORT_COUNTERS = 2048 };

/* The integers that a sort works in. Millions of items take more counters. */
static inline size_t mote_sort_room(size_t count) {
  return 2 * count + count / 256 + MOTE_SORT_COUNTERS;
}

static inline float mote_term_at(mote_column_term term, int i) {
  return term.data[i] * term.factor;
}

static inline mote_vec3 mote_v3_at(const float *const columns[3], int i) {
  return mote_v3(columns[0][i], columns[1][i], columns[2][i]);
}

static inline mote_vec3 mote_lanes_get(mote_lanes *columns, int i) {
  return mote_v3(columns[0][i], columns[1][i], columns[2][i]);
}

static inline void mote_lanes_put(mote_lanes *columns, int i, mote_vec3 v) {
  columns[0][i] = v.x;
  columns[1][i] = v.y;
  columns[2][i] = v.z;
}

static inline mote_vec3 mote_block_get(const mote_block *block, int column, int i) {
  return mote_v3(mote_basic(block, column)[i], mote_basic(block, column + 1)[i],
                 mote_basic(block, column + 2)[i]);
}

static inline void mote_block_put(mote_block *block, int column, int i, mote_vec3 v) {
  mote_basic(block, column)[i] = v.x;
  mote_basic(block, column + 1)[i] = v.y;
  mote_basic(block, column + 2)[i] = v.z;
}

/* Births that have been decided on but not made. They collect here, from any of an emitter's
 * sources, so that the birth kernel can make up to a block at once. Those from events also say
 * where they happen and what they inherit. It is empty whenever one pass hands over to another. */
typedef struct mote_birth_queue {
  alignas(64) mote_lanes span; /* steps from the birth to the end of the step */
  mote_lanes birth_offset, index, burst_index, burst_count, burst_rand;
  mote_lanes place[3], velocity[3], normal[3], color[4], size;
  mote_lanes vars[MOTE_MAX_VARS];
  /* The shape's values, then what it gives. */
  mote_lanes shape_values[MOTE_OWN_VALUES], point[3], outward[3], tint[4];
  uint32_t source[MOTE_BLOCK_SIZE], ordinal[MOTE_BLOCK_SIZE], seed[MOTE_BLOCK_SIZE];
  uint32_t id[MOTE_BLOCK_SIZE], strand[MOTE_BLOCK_SIZE];
  uint32_t number[MOTE_BLOCK_SIZE]; /* for `index` and even shapes: see mote_births */
  int count;
  bool from_events;
  mote_uniforms uniforms; /* of the births' own instant, if the plan's `births_read_loop` */
  mote_block *block;
} mote_birth_queue;

/* The rows of a batch's items, which stay in step with each other. */
typedef struct mote_item_arrays {
  mote_array sprites, extras, values;
} mote_item_arrays;

static inline void mote_empty_items(mote_item_arrays *arrays) {
  arrays->sprites.count = arrays->extras.count = arrays->values.count = 0;
}

/* The items that one thread made in the last build, and the arrays that it made them in. */
typedef struct mote_item_output {
  mote_item_arrays drawn; /* the values of strips too */
  mote_array vertices, numbers, pieces;
  mote_item_arrays unsorted;
  mote_array nearness, sorting, strip_points, strip_values, strands;
} mote_item_output;

/* One thread's working memory. Kernels leave their intermediate columns here, so a block holds only
 * what must last from step to step. Nothing in it is needed by the next step. */
typedef struct mote_scratch {
  alignas(64) mote_lanes ones;
  mote_lanes zeros;
  /* Inputs of expressions. */
  mote_lanes age, life, place[3], motion[3], speed;
  /* A move. */
  mote_lanes fate;
  mote_lanes left;    /* steps from a death to the end of the step */
  mote_lanes seconds; /* for which each particle moves */
  mote_lanes from[3], from_velocity[3], middle[3], acceleration[3], pace, gust;
  mote_lanes crash_normal[3]; /* in the world */
  mote_lanes wrapped;         /* not 0 where the bounds carried a particle across */
  mote_lanes temporary[6];
  uint8_t near[MOTE_BLOCK_SIZE]; /* for each vector, a bit for the lanes that may meet a collider */
  /* A look. */
  mote_lanes position[3], velocity[3], orientation[4], heading[3], style[13];
  /* Drawing strips: the keys of a block's beams, and the share of its length at each joint. */
  mote_lanes beam[9], along;
  /* Where a watched block was seen before its move. */
  mote_lanes before[3], age_before;
  mote_birth_queue births;
  mote_expr_scratch expr;
  mote_column_term pace_term; /* speed_over_life in this move */
  mote_varyings varyings;
  mote_node_state tinted;       /* the node of a pass that is drawn, with the host's tint */
  mote_array forces, colliders; /* placed ones, for the passes in hand */
  mote_array shape;             /* whatever a shape works out once for a block of births */
  mote_array crowd;             /* the grid of the emitter in hand: see kernels/crowd.h */
  mote_item_output output;
} mote_scratch;

struct mote_step;

/* The loops over particles, as built for one vector width. A world picks one set when it is made.
 */
typedef struct mote_kernels {
  mote_simd simd;
  const struct mote_force_type *const *forces; /* by type */
  const struct mote_collider_type *const *colliders;
  const float *(*value)(const mote_value *value, const mote_uniforms *uniforms,
                        const mote_varyings *varyings, int count, float *out,
                        mote_expr_scratch *scratch);
  /* One operation of a shader, whose operands are `columns`, `stride` floats apart. */
  void (*operate)(const struct mote_step *step, float *columns, int stride, int count, float *out);
  /* Fills the birth queue's block with particles as they are at the instant of birth. */
  void (*birth)(const mote_pass *pass, mote_birth_queue *queue, mote_scratch *scratch);
  /* Moves and ages a block by a step, or newborns by their `span`. Writes each one's fate, and
   * says whether any died. */
  bool (*move)(const mote_pass *pass, mote_block *block, const float *span, mote_scratch *scratch);
  /* Closes the gaps that the dead leave, keeping the order. */
  void (*compact)(const mote_emitter_plan *plan, mote_block *block, const float *fate);
  /* Positions, and the MOTE_WITH parts wanted. They last until the scratch's next look. */
  void (*look)(const mote_pass *pass, mote_block *block, unsigned wanted, mote_scratch *scratch,
               mote_appearance *look);
  void (*write)(const mote_appearance *look, int count, const mote_item_rows *to);
  /* Look and write in one, for a plain emitter. */
  void (*draw_plain)(const mote_pass *pass, mote_block *block, mote_scratch *scratch,
                     const mote_item_rows *to);
  /* Grows the box round a look that has at least its size. */
  void (*enclose)(const mote_appearance *look, int count, const mote_reach *reach, mote_box *box);
  /* The least and the most of each of the first eight floats of some rows. */
  void (*range)(const void *rows, size_t stride, size_t count, float low[8], float high[8]);
  /* Indices from far to near, and otherwise in order. They are somewhere in the mote_sort_room. */
  const uint32_t *(*sort)(const float *nearness, uint32_t count, uint32_t *room);
  /* Copies sprites or extras, in an order. */
  void (*gather)(void *to, const void *from, const uint32_t *order, size_t count);
} mote_kernels;

static inline mote_vec3 mote_point_to_world(const mote_pass *pass, mote_vec3 point) {
  return pass->placed ? mote_frame_point(&pass->placed->frame, point) : point;
}

static inline mote_vec3 mote_vector_to_world(const mote_pass *pass, mote_vec3 vector) {
  return pass->placed ? mote_frame_vector(&pass->placed->frame, vector) : vector;
}

/* A particle in the world keeps the flips that it was born with. */
static inline unsigned mote_block_flips(const mote_pass *pass, const mote_block *block) {
  return (pass->placed ? pass->placed->flips : block->flips) & MOTE_FLIP_ALL;
}

/* What has been flipped since a block's particles were born, in the form of a pose's flips. */
static inline uint32_t mote_flips_since(const mote_pass *pass, const mote_block *block) {
  return pass->placed ? 0 : block->flips ^ pass->node->pose.flips;
}

/* The pass's frame without those flips. `room` is used if there are any. */
static inline const mote_frame *mote_block_frame(const mote_pass *pass, const mote_block *block,
                                                 mote_frame *room) {
  uint32_t since = mote_flips_since(pass, block);
  if (!since) {
    return pass->frame;
  }
  *room = *pass->frame;
  mote_frame_flip(room, since);
  return room;
}

/* Whether a picture that turns to the camera is mirrored. Depth has no say in a flat one. */
static inline bool mote_looks_mirrored(const mote_emitter *def, unsigned flips) {
  return mote_mirrors(def->flat ? flips & (MOTE_FLIP_X | MOTE_FLIP_Y) : flips);
}

/* Between steps, the youngest are not born yet. One that will not see another step shows anyway. */
static inline bool mote_is_born(const mote_pass *pass, const mote_block *block, int i) {
  return mote_basic(block, MOTE_AGE)[i] >= pass->lag ||
         mote_float_at(pass->plan, block, MOTE_LIFETIME, i) < 2;
}

/* Whether the bounds carried a particle across in the watched move that has just been made. */
static inline bool mote_wrapped(const mote_pass *pass, int i) {
  const mote_bounds *bounds = pass->def->bounds;
  return bounds && bounds->outside == MOTE_OUTSIDE_WRAP && pass->scratch->wrapped[i] != 0;
}

/* simd.c */
const mote_kernels *mote_kernels_for(mote_simd simd); /* NULL if this processor lacks it */

/* pass.c */
extern const mote_frame mote_identity_frame;

/* Inline, and naming every member to spare a block fill: both count with thousands of instances. */
static inline void mote_pass_begin(mote_pass *pass, mote_world *world, mote_scratch *scratch,
                                   mote_instance_state *instance, int emitter) {
  const mote_emitter *def = &instance->effect->emitters[emitter];
  const mote_node_state *node = &instance->nodes[def->node];
  bool local = def->space == MOTE_SPACE_LOCAL;
  *pass = (mote_pass){.lag = 0,
                      .forces = NULL,
                      .colliders = NULL,
                      .force_count = 0,
                      .collider_count = 0,
                      .watched = false,
                      .world = world,
                      .scratch = scratch,
                      .instance = instance,
                      .index = emitter,
                      .def = def,
                      .plan = &instance->plan->emitters[emitter],
                      .state = &instance->emitters[emitter],
                      .node = node,
                      .frame = local ? &mote_identity_frame : &node->pose.frame,
                      .placed = local ? &node->pose : NULL,
                      .dt = 1.0f / (float)instance->effect->step_rate};
}

/* For looking at the instant that is drawn; `pose` must outlive the pass. */
void mote_pass_begin_drawn(mote_pass *pass, mote_world *world, mote_instance_state *instance,
                           int emitter, mote_pose *pose);
/* The same, for a pass that has just begun. */
void mote_pass_turn_to_picture(mote_pass *pass, mote_pose *pose);
/* Fills in the forces and colliders. `member` is its place in a cohort, or 0; they last until
 * another pass does so in that place. */
void mote_pass_place(mote_pass *pass, int member);
/* A force as it acts on particles that were born before some flips. */
mote_placed_force mote_force_before_flips(const mote_placed_force *force, uint32_t since);
/* The frame, in the emitter's space, of geometry that a node declares. */
mote_frame mote_pass_frame(const mote_pass *pass, int node, mote_space space);
/* Where a node was `left` steps before the end of this one. */
mote_frame mote_node_frame_before(const mote_node_state *node, float left);
/* As mote_pass_frame, `left` steps before the end of this one. */
mote_frame mote_pass_frame_before(const mote_pass *pass, int node, mote_space space, float left);
/* Turns a place that was seen with the emitter as it is now into where it was `left` steps ago. */
mote_vec3 mote_pass_place_before(const mote_pass *pass, mote_vec3 place, float left);
mote_vec3 mote_value3_uniform(const mote_value3 *value, const mote_uniforms *uniforms);
/* A value that reads no more of a particle than its seed. */
double mote_pass_draw(const mote_pass *pass, const mote_value *value, uint32_t seed);

/* parallel.c */

/* With fewer, waking a thread costs more than it saves. */
enum { MOTE_FEWEST_SHARED_INSTANCES = 16, MOTE_FEWEST_SHARED_PARTICLES = 16 * MOTE_BLOCK_CAPACITY };

/* Not if every step would call one of the host's hooks. */
bool mote_shares_instances(const mote_world *world);
/* Runs jobs from 0 to `count` on the host's threads. They may use the recycler. */
typedef void mote_job(void *context, size_t index, mote_scratch *scratch);
void mote_share_jobs(mote_world *world, size_t count, mote_job *job, void *context);

static inline bool mote_shares_blocks(const mote_world *world, const mote_store *pool) {
  return pool->count >= MOTE_FEWEST_SHARED_PARTICLES && world->def.thread_count > 1 &&
         !world->recycler.is_shared;
}

/* Calls `work` for each block on the host's threads, unless memory runs out. `first` counts the
 * particles in the blocks before. */
typedef void mote_block_work(void *context, mote_block *block, size_t first, mote_scratch *scratch);
bool mote_share_blocks(mote_world *world, const mote_store *pool, mote_block_work *work,
                       void *context);

/* collide.c: settles one particle whose move may have met a collider. */
void mote_collide(const mote_pass *pass, mote_block *block, int i, mote_scratch *scratch);

#endif

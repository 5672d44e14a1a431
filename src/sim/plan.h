/* What each emitter of an effect must store and compute: worked out once, shared by instances. */
#ifndef MOTE_SIM_PLAN_H
#define MOTE_SIM_PLAN_H

#include "effect/effect.h"
#include "sim/recycler.h"

enum { MOTE_MOST_STREAM_PHASES = 4 };

/* All that a particle can have. An emitter stores only the columns that it needs, so one more here
 * costs the others nothing. Ages and lifetimes are in steps, so that adding a step is exact. */
typedef enum mote_column {
  MOTE_X,
  MOTE_Y,
  MOTE_Z,
  MOTE_VX,
  MOTE_VY,
  MOTE_VZ,
  MOTE_AGE,
  MOTE_LIFETIME,
  MOTE_SIZE,
  MOTE_ASPECT,
  MOTE_THICKNESS,
  MOTE_RED,
  MOTE_GREEN,
  MOTE_BLUE,
  MOTE_OPACITY,
  MOTE_INTENSITY,
  MOTE_ANGLE,
  MOTE_SPIN,
  MOTE_AXIS_X,
  MOTE_AXIS_Y,
  MOTE_AXIS_Z,
  MOTE_TURN_X,
  MOTE_TURN_Y,
  MOTE_TURN_Z,
  MOTE_TURN_W, /* orientation before spin */
  MOTE_HEADING_X,
  MOTE_HEADING_Y,
  MOTE_HEADING_Z, /* the last velocity before it came to rest */
  MOTE_DRAG,
  MOTE_FRAME,
  MOTE_FIRST_FRAME, /* of its flipbook's row */
  MOTE_FPS,
  MOTE_ORIGIN_X,
  MOTE_ORIGIN_Y,
  MOTE_ORIGIN_Z,
  MOTE_AIM_X, /* where a force aimed it in the last step */
  MOTE_AIM_Y,
  MOTE_AIM_Z,
  MOTE_AIMED_BY, /* a number, never 0, from that force's salt */
  MOTE_PUSH_X,   /* the acceleration from other particles in this step */
  MOTE_PUSH_Y,
  MOTE_PUSH_Z,
  MOTE_CONTACT_AGE,  /* when it last touched a collider */
  MOTE_STUCK_AGE,    /* infinite while free */
  MOTE_FADE,         /* steps in which it fades once stuck; infinite for none */
  MOTE_FIRST_AGE,    /* its age at the end of MOTE_BIRTH_STEP */
  MOTE_HITS,         /* how many collisions it has reported */
  MOTE_STREAM_PHASE, /* for each while_alive, how far it is from its last child to its next */

  MOTE_BURST_INDEX = MOTE_STREAM_PHASE + MOTE_MOST_STREAM_PHASES,
  MOTE_BURST_COUNT,
  MOTE_BURST_RAND,
  MOTE_VAR,

  MOTE_INDEX = MOTE_VAR + MOTE_MAX_VARS,
  MOTE_ID, /* this and the rest are integers */
  MOTE_SEED,
  MOTE_TRAIL,  /* its trail's number plus one */
  MOTE_STRAND, /* a ribbon breaks where this changes */
  MOTE_BIRTH_STEP,
  MOTE_COLUMN_COUNT
} mote_column;

_Static_assert(MOTE_COLUMN_COUNT <= UINT8_MAX, "column_in holds a column in a byte");

/* A weighted choice among the pieces of an image or mesh shape. */
typedef struct mote_shape_piece {
  float cumulative; /* share of the weight up to and including this piece */
  uint32_t item;    /* a cell or a triangle */
  float low, high;  /* a mesh's inside, along Z */
  uint32_t ends[2]; /* the triangles at `low` and `high` */
} mote_shape_piece;

typedef struct mote_shape_pieces {
  mote_array pieces;
  int columns, rows; /* cells; none for a mesh's surface */
  mote_vec3 low, high;
} mote_shape_pieces;

enum { MOTE_MOST_BENDS = 3, MOTE_RAMP_SIZE = 4 };

/* A curve as start + slope life + the sum of bend[i] max(life - bend_at[i], 0). */
typedef struct mote_ramp {
  float start, slope, bend[MOTE_MOST_BENDS];
} mote_ramp;

typedef struct mote_ramps {
  mote_ramp ramp[5]; /* the colour with its birth value, then size_over_life */
  float bend_at[MOTE_MOST_BENDS];
  int bend_count;
} mote_ramps;

/* What one emitter needs at run time, found by reading its definition once: which columns its
 * blocks store, which inputs its expressions read, and which shortcuts are safe for it. It has no
 * pointers into the definition, since a target's plan pairs it with a duplicate of that. */
typedef struct mote_emitter_plan {
  int16_t slot[MOTE_COLUMN_COUNT];      /* where a block keeps each column, or -1 */
  uint8_t column_in[MOTE_COLUMN_COUNT]; /* the column in each slot */
  int float_count, column_count;        /* floats come first */
  float fixed[MOTE_ID];                 /* the value of each column that is not kept */
  uint32_t move_reads, look_reads, drift_reads, offset_reads;
  int force_count, collider_count; /* with those of its groups */
  bool ballistic;                  /* gravity, wind and one drag alone move it */
  bool drifts;                     /* moves other than by its velocity */
  bool accelerates;                /* some force has a MOTE_ACCELERATE kernel */
  bool carried;                    /* or a MOTE_CARRY or MOTE_SHIFT one, which drawing calls */
  bool confined;                   /* by colliders or bounds, or by a force that steers or kills */
  bool steers;                     /* some force has a MOTE_STEER kernel */
  bool interacts;                  /* its particles act on each other */
  bool has_offset;                 /* is drawn away from where it is simulated */
  bool births_read_loop;           /* `progress`, `loop_index` or `loop_rand` */
  bool flies_straight;             /* only drag changes its velocity */
  bool
      meets_stage; /* its `host` collider may stand for a solid stage, which `collider_count` has */
  bool has_reactions, asks_host, has_creases, oriented, respawns, has_thickness;
  bool reads_index;  /* it, or an emitter that its events release from */
  bool numbers_vary; /* those of its materials */
  int node;          /* as in its definition, which need then not be fetched */
  int whole;         /* its index in the effect as it was loaded */
  int first_play;    /* where its own begin in the plan's `plays` */
  /* Only ramps change its look through life, so one loop can write its sprites. */
  bool plain;
  bool sprites_vary; /* in size, aspect, angle or frame */
  mote_ramps ramps;
  int frame_count;   /* through which one particle may go */
  float mesh_radius; /* of a drawn mesh at size 1 */
  mote_shape_pieces shape;
  int shape_value_count;
  uint16_t shape_values[MOTE_OWN_VALUES]; /* where those drawn for each birth are in its `own` */
} mote_emitter_plan;

/* A cohort is a few instances of one effect that take their steps together: see step.c. */
enum { MOTE_LARGEST_COHORT = 8 };

/* One reaction that plays copies. The nodes are those of the plan that it belongs to. */
typedef struct mote_play_plan {
  struct mote_plan *plan; /* of the copies */
  int above;              /* the group that the target is a member of */
  int shared;             /* the group of the emitter that plays it */
  int anchor;             /* that emitter if it is local, as the copies then go along; or -1 */
  int first_emitter;      /* of the target, in the effect as it was loaded; or -1 */
} mote_play_plan;

/* An emitter of the loaded effect, as the copies of one target have it. */
typedef struct mote_role {
  const struct mote_role *next; /* in another target */
  int target, emitter;
} mote_role;

enum { MOTE_MOST_LESSONS = 4 };

/* What level of detail has learnt of an effect under one set of params: see reach.c. */
typedef struct mote_lesson {
  uint64_t settings; /* a hash of those */
  uint64_t plays;    /* 0 if this is unused */
  int64_t end;       /* ticks by which it is over, or MOTE_NEVER */
  float reach;
  int finished; /* instances that were measured to their end */
} mote_lesson;

/* The plans of an effect's emitters. A world makes one for each effect that it plays, and keeps it
 * for a while after the last instance has gone.
 *
 * Each target of `play` has a plan too, whose effect is cut down to the nodes that a copy needs, so
 * that the code which steps and draws an instance serves a copy as it is. */
typedef struct mote_plan {
  struct mote_plan *next;
  mote_effect *effect; /* retained */
  size_t users;
  double idle_seconds;
  uint32_t serial;          /* higher than those of the world's older plans */
  bool asks_host, prewarms; /* some emitter does */
  int company;              /* its instances whose `company` the budget is counting */
  size_t open_cohort;       /* that the update is gathering, as an index plus one */
  int cohort_limit;
  int target;      /* whose copies it is for, or -1 */
  int outer_count; /* its first nodes are the groups round that target */
  bool outer_acts; /* they have forces or colliders */
  mote_play_plan *plays;
  int play_count;
  const mote_role **roles; /* for each emitter of the loaded effect; NULL without targets */
  mote_arena arena;        /* holds all that copies need */
  mote_lesson lessons[MOTE_MOST_LESSONS];
  mote_emitter_plan emitters[];
} mote_plan;

mote_plan *mote_plan_create(mote_recycler *recycler, mote_effect *effect);
void mote_plan_destroy(mote_recycler *recycler, mote_plan *plan);

/* plan_copies.c: adds the plans of the targets. False when memory runs out. */
bool mote_plan_copies(mote_plan *plan);
/* Where a target's copies keep a node of the loaded effect, or -1. */
int mote_target_node(const mote_play_target *target, int node);

/* The birth value that fills a column directly, or NULL. */
const mote_value *mote_column_source(const mote_emitter *emitter, mote_column column);

/* False if the curves are not that simple. */
bool mote_ramps_build(const mote_emitter *emitter, mote_ramps *ramps);

/* Which of the birth queue's `shape_values` holds the draws of a value in a shape's `own`. */
static inline size_t mote_shape_value_index(const void *own, const mote_value *value) {
  return (size_t)((const char *)value - (const char *)own) / sizeof *value;
}

#endif

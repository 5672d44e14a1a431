/* A descriptor is all that there is to one type of force, collider or shape: its keys, its code,
 * its cost and its outline. Each is defined in sim/forces, sim/colliders or sim/shapes, and is
 * named in effect/tables/types.h. Nothing else in mote tells one type from another. */
#ifndef MOTE_SIM_DESCRIPTORS_H
#define MOTE_SIM_DESCRIPTORS_H

#include "base/codes.h"
#include "effect/tables/tables.h"
#include "sim/outline.h"
#include "sim/pass.h"

/* When a force acts. It has a kernel for each phase that it takes part in. */
typedef enum mote_force_phase {
  MOTE_ACCELERATE, /* before a move: adds to the acceleration or to the wind */
  MOTE_CARRY,      /* after it: moves particles and leaves their velocities alone */
  MOTE_STEER,      /* after that, at their new ages: has the last word on where they go */
  MOTE_CONFINE,    /* after the colliders: may end their lives */
  MOTE_SHIFT,      /* whenever they are looked at: changes only where they are seen */
  MOTE_FORCE_PHASES
} mote_force_phase;

typedef struct mote_acting mote_acting; /* see kernels/force.h */

/* A lint of a type's own: one of its keys is legal but probably not meant. */
typedef struct mote_doubt {
  const char *key; /* NULL when there is no doubt */
  mote_code code;
  const char *message, *help;
} mote_doubt;

/* `emitter` is NULL for a group's force. */
typedef mote_doubt mote_own_lint(const void *own, const mote_emitter *emitter);
typedef void mote_own_outline(const mote_pen *pen, const void *own);
typedef void mote_shape_outline(const mote_pen *pen, const mote_emitter *emitter);

typedef struct mote_force_type {
  mote_type_keys keys;
  void (*kernel[MOTE_FORCE_PHASES])(mote_acting a);
  /* Or NULL for always. Whether a kernel has anything to do for these keys. */
  bool (*acts_in)(const void *own, mote_force_phase phase);
  /* Or NULL. Makes particles act on each other. It sees all of an emitter's before any has moved,
   * on the world's thread, and leaves what it finds in their columns. */
  void (*interact)(const mote_pass *pass, const mote_placed_force *force);
  /* What the kernels need besides what the rows' values read: MOTE_READS bits, and columns. */
  uint32_t reads;
  int first_column, column_count;
  double cost;            /* for a particle in a step, where a plain move is 1 */
  const char *cost_times; /* or NULL: the key of a number that multiplies the cost */
  MOTE_FOR_TOOLS(mote_own_outline *) outline; /* or NULL */
  MOTE_FOR_TOOLS(mote_own_lint *) lint;       /* or NULL */
} mote_force_type;

/* What remains of a particle's step, in the emitter's space. */
typedef struct mote_sweep {
  mote_vec3 from, to;
  mote_vec3 start_velocity, acceleration;
  mote_vec3 drift; /* the velocity of orbits and velocity_over_life, which carry it besides */
  float seconds;
  bool touching; /* it met a collider in the last step or this one */
  uint64_t met;  /* the bits of those that it has met in this one */
} mote_sweep;

static inline uint64_t mote_collider_bit(const mote_pass *pass,
                                         const mote_placed_collider *collider) {
  return (uint64_t)1 << (collider - pass->colliders) % 64;
}

typedef struct mote_contact {
  const mote_placed_collider *collider; /* NULL for a miss */
  float fraction;                       /* of the sweep */
  mote_vec3 point, normal;
} mote_contact;

#define MOTE_MISS ((mote_contact){NULL, 2, {0, 0, 0}, {0, 1, 0}})

/* Where a collider is declared, as seen from an emitter's space in this step. */
typedef struct mote_placing {
  const void *own;
  const mote_uniforms *uniforms;
  mote_frame frame;
  float scale;
  const mote_pass *pass;
  int node;
} mote_placing;

typedef struct mote_collider_type {
  mote_type_keys keys;
  /* Or NULL. Fills in the geometry, once in a step. The margin is already there. */
  void (*place)(const mote_placing *at, mote_placed_collider *placed);
  /* Marks the particles that may have met it: see kernels/collider.h. NULL stands for all. */
  void (*kernel)(const mote_placed_collider *collider, const mote_block *block,
                 mote_scratch *scratch);
  /* Where one of those first meets it, if it does. */
  mote_contact (*meet)(const mote_pass *pass, const mote_placed_collider *collider,
                       const mote_sweep *sweep);
  bool asks_host;   /* so its emitters move in turn, on the world's thread */
  bool has_creases; /* so its emitters' particles may lean on several surfaces at once */
  double cost;
  MOTE_FOR_TOOLS(mote_own_outline *) outline; /* or NULL */
} mote_collider_type;

typedef struct mote_shape_type {
  mote_type_keys keys;
  /* Or NULL. Lists what births pick from, once for an effect. False when memory runs out. */
  bool (*list_pieces)(mote_recycler *recycler, const mote_shape *shape, mote_shape_pieces *table);
  /* Fills the queue's point, outward and tint: see shapes/shape.h. */
  void (*kernel)(const mote_pass *pass, mote_birth_queue *queue);
  MOTE_FOR_TOOLS(mote_shape_outline *) outline;
} mote_shape_type;

/* These are the scalar builds. A pass takes the kernels of forces and colliders from its world. */
static inline const mote_force_type *mote_force_type_of(const mote_force *force) {
  return (const mote_force_type *)mote_force_table.type_keys[force->type];
}

static inline const mote_collider_type *mote_collider_type_of(const mote_collider *collider) {
  return (const mote_collider_type *)mote_collider_table.type_keys[collider->type];
}

static inline const mote_shape_type *mote_shape_type_of(const mote_shape *shape) {
  return (const mote_shape_type *)mote_shape_table.type_keys[shape->type];
}

/* ---- For the files that define descriptors, which include base/wide.h ---- */

/* Defines one. What follows the help are designated members. */
#define MOTE_DESCRIBE(family, name, help, ...)                                                     \
  const char WIDE_NAME(mote_##family##_##name##_help)[] = help;                                    \
  const mote_##family##_type WIDE_NAME(mote_##family##_##name) = {__VA_ARGS__}

/* A descriptor's rows. Only the scalar build's are read, so the others leave theirs out.
 * WebAssembly's one build stands for that. */
#ifdef MOTE_WASM
#define MOTE_KEYS(rows) .keys.fields = (rows), .keys.field_count = MOTE_COUNT_OF(rows)
#else
#define MOTE_KEYS(rows)                                                                            \
  .keys.fields = WIDE_LANES == 1 ? (rows) : NULL,                                                  \
  .keys.field_count = WIDE_LANES == 1 ? MOTE_COUNT_OF(rows) : 0
#endif

/* Starts a row for a member of `owner`, the struct that is kept in the `own` of a `holder`. It does
 * not compile if the member is of the wrong type, or the struct is larger than MOTE_OWN_SIZE. */
#define MOTE_ROW_IN(holder, owner, member, field_kind)                                             \
  .key = #member, .kind = MOTE_FIELD_##field_kind, .types = MOTE_OWN_ROW,                          \
  .offset = _Generic(((owner *)0)->member, MOTE_MEMBER_##field_kind                                \
                     : offsetof(holder, own) + offsetof(owner, member)) +                          \
            0 * sizeof(char[sizeof(owner) <= MOTE_OWN_SIZE ? 1 : -1])

#endif

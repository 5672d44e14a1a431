/* Builds expressions, from text or piece by piece, and compiles them to values.
 *
 * Nodes are immutable and may be shared freely between expressions of one builder. Any function
 * that returns a node returns NULL when memory or a limit runs out, or when given a NULL node, so
 * it is enough to check what mote_expr_compile says. */
#ifndef MOTE_EFFECT_EXPR_EXPR_H
#define MOTE_EFFECT_EXPR_EXPR_H

#include "base/memory.h"
#include "effect/value.h"

enum { MOTE_EXPR_MAX_LENGTH = 4096, MOTE_EXPR_MAX_KEYS = 256 };

/* What a key may read, by when it is read. */
#define MOTE_ALLOW_STEP MOTE_READS_UNIFORM
#define MOTE_ALLOW_BIRTH (MOTE_READS(MOTE_INPUT_AGE) - 1u)
#define MOTE_ALLOW_LIFE (MOTE_READS(MOTE_INPUT_COUNT) - 1u)

typedef struct mote_expr mote_expr;

/* Set the two arenas and zero the rest. There is nothing to destroy. */
typedef struct mote_expr_builder {
  mote_arena *scratch; /* nodes; may be destroyed once everything is compiled */
  mote_arena *output;  /* programs */
  const char *failure; /* why a NULL node or `false` was last returned, as a message */
  /* While this is set, each constant is a node of its own, and no shortcut looks at its value. The
   * shape of what is built then stays the same when a number changes, and so does its shader. */
  bool tunable;
  struct mote_expr_state *state;
} mote_expr_builder;

/* In the order of mote_eases, which has no word for the last. */
typedef enum mote_ease {
  MOTE_EASE_LINEAR,
  MOTE_EASE_SMOOTH,
  MOTE_EASE_STEP,
  MOTE_EASE_IN,
  MOTE_EASE_OUT,
  MOTE_EASE_BACK,
  MOTE_EASE_BOUNCE,
  MOTE_EASE_ELASTIC,
  MOTE_EASE_BEZIER
} mote_ease;

/* The limit of a bezier's y, either way. */
enum { MOTE_TALLEST_HANDLE = 1000 };

/* The way from one key to the next. */
typedef struct mote_expr_ease {
  mote_ease kind;
  const mote_expr *handles[4]; /* of a bezier: x1, y1, x2, y2, with each x in 0..1 */
} mote_expr_ease;

typedef struct mote_expr_key {
  const mote_expr *time, *value;
} mote_expr_key;

const mote_expr *mote_expr_constant(mote_expr_builder *builder, double value);
/* A constant that is never `tunable`. */
const mote_expr *mote_expr_literal(mote_expr_builder *builder, double value);
/* A tunable 0 that is the same node for the same tag, which must not be 0. */
const mote_expr *mote_expr_tagged_zero(mote_expr_builder *builder, uint32_t tag);
/* Reads params[4 * param + part]. */
const mote_expr *mote_expr_param(mote_expr_builder *builder, int param, int part);
const mote_expr *mote_expr_var(mote_expr_builder *builder, int var);
/* Any input but the params, the seed and the vars. */
const mote_expr *mote_expr_input(mote_expr_builder *builder, mote_input input);
/* mote_random(particle's seed, salt), in [0, 1). The salt must be a hash. */
const mote_expr *mote_expr_random(mote_expr_builder *builder, uint32_t salt);

const mote_expr *mote_expr_add(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
const mote_expr *mote_expr_sub(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
const mote_expr *mote_expr_mul(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
const mote_expr *mote_expr_div(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
const mote_expr *mote_expr_min(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
const mote_expr *mote_expr_max(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
const mote_expr *mote_expr_floor(mote_expr_builder *builder, const mote_expr *a);
/* 1 or 0. */
const mote_expr *mote_expr_less(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b);
/* `condition ? a : b` */
const mote_expr *mote_expr_select(mote_expr_builder *builder, const mote_expr *condition,
                                  const mote_expr *a, const mote_expr *b);
/* a + (b - a) t. A range is mix(low, high, random(salt)). */
const mote_expr *mote_expr_mix(mote_expr_builder *builder, const mote_expr *a, const mote_expr *b,
                               const mote_expr *t);

/* Joins 1 to MOTE_EXPR_MAX_KEYS keys, and is level beyond the first and the last. A time below the
 * one before it counts as that one; at two equal times the curve jumps, and has the later value.
 * A step curve has each key's value from its time on, so one over a random draw picks an item. */
const mote_expr *mote_expr_curve(mote_expr_builder *builder, const mote_expr *x,
                                 const mote_expr_key *keys, int count, mote_ease ease);
/* The same with an ease after each key but the last. Only this one takes a bezier. */
const mote_expr *mote_expr_eased_curve(mote_expr_builder *builder, const mote_expr *x,
                                       const mote_expr_key *keys, int count,
                                       const mote_expr_ease *eases);

/* Whether the node folded to a constant. `value` may be NULL. */
bool mote_expr_is_constant(const mote_expr *node, double *value);

/* One of the user's names. A number has one part; a vector three, read as `name.x`; a colour four,
 * read as `name.r`. */
typedef struct mote_expr_symbol {
  const mote_expr *part[4];
  int part_count;
  const mote_expr *alone; /* what a name with parts means without one, or NULL */
} mote_expr_symbol;

typedef struct mote_expr_scope {
  uint32_t allowed; /* MOTE_READS bits; also checked against what `resolve` gives */
  uint32_t salt;    /* the nth `rand` written draws with mote_hash_mix(salt, n) */
  void *user;
  /* Returns false for a name that is not the user's. It may itself parse. May be NULL. */
  bool (*resolve)(void *user, const char *name, mote_expr_symbol *symbol);
  /* The user's names, for suggestions: NULL past the last. May be NULL. */
  const char *(*name_at)(void *user, int index);
} mote_expr_scope;

typedef enum mote_expr_fault {
  MOTE_EXPR_SYNTAX,
  MOTE_EXPR_UNKNOWN_NAME,
  MOTE_EXPR_NOT_ALLOWED, /* a name that is not known when this key is read */
  MOTE_EXPR_LIMIT        /* too long, deep or large, or out of memory */
} mote_expr_fault;

typedef struct mote_expr_error {
  mote_expr_fault fault;
  size_t offset, length; /* bytes of the text */
  char message[192];
  char help[192]; /* may be empty */
} mote_expr_error;

/* Returns NULL, and fills `error`, at the first mistake. */
const mote_expr *mote_expr_parse(mote_expr_builder *builder, const char *text,
                                 const mote_expr_scope *scope, mote_expr_error *error);

/* The value is clamped to low..high, which may be infinite, after NaN has become 0. With
 * `at_birth`, `time` is each particle's exact birth time. On failure the value is a constant in
 * range, and the builder's `failure` says why. */
bool mote_expr_compile(mote_expr_builder *builder, const mote_expr *node, double low, double high,
                       bool at_birth, mote_value *value);

#endif

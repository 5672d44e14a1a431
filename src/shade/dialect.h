/* How one shading language spells a material. The printer knows no language itself. */
#ifndef MOTE_SHADE_DIALECT_H
#define MOTE_SHADE_DIALECT_H

#include "effect/expr/shader.h"

enum {
  MOTE_OP_COUNT = MOTE_OP_WIDTH + 1,
  MOTE_STAGE_COUNT = MOTE_SHADER_FRAGMENT + 1,
  MOTE_DIALECT_COUNT = MOTE_DIALECT_GODOT + 1
};

/* In every pattern, $a, $b and $c stand for arguments, and $n for a number. */
typedef struct mote_spelling {
  const char *pattern;
  const char *helper; /* a function that the pattern calls, printed once; or NULL */
} mote_spelling;

typedef struct mote_function_spelling {
  const char *head;
  const char *tail; /* its arguments are the results, up to $d */
} mote_function_spelling;

typedef struct mote_language {
  mote_spelling operations[MOTE_OP_COUNT];
  mote_spelling width[MOTE_STAGE_COUNT];
  const char *frames[3];       /* the first, the particle's, and the one after that */
  const char *blend_frames[3]; /* what comes before, between and after two reads */
  const char *inputs[MOTE_SURFACE_GAP + 1];
  const char *number, *value; /* $n is the vector, and $a its part */
  const char *parts[4];
  const char *number_array; /* $n vectors */
  const char *scalar_step, *texel_step, *slot, *end_of_step;
  mote_function_spelling shape, displace, pixel;
} mote_language;

/* How a material's code meets the renderer that runs it. */
typedef struct mote_linkage {
  const char *surface_struct; /* $n vectors */
  const char *texture;        /* number $n */
  /* $n is the texture. The frame is chosen by $d, which is one of the language's `frames`. */
  mote_spelling read[MOTE_STAGE_COUNT], read_over_jump[MOTE_STAGE_COUNT];
  bool has_one_source; /* for both stages */
} mote_linkage;

typedef struct mote_dialect_def {
  const mote_language *language;
  const mote_linkage *linkage;
  const char *preamble;
} mote_dialect_def;

extern const mote_language mote_glsl;
extern const mote_dialect_def mote_dialects[MOTE_DIALECT_COUNT];

#endif

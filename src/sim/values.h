/* Works out what a material's shader reads: numbers for each batch, and values for each item. */
#ifndef MOTE_SIM_VALUES_H
#define MOTE_SIM_VALUES_H

#include "effect/expr/shader.h"
#include "sim/pass.h"

/* The floats that each item of a surface has; 0 without a shader. */
static inline size_t mote_value_stride(const mote_surface *surface) {
  const mote_shader *shader = surface->material.shader;
  return shader ? (size_t)mote_shader_padded(shader->value_count) : 0;
}

/* The MOTE_READS bits of those. */
static inline uint32_t mote_value_reads(const mote_surface *surface) {
  return surface->material.shader ? mote_shader_code_of(surface->material.shader)->value_reads : 0;
}

/* The clock of the instant that is drawn. */
mote_uniforms mote_drawn_uniforms(const mote_pass *pass);
/* A particle's age in seconds at that instant. For an emitter that draws by age, it stays exact for
 * days and through a long seek. */
double mote_drawn_age(const mote_pass *pass, const mote_block *block, int i);

/* Whether the numbers can differ from the material's own. If so, they are written to `numbers`. */
bool mote_read_numbers(const mote_pass *pass, const mote_surface *surface, float *numbers);

/* Value number `index` of the emitter's surface, for a block that the scratch has just looked at
 * with MOTE_WITH_STYLE. It lasts until the next. */
const float *mote_block_value(const mote_pass *pass, const mote_block *block, int index,
                              mote_scratch *scratch);
/* All of them, a row for each particle. */
void mote_write_values(const mote_pass *pass, const mote_block *block, mote_scratch *scratch,
                       float *rows);

/* Whether the emitter's shader moves the points of its mesh. */
static inline bool mote_mesh_is_shaped(const mote_emitter *emitter) {
  const mote_shader *shader = emitter->surface.material.shader;
  return shader && (shader->has_shape || shader->has_displace);
}

/* Where such a mesh lies, for every particle of a block that the scratch has just looked at. */
typedef struct mote_mesh_extent {
  mote_vec3 low, high; /* at size 1; only for a generated mesh */
  float displacement;  /* metres, either way */
  bool is_guess;       /* no limit could be worked out, so it may reach further */
} mote_mesh_extent;

mote_mesh_extent mote_block_mesh_extent(const mote_pass *pass, const mote_block *block);

/* A trail outlives its particle, so it keeps what its material reads of one: this many floats. */
int mote_kept_input_count(const mote_emitter *emitter);
/* Keeps particle i of the block that the scratch has just looked at. */
void mote_keep_inputs(const mote_pass *pass, const mote_block *block, int i, float *kept);
/* One row of the trail's values, `later` seconds after they were kept. */
void mote_write_trail_values(const mote_pass *pass, const float *kept, uint32_t seed, float later,
                             float *row);

#endif

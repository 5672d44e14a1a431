/* What the kernels share. Each file in this folder is built once for every vector width. */
#ifndef MOTE_SIM_KERNELS_COMMON_H
#define MOTE_SIM_KERNELS_COMMON_H

#include "base/wide_math.h"
#include "sim/kernels/expr.h"
#include "sim/pass.h"

/* Each width has its own copy of these. */
#define bind_inputs WIDE_NAME(mote_bind_inputs)
#define sum_forces WIDE_NAME(mote_sum_forces)
#define drift_particles WIDE_NAME(mote_drift)
#define confine_particles WIDE_NAME(mote_confine)
#define locate_particles WIDE_NAME(mote_locate)
#define remember_heading WIDE_NAME(mote_remember_heading)
#define give_birth WIDE_NAME(mote_birth)
#define move_particles WIDE_NAME(mote_move)
#define catch_up WIDE_NAME(mote_catch_up)
#define compact_block WIDE_NAME(mote_compact)
#define look_at_block WIDE_NAME(mote_look_at)
#define write_sprites WIDE_NAME(mote_write_sprites)
#define evaluate_block WIDE_NAME(mote_value_block)
#define write_plain WIDE_NAME(mote_write_plain)
#define enclose_block WIDE_NAME(mote_enclose)
#define range_of_rows WIDE_NAME(mote_range_of_rows)
#define sort_by_depth WIDE_NAME(mote_sort_depths)
#define gather_rows WIDE_NAME(mote_gather_rows)

/* Lanes past the last particle hold junk, which must never decide anything. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here
#define EACH_VECTOR(i, count) for (int i = 0; (i) < (count); (i) += WIDE_LANES)

typedef struct wv {
  wf x, y, z;
} wv;

typedef struct wq {
  wv v;
  wf w;
} wq;

WIDE_INLINE wv wv_set(mote_vec3 v) { return (wv){wf_set(v.x), wf_set(v.y), wf_set(v.z)}; }
WIDE_INLINE wv wv_zero(void) { return wv_set(mote_v3(0, 0, 0)); }

WIDE_INLINE wv wv_load(mote_lanes *from, int i) {
  return (wv){wf_load(from[0] + i), wf_load(from[1] + i), wf_load(from[2] + i)};
}

WIDE_INLINE void wv_store(mote_lanes *to, int i, wv v) {
  wf_store(to[0] + i, v.x);
  wf_store(to[1] + i, v.y);
  wf_store(to[2] + i, v.z);
}

WIDE_INLINE wv columns_load(const float *const columns[3], int i) {
  return (wv){wf_load(columns[0] + i), wf_load(columns[1] + i), wf_load(columns[2] + i)};
}

/* Three columns a fixed distance apart, in a block or in the scratch. */
typedef struct triple {
  float *first;
  int stride;
} triple;

WIDE_INLINE triple triple_of(mote_lanes *lanes) {
  return (triple){(float *)(void *)lanes, (int)(sizeof *lanes / sizeof(float))};
}

WIDE_INLINE triple triple_in(const mote_emitter_plan *plan, const mote_block *block, int column) {
  return (triple){mote_kept(plan, block, column), block->capacity};
}

WIDE_INLINE triple triple_in_basic(const mote_block *block, int column) {
  return (triple){mote_basic(block, column), block->capacity};
}

/* A processor's own prefetching does not get going on streams as short as a column, so while a
 * loop goes through one block it fetches some columns of the next. */
WIDE_INLINE const float *next_columns(const mote_block *block, int first) {
  return (block->next ? block->next : block)->data + first * block->capacity;
}

WIDE_INLINE void fetch_ahead(const float *first, int columns, int i) {
  if (i % 8 == 0) {
    MOTE_UNROLL(5)
    for (int line = 0; 2 * line < columns; line++) {
      MOTE_PREFETCH(first + columns * i + 16 * line);
    }
  }
}

WIDE_INLINE wv triple_load(triple from, int i) {
  const float *at = from.first + i;
  return (wv){wf_load(at), wf_load(at + from.stride), wf_load(at + 2 * from.stride)};
}

WIDE_INLINE void triple_store(triple to, int i, wv v) {
  float *at = to.first + i;
  wf_store(at, v.x);
  wf_store(at + to.stride, v.y);
  wf_store(at + 2 * to.stride, v.z);
}

WIDE_INLINE wv wv_add(wv a, wv b) {
  return (wv){wf_add(a.x, b.x), wf_add(a.y, b.y), wf_add(a.z, b.z)};
}
WIDE_INLINE wv wv_sub(wv a, wv b) {
  return (wv){wf_sub(a.x, b.x), wf_sub(a.y, b.y), wf_sub(a.z, b.z)};
}
WIDE_INLINE wv wv_mul(wv a, wv b) {
  return (wv){wf_mul(a.x, b.x), wf_mul(a.y, b.y), wf_mul(a.z, b.z)};
}
WIDE_INLINE wv wv_scale(wv a, wf s) { return wv_mul(a, (wv){s, s, s}); }
/* a + b s */
WIDE_INLINE wv wv_along(wv a, wv b, wf s) { return wv_add(a, wv_scale(b, s)); }

WIDE_INLINE wv wv_select(wm mask, wv a, wv b) {
  return (wv){wf_select(mask, a.x, b.x), wf_select(mask, a.y, b.y), wf_select(mask, a.z, b.z)};
}

WIDE_INLINE wf wv_dot(wv a, wv b) { return wf_madd(a.z, b.z, wf_madd(a.y, b.y, wf_mul(a.x, b.x))); }

WIDE_INLINE wv wv_cross(wv a, wv b) {
  return wv_sub(wv_mul((wv){a.y, a.z, a.x}, (wv){b.z, b.x, b.y}),
                wv_mul((wv){a.z, a.x, a.y}, (wv){b.y, b.z, b.x}));
}

WIDE_INLINE wf wv_length(wv a) { return wf_sqrt(wv_dot(a, a)); }

/* `fallback` stands in for a vector too short to have a direction. */
WIDE_INLINE wv wv_unit(wv a, wv fallback) {
  wf length = wv_length(a);
  wf least = wf_set(1e-9f);
  return wv_select(wf_gt(length, least), wv_scale(a, wf_div(wf_set(1), wf_max(length, least))),
                   fallback);
}

WIDE_INLINE wv wv_frame_vector(const mote_frame *frame, wv v) {
  wv sum = wv_along(wv_scale(wv_set(frame->axis[0]), v.x), wv_set(frame->axis[1]), v.y);
  return wv_along(sum, wv_set(frame->axis[2]), v.z);
}

WIDE_INLINE wv wv_frame_point(const mote_frame *frame, wv p) {
  return wv_add(wv_frame_vector(frame, p), wv_set(frame->origin));
}

WIDE_INLINE wq wq_set(mote_quat q) { return (wq){wv_set(mote_v3(q.x, q.y, q.z)), wf_set(q.w)}; }

/* Turns by b, then by a. */
WIDE_INLINE wq wq_mul(wq a, wq b) {
  return (wq){wv_along(wv_along(wv_cross(a.v, b.v), b.v, a.w), a.v, b.w),
              wf_sub(wf_mul(a.w, b.w), wv_dot(a.v, b.v))};
}

WIDE_INLINE wv wq_rotate(wq q, wv v) {
  wv twice = wv_scale(wv_cross(q.v, v), wf_set(2));
  return wv_add(wv_along(v, twice, q.w), wv_cross(q.v, twice));
}

WIDE_INLINE wq wq_about(wv axis, wf degrees) {
  wf sine;
  wf cosine;
  wf_sincos_degrees(wf_mul(degrees, wf_set(0.5f)), &sine, &cosine);
  return (wq){wv_scale(axis, sine), cosine};
}

/* The shortest turn between unit vectors; opposite ones turn about X, which `from` must not be. */
WIDE_INLINE wq wq_between(wv from, wv to) {
  wq q = {wv_cross(from, to), wf_add(wf_set(1), wv_dot(from, to))};
  wf length = wf_sqrt(wf_madd(q.w, q.w, wv_dot(q.v, q.v)));
  wm opposite = wf_lt(length, wf_set(1e-4f));
  wf factor = wf_div(wf_set(1), wf_max(length, wf_set(1e-4f)));
  return (wq){wv_select(opposite, wv_set(mote_v3(1, 0, 0)), wv_scale(q.v, factor)),
              wf_select(opposite, wf_set(0), wf_mul(q.w, factor))};
}

WIDE_INLINE wf term_load(mote_column_term term, int i) {
  return wf_mul(wf_load(term.data + i), wf_set(term.factor));
}

/* A kept column, or the plan's constant in its place. */
WIDE_INLINE mote_column_term column_term(const mote_emitter_plan *plan, const mote_block *block,
                                         int column, const mote_scratch *scratch) {
  return mote_keeps(plan, column) ? (mote_column_term){mote_kept(plan, block, column), 1}
                                  : (mote_column_term){scratch->ones, plan->fixed[column]};
}

/* A value for each particle, from the inputs that the scratch holds. `room` is used if it varies.
 */
WIDE_INLINE mote_column_term value_term(const mote_value *value, const mote_uniforms *uniforms,
                                        int count, float *room, mote_scratch *scratch) {
  if (!mote_value_varies(value)) {
    return (mote_column_term){scratch->ones, (float)mote_value_uniform(value, uniforms)};
  }
  if (value->program->lines) {
    run_lines(value->program->lines, scratch->varyings.input[MOTE_INPUT_LIFE], (size_t)count, room);
  } else {
    evaluate_block(value, uniforms, &scratch->varyings, count, room, &scratch->expr);
  }
  return (mote_column_term){room, 1};
}

typedef struct vector_term {
  mote_column_term x, y, z;
} vector_term;

WIDE_INLINE vector_term value3_term(const mote_value3 *value, const mote_uniforms *uniforms,
                                    int count, mote_lanes *room, mote_scratch *scratch) {
  return (vector_term){value_term(&value->part[0], uniforms, count, room[0], scratch),
                       value_term(&value->part[1], uniforms, count, room[1], scratch),
                       value_term(&value->part[2], uniforms, count, room[2], scratch)};
}

WIDE_INLINE wv vector_term_load(const vector_term *term, int i) {
  return (wv){term_load(term->x, i), term_load(term->y, i), term_load(term->z, i)};
}

WIDE_INLINE wf squared_distance_to_path(wv point, wv from, wv to) {
  wv path = wv_sub(to, from);
  wv offset = wv_sub(point, from);
  wf along = wf_div(wv_dot(offset, path), wf_max(wv_dot(path, path), wf_set(1e-20f)));
  wv gap = wv_along(offset, path, wf_neg(wf_clamp(along, wf_set(0), wf_set(1))));
  return wv_dot(gap, gap);
}

/* Ends the chosen particles, unless something already has. */
WIDE_INLINE void set_fate(mote_scratch *scratch, int i, wm chosen, int fate) {
  wf present = wf_load(scratch->fate + i);
  chosen = wm_and(chosen, wf_eq(present, wf_set(MOTE_ALIVE)));
  wf_store(scratch->fate + i, wf_select(chosen, wf_set((float)fate), present));
}

WIDE_INLINE mote_vec3 steady_acceleration(const mote_pass *pass) {
  const mote_settings *settings = &pass->state->settings;
  return mote_v3_along(settings->gravity, settings->wind,
                       pass->def->has_drag ? pass->plan->fixed[MOTE_DRAG] : 1);
}

/* Metres a second. Below this a velocity is mostly rounding, and gives no heading. */
#define RESTING_SPEED 1e-4f

WIDE_INLINE wm is_at_rest(wv velocity) {
  return wf_lt(wv_dot(velocity, velocity), wf_set(RESTING_SPEED * RESTING_SPEED));
}

WIDE_INLINE wv wv_flip(wv v, unsigned flips) {
  return flips ? wv_mul(v, wv_set(mote_v3_flip(mote_v3(1, 1, 1), flips))) : v;
}

/* A lifetime that has been through a float must not cost or gain a step. */
#define LIFETIME_SLACK 1.000001f

/* inputs.c: offers expressions those inputs that `reads` names, for the particles at `position`
 * and older by `older` steps. A stuck particle's clock stands still if `freeze`. */
void bind_inputs(const mote_pass *pass, const mote_block *block, uint32_t reads, triple position,
                 mote_column_term older, bool freeze, mote_scratch *scratch);

/* forces.c. Both work from the inputs that are bound. */
/* Fills the scratch's acceleration and gust, for particles at its `middle`. */
void sum_forces(const mote_pass *pass, const mote_block *block, mote_scratch *scratch);
/* Adds what orbits and `velocity_over_life` do in `seconds` times `pace`. */
void drift_particles(const mote_pass *pass, const mote_block *block, triple position,
                     mote_column_term seconds, mote_column_term pace, mote_scratch *scratch);

/* limits.c: steering, colliders, kill radii and bounds, for a move from the scratch's `from`. */
void confine_particles(const mote_pass *pass, mote_block *block, bool newborn,
                       mote_scratch *scratch);

/* place.c: the look's position and, if wanted, its velocity. */
void locate_particles(const mote_pass *pass, const mote_block *block, bool with_velocity,
                      mote_scratch *scratch, mote_appearance *look);

/* Keeps the velocity that is seen, of the particles that are moving. */
void remember_heading(const mote_pass *pass, mote_block *block, mote_scratch *scratch);

/* move.c: applies the step that a block owes. A caller that goes on to draw it fetches the rest of
 * the next block by itself. */
void catch_up(mote_block *block, bool fetch_all);

/* The members of mote_kernels. */
void give_birth(const mote_pass *pass, mote_birth_queue *queue, mote_scratch *scratch);
bool move_particles(const mote_pass *pass, mote_block *block, const float *span,
                    mote_scratch *scratch);
void compact_block(const mote_emitter_plan *plan, mote_block *block, const float *fate);
void look_at_block(const mote_pass *pass, mote_block *block, unsigned wanted, mote_scratch *scratch,
                   mote_appearance *look);
void write_sprites(const mote_appearance *look, int count, const mote_item_rows *rows);
void write_plain(const mote_pass *pass, mote_block *block, mote_scratch *scratch,
                 const mote_item_rows *rows);
void enclose_block(const mote_appearance *look, int count, const mote_reach *reach, mote_box *box);
void range_of_rows(const void *rows, size_t stride, size_t count, float low[8], float high[8]);
const uint32_t *sort_by_depth(const float *nearness, uint32_t count, uint32_t *room);
void gather_rows(void *to, const void *from, const uint32_t *order, size_t count);

#endif

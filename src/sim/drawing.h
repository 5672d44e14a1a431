/* The parts of building one camera's batches. There are three stages:
 *
 *   order.c  lists *turns*: which emitter of which instance is drawn when
 *   items.c  builds each turn's items, as *pieces*; drawn one by one, those are the right picture
 *   merge.c  gathers the pieces into as few batches as give the same picture */
#ifndef MOTE_SIM_DRAWING_H
#define MOTE_SIM_DRAWING_H

#include "base/quad.h"
#include "sim/pass.h"

typedef struct mote_eye {
  mote_vec3 position, forward;
  bool orthographic, culls;
  bool is_oblique;     /* orthographic, and depth moves things across the screen */
  float to_clip[3][4]; /* the rows that give a point's x, y and w */
  float zoom;          /* halves of the screen's height for a metre at a w of 1 */
  float view_scale;    /* the most that the view stretches anything */
  /* The four sides of the view, one in each lane: x, y and z of a unit normal that points in, and
   * an offset. */
  mote_quad sides[4];
} mote_eye;

static inline mote_box mote_box_empty(void) {
  return (mote_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void mote_box_add(mote_box *box, mote_vec3 center, float radius) {
  mote_vec3 reach = mote_v3(radius, radius, radius);
  box->low = mote_v3_min(mote_v3_sub(center, reach), box->low);
  box->high = mote_v3_max(mote_v3_add(center, reach), box->high);
}

/* How far inside each side a point is. */
static inline mote_quad mote_eye_margins(const mote_eye *eye, mote_vec3 point) {
  mote_quad xy = mote_quad_along(mote_quad_scale(eye->sides[0], point.x), eye->sides[1], point.y);
  return mote_quad_add(mote_quad_along(xy, eye->sides[2], point.z), eye->sides[3]);
}

/* camera.c */
mote_eye mote_eye_of(const mote_camera *camera);
bool mote_eye_sees(const mote_eye *eye, mote_box box);

/* extent.c: the box around what an emitter draws, and whether any of it is in view. */
void mote_pass_extent(const mote_pass *pass, mote_box *box);
bool mote_pass_visible(const mote_pass *pass, const mote_eye *eye);

/* trail_strips.c, ribbon.c and beam.c: these add to the drawing's vertices, joined to those from
 * `first` on. */
void mote_draw_trails(const mote_pass *pass, const mote_eye *eye, size_t first);
void mote_draw_ribbon(const mote_pass *pass, const mote_eye *eye, size_t first);
void mote_draw_beams(const mote_pass *pass, const mote_eye *eye, size_t first);
/* beam.c */
void mote_add_beams_to_box(const mote_pass *pass, mote_block *block, mote_box *box);

/* How a turn stands to the one before it. Linked turns are of one emitter of the loaded effect. */
typedef enum mote_turn_link {
  MOTE_APART,   /* it begins a new piece */
  MOTE_FOLLOWS, /* its items are sorted by themselves, but may go on in the same piece */
  MOTE_MINGLES  /* they are sorted together with those before, as an instance's copies are */
} mote_turn_link;

/* An emitter of an instance or copy, or its trails, in its turn to be drawn. It may turn out to be
 * empty, hidden or out of view. */
typedef struct mote_turn {
  mote_instance_state *instance;
  int emitter;
  bool trails;
  uint8_t link;   /* a mote_turn_link */
  uint32_t place; /* in the order of drawing; pieces.c fills it in */
} mote_turn;

/* Items with one material, from one turn or from linked ones. It is never empty. */
typedef struct mote_piece {
  mote_batch batch;
  mote_material material;
  const mote_instance_state *owner; /* of its first item */
  /* The arrays can move while they grow, so the batch's pointers are filled in at the end. */
  size_t first, first_extra, first_value, first_number;
  uint32_t place;   /* that of its first turn */
  bool has_numbers; /* of its own, in place of its shader's usual ones */
  bool has_print;
  mote_quad print; /* see footprint.h */
} mote_piece;

/* order.c: fills the drawing's `turns`. */
void mote_list_turns(mote_world *world, const mote_eye *eye, const mote_camera *camera);
/* items.c: adds the pieces of some turns, and their items, to one thread's output. */
void mote_build_turns(mote_world *world, mote_scratch *scratch, const mote_eye *eye,
                      const mote_turn *turns, size_t count);
/* Fills in its batch's pointers, which last until the output next grows. */
void mote_point_piece(const mote_item_output *output, mote_piece *piece);
/* pieces.c: fills the drawing's `pieces` with pointers, in the order of its turns. */
void mote_build_pieces(mote_world *world, const mote_eye *eye);

/* merge.c: fills its `batches` from those. False, with none, when memory runs out. */
bool mote_merge_pieces(mote_world *world, const mote_eye *eye, bool across_emitters);

/* Whether things with this blend give the same picture in any order among themselves. */
static inline bool mote_blend_commutes(mote_blend blend) {
  return blend == MOTE_BLEND_ADDITIVE || blend == MOTE_BLEND_MULTIPLY || blend == MOTE_BLEND_SCREEN;
}

static inline bool mote_same_numbers(const mote_material *a, const mote_material *b) {
  return a->pivot[0] == b->pivot[0] && a->pivot[1] == b->pivot[1] && a->stretch == b->stretch &&
         a->softness == b->softness && a->near_fade == b->near_fade &&
         a->depth_offset == b->depth_offset && a->lit == b->lit && a->distortion == b->distortion;
}

/* members.c: adds the turns of started instances of an effect that `sorts_members`. */
void mote_order_members(mote_world *world, const mote_eye *eye,
                        mote_instance_state *const *instances, size_t count);

/* Larger is nearer. Never NaN. */
static inline float mote_nearness(const mote_eye *eye, mote_vec3 point) {
  return mote_clampf(-mote_v3_dot(point, eye->forward), -1e12f, 1e12f);
}

/* sort.c: indices from far to near, and otherwise in order. They last until the next sort. NULL
 * when memory runs out. */
const uint32_t *mote_sort_by_depth(mote_world *world, const float *nearness, size_t count);
/* The same on any thread. */
const uint32_t *mote_sort_in(mote_world *world, mote_scratch *scratch, const float *nearness,
                             size_t count);

#endif

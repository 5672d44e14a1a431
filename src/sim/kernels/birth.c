/* Gives new particles their place, velocity and everything else that is read at birth. */
#include "sim/descriptors.h"
#include "sim/kernels/common.h"

#include <string.h>

/* Part of the format: changing one would reshuffle saved effects. */
#define SALT_SPREAD 0x6a09e667u
#define SALT_VARIANCE 0xbb67ae85u
#define SALT_FRAME 0x3c6ef372u
#define SALT_AXIS 0xa54ff53au
#define SALT_TURN 0x510e527fu
#define SECOND(salt) ((salt)*MOTE_HASH_GOLDEN)
#define THIRD(salt) (SECOND(salt) * MOTE_HASH_GOLDEN)

typedef struct birth {
  const mote_pass *pass;
  const mote_emitter *def;
  const mote_emitter_plan *plan;
  const mote_uniforms *uniforms;
  mote_birth_queue *queue;
  mote_block *block;
  mote_scratch *scratch;
  int count;
} birth;

static mote_column_term draw(const birth *b, const mote_value *value, float *room) {
  return value_term(value, b->uniforms, b->count, room, b->scratch);
}

static vector_term draw3(const birth *b, const mote_value3 *value, mote_lanes *room) {
  return value3_term(value, b->uniforms, b->count, room, b->scratch);
}

static void draw_into(const birth *b, const mote_value *value, float *column) {
  evaluate_block(value, b->uniforms, &b->scratch->varyings, b->count, column, &b->scratch->expr);
}

static void keep(const birth *b, int column, const void *from) {
  if (mote_keeps(b->plan, column)) {
    memcpy(mote_kept(b->plan, b->block, column), from, (size_t)b->block->capacity * sizeof(float));
  }
}

static void make_inputs(const birth *b) {
  mote_birth_queue *queue = b->queue;
  mote_varyings *varyings = &b->scratch->varyings;
  uint32_t *ids = mote_integers(b->plan, b->block, MOTE_ID);
  EACH_VECTOR(i, b->count) {
    wi_store(ids + i, wi_load(queue->id + i));
    wi_store(queue->seed + i, wi_hash_mix(wi_load(queue->source + i), wi_load(queue->ordinal + i)));
    /* A float counts exactly to 2^24, so `index` starts again there. */
    wf_store(queue->index + i, wf_from_int(wi_and(wi_load(queue->number + i), wi_set(0xffffff))));
    wf_store(queue->birth_offset + i, wf_mul(wf_load(queue->span + i), wf_set(-b->pass->dt)));
  }
  varyings->seed = queue->seed;
  varyings->input[MOTE_INPUT_BIRTH_OFFSET] = queue->birth_offset;
  varyings->input[MOTE_INPUT_INDEX] = queue->index;
  varyings->input[MOTE_INPUT_BURST_INDEX] = queue->burst_index;
  varyings->input[MOTE_INPUT_BURST_COUNT] = queue->burst_count;
  varyings->input[MOTE_INPUT_BURST_RAND] = queue->burst_rand;
  for (int i = 0; i < b->def->var_count; i++) {
    draw_into(b, &b->def->vars[i], queue->vars[i]);
    varyings->vars[i] = queue->vars[i];
    keep(b, MOTE_VAR + i, queue->vars[i]);
  }
  keep(b, MOTE_SEED, queue->seed);
  keep(b, MOTE_STRAND, queue->strand);
  keep(b, MOTE_INDEX, queue->index);
  keep(b, MOTE_BURST_INDEX, queue->burst_index);
  keep(b, MOTE_BURST_COUNT, queue->burst_count);
  keep(b, MOTE_BURST_RAND, queue->burst_rand);
}

static void multiply(const birth *b, int column, mote_column_term factor) {
  float *values = mote_floats(b->plan, b->block, column);
  EACH_VECTOR(i, values ? b->count : 0) {
    wf_store(values + i, wf_mul(wf_load(values + i), term_load(factor, i)));
  }
}

static void make_plain_columns(const birth *b) {
  for (int slot = MOTE_AGE + 1; slot < b->plan->float_count; slot++) {
    mote_column column = (mote_column)b->plan->column_in[slot];
    const mote_value *source = mote_column_source(b->def, column);
    float *values = mote_kept(b->plan, b->block, (int)column);
    if (source) {
      draw_into(b, source, values);
    } else if (column < MOTE_BURST_INDEX) {
      EACH_VECTOR(i, b->count) { wf_store(values + i, wf_set(b->plan->fixed[column])); }
    }
  }
}

static void make_ages(const birth *b) {
  float rate = (float)b->pass->instance->effect->step_rate;
  mote_column_term start = draw(b, &b->def->start_age, b->scratch->temporary[0]);
  multiply(b, MOTE_LIFETIME, (mote_column_term){b->scratch->ones, rate});
  mote_column_term lifetimes = column_term(b->plan, b->block, MOTE_LIFETIME, b->scratch);
  float *ages = mote_basic(b->block, MOTE_AGE);
  wm brief = wm_none();
  EACH_VECTOR(i, b->count) {
    wf_store(ages + i, wf_mul(term_load(start, i), wf_set(rate)));
    brief = wm_or(brief, wm_and(wf_lt(term_load(lifetimes, i), wf_set(1)), wm_first(b->count - i)));
  }
  b->pass->state->has_brief |= wm_any(brief);
}

/* Turns the row that was drawn into the number of its first frame. */
static void make_rows(const birth *b) {
  const mote_material *material = &b->def->surface.material;
  float *firsts = mote_kept(b->plan, b->block, MOTE_FIRST_FRAME);
  wf length = wf_set((float)material->row_length);
  wf count = wf_div(wf_set((float)material->frame_count), length);
  EACH_VECTOR(i, b->count) {
    wf row = wf_floor(wf_load(firsts + i));
    row = wf_sub(row, wf_mul(wf_floor(wf_div(row, count)), count));
    wf_store(firsts + i, wf_mul(wf_clamp(row, wf_set(0), wf_sub(count, wf_set(1))), length));
  }
}

static void make_frames(const birth *b) {
  float *frames = mote_kept(b->plan, b->block, MOTE_FRAME);
  wf count = wf_set((float)b->plan->frame_count);
  EACH_VECTOR(i, b->count) {
    wf frame = wf_floor(b->def->flipbook
                            ? wf_load(frames + i)
                            : wf_mul(wf_random(wi_load(b->queue->seed + i), SALT_FRAME), count));
    wf_store(frames + i, wf_sub(frame, wf_mul(wf_floor(wf_div(frame, count)), count)));
  }
}

static void make_shape(const birth *b) {
  const mote_shape *shape = &b->def->shape;
  for (int i = 0; i < b->plan->shape_value_count; i++) {
    const mote_value *value = (const void *)(shape->own + b->plan->shape_values[i]);
    draw_into(b, value, b->queue->shape_values[mote_shape_value_index(shape->own, value)]);
  }
  mote_shape_type_of(shape)->kernel(b->pass, b->queue);
  for (int c = 0; shape->colors && c < 4; c++) {
    multiply(b, MOTE_RED + c, (mote_column_term){b->queue->tint[c], 1});
  }
}

WIDE_INLINE wv random_direction(wi seed, uint32_t salt, bool flat) {
  wf sine;
  wf cosine;
  wf_sincos_degrees(wf_mul(wf_random(seed, salt), wf_set(360)), &sine, &cosine);
  if (flat) {
    return (wv){cosine, sine, wf_set(0)};
  }
  wf y = wf_sub(wf_set(1), wf_mul(wf_set(2), wf_random(seed, SECOND(salt))));
  wf ring = wf_sqrt(wf_sub(wf_set(1), wf_mul(y, y)));
  return (wv){wf_mul(ring, cosine), y, wf_mul(ring, sine)};
}

WIDE_INLINE wv random_in_fan(wv axis, wf spread, wi seed) {
  wf side = wf_madd(wf_random(seed, SALT_SPREAD), wf_set(2), wf_set(-1));
  return wq_rotate(wq_about(wv_set(mote_v3(0, 0, 1)), wf_mul(side, spread)), axis);
}

WIDE_INLINE wv random_in_cone(wv axis, wf spread, wi seed) {
  /* 1 - cos is taken as 2 sin^2 of half the angle, which keeps a narrow cone precise. */
  wf half_sine = wf_sin_degrees(wf_mul(spread, wf_set(0.5f)));
  wf drop =
      wf_mul(wf_mul(wf_set(2), wf_mul(half_sine, half_sine)), wf_random(seed, SECOND(SALT_SPREAD)));
  wf ring = wf_sqrt(wf_max(wf_mul(drop, wf_sub(wf_set(2), drop)), wf_set(0)));
  wv round = random_direction(seed, SALT_SPREAD, true);
  wv about_up = {wf_mul(ring, round.x), wf_sub(wf_set(1), drop), wf_mul(ring, round.y)};
  return wq_rotate(wq_between(wv_set(mote_v3(0, 1, 0)), axis), about_up);
}

static void add_speed(const birth *b, triple velocities) {
  mote_lanes *room = b->scratch->temporary;
  mote_column_term speed = draw(b, &b->def->speed, room[3]);
  mote_column_term spread = draw(b, &b->def->spread, room[4]);
  vector_term direction = draw3(b, &b->def->direction, room);
  bool spreads = !mote_value_is(&b->def->spread, 0);
  EACH_VECTOR(i, b->count) {
    wv axis = b->def->outward ? wv_load(b->queue->outward, i)
                              : wv_unit(vector_term_load(&direction, i), wv_set(mote_v3(0, 1, 0)));
    if (spreads) {
      wi seed = wi_load(b->queue->seed + i);
      axis = b->def->flat ? random_in_fan(axis, term_load(spread, i), seed)
                          : random_in_cone(axis, term_load(spread, i), seed);
    }
    triple_store(velocities, i, wv_along(triple_load(velocities, i), axis, term_load(speed, i)));
  }
}

static void add_variance(const birth *b, triple velocities) {
  vector_term variance = draw3(b, &b->def->variance, b->scratch->temporary);
  EACH_VECTOR(i, b->count) {
    wi seed = wi_load(b->queue->seed + i);
    wf share = wf_random(seed, THIRD(SALT_VARIANCE));
    wv ball = wv_scale(random_direction(seed, SALT_VARIANCE, b->def->flat),
                       b->def->flat ? wf_sqrt(share) : wf_cbrt(share));
    triple_store(velocities, i,
                 wv_add(triple_load(velocities, i), wv_mul(ball, vector_term_load(&variance, i))));
  }
}

/* Leaves places and velocities in the emitter's frame. */
static void make_motion(const birth *b, triple positions, triple velocities) {
  bool shaped = b->def->shape.type != 0 || b->def->outward;
  if (shaped) {
    make_shape(b);
  }
  vector_term offset = draw3(b, &b->def->offset, b->scratch->temporary);
  vector_term velocity = draw3(b, &b->def->velocity, b->scratch->temporary + 3);
  EACH_VECTOR(i, b->count) {
    wv place = vector_term_load(&offset, i);
    triple_store(positions, i, shaped ? wv_add(place, wv_load(b->queue->point, i)) : place);
    triple_store(velocities, i, vector_term_load(&velocity, i));
  }
  if (!mote_value_is(&b->def->speed, 0)) {
    add_speed(b, velocities);
  }
  if (!mote_value3_is(&b->def->variance, 0)) {
    add_variance(b, velocities);
  }
}

static void keep_origin(const birth *b, int i, wv origin) {
  if (mote_keeps(b->plan, MOTE_ORIGIN_X)) {
    triple_store(triple_in(b->plan, b->block, MOTE_ORIGIN_X), i, origin);
  }
}

/* Each is born where the emitter was at its instant. */
static void place_on_path(const birth *b, triple positions, triple velocities) {
  const mote_frame *now = b->pass->frame;
  const mote_frame *before = b->pass->placed ? now : &b->pass->node->previous;
  bool moved = b->pass->instance->settling && before != now;
  mote_column_term inherit = draw(b, &b->def->inherit_velocity, b->scratch->temporary[0]);
  wv back = wv_set(mote_v3_sub(before->origin, now->origin));
  float rest = b->pass->node->rest;
  EACH_VECTOR(i, b->count) {
    wv position = wv_frame_point(now, triple_load(positions, i));
    wv velocity = wv_frame_vector(now, triple_load(velocities, i));
    wv origin = wv_set(now->origin);
    if (moved) {
      wf span = wf_load(b->queue->span + i);
      if (rest > 0) { /* as mote_way_back */
        span = wf_div(wf_max(wf_sub(span, wf_set(rest)), wf_set(0)), wf_set(1 - rest));
      }
      wv turned = wv_frame_vector(before, triple_load(velocities, i));
      position = wv_along(
          position, wv_sub(wv_frame_point(before, triple_load(positions, i)), position), span);
      velocity = wv_along(velocity, wv_sub(turned, velocity), span);
      velocity =
          wv_along(velocity, back, wf_div(term_load(inherit, i), wf_set((rest - 1) * b->pass->dt)));
      origin = wv_along(origin, back, span);
    }
    triple_store(positions, i, position);
    triple_store(velocities, i, velocity);
    keep_origin(b, i, origin);
  }
  if (b->pass->instance->owner->has_velocity && !b->pass->placed) {
    wv correction = wv_set(mote_velocity_correction(b->pass->instance, b->def->node));
    EACH_VECTOR(i, b->count) {
      triple_store(velocities, i,
                   wv_along(triple_load(velocities, i), correction, term_load(inherit, i)));
    }
  }
}

/* Turns `from` to an event's normal, where it passes one on. The block's flips come after. */
WIDE_INLINE wq turn_to_normal(const birth *b, int i, mote_vec3 from) {
  wv normal = wv_flip(wv_load(b->queue->normal, i), b->block->flips);
  return wq_between(wv_set(from), wv_unit(normal, wv_set(from)));
}

static void place_at_events(const birth *b, triple positions, triple velocities) {
  mote_birth_queue *queue = b->queue;
  mote_frame frame = *b->pass->frame;
  float size = mote_scale_of(&frame, b->def->flat);
  wv scale = wv_set(mote_v3_flip(mote_v3(size, size, size), b->block->flips));
  EACH_VECTOR(i, b->count) {
    wv normal = wv_load(queue->normal, i);
    wm aligned = wf_gt(wv_dot(normal, normal), wf_set(0));
    wq turn = turn_to_normal(b, i, mote_v3(0, 1, 0));
    wv position = triple_load(positions, i);
    wv velocity = triple_load(velocities, i);
    position = wv_select(aligned, wv_mul(wq_rotate(turn, position), scale),
                         wv_frame_vector(&frame, position));
    velocity = wv_select(aligned, wv_mul(wq_rotate(turn, velocity), scale),
                         wv_frame_vector(&frame, velocity));
    triple_store(positions, i, wv_add(position, wv_load(queue->place, i)));
    triple_store(velocities, i, wv_add(velocity, wv_load(queue->velocity, i)));
    keep_origin(b, i, wv_load(queue->place, i));
  }
  for (int c = 0; c < 4; c++) {
    multiply(b, MOTE_RED + c, (mote_column_term){queue->color[c], 1});
  }
  multiply(b, MOTE_SIZE, (mote_column_term){queue->size, 1});
}

/* About Z, then X, then Y, as for `rotation`. */
WIDE_INLINE wq tilt_of(wv degrees) {
  wq yaw = wq_about(wv_set(mote_v3(0, 1, 0)), degrees.y);
  return wq_mul(wq_mul(yaw, wq_about(wv_set(mote_v3(1, 0, 0)), degrees.x)),
                wq_about(wv_set(mote_v3(0, 0, 1)), degrees.z));
}

static wq resting_turn(const birth *b, int i, const vector_term *tilts) {
  const mote_emitter *def = b->def;
  const mote_quat lying_down = {-0.70710678f, 0, 0, 0.70710678f};
  bool lies = def->facing == MOTE_FACE_GROUND && !def->mesh.path;
  wq turn = wq_set(lies              ? lying_down
                   : b->pass->placed ? mote_quat_identity()
                                     : b->pass->node->pose.rotation);
  wq tilt = def->has_tilt ? tilt_of(vector_term_load(tilts, i)) : turn;
  if (def->has_tilt && def->facing == MOTE_FACE_VELOCITY) {
    return tilt; /* from its heading */
  }
  if (def->has_tilt) {
    turn = lies ? wq_mul(tilt, turn) : wq_mul(turn, tilt);
  }
  if (b->queue->from_events) {
    /* A sprite lies flat on the surface, and a mesh stands on it. */
    wv normal = wv_load(b->queue->normal, i);
    wm aligned = wf_gt(wv_dot(normal, normal), wf_set(0));
    wq on_surface = turn_to_normal(b, i, def->mesh.path ? mote_v3(0, 1, 0) : mote_v3(0, 0, 1));
    on_surface = def->has_tilt ? wq_mul(on_surface, tilt) : on_surface;
    turn = (wq){wv_select(aligned, on_surface.v, turn.v), wf_select(aligned, on_surface.w, turn.w)};
  }
  return turn;
}

static void make_orientation(const birth *b) {
  vector_term axis = draw3(b, &b->def->spin_axis, b->scratch->temporary);
  vector_term tilts = draw3(b, &b->def->tilt, b->scratch->temporary + 3);
  EACH_VECTOR(i, b->count) {
    wi seed = wi_load(b->queue->seed + i);
    wq turn = resting_turn(b, i, &tilts);
    if (b->def->spin_kind == MOTE_SPIN_RANDOM) {
      wq roll = wq_about(wv_set(mote_v3(0, 0, 1)),
                         wf_mul(wf_random(seed, THIRD(SALT_TURN)), wf_set(360)));
      turn = wq_mul(wq_between(wv_set(mote_v3(0, 0, 1)), random_direction(seed, SALT_TURN, false)),
                    roll);
      triple_store(triple_in(b->plan, b->block, MOTE_AXIS_X), i,
                   random_direction(seed, SALT_AXIS, false));
    } else if (b->def->spin_kind == MOTE_SPIN_VECTOR) {
      triple_store(triple_in(b->plan, b->block, MOTE_AXIS_X), i,
                   wv_unit(vector_term_load(&axis, i), wv_set(mote_v3(0, 0, 1))));
    }
    triple_store(triple_in(b->plan, b->block, MOTE_TURN_X), i, turn.v);
    wf_store(mote_kept(b->plan, b->block, MOTE_TURN_W) + i, turn.w);
  }
}

void give_birth(const mote_pass *pass, mote_birth_queue *queue, mote_scratch *scratch) {
  const mote_uniforms *uniforms =
      pass->plan->births_read_loop ? &queue->uniforms : &pass->node->uniforms;
  const birth b = {pass,  pass->def,    pass->plan, uniforms,
                   queue, queue->block, scratch,    queue->count};
  triple positions = triple_in_basic(b.block, MOTE_X);
  triple velocities = triple_in_basic(b.block, MOTE_VX);
  make_inputs(&b);
  make_plain_columns(&b);
  make_ages(&b);
  if (mote_keeps(b.plan, MOTE_FRAME)) {
    make_frames(&b);
  }
  if (mote_keeps(b.plan, MOTE_FIRST_FRAME)) {
    make_rows(&b);
  }
  make_motion(&b, positions, velocities);
  if (queue->from_events) {
    place_at_events(&b, positions, velocities);
  } else {
    place_on_path(&b, positions, velocities);
  }
  if (b.plan->oriented) {
    make_orientation(&b);
  }
}

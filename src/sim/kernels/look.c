/* Applies the over-life values to a block, and writes it as sprites. */
#include "sim/kernels/rows.h"

enum {
  ROOM_WIDTH,
  ROOM_ASPECT,
  ROOM_ANGLE,
  ROOM_COLOR,
  ROOM_FRAME = ROOM_COLOR + 4,
  ROOM_INTENSITY,
  ROOM_ADDITIVE,
  ROOM_EROSION,
  ROOM_ALPHA,
  ROOM_THICKNESS
};

typedef struct styling {
  const mote_pass *pass;
  const mote_block *block;
  mote_scratch *scratch;
  mote_uniforms uniforms;
  int count;
} styling;

WIDE_INLINE mote_column_term kept(const styling *s, int column) {
  return column_term(s->pass->plan, s->block, column, s->scratch);
}

WIDE_INLINE mote_column_term over_life(const styling *s, const mote_value *value, float *room) {
  return value_term(value, &s->uniforms, s->count, room, s->scratch);
}

/* Costs nothing unless both vary. */
WIDE_INLINE mote_column_term product(const styling *s, mote_column_term a, mote_column_term b,
                                     float *room) {
  const float *ones = s->scratch->ones;
  if (a.data == ones || b.data == ones) {
    return (mote_column_term){a.data == ones ? b.data : a.data, a.factor * b.factor};
  }
  EACH_VECTOR(i, s->count) { wf_store(room + i, wf_mul(wf_load(a.data + i), wf_load(b.data + i))); }
  return (mote_column_term){room, a.factor * b.factor};
}

WIDE_INLINE mote_column_term scaled(const styling *s, int column, const mote_value *value,
                                    int room) {
  float *values = s->scratch->style[room];
  return product(s, kept(s, column), over_life(s, value, values), values);
}

static mote_column_term hide_unborn(const styling *s, mote_column_term width) {
  const float *ages = mote_basic(s->block, MOTE_AGE);
  mote_column_term lifetimes = kept(s, MOTE_LIFETIME);
  float *room = s->scratch->style[ROOM_WIDTH];
  wf lag = wf_set(s->pass->lag);
  EACH_VECTOR(i, s->count) {
    wm unborn = is_unborn(wf_load(ages + i), term_load(lifetimes, i), lag);
    wf_store(room + i, wf_select(unborn, wf_set(0), wf_load(width.data + i)));
  }
  return (mote_column_term){room, width.factor};
}

static mote_column_term fade_stuck(const styling *s, mote_column_term alpha) {
  const float *ages = mote_basic(s->block, MOTE_AGE);
  mote_column_term since = kept(s, MOTE_STUCK_AGE);
  mote_column_term fade = kept(s, MOTE_FADE);
  float *room = s->scratch->style[ROOM_COLOR + 3];
  EACH_VECTOR(i, s->count) {
    wf lying = wf_max(wf_sub(wf_sub(wf_load(ages + i), wf_set(s->pass->lag)), term_load(since, i)),
                      wf_set(0));
    wf share = wf_max(wf_sub(wf_set(1), wf_div(lying, term_load(fade, i))), wf_set(0));
    wf_store(room + i, wf_mul(wf_load(alpha.data + i), share));
  }
  return (mote_column_term){room, alpha.factor};
}

static mote_column_term find_angle(const styling *s) {
  const mote_emitter *def = s->pass->def;
  bool spins = !mote_value_is(&def->spin, 0);
  mote_column_term start = kept(s, MOTE_ANGLE);
  if (!spins && mote_value_is(&def->angle_over_life, 0)) {
    return start;
  }
  float *room = s->scratch->style[ROOM_ANGLE];
  mote_column_term added = over_life(s, &def->angle_over_life, room);
  mote_column_term spin = kept(s, MOTE_SPIN);
  EACH_VECTOR(i, s->count) {
    wf angle = wf_add(term_load(start, i), term_load(added, i));
    wf_store(room + i,
             spins ? wf_madd(term_load(spin, i), wf_load(s->scratch->age + i), angle) : angle);
  }
  return (mote_column_term){room, 1};
}

static mote_column_term find_frame(const styling *s) {
  const mote_flipbook *flipbook = s->pass->def->flipbook;
  mote_column_term start = kept(s, MOTE_FRAME);
  if (!flipbook || flipbook->frames < 2) {
    return flipbook ? (mote_column_term){s->scratch->ones, 0} : start;
  }
  float frames = (float)flipbook->frames;
  float last = flipbook->blend && !flipbook->loop ? frames - 1 : frames * 0.99999f;
  mote_column_term speed =
      flipbook->has_fps ? kept(s, MOTE_FPS) : (mote_column_term){s->scratch->ones, last};
  const float *clock = flipbook->has_fps ? s->scratch->age : s->scratch->life;
  bool wraps = flipbook->loop || !flipbook->has_fps;
  float *room = s->scratch->style[ROOM_FRAME];
  EACH_VECTOR(i, s->count) {
    wf frame = wf_madd(term_load(speed, i), wf_load(clock + i), term_load(start, i));
    if (wraps) {
      frame = wf_sub(frame, wf_mul(wf_floor(wf_div(frame, wf_set(frames))), wf_set(frames)));
    }
    wf_store(room + i, wf_clamp(frame, wf_set(0), wf_set(wraps ? frames * 0.99999f : frames - 1)));
  }
  return (mote_column_term){room, 1};
}

static mote_column_term in_row(const styling *s, mote_column_term frame) {
  const float *firsts = mote_kept(s->pass->plan, s->block, MOTE_FIRST_FRAME);
  /* Far enough from the next row that the sum cannot round up to it. */
  wf last = wf_set((float)s->pass->def->flipbook->frames - 0x1p-7f);
  float *room = s->scratch->style[ROOM_FRAME];
  EACH_VECTOR(i, s->count) {
    wf_store(room + i, wf_add(wf_load(firsts + i), wf_min(term_load(frame, i), last)));
  }
  return (mote_column_term){room, 1};
}

/* The velocity to face along. At rest it is the last heading, too short to stretch anything. */
static void find_heading(const styling *s, mote_appearance *look) {
  const mote_pass *pass = s->pass;
  bool remembers = mote_keeps(pass->plan, MOTE_HEADING_X);
  EACH_VECTOR(i, remembers ? s->count : 0) {
    wv velocity = {wf_load(look->velocity[0] + i), wf_load(look->velocity[1] + i),
                   wf_load(look->velocity[2] + i)};
    wm rests = is_at_rest(velocity);
    if (wm_any(rests)) {
      wv last = triple_load(triple_in(pass->plan, s->block, MOTE_HEADING_X), i);
      last = pass->placed ? wv_frame_vector(&pass->placed->frame, last) : last;
      rests = wm_and(rests, wf_gt(wv_dot(last, last), wf_set(0)));
      velocity =
          wv_select(rests, wv_scale(wv_unit(last, wv_zero()), wf_set(RESTING_SPEED)), velocity);
    }
    wv_store(s->scratch->heading, i, velocity);
  }
  for (int axis = 0; axis < 3; axis++) {
    look->orientation[axis] = remembers ? s->scratch->heading[axis] : look->velocity[axis];
  }
}

/* A heading, if it has one, is in the look's orientation. */
static void orient(const styling *s, mote_appearance *look) {
  unsigned flips = mote_block_flips(s->pass, s->block);
  const mote_pass *pass = s->pass;
  bool aims = pass->def->facing == MOTE_FACE_VELOCITY;
  bool tumbles = mote_keeps(pass->plan, MOTE_AXIS_X);
  wv up = wv_set(mote_v3(0, 1, 0));
  EACH_VECTOR(i, s->count) {
    wq turn = {triple_load(triple_in(pass->plan, s->block, MOTE_TURN_X), i),
               term_load(kept(s, MOTE_TURN_W), i)};
    if (aims) {
      wv heading = {wf_load(look->orientation[0] + i), wf_load(look->orientation[1] + i),
                    wf_load(look->orientation[2] + i)};
      wq aim = wq_between(up, wv_unit(wv_flip(heading, flips), up));
      turn = pass->def->has_tilt ? wq_mul(aim, turn) : aim;
    } else if (pass->placed) {
      turn = wq_mul(wq_set(pass->placed->rotation), turn);
    }
    wv axis = tumbles ? triple_load(triple_in(pass->plan, s->block, MOTE_AXIS_X), i)
              : aims  ? up
                      : wv_set(mote_v3(0, 0, 1));
    turn = wq_mul(turn, wq_about(axis, term_load(look->angle, i)));
    if (flips) {
      /* The flip of X is moved to before the turn, where a negative width makes it. */
      turn.v = wv_flip(turn.v, mote_mirrors(flips) ? MOTE_FLIP_Y | MOTE_FLIP_Z : 0);
      turn = wq_mul(wq_set(mote_turn_of_flips(flips)), turn);
    }
    wv_store(s->scratch->orientation, i, turn.v);
    wf_store(s->scratch->orientation[3] + i, turn.w);
  }
}

static void style_extras(const styling *s, mote_appearance *look) {
  const mote_emitter *def = s->pass->def;
  look->intensity = scaled(s, MOTE_INTENSITY, &def->intensity_over_life, ROOM_INTENSITY);
  look->additive = over_life(s, &def->additive_over_life, s->scratch->style[ROOM_ADDITIVE]);
  look->erosion = over_life(s, &def->erosion_over_life, s->scratch->style[ROOM_EROSION]);
  look->oriented = s->pass->plan->oriented;
  for (int i = 0; i < 4; i++) {
    look->orientation[i] = s->scratch->zeros;
  }
  if (def->facing == MOTE_FACE_VELOCITY) {
    find_heading(s, look);
  }
  if (look->oriented) {
    orient(s, look);
    for (int i = 0; i < 4; i++) {
      look->orientation[i] = s->scratch->orientation[i];
    }
  }
}

/* What flips in the world do to a picture. An orientation or a heading has already been flipped,
 * and leaves at most the width to reverse. */
static unsigned picture_flips(const mote_pass *pass, unsigned flips) {
  const mote_emitter *def = pass->def;
  if (pass->plan->oriented) {
    return mote_mirrors(flips) ? MOTE_FLIP_X : 0;
  }
  if (def->facing == MOTE_FACE_GROUND) {
    return (flips & MOTE_FLIP_X) | (flips & MOTE_FLIP_Z ? MOTE_FLIP_Y : 0u);
  }
  unsigned upended = def->facing == MOTE_FACE_VELOCITY ? 0 : flips & MOTE_FLIP_Y;
  return upended | (mote_looks_mirrored(def, flips) != (upended != 0) ? MOTE_FLIP_X : 0u);
}

static void style(const mote_pass *pass, const mote_block *block, bool size_only,
                  mote_scratch *scratch, mote_appearance *look) {
  const mote_emitter *def = pass->def;
  styling s = {pass, block, scratch, pass->node->uniforms, block->count};
  s.uniforms.time -= pass->lag * pass->dt;
  bind_inputs(pass, block, pass->plan->look_reads, triple_in_basic(block, MOTE_X),
              (mote_column_term){scratch->ones, -pass->lag}, false, scratch);
  look->width = scaled(&s, MOTE_SIZE, &def->size_over_life, ROOM_WIDTH);
  look->width.factor *= pass->node->scale;
  if (pass->lag > 0) {
    look->width = hide_unborn(&s, look->width);
  }
  look->aspect = scaled(&s, MOTE_ASPECT, &def->aspect_over_life, ROOM_ASPECT);
  look->thickness = pass->plan->has_thickness
                        ? scaled(&s, MOTE_THICKNESS, &def->thickness_over_life, ROOM_THICKNESS)
                        : (mote_column_term){NULL, 1};
  if (size_only) {
    return;
  }
  for (int c = 0; c < 4; c++) {
    look->color[c] = scaled(&s, MOTE_RED + c, &def->color_over_life.part[c], ROOM_COLOR + c);
    look->color[c].factor *= pass->node->tint[c];
  }
  look->color[3] =
      product(&s, look->color[3], over_life(&s, &def->alpha_over_life, scratch->style[ROOM_ALPHA]),
              scratch->style[ROOM_COLOR + 3]);
  if (mote_keeps(pass->plan, MOTE_STUCK_AGE)) {
    look->color[3] = fade_stuck(&s, look->color[3]);
  }
  look->angle = find_angle(&s);
  look->frame = find_frame(&s);
  if (mote_keeps(pass->plan, MOTE_FIRST_FRAME)) {
    look->frame = in_row(&s, look->frame);
  }
  style_extras(&s, look);
  look->flips = mote_block_flips(pass, block);
  if (look->flips) {
    look->flips = picture_flips(pass, look->flips);
    look->angle.factor *= mote_sign_of_flips(look->flips);
  }
}

void look_at_block(const mote_pass *pass, mote_block *block, unsigned wanted, mote_scratch *scratch,
                   mote_appearance *look) {
  if (block->behind) {
    catch_up(block, true);
  }
  bool aims = wanted & MOTE_WITH_STYLE && pass->def->facing == MOTE_FACE_VELOCITY;
  locate_particles(pass, block, wanted & MOTE_WITH_VELOCITY || aims, scratch, look);
  if (wanted & (MOTE_WITH_STYLE | MOTE_WITH_SIZE)) {
    style(pass, block, !(wanted & MOTE_WITH_STYLE), scratch, look);
  }
}

/* A term that is ready for a loop, which would otherwise widen its factor in each round. */
typedef struct wide_term {
  const float *data;
  wf factor;
} wide_term;

WIDE_INLINE wide_term widen(mote_column_term term, float factor) {
  return (wide_term){term.data, wf_set(term.factor * factor)};
}

WIDE_INLINE wf load(wide_term term, int i) { return wf_mul(wf_load(term.data + i), term.factor); }

WIDE_INLINE wi channel(wide_term term, int i) {
  wf level = wf_add(load(term, i), wf_set(0.5f));
  return wi_from_float(wf_clamp(level, wf_set(0), wf_set(255)));
}

WIDE_INLINE void write_rows(const mote_appearance *look, int count, mote_item_rows to) {
  const float *const position[3] = {look->position[0], look->position[1], look->position[2]};
  const wide_term widths = widen(look->width, look->flips & MOTE_FLIP_X ? -1.0f : 1.0f);
  const wide_term aspects = widen(look->aspect, look->flips ? mote_sign_of_flips(look->flips) : 1);
  const wide_term angles = {look->angle.data,
                            wf_set(to.extras && look->oriented ? 0 : look->angle.factor)};
  const wide_term frames = widen(look->frame, 1);
  const wide_term red = widen(look->color[0], 255), green = widen(look->color[1], 255);
  const wide_term blue = widen(look->color[2], 255), alpha = widen(look->color[3], 255);
  EACH_VECTOR(i, count) {
    wv p = columns_load(position, i);
    wf width = load(widths, i);
    wi color = wi_or(wi_or(channel(red, i), wi_shl(channel(green, i), 8)),
                     wi_or(wi_shl(channel(blue, i), 16), wi_shl(channel(alpha, i), 24)));
    const wf row[8] = {p.x,
                       p.y,
                       p.z,
                       width,
                       wf_mul(width, load(aspects, i)),
                       load(angles, i),
                       wf_from_bits(color),
                       load(frames, i)};
    put_rows(to.sprites + i, row, rows_left(to, count, i), to.stream);
    if (to.nearness) {
      put_nearness(to.nearness + i, p, to.forward, rows_left(to, count, i));
    }
  }
  if (!to.extras) {
    return;
  }
  const float *const turn[4] = {look->orientation[0], look->orientation[1], look->orientation[2],
                                look->orientation[3]};
  const wide_term intensity = widen(look->intensity, 1), additive = widen(look->additive, 1);
  const wide_term erosion = widen(look->erosion, 1);
  EACH_VECTOR(i, count) {
    const wf row[8] = {
        wf_load(turn[0] + i), wf_load(turn[1] + i), wf_load(turn[2] + i), wf_load(turn[3] + i),
        load(intensity, i),   load(additive, i),    load(erosion, i),     wf_set(0)};
    put_rows(to.extras + i, row, rows_left(to, count, i), to.stream);
  }
}

void write_sprites(const mote_appearance *look, int count, const mote_item_rows *rows) {
  const mote_item_rows to = *rows;
  if (to.padded) {
    write_rows(look, count, padded_rows(to));
  } else {
    write_rows(look, count, to);
  }
  if (to.stream) {
    wide_stream_fence();
  }
  for (int i = 0; to.extras && look->thickness.data && i < count; i++) {
    /* Never 0, which would stand for the width. */
    to.extras[i].thickness =
        mote_maxf(mote_term_at(look->width, i) * mote_term_at(look->thickness, i), 1e-12f);
  }
}

/* Draws each particle as a strip between two points. A beam stores nothing: its shape follows from
 * the particle's seed and age, so it is the same at any frame rate and after a seek. */
#include "base/hash.h"
#include "sim/strip.h"
#include "sim/values.h"

/* The scratch's `beam` columns. */
enum { FROM, TO = FROM + 3, JITTER = TO + 3, SAG, WIDTH, KEY_COUNT };

/* A block of particles, with their beams' keys in the scratch. */
typedef struct beam_block {
  const mote_pass *pass;
  mote_appearance look;
  mote_frame frame; /* the emitter's, as it is drawn */
} beam_block;

/* One beam without its jitter, in the world. */
typedef struct beam_line {
  mote_vec3 from, to;
  float jitter, sag, width;
} beam_line;

static void look_at_beams(const mote_pass *pass, mote_block *block, beam_block *beams) {
  const mote_beam *def = pass->def->beam;
  const mote_value *keys[KEY_COUNT] = {&def->from.part[0], &def->from.part[1], &def->from.part[2],
                                       &def->to.part[0],   &def->to.part[1],   &def->to.part[2],
                                       &def->jitter,       &def->sag,          &def->width};
  mote_scratch *scratch = pass->scratch;
  mote_uniforms uniforms = mote_drawn_uniforms(pass);
  beams->pass = pass;
  mote_pose pose =
      pass->placed ? *pass->placed : mote_drawn_pose(pass->world, pass->instance, pass->def->node);
  beams->frame = pose.frame;
  mote_frame_flip(&beams->frame, pose.flips ^ mote_block_flips(pass, block));
  pass->world->kernels->look(pass, block, MOTE_WITH_STYLE, scratch, &beams->look);
  for (int key = 0; key < KEY_COUNT; key++) {
    pass->world->kernels->value(keys[key], &uniforms, &scratch->varyings, block->count,
                                scratch->beam[key], &scratch->expr);
  }
}

static beam_line line_of(const beam_block *beams, int i) {
  const mote_pass *pass = beams->pass;
  mote_lanes *keys = pass->scratch->beam;
  mote_frame frame = beams->frame;
  float scale = pass->node->scale;
  frame.origin = mote_v3_at(beams->look.position, i);
  return (beam_line){mote_frame_point(&frame, mote_lanes_get(keys + FROM, i)),
                     mote_frame_point(&frame, mote_lanes_get(keys + TO, i)),
                     keys[JITTER][i] * scale, keys[SAG][i] * scale,
                     pass->def->beam->has_width ? keys[WIDTH][i] * scale
                                                : mote_term_at(beams->look.width, i)};
}

static mote_vec3 point_on(const beam_line *line, float along) {
  mote_vec3 point = mote_v3_mix(line->from, line->to, along);
  point.y -= 4 * along * (1 - along) * line->sag;
  return point;
}

/* Which of its shapes a beam has. A baked loop holds a whole number of them. */
static uint32_t shape_number(const mote_pass *pass, double age) {
  const double slack = 1e-3; /* lest rounding decide a change that falls exactly on a frame */
  double rate = mote_value_uniform(&pass->def->beam->jitter_rate, &pass->node->uniforms);
  double cycle = pass->instance->cycle;
  double shapes = cycle > 0 ? fmax(floor(rate * cycle + 0.5), 1) : 0x1p32;
  double number = floor(age * (cycle > 0 ? shapes / cycle : rate) + slack);
  return (uint32_t)(uint64_t)fmod(number, shapes);
}

/* The making of one shape. */
typedef struct bolt {
  mote_vec3 across[2]; /* the directions in which it may stray */
  mote_vec3 *shifts;
  int last; /* point */
  uint32_t seed;
} bolt;

/* Never near 0, so that every kink shows. */
static float kick(uint32_t seed, uint32_t salt) {
  float draw = mote_random(seed, mote_hash(salt)) * 2 - 1;
  return copysignf(0.3f, draw) + 0.7f * draw;
}

/* Kinks the line between two points somewhere near its middle, and then each part in turn. The
 * kinks shrink more slowly than the parts, which is what makes lightning jagged at every scale. The
 * first is held back, or every bolt would be one wide V. */
static void kink(const bolt *b, int low, int high) {
  if (high - low < 2) {
    return;
  }
  uint32_t seed = mote_hash_mix(b->seed, (uint32_t)(low * MOTE_MAX_BEAM_POINTS + high));
  float span = (float)(high - low);
  int middle = low + (int)(span * (0.3f + 0.4f * mote_random(seed, MOTE_HASH_GOLDEN)) + 0.5f);
  float root = sqrtf(mote_minf(span / (float)b->last, 0.4f)), size = root * sqrtf(root);
  mote_vec3 shift = mote_v3_mix(b->shifts[low], b->shifts[high], (float)(middle - low) / span);
  shift = mote_v3_along(shift, b->across[0], size * kick(seed, 1));
  b->shifts[middle] = mote_v3_along(shift, b->across[1], size * kick(seed, 2));
  kink(b, low, middle);
  kink(b, middle, high);
}

/* How far each point is from the line; the furthest is `jitter` away. The directions are found in
 * the emitter's frame, so that the shape turns and is mirrored with it. */
static void find_shifts(const beam_block *beams, const mote_block *block, int i, float jitter,
                        mote_vec3 *shifts) {
  const mote_pass *pass = beams->pass;
  mote_lanes *keys = pass->scratch->beam;
  int count = pass->def->beam->points;
  memset(shifts, 0, (size_t)count * sizeof *shifts);
  if (!(jitter > 0)) {
    return;
  }
  mote_vec3 axis = mote_v3_unit(
      mote_v3_sub(mote_lanes_get(keys + TO, i), mote_lanes_get(keys + FROM, i)), mote_v3(0, 1, 0));
  mote_vec3 side = mote_v3_unit(mote_v3_cross(axis, mote_v3(0, 0, 1)), mote_v3(1, 0, 0));
  mote_vec3 deep = pass->def->flat ? mote_v3(0, 0, 0) : mote_v3_cross(side, axis);
  bolt b = {{mote_frame_vector(&beams->frame, side), mote_frame_vector(&beams->frame, deep)},
            shifts,
            count - 1,
            mote_hash_mix(mote_integers(pass->plan, block, MOTE_SEED)[i],
                          shape_number(pass, mote_drawn_age(pass, block, i)))};
  kink(&b, 0, b.last);
  float furthest = 1e-12f;
  for (int p = 0; p < count; p++) {
    furthest = mote_maxf(mote_v3_length(shifts[p]), furthest);
  }
  for (int p = 0; p < count; p++) {
    shifts[p] = mote_v3_scale(mote_v3_scale(shifts[p], 1 / furthest), jitter);
  }
}

/* The jitter moves the joints without turning them. Mitred, a wide glow would fold over itself at
 * each kink. */
static void draw_beam(const mote_strip *strip, const beam_block *beams, const mote_block *block,
                      int i, mote_joint *joints, const float *values) {
  const mote_pass *pass = strip->pass;
  const mote_beam *def = pass->def->beam;
  const mote_appearance *look = &beams->look;
  mote_scratch *scratch = pass->scratch;
  beam_line line = line_of(beams, i);
  if (!(mote_v3_length(mote_v3_sub(line.to, line.from)) > 1e-5f)) {
    return;
  }
  mote_read_over_length(pass, &def->over_length, mote_integers(pass->plan, block, MOTE_SEED)[i],
                        def->points);
  for (int p = 0; p < def->points; p++) {
    joints[p] = (mote_joint){{.position = point_on(&line, scratch->along[p]),
                              .intensity = mote_term_at(look->intensity, i),
                              .additive = mote_term_at(look->additive, i),
                              .erosion = mote_term_at(look->erosion, i)},
                             .width = line.width * scratch->temporary[4][p],
                             .along = scratch->along[p],
                             .values = values};
    for (int c = 0; c < 4; c++) {
      joints[p].vertex.color[c] =
          mote_level_of(mote_term_at(look->color[c], i) * scratch->temporary[c][p]);
    }
  }
  mote_vec3 shifts[MOTE_MAX_BEAM_POINTS];
  find_shifts(beams, block, i, line.jitter, shifts);
  mote_measure_joints(joints, (size_t)def->points);
  mote_tile_joints(pass, &pass->def->surface, &def->tiling, joints, (size_t)def->points);
  mote_emit_strip(strip, joints, (size_t)def->points, shifts);
}

void mote_draw_beams(const mote_pass *pass, const mote_eye *eye, size_t first) {
  mote_strip strip = {pass, eye, first, pass->def->facing, mote_value_stride(&pass->def->surface),
                      0};
  const mote_store *pools[] = {&pass->state->unshown, &pass->state->pool};
  int points = pass->def->beam->points;
  float *values = mote_room_for_values(&strip, MOTE_BLOCK_CAPACITY);
  mote_joint *joints = values ? mote_room_for_joints(pass, (size_t)points) : NULL;
  for (int p = 0; p < points; p++) {
    pass->scratch->along[p] = (float)p / (float)(points - 1);
  }
  for (size_t p = 0; joints && p < MOTE_COUNT_OF(pools); p++) {
    for (mote_block *block = pools[p]->first; block; block = block->next) {
      beam_block beams;
      look_at_beams(pass, block, &beams);
      strip.flips = mote_block_flips(pass, block);
      mote_write_values(pass, block, pass->scratch, values);
      for (int i = 0; i < block->count; i++) {
        if (mote_is_born(pass, block, i)) {
          draw_beam(&strip, &beams, block, i, joints, values + (size_t)i * strip.value_stride);
        }
      }
    }
  }
}

void mote_add_beams_to_box(const mote_pass *pass, mote_block *block, mote_box *box) {
  double narrowest, widest;
  mote_value_bounds(&pass->def->beam->over_length.width, pass->instance->params, &narrowest,
                    &widest);
  beam_block beams;
  look_at_beams(pass, block, &beams);
  for (int i = 0; i < block->count; i++) {
    beam_line line = line_of(&beams, i);
    /* A bend's mitre reaches further than half the width. */
    float reach = fabsf(line.width) * (float)fmin(widest, 100) * (line.sag != 0 ? 0.72f : 0.5f);
    /* A parabola is lowest, or highest, where it is level. */
    float level = line.sag != 0 ? 0.5f - (line.to.y - line.from.y) / (8 * line.sag) : 0;
    mote_box_add(box, line.from, reach + line.jitter);
    mote_box_add(box, line.to, reach + line.jitter);
    mote_box_add(box, point_on(&line, mote_clampf(level, 0, 1)), reach + line.jitter);
  }
}

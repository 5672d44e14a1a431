/* Draws strips through an emitter's particles. */
#include "sim/strip.h"
#include "sim/values.h"

/* `joints` run from the oldest to the newest, where v starts. */
static void emit_strand(const mote_strip *s, mote_joint *joints, size_t count) {
  const mote_pass *pass = s->pass;
  if (count < 2) {
    return;
  }
  for (size_t i = 0; i < count / 2; i++) {
    mote_joint swapped = joints[i];
    joints[i] = joints[count - 1 - i];
    joints[count - 1 - i] = swapped;
  }
  mote_measure_joints(joints, count);
  float length = mote_maxf(joints[count - 1].vertex.v, 1e-6f);
  for (size_t i = 0; i < count; i++) {
    joints[i].along = joints[i].vertex.v / length;
  }
  mote_tile_joints(pass, &pass->def->surface, &pass->def->ribbon->tiling, joints, count);
  mote_emit_strip(s, joints, count, NULL);
}

static mote_joint joint_at(const mote_appearance *look, int i) {
  mote_joint made = {{.position = mote_v3_at(look->position, i),
                      .intensity = mote_term_at(look->intensity, i),
                      .additive = mote_term_at(look->additive, i),
                      .erosion = mote_term_at(look->erosion, i)},
                     .width = mote_term_at(look->width, i)};
  for (int c = 0; c < 4; c++) {
    made.vertex.color[c] = mote_level_of(mote_term_at(look->color[c], i));
  }
  return made;
}

/* What a joint belongs to. A ribbon breaks where either changes. */
typedef struct member {
  uint32_t strand, flips;
  uint32_t joint;
} member;

/* Brings each parent's children together, keeping their order. `spare` is as long as `members`. */
static void sort_by_strand(member *members, member *spare, size_t count) {
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const member *from = shift & 8 ? spare : members;
    member *to = shift & 8 ? members : spare;
    uint32_t starts[256 + 1] = {0};
    for (size_t i = 0; i < count; i++) {
      starts[(from[i].strand >> shift & 255) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
      starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
      to[starts[from[i].strand >> shift & 255]++] = from[i];
    }
  }
}

/* One joint for each particle that has been born. Returns how many. */
static size_t gather(const mote_strip *s, mote_joint *joints, member *members, float *values) {
  const mote_pass *pass = s->pass;
  uint32_t count = 0;
  for (mote_block *block = pass->state->pool.first; block; block = block->next) {
    const uint32_t *strands = mote_integers(pass->plan, block, MOTE_STRAND);
    unsigned flips = mote_block_flips(pass, block);
    mote_appearance look;
    pass->world->kernels->look(pass, block, MOTE_WITH_STYLE, pass->scratch, &look);
    mote_write_values(pass, block, pass->scratch, values);
    for (int i = 0; i < block->count; i++, values += s->value_stride) {
      if (mote_is_born(pass, block, i)) {
        members[count] = (member){strands[i], flips, count};
        joints[count] = joint_at(&look, i);
        joints[count++].values = values;
      }
    }
  }
  return count;
}

void mote_draw_ribbon(const mote_pass *pass, const mote_eye *eye, size_t first) {
  mote_strip s = {pass, eye, first, pass->def->facing, mote_value_stride(&pass->def->surface), 0};
  bool sorts = pass->def->ribbon->per_parent;
  size_t room = (size_t)pass->state->pool.count * (sorts ? 2 : 1);
  float *values = mote_room_for_values(&s, pass->state->pool.count);
  mote_joint *joints = mote_room_for_joints(pass, room);
  member *members = mote_array_reserve(&pass->world->recycler, &pass->scratch->output.strands, room,
                                       sizeof *members);
  size_t count = values && joints && members ? gather(&s, joints, members, values) : 0;
  if (count && sorts) {
    sort_by_strand(members, members + count, count);
    for (size_t i = 0; i < count; i++) {
      joints[count + i] = joints[members[i].joint];
    }
    joints += count;
  }
  for (size_t begin = 0, end = 1; begin < count; begin = end++) {
    s.flips = members[begin].flips;
    while (end < count && members[end].strand == members[begin].strand &&
           members[end].flips == s.flips) {
      end++;
    }
    emit_strand(&s, joints + begin, end - begin);
  }
}

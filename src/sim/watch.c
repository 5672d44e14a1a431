/* Moves a block whose particles someone is interested in, and tells of their births, paths and
 * deaths. */
#include "base/hash.h"
#include "sim/release.h"
#include "sim/trail.h"

enum { SALT_RESPAWN = 0x2c1b3c6d };

static void respawn(const mote_pass *pass, const mote_block *block, int i) {
  uint32_t seed = mote_integers(pass->plan, block, MOTE_SEED)[i];
  mote_spawn spawn = {
      .births = {.source = mote_hash(seed ^ SALT_RESPAWN),
                 .count = 1,
                 .number = (uint32_t)mote_float_at(pass->plan, block, MOTE_INDEX, i),
                 .are_children = true},
      .step = pass->instance->step};
  mote_release_later(pass->world, pass->state, &spawn);
}

static bool hears(const mote_pass *pass, mote_trigger trigger, mote_event_kind kind) {
  return pass->def->reactions[trigger].count || pass->instance->def.event_mask & kind;
}

void mote_report_deaths(const mote_pass *pass, mote_block *block) {
  mote_scratch *scratch = pass->scratch;
  bool heard = hears(pass, MOTE_ON_DEATH, MOTE_EVENT_DEATH);
  mote_appearance look;
  if (heard) {
    pass->world->kernels->look(pass, block, MOTE_WITH_VELOCITY, scratch, &look);
  }
  for (int i = 0; i < block->count; i++) {
    if (scratch->fate[i] != MOTE_ALIVE && heard) {
      mote_particle_event what = mote_event_at(pass, MOTE_ON_DEATH, &look, i, scratch->left[i]);
      if (scratch->fate[i] == MOTE_CRASHED) {
        what.normal = mote_lanes_get(scratch->crash_normal, i);
      }
      mote_raise(pass, block, i, &what);
    }
    if (scratch->fate[i] == MOTE_RESPAWNED && mote_release_active(pass)) {
      respawn(pass, block, i);
    }
  }
}

static void before_move(const mote_pass *pass, mote_block *block, const float *span) {
  mote_scratch *scratch = pass->scratch;
  bool carries = pass->def->reactions[MOTE_CARRYING].count;
  bool births = span && (carries || hears(pass, MOTE_ON_BIRTH, MOTE_EVENT_BIRTH));
  bool trails = span && pass->def->trail;
  if (!births && !trails && !pass->def->reactions[MOTE_WHILE_ALIVE].count) {
    return;
  }
  mote_appearance look;
  pass->world->kernels->look(pass, block, births ? MOTE_WITH_VELOCITY : 0, scratch, &look);
  for (int i = 0; i < block->count; i++) {
    mote_vec3 place =
        mote_pass_place_before(pass, mote_v3_at(look.position, i), span ? span[i] : 1);
    mote_lanes_put(scratch->before, i, place);
    scratch->age_before[i] = mote_basic(block, MOTE_AGE)[i];
    if (births) {
      mote_particle_event what = mote_event_at(pass, MOTE_ON_BIRTH, &look, i, span[i]);
      mote_raise(pass, block, i, &what);
      if (carries) {
        what.trigger = MOTE_CARRYING;
        mote_raise(pass, block, i, &what);
      }
    }
    if (trails) {
      mote_trail_begin(pass, block, i, place, span[i]);
    }
  }
}

bool mote_move_watched(const mote_pass *pass, mote_block *block, const float *span) {
  mote_scratch *scratch = pass->scratch;
  const mote_kernels *kernels = pass->world->kernels;
  int streams = pass->def->reactions[MOTE_WHILE_ALIVE].count;
  before_move(pass, block, span);
  bool died = kernels->move(pass, block, span, scratch);
  if (streams || pass->def->trail) {
    mote_appearance look;
    kernels->look(pass, block,
                  (streams ? MOTE_WITH_VELOCITY : 0u) | (pass->def->trail ? MOTE_WITH_STYLE : 0u),
                  scratch, &look);
    for (int i = 0; i < block->count; i++) {
      for (int r = 0; r < streams; r++) {
        mote_emit_while_alive(pass, block, i, r, &look, span);
      }
      if (pass->def->trail) {
        mote_trail_extend(pass, block, i, &look);
      }
    }
  }
  if (pass->def->reactions[MOTE_CARRYING].count) {
    mote_carry_copies(pass, block, span);
  }
  if (died) {
    mote_report_deaths(pass, block);
  }
  return died;
}

#include "sim/trail.h"

#include "sim/values.h"

#include <string.h>

enum { MOST_POINTS = 64, MOST_TRAILS = 1 << 17, REBASE_STEPS = 1 << 16 };

static size_t record_size(const mote_trails *trails) {
  return sizeof(mote_trail_record) + (size_t)trails->point_capacity * sizeof(mote_trail_point) +
         (size_t)trails->input_count * sizeof(float);
}

mote_trail_record *mote_trail_at(const mote_trails *trails, size_t index) {
  MOTE_ASSERT(index < trails->records.count);
  return (mote_trail_record *)(void *)((char *)trails->records.items + index * record_size(trails));
}

const mote_trail_point *mote_trail_point_at(const mote_trails *trails,
                                            const mote_trail_record *record, int index) {
  MOTE_ASSERT(index >= 0 && index < record->count);
  return &record
              ->points[(record->newest + trails->point_capacity - index) % trails->point_capacity];
}

float mote_trail_steps(const mote_pass *pass) {
  return (float)mote_value_uniform(&pass->def->trail->lifetime, &pass->node->uniforms) / pass->dt;
}

static uint32_t take_record(const mote_pass *pass) {
  mote_trails *trails = &pass->state->trails;
  if (!trails->point_capacity) {
    float wanted = pass->def->trail->lifetime.program ? MOST_POINTS : mote_trail_steps(pass) + 5;
    trails->point_capacity = (int)mote_minf(wanted, MOST_POINTS);
    trails->input_count = mote_kept_input_count(pass->def);
  }
  uint32_t number = trails->first_free;
  if (number) {
    trails->first_free = mote_trail_at(trails, number - 1)->next_free;
  } else if (trails->records.count < MOST_TRAILS &&
             mote_array_push(&pass->world->recycler, &trails->records, 1, record_size(trails))) {
    number = (uint32_t)trails->records.count;
  }
  trails->live += number != 0;
  return number;
}

void mote_trail_begin(const mote_pass *pass, mote_block *block, int i, mote_vec3 position,
                      float span) {
  uint32_t number = take_record(pass);
  mote_integers(pass->plan, block, MOTE_TRAIL)[i] = number;
  if (number) {
    mote_trail_record *record = mote_trail_at(&pass->state->trails, number - 1);
    *record = (mote_trail_record){.began = pass->instance->step,
                                  .seed = mote_integers(pass->plan, block, MOTE_SEED)[i],
                                  .count = 1};
    record->points[0] = (mote_trail_point){position, -span};
  }
}

/* Keeps the times small enough for a float. */
static void rebase(const mote_trails *trails, mote_trail_record *record) {
  record->began += REBASE_STEPS;
  for (int i = 0; i < record->count; i++) {
    ((mote_trail_point *)mote_trail_point_at(trails, record, i))->time -= REBASE_STEPS;
  }
}

/* A long trail keeps every few steps' point; until then the newest moves with the particle. */
static void add_point(const mote_pass *pass, mote_trail_record *record, mote_vec3 position,
                      float left) {
  const mote_trails *trails = &pass->state->trails;
  float stride = ceilf(mote_trail_steps(pass) / (float)(trails->point_capacity - 4));
  if (pass->instance->step - record->began > REBASE_STEPS) {
    rebase(trails, record);
  }
  if (record->count < 2 || stride <= 1 ||
      mote_trail_point_at(trails, record, 0)->time - mote_trail_point_at(trails, record, 1)->time >=
          stride) {
    record->newest = (record->newest + 1) % trails->point_capacity;
    record->count += record->count < trails->point_capacity;
  }
  record->points[record->newest] =
      (mote_trail_point){position, (float)(pass->instance->step - record->began) - left};
}

void mote_trail_extend(const mote_pass *pass, mote_block *block, int i,
                       const mote_appearance *look) {
  const mote_scratch *scratch = pass->scratch;
  float left = scratch->fate[i] == MOTE_ALIVE ? 0 : scratch->left[i];
  uint32_t *number = mote_integers(pass->plan, block, MOTE_TRAIL) + i;
  mote_vec3 position = mote_pass_place_before(pass, mote_v3_at(look->position, i), left);
  if (!*number || mote_wrapped(pass, i)) {
    mote_trail_begin(pass, block, i, position, 0);
  }
  if (!*number) {
    return;
  }
  mote_trail_record *record = mote_trail_at(&pass->state->trails, *number - 1);
  add_point(pass, record, position, left);
  if (pass->state->trails.input_count) {
    mote_keep_inputs(pass, block, i, mote_trail_inputs(&pass->state->trails, record));
  }
  record->flips = mote_block_flips(pass, block);
  record->width = mote_term_at(look->width, i);
  record->intensity = mote_term_at(look->intensity, i);
  record->additive = mote_term_at(look->additive, i);
  record->erosion = mote_term_at(look->erosion, i);
  for (int c = 0; c < 4; c++) {
    record->color[c] = mote_term_at(look->color[c], i);
  }
}

void mote_trails_expire(const mote_pass *pass) {
  mote_trails *trails = &pass->state->trails;
  float lifetime = mote_trail_steps(pass);
  for (size_t i = 0; i < trails->records.count; i++) {
    mote_trail_record *record = mote_trail_at(trails, i);
    if (record->count &&
        (float)(pass->instance->step - record->began) - record->points[record->newest].time >
            lifetime + 1) {
      record->count = 0;
      record->next_free = trails->first_free;
      trails->first_free = (uint32_t)i + 1;
      trails->live--;
    }
  }
}

void mote_trails_detach(const mote_emitter_plan *plan, mote_store *pool) {
  for (mote_block *block = pool->first; block && mote_keeps(plan, MOTE_TRAIL);
       block = block->next) {
    memset(mote_integers(plan, block, MOTE_TRAIL), 0, (size_t)block->count * sizeof(uint32_t));
  }
}

void mote_trails_clear(mote_recycler *recycler, mote_trails *trails) {
  mote_array_free(recycler, &trails->records);
  *trails = (mote_trails){0};
}

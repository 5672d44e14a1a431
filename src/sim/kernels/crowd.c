/* Particles are sorted into cells one radius wide. Cells are numbered along X, then Y, then Z, and
 * the numbers wrap round a table of about as many entries as there are particles, so a crowd may be
 * of any size. Cells that come to share an entry cost time, but make no false pair. */
#include "sim/kernels/crowd.h"

enum {
  BATCH = 16,            /* members of one cell that share a list of candidates */
  MOST_CANDIDATES = 224, /* besides those; a fuller neighbourhood is sampled */
  PAIRS_EACH = 32,       /* on average, which is 64 in range */
  PAIRS_AHEAD = 1024,    /* that the first members may take from the share of later ones */
  ROWS = 5,              /* of cells that touch a cell and come after it */
  STRIDE = 16            /* candidates that are handled together, and the padding of every array */
};

typedef struct crowd_grid {
  uint32_t mask, row, layer; /* a cell's number is x + row y + layer z, masked */
  uint32_t *starts;          /* the first member of each cell, and the count after the last */
  uint32_t *cell_of;         /* for each particle; once they are sorted, for each member */
  float *column[6];          /* places and velocities; once they are sorted, places alone */
} crowd_grid;

static uint32_t most_cells(uint32_t count) { return 2 * count + 64; }

static void *carve(char *memory, size_t *used, size_t count, size_t item_size) {
  char *part = memory ? memory + *used : NULL;
  *used += ((count + STRIDE) * item_size + 63) / 64 * 64;
  return part;
}

/* Returns the bytes that it takes. `memory` may be NULL. */
static size_t lay_out(char *memory, crowd *found, crowd_grid *grid) {
  size_t count = found->count;
  size_t used = 0;
  found->members = carve(memory, &used, count, sizeof *found->members);
  found->member_of = carve(memory, &used, count, sizeof(uint32_t));
  found->pairs_end = carve(memory, &used, count, sizeof(uint32_t));
  found->closeness = carve(memory, &used, count, sizeof(float));
  found->spare = carve(memory, &used, count, sizeof(mote_quad));
  grid->cell_of = carve(memory, &used, count, sizeof(uint32_t));
  for (int c = 0; c < 6; c++) {
    grid->column[c] = carve(memory, &used, count, sizeof(float));
  }
  grid->starts = carve(memory, &used, 2 * (size_t)most_cells(found->count), sizeof(uint32_t));
  size_t pairs = count * PAIRS_EACH + PAIRS_AHEAD + BATCH + MOST_CANDIDATES;
  found->others = carve(memory, &used, pairs, sizeof(uint32_t));
  found->distances = carve(memory, &used, pairs, sizeof(float));
  return used;
}

/* Rounding would otherwise push a turned flat crowd out of its plane. */
static void choose_axes(const mote_pass *pass, mote_vec3 axis[3]) {
  const mote_frame *frame = pass->def->flat ? pass->frame : &mote_identity_frame;
  axis[0] = mote_v3_unit(frame->axis[0], mote_v3(1, 0, 0));
  axis[1] = mote_v3_along(frame->axis[1], axis[0], -mote_v3_dot(frame->axis[1], axis[0]));
  axis[1] = mote_v3_unit(axis[1], mote_v3(0, 1, 0));
  axis[2] = mote_v3(0, 0, pass->def->flat ? 0 : 1);
}

static void gather(const mote_pass *pass, float radius, const crowd *found, crowd_grid *grid) {
  size_t first = 0;
  for (const mote_block *block = pass->state->pool.first; block; block = block->next) {
    EACH_VECTOR(i, block->count) {
      wv velocity = triple_load(triple_in_basic(block, MOTE_VX), i);
      wv place =
          wv_along(triple_load(triple_in_basic(block, MOTE_X), i), velocity, wf_set(pass->dt / 2));
      for (int c = 0; c < 3; c++) {
        wv axis = wv_set(found->axis[c]);
        wf_store(grid->column[c] + first + i, wf_mul(wv_dot(place, axis), wf_set(1 / radius)));
        wf_store(grid->column[3 + c] + first + i, wv_dot(velocity, axis));
      }
    }
    first += (size_t)block->count;
  }
  for (int c = 0; c < 3; c++) {
    wf_store(grid->column[c] + first, wf_set(grid->column[c][0]));
  }
}

WIDE_INLINE wf cell_at(const float *places) {
  return wf_floor(wf_clamp(wf_load(places), wf_set(-1e9f), wf_set(1e9f)));
}

/* Each side is at least 3, so that the 27 cells round any one have different numbers. */
static void size_grid(crowd_grid *grid, uint32_t count) {
  double side[3];
  for (int c = 0; c < 3; c++) {
    wf low = cell_at(grid->column[c]);
    wf high = low;
    EACH_VECTOR(i, (int)count) {
      low = wf_min(low, cell_at(grid->column[c] + i));
      high = wf_max(high, cell_at(grid->column[c] + i));
    }
    side[c] = (double)wf_highest(high) - (double)wf_lowest(low) + 3;
  }
  while (side[0] * side[1] * side[2] > most_cells(count)) {
    int longest = side[1] > side[0] ? 1 : 0;
    longest = side[2] > side[longest] ? 2 : longest;
    side[longest] = floor(side[longest] * 0.75);
  }
  grid->row = (uint32_t)side[0];
  grid->layer = grid->row * (uint32_t)side[1];
  for (grid->mask = 31; grid->mask + 1 < grid->layer * (uint32_t)side[2];) {
    grid->mask = 2 * grid->mask + 1;
  }
}

static void number_cells(crowd_grid *grid, uint32_t count) {
  EACH_VECTOR(i, (int)count) {
    wi x = wi_from_float(cell_at(grid->column[0] + i));
    wi y = wi_mul(wi_from_float(cell_at(grid->column[1] + i)), wi_set(grid->row));
    wi z = wi_mul(wi_from_float(cell_at(grid->column[2] + i)), wi_set(grid->layer));
    wi_store(grid->cell_of + i, wi_and(wi_add(wi_add(x, y), z), wi_set(grid->mask)));
  }
}

/* A counting sort, which leaves each cell in the order of birth. */
static void sort_into_cells(crowd found, crowd_grid grid) {
  uint32_t *next = grid.starts + 1;
  memset(grid.starts, 0, ((size_t)grid.mask + 2) * sizeof *grid.starts);
  for (uint32_t i = 0; i < found.count; i++) {
    next[grid.cell_of[i]]++;
  }
  for (uint32_t cell = 0, before = 0; cell <= grid.mask; cell++) {
    uint32_t held = next[cell];
    next[cell] = before;
    before += held;
  }
  for (uint32_t i = 0; i < found.count; i++) {
    found.member_of[i] = next[grid.cell_of[i]]++;
  }
  float *const *from = grid.column;
  for (uint32_t i = 0; i < found.count; i++) {
    MOTE_PREFETCH(&found.members[found.member_of[i + STRIDE < found.count ? i + STRIDE : i]]);
    found.members[found.member_of[i]] =
        (crowd_member){mote_quad_of(from[0][i], from[1][i], from[2][i], 0),
                       mote_quad_of(from[3][i], from[4][i], from[5][i], 0)};
  }
  for (uint32_t m = 0; m < found.count; m++) {
    mote_quad place = found.members[m].place;
    grid.column[0][m] = MOTE_QUAD_PART(place, 0);
    grid.column[1][m] = MOTE_QUAD_PART(place, 1);
    grid.column[2][m] = MOTE_QUAD_PART(place, 2);
  }
}

typedef struct member_run {
  uint32_t first, count;
} member_run;

/* The members that a batch is tried against, side by side. The batch itself comes first. */
typedef struct candidates {
  alignas(64) float place[3][BATCH + MOST_CANDIDATES + STRIDE];
  uint32_t member[BATCH + MOST_CANDIDATES + STRIDE];
  uint32_t count;
} candidates;

/* Copies a whole stride however short the run, since a loop's end is hard to foretell. */
WIDE_INLINE void add_run(candidates *list, const crowd_grid *grid, member_run run) {
  uint32_t done = 0;
  do {
    uint32_t at = list->count + done;
    MOTE_UNROLL(16)
    EACH_VECTOR(i, STRIDE) {
      wf_store(list->place[0] + at + i, wf_load(grid->column[0] + run.first + done + i));
      wf_store(list->place[1] + at + i, wf_load(grid->column[1] + run.first + done + i));
      wf_store(list->place[2] + at + i, wf_load(grid->column[2] + run.first + done + i));
      wi_store(list->member + at + i, wi_add(wi_iota(), wi_set(run.first + done + (uint32_t)i)));
    }
    done += STRIDE;
  } while (done < run.count);
  list->count += run.count;
}

/* Each run keeps its share, from a place that changes with `seed`, so all directions count alike.
 */
static void sample_runs(member_run *runs, int run_count, uint32_t total, uint32_t seed) {
  for (int r = 0; r < run_count; r++) {
    uint32_t kept = (uint32_t)((uint64_t)runs[r].count * MOST_CANDIDATES / total);
    runs[r].first += mote_hash_mix(seed, (uint32_t)r) % (runs[r].count - kept + 1);
    runs[r].count = kept;
  }
}

static void list_candidates(const crowd_grid *grid, member_run batch, uint32_t seed,
                            candidates *list) {
  const uint32_t *starts = grid->starts;
  const uint32_t ahead[ROWS] = {1, grid->row, grid->layer - grid->row, grid->layer,
                                grid->layer + grid->row};
  uint32_t cell = grid->cell_of[batch.first];
  uint32_t cells = grid->mask + 1;
  member_run runs[2 * ROWS];
  int run_count = 0;
  uint32_t total = 0;
  MOTE_UNROLL(5)
  for (int r = 0; r < ROWS; r++) {
    uint32_t low = (cell + ahead[r] - 1) & grid->mask;
    uint32_t high = low + (r == 0 ? 2 : 3);
    uint32_t first = r == 0 ? batch.first + batch.count : starts[low];
    if (high > cells) {
      runs[run_count] = (member_run){0, starts[high - cells]};
      total += runs[run_count++].count;
      high = cells;
    }
    runs[run_count] = (member_run){first, starts[high] - first};
    total += runs[run_count++].count;
  }
  if (total > MOST_CANDIDATES) {
    sample_runs(runs, run_count, total, seed + batch.first);
  }
  list->count = 0;
  add_run(list, grid, batch);
  for (int r = 0; r < run_count; r++) {
    add_run(list, grid, runs[r]);
  }
  EACH_VECTOR(i, STRIDE) {
    wf_store(list->place[0] + list->count + i, wf_set(INFINITY));
    wf_store(list->place[1] + list->count + i, wf_set(0));
    wf_store(list->place[2] + list->count + i, wf_set(0));
  }
}

/* Lists those after `own` that are in range of it, with the squares of their distances. It has no
 * branch that depends on them. Returns how many there are. */
WIDE_INLINE uint32_t pair_up(const candidates *list, uint32_t own, uint32_t *others,
                             float *squares) {
  wv place = wv_set(mote_v3(list->place[0][own], list->place[1][own], list->place[2][own]));
  unsigned wanted = ~1u << own;
  size_t found = 0;
  for (size_t first = 0, count = list->count; first < count; first += STRIDE, wanted = ~0u) {
    MOTE_UNROLL(16)
    EACH_VECTOR(i, STRIDE) {
      wv gap = wv_sub(place,
                      (wv){wf_load(list->place[0] + first + i), wf_load(list->place[1] + first + i),
                           wf_load(list->place[2] + first + i)});
      wf square = wv_dot(gap, gap);
      wide_packer packer = wide_packer_make(wm_bits(wf_lt(square, wf_set(1))) & wanted >> i);
      wf_store_packed(squares + found, square, packer);
      wi_store_packed(others + found, wi_load(list->member + first + i), packer);
      found += (size_t)packer.count;
    }
  }
  return (uint32_t)found;
}

/* Turns the squares from `first` to `end` into distances, and adds them to the closeness of the
 * second of each pair. */
static void measure(const crowd *found, size_t first, size_t end) {
  float *distances = found->distances + first;
  const uint32_t *others = found->others + first;
  float *closeness = found->closeness;
  int count = (int)(end - first);
  EACH_VECTOR(i, count) { wf_store(distances + i, wf_sqrt(wf_load(distances + i))); }
  MOTE_UNROLL(4)
  for (int i = 0; i < count; i++) {
    closeness[others[i]] += 1 - distances[i];
  }
}

/* The closeness of a member to its own pairs. Four sums are kept at every width, for equal bits. */
static float own_closeness(const float *distances, uint32_t count) {
  static const float wanted[2 * STRIDE] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  mote_quad sum = mote_quad_set(0);
  uint32_t done = 0;
  do {
    const float *mask = wanted + (count - done < STRIDE ? STRIDE - (count - done) : 0);
    MOTE_UNROLL(4)
    for (int i = 0; i < STRIDE; i += 4) {
      sum = mote_quad_add(
          sum, mote_quad_keep(mote_quad_load(distances + done + i), mote_quad_load(mask + i)));
    }
    done += STRIDE;
  } while (done < count);
  return (float)count - (MOTE_QUAD_PART(sum, 0) + MOTE_QUAD_PART(sum, 1) +
                         (MOTE_QUAD_PART(sum, 2) + MOTE_QUAD_PART(sum, 3)));
}

static void find_pairs(crowd found, const crowd_grid *grid, uint32_t seed) {
  enum { MEASURED_TOGETHER = 1024 };
  candidates list;
  size_t end = 0;
  size_t measured = 0;
  uint32_t summed = 0;
  memset(found.closeness, 0, found.count * sizeof *found.closeness);
  for (member_run batch = {0, 0}; batch.first < found.count; batch.first += batch.count) {
    uint32_t rest = grid->starts[grid->cell_of[batch.first] + 1] - batch.first;
    batch.count = rest < BATCH ? rest : BATCH;
    list_candidates(grid, batch, seed, &list);
    uint32_t m = batch.first;
    for (uint32_t i = 0; i < batch.count; i++, m++) {
      size_t limit = PAIRS_AHEAD + (size_t)(m + 1) * PAIRS_EACH;
      end += pair_up(&list, i, found.others + end, found.distances + end);
      end = end < limit ? end : limit;
      found.pairs_end[m] = (uint32_t)end;
    }
    if (end - measured >= MEASURED_TOGETHER || m == found.count) {
      measure(&found, measured, end);
      for (; summed < m; measured = found.pairs_end[summed++]) {
        found.closeness[summed] +=
            own_closeness(found.distances + measured, found.pairs_end[summed] - (uint32_t)measured);
      }
    }
  }
}

bool find_crowd(const mote_pass *pass, float radius, crowd *found) {
  crowd_grid grid;
  found->count = pass->state->pool.count;
  char *memory = mote_array_reserve(&pass->world->recycler, &pass->scratch->crowd,
                                    lay_out(NULL, found, &grid), 1);
  if (!memory) {
    return false;
  }
  lay_out(memory, found, &grid);
  choose_axes(pass, found->axis);
  gather(pass, radius, found, &grid);
  size_grid(&grid, found->count);
  number_cells(&grid, found->count);
  sort_into_cells(*found, grid);
  for (int c = 0; c < 3; c++) {
    wf_store(grid.column[c] + found->count, wf_set(0));
  }
  number_cells(&grid, found->count);
  find_pairs(*found, &grid, mote_hash((uint32_t)pass->instance->step));
  return true;
}

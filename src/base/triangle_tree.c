/* Triangles are sorted along a Morton curve, and a run of them is split where the curve crosses
 * from one half of a cell to the other. That takes one sort, whatever the mesh is like. */
#include "base/triangle_tree.h"

#include "base/assert.h"
#include "base/quad.h"

#include <stdlib.h>
#include <string.h>

enum {
  LEAF_SIZE = 2,
  AXIS_BITS = 21,
  /* Each level uses up a bit of the code, or halves a run of equal codes. */
  DEEPEST = 3 * AXIS_BITS + 21
};

#define FARTHEST 1e9f

typedef struct tree_entry {
  uint64_t code;
  uint32_t first_index;
} tree_entry;

typedef struct tree_run {
  uint32_t first, count;
} tree_run;

typedef struct tree_builder {
  const tree_entry *entries;
  const mote_triangle *triangles;
  mote_tree_node *nodes; /* NULL while they are only counted */
  uint32_t node_count;
} tree_builder;

static mote_triangle triangle_at(const mote_mesh *mesh, size_t first) {
  const uint32_t *index = mesh->indices + first;
  return (mote_triangle){{mesh->vertices[index[0]].position, mesh->vertices[index[1]].position,
                          mesh->vertices[index[2]].position}};
}

static bool has_area(const mote_triangle *t) {
  mote_vec3 normal = mote_v3_cross(mote_v3_sub(t->corner[1], t->corner[0]),
                                   mote_v3_sub(t->corner[2], t->corner[0]));
  return normal.x != 0 || normal.y != 0 || normal.z != 0;
}

static bool same_triangle(const mote_triangle *a, const mote_triangle *b) {
  for (int i = 0; i < 3; i++) {
    mote_vec3 gap = mote_v3_sub(a->corner[i], b->corner[i]);
    if (gap.x != 0 || gap.y != 0 || gap.z != 0) {
      return false;
    }
  }
  return true;
}

static void enclose(const mote_triangle *t, mote_vec3 *low, mote_vec3 *high) {
  for (int i = 0; i < 3; i++) {
    *low = mote_v3_min(*low, t->corner[i]);
    *high = mote_v3_max(*high, t->corner[i]);
  }
}

/* Puts two zeros after each of the bits of a share in 0..1. */
static uint64_t spread_bits(float share) {
  uint64_t x = (uint32_t)(mote_clampf(share, 0, 1) * (float)((1 << AXIS_BITS) - 1));
  x = (x | x << 32) & 0x1f00000000ffffu;
  x = (x | x << 16) & 0x1f0000ff0000ffu;
  x = (x | x << 8) & 0x100f00f00f00f00fu;
  x = (x | x << 4) & 0x10c30c30c30c30c3u;
  return (x | x << 2) & 0x1249249249249249u;
}

static uint64_t code_of(const mote_triangle_tree *tree, const mote_triangle *t) {
  mote_vec3 low = t->corner[0];
  mote_vec3 high = low;
  enclose(t, &low, &high);
  mote_vec3 size = mote_v3_sub(tree->high, tree->low);
  mote_vec3 at = mote_v3_scale(mote_v3_sub(mote_v3_mix(low, high, 0.5f), tree->low),
                               1 / mote_maxf(size.x, mote_maxf(size.y, size.z)));
  return spread_bits(at.x) << 2 | spread_bits(at.z) << 1 | spread_bits(at.y);
}

/* No two are equal, so every qsort gives the same order. */
static int compare_entries(const void *left, const void *right) {
  const tree_entry *a = left;
  const tree_entry *b = right;
  if (a->code != b->code) {
    return a->code < b->code ? -1 : 1;
  }
  return (a->first_index > b->first_index) - (a->first_index < b->first_index);
}

/* How many of a run come before its split. */
static uint32_t split_of(const tree_builder *builder, tree_run run) {
  const tree_entry *entries = builder->entries + run.first;
  uint64_t differing = entries[0].code ^ entries[run.count - 1].code;
  if (!differing) {
    return run.count / 2;
  }
  uint64_t bit = (uint64_t)1 << (63 - mote_leading_zeros_64(differing));
  uint32_t low = 0;
  for (uint32_t high = run.count - 1; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (entries[middle].code & bit) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/* Splits a run, and then each half. Parts that are not needed stay empty. */
static void quarter(const tree_builder *builder, tree_run whole, tree_run parts[4]) {
  static const int splits[3][2] = {{0, 2}, {0, 1}, {2, 3}};
  parts[0] = whole;
  for (int i = 0; i < 3; i++) {
    tree_run *run = &parts[splits[i][0]];
    if (run->count > LEAF_SIZE) {
      uint32_t split = split_of(builder, *run);
      parts[splits[i][1]] = (tree_run){run->first + split, run->count - split};
      run->count = split;
    }
  }
}

/* Widens `low` and `high` to hold the run. */
static uint32_t add_node(tree_builder *builder, tree_run run, mote_vec3 *low, mote_vec3 *high) {
  uint32_t index = builder->node_count++;
  tree_run parts[4] = {0};
  quarter(builder, run, parts);
  mote_tree_node node = {0};
  for (int i = 0; i < 4; i++) {
    mote_vec3 box[2] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bool leaf = parts[i].count <= LEAF_SIZE;
    node.first[i] = leaf ? parts[i].first : add_node(builder, parts[i], &box[0], &box[1]);
    node.count[i] = leaf ? parts[i].count : 0;
    for (uint32_t t = 0; t < node.count[i]; t++) {
      enclose(&builder->triangles[parts[i].first + t], &box[0], &box[1]);
    }
    for (int side = 0; side < 2; side++) {
      node.side[side][0][i] = box[side].x;
      node.side[side][1][i] = box[side].y;
      node.side[side][2][i] = box[side].z;
    }
    *low = mote_v3_min(*low, box[0]);
    *high = mote_v3_max(*high, box[1]);
  }
  if (builder->nodes) {
    builder->nodes[index] = node;
  }
  return index;
}

/* Checks the mesh, and finds the tree's box. */
static mote_tree_outcome measure(const mote_mesh *mesh, size_t count, mote_triangle_tree *tree) {
  if (count > MOTE_MOST_TREE_TRIANGLES) {
    return MOTE_TREE_TOO_LARGE;
  }
  tree->low = mote_v3(INFINITY, INFINITY, INFINITY);
  tree->high = mote_v3_scale(tree->low, -1);
  for (size_t i = 0; i < 3 * count; i++) {
    if (mesh->indices[i] >= mesh->vertex_count) {
      return MOTE_TREE_BAD_INDEX;
    }
    mote_vec3 p = mesh->vertices[mesh->indices[i]].position;
    if (!(fabsf(p.x) <= FARTHEST && fabsf(p.y) <= FARTHEST && fabsf(p.z) <= FARTHEST)) {
      return MOTE_TREE_BAD_VERTEX;
    }
  }
  for (size_t i = 0; i < count; i++) {
    mote_triangle triangle = triangle_at(mesh, 3 * i);
    if (has_area(&triangle)) {
      enclose(&triangle, &tree->low, &tree->high);
    }
  }
  return tree->low.x <= tree->high.x ? MOTE_TREE_BUILT : MOTE_TREE_EMPTY;
}

/* Returns how many are kept. */
static uint32_t sort_triangles(const mote_mesh *mesh, const mote_triangle_tree *tree,
                               tree_entry *entries, mote_triangle *triangles) {
  size_t count = 0;
  for (uint32_t first = 0; first + 2 < mesh->index_count; first += 3) {
    mote_triangle triangle = triangle_at(mesh, first);
    if (has_area(&triangle)) {
      entries[count++] = (tree_entry){code_of(tree, &triangle), first};
    }
  }
  qsort(entries, count, sizeof *entries, compare_entries);
  uint32_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    triangles[kept] = triangle_at(mesh, entries[i].first_index);
    entries[kept] = entries[i];
    kept += !kept || !same_triangle(&triangles[kept], &triangles[kept - 1]);
  }
  return kept;
}

enum { GRID_SIDE = 64, FEWEST_TRIANGLES_FOR_A_GRID = 256 };

typedef struct cell_range {
  int x[2], z[2]; /* first and last */
  uint64_t y;     /* a bit for each */
} cell_range;

static inline int cell_at(float offset, float cells_per_metre) {
  float cell = offset * cells_per_metre;
  return cell > 0 ? (int)mote_minf(cell, GRID_SIDE - 1) : 0;
}

static inline cell_range cells_of(const mote_triangle_tree *tree, mote_vec3 low, mote_vec3 high) {
  mote_vec3 a = mote_v3_sub(low, tree->low);
  mote_vec3 b = mote_v3_sub(high, tree->low);
  mote_vec3 rate = tree->cells_per_metre;
  return (cell_range){{cell_at(a.x, rate.x), cell_at(b.x, rate.x)},
                      {cell_at(a.z, rate.z), cell_at(b.z, rate.z)},
                      UINT64_MAX << cell_at(a.y, rate.y) &
                          UINT64_MAX >> (GRID_SIDE - 1 - cell_at(b.y, rate.y))};
}

static void mark_cells(const mote_triangle_tree *tree, const mote_triangle *triangle,
                       uint64_t *columns) {
  mote_vec3 low = triangle->corner[0];
  mote_vec3 high = low;
  enclose(triangle, &low, &high);
  cell_range cells = cells_of(tree, low, high);
  for (int z = cells.z[0]; z <= cells.z[1]; z++) {
    for (int x = cells.x[0]; x <= cells.x[1]; x++) {
      columns[z * GRID_SIDE + x] |= cells.y;
    }
  }
}

static void add_grid(mote_arena *arena, mote_triangle_tree *tree) {
  uint64_t *columns = MOTE_ARENA_NEW(arena, uint64_t, (size_t)GRID_SIDE * GRID_SIDE);
  mote_vec3 size = mote_v3_max(mote_v3_sub(tree->high, tree->low), mote_v3(1e-6f, 1e-6f, 1e-6f));
  tree->cells_per_metre = mote_v3(GRID_SIDE / size.x, GRID_SIDE / size.y, GRID_SIDE / size.z);
  for (size_t i = 0; columns && i < tree->triangle_count; i++) {
    mark_cells(tree, &tree->triangles[i], columns);
  }
  tree->columns = columns;
}

/* Only a short path is looked up, so that four columns cover it. */
static inline bool is_in_the_open(const mote_triangle_tree *tree, mote_vec3 from, mote_vec3 path,
                                  mote_vec3 reach) {
  mote_vec3 to = mote_v3_add(from, path);
  cell_range cells = cells_of(tree, mote_v3_sub(mote_v3_min(from, to), reach),
                              mote_v3_add(mote_v3_max(from, to), reach));
  const uint64_t *near = tree->columns + cells.z[0] * GRID_SIDE;
  const uint64_t *far = tree->columns + cells.z[1] * GRID_SIDE;
  uint64_t held = near[cells.x[0]] | near[cells.x[1]] | far[cells.x[0]] | far[cells.x[1]];
  return cells.x[1] - cells.x[0] < 2 && cells.z[1] - cells.z[0] < 2 && !(held & cells.y);
}

mote_tree_outcome mote_triangle_tree_build(mote_arena *arena, const mote_mesh *mesh,
                                           mote_triangle_tree *tree) {
  size_t count = mesh->index_count / 3;
  *tree = (mote_triangle_tree){0};
  mote_tree_outcome outcome = measure(mesh, count, tree);
  if (outcome != MOTE_TREE_BUILT) {
    return outcome;
  }
  mote_arena scratch = {.allocator = arena->allocator};
  tree_entry *entries = MOTE_ARENA_NEW(&scratch, tree_entry, count);
  mote_triangle *triangles = MOTE_ARENA_NEW(arena, mote_triangle, count);
  tree_builder builder = {entries, triangles, NULL, 0};
  if (entries && triangles) {
    tree_run all = {0, sort_triangles(mesh, tree, entries, triangles)};
    add_node(&builder, all, &tree->low, &tree->high);
    builder.nodes = MOTE_ARENA_NEW(arena, mote_tree_node, builder.node_count);
    builder.node_count = 0;
    add_node(&builder, all, &tree->low, &tree->high);
    tree->nodes = builder.nodes;
    tree->triangles = triangles;
    tree->triangle_count = all.count;
    if (all.count >= FEWEST_TRIANGLES_FOR_A_GRID) {
      add_grid(arena, tree);
    }
  }
  mote_arena_destroy(&scratch);
  arena->failed |= !builder.nodes;
  return builder.nodes ? MOTE_TREE_BUILT : MOTE_TREE_NO_MEMORY;
}

/* A path along one axis, as it meets the two sides of a box that has grown by the reach. */
typedef struct tree_slab {
  int near; /* the side that it meets first */
  float pace, near_start, far_start;
} tree_slab;

static inline tree_slab slab_of(float from, float path, float reach) {
  float lead = path < 0 ? -reach : reach;
  float moved = path < 0 ? mote_minf(path, -1e-20f) : mote_maxf(path, 1e-20f);
  return (tree_slab){path < 0, 1 / moved, from + lead, from - lead};
}

static inline mote_quad crossing(const float sides[4], float start, float pace) {
  return mote_quad_scale(mote_quad_sub(mote_quad_load(sides), mote_quad_set(start)), pace);
}

/* A bit for each box that the path enters before `until`. An empty box is inside out. */
static inline int boxes_entered(const mote_tree_node *node, const tree_slab slabs[3], float until) {
  mote_quad in[3];
  mote_quad out[3];
  for (int axis = 0; axis < 3; axis++) {
    const tree_slab *slab = &slabs[axis];
    in[axis] = crossing(node->side[slab->near][axis], slab->near_start, slab->pace);
    out[axis] = crossing(node->side[!slab->near][axis], slab->far_start, slab->pace);
  }
  mote_quad entered = mote_quad_at_most(mote_quad_set(0), mote_quad_set(0));
  for (int axis = 0; axis < 3; axis++) {
    mote_quad in_time = mote_quad_and(mote_quad_at_most(in[axis], mote_quad_set(until)),
                                      mote_quad_at_most(mote_quad_set(0), out[axis]));
    mote_quad in_order = mote_quad_and(mote_quad_at_most(in[axis], out[(axis + 1) % 3]),
                                       mote_quad_at_most(in[axis], out[(axis + 2) % 3]));
    entered = mote_quad_and(entered, mote_quad_and(in_time, in_order));
  }
  return mote_quad_bits(entered);
}

void mote_triangle_tree_search(const mote_triangle_tree *tree, mote_vec3 from, mote_vec3 path,
                               mote_vec3 reach, mote_triangle_visit *visit, void *user) {
  if (tree->columns && is_in_the_open(tree, from, path, reach)) {
    return;
  }
  const tree_slab slabs[3] = {slab_of(from.x, path.x, reach.x), slab_of(from.y, path.y, reach.y),
                              slab_of(from.z, path.z, reach.z)};
  uint32_t waiting[3 * DEEPEST + 1];
  waiting[0] = 0;
  float until = 1;
  for (size_t count = 1; count;) {
    const mote_tree_node *node = &tree->nodes[waiting[--count]];
    for (int boxes = boxes_entered(node, slabs, until); boxes; boxes &= boxes - 1) {
      int i = mote_lowest_bit((unsigned)boxes);
      if (node->count[i]) {
        until = visit(user, tree->triangles + node->first[i], node->count[i]);
      } else {
        MOTE_ASSERT(count < MOTE_COUNT_OF(waiting));
        waiting[count++] = node->first[i];
      }
    }
  }
}

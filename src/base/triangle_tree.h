/* A tree of boxes over the triangles of a mesh, for finding the few that lie near a path. */
#ifndef MOTE_BASE_TRIANGLE_TREE_H
#define MOTE_BASE_TRIANGLE_TREE_H

#include "base/memory.h"
#include "base/vector.h"

enum { MOTE_MOST_TREE_TRIANGLES = 1000000 };

typedef struct mote_triangle {
  mote_vec3 corner[3];
} mote_triangle;

/* Four boxes, laid out so that one vector instruction tests a side of them all. */
typedef struct mote_tree_node {
  float side[2][3][4]; /* low or high, axis, box */
  uint32_t first[4];   /* a node, or with a count a triangle */
  uint32_t count[4];
} mote_tree_node;

/* It never changes once built, so any threads may search it. The first node is the root. */
typedef struct mote_triangle_tree {
  const mote_tree_node *nodes;
  const mote_triangle *triangles; /* without those that have no area, and without repeats */
  size_t triangle_count;
  mote_vec3 low, high;
  /* A grid over the box, with a bit for each cell that may hold a triangle: a word for each column
   * along Y. Most paths cross empty cells only, and need no search. NULL for a small mesh. */
  const uint64_t *columns;
  mote_vec3 cells_per_metre;
} mote_triangle_tree;

typedef enum mote_tree_outcome {
  MOTE_TREE_BUILT,
  MOTE_TREE_EMPTY,
  MOTE_TREE_TOO_LARGE,
  MOTE_TREE_BAD_INDEX,
  MOTE_TREE_BAD_VERTEX,
  MOTE_TREE_NO_MEMORY
} mote_tree_outcome;

/* The tree is the same on every machine, and keeps nothing of the mesh. */
mote_tree_outcome mote_triangle_tree_build(mote_arena *arena, const mote_mesh *mesh,
                                           mote_triangle_tree *tree);

/* Returns the share of the path that is still of interest. */
typedef float mote_triangle_visit(void *user, const mote_triangle *triangles, uint32_t count);

/* Visits at least the triangles that come within `reach`, along each axis, of the path. */
void mote_triangle_tree_search(const mote_triangle_tree *tree, mote_vec3 from, mote_vec3 path,
                               mote_vec3 reach, mote_triangle_visit *visit, void *user);

#endif

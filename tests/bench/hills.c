#include "bench/contestant.h"

#include <math.h>

enum { CELLS = 224, SIDE = CELLS + 1, POINTS = SIDE * SIDE, CORNERS = 6 * CELLS * CELLS };

bool load_hills(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  static mote_mesh_vertex vertices[POINTS];
  static uint32_t indices[CORNERS];
  static const uint32_t corners[6] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
  (void)user, (void)path, (void)error;
  for (int i = 0; i < POINTS; i++) {
    int row = i / SIDE;
    float x = 40 * ((float)(i % SIDE) / CELLS - 0.5f);
    float z = 40 * ((float)row / CELLS - 0.5f);
    float y = 2 * sinf(x / 2) * cosf(z / 3) + 0.3f * sinf(2 * x + 3 * z);
    vertices[i].position = (mote_vec3){x, y, z};
  }
  for (uint32_t i = 0; i < CORNERS; i++) {
    indices[i] = i / 6 / CELLS * SIDE + i / 6 % CELLS + corners[i % 6];
  }
  *mesh = (mote_mesh){
      .vertices = vertices, .indices = indices, .vertex_count = POINTS, .index_count = CORNERS};
  return true;
}

#include "sim/shapes/mesh_color.h"

static mote_mesh_part part_at(const mote_mesh *mesh, size_t index) {
  if (!mesh->part_count) {
    return (mote_mesh_part){.image = mesh->image, .wrap = {mesh->wrap[0], mesh->wrap[1]}};
  }
  size_t low = 0;
  for (size_t high = mesh->part_count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(mesh->parts[middle].first_index <= index ? &low : &high) = middle;
  }
  return mesh->parts[low];
}

static size_t pixel_at(float place, mote_wrap wrap, int side) {
  if (wrap == MOTE_WRAP_REPEAT) {
    place -= floorf(place);
  } else if (wrap == MOTE_WRAP_MIRROR) {
    place = 1 - fabsf(place - 2 * floorf(place / 2) - 1);
  }
  return (size_t)mote_clampf(place * (float)side, 0, (float)(side - 1));
}

static float blend(float a, float b, float c, float second, float third) {
  return a + (b - a) * second + (c - a) * third;
}

mote_vec3 mote_mesh_color_at(const mote_mesh *mesh, size_t first, float second, float third) {
  static const uint8_t white[3] = {255, 255, 255};
  const mote_mesh_vertex *a = &mesh->vertices[mesh->indices[first]];
  const mote_mesh_vertex *b = &mesh->vertices[mesh->indices[first + 1]];
  const mote_mesh_vertex *c = &mesh->vertices[mesh->indices[first + 2]];
  mote_mesh_part part = part_at(mesh, first);
  const uint8_t *texel = white;
  if (part.image) {
    size_t x = pixel_at(blend(a->u, b->u, c->u, second, third), part.wrap[0], part.image->width);
    size_t y = pixel_at(blend(a->v, b->v, c->v, second, third), part.wrap[1], part.image->height);
    texel = part.image->pixels + 4 * (y * (size_t)part.image->width + x);
  }
  float color[3];
  for (int i = 0; i < 3; i++) {
    color[i] =
        blend(a->color[i], b->color[i], c->color[i], second, third) / 255 * ((float)texel[i] / 255);
  }
  return mote_v3(color[0], color[1], color[2]);
}

#include "art/sculpt.h"

enum { MAX_POINTS = 512 };

mote_sculpt *mote_sculpt_create(void) {
  mote_sculpt *sculpt = mote_art_array(1, sizeof *sculpt);
  sculpt->base = sculpt->place = mote_frame_identity();
  return sculpt;
}

float mote_sculpt_random(mote_sculpt *sculpt, float low, float high) {
  return mote_mixf(low, high, mote_draw(77, sculpt->draws++));
}

void mote_sculpt_brush(mote_sculpt *sculpt, uint32_t rgb, float mottle, float roughness) {
  sculpt->color = mote_hex(rgb);
  sculpt->mottle = mottle;
  sculpt->roughness = roughness;
  sculpt->glowing = false;
}

void mote_sculpt_at(mote_sculpt *sculpt, float x, float y, float z, float pitch, float yaw,
                    float roll) {
  mote_frame own =
      mote_frame_make(mote_v3(x, y, z), mote_quat_from_euler(pitch, yaw, roll), mote_v3(1, 1, 1));
  sculpt->place = mote_frame_mul(&sculpt->base, &own);
}

static uint16_t linear_channel(float srgb) {
  srgb = mote_saturate(srgb);
  return (uint16_t)(65535 *
                    (srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f)));
}

uint16_t mote_sculpt_vertex_add(mote_sculpt *sculpt, mote_vec3 position, float brightness) {
  if (sculpt->vertex_count == MOTE_SCULPT_MAX_VERTICES) {
    mote_art_stop("a model has too many vertices");
  }
  int draw = 3 * (int)sculpt->vertex_count;
  mote_vec3 stray = mote_v3(mote_draw(5, draw) - 0.5f, mote_draw(5, draw + 1) - 0.5f,
                            mote_draw(5, draw + 2) - 0.5f);
  mote_rgba color = sculpt->color;
  sculpt->vertices[sculpt->vertex_count] = (mote_sculpt_vertex){
      .position =
          mote_frame_point(&sculpt->place, mote_v3_along(position, stray, 2 * sculpt->roughness)),
      .color = {linear_channel(color.r * brightness), linear_channel(color.g * brightness),
                linear_channel(color.b * brightness), 65535},
      .bones = {(uint8_t)sculpt->bone},
      .weights = {1}};
  return (uint16_t)sculpt->vertex_count++;
}

void mote_sculpt_triangle(mote_sculpt *sculpt, int a, int b, int c) {
  size_t *count = &sculpt->index_counts[sculpt->glowing];
  if (*count + 3 > MOTE_SCULPT_MAX_INDICES) {
    mote_art_stop("a model has too many triangles");
  }
  const uint16_t corners[3] = {(uint16_t)a, (uint16_t)b, (uint16_t)c};
  memcpy(sculpt->indices[sculpt->glowing] + *count, corners, sizeof corners);
  *count += 3;
}

/* Skins rings of points and caps both ends. Each ring is anticlockwise as the next one sees it. */
static void loft(mote_sculpt *sculpt, const mote_vec3 *points, int rings, int sides) {
  float brightness = 1 + mote_sculpt_random(sculpt, -sculpt->mottle, sculpt->mottle);
  int first = (int)sculpt->vertex_count;
  for (int i = 0; i < rings * sides; i++) {
    mote_sculpt_vertex_add(sculpt, points[i], brightness);
  }
  for (int i = 0; i < (rings - 1) * sides; i++) {
    int next = first + i - i % sides + (i + 1) % sides;
    mote_sculpt_triangle(sculpt, first + i, next, next + sides);
    mote_sculpt_triangle(sculpt, first + i, next + sides, first + i + sides);
  }
  int last = first + (rings - 1) * sides;
  for (int i = 1; i + 1 < sides; i++) {
    mote_sculpt_triangle(sculpt, first, first + i + 1, first + i);
    mote_sculpt_triangle(sculpt, last, last + i, last + i + 1);
  }
}

void mote_sculpt_lathe(mote_sculpt *sculpt, const float (*profile)[2], size_t count, int sides) {
  mote_vec3 points[MAX_POINTS] = {0};
  if ((int)count * sides > MAX_POINTS) {
    mote_art_stop("a solid has too many points");
  }
  for (int i = 0; i < (int)count * sides; i++) {
    float angle = ((float)(i % sides) + 0.5f) / (float)sides * MOTE_TURN;
    const float *ring = profile[i / sides];
    points[i] = mote_v3(ring[0] * sinf(angle), ring[1], ring[0] * cosf(angle));
  }
  loft(sculpt, points, (int)count, sides);
}

void mote_sculpt_slab(mote_sculpt *sculpt, const float (*outline)[2], size_t count,
                      float thickness) {
  mote_vec3 points[MAX_POINTS] = {0};
  if (count < 3 || 2 * count > MAX_POINTS) {
    mote_art_stop("an outline has too few points, or too many");
  }
  for (size_t i = 0; i < 2 * count; i++) {
    points[i] = mote_v3(outline[i % count][0], outline[i % count][1],
                        (i < count ? -0.5f : 0.5f) * thickness);
  }
  loft(sculpt, points, 2, (int)count);
}

void mote_sculpt_box(mote_sculpt *sculpt, float x, float y, float z, float width, float height,
                     float depth) {
  static const float corners[4][2] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
  mote_vec3 points[8];
  for (int i = 0; i < 8; i++) {
    points[i] = mote_v3(x + width * corners[i % 4][0], y + height * corners[i % 4][1],
                        z + depth * (i < 4 ? -0.5f : 0.5f));
  }
  loft(sculpt, points, 2, 4);
}

void mote_sculpt_limb(mote_sculpt *sculpt, mote_vec3 from, mote_vec3 to, float from_radius,
                      float to_radius, int sides) {
  mote_frame place = sculpt->place;
  mote_vec3 along = mote_v3_sub(to, from);
  mote_vec3 up = mote_v3_unit(along, mote_v3(0, 1, 0));
  mote_vec3 right = mote_v3_unit(mote_v3_cross(up, mote_v3(0, 0, 1)), mote_v3(1, 0, 0));
  mote_frame own = {{right, up, mote_v3_cross(right, up)}, from};
  sculpt->place = mote_frame_mul(&place, &own);
  mote_sculpt_lathe(sculpt, MOTE_PAIRS({from_radius, 0}, {to_radius, mote_v3_length(along)}),
                    sides);
  sculpt->place = place;
}

void mote_sculpt_stone(mote_sculpt *sculpt, float radius, float height) {
  float roughness = sculpt->roughness;
  sculpt->roughness = 0.2f * mote_minf(radius, height);
  mote_sculpt_lathe(sculpt,
                    MOTE_PAIRS({radius * 0.8f, -0.2f * height}, {radius, 0.3f * height},
                               {radius * 0.8f, 0.75f * height}, {radius * 0.4f, height}),
                    6);
  sculpt->roughness = roughness;
}

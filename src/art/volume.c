#include "art/volume.h"

#include <stdlib.h>

/* Light arrives along whole steps of the grid, so one sweep finds every voxel's shadow. */
typedef struct lamp {
  int x, y, z; /* toward it; y counts down */
  float power;
} lamp;

static const lamp lamps[] = {{-1, -1, 1, 0.34f}, {0, -1, 0, 0.3f}, {-1, -1, 0, 0.14f},
                             {1, -1, 1, 0.16f},  {1, 0, 1, 0.08f}, {-1, 1, 1, 0.06f}};

typedef struct grid {
  int side;
  mote_voxel *voxels;
  float *shadow, *light;
  float shading;
} grid;

static void grid_fill(const grid *g, mote_volume_shape *shape, const void *context) {
  float step = 2 / (float)g->side;
  mote_voxel *voxel = g->voxels;
  for (int y = 0; y < g->side; y++) {
    for (int x = 0; x < g->side; x++) {
      for (int z = 0; z < g->side; z++, voxel++) {
        mote_vec3 p = mote_v3(((float)x + 0.5f) * step - 1, 1 - ((float)y + 0.5f) * step,
                              ((float)z + 0.5f) * step - 1);
        if (mote_v3_dot(p, p) < 0.96f) {
          *voxel = shape(p, context);
          voxel->density *= step * mote_smooth(0.96f, 0.7f, mote_v3_dot(p, p));
        }
      }
    }
  }
}

static void grid_light(const grid *g, const lamp *from) {
  int side = g->side;
  int toward = (from->y * side + from->x) * side + from->z;
  float length = sqrtf((float)(from->x * from->x + from->y * from->y + from->z * from->z));
  int margin = side * side + side + 1;
  int count = side * side * side;
  memset(g->shadow, 0, (size_t)count * sizeof *g->shadow);
  for (int n = margin; n < count - margin; n++) {
    int i = toward < 0 ? n : count - 1 - n;
    int z = i % side;
    int x = i / side % side;
    if (z == 0 || x == 0 || z == side - 1 || x == side - 1) {
      continue;
    }
    float own = g->voxels[i].density * length;
    g->shadow[i] = g->shadow[i + toward] + own;
    if (own > 0) {
      /* Scattered light fades far more slowly than a beam does. */
      g->light[i] += from->power / (1 + g->shading * (g->shadow[i] - own * 0.7f));
    }
  }
}

static mote_rgba grid_look(const grid *g, int x, int y, mote_volume_palette *palette) {
  float clear = 1;
  float light = 0;
  float heat = 0;
  int first = (y * g->side + x) * g->side;
  for (int i = first + g->side - 1; i >= first && clear > 0.002f; i--) {
    float seen = g->voxels[i].density > 0 ? clear * (1 - expf(-g->voxels[i].density)) : 0;
    light += seen * g->light[i];
    heat += seen * g->voxels[i].heat;
    clear -= seen;
  }
  /* Clear pixels take the colour of thin smoke, so that filtering them darkens nothing. */
  float weight = 1 - clear + 0.01f;
  mote_rgba color = palette((light + 0.008f) / weight, heat / weight);
  color.a *= 1 - clear;
  return color;
}

void mote_volume_draw(mote_sheet *sheet, int frame, mote_volume_shape *shape, const void *context,
                      mote_volume_palette *palette) {
  if (!mote_art_wants_frame(frame)) {
    return;
  }
  int side = sheet->width;
  size_t count = (size_t)side * (size_t)side * (size_t)side;
  grid g = {side, mote_art_array(count, sizeof(mote_voxel)), mote_art_array(count, sizeof(float)),
            mote_art_array(count, sizeof(float)), 0};
  grid_fill(&g, shape, context);
  float densest = 1e-6f;
  for (size_t i = 0; i < count; i++) {
    densest = mote_maxf(densest, g.voxels[i].density);
  }
  /* Thin smoke is shaded more than is true, so that it keeps its form as it fades. */
  g.shading = 0.42f / sqrtf(densest);
  for (size_t i = 0; i < MOTE_COUNT_OF(lamps); i++) {
    grid_light(&g, &lamps[i]);
  }
  for (int i = 0; i < side * side; i++) {
    *mote_sheet_pixel(sheet, frame, i % side, i / side) =
        grid_look(&g, i % side, i / side, palette);
  }
  free(g.voxels);
  free(g.shadow);
  free(g.light);
}

mote_billow mote_billow_create(uint32_t seed) {
  mote_billow billow = {.bumps = mote_noise_grid_billows(6, seed),
                        .flow = mote_noise_grid_flow(4, 2, 0.6f, seed),
                        .seed = seed};
  const int count = MOTE_COUNT_OF(billow.lobes);
  for (int i = 0; i < count; i++) {
    /* A golden-angle spiral spreads them over the ball. */
    float y = 1 - (2 * (float)i + 1) / (float)count;
    float angle = (float)i * 2.4f + mote_draw(seed, i);
    float ring = sqrtf(1 - y * y);
    billow.lobes[i] = mote_v3_scale(mote_v3(ring * cosf(angle), y, ring * sinf(angle)),
                                    0.36f + 0.42f * mote_draw(seed, 20 + i));
  }
  return billow;
}

void mote_billow_destroy(mote_billow *billow) {
  free(billow->bumps);
  free(billow->flow);
}

/* How deep `p` is in the lobes. */
static float lobes_depth(const mote_billow *billow, mote_vec3 p) {
  float nearest = 9;
  for (size_t i = 0; i < MOTE_COUNT_OF(billow->lobes); i++) {
    mote_vec3 gap = mote_v3_sub(p, billow->lobes[i]);
    nearest = mote_minf(nearest, mote_v3_dot(gap, gap));
  }
  return mote_maxf(0.41f - sqrtf(nearest), 0.52f - mote_v3_length(p));
}

mote_voxel mote_billow_shape(mote_vec3 p, const void *context) {
  const mote_billow *billow = context;
  float decay = billow->decay;
  p = mote_v3_scale(p, 1 / billow->radius);
  if (mote_v3_dot(p, p) > 2.2f) {
    return (mote_voxel){0};
  }
  p = mote_noise_grid_trace(billow->flow, p, mote_v3(0.1f, -0.08f * billow->roll, 0), 0.27f,
                            0.02f + 0.2f * decay * decay, 3);
  float depth = lobes_depth(billow, p);
  if (depth < -0.3f) {
    return (mote_voxel){0};
  }
  /* The bumps come from the middle and roll up and out, as on a rising thermal. */
  mote_vec3 q = mote_v3_scale(p, 1 - 0.16f * billow->roll);
  q.y -= 0.22f * billow->roll;
  q.z -= 0.2f * billow->roll;
  mote_vec3 large = mote_noise_grid_at(billow->bumps, mote_v3_scale(q, 0.42f));
  mote_vec3 small =
      mote_noise_grid_at(billow->bumps, mote_v3(q.y * 0.98f + 0.3f, q.z * 0.98f, q.x * 0.98f));
  float fine =
      mote_noise_grid_at(billow->bumps, mote_v3(q.z * 2.1f, q.x * 2.1f + 0.6f, q.y * 2.1f)).x;
  float bumps = 0.23f * (large.x - 0.55f) + 0.11f * (small.x - 0.55f) + 0.034f * (fine - 0.55f);
  float edge = 0.05f + 0.24f * decay;
  float body = mote_smooth(-edge * 0.6f, edge, depth + bumps);
  float holes = mote_smooth(-1.3f + 1.35f * decay, -0.1f + 1.1f * decay, large.y + 0.35f * small.z);
  float veil = 0.05f * mote_smooth(-0.22f, 0.08f, depth + bumps + 0.1f * small.y);
  return (mote_voxel){
      (body + veil) * holes * 30 * expf(-3.3f * decay) / billow->radius,
      mote_saturate(0.42f - 2.6f * bumps + 0.3f * large.z + 1.6f * mote_maxf(depth + bumps, 0))};
}

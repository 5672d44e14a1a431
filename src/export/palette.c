/* The colours are cut into groups, always halving the group that fits worst, and k-means then
 * settles the groups' centres. */
#include "export/palette.h"

#include "os/heap.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SAMPLES = 1 << 17, SETTLING_ROUNDS = 10 };

static const float stretch[3] = {3, 4, 2.5F};

mote_shade mote_shade_of(const uint8_t rgb[3]) {
  return (mote_shade){
      {(float)rgb[0] * stretch[0], (float)rgb[1] * stretch[1], (float)rgb[2] * stretch[2]}};
}

void mote_histogram_add(mote_histogram *histogram, const mote_bitmap *picture) {
  if (!histogram->pixels) {
    histogram->pixels = mote_heap_array(MOTE_RGB_COUNT, sizeof *histogram->pixels);
  }
  const uint8_t *end = picture->pixels + mote_bitmap_bytes(picture);
  for (const uint8_t *pixel = picture->pixels; pixel < end; pixel += 4) {
    if (!pixel[3]) {
      continue;
    }
    uint32_t key = mote_rgb_key(pixel);
    if (!histogram->pixels[key]) {
      histogram->keys = mote_heap_grow(histogram->keys, histogram->count, sizeof *histogram->keys);
      histogram->keys[histogram->count++] = key;
    }
    histogram->pixels[key] += histogram->pixels[key] < UINT32_MAX;
  }
}

void mote_histogram_clear(mote_histogram *histogram) {
  free(histogram->pixels);
  free(histogram->keys);
  *histogram = (mote_histogram){0};
}

typedef struct color_sample {
  mote_shade shade;
  float pixels;
  int group;
} color_sample;

typedef struct color_group {
  color_sample *samples;
  size_t count;
  double error; /* zero only for a group of one colour */
  mote_shade centre;
  int widest_axis;
} color_group;

/* Of a great many colours, the common ones are kept, and each of the rare ones that is kept stands
 * for several. */
static size_t take_samples(const mote_histogram *histogram, color_sample *samples) {
  uint32_t stride = (uint32_t)(histogram->count / MAX_SAMPLES + 1);
  size_t count = 0;
  for (size_t i = 0; i < histogram->count; i++) {
    uint32_t key = histogram->keys[i];
    bool rare = histogram->pixels[key] < 16 * stride;
    if (rare && i % stride) {
      continue;
    }
    uint8_t rgb[3] = {(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key};
    float pixels = (float)histogram->pixels[key] * (rare ? (float)stride : 1);
    samples[count++] = (color_sample){mote_shade_of(rgb), pixels, 0};
  }
  return count;
}

static color_group measure_group(color_sample *samples, size_t count) {
  color_group group = {.samples = samples, .count = count};
  double widest = 0;
  for (int axis = 0; axis < 3; axis++) {
    double weight = 0;
    double sum = 0;
    double squares = 0;
    double origin = samples[0].shade.at[axis];
    for (size_t i = 0; i < count; i++) {
      double offset = samples[i].shade.at[axis] - origin;
      weight += samples[i].pixels;
      sum += samples[i].pixels * offset;
      squares += samples[i].pixels * offset * offset;
    }
    double error = squares - sum * sum / weight;
    group.centre.at[axis] = (float)(origin + sum / weight);
    group.error += error;
    if (error > widest) {
      widest = error;
      group.widest_axis = axis;
    }
  }
  return group;
}

/* Cuts a group of several colours at its centre, and returns the upper part. */
static color_group halve_group(color_group *group) {
  color_sample *samples = group->samples;
  int axis = group->widest_axis;
  float highest = 0;
  for (size_t i = 0; i < group->count; i++) {
    highest = fmaxf(highest, samples[i].shade.at[axis]);
  }
  size_t lower = 0;
  for (size_t i = 0; i < group->count; i++) {
    color_sample sample = samples[i];
    /* A very common colour can pull the centre all the way to itself. */
    if (sample.shade.at[axis] <= group->centre.at[axis] && sample.shade.at[axis] < highest) {
      samples[i] = samples[lower];
      samples[lower++] = sample;
    }
  }
  color_group upper = measure_group(samples + lower, group->count - lower);
  *group = measure_group(samples, lower);
  return upper;
}

static int cut_into_groups(color_sample *samples, size_t count, mote_shade *centres) {
  color_group groups[MOTE_PALETTE_SIZE] = {measure_group(samples, count)};
  int used = 1;
  while (used < MOTE_PALETTE_SIZE && (size_t)used < count) {
    color_group *worst = groups;
    for (color_group *group = groups; group < groups + used; group++) {
      worst = group->error > worst->error ? group : worst;
    }
    groups[used++] = halve_group(worst);
  }
  for (int i = 0; i < used; i++) {
    centres[i] = groups[i].centre;
    for (size_t k = 0; k < groups[i].count; k++) {
      groups[i].samples[k].group = i;
    }
  }
  return used;
}

typedef struct near_centre {
  float distance_squared;
  int group;
} near_centre;

static int by_distance(const void *first, const void *second) {
  const near_centre *a = first;
  const near_centre *b = second;
  return a->distance_squared != b->distance_squared
             ? (a->distance_squared > b->distance_squared ? 1 : -1)
             : a->group - b->group;
}

/* Puts each sample in the group whose centre is nearest. */
static void regroup(color_sample *samples, size_t count, const mote_shade *centres, int groups) {
  near_centre(*nearest)[MOTE_PALETTE_SIZE] = mote_heap_array((size_t)groups, sizeof *nearest);
  for (int from = 0; from < groups; from++) {
    for (int to = 0; to < groups; to++) {
      nearest[from][to] =
          (near_centre){mote_shade_distance_squared(centres[from], centres[to]), to};
    }
    qsort(nearest[from], (size_t)groups, sizeof(near_centre), by_distance);
  }
  for (color_sample *sample = samples; sample < samples + count; sample++) {
    const near_centre *others = nearest[sample->group];
    float best = mote_shade_distance_squared(sample->shade, centres[sample->group]);
    /* A centre that is twice as far from the present one as the sample is cannot be nearer. */
    float reach = 4 * best;
    for (int i = 0; i < groups && others[i].distance_squared < reach; i++) {
      float distance = mote_shade_distance_squared(sample->shade, centres[others[i].group]);
      if (distance < best) {
        best = distance;
        sample->group = others[i].group;
      }
    }
  }
  free(nearest);
}

/* A colour that has most of its group's pixels becomes the centre, so that a flat area is exact. */
static void recentre(const color_sample *samples, size_t count, mote_shade *centres, int groups) {
  struct {
    double sum[3], pixels;
    const color_sample *commonest;
  } totals[MOTE_PALETTE_SIZE] = {0};
  for (const color_sample *sample = samples; sample < samples + count; sample++) {
    int i = sample->group;
    for (int axis = 0; axis < 3; axis++) {
      totals[i].sum[axis] += (double)sample->pixels * sample->shade.at[axis];
    }
    totals[i].pixels += sample->pixels;
    if (!totals[i].commonest || sample->pixels > totals[i].commonest->pixels) {
      totals[i].commonest = sample;
    }
  }
  for (int i = 0; i < groups; i++) {
    const color_sample *commonest = totals[i].commonest;
    for (int axis = 0; commonest && axis < 3; axis++) {
      centres[i].at[axis] = 2 * commonest->pixels > totals[i].pixels
                                ? commonest->shade.at[axis]
                                : (float)(totals[i].sum[axis] / totals[i].pixels);
    }
  }
}

mote_palette mote_palette_choose(const mote_histogram *histogram) {
  mote_palette palette = {.count = 1};
  if (!histogram->count) {
    return palette;
  }
  color_sample *samples = mote_heap_array(histogram->count, sizeof *samples);
  size_t count = take_samples(histogram, samples);
  mote_shade centres[MOTE_PALETTE_SIZE];
  palette.count = cut_into_groups(samples, count, centres);
  for (int round = 0; round < SETTLING_ROUNDS; round++) {
    regroup(samples, count, centres, palette.count);
    recentre(samples, count, centres, palette.count);
  }
  for (int i = 0; i < palette.count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      palette.colors[i][axis] = (uint8_t)lroundf(centres[i].at[axis] / stretch[axis]);
    }
  }
  free(samples);
  return palette;
}

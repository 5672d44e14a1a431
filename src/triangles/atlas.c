#include "triangles/atlas.h"

#include "base/frames.h"
#include "base/hash.h"
#include "base/vector.h"

/* An eroding texture is scaled down until all its stages hold no more pixels than this. */
#define MOST_ERODED_PIXELS 4.2e6
enum { DISC_SIDE = 32 };

static uint8_t larger(uint8_t a, uint8_t b) { return a > b ? a : b; }
static uint8_t to_byte(float x) { return (uint8_t)(mote_minf(x, 255) + 0.5f); }
static int halved(int side) { return side > 1 ? side / 2 : 1; }

/* It stands in for a texture that was loaded without its images. */
static void draw_disc(uint8_t *rgba) {
  for (int i = 0; i < DISC_SIDE * DISC_SIDE; i++) {
    int column = i % DISC_SIDE, row = i / DISC_SIDE;
    float x = (float)(2 * column + 1) / DISC_SIDE - 1, y = (float)(2 * row + 1) / DISC_SIDE - 1;
    float inside = mote_maxf(1 - x * x - y * y, 0);
    memset(rgba + (size_t)i * 4, (int)(255 * inside * inside + 0.5f), 4);
  }
}

static void measure_source(const mote_atlas_def *def, int *frames, int *width, int *height) {
  *frames = *width = *height = 1;
  if (def->texture && def->texture->images) {
    *frames = mote_texture_frame_count(def->texture);
    mote_texture_frame_size(def->texture, width, height);
  } else if (def->texture) {
    *width = *height = DISC_SIDE;
  } else if (def->image) {
    *width = def->image->width;
    *height = def->image->height;
  }
}

static void read_source(const mote_atlas_def *def, int frame, int width, int height,
                        uint8_t *rgba) {
  if (def->texture && def->texture->images) {
    mote_texture_frame_pixels(def->texture, frame, width, height, rgba);
  } else if (def->texture) {
    draw_disc(rgba);
  } else if (def->image) {
    mote_image_premultiply(def->image, rgba);
  } else {
    memset(rgba, 255, 4);
  }
}

/* The first level is on the left, and the others are in a column beside it. */
static bool lay_out(mote_atlas *atlas, const mote_atlas_def *def, int width, int height) {
  double cells = (double)atlas->frames * atlas->stages;
  double columns = fmin(ceil(sqrt(cells * (height + 2) / (width + 2) / 1.5)), cells);
  double rows = ceil(cells / columns);
  double right = columns * (width + 2), bottom = rows * (height + 2), y = 0, all = right;
  if (right > def->max_size || bottom > def->max_size ||
      (def->erodes && cells * width * height > MOST_ERODED_PIXELS)) {
    return false;
  }
  atlas->columns = (int)columns;
  atlas->level_count = 1;
  atlas->levels[0] = (mote_atlas_box){0, 0, width, height};
  while (def->filter != MOTE_FILTER_NEAREST && (width > 1 || height > 1) &&
         atlas->level_count < MOTE_MAX_LEVELS) {
    width = halved(width);
    height = halved(height);
    atlas->levels[atlas->level_count++] = (mote_atlas_box){(int)right, (int)y, width, height};
    all = fmax(all, right + columns * (width + 2));
    y += rows * (height + 2);
  }
  atlas->image.width = (int)all;
  atlas->image.height = (int)fmax(bottom, y);
  return all <= def->max_size && y <= def->max_size;
}

/* One filtered read for each new pixel, as drivers make mipmaps. It works in place, since a pixel
 * is written only after it has been read for the last time. */
static void halve(uint8_t *rgba, int *width, int *height) {
  int from_width = *width, from_height = *height;
  *width = halved(from_width);
  *height = halved(from_height);
  uint8_t *out = rgba;
  for (int row = 0; row < *height; row++) {
    float y = ((float)row + 0.5f) * (float)from_height / (float)*height - 0.5f;
    const uint8_t *line = rgba + (ptrdiff_t)y * from_width * 4;
    ptrdiff_t below = from_height > 1 ? (ptrdiff_t)from_width * 4 : 0,
              right = from_width > 1 ? 4 : 0;
    for (int column = 0; column < *width; column++) {
      float x = ((float)column + 0.5f) * (float)from_width / (float)*width - 0.5f;
      const uint8_t *at = line + (ptrdiff_t)x * 4;
      float across = x - (float)(int)x, down = y - (float)(int)y;
      for (int c = 0; c < 4; c++, at++) {
        *out++ = to_byte(mote_mixf(mote_mixf(at[0], at[right], across),
                                   mote_mixf(at[below], at[below + right], across), down));
      }
    }
  }
}

/* Sums over every frame. */
typedef struct tally {
  double alphas[256], color[3];
  bool colored;
} tally;

static void count_pixels(tally *sums, const uint8_t *rgba, size_t count) {
  for (; count; count--, rgba += 4) {
    sums->alphas[rgba[3]]++;
    for (int c = 0; c < 3; c++) {
      sums->color[c] += rgba[c];
      sums->colored |= rgba[c] != rgba[3];
    }
  }
}

static float eroded(const mote_atlas *atlas, int stage, int alpha) {
  float erosion = (float)stage / (float)atlas->stages;
  return mote_maxf((float)alpha / 255 - erosion, 0) / (1 - erosion);
}

static void note_facts(mote_atlas *atlas, const tally *sums) {
  double total = 1e-9, squares = 0, count = 0;
  for (int alpha = 0; alpha < 256; alpha++) {
    count += sums->alphas[alpha];
    total += sums->alphas[alpha] * alpha;
    squares += sums->alphas[alpha] * alpha * alpha;
    for (int stage = 0; stage < atlas->stages; stage++) {
      atlas->coverage[stage] += (float)sums->alphas[alpha] * eroded(atlas, stage, alpha);
    }
  }
  for (int c = 0; c < 3; c++) {
    atlas->mean_color[c] = mote_minf((float)(sums->color[c] / total), 1);
  }
  atlas->usual_alpha = (float)(squares / total / 255);
  atlas->is_white = !sums->colored;
  atlas->is_blank = atlas->is_white && sums->alphas[255] == count;
}

/* What a stage makes of each alpha, as a factor on the whole premultiplied pixel. */
static void find_factors(const mote_atlas *atlas, bool cutout, int stage, float factors[256]) {
  factors[0] = stage == 0 && !cutout ? 1.0f : 0.0f;
  for (int alpha = 1; alpha < 256; alpha++) {
    float left = eroded(atlas, stage, alpha);
    factors[alpha] = (!cutout ? left : left >= 0.5f ? 1.0f : 0.0f) * 255 / (float)alpha;
  }
}

/* Straight alpha cannot be less than the light that it lets through. */
static uint8_t strength(const uint8_t *pixel) {
  return larger(larger(pixel[0], pixel[1]), larger(pixel[2], pixel[3]));
}

/* A clear pixel takes a neighbour's colour, or filtering would leave a dark fringe. */
static void straight_color(const uint8_t *rgba, mote_atlas_box size, int x, int y, uint8_t *out) {
  static const int around[9][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
  memset(out, 255, 3);
  for (int i = 0; i < 9; i++) {
    int column = x + around[i][0], row = y + around[i][1];
    bool inside = column >= 0 && column < size.width && row >= 0 && row < size.height;
    const uint8_t *pixel =
        rgba + (inside ? (size_t)row * (size_t)size.width + (size_t)column : 0) * 4;
    unsigned alpha = inside ? strength(pixel) : 0;
    if (alpha) {
      for (int c = 0; c < 3; c++) {
        out[c] = (uint8_t)((pixel[c] * 255u + alpha / 2) / alpha);
      }
      return;
    }
  }
}

/* Where a cell's pixel, or its border, comes from. */
static int bordered(int at, int side, mote_wrap wrap) {
  if (at >= 0 && at < side) {
    return at;
  }
  return (at < 0) == (wrap == MOTE_WRAP_REPEAT) ? side - 1 : 0;
}

/* One frame at one level, in every stage. */
static void write_cells(mote_atlas *atlas, const mote_atlas_def *def, float (*factors)[256],
                        int level, int frame, const uint8_t *rgba) {
  mote_atlas_box size = atlas->levels[level];
  ptrdiff_t line = atlas->image.width, starts[MOTE_MAX_STAGES];
  for (int stage = 0; stage < atlas->stages; stage++) {
    mote_atlas_box cell = mote_atlas_cell(atlas, level, stage, frame);
    starts[stage] = cell.y * line + cell.x;
  }
  for (int y = -1; y <= size.height; y++) {
    for (int x = -1; x <= size.width; x++) {
      int column = bordered(x, size.width, def->wrap[0]);
      int row = bordered(y, size.height, def->wrap[1]);
      const uint8_t *pixel = rgba + ((ptrdiff_t)row * size.width + column) * 4;
      uint8_t color[4] = {pixel[0], pixel[1], pixel[2], pixel[3]};
      if (def->straight) {
        straight_color(rgba, size, column, row, color);
        color[3] = strength(pixel);
      }
      for (int stage = 0; stage < atlas->stages; stage++) {
        uint8_t *out = (uint8_t *)(atlas + 1) + (starts[stage] + y * line + x) * 4;
        memcpy(out, color, 4);
        for (int c = def->straight ? 3 : 0; c < 4; c++) {
          out[c] = to_byte((float)color[c] * factors[stage][pixel[3]]);
        }
      }
    }
  }
}

static void fill(mote_atlas *atlas, const mote_atlas_def *def, int full_width, int full_height,
                 uint8_t *rgba) {
  float factors[MOTE_MAX_STAGES][256];
  for (int stage = 0; stage < atlas->stages; stage++) {
    find_factors(atlas, def->cutout, stage, factors[stage]);
  }
  tally sums = {0};
  for (int frame = 0; frame < atlas->frames; frame++) {
    int width = full_width, height = full_height;
    read_source(def, frame, width, height, rgba);
    count_pixels(&sums, rgba, (size_t)width * (size_t)height);
    for (int level = 0; level < atlas->level_count; level++) {
      while (width > atlas->levels[level].width || height > atlas->levels[level].height) {
        halve(rgba, &width, &height);
      }
      write_cells(atlas, def, factors, level, frame, rgba);
    }
  }
  note_facts(atlas, &sums);
}

static mote_atlas *make(const mote_allocator *allocator, const mote_atlas_def *def) {
  mote_atlas plan = {.image.filter = def->filter,
                     .wrap = {def->wrap[0], def->wrap[1]},
                     .stages = def->erodes ? MOTE_MAX_STAGES : 1};
  int full_width, full_height;
  measure_source(def, &plan.frames, &full_width, &full_height);
  for (int width = full_width, height = full_height; !lay_out(&plan, def, width, height);) {
    if (width == 1 && height == 1) {
      return NULL;
    }
    width = halved(width);
    height = halved(height);
  }
  size_t frame_bytes = (size_t)full_width * (size_t)full_height * 4;
  plan.bytes = sizeof plan + (size_t)plan.image.width * (size_t)plan.image.height * 4;
  uint8_t *rgba = mote_allocate(allocator, frame_bytes);
  mote_atlas *atlas = rgba ? mote_allocate(allocator, plan.bytes) : NULL;
  if (atlas) {
    *atlas = plan;
    atlas->image.pixels = memset(atlas + 1, 0, plan.bytes - sizeof plan);
    fill(atlas, def, full_width, full_height, rgba);
  }
  mote_release(allocator, rgba, frame_bytes);
  return atlas;
}

static uint64_t key_of(const mote_atlas_def *def) {
  const mote_texture *texture = def->texture;
  const uint64_t parts[] = {texture ? 1u + !texture->images : 0,
                            texture      ? (texture->images ? texture->id : 0)
                            : def->image ? def->image->content_id
                                         : 0,
                            def->filter,
                            def->wrap[0],
                            def->wrap[1],
                            def->erodes,
                            def->cutout};
  return mote_hash_bytes(0, parts, sizeof parts);
}

mote_atlas *mote_atlas_get(mote_recycler *recycler, mote_array *atlases,
                           const mote_atlas_def *def) {
  uint64_t key = key_of(def);
  for (size_t i = 0; i < atlases->count; i++) {
    mote_atlas *atlas = ((mote_atlas **)atlases->items)[i];
    if (atlas->key == key) {
      return atlas;
    }
  }
  mote_atlas **place = mote_array_reserve(recycler, atlases, 1, sizeof(void *));
  mote_atlas *atlas = place ? make(&recycler->allocator, def) : NULL;
  if (atlas) {
    atlas->key = key;
    atlas->image.index = (int)atlases->count++;
    *place = atlas;
  }
  return atlas;
}

void mote_atlases_free(mote_recycler *recycler, mote_array *atlases) {
  for (size_t i = 0; i < atlases->count; i++) {
    mote_atlas *atlas = ((mote_atlas **)atlases->items)[i];
    mote_release(&recycler->allocator, atlas, atlas->bytes);
  }
  mote_array_free(recycler, atlases);
}

int mote_atlas_level(const mote_atlas *atlas, const float right[2], const float down[2]) {
  float width = (float)atlas->levels[0].width, height = (float)atlas->levels[0].height, most = 0;
  for (int i = 0; i < 2; i++) {
    float u = (i ? down : right)[0] * width, v = (i ? down : right)[1] * height;
    most = mote_maxf(u * u + v * v, most);
  }
  int level = 0;
  while (most >= 2 && level + 1 < atlas->level_count) {
    most *= 0.25f;
    level++;
  }
  return level;
}

static float wrapped(float x, mote_wrap wrap) {
  if (wrap == MOTE_WRAP_REPEAT) {
    x -= floorf(x);
  } else if (wrap == MOTE_WRAP_MIRROR) {
    x = 1 - fabsf(x - 2 * floorf(x / 2) - 1);
  }
  return mote_clampf(x, 0, 0.999999f);
}

void mote_atlas_read(const mote_atlas *atlas, int level, int frame, float u, float v,
                     float texel[4]) {
  mote_atlas_box cell = mote_atlas_cell(atlas, level, 0, frame);
  bool smooth = atlas->image.filter != MOTE_FILTER_NEAREST;
  /* From the border, so that neither is negative. */
  float x = wrapped(u, atlas->wrap[0]) * (float)cell.width + (smooth ? 0.5f : 1);
  float y = wrapped(v, atlas->wrap[1]) * (float)cell.height + (smooth ? 0.5f : 1);
  int column = (int)x, row = (int)y;
  float across = smooth ? x - (float)column : 0, down = smooth ? y - (float)row : 0;
  ptrdiff_t line = (ptrdiff_t)atlas->image.width * 4;
  const uint8_t *at =
      atlas->image.pixels + (cell.y + row - 1) * line + (ptrdiff_t)(cell.x + column - 1) * 4;
  for (int c = 0; c < 4; c++, at++) {
    texel[c] = mote_mixf(mote_mixf(at[0], at[4], across), mote_mixf(at[line], at[line + 4], across),
                         down) *
               (1.0f / 255);
  }
}

/* Runs a material's steps at vertices, a block of them at a time. For a pixel's steps they go in
 * squares of four neighbours, as on a GPU, so that a step can tell how fast it changes. */
#include "triangles/builder.h"

#include "sim/pass.h"

enum { LANES = MOTE_SHADING_LANES };
/* The renderer's texel is taken to be at least this, so that the rest can be divided by it. */
#define LEAST_TEXEL (1.0f / 255)

typedef struct block {
  const mote_triangles *t;
  const mote_shader_function *function;
  float *columns; /* LANES for each step, and four times that for each read */
  const mote_corner *corners[LANES];
  int count;
  bool in_squares;
  uint16_t texels[MOTE_MAX_SHADER_STEPS]; /* where a read's four columns start */
} block;

static float *column(const block *b, size_t index) { return b->columns + index * LANES; }

static bool begin(block *b, mote_triangles *t, const mote_shader_function *function,
                  bool in_squares) {
  size_t count = (size_t)function->step_count;
  for (int i = 0; i < function->step_count; i++) {
    b->texels[i] = (uint16_t)count;
    count += function->steps[i].op == MOTE_OP_READ ? 4 : 0;
  }
  b->t = t;
  b->function = function;
  b->count = 0;
  b->in_squares = in_squares;
  b->columns = mote_array_reserve(&t->recycler, &t->columns, count * LANES, sizeof(float));
  return b->columns;
}

static float surface_input(const mote_projector *lens, const mote_corner *at, uint32_t input) {
  switch (input) {
  case MOTE_SURFACE_U: return at->u;
  case MOTE_SURFACE_V: return at->v;
  case MOTE_SURFACE_WORLD_X: return at->world.x;
  case MOTE_SURFACE_WORLD_Y: return at->world.y;
  case MOTE_SURFACE_WORLD_Z: return at->world.z;
  case MOTE_SURFACE_FRESNEL: {
    float facing = mote_v3_dot(at->normal, mote_projector_toward_eye(lens, at->world));
    return 1 - mote_minf(fabsf(facing) / mote_maxf(mote_v3_length(at->normal), 1e-10f), 1);
  }
  case MOTE_SURFACE_GAP: return 1e9f;
  default: {
    mote_vec3 pixel = mote_projector_pixel(lens, mote_projector_clip(lens, at->world));
    return input == MOTE_SURFACE_SCREEN_X ? 0.5f + (pixel.x - lens->width / 2) / lens->height
                                          : pixel.y / lens->height;
  }
  }
}

static float without_jumps(float change, float jump) {
  return jump == 0 ? change : change - jump * floorf(change / jump + 0.5f);
}

/* Half a cell's worth of blur keeps a pattern that is finer than the grid from shimmering. */
static int level_of_square(const mote_atlas *atlas, const float *u, const float *v, float jump) {
  const float right[2] = {0.7f * without_jumps(u[1] - u[0], jump), 0.7f * (v[1] - v[0])};
  const float down[2] = {0.7f * without_jumps(u[2] - u[0], jump), 0.7f * (v[2] - v[0])};
  return mote_atlas_level(atlas, right, down);
}

static float jump_of(const block *b, const mote_step *read, int lane) {
  return read->args[2].kind == MOTE_OPERAND_SLOT ? column(b, read->args[2].index)[lane] : 0;
}

static void read_texture(const block *b, int index) {
  const mote_brush *brush = &b->t->brush;
  const mote_step *step = &b->function->steps[index];
  const mote_atlas *atlas = brush->textures[step->index & MOTE_READ_TEXTURE];
  const float *u = column(b, step->args[0].index), *v = column(b, step->args[1].index);
  float *out = column(b, b->texels[index]);
  bool is_renderers = b->in_squares && index == brush->read;
  bool white = atlas->is_blank || (is_renderers && brush->ignores_texel);
  int level = 0, frame = step->index & MOTE_READ_FRAME ? brush->frames[0] : 0;
  for (int i = 0; i < b->count; i++) {
    float texel[4] = {1, 1, 1, 1}, next[4];
    if (!white) {
      if (b->in_squares && i % 4 == 0) {
        level = level_of_square(atlas, u + i, v + i, jump_of(b, step, i));
      }
      mote_atlas_read(atlas, level, frame, u[i], v[i], texel);
    }
    if (!white && step->index & MOTE_READ_BLENDED) {
      mote_atlas_read(atlas, level, brush->frames[1], u[i], v[i], next);
      for (int c = 0; c < 4; c++) {
        texel[c] = mote_mixf(texel[c], next[c], brush->frame_mix);
      }
    }
    for (int c = 0; c < 4; c++) {
      out[c * LANES + i] = mote_maxf(texel[c], is_renderers ? LEAST_TEXEL : 0);
    }
  }
}

static void find_widths(const block *b, const float *x, float *out) {
  for (int i = 0; i < b->count; i++) {
    float right = b->in_squares ? x[i] - x[i ^ 1] : 0, down = b->in_squares ? x[i] - x[i ^ 2] : 0;
    out[i] = sqrtf(right * right + down * down);
  }
}

static void fill(const block *b, float value, float *out) {
  for (int i = 0; i < b->count; i += 8) {
    for (int lane = 0; lane < 8; lane++) {
      out[i + lane] = value;
    }
  }
}

static void run_step(const block *b, int index) {
  const mote_brush *brush = &b->t->brush;
  const mote_step *step = &b->function->steps[index];
  float *out = column(b, (size_t)index);
  switch (step->op) {
  case MOTE_OP_CONSTANT: fill(b, (float)step->constant, out); break;
  case MOTE_OP_NUMBER: fill(b, brush->material->numbers[step->index], out); break;
  case MOTE_OP_VALUE: {
    float from = brush->values[0][step->index], to = brush->values[1][step->index];
    fill(b, from, out);
    for (int i = 0; from != to && i < b->count; i++) {
      out[i] = mote_mixf(from, to, b->corners[i]->along);
    }
    break;
  }
  case MOTE_OP_SURFACE:
    for (int i = 0; i < b->count; i++) {
      out[i] = surface_input(&b->t->lens, b->corners[i], step->index);
    }
    break;
  case MOTE_OP_READ: read_texture(b, index); break;
  case MOTE_OP_CHANNEL:
    memcpy(out, column(b, b->texels[step->args[0].index] + step->index),
           (size_t)b->count * sizeof *out);
    break;
  case MOTE_OP_WIDTH: find_widths(b, column(b, step->args[0].index), out); break;
  default: b->t->world->kernels->operate(step, b->columns, LANES, b->count, out);
  }
}

/* The kernels work in whole vectors, so the last corner is repeated to fill one. */
static void run(block *b) {
  int count = b->count;
  for (; b->count % 8; b->count++) {
    b->corners[b->count] = b->corners[count - 1];
  }
  for (int i = 0; i < b->function->step_count; i++) {
    run_step(b, i);
  }
  b->count = count;
}

static float result(const block *b, int part, int lane) {
  float x = column(b, b->function->results[part])[lane];
  return fabsf(x) < 1e30f ? x : 0;
}

static void move_corners(mote_triangles *t, const mote_shader_function *function,
                         mote_corner *corners, size_t count) {
  block b;
  for (size_t first = 0; first < count && (first || begin(&b, t, function, false));
       first += LANES) {
    for (b.count = 0; b.count < LANES && first + (size_t)b.count < count; b.count++) {
      b.corners[b.count] = &corners[first + (size_t)b.count];
    }
    run(&b);
    for (int i = 0; i < b.count; i++) {
      mote_corner *corner = &corners[first + (size_t)i];
      corner->world = function->result_count == 1
                          ? mote_v3_along(corner->world, corner->normal, result(&b, 0, i))
                          : mote_v3(result(&b, 0, i), result(&b, 1, i), result(&b, 2, i));
    }
  }
}

void mote_shade_shape(mote_triangles *t, mote_corner *corners, size_t count) {
  move_corners(t, &t->brush.code->shape, corners, count);
}

void mote_shade_displacement(mote_triangles *t, mote_corner *corners, size_t count) {
  move_corners(t, &t->brush.code->displace, corners, count);
}

/* What the material makes of a corner. It is kept apart until all the neighbours have been read. */
typedef struct shade {
  float factors[4], u, v;
} shade;

static shade shade_of(const block *b, int lane) {
  const mote_brush *brush = &b->t->brush;
  shade s = {.u = 0.5f, .v = 0.5f};
  for (int c = 0; c < 4; c++) {
    s.factors[c] = mote_clampf(result(b, c, lane), 0, c < 3 ? 4096.0f : 1.0f);
  }
  float erosion = brush->needs_grid ? b->corners[lane]->erosion : 0;
  float alpha = mote_maxf(s.factors[3], 1e-4f);
  float left = mote_maxf(alpha - erosion, 0) / mote_maxf(alpha * (1 - erosion), 1e-9f);
  for (int c = 0; c < 4; c++) {
    s.factors[c] *= left;
  }
  if (brush->read >= 0) {
    const mote_step *read = &b->function->steps[brush->read];
    for (int c = 0; c < 4; c++) {
      s.factors[c] /= column(b, (size_t)b->texels[brush->read] + (size_t)c)[lane];
    }
    s.u = mote_clampf(column(b, read->args[0].index)[lane], -1e6f, 1e6f);
    s.v = mote_clampf(column(b, read->args[1].index)[lane], -1e6f, 1e6f);
  }
  return s;
}

static void shade_block(block *b, mote_triangles *t, const mote_corner *first, shade *shades) {
  run(b);
  for (int i = 0; i < b->count; i++) {
    shades[b->corners[i] - first] = shade_of(b, i);
  }
  if (t->brush.read >= 0) {
    t->brush.jump = jump_of(b, &b->function->steps[t->brush.read], 0);
  }
  b->count = 0;
}

bool mote_shade_patch(mote_triangles *t, const mote_patch *patch) {
  ptrdiff_t line = patch->columns + 1;
  size_t count = (size_t)line * ((size_t)patch->rows + 1);
  shade *shades = mote_array_reserve(&t->recycler, &t->shaded, count, sizeof *shades);
  block b;
  if (!shades || !begin(&b, t, &t->brush.code->pixel, true)) {
    return false;
  }
  for (int row = 0; row <= patch->rows; row += 2) {
    for (int at = 0; at <= patch->columns; at += 2) {
      /* An odd one out shares a square with the one before it. */
      const mote_corner *square =
          patch->corners + (row - (row == patch->rows)) * line + (at - (at == patch->columns));
      if (b.count == LANES) {
        shade_block(&b, t, patch->corners, shades);
      }
      for (int i = 0; i < 4; i++) {
        b.corners[b.count++] = square + (i >> 1) * line + (i & 1);
      }
    }
  }
  shade_block(&b, t, patch->corners, shades);
  for (size_t i = 0; i < count; i++) {
    mote_corner *corner = &patch->corners[i];
    for (int c = 0; c < 4; c++) {
      corner->color[c] *= shades[i].factors[c];
    }
    corner->u = shades[i].u;
    corner->v = shades[i].v;
    corner->erosion = t->brush.needs_grid ? 0 : corner->erosion;
  }
  return true;
}

#include "effect/load/read.h"
#include "sim/shapes/pieces.h"

enum { IMAGE_CELLS = 512 };

typedef struct image_shape {
  mote_value3 size;
  mote_image_ref file;
} image_shape;

static const mote_field rows[] = {
    {MOTE_SHAPE_ROW(image_shape, file, IMAGE), .flags = MOTE_FIELD_REQUIRED,
     .example = "\"builtin:ring\"", .help = "The image. More opaque pixels get more particles."},
    {MOTE_SHAPE_ROW(image_shape, size, VECTOR), MOTE_AT_BIRTH, MOTE_LENGTH, .initial = {1, 1, 0},
     .flags = MOTE_FIELD_LONE | MOTE_FIELD_PAIR, .default_note = "1 wide", .example = "[2, 1]",
     .help = "The image's width and height. One number is the width, and keeps the proportions."},
    {MOTE_COLORS_ROW},
};

/* One number for an image's size is its width. */
static void keep_proportions(mote_loader *loader, const mote_item *item, image_shape *own) {
  const mote_image *image = own->file.image;
  const mote_item *size = mote_item_get(item, "size");
  mote_expr_builder *builder = &loader->builder;
  mote_reading reading = mote_reading_of(loader, &rows[1]);
  mote_parts parts = {{mote_expr_constant(builder, 1)}};
  own->size.part[2] = (mote_value){0};
  if (size && (size->kind == MOTE_ITEM_LIST || mote_read_param_name(&reading, size, 3, &parts) ||
               !mote_read_xyz(&reading, size, mote_hash_text(loader->salt, "size"), &parts))) {
    return;
  }
  const mote_expr *ratio = mote_expr_constant(builder, (double)image->height / image->width);
  mote_compile_value(&reading, item, mote_expr_mul(builder, parts.part[0], ratio),
                     &own->size.part[1]);
}

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  image_shape *own = (void *)((mote_shape *)object)->own;
  const mote_item *file = mote_item_get(item, "file");
  if (file && !loader->options.load_image) {
    mote_report_missing_hook(loader, file, "load_image");
  }
  if (own->file.image) {
    keep_proportions(loader, item, own);
  }
}

static float cell_coverage(const mote_image *image, const mote_shape_pieces *table, int x, int y) {
  if (x < 0 || y < 0 || x >= table->columns || y >= table->rows) {
    return 0;
  }
  size_t row = (size_t)((2 * y + 1) * image->height / (2 * table->rows));
  size_t column = (size_t)((2 * x + 1) * image->width / (2 * table->columns));
  const uint8_t *pixel = image->pixels + 4 * (row * (size_t)image->width + column);
  float brightness = mote_maxf(pixel[0], mote_maxf(pixel[1], pixel[2]));
  return (image->has_alpha ? (float)pixel[3] : brightness) / 255;
}

static float cell_outline(const mote_image *image, const mote_shape_pieces *table, int x, int y) {
  float across =
      mote_minf(cell_coverage(image, table, x - 1, y), cell_coverage(image, table, x + 1, y));
  float down =
      mote_minf(cell_coverage(image, table, x, y - 1), cell_coverage(image, table, x, y + 1));
  return cell_coverage(image, table, x, y) >= 0.5f && mote_minf(across, down) < 0.5f ? 1.0f : 0.0f;
}

static bool list_pieces(mote_recycler *recycler, const mote_shape *shape,
                        mote_shape_pieces *table) {
  const image_shape *own = (const void *)shape->own;
  const mote_image *image = own->file.image;
  if (!image) {
    return true;
  }
  table->columns = image->width < IMAGE_CELLS ? image->width : IMAGE_CELLS;
  table->rows = image->height < IMAGE_CELLS ? image->height : IMAGE_CELLS;
  for (int cell = 0; cell < table->columns * table->rows; cell++) {
    float weight = (shape->surface ? cell_outline : cell_coverage)(
        image, table, cell % table->columns, cell / table->columns);
    if (weight > 0 &&
        !mote_add_piece(recycler, &table->pieces,
                        (mote_shape_piece){.cumulative = weight, .item = (uint32_t)cell})) {
      return false;
    }
  }
  mote_accumulate_pieces(table);
  return true;
}

static inline mote_shape_sample on_image(const mote_shape_birth *birth, const mote_shape_pick *p) {
  const image_shape *own = birth->own;
  const mote_image *image = own->file.image;
  const mote_shape_pieces *table = &birth->pass->plan->shape;
  if (!table->pieces.count) {
    return (mote_shape_sample){0};
  }
  const float size[2] = {shape_value(birth, &own->size.part[0]),
                         shape_value(birth, &own->size.part[1])};
  mote_vec3 at = in_cell(table, choose_piece(table, p->u)->item, p);
  float width = (float)image->width;
  float height = (float)image->height;
  size_t pixel = (size_t)mote_minf(at.y * height, height - 1) * (size_t)image->width +
                 (size_t)mote_minf(at.x * width, width - 1);
  const uint8_t *rgb = image->pixels + 4 * pixel;
  float tall = size[1] > 0 ? size[1] : size[0] * height / width;
  return (mote_shape_sample){
      .point = {(at.x - 0.5f) * size[0], (0.5f - at.y) * tall, 0},
      .color = {(float)rgb[0] / 255, (float)rgb[1] / 255, (float)rgb[2] / 255},
      .colored = true};
}

static void sample(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, on_image);
}

static void outline(const mote_pen *pen, const mote_emitter *emitter) {
  const image_shape *own = (const void *)emitter->shape.own;
  mote_pen_box(pen, mote_v3(0, 0, 0), mote_pen_vector(pen, &own->size), &own->size);
}

MOTE_SHAPE(image, "The visible pixels of an image, in XY.", MOTE_KEYS(rows), .keys.finish = finish,
           .list_pieces = list_pieces, .kernel = sample, .outline = outline);

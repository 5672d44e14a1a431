#include "effect/load/finish.h"

#include "base/hash.h"
#include "effect/load/read.h"
#include "effect/tables/tables.h"

#include <string.h>

static mote_value constant(double value) { return (mote_value){.constant = value}; }

static mote_reading reading_of(mote_loader *loader, const mote_table *table, const char *key,
                               int type) {
  return mote_reading_of(loader, mote_table_find(table, key, type));
}

static void finish_flipbook(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  const mote_texture *texture = emitter->texture;
  mote_flipbook *flipbook = (mote_flipbook *)emitter->flipbook;
  int cells = texture ? texture->image_count * texture->columns * texture->rows : 1;
  const mote_item *frames = mote_item_get(item, "frames");
  if (texture && flipbook->frames > cells && !mote_item_lost_base(item)) {
    mote_load_error(loader, frames, MOTE_CODE_CONFLICTING_KEYS,
                    "the flipbook has %d frames, but its texture has %d", flipbook->frames, cells);
    mote_load_help(loader, "cut the image into frames with \"texture\": {\"file\": ..., \"grid\": "
                           "[columns, rows]}");
  }
  if (flipbook->frames < 1 || flipbook->frames > cells) {
    flipbook->frames = cells;
  }
  flipbook->has_fps = mote_item_get(item, "fps");
  if (!mote_item_get(item, "loop")) {
    flipbook->loop = flipbook->has_fps;
  }
  const mote_item *start = mote_item_get(item, "start");
  if (mote_item_is_word(start, "random")) {
    mote_expr_builder *builder = &loader->builder;
    mote_reading reading = reading_of(loader, &mote_flipbook_table, "start", -1);
    const mote_expr *draw = mote_expr_random(builder, mote_hash_text(0, "flipbook/start"));
    const mote_expr *count = mote_expr_constant(builder, flipbook->frames);
    mote_compile_value(&reading, start, mote_expr_mul(builder, draw, count), &flipbook->start);
  }
}

static void finish_look(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  if (!mote_item_get(item, "texture") && !mote_item_get(item, "mesh")) {
    emitter->texture = mote_default_texture(loader, mote_node_field("texture", false));
  }
  if (emitter->flipbook) {
    finish_flipbook(loader, mote_item_get(item, "flipbook"), emitter);
  }
  if (!mote_item_get(item, "facing") && !mote_value_is(&emitter->stretch, 0)) {
    emitter->facing = MOTE_FACE_VELOCITY;
  }
  if (!mote_item_get(item, "sort") && emitter->blend != MOTE_BLEND_ALPHA) {
    emitter->sort = MOTE_SORT_NONE;
  }
}

void mote_finish_emitter(mote_loader *loader, const mote_item *item, void *object) {
  mote_emitter *emitter = object;
  if (!mote_item_get(item, "release_rate") &&
      (mote_item_get(item, "bursts") || mote_item_get(item, "release_per_meter"))) {
    emitter->release_rate = constant(0);
  }
  if (mote_item_is_word(mote_item_get(item, "lifetime"), "forever")) {
    emitter->lifetime = constant(INFINITY);
  }
  emitter->outward = mote_item_is_word(mote_item_get(item, "direction"), "outward");
  emitter->has_drag = mote_item_get(item, "drag");
  const mote_item *axis = mote_item_get(item, "spin_axis");
  if (axis) {
    emitter->spin_kind = mote_item_is_word(axis, "random") ? MOTE_SPIN_RANDOM : MOTE_SPIN_VECTOR;
  }
  finish_look(loader, item, emitter);
}

static void read_points(mote_loader *loader, const mote_item *list, mote_shape *shape) {
  mote_reading reading = reading_of(loader, &mote_shape_table, "points", MOTE_SHAPE_LINE);
  if (list->kind != MOTE_ITEM_LIST || list->count < 2 ||
      list->children[0]->kind == MOTE_ITEM_NUMBER) {
    mote_report_wrong_type(&reading, list, "a list of two or more vectors");
    return;
  }
  mote_value3 *points = MOTE_ARENA_NEW(&loader->effect->arena, mote_value3, (size_t)list->count);
  for (int i = 0; points && i < list->count; i++) {
    mote_parts parts = {0};
    bool read = mote_read_xyz(&reading, list->children[i], 0, &parts);
    for (int axis = 0; axis < 3 && (read || !mote_report_error_count(loader->report)); axis++) {
      mote_compile_value(&reading, list->children[i], parts.part[axis], &points[i].part[axis]);
    }
  }
  shape->points = points;
  shape->point_count = list->count;
}

/* One number for an image's size is its width. */
static void keep_proportions(mote_loader *loader, const mote_item *item, mote_shape *shape) {
  const mote_image *image = shape->image.image;
  const mote_item *size = mote_item_get(item, "size");
  mote_expr_builder *builder = &loader->builder;
  mote_reading reading = reading_of(loader, &mote_shape_table, "size", MOTE_SHAPE_IMAGE);
  mote_parts parts = {{mote_expr_constant(builder, 1)}};
  shape->size.part[2] = constant(0);
  if (size && (size->kind == MOTE_ITEM_LIST || mote_read_param_name(&reading, size, 3, &parts) ||
               !mote_read_xyz(&reading, size, mote_hash_text(loader->salt, "size"), &parts))) {
    return;
  }
  const mote_expr *ratio = mote_expr_constant(builder, (double)image->height / image->width);
  mote_compile_value(&reading, item, mote_expr_mul(builder, parts.part[0], ratio),
                     &shape->size.part[1]);
}

static void check_shape_file(mote_loader *loader, const mote_item *file, const mote_shape *shape) {
  bool is_image = shape->type == MOTE_SHAPE_IMAGE;
  if (is_image ? !loader->options.load_image : !loader->options.load_mesh) {
    mote_load_error(loader, file, MOTE_CODE_BAD_ASSET,
                    "this shape needs its file, and the program gave no %s hook",
                    is_image ? "load_image" : "load_mesh");
  } else if (shape->mesh.mesh && shape->mesh.mesh->index_count < 3) {
    mote_load_error(loader, file, MOTE_CODE_BAD_ASSET,
                    "the model has no triangles to release from");
  }
}

void mote_finish_shape(mote_loader *loader, const mote_item *item, void *object) {
  mote_shape *shape = object;
  const mote_item *points = mote_item_get(item, "points");
  const mote_item *file = mote_item_get(item, "file");
  const mote_item *inner = mote_item_get(item, "inner_radius");
  if (shape->type == MOTE_SHAPE_LINE && points) {
    read_points(loader, points, shape);
  } else if ((shape->type == MOTE_SHAPE_IMAGE || shape->type == MOTE_SHAPE_MESH) && file) {
    check_shape_file(loader, file, shape);
  }
  if (shape->image.image) {
    keep_proportions(loader, item, shape);
  }
  if (inner && !shape->inner_radius.program && !shape->radius.program &&
      shape->inner_radius.constant > shape->radius.constant) {
    mote_load_error(loader, inner, MOTE_CODE_CONFLICTING_KEYS,
                    "\"inner_radius\" is larger than \"radius\"");
    mote_load_help(loader, "\"radius\" is the outer one, and is 0.5 unless given");
  }
}

void mote_finish_force(mote_loader *loader, const mote_item *item, void *object) {
  mote_force *force = object;
  force->salt = loader->salt;
  if (loader->flat && !mote_item_get(item, "axis")) {
    force->axis = (mote_value3){{constant(0), constant(0), constant(1)}};
  }
}

/* Bits for the letters, or 0 if one is no axis or comes twice. */
static unsigned axis_bits(const char *letters, unsigned bits) {
  for (; letters && *letters; letters++) {
    unsigned bit = *letters >= 'x' && *letters <= 'z' ? 1u << (*letters - 'x') : 0;
    if (!bit || (bits & bit)) {
      return 0;
    }
    bits |= bit;
  }
  return letters ? bits : 0;
}

void mote_finish_bounds(mote_loader *loader, const mote_item *item, void *object) {
  mote_bounds *bounds = object;
  const mote_item *axes = mote_item_get(item, "axes");
  const mote_item *size = mote_item_get(item, "size");
  bool has_depth = !mote_item_is(size, MOTE_ITEM_LIST) || size->count > 2;
  bounds->axes = axis_bits(axes ? axes->text : has_depth ? "xyz" : "xy", 0);
  for (int i = 0; mote_item_is(axes, MOTE_ITEM_LIST) && i < axes->count; i++) {
    bounds->axes = axis_bits(axes->children[i]->text, bounds->axes);
    if (!bounds->axes) {
      break;
    }
  }
  if (!bounds->axes) {
    mote_load_error(loader, axes, MOTE_CODE_UNKNOWN_VALUE,
                    "\"axes\" is one or more of the letters x, y and z");
    mote_load_help(loader, "for example, \"axes\": \"xz\"");
  }
}

void mote_finish_trail(mote_loader *loader, const mote_item *item, void *object) {
  (void)loader;
  ((mote_trail *)object)->has_width = mote_item_get(item, "width");
}

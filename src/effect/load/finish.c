#include "effect/load/finish.h"

#include "base/hash.h"
#include "effect/load/mesh_warnings.h"
#include "effect/load/read.h"
#include "effect/tables/tables.h"

#include <string.h>

static mote_value constant(double value) { return (mote_value){.constant = value}; }

static mote_reading reading_of(mote_loader *loader, const mote_table *table, const char *key,
                               int type) {
  return mote_reading_of(loader, mote_table_find(table, key, type));
}

/* The word "random" stands for an even draw below `count`. */
static void finish_random(mote_loader *loader, const mote_item *flipbook, const char *key,
                          int count, mote_value *value) {
  const mote_item *item = mote_item_get(flipbook, key);
  if (mote_item_is_word(item, "random")) {
    mote_expr_builder *builder = &loader->builder;
    mote_reading reading = reading_of(loader, &mote_flipbook_table, key, -1);
    const mote_expr *draw =
        mote_expr_random(builder, mote_hash_text(mote_hash_text(0, "flipbook/"), key));
    mote_compile_value(&reading, item,
                       mote_expr_mul(builder, draw, mote_expr_constant(builder, count)), value);
  }
}

static void check_row(mote_loader *loader, const mote_item *item, const mote_value *row, int rows) {
  if (!row->program && row->constant >= rows) {
    mote_load_error(loader, item, MOTE_CODE_CONFLICTING_KEYS,
                    "the texture has %d row%s, counted from 0, so there is no row %g", rows,
                    rows == 1 ? "" : "s", floor(row->constant));
    mote_load_help(loader, "cut the image into frames with \"texture\": {\"file\": ..., \"grid\": "
                           "[columns, rows]}");
  }
}

static void finish_flipbook(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  const mote_texture *texture = emitter->texture;
  mote_flipbook *flipbook = (mote_flipbook *)emitter->flipbook;
  const mote_item *row = mote_item_get(item, "row");
  int rows = texture ? texture->image_count * texture->rows : 1;
  int cells = (texture ? texture->columns : 1) * (row ? 1 : rows);
  flipbook->has_row = row;
  if (row && texture && !mote_item_lost_base(item)) {
    check_row(loader, row, &flipbook->row, rows);
  }
  const mote_item *frames = mote_item_get(item, "frames");
  if (texture && flipbook->frames > cells && !mote_item_lost_base(item)) {
    mote_load_error(loader, frames, MOTE_CODE_CONFLICTING_KEYS,
                    "the flipbook has %d frames, but %sits texture has %d", flipbook->frames,
                    row ? "a row of " : "", cells);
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
  finish_random(loader, item, "start", flipbook->frames, &flipbook->start);
  finish_random(loader, item, "row", rows, &flipbook->row);
}

static void finish_beam(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  mote_beam *beam = (mote_beam *)emitter->beam;
  const mote_item *own = mote_item_get(item, "beam");
  beam->has_width = mote_item_get(own, "width");
  if (mote_item_get(own, "texture")) {
    emitter->texture = beam->texture;
  } else if (!mote_item_get(item, "texture")) {
    emitter->texture =
        mote_default_texture(loader, mote_table_find(&mote_beam_table, "texture", -1));
  }
  if (emitter->ribbon || mote_item_get(item, "mesh")) {
    mote_load_key_error(loader, own, MOTE_CODE_CONFLICTING_KEYS,
                        "\"beam\" and \"%s\" are both drawn in place of the sprite",
                        emitter->ribbon ? "ribbon" : "mesh");
    mote_load_help(loader, "delete one, or give each an emitter of its own");
  }
}

static void finish_look(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  if (emitter->beam) {
    finish_beam(loader, item, emitter);
  } else if (!mote_item_get(item, "texture") && !mote_item_get(item, "mesh")) {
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
  emitter->has_tilt = mote_item_get(item, "tilt");
  const mote_item *axis = mote_item_get(item, "spin_axis");
  if (axis) {
    emitter->spin_kind = mote_item_is_word(axis, "random") ? MOTE_SPIN_RANDOM : MOTE_SPIN_VECTOR;
  }
  finish_look(loader, item, emitter);
  mote_load_surfaces(loader, item, emitter);
  unsigned uses = MOTE_MESH_USE_PARTICLE;
  uses |= emitter->texture ? 0u : MOTE_MESH_USE_COLORS | MOTE_MESH_USE_PARTICLE_IMAGE;
  uses |= mote_value_is(&emitter->lit, 0) ? 0u : MOTE_MESH_USE_LIGHTING;
  mote_report_mesh_warnings(loader, mote_item_get(item, "mesh"), emitter->mesh, uses);
}

void mote_finish_force(mote_loader *loader, const mote_item *item, void *object) {
  mote_force *force = object;
  force->salt = loader->salt;
  mote_value3 *axis = (mote_value3 *)mote_object_values(&mote_force_table, force, "axis");
  if (axis && loader->flat && !mote_item_get(item, "axis")) {
    *axis = (mote_value3){{constant(0), constant(0), constant(1)}};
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

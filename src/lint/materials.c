/* Layers and vars that nothing reads, and keys of a surface that do nothing where they are. */
#include "effect/expr/shader.h"
#include "effect/tables/tables.h"
#include "lint/linter.h"

#include <string.h>

/* Whether it is absent, or spells out this default. */
static bool is_plain(const mote_item *item, double usual) {
  double value = 0;
  return !item || (mote_item_number(item, &value) && value == usual);
}

static mote_entry *report_unused(const mote_linter *linter, mote_code code, const mote_item *item,
                                 const char *what) {
  return mote_item_is_inherited(item) || item->replaced
             ? NULL
             : mote_json_report_key(linter->document->report, code, item->scope->json, item->json,
                                    "nothing uses the %s \"%s\"", what, item->key);
}

static void check_layers(const mote_linter *linter, const mote_drawn *drawn) {
  const mote_item *layers = mote_item_get(drawn->material, "layers");
  for (int i = 1; i < drawn->surface->layer_count; i++) {
    const mote_layer *layer = &drawn->surface->layers[i];
    const mote_item *item = mote_item_get(layers, layer->name);
    const mote_item *strength = mote_item_get(item, "strength");
    if (!layer->is_read) {
      mote_entry_help(report_unused(linter, MOTE_CODE_UNUSED_LAYER, item, "layer"),
                      layer->use == MOTE_USE_WARP
                          ? "a warp shifts the \"texture\" and the layers after it, and there are "
                            "none: move it up"
                          : "name it in an expression or as a dissolve's \"by\", give it another "
                            "\"use\", or delete it");
    } else if (layer->use == MOTE_USE_NONE && !is_plain(strength, 1)) {
      mote_linter_idle(linter, strength, "with \"use\": \"none\"",
                       "multiply the layer's name in the expression that reads it");
    }
  }
}

static void check_vars(const mote_linter *linter, const mote_drawn *drawn) {
  const mote_item *vars = mote_item_get(drawn->material, "vars");
  for (int i = 0, slot = 0; vars && i < vars->count; i++) {
    const mote_item *var = vars->children[i];
    if (var->kind != MOTE_ITEM_NULL && !(drawn->surface->vars_named >> slot++ & 1)) {
      mote_entry_help(report_unused(linter, MOTE_CODE_UNUSED_VAR, var, "var"),
                      "name it in another key, as in \"alpha\": \"%s\", or delete it", var->key);
    }
  }
}

/* A generated mesh starts white, and only some layers give it a pattern. */
static bool is_solid(const mote_drawn *drawn) {
  bool solid = !drawn->texture && mote_item_is(drawn->mesh, MOTE_ITEM_OBJECT);
  for (int i = 1; i < drawn->surface->layer_count; i++) {
    mote_layer_use use = drawn->surface->layers[i].use;
    solid &= use != MOTE_USE_MULTIPLY && use != MOTE_USE_MASK;
  }
  return solid;
}

static void check_dissolve(const mote_linter *linter, const mote_emitter *emitter,
                           const mote_drawn *drawn) {
  const mote_item *dissolve = mote_item_get(drawn->material, "dissolve");
  if (!mote_item_is(dissolve, MOTE_ITEM_OBJECT)) {
    return;
  }
  bool no_edge = is_plain(mote_item_get(dissolve, "edge"), 0);
  if (no_edge) {
    const char *help = "say how wide it is, as in \"edge\": 0.06";
    const mote_item *intensity = mote_item_get(dissolve, "edge_intensity");
    mote_linter_idle(linter, mote_item_get(dissolve, "edge_color"), "without an \"edge\"", help);
    mote_linter_idle(linter, is_plain(intensity, 1) ? NULL : intensity, "without an \"edge\"",
                     help);
  }
  if (!mote_item_get(dissolve, "amount") && mote_value_is(&emitter->lifetime, INFINITY)) {
    mote_linter_idle(linter, dissolve, "without an \"amount\", since the lifetime is \"forever\"",
                     "give a lifetime, or an \"amount\" such as 0.4 or \"age / 2\"");
  } else if (!mote_item_get(dissolve, "by") && is_solid(drawn)) {
    mote_linter_idle(linter, dissolve, "on a mesh with no pattern: all of it goes at once",
                     "add a layer such as \"burn\": {\"file\": \"builtin:noise\", \"use\": "
                     "\"none\"}, and say \"by\": \"burn\"");
  }
}

static bool is_curve_of_life(const mote_item *item) {
  return item->kind == MOTE_ITEM_LIST ? item->count > 1 && item->children[0]->kind == MOTE_ITEM_LIST
                                      : mote_item_get(item, "keys") && !mote_item_get(item, "by");
}

/* Goes through an object's keys for curves of a `life`, or uses of a `progress`, that stays 0. */
static void check_clocks(const mote_linter *linter, uint32_t stopped, const mote_table *table,
                         const mote_item *object) {
  for (int i = 0; mote_item_is(object, MOTE_ITEM_OBJECT) && i < object->count; i++) {
    const mote_item *item = object->children[i];
    const mote_field *field = mote_table_find(table, item->key, -1);
    if (!field || mote_item_is_inherited(item)) {
      continue;
    }
    for (int n = 0; field->kind == MOTE_FIELD_MAP && n < item->count; n++) {
      check_clocks(linter, stopped, field->table, item->children[n]);
    }
    if (field->kind == MOTE_FIELD_OPTIONAL) {
      check_clocks(linter, stopped, field->table, item);
    } else if (field->kind == MOTE_FIELD_RANGE && (stopped & MOTE_READS(MOTE_INPUT_LIFE)) &&
               is_curve_of_life(item)) {
      mote_lint_report_ageless(linter, item);
    } else if (field->kind == MOTE_FIELD_RANGE && (stopped & MOTE_READS(MOTE_INPUT_PROGRESS)) &&
               item->text && strstr(item->text, "progress")) {
      mote_lint_report_progress(linter, item);
    }
  }
}

static void check_surface(const mote_linter *linter, const mote_emitter *emitter,
                          const mote_drawn *drawn) {
  const mote_material *material = &drawn->surface->material;
  check_layers(linter, drawn);
  check_vars(linter, drawn);
  check_dissolve(linter, emitter, drawn);
  const mote_item *displace = mote_item_get(drawn->material, "displace");
  if (material->kind != MOTE_BATCH_MESHES && !is_plain(displace, 0)) {
    mote_linter_idle(linter, displace, "without a \"mesh\"",
                     "it moves a mesh's vertices; to ripple a picture, add a layer with \"use\": "
                     "\"warp\"");
  }
  const mote_item *rim = mote_item_get(drawn->material, "rim");
  if (!is_plain(mote_item_get(rim, "intensity"), 1) &&
      is_plain(mote_item_get(rim, "intensity"), 0)) {
    mote_linter_idle(linter, mote_item_get(rim, "color"), "with an \"intensity\" of 0",
                     "raise the rim's \"intensity\", or delete its \"color\"");
  }
  uint32_t stopped =
      (mote_value_is(&emitter->lifetime, INFINITY) ? MOTE_READS(MOTE_INPUT_LIFE) : 0) |
      (mote_value_is(&emitter->duration, INFINITY) ? MOTE_READS(MOTE_INPUT_PROGRESS) : 0);
  stopped &= mote_shader_code_of(material->shader)->value_reads;
  check_clocks(linter, stopped, &mote_texture_table, drawn->texture);
  check_clocks(linter, stopped, &mote_material_table, drawn->material);
  check_clocks(linter, stopped, &mote_mesh_table, drawn->mesh);
}

void mote_lint_materials(const mote_linter *linter) {
  for (int i = 0; i < linter->effect->emitter_count; i++) {
    const mote_emitter *emitter = &linter->effect->emitters[i];
    mote_drawn drawn[MOTE_MOST_DRAWN];
    for (int n = mote_linter_drawn(linter, emitter, drawn); n-- > 0;) {
      if (drawn[n].surface->material.shader) {
        check_surface(linter, emitter, &drawn[n]);
      }
    }
  }
}

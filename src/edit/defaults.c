#include "edit/defaults.h"

#include "base/number.h"
#include "edit/values.h"
#include "effect/stage_def.h"
#include "effect/tables/tables.h"

#include <stdlib.h>
#include <string.h>

typedef struct query {
  mote_arena *arena;
  const mote_key_place *place;
  const mote_field *field;
} query;

/* Whether the key is this one, of the node or of any object in it. */
static bool is(const query *q, const char *key) {
  const char *rest = q->place->rest;
  size_t before = strlen(rest) - strlen(key);
  return mote_ends_with(rest, key) && (before == 0 || rest[before - 1] == '/');
}

static const char *number(const query *q, double value) {
  return mote_keep_format(q->arena, "%s", mote_number_double(value).text);
}

static const char *word(const query *q, unsigned choice) {
  return mote_quoted(q->arena, q->field->choices[choice].name);
}

static const char *of_texture(const query *q) {
  const mote_texture *texture = mote_key_place_texture(q->place);
  if (is(q, "grid")) {
    return texture ? mote_keep_format(q->arena, "[%d, %d]", texture->columns, texture->rows) : NULL;
  }
  const mote_layer *layer = mote_key_place_layer(q->place);
  if (!layer) {
    return NULL;
  }
  const mote_wrap *wrap = layer->sampler.wrap;
  return wrap[0] == wrap[1]
             ? word(q, wrap[0])
             : mote_keep_format(q->arena, "[%s, %s]", word(q, wrap[0]), word(q, wrap[1]));
}

/* Each type has its own number of segments, which shows in the mesh that was made. */
static const char *of_mesh(const query *q, const mote_mesh *mesh) {
  if (is(q, "segments") && mesh) {
    size_t columns = (size_t)lroundf(1 / mesh->vertices[1].u);
    return mote_keep_format(q->arena, "[%zu, %zu]", columns, mesh->index_count / 6 / columns);
  }
  return is(q, "x") ? "\"u - 0.5\"" : is(q, "y") ? "\"0.5 - v\"" : NULL;
}

static const char *of_emitter(const query *q, const mote_emitter *emitter) {
  const mote_flipbook *flipbook = emitter->flipbook;
  if (is(q, "release_rate")) {
    return number(q, emitter->release_rate.constant);
  }
  if (is(q, "facing") || is(q, "sort")) {
    return word(q, is(q, "sort") ? (unsigned)emitter->sort : (unsigned)emitter->facing);
  }
  if (is(q, "flipbook/frames") && flipbook) {
    return number(q, flipbook->frames);
  }
  if (is(q, "flipbook/loop") && flipbook) {
    return flipbook->loop ? "true" : "false";
  }
  if (is(q, "dissolve/amount")) {
    return "\"life\"";
  }
  if (is(q, "material/sides")) {
    bool front = q->place->surface->material.sides == MOTE_SIDES_FRONT;
    return front ? "\"front\"" : "\"both\"";
  }
  if (is(q, "grid") || is(q, "wrap")) {
    return of_texture(q);
  }
  return mote_starts_with(q->place->rest, "mesh/") ? of_mesh(q, emitter->mesh.mesh) : NULL;
}

static const char *of_force_axis(const query *q) {
  const mote_document *document = q->place->document;
  long index = strtol(q->place->rest + strlen("forces/"), NULL, 10);
  for (int i = 0; i < document->effect->node_count; i++) {
    const mote_node *node = &document->effect->nodes[i];
    const mote_value *axis =
        document->node_items[i] == q->place->node && index < node->force_count
            ? mote_object_values(&mote_force_table, &node->forces[index], "axis")
            : NULL;
    if (axis) {
      mote_text text = {0};
      mote_print_numbers(&text, (double[]){axis[0].constant, axis[1].constant, axis[2].constant},
                         3);
      return mote_keep(q->arena, &text);
    }
  }
  return NULL;
}

static const char *of_stage(const query *q, const mote_stage_def *stage) {
  if (is(q, "bloom/threshold")) {
    return stage->hdr ? "1" : "0.7";
  }
  if (is(q, "fog/mode") && stage->fog) {
    return word(q, stage->fog->mode);
  }
  if (is(q, "background/color")) {
    return stage->background && stage->background->image.path ? "\"#ffffff\"" : "\"#26282e\"";
  }
  if (is(q, "ground/color")) {
    return stage->ground && stage->ground->texture.path ? "\"#ffffff\"" : "\"#38383b\"";
  }
  return NULL;
}

const char *mote_default_at(mote_arena *arena, const mote_key_place *place,
                            const mote_field *field) {
  const mote_effect *effect = place->document->effect;
  query q = {arena, place, field};
  if (!effect || !field->default_note) {
    return NULL;
  }
  if (mote_starts_with(place->path, "stage/")) {
    return of_stage(&q, effect->stage);
  }
  if (strcmp(place->path, "name") == 0) {
    return mote_quoted(arena, effect->name);
  }
  if (mote_starts_with(place->rest, "forces/")) {
    return is(&q, "axis") ? of_force_axis(&q) : NULL;
  }
  return place->emitter ? of_emitter(&q, place->emitter) : NULL;
}

/* Keys that do nothing without another. One that spells out its default is never reported. */
#include "lint/linter.h"

#include "effect/fields.h"
#include "effect/stage_def.h"
#include "sim/descriptors.h"

#include <stdio.h>

typedef struct subject {
  const mote_linter *linter;
  int node;
} subject;

static void check(subject at, const char *path, bool idle, const char *cause, const char *help) {
  if (idle) {
    mote_linter_idle(at.linter, mote_linter_own(at.linter, at.node, path), cause, help);
  }
}

void mote_lint_report_ageless(const mote_linter *linter, const mote_item *item) {
  mote_linter_idle(
      linter, item, "past its first value, since the lifetime is \"forever\"",
      "give a lifetime, or use an expression of age, as in \"curve(age, 0, 0, 1, 1)\"");
}

void mote_lint_report_progress(const mote_linter *linter, const mote_item *item) {
  mote_entry *entry =
      mote_linter_report(linter, MOTE_CODE_NO_EFFECT, item,
                         "`progress` has no effect without a \"duration\": it stays 0");
  mote_entry_help(entry,
                  "add a \"duration\"; a particle's own 0 to 1 is `life`, in the _over_life keys");
}

static void check_in_list(subject at, const char *list, int index, const char *key, bool idle,
                          const char *cause, const char *help) {
  if (idle) {
    char path[64];
    snprintf(path, sizeof path, "%s/%d/%s", list, index, key);
    check(at, path, true, cause, help);
  }
}

static void check_release(subject at, const mote_emitter *emitter) {
  check(at, "loop", emitter->loop && mote_value_is(&emitter->duration, INFINITY),
        "without a \"duration\"", "say how long one loop is, as in \"duration\": 2");
  check(at, "loop_delay", !emitter->loop && !mote_value_is(&emitter->loop_delay, 0),
        "without \"loop\"", "add \"loop\": true; the wait before the start is \"delay\"");
  check(at, "when_full",
        emitter->when_full != MOTE_FULL_SKIP && mote_value_is(&emitter->max_particles, INFINITY),
        "without \"max_particles\"", "add \"max_particles\", or delete it");
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    check_in_list(at, "bursts", i, "times",
                  mote_value_is(&burst->every, 0) && !mote_value_is(&burst->times, 1),
                  "without \"every\"", "say how far apart the repeats are, as in \"every\": 0.5");
    bool late = !burst->time.program && !emitter->duration.program &&
                burst->time.constant > emitter->duration.constant;
    check_in_list(at, "bursts", i, "time", late, "past the \"duration\": this burst never happens",
                  "make it earlier, or the \"duration\" longer");
  }
}

static void check_birth(subject at, const mote_emitter *emitter) {
  const mote_value *direction = emitter->direction.part;
  bool still = mote_value_is(&emitter->speed, 0);
  bool up = !emitter->outward && mote_value_is(&direction[0], 0) &&
            mote_value_is(&direction[1], 1) && mote_value_is(&direction[2], 0);
  check(at, "spread", still && !mote_value_is(&emitter->spread, 0), "without a \"speed\"",
        "add a \"speed\"; to scatter a \"velocity\", use \"variance\"");
  check(at, "direction", still && !up, "without a \"speed\"", "add one, as in \"speed\": 2");
  check(at, "spin_axis",
        emitter->spin_kind == MOTE_SPIN_VECTOR && mote_value_is(&emitter->spin, 0) &&
            mote_value_is(&emitter->angle, 0) && mote_value_is(&emitter->angle_over_life, 0),
        "without a \"spin\" or \"angle\"", "add one, as in \"spin\": [-180, 180]");
  check(at, "shape/even",
        emitter->shape.even && !emitter->burst_count && !emitter->is_event_target &&
            mote_value_is(&emitter->min_particles, 0),
        "without \"bursts\"", "it spaces the particles of each burst; release them in \"bursts\"");
}

static void check_life(subject at, const mote_emitter *emitter) {
  const struct {
    const char *key;
    uint32_t reads;
  } curves[] = {{"size_over_life", emitter->size_over_life.reads},
                {"aspect_over_life", emitter->aspect_over_life.reads},
                {"thickness_over_life", emitter->thickness_over_life.reads},
                {"alpha_over_life", emitter->alpha_over_life.reads},
                {"intensity_over_life", emitter->intensity_over_life.reads},
                {"speed_over_life", emitter->speed_over_life.reads},
                {"angle_over_life", emitter->angle_over_life.reads},
                {"erosion_over_life", emitter->erosion_over_life.reads},
                {"color_over_life", emitter->color_over_life.part[0].reads |
                                        emitter->color_over_life.part[1].reads |
                                        emitter->color_over_life.part[2].reads |
                                        emitter->color_over_life.part[3].reads}};
  for (size_t i = 0; i < MOTE_COUNT_OF(curves); i++) {
    if (mote_value_is(&emitter->lifetime, INFINITY) &&
        curves[i].reads == MOTE_READS(MOTE_INPUT_LIFE)) {
      mote_lint_report_ageless(at.linter, mote_linter_own(at.linter, at.node, curves[i].key));
    }
  }
}

static void check_place(subject at, const mote_emitter *emitter) {
  bool only_events = emitter->is_event_target && !mote_lint_releases(emitter);
  const mote_node *node = &at.linter->effect->nodes[at.node];
  bool frames_more = node->force_count || node->collider_count || emitter->bounds ||
                     emitter->space == MOTE_SPACE_LOCAL;
  check(at, "position", only_events && !frames_more && !mote_value3_is(&node->position, 0),
        "on an emitter that only events release",
        "its particles start where the event is; shift them with \"offset\"");
}

static void check_look(subject at, const mote_emitter *emitter) {
  check(at, "additive_over_life",
        emitter->blend != MOTE_BLEND_ALPHA && !mote_value_is(&emitter->additive_over_life, 0) &&
            !mote_value_is(&emitter->additive_over_life, 1),
        "with this \"blend\"", "it slides from alpha to additive, so use \"blend\": \"alpha\"");
  check(at, "stretch",
        emitter->facing != MOTE_FACE_VELOCITY && !mote_value_is(&emitter->stretch, 0),
        "with this \"facing\"", "use \"facing\": \"velocity\"");
  bool solid = emitter->surface.material.kind == MOTE_BATCH_MESHES;
  const char *help = "it scales a mesh along Z; a sprite or a strip is flat";
  check(at, "thickness", !solid && !mote_value_is(&emitter->thickness, 1), "without a \"mesh\"",
        help);
  check(at, "thickness_over_life", !solid && !mote_value_is(&emitter->thickness_over_life, 1),
        "without a \"mesh\"", help);
  const mote_texture *texture = emitter->texture;
  check(at, "flipbook/row",
        emitter->flipbook && emitter->flipbook->has_row &&
            !mote_value_is(&emitter->flipbook->row, 0) && texture &&
            texture->rows * texture->image_count == 1 && texture->columns > 1,
        "on a texture with one row", "a \"grid\" is [columns, rows]");
  check(at, "ribbon/per_parent",
        emitter->ribbon && emitter->ribbon->per_parent && !emitter->is_event_target,
        "on an emitter that no event releases",
        "name it in another's event, as in \"while_alive\": [{\"emit\": ...}]");
  check(at, "stretch", emitter->has_tilt && !solid && !mote_value_is(&emitter->stretch, 0),
        "with \"tilt\"", "a tilted sprite is a sheet in the world; lengthen it with \"aspect\"");
}

static void check_beam(subject at, const mote_emitter *emitter) {
  const mote_beam *beam = emitter->beam;
  check(at, "flipbook", emitter->flipbook, "on a beam",
        "a beam shows its texture's first frame; move the picture with \"scroll\"");
  bool by_default = emitter->sort == MOTE_SORT_DEPTH && emitter->blend == MOTE_BLEND_ALPHA;
  check(at, "sort",
        emitter->sort != MOTE_SORT_NONE && emitter->sort != MOTE_SORT_NEWEST_ON_TOP && !by_default,
        "on a beam", "beams are drawn in order of birth");
  static const char *const looks[][2] = {{"texture", "beam/texture"},
                                         {"material", "beam/material"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(looks); i++) {
    check(at, looks[i][0], mote_document_find(at.linter->document, at.node, looks[i][1]),
          "since the \"beam\" has its own", "delete one of the two");
  }
  check(at, "beam/jitter_rate",
        mote_value_is(&beam->jitter, 0) && !mote_value_is(&beam->jitter_rate, 15) &&
            !mote_value_is(&beam->jitter_rate, 0),
        "without \"jitter\"", "say how far it strays, as in \"jitter\": 0.3");
  const char *help = "the ends stay put, so give it more \"points\"";
  check(at, "beam/jitter", beam->points == 2 && !mote_value_is(&beam->jitter, 0), "with 2 points",
        help);
  check(at, "beam/sag", beam->points == 2 && !mote_value_is(&beam->sag, 0), "with 2 points", help);
}

/* Whether it holds a chance between never and always. */
static bool is_uncertain(const mote_item *item) {
  double chance = 0;
  bool found = item && mote_item_number(item, &chance) && chance > 0 && chance < 1;
  for (int i = 0; item && i < item->count; i++) {
    found |= is_uncertain(item->children[i]);
  }
  return found;
}

static void check_strip(subject at, const mote_emitter *emitter) {
  const struct {
    const char *key;
    bool plain;
  } keys[] = {{"aspect", mote_value_is(&emitter->aspect, 1)},
              {"mesh", false},
              {"tilt", !emitter->has_tilt},
              {"angle", mote_value_is(&emitter->angle, 0)},
              {"spin", mote_value_is(&emitter->spin, 0)},
              {"pivot", mote_value3_is(&emitter->pivot, 0)},
              {"stretch", mote_value_is(&emitter->stretch, 0)}};
  for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
    check(at, keys[i].key, emitter->ribbon && !keys[i].plain, "on a ribbon",
          "a ribbon is drawn in place of the sprites, as wide as each particle's \"size\"");
    check(at, keys[i].key, emitter->beam && !keys[i].plain, "on a beam",
          "a beam is drawn in place of the sprite, between its \"from\" and \"to\"");
  }
  check(at, "flip", emitter->ribbon && is_uncertain(mote_linter_own(at.linter, at.node, "flip")),
        "on a ribbon unless it is 1",
        "a ribbon is one picture: mirror all of it with [1, 0] or [0, 1]");
  if (emitter->beam) {
    check_beam(at, emitter);
  }
}

/* `progress` is always 0 on an endless emitter. It is easily taken for `life`. */
static void check_progress(subject at, const mote_emitter *emitter) {
  if (!mote_value_is(&emitter->duration, INFINITY)) {
    return;
  }
  for (size_t i = 0; i < mote_emitter_table.field_count; i++) {
    const mote_field *field = &mote_emitter_table.fields[i];
    if (field->kind > MOTE_FIELD_GRADIENT || (field->flags & MOTE_FIELD_UNSTORED)) {
      continue;
    }
    const mote_value *parts = (const mote_value *)((const char *)emitter + field->offset);
    uint32_t reads = 0;
    for (int part = 0; part < mote_field_part_count(field); part++) {
      reads |= parts[part].reads;
    }
    const mote_item *item = reads & MOTE_READS(MOTE_INPUT_PROGRESS)
                                ? mote_linter_own(at.linter, at.node, field->key)
                                : NULL;
    if (item) {
      mote_lint_report_progress(at.linter, item);
    }
  }
}

static void check_motion(subject at, const mote_emitter *emitter) {
  const mote_effect *effect = at.linter->effect;
  check(at, "wind",
        emitter->has_drag && mote_value_is(&emitter->drag, 0) &&
            !mote_value3_is(&effect->nodes[at.node].wind, 0),
        "with a \"drag\" of 0", "raise \"drag\", or delete it so that the wind just pushes");
  check(at, "on_collision",
        emitter->reactions[MOTE_ON_COLLISION].count && !mote_lint_meets_colliders(effect, at.node),
        "without \"colliders\"", "add one, as in \"colliders\": [{\"type\": \"plane\"}]");
}

static void check_forces(subject at, const mote_node *node) {
  const mote_emitter *emitter =
      node->emitter >= 0 ? &at.linter->effect->emitters[node->emitter] : NULL;
  for (int i = 0; i < node->force_count; i++) {
    const mote_force_type *type = mote_force_type_of(&node->forces[i]);
    mote_doubt doubt = type->lint ? type->lint(node->forces[i].own, emitter) : (mote_doubt){0};
    if (!doubt.key) {
      continue;
    }
    char path[64];
    snprintf(path, sizeof path, "forces/%d/%s", i, doubt.key);
    const mote_item *item = mote_linter_own(at.linter, at.node, path);
    if (item) {
      mote_entry_help(mote_linter_report(at.linter, doubt.code, item, "%s", doubt.message), "%s",
                      doubt.help);
    }
  }
}

/* An inherited burst is reported at the `extends` that brought it in. */
static void check_target_bursts(subject at, const mote_emitter *emitter) {
  const mote_linter *linter = at.linter;
  const mote_item *item = mote_linter_own(linter, at.node, "bursts");
  item = item || !at.node ? item : mote_linter_own(linter, at.node, "extends");
  if (item && emitter->is_event_target && emitter->burst_count &&
      !mote_is_played(linter->effect, at.node)) {
    mote_entry *entry = mote_linter_report(
        linter, MOTE_CODE_TARGET_BURSTS, item,
        "the bursts of %s begin at time %s by themselves, and not at the event that names it",
        mote_linter_subject(linter, at.node),
        mote_number_rounded(
            mote_lint_lowest(&emitter->bursts[0].time, linter->params) +
                mote_lint_lowest(&linter->effect->nodes[at.node].delay, linter->params),
            3)
            .text);
    mote_entry_help(entry, "write \"play\" in place of \"emit\" to start them at each event, or "
                           "delete them and give the event a \"count\"");
  }
}

static void check_node(subject at, const mote_node *node) {
  check(at, "max_copies",
        !mote_is_played(at.linter->effect, at.node) &&
            node->max_copies != (int)mote_node_field("max_copies", false)->initial[0] && at.node,
        "unless something plays it", "name it in \"play\", in an event or in \"carry\"");
  check(at, "follow_rotation", node->follow_rotation != MOTE_FOLLOW_NONE && !node->follow,
        "without \"follow\"", "say what to follow, as in \"follow\": \"camera\"");
  for (int i = 0; i < node->collider_count; i++) {
    const mote_collider *collider = &node->colliders[i];
    check_in_list(at, "colliders", i, "fade",
                  collider->response != MOTE_RESPONSE_STICK && !mote_value_is(&collider->fade, 0),
                  "unless particles stick", "add \"response\": \"stick\"");
    check_in_list(at, "colliders", i, "bounce",
                  collider->response != MOTE_RESPONSE_BOUNCE &&
                      !mote_value_is(&collider->bounce, 0) &&
                      !mote_value_is(&collider->bounce, 0.5),
                  "unless particles bounce", "use \"response\": \"bounce\", or delete it");
  }
}

static void check_fog(subject at, const mote_stage_fog *fog) {
  bool linear = fog->mode == MOTE_STAGE_FOG_LINEAR;
  const char *help = "linear fog has \"start\" and \"end\"; exp and exp2 have \"density\"";
  check(at, "stage/fog/start", !linear && !mote_value_is(&fog->start, 0), "in this \"mode\"", help);
  check(at, "stage/fog/end", !linear && !mote_value_is(&fog->end, 50), "in this \"mode\"", help);
  check(at, "stage/fog/density", linear && !mote_value_is(&fog->density, 0.05), "in this \"mode\"",
        help);
}

static void check_solid(subject at, const mote_effect *effect) {
  bool asked = false;
  for (const mote_node *node = effect->nodes; node < effect->nodes + effect->node_count; node++) {
    for (int i = 0; i < node->collider_count; i++) {
      asked |= mote_collider_type_of(&node->colliders[i])->asks_host;
    }
  }
  check(at, "stage/solid", !asked, "without a \"host\" collider",
        "give the emitters that should hit the stage \"colliders\": [{\"type\": \"host\"}]");
  check(at, "stage/solid", asked && !effect->stage->ground && !effect->stage->model_count,
        "without a \"ground\" or \"models\"", "add \"ground\": true");
}

void mote_lint_idle_keys(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  if (effect->stage->solid) {
    check_solid((subject){linter, 0}, effect);
  }
  if (effect->stage->fog) {
    check_fog((subject){linter, 0}, effect->stage->fog);
  }
  for (int i = 0; i < effect->node_count; i++) {
    subject at = {linter, i};
    check_node(at, &effect->nodes[i]);
    check_forces(at, &effect->nodes[i]);
    if (effect->nodes[i].emitter >= 0) {
      const mote_emitter *emitter = &effect->emitters[effect->nodes[i].emitter];
      check_release(at, emitter);
      check_target_bursts(at, emitter);
      check_birth(at, emitter);
      check_life(at, emitter);
      check_motion(at, emitter);
      check_place(at, emitter);
      check_look(at, emitter);
      check_strip(at, emitter);
      check_progress(at, emitter);
    }
  }
}

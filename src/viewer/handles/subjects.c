#include "viewer/handles/subjects.h"

#include "base/assert.h"
#include "edit/values.h"
#include "os/heap.h"
#include "sim/descriptors.h"
#include "sim/inspect.h"
#include "stage/framing.h"
#include "stage/values.h"

#include <stdlib.h>
#include <string.h>

/* Takes what the pen is given into the last subject. */
typedef struct tracer {
  mote_pen pen;
  mote_subjects *all;
  mote_stage *stage;
  /* What the subjects that are begun next belong to. */
  int node, owner;
  bool flat, stretches; /* `stretches`: an uneven scale makes even a ball oval */
  mote_frame frame;
  /* Where a grip's row is looked for. */
  const mote_table *table;
  const void *object;
  const char *path;
  mote_vec3 shift; /* added to what the pen is given */
} tracer;

static mote_subject *last(const tracer *t) { return &t->all->items[t->all->count - 1]; }

static const char *join(tracer *t, const char *path, const char *key) {
  return mote_key_path(&t->all->arena, path, key);
}

static const char *kept(tracer *t, const char *name) {
  return mote_keep_format(&t->all->arena, "%s", name);
}

static void add_world_line(mote_subject *subject, mote_vec3 from, mote_vec3 to) {
  subject->lines = mote_heap_grow(subject->lines, subject->line_count, sizeof *subject->lines);
  subject->lines[subject->line_count++] = (mote_segment){from, to};
}

static void take_line(void *user, mote_vec3 from, mote_vec3 to) {
  const tracer *t = user;
  add_world_line(last(t), mote_frame_point(&t->frame, mote_v3_add(from, t->shift)),
                 mote_frame_point(&t->frame, mote_v3_add(to, t->shift)));
}

static void add_key(mote_subject *subject, mote_subject_key key) {
  subject->keys = mote_heap_grow(subject->keys, subject->key_count, sizeof key);
  subject->keys[subject->key_count++] = key;
}

static void take_grip(void *user, const mote_grip *grip) {
  tracer *t = user;
  mote_subject_key key = {.grip = *grip};
  key.grip.from = mote_v3_add(grip->from, t->shift);
  mote_rows rows = mote_rows_of(t->table, mote_object_type(t->table, t->object));
  while (!key.field && mote_rows_next(&rows)) {
    bool fills = grip->list ? strcmp(rows.field->key, grip->list) == 0
                            : mote_field_values(rows.field, t->object) == grip->value;
    key.field = fills ? rows.field : NULL;
  }
  MOTE_ASSERT(key.field);
  if (key.field) {
    key.path = join(t, t->path, key.field->key);
    key.name = key.field->key;
    if (grip->list) {
      key.path = mote_pointer_index(&t->all->arena, key.path, grip->index);
      key.name = mote_keep_format(&t->all->arena, "point %d", grip->index + 1);
    }
    add_key(last(t), key);
  }
}

mote_frame mote_frame_squared(const mote_frame *frame) {
  const mote_vec3 *axis = frame->axis;
  mote_vec3 x =
      mote_v3_unit(axis[0], mote_v3_unit(mote_v3_cross(axis[1], axis[2]), mote_v3_axis(0)));
  mote_vec3 across = mote_v3_unit(mote_v3_cross(mote_v3_axis(2), x), mote_v3_axis(1));
  mote_vec3 y = mote_v3_unit(mote_v3_along(axis[1], x, -mote_v3_dot(axis[1], x)),
                             mote_v3_unit(mote_v3_cross(axis[2], x), across));
  mote_vec3 z = mote_v3_cross(x, y);
  return (mote_frame){{x, y, mote_v3_scale(z, mote_v3_dot(z, axis[2]) < 0 ? -1.0f : 1.0f)},
                      frame->origin};
}

/* A scale of 0 would leave no way back from the world. */
static mote_frame unflattened(mote_frame frame) {
  mote_frame square = mote_frame_squared(&frame);
  for (int i = 0; i < 3; i++) {
    frame.axis[i] = mote_v3_length(frame.axis[i]) > 1e-5f ? frame.axis[i] : square.axis[i];
  }
  return frame;
}

static mote_frame round_axes(const tracer *t, const mote_frame *frame) {
  if (t->stretches) {
    return mote_frame_identity();
  }
  float scale = t->flat ? (mote_v3_length(frame->axis[0]) + mote_v3_length(frame->axis[1])) / 2
                        : mote_frame_scale(frame);
  mote_frame inverse = mote_frame_inverse(frame);
  mote_frame round = mote_frame_squared(frame);
  for (int i = 0; i < 3; i++) {
    round.axis[i] = mote_v3_scale(mote_frame_vector(&inverse, round.axis[i]), scale);
  }
  round.origin = mote_v3(0, 0, 0);
  return round;
}

static void look_in(tracer *t, const mote_table *table, const void *object, const char *path) {
  t->table = table;
  t->object = object;
  t->path = path;
}

static void append(mote_subjects *all, mote_subject subject) {
  all->items = mote_heap_grow(all->items, all->count, sizeof subject);
  all->items[all->count++] = subject;
}

/* After look_in, which gives it its path. */
static void begin(tracer *t, mote_subject_kind kind, const char *title, mote_frame frame) {
  t->frame = frame;
  t->shift = mote_v3(0, 0, 0);
  frame = unflattened(frame);
  t->pen.round = round_axes(t, &frame);
  append(t->all, (mote_subject){kind, .node = t->node, .owner = t->owner, .path = t->path,
                                .title = title, .frame = frame, .flat = t->flat});
}

static void add_point(tracer *t, int owner, mote_subject_key key) {
  const mote_subject *of = &t->all->items[owner];
  append(t->all, (mote_subject){of->kind, true, of->node, owner, key.path,
                                mote_keep_format(&t->all->arena, "%s: %s", of->title, key.name),
                                of->frame, key.grip.from, .flat = of->flat});
  add_key(last(t), key);
}

/* Finds the pivot, and makes a point of each place if there are several. */
static void end(tracer *t) {
  int index = (int)t->all->count - 1;
  int places = mote_subject_count_keys(last(t), MOTE_GRIP_PLACE);
  for (size_t i = 0; i < t->all->items[index].key_count; i++) {
    mote_subject *subject = &t->all->items[index];
    mote_subject_key key = subject->keys[i];
    if (key.grip.kind == MOTE_GRIP_PLACE) {
      subject->pivot = mote_v3_along(subject->pivot, key.grip.from, 1 / (float)places);
      if (places > 1) {
        add_point(t, index, key);
      }
    }
  }
}

static const char *typed_title(tracer *t) {
  const char *type = t->table->fields[0].choices[mote_object_type(t->table, t->object)].name;
  return mote_keep_format(&t->all->arena, "%s %s", type, t->table->name);
}

static mote_frame node_frame(const tracer *t, int node) {
  return mote_instance_node_frame(mote_stage_world(t->stage), mote_stage_instance(t->stage), node);
}

static mote_frame frame_of_space(const tracer *t, mote_space space) {
  mote_frame frame = space == MOTE_SPACE_LOCAL ? node_frame(t, t->node) : mote_frame_identity();
  if (space == MOTE_SPACE_INSTANCE) {
    frame.origin =
        mote_instance_transform(mote_stage_world(t->stage), mote_stage_instance(t->stage)).position;
  }
  return frame;
}

/* What a node's `position` is measured in. The viewer moves the instance, but never turns it. */
static mote_frame outer_frame(const tracer *t, const mote_node *node) {
  if (!node->follow) {
    return node->parent < 0 ? frame_of_space(t, MOTE_SPACE_INSTANCE) : node_frame(t, node->parent);
  }
  mote_vec3 turn = mote_pen_vector(&t->pen, &node->rotation);
  mote_frame own = unflattened(mote_frame_make(mote_pen_vector(&t->pen, &node->position),
                                               mote_quat_from_euler(turn.x, turn.y, turn.z),
                                               mote_pen_vector(&t->pen, &node->scale)));
  mote_frame whole = unflattened(node_frame(t, t->node));
  mote_frame inverse = mote_frame_inverse(&own);
  return mote_frame_mul(&whole, &inverse);
}

/* The shape also holds the emitter's keys that say where births are, and where they are sent. */
static void trace_shape(tracer *t, const mote_emitter *emitter, const char *path) {
  const mote_pen *pen = &t->pen;
  mote_vec3 offset = mote_pen_middle(pen, &emitter->offset);
  look_in(t, &mote_shape_table, &emitter->shape, join(t, path, "shape"));
  begin(t, MOTE_SUBJECT_SHAPE, typed_title(t), node_frame(t, t->node));
  t->shift = offset;
  mote_shape_type_of(&emitter->shape)->outline(pen, emitter);
  t->shift = mote_v3(0, 0, 0);
  look_in(t, &mote_emitter_table, emitter, path);
  if (!mote_subject_key_of(last(t), MOTE_GRIP_PLACE)) {
    mote_pen_place(pen, &emitter->offset);
  }
  take_grip(t, &(mote_grip){MOTE_GRIP_VELOCITY, emitter->velocity.part,
                            .now = mote_pen_middle(pen, &emitter->velocity), .from = offset});
  if (!mote_value_is(&emitter->speed, 0) && !emitter->outward) {
    mote_vec3 direction = mote_pen_direction(pen, &emitter->direction, offset);
    mote_pen_measure(pen,
                     (mote_grip){MOTE_GRIP_CONE, &emitter->spread, .from = offset, .u = direction});
  }
  end(t);
}

static void trace_emitter(tracer *t, const mote_emitter *emitter, const char *path) {
  const mote_pen *pen = &t->pen;
  const mote_bounds *bounds = emitter->bounds;
  trace_shape(t, emitter, path);
  if (emitter->beam) {
    look_in(t, &mote_beam_table, emitter->beam, join(t, path, "beam"));
    begin(t, MOTE_SUBJECT_BEAM, "beam", node_frame(t, t->node));
    t->shift = mote_pen_middle(pen, &emitter->offset);
    mote_vec3 from = mote_pen_place(pen, &emitter->beam->from);
    mote_pen_line(pen, from, mote_pen_place(pen, &emitter->beam->to));
    end(t);
  }
  if (bounds) {
    look_in(t, &mote_bounds_table, bounds, join(t, path, "bounds"));
    begin(t, MOTE_SUBJECT_BOUNDS, "bounds", frame_of_space(t, bounds->space));
    mote_pen_box(pen, mote_pen_place(pen, &bounds->center), mote_pen_vector(pen, &bounds->size),
                 &bounds->size);
    end(t);
  }
}

static void trace_typed(tracer *t, mote_subject_kind kind, mote_space space,
                        void (*outline)(const mote_pen *, const void *), const void *own) {
  if (outline) {
    begin(t, kind, typed_title(t), frame_of_space(t, space));
    outline(&t->pen, own);
    end(t);
  }
}

static const char *entry_path(tracer *t, const char *path, const char *list, int index) {
  return mote_pointer_index(&t->all->arena, join(t, path, list), index);
}

static bool is_flat(const mote_effect *effect, int node) {
  bool flat = false;
  for (int i = node; i < effect->nodes[node].end; i++) {
    int emitter = effect->nodes[i].emitter;
    if (emitter >= 0 && !effect->emitters[emitter].flat) {
      return false;
    }
    flat |= emitter >= 0;
  }
  return flat;
}

/* Traces what is inside it too. */
static void trace_node(tracer *t, const mote_effect *effect, int index, int owner,
                       const char *path) {
  const mote_node *node = &effect->nodes[index];
  const mote_emitter *emitter = node->emitter < 0 ? NULL : &effect->emitters[node->emitter];
  t->pen.uniforms =
      mote_instance_uniforms(mote_stage_world(t->stage), mote_stage_instance(t->stage), index);
  t->node = index;
  t->owner = owner;
  t->flat = mote_effect_is_flat(effect); /* in a 3D effect, a flat emitter may stand anywhere */
  t->stretches = emitter && emitter->space == MOTE_SPACE_LOCAL;
  look_in(t, &mote_node_table, node, path);
  begin(t, emitter ? MOTE_SUBJECT_EMITTER : MOTE_SUBJECT_GROUP,
        kept(t, index == 0 && !emitter ? effect->name : node->name), outer_frame(t, node));
  mote_pen_placement(&t->pen, &node->position, &node->rotation, &node->scale);
  end(t);
  int self = t->owner = (int)t->all->count - 1;
  t->flat = is_flat(effect, index);
  if (emitter) {
    trace_emitter(t, emitter, path);
  }
  for (int i = 0; i < node->collider_count; i++) {
    const mote_collider *collider = &node->colliders[i];
    look_in(t, &mote_collider_table, collider, entry_path(t, path, "colliders", i));
    trace_typed(t, MOTE_SUBJECT_COLLIDER, collider->space, mote_collider_type_of(collider)->outline,
                collider->own);
  }
  for (int i = 0; i < node->force_count; i++) {
    const mote_force *force = &node->forces[i];
    look_in(t, &mote_force_table, force, entry_path(t, path, "forces", i));
    trace_typed(t, MOTE_SUBJECT_FORCE, force->space, mote_force_type_of(force)->outline,
                force->own);
  }
  for (int i = index + 1; i < node->end; i = effect->nodes[i].end) {
    trace_node(t, effect, i, self, join(t, join(t, path, "emitters"), effect->nodes[i].name));
  }
}

static void trace_body(tracer *t, const mote_stage_prop *prop, int copy) {
  const mote_model *model = mote_prop_model(prop);
  const mote_image *image = prop->image.image;
  mote_frame body = mote_prop_frame(prop, copy, &t->pen.uniforms);
  if (image) {
    mote_view view = mote_stage_view(t->stage);
    float height = mote_pen_number(&t->pen, &prop->height);
    float width = height * (float)image->width / (float)image->height;
    mote_vec3 right = mote_view_frame(&view).axis[0];
    body.axis[0] = mote_v3_scale(right, width * mote_v3_length(body.axis[0]));
    body.axis[1] = mote_v3(0, height * mote_v3_length(body.axis[1]), 0);
    body.axis[2] = mote_v3_cross(right, mote_v3_axis(1));
  }
  t->frame = last(t)->body = body;
  last(t)->prop = prop;
  if (image) {
    mote_pen_box(&t->pen, mote_v3(0, 0.5f, 0), mote_v3(1, 1, 0), NULL);
  } else if (model) {
    mote_pen_box(&t->pen, mote_v3_mix(model->low, model->high, 0.5f),
                 mote_v3_sub(model->high, model->low), NULL);
  }
}

static mote_frame trace_placement(const tracer *t, const mote_stage_placement *placement) {
  return mote_pen_placement(&t->pen, &placement->position, &placement->rotation, &placement->scale);
}

static void trace_prop(tracer *t, const char *map, const mote_stage_prop *prop) {
  const mote_table *table = mote_table_find(&mote_stage_table, map, -1)->table;
  const char *path = join(t, join(t, "stage", map), prop->name);
  t->owner = -1;
  look_in(t, table, prop, path);
  begin(t, MOTE_SUBJECT_PROP, kept(t, prop->name), mote_frame_identity());
  mote_frame frame = trace_placement(t, &prop->placement);
  if (!prop->copy_count) {
    trace_body(t, prop, 0);
  }
  end(t);
  t->owner = (int)t->all->count - 1;
  for (int i = 0; i < prop->copy_count; i++) {
    look_in(t, mote_table_find(table, "copies", -1)->table, &prop->copies[i],
            entry_path(t, path, "copies", i));
    begin(t, MOTE_SUBJECT_PROP, mote_keep_format(&t->all->arena, "%s: copy %d", prop->name, i + 1),
          frame);
    trace_placement(t, &prop->copies[i]);
    trace_body(t, prop, i);
    end(t);
  }
}

static void trace_stage(tracer *t, const mote_stage_def *stage) {
  t->pen.uniforms = mote_stage_uniforms(t->stage);
  t->node = t->owner = -1;
  t->flat = t->stretches = false;
  for (int i = 0; i < stage->light_count; i++) {
    const mote_stage_light *light = &stage->lights[i];
    look_in(t, mote_table_find(&mote_stage_table, "lights", -1)->table, light,
            entry_path(t, "stage", "lights", i));
    begin(t, MOTE_SUBJECT_LIGHT, mote_keep_format(&t->all->arena, "light %d", i + 1),
          mote_frame_identity());
    mote_pen_ball(&t->pen, mote_pen_place(&t->pen, &light->position), &light->radius);
    end(t);
  }
  for (int i = 0; i < stage->model_count; i++) {
    trace_prop(t, "models", &stage->models[i]);
  }
  for (int i = 0; i < stage->billboard_count; i++) {
    trace_prop(t, "billboards", &stage->billboards[i]);
  }
}

mote_subjects mote_subjects_list(mote_stage *stage) {
  mote_subjects all = {0};
  const mote_effect *effect = mote_stage_effect(stage);
  tracer t = {.pen = {take_line, take_grip, .user = &t}, .all = &all, .stage = stage};
  if (effect) {
    trace_node(&t, effect, 0, -1, "");
    trace_stage(&t, effect->stage);
  }
  return all;
}

void mote_subjects_clear(mote_subjects *subjects) {
  for (size_t i = 0; i < subjects->count; i++) {
    free(subjects->items[i].keys);
    free(subjects->items[i].lines);
  }
  free(subjects->items);
  mote_arena_destroy(&subjects->arena);
  *subjects = (mote_subjects){0};
}

bool mote_path_is_within(const char *path, const char *outer) {
  size_t length = strlen(outer);
  return strncmp(path, outer, length) == 0 && (!length || !path[length] || path[length] == '/');
}

/* What a subject is part of comes before it, so the last that fits is the innermost. */
const mote_subject *mote_subjects_find(const mote_subjects *subjects, const char *path) {
  bool on_stage = mote_path_is_within(path, "stage");
  for (size_t i = subjects->count; i-- > 0;) {
    const mote_subject *subject = &subjects->items[i];
    bool has_it = mote_path_is_within(path, subject->path);
    for (size_t k = 0; k < subject->key_count; k++) {
      const mote_subject_key *key = &subject->keys[k];
      has_it |= key->grip.kind == MOTE_GRIP_PLACE && mote_path_is_within(path, key->path);
    }
    if (has_it && on_stage == (subject->node < 0)) {
      return subject;
    }
  }
  return NULL;
}

const mote_subject_key *mote_subject_key_of(const mote_subject *subject, mote_grip_kind kind) {
  for (size_t i = 0; i < subject->key_count; i++) {
    if (subject->keys[i].grip.kind == kind) {
      return &subject->keys[i];
    }
  }
  return NULL;
}

int mote_subject_count_keys(const mote_subject *subject, mote_grip_kind kind) {
  int count = 0;
  for (size_t i = 0; i < subject->key_count; i++) {
    count += subject->keys[i].grip.kind == kind;
  }
  return count;
}

mote_quat mote_subject_rotation(const mote_subject *subject) {
  const mote_subject_key *key = mote_subject_key_of(subject, MOTE_GRIP_ROTATION);
  return key ? mote_quat_from_euler(key->grip.now.x, key->grip.now.y, key->grip.now.z)
             : mote_quat_identity();
}

uint32_t mote_subject_ink(const mote_subject *subject) {
  static const uint32_t inks[] = {
      [MOTE_SUBJECT_GROUP] = 0xe2e4e9ffu,  [MOTE_SUBJECT_EMITTER] = 0x6fb0f5ffu,
      [MOTE_SUBJECT_SHAPE] = 0x6fb0f5ffu,  [MOTE_SUBJECT_BEAM] = 0x6fe0e0ffu,
      [MOTE_SUBJECT_BOUNDS] = 0x7cc99affu, [MOTE_SUBJECT_COLLIDER] = 0xe9bb63ffu,
      [MOTE_SUBJECT_FORCE] = 0xc3a6f2ffu,  [MOTE_SUBJECT_PROP] = 0xe2e4e9ffu,
      [MOTE_SUBJECT_LIGHT] = 0xf7f0a8ffu};
  return inks[subject->kind];
}

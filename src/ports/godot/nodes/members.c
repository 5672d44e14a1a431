/* The properties, methods and signals of both classes. reference.xml says what each means. */
#include "ports/godot/nodes/class.h"

#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/spawn.h"

#include <stdlib.h>

/* ---- Properties ---- */

static void apply(void *node) { mote_node_apply(node); }

static void change_file(void *node) { mote_node_change_file(node); }

static void start_over(void *node) { mote_node_start_over(node); }

static void change_autoplay(void *self) {
  mote_godot_node *node = self;
  if (node->world && gd_Engine_is_editor_hint()) {
    (node->set.autoplay ? mote_node_restart : mote_node_stop)(node);
  }
}

#define FIELD(member, kind)                                                                        \
  .name = #member, .type = GD_TYPE(kind), .offset = offsetof(mote_godot_node, set.member)
#define RANGE(text) .hint = GD_PROPERTY_HINT_RANGE, .hint_text = text

static const gd_property properties[] = {
    {FIELD(file, STRING), change_file, GD_PROPERTY_HINT_FILE, "*.json"},
    {FIELD(autoplay, BOOL), change_autoplay},
    {FIELD(paused, BOOL)},
    {FIELD(free_when_finished, BOOL)},
    {FIELD(seed, INT), start_over, RANGE("0,4294967295,1,hide_slider")},
    {FIELD(speed_scale, FLOAT), apply, RANGE("0,4,0.01,or_greater")},
    {FIELD(quality, FLOAT), apply, RANGE("0,1,0.01")},
    {FIELD(tint, COLOR), apply},
    {FIELD(follow_targets, DICTIONARY), start_over, GD_PROPERTY_HINT_DICTIONARY_TYPE,
     "String;NodePath"},
    {FIELD(play_sounds, BOOL), .group = "Sound"},
    {FIELD(volume_db, FLOAT), RANGE("-80,24,0.1,suffix:dB")},
    {FIELD(audio_bus, STRING_NAME)},
    {FIELD(emit_lights, BOOL), .group = "Drawing"},
};

static const gd_property properties_3d[] = {
    {FIELD(cast_shadows, BOOL)},
    {FIELD(sorting_offset, FLOAT)},
    {FIELD(layers, INT), .hint = GD_PROPERTY_HINT_LAYERS_3D_RENDER},
};

/* ---- Methods ---- */

#define METHOD(name) static void name(void *self, const void *const *arguments, void *result)
#define ARGUMENT(type, index) (*(const type *)arguments[index])
#define UNUSED(...)                                                                                \
  (void)(const void *[]) { __VA_ARGS__ }

METHOD(play) {
  UNUSED(arguments, result);
  mote_node_play(self);
}

METHOD(stop) {
  UNUSED(arguments, result);
  mote_node_stop(self);
}

METHOD(restart) {
  UNUSED(arguments, result);
  mote_node_restart(self);
}

METHOD(clear) {
  UNUSED(arguments, result);
  mote_godot_node *node = self;
  if (mote_node_start(node)) {
    mote_instance_clear(node->world->mote, node->instance);
  }
}

METHOD(teleport) {
  UNUSED(arguments, result);
  ((mote_godot_node *)self)->jumps = true;
}

static bool is_in_tree(const mote_godot_node *node) {
  if (!node->world) {
    gd_error("mote: add the effect to the scene tree before seek() or burst()");
  }
  return node->world != NULL;
}

METHOD(seek) {
  UNUSED(result);
  if (is_in_tree(self)) {
    mote_node_seek(self, ARGUMENT(double, 0));
  }
}

static void burst_from(mote_godot_node *node, const void *const *arguments, const mote_vec3 *at) {
  char *emitter = gd_text_of_String(arguments[1]);
  if (is_in_tree(node)) {
    mote_node_burst(node, emitter, ARGUMENT(int64_t, 0), at);
  }
  free(emitter);
}

METHOD(burst) {
  UNUSED(result);
  burst_from(self, arguments, NULL);
}

METHOD(burst_at) {
  UNUSED(result);
  mote_godot_node *node = self;
  mote_vec3 at[2];
  for (int i = 0; i < 2; i++) {
    at[i] = node->is_2d ? mote_place_to_metres(ARGUMENT(gd_Vector2, i)) : ARGUMENT(mote_vec3, i);
  }
  burst_from(node, arguments + 2, at);
}

METHOD(is_playing) {
  UNUSED(arguments);
  mote_godot_node *node = self;
  *(bool *)result = node->world && (node->wants_to_play ? node->entry && node->entry->effect
                                                        : !mote_instance_finished(node->world->mote,
                                                                                  node->instance));
}

METHOD(get_time) {
  UNUSED(arguments);
  const mote_godot_node *node = self;
  *(double *)result = node->world ? mote_instance_time(node->world->mote, node->instance) : 0;
}

METHOD(get_particle_count) {
  UNUSED(arguments);
  mote_godot_node *node = self;
  *(int64_t *)result =
      mote_node_start(node)
          ? (int64_t)mote_instance_stats(node->world->mote, node->instance, MOTE_ALL_EMITTERS)->live
          : 0;
}

METHOD(get_state_hash) {
  UNUSED(arguments);
  mote_godot_node *node = self;
  *(uint64_t *)result =
      mote_node_start(node) ? mote_instance_hash(node->world->mote, node->instance) : 0;
}

METHOD(get_bounds) {
  UNUSED(arguments);
  mote_godot_node *node = self;
  mote_vec3 low, high;
  if (!mote_node_start(node) ||
      !mote_instance_bounds(node->world->mote, node->instance, &low, &high)) {
    low = high = (mote_vec3){0, 0, 0};
  }
  if (node->is_2d) {
    *(gd_Rect2 *)result =
        (gd_Rect2){mote_place_to_pixels((mote_vec3){low.x, high.y, 0}),
                   mote_place_to_pixels((mote_vec3){high.x - low.x, low.y - high.y, 0})};
  } else {
    *(gd_AABB *)result =
        (gd_AABB){{low.x, low.y, low.z}, {high.x - low.x, high.y - low.y, high.z - low.z}};
  }
}

/* A script may hand over the array that its last call filled. */
static gd_PackedStringArray *emptied(void *result) {
  gd_PackedStringArray_clear(result);
  return result;
}

METHOD(get_emitters) {
  UNUSED(arguments);
  gd_PackedStringArray *paths = emptied(result);
  const mote_library_entry *entry = mote_node_entry(self);
  for (int i = 0; entry && entry->effect && i < mote_effect_emitter_count(entry->effect); i++) {
    gd_PackedStringArray_append(paths, mote_effect_emitter_path(entry->effect, i));
  }
}

METHOD(get_problems) {
  UNUSED(arguments);
  mote_node_add_problems(self, emptied(result));
}

METHOD(get_files) {
  UNUSED(arguments);
  gd_PackedStringArray *paths = emptied(result);
  const mote_library_entry *entry = mote_node_entry(self);
  for (size_t i = 0; entry && i < entry->files.count; i++) {
    if (entry->files.items[i].exists) {
      gd_PackedStringArray_append(paths, entry->files.items[i].path);
    }
  }
}

static gd_Object spawn(bool is_2d, const void *const *arguments) {
  mote_godot_node *node = mote_class_create(is_2d, true);
  char *file = gd_text_of_String(arguments[0]);
  gd_free_String(&node->set.file);
  node->set.file = gd_make_String(file);
  free(file);
  if (is_2d) {
    gd_Node2D_set_position(node->object, ARGUMENT(gd_Vector2, 1));
  } else {
    gd_Node3D_set_position(node->object, ARGUMENT(gd_Vector3, 1));
  }
  mote_spawn_later(node, arguments[2] ? ARGUMENT(gd_Object, 2) : NULL);
  return node->object;
}

METHOD(spawn_2d) {
  UNUSED(self);
  *(gd_Object *)result = spawn(true, arguments);
}

METHOD(spawn_3d) {
  UNUSED(self);
  *(gd_Object *)result = spawn(false, arguments);
}

#define NAMED(name) #name, .function = name
#define OF(kind, text)                                                                             \
  { .name = #text, .type = GD_TYPE(kind) }
#define GIVES(kind) .result = {.type = GD_TYPE(kind)}

void mote_class_add_members(bool is_2d) {
  const char *name = mote_class_name(is_2d);
  GDExtensionVariantType vector = is_2d ? GD_TYPE(VECTOR2) : GD_TYPE(VECTOR3);
  const gd_argument position = {"position", vector, NULL}, normal = {"normal", vector, NULL};
  const gd_method methods[] = {
      {NAMED(play)},
      {NAMED(stop)},
      {NAMED(restart)},
      {NAMED(clear)},
      {NAMED(teleport)},
      {NAMED(seek), {OF(FLOAT, time)}},
      {NAMED(burst), {OF(INT, count), OF(STRING, emitter)}, .optional = 1},
      {NAMED(burst_at), {position, normal, OF(INT, count), OF(STRING, emitter)}, .optional = 1},
      {NAMED(is_playing), GIVES(BOOL)},
      {NAMED(get_time), GIVES(FLOAT)},
      {NAMED(get_particle_count), GIVES(INT)},
      {NAMED(get_state_hash), GIVES(INT)},
      {NAMED(get_bounds), .result = {.type = is_2d ? GD_TYPE(RECT2) : GD_TYPE(AABB)}},
      {NAMED(get_emitters), GIVES(PACKED_STRING_ARRAY)},
      {NAMED(get_problems), GIVES(PACKED_STRING_ARRAY)},
      {NAMED(get_files), GIVES(PACKED_STRING_ARRAY)},
      {"spawn",
       .function = is_2d ? spawn_2d : spawn_3d,
       {OF(STRING, file), position, {"parent", GD_TYPE(OBJECT), "Node"}},
       {NULL, GD_TYPE(OBJECT), name},
       .optional = 1,
       .is_static = true},
  };
  /* The editor gives these names to a handler's parameters, which must not hide a node's own. */
  const gd_signal signals[] = {
      {.name = "finished"},
      {"cue", {OF(STRING, cue_name), {"cue_position", vector, NULL}}},
      {"shake", {OF(FLOAT, strength), OF(FLOAT, duration)}},
      {"collided",
       {{"hit_position", vector, NULL},
        {"hit_normal", vector, NULL},
        {"hit_velocity", vector, NULL},
        OF(STRING, emitter)}},
  };
  for (size_t i = 0; i < GD_COUNT(properties); i++) {
    gd_add_property(name, &properties[i], mote_class_allows);
  }
  for (size_t i = 0; !is_2d && i < GD_COUNT(properties_3d); i++) {
    gd_add_property(name, &properties_3d[i], mote_class_allows);
  }
  for (size_t i = 0; i < GD_COUNT(methods); i++) {
    gd_add_method(name, &methods[i], mote_class_allows);
  }
  for (size_t i = 0; i < GD_COUNT(signals); i++) {
    gd_add_signal(name, &signals[i]);
  }
}

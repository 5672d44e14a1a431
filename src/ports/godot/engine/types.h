/* Godot's values, laid out as its single-precision 64-bit builds have them, under Godot's names. */
#ifndef MOTE_GODOT_TYPES_H
#define MOTE_GODOT_TYPES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gd_engine_object *gd_Object;

typedef struct gd_RID {
  uint64_t id; /* 0 is none */
} gd_RID;

typedef struct gd_Vector2 {
  float x, y;
} gd_Vector2;

typedef struct gd_Vector2i {
  int32_t x, y;
} gd_Vector2i;

typedef struct gd_Vector3 {
  float x, y, z;
} gd_Vector3;

typedef struct gd_Vector4 {
  float x, y, z, w;
} gd_Vector4;

typedef struct gd_Color {
  float r, g, b, a;
} gd_Color;

typedef struct gd_Rect2 {
  gd_Vector2 position, size;
} gd_Rect2;

typedef struct gd_AABB {
  gd_Vector3 position, size;
} gd_AABB;

typedef struct gd_Transform2D {
  gd_Vector2 x, y, origin;
} gd_Transform2D;

typedef struct gd_Basis {
  float rows[3][3];
} gd_Basis;

typedef struct gd_Transform3D {
  gd_Basis basis;
  gd_Vector3 origin;
} gd_Transform3D;

typedef struct gd_Projection {
  float columns[16];
} gd_Projection;

/* X(Godot's name, the end of its GDEXTENSION_VARIANT_TYPE_) for each of those above. */
// clang-format off
#define GD_PLAIN_TYPES(X) \
  X(Object, OBJECT) \
  X(RID, RID) \
  X(Vector2, VECTOR2) \
  X(Vector2i, VECTOR2I) \
  X(Vector3, VECTOR3) \
  X(Vector4, VECTOR4) \
  X(Color, COLOR) \
  X(Rect2, RECT2) \
  X(AABB, AABB) \
  X(Transform2D, TRANSFORM2D) \
  X(Basis, BASIS) \
  X(Transform3D, TRANSFORM3D) \
  X(Projection, PROJECTION)
// clang-format on

/* Handles to memory that the engine owns, with their sizes in words. */
// clang-format off
#define GD_OPAQUE_TYPES(X) \
  X(String, STRING, 1) \
  X(StringName, STRING_NAME, 1) \
  X(NodePath, NODE_PATH, 1) \
  X(Callable, CALLABLE, 2) \
  X(Dictionary, DICTIONARY, 1) \
  X(Array, ARRAY, 1) \
  X(PackedByteArray, PACKED_BYTE_ARRAY, 2) \
  X(PackedInt32Array, PACKED_INT32_ARRAY, 2) \
  X(PackedFloat32Array, PACKED_FLOAT32_ARRAY, 2) \
  X(PackedStringArray, PACKED_STRING_ARRAY, 2) \
  X(PackedVector2Array, PACKED_VECTOR2_ARRAY, 2) \
  X(PackedVector3Array, PACKED_VECTOR3_ARRAY, 2) \
  X(PackedColorArray, PACKED_COLOR_ARRAY, 2) \
  X(PackedVector4Array, PACKED_VECTOR4_ARRAY, 2)
// clang-format on

#define GD_DECLARE(name, kind, size)                                                               \
  typedef struct gd_##name {                                                                       \
    uint64_t words[size];                                                                          \
  } gd_##name;
GD_OPAQUE_TYPES(GD_DECLARE)
GD_DECLARE(Variant, NIL, 3) /* all zeros is null */
#undef GD_DECLARE

#endif

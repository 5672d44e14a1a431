/* Calls into Godot.
 *
 * Write gd_CLASS_METHOD(...) or GD_CLASS_CONSTANT, and the build declares it from the engine's own
 * description of itself. A name that Godot lacks, or a wrong argument, fails to compile.
 *
 *   gd_Transform3D place = gd_Node3D_get_global_transform(node);
 *   gd_RID mesh = gd_RenderingServer_mesh_create();
 *   gd_Array_resize(&arrays, GD_RenderingServer_ARRAY_MAX);
 *
 * - CLASS is the one that declares the method. A global constant has none: GD_PROPERTY_HINT_RANGE.
 * - A singleton's method takes no object, and nor does a static one. Defaults must be written out.
 * - Integers and enums are int64_t, floats are double, and every object is a gd_Object.
 * - A String, StringName or NodePath is passed as `const char *`, and returned as text to free.
 * - Arguments are only lent. A result is yours to free, or to release if it is RefCounted.
 * - A variadic method takes all of its arguments as an array of Variants and their count. */
#ifndef MOTE_GODOT_ENGINE_H
#define MOTE_GODOT_ENGINE_H

#include "ports/godot/engine/values.h"

#include "gd_methods.h"

#endif

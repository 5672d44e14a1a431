/* Makes, converts and frees the engine's values. */
#ifndef MOTE_GODOT_VALUES_H
#define MOTE_GODOT_VALUES_H

#include "gd_interface.h"
#include "ports/godot/engine/types.h"

/* The engine's C interface, such as gd_api.packed_byte_array_operator_index. */
extern gd_interface gd_api;
extern GDExtensionClassLibraryPtr gd_library;
void gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/* For each type T: gd_variant_T(value) makes a Variant, and gd_to_T(&variant) reads one that is
 * known to hold a T. An opaque type also has gd_new_T(), which is empty, and gd_free_T(&value).
 * Both conversions copy it, so the result is freed too. */
#define GD_CONVERSIONS(name, type, kind)                                                           \
  static inline gd_Variant gd_variant_##name(type value) {                                         \
    gd_Variant variant;                                                                            \
    gd_api.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_##kind)(&variant, &value);   \
    return variant;                                                                                \
  }                                                                                                \
  static inline type gd_to_##name(const gd_Variant *variant) {                                     \
    type value;                                                                                    \
    gd_api.get_variant_to_type_constructor(GDEXTENSION_VARIANT_TYPE_##kind)(&value,                \
                                                                            (void *)variant);      \
    return value;                                                                                  \
  }
#define GD_PLAIN(name, kind) GD_CONVERSIONS(name, gd_##name, kind)
#define GD_OPAQUE(name, kind, size)                                                                \
  GD_PLAIN(name, kind)                                                                             \
  static inline gd_##name gd_new_##name(void) {                                                    \
    gd_##name value;                                                                               \
    gd_api.variant_get_ptr_constructor(GDEXTENSION_VARIANT_TYPE_##kind, 0)(&value, NULL);          \
    return value;                                                                                  \
  }                                                                                                \
  static inline void gd_free_##name(gd_##name *value) {                                            \
    gd_api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_##kind)(value);                     \
  }
GD_CONVERSIONS(bool, bool, BOOL)
GD_CONVERSIONS(int, int64_t, INT)
GD_CONVERSIONS(float, double, FLOAT)
GD_PLAIN_TYPES(GD_PLAIN)
GD_OPAQUE_TYPES(GD_OPAQUE)
#undef GD_OPAQUE
#undef GD_PLAIN
#undef GD_CONVERSIONS

/* Needed unless it holds a bool, number, vector, colour, RID or an object that is not counted. */
static inline void gd_free_Variant(gd_Variant *variant) { gd_api.variant_destroy(variant); }

/* Text is UTF-8. What gives `char *` takes the value over, and never gives NULL; free the text. */
gd_String gd_make_String(const char *text);
gd_StringName gd_make_StringName(const char *text);
gd_NodePath gd_make_NodePath(const char *text);
gd_Variant gd_variant_text(const char *text);
char *gd_take_String(gd_String string);
char *gd_take_StringName(gd_StringName name);
char *gd_take_NodePath(gd_NodePath path);
/* These leave the value as it is. */
char *gd_text_of_String(const gd_String *string);
char *gd_text_of_StringName(const gd_StringName *name);

/* calloc for small things. As the engine itself does, it ends the program when memory runs out. */
void *gd_allocate(size_t size);
/* Makes room in such an array for item number `count`, doubling it when that is a power of two. */
void *gd_grow(void *items, size_t count, size_t item_size);
/* sprintf into new text. */
char *gd_format(const char *format, ...);

/* A copy of `size` bytes. */
gd_PackedByteArray gd_make_bytes(const void *data, size_t size);

/* A new object. Give a RefCounted one to gd_release, as with every such object that a method
 * returns, and any other to gd_api.object_destroy. */
gd_Object gd_create(const char *class_name);
void gd_release(gd_Object counted); /* accepts NULL */
gd_Object gd_singleton(const char *name);

/* These go to Godot's output and debugger. */
void gd_error(const char *text);
void gd_warning(const char *text);

/* For the generated methods. */
GDExtensionMethodBindPtr gd_find_method(const char *class_name, const char *method, int64_t hash);
GDExtensionPtrBuiltInMethod gd_find_builtin(GDExtensionVariantType type, const char *method,
                                            int64_t hash);
gd_Variant gd_call_variadic(GDExtensionMethodBindPtr method, gd_Object self,
                            const gd_Variant *arguments, int count);

#endif

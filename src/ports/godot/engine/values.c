#include "ports/godot/engine/engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Which of a type's constructors converts which other type. */
enum { STRING_FROM_NAME = 2, STRING_FROM_PATH = 3, PATH_FROM_STRING = 2 };
enum { MAX_VARIADIC_ARGUMENTS = 8 };

gd_interface gd_api;
GDExtensionClassLibraryPtr gd_library;

void gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  gd_library = library;
#define FIND(name, type) gd_api.name = (type)(void (*)(void))find(#name);
  GD_INTERFACE(FIND)
#undef FIND
}

void *gd_allocate(size_t size) {
  void *memory = calloc(1, size ? size : 1);
  if (!memory) {
    gd_error("mote: out of memory");
    abort();
  }
  return memory;
}

void *gd_grow(void *items, size_t count, size_t item_size) {
  if (items && (count & (count - 1))) {
    return items;
  }
  void *grown = gd_allocate((count ? 2 * count : 1) * item_size);
  if (items) {
    memcpy(grown, items, count * item_size);
  }
  free(items);
  return grown;
}

char *gd_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  size_t size = length > 0 ? (size_t)length + 1 : 1;
  char *text = gd_allocate(size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

static void convert(GDExtensionVariantType type, int constructor, const void *from, void *to) {
  gd_api.variant_get_ptr_constructor(type, constructor)(to, &from);
}

gd_String gd_make_String(const char *text) {
  gd_String string;
  gd_api.string_new_with_utf8_chars(&string, text);
  return string;
}

gd_StringName gd_make_StringName(const char *text) {
  gd_StringName name;
  gd_api.string_name_new_with_utf8_chars(&name, text);
  return name;
}

gd_NodePath gd_make_NodePath(const char *text) {
  gd_String string = gd_make_String(text);
  gd_NodePath path;
  convert(GDEXTENSION_VARIANT_TYPE_NODE_PATH, PATH_FROM_STRING, &string, &path);
  gd_free_String(&string);
  return path;
}

gd_Variant gd_variant_text(const char *text) {
  gd_String string = gd_make_String(text);
  gd_Variant variant = gd_variant_String(string);
  gd_free_String(&string);
  return variant;
}

char *gd_text_of_String(const gd_String *string) {
  int64_t length = gd_api.string_to_utf8_chars(string, NULL, 0);
  char *text = gd_allocate((size_t)length + 1);
  gd_api.string_to_utf8_chars(string, text, length);
  return text;
}

char *gd_text_of_StringName(const gd_StringName *name) {
  gd_String string;
  convert(GDEXTENSION_VARIANT_TYPE_STRING, STRING_FROM_NAME, name, &string);
  return gd_take_String(string);
}

char *gd_take_String(gd_String string) {
  char *text = gd_text_of_String(&string);
  gd_free_String(&string);
  return text;
}

char *gd_take_StringName(gd_StringName name) {
  char *text = gd_text_of_StringName(&name);
  gd_free_StringName(&name);
  return text;
}

char *gd_take_NodePath(gd_NodePath path) {
  gd_String string;
  convert(GDEXTENSION_VARIANT_TYPE_STRING, STRING_FROM_PATH, &path, &string);
  gd_free_NodePath(&path);
  return gd_take_String(string);
}

gd_PackedByteArray gd_make_bytes(const void *data, size_t size) {
  gd_PackedByteArray bytes = gd_new_PackedByteArray();
  if (size && gd_PackedByteArray_resize(&bytes, (int64_t)size) == GD_OK) {
    memcpy(gd_api.packed_byte_array_operator_index(&bytes, 0), data, size);
  }
  return bytes;
}

gd_Object gd_create(const char *class_name) {
  gd_StringName name = gd_make_StringName(class_name);
  gd_Object object = gd_api.classdb_construct_object2(&name);
  gd_free_StringName(&name);
  if (!object) {
    return NULL;
  }
  gd_Object_notification(object, GD_Object_NOTIFICATION_POSTINITIALIZE, false);
  if (gd_Object_is_class(object, "RefCounted")) {
    gd_RefCounted_init_ref(object);
  }
  return object;
}

void gd_release(gd_Object counted) {
  if (counted && gd_RefCounted_unreference(counted)) {
    gd_api.object_destroy(counted);
  }
}

gd_Object gd_singleton(const char *name) {
  gd_StringName key = gd_make_StringName(name);
  gd_Object object = gd_api.global_get_singleton(&key);
  gd_free_StringName(&key);
  return object;
}

void gd_error(const char *text) { gd_api.print_error(text, "mote", "", 0, false); }

void gd_warning(const char *text) { gd_api.print_warning(text, "mote", "", 0, false); }

GDExtensionMethodBindPtr gd_find_method(const char *class_name, const char *method, int64_t hash) {
  gd_StringName owner = gd_make_StringName(class_name);
  gd_StringName name = gd_make_StringName(method);
  GDExtensionMethodBindPtr found = gd_api.classdb_get_method_bind(&owner, &name, hash);
  gd_free_StringName(&owner);
  gd_free_StringName(&name);
  return found;
}

GDExtensionPtrBuiltInMethod gd_find_builtin(GDExtensionVariantType type, const char *method,
                                            int64_t hash) {
  gd_StringName name = gd_make_StringName(method);
  GDExtensionPtrBuiltInMethod found = gd_api.variant_get_ptr_builtin_method(type, &name, hash);
  gd_free_StringName(&name);
  return found;
}

gd_Variant gd_call_variadic(GDExtensionMethodBindPtr method, gd_Object self,
                            const gd_Variant *arguments, int count) {
  GDExtensionConstVariantPtr pointers[MAX_VARIADIC_ARGUMENTS];
  int used = 0;
  for (; used < count && used < MAX_VARIADIC_ARGUMENTS; used++) {
    pointers[used] = &arguments[used];
  }
  gd_Variant result;
  GDExtensionCallError error;
  gd_api.object_method_bind_call(method, self, pointers, used, &result, &error);
  return result;
}

/* Registers classes of our own with Godot, from tables. */
#ifndef MOTE_GODOT_CLASSES_H
#define MOTE_GODOT_CLASSES_H

#include "ports/godot/engine/engine.h"

#define GD_TYPE(kind) GDEXTENSION_VARIANT_TYPE_##kind
#define GD_COUNT(array) (sizeof(array) / sizeof *(array))

enum { GD_MAX_ARGUMENTS = 4 };

typedef struct gd_argument {
  const char *name; /* NULL ends a list */
  GDExtensionVariantType type;
  const char *class_name; /* of an object */
} gd_argument;

/* Each argument points to a value of its declared type. So does `result`, which starts empty. */
typedef void gd_function(void *self, const void *const *arguments, void *result);

typedef struct gd_method {
  const char *name;
  gd_function *function;
  gd_argument arguments[GD_MAX_ARGUMENTS];
  gd_argument result;
  int optional; /* how many of the last arguments may be left out; they are then empty */
  bool is_static;
} gd_method;

/* A value that lies in the instance's struct, with its set_ and get_ methods. */
typedef struct gd_property {
  const char *name;
  GDExtensionVariantType type;
  size_t offset;
  void (*changed)(void *self); /* or NULL; called only if the value differs */
  int64_t hint;
  const char *hint_text;
  const char *group; /* starts a group of that name in the inspector */
} gd_property;

typedef struct gd_signal {
  const char *name;
  gd_argument arguments[GD_MAX_ARGUMENTS];
} gd_signal;

/* A property's row must last as long as the class. If `allowed` refuses an instance, calls on it do
 * nothing. */
void gd_add_class(const char *name, const char *parent, const GDExtensionClassCreationInfo5 *hooks);
void gd_add_method(const char *class_name, const gd_method *method, bool (*allowed)(void *self));
void gd_add_property(const char *class_name, const gd_property *property,
                     bool (*allowed)(void *self));
void gd_add_signal(const char *class_name, const gd_signal *signal);
/* Removes every class that has been added. */
void gd_remove_classes(void);

/* For a class's create_instance_func: the engine's half of an object, tied to `instance`. */
gd_Object gd_create_base(const char *name, const char *parent, void *instance);

GDExtensionPropertyInfo gd_describe(gd_argument what, uint32_t hint, const char *hint_text,
                                    uint32_t usage);
void gd_free_description(const GDExtensionPropertyInfo *info);

gd_Callable gd_make_Callable(void (*function)(void));

/* Emits a signal, and frees its arguments. The object may be gone afterwards. */
void gd_emit(gd_Object object, const char *signal, gd_Variant *arguments, int count);

/* NULL if it has been freed. */
static inline gd_Object gd_find_object(uint64_t id) {
  return id ? gd_api.object_get_instance_from_id(id) : NULL;
}

#endif

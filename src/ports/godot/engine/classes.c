#include "ports/godot/engine/classes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CLASSES = 4, LONGEST_NAME = 64 };

/* What the engine hands back with each call. A property's method has no function. */
typedef struct binding {
  struct binding *next;
  gd_method method;
  const gd_property *property;
  bool (*allowed)(void *self);
} binding;

static binding *bindings;
static const char *classes[MAX_CLASSES];
static int class_count;

static int count_of(const gd_argument *arguments) {
  int count = 0;
  while (count < GD_MAX_ARGUMENTS && arguments[count].name) {
    count++;
  }
  return count;
}

/* Converts `from`, or makes an empty value if that is NULL. */
static gd_Variant variant_of_type(GDExtensionVariantType type, GDExtensionConstVariantPtr from) {
  gd_Variant variant = {0};
  GDExtensionCallError error;
  gd_api.variant_construct(type, &variant, &from, from ? 1 : 0, &error);
  return variant;
}

static void *inside(GDExtensionVariantType type, gd_Variant *variant) {
  return gd_api.variant_get_ptr_internal_getter(type)(variant);
}

static void assign(GDExtensionVariantType type, void *to, const void *from) {
  gd_Variant copy;
  gd_api.get_variant_from_type_constructor(type)(&copy, (void *)from);
  GDExtensionPtrDestructor destroy = gd_api.variant_get_ptr_destructor(type);
  if (destroy) {
    destroy(to);
  }
  gd_api.get_variant_to_type_constructor(type)(to, &copy);
  gd_free_Variant(&copy);
}

static bool are_equal(GDExtensionVariantType type, const void *a, const void *b) {
  bool equal = false;
  gd_api.variant_get_ptr_operator_evaluator(GDEXTENSION_VARIANT_OP_EQUAL, type, type)(a, b, &equal);
  return equal;
}

static void call_typed(void *user, GDExtensionClassInstancePtr self, const void *const *arguments,
                       void *result) {
  const binding *bound = user;
  const gd_property *property = bound->property;
  if (!bound->allowed(bound->method.is_static ? NULL : self)) {
    return;
  }
  if (!property) {
    bound->method.function(self, arguments, result);
  } else if (bound->method.result.type) {
    assign(property->type, result, (char *)self + property->offset);
  } else {
    void *field = (char *)self + property->offset;
    bool tells = property->changed && !are_equal(property->type, field, arguments[0]);
    assign(property->type, field, arguments[0]);
    if (tells) {
      property->changed(self);
    }
  }
}

static GDExtensionCallError check_call(const gd_method *method,
                                       const GDExtensionConstVariantPtr *given, int count) {
  int most = count_of(method->arguments);
  if (count > most) {
    return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
  }
  if (count < most - method->optional) {
    return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0,
                                  most - method->optional};
  }
  for (int i = 0; i < count; i++) {
    GDExtensionVariantType wanted = method->arguments[i].type;
    if (!gd_api.variant_can_convert_strict(gd_api.variant_get_type(given[i]), wanted)) {
      return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)wanted};
    }
  }
  return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

/* An object goes by its id, since a Variant may hold one that has been freed. */
static void call_untyped(void *user, GDExtensionClassInstancePtr self,
                         const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                         GDExtensionVariantPtr result, GDExtensionCallError *error) {
  const gd_method *method = &((const binding *)user)->method;
  *error = check_call(method, given, (int)count);
  if (error->error != GDEXTENSION_CALL_OK) {
    return;
  }
  gd_Variant values[GD_MAX_ARGUMENTS] = {0};
  gd_Object objects[GD_MAX_ARGUMENTS] = {0};
  const void *arguments[GD_MAX_ARGUMENTS] = {0};
  for (int i = 0; i < count_of(method->arguments); i++) {
    GDExtensionVariantType type = method->arguments[i].type;
    if (type == GD_TYPE(OBJECT)) {
      objects[i] =
          i < count ? gd_find_object(gd_api.variant_get_object_instance_id(given[i])) : NULL;
      arguments[i] = &objects[i];
    } else {
      values[i] = variant_of_type(type, i < count ? given[i] : NULL);
      arguments[i] = inside(type, &values[i]);
    }
  }
  GDExtensionVariantType type = method->result.type;
  gd_Variant *out = result;
  if (type == GD_TYPE(OBJECT)) {
    gd_Object object = NULL;
    call_typed(user, self, arguments, &object);
    *out = gd_variant_Object(object);
  } else {
    *out = variant_of_type(type, NULL);
    call_typed(user, self, arguments, type ? inside(type, out) : NULL);
  }
  for (int i = 0; i < GD_MAX_ARGUMENTS; i++) {
    gd_free_Variant(&values[i]);
  }
}

GDExtensionPropertyInfo gd_describe(gd_argument what, uint32_t hint, const char *hint_text,
                                    uint32_t usage) {
  gd_StringName *names = gd_allocate(2 * sizeof *names);
  gd_String *text = gd_allocate(sizeof *text);
  names[0] = gd_make_StringName(what.name ? what.name : "");
  names[1] = gd_make_StringName(what.class_name ? what.class_name : "");
  *text = gd_make_String(hint_text ? hint_text : "");
  return (GDExtensionPropertyInfo){what.type, &names[0], &names[1], hint, text, usage};
}

void gd_free_description(const GDExtensionPropertyInfo *info) {
  gd_free_StringName(info->name);
  gd_free_StringName(info->class_name);
  gd_free_String(info->hint_string);
  free(info->name);
  free(info->hint_string);
}

static GDExtensionPropertyInfo describe_plainly(gd_argument what) {
  return gd_describe(what, GD_PROPERTY_HINT_NONE, NULL, GD_PROPERTY_USAGE_DEFAULT);
}

static void add_binding(const char *class_name, binding row) {
  binding *bound = gd_allocate(sizeof *bound);
  *bound = row;
  bound->next = bindings;
  bindings = bound;

  const gd_method *method = &bound->method;
  int count = count_of(method->arguments);
  GDExtensionPropertyInfo arguments[GD_MAX_ARGUMENTS], result = describe_plainly(method->result);
  GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_ARGUMENTS] = {0};
  gd_Variant empties[GD_MAX_ARGUMENTS];
  GDExtensionVariantPtr defaults[GD_MAX_ARGUMENTS];
  for (int i = 0; i < count; i++) {
    arguments[i] = describe_plainly(method->arguments[i]);
    empties[i] = variant_of_type(method->arguments[i].type, NULL);
    defaults[i] = &empties[i];
  }
  gd_StringName owner = gd_make_StringName(class_name), name = gd_make_StringName(method->name);
  GDExtensionClassMethodInfo info = {.name = &name,
                                     .method_userdata = bound,
                                     .call_func = call_untyped,
                                     .ptrcall_func = call_typed,
                                     .method_flags =
                                         GDEXTENSION_METHOD_FLAG_NORMAL |
                                         (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0u),
                                     .has_return_value = method->result.type != GD_TYPE(NIL),
                                     .return_value_info = &result,
                                     .argument_count = (uint32_t)count,
                                     .arguments_info = arguments,
                                     .arguments_metadata = metadata,
                                     .default_argument_count = (uint32_t)method->optional,
                                     .default_arguments = defaults + count - method->optional};
  gd_api.classdb_register_extension_class_method(gd_library, &owner, &info);
  for (int i = 0; i < count; i++) {
    gd_free_description(&arguments[i]);
    gd_free_Variant(&empties[i]);
  }
  gd_free_description(&result);
  gd_free_StringName(&owner);
  gd_free_StringName(&name);
  bound->method.name = NULL; /* a property's is on the stack */
}

void gd_add_method(const char *class_name, const gd_method *method, bool (*allowed)(void *self)) {
  add_binding(class_name, (binding){.method = *method, .allowed = allowed});
}

void gd_add_property(const char *class_name, const gd_property *property,
                     bool (*allowed)(void *self)) {
  char set[LONGEST_NAME], get[LONGEST_NAME];
  snprintf(set, sizeof set, "set_%s", property->name);
  snprintf(get, sizeof get, "get_%s", property->name);
  gd_argument value = {.name = property->name, .type = property->type};
  add_binding(class_name, (binding){NULL, {set, .arguments = {value}}, property, allowed});
  add_binding(class_name,
              (binding){NULL, {get, .result = {.type = property->type}}, property, allowed});

  gd_StringName owner = gd_make_StringName(class_name);
  if (property->group) {
    gd_String group = gd_make_String(property->group), prefix = gd_new_String();
    gd_api.classdb_register_extension_class_property_group(gd_library, &owner, &group, &prefix);
    gd_free_String(&group);
    gd_free_String(&prefix);
  }
  gd_StringName setter = gd_make_StringName(set), getter = gd_make_StringName(get);
  GDExtensionPropertyInfo info =
      gd_describe(value, (uint32_t)property->hint, property->hint_text, GD_PROPERTY_USAGE_DEFAULT);
  gd_api.classdb_register_extension_class_property(gd_library, &owner, &info, &setter, &getter);
  gd_free_description(&info);
  gd_free_StringName(&owner);
  gd_free_StringName(&setter);
  gd_free_StringName(&getter);
}

void gd_add_signal(const char *class_name, const gd_signal *signal) {
  int count = count_of(signal->arguments);
  GDExtensionPropertyInfo arguments[GD_MAX_ARGUMENTS];
  for (int i = 0; i < count; i++) {
    arguments[i] = describe_plainly(signal->arguments[i]);
  }
  gd_StringName owner = gd_make_StringName(class_name), name = gd_make_StringName(signal->name);
  gd_api.classdb_register_extension_class_signal(gd_library, &owner, &name, arguments, count);
  for (int i = 0; i < count; i++) {
    gd_free_description(&arguments[i]);
  }
  gd_free_StringName(&owner);
  gd_free_StringName(&name);
}

void gd_add_class(const char *name, const char *parent,
                  const GDExtensionClassCreationInfo5 *hooks) {
  gd_StringName own = gd_make_StringName(name), base = gd_make_StringName(parent);
  gd_api.classdb_register_extension_class5(gd_library, &own, &base, hooks);
  gd_free_StringName(&own);
  gd_free_StringName(&base);
  classes[class_count++] = name;
}

void gd_remove_classes(void) {
  while (class_count) {
    gd_StringName name = gd_make_StringName(classes[--class_count]);
    gd_api.classdb_unregister_extension_class(gd_library, &name);
    gd_free_StringName(&name);
  }
  while (bindings) {
    binding *next = bindings->next;
    free(bindings);
    bindings = next;
  }
}

gd_Object gd_create_base(const char *name, const char *parent, void *instance) {
  gd_StringName own = gd_make_StringName(name), base = gd_make_StringName(parent);
  gd_Object object = gd_api.classdb_construct_object2(&base);
  gd_api.object_set_instance(object, &own, instance);
  gd_free_StringName(&own);
  gd_free_StringName(&base);
  return object;
}

static void call_plain(void *user, const GDExtensionConstVariantPtr *arguments,
                       GDExtensionInt count, GDExtensionVariantPtr result,
                       GDExtensionCallError *error) {
  (void)arguments;
  (void)count;
  (void)result;
  void (*function)(void);
  memcpy(&function, &user, sizeof function);
  function();
  error->error = GDEXTENSION_CALL_OK;
}

gd_Callable gd_make_Callable(void (*function)(void)) {
  GDExtensionCallableCustomInfo2 info = {.token = gd_library, .call_func = call_plain};
  memcpy(&info.callable_userdata, &function, sizeof function);
  gd_Callable callable;
  gd_api.callable_custom_create2(&callable, &info);
  return callable;
}

void gd_emit(gd_Object object, const char *signal, gd_Variant *arguments, int count) {
  gd_StringName name = gd_make_StringName(signal);
  gd_Variant all[1 + GD_MAX_ARGUMENTS] = {gd_variant_StringName(name)};
  gd_free_StringName(&name);
  for (int i = 0; i < count; i++) {
    all[1 + i] = arguments[i];
  }
  gd_Object_emit_signal(object, all, 1 + count);
  for (int i = 0; i <= count; i++) {
    gd_free_Variant(&all[i]);
  }
}

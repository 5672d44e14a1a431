/* An effect's params, as the properties "params/NAME" of its node. */
#ifndef MOTE_GODOT_PARAMS_H
#define MOTE_GODOT_PARAMS_H

#include "mote/mote.h"
#include "ports/godot/engine/engine.h"

typedef struct mote_param_value {
  char *name;
  mote_param_kind kind;
  double parts[4];
  bool is_set; /* false once it has been given back to the file */
} mote_param_value;

/* Those that a scene or script has set. They outlast a broken file, and are all that is saved. */
typedef struct mote_param_values {
  mote_param_value *items;
  size_t count;
} mote_param_values;

/* NAME, if a property is "params/NAME"; otherwise NULL. */
const char *mote_params_name(const char *property);
/* Null unsets it. False if the value is of no type that a param can have. */
bool mote_params_set(mote_param_values *values, const char *name, const gd_Variant *value);
/* `effect` gives the defaults, and may be NULL. False if neither knows the name. */
bool mote_params_get(const mote_param_values *values, const mote_effect *effect, const char *name,
                     gd_Variant *value);
bool mote_params_is_set(const mote_param_values *values, const char *name);
/* Without an effect it lists what is set. */
GDExtensionPropertyInfo *mote_params_list(const mote_param_values *values,
                                          const mote_effect *effect, uint32_t *count);
void mote_params_apply(const mote_param_values *values, mote_world *world, mote_instance instance);
void mote_params_free(mote_param_values *values);

#endif

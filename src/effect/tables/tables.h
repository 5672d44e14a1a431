/* The nested tables, which the rows of other tables point to. */
#ifndef MOTE_EFFECT_TABLES_TABLES_H
#define MOTE_EFFECT_TABLES_TABLES_H

#include "effect/fields.h"

extern const mote_table mote_param_table, mote_burst_table, mote_shape_table;
extern const mote_table mote_force_table, mote_collider_table, mote_bounds_table;
extern const mote_table mote_event_table, mote_while_alive_table, mote_carry_table;
extern const mote_table mote_flipbook_table, mote_trail_table, mote_ribbon_table, mote_beam_table;
extern const mote_table mote_material_table, mote_layer_table, mote_mesh_table;
extern const mote_table mote_cue_table, mote_light_table;

/* A row for the material of an emitter or a trail. */
#define MOTE_MATERIAL_ROW                                                                          \
  MOTE_ROW_UNSTORED("material", OPTIONAL, 0), .table = &mote_material_table,                       \
                                              .example = "{\"dissolve\": {\"edge\": 0.06}}"

#define MOTE_AT_BIRTH .when = MOTE_WHEN_BIRTH
#define MOTE_THROUGH_LIFE .when = MOTE_WHEN_LIFE
#define MOTE_PLACE MOTE_SLIDER(-10, 10), .unit = "m"
#define MOTE_LENGTH MOTE_AT_LEAST(0), MOTE_SLIDER(0, 10), .unit = "m"
#define MOTE_SHARE MOTE_LIMITS(0, 1), MOTE_SLIDER(0, 1)

/* Starts a row that fills no member by itself. */
#define MOTE_ROW_UNSTORED(name, field_kind, more_flags)                                            \
  .key = (name), .kind = MOTE_FIELD_##field_kind, .flags = MOTE_FIELD_UNSTORED | (more_flags)

/* A default that is no plain value. */
#define MOTE_WHEN_ABSENT(words) .default_note = (words)

#endif

/* Every type of force, collider and shape, in the order of the manual. Each name is a descriptor in
 * sim/forces, sim/colliders or sim/shapes, and these lists are all that the rest of mote knows. */
#ifndef MOTE_EFFECT_TABLES_TYPES_H
#define MOTE_EFFECT_TABLES_TYPES_H

#include "effect/fields.h"

// clang-format off
#define MOTE_FORCES(X) \
  X(turbulence) \
  X(orbit) \
  X(vortex) \
  X(attractor) \
  X(gusts) \
  X(sway) \
  X(custom) \
  X(radial) \
  X(arrive) \
  X(field) \
  X(neighbors)

#define MOTE_COLLIDERS(X) \
  X(plane) \
  X(sphere) \
  X(box) \
  X(capsule) \
  X(mesh) \
  X(host)

/* The first is the default. */
#define MOTE_SHAPES(X) \
  X(point) \
  X(line) \
  X(box) \
  X(sphere) \
  X(hemisphere) \
  X(disc) \
  X(torus) \
  X(cylinder) \
  X(cone) \
  X(image) \
  X(mesh)
// clang-format on

/* A descriptor is built for each vector width. The tables use the scalar one, and see only its
 * first member, which is its mote_type_keys. */
#define MOTE_DECLARE_TYPE(family, name)                                                            \
  extern const struct mote_##family##_type mote_##family##_##name##_scalar;                        \
  extern const char mote_##family##_##name##_help_scalar[];
#define MOTE_TYPE_CHOICE(family, name) {#name, mote_##family##_##name##_help_scalar},
#define MOTE_TYPE_KEYS(family, name) (const mote_type_keys *)&mote_##family##_##name##_scalar,

#endif

/* The keys of bounds, and those that all forces and all colliders have. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"
#include "effect/tables/types.h"

static const mote_choice spaces[] = {
    {"world", "Fixed in the world."},
    {"local", "In the frame of the emitter or group that declares it."},
    {"instance", "From where the game puts the whole effect, but in the world's axes and metres."},
    {0}};

#define SPACE(owner)                                                                               \
  MOTE_ROW("space", ENUM, owner, space), .initial = {MOTE_SPACE_LOCAL}, .choices = spaces,         \
                                         .help = "The frame of its places and directions."

#define DECLARE_FORCE(name) MOTE_DECLARE_TYPE(force, name)
#define FORCE_CHOICE(name) MOTE_TYPE_CHOICE(force, name)
#define FORCE_KEYS(name) MOTE_TYPE_KEYS(force, name)
MOTE_FORCES(DECLARE_FORCE)
static const mote_choice forces[] = {MOTE_FORCES(FORCE_CHOICE){0}};
static const mote_type_keys *const force_keys[] = {MOTE_FORCES(FORCE_KEYS) NULL};

static const mote_field force_rows[] = {
    {MOTE_ROW("type", ENUM, mote_force, type), .choices = forces, .flags = MOTE_FIELD_REQUIRED,
     .help = "The kind of force."},
    {SPACE(mote_force)},
};

const mote_table mote_force_table = {
    "force",       MOTE_TABLE_ROWS(force_rows), .size = sizeof(mote_force),
    .typed = true, .type_keys = force_keys,     .finish = mote_finish_force};

#define DECLARE_COLLIDER(name) MOTE_DECLARE_TYPE(collider, name)
#define COLLIDER_CHOICE(name) MOTE_TYPE_CHOICE(collider, name)
#define COLLIDER_KEYS(name) MOTE_TYPE_KEYS(collider, name)
MOTE_COLLIDERS(DECLARE_COLLIDER)
static const mote_choice colliders[] = {MOTE_COLLIDERS(COLLIDER_CHOICE){0}};
static const mote_type_keys *const collider_keys[] = {MOTE_COLLIDERS(COLLIDER_KEYS) NULL};

static const mote_choice responses[] = {{"bounce", "Rebounds, then slides or comes to rest."},
                                        {"stick", "Stops where it hit."},
                                        {"die", "Dies where it hit."},
                                        {0}};

#define COLLIDER(member, kind) MOTE_ROW(#member, kind, mote_collider, member)

static const mote_field collider_rows[] = {
    {COLLIDER(type, ENUM), .choices = colliders, .flags = MOTE_FIELD_REQUIRED,
     .help = "The kind of surface."},
    {COLLIDER(response, ENUM), .choices = responses, .help = "What a particle does when it hits."},
    {COLLIDER(bounce, NUMBER), .initial = {0.5}, MOTE_SHARE,
     .help = "The share of the speed into the surface that is kept."},
    {COLLIDER(friction, NUMBER), MOTE_SHARE,
     .help = "The share of sliding speed and spin that is lost in a hit."},
    {COLLIDER(margin, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 1), .unit = "m",
     .help = "How far from the surface a particle's centre stops."},
    {COLLIDER(fade, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 10), .unit = "s",
     .help = "The time in which a stuck particle fades out and dies. 0 leaves it its lifetime."},
    {SPACE(mote_collider)},
};

const mote_table mote_collider_table = {"collider", MOTE_TABLE_ROWS(collider_rows),
                                        .size = sizeof(mote_collider), .typed = true,
                                        .type_keys = collider_keys};

static const mote_choice outsides[] = {{"die", "It dies."},
                                       {"respawn", "It dies, and another is born."},
                                       {"wrap", "It comes back in at the opposite side."},
                                       {0}};

#define BOUNDS(member, kind) MOTE_ROW(#member, kind, mote_bounds, member)

static const mote_field bounds_rows[] = {
    {BOUNDS(size, VECTOR), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 50), .unit = "m",
     .initial = {10, 10, 10}, .flags = MOTE_FIELD_LONE, .help = "The box's full extents."},
    {BOUNDS(center, VECTOR), MOTE_PLACE, .help = "The middle of the box."},
    {BOUNDS(outside, ENUM), .choices = outsides,
     .help = "What happens to a particle that leaves the box."},
    {MOTE_ROW_UNSTORED("axes", AXES, 0), .default_text = "xyz", .example = "\"xz\"",
     .help = "The axes along which the box has walls."},
    {SPACE(mote_bounds)},
};

const mote_table mote_bounds_table = {"bounds", MOTE_TABLE_ROWS(bounds_rows),
                                      .size = sizeof(mote_bounds), .finish = mote_finish_bounds};

/* The keys of forces, colliders and bounds. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"

static const mote_choice spaces[] = {
    {"world", "Fixed in the world."},
    {"local", "In the frame of the emitter or group that declares it."},
    {0}};

#define SPACE(owner)                                                                               \
  MOTE_ROW("space", ENUM, owner, space), .initial = {MOTE_SPACE_LOCAL}, .choices = spaces,         \
                                         .help = "The frame of its places and directions."
#define PLACE MOTE_SLIDER(-10, 10), .unit = "m"
#define LENGTH MOTE_AT_LEAST(0), MOTE_SLIDER(0, 10), .unit = "m"

static const mote_choice forces[] = {
    {"turbulence", "Swirls particles with curl noise."},
    {"orbit", "Carries particles round an axis, without accumulating."},
    {"vortex", "Accelerates particles round and toward an axis."},
    {"attractor", "Accelerates particles toward a point."},
    {"gusts", "Varies the wind's speed from place to place and in time."},
    {"sway", "Shifts each particle from side to side, with a phase of its own."},
    {"custom", "Accelerates particles by expressions."},
    {"radial", "Accelerates particles away from and round the origin at their birth."},
    {0}};

#define FORCE(member, kind) MOTE_ROW(#member, kind, mote_force, member)
#define IS(type) MOTE_TYPE_BIT(MOTE_FORCE_##type)
#define PUSH MOTE_THROUGH_LIFE, MOTE_SLIDER(-20, 20), .unit = "m/s²"
#define STRENGTH(type) FORCE(strength, RANGE), .types = IS(type), .initial = {1}

static const mote_field force_rows[] = {
    {FORCE(type, ENUM), .choices = forces, .flags = MOTE_FIELD_REQUIRED,
     .help = "The kind of force."},
    {STRENGTH(TURBULENCE), PUSH, .help = "The typical acceleration."},
    {STRENGTH(VORTEX), PUSH, .help = "The acceleration round the axis, anticlockwise."},
    {STRENGTH(ATTRACTOR), PUSH, .help = "The acceleration toward `center`. Negative repels."},
    {STRENGTH(GUSTS), MOTE_THROUGH_LIFE, MOTE_SLIDER(0, 10), .unit = "m/s",
     .help = "The most that is added to the wind's speed, along +X in still air."},
    {FORCE(strength, RANGE), .types = IS(RADIAL), PUSH, .example = "2",
     .help = "The acceleration away from where the emitter was at the particle's birth."},
    {MOTE_ROW("scale", NUMBER, mote_force, scale.part[0]), .types = IS(TURBULENCE), .initial = {1},
     MOTE_AT_LEAST(0.0001), MOTE_SLIDER(0.05, 20), .flags = MOTE_FIELD_LOG, .unit = "m",
     .help = "The size of the swirls."},
    {FORCE(scale, VECTOR), .types = IS(GUSTS), .initial = {20, 20}, MOTE_AT_LEAST(0.0001),
     MOTE_SLIDER(1, 100), .flags = MOTE_FIELD_PAIR | MOTE_FIELD_LONE, .unit = "m",
     .help = "The wavelengths of the pattern along X and Z."},
    {FORCE(speed, NUMBER), .types = IS(TURBULENCE), .initial = {0.5}, MOTE_SLIDER(0, 5),
     .unit = "per second", .help = "How fast the swirls change."},
    {FORCE(octaves, NUMBER), .types = IS(TURBULENCE), .initial = {1}, MOTE_LIMITS(1, 6),
     MOTE_SLIDER(1, 6), .flags = MOTE_FIELD_WHOLE,
     .help = "Layers of ever finer swirls. Each costs as much as the first."},
    {FORCE(center, VECTOR), .types = IS(ORBIT) | IS(VORTEX), PLACE, .help = "A point on the axis."},
    {FORCE(center, VECTOR), .types = IS(ATTRACTOR), PLACE, .help = "The point that attracts."},
    {FORCE(axis, VECTOR), .types = IS(ORBIT) | IS(VORTEX) | IS(RADIAL), .initial = {0, 1, 0},
     MOTE_SLIDER(-1, 1), .flags = MOTE_FIELD_NONZERO, .default_note = "+Y; +Z when `flat`",
     .help = "The direction of the axis that particles go round."},
    {FORCE(rate, RANGE), .types = IS(ORBIT), MOTE_THROUGH_LIFE, .initial = {90},
     MOTE_SLIDER(-720, 720), .unit = "degrees/s", .help = "How fast particles go round."},
    {FORCE(radial_speed, RANGE), .types = IS(ORBIT), MOTE_THROUGH_LIFE, MOTE_SLIDER(-5, 5),
     .unit = "m/s", .help = "How fast particles move away from the axis."},
    {FORCE(pull, RANGE), .types = IS(VORTEX), PUSH, .help = "The acceleration toward the axis."},
    {FORCE(tangential, RANGE), .types = IS(RADIAL), PUSH,
     .help = "The acceleration round `axis`, anticlockwise."},
    {FORCE(radius, NUMBER), .types = IS(ATTRACTOR), LENGTH,
     .help = "The distance at which the pull has faded to nothing. 0 reaches everywhere."},
    {FORCE(kill_radius, NUMBER), .types = IS(ATTRACTOR), LENGTH,
     .help = "Particles die when they come this close."},
    {FORCE(period, NUMBER), .types = IS(GUSTS), .initial = {8}, MOTE_AT_LEAST(0.001),
     MOTE_SLIDER(0.5, 30), .unit = "s", .help = "The time after which the gusts repeat."},
    {FORCE(harmonics, NUMBER), .types = IS(GUSTS), .initial = {3}, MOTE_LIMITS(1, 16),
     MOTE_SLIDER(1, 16), .flags = MOTE_FIELD_WHOLE,
     .help = "How many sine waves make up the change in time. More is rougher."},
    {FORCE(amplitude, VECTOR), .types = IS(SWAY), MOTE_THROUGH_LIFE, .initial = {0.2, 0, 0.2},
     MOTE_SLIDER(0, 2), .unit = "m", .help = "The largest shift along each axis."},
    {FORCE(frequency, RANGE), .types = IS(SWAY), MOTE_THROUGH_LIFE, .initial = {0.5},
     MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "Hz", .help = "Swings a second."},
    {FORCE(acceleration, VECTOR_CURVE), .types = IS(CUSTOM), PUSH,
     .example = "[\"-4 * x\", 0, \"-4 * z\"]", .help = "The acceleration along each axis."},
    {SPACE(mote_force)},
};

const mote_table mote_force_table = {"force", MOTE_TABLE_ROWS(force_rows),
                                     .size = sizeof(mote_force), .typed = true,
                                     .finish = mote_finish_force};

static const mote_choice colliders[] = {{"plane", "An endless floor or wall."},
                                        {"sphere", "A solid ball."},
                                        {"box", "A solid box."},
                                        {"host", "The game's own world, through its raycast hook."},
                                        {0}};

static const mote_choice responses[] = {{"bounce", "Rebounds, then slides or comes to rest."},
                                        {"stick", "Stops where it hit."},
                                        {"die", "Dies where it hit."},
                                        {0}};

#define COLLIDER(member, kind) MOTE_ROW(#member, kind, mote_collider, member)
#define SOLID(type) MOTE_TYPE_BIT(MOTE_COLLIDER_##type)

static const mote_field collider_rows[] = {
    {COLLIDER(type, ENUM), .choices = colliders, .flags = MOTE_FIELD_REQUIRED,
     .help = "The kind of surface."},
    {MOTE_ROW("point", VECTOR, mote_collider, center), .types = SOLID(PLANE), PLACE,
     .help = "A point on the plane."},
    {COLLIDER(normal, VECTOR), .types = SOLID(PLANE), .initial = {0, 1, 0}, MOTE_SLIDER(-1, 1),
     .flags = MOTE_FIELD_NONZERO, .help = "Points to the side where particles belong."},
    {COLLIDER(center, VECTOR), .types = SOLID(SPHERE) | SOLID(BOX), PLACE,
     .help = "The middle of the solid."},
    {COLLIDER(radius, NUMBER), .types = SOLID(SPHERE), LENGTH, .initial = {0.5},
     .help = "The ball's radius."},
    {COLLIDER(size, VECTOR), .types = SOLID(BOX), LENGTH, .initial = {1, 1, 1},
     .flags = MOTE_FIELD_LONE, .help = "The box's full extents."},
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
                                        .size = sizeof(mote_collider), .typed = true};

static const mote_choice outsides[] = {{"die", "It dies."},
                                       {"respawn", "It dies, and another is born."},
                                       {"wrap", "It comes back in at the opposite side."},
                                       {0}};

#define BOUNDS(member, kind) MOTE_ROW(#member, kind, mote_bounds, member)

static const mote_field bounds_rows[] = {
    {BOUNDS(size, VECTOR), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 50), .unit = "m",
     .initial = {10, 10, 10}, .flags = MOTE_FIELD_LONE, .help = "The box's full extents."},
    {BOUNDS(center, VECTOR), PLACE, .help = "The middle of the box."},
    {BOUNDS(outside, ENUM), .choices = outsides,
     .help = "What happens to a particle that leaves the box."},
    {MOTE_ROW_UNSTORED("axes", AXES, 0), .default_text = "xyz", .example = "\"xz\"",
     .help = "The axes along which the box has walls."},
    {SPACE(mote_bounds)},
};

const mote_table mote_bounds_table = {"bounds", MOTE_TABLE_ROWS(bounds_rows),
                                      .size = sizeof(mote_bounds), .finish = mote_finish_bounds};

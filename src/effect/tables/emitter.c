/* The keys of an emitter. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"

static const mote_choice when_full[] = {
    {"skip", "Skips the birth, and counts it."},
    {"replace_oldest", "Ends the oldest particle to make room."},
    {0}};

static const mote_choice lifetime_words[] = {{"forever", "Lives until the effect stops."}, {0}};
static const mote_choice direction_words[] = {{"outward", "Away from the shape."}, {0}};
static const mote_choice spin_words[] = {{"random", "An axis of its own for each particle."}, {0}};

const mote_choice mote_eases[] = {{"linear", "Straight lines between the keys."},
                                  {"smooth", "Eases out of each key and into the next."},
                                  {"step", "Holds each value until the next key."},
                                  {"in", "Starts slowly and speeds up."},
                                  {"out", "Starts fast and slows to a stop."},
                                  {"back", "Overshoots by a tenth and comes back."},
                                  {"bounce", "Arrives early and bounces three times."},
                                  {"elastic", "Overshoots and swings like a spring."},
                                  {0}};

static const mote_choice spaces[] = {{"world", "Particles are left behind as the emitter moves."},
                                     {"local", "Live particles move with the emitter."},
                                     {0}};

static const mote_choice blends[] = {{"alpha", "Covers what is behind: smoke, dust, leaves."},
                                     {"additive", "Adds light: fire, sparks, magic."},
                                     {"multiply", "Darkens what is behind: shadows, stains."},
                                     {"screen", "Lightens without burning out to white."},
                                     {"opaque", "Solid, and hides what is behind: debris."},
                                     {0}};

static const mote_choice facings[] = {
    {"camera", "Faces the camera."},
    {"upright", "Turns to the camera about the vertical only."},
    {"ground", "Lies flat, in the XZ plane."},
    {"emitter", "Lies in the emitter's XY plane."},
    {"velocity", "The texture's top leads, along the movement that the camera sees."},
    {0}};

static const mote_choice sorts[] = {{"none", "No sorting, which is cheapest."},
                                    {"depth", "Far particles first."},
                                    {"newest_on_top", "Later births cover earlier ones."},
                                    {"oldest_on_top", "Earlier births cover later ones."},
                                    {0}};

#define ROW(member, kind) MOTE_ROW(#member, kind, mote_emitter, member)
#define NESTED(member, kind, table) MOTE_ROW_NESTED(#member, kind, mote_emitter, member, table)
#define EVENTS(key, trigger, table)                                                                \
  MOTE_ROW_MANY(key, LIST, mote_emitter, reactions[trigger].items, reactions[trigger].count, table)
#define FACTOR_OVER_LIFE MOTE_THROUGH_LIFE, .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 4)

static const mote_field rows[] = {
    {ROW(release_rate, NUMBER), .section = "Release", .initial = {20}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 2000), .flags = MOTE_FIELD_LOG, .unit = "per second",
     .default_note = "20; 0 with `bursts` or `release_per_meter`, or as an event's target",
     .help = "Particles released in a steady stream."},
    {ROW(release_per_meter, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 100), .unit = "per m",
     .help = "Particles released along the path of a moving emitter."},
    {MOTE_ROW_MANY("bursts", LIST, mote_emitter, bursts, burst_count, mote_burst_table),
     .example = "[{\"time\": 0, \"count\": 30}]", .help = "Particles released all at once."},
    {ROW(duration, NUMBER), .initial = {INFINITY}, MOTE_WHEN_ABSENT("endless"), MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 10), .unit = "s", .example = "1",
     .help = "How long it releases. `progress` runs from 0 to 1 through this time."},
    {ROW(loop, BOOL),
     .help = "Starts again after `duration`, restarting `bursts` and `progress` but not `delay`."},
    {ROW(loop_delay, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "The pause between loops."},
    {ROW(prewarm, NUMBER), MOTE_LIMITS(0, 120), MOTE_SLIDER(0, 20), .unit = "s",
     .help = "How long it has already run at time 0."},
    {ROW(max_particles, NUMBER), .initial = {INFINITY}, MOTE_WHEN_ABSENT("grows as needed"),
     MOTE_LIMITS(0, MOTE_MAX_LIVE_PARTICLES), MOTE_SLIDER(1, 100000),
     .flags = MOTE_FIELD_WHOLE | MOTE_FIELD_LOG, .example = "500",
     .help = "The most that may live at once. Deaths free their slots before births take them."},
    {ROW(min_particles, NUMBER), MOTE_LIMITS(0, MOTE_MAX_LIVE_PARTICLES), MOTE_SLIDER(0, 500),
     .flags = MOTE_FIELD_WHOLE,
     .help = "While it releases, extra births keep at least this many alive."},
    {ROW(when_full, ENUM), .choices = when_full,
     .help = "What a birth does when `max_particles` are alive. Writing it tells `mote check` "
             "that a full pool is meant."},

    {ROW(lifetime, RANGE), .section = "Birth", MOTE_AT_BIRTH, .initial = {2}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 10), .unit = "s", .choices = lifetime_words, .example = "[1, 2]",
     .help = "How long a particle lives. However short that is, it is drawn once."},
    {ROW(start_age, RANGE), MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "How much of its life a particle has already spent when it appears."},
    {NESTED(shape, OBJECT, mote_shape_table), MOTE_WHEN_ABSENT("a point"),
     .example = "{\"type\": \"sphere\", \"radius\": 0.5}",
     .help = "Where particles are born, evenly by length, area or volume."},
    {ROW(offset, VECTOR), MOTE_AT_BIRTH, MOTE_SLIDER(-5, 5), .unit = "m",
     .example = "[0, [0, 1], 0]", .help = "Added to the birth place."},
    {ROW(velocity, VECTOR), MOTE_AT_BIRTH, MOTE_SLIDER(-10, 10), .unit = "m/s",
     .example = "[0, 2, 0]", .help = "The velocity at birth, in the emitter's frame."},
    {ROW(variance, VECTOR), MOTE_AT_BIRTH, .flags = MOTE_FIELD_LONE, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 5), .unit = "m/s", .example = "0.5",
     .help = "Adds a random velocity from a ball of this radius. A vector gives an ellipsoid."},
    {ROW(speed, RANGE), MOTE_AT_BIRTH, MOTE_SLIDER(0, 20), .unit = "m/s", .example = "[2, 4]",
     .help = "Adds this speed along `direction`."},
    {ROW(direction, VECTOR), MOTE_AT_BIRTH, .initial = {0, 1, 0}, .flags = MOTE_FIELD_NONZERO,
     MOTE_SLIDER(-1, 1), .choices = direction_words,
     .help = "Where `speed` points, in the emitter's frame. Its length does not matter."},
    {ROW(spread, RANGE), MOTE_AT_BIRTH, MOTE_LIMITS(0, 180), MOTE_SLIDER(0, 180), .unit = "degrees",
     .example = "20",
     .help = "The half-angle of a cone round `direction`. 180 is every direction."},
    {ROW(inherit_velocity, RANGE), MOTE_AT_BIRTH, MOTE_SLIDER(0, 1),
     .help = "The share of the emitter's own velocity that a particle starts with."},
    {ROW(size, RANGE), MOTE_AT_BIRTH, .initial = {0.25}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5),
     .flags = MOTE_FIELD_LOG, .unit = "m", .example = "[0.2, 0.4]", .help = "A particle's width."},
    {ROW(aspect, RANGE), MOTE_AT_BIRTH, .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 8),
     .help = "A particle's height divided by its width."},
    {ROW(thickness, RANGE), MOTE_AT_BIRTH, .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 8),
     .help = "A mesh's scale along its Z, divided by its width."},
    {ROW(color, COLOR), MOTE_AT_BIRTH, .initial = {1, 1, 1, 1}, .example = "\"#ff8800\"",
     .help = "Multiplies the texture's colour and alpha."},
    {ROW(intensity, RANGE), MOTE_AT_BIRTH, .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 8),
     .help = "Multiplies red, green and blue, and may pass 1."},
    {ROW(angle, RANGE), MOTE_AT_BIRTH, MOTE_SLIDER(-360, 360), .unit = "degrees",
     .example = "[0, 360]", .help = "How far a particle is turned at birth, anticlockwise."},
    {ROW(spin, RANGE), MOTE_AT_BIRTH, MOTE_SLIDER(-720, 720), .unit = "degrees/s",
     .example = "[-90, 90]", .help = "How fast a particle turns, anticlockwise."},
    {ROW(spin_axis, VECTOR), MOTE_AT_BIRTH, .initial = {0, 0, 1}, MOTE_SLIDER(-1, 1),
     .flags = MOTE_FIELD_NONZERO | MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("the view axis"),
     .choices = spin_words, .example = "\"random\"",
     .help = "The axis of `angle` and `spin`. Giving one makes particles tumble."},
    {ROW(tilt, VECTOR), MOTE_AT_BIRTH, .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("none"),
     MOTE_SLIDER(-180, 180), .unit = "degrees", .example = "[[-20, 20], [0, 360], 0]",
     .help = "Turns a particle at birth, as `rotation` turns an emitter. A sprite then keeps that "
             "direction and does not face the camera."},
    {ROW(drag, RANGE), MOTE_AT_BIRTH, .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("none"),
     MOTE_AT_LEAST(0), MOTE_SLIDER(0, 10), .unit = "per second", .example = "1",
     .help =
         "How fast a particle takes on the wind's velocity: dv/dt = gravity + drag (wind - v)."},
    {MOTE_ROW_UNSTORED("vars", VARS, 0), MOTE_AT_BIRTH, .example = "{\"phase\": [0, 360]}",
     .help = "Named ranges that each particle draws once, for expressions to read. Each may read "
             "those before it."},

    {ROW(size_over_life, CURVE), .section = "Life", FACTOR_OVER_LIFE, .example = "[0.5, 2]",
     .help = "Multiplies `size` from birth to death."},
    {ROW(aspect_over_life, CURVE), FACTOR_OVER_LIFE, .example = "[1, 3]",
     .help = "Multiplies `aspect` from birth to death."},
    {ROW(thickness_over_life, CURVE), FACTOR_OVER_LIFE, .example = "[1, 3]",
     .help = "Multiplies `thickness` from birth to death."},
    {ROW(alpha_over_life, CURVE), MOTE_THROUGH_LIFE, .initial = {1}, MOTE_SHARE,
     .example = "[[0, 0], [0.1, 1], [1, 0]]", .help = "Multiplies alpha from birth to death."},
    {ROW(color_over_life, GRADIENT), MOTE_THROUGH_LIFE, .initial = {1, 1, 1, 1},
     .example = "[\"#ffee88\", \"#ff5500\", \"#33000000\"]",
     .help = "Multiplies `color` from birth to death."},
    {ROW(intensity_over_life, CURVE), FACTOR_OVER_LIFE, .example = "[3, 1]",
     .help = "Multiplies `intensity` from birth to death."},
    {ROW(speed_over_life, CURVE), MOTE_THROUGH_LIFE, .initial = {1}, MOTE_SLIDER(0, 4),
     .example = "[1, 0]", .help = "Scales movement from birth to death. Velocity is unchanged."},
    {ROW(velocity_over_life, VECTOR_CURVE), MOTE_THROUGH_LIFE, MOTE_SLIDER(-10, 10), .unit = "m/s",
     .example = "{\"y\": [0, 2]}", .help = "A velocity that is added without accumulating."},
    {ROW(offset_over_life, VECTOR_CURVE), MOTE_THROUGH_LIFE, MOTE_SLIDER(-5, 5), .unit = "m",
     .example = "{\"x\": [0, 1, 0]}", .help = "A shift that is added without accumulating."},
    {ROW(angle_over_life, CURVE), MOTE_THROUGH_LIFE, MOTE_SLIDER(-360, 360), .unit = "degrees",
     .example = "[0, 90]", .help = "A turn that is added without accumulating."},

    {ROW(max_speed, NUMBER), .section = "Motion", .initial = {INFINITY},
     MOTE_WHEN_ABSENT("no limit"), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 50), .unit = "m/s",
     .example = "5", .help = "The fastest that a particle may go."},
    {NESTED(bounds, OPTIONAL, mote_bounds_table),
     .example = "{\"size\": [10, 10, 10], \"outside\": \"wrap\"}",
     .help = "A box that particles may not leave."},
    {ROW(space, ENUM), .choices = spaces, .help = "Whether live particles move with the emitter."},
    {ROW(flat, BOOL), .help = "For 2D: shapes and random directions lie in the XY plane."},

    {EVENTS("on_birth", MOTE_ON_BIRTH, mote_event_table), .section = "Events",
     .example = "[{\"emit\": \"flash\"}]",
     .help = "What other emitters release where a particle is born."},
    {EVENTS("on_death", MOTE_ON_DEATH, mote_event_table),
     .example = "[{\"emit\": \"sparks\", \"count\": 20}]",
     .help = "What other emitters release where a particle dies, of any cause."},
    {EVENTS("on_collision", MOTE_ON_COLLISION, mote_event_table),
     .example = "[{\"emit\": \"splash\", \"count\": 4}]",
     .help = "What other emitters release at the point where a particle hits a collider."},
    {EVENTS("while_alive", MOTE_WHILE_ALIVE, mote_while_alive_table),
     .example = "[{\"emit\": \"smoke\", \"rate\": 30}]",
     .help = "What other emitters release along a particle's path."},
    {EVENTS("carry", MOTE_CARRYING, mote_carry_table), .example = "[{\"play\": \"comet\"}]",
     .help =
         "Groups or emitters that ride on each particle, as copies. When the particle dies, its "
         "copies stop releasing."},

    {ROW(texture, TEXTURE), .section = "Look", .default_text = "builtin:soft",
     .flags = MOTE_FIELD_LATE_DEFAULT, .table = &mote_texture_table,
     .example = "\"textures/smoke.png\"",
     .help = "The sprite: a PNG, JPEG, TGA or BMP file, a built-in sprite, or an object with "
             "options. An image with no alpha takes it from brightness."},
    {MOTE_MATERIAL_ROW,
     .help = "More than one texture can do: layers, a gradient map, dissolving, glows, and "
             "expressions for each pixel."},
    {MOTE_ROW_UNSTORED("flip", VECTOR, MOTE_FIELD_PAIR | MOTE_FIELD_LONE), MOTE_SHARE,
     .example = "[0.5, 0]",
     .help = "The chance that a particle's picture is mirrored along u, and along v."},
    {NESTED(flipbook, OPTIONAL, mote_flipbook_table), .example = "{\"fps\": 24}",
     .help = "Plays the texture's frames. Without it, each particle keeps one random frame."},
    {ROW(blend, ENUM), .choices = blends, .help = "How particles mix with what is behind them."},
    {ROW(additive_over_life, CURVE), MOTE_THROUGH_LIFE, MOTE_SHARE, .example = "[1, 0]",
     .help = "Slides alpha blending (0) toward additive (1), as when flame turns to smoke."},
    {ROW(erosion_over_life, CURVE), MOTE_THROUGH_LIFE, MOTE_SHARE, .example = "[0, 1]",
     .help = "Dissolves the parts of the texture whose alpha is below this."},
    {ROW(facing, ENUM), .choices = facings, .default_note = "`camera`; `velocity` with `stretch`",
     .help = "Which way a sprite is turned."},
    {ROW(stretch, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 0.5), .unit = "s", .example = "0.05",
     .help = "Adds this much time of travel to a sprite's length."},
    {ROW(pivot, VECTOR), .flags = MOTE_FIELD_PAIR, MOTE_SLIDER(-0.5, 0.5), .example = "[0, -0.5]",
     .help = "The point of the sprite that sits on the particle, in widths and heights from its "
             "centre."},
    {ROW(sort, ENUM), .initial = {MOTE_SORT_DEPTH}, .choices = sorts,
     .default_note = "`depth` for alpha blending, else `none`",
     .help = "The order in which this emitter's particles are drawn."},
    {ROW(softness, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 2), .unit = "m",
     .help = "Fades a sprite over this distance in front of solid scenery, hiding the cut."},
    {ROW(near_fade, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "m",
     .help = "Fades particles that come closer than this to the camera."},
    {ROW(depth_offset, NUMBER), MOTE_SLIDER(-2, 2), .unit = "m",
     .help = "Draws particles as if they were this much nearer the camera."},
    {ROW(snap, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 0.25), .unit = "m",
     .help = "Draws each particle at the nearest multiple of this in the world, for pixel art."},
    {ROW(lit, NUMBER), MOTE_SHARE,
     .help = "The share of the shading from the sun and from lights that particles take."},
    {NESTED(light, OPTIONAL, mote_light_table), .example = "{\"radius\": 4, \"intensity\": 2}",
     .help = "Makes its brightest particles point lights, in their own colour."},
    {ROW(distortion, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 1),
     .help = "Heat haze: how much particles bend what is behind them."},
    {NESTED(trail, OPTIONAL, mote_trail_table), .example = "{\"lifetime\": 0.5}",
     .help = "A strip behind each particle, in world space and in its colour, that outlives it."},
    {NESTED(ribbon, OPTIONAL, mote_ribbon_table), .example = "{}",
     .help = "One strip through the particles in birth order, in place of their sprites: slashes, "
             "streamers, ropes."},
    {NESTED(beam, OPTIONAL, mote_beam_table), .example = "{\"to\": [3, 0, 0], \"jitter\": 0.3}",
     .help = "A strip between two points for each particle, in place of its sprite: lasers, "
             "lightning, tethers."},
    {ROW(mesh, MESH), .table = &mote_mesh_table, .example = "\"builtin:cube\"",
     .help = "A model file, a built-in solid or a generated mesh, drawn in place of the sprite."},
};

const mote_table mote_emitter_table = {"emitter", MOTE_TABLE_ROWS(rows),
                                       .size = sizeof(mote_emitter), .finish = mote_finish_emitter};

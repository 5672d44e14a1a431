/* The keys of bursts, shapes and events. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"

#define BURST(member, kind) MOTE_ROW(#member, kind, mote_burst, member)

static const mote_field burst_rows[] = {
    {BURST(time, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "When it happens, from the start of the emitter or of each loop."},
    {BURST(count, RANGE), .when = MOTE_WHEN_DRAW, .initial = {10}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 500), .flags = MOTE_FIELD_LOG | MOTE_FIELD_WHOLE, .example = "[20, 30]",
     .help = "How many particles it releases."},
    {BURST(every, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "The time between repeats. 0 is once only."},
    {BURST(times, NUMBER), .initial = {INFINITY}, MOTE_WHEN_ABSENT("while the emitter goes on"),
     MOTE_AT_LEAST(0), MOTE_SLIDER(1, 20), .flags = MOTE_FIELD_WHOLE, .example = "3",
     .help = "How many times it happens in all, given `every`."},
    {BURST(chance, NUMBER), .initial = {1}, MOTE_SHARE,
     .help = "The probability that each repeat happens."},
};

const mote_table mote_burst_table = {"burst", MOTE_TABLE_ROWS(burst_rows),
                                     .size = sizeof(mote_burst)};

static const mote_choice shapes[] = {{"point", "The emitter's origin."},
                                     {"line", "A path through `points`."},
                                     {"box", "A box centred on the origin."},
                                     {"sphere", "A ball, or a shell with `inner_radius`."},
                                     {"hemisphere", "The upper half of a sphere."},
                                     {"disc", "A disc in XZ, or a ring with `inner_radius`."},
                                     {"torus", "A tube round the Y axis."},
                                     {"image", "The visible pixels of an image, in XY."},
                                     {"mesh", "The triangles of a model."},
                                     {0}};

#define SHAPE(member, kind) MOTE_ROW(#member, kind, mote_shape, member)
#define IS(type) MOTE_TYPE_BIT(MOTE_SHAPE_##type)
#define ROUND (IS(SPHERE) | IS(HEMISPHERE) | IS(DISC))
#define LENGTH MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 10), .unit = "m"

static const mote_field shape_rows[] = {
    {SHAPE(type, ENUM), .choices = shapes, .help = "The kind of shape."},
    {MOTE_ROW_UNSTORED("points", POINTS, MOTE_FIELD_REQUIRED), .types = IS(LINE),
     MOTE_SLIDER(-10, 10), .unit = "m", .example = "[[-1, 0, 0], [1, 0, 0]]",
     .help = "Two or more points that the line passes through."},
    {SHAPE(size, VECTOR), .types = IS(BOX), LENGTH, .initial = {1, 1, 1}, .flags = MOTE_FIELD_LONE,
     .example = "[2, 0, 2]", .help = "The box's full extents."},
    {SHAPE(radius, RANGE), .types = ROUND | IS(TORUS), LENGTH, .initial = {0.5},
     .help = "The outer radius; for a torus, the distance to the middle of the tube."},
    {SHAPE(inner_radius, RANGE), .types = ROUND, LENGTH, .help = "The radius of the hollow."},
    {SHAPE(tube_radius, RANGE), .types = IS(TORUS), LENGTH, .initial = {0.1},
     .help = "The radius of the tube."},
    {SHAPE(arc, RANGE), .types = ROUND | IS(TORUS), MOTE_AT_BIRTH, .initial = {360},
     MOTE_LIMITS(0, 360), MOTE_SLIDER(0, 360), .unit = "degrees",
     .help = "How much of the full turn is used."},
    {MOTE_ROW("file", IMAGE, mote_shape, image), .types = IS(IMAGE), .flags = MOTE_FIELD_REQUIRED,
     .example = "\"builtin:ring\"", .help = "The image. More opaque pixels get more particles."},
    {SHAPE(size, VECTOR), .types = IS(IMAGE), LENGTH, .initial = {1, 1, 0},
     .flags = MOTE_FIELD_LONE | MOTE_FIELD_PAIR, .default_note = "1 wide", .example = "[2, 1]",
     .help = "The image's width and height. One number is the width, and keeps the proportions."},
    {MOTE_ROW("file", MESH, mote_shape, mesh), .types = IS(MESH), .flags = MOTE_FIELD_REQUIRED,
     .example = "\"builtin:cube\"", .help = "A model file or built-in solid."},
    {SHAPE(colors, BOOL), .types = IS(IMAGE) | IS(MESH),
     .help = "Tints each particle with the colour at its birth place."},
    {SHAPE(surface, BOOL), .help = "Keeps to the skin of a solid, or the rim of a disc."},
    {SHAPE(even, BOOL), .help = "Spaces the particles of each burst evenly."},
};

const mote_table mote_shape_table = {"shape", MOTE_TABLE_ROWS(shape_rows),
                                     .size = sizeof(mote_shape), .typed = true,
                                     .finish = mote_finish_shape};

static const mote_field inherit_rows[] = {
    {MOTE_ROW("velocity", NUMBER, mote_reaction, inherit_velocity), MOTE_SLIDER(0, 1),
     .example = "0.5", .help = "The share of the parent's velocity that is added."},
    {MOTE_ROW("color", BOOL, mote_reaction, inherit_color),
     .help = "Multiplies by the colour that the parent had at birth."},
    {MOTE_ROW("size", BOOL, mote_reaction, inherit_size),
     .help = "Multiplies by the size that the parent had at birth."},
    {MOTE_ROW("normal", BOOL, mote_reaction, inherit_normal),
     .help = "Turns the target's +Y out of the surface that was hit, or else along the parent's "
             "travel."},
};

static const mote_table inherit_table = {"inherit", MOTE_TABLE_ROWS(inherit_rows),
                                         .size = sizeof(mote_reaction)};

#define REACTION(member, kind) MOTE_ROW(#member, kind, mote_reaction, member)
#define EMIT                                                                                       \
  MOTE_ROW_UNSTORED("emit", TEXT, MOTE_FIELD_REQUIRED),                                            \
      .example = "\"sparks\"",                                                                     \
      .help = "The name of an emitter in the same group, or `group/emitter` for one further in."
#define CHANCE REACTION(chance, NUMBER), .initial = {1}, MOTE_SHARE
#define INHERIT                                                                                    \
  .key = "inherit", .kind = MOTE_FIELD_OBJECT, .table = &inherit_table,                            \
  .example = "{\"velocity\": 0.5, \"color\": true}",                                               \
  .help = "What the new particles take from their parent."

static const mote_field event_rows[] = {
    {EMIT},
    {REACTION(count, RANGE), .when = MOTE_WHEN_DRAW, .initial = {1}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 200), .flags = MOTE_FIELD_WHOLE,
     .help = "How many particles each event releases."},
    {CHANCE, .help = "The probability that an event releases anything."},
    {INHERIT},
};

const mote_table mote_event_table = {"event", MOTE_TABLE_ROWS(event_rows),
                                     .size = sizeof(mote_reaction), .finish = mote_finish_event};

static const mote_field while_alive_rows[] = {
    {EMIT},
    {REACTION(rate, RANGE), .when = MOTE_WHEN_DRAW, .initial = {10}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 200), .unit = "per second", .help = "Particles released by each parent."},
    {CHANCE, .help = "The probability that a parent releases anything."},
    {INHERIT},
};

const mote_table mote_while_alive_table = {"while_alive", MOTE_TABLE_ROWS(while_alive_rows),
                                           .size = sizeof(mote_reaction),
                                           .finish = mote_finish_event};

/* The keys of bursts and events, and those that all shapes have. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"
#include "effect/tables/types.h"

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

#define DECLARE_SHAPE(name) MOTE_DECLARE_TYPE(shape, name)
#define SHAPE_CHOICE(name) MOTE_TYPE_CHOICE(shape, name)
#define SHAPE_KEYS(name) MOTE_TYPE_KEYS(shape, name)
MOTE_SHAPES(DECLARE_SHAPE)
static const mote_choice shapes[] = {MOTE_SHAPES(SHAPE_CHOICE){0}};
static const mote_type_keys *const shape_keys[] = {MOTE_SHAPES(SHAPE_KEYS) NULL};

#define SHAPE(member, kind) MOTE_ROW(#member, kind, mote_shape, member)

static const mote_field shape_rows[] = {
    {SHAPE(type, ENUM), .choices = shapes, .help = "The kind of shape."},
    {SHAPE(surface, BOOL), .help = "Keeps to the skin of a solid, or the rim of a disc."},
    {SHAPE(even, BOOL), .help = "Spaces the particles of each burst evenly."},
};

const mote_table mote_shape_table = {"shape", MOTE_TABLE_ROWS(shape_rows),
                                     .size = sizeof(mote_shape), .typed = true,
                                     .type_keys = shape_keys};

static const mote_field inherit_rows[] = {
    {MOTE_ROW("velocity", NUMBER, mote_reaction, inherit_velocity), MOTE_SLIDER(0, 1),
     .example = "0.5", .help = "The share of the parent's velocity that is added."},
    {MOTE_ROW("color", BOOL, mote_reaction, inherit_color),
     .help = "Multiplies by the colour that the parent had at birth."},
    {MOTE_ROW("size", BOOL, mote_reaction, inherit_size),
     .help = "Multiplies by the size that the parent had at birth. A copy is scaled as a whole."},
    {MOTE_ROW("normal", BOOL, mote_reaction, inherit_normal),
     .help = "Turns the target's +Y out of the surface that was hit, or else along the parent's "
             "travel."},
};

static const mote_table inherit_table = {"inherit", MOTE_TABLE_ROWS(inherit_rows),
                                         .size = sizeof(mote_reaction)};

#define REACTION(member, kind) MOTE_ROW(#member, kind, mote_reaction, member)
#define EMIT                                                                                       \
  MOTE_ROW_UNSTORED("emit", TEXT, MOTE_FIELD_REQUIRED),                                            \
      .example = "\"sparks\"", .instead = "play",                                                  \
      .help = "The name of an emitter in the same group, or `group/emitter` for one further in."
#define PLAY                                                                                       \
  MOTE_ROW_UNSTORED("play", TEXT, 0),                                                              \
      .example = "\"impact\"",                                                                     \
      .help = "In place of `emit`: a group or emitter to start a copy of, with its own clock and " \
              "draws. It must come to an end, and no longer runs by itself."
#define CHANCE REACTION(chance, NUMBER), .initial = {1}, MOTE_SHARE
#define INHERIT                                                                                    \
  .key = "inherit", .kind = MOTE_FIELD_OBJECT, .table = &inherit_table,                            \
  .example = "{\"velocity\": 0.5, \"color\": true}",                                               \
  .help = "What the new particles, or the whole copy, take from their parent."

static const mote_field event_rows[] = {
    {EMIT},
    {PLAY},
    {REACTION(count, RANGE), .when = MOTE_WHEN_DRAW, .initial = {1}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 200), .flags = MOTE_FIELD_WHOLE,
     .help = "How many particles each event releases, or how many copies it plays."},
    {CHANCE, .help = "The probability that an event releases anything."},
    {INHERIT},
};

const mote_table mote_event_table = {"event", MOTE_TABLE_ROWS(event_rows),
                                     .size = sizeof(mote_reaction), .finish = mote_finish_event};

static const mote_field while_alive_rows[] = {
    {EMIT},
    {PLAY},
    {REACTION(rate, RANGE), .when = MOTE_WHEN_DRAW, .initial = {10}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 200), .unit = "per second",
     .help = "Particles released, or copies played, by each parent."},
    {CHANCE, .help = "The probability that a parent releases anything."},
    {INHERIT},
};

const mote_table mote_while_alive_table = {"while_alive", MOTE_TABLE_ROWS(while_alive_rows),
                                           .size = sizeof(mote_reaction),
                                           .finish = mote_finish_event};

static const mote_field carry_rows[] = {
    {MOTE_ROW_UNSTORED("play", TEXT, MOTE_FIELD_REQUIRED), .example = "\"comet\"",
     .help = "The name of a group or emitter in the same group, or `group/name` for one further "
             "in. It may be endless, and no longer runs by itself."},
    {REACTION(count, RANGE), .when = MOTE_WHEN_DRAW, .initial = {1}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 8), .flags = MOTE_FIELD_WHOLE,
     .help = "How many copies each particle carries."},
    {CHANCE, .help = "The probability that a particle carries any."},
    {INHERIT},
};

const mote_table mote_carry_table = {"carry", MOTE_TABLE_ROWS(carry_rows),
                                     .size = sizeof(mote_reaction), .finish = mote_finish_carry};

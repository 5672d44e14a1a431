/* The keys of flipbooks, trails, ribbons and beams. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"

static const mote_choice start_words[] = {{"random", "Any frame."}, {0}};
static const mote_choice row_words[] = {{"random", "Any row."}, {0}};

#define FLIPBOOK(member, kind) MOTE_ROW(#member, kind, mote_flipbook, member)

static const mote_field flipbook_rows[] = {
    {FLIPBOOK(frames, INTEGER), MOTE_LIMITS(1, 65536), MOTE_SLIDER(1, 64),
     .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("all of them"), .example = "1",
     .help = "How many of the texture's frames are used, from the first."},
    {FLIPBOOK(start, RANGE), MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 64),
     .choices = start_words, .example = "\"random\"",
     .help = "The frame shown at birth, counted from 0."},
    {FLIPBOOK(row, RANGE), MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 16),
     .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("the whole grid"), .choices = row_words,
     .example = "\"random\"",
     .help = "Plays only this row of the grid, counted from 0 and rounded down. `frames` and "
             "`start` then count within the row."},
    {FLIPBOOK(fps, RANGE), MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 60),
     .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("once over life"), .unit = "per second",
     .example = "24", .help = "How fast the frames play. 0 holds the `start` frame."},
    {FLIPBOOK(loop, BOOL), .default_note = "true with `fps`, else false",
     .help = "With `fps`, whether the frames start again or hold the last."},
    {FLIPBOOK(blend, BOOL), .help = "Fades each frame into the next."},
};

const mote_table mote_flipbook_table = {"flipbook", MOTE_TABLE_ROWS(flipbook_rows),
                                        .size = sizeof(mote_flipbook)};

#define TILE_ROW(owner)                                                                            \
  MOTE_ROW("tile", NUMBER, mote_##owner, tiling.tile), MOTE_LENGTH,                                \
      .help = "The length of each repeat of the texture. 0 stretches it once over the " #owner "."
#define SCROLL_ROW(owner)                                                                          \
  MOTE_ROW("scroll", NUMBER, mote_##owner, tiling.scroll), MOTE_SLIDER(-10, 10),                   \
      .unit = "repeats/s", .help = "How fast the texture slides along the " #owner "."
#define WIDTH_OVER_LENGTH_ROW(owner)                                                               \
  MOTE_ROW("width_over_length", CURVE, mote_##owner, over_length.width),                           \
      .when = MOTE_WHEN_LENGTH, .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 4),               \
      .example = "[1, 0]"
#define COLOR_OVER_LENGTH_ROW(owner)                                                               \
  MOTE_ROW("color_over_length", GRADIENT, mote_##owner, over_length.color),                        \
      .when = MOTE_WHEN_LENGTH, .initial = {1, 1, 1, 1}, .example = "[\"#ffffff\", \"#ffffff00\"]"

#define TRAIL(member, kind) MOTE_ROW(#member, kind, mote_trail, member)

static const mote_field trail_rows[] = {
    {TRAIL(lifetime, NUMBER), .initial = {0.5}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "How long each point of the trail lasts."},
    {TRAIL(width, NUMBER), .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("the particle's width"),
     MOTE_AT_LEAST(0), MOTE_SLIDER(0, 2), .unit = "m", .example = "0.05",
     .help = "The trail's width."},
    {WIDTH_OVER_LENGTH_ROW(trail), .help = "Multiplies the width from head to tail."},
    {COLOR_OVER_LENGTH_ROW(trail), .help = "Multiplies the colour from head to tail."},
    {TRAIL(texture, TEXTURE), .table = &mote_texture_table, .default_text = "builtin:band",
     .help = "The image along the trail, with its top at the head."},
    {TILE_ROW(trail)},
    {SCROLL_ROW(trail)},
    {MOTE_MATERIAL_ROW, .help = "As an emitter's `material`, for the trail."},
};

const mote_table mote_trail_table = {"trail", MOTE_TABLE_ROWS(trail_rows),
                                     .size = sizeof(mote_trail), .finish = mote_finish_trail};

static const mote_field ribbon_rows[] = {
    {TILE_ROW(ribbon)},
    {SCROLL_ROW(ribbon)},
    {MOTE_ROW("per_parent", BOOL, mote_ribbon, per_parent),
     .help = "For the target of events: one strip through the children of each parent particle."},
};

const mote_table mote_ribbon_table = {"ribbon", MOTE_TABLE_ROWS(ribbon_rows),
                                      .size = sizeof(mote_ribbon)};

#define BEAM(member, kind) MOTE_ROW(#member, kind, mote_beam, member)

static const mote_field beam_rows[] = {
    {BEAM(from, VECTOR_CURVE), MOTE_THROUGH_LIFE, MOTE_PLACE, .example = "[0, 4, 0]",
     .help = "Where the beam starts, from the particle and along the emitter's axes."},
    {BEAM(to, VECTOR_CURVE), MOTE_THROUGH_LIFE, MOTE_PLACE, .initial = {0, 1, 0},
     .example = "[3, 0, 0]", .help = "Where it ends, measured in the same way."},
    {BEAM(points, INTEGER), .initial = {32}, MOTE_LIMITS(2, MOTE_MAX_BEAM_POINTS),
     MOTE_SLIDER(2, 128), .help = "How many points it passes through. More give finer kinks."},
    {BEAM(jitter, RANGE), MOTE_THROUGH_LIFE, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 2), .unit = "m",
     .example = "0.3", .help = "How far it strays to the side, as lightning does. The ends stay."},
    {BEAM(jitter_rate, NUMBER), .initial = {15}, MOTE_LIMITS(0, 1000), MOTE_SLIDER(0, 60),
     .unit = "per second", .help = "How often it takes a new shape. 0 keeps the first."},
    {BEAM(sag, RANGE), MOTE_THROUGH_LIFE, MOTE_SLIDER(-2, 2), .unit = "m", .example = "0.5",
     .help = "How far its middle hangs down. Negative makes an arch."},
    {BEAM(width, RANGE), MOTE_THROUGH_LIFE, .flags = MOTE_FIELD_NO_DEFAULT,
     MOTE_WHEN_ABSENT("the particle's width"), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 2), .unit = "m",
     .example = "0.05", .help = "The beam's width."},
    {WIDTH_OVER_LENGTH_ROW(beam), .help = "Multiplies the width from start to end."},
    {COLOR_OVER_LENGTH_ROW(beam), .help = "Multiplies the colour from start to end."},
    {BEAM(texture, TEXTURE), .table = &mote_texture_table, .default_text = "builtin:beam",
     .flags = MOTE_FIELD_LATE_DEFAULT, .default_note = "the emitter's, or else `builtin:beam`",
     .help = "The image along the beam, with its top at the start."},
    {TILE_ROW(beam)},
    {SCROLL_ROW(beam)},
    {MOTE_MATERIAL_ROW, .help = "Used in place of the emitter's `material`."},
};

const mote_table mote_beam_table = {"beam", MOTE_TABLE_ROWS(beam_rows), .size = sizeof(mote_beam)};

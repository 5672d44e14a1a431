/* The keys of flipbooks, trails and ribbons. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"

static const mote_choice start_words[] = {{"random", "Any frame."}, {0}};

#define FLIPBOOK(member, kind) MOTE_ROW(#member, kind, mote_flipbook, member)

static const mote_field flipbook_rows[] = {
    {FLIPBOOK(frames, INTEGER), MOTE_LIMITS(1, 65536), MOTE_SLIDER(1, 64),
     .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("all of them"), .example = "1",
     .help = "How many of the texture's frames are used, from the first."},
    {FLIPBOOK(start, RANGE), MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 64),
     .choices = start_words, .example = "\"random\"",
     .help = "The frame shown at birth, counted from 0."},
    {FLIPBOOK(fps, RANGE), MOTE_AT_BIRTH, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 60),
     .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("once over life"), .unit = "per second",
     .example = "24", .help = "How fast the frames play. 0 holds the `start` frame."},
    {FLIPBOOK(loop, BOOL), .default_note = "true with `fps`, else false",
     .help = "With `fps`, whether the frames start again or hold the last."},
    {FLIPBOOK(blend, BOOL), .help = "Fades each frame into the next."},
};

const mote_table mote_flipbook_table = {"flipbook", MOTE_TABLE_ROWS(flipbook_rows),
                                        .size = sizeof(mote_flipbook)};

#define TRAIL(member, kind) MOTE_ROW(#member, kind, mote_trail, member)

static const mote_field trail_rows[] = {
    {TRAIL(lifetime, NUMBER), .initial = {0.5}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "How long each point of the trail lasts."},
    {TRAIL(width, NUMBER), .flags = MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("the particle's width"),
     MOTE_AT_LEAST(0), MOTE_SLIDER(0, 2), .unit = "m", .example = "0.05",
     .help = "The trail's width."},
    {TRAIL(width_over_length, CURVE), .when = MOTE_WHEN_LENGTH, .initial = {1}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 4), .example = "[1, 0]", .help = "Multiplies the width from head to tail."},
    {TRAIL(color_over_length, GRADIENT), .when = MOTE_WHEN_LENGTH, .initial = {1, 1, 1, 1},
     .example = "[\"#ffffff\", \"#ffffff00\"]", .help = "Multiplies the colour from head to tail."},
    {TRAIL(texture, TEXTURE), .table = &mote_texture_table, .default_text = "builtin:band",
     .help = "The image along the trail, with its top at the head."},
    {MOTE_MATERIAL_ROW, .help = "As an emitter's `material`, for the trail."},
};

const mote_table mote_trail_table = {"trail", MOTE_TABLE_ROWS(trail_rows),
                                     .size = sizeof(mote_trail), .finish = mote_finish_trail};

static const mote_field ribbon_rows[] = {
    {MOTE_ROW("tile", NUMBER, mote_ribbon, tile), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 10), .unit = "m",
     .help = "The length of each repeat of the texture. 0 stretches it once over the ribbon."},
    {MOTE_ROW("scroll", NUMBER, mote_ribbon, scroll), MOTE_SLIDER(-10, 10), .unit = "repeats/s",
     .help = "How fast the texture slides along the ribbon."},
};

const mote_table mote_ribbon_table = {"ribbon", MOTE_TABLE_ROWS(ribbon_rows),
                                      .size = sizeof(mote_ribbon)};

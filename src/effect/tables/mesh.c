/* The keys of generated meshes. They fill no struct: see effect/load/surface.h. */
#include "effect/tables/tables.h"

static const mote_choice types[] = {
    {"ring", "A flat ring in XZ. v runs outward."},
    {"tube", "An open tube or cone that stands on the origin. v runs down."},
    {"dome", "A ball about the origin, or a band of one. v runs down."},
    {"helix", "A band that winds upward from the origin. u runs along it."},
    {"surface", "Any shape, from expressions of `u` and `v`."},
    {0}};

enum {
  RING = MOTE_TYPE_BIT(MOTE_MESH_RING),
  TUBE = MOTE_TYPE_BIT(MOTE_MESH_TUBE),
  DOME = MOTE_TYPE_BIT(MOTE_MESH_DOME),
  HELIX = MOTE_TYPE_BIT(MOTE_MESH_HELIX),
  SURFACE = MOTE_TYPE_BIT(MOTE_MESH_SURFACE)
};

#define KEY(name, kind, flags) MOTE_ROW_UNSTORED(name, kind, flags), .when = MOTE_WHEN_VERTEX
#define NUMBER(name, of) KEY(name, RANGE, 0), .types = (of)
#define LENGTH MOTE_AT_LEAST(0), MOTE_SLIDER(0, 2), .unit = "sizes"
#define SHIFT MOTE_SLIDER(-1, 1), .unit = "sizes"
#define DEGREES(low, high) MOTE_SLIDER(low, high), .unit = "degrees"

static const mote_field rows[] = {
    {KEY("type", ENUM, MOTE_FIELD_REQUIRED), .choices = types, .help = "The kind of mesh."},
    {NUMBER("radius", RING | TUBE | DOME | HELIX), .initial = {0.5}, LENGTH,
     .help = "The radius: a ring's outer one, and a tube's or helix's at the bottom."},
    {NUMBER("inner_radius", RING), .initial = {0.3}, LENGTH,
     .help = "The radius of the hole. 0 makes a disc."},
    {NUMBER("rise", RING), SHIFT, .help = "The height of the outer edge."},
    {KEY("top_radius", RANGE, MOTE_FIELD_NO_DEFAULT), .types = TUBE | HELIX, .initial = {0.5},
     LENGTH, MOTE_WHEN_ABSENT("as `radius`"), .example = "0.2", .help = "The radius at the top."},
    {NUMBER("height", TUBE | HELIX), .initial = {1}, MOTE_SLIDER(0, 4), .unit = "sizes",
     .help = "How far up it reaches."},
    {NUMBER("bulge", TUBE), SHIFT,
     .help = "Added to the radius halfway up. Less than 0 makes a waist."},
    {NUMBER("twist", TUBE), DEGREES(-720, 720),
     .help = "How far the top is turned, anticlockwise from above."},
    {NUMBER("from", DOME), MOTE_LIMITS(0, 180), DEGREES(0, 180),
     .help = "Where it starts, measured down from the top."},
    {NUMBER("to", DOME), .initial = {90}, MOTE_LIMITS(0, 180), DEGREES(0, 180),
     .help = "Where it ends. 90 is the ground, and 180 makes a ball."},
    {NUMBER("turns", HELIX), .initial = {2}, MOTE_SLIDER(-8, 8),
     .help = "How often it winds round, anticlockwise from above."},
    {NUMBER("width", HELIX), .initial = {0.1}, LENGTH, .help = "The band's width, upright."},
    {NUMBER("arc", RING | TUBE | DOME), .initial = {360}, MOTE_LIMITS(0, 360), DEGREES(0, 360),
     .help = "How far round it goes, anticlockwise from above."},
    {NUMBER("start", RING | TUBE | DOME | HELIX), DEGREES(-360, 360),
     .help = "Where u is 0, measured from +X. A range or `age` here turns the mesh about Y."},
    {KEY("x", RANGE, MOTE_FIELD_NO_DEFAULT), .types = SURFACE, SHIFT, MOTE_WHEN_ABSENT("`u - 0.5`"),
     .example = "\"u - 0.5\"", .help = "The X of the point at `u` and `v`."},
    {KEY("y", RANGE, MOTE_FIELD_NO_DEFAULT), .types = SURFACE, SHIFT, MOTE_WHEN_ABSENT("`0.5 - v`"),
     .example = "\"0.5 - v\"", .help = "Its Y."},
    {NUMBER("z", SURFACE), SHIFT, .example = "\"0.1 * sin(360 * (u - age))\"", .help = "Its Z."},
    {KEY("segments", GRID, MOTE_FIELD_NO_DEFAULT), .initial = {48, 12}, MOTE_LIMITS(1, 256),
     MOTE_SLIDER(1, 128), MOTE_WHEN_ABSENT("enough to look round"), .example = "[6, 1]",
     .help = "How many pieces it is made of, along u and along v. Few make it faceted."},
    {KEY("fade_u", CURVE, 0), .initial = {1}, MOTE_SHARE, .example = "[0, 1, 0]",
     .help = "Multiplies alpha along u."},
    {KEY("fade_v", CURVE, 0), .initial = {1}, MOTE_SHARE, .example = "[0, 1, 1, 0]",
     .help = "Multiplies alpha along v."},
};

const mote_table mote_mesh_table = {"mesh", MOTE_TABLE_ROWS(rows), .typed = true};

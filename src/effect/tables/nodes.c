/* The keys of a file's top level, of groups, and those that groups and emitters share. */
#include "effect/load/finish.h"
#include "effect/tables/tables.h"

static const mote_field param_rows[] = {
    {MOTE_ROW_UNSTORED("default", ANY, MOTE_FIELD_REQUIRED), .example = "1",
     .help = "The value until something sets it. It makes the param a number, vector or colour."},
    {MOTE_ROW_UNSTORED("min", CONSTANT, MOTE_FIELD_NO_DEFAULT), MOTE_WHEN_ABSENT("no limit"),
     .help = "The least value, of each part for a vector."},
    {MOTE_ROW_UNSTORED("max", CONSTANT, MOTE_FIELD_NO_DEFAULT), MOTE_WHEN_ABSENT("no limit"),
     .example = "1", .help = "The greatest value, of each part for a vector."},
    {MOTE_ROW("description", TEXT, mote_param, description), .default_text = "",
     .help = "What the param does, shown beside its slider."},
};

const mote_table mote_param_table = {"param", MOTE_TABLE_ROWS(param_rows),
                                     .size = sizeof(mote_param), .finish = mote_finish_param};

#define LIMIT_ROW(key, measure)                                                                    \
  MOTE_ROW(key, CONSTANT, mote_effect, budget.most[MOTE_MEASURE_##measure]),                       \
      .initial = {INFINITY}, MOTE_WHEN_ABSENT("no limit"), MOTE_AT_LEAST(0)

static const mote_field budget_rows[] = {
    {LIMIT_ROW("particles", PARTICLES), MOTE_SLIDER(1, 100000),
     .flags = MOTE_FIELD_LOG | MOTE_FIELD_WHOLE, .example = "1000",
     .help = "The most particles that may live at once."},
    {LIMIT_ROW("overdraw", OVERDRAW), MOTE_SLIDER(0, 50), .example = "8",
     .help = "The most times that the particles may cover the picture."},
    {LIMIT_ROW("draw_calls", DRAW_CALLS), MOTE_SLIDER(0, 50), .flags = MOTE_FIELD_WHOLE,
     .example = "8", .help = "The most draw calls that one instance may take in a frame."},
    {LIMIT_ROW("triangles", TRIANGLES), MOTE_SLIDER(1, 1000000),
     .flags = MOTE_FIELD_LOG | MOTE_FIELD_WHOLE, .example = "20000",
     .help = "The most triangles that may be drawn in a frame. A sprite has two."},
    {LIMIT_ROW("texture_size", TEXTURE_SIZE), MOTE_SLIDER(16, 8192), .unit = "pixels",
     .flags = MOTE_FIELD_LOG | MOTE_FIELD_WHOLE, .example = "1024",
     .help = "The longest side that any of its images may have."},
    {LIMIT_ROW("texture_memory", TEXTURE_MEMORY), MOTE_SLIDER(0, 64), .unit = "MiB", .example = "4",
     .help = "The most memory that its textures may take, uncompressed and with mipmaps."},
    {LIMIT_ROW("texture_reads", TEXTURE_READS), MOTE_SLIDER(0, 16), .flags = MOTE_FIELD_WHOLE,
     .example = "4", .help = "The most times that drawing one pixel may read a texture."},
    {MOTE_ROW("speed", CONSTANT, mote_effect, budget.speed),
     MOTE_WHEN_ABSENT("the project's, or 10"), MOTE_LIMITS(0, 1000), MOTE_SLIDER(0, 100),
     .unit = "m/s", .example = "30",
     .help = "How fast an effect that releases by distance is moved while it is measured."},
};

const mote_table mote_budget_table = {"budget", MOTE_TABLE_ROWS(budget_rows),
                                      .size = sizeof(mote_effect)};

static const mote_field root_rows[] = {
    {MOTE_ROW_UNSTORED("$schema", TEXT, 0), .section = "File",
     .help = "Where editors find the schema, for completion and hover text. mote ignores it."},
    {MOTE_ROW_UNSTORED("version", INTEGER, 0), .initial = {MOTE_FORMAT_VERSION},
     MOTE_LIMITS(1, MOTE_FORMAT_VERSION),
     .help = "The version of the format that the file needs. A later one is refused."},
    {MOTE_ROW("name", TEXT, mote_effect, name), MOTE_WHEN_ABSENT("the file's name"),
     .help = "A title for the effect."},
    {MOTE_ROW("description", TEXT, mote_effect, description), .default_text = "",
     .help = "What the effect is, for galleries and for people who open the file."},
    {MOTE_ROW_UNSTORED("params", PARAMS, 0), .table = &mote_param_table,
     .example = "{\"heat\": {\"default\": 0.5, \"min\": 0, \"max\": 1}}",
     .help = "Named values that this file's expressions read, and that a game, a slider, `--set` "
             "or another file's `set` changes."},
    {MOTE_ROW("step_rate", INTEGER, mote_effect, step_rate), .initial = {60}, MOTE_LIMITS(15, 240),
     MOTE_SLIDER(15, 240), .unit = "per second",
     .help = "How often the simulation steps, whatever the frame rate."},
    {.key = "budget",
     .kind = MOTE_FIELD_OBJECT,
     .table = &mote_budget_table,
     .example = "{\"particles\": 1000, \"overdraw\": 8}",
     .help = "Costs that `mote check` holds the effect to."},
    {MOTE_ROW_UNSTORED("stage", OBJECT, 0), .table = &mote_stage_table,
     .help = "The scene that the viewer and `mote render` draw round the effect. A game ignores "
             "it."},
};

const mote_table mote_root_table = {"file", MOTE_TABLE_ROWS(root_rows),
                                    .size = sizeof(mote_effect)};

static const mote_choice follow_rotations[] = {
    {"none", "Takes only the target's position."},
    {"yaw", "Also turns about +Y with the target, staying upright."},
    {"full", "Takes the target's whole rotation."},
    {0}};

#define NODE(key, kind, member) MOTE_ROW(key, kind, mote_node, member)

static const mote_field node_rows[] = {
    {MOTE_ROW_UNSTORED("extends", PATH, 0), .section = "Reuse", .example = "\"smoke.json\"",
     .help = "A file to start from. This object's keys are applied to it: objects merge, arrays "
             "replace, and `null` restores a default or removes an emitter."},
    {MOTE_ROW_UNSTORED("set", BINDINGS, 0), .example = "{\"height\": 2}",
     .help = "Values for the params of the extended file. They may be expressions of this file's "
             "params."},
    {NODE("max_copies", INTEGER, max_copies), .initial = {256}, MOTE_LIMITS(0, 65536),
     MOTE_SLIDER(1, 4096), .flags = MOTE_FIELD_LOG, .example = "16",
     .help = "On a target of `play`: the most copies of it that one instance has at once. Further "
             "ones are skipped and counted."},
    {NODE("position", VECTOR, position), .section = "Place", MOTE_SLIDER(-10, 10), .unit = "m",
     .example = "[0, 1, 0]",
     .help = "Where it stands in its group, or in a copy from the event's place. What `emit` "
             "releases starts at the event: use `offset` to move that."},
    {NODE("rotation", VECTOR, rotation), MOTE_SLIDER(-180, 180), .unit = "degrees",
     .example = "[0, 90, 0]", .help = "Turns about X, Y and Z, applied about Z, then X, then Y."},
    {NODE("scale", VECTOR, scale), .initial = {1, 1, 1},
     .flags = MOTE_FIELD_LONE | MOTE_FIELD_FACTOR, MOTE_SLIDER(0, 5), .example = "2",
     .help = "A factor on every length inside: places, sizes, speeds and accelerations."},
    {NODE("delay", NUMBER, delay), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "The wait before it begins. For an event's target it counts from the event."},
    {NODE("enabled", SWITCH, enabled), .initial = {1}, .example = "false",
     .help = "Whether it releases particles. An expression is on while it is not 0."},
    {MOTE_ROW_UNSTORED("seed", CONSTANT, MOTE_FIELD_WHOLE | MOTE_FIELD_NO_DEFAULT),
     MOTE_LIMITS(0, UINT32_MAX), MOTE_SLIDER(0, 100), MOTE_WHEN_ABSENT("from its path"),
     .example = "7", .help = "Picks its random draws, which then survive renaming or moving it."},
    {NODE("follow", TEXT, follow), .example = "\"camera\"",
     .help = "What it moves with: `camera`, a stage model, or `model/bone`."},
    {NODE("follow_rotation", ENUM, follow_rotation), .choices = follow_rotations,
     .help = "How much of the followed thing's rotation it takes."},
    {NODE("gravity", VECTOR, gravity), .section = "Motion", MOTE_SLIDER(-20, 20), .unit = "m/s²",
     .example = "[0, -9.8, 0]",
     .help = "An acceleration in the world's axes. A group's adds to that of all inside it."},
    {NODE("wind", VECTOR, wind), MOTE_SLIDER(-10, 10), .unit = "m/s", .example = "[1, 0, 0]",
     .help = "The air's velocity in the world's axes. With `drag`, particles approach it. Without, "
             "it adds this much to their velocity each second. A group's adds to that of all "
             "inside it."},
    {MOTE_ROW_MANY("forces", LIST, mote_node, forces, force_count, mote_force_table),
     .example = "[{\"type\": \"turbulence\", \"strength\": 2, \"scale\": 1}]",
     .help = "Fields that move particles. A group's act on all inside it."},
    {MOTE_ROW_MANY("colliders", LIST, mote_node, colliders, collider_count, mote_collider_table),
     .example = "[{\"type\": \"plane\", \"bounce\": 0.4}]",
     .help = "Surfaces that particles hit. A group's stop all inside it."},
    {MOTE_ROW_MANY("cues", LIST, mote_node, cues, cue_count, mote_cue_table), .section = "Cues",
     .example = "[{\"name\": \"hit\", \"shake\": {\"strength\": 0.1}}]",
     .help = "Moments that a game is told of, each with a name, a sound or a shake of the camera. "
             "The viewer plays them."},
};

const mote_table mote_node_table = {"emitter or group", MOTE_TABLE_ROWS(node_rows),
                                    .size = sizeof(mote_node)};

static const mote_choice member_sorts[] = {
    {"none", "In the order written."},
    {"depth", "The furthest member first. Each copy of a member takes its own turn."},
    {0}};

static const mote_field group_rows[] = {
    {MOTE_ROW_UNSTORED("emitters", EMITTERS, 0), .section = "Group",
     .example = "{\"flame\": {}, \"smoke\": {}}",
     .help = "Makes this object a group: names for emitters and groups, drawn in the order "
             "written."},
    {NODE("color", COLOR, tint), .initial = {1, 1, 1, 1}, .example = "\"#ffcc88\"",
     .help = "Multiplies the colour of every particle inside the group."},
    {NODE("density", NUMBER, density), .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 4),
     .help = "Multiplies every rate and count inside the group."},
    {NODE("sort", ENUM, sort), .choices = member_sorts,
     .help = "The order in which the group's members are drawn."},
};

const mote_table mote_group_table = {"group", MOTE_TABLE_ROWS(group_rows),
                                     .size = sizeof(mote_node)};

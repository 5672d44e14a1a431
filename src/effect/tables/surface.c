/* The keys of textures and materials. Most fill no struct: see effect/load/surface.h. */
#include "effect/tables/tables.h"

static const mote_choice filters[] = {
    {"linear", "Smooth."}, {"nearest", "Hard-edged pixels, for pixel art."}, {0}};

static const mote_choice alphas[] = {
    {"straight", "Ordinary alpha, as paint programs save it."},
    {"premultiplied", "The colours are already multiplied by alpha."},
    {"brightness", "Alpha comes from brightness, for light on black."},
    {0}};

static const mote_choice mappings[] = {
    {"surface", "The surface's own u and v."},
    {"polar", "u runs round the centre, anticlockwise from the right, and v outward."},
    {"world", "Metres along X and Z, so that neighbours share one pattern."},
    {"screen", "Heights of the picture, so that the pattern stays put as the surface moves."},
    {0}};

static const mote_choice wraps[] = {{"repeat", "Starts again."},
                                    {"clamp", "Holds the pixels at its edge."},
                                    {"mirror", "Runs back and forth."},
                                    {0}};

static const mote_choice uses[] = {
    {"multiply", "Multiplies colour and alpha."},
    {"add", "Adds its light where the surface covers."},
    {"mask", "Multiplies by its alpha alone."},
    {"warp", "Shifts where the texture and later layers are read. Mid-grey is no shift."},
    {"none", "Does nothing by itself. It is there to be named."},
    {0}};

static const mote_choice sides[] = {{"front", "The faces that are turned to the eye."},
                                    {"back", "The faces that are turned away."},
                                    {"both", "All of them, back faces first."},
                                    {0}};

#define KEY(name, kind, flags) MOTE_ROW_UNSTORED(name, kind, flags), .when = MOTE_WHEN_PIXEL
#define FACTOR .initial = {1}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 8)
#define WHITE .initial = {1, 1, 1, 1}

/* The rows that a texture and a layer share. */
#define TEXTURE_ROWS(usual_file)                                                                   \
  {MOTE_ROW_UNSTORED("file", PATH, 0), .default_text = (usual_file),                               \
   .example = "\"textures/smoke.png\"", .help = "An image file or built-in sprite."},              \
      {MOTE_ROW_UNSTORED("files", PATHS, 0), .example = "[\"builtin:soft\", \"builtin:ring\"]",    \
       .help = "Several images, one for each frame, in place of `file`."},                         \
      {MOTE_ROW_UNSTORED("grid", GRID, 0),                                                         \
       .initial = {1, 1},                                                                          \
       MOTE_LIMITS(1, 256),                                                                        \
       MOTE_SLIDER(1, 16),                                                                         \
       .default_note = "one cell, or a built-in sheet's own grid",                                 \
       .example = "[4, 4]",                                                                        \
       .help = "Cuts the image into columns and rows of frames, counted row by row from the top "  \
               "left."},                                                                           \
      {MOTE_ROW("filter", ENUM, mote_texture, filter), .choices = filters,                         \
       .help = "How pixels look when enlarged."},                                                  \
      {MOTE_ROW("alpha", ENUM, mote_texture, alpha), .choices = alphas,                            \
       .help = "What the image's alpha means."},                                                   \
      {KEY("repeat", UV, MOTE_FIELD_LONE), .initial = {1, 1}, MOTE_SLIDER(0, 8),                   \
       .example = "[3, 1]",                                                                        \
       .help = "How many times the image fits on the surface, along u and v."},                    \
      {KEY("offset", UV, 0), MOTE_SLIDER(-1, 1), .unit = "repeats", .example = "[[0, 1], 0]",      \
       .help = "Added to the place that is read. A range starts each particle elsewhere."},        \
      {KEY("scroll", UV, 0), MOTE_SLIDER(-4, 4), .unit = "repeats/s", .example = "[0, -1]",        \
       .help = "How fast the image moves toward +u, to the right, and +v, downward."},             \
      {KEY("angle", RANGE, 0), MOTE_SLIDER(-360, 360), .unit = "degrees",                          \
       .example = "\"90 * age\"", .help = "Turns the image about its centre, anticlockwise."},     \
      {KEY("mapping", ENUM, 0), .choices = mappings, .help = "What the image is laid along."}, {   \
    KEY("wrap", ENUM, MOTE_FIELD_PAIR | MOTE_FIELD_NO_DEFAULT),                                    \
        .choices = wraps,                                                                          \
        MOTE_WHEN_ABSENT("`repeat` on an axis that has a `repeat`, `offset` or `scroll`"),         \
        .example = "[\"repeat\", \"clamp\"]", .help = "What lies beyond the image's edges."        \
  }

static const mote_field texture_rows[] = {TEXTURE_ROWS("builtin:soft")};

const mote_table mote_texture_table = {"texture", MOTE_TABLE_ROWS(texture_rows),
                                       .size = sizeof(mote_texture)};

static const mote_field layer_rows[] = {
    TEXTURE_ROWS("builtin:noise"),
    {KEY("use", ENUM, 0), .choices = uses, .help = "What the layer does to the surface."},
    {KEY("strength", RANGE, 0), .initial = {1}, MOTE_SLIDER(0, 2), .example = "0.5",
     .help = "How much it does so. For a warp, the furthest shift, in repeats of what it shifts."},
};

const mote_table mote_layer_table = {"layer", MOTE_TABLE_ROWS(layer_rows),
                                     .size = sizeof(mote_texture)};

static const mote_field dissolve_rows[] = {
    {KEY("by", TEXT, MOTE_FIELD_NO_DEFAULT), MOTE_WHEN_ABSENT("the surface's own alpha"),
     .example = "\"base\"",
     .help = "The layer or var whose low parts go first. `base` is the texture."},
    {KEY("amount", RANGE, MOTE_FIELD_NO_DEFAULT), MOTE_SHARE,
     MOTE_WHEN_ABSENT("0 at birth to 1 at death"), .example = "[[0.5, 0], [1, 1]]",
     .help = "What lies below this is gone. 0 leaves all, and 1 nothing."},
    {KEY("softness", RANGE, 0), MOTE_SHARE, .example = "0.2",
     .help = "How far above `amount` the surface takes to fade in."},
    {KEY("edge", RANGE, 0), MOTE_SHARE, .example = "0.06",
     .help = "How far above `amount` the surface has `edge_color`."},
    {KEY("edge_color", COLOR, 0), WHITE, .example = "\"#ffc060\"",
     .help = "The colour of the edge."},
    {KEY("edge_intensity", RANGE, 0), FACTOR, .help = "Multiplies that colour, and may pass 1."},
};

static const mote_table dissolve_table = {"dissolve", MOTE_TABLE_ROWS(dissolve_rows)};

static const mote_field rim_rows[] = {
    {KEY("color", COLOR, 0), WHITE, .example = "\"#80e0ff\"", .help = "The light that is added."},
    {KEY("intensity", RANGE, 0), FACTOR, .help = "Multiplies that light. 0 leaves only `alpha`."},
    {KEY("power", RANGE, 0), .initial = {2}, MOTE_AT_LEAST(0), MOTE_SLIDER(0.5, 8),
     .help = "The higher this is, the closer the rim keeps to the outline."},
    {KEY("alpha", VECTOR, MOTE_FIELD_PAIR), .initial = {1, 1}, MOTE_SHARE, .example = "[0.1, 1]",
     .help = "Multiplies alpha where the surface faces the eye, and at its outline."},
};

static const mote_table rim_table = {"rim", MOTE_TABLE_ROWS(rim_rows)};

static const mote_field contact_rows[] = {
    {KEY("width", RANGE, 0), .initial = {0.2}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 1), .unit = "m",
     .help = "How far in front of the scenery the glow reaches."},
    {KEY("color", COLOR, 0), WHITE, .example = "\"#80e0ff\"", .help = "The light that is added."},
    {KEY("intensity", RANGE, 0), FACTOR, .help = "Multiplies that light, and may pass 1."},
};

static const mote_table contact_table = {"contact", MOTE_TABLE_ROWS(contact_rows)};

static const mote_field material_rows[] = {
    {KEY("layers", MAP, MOTE_FIELD_SHORTHAND), .table = &mote_layer_table,
     .example = "{\"clouds\": {\"file\": \"builtin:noise\", \"scroll\": [0, -0.5]}}",
     .help = "Up to six more textures, applied in the order written. Expressions may name them."},
    {KEY("gradient_map", GRADIENT, MOTE_FIELD_NO_DEFAULT), WHITE,
     .example = "[\"#40000000\", \"#ff4000\", \"#ffe080\"]",
     .help = "A gradient from dark to bright that replaces the colour and multiplies the alpha."},
    {KEY("dissolve", OPTIONAL, 0), .table = &dissolve_table, .example = "{\"edge\": 0.06}",
     .help = "Burns the surface away, with a bright edge if wanted."},
    {KEY("rim", OPTIONAL, 0), .table = &rim_table, .example = "{\"alpha\": [0.1, 1]}",
     .help = "A glow toward the outline, as on a bubble or a shield."},
    {KEY("contact", OPTIONAL, 0), .table = &contact_table, .example = "{\"width\": 0.2}",
     .help = "A glow where the surface meets solid scenery."},
    {KEY("vars", VARS, 0), .example = "{\"wave\": \"fract(3 * v - 2 * age)\"}",
     .help = "Named expressions for each pixel, for the material's other keys to read."},
    {KEY("color", COLOR, 0), WHITE, .example = "{\"by\": \"v\", \"keys\": [\"#fff\", \"#08f\"]}",
     .help = "Multiplies each pixel's colour and alpha."},
    {KEY("alpha", RANGE, 0), .initial = {1}, MOTE_SHARE, .example = "\"1 - v\"",
     .help = "Multiplies each pixel's alpha."},
    {KEY("intensity", RANGE, 0), FACTOR, .example = "\"1 + 2 * fresnel\"",
     .help = "Multiplies each pixel's red, green and blue, and may pass 1."},
    {KEY("displace", RANGE, 0), MOTE_SLIDER(-1, 1), .unit = "m",
     .example = "\"0.1 * noise(4 * px, 4 * py - age, 4 * pz)\"",
     .help = "Moves each vertex of a mesh along its normal."},
    {KEY("sides", ENUM, MOTE_FIELD_NO_DEFAULT), .choices = sides,
     MOTE_WHEN_ABSENT("`both`; `front` for a closed model with alpha blending"),
     .example = "\"front\"", .help = "Which faces are drawn."},
};

const mote_table mote_material_table = {"material", MOTE_TABLE_ROWS(material_rows)};

/* The keys of `stage`. */
#include "effect/stage_check.h"

#define UNLESS_GIVEN(note) .flags = MOTE_FIELD_NO_DEFAULT, .default_note = (note)
#define SHARE MOTE_LIMITS(0, 1), MOTE_SLIDER(0, 1)
#define WHITE .initial = {1, 1, 1, 1}
#define TABLE(title, rows, type, hook)                                                             \
  { .name = (title), MOTE_TABLE_ROWS(rows), .size = sizeof(type), .finish = (hook) }

static const mote_choice filters[] = {
    {"linear", "Smooth."}, {"nearest", "Square pixels, for pixel art."}, {NULL, NULL}};

#define BACKGROUND(key, kind, member) MOTE_ROW(key, kind, mote_stage_background, member)
static const mote_field background_fields[] = {
    {BACKGROUND("color", BACKDROP, fill), WHITE, UNLESS_GIVEN("dark grey, or white with an image"),
     .help = "One colour for all of it, or the tint of its image.", .example = "\"#101828\""},
    {BACKGROUND("image", IMAGE, image), .help = "A picture that covers the view."},
    {BACKGROUND("top", COLOR, top), WHITE, UNLESS_GIVEN("as the rest"),
     .help = "The colour at the top of the picture, or high in the sky if there is a `horizon`.",
     .example = "\"#050a18\""},
    {BACKGROUND("horizon", COLOR, horizon), WHITE, UNLESS_GIVEN("none"),
     .help = "The colour at eye level. With it, the gradient is a sky that stays put as the camera "
             "tilts.",
     .example = "\"#40384a\""},
    {BACKGROUND("bottom", COLOR, bottom), WHITE, UNLESS_GIVEN("as the rest"),
     .help = "The colour at the bottom of the picture, or well below the `horizon`.",
     .example = "\"#202024\""}};
static const mote_table background_table =
    TABLE("background", background_fields, mote_stage_background, mote_stage_finish_background);

#define GROUND(key, kind, member) MOTE_ROW(key, kind, mote_stage_ground, member)
static const mote_field ground_fields[] = {
    {GROUND("color", BACKDROP, fill), WHITE, UNLESS_GIVEN("grey, or white with a texture"),
     .help = "Its colour, or the tint of its texture.", .example = "\"#3a3530\""},
    {GROUND("texture", IMAGE, texture), .help = "An image that is tiled over it."},
    {GROUND("filter", ENUM, filter), .choices = filters, .help = "How its texture is enlarged."},
    {GROUND("tile", NUMBER, tile), .initial = {2}, MOTE_AT_LEAST(0.001), MOTE_SLIDER(0.1, 20),
     .unit = "m", .help = "The width of one repeat of the texture."},
    {GROUND("height", NUMBER, height), MOTE_SLIDER(-5, 5), .unit = "m", .help = "Its Y."},
    {GROUND("radius", NUMBER, radius), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 200), .unit = "m",
     .help = "How far from the origin it has faded into the background. 0 suits the view."}};
static const mote_table ground_table =
    TABLE("ground", ground_fields, mote_stage_ground, mote_stage_finish_ground);

static const mote_choice projections[] = {{"perspective", "Far things are smaller."},
                                          {"orthographic", "Distance changes nothing: for 2D."},
                                          {NULL, NULL}};

#define CAMERA(key, kind, member) MOTE_ROW(key, kind, mote_stage_camera, member)
static const mote_field camera_fields[] = {
    {CAMERA("position", VECTOR, position), UNLESS_GIVEN("far enough to see the effect"),
     MOTE_SLIDER(-20, 20), .unit = "m", .help = "Where the eye is.", .example = "[0, 1.5, 5]"},
    {CAMERA("target", VECTOR, target), UNLESS_GIVEN("the middle of the effect"),
     MOTE_SLIDER(-20, 20), .unit = "m", .help = "The point that it looks at.",
     .example = "[0, 1, 0]"},
    {CAMERA("fov", NUMBER, fov), .initial = {40}, MOTE_LIMITS(1, 170), MOTE_SLIDER(10, 100),
     .unit = "degrees", .help = "The angle from the bottom of a perspective picture to its top."},
    {CAMERA("projection", ENUM, projection), .choices = projections,
     UNLESS_GIVEN("orthographic with a `height` or for a flat effect, else perspective"),
     .help = "How depth is shown."},
    {CAMERA("height", NUMBER, height), .initial = {5}, UNLESS_GIVEN("enough to see the effect"),
     MOTE_AT_LEAST(0.001), MOTE_SLIDER(0.5, 50), .unit = "m", .example = "4",
     .help = "The distance from the bottom of an orthographic picture to its top."}};
static const mote_table camera_table =
    TABLE("camera", camera_fields, mote_stage_camera, mote_stage_finish_camera);

#define BLOOM(key, member) MOTE_ROW(key, NUMBER, mote_stage_bloom, member)
static const mote_field bloom_fields[] = {
    {BLOOM("strength", strength), .initial = {0.5}, MOTE_LIMITS(0, 100), MOTE_SLIDER(0, 2),
     .help = "How much of the light above the threshold is added as glow."},
    {BLOOM("threshold", threshold), .initial = {1}, UNLESS_GIVEN("1 with `hdr`, else 0.7"),
     MOTE_LIMITS(0, 100), MOTE_SLIDER(0, 3), .example = "0.8",
     .help = "The brightness at which things start to glow, where 1 is white."},
    {BLOOM("radius", radius), .initial = {0.65}, SHARE,
     .help = "How far the glow spreads, from a tight rim to the whole picture."}};
static const mote_table bloom_table =
    TABLE("bloom", bloom_fields, mote_stage_bloom, mote_stage_finish_bloom);

static const mote_choice fog_modes[] = {
    {"linear", "None at `start`, growing evenly until nothing shows at `end`."},
    {"exp", "exp(-density d) of a colour is left at distance d."},
    {"exp2", "exp(-(density d)^2) is left: clear nearby, then quickly thick."},
    {NULL, NULL}};

#define FOG(key, kind, member) MOTE_ROW(key, kind, mote_stage_fog, member)
static const mote_field fog_fields[] = {
    {FOG("color", COLOR, color), WHITE, UNLESS_GIVEN("the background's"), .example = "\"#8890a0\"",
     .help = "The colour that far things fade to."},
    {FOG("mode", ENUM, mode), .choices = fog_modes,
     UNLESS_GIVEN("linear with a `start` or `end`, else exp"),
     .help = "How it thickens with distance from the eye."},
    {FOG("start", NUMBER, start), MOTE_SLIDER(0, 50), .unit = "m",
     .help = "Where linear fog begins."},
    {FOG("end", NUMBER, end), .initial = {50}, MOTE_AT_LEAST(0), MOTE_SLIDER(1, 200), .unit = "m",
     .help = "Where linear fog hides everything."},
    {FOG("density", NUMBER, density), .initial = {0.05}, MOTE_LIMITS(0, 1000), MOTE_SLIDER(0, 0.5),
     .unit = "1/m", .help = "The thickness of `exp` and `exp2` fog."}};
static const mote_table fog_table = TABLE("fog", fog_fields, mote_stage_fog, mote_stage_finish_fog);

#define SUN(key, kind, member) MOTE_ROW(key, kind, mote_stage_sun, member)
static const mote_field sun_fields[] = {
    {SUN("direction", VECTOR, direction), .initial = {0.5, -0.75, -0.45}, MOTE_SLIDER(-1, 1),
     .flags = MOTE_FIELD_NONZERO, .help = "The way that its light travels: [0, -1, 0] is noon."},
    {SUN("color", COLOR, color), .initial = {0.7, 0.68, 0.62, 1},
     .help = "The light on a surface that faces it."},
    {SUN("intensity", NUMBER, intensity), .initial = {1}, MOTE_LIMITS(0, 100), MOTE_SLIDER(0, 3),
     .help = "A factor on `color`."},
    {SUN("ambient", COLOR, ambient), .initial = {0.42, 0.44, 0.5, 1},
     .help = "The light of the sky, which reaches every surface."},
    {SUN("shadows", SWITCH, shadows), SHARE,
     .help = "How much of its light models and billboards keep from each other and the ground."}};
static const mote_table sun_table = TABLE("sun", sun_fields, mote_stage_sun, NULL);

#define LIGHT(key, kind, member) MOTE_ROW(key, kind, mote_stage_light, member)
static const mote_field light_fields[] = {
    {LIGHT("position", VECTOR, position), .initial = {0, 1, 0}, MOTE_SLIDER(-10, 10), .unit = "m",
     .help = "Where it is."},
    {LIGHT("color", COLOR, color), WHITE, .help = "Its colour."},
    {LIGHT("intensity", NUMBER, intensity), .initial = {1}, MOTE_LIMITS(0, 100), MOTE_SLIDER(0, 8),
     .help = "A factor on `color`. An expression of `time` makes it flicker.",
     .example = "\"2 + 0.5 * noise(time * 8)\""},
    {LIGHT("radius", NUMBER, radius), .initial = {5}, MOTE_AT_LEAST(0.001), MOTE_SLIDER(0.5, 30),
     .unit = "m", .help = "The distance at which it has fallen to nothing."}};
static const mote_table light_table = TABLE("light", light_fields, mote_stage_light, NULL);

#define POSITION_ROW(owner, member)                                                                \
  {                                                                                                \
    MOTE_ROW("position", VECTOR, owner, member), MOTE_SLIDER(-20, 20), .unit = "m",                \
                                                                       .help = "Where it stands."  \
  }
#define ROTATION_ROW(owner, member)                                                                \
  {                                                                                                \
    MOTE_ROW("rotation", VECTOR, owner, member), MOTE_SLIDER(-180, 180),                           \
        .unit = "degrees",                                                                         \
        .help = "Its turn about Z, then X, then Y. A billboard itself always faces the camera."    \
  }
#define SCALE_ROW(owner, member)                                                                   \
  {                                                                                                \
    MOTE_ROW("scale", VECTOR, owner, member), .initial = {1, 1, 1}, MOTE_SLIDER(0.1, 5),           \
                                              .flags = MOTE_FIELD_LONE | MOTE_FIELD_FACTOR,        \
                                              .help = "A factor on its size."                      \
  }

static const mote_field copy_fields[] = {POSITION_ROW(mote_stage_placement, position),
                                         ROTATION_ROW(mote_stage_placement, rotation),
                                         SCALE_ROW(mote_stage_placement, scale)};
static const mote_table copy_table = TABLE("copy", copy_fields, mote_stage_placement, NULL);

#define PROP(key, kind, member) MOTE_ROW(key, kind, mote_stage_prop, member)
#define PROP_ROWS                                                                                  \
  POSITION_ROW(mote_stage_prop, placement.position),                                               \
      ROTATION_ROW(mote_stage_prop, placement.rotation),                                           \
      SCALE_ROW(mote_stage_prop, placement.scale),                                                 \
      {MOTE_ROW_MANY("copies", LIST, mote_stage_prop, copies, copy_count, copy_table),             \
       .help = "Draws it once at each of these, measured from its own place.",                     \
       .example = "[{\"position\": [2, 0, 0]}, {\"position\": [-3, 0, 1], \"scale\": 1.5}]"},      \
      {PROP("color", COLOR, color), WHITE, .help = "A tint."}, {                                   \
    PROP("lit", NUMBER, lit), .initial = {1}, SHARE,                                               \
                              .help = "The share of shading; 0 shows its colours as they are."     \
  }

static const mote_field model_fields[] = {
    {PROP("file", MESH, mesh), .flags = MOTE_FIELD_REQUIRED, .example = "\"builtin:cube\"",
     .help = "A model file, or a built-in solid."},
    PROP_ROWS,
    {PROP("solid", BOOL, solid), .initial = {1},
     .help = "On a `solid` stage, whether particles hit this model."},
    {PROP("animation", TEXT, animation), .help = "The name of an animation to play in a loop."},
    {PROP("animation_speed", NUMBER, animation_speed), .initial = {1}, MOTE_SLIDER(0, 4),
     .help = "The animation is shown at `time` multiplied by this."}};
static const mote_table model_table =
    TABLE("model", model_fields, mote_stage_prop, mote_stage_finish_model);

static const mote_field billboard_fields[] = {
    {PROP("file", IMAGE, image), .flags = MOTE_FIELD_REQUIRED, .example = "\"builtin:heart\"",
     .help = "An image, which is cut out where it is less than half opaque."},
    PROP_ROWS,
    {PROP("height", NUMBER, height), .initial = {2}, MOTE_AT_LEAST(0), MOTE_SLIDER(0.1, 20),
     .unit = "m", .help = "How tall it stands. Its width follows from the image."},
    {PROP("filter", ENUM, filter), .choices = filters, .help = "How its image is enlarged."}};
static const mote_table billboard_table =
    TABLE("billboard", billboard_fields, mote_stage_prop, NULL);

static const mote_field key_fields[] = {
    {MOTE_ROW("param", TEXT, mote_stage_key, param), .flags = MOTE_FIELD_REQUIRED,
     .help = "The number param that the key changes."},
    {MOTE_ROW("step", NUMBER, mote_stage_key, step), .initial = {0.1}, MOTE_SLIDER(-1, 1),
     .help = "What each press adds to it."}};
static const mote_table key_table = TABLE("key", key_fields, mote_stage_key, mote_stage_finish_key);

#define STAGE(key, kind, member) MOTE_ROW(key, kind, mote_stage_def, member)
#define PART(key, member) MOTE_ROW_NESTED(key, OPTIONAL, mote_stage_def, member, member##_table)
#define MANY(key, kind, item)                                                                      \
  MOTE_ROW_MANY(key, kind, mote_stage_def, item##s, item##_count, item##_table)
static const mote_field stage_fields[] = {
    {PART("background", background), .flags = MOTE_FIELD_SHORTHAND, .example = "\"#101828\"",
     .help = "What lies behind everything: a colour, an image file, or a gradient."},
    {PART("ground", ground), .flags = MOTE_FIELD_SHORTHAND, .example = "\"#3a3530\"",
     .help = "A level floor that fades into the distance: a colour, an image file, or an object."},
    {PART("camera", camera), .example = "{\"position\": [0, 1.5, 5], \"target\": [0, 1, 0]}",
     .help = "Where it is seen from. Whatever is left out is chosen to frame the effect."},
    {STAGE("hdr", BOOL, hdr),
     .help = "Blends in linear light with no ceiling, then tone-maps. Off, the picture is what an "
             "ordinary 8-bit game shows."},
    {PART("bloom", bloom), .flags = MOTE_FIELD_SHORTHAND, .example = "0.5",
     .help = "A glow around bright things: `true`, a strength, or an object."},
    {STAGE("exposure", NUMBER, exposure), .initial = {1}, MOTE_LIMITS(0, 1000), MOTE_SLIDER(0.1, 4),
     .help = "A factor on all the light in the picture."},
    {STAGE("vignette", NUMBER, vignette), SHARE, .help = "How much the corners are darkened."},
    {PART("fog", fog), .example = "{\"color\": \"#8890a0\", \"density\": 0.05}",
     .help = "Fades scenery and particles with distance."},
    {PART("sun", sun), .example = "{\"direction\": [1, -1, 0], \"color\": \"#ffe0b0\"}",
     .help = "The light on scenery and on `lit` particles."},
    {MANY("lights", LIST, light), .example = "[{\"position\": [0, 1, 0], \"color\": \"#f83\"}]",
     .help = "Up to 8 point lights, which shine on scenery and on `lit` particles."},
    {MANY("models", MAP, model), .example = "{\"crate\": {\"file\": \"builtin:cube\"}}",
     .help = "Scenery by name. An emitter may `follow` one, or one of its bones."},
    {STAGE("solid", BOOL, solid),
     .help = "Makes `host` colliders hit the ground and the models, as they would a game's level."},
    {MANY("billboards", MAP, billboard), .example = "{\"sign\": {\"file\": \"builtin:heart\"}}",
     .help = "Upright cut-outs that turn to the camera, such as trees, by name."},
    {MANY("keys", MAP, key),
     .help = "Keyboard keys that nudge a param in the viewer: `left`, `right`, `up`, `down`, "
             "`space`, a letter or a digit."},
    {STAGE("music", SOUND, music), .help = "An Ogg or WAV file that the viewer plays in a loop."},
    {STAGE("music_volume", NUMBER, music_volume), .initial = {1}, SHARE,
     .help = "How loud the music is."}};
const mote_table mote_stage_table = TABLE("stage", stage_fields, mote_stage_def, mote_stage_finish);

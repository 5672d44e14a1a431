/* What each dialect adds to its language: how it declares things, and how it reads a texture. */
#include "shade/dialect.h"

#define SURFACE_STRUCT                                                                             \
  "struct mote_surface {\n"                                                                        \
  "  vec2 uv, screen;\n"                                                                           \
  "  vec3 world, frames;\n"                                                                        \
  "  float fresnel, gap;\n"                                                                        \
  "  vec4 values[MOTE_VALUE_VECTORS];\n"                                                           \
  "};\n"

/* Where polar coordinates come round, the plain slope would pick the smallest mipmap. */
#define SLOPES_OVER_JUMP                                                                           \
  "  vec2 right = dFdx(place.xy), up = dFdy(place.xy), du = vec2(right.x, up.x);\n"                \
  "  du -= jump == 0.0 ? vec2(0.0) : jump * round(du / jump);\n"

static const char gl_read[] =
    "vec4 mote_read(sampler2DArray image, vec3 place, float jump) {\n" SLOPES_OVER_JUMP
    "  return textureGrad(image, place, vec2(du.x, right.y), vec2(du.y, up.y));\n"
    "}\n";

#define GL_READ_FINEST "textureLod(mote_texture_$n, vec3($a, $b, $d), 0.0)"

static const mote_linkage gl = {
    .surface_struct = "#define MOTE_VALUE_VECTORS $n\n" SURFACE_STRUCT,
    .texture = "uniform sampler2DArray mote_texture_$n;\n",
    .read = {{GL_READ_FINEST, NULL}, {"texture(mote_texture_$n, vec3($a, $b, $d))", NULL}},
    .read_over_jump = {{GL_READ_FINEST, NULL},
                       {"mote_read(mote_texture_$n, vec3($a, $b, $d), $c)", gl_read}}};

/* Godot fixes a sampler's filter and wrap in the source, and has one wrap for both axes. Those are
 * no part of a mote_shader, so the renderer's own mote_sample applies them. */
static const char godot_read[] =
    "vec4 mote_read(sampler2DArray image, int n, vec3 place, float jump) {\n" SLOPES_OVER_JUMP
    "  return mote_sample(image, n, place, vec2(du.x, right.y), vec2(du.y, up.y));\n"
    "}\n";

#define GODOT_READS                                                                                \
  {                                                                                                \
    {"mote_sample(mote_texture_$n, $n, vec3($a, $b, $d), vec2(0.0), vec2(0.0))", NULL}, {          \
      "mote_read(mote_texture_$n, $n, vec3($a, $b, $d), $c)", godot_read                           \
    }                                                                                              \
  }

static const mote_linkage godot = {
    .surface_struct = "const int MOTE_VALUE_VECTORS = $n;\n" SURFACE_STRUCT,
    .texture = "uniform sampler2DArray mote_texture_$n : filter_linear_mipmap, repeat_enable;\n",
    .read = GODOT_READS,
    .read_over_jump = GODOT_READS,
    .has_one_source = true};

const mote_dialect_def mote_dialects[MOTE_DIALECT_COUNT] = {
    [MOTE_DIALECT_GLSL_330] = {&mote_glsl, &gl, ""},
    [MOTE_DIALECT_GLSL_ES_300] = {&mote_glsl, &gl,
                                  "precision highp float;\n"
                                  "precision highp int;\n"
                                  "precision highp sampler2DArray;\n"},
    [MOTE_DIALECT_GODOT] = {&mote_glsl, &godot, ""}};

/* GLSL, in what versions 330 and ES 300 share. Each helper matches mote_op_apply.
 *
 * Godot's language takes the operations too. It needs brackets round a `?:` inside another, and
 * rounds a literal to 14 decimal places. */
#include "shade/dialect.h"

static const char power[] =
    "float mote_pow(float x, float n) {\n"
    "  float size = n == 0.0 ? 1.0 : (x == 0.0 ? (n > 0.0 ? 0.0 : 3e38) : pow(abs(x), n));\n"
    "  if (x >= 0.0) return size;\n"
    "  if (n != floor(n)) return uintBitsToFloat(0x7fc00000u);\n"
    "  return mod(n, 2.0) == 0.0 ? size : -size;\n"
    "}\n";

static const char angle[] = "float mote_atan2(float y, float x) {\n"
                            "  if (y == 0.0) return x < 0.0 ? 180.0 : 0.0;\n"
                            "  return degrees(atan(y, x));\n"
                            "}\n";

static const char ramp[] =
    "float mote_ramp(float x, float from, float to) {\n"
    "  float t = from == to ? (x >= to ? 1.0 : 0.0) : (x - from) / (to - from);\n"
    "  return t > 0.0 ? min(t, 1.0) : 0.0;\n"
    "}\n";

#define BEZIER(name)                                                                               \
  "float " name                                                                                    \
  "(float s, float a, float b) { return s * (s * s + 3.0 * (1.0 - s) * mix(a, b, s)); }\n"

static const char unbezier[] = BEZIER("mote_cubic") /* halves its way to the answer */
    "float mote_unbezier(float x, float a, float b) {\n"
    "  float low = 0.0, width = 1.0;\n"
    "  for (int i = 0; i < 10; i++) {\n"
    "    width *= 0.5;\n"
    "    low += mote_cubic(low + width, a, b) < x ? width : 0.0;\n"
    "  }\n"
    "  float from = mote_cubic(low, a, b), to = mote_cubic(low + width, a, b);\n"
    "  return low + width * clamp((x - from) / max(to - from, 1e-14), 0.0, 1.0);\n"
    "}\n";

_Static_assert(MOTE_NOISE_SALT == 0x6d6f7465u && MOTE_NOISE_BITS == 10,
               "the noise below has these");
static const char noise[] =
    "float mote_draw(uint cell) {\n"
    "  uint x = cell ^ 0x6d6f7465u;\n"
    "  x = (x ^ (x >> 16u)) * 0x7feb352du;\n"
    "  x = (x ^ (x >> 15u)) * 0x846ca68bu;\n"
    "  return float((x ^ (x >> 16u)) >> 8u) / 8388608.0 - 1.0;\n"
    "}\n"
    "float mote_noise_plane(uvec3 a, uvec3 b, vec3 t, uint z) {\n"
    "  return mix(mix(mote_draw(a.x | a.y | z), mote_draw(b.x | a.y | z), t.x),\n"
    "             mix(mote_draw(a.x | b.y | z), mote_draw(b.x | b.y | z), t.x), t.y);\n"
    "}\n"
    "float mote_noise(vec3 p) {\n"
    "  vec3 t = fract(p);\n"
    "  uvec3 cell = uvec3(mod(floor(p), 1024.0)), mask = uvec3(1023u), shift = uvec3(0u, 10u, "
    "20u);\n"
    "  uvec3 a = (cell & mask) << shift, b = ((cell + 1u) & mask) << shift;\n"
    "  t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);\n"
    "  float near = mote_noise_plane(a, b, t, a.z);\n"
    "  return t.z == 0.0 ? near : mix(near, mote_noise_plane(a, b, t, b.z), t.z);\n"
    "}\n";

#define FINITE(x) "abs(" x ") < 1e30 ? " x " : 0.0"

const mote_language mote_glsl = {
    .operations = {[MOTE_OP_IN_SHADER] = {"$a", NULL},
                   [MOTE_OP_NEG] = {"-$a", NULL},
                   [MOTE_OP_ABS] = {"abs($a)", NULL},
                   [MOTE_OP_FLOOR] = {"floor($a)", NULL},
                   [MOTE_OP_FRACT] = {"fract($a)", NULL},
                   [MOTE_OP_SQRT] = {"sqrt($a)", NULL},
                   [MOTE_OP_EXP] = {"exp($a)", NULL},
                   [MOTE_OP_LOG] = {"log($a)", NULL},
                   [MOTE_OP_SIN] = {"sin(radians(mod($a, 360.0)))", NULL},
                   [MOTE_OP_COS] = {"cos(radians(mod($a, 360.0)))", NULL},
                   [MOTE_OP_SMOOTH] = {"$a * $a * (3.0 - 2.0 * $a)", NULL},
                   [MOTE_OP_ADD] = {"$a + $b", NULL},
                   [MOTE_OP_SUB] = {"$a - $b", NULL},
                   [MOTE_OP_MUL] = {"$a * $b", NULL},
                   [MOTE_OP_DIV] = {"$a / $b", NULL},
                   [MOTE_OP_MOD] = {"mod($a, $b)", NULL},
                   [MOTE_OP_POW] = {"mote_pow($a, $b)", power},
                   [MOTE_OP_MIN] = {"$a < $b ? $a : $b", NULL},
                   [MOTE_OP_MAX] = {"$a > $b ? $a : $b", NULL},
                   [MOTE_OP_ATAN2] = {"mote_atan2($a, $b)", angle},
                   [MOTE_OP_LT] = {"float($a < $b)", NULL},
                   [MOTE_OP_LE] = {"float($a <= $b)", NULL},
                   [MOTE_OP_EQ] = {"float($a == $b)", NULL},
                   [MOTE_OP_NE] = {"float($a != $b)", NULL},
                   [MOTE_OP_SELECT] = {"$a != 0.0 ? $b : $c", NULL},
                   [MOTE_OP_MIX] = {"($b - $a) * $c + $a", NULL},
                   [MOTE_OP_BLEND] = {"$c >= 1.0 ? $b : ($c > 0.0 ? ($b - $a) * $c + $a : $a)",
                                      NULL},
                   [MOTE_OP_RAMP] = {"mote_ramp($a, $b, $c)", ramp},
                   [MOTE_OP_BEZIER] = {"mote_bezier($a, $b, $c)", BEZIER("mote_bezier")},
                   [MOTE_OP_UNBEZIER] = {"mote_unbezier($a, $b, $c)", unbezier},
                   [MOTE_OP_NOISE] = {"mote_noise(vec3($a, $b, $c))", noise},
                   [MOTE_OP_CHANNEL] = {"$a[$n]", NULL}},
    .width = {{"0.0", NULL}, {"length(vec2(dFdx($a), dFdy($a)))", NULL}},
    .frames = {"0.0", "s.frames.x", "s.frames.y"},
    .blend_frames = {"mix(", ", ", ", s.frames.z)"},
    .inputs = {"s.uv.x", "s.uv.y", "s.fresnel", "s.world.x", "s.world.y", "s.world.z", "s.screen.x",
               "s.screen.y", "s.gap"},
    .number = "mote_numbers[$n].$a",
    .value = "s.values[$n].$a",
    .parts = {"x", "y", "z", "w"},
    .number_array = "uniform vec4 mote_numbers[$n];\n",
    .scalar_step = "  float t$n = ",
    .texel_step = "  vec4 t$n = ",
    .slot = "t$n",
    .end_of_step = ";\n",
    .shape = {"vec3 mote_shape(mote_surface s) {\n",
              "  return vec3(" FINITE("$a") ", " FINITE("$b") ", " FINITE("$c") ");\n}\n"},
    .displace = {"float mote_displace(mote_surface s) {\n", "  return " FINITE("$a") ";\n}\n"},
    .pixel = {"vec4 mote_pixel(mote_surface s) {\n", "  return vec4($a, $b, $c, $d);\n}\n"}};

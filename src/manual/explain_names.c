/* The manual of the names that expressions and paths may use. */
#include "manual/explain_names.h"

#include "effect/expr/functions.h"
#include "manual/words.h"

#include <string.h>

static const char in_degrees[] = "Angles are in degrees.";
static const char place[] = "Through life: the particle's place in the emitter's frame.";
static const char point[] = "In a material: the pixel's place in the emitter's frame, in metres.";
static const char velocity[] = "Through life: the particle's velocity in the emitter's frame.";
static const char ease_help[] =
    "The way from a key to the next: \"linear\", \"smooth\", \"step\", \"in\", \"out\", \"back\", "
    "\"bounce\", \"elastic\", or a bezier [x1, y1, x2, y2] as in CSS. In {\"keys\": [...], "
    "\"ease\": \"out\"} it serves every key that has none of its own.";

static const mote_choice meanings[] = {
    {"abs", "The value without its sign."},
    {"age", "Through life: the seconds since the particle's birth."},
    {"atan2", "The angle of the point (x, y), in degrees."},
    {"base",
     "In a material: the texture's alpha at the pixel. `base.r`, `.g`, `.b` and `.a` are its "
     "premultiplied parts. A layer's name is read in the same way."},
    {"burst_count", "At birth: how many particles the burst has."},
    {"burst_index", "At birth: the particle's place in its burst, from 0."},
    {"burst_rand", "At birth: a draw in 0..1 that the whole burst shares."},
    {"ceil", "Rounds up."},
    {"clamp", "Holds x between low and high."},
    {"cos", in_degrees},
    {"curve", "Joins the points with lines, and is level beyond the ends."},
    {"exp", "e to the power of x."},
    {"floor", "Rounds down."},
    {"fract", "x - floor(x)."},
    {"fresnel", "In a material: 0 where the surface faces the eye, and 1 at its outline."},
    {"gap", "In a material: the metres from the pixel to the solid scenery behind it."},
    {"index", "At birth: the particle's number, from 0."},
    {"life", "Through life: the particle's age as a share of its lifetime, 0..1."},
    {"log", "The natural logarithm."},
    {"loop_index", "Which loop this is, from 0."},
    {"loop_rand", "A draw in 0..1 for each loop."},
    {"max", "The greatest."},
    {"min", "The least."},
    {"mix", "a where t is 0 and b where it is 1, carrying on beyond them."},
    {"noise", "Smooth, in -1..1, with a new random value at each whole number."},
    {"pi", "3.14159..."},
    {"pow", "The same as x ^ power."},
    {"progress", "0 to 1 through `duration`, and 0 if there is none."},
    {"px", point},
    {"py", point},
    {"pz", point},
    {"rand", "Each one written is its own draw, made once for each particle."},
    {"round", "Rounds to the nearest whole number, and halves up."},
    {"sign", "-1, 0 or 1."},
    {"sin", in_degrees},
    {"smoothstep", "Eases from 0 to 1 as x goes from one end to the other."},
    {"speed", "Through life: how fast the particle is going."},
    {"sqrt", "The square root."},
    {"step", "1 from the edge on, and 0 before it."},
    {"tan", in_degrees},
    {"time", "The seconds since the emitter began. Loops do not reset it."},
    {"u", "On a surface: 0 to 1 to the right, round a generated mesh, or across a strip."},
    {"v", "On a surface: 0 to 1 downward, outward on a ring, or from the head of a strip."},
    {"vx", velocity},
    {"vy", velocity},
    {"vz", velocity},
    {"x", place},
    {"y", place},
    {"z", place},
    {0}};

static const char *usage_of(const char *name) {
  for (const mote_function *function = mote_functions; function->name; function++) {
    if (strcmp(function->name, name) == 0) {
      return function->usage;
    }
  }
  return name;
}

static void visit_builtins(const char *key, const char *kind, mote_name_visitor *visit,
                           void *user) {
  const mote_choice *next = mote_builtins_of(mote_node_field(key, false));
  for (; next->name; next++) {
    visit(user, &(mote_name){next->name, next->name, kind, next->help});
  }
}

void mote_names_visit(mote_name_visitor *visit, void *user) {
  for (const mote_choice *next = meanings; next->name; next++) {
    visit(user, &(mote_name){next->name, usage_of(next->name), "in an expression", next->help});
  }
  visit(user, &(mote_name){"ease", "[time, value, ease]", "in a curve", ease_help});
  for (const mote_choice *next = mote_eases; next->name; next++) {
    visit(user, &(mote_name){next->name, next->name, "an ease", next->help});
  }
  visit_builtins("texture", "a texture", visit, user);
  visit_builtins("mesh", "a mesh", visit, user);
}

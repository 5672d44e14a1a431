/* Values that look as if they were in another tool's units. */
#include "base/maths.h"
#include "base/vector.h"
#include "effect/tables/tables.h"
#include "lint/linter.h"

#define LONGEST_LIKELY_LIFETIME 200.0 /* seconds */
#define STRONGEST_LIKELY_GRAVITY 90.0 /* metres a second squared */

static void check_lifetime(const mote_linter *linter, const mote_emitter *emitter) {
  const mote_item *item = mote_linter_own(linter, emitter->node, "lifetime");
  double low = mote_lint_lowest(&emitter->lifetime, linter->params);
  if (item && low >= LONGEST_LIKELY_LIFETIME && mote_is_finite(low)) {
    mote_entry *entry = mote_linter_report(linter, MOTE_CODE_SUSPICIOUS_UNITS, item,
                                           "a lifetime of %s seconds looks like milliseconds",
                                           mote_number_rounded(low, 6).text);
    mote_entry_help(entry, "write %s; or \"forever\" for particles that stay",
                    mote_number_rounded(low / 1000, 6).text);
  }
}

static void check_radians(const mote_linter *linter, int node, const char *key,
                          const mote_value *value) {
  static const double turns[] = {0.25, 0.5, 1};
  const mote_item *item =
      value->program || value->constant != 0 ? mote_linter_own(linter, node, key) : NULL;
  double high = item ? mote_lint_highest(value, linter->params) : 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(turns); i++) {
    if (fabs(fabs(high) - turns[i] * 2 * MOTE_PI) < 0.004) {
      mote_entry *entry =
          mote_linter_report(linter, MOTE_CODE_SUSPICIOUS_UNITS, item, "%s looks like radians",
                             mote_number_rounded(high, 6).text);
      mote_entry_help(entry, "angles are in degrees: write %d",
                      (int)copysign(turns[i] * 360, high));
    }
  }
}

/* An effect made wholly in pixels has large sprites too, and a strong pull may be brief or damped.
 */
static bool suits_gravity(const mote_linter *linter, const mote_emitter *emitter, double pull) {
  double lifetime = mote_lint_highest(&emitter->lifetime, linter->params);
  double drag = emitter->has_drag ? mote_lint_highest(&emitter->drag, linter->params) : 0;
  double fall = fmin(pull * lifetime * lifetime / 2, pull / fmax(drag, 1e-9) * lifetime);
  return fall < 25 || mote_lint_highest(&emitter->size, linter->params) > pull / 200;
}

static bool is_inside(const mote_effect *effect, int node, int group) {
  while (node > group) {
    node = effect->nodes[node].parent;
  }
  return node == group;
}

static bool any_suits_gravity(const mote_linter *linter, int node, double pull) {
  const mote_effect *effect = linter->effect;
  for (int i = node; i < effect->node_count; i++) {
    int emitter = effect->nodes[i].emitter;
    if (emitter >= 0 && is_inside(effect, i, node) &&
        suits_gravity(linter, &effect->emitters[emitter], pull)) {
      return true;
    }
  }
  return false;
}

/* An upward pull may be there to cancel a group's. */
static bool has_gravity_above(const mote_effect *effect, int node) {
  do {
    node = effect->nodes[node].parent;
  } while (node >= 0 && mote_value3_is(&effect->nodes[node].gravity, 0));
  return node >= 0;
}

static void check_gravity(const mote_linter *linter, int node) {
  const mote_item *item = mote_linter_own(linter, node, "gravity");
  if (!item) {
    return;
  }
  double parts[3];
  for (int i = 0; i < 3; i++) {
    const mote_value *part = &linter->effect->nodes[node].gravity.part[i];
    double low = mote_lint_lowest(part, linter->params);
    parts[i] = low == mote_lint_highest(part, linter->params) ? low : 0;
  }
  double pull = sqrt(parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2]);
  bool earthly = pull > 9.79 && pull < 9.82;
  mote_entry *entry = NULL;
  if (pull >= STRONGEST_LIKELY_GRAVITY && !any_suits_gravity(linter, node, pull)) {
    entry = mote_linter_report(linter, MOTE_CODE_SUSPICIOUS_UNITS, item,
                               "a gravity of %s looks like centimetres or pixels",
                               mote_number_rounded(pull, 4).text);
  } else if (earthly && (parts[1] == pull || parts[2] == -pull) &&
             !has_gravity_above(linter->effect, node)) {
    entry = mote_linter_report(linter, MOTE_CODE_SUSPICIOUS_UNITS, item,
                               "this is Earth's gravity, but it pulls %s",
                               parts[1] == pull ? "upward" : "sideways");
  }
  mote_entry_help(entry, "lengths are in metres and +Y is up, so Earth's gravity is [0, -9.8, 0]");
}

void mote_lint_units(const mote_linter *linter) {
  for (int i = 0; i < linter->effect->node_count; i++) {
    check_gravity(linter, i);
  }
  for (int i = 0; i < linter->effect->emitter_count; i++) {
    const mote_emitter *emitter = &linter->effect->emitters[i];
    check_lifetime(linter, emitter);
    check_radians(linter, emitter->node, "angle", &emitter->angle);
    check_radians(linter, emitter->node, "spin", &emitter->spin);
    check_radians(linter, emitter->node, "spread", &emitter->spread);
    const mote_value *arc = mote_object_values(&mote_shape_table, &emitter->shape, "arc");
    if (arc) {
      check_radians(linter, emitter->node, "shape/arc", arc);
    }
  }
}

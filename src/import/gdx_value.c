/* libGDX's scaled values as formulas. */
#include "import/gdx.h"

bool mote_gdx_option(const mote_gdx *c, const char *key) {
  return mote_datum_number(c->im, c->e.options, key, 0) != 0;
}

mote_gdx_value mote_gdx_scaled(const mote_gdx *c, mote_gdx_value value, double factor) {
  value.low = mote_formula_scale(c->im, value.low, factor);
  value.high = mote_formula_scale(c->im, value.high, factor);
  return value;
}

mote_formula mote_gdx_combine(const mote_gdx *c, const mote_gdx_value *value, mote_formula share) {
  if (value->relative) {
    return mote_formula_add(c->im, value->low, mote_formula_multiply(c->im, value->high, share));
  }
  return mote_formula_mix(c->im, value->low, value->high, share);
}

mote_formula mote_gdx_over_life(const mote_gdx *c, const mote_gdx_value *value) {
  return mote_gdx_combine(c, value, mote_formula_curve(value->curve, "life"));
}

bool mote_gdx_changes(const mote_gdx_value *value) { return value->curve.count > 1; }

void mote_gdx_share_ends(const mote_gdx *c, mote_gdx_value *value, const char *name) {
  if (!mote_gdx_changes(value)) {
    value->low = mote_draft_share(c->draft, name, mote_gdx_over_life(c, value));
    value->high = mote_formula_number(0);
    value->relative = true;
    return;
  }
  const char *low = mote_importer_printf(c->im, "%s_low", name);
  const char *high = mote_importer_printf(c->im, "%s_high", name);
  value->low = mote_draft_share(c->draft, low, value->low);
  value->high = mote_draft_share(c->draft, high, value->high);
}

/* A range that the emitter draws once a cycle. Further digits of loop_rand give further draws. */
static mote_formula once_a_cycle(mote_gdx *c, mote_formula range) {
  static const int primes[] = {37, 101, 211, 307, 401, 503, 601, 701, 809, 907, 1009, 1103};
  if (range.kind != MOTE_FORMULA_RANGE) {
    return range;
  }
  c->cycles_differ = true;
  size_t draw = (size_t)c->cycle_draws++;
  const char *text = draw ? mote_importer_printf(c->im, "fract(loop_rand * %d)",
                                                 primes[(draw - 1) % MOTE_COUNT_OF(primes)])
                          : "loop_rand";
  return mote_formula_mix(c->im, mote_formula_number(range.low), mote_formula_number(range.high),
                          mote_formula_atom(text, 0, 1));
}

mote_formula mote_gdx_over_cycle(mote_gdx *c, mote_gdx_value value) {
  if (c->instant_cycles) {
    return mote_gdx_combine(c, &value,
                            mote_formula_number(mote_track_at(&value.curve, 1).value[0]));
  }
  mote_formula share = mote_formula_curve(value.curve, "progress");
  if (!value.independent) {
    bool low_counts = value.relative || !mote_formula_is(share, 1);
    value.low = low_counts ? once_a_cycle(c, value.low) : value.low;
    value.high = mote_formula_is(share, 0) ? value.high : once_a_cycle(c, value.high);
  }
  mote_formula formula = mote_gdx_combine(c, &value, share);
  c->cycles_differ |= mote_gdx_changes(&value) && formula.kind != MOTE_FORMULA_NUMBER;
  return formula;
}

bool mote_gdx_factorise(const mote_gdx *c, const mote_gdx_value *value, mote_formula *birth,
                        mote_formula *curve) {
  mote_formula formula = mote_gdx_over_life(c, value);
  *birth = mote_formula_number(1);
  *curve = formula;
  if (!mote_gdx_changes(value) || formula.kind == MOTE_FORMULA_RANGE) {
    *birth = formula;
    *curve = mote_formula_number(1);
  } else if (mote_formula_is(value->low, 0)) {
    *birth = value->high;
    *curve = mote_formula_curve(value->curve, "life");
  }
  return curve->kind <= MOTE_FORMULA_CURVE;
}

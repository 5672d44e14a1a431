/* libGDX 2D effects. Its axes and angles are the same as ours. */
#include "import/gdx.h"

#include "import/picture.h"
#include "import/readers.h"

#include <math.h>
#include <string.h>

static void split_size(const mote_gdx *c, const mote_gdx_value *value, mote_formula *size,
                       mote_formula *growth) {
  if (!mote_gdx_factorise(c, value, size, growth)) {
    double peak = fmax(growth->high, 0.001);
    mote_gdx_value relative = mote_gdx_scaled(c, *value, 1 / peak);
    *size = mote_formula_number(peak);
    *growth = mote_gdx_over_life(c, &relative);
  }
  mote_draft_check_size(c->draft, mote_formula_multiply(c->im, *size, *growth), value->span);
  mote_draft_normalise(c->im, size, growth);
}

static void convert_size(const mote_gdx *c, mote_formula texture_aspect) {
  mote_importer *im = c->im;
  mote_gdx_value x = mote_gdx_scaled(c, c->e.x_scale, c->unit),
                 y = mote_gdx_scaled(c, c->e.y_scale, c->unit);
  mote_formula width, widening, height, heightening;
  if (y.active) {
    mote_gdx_share_ends(c, &x, "width");
  }
  split_size(c, &x, &width, &widening);
  mote_draft_size(c->draft, width, widening);
  if (!y.active) {
    mote_draft_value(c->draft, "aspect", texture_aspect, 1);
    return;
  }
  split_size(c, &y, &height, &heightening);
  mote_formula aspect = mote_formula_divide(im, height, width);
  mote_formula stretch = mote_formula_divide(im, heightening, widening);
  mote_draft_value(c->draft, "aspect", mote_formula_clamp(im, aspect, 0, INFINITY), 1);
  mote_draft_curve(c->draft, "aspect_over_life", mote_formula_clamp(im, stretch, 0, INFINITY), 1);
}

/* Gives a sprite's height over its width. */
static mote_formula convert_sprites(const mote_gdx *c) {
  mote_importer *im = c->im;
  const char *mode = mote_datum_text(c->e.options, "spriteMode");
  bool animated = !strcmp(mode, "animated"), several = animated || !strcmp(mode, "random");
  mote_pictures pictures = {0};
  const mote_datum *first = c->e.images ? c->e.images->first : NULL;
  if (!mote_pictures_add_given(im, &pictures)) {
    for (const mote_datum *path = first; path; path = several ? path->next : NULL) {
      mote_pictures_add_named(im, &pictures, path->text, path->span);
    }
  }
  mote_pictures_ensure(im, &pictures, "", first ? first->span : c->e.options->span);
  /* The editor premultiplies as it loads, so the file itself may not be. */
  bool premultiplied = mote_gdx_option(c, "premultipliedAlpha");
  for (int i = 0; i < pictures.count; i++) {
    premultiplied = premultiplied && mote_picture_is_premultiplied(pictures.items[i]);
  }
  if (animated && !c->e.y_scale.active) {
    mote_pictures_pad_height(im, &pictures);
  }
  mote_pictures_write_files(c->draft, &pictures, premultiplied ? "premultiplied" : NULL);
  if (animated && pictures.count > 1) {
    mote_draft_set(c->draft, "flipbook", "{\"frames\": %d, \"blend\": false}", pictures.count);
    pictures.count = 1;
  }
  mote_formula aspect = mote_pictures_aspects(im, &pictures);
  if (aspect.kind != MOTE_FORMULA_NUMBER && !c->e.y_scale.active) {
    mote_pictures_name_frame(c->draft, &pictures, false);
  }
  return aspect;
}

static void convert_emitter(mote_importer *im, const mote_gdx_emitter *emitter) {
  mote_gdx c = {.im = im, .e = *emitter, .unit = mote_importer_unit(im)};
  c.draft = mote_draft_create(im, emitter->name);
  c.instant_cycles = emitter->duration.low.high <= 0;
  mote_gdx_convert_motion(&c);
  mote_gdx_convert_release(&c);
  convert_size(&c, convert_sprites(&c));
  mote_draft_color(c.draft, &c.e.tint, mote_gdx_over_life(&c, &c.e.transparency));
  mote_draft_blend(c.draft, mote_gdx_option(&c, "additive") ? "additive" : "alpha",
                   "newest_on_top");
  if (mote_gdx_option(&c, "attached")) {
    mote_draft_set(c.draft, "space", "\"local\"");
  }
  if (mote_gdx_option(&c, "behind")) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED,
                    mote_datum_span(im, mote_datum_get(c.e.options, "behind")),
                    "\"behind\" is left out: it is a hint for the game, which libGDX ignores too");
  }
  mote_datum_report_unread(im, c.e.sections);
}

void mote_gdx_convert(mote_importer *im) {
  im->tool = "libGDX";
  mote_gdx_emitter emitter;
  for (size_t offset = 0; mote_gdx_read(im, &offset, &emitter);) {
    convert_emitter(im, &emitter);
  }
}

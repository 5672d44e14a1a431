/* A PixiJS emitter's textures and animations. A particle's size follows its texture's. */
#include "import/pixi.h"

#include <math.h>

enum { MOST_ANIMATIONS = 16 };

typedef struct animation {
  mote_pictures frames;
  double fps; /* 0 fits the particle's life */
  bool loop;
} animation;

/* The first of a list's items, or a lone value; next_item goes on from it. */
static mote_datum *first_item(mote_datum *items) {
  return items && items->kind == MOTE_DATUM_LIST ? items->first : items;
}

static mote_datum *next_item(const mote_datum *items, const mote_datum *item) {
  return item == items ? NULL : item->next;
}

static void add_textures(mote_importer *im, mote_pictures *pictures, mote_datum *items) {
  for (mote_datum *item = first_item(items); item; item = next_item(items, item)) {
    const char *name =
        item->kind == MOTE_DATUM_OBJECT ? mote_datum_text(item, "texture") : item->text;
    double copies = fmin(mote_datum_number(im, item, "count", 1), MOTE_PICTURE_MAX_FRAMES);
    int before = pictures->count;
    mote_pictures_add_named(im, pictures, name, item->span);
    for (int i = 1; i < copies && pictures->count > before; i++) {
      mote_pictures_add(im, pictures, pictures->items[before], item->span);
    }
  }
}

static int read_animations(const mote_pixi *p, animation *animations) {
  int count = 0;
  for (mote_datum *item = first_item(p->textures); item; item = next_item(p->textures, item)) {
    if (count == MOST_ANIMATIONS) {
      mote_report_add(p->im->report, MOTE_CODE_IMPORT_DROPPED, item->span,
                      "animations after the first %d are left out", MOST_ANIMATIONS);
      mote_datum_skip(p->textures);
      break;
    }
    animation *a = &animations[count];
    bool fitted = mote_equal_ignoring_case(mote_datum_text(item, "framerate"), "matchLife");
    double fps = fitted ? -1 : mote_datum_number(p->im, item, "framerate", 0);
    a->fps = fps < 0 ? 0 : fps > 0 ? fps : 60;
    a->loop = mote_datum_number(p->im, item, "loop", 0) != 0 && a->fps > 0;
    add_textures(p->im, &a->frames, mote_datum_get(item, "textures"));
    count += a->frames.count > 0;
  }
  return count;
}

static void write_animation(mote_draft *draft, const animation *a) {
  const char *timing = "";
  if (a->fps > 0) {
    timing =
        mote_importer_printf(draft->im, ", \"fps\": %s, \"loop\": %s",
                             mote_import_number(draft->im, a->fps), a->loop ? "true" : "false");
  }
  mote_draft_set(draft, "flipbook", "{\"frames\": %d%s, \"blend\": false}", a->frames.count,
                 timing);
}

/* Lays out each animation for a whole life, one after another, so that a particle can start at any
 * of them and never run into the next. False if that takes too many frames. */
static bool join_animations(const mote_pixi *p, mote_draft *draft, const animation *animations,
                            int count, mote_pictures *joined, mote_formula *lifetime) {
  mote_importer *im = p->im;
  double fps = 0, length = 0;
  for (int i = 0; i < count; i++) {
    fps = fmax(fps, animations[i].fps);
    length = fmax(length, animations[i].frames.count);
  }
  length = fps > 0 ? floor(lifetime->high * fps) + 1 : length;
  if (length * count > MOTE_PICTURE_MAX_FRAMES) {
    return false;
  }
  for (const animation *a = animations; a < animations + count; a++) {
    if (fps > 0 && a->fps == 0) {
      mote_report_add(
          im->report, MOTE_CODE_IMPORT_APPROXIMATE, p->textures->span,
          "among timed animations, one that fits the life is fitted to the longest life");
    }
    for (int i = 0; i < (int)length; i++) {
      int frame = (int)(i * (a->fps > 0 ? a->fps / fps : a->frames.count / length) + 1e-6);
      frame = a->loop ? frame % a->frames.count : (int)fmin(frame, a->frames.count - 1);
      joined->items[joined->count++] = a->frames.items[frame];
    }
  }
  mote_formula rate = mote_formula_number(fps);
  if (fps == 0) {
    *lifetime = mote_draft_share(draft, "span", *lifetime);
    rate = mote_formula_divide(im, mote_formula_number(length - 0.01), *lifetime);
  }
  mote_draft_set(draft, "flipbook",
                 "{\"frames\": %d, \"start\": \"%d * floor(rand(0, %d))\", \"fps\": %s, "
                 "\"loop\": false, \"blend\": false}",
                 joined->count, (int)length, count, mote_formula_json(im, rate));
  return true;
}

static void convert_animations(const mote_pixi *p, mote_draft *draft, mote_pictures *pictures,
                               mote_formula *lifetime) {
  animation *animations = MOTE_IMPORTER_NEW(p->im, animation, MOST_ANIMATIONS);
  int count = read_animations(p, animations);
  if (!count || (count > 1 && join_animations(p, draft, animations, count, pictures, lifetime))) {
    return;
  }
  if (count > 1) {
    mote_report_add(p->im->report, MOTE_CODE_IMPORT_APPROXIMATE, p->textures->span,
                    "only the first animation is kept: together they need more than %d frames",
                    MOTE_PICTURE_MAX_FRAMES);
  }
  *pictures = animations->frames;
  if (pictures->count > 1) {
    write_animation(draft, animations);
  }
}

mote_formula mote_pixi_convert_art(const mote_pixi *pixi, mote_draft *draft,
                                   mote_formula *lifetime) {
  mote_importer *im = pixi->im;
  mote_pictures pictures = {0};
  bool given = mote_pictures_add_given(im, &pictures);
  bool animated = pixi->art == MOTE_PIXI_ANIMATED && !given;
  if (given) {
    mote_datum_skip(pixi->textures);
  } else if (animated) {
    convert_animations(pixi, draft, &pictures, lifetime);
  } else if (pixi->textures) {
    add_textures(im, &pictures, pixi->textures);
  } else {
    mote_pictures_add_implied(im, &pictures);
  }
  mote_pictures_ensure(im, &pictures, "", mote_datum_span(im, pixi->textures));
  if (animated && pictures.count > 1) {
    mote_pictures_pad(im, &pictures);
    mote_pictures_write_sheet(draft, &pictures, NULL);
    pictures.count = 1;
  } else {
    mote_pictures_write_files(draft, &pictures, NULL);
  }
  mote_formula width = mote_pictures_widths(im, &pictures),
               aspect = mote_pictures_aspects(im, &pictures);
  bool ordered = pixi->art == MOTE_PIXI_ORDERED && pictures.count > 1;
  if (ordered || width.kind != MOTE_FORMULA_NUMBER || aspect.kind != MOTE_FORMULA_NUMBER) {
    mote_pictures_name_frame(draft, &pictures, ordered);
  }
  mote_draft_value(draft, "aspect", aspect, 1);
  return width;
}

#include "export/fit.h"

#include "os/heap.h"

#include <stdlib.h>

enum { SIDE = 128, FAINTEST_ALPHA = 6 };
static const float WIDEST = 1.8F;

static mote_view widened(mote_view view, float factor) {
  const float half_degree = (float)(MOTE_PI / 360);
  view.fov = atanf(tanf(view.fov * half_degree) * factor) / half_degree;
  view.height *= factor;
  return view;
}

static int side_for(float share) { return (int)lroundf(mote_clampf(SIDE * share, 1, SIDE)); }

void mote_fit_begin(mote_fit *fit, const mote_stage *stage, float aspect) {
  *fit = (mote_fit){.view = mote_stage_view(stage), .aspect = aspect, .low = {SIDE, SIDE}};
  if (!mote_target_create(&fit->target, side_for(aspect), side_for(1 / aspect))) {
    mote_heap_exhausted();
  }
}

void mote_fit_look(mote_fit *fit, mote_painter *painter, mote_stage *stage) {
  const mote_target *target = &fit->target;
  mote_view wide = widened(fit->view, WIDEST);
  mote_stage_set_view(stage, &wide);
  mote_painter_draw(painter, stage,
                    &(mote_paint_options){.framebuffer = target->framebuffer,
                                          .width = target->width,
                                          .height = target->height,
                                          .backdrop = MOTE_BACKDROP_TRANSPARENT});
  uint8_t *pixels = mote_heap_array((size_t)SIDE * SIDE, 4);
  mote_target_read(target, pixels);
  for (int i = 0; i < target->width * target->height; i++) {
    const int at[2] = {i % target->width, target->height - 1 - i / target->width};
    for (int axis = 0; axis < 2 && pixels[4 * i + 3] >= FAINTEST_ALPHA; axis++) {
      fit->low[axis] = at[axis] < fit->low[axis] ? at[axis] : fit->low[axis];
      fit->high[axis] = at[axis] > fit->high[axis] ? at[axis] : fit->high[axis];
    }
  }
  free(pixels);
}

mote_view mote_fit_end(mote_fit *fit) {
  const int sides[2] = {fit->target.width, fit->target.height};
  mote_target_destroy(&fit->target);
  float center[2]; /* in sizes of the first picture */
  float factor = 1;
  for (int axis = 0; axis < 2; axis++) {
    int low = fit->low[axis];
    int high = fit->high[axis] + 1;
    if (low >= high || low == 0 || high == sides[axis]) {
      return fit->view;
    }
    float pixel = WIDEST / (float)sides[axis];
    center[axis] = (float)(low + high - sides[axis]) / 2 * pixel;
    factor = mote_maxf(factor, (float)(high - low + 4) * pixel);
  }
  mote_view view = fit->view;
  mote_view_pan(&view, center[0] * fit->aspect, center[1]);
  return widened(view, factor);
}

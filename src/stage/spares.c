#include "stage/spares.h"

#include <string.h>

enum { LONGEST_WAIT = 256 }; /* pictures */

static mote_framebuffer take(mote_spares *spares, int index) {
  mote_framebuffer taken = spares->items[index].framebuffer;
  spares->count--;
  memmove(spares->items + index, spares->items + index + 1,
          (size_t)(spares->count - index) * sizeof *spares->items);
  return taken;
}

static void destroy_oldest(mote_spares *spares) {
  mote_framebuffer oldest = take(spares, 0);
  mote_framebuffer_destroy(&oldest);
}

bool mote_spares_bind(mote_spares *spares, mote_framebuffer *framebuffer,
                      mote_framebuffer_def def) {
  if (spares->pixel_limit && framebuffer->id && !mote_framebuffer_is(framebuffer, &def)) {
    if (spares->count == MOTE_MOST_SPARES) {
      destroy_oldest(spares);
    }
    spares->items[spares->count].framebuffer = *framebuffer;
    spares->items[spares->count++].since = spares->pictures;
    *framebuffer = (mote_framebuffer){0};
  }
  for (int i = 0; i < spares->count && !framebuffer->id; i++) {
    if (mote_framebuffer_is(&spares->items[i].framebuffer, &def)) {
      *framebuffer = take(spares, i);
    }
  }
  return mote_framebuffer_bind(framebuffer, def);
}

static uint64_t pixels_kept(const mote_spares *spares) {
  uint64_t pixels = 0;
  for (int i = 0; i < spares->count; i++) {
    const mote_framebuffer_def *def = &spares->items[i].framebuffer.def;
    pixels +=
        (uint64_t)def->width * (uint64_t)def->height * (uint64_t)(def->samples ? def->samples : 1);
  }
  return pixels;
}

void mote_spares_trim(mote_spares *spares) {
  spares->pictures++;
  while (spares->count && (spares->pictures - spares->items[0].since > LONGEST_WAIT ||
                           pixels_kept(spares) > spares->pixel_limit)) {
    destroy_oldest(spares);
  }
}

void mote_spares_destroy(mote_spares *spares) {
  while (spares->count) {
    destroy_oldest(spares);
  }
}

/* Framebuffers that a painter has laid aside, so that one which paints pictures of several shapes
 * in turn need not make them all again for each. */
#ifndef MOTE_STAGE_SPARES_H
#define MOTE_STAGE_SPARES_H

#include "stage/framebuffer.h"

#include <stdint.h>

enum { MOTE_MOST_SPARES = 128 };

typedef struct mote_spares {
  uint64_t pixel_limit; /* with 0, none is kept */
  unsigned pictures;    /* that have been painted */
  int count;
  struct {
    mote_framebuffer framebuffer;
    unsigned since;
  } items[MOTE_MOST_SPARES]; /* the oldest first */
} mote_spares;

/* As mote_framebuffer_bind, but one of another shape is laid aside, and a spare may take its place.
 */
bool mote_spares_bind(mote_spares *spares, mote_framebuffer *framebuffer, mote_framebuffer_def def);
/* Call it after each picture. It destroys those that are past the limit, or long unused. */
void mote_spares_trim(mote_spares *spares);
void mote_spares_destroy(mote_spares *spares);

#endif

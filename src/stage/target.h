/* An offscreen picture. It needs a current context, and a painter created before it. */
#ifndef MOTE_STAGE_TARGET_H
#define MOTE_STAGE_TARGET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct mote_target {
  unsigned framebuffer; /* for mote_paint_options */
  unsigned texture;     /* RGBA, 8 bits a channel, bottom row first */
  int width, height;
} mote_target;

/* False, leaving it zeroed, if the driver cannot make one so large. */
bool mote_target_create(mote_target *target, int width, int height);
void mote_target_destroy(mote_target *target); /* accepts a zeroed one */

/* Fills width * height * 4 bytes: premultiplied RGBA, top row first. */
void mote_target_read(const mote_target *target, uint8_t *pixels);

#endif

#include "stage/target.h"

#include "stage/framebuffer.h"

#include <string.h>

bool mote_target_create(mote_target *target, int width, int height) {
  mote_framebuffer framebuffer = {0};
  bool made = mote_framebuffer_bind(
      &framebuffer, (mote_framebuffer_def){.width = width, .height = height, .color = GL_RGBA8});
  *target = (mote_target){framebuffer.id, framebuffer.color, framebuffer.def.width,
                          framebuffer.def.height};
  return made;
}

void mote_target_destroy(mote_target *target) {
  mote_framebuffer_destroy(
      &(mote_framebuffer){.id = target->framebuffer, .color = target->texture});
  *target = (mote_target){0};
}

static void swap_bytes(uint8_t *a, uint8_t *b, size_t size) {
  uint8_t spare[1024];
  for (size_t done = 0; done < size; done += sizeof spare) {
    size_t part = size - done < sizeof spare ? size - done : sizeof spare;
    memcpy(spare, a + done, part);
    memcpy(a + done, b + done, part);
    memcpy(b + done, spare, part);
  }
}

void mote_target_read(const mote_target *target, uint8_t *pixels) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  size_t row = (size_t)target->width * 4;
  size_t rows = (size_t)target->height;
  for (size_t y = 0; y < rows / 2; y++) {
    swap_bytes(pixels + y * row, pixels + (rows - 1 - y) * row, row);
  }
}

#include "import/importer.h"

#include <math.h>

#define MEMORY_LIMIT ((size_t)1 << 30)

void mote_importer_fail(mote_importer *im, mote_code code, mote_span span, const char *format,
                        ...) {
  va_list arguments;
  va_start(arguments, format);
  mote_report_vadd(im->report, code, span, format, arguments);
  va_end(arguments);
  longjmp(im->escape, 1);
}

void *mote_importer_need(mote_importer *im, void *memory) {
  if (!memory) {
    mote_report_out_of_memory(im->report);
    longjmp(im->escape, 1);
  }
  return memory;
}

void *mote_importer_array(mote_importer *im, size_t count, size_t item_size) {
  if (im->arena->size > MEMORY_LIMIT || count > (MEMORY_LIMIT - im->arena->size) / item_size) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, mote_importer_span(im, 0, 0),
                       "converting this file would pass the limit of 1 GiB of memory");
  }
  return mote_importer_need(im, mote_arena_array(im->arena, count ? count : 1, item_size));
}

static void *text_allocate(void *arena, size_t size) { return mote_arena_array(arena, size, 1); }

static void text_release(void *arena, void *memory, size_t size) {
  (void)arena;
  (void)memory;
  (void)size;
}

mote_text mote_importer_text(mote_importer *im) {
  return (mote_text){.allocator = {text_allocate, text_release, im->arena}};
}

const char *mote_importer_string(mote_importer *im, const mote_text *text) {
  if (text->failed) {
    mote_importer_need(im, NULL);
  }
  return mote_text_string(text);
}

void mote_importer_separate(mote_text *list) {
  if (list->length > 1) {
    mote_text_add(list, ", ");
  }
}

char *mote_importer_copy(mote_importer *im, const char *text, size_t length) {
  return mote_importer_need(im, mote_arena_text(im->arena, text, length));
}

char *mote_importer_printf(mote_importer *im, const char *format, ...) {
  mote_text text = {.allocator = im->options->allocator};
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&text, format, arguments);
  va_end(arguments);
  return mote_importer_need(im, mote_text_finish(&text, im->arena));
}

mote_span mote_importer_span(const mote_importer *im, size_t start, size_t end) {
  size_t length = im->source->length;
  start = start < length ? start : length;
  end = end < length ? end : length;
  return (mote_span){im->source, start, end > start ? end : start};
}

double mote_importer_unit(const mote_importer *im) { return 1 / im->options->pixels_per_meter; }

double mote_importer_whole_frames(double seconds) {
  return seconds < 0.5 ? fmax(1, ceil(seconds * MOTE_IMPORT_FPS - 0.01)) / MOTE_IMPORT_FPS
                       : seconds;
}

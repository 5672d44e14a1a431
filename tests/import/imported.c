#include "imported.h"

#include "asset/image.h"

#include <stdlib.h>
#include <string.h>

static const char *join_messages(const mote_report *report) {
  static mote_text text;
  mote_text_truncate(&text, 0);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    mote_text_add(&text, mote_report_diagnostic(report, i)->text);
  }
  return mote_text_string(&text);
}

imported import_path(const char *path, const mote_import_options *options) {
  static const mote_import_options pixels = {.pixels_per_meter = 1};
  static mote_import_result result;
  static mote_effect *effect;
  mote_arena_destroy(&result.arena);
  mote_effect_release(effect);
  effect = NULL;

  size_t size;
  char *bytes = test_read(path, &size);
  require(bytes);
  mote_report *report = mote_report_create(NULL);
  result = mote_import(path, bytes, size, options ? options : &pixels, report);
  const char *messages = join_messages(report);
  mote_report_destroy(report);
  free(bytes);
  for (const mote_import_file *file = result.textures; file; file = file->next) {
    test_write_bytes(test_format("result/%s", file->name), file->data, file->size);
  }
  if (result.effect) {
    mote_load_options load = mote_default_load_options();
    mote_asset_hooks(&load, NULL);
    effect = mote_effect_load(test_write("result/effect.json", result.effect), &load, NULL);
    require(effect);
  }
  return (imported){result.effect, messages, effect};
}

imported import_text(const char *name, const char *text) {
  return import_path(test_write(name, text), NULL);
}

static void keep_first(void *user, const mote_particle *particle) {
  mote_particle *first = user;
  if (first->emitter < 0) {
    *first = *particle;
  }
}

mote_particle first_particle(mote_effect *effect, double time) {
  mote_world *world = mote_world_create(NULL);
  mote_instance instance = mote_instance_create(world, effect, NULL);
  mote_instance_seek(world, instance, time);
  mote_particle first = {.emitter = -1};
  mote_instance_visit(world, instance, keep_first, &first);
  mote_world_destroy(world);
  require(first.emitter >= 0);
  return first;
}

const char *edited_source(const char *name, const char *from, const char *to) {
  char *text = test_read(test_format(SOURCES "%s", name), NULL);
  require(text);
  const char *at = strstr(text, from);
  const char *edited =
      at ? test_format("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)) : NULL;
  free(text);
  require(edited);
  return edited;
}

const char *write_png(const char *name, int width, int height, uint32_t rgba) {
  static uint8_t pixels[64 * 64 * 4];
  require(width * height <= 64 * 64);
  for (size_t i = 0; i < sizeof pixels; i++) {
    pixels[i] = (uint8_t)(rgba >> (24 - i % 4 * 8));
  }
  size_t size;
  uint8_t *png = mote_png_encode(pixels, width, height, 4, &size);
  const char *path = test_write_bytes(name, png, size);
  free(png);
  return path;
}

const char *base64(const void *data, size_t size) {
  return test_run("base64 '%s'", test_write_bytes("payload", data, size)).out;
}

uint32_t texture_pixel(const mote_effect *effect, int image, int x, int y) {
  const mote_texture *texture = mote_effect_texture(effect, 0);
  require(texture && image < texture->image_count);
  const mote_image *pixels = texture->images[image];
  require(x < pixels->width && y < pixels->height);
  const uint8_t *p = pixels->pixels + (size_t)(y * pixels->width + x) * 4;
  return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

#include "asset/gltf_writer.h"

#include "base/text.h"

#include <string.h>

static struct {
  mote_text data, views, accessors;
  int count;
} file;

void gltf_begin(void) {
  mote_text_destroy(&file.data);
  mote_text_destroy(&file.views);
  mote_text_destroy(&file.accessors);
  file.count = 0;
  gltf_floats("VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

void gltf_add_accessor(const char *json) {
  mote_text_printf(&file.accessors, "%s%s", file.accessors.length ? ", " : "", json);
}

void gltf_add(int component, const char *type, size_t count, const void *data, size_t size,
              const char *more) {
  mote_text_printf(&file.views, "%s{'buffer': 0, 'byteOffset': %d, 'byteLength': %d}",
                   file.count ? ", " : "", (int)file.data.length, (int)size);
  gltf_add_accessor(
      test_format("{'bufferView': %d, 'componentType': %d, 'type': '%s', 'count': %d%s}",
                  file.count++, component, type, (int)count, more));
  mote_text_add_bytes(&file.data, data, size);
  mote_text_repeat(&file.data, 0, (4 - size % 4) % 4);
}

const char *gltf_write(const char *members) {
  mote_text json = {0};
  mote_text_printf(&json,
                   "{'asset': {'version': '2.0'}, 'bufferViews': [%s], 'accessors': [%s],\n"
                   "'buffers': [{'uri': 'm%%20data.bin', 'byteLength': %d}], %s}",
                   file.views.data, file.accessors.data, (int)file.data.length, members);
  require(!json.failed);
  for (char *quote = strchr(json.data, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  test_write_bytes("m data.bin", file.data.data, file.data.length);
  const char *path = test_write("m.gltf", json.data);
  mote_text_destroy(&json);
  return path;
}

/* Writes small glTF files. In the JSON that these take, ' stands for ". */
#ifndef MOTE_TESTS_ASSET_GLTF_WRITER_H
#define MOTE_TESTS_ASSET_GLTF_WRITER_H

#include "support/test.h"

enum { GLTF_INT8 = 5120, GLTF_UINT8, GLTF_INT16, GLTF_UINT16, GLTF_FLOAT = 5126 };

/* Starts a file whose accessor 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0). */
void gltf_begin(void);
/* Adds a buffer view and an accessor, which both get the next number. `more` ends the accessor. */
void gltf_add(int component, const char *type, size_t count, const void *data, size_t size,
              const char *more);
#define gltf_floats(type, count, ...)                                                              \
  gltf_add(GLTF_FLOAT, type, count, (const float[]){__VA_ARGS__},                                  \
           sizeof((const float[]){__VA_ARGS__}), "")
#define gltf_bytes(type, count, more, ...)                                                         \
  gltf_add(GLTF_UINT8, type, count, (const uint8_t[]){__VA_ARGS__},                                \
           sizeof((const uint8_t[]){__VA_ARGS__}), more)
/* Adds an accessor with no view of its own. Add these last. */
void gltf_add_accessor(const char *json);

/* Writes "m.gltf" and "m data.bin" with these further members, and gives the first's path. */
const char *gltf_write(const char *members);

#define GLTF_SCENE "'scenes': [{'nodes': [0]}], "
#define GLTF_NODE GLTF_SCENE "'nodes': [{'mesh': 0}], "
/* One mesh of one primitive, with further attributes and further members. */
#define GLTF_MESH(attributes, more)                                                                \
  "'meshes': [{'primitives': [{'attributes': {'POSITION': 0" attributes "}" more "}]}]"

#endif

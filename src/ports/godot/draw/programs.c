#include "ports/godot/draw/programs.h"

#include "ports/godot/draw/meshes.h"
#include "ports/godot/draw/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char mote_glsl_modes[], mote_glsl_formulas[], mote_glsl_inputs[], mote_glsl_place[],
    mote_glsl_vertex[], mote_glsl_texel[], mote_glsl_fragment[];

/* A guess at what the engine and the driver hold for one. */
static const size_t program_bytes = (size_t)1 << 20;

static char *joined(const char *const *parts, size_t count) {
  size_t size = 1, length = 0;
  for (size_t i = 0; i < count; i++) {
    size += strlen(parts[i]);
  }
  char *text = gd_allocate(size);
  for (size_t i = 0; i < count; i++) {
    length += (size_t)snprintf(text + length, size - length, "%s", parts[i]);
  }
  return text;
}

static char *defines_of(unsigned features) {
#define DEFINE(name) features &MOTE_DRAW_##name ? "#define " #name "\n" : "",
  char sizes[128];
  snprintf(sizes, sizeof sizes,
           "#define SPRITE_RUN %d\n#define STRIP_RUN %d\n#define ROW_BITS %d\n",
           MOTE_DRAW_SPRITE_RUN, MOTE_DRAW_STRIP_RUN, MOTE_DRAW_ROW_BITS);
  const char *const parts[] = {MOTE_DRAW_FEATURES(DEFINE) sizes};
#undef DEFINE
  return joined(parts, sizeof parts / sizeof *parts);
}

/* All of it is our own text, or mote_shader_source's, which holds nothing from an effect's file. */
static char *source_of(unsigned features, const mote_shader *shader) {
  size_t size = mote_shader_source(shader, MOTE_DIALECT_GODOT, MOTE_SHADER_VERTEX, NULL, 0) + 1;
  char *functions = gd_allocate(size), *defines = defines_of(features);
  mote_shader_source(shader, MOTE_DIALECT_GODOT, MOTE_SHADER_VERTEX, functions, size);
  const char *const parts[] = {defines,          mote_glsl_modes, mote_glsl_formulas,
                               mote_glsl_inputs, functions,       mote_glsl_place,
                               mote_glsl_vertex, mote_glsl_texel, mote_glsl_fragment};
  char *source = joined(parts, sizeof parts / sizeof *parts);
  free(functions);
  free(defines);
  return source;
}

mote_draw_asset *mote_draw_take_program(mote_draw_cache *cache, unsigned features,
                                        const mote_shader *shader) {
  bool is_new;
  uint64_t key =
      mote_draw_hash(mote_draw_hash(MOTE_DRAW_KEY_PROGRAM, features), shader ? shader->id : 0);
  mote_draw_asset *program = mote_draw_cache_take(cache, key, &is_new);
  if (is_new) {
    /* The preprocessor belongs to the resource, and not to the server. */
    char *source = source_of(features, shader);
    program->owner = gd_create("Shader");
    gd_Shader_set_code(program->owner, source);
    program->rid = gd_Resource_get_rid(program->owner);
    program->bytes = program_bytes;
    free(source);
  }
  return program;
}

/* Shader programs, compiled once for each set of features that is drawn. */
#ifndef MOTE_GL_PROGRAM_H
#define MOTE_GL_PROGRAM_H

#include "gl/api.h"
#include "mote/mote.h"

enum { MOTE_GL_ERROR_SIZE = 256, MOTE_PROGRAM_MAX_UNIFORMS = 40 };

/* One source holds both stages, under VERTEX and FRAGMENT, and follows common.glsl. */
typedef struct mote_shader {
  const char *source;
  const char *const *features; /* the macro that each bit of a variant defines */
} mote_shader;

typedef struct mote_gl_program {
  struct mote_gl_program *next;
  const mote_shader *shader;
  unsigned features;
  GLuint name; /* 0 if it did not compile */
  int uniform_count;
  const char *uniform_names[MOTE_PROGRAM_MAX_UNIFORMS];
  GLint uniform_locations[MOTE_PROGRAM_MAX_UNIFORMS];
  char log[MOTE_GL_ERROR_SIZE];
} mote_gl_program;

typedef struct mote_gl_programs {
  mote_gl_program *first;
  char *error; /* MOTE_GL_ERROR_SIZE bytes that receive failures */
} mote_gl_programs;

/* Makes the variant current. NULL on failure. */
mote_gl_program *mote_gl_programs_use(mote_gl_programs *programs, const mote_shader *shader,
                                      unsigned features);
void mote_gl_programs_destroy(mote_gl_programs *programs);

/* `name` must be a literal: locations are remembered by its address. */
GLint mote_gl_uniform(mote_gl_program *program, const char *name);

static inline void mote_gl_uniform_vec3(mote_gl_program *program, const char *name, mote_vec3 v) {
  glUniform3f(mote_gl_uniform(program, name), v.x, v.y, v.z);
}

#endif

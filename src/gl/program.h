/* Shader programs, compiled once for each material and set of features that is drawn. */
#ifndef MOTE_GL_PROGRAM_H
#define MOTE_GL_PROGRAM_H

#include "gl/api.h"
#include "mote/mote.h"

enum { MOTE_GL_ERROR_SIZE = 256, MOTE_PROGRAM_MAX_UNIFORMS = 48 };
/* Past this many, the longest unused are dropped. Typing an expression makes one at each save. */
enum { MOTE_MAX_PROGRAMS = 1024 };

/* One source holds both stages, under VERTEX and FRAGMENT, and follows common.glsl. */
typedef struct mote_gl_shader {
  const char *source;
  const char *const *features; /* the macro that each bit of a variant defines */
} mote_gl_shader;

typedef struct mote_gl_program {
  struct mote_gl_program *next;
  const mote_gl_shader *shader;
  unsigned features;
  GLuint output;     /* the draw buffer that it writes */
  uint64_t material; /* a mote_shader's id, or 0 */
  GLuint name;       /* 0 if it did not compile */
  int uniform_count;
  const char *uniform_names[MOTE_PROGRAM_MAX_UNIFORMS];
  GLint uniform_locations[MOTE_PROGRAM_MAX_UNIFORMS];
  char log[MOTE_GL_ERROR_SIZE];
} mote_gl_program;

typedef struct mote_gl_programs {
  mote_gl_program *first; /* the latest used */
  bool es;
  GLuint output; /* the draw buffer that is being drawn */
  size_t made;   /* how many there have ever been */
  char *error;   /* MOTE_GL_ERROR_SIZE bytes that receive failures */
} mote_gl_programs;

/* Makes the variant current, with the functions of `material` unless that is NULL. NULL on failure.
 */
mote_gl_program *mote_gl_programs_use(mote_gl_programs *programs, const mote_gl_shader *shader,
                                      unsigned features, const mote_shader *material);
void mote_gl_programs_destroy(mote_gl_programs *programs);

/* `name` must be a literal: locations are remembered by its address. */
GLint mote_gl_uniform(mote_gl_program *program, const char *name);

static inline void mote_gl_uniform_vec3(mote_gl_program *program, const char *name, mote_vec3 v) {
  glUniform3f(mote_gl_uniform(program, name), v.x, v.y, v.z);
}

#endif

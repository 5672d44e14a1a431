#include "gl/program.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

extern const char mote_glsl_common[];

static void attach_stage(mote_gl_program *program, GLenum stage) {
  const char *parts[3 * 32 + 4];
  GLsizei count = 0;
  parts[count++] = "#version 330 core\n";
  parts[count++] = stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n";
  for (unsigned bit = 0; bit < 32; bit++) {
    if (program->features >> bit & 1u) {
      parts[count++] = "#define ";
      parts[count++] = program->shader->features[bit];
      parts[count++] = "\n";
    }
  }
  parts[count++] = mote_glsl_common;
  parts[count++] = program->shader->source;

  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, count, parts, NULL);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    glGetShaderInfoLog(shader, sizeof program->log, NULL, program->log);
  }
  glAttachShader(program->name, shader);
  glDeleteShader(shader);
}

static void build(mote_gl_program *program) {
  program->name = glCreateProgram();
  attach_stage(program, GL_VERTEX_SHADER);
  attach_stage(program, GL_FRAGMENT_SHADER);
  glLinkProgram(program->name);
  GLint linked = 0;
  glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
  if (!linked) {
    if (!program->log[0]) {
      glGetProgramInfoLog(program->name, sizeof program->log, NULL, program->log);
    }
    glDeleteProgram(program->name);
    program->name = 0;
  }
}

mote_gl_program *mote_gl_programs_use(mote_gl_programs *programs, const mote_shader *shader,
                                      unsigned features) {
  mote_gl_program *program = programs->first;
  while (program && (program->shader != shader || program->features != features)) {
    program = program->next;
  }
  if (!program) {
    program = malloc(sizeof *program);
    if (!program) {
      snprintf(programs->error, MOTE_GL_ERROR_SIZE, "out of memory");
      return NULL;
    }
    *program = (mote_gl_program){.next = programs->first, .shader = shader, .features = features};
    programs->first = program;
    build(program);
  }
  if (!program->name) {
    snprintf(programs->error, MOTE_GL_ERROR_SIZE, "the driver refused a shader: %.200s",
             program->log);
    return NULL;
  }
  glUseProgram(program->name);
  return program;
}

void mote_gl_programs_destroy(mote_gl_programs *programs) {
  while (programs->first) {
    mote_gl_program *program = programs->first;
    programs->first = program->next;
    glDeleteProgram(program->name);
    free(program);
  }
}

GLint mote_gl_uniform(mote_gl_program *program, const char *name) {
  for (int i = 0; i < program->uniform_count; i++) {
    if (program->uniform_names[i] == name) {
      return program->uniform_locations[i];
    }
  }
  GLint location = glGetUniformLocation(program->name, name);
  if (program->uniform_count < MOTE_PROGRAM_MAX_UNIFORMS) {
    program->uniform_names[program->uniform_count] = name;
    program->uniform_locations[program->uniform_count++] = location;
  }
  return location;
}

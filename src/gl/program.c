#include "gl/program.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

extern const char mote_glsl_formulas[], mote_glsl_common[];

/* To be freed; NULL if memory ran out. */
static char *material_source(const mote_shader *material, GLenum stage, bool es) {
  mote_dialect dialect = es ? MOTE_DIALECT_GLSL_ES_300 : MOTE_DIALECT_GLSL_330;
  mote_shader_stage which = stage == GL_VERTEX_SHADER ? MOTE_SHADER_VERTEX : MOTE_SHADER_FRAGMENT;
  size_t size = mote_shader_source(material, dialect, which, NULL, 0) + 1;
  char *text = malloc(size);
  if (text) {
    mote_shader_source(material, dialect, which, text, size);
  }
  return text;
}

static void attach_stage(mote_gl_program *program, GLenum stage, const mote_shader *material,
                         bool es) {
  static const char es_version[] = "#version 300 es\n"
                                   "precision highp float;\n"
                                   "precision highp int;\n"
                                   "precision highp sampler2D;\n"
                                   "precision highp sampler2DArray;\n"
                                   "precision highp sampler2DShadow;\n";
  char *functions = material_source(material, stage, es), output[32];
  snprintf(output, sizeof output, "#define OUTPUT %u\n", program->output);
  const char *parts[3 * 32 + 7];
  GLsizei count = 0;
  parts[count++] = es ? es_version : "#version 330 core\n";
  parts[count++] = output;
  parts[count++] = stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n";
  for (unsigned bit = 0; bit < 32; bit++) {
    if (program->features >> bit & 1u) {
      parts[count++] = "#define ";
      parts[count++] = program->shader->features[bit];
      parts[count++] = "\n";
    }
  }
  parts[count++] = functions ? functions : "#error out of memory\n";
  parts[count++] = mote_glsl_formulas;
  parts[count++] = mote_glsl_common;
  parts[count++] = program->shader->source;

  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, count, parts, NULL);
  free(functions);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    glGetShaderInfoLog(shader, sizeof program->log, NULL, program->log);
  }
  glAttachShader(program->name, shader);
  glDeleteShader(shader);
}

static void build(mote_gl_program *program, const mote_shader *material, bool es) {
  program->name = glCreateProgram();
  attach_stage(program, GL_VERTEX_SHADER, material, es);
  attach_stage(program, GL_FRAGMENT_SHADER, material, es);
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

static void drop(mote_gl_program **link) {
  mote_gl_program *program = *link;
  *link = program->next;
  glDeleteProgram(program->name);
  free(program);
}

/* Takes the program out of the list. If it is not there, makes room for it. */
static mote_gl_program *take(mote_gl_programs *programs, const mote_gl_shader *shader,
                             unsigned features, uint64_t material) {
  int count = 0;
  for (mote_gl_program **link = &programs->first; *link; link = &(*link)->next) {
    mote_gl_program *program = *link;
    if (program->shader == shader && program->features == features &&
        program->material == material && program->output == programs->output) {
      *link = program->next;
      return program;
    }
    if (++count == MOTE_MAX_PROGRAMS) {
      drop(link);
      break;
    }
  }
  return NULL;
}

mote_gl_program *mote_gl_programs_use(mote_gl_programs *programs, const mote_gl_shader *shader,
                                      unsigned features, const mote_shader *material) {
  uint64_t id = material ? material->id : 0;
  mote_gl_program *program = take(programs, shader, features, id);
  if (!program) {
    program = malloc(sizeof *program);
    if (!program) {
      snprintf(programs->error, MOTE_GL_ERROR_SIZE, "out of memory");
      return NULL;
    }
    *program = (mote_gl_program){
        .shader = shader, .features = features, .output = programs->output, .material = id};
    programs->made++;
    build(program, material, programs->es);
  }
  program->next = programs->first;
  programs->first = program;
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
    drop(&programs->first);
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

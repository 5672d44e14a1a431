/* The renderer's insides, which the stage shares so that scenery and particles agree. */
#ifndef MOTE_GL_RENDERER_H
#define MOTE_GL_RENDERER_H

#include "gl/capture.h"
#include "gl/uploads.h"
#include "mote/mote_gl.h"

enum { MOTE_GL_MAX_LIGHTS = 8, MOTE_WRAP_COUNT = MOTE_WRAP_MIRROR + 1 };

struct mote_gl {
  mote_gl_driver driver;
  mote_gl_programs programs;
  mote_uploads uploads;
  mote_capture depth, color;
  GLuint samplers[2][MOTE_WRAP_COUNT][MOTE_WRAP_COUNT]; /* by filter, and wrap along u and v */
  GLuint screen_sampler;                                /* linear, with no mipmaps */
  GLuint depth_sampler;                                 /* OpenGL ES cannot filter depth */
  GLuint vertex_arrays[3];                              /* by mote_batch_kind */
  GLuint empty_array;
  GLuint value_arrays[3]; /* how many attributes for values each has enabled */
  mote_gl_scene last_scene;
  GLuint stream;
  char error[MOTE_GL_ERROR_SIZE];
};

/* All that is the same for every batch of a picture. */
typedef struct mote_gl_pass {
  mote_camera camera;
  mote_gl_scene scene;
  int light_count;
  float light_places[MOTE_GL_MAX_LIGHTS][4]; /* position, and 1 / radius */
  float light_colors[MOTE_GL_MAX_LIGHTS][3];
  float viewport[4]; /* this and the next are filled in by mote_gl_draw_pass */
  mote_gl_destination destination;
  bool overdraw; /* adds 1 to red for each particle on a pixel, in place of drawing it */
  bool no_depth; /* nothing solid is drawn, so the depth buffer can be ignored */
  bool mixes;    /* see mix.h; the tools do not, as it slows a software driver down */
} mote_gl_pass;

/* The features that common.glsl reads. They are the first of every shader that is lit or fogged. */
#define MOTE_COMMON_FEATURES "FOG", "LINEAR", "LIGHTS_1", "LIGHTS_2", "LIGHTS_4", "LIGHTS_8"
enum {
  MOTE_FEATURE_FOG = 1 << 0,
  MOTE_FEATURE_LINEAR = 1 << 1,
  /* A lit shader asks for this, and gets it times the number of lights, since a loop that cannot be
   * unrolled is slow. */
  MOTE_FEATURE_LIGHT = 1 << 2,
  MOTE_FEATURE_NEXT = 1 << 6
};

/* As mote_gl_programs_use, with the pass's features and the uniforms of common.glsl. */
mote_gl_program *mote_gl_use(mote_gl *renderer, const mote_gl_pass *pass,
                             const mote_gl_shader *shader, unsigned features,
                             const mote_shader *material);

/* Gives the pass `room` more lights: the best of the world's, and dark ones for the rest. A count
 * that followed the particles would compile a shader each time that it changed. Returns how many
 * of them shine. */
size_t mote_gl_add_world_lights(mote_gl_pass *pass, mote_world *world, int room);

/* Uploads and compiles all that this pass could need of an effect, leaving GL state changed. */
void mote_gl_prepare_pass(mote_gl *renderer, const mote_gl_pass *pass, const mote_effect *effect);

/* Draws the world, leaving GL state changed and uploads untrimmed. Returns the draw calls made. */
size_t mote_gl_draw_pass(mote_gl *renderer, mote_world *world, mote_gl_pass *pass);

#endif

/* What the parts of the painter share. */
#ifndef MOTE_STAGE_DRAW_CONTEXT_H
#define MOTE_STAGE_DRAW_CONTEXT_H

#include "gl/renderer.h"
#include "stage/framebuffer.h"
#include "stage/painter.h"
#include "stage/spares.h"
#include "stage/values.h"

enum { MOTE_BLOOM_LEVELS = 12 };

struct mote_painter {
  mote_gl *renderer;
  mote_framebuffer picture, multisampled, shadow, counts;
  mote_framebuffer bloom[MOTE_BLOOM_LEVELS];
  mote_spares spares;
  GLuint empty_array, mesh_array, line_array;
  GLuint stream;         /* skinned vertices, and lines */
  GLuint shadow_sampler; /* compares depths */
};

/* One picture being drawn. */
typedef struct mote_draw_context {
  mote_painter *painter;
  const mote_paint_options *options;
  const mote_stage_def *stage;
  mote_uniforms uniforms;
  mote_view view;
  mote_gl_pass pass;
  float aspect, pixel_scale;
  bool flat;
} mote_draw_context;

/* Readies a variant for mote_draw_fullscreen, with blending and depth off. NULL on failure. */
mote_gl_program *mote_draw_begin_fullscreen(const mote_draw_context *context,
                                            const mote_gl_shader *shader, unsigned features);
/* Draws one triangle over the whole viewport. */
void mote_draw_fullscreen(void);
/* Binds a framebuffer's texture for a sampler2D. */
void mote_draw_bind_texture(const mote_draw_context *context, GLuint unit, GLuint texture);

/* background.c: clears the bound framebuffer. */
void mote_draw_background(const mote_draw_context *context);
/* The colour that the distance has, which is the fog's unless it names its own. */
mote_stage_rgba mote_background_far_color(const mote_draw_context *context);

/* scenery.c: the shadow map comes first, since it binds its own framebuffer. */
typedef struct mote_shadows {
  float matrix[16]; /* world to the shadow map's -1..1 */
  float strength;   /* 0 when there are none */
  float texel;      /* metres */
} mote_shadows;

mote_shadows mote_draw_shadows(const mote_draw_context *context);
/* The ground and billboards, and with `models` those too. */
void mote_draw_scenery(const mote_draw_context *context, const mote_shadows *shadows, bool models);
/* Pixels that hold every model. It may be empty. */
mote_region mote_models_region(const mote_draw_context *context);

/* guides.c */
void mote_draw_grid(const mote_draw_context *context);
void mote_draw_lines(const mote_draw_context *context);

/* post.c: these write the options' framebuffer, from `picture` and from `counts`. */
void mote_draw_picture(const mote_draw_context *context);
void mote_draw_heat_map(const mote_draw_context *context);

#endif

/* What the parts of the painter share. */
#ifndef MOTE_STAGE_CANVAS_H
#define MOTE_STAGE_CANVAS_H

#include "gl/renderer.h"
#include "stage/painter.h"
#include "stage/surface.h"
#include "stage/values.h"

enum { MOTE_BLOOM_LEVELS = 12 };

struct mote_painter {
  mote_gl *renderer;
  mote_surface picture, multisampled, shadow, counts;
  mote_surface bloom[MOTE_BLOOM_LEVELS];
  GLuint empty_array, mesh_array, line_array;
  GLuint stream;         /* skinned vertices, and lines */
  GLuint shadow_sampler; /* compares depths */
};

/* One picture being drawn. */
typedef struct mote_canvas {
  mote_painter *painter;
  const mote_paint_options *options;
  const mote_stage_def *stage;
  mote_uniforms uniforms;
  mote_view view;
  mote_gl_pass pass;
  float aspect, pixel_scale;
  bool flat;
} mote_canvas;

/* Makes a variant current for mote_canvas_cover, with blending and depth off. NULL on failure. */
mote_gl_program *mote_canvas_begin_cover(const mote_canvas *canvas, const mote_shader *shader,
                                         unsigned features);
/* Draws one triangle over the whole viewport. */
void mote_canvas_cover(void);
/* Binds a surface's texture for a sampler2D. */
void mote_canvas_read(const mote_canvas *canvas, GLuint unit, GLuint texture);

/* background.c: clears the bound surface. */
void mote_draw_background(const mote_canvas *canvas);
/* The colour that the distance has, which is the fog's unless it names its own. */
mote_stage_rgba mote_background_far_color(const mote_canvas *canvas);

/* scenery.c: the shadow map comes first, since it binds its own surface. */
typedef struct mote_shadows {
  float matrix[16]; /* world to the shadow map's -1..1 */
  float strength;   /* 0 when there are none */
  float texel;      /* metres */
} mote_shadows;

mote_shadows mote_draw_shadows(const mote_canvas *canvas);
/* The ground and billboards, and with `models` those too. */
void mote_draw_scenery(const mote_canvas *canvas, const mote_shadows *shadows, bool models);
/* Pixels that hold every model. It may be empty. */
mote_region mote_models_region(const mote_canvas *canvas);

/* guides.c */
void mote_draw_grid(const mote_canvas *canvas);
void mote_draw_lines(const mote_canvas *canvas);

/* post.c: these write the options' framebuffer, from `picture` and from `counts`. */
void mote_draw_picture(const mote_canvas *canvas);
void mote_draw_heat_map(const mote_canvas *canvas);

#endif

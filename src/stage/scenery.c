/* The ground, models and billboards, and the shadows that they cast. */
#include "asset/model.h"
#include "stage/draw_context.h"

#include <stdlib.h>

extern const char mote_glsl_scenery[];

enum {
  GROUND = MOTE_FEATURE_NEXT,
  BILLBOARD = GROUND << 1,
  TEXTURED = GROUND << 2,
  SHADOWED = GROUND << 3,
  CASTING = GROUND << 4,
  CUT = GROUND << 5,
  BLENDED = GROUND << 6,
  GLOWING = GROUND << 7
};
static const char *const feature_names[] = {MOTE_COMMON_FEATURES,
                                            "GROUND",
                                            "BILLBOARD",
                                            "TEXTURED",
                                            "SHADOWED",
                                            "CASTING",
                                            "CUT",
                                            "BLENDED",
                                            "GLOWING"};
static const mote_gl_shader scenery_shader = {mote_glsl_scenery, feature_names};

enum { IMAGE_UNIT, SHADOW_UNIT, GLOW_UNIT };

/* A blended material is solid from this alpha up, so that it hides what is behind it in any order.
 */
static const float SOLID_ALPHA = 0.99f;

/* One go over the scenery, for the eye or for the sun. */
typedef struct sweep {
  const mote_draw_context *context;
  const mote_gl_pass *pass;
  const mote_shadows *shadows;
  unsigned features;
} sweep;

/* False if there is no image. Leaves IMAGE_UNIT active. */
static bool bind_map(const sweep *s, GLuint unit, mote_model_map map) {
  static const GLint wraps[] = {[MOTE_WRAP_REPEAT] = GL_REPEAT,
                                [MOTE_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                [MOTE_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
  const mote_upload *upload =
      map.image ? mote_uploads_image(&s->context->painter->renderer->uploads, map.image) : NULL;
  if (upload) {
    bool crisp = map.filter == MOTE_FILTER_NEAREST;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, 0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, upload->texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    crisp ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, crisp ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, wraps[map.wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, wraps[map.wrap[1]]);
    glActiveTexture(GL_TEXTURE0 + IMAGE_UNIT);
  }
  return upload != NULL;
}

static mote_gl_program *use_material(const sweep *s, unsigned features, mote_model_map map) {
  features |= bind_map(s, IMAGE_UNIT, map) ? TEXTURED : 0u;
  mote_gl_program *program = mote_gl_use(s->context->painter->renderer, s->pass, &scenery_shader,
                                         features | s->features | MOTE_FEATURE_LIGHT, NULL);
  if (program && s->features & SHADOWED) {
    glUniform1i(mote_gl_uniform(program, "shadow_map"), SHADOW_UNIT);
    glUniformMatrix4fv(mote_gl_uniform(program, "to_shadow"), 1, GL_FALSE, s->shadows->matrix);
    glUniform1f(mote_gl_uniform(program, "shadow_strength"), s->shadows->strength);
    glUniform1f(mote_gl_uniform(program, "shadow_texel"), s->shadows->texel);
  }
  return program;
}

static void set_look(mote_gl_program *program, mote_stage_rgba tint, float lit,
                     const float *emissive) {
  glUniform3fv(mote_gl_uniform(program, "tint"), 1, tint.part);
  glUniform1f(mote_gl_uniform(program, "lit"), lit);
  glUniform3fv(mote_gl_uniform(program, "emissive"), 1, emissive ? emissive : (const float[3]){0});
}

static void set_prop_look(const sweep *s, mote_gl_program *program, const mote_stage_prop *prop,
                          const float *emissive) {
  const mote_uniforms *now = &s->context->uniforms;
  set_look(program, mote_stage_color(&prop->color, now), mote_stage_number(&prop->lit, now),
           emissive);
}

static void set_frame(mote_gl_program *program, const mote_frame *frame) {
  float matrix[16];
  mote_frame_matrix(frame, matrix);
  glUniformMatrix4fv(mote_gl_uniform(program, "model"), 1, GL_FALSE, matrix);
}

/* Binds this instant's vertices, or else leaves the rest pose bound. */
static void skin(const sweep *s, const mote_stage_prop *prop, const mote_model *model) {
  double time = 0;
  int animation = mote_prop_animation(prop, &s->context->uniforms, &time);
  if (animation < 0) {
    return;
  }
  size_t bytes = model->mesh.vertex_count * sizeof(mote_mesh_vertex);
  mote_mesh_vertex *vertices = malloc(bytes);
  if (vertices && mote_model_skin(model, animation, time, vertices)) {
    glBindBuffer(GL_ARRAY_BUFFER, s->context->painter->stream);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, vertices, GL_STREAM_DRAW);
  }
  free(vertices);
}

/* The range of alpha that is drawn, and the share of it that comes from the vertices. */
static void set_cut(mote_gl_program *program, float from, float below, float by_vertex) {
  glUniform3f(mote_gl_uniform(program, "cut"), from, below, by_vertex);
}

/* `features` is BLENDED for what can be seen through, and 0 for the rest. */
static mote_gl_program *use_part(const sweep *s, const mote_stage_prop *prop, size_t index,
                                 unsigned features) {
  const mote_model *model = mote_prop_model(prop);
  const mote_model_part *part = &model->parts[index];
  const mote_wrap *wrap = model->mesh.parts[index].wrap;
  bool stencil = part->coverage == MOTE_COVERAGE_STENCIL;
  features |= (stencil ? part->texture != NULL : part->coverage != MOTE_COVERAGE_OPAQUE) ? CUT : 0u;
  features |= bind_map(s, GLOW_UNIT, part->glow) ? GLOWING : 0u;
  mote_gl_program *program =
      use_material(s, features, (mote_model_map){part->texture, part->filter, {wrap[0], wrap[1]}});
  if (!program) {
    return NULL;
  }
  set_prop_look(s, program, prop, part->emissive);
  if (part->unlit) {
    glUniform1f(mote_gl_uniform(program, "lit"), 0);
  }
  if (features & GLOWING) {
    glUniform1i(mote_gl_uniform(program, "glow"), GLOW_UNIT);
  }
  if (features & BLENDED) {
    set_cut(program, 0, SOLID_ALPHA, 1);
  } else if (part->coverage == MOTE_COVERAGE_MASK) {
    set_cut(program, part->cutoff, 2, 1);
  } else if (features & CUT) {
    set_cut(program, stencil || s->features & CASTING ? 0.5f : SOLID_ALPHA, 2, stencil ? 0 : 1);
  }
  return program;
}

static void draw_part(mote_gl_program *program, const mote_model_part *part,
                      const mote_frame *frame) {
  bool mirrored = mote_v3_dot(mote_v3_cross(frame->axis[0], frame->axis[1]), frame->axis[2]) < 0;
  glFrontFace(mirrored ? GL_CW : GL_CCW);
  set_frame(program, frame);
  glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                 mote_gl_offset(part->first_index * sizeof(uint32_t)));
  glFrontFace(GL_CCW);
}

/* NULL if there is nothing to draw. */
static const mote_model *bind_model(const sweep *s, const mote_stage_prop *prop) {
  mote_painter *painter = s->context->painter;
  const mote_model *model = mote_prop_model(prop);
  const mote_upload *upload =
      model ? mote_uploads_mesh(&painter->renderer->uploads, prop->mesh.mesh, false) : NULL;
  if (!upload) {
    return NULL;
  }
  glBindVertexArray(painter->mesh_array);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[1]);
  glBindBuffer(GL_ARRAY_BUFFER, upload->buffers[0]);
  skin(s, prop, model);
  mote_gl_mesh_attributes(0);
  return model;
}

static void draw_model(const sweep *s, const mote_stage_prop *prop) {
  const mote_model *model = bind_model(s, prop);
  for (size_t i = 0; model && i < model->part_count; i++) {
    mote_gl_program *program = use_part(s, prop, i, 0);
    mote_gl_switch(GL_CULL_FACE, !model->parts[i].two_sided && !(s->features & CASTING));
    for (int copy = 0; program && copy < mote_prop_copy_count(prop); copy++) {
      mote_frame frame = mote_prop_frame(prop, copy, &s->context->uniforms);
      draw_part(program, &model->parts[i], &frame);
    }
  }
  glDisable(GL_CULL_FACE);
}

/* One copy of a blended part. */
typedef struct pane {
  const mote_stage_prop *prop;
  size_t part, order;
  mote_frame frame;
  float nearness;
} pane;

/* With no `panes` it only counts them. */
static size_t list_panes(const sweep *s, pane *panes) {
  const mote_stage_def *stage = s->context->stage;
  const float *view = s->pass->camera.view;
  size_t count = 0;
  for (int i = 0; i < stage->model_count; i++) {
    const mote_stage_prop *prop = &stage->models[i];
    const mote_model *model = mote_prop_model(prop);
    for (size_t part = 0; model && part < model->part_count; part++) {
      int copies =
          model->parts[part].coverage == MOTE_COVERAGE_BLEND ? mote_prop_copy_count(prop) : 0;
      for (int copy = 0; panes && copy < copies; copy++) {
        size_t order = count + (size_t)copy;
        mote_frame frame = mote_prop_frame(prop, copy, &s->context->uniforms);
        mote_vec3 middle = mote_frame_point(&frame, model->parts[part].middle);
        float nearness = mote_v3_dot(middle, mote_v3(view[2], view[6], view[10]));
        panes[order] = (pane){prop, part, order, frame, mote_clampf(nearness, -1e30f, 1e30f)};
      }
      count += (size_t)copies;
    }
  }
  return count;
}

static int furthest_first(const void *left, const void *right) {
  const pane *a = left;
  const pane *b = right;
  if (a->nearness != b->nearness) {
    return a->nearness < b->nearness ? -1 : 1;
  }
  return (a->order > b->order) - (a->order < b->order);
}

static void draw_panes(const sweep *s) {
  size_t count = list_panes(s, NULL);
  pane *panes = count ? calloc(count, sizeof *panes) : NULL;
  if (!panes) {
    return;
  }
  qsort(panes, list_panes(s, panes), sizeof *panes, furthest_first);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  const mote_model *model = NULL;
  for (const pane *item = panes; item < panes + count; item++) {
    model = item > panes && item->prop == item[-1].prop ? model : bind_model(s, item->prop);
    mote_gl_program *program = model ? use_part(s, item->prop, item->part, BLENDED) : NULL;
    for (int backs = program ? model->parts[item->part].two_sided : -1; backs >= 0; backs--) {
      glCullFace(backs ? GL_FRONT : GL_BACK);
      draw_part(program, &model->parts[item->part], &item->frame);
    }
  }
  glDepthMask(GL_TRUE);
  free(panes);
}

static void draw_billboard(const sweep *s, const mote_stage_prop *prop) {
  const mote_image *image = prop->image.image;
  mote_model_map map = {image, prop->filter, {MOTE_WRAP_CLAMP, MOTE_WRAP_CLAMP}};
  mote_gl_program *program = image ? use_material(s, BILLBOARD | CUT, map) : NULL;
  if (!program) {
    return;
  }
  set_prop_look(s, program, prop, NULL);
  set_cut(program, 0.5f, 2, 0);
  const float *view = s->pass->camera.view;
  mote_vec3 right = mote_v3_unit(mote_v3(view[0], 0, view[8]), mote_v3(1, 0, 0));
  mote_vec3 up = mote_v3(0, 1, 0);
  float height = mote_stage_number(&prop->height, &s->context->uniforms);
  float width = height * (float)image->width / (float)image->height;
  glBindVertexArray(s->context->painter->empty_array);
  for (int copy = 0; copy < mote_prop_copy_count(prop); copy++) {
    mote_frame frame = mote_prop_frame(prop, copy, &s->context->uniforms);
    frame.axis[0] = mote_v3_scale(right, width * mote_v3_length(frame.axis[0]));
    frame.axis[1] = mote_v3_scale(up, height * mote_v3_length(frame.axis[1]));
    frame.axis[2] = mote_v3_cross(right, up);
    set_frame(program, &frame);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }
}

static void draw_props(const sweep *s, bool models) {
  const mote_stage_def *stage = s->context->stage;
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_CULL_FACE);
  for (int i = 0; models && i < stage->model_count; i++) {
    draw_model(s, &stage->models[i]);
  }
  for (int i = 0; i < stage->billboard_count; i++) {
    draw_billboard(s, &stage->billboards[i]);
  }
}

static void draw_ground(const sweep *s, const mote_stage_ground *ground) {
  static const mote_stage_rgba grey = {{0.22f, 0.22f, 0.23f, 1}};
  static const mote_stage_rgba white = {{1, 1, 1, 1}};
  const mote_uniforms *now = &s->context->uniforms;
  const mote_view *view = &s->context->view;
  mote_model_map map = {
      ground->texture.image, ground->filter, {MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT}};
  mote_gl_program *program = use_material(s, GROUND, map);
  if (!program) {
    return;
  }
  mote_frame frame = {.origin = {0, mote_stage_number(&ground->height, now), 0}};
  float radius = mote_stage_number(&ground->radius, now);
  if (radius <= 0) {
    /* Fog hides the edge by itself, and should be what does. */
    float distance = mote_v3_length(mote_v3_sub(view->position, view->target));
    radius = mote_maxf(distance, mote_view_span(view)) * (s->context->stage->fog ? 60.0f : 6.0f);
    frame.origin.x = view->target.x;
    frame.origin.z = view->target.z;
  }
  frame.axis[0].x = radius;
  frame.axis[1].y = frame.axis[2].z = radius;
  set_frame(program, &frame);
  mote_stage_rgba plain = ground->texture.path ? white : grey;
  set_look(program, ground->has_color ? mote_stage_color(&ground->fill.color, now) : plain, 1,
           NULL);
  glUniform1f(mote_gl_uniform(program, "tile"), mote_stage_number(&ground->tile, now));

  /* Pushed back, so that sprites which lie on it do not fight with it. */
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 64);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_CULL_FACE);
  glBindVertexArray(s->context->painter->empty_array);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void mote_draw_scenery(const mote_draw_context *context, const mote_shadows *shadows, bool models) {
  sweep s = {context, &context->pass, shadows, shadows->strength > 0 ? SHADOWED : 0u};
  if (s.features & SHADOWED) {
    mote_draw_bind_texture(context, SHADOW_UNIT, context->painter->shadow.depth);
    glBindSampler(SHADOW_UNIT, context->painter->shadow_sampler);
  }
  draw_props(&s, models);
  if (context->stage->ground) {
    draw_ground(&s, context->stage->ground);
  }
  if (models) {
    draw_panes(&s);
  }
  mote_draw_bind_texture(context, SHADOW_UNIT, 0);
}

/* Widens `low` and `high`, in -1..1, over a box. False if part of the box is behind the eye. */
static bool project_box(const mote_draw_context *context, const mote_frame *frame,
                        const mote_model *model, mote_vec3 *low, mote_vec3 *high) {
  mote_frame eye = mote_view_frame(&context->view);
  mote_frame to_eye = mote_frame_inverse(&eye);
  const float *lens = context->pass.camera.projection;
  for (int corner = 0; corner < 8; corner++) {
    mote_vec3 point = mote_v3(corner & 1 ? model->high.x : model->low.x,
                              corner & 2 ? model->high.y : model->low.y,
                              corner & 4 ? model->high.z : model->low.z);
    point = mote_frame_point(&to_eye, mote_frame_point(frame, point));
    float w = context->view.orthographic ? 1 : -point.z;
    if (!(w > 0)) {
      return false;
    }
    point = mote_v3(point.x * lens[0] / w, point.y * lens[5] / w, 0);
    *low = mote_v3_min(*low, point);
    *high = mote_v3_max(*high, point);
  }
  return true;
}

static int to_pixel(float place, int size, float margin) {
  return (int)mote_clampf((place + 1) / 2 * (float)size + margin, 0, (float)size);
}

mote_region mote_models_region(const mote_draw_context *context) {
  int width = context->options->width;
  int height = context->options->height;
  mote_vec3 low = mote_v3(INFINITY, INFINITY, 0);
  mote_vec3 high = mote_v3(-INFINITY, -INFINITY, 0);
  bool known = true;
  for (int i = 0; known && i < context->stage->model_count; i++) {
    const mote_stage_prop *prop = &context->stage->models[i];
    const mote_model *model = mote_prop_model(prop);
    known = model && !prop->animation;
    for (int copy = 0; known && copy < mote_prop_copy_count(prop); copy++) {
      mote_frame frame = mote_prop_frame(prop, copy, &context->uniforms);
      known = project_box(context, &frame, model, &low, &high);
    }
  }
  if (!known) {
    return (mote_region){0, 0, width, height};
  }
  return (mote_region){to_pixel(low.x, width, -2), to_pixel(low.y, height, -2),
                       to_pixel(high.x, width, 2), to_pixel(high.y, height, 2)};
}

/* The map covers what lies around the target, where a shadow can be told from fog. */
mote_shadows mote_draw_shadows(const mote_draw_context *context) {
  const mote_stage_sun *sun = context->stage->sun;
  const mote_view *view = &context->view;
  mote_shadows shadows = {.strength =
                              sun ? mote_stage_number(&sun->shadows, &context->uniforms) : 0};
  int side = context->options->height > 400 ? 2048 : 1024;
  mote_framebuffer_def shape = {.width = side, .height = side, .depth = true};
  if (shadows.strength <= 0 ||
      !mote_spares_bind(&context->painter->spares, &context->painter->shadow, shape)) {
    return (mote_shadows){0};
  }
  float distance = mote_v3_length(mote_v3_sub(view->position, view->target));
  float radius = 1.75f * mote_maxf(distance, mote_view_span(view));
  shadows.texel = 2 * radius / (float)side;
  mote_view from_sun = {.position = mote_v3_scale(context->pass.scene.sun_direction, -1)};
  mote_frame frame = mote_view_frame(&from_sun);
  frame.origin = view->target;
  for (int i = 0; i < 3; i++) {
    frame.axis[i] = mote_v3_scale(frame.axis[i], i < 2 ? radius : -3 * radius);
  }
  frame = mote_frame_inverse(&frame);
  mote_frame_matrix(&frame, shadows.matrix);

  mote_gl_pass pass = {.camera = mote_default_camera()};
  mote_frame_matrix(&frame, pass.camera.view);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2, 4);
  draw_props(&(sweep){context, &pass, &shadows, CASTING}, true);
  glDisable(GL_POLYGON_OFFSET_FILL);
  return shadows;
}

/* One picture's batches: streams them to the GPU, and fetches the scene behind those that read it.
 */
#include "gl/batch.h"
#include "gl/material.h"
#include "gl/state.h"

extern const char mote_glsl_cover[];

typedef struct pass_run {
  mote_gl *renderer;
  const mote_gl_pass *pass;
  bool depth_tried, has_depth;
  size_t calls;
} pass_run;

static void stream_part(size_t from, size_t to, const void *data) {
  if (to > from) {
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)from, (GLsizeiptr)(to - from), data);
  }
}

/* A part that has no extras leaves a gap among the others', which the shader ignores. */
static void stream_mix(const mote_gl_mix *mix, mote_gl_layout at) {
  for (int i = 0; i < mix->count; i++) {
    const mote_batch *batch = mix->parts[i];
    size_t items = batch->count * batch->item_stride, extras = batch->count * batch->extra_stride;
    stream_part(at.items, at.items + items, batch->items);
    stream_part(at.extras, at.extras + (batch->extras ? extras : 0), batch->extras);
    at.items += items;
    at.extras += extras;
  }
  stream_part(at.values, at.end, mix->whole.values);
}

/* Everything goes up before the first draw, into an orphaned buffer, so the driver never waits. */
static void stream_batches(mote_gl *renderer, const mote_world *world, const mote_gl_pass *pass) {
  size_t total = 0, count = mote_world_batch_count(world);
  mote_gl_mix mix;
  for (size_t i = 0; i < count; i += (size_t)mix.count) {
    mix = mote_gl_mix_from(world, pass, i);
    total = mote_gl_layout_of(&mix.whole, total).end;
  }
  glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)total, NULL, GL_STREAM_DRAW);
  mote_gl_layout at = {0};
  for (size_t i = 0; i < count; i += (size_t)mix.count) {
    mix = mote_gl_mix_from(world, pass, i);
    at = mote_gl_layout_of(&mix.whole, at.end);
    stream_mix(&mix, at);
  }
}

static bool bind_behind(const pass_run *run, GLuint unit, GLuint given, mote_capture *capture) {
  const mote_gl *renderer = run->renderer;
  const mote_gl_pass *pass = run->pass;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, capture->is_depth ? renderer->depth_sampler : renderer->screen_sampler);
  if (given) {
    glBindTexture(GL_TEXTURE_2D, given);
  }
  bool bound =
      given || (pass->scene.copy_framebuffer &&
                mote_capture_take(capture, &renderer->driver, &pass->destination, &pass->scene));
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_SPRITE);
  return bound;
}

static void draw(pass_run *run, const mote_gl_mix *mix, mote_gl_layout layout) {
  const mote_gl_pass *pass = run->pass;
  const mote_material *material = mix->whole.material;
  if (mote_material_reads_depth(material) && !pass->no_depth && !run->depth_tried) {
    run->depth_tried = true;
    run->has_depth =
        bind_behind(run, MOTE_UNIT_DEPTH, pass->scene.depth_texture, &run->renderer->depth);
  }
  if (material->distortion != 0 && !pass->overdraw &&
      !bind_behind(run, MOTE_UNIT_COLOR, pass->scene.color_texture, &run->renderer->color)) {
    return;
  }
  run->calls += mote_gl_draw_mix(run->renderer, pass, mix, layout, run->has_depth);
}

/* Raises each pixel's alpha to its brightest channel, and leaves its colour alone. */
static void cover_light(const pass_run *run) {
  static const mote_gl_shader shader = {mote_glsl_cover, NULL};
  mote_gl *renderer = run->renderer;
  mote_gl_scene scene = run->pass->scene;
  scene.copy_multisampled = true;
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_COLOR);
  glBindSampler(MOTE_UNIT_COLOR, renderer->screen_sampler);
  bool copied =
      mote_capture_take(&renderer->color, &renderer->driver, &run->pass->destination, &scene);
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_SPRITE);
  mote_gl_program *program =
      copied ? mote_gl_programs_use(&renderer->programs, &shader, 0, NULL) : NULL;
  if (program) {
    glUniform1i(mote_gl_uniform(program, "scene_color"), MOTE_UNIT_COLOR);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
    glBindVertexArray(renderer->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
}

size_t mote_gl_draw_pass(mote_gl *renderer, mote_world *world, mote_gl_pass *pass) {
  size_t count = mote_world_build_batches(world, &pass->camera);
  if (!count) {
    return 0;
  }
  stream_batches(renderer, world, pass);
  glGetFloatv(GL_VIEWPORT, pass->viewport);
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_SPRITE);
  mote_gl_switch(GL_DEPTH_TEST, !pass->no_depth);
  mote_gl_destination_open(&pass->destination, &renderer->driver, pass->camera.projection);
  renderer->programs.output = pass->destination.output;
  glDepthFunc(pass->destination.depth_function);
  glBlendEquation(GL_FUNC_ADD);

  /* The host's colour texture has no particles in it, so haze must go first or would erase them. */
  pass_run run = {.renderer = renderer, .pass = pass};
  for (int round = 0; round < 2; round++) {
    mote_gl_layout layout = {0};
    mote_gl_mix mix;
    for (size_t i = 0; i < count; i += (size_t)mix.count) {
      mix = mote_gl_mix_from(world, pass, i);
      layout = mote_gl_layout_of(&mix.whole, layout.end);
      bool early = pass->scene.color_texture && mix.whole.material->distortion != 0;
      if (early == (round == 0)) {
        draw(&run, &mix, layout);
      }
    }
  }
  if (pass->scene.transparent) {
    cover_light(&run);
  }
  mote_gl_destination_close(&pass->destination, &renderer->driver);
  glDisable(GL_CULL_FACE);
  glCullFace(GL_BACK);
  glFrontFace(GL_CCW);
  return run.calls;
}

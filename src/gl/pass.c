/* One picture's batches: streams them to the GPU, and fetches the scene behind those that read it.
 */
#include "gl/batch.h"
#include "gl/state.h"

typedef struct pass_run {
  mote_gl *renderer;
  const mote_gl_pass *pass;
  bool depth_tried, has_depth;
  size_t calls;
} pass_run;

static size_t item_bytes(const mote_batch *batch) { return batch->count * batch->item_stride; }

static size_t extra_bytes(const mote_batch *batch) {
  return batch->extras ? batch->count * batch->extra_stride : 0;
}

/* Everything goes up before the first draw, into an orphaned buffer, so the driver never waits. */
static void stream_batches(mote_gl *renderer, const mote_world *world, size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    total += item_bytes(batch) + extra_bytes(batch);
  }
  glBindBuffer(GL_ARRAY_BUFFER, renderer->stream);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)total, NULL, GL_STREAM_DRAW);
  size_t offset = 0;
  for (size_t i = 0; i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)item_bytes(batch), batch->items);
    offset += item_bytes(batch);
    if (batch->extras) {
      glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)extra_bytes(batch),
                      batch->extras);
      offset += extra_bytes(batch);
    }
  }
}

static bool bind_behind(const pass_run *run, GLuint unit, GLuint given, mote_capture *capture,
                        GLenum format) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, run->renderer->samplers[MOTE_SAMPLER_SCREEN]);
  if (given) {
    glBindTexture(GL_TEXTURE_2D, given);
  }
  bool bound = given || (run->pass->scene.copy_framebuffer && mote_capture_take(capture, format));
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_SPRITE);
  return bound;
}

static void draw(pass_run *run, const mote_batch *batch, size_t offset) {
  const mote_gl_pass *pass = run->pass;
  const mote_material *material = batch->material;
  if (material->softness > 0 && !pass->no_depth && !run->depth_tried) {
    run->depth_tried = true;
    run->has_depth = bind_behind(run, MOTE_UNIT_DEPTH, pass->scene.depth_texture,
                                 &run->renderer->depth, GL_DEPTH_COMPONENT24);
  }
  if (material->distortion != 0 && !pass->overdraw &&
      !bind_behind(run, MOTE_UNIT_COLOR, pass->scene.color_texture, &run->renderer->color,
                   pass->scene.linear ? GL_RGBA16F : GL_RGBA8)) {
    return;
  }
  run->calls += mote_gl_draw_batch(run->renderer, pass, batch, offset, run->has_depth);
}

size_t mote_gl_draw_pass(mote_gl *renderer, mote_world *world, mote_gl_pass *pass) {
  size_t count = mote_world_build_batches(world, &pass->camera);
  if (!count) {
    return 0;
  }
  stream_batches(renderer, world, count);
  glGetFloatv(GL_VIEWPORT, pass->viewport);
  glActiveTexture(GL_TEXTURE0 + MOTE_UNIT_SPRITE);
  mote_gl_switch(GL_DEPTH_TEST, !pass->no_depth);
  glDepthFunc(GL_LEQUAL);
  glBlendEquation(GL_FUNC_ADD);
  glCullFace(GL_BACK);
  glDisable(GL_PRIMITIVE_RESTART);

  /* The host's colour texture has no particles in it, so haze must go first or would erase them. */
  pass_run run = {.renderer = renderer, .pass = pass};
  for (int round = 0; round < 2; round++) {
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
      const mote_batch *batch = mote_world_batch(world, i);
      bool early = pass->scene.color_texture && batch->material->distortion != 0;
      if (early == (round == 0) && batch->count) {
        draw(&run, batch, offset);
      }
      offset += item_bytes(batch) + extra_bytes(batch);
    }
  }
  return run.calls;
}

/* A 3D game on raylib, whose camera circles an effect. Space plays it again.
 *
 *   example_raylib presets/fire.json [SECONDS PICTURE.png]
 *
 * Given SECONDS, it saves a picture of that instant and ends. */
#include <mote/mote_assets.h>
#include <mote/mote_triangles.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Texture *texture_of(mote_triangle_image *image) {
  if (!image->user) {
    Texture *texture = image->user = MemAlloc(sizeof *texture);
    *texture = LoadTextureFromImage((Image){(void *)image->pixels, image->width, image->height, 1,
                                            PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    SetTextureFilter(*texture, image->filter == MOTE_FILTER_LINEAR);
  }
  return image->user;
}

/* Call it between BeginMode3D and EndMode3D, after the solid geometry. */
static void draw(mote_triangles *triangles, mote_world *world) {
  mote_camera camera = mote_default_camera();
  memcpy(camera.view, MatrixToFloatV(rlGetMatrixModelview()).v, sizeof camera.view);
  memcpy(camera.projection, MatrixToFloatV(rlGetMatrixProjection()).v, sizeof camera.projection);
  size_t count =
      mote_triangles_build(triangles, world, &camera, GetRenderWidth(), GetRenderHeight());
  BeginBlendMode(BLEND_ALPHA_PREMULTIPLY);
  rlDisableBackfaceCulling();
  for (size_t i = 0; i < count; i++) {
    const mote_triangle_batch *batch = mote_triangles_batch(triangles, i);
    const Texture *texture = texture_of(batch->image);
    (batch->solid ? rlEnableDepthMask : rlDisableDepthMask)();
    rlBegin(RL_TRIANGLES);
    rlSetTexture(texture->id);
    for (const mote_triangle_vertex *v = batch->vertices; v < batch->vertices + batch->vertex_count;
         v++) {
      rlColor4ub(v->color[0], v->color[1], v->color[2], v->color[3]);
      rlTexCoord2f(v->u, v->v);
      rlVertex3f(v->position.x, v->position.y, v->position.z);
    }
    rlEnd();
    rlDrawRenderBatchActive();
  }
  rlSetTexture(0);
  rlEnableDepthMask();
  rlEnableBackfaceCulling();
  EndBlendMode();
}

static void draw_frame(mote_triangles *triangles, mote_world *world, Camera3D camera) {
  ClearBackground((Color){32, 36, 48, 255});
  BeginMode3D(camera);
  /* A real game draws its solid geometry here. */
  draw(triangles, world);
  EndMode3D();
}

int main(int argc, char **argv) {
  if (argc != 2 && argc != 4) {
    fputs("usage: example_raylib EFFECT.json [SECONDS PICTURE.png]\n", stderr);
    return 2;
  }
  mote_report *report = NULL;
  mote_effect *effect = mote_assets_load_effect(argv[1], &report);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    fprintf(stderr, "%s\n", mote_report_diagnostic(report, i)->text);
  }
  mote_report_destroy(report);
  mote_triangles_def def = mote_default_triangles_def();
  def.blending = MOTE_BLENDING_PREMULTIPLIED;
  def.in_world = true;
  mote_triangles *triangles = mote_triangles_create(&def);
  mote_world *world = mote_world_create(NULL);
  bool good = effect && triangles && world;
  if (good) {
    SetTraceLogLevel(LOG_WARNING);
    SetConfigFlags(FLAG_VSYNC_HINT);
    InitWindow(640, 480, "mote example");
    Camera3D camera = {{0, 2.5F, 6}, {0, 1, 0}, {0, 1, 0}, 45, CAMERA_PERSPECTIVE};
    mote_instance instance = mote_instance_create(world, effect, NULL);
    if (argc == 4) {
      mote_instance_seek(world, instance, strtod(argv[2], NULL));
      draw_frame(triangles, world, camera);
      Image picture = LoadImageFromScreen();
      good = ExportImage(picture, argv[3]);
      UnloadImage(picture);
    }
    while (argc == 2 && !WindowShouldClose()) {
      if (IsKeyPressed(KEY_SPACE)) {
        mote_instance_play(world, instance);
      }
      UpdateCamera(&camera, CAMERA_ORBITAL);
      mote_world_update(world, GetFrameTime());
      BeginDrawing();
      draw_frame(triangles, world, camera);
      EndDrawing();
    }
    for (int i = 0; i < mote_triangles_image_count(triangles); i++) {
      MemFree(mote_triangles_image(triangles, i)->user);
    }
    CloseWindow(); /* and with it the textures */
  }
  mote_triangles_destroy(triangles);
  mote_world_destroy(world);
  mote_effect_release(effect);
  return good ? 0 : 1;
}

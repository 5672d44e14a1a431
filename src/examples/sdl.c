/* A 2D game on SDL 2's own renderer. A click plays the effect under the pointer.
 *
 *   example_sdl presets/fire.json [SECONDS PICTURE.bmp]
 *
 * Given SECONDS, it saves a picture of that instant and ends. */
#include <SDL.h>
#include <mote/mote_assets.h>
#include <mote/mote_triangles.h>

#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 480, PIXELS_PER_METRE = 100 };

static void draw(SDL_Renderer *renderer, mote_triangles *triangles, mote_world *world) {
  mote_camera camera = mote_default_camera();
  mote_camera_2d(&camera, 0, 0, WIDTH, HEIGHT, PIXELS_PER_METRE);
  size_t count = mote_triangles_build(triangles, world, &camera, WIDTH, HEIGHT);
  for (size_t i = 0; i < count; i++) {
    const mote_triangle_batch *batch = mote_triangles_batch(triangles, i);
    mote_triangle_image *image = batch->image;
    if (!image->user) {
      image->user =
          SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, 0, image->width, image->height);
      SDL_UpdateTexture(image->user, NULL, image->pixels, image->width * 4);
      SDL_SetTextureScaleMode(image->user, image->filter == MOTE_FILTER_LINEAR);
    }
    bool adds = batch->blend == MOTE_BLEND_ADDITIVE;
    SDL_SetTextureBlendMode(image->user, adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    const mote_triangle_vertex *v = batch->vertices;
    SDL_RenderGeometryRaw(renderer, image->user, &v->position.x, sizeof *v, (const void *)v->color,
                          sizeof *v, &v->u, sizeof *v, batch->vertex_count, NULL, 0, 0);
  }
}

static void draw_frame(SDL_Renderer *renderer, mote_triangles *triangles, mote_world *world) {
  SDL_SetRenderDrawColor(renderer, 32, 36, 48, 255);
  SDL_RenderClear(renderer);
  draw(renderer, triangles, world);
}

static bool save_picture(SDL_Renderer *renderer, const char *path) {
  SDL_Surface *picture =
      SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
  bool saved = picture &&
               !SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels,
                                     picture->pitch) &&
               !SDL_SaveBMP(picture, path);
  SDL_FreeSurface(picture);
  return saved;
}

static void play(SDL_Renderer *renderer, mote_triangles *triangles, mote_world *world,
                 mote_effect *effect) {
  for (Uint64 before = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) {
        return;
      }
      if (event.type == SDL_MOUSEBUTTONDOWN) {
        mote_world_play(
            world, effect,
            mote_point_2d((float)event.button.x, (float)event.button.y, PIXELS_PER_METRE));
      }
    }
    Uint64 now = SDL_GetTicks64();
    mote_world_update(world, (double)(now - before) / 1000);
    before = now;
    draw_frame(renderer, triangles, world);
    SDL_RenderPresent(renderer);
  }
}

int main(int argc, char **argv) {
  if (argc != 2 && argc != 4) {
    fputs("usage: example_sdl EFFECT.json [SECONDS PICTURE.bmp]\n", stderr);
    return 2;
  }
  mote_report *report = NULL;
  mote_effect *effect = mote_assets_load_effect(argv[1], &report);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    fprintf(stderr, "%s\n", mote_report_diagnostic(report, i)->text);
  }
  mote_report_destroy(report);
  mote_world *world = mote_world_create(NULL);
  mote_triangles *triangles = mote_triangles_create(NULL);
  SDL_Window *window = NULL;
  SDL_Renderer *renderer = NULL;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  bool good = effect && world && triangles &&
              !SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer);
  if (good) {
    mote_instance_def def = mote_default_instance_def();
    def.transform.position = mote_point_2d(320, 360, PIXELS_PER_METRE);
    mote_instance first = mote_instance_create(world, effect, &def);
    if (argc == 4) {
      mote_instance_seek(world, first, SDL_atof(argv[2]));
      draw_frame(renderer, triangles, world);
      good = save_picture(renderer, argv[3]);
    } else {
      play(renderer, triangles, world, effect);
    }
    SDL_DestroyRenderer(renderer); /* and with it the textures */
    SDL_DestroyWindow(window);
  }
  if (effect && !good) {
    fprintf(stderr, "%s\n", SDL_GetError());
  }
  SDL_Quit();
  mote_triangles_destroy(triangles);
  mote_world_destroy(world);
  mote_effect_release(effect);
  return good ? 0 : 1;
}

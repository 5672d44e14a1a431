/* mote_gl: decodes an effect's images and models, and draws a world with OpenGL 3.3 or
 * OpenGL ES 3.0.
 *
 *   mote_gl *renderer = mote_gl_create(glfwGetProcAddress);
 *   mote_load_options options = mote_gl_load_options();
 *   mote_effect *fire = mote_effect_load("fire.json", &options, NULL);
 *   ...
 *   mote_gl_draw(renderer, world, &camera, NULL);   // after the game's solid geometry
 *
 * Growth   As in mote.h.
 * Threads  A renderer belongs to the context that was current when it was created, and every call
 *          on it needs that context current. The GL functions that the loader gives are shared by
 *          all renderers, so they must come from one driver.
 * State    Every call puts back the GL state that it changes. This header needs no GL header, and
 *          the library's own GL symbols do not clash with the host's. */
#ifndef MOTE_MOTE_GL_H
#define MOTE_MOTE_GL_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Loading. These need no context, and are thread-safe ----------------------------------- */

/* Sets the `load_image`, `load_mesh` and `load_sound` hooks to ones that decode files. Those, and
 * the files that a model names, come through `read_file` if the options have one. */
MOTE_API void mote_gl_set_load_hooks(mote_load_options *options);

static inline mote_load_options mote_gl_load_options(void) {
  mote_load_options options = mote_default_load_options();
  mote_gl_set_load_hooks(&options);
  return options;
}

/* Decodes a PNG, JPEG, TGA or BMP from bytes that are not kept, for a game's own `load_image` hook.
 * That should pass "builtin:" paths on to the hook that is set above. */
MOTE_API bool mote_gl_decode_image(const void *data, size_t size, mote_image *image,
                                   mote_asset_error *error);

/* ---- The renderer -------------------------------------------------------------------------- */

typedef struct mote_gl mote_gl;

/* glfwGetProcAddress and eglGetProcAddress have this type; SDL_GL_GetProcAddress needs a cast. */
typedef void (*mote_gl_function)(void);
typedef mote_gl_function (*mote_gl_loader)(const char *name);

/* Returns NULL if the context is older than OpenGL 3.3 or ES 3.0, or memory ran out. */
MOTE_API mote_gl *mote_gl_create(mote_gl_loader loader);
MOTE_API void mote_gl_destroy(mote_gl *renderer); /* accepts NULL */

typedef enum mote_fog_mode {
  MOTE_FOG_NONE,
  MOTE_FOG_LINEAR, /* what shows at distance d: (end - d) / (end - start), within 0..1 */
  MOTE_FOG_EXP,    /* exp(-density d) */
  MOTE_FOG_EXP2    /* exp(-(density d)^2) */
} mote_fog_mode;

/* What the particles are drawn into. Colours are sRGB values in 0..1. */
typedef struct mote_gl_scene {
  size_t struct_size;
  /* GL_TEXTURE_2D names, the size of the framebuffer and not attached to it: the scene's depth for
   * `softness`, and its colour for `distortion`. Default 0. */
  unsigned depth_texture, color_texture;
  /* Copy from the framebuffer whichever of the two is 0, in frames that need it; default true.
   * Without them, edges are hard and there is no haze. */
  bool copy_framebuffer;
  /* The framebuffer holds linear light, being floating-point or GL_FRAMEBUFFER_SRGB, so colours
   * are decoded before blending. Default false: sRGB values are blended as they are. */
  bool linear;
  mote_fog_mode fog_mode; /* default none */
  float fog_color[3];
  float fog_start, fog_end; /* metres from the eye */
  float fog_density;        /* per metre */
  mote_vec3 sun_direction;  /* the way that its light travels; default from above, left and front */
  float sun_color[3];       /* may pass 1 */
  float ambient_color[3];
  uint8_t unused[4]; /* padding in 1.0 */
  /* Since 1.1. Copy from a multisampled framebuffer object too, by resolving it; default false. */
  bool copy_multisampled;
  /* The picture is premultiplied and will be laid over another, as a web page's canvas is. Light
   * has no alpha of its own, so one more pass gives it the least that can carry it; default false.
   */
  bool transparent;
} mote_gl_scene;

MOTE_API void mote_gl_scene_init(mote_gl_scene *scene, size_t struct_size);

static inline mote_gl_scene mote_gl_default_scene(void) {
  mote_gl_scene scene;
  mote_gl_scene_init(&scene, sizeof scene);
  return scene;
}

/* Builds the world's batches for `camera` and draws them into the current framebuffer and viewport,
 * testing against its depth. That may be reversed or run from 0 to 1: the camera's projection and
 * the GL state tell. Of several draw buffers, only the first in use is drawn. `scene` may be NULL.
 * Returns the number of draw calls, which is one for each batch, or fewer in a busy scene;
 * mote_gl_error says why one was not drawn.
 * `lit` particles take the scene's sun, and up to eight of the world's own lights. */
MOTE_API size_t mote_gl_draw(mote_gl *renderer, mote_world *world, const mote_camera *camera,
                             const mote_gl_scene *scene);

/* Textures and meshes are uploaded, and shaders compiled, when they are first drawn. All are shared
 * by content between effects and across reloads. These do that work now, so that an effect's first
 * frame does not have to. Shaders depend on the scene's `linear` and on whether it has fog: the
 * first takes those from the latest draw, and the second from `scene`, which may be NULL. */
MOTE_API void mote_gl_prepare(mote_gl *renderer, const mote_effect *effect);
MOTE_API void mote_gl_prepare_for(mote_gl *renderer, const mote_effect *effect,
                                  const mote_gl_scene *scene);

/* When uploads hold more than `bytes` (default 256 MiB), those unused for longest are freed at the
 * end of a draw, though never ones that it used. */
MOTE_API void mote_gl_set_cache_limit(mote_gl *renderer, size_t bytes);

/* The latest failure, such as a texture too large for the driver, or "". It lasts until the next
 * draw. */
MOTE_API const char *mote_gl_error(const mote_gl *renderer);

#ifdef __cplusplus
}
#endif

#endif

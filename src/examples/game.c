/* A small GLFW game on libmote_gl. The arrow keys carry an effect about, space drops a copy that
 * burns out, and saving the file changes the live instances.
 *
 *   example_game presets/fire.json [FRAMES]
 *
 * Given FRAMES, it plays so many and prints how many pixels the last one lit. */
#include <GLFW/glfw3.h>
#include <mote/mote_gl.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct game {
  mote_effect *effect;
  mote_world *world;
  mote_instance torch;
  mote_transform place;
  int dropped;
} game;

static void print_report(const mote_report *report) {
  for (size_t i = 0; i < mote_report_count(report); i++) {
    fprintf(stderr, "%s\n", mote_report_diagnostic(report, i)->text);
  }
}

static mote_effect *load(const char *path) {
  mote_load_options options = mote_gl_load_options();
  mote_report *report = NULL;
  mote_effect *effect = mote_effect_load(path, &options, &report);
  print_report(report);
  mote_report_destroy(report);
  return effect;
}

/* A broken file leaves the last good effect playing. */
static void reload(mote_world *world) {
  size_t count = mote_world_reload(world);
  for (size_t i = 0; i < count; i++) {
    print_report(mote_world_reloaded(world, i)->report);
  }
}

static void drop_copy(game *state) {
  mote_instance_def def = mote_default_instance_def();
  def.transform = state->place;
  def.seed = (uint32_t)++state->dropped;
  def.auto_destroy = true;
  mote_instance copy = mote_instance_create(state->world, state->effect, &def);
  mote_instance_seek(state->world, copy, 0.5);
  mote_instance_stop(state->world, copy);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  (void)scancode, (void)modifiers;
  if (action == GLFW_PRESS && key == GLFW_KEY_SPACE) {
    drop_copy(glfwGetWindowUserPointer(window));
  } else if (key == GLFW_KEY_ESCAPE) {
    glfwSetWindowShouldClose(window, GLFW_TRUE);
  }
}

static void update(game *state, GLFWwindow *window, double dt) {
  float stride = (float)(3 * dt);
  mote_vec3 *at = &state->place.position;
  at->x += stride * (float)(glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT));
  at->z += stride * (float)(glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP));
  mote_instance_move(state->world, state->torch, state->place);
  reload(state->world);
  mote_world_update(state->world, dt);
}

static void draw(game *state, mote_gl *renderer, int width, int height) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, (mote_vec3){0, 2.5F, 6}, (mote_vec3){0, 1, 0});
  mote_camera_perspective(&camera, 45, (float)width / (float)(height ? height : 1), 0.1F, 100);
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  /* A real game draws its solid geometry here. */
  mote_gl_draw(renderer, state->world, &camera, NULL);
}

static void print_lit_pixels(int width, int height) {
  size_t count = (size_t)width * (size_t)height;
  uint8_t *pixels = count ? calloc(count, 4) : NULL;
  size_t lit = 0;
  if (pixels) {
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < count; i++) {
      lit += pixels[4 * i] || pixels[4 * i + 1] || pixels[4 * i + 2];
    }
  }
  printf("%zu pixels lit\n", lit);
  free(pixels);
}

static void play(game *state, GLFWwindow *window, mote_gl *renderer, long frames) {
  glfwSetWindowUserPointer(window, state);
  glfwSetKeyCallback(window, on_key);
  state->torch = mote_instance_create(state->world, state->effect, NULL);
  double before = glfwGetTime();
  for (long frame = 1; !glfwWindowShouldClose(window); frame++) {
    double now = glfwGetTime();
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    update(state, window, frames ? 1.0 / 30 : now - before);
    draw(state, renderer, width, height);
    if (frame == frames) {
      print_lit_pixels(width, height);
      return;
    }
    before = now;
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
}

static GLFWwindow *open_window(void) {
  if (!glfwInit()) {
    return NULL;
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow *window = glfwCreateWindow(640, 480, "mote example", NULL, NULL);
  if (window) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
  }
  return window;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fputs("usage: example_game EFFECT.json [FRAMES]\n", stderr);
    return 2;
  }
  game state = {.effect = load(argv[1]),
                .world = mote_world_create(NULL),
                .place = mote_transform_at(0, 0, 0)};
  GLFWwindow *window = state.effect && state.world ? open_window() : NULL;
  mote_gl *renderer = window ? mote_gl_create(glfwGetProcAddress) : NULL;
  int status = renderer ? 0 : 1;
  if (renderer) {
    play(&state, window, renderer, argc > 2 ? strtol(argv[2], NULL, 10) : 0);
  } else if (state.effect) {
    fputs("cannot open an OpenGL 3.3 window\n", stderr);
  }
  mote_gl_destroy(renderer);
  mote_world_destroy(state.world);
  mote_effect_release(state.effect);
  glfwTerminate();
  return status;
}

/* Takes choices and numbers from the input, and zeros once it has run out. */
#include "game.h"

#include <float.h>
#include <limits.h>

unsigned pick(fuzzed_game *g, unsigned below) {
  if (!g->size) {
    return 0;
  }
  g->size--;
  return *g->data++ % below;
}

float pick_number(fuzzed_game *g) {
  static const float odd[] = {NAN,  INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e22f,  1e12f,  -1e9f,
                              1e6f, 20000,    -20000,    501,     1e-6f,    1e-20f, 1e-40f, -0.0f};
  int byte = (int)pick(g, 256);
  return byte >= 240 ? odd[byte - 240] : (float)(byte < 160 ? byte : 159 - byte) / 16;
}

mote_vec3 pick_vector(fuzzed_game *g) {
  mote_vec3 v;
  v.x = pick_number(g);
  v.y = pick_number(g);
  v.z = pick_number(g);
  return v;
}

mote_transform pick_transform(fuzzed_game *g) {
  mote_transform made = mote_transform_at(0, 0, 0);
  unsigned parts = pick(g, 4);
  made.position = pick_vector(g);
  if (parts & 1) {
    mote_vec3 axis = pick_vector(g);
    made.rotation = (mote_quat){axis.x, axis.y, axis.z, 1};
  }
  made.scale = parts & 2 ? pick_number(g) : 1;
  return made;
}

/* Mostly the newest, so that calls add up. */
mote_instance *pick_handle(fuzzed_game *g) {
  unsigned choice = pick(g, 3 * HANDLES);
  return &g->handles[choice < 2 * HANDLES ? g->newest : choice % HANDLES];
}

int pick_emitter(fuzzed_game *g) { return (int)pick(g, 5) - 1; }

int pick_layer(fuzzed_game *g) {
  static const int layers[] = {0, 1, -1, 2, INT_MAX, INT_MIN};
  return layers[pick(g, MOTE_COUNT_OF(layers))];
}

/* Some are not in the enum, as a binding may pass. */
mote_priority pick_priority(fuzzed_game *g) { return (mote_priority)((int)pick(g, 6) - 2); }

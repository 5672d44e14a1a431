#include "ports/web/runtime/exchange.h"

#include <malloc.h>
#include <stdlib.h>

void EXPORT(version)(void) { mote_web_put_text("version", mote_version()); }
size_t EXPORT(memory_used)(void) { return (size_t)mallinfo().uordblks; }

void mote_web_put_vec3(const char *key, mote_vec3 value) {
  mote_web_put_xyz(key, value.x, value.y, value.z);
}

void mote_web_put_transform(mote_transform transform) {
  mote_web_put_vec3("position", transform.position);
  mote_web_open_object("rotation");
  mote_web_put_number("x", transform.rotation.x);
  mote_web_put_number("y", transform.rotation.y);
  mote_web_put_number("z", transform.rotation.z);
  mote_web_put_number("w", transform.rotation.w);
  mote_web_close();
  mote_web_put_number("scale", transform.scale);
}

float mote_web_take_float(const char *key, float fallback) {
  return (float)mote_web_take_number(key, fallback);
}

bool mote_web_take_flag(const char *key, bool fallback) {
  return mote_web_take_number(key, fallback) != 0;
}

double mote_web_take_within(const char *key, double fallback, double least, double most) {
  return mote_web_within(mote_web_take_number(key, fallback), least, most);
}

mote_vec3 mote_web_take_vec3(const char *key, mote_vec3 fallback) {
  float parts[3] = {0};
  return mote_web_take_floats(key, parts, 3) ? (mote_vec3){parts[0], parts[1], parts[2]} : fallback;
}

mote_transform mote_web_take_transform(mote_transform fallback) {
  float q[4];
  return (mote_transform){mote_web_take_vec3("position", fallback.position),
                          mote_web_take_floats("rotation", q, 4) == 4
                              ? (mote_quat){q[0], q[1], q[2], q[3]}
                              : fallback.rotation,
                          mote_web_take_float("scale", fallback.scale)};
}

char *mote_web_take_text(const char *key) {
  int size = mote_web_take_size(key);
  char *text = size < 0 ? NULL : malloc((size_t)size + 1);
  if (text) {
    mote_web_take_bytes(key, text, (size_t)size);
    text[size] = '\0';
  }
  return text;
}

/* How objects cross to and from TypeScript, whose side is package/src/core/exchange.ts.
 *
 * An exported function takes members from one input object, and puts members in one output object.
 * Keys must be literals. Inside a list, the key is NULL. */
#ifndef MOTE_PORTS_WEB_RUNTIME_EXCHANGE_H
#define MOTE_PORTS_WEB_RUNTIME_EXCHANGE_H

#include "base/compiler.h"
#include "mote/mote.h"

#include <string.h>

/* Each starts a function, as in `void EXPORT(world_update)(...)`. See core/exports.ts. */
#define EXPORT(name) MOTE_WASM_EXPORT(#name) mote_web_##name
#define IMPORT(name) MOTE_WASM_IMPORT("mote", #name) mote_web_##name

void IMPORT(put_number)(const char *key, double value);
void IMPORT(put_handle)(const char *key, uint64_t value);
void IMPORT(put_flag)(const char *key, bool value);
void IMPORT(put_text)(const char *key, const char *text); /* NULL is undefined */
void IMPORT(put_xyz)(const char *key, float x, float y, float z);
void IMPORT(put_floats)(const char *key, const float *values, int count);
void IMPORT(put_bytes)(const char *key, const void *bytes, size_t size);
/* What is put goes into a new object or list, until it is closed. */
void IMPORT(open_object)(const char *key);
void IMPORT(open_list)(const char *key);
void IMPORT(close)(void);

double IMPORT(take_number)(const char *key, double fallback);
/* Writes up to `most` parts of a number, list or vector, and returns how many it has. */
int IMPORT(take_floats)(const char *key, float *values, int most);
/* Of text, as UTF-8, or of bytes; -1 for anything else. */
int IMPORT(take_size)(const char *key);
void IMPORT(take_bytes)(const char *key, void *bytes, size_t size);

/* Calls back with all that was put since the question was opened. The answer becomes the input.
 * False if there was none. */
void IMPORT(open_question)(void);
bool IMPORT(ask)(uintptr_t callback);

void mote_web_put_vec3(const char *key, mote_vec3 value);
void mote_web_put_transform(mote_transform transform);

float mote_web_take_float(const char *key, float fallback);
bool mote_web_take_flag(const char *key, bool fallback);
/* Clamped to the range. */
double mote_web_take_within(const char *key, double fallback, double least, double most);
mote_vec3 mote_web_take_vec3(const char *key, mote_vec3 fallback);
mote_transform mote_web_take_transform(mote_transform fallback);
/* With a zero after it, for free(). NULL if it is not there, or memory ran out. */
char *mote_web_take_text(const char *key);

/* NaN gives `least`. */
static inline double mote_web_within(double value, double least, double most) {
  return value > least ? (value < most ? value : most) : least;
}

/* An instance crosses as one BigInt. */
static inline uint64_t mote_web_handle(mote_instance instance) {
  return (uint64_t)instance.generation << 32 | instance.index;
}

static inline mote_instance mote_web_instance(uint64_t handle) {
  return (mote_instance){(uint32_t)handle, (uint32_t)(handle >> 32)};
}

#endif

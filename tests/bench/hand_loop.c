/* The fountain and nothing else, by hand in AVX2: it stands for the limit. Equal lifetimes let it
 * keep a ring and never compact, and one fused pass moves a particle and writes its instance. */
#include "bench/contestant.h"
#include "support/test.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,fma")))

enum { STEPS_ALIVE = 120 };

typedef struct instance {
  float x, y, z, size, angle;
  uint32_t color;
} instance;

typedef struct fountain {
  contestant base;
  long count; /* a multiple of 8 */
  float *x, *y, *z, *vx, *vy, *vz, *age, *per_life;
  instance *instances;
  uint32_t random;
  long frame;
} fountain;

static float next_random(fountain *f) {
  f->random = f->random * 1664525u + 1013904223u;
  return (float)(f->random >> 8) * 0x1p-24f;
}

static void release(fountain *f) {
  long turn = f->frame++ % STEPS_ALIVE;
  for (long i = turn * f->count / STEPS_ALIVE; i < (turn + 1) * f->count / STEPS_ALIVE; i++) {
    float speed = 8 + 4 * next_random(f);
    float up = 1 - 0.0795f * next_random(f); /* 1 - cos 23 */
    float out = sqrtf(1 - up * up) * speed;
    float heading = 6.2831853f * next_random(f);
    f->x[i] = f->y[i] = f->z[i] = f->age[i] = 0;
    f->vx[i] = out * cosf(heading);
    f->vy[i] = up * speed;
    f->vz[i] = out * sinf(heading);
    f->per_life[i] = 0.5f;
  }
}

AVX2 static inline __m256 advance(float *position, float *velocity, float acceleration) {
  const float decay = 0.99501248f, push = 0.016625069f, reach = 1.3865770e-4f;
  __m256 v = _mm256_loadu_ps(velocity);
  __m256 p =
      _mm256_add_ps(_mm256_loadu_ps(position),
                    _mm256_fmadd_ps(v, _mm256_set1_ps(push), _mm256_set1_ps(acceleration * reach)));
  _mm256_storeu_ps(velocity,
                   _mm256_fmadd_ps(v, _mm256_set1_ps(decay), _mm256_set1_ps(acceleration * push)));
  _mm256_storeu_ps(position, p);
  return p;
}

AVX2 static inline __m256i channel(__m256 early, __m256 late, float a, float b, float c,
                                   int shift) {
  __m256 level = _mm256_fmadd_ps(late, _mm256_set1_ps(c - b),
                                 _mm256_fmadd_ps(early, _mm256_set1_ps(b - a), _mm256_set1_ps(a)));
  return _mm256_slli_epi32(_mm256_cvtps_epi32(level), shift);
}

AVX2 static inline void write_instances(instance *to, __m256 x, __m256 y, __m256 z, __m256 size,
                                        __m256 color) {
  __m256 xy[2] = {_mm256_unpacklo_ps(x, y), _mm256_unpackhi_ps(x, y)};
  __m256 zs[2] = {_mm256_unpacklo_ps(z, size), _mm256_unpackhi_ps(z, size)};
  __m256 ac[2] = {_mm256_unpacklo_ps(_mm256_setzero_ps(), color),
                  _mm256_unpackhi_ps(_mm256_setzero_ps(), color)};
#pragma GCC unroll 2
  for (int pair = 0; pair < 2; pair++) {
    float *low = &to[2 * pair].x;
    float *high = &to[2 * pair + 4].x;
    _mm256_storeu2_m128(high, low, _mm256_shuffle_ps(xy[pair], zs[pair], 0x44));
    _mm256_storeu2_m128(high + 4, low + 4, _mm256_shuffle_ps(ac[pair], xy[pair], 0xe4));
    _mm256_storeu2_m128(high + 8, low + 8, _mm256_shuffle_ps(zs[pair], ac[pair], 0xee));
  }
}

AVX2 static void step(const fountain *given) {
  const fountain copy = *given; /* which the stores cannot alias */
  const fountain *f = &copy;
  for (long i = 0; i < f->count; i += 8) {
    __m256 age = _mm256_add_ps(_mm256_loadu_ps(f->age + i), _mm256_set1_ps(1.0f / 60));
    __m256 life = _mm256_mul_ps(age, _mm256_loadu_ps(f->per_life + i));
    __m256 early = _mm256_min_ps(_mm256_add_ps(life, life), _mm256_set1_ps(1));
    __m256 late = _mm256_sub_ps(_mm256_add_ps(life, life), early);
    __m256i color = _mm256_or_si256(_mm256_or_si256(channel(early, late, 255, 255, 51, 0),
                                                    channel(early, late, 255, 102, 0, 8)),
                                    _mm256_or_si256(channel(early, late, 128, 0, 0, 16),
                                                    channel(early, late, 255, 204, 0, 24)));
    _mm256_storeu_ps(f->age + i, age);
    write_instances(f->instances + i, advance(f->x + i, f->vx + i, 0),
                    advance(f->y + i, f->vy + i, -9.8f), advance(f->z + i, f->vz + i, 0),
                    _mm256_fmadd_ps(life, _mm256_set1_ps(-0.015f), _mm256_set1_ps(0.02f)),
                    _mm256_castsi256_ps(color));
  }
}

static double play(contestant *self, int frames) {
  double began = seconds_of_this_thread();
  for (int frame = 0; frame < frames; frame++) {
    release((fountain *)self);
    step((fountain *)self);
  }
  return (seconds_of_this_thread() - began) * 1e9 /
         ((double)frames * (double)((fountain *)self)->count);
}

static void close_loop(contestant *self) {
  free(((fountain *)self)->x);
  free(self);
}

contestant *hand_loop_open(float load) {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
    return NULL;
  }
  long count = 100000 * (long)load;
  size_t size = (size_t)count * (8 * sizeof(float) + sizeof(instance));
  fountain *f = malloc(sizeof *f);
  float *c = aligned_alloc(64, size);
  require(f && c);
  memset(c, 0, size);
  *f = (fountain){.base = {play, close_loop},
                  .count = count,
                  .x = c,
                  .y = c + count,
                  .z = c + 2 * count,
                  .vx = c + 3 * count,
                  .vy = c + 4 * count,
                  .vz = c + 5 * count,
                  .age = c + 6 * count,
                  .per_life = c + 7 * count,
                  .instances = (instance *)(c + 8 * count)};
  play(&f->base, STEPS_ALIVE);
  return &f->base;
}

#else

contestant *hand_loop_open(float load) {
  (void)load;
  return NULL;
}

#endif

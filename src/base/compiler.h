/* All that differs between GCC, Clang and Visual Studio. Nothing else may use their extensions,
 * which .ci/extensions checks. */
#ifndef MOTE_BASE_COMPILER_H
#define MOTE_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Visual Studio has these under /experimental:c11atomics. */
#ifndef __cplusplus
#include <stdatomic.h>
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define MOTE_X86_64
#elif defined(__aarch64__)
#define MOTE_ARM64
#elif defined(__wasm_simd128__)
#define MOTE_WASM
#define MOTE_WASM_EXPORT(name) __attribute__((export_name(name)))
#define MOTE_WASM_IMPORT(group, name) __attribute__((import_module(group), import_name(name)))
#endif

#define MOTE_PRAGMA(words) _Pragma(#words)

#ifdef __GNUC__

#define MOTE_INLINE static inline __attribute__((always_inline, unused))
#define MOTE_NOINLINE __attribute__((noinline))
#define MOTE_UNUSED __attribute__((unused))
#define MOTE_THREAD_LOCAL _Thread_local
#define MOTE_UNLIKELY(condition) __builtin_expect(condition, 0)
#define MOTE_PREFETCH(address) __builtin_prefetch(address)
#define MOTE_PREFETCH_FOR_LATER(address) __builtin_prefetch(address, 0, 2)
#define MOTE_PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)
#define MOTE_UNROLL(times) MOTE_PRAGMA(GCC unroll times)
/* Round another's header. The warning has GCC's name. */
#define MOTE_IGNORE_WARNING(name)                                                                  \
  MOTE_PRAGMA(GCC diagnostic push) MOTE_PRAGMA(GCC diagnostic ignored name)
#define MOTE_RESTORE_WARNING MOTE_PRAGMA(GCC diagnostic pop)

#if defined(__MINGW32__) && !defined(__clang__)
#define MOTE_PRINTF(at, first) __attribute__((format(gnu_printf, at, first)))
#else
#define MOTE_PRINTF(at, first) __attribute__((format(printf, at, first)))
#endif

typedef max_align_t mote_most_aligned;
/* Only for base/quad.h. */
typedef float mote_native_quad __attribute__((vector_size(16)));
typedef int mote_native_truths __attribute__((vector_size(16)));
#define MOTE_NATIVE_PART(quad, index) (quad)[index]
#define MOTE_VECTOR_OPERATORS

/* All but the count need a bit to be set. */
MOTE_INLINE int mote_lowest_bit(uint32_t bits) { return __builtin_ctz(bits); }
MOTE_INLINE int mote_leading_zeros(uint32_t bits) { return __builtin_clz(bits); }
MOTE_INLINE int mote_leading_zeros_64(uint64_t bits) { return __builtin_clzll(bits); }
MOTE_INLINE int mote_count_bits(uint32_t bits) { return __builtin_popcount(bits); }

/* mingw-w64's isnan and isfinite raise conversion warnings on doubles. */
static inline bool mote_is_nan(double x) { return __builtin_isnan(x); }
static inline bool mote_is_finite(double x) { return __builtin_isfinite(x); }

#ifdef MOTE_X86_64
static inline bool mote_has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#endif

#ifdef MOTE_ARM64
static inline uint64_t mote_read_fpcr(void) {
  uint64_t mode;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}

static inline void mote_write_fpcr(uint64_t mode) {
  __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#endif

#else /* Visual Studio, for x86-64 */

#include <intrin.h>
#include <math.h>

#define MOTE_INLINE static __forceinline
#define MOTE_NOINLINE __declspec(noinline)
#define MOTE_UNUSED
#define MOTE_THREAD_LOCAL __declspec(thread)
#define MOTE_UNLIKELY(condition) (condition)
#define MOTE_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define MOTE_PREFETCH_FOR_LATER(address) _mm_prefetch((const char *)(address), _MM_HINT_T1)
#define MOTE_PREFETCH_TO_WRITE(address) MOTE_PREFETCH(address)
#define MOTE_UNROLL(times)
#define MOTE_IGNORE_WARNING(name)
#define MOTE_RESTORE_WARNING
#define MOTE_PRINTF(at, first)

/* Its C has no max_align_t, and its malloc aligns to 16 bytes. */
typedef __m128 mote_most_aligned;
typedef __m128 mote_native_quad;
#define MOTE_NATIVE_PART(quad, index) ((float *)&(quad))[index]

MOTE_INLINE int mote_lowest_bit(uint32_t bits) {
  unsigned long place;
  _BitScanForward(&place, bits);
  return (int)place;
}

MOTE_INLINE int mote_leading_zeros_64(uint64_t bits) {
  unsigned long place;
  _BitScanReverse64(&place, bits);
  return 63 - (int)place;
}

MOTE_INLINE int mote_leading_zeros(uint32_t bits) { return mote_leading_zeros_64(bits) - 32; }

/* Not every x86-64 has an instruction for it. */
MOTE_INLINE int mote_count_bits(uint32_t bits) {
  bits -= bits >> 1 & 0x55555555u;
  bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
  return (int)(((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

static inline bool mote_is_nan(double x) { return x != x; }
static inline bool mote_is_finite(double x) { return fabs(x) < HUGE_VAL; }

/* The processor must have it, and the system must save its registers. */
static inline bool mote_has_avx2(void) {
  enum { OSXSAVE_AND_AVX = 3 << 27, SAVES_YMM = 6, AVX2 = 1 << 5 };
  int basic[4], extended[4];
  __cpuidex(basic, 1, 0);
  __cpuidex(extended, 7, 0);
  return (basic[2] & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX && (_xgetbv(0) & SAVES_YMM) == SAVES_YMM &&
         (extended[1] & AVX2) != 0;
}

#endif

/* What _Generic takes an enum for. In Visual Studio, any type has to be let through. */
#ifdef __GNUC__
#define MOTE_GENERIC_ENUM unsigned
#else
#define MOTE_GENERIC_ENUM default
#endif

/* Makes the rest of the file's locals start as zero. Clang is told by a flag. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#define MOTE_ZERO_LOCALS MOTE_PRAGMA(GCC optimize("trivial-auto-var-init=zero"))
#else
#define MOTE_ZERO_LOCALS
#endif

#endif

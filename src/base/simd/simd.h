// Vectors of the native width; with moves.h, the only file with intrinsics. Every operation gives
// the same bits on every instruction set, so there are no estimates, no fused multiply-adds, and
// min and max are defined by a comparison.
//
// + - * / and shifts are the compiler's, and mix with scalars. Masks combine with & and |.
// A kernel may branch on v_any() only to skip work that would change no lane: the lanes that
// share a vector differ between instruction sets.
#pragma once

#include "base/simd/isa.h"

#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline, unused))
#define NOINLINE static __attribute__((noinline, unused))

#if defined(ISA_IS_avx512)
#define LANES 16
#elif defined(ISA_IS_avx2)
#define LANES 8
#elif defined(ISA_IS_scalar)
#define LANES 1
#else
#define LANES 4
#endif

#define ALL_LANES ((1U << LANES) - 1) // as v_lanes gives them

#if LANES == 1
typedef float vf;
typedef int32_t vi;
typedef uint32_t vu;
typedef double vd;
#define CONVERT(x, Type) ((Type)(x))
#define V_HOLDS(comparison) (0U - (vu)(comparison))
#else
typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));
typedef double vd __attribute__((vector_size(8 * LANES))); // too wide to pass to a function
#define CONVERT(x, Type) __builtin_convertvector(x, Type)
// A comparison of vectors, as words with all bits set or none.
#define V_HOLDS(comparison) ((vu)(comparison))
#endif

// A vector as it is, or a float in every lane.
#define V(x) ((x) - (vf){0})

INLINE vu v_to_bits(vf x) {
    vu bits;
    memcpy(&bits, &x, sizeof x);
    return bits;
}
INLINE vf v_from_bits(vu bits) {
    vf x;
    memcpy(&x, &bits, sizeof x);
    return x;
}
INLINE vf v_load(const float *from) {
    vf x;
    memcpy(&x, from, sizeof x);
    return x;
}
INLINE void v_store(float *to, vf x) {
    memcpy(to, &x, sizeof x);
}
INLINE vu v_load_words(const void *from) {
    vu x;
    memcpy(&x, from, sizeof x);
    return x;
}
INLINE void v_store_words(void *to, vu x) {
    memcpy(to, &x, sizeof x);
}
// Towards zero. x must be in the range of int32_t, and `words` below 2^31.
INLINE vu v_truncate(vf x) {
    return (vu)CONVERT(x, vi);
}
INLINE vf v_from_words(vu words) {
    return CONVERT((vi)words, vf);
}

// The low halves of words with each other, and the high ones.
INLINE vu v_multiply_halves(vu a, vu b) {
#if LANES == 1
    return (a * b & 0xffffU) | (a >> 16) * (b >> 16) << 16;
#else
    typedef uint16_t Halves __attribute__((vector_size(4 * LANES)));
    return (vu)((Halves)a * (Halves)b);
#endif
}

#if defined(ISA_IS_avx512)
#include <immintrin.h>
typedef __mmask16 vmask;
INLINE vmask v_lt_(vf a, vf b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
INLINE vmask v_not(vmask mask) {
    return (vmask)~mask;
}
INLINE vf v_select_(vmask mask, vf yes, vf no) {
    return _mm512_mask_blend_ps(mask, no, yes);
}
#else
typedef vi vmask;
INLINE vmask v_lt_(vf a, vf b) {
    return LANES == 1 ? -(a < b) : a < b;
}
INLINE vmask v_not(vmask mask) {
    return ~mask;
}
#ifndef ISA_IS_avx2
INLINE vf v_select_(vmask mask, vf yes, vf no) {
    return v_from_bits((v_to_bits(yes) & (vu)mask) | (v_to_bits(no) & ~(vu)mask));
}
#endif
#endif

// v_lanes gives a mask as one bit a lane.
#if defined(ISA_IS_avx512)
INLINE uint32_t v_lanes(vmask mask) {
    return mask;
}
INLINE vf v_min_(vf a, vf b) {
    return _mm512_min_ps(a, b);
}
INLINE vf v_max_(vf a, vf b) {
    return _mm512_max_ps(a, b);
}
INLINE vf v_sqrt(vf x) {
    return _mm512_sqrt_ps(x);
}
#elif defined(ISA_IS_avx2)
#include <immintrin.h>
INLINE vf v_select_(vmask mask, vf yes, vf no) {
    return _mm256_blendv_ps(no, yes, (vf)mask);
}
INLINE uint32_t v_lanes(vmask mask) {
    return (uint32_t)_mm256_movemask_ps((vf)mask);
}
INLINE vf v_min_(vf a, vf b) {
    return _mm256_min_ps(a, b);
}
INLINE vf v_max_(vf a, vf b) {
    return _mm256_max_ps(a, b);
}
INLINE vf v_sqrt(vf x) {
    return _mm256_sqrt_ps(x);
}
#elif defined(ISA_IS_sse2)
#include <emmintrin.h>
INLINE uint32_t v_lanes(vmask mask) {
    return (uint32_t)_mm_movemask_ps((vf)mask);
}
INLINE vf v_min_(vf a, vf b) {
    return _mm_min_ps(a, b);
}
INLINE vf v_max_(vf a, vf b) {
    return _mm_max_ps(a, b);
}
INLINE vf v_sqrt(vf x) {
    return _mm_sqrt_ps(x);
}
#elif defined(ISA_IS_simd128)
#include <wasm_simd128.h>
INLINE uint32_t v_lanes(vmask mask) {
    return (uint32_t)wasm_i32x4_bitmask(mask);
}
// These are defined by a comparison too, but with a NaN they give their first argument.
INLINE vf v_min_(vf a, vf b) {
    return (vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
INLINE vf v_max_(vf a, vf b) {
    return (vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
INLINE vf v_sqrt(vf x) {
    return (vf)wasm_f32x4_sqrt((v128_t)x);
}
#else
INLINE vf v_min_(vf a, vf b) {
    return v_select_(v_lt_(a, b), a, b);
}
INLINE vf v_max_(vf a, vf b) {
    return v_select_(v_lt_(b, a), a, b);
}
#if defined(ISA_IS_neon)
#include <arm_neon.h>
INLINE uint32_t v_lanes(vmask mask) {
    return vaddvq_u32((vu)mask & (vu){1, 2, 4, 8});
}
INLINE vf v_sqrt(vf x) {
    return vsqrtq_f32(x);
}
#else
INLINE uint32_t v_lanes(vmask mask) {
    return (uint32_t)mask & 1;
}
INLINE vf v_sqrt(vf x) {
    return sqrtf(x);
}
#endif
#endif

#define v_lt(a, b) v_lt_(V(a), V(b))
#define v_gt(a, b) v_lt_(V(b), V(a))
#define v_select(mask, yes, no) v_select_(mask, V(yes), V(no))
// With a NaN, both give b.
#define v_min(a, b) v_min_(V(a), V(b))
#define v_max(a, b) v_max_(V(a), V(b))
#define v_clamp(x, low, high) v_min(v_max(x, low), high)

INLINE bool v_any(vmask mask) {
    return v_lanes(mask) != 0;
}
INLINE vf v_abs(vf x) {
    return v_from_bits(v_to_bits(x) & 0x7fffffffU);
}
INLINE vf v_saturate(vf x) {
    return v_clamp(x, 0.0f, 1.0f);
}
INLINE vf v_step(vmask mask) {
    return v_select(mask, 1.0f, 0.0f);
}
// For whole numbers, such as the names of surfaces.
INLINE vmask v_differ(vf a, vf b) {
    return v_gt(v_abs(a - b), 0.5f);
}

INLINE vmask v_words_differ(vu a, vu b) {
#if defined(ISA_IS_avx512)
    return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b);
#else
    return (vmask)V_HOLDS(a != b);
#endif
}

INLINE bool v_any_bits(vu words) {
    return v_any(v_words_differ(words, (vu){0}));
}

// These two take any number. Rounding is to the nearest, and to even; both keep the sign of a zero.
#if defined(ISA_IS_avx512) && defined(__OPTIMIZE__)
INLINE vf v_round_any(vf x) {
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
INLINE vf v_floor_any(vf x) {
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}
#elif defined(ISA_IS_avx2)
INLINE vf v_round_any(vf x) {
    return _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
INLINE vf v_floor_any(vf x) {
    return _mm256_floor_ps(x);
}
#elif defined(ISA_IS_simd128)
INLINE vf v_round_any(vf x) {
    return (vf)wasm_f32x4_nearest((v128_t)x);
}
INLINE vf v_floor_any(vf x) {
    return (vf)wasm_f32x4_floor((v128_t)x);
}
#else
INLINE vf v_round_any(vf x) {
    const vf size = v_abs(x),
             whole = v_select(v_lt(size, 0x1p23f), (size + 0x1p23f) - 0x1p23f, size);
    return v_from_bits(v_to_bits(whole) | (v_to_bits(x) & 0x80000000U));
}
INLINE vf v_floor_any(vf x) {
    const vf nearest = v_round_any(x);
    return nearest - v_step(v_gt(nearest, x));
}
#endif

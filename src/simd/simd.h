// Vectors of the native width; the only file with intrinsics. Every operation gives the same
// bits on every instruction set, so there are no estimates, no fused multiply-adds, and min and
// max are defined by a comparison.
//
// + - * / and shifts are the compiler's, and mix with scalars. Masks combine with & and |.
// A kernel may branch on v_any() only to skip work that would change no lane: the lanes that
// share a vector differ between instruction sets.
#pragma once

#include "simd/isa.h"

#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline, unused))
#define OUTLINE static __attribute__((noinline, unused))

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

// A byte for each lane.
INLINE vf v_load_bytes(const uint8_t *from) {
#if defined(ISA_IS_avx512)
    return v_from_words((vu)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from)));
#elif defined(ISA_IS_avx2)
    return v_from_words((vu)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)));
#else
    uint32_t words[LANES];
    for (int i = 0; i < LANES; i++)
        words[i] = from[i];
    return v_from_words(v_load_words(words));
#endif
}

// Puts 8 rows of 8 bytes together. The stores are as wide as the loads that will read them.
INLINE void v_gather_rows(const uint8_t *rows, ptrdiff_t stride, uint8_t *to) {
    typedef uint64_t Rows __attribute__((vector_size(LANES > 1 ? 4 * LANES : 8)));
    enum { AT_ONCE = sizeof(Rows) / 8 };
    for (ptrdiff_t first = 0; first < 8; first += AT_ONCE) {
        Rows some = {0};
        for (ptrdiff_t i = 0; i < AT_ONCE; i++) {
            uint64_t row = 0;
            memcpy(&row, rows + (first + i) * stride, sizeof row);
            some[i] = row;
        }
        memcpy(to + 8 * first, &some, sizeof some);
    }
}

enum { COMPARED_BYTES = 32 };

// How many of those are equal, before the first that differs.
INLINE uint32_t v_common_bytes(const uint8_t *a, const uint8_t *b) {
#if defined(ISA_IS_avx512) || defined(ISA_IS_avx2)
    const uint32_t equal = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(
        _mm256_loadu_si256((const void *)a), _mm256_loadu_si256((const void *)b)));
    return (uint32_t)__builtin_ctzll(~(uint64_t)equal);
#else
    for (uint32_t i = 0; i < COMPARED_BYTES; i += sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(&words[0], a + i, sizeof *words);
        memcpy(&words[1], b + i, sizeof *words);
        if (words[0] != words[1])
            return i + (uint32_t)__builtin_ctzll(words[0] ^ words[1]) / 8;
    }
    return COMPARED_BYTES;
#endif
}

// Four levels as the bytes of a word, the first lowest. Each is cut to a whole number from 0 to
// 255, and a NaN gives 0.
INLINE vu v_pack_bytes(vf a, vf b, vf c, vf d) {
#if defined(ISA_IS_avx512) || defined(ISA_IS_avx2)
    // A NaN passes the minimum and becomes the lowest integer, which packing raises to 0.
    const vf top = V(255.0f);
    const __m128i interleave = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    a = v_min_(top, a), b = v_min_(top, b), c = v_min_(top, c), d = v_min_(top, d);
#endif
#if defined(ISA_IS_avx512)
    return (vu)_mm512_shuffle_epi8(
        _mm512_packus_epi16(_mm512_packs_epi32(_mm512_cvttps_epi32(a), _mm512_cvttps_epi32(b)),
                            _mm512_packs_epi32(_mm512_cvttps_epi32(c), _mm512_cvttps_epi32(d))),
        _mm512_broadcast_i32x4(interleave));
#elif defined(ISA_IS_avx2)
    return (vu)_mm256_shuffle_epi8(
        _mm256_packus_epi16(_mm256_packs_epi32(_mm256_cvttps_epi32(a), _mm256_cvttps_epi32(b)),
                            _mm256_packs_epi32(_mm256_cvttps_epi32(c), _mm256_cvttps_epi32(d))),
        _mm256_broadcastsi128_si256(interleave));
#else
    const vf levels[] = {a, b, c, d};
    vu word = {0};
    for (int i = 0; i < 4; i++)
        word |= v_truncate(v_min_(v_max_(levels[i], V(0.0f)), V(255.0f))) << 8 * i;
    return word;
#endif
}

// Copies 8 words or floats. Compilers split a memcpy of that size in two.
INLINE void v_copy_row(void *to, const void *from) {
    typedef uint32_t Row __attribute__((vector_size(32), aligned(4), may_alias));
    *(Row *)to = *(const Row *)from;
}

// to[i] = from[index[i]], for 8 of each. All 8 floats of `from` may be read.
INLINE void v_pick_row(float *to, const float *from, const int32_t *index) {
#if defined(ISA_IS_avx512) || defined(ISA_IS_avx2)
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(_mm256_loadu_ps(from),
                                                  _mm256_loadu_si256((const void *)index)));
#else
    for (int i = 0; i < 8; i++)
        to[i] = from[index[i]];
#endif
}

INLINE vu v_gather(const uint32_t *table, vu index) {
#if defined(ISA_IS_avx512) && defined(__OPTIMIZE__)
    return (vu)_mm512_i32gather_epi32((__m512i)index, table, 4);
#elif defined(ISA_IS_avx2)
    return (vu)_mm256_i32gather_epi32((const int *)table, (__m256i)index, 4);
#else
    uint32_t words[LANES];
    v_store_words(words, index);
    for (int i = 0; i < LANES; i++)
        words[i] = table[words[i]];
    return v_load_words(words);
#endif
}

typedef struct vpair {
    vu first, second;
} vpair;

// The item at each index and the one after it. A gather's cost is in its count of loads.
INLINE vpair v_gather_pairs(const uint32_t *table, vu index) {
#if defined(ISA_IS_avx512) && defined(__OPTIMIZE__)
    const __m512i low = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)index), table, 4),
                  high = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)index, 1), table,
                                                4);
    const vu even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    return (vpair){(vu)_mm512_permutex2var_epi32(low, (__m512i)even, high),
                   (vu)_mm512_permutex2var_epi32(low, (__m512i)(even + 1), high)};
#elif defined(ISA_IS_avx2)
    // The shuffles work within halves, so each gather takes two lanes of either half.
    const __m256i order = _mm256_permute4x64_epi64((__m256i)index, _MM_SHUFFLE(3, 1, 2, 0));
    const vf low =
                 (vf)_mm256_i32gather_epi64((const void *)table, _mm256_castsi256_si128(order), 4),
             high = (vf)_mm256_i32gather_epi64((const void *)table,
                                               _mm256_extracti128_si256(order, 1), 4);
    return (vpair){(vu)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                   (vu)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
#else
    return (vpair){v_gather(table, index), v_gather(table + 1, index)};
#endif
}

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

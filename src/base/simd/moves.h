// Vectors to and from memory that is not a plain row of floats: bytes, rows of blocks and tables.
#pragma once

#include "base/simd/simd.h"

// A byte for each lane.
INLINE vf v_load_bytes(const uint8_t *from) {
#if defined(ISA_IS_avx512)
    return v_from_words((vu)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from)));
#elif defined(ISA_IS_avx2)
    return v_from_words((vu)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)));
#elif defined(ISA_IS_simd128)
    return v_from_words(
        (vu)wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from))));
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
#elif defined(ISA_IS_simd128)
    uint64_t equal = 0;
    for (int i = 0; i < COMPARED_BYTES; i += 16)
        equal |= (uint64_t)wasm_i8x16_bitmask(
                     wasm_i8x16_eq(wasm_v128_load(a + i), wasm_v128_load(b + i)))
                 << i;
    return (uint32_t)__builtin_ctzll(~equal);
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
#elif defined(ISA_IS_simd128)
    // Its conversion to integers is slow, since it saturates. Adding 2^23 leaves a whole number in
    // a float's lowest bits, and the shifts drop the others.
    const vf levels[] = {a, b, c, d};
    vu word = v_to_bits(V(0x1p23f));
    for (int i = 0; i < 4; i++)
        word ^= v_to_bits(v_floor_any(v_clamp(levels[i], 0.0f, 255.0f)) + 0x1p23f) << 8 * i;
    return word;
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

// For the lanes from `first` on of a block of 8×8, from 8 words: one for each column.
INLINE vu v_load_by_column(const uint32_t *columns, int first) {
#if defined(ISA_IS_avx512)
    (void)first;
    return (vu)_mm512_broadcast_i32x8(_mm256_loadu_si256((const void *)columns));
#else
    return v_load_words(columns + first % 8);
#endif
}

// The same, from one for each row.
INLINE vu v_load_by_row(const uint32_t *rows, int first) {
#if defined(ISA_IS_avx512)
    return (vu)_mm512_mask_set1_epi32(_mm512_set1_epi32((int)rows[first / 8]), 0xff00,
                                      (int)rows[first / 8 + 1]);
#else
    return (vu){0} + rows[first / 8];
#endif
}

// The same, from rows of 8 words that lie anywhere.
INLINE vu v_load_rows(const void *words, const uint32_t *row_starts, int first) {
    const uint32_t *row = (const uint32_t *)words + row_starts[first / 8];
#if defined(ISA_IS_avx512)
    const uint32_t *next_row = (const uint32_t *)words + row_starts[first / 8 + 1];
    return (vu)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)row)),
                                  _mm256_loadu_si256((const void *)next_row), 1);
#else
    return v_load_words(row + first % 8);
#endif
}

// The same, but each column names the word of a row that it takes, from 0 to 7.
INLINE vu v_pick_in_rows(const uint32_t *words, const uint32_t *row_starts, const uint32_t *columns,
                         int first) {
#if defined(ISA_IS_avx512)
    const vu row_offsets = {0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8};
    return (vu)_mm512_permutexvar_epi32((__m512i)(v_load_by_column(columns, first) + row_offsets),
                                        (__m512i)v_load_rows(words, row_starts, first));
#elif defined(ISA_IS_avx2)
    return (vu)_mm256_permutevar8x32_epi32((__m256i)v_load_rows(words, row_starts, first),
                                           (__m256i)v_load_by_column(columns, first));
#else
    uint32_t picked[LANES];
    for (int i = 0; i < LANES; i++)
        picked[i] = words[row_starts[first / 8] + columns[first % 8 + i]];
    return v_load_words(picked);
#endif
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

// 4×4 words, from which each lane picks one by an index in reading order.
typedef struct vsquare {
    vu vectors[16 / LANES];
} vsquare;

INLINE vsquare v_load_square(const uint32_t *rows, size_t stride) {
#if defined(ISA_IS_avx512) || defined(ISA_IS_avx2)
    const __m256i top = _mm256_loadu2_m128i((const void *)(rows + stride), (const void *)rows),
                  bottom = _mm256_loadu2_m128i((const void *)(rows + 3 * stride),
                                               (const void *)(rows + 2 * stride));
#endif
#if defined(ISA_IS_avx512)
    return (vsquare){{(vu)_mm512_shuffle_i64x2(
        _mm512_castsi256_si512(top), _mm512_castsi256_si512(bottom), _MM_SHUFFLE(1, 0, 1, 0))}};
#elif defined(ISA_IS_avx2)
    return (vsquare){{(vu)top, (vu)bottom}};
#else
    vsquare square;
    for (size_t i = 0; i < 16; i += LANES)
        square.vectors[i / LANES] = v_load_words(rows + i / 4 * stride + i % 4);
    return square;
#endif
}

INLINE vu v_pick_from_square(const vsquare *square, vu index) {
#if defined(ISA_IS_avx512)
    return (vu)_mm512_permutexvar_epi32((__m512i)index, (__m512i)square->vectors[0]);
#elif defined(ISA_IS_avx2)
    return (vu)_mm256_blendv_ps(_mm256_permutevar8x32_ps((vf)square->vectors[0], (__m256i)index),
                                _mm256_permutevar8x32_ps((vf)square->vectors[1], (__m256i)index),
                                (vf)(index << 28));
#else
    return v_gather((const uint32_t *)square->vectors, index);
#endif
}

// The same, if all indices lie within the top left 2×2.
INLINE vu v_pick_from_corner(const vsquare *square, vu index) {
#if defined(ISA_IS_avx2)
    // Shuffles within halves are far quicker. They go by the lowest two bits of an index.
    const vf corner =
        _mm256_permutevar8x32_ps((vf)square->vectors[0], _mm256_setr_epi32(0, 1, 4, 5, 0, 1, 4, 5));
    return (vu)_mm256_permutevar_ps(corner, (__m256i)(index | index >> 1));
#else
    return v_pick_from_square(square, index);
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
    // Plain loads are quicker than a gather on most CPUs of this kind. The shuffles work within
    // halves, so each vector takes two lanes of either half.
    typedef uint64_t Pairs __attribute__((vector_size(32)));
    uint32_t at[LANES];
    uint64_t pairs[LANES];
    v_store_words(at, index);
    __asm__("" : "+m"(at)); // reading them back is cheaper than taking the vector apart
    for (int i = 0; i < LANES; i++)
        memcpy(&pairs[i], table + at[i], sizeof *pairs);
    const vf low = (vf)(Pairs){pairs[0], pairs[1], pairs[4], pairs[5]},
             high = (vf)(Pairs){pairs[2], pairs[3], pairs[6], pairs[7]};
    return (vpair){(vu)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                   (vu)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
#else
    return (vpair){v_gather(table, index), v_gather(table + 1, index)};
#endif
}

// For indices that are mostly neighbours.
INLINE vpair v_gather_two(const uint32_t *table, vu first, vu second) {
    return v_any(v_words_differ(second, first + 1))
               ? (vpair){v_gather(table, first), v_gather(table, second)}
               : v_gather_pairs(table, first);
}

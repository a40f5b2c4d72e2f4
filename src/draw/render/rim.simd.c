#include "draw/render/rim.h"

#include "draw/kernel/kernel.h"

_Static_assert(MAX_RIM <= TILE && TILE == 32,
               "a rim sees one tile far, and a word is a tile's row");

enum { AROUND = 3, ROWS = AROUND * TILE };

// A bit for each pixel of a tile and the eight around it. The leftmost is the lowest of its word.
// A spare row lies above and below, so that a step needs no test.
typedef struct Bitmap {
    uint32_t words[AROUND][1 + ROWS + 1];
} Bitmap;

static void mark_solid(const Rim *rim, TileJob job, uint32_t rows[TILE]) {
    Tile tile;
    shade(&rim->alpha, job, &tile);
    FOR_EACH_BLOCK(block, job.wanted & drawn_blocks(&tile)) {
        uint64_t bits = 0;
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            bits |= (uint64_t)v_lanes(v_not(v_lt(block_color(&tile, block, i).a, rim->alpha_cut)))
                    << i;
        for (int y = 0; y < BLOCK; y++)
            rows[block_y(block) + y] |= (uint32_t)(bits >> BLOCK * y & 255) << block_x(block);
    }
}

static void find_solid(const Rim *rim, TileJob job, Bitmap *solid) {
    Box near = {0};
    FOR_EACH_BLOCK(block, job.wanted) {
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        near = box_union(near, (Box){x, y, x + BLOCK, y + BLOCK});
    }
    near = box_overlap(box_grown(near, rim->width, rim->width), rim->alpha.bounds);
    for (int row = 0; row < AROUND; row++) {
        for (int column = 0; column < AROUND; column++) {
            const int x = job.x + (column - 1) * TILE, y = job.y + (row - 1) * TILE;
            const TileJob other = {x, y, blocks_in(near, x, y), .exhaustive = job.exhaustive};
            if (other.wanted)
                mark_solid(rim, other, solid->words[column] + 1 + row * TILE);
        }
    }
}

// The pixels of some rows, and their neighbours to the left and right.
INLINE vu widened(const Bitmap *bits, int column, int row) {
    const vu own = v_load_words(bits->words[column] + row), none = {0},
             left = column > 0 ? v_load_words(bits->words[column - 1] + row) : none,
             right = column + 1 < AROUND ? v_load_words(bits->words[column + 1] + row) : none;
    return own | own << 1 | own >> 1 | left >> (TILE - 1) | right << (TILE - 1);
}

// By one pixel.
static Bitmap grown(const Bitmap *bits, bool takes_corners) {
    Bitmap result = {0};
    for (int column = 0; column < AROUND; column++) {
        const uint32_t *words = bits->words[column];
        for (int row = 1; row <= ROWS; row += LANES)
            v_store_words(
                result.words[column] + row,
                widened(bits, column, row) |
                    (takes_corners
                         ? widened(bits, column, row - 1) | widened(bits, column, row + 1)
                         : v_load_words(words + row - 1) | v_load_words(words + row + 1)));
    }
    return result;
}

// It also lies under the outermost solid pixels, so that a smooth edge leaves no gap.
static void find_rim(const Rim *rim, TileJob job, uint32_t rows[TILE]) {
    Bitmap shape = {0}, open;
    find_solid(rim, job, &shape);
    for (int column = 0; column < AROUND; column++)
        for (int row = 0; row < COUNT_OF(open.words[0]); row++)
            open.words[column][row] = ~shape.words[column][row];
    open = grown(&open, false);
    for (int step = 0; step < rim->width; step++) // both kinds in turn give an octagon
        shape = grown(&shape, rim->is_square || step % 2 == 1);
    for (int y = 0; y < TILE; y++)
        rows[y] = shape.words[1][1 + TILE + y] & open.words[1][1 + TILE + y];
}

INLINE vmask lanes_of_bits(uint64_t bits, int first) {
    static const uint32_t lane_bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return v_words_differ(v_load_words(lane_bits) & (uint32_t)(bits >> first), (vu){0});
}

void KERNEL(shade_rim)(const void *state, TileJob job, Tile *tile) {
    const Rim *rim = state;
    TileJob own = job;
    own.wanted &= blocks_in(rim->source.bounds, job.x, job.y);
    if (own.wanted)
        shade(&rim->source, own, tile);
    else
        fill_tile(tile, (PremulColor){0});
    uint32_t rows[TILE];
    find_rim(rim, job, rows);
    FOR_EACH_BLOCK(block, job.wanted) {
        uint64_t bits = 0;
        for (int y = 0; y < BLOCK; y++)
            bits |= (uint64_t)(rows[block_y(block) + y] >> block_x(block) & 255) << BLOCK * y;
        for (int i = 0; bits && i < BLOCK_PIXELS; i += LANES) {
            const vcolor top = block_color(tile, block, i);
            store_pixels(
                tile, block, i,
                color_select(lanes_of_bits(bits, i), color_over(top, color_of(rim->color)), top));
        }
        tile->varied |= (uint32_t)(bits != 0) << block;
    }
}

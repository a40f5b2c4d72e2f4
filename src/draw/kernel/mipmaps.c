#include "draw/kernel/mipmaps.h"

#include "picture/color/color_space.h"

#include <stdlib.h>
#include <string.h>

// A plain mean of 2×2 texels would let fine patterns through as coarse ones.
static const float TENT[] = {1, 3, 3, 1};

// Colours count by their alpha, so that hidden ones do not tint an edge. All sums are whole
// numbers that a float holds exactly.
static void halve_row(const Picture *large, int y, float *columns, uint32_t *to) {
    const int width = large->width;
    memset(columns, 0, (size_t)width * 4 * sizeof *columns);
    for (int i = 0; i < COUNT_OF(TENT); i++) {
        const uint32_t *row =
            picture_row(large, min_int(max_int(2 * y - 1 + i, 0), large->height - 1));
        for (int c = 0; c < 4; c++)
            for (int x = 0; x < width; x++)
                columns[c * width + x] += TENT[i] * (float)(int)(row[x] >> 24) *
                                          (c < 3 ? (float)(int)channel_of(row[x], c) : 1);
    }
    for (int x = 0; x < ceil_div(width, 2); x++) {
        float sums[4] = {0};
        for (int i = 0; i < COUNT_OF(TENT); i++)
            for (int c = 0; c < 4; c++)
                sums[c] +=
                    TENT[i] * columns[c * width + min_int(max_int(2 * x - 1 + i, 0), width - 1)];
        to[x] = (uint32_t)(sums[3] / 64 + 0.5f) << 24;
        for (int c = 0; sums[3] > 0 && c < 3; c++)
            to[x] |= (uint32_t)(sums[c] / sums[3] + 0.5f) << 8 * c;
    }
}

static bool add_level(Texture *texture, int width, int height, Arena *arena) {
    uint32_t *pixels = arena_alloc(arena, (size_t)width * (size_t)height, sizeof *pixels);
    if (pixels)
        texture->levels[texture->level_count++] = (Picture){width, height, pixels, (size_t)width};
    return pixels != NULL;
}

bool mipmaps_make_for_art(Texture *texture, Arena *arena) {
    float *columns = calloc((size_t)texture->levels[0].width * 4, sizeof *columns);
    bool is_made = columns != NULL;
    for (const Picture *large = texture->levels; is_made && (large->width > 1 || large->height > 1);
         large++) {
        is_made = add_level(texture, ceil_div(large->width, 2), ceil_div(large->height, 2), arena);
        for (int y = 0; is_made && y < large[1].height; y++)
            halve_row(large, y, columns, picture_row(&large[1], y));
    }
    free(columns);
    return is_made;
}

// Taps along one axis, each read between texels.
typedef struct Blurring {
    int reach;
    float weights[4];   // from the middle outwards
    float across, down; // from one tap to the next, in texels of the result
    bool is_linear;     // it blurs light

} Blurring;

bool mipmaps_add(Texture *texture, Arena *arena) {
    for (const Picture *large = texture->levels; large->width > 1 || large->height > 1; large++)
        if (!add_level(texture, max_int(large->width / 2, 1), max_int(large->height / 2, 1), arena))
            return false;
    return true;
}

static float value_of(uint32_t texel, int channel, bool is_linear) {
    const uint32_t level = channel_of(texel, channel);
    return is_linear && channel < 3 ? (float)(255 * light_of_level(level)) : (float)(int)level;
}

// `x` and `y` count from the first texel's centre.
static void add_between(const Picture *picture, bool is_linear, float x, float y, float weight,
                        float sums[4]) {
    x = (float)clamp((double)x, 0, picture->width - 1);
    y = (float)clamp((double)y, 0, picture->height - 1);
    const int left = (int)x, top = (int)y;
    const float right = x - (float)left, below = y - (float)top;
    for (int row = 0; row <= (below > 0); row++) {
        for (int column = 0; column <= (right > 0); column++) {
            const uint32_t texel = picture_row(picture, top + row)[left + column];
            const float share = weight * (column ? right : 1 - right) * (row ? below : 1 - below);
            for (int c = 0; c < 4; c++)
                sums[c] += share * value_of(texel, c, is_linear);
        }
    }
}

static uint32_t texel_of(const float sums[4], bool is_linear) {
    uint32_t texel = 0;
    for (int c = 0; c < 4; c++)
        texel |= (is_linear && c < 3 ? level_of_light((double)sums[c] / 255)
                                     : (uint32_t)min_int((int)(sums[c] + 0.5f), 255))
                 << 8 * c;
    return texel;
}

static void resample(const Picture *from, const Picture *to, Blurring blurring) {
    const float step_x = (float)from->width / (float)to->width,
                step_y = (float)from->height / (float)to->height;
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            float sums[4] = {0};
            for (int tap = -blurring.reach; tap <= blurring.reach; tap++)
                add_between(from, blurring.is_linear,
                            ((float)x + 0.5f + (float)tap * blurring.across) * step_x - 0.5f,
                            ((float)y + 0.5f + (float)tap * blurring.down) * step_y - 0.5f,
                            blurring.weights[max_int(tap, -tap)], sums);
            picture_row(to, y)[x] = texel_of(sums, blurring.is_linear);
        }
    }
}

void mipmaps_average(const Texture *texture) {
    for (int i = 1; i < texture->level_count; i++)
        resample(&texture->levels[i - 1], &texture->levels[i], (Blurring){.weights = {1}});
}

// As halve_row does with levels.
static uint32_t art_texel_of_light(const Picture *large, int x, int y) {
    float sums[4] = {0};
    for (int row = 0; row < COUNT_OF(TENT); row++) {
        const uint32_t *texels =
            picture_row(large, min_int(max_int(2 * y - 1 + row, 0), large->height - 1));
        for (int column = 0; column < COUNT_OF(TENT); column++) {
            const uint32_t texel =
                texels[min_int(max_int(2 * x - 1 + column, 0), large->width - 1)];
            for (int c = 0; c < 4; c++)
                sums[c] += TENT[row] * TENT[column] * (float)(int)(texel >> 24) *
                           (c < 3 ? value_of(texel, c, true) : 1);
        }
    }
    for (int c = 0; sums[3] > 0 && c < 3; c++)
        sums[c] /= sums[3];
    sums[3] /= 64;
    return texel_of(sums, true);
}

bool mipmaps_remake_of_light(Texture *texture, bool is_art, Arena *arena) {
    const int count = texture->level_count;
    for (texture->level_count = 1; texture->level_count < count;) {
        const Picture *small = &texture->levels[texture->level_count];
        if (!add_level(texture, small->width, small->height, arena))
            return false;
        if (!is_art)
            resample(small - 1, small, (Blurring){.weights = {1}, .is_linear = true});
        for (int y = 0; is_art && y < small->height; y++)
            for (int x = 0; x < small->width; x++)
                picture_row(small, y)[x] = art_texel_of_light(small - 1, x, y);
    }
    return true;
}

void mipmaps_halve(const Texture *texture) {
    for (const Picture *large = texture->levels; large + 1 < texture->levels + texture->level_count;
         large++) {
        const int right = large->width > 1;
        for (int y = 0; y < large[1].height; y++) {
            const uint32_t *above = picture_row(large, 2 * y),
                           *below = picture_row(large, 2 * y + (large->height > 1));
            for (int x = 0; x < large[1].width; x++, above += 2, below += 2) {
                uint32_t texel = 0;
                for (int c = 0; c < 4; c++)
                    texel |= (channel_of(above[0], c) + channel_of(above[right], c) +
                              channel_of(below[0], c) + channel_of(below[right], c) + 2) /
                                 4
                             << 8 * c;
                picture_row(&large[1], y)[x] = texel;
            }
        }
    }
}

// A Gaussian whose sigma is two taps.
enum { WIDE_REACH = 3 };
#define WIDE_WEIGHTS                                                                               \
    { 0.214607f, 0.189879f, 0.131514f, 0.071303f }

// Both are Gaussians whose sigma is one texel of the result.
void mipmaps_blur(const Texture *texture, bool is_linear, uint32_t *scratch) {
    const Blurring across = {WIDE_REACH, WIDE_WEIGHTS, .across = 0.5f, .is_linear = is_linear},
                   down = {2, {0.38774f, 0.24477f, 0.06136f}, .down = 1, .is_linear = is_linear};
    for (int i = 1; i < texture->level_count; i++) {
        Picture halfway = texture->levels[i];
        halfway.pixels = scratch;
        resample(&texture->levels[i - 1], &halfway, across);
        resample(&halfway, &texture->levels[i], down);
    }
}

// Godot reads texels in pairs, which it keeps whole within the picture. So beyond an edge, the last
// two come by turns. `index` counts from WIDE_REACH before the first.
static float paired_place(int index, int side, int larger_side) {
    const int texel = index - WIDE_REACH, second = (texel + 2 * WIDE_REACH) % 2,
              first = min_int(max_int(texel - second, 0), side - 2);
    return ((float)(first + second) + 0.5f) * (float)larger_side / (float)side - 0.5f;
}

// Four floats for each texel. The sums of the taps, which lie `step` floats apart.
static void blur_line(const float *from, size_t step, size_t count, float *to) {
    static const float weights[] = WIDE_WEIGHTS;
    for (size_t i = 0; i < count; i++) {
        to[i] = 0;
        for (int tap = 0; tap <= 2 * WIDE_REACH; tap++)
            to[i] += weights[abs(tap - WIDE_REACH)] * from[i + (size_t)tap * step];
    }
}

// `line` has room for a row and its margins, and `rows` for the level and its margins.
static void blur_level(const Picture *large, const Picture *small, bool is_linear, float *line,
                       float *rows) {
    const size_t width = 4 * (size_t)small->width;
    for (int y = 0; y < small->height + 2 * WIDE_REACH; y++) {
        memset(line, 0, (width + (size_t)4 * 2 * WIDE_REACH) * sizeof *line);
        for (int x = 0; x < small->width + 2 * WIDE_REACH; x++)
            add_between(large, is_linear, paired_place(x, small->width, large->width),
                        paired_place(y, small->height, large->height), 1, line + 4 * x);
        blur_line(line, 4, width, rows + (size_t)y * width);
    }
    for (int y = 0; y < small->height; y++) {
        blur_line(rows + (size_t)y * width, width, width, line);
        for (int x = 0; x < small->width; x++)
            picture_row(small, y)[x] = texel_of(line + 4 * x, is_linear);
    }
}

bool mipmaps_blur_evenly(const Texture *texture, bool is_linear) {
    const Picture *second = &texture->levels[1];
    const size_t width = 4 * (size_t)(second->width + 2 * WIDE_REACH);
    float *line = calloc(width * (size_t)(1 + second->height + 2 * WIDE_REACH), sizeof *line);
    const bool is_made = line != NULL;
    for (int i = 1; is_made && i < texture->level_count; i++)
        blur_level(&texture->levels[i - 1], &texture->levels[i], is_linear, line, line + width);
    free(line);
    return is_made;
}

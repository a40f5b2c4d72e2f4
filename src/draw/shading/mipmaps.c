#include "draw/shading/mipmaps.h"

// Taps along one axis, each read between texels.
typedef struct Blurring {
    int reach;
    float weights[4];   // from the middle outwards
    float across, down; // from one tap to the next, in texels of the result
} Blurring;

bool mipmaps_add(Texture *texture, Arena *arena) {
    for (Picture *large = texture->levels; large->width > 1 || large->height > 1; large++) {
        const int width = max_int(large->width / 2, 1), height = max_int(large->height / 2, 1);
        large[1] = (Picture){width, height, arena_alloc(arena, (size_t)width * (size_t)height, 4),
                             (size_t)width};
        if (!large[1].pixels)
            return false;
        texture->level_count++;
    }
    return true;
}

// `x` and `y` count from the first texel's centre.
static void add_between(const Picture *picture, float x, float y, float weight, float sums[4]) {
    x = (float)clamp((double)x, 0, picture->width - 1);
    y = (float)clamp((double)y, 0, picture->height - 1);
    const int left = (int)x, top = (int)y;
    const float right = x - (float)left, below = y - (float)top;
    for (int row = 0; row <= (below > 0); row++) {
        for (int column = 0; column <= (right > 0); column++) {
            const uint32_t texel = picture_row(picture, top + row)[left + column];
            const float share = weight * (column ? right : 1 - right) * (row ? below : 1 - below);
            for (int c = 0; c < 4; c++)
                sums[c] += share * (float)(int)channel_of(texel, c);
        }
    }
}

static void resample(const Picture *from, const Picture *to, Blurring blurring) {
    const float step_x = (float)from->width / (float)to->width,
                step_y = (float)from->height / (float)to->height;
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            float sums[4] = {0};
            for (int tap = -blurring.reach; tap <= blurring.reach; tap++)
                add_between(from, ((float)x + 0.5f + (float)tap * blurring.across) * step_x - 0.5f,
                            ((float)y + 0.5f + (float)tap * blurring.down) * step_y - 0.5f,
                            blurring.weights[max_int(tap, -tap)], sums);
            uint32_t texel = 0;
            for (int c = 0; c < 4; c++)
                texel |= (uint32_t)min_int((int)(sums[c] + 0.5f), 255) << 8 * c;
            picture_row(to, y)[x] = texel;
        }
    }
}

void mipmaps_average(const Texture *texture) {
    for (int i = 1; i < texture->level_count; i++)
        resample(&texture->levels[i - 1], &texture->levels[i], (Blurring){.weights = {1}});
}

// Both are Gaussians whose sigma is one texel of the result.
void mipmaps_blur(const Texture *texture, uint32_t *scratch) {
    static const Blurring across = {3,
                                    {0.214607f, 0.189879f, 0.131514f, 0.071303f},
                                    .across = 0.5f},
                          down = {2, {0.38774f, 0.24477f, 0.06136f}, .down = 1};
    for (int i = 1; i < texture->level_count; i++) {
        Picture halfway = texture->levels[i];
        halfway.pixels = scratch;
        resample(&texture->levels[i - 1], &halfway, across);
        resample(&halfway, &texture->levels[i], down);
    }
}

#include "image/assets.h"

#include "image/png_read.h"

#include <stdlib.h>
#include <string.h>

// Colours count by their alpha, so that hidden ones do not tint an edge.
static uint32_t mean_of_four(const uint32_t pixels[4]) {
    uint32_t alpha = 0, sums[3] = {0};
    for (int i = 0; i < 4; i++) {
        alpha += pixels[i] >> 24;
        for (int c = 0; c < 3; c++)
            sums[c] += channel_of(pixels[i], c) * (pixels[i] >> 24);
    }
    uint32_t mean = (alpha + 2) / 4 << 24;
    for (int c = 0; alpha > 0 && c < 3; c++)
        mean |= (sums[c] + alpha / 2) / alpha << 8 * c;
    return mean;
}

static bool add_smaller_levels(Texture *texture, arc_error *error) {
    for (Picture *large = texture->levels; large->width > 1 || large->height > 1; large++) {
        Picture *small = &texture->levels[texture->level_count++];
        if (!picture_create(small, ceil_div(large->width, 2), ceil_div(large->height, 2), error))
            return false;
        for (int y = 0; y < small->height; y++) {
            const uint32_t *upper = picture_row(large, 2 * y),
                           *lower = picture_row(large, min_int(2 * y + 1, large->height - 1));
            for (int x = 0; x < small->width; x++) {
                const int left = 2 * x, right = min_int(left + 1, large->width - 1);
                picture_row(small, y)[x] = mean_of_four(
                    (uint32_t[]){upper[left], upper[right], lower[left], lower[right]});
            }
        }
    }
    return true;
}

static void free_asset(Asset *asset) {
    for (int i = 0; i < asset->texture.level_count; i++)
        picture_free(&asset->texture.levels[i]);
    free(asset);
}

static const Texture *find_or_load(Assets *assets, const char *path, bool is_depth,
                                   arc_error *error) {
    Asset **link = &assets->first;
    for (; *link; link = &(*link)->next)
        if ((*link)->is_depth == is_depth && strcmp((*link)->path, path) == 0)
            return &(*link)->texture;
    const size_t path_size = strlen(path) + 1;
    Asset *asset = calloc(1, sizeof *asset + path_size);
    if (!asset) {
        fail_memory(error);
        return NULL;
    }
    memcpy(asset->path, path, path_size);
    asset->is_depth = is_depth;
    Texture *texture = &asset->texture;
    texture->level_count = 1;
    if (is_depth ? !png_read_levels(path, texture->levels, error)
                 : !png_read_rgba(path, MAX_IMAGE_PIXELS, texture->levels, error) ||
                       !add_smaller_levels(texture, error)) {
        free_asset(asset);
        return NULL;
    }
    *link = asset;
    return texture;
}

const Texture *assets_texture(Assets *assets, const char *path, arc_error *error) {
    return find_or_load(assets, path, false, error);
}

const DepthMap *assets_depth(Assets *assets, const char *path, arc_error *error) {
    const Texture *texture = find_or_load(assets, path, true, error);
    return texture ? texture->levels : NULL;
}

void assets_free(Assets *assets) {
    while (assets->first) {
        Asset *asset = assets->first;
        assets->first = asset->next;
        free_asset(asset);
    }
}

#include "image/assets.h"

#include "image/png_read.h"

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

static bool add_smaller_levels(Texture *texture, arc_error *error) {
    float *columns = calloc((size_t)texture->levels[0].width * 4, sizeof *columns);
    bool made = columns || fail_memory(error);
    for (Picture *large = texture->levels;
         columns && made && (large->width > 1 || large->height > 1); large++) {
        Picture *small = &texture->levels[texture->level_count++];
        made = picture_create(small, ceil_div(large->width, 2), ceil_div(large->height, 2), error);
        for (int y = 0; made && y < small->height; y++)
            halve_row(large, y, columns, picture_row(small, y));
    }
    free(columns);
    return made;
}

static void free_asset(Asset *asset) {
    for (int i = 0; i < asset->texture.level_count; i++)
        picture_free(&asset->texture.levels[i]);
    free(asset->warning);
    free(asset);
}

static bool decode(const char *path, bool is_depth, Asset *asset, arc_error *error) {
    Texture *texture = &asset->texture;
    texture->level_count = 1;
    if (is_depth)
        return png_read_levels(path, texture->levels, error);
    arc_error warning = {0};
    if (!png_read_rgba(path, MAX_IMAGE_PIXELS, texture->levels, &warning, error))
        return false;
    if (*warning.message) {
        asset->warning = malloc(sizeof warning);
        if (!asset->warning)
            return fail_memory(error);
        *asset->warning = warning;
    }
    return add_smaller_levels(texture, error);
}

static const Asset *load(Assets *assets, const char *path, bool is_depth, arc_error *error) {
    Asset *asset = calloc(1, sizeof *asset);
    if (!asset) {
        fail_memory(error);
        return NULL;
    }
    if (!decode(path, is_depth, asset, error)) {
        free_asset(asset);
        return NULL;
    }
    asset->next = assets->first;
    return assets->first = asset;
}

static const Texture *find_or_load(Assets *assets, const char *path, bool is_depth,
                                   arc_error *error) {
    Map *by_path = &assets->by_path[is_depth], *by_identity = &assets->by_identity[is_depth];
    const Asset *asset = map_get(by_path, path, strlen(path));
    if (asset)
        return &asset->texture;
    const Input input = input_now(path);
    // The time as well, since a deleted file's number is given out again.
    const struct {
        FileId id;
        double changed;
    } identity = {input.status.id, input.status.changed};
    asset = map_get(by_identity, &identity, sizeof identity);
    asset = asset ? asset : load(assets, path, is_depth, error);
    if (!asset || (assets->inputs && !inputs_add(assets->inputs, input, error)))
        return NULL;
    if (map_put(by_path, path, strlen(path), asset) &&
        map_put(by_identity, &identity, sizeof identity, asset))
        return &asset->texture;
    fail_memory(error);
    return NULL;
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
    for (int i = 0; i < COUNT_OF(assets->by_path); i++) {
        map_free(&assets->by_path[i]);
        map_free(&assets->by_identity[i]);
    }
}

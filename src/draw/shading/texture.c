#include "draw/shading/texture.h"

#include "picture/png/read.h"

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

static void free_texture(void *content) {
    Texture *texture = content;
    for (int i = 0; texture && i < texture->level_count; i++)
        picture_free(&texture->levels[i]);
    free(texture);
}

static Texture *new_texture(arc_error *error) {
    Texture *texture = calloc(1, sizeof *texture);
    if (texture)
        texture->level_count = 1;
    else
        fail_memory(error);
    return texture;
}

static void *load_picture(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    Texture *texture = new_texture(error);
    if (texture && png_read_art(path, texture->levels, warning, error) &&
        add_smaller_levels(texture, error))
        return texture;
    free_texture(texture);
    return NULL;
}

Texture *texture_of(const Picture *picture, arc_error *error) {
    Texture *texture = new_texture(error);
    if (texture && picture_create(texture->levels, picture->width, picture->height, error)) {
        picture_copy(texture->levels, picture);
        if (add_smaller_levels(texture, error))
            return texture;
    }
    free_texture(texture);
    return NULL;
}

static void *load_depth(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Texture *texture = new_texture(error);
    if (texture && png_read_levels(path, texture->levels, error))
        return texture;
    free_texture(texture);
    return NULL;
}

const AssetType PICTURE_ASSET = {"picture", "icon.png", load_picture, .free = free_texture};
const AssetType DEPTH_ASSET = {"picture", "depth.png", load_depth, .free = free_texture};

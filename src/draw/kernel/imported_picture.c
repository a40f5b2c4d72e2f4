#include "draw/kernel/imported_picture.h"

#include "draw/kernel/mipmaps.h"
#include "godot/project.h"
#include "picture/read.h"
#include "picture/svg/svg.h"

#include <stdlib.h>
#include <string.h>

enum { FIX_RADIUS = 4, FIX_BELOW_ALPHA = 20 };
#define COLOR_BITS 0xffffffU

static double setting(const ImportSettings *settings, const char *key, double usual) {
    return variant_number(import_setting(settings, key), usual);
}

static bool is_faint(uint32_t texel) {
    return channel_of(texel, 3) < FIX_BELOW_ALPHA;
}

// For each column, a bit for each row within reach whose texel is not faint; the lowest is the top.
typedef uint16_t ColumnBits;
enum { REACH_ROWS = 2 * FIX_RADIUS + 1 };

// The colour of the nearest texel that is not faint; of equals, the first in reading order.
static uint32_t nearest_color(const Picture *picture, const ColumnBits *columns, int x, int y) {
    uint32_t color = picture_row(picture, y)[x];
    int least = INT32_MAX;
    for (int across = -FIX_RADIUS; across <= FIX_RADIUS; across++) {
        for (unsigned bits = columns[x + across]; bits; bits &= bits - 1) {
            const int row = __builtin_ctz(bits), down = row - FIX_RADIUS,
                      rank = (down * down + across * across) * REACH_ROWS + row;
            if (rank < least) {
                least = rank;
                color = picture_row(picture, y + down)[x + across];
            }
        }
    }
    return color & COLOR_BITS;
}

// So that filtering brings no dark fringe. Most faint texels are far from any other kind.
static bool fix_alpha_border(const Picture *picture) {
    ColumnBits *padded = calloc((size_t)picture->width + REACH_ROWS, sizeof *padded);
    if (!padded)
        return false;
    ColumnBits *columns = padded + FIX_RADIUS;
    for (int y = -FIX_RADIUS; y < picture->height; y++) {
        const bool has_ahead = y + FIX_RADIUS < picture->height;
        const uint32_t *ahead = picture_row(picture, has_ahead ? y + FIX_RADIUS : 0);
        for (int x = 0; x < picture->width; x++)
            columns[x] = (ColumnBits)(columns[x] >> 1 | (has_ahead & !is_faint(ahead[x]))
                                                            << (REACH_ROWS - 1));
        uint32_t *row = picture_row(picture, max_int(y, 0));
        for (int x = -FIX_RADIUS, last_in_reach = -1; y >= 0 && x < picture->width; x++) {
            last_in_reach = columns[x + FIX_RADIUS] ? x + 2 * FIX_RADIUS : last_in_reach;
            if (x >= 0 && x <= last_in_reach && is_faint(row[x]))
                row[x] = (row[x] & ~COLOR_BITS) | nearest_color(picture, columns, x, y);
        }
    }
    free(padded);
    return true;
}

// A source is a channel, then each of them inverted, then nothing, 0 and 255.
static uint32_t remapped(uint32_t texel, const int sources[4]) {
    enum { INVERTED = 4, UNUSED = 8, ONE = 10 };
    uint32_t result = 0;
    for (int c = 0; c < 4; c++) {
        const int source = sources[c];
        const uint32_t level = channel_of(texel, source % 4);
        result |= (source < INVERTED                               ? level
                   : source < UNUSED                               ? 255 - level
                   : source == ONE || (source == UNUSED && c == 3) ? 255
                                                                   : 0)
                  << 8 * c;
    }
    return result;
}

static uint32_t premultiplied_as_godot(uint32_t texel) {
    uint32_t result = texel & ~COLOR_BITS;
    for (int c = 0; c < 3; c++)
        result |= (channel_of(texel, c) * channel_of(texel, 3) + 255) >> 8 << 8 * c;
    return result;
}

// False when out of memory.
static bool process(const ImportSettings *settings, const Picture *picture) {
    static const char *const keys[] = {"process/channel_remap/red", "process/channel_remap/green",
                                       "process/channel_remap/blue", "process/channel_remap/alpha"};
    uint32_t *const end = picture_row(picture, picture->height);
    int sources[4];
    bool remaps = false;
    for (int c = 0; c < 4; c++) {
        sources[c] = (int)clamp(setting(settings, keys[c], c), 0, UINT8_MAX);
        remaps |= sources[c] != c;
    }
    for (uint32_t *texel = picture->pixels; remaps && texel < end; texel++)
        *texel = remapped(*texel, sources);
    if (setting(settings, "process/fix_alpha_border", true) != 0 && !fix_alpha_border(picture))
        return false;
    const bool premultiplies = setting(settings, "process/premult_alpha", false) != 0;
    const uint32_t inverted = setting(settings, "process/invert_color", false) != 0 ? COLOR_BITS
                              : setting(settings, "process/normal_map_invert_y", false) != 0
                                  ? 0xff00U
                                  : 0;
    for (uint32_t *texel = picture->pixels; (premultiplies || inverted) && texel < end; texel++)
        *texel = (premultiplies ? premultiplied_as_godot(*texel) : *texel) ^ inverted;
    return true;
}

static const char *difference_of(const ImportSettings *settings, const Picture *picture) {
    enum { LOSSY = 1, VRAM_COMPRESSED, VRAM_UNCOMPRESSED, BASIS_UNIVERSAL };
    const double mode = setting(settings, "compress/mode", 0),
                 limit = setting(settings, "process/size_limit", 0);
    if (strcmp(settings->importer, "texture") != 0 && strcmp(settings->importer, "svg") != 0)
        return "Godot imports it as something other than a Texture2D";
    if (mode == LOSSY || mode == VRAM_COMPRESSED || mode == BASIS_UNIVERSAL)
        return "Godot compresses it with loss (compress/mode)";
    if (limit > 0 && max_int(picture->width, picture->height) > limit)
        return "Godot shrinks it (process/size_limit)";
    return setting(settings, "saturation", 1) != 1 ||
                   !variant_is_empty(import_setting(settings, "color_map"))
               ? "Godot changes its colours (saturation, color_map)"
               : NULL;
}

static TextureView *read_unprocessed(Assets *assets, const char *path,
                                     const ImportSettings *settings, arc_error *error) {
    const double scale = setting(settings, "svg/scale", setting(settings, "base_scale", 1));
    const Svg *svg = NULL;
    const Texture *plain = NULL;
    if (is_svg_name(path) ? !(svg = assets_get(assets, &GODOT_SVG_ASSET, path, error))
                          : !(plain = assets_get(assets, &SAMPLER_TEXTURE, path, error)))
        return NULL;
    TextureView *view = texture_view_new(plain ? plain->levels : &(Picture){0}, path, error);
    if (!view)
        return NULL;
    if (svg ? svg_rasterize(svg, vec2_scale(svg->size, scale), &view->own, error)
            : texture_view_copy_first_level(view, error)) {
        view->texture.levels[0] = view->own;
        return view;
    }
    texture_view_free(view);
    return NULL;
}

static TextureView *import(Assets *assets, const char *path, bool needs_levels, arc_error *error) {
    ImportSettings settings;
    TextureView *view = import_settings_read(assets, path, "texture", &settings, error)
                            ? read_unprocessed(assets, path, &settings, error)
                            : NULL;
    if (!view)
        return NULL;
    view->difference = difference_of(&settings, &view->own);
    // The second is Godot 3's name.
    needs_levels |=
        setting(&settings, "mipmaps/generate", setting(&settings, "flags/mipmaps", false)) != 0;
    if (process(&settings, &view->own) &&
        (!needs_levels || mipmaps_add(&view->texture, &view->arena))) {
        mipmaps_halve(&view->texture);
        return view;
    }
    texture_view_free(view);
    fail_memory(error);
    return NULL;
}

static void *load_imported(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)warning;
    return import(assets, path, false, error);
}

static void *load_with_levels(Assets *assets, const char *path, arc_error *warning,
                              arc_error *error) {
    (void)warning;
    return import(assets, path, true, error);
}

const AssetType IMPORTED_TEXTURE = {"picture", "icon.png", load_imported, texture_view_free,
                                    .holds_paths = true};
const AssetType IMPORTED_TEXTURE_WITH_LEVELS = {"picture", "icon.png", load_with_levels,
                                                texture_view_free, .holds_paths = true};

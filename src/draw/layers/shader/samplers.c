#include "draw/layers/shader/samplers.h"

#include "draw/kernel/gradient.h"
#include "draw/kernel/imported_picture.h"
#include "draw/kernel/mipmaps.h"
#include "draw/kernel/plain_textures.h"
#include "draw/kernel/sampler.h"
#include "godot/project.h"
#include "unity/project.h"

#include <stdlib.h>
#include <string.h>

// As wide as Godot's gradients, and with a texel for each level of noise.
enum { GRADIENT_SIDE = 256 };

typedef enum GradientShape { GRADIENT_RIGHT, GRADIENT_DOWN, GRADIENT_RADIAL } GradientShape;

#define BY_HINT " By default as the uniform's hint says, and else "

static const Field FIELDS[] = {
    {FIELD(SamplerValue, image, ASSET, "A PNG, JPEG, WebP or SVG."), .asset = &SAMPLER_TEXTURE},
    {FIELD(SamplerValue, noise, OBJECT, "Noise in place of a picture."), .table = &NOISE_TABLE,
     .flags = OPTIONAL, .excludes = "image"},
    {FIELD(SamplerValue, gradient, LIST,
           "Colours in place of a picture, or for the levels of the noise."),
     .table = &STOP_TABLE, RANGE(1, 256), .excludes = "image"},
    {FIELD(SamplerValue, shape, CHOICE, "The way a gradient without noise runs."),
     CHOICES("right", "down", "radial")},
    {FIELD(SamplerValue, filter, CHOICE, "Between texels." BY_HINT "`linear`."),
     CHOICES("linear", "nearest"), .flags = OPTIONAL},
    {FIELD(SamplerValue, repeat, CHOICE,
           "Whether it comes round again beyond 0 and 1." BY_HINT "only noise does."),
     BOOLEAN, .flags = OPTIONAL},
    {FIELD(SamplerValue, mipmaps, CHOICE, "Whether it has smaller levels." BY_HINT "not."), BOOLEAN,
     .flags = OPTIONAL},
};
const FieldTable SAMPLER_TABLE = {
    TABLE("sampler", SamplerValue, FIELDS, "A texture for a shader. A bare path will do."),
    .has_shorthand = true};

static bool has_mipmaps(const SamplerValue *value, Hints hints) {
    return value && value->mipmaps >= 0 ? value->mipmaps : hints.has_mipmaps;
}

// Its memory is taken when it is first asked for, and whoever first holds the lock fills it.
typedef struct NoiseTexture {
    Texture texture;
    Lock lock;
    bool is_filled;
} NoiseTexture;

static NoiseTexture *new_noise(const Noise *noise, bool has_levels, Arena *arena) {
    const int side = (int)noise->size;
    NoiseTexture *made = arena_alloc(arena, 1, sizeof *made);
    uint32_t *texels = arena_alloc(arena, (size_t)side * (size_t)side, sizeof *texels);
    if (!made || !texels)
        return NULL;
    made->texture = (Texture){{{side, side, texels, (size_t)side}}, .level_count = 1};
    return !has_levels || mipmaps_add(&made->texture, arena) ? made : NULL;
}

// All copies, variants and scenes share equal noise. A program may try new seeds without end, so
// past a limit it lies in the clip's `arena`, and goes with that.
static NoiseTexture *find_noise(const Noise *noise, bool has_levels, GeneratedAssets *shared,
                                Arena *arena) {
    const double key[] = {noise->seed, noise->cells,   noise->octaves,
                          noise->size, noise->pattern, has_levels};
    os_lock(&shared->lock);
    NoiseTexture *made = map_get(&shared->by_key, key, sizeof key);
    if (!made && shared->arena.total >= MAX_SHARED_NOISE_BYTES)
        made = new_noise(noise, has_levels, arena);
    else if (!made && (made = new_noise(noise, has_levels, &shared->arena)) &&
             !map_put(&shared->by_key, key, sizeof key, made))
        made = NULL;
    os_unlock(&shared->lock);
    return made;
}

bool sampler_import(SamplerValue *value, Assets *assets, arc_error *error) {
    const char *path = ((const TextureView *)value->image)->path;
    if (!project_folder_of(path, &(Path){0}))
        return true;
    const Texture *imported = assets_get(
        assets, value->mipmaps == true ? &IMPORTED_TEXTURE_WITH_LEVELS : &IMPORTED_TEXTURE, path,
        error);
    value->image = (Texture *)imported;
    value->is_imported = true;
    return imported != NULL;
}

bool sampler_follow_meta(SamplerValue *value, Hints hints, Assets *assets, arc_error *error) {
    const char *path = ((const TextureView *)value->image)->path;
    TextureSettings settings;
    if (!unity_texture_settings(assets, path, &settings, error))
        return false;
    value->is_data = settings.is_data;
    if (!settings.are_given)
        return true;
    value->mipmaps = value->mipmaps < 0 ? settings.has_mipmaps : value->mipmaps;
    if (hints.has_state)
        return true;
    if (settings.wraps_oddly && value->repeat < 0) {
        fail(error, ARC_BAD_INPUT, NULL,
             "arclight does not draw a texture that mirrors or wraps only one way, as %.200s.meta "
             "asks",
             path);
        return hint(error, "change its Wrap Mode, or give the sampler a \"repeat\"");
    }
    value->filter = value->filter < 0 && settings.is_nearest ? FILTER_NEAREST : value->filter;
    value->repeat = value->repeat < 0 ? settings.repeats : value->repeat;
    return true;
}

bool sampler_settle(SamplerValue *value, Hints hints, Assets *assets, Arena *arena) {
    if (value->image)
        return value->is_imported || !has_mipmaps(value, hints) ||
               sampler_texture_add_levels(value->image);
    if (!is_given(value->noise.seed))
        return true;
    NoiseTexture *noise =
        find_noise(&value->noise, has_mipmaps(value, hints), &assets->made, arena);
    if (!noise)
        return false;
    os_lock(&noise->lock);
    if (!noise->is_filled && (noise->is_filled = noise_fill(&value->noise, noise->texture.levels)))
        mipmaps_average(&noise->texture);
    value->made = noise->is_filled ? &noise->texture : NULL;
    os_unlock(&noise->lock);
    return value->made != NULL;
}

static uint32_t gradient_texel(const List *gradient, double at) {
    const Stop *stops = LIST_ITEMS(gradient, Stop);
    Color color = stops[0].color;
    double from = stop_place(gradient, 0);
    for (int i = 1; i < gradient->count && at > from; i++) {
        const double to = max_double(stop_place(gradient, i), from);
        const double t = at >= to ? 1 : (at - from) / (to - from);
        const Color next = stops[i].color;
        color = (Color){color.r + (next.r - color.r) * t, color.g + (next.g - color.g) * t,
                        color.b + (next.b - color.b) * t, color.a + (next.a - color.a) * t};
        from = to;
    }
    return (uint32_t)(color.r * 255 + 0.5) | (uint32_t)(color.g * 255 + 0.5) << 8 |
           (uint32_t)(color.b * 255 + 0.5) << 16 | (uint32_t)(color.a * 255 + 0.5) << 24;
}

static const Texture *paint_ramp(const SamplerValue *value, Hints hints, const uint32_t *ramp,
                                 Arena *arena) {
    const Picture *noise = value->made ? value->made->levels : NULL;
    const int width = noise                           ? noise->width
                      : value->shape == GRADIENT_DOWN ? 1
                                                      : GRADIENT_SIDE,
              height = noise                            ? noise->height
                       : value->shape == GRADIENT_RIGHT ? 1
                                                        : GRADIENT_SIDE;
    Texture *texture = arena_alloc(arena, 1, sizeof *texture);
    uint32_t *texels = arena_alloc(arena, (size_t)width * (size_t)height, sizeof *texels);
    if (!texture || !texels)
        return NULL;
    const double middle = (GRADIENT_SIDE - 1) / 2.0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            texels[y * width + x] =
                ramp[noise ? (int)channel_of(picture_row(noise, y)[x], 0)
                     : value->shape == GRADIENT_RADIAL
                         ? (int)min_double(2 * hypot2d(x - middle, y - middle) + 0.5,
                                           GRADIENT_SIDE - 1)
                         : x + y];
    *texture = (Texture){{{width, height, texels, (size_t)width}}, .level_count = 1};
    if (!has_mipmaps(value, hints))
        return texture;
    if (!mipmaps_add(texture, arena))
        return NULL;
    mipmaps_average(texture);
    return texture;
}

// Its colours can be animated, so it is made for each frame. Noise is large, so copies share that.
static const Texture *paint_gradient(const SamplerValue *value, Hints hints,
                                     const LayerContext *context) {
    struct {
        Address noise; // which also tells whether it has levels
        uint32_t ramp[GRADIENT_SIDE];
    } key = {.noise = address_of(value->made)};
    for (int i = 0; i < GRADIENT_SIDE; i++)
        key.ramp[i] = gradient_texel(&value->gradient, (double)i / (GRADIENT_SIDE - 1));
    if (!value->made)
        return paint_ramp(value, hints, key.ramp, context->arena);
    RendererCache *cache = context->renderer_cache;
    const Texture *texture = map_get(&cache->map, &key, sizeof key);
    if (texture)
        return texture;
    texture = paint_ramp(value, hints, key.ramp, &cache->arena);
    return texture && map_put(&cache->map, &key, sizeof key, texture) ? texture : NULL;
}

// Noise and normals are numbers, and no colours.
static bool holds_colors(const SamplerValue *value, Hints hints, Conventions conventions) {
    if (conventions.decodes_by_hint)
        return hints.is_color || hints.takes_image || hints.default_texture == DEFAULT_SCREEN;
    if (value && sampler_is_set(value))
        return !value->is_data && (value->image || value->gradient.count > 0);
    return hints.default_texture != DEFAULT_FLAT_NORMAL;
}

bool sampler_bind(const SamplerValue *value, Hints hints, Conventions conventions,
                  const LayerContext *context, Binding *binding) {
    const Texture *texture = !value ? NULL : value->image ? value->image : value->made;
    if (value && value->gradient.count > 0 && !(texture = paint_gradient(value, hints, context)))
        return false;
    texture = texture || hints.default_texture != DEFAULT_SCREEN ? texture : context->screen;
    const bool decodes = context->is_linear && holds_colors(value, hints, conventions);
    if (decodes && value && texture && texture == value->image && !value->is_imported &&
        has_mipmaps(value, hints))
        texture = with_levels_of_light(texture, false, context);
    *binding = (Binding){
        texture ? texture->levels
                : plain_texture(hints.default_texture, conventions.plain_texture_side)->levels,
        texture && has_mipmaps(value, hints) ? texture->level_count : 1,
        value && value->filter >= 0 ? value->filter == FILTER_NEAREST : hints.is_nearest,
        .repeats =
            value && value->repeat >= 0 ? value->repeat : hints.repeats || (value && value->made),
        .can_change =
            (value && value->gradient.count > 0) || (texture && texture == context->screen),
        .decode_table = decodes ? light_by_level() : NULL};
    return true;
}

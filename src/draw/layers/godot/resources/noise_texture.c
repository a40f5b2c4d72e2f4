// NoiseTexture2D, and its FastNoiseLite.
#include "base/progress.h"
#include "draw/layers/godot/resources/fast_noise.h"
#include "draw/layers/godot/resources/made_texture.h"
#include "draw/layers/godot/resources/ramps.h"

#include <stdlib.h>

typedef struct NoiseResource {
    Object object;
    NoiseSettings settings;
    Variant offset;
} NoiseResource;

#define SETTING(name, member, type) NAMED(name, NoiseResource, settings.member, type)
#define OCTAVES .initial = {5}, .choices = MAX_NOISE_OCTAVES + 1

static const Property NOISE_PROPERTIES[] = {
    {SETTING("noise_type", kind, INTEGER), .initial = {NOISE_SMOOTH_SIMPLEX},
     .choices = NOISE_KINDS},
    {SETTING("seed", seed, NUMBER)},
    {SETTING("frequency", octaves.frequency, NUMBER), .initial = {0.01}},
    {PROPERTY(NoiseResource, offset, VARIANT)},
    {SETTING("fractal_type", octaves.fractal, INTEGER), .initial = {FRACTAL_SUM},
     .choices = FRACTALS},
    {SETTING("fractal_octaves", octaves.count, INTEGER), OCTAVES},
    {SETTING("fractal_lacunarity", octaves.lacunarity, NUMBER), .initial = {2}},
    {SETTING("fractal_gain", octaves.gain, NUMBER), .initial = {0.5}},
    {SETTING("fractal_weighted_strength", weighted_strength, NUMBER)},
    {SETTING("fractal_ping_pong_strength", ping_pong_strength, NUMBER), .initial = {2}},
    {SETTING("cellular_distance_function", metric, INTEGER), .choices = CELL_METRICS},
    {SETTING("cellular_jitter", jitter, NUMBER), .initial = {1}},
    {SETTING("cellular_return_type", cell_result, INTEGER), .initial = {CELL_NEAREST},
     .choices = CELL_RESULTS},
    {SETTING("domain_warp_enabled", warps, BOOL)},
    {SETTING("domain_warp_type", warp_kind, INTEGER), .choices = WARP_KINDS},
    {SETTING("domain_warp_amplitude", warp_amplitude, NUMBER), .initial = {30}},
    {SETTING("domain_warp_frequency", warp_octaves.frequency, NUMBER), .initial = {0.05}},
    {SETTING("domain_warp_fractal_type", warp_octaves.fractal, INTEGER),
     .initial = {WARP_PROGRESSIVE}, .choices = WARP_FRACTALS},
    {SETTING("domain_warp_fractal_octaves", warp_octaves.count, INTEGER), OCTAVES},
    {SETTING("domain_warp_fractal_lacunarity", warp_octaves.lacunarity, NUMBER), .initial = {6}},
    {SETTING("domain_warp_fractal_gain", warp_octaves.gain, NUMBER), .initial = {0.5}},
};
const GodotClass FAST_NOISE_CLASS = {CLASS("FastNoiseLite", RESOURCE_CLASS, NoiseResource),
                                     PROPERTIES(NOISE_PROPERTIES)};

// It has no gaps, so that its bytes can be a key.
typedef struct NoiseImage {
    NoiseSettings noise;
    double seamless_blend_skirt, bump_strength;
    int invert, normalize, seamless, as_normal_map;
} NoiseImage;

typedef struct NoiseTexture {
    MadeTexture made;
    Object *noise, *color_ramp;
    int generate_mipmaps;
    NoiseImage image;
} NoiseTexture;

// The noise's levels, in a picture that is larger by the skirt.
typedef struct Levels {
    float *values;
    int width, height;
    size_t stride;
} Levels;

static bool fill_levels(const NoiseImage *image, const Levels *levels) {
    static NoiseRow *const kernels[] = KERNEL_TABLE(noise_row);
    NoiseVectors vectors;
    noise_vectors_make(&vectors);
    float least = HUGE_VALF, most = -HUGE_VALF;
    for (int y = 0; y < levels->height; y++) {
        float *row = levels->values + (size_t)y * levels->stride;
        if (progress_is_cancelled())
            return false;
        kernels[isa_best()](&image->noise, &vectors, y, levels->width, row);
        for (int x = 0; x < levels->width; x++) {
            least = row[x] < least ? row[x] : least;
            most = row[x] > most ? row[x] : most;
        }
    }
    least = image->normalize ? least : -1;
    most = image->normalize ? most : 1;
    for (float *value = levels->values;
         value < levels->values + (size_t)levels->height * levels->stride; value++) {
        const int level =
            most > least ? (int)clamp((double)((*value - least) / (most - least) * 255), 0, 255)
                         : 0;
        *value = (float)(image->invert ? 255 - level : level);
    }
    return true;
}

// For a seamless picture, the halves change places, and the skirt fades out over the join.
typedef struct Seam {
    int near, far; // places in the levels
    int weight;    // of the second, in 255ths; or -1
} Seam;

static Seam seam_at(int place, int size, int skirt) {
    const int past = place - size / 2;
    if (skirt == 0 || past < 0 || past >= skirt)
        return (Seam){skirt == 0 ? place : (place + size / 2) % size, 0, -1};
    const double t = clamp(((double)past / skirt - 0.1) / 0.8, 0, 1);
    return (Seam){(place + size / 2) % size, (place + size / 2) % (size + skirt),
                  (int)(255 * (1 - t * t * (3 - 2 * t)))};
}

static int faded(int below, int above, int weight) {
    return ((weight + 1) * above + (256 - weight) * below) >> 8;
}

static int level_in_row(const Levels *levels, Seam x, int y) {
    const float *row = levels->values + (size_t)y * levels->stride;
    return x.weight < 0 ? (int)row[x.near] : faded((int)row[x.near], (int)row[x.far], x.weight);
}

// From the differences of red to the right and downwards.
static void turn_into_normals(const Picture *texels, double strength, float *heights) {
    const int width = texels->width, height = texels->height;
    for (int i = 0; i < width * height; i++)
        heights[i] = (float)channel_of(texels->pixels[i], 0) / 255;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float here = heights[y * width + x];
            const Vec3 normal = vec_unit(
                (Vec3){(double)(here - heights[y * width + (x + 1) % width]) * strength,
                       (double)(heights[(y + 1) % height * width + x] - here) * strength, 1},
                (Vec3){0, 0, 1});
            picture_row(texels, y)[x] = (uint32_t)(127.5 * (1 + normal.x)) |
                                        (uint32_t)(127.5 * (1 + normal.y)) << 8 |
                                        (uint32_t)(127.5 * (1 + normal.z)) << 16 | 0xff000000U;
        }
    }
}

// The table has a texel for each level.
// NOLINTNEXTLINE(readability-non-const-parameter): a Recipe chooses them
static bool fill_noise(const Recipe *recipe, const Picture *texels, uint32_t *floats) {
    (void)floats;
    const NoiseImage *image = recipe->settings;
    const float share = (float)image->seamless_blend_skirt;
    const int across = image->seamless ? max_int((int)((float)texels->width * share), 1) : 0,
              down = image->seamless ? max_int((int)((float)texels->height * share), 1) : 0;
    Levels levels = {NULL, texels->width + across, texels->height + down,
                     (size_t)ceil_div(texels->width + across, NOISE_AT_ONCE) * NOISE_AT_ONCE};
    levels.values = calloc(levels.stride * (size_t)levels.height, sizeof *levels.values);
    const bool is_filled = levels.values && fill_levels(image, &levels);
    for (int y = 0; is_filled && y < texels->height; y++) {
        const Seam rows = seam_at(y, texels->height, down);
        for (int x = 0; x < texels->width; x++) {
            const Seam columns = seam_at(x, texels->width, across);
            const int near = level_in_row(&levels, columns, rows.near);
            picture_row(texels, y)[x] =
                ((const uint32_t *)
                     recipe->table)[rows.weight < 0
                                        ? near
                                        : faded(near, level_in_row(&levels, columns, rows.far),
                                                rows.weight)];
        }
    }
    if (is_filled && image->as_normal_map)
        turn_into_normals(texels, image->bump_strength, levels.values);
    free(levels.values);
    return is_filled;
}

static const Texture *make_noise(Stage *stage, const MadeTexture *resource) {
    const NoiseTexture *own = (const NoiseTexture *)resource;
    NoiseImage image = own->image;
    if (!own->noise)
        stage_refuse(stage, &resource->object, "this NoiseTexture2D has no noise");
    if (image.seamless && !(image.seamless_blend_skirt >= 0 && image.seamless_blend_skirt <= 0.5))
        stage_refuse(stage, &resource->object,
                     "arclight does not draw a seamless_blend_skirt over 0.5");
    if (!stage_can_use(stage, own->noise, ON_PIXELS) || stage->refusal)
        return NULL;
    const NoiseResource *noise = (const NoiseResource *)own->noise;
    const double *offset = NULL;
    image.noise = noise->settings;
    if (variant_numbers(&noise->offset, &offset) >= 2) {
        image.noise.x = offset[0];
        image.noise.y = offset[1];
    }
    const ColorRamp ramp = color_ramp_of(stage, own->color_ramp);
    uint32_t colors[256];
    for (uint32_t level = 0; level < COUNT_OF(colors); level++) {
        const Color color = color_ramp_at(&ramp, level / 255.0);
        const double channels[] = {color.r, color.g, color.b, color.a};
        colors[level] = own->color_ramp ? 0 : level * 0x010101U | 0xff000000U;
        for (int c = 0; own->color_ramp && c < 4; c++)
            colors[level] |= (uint32_t)(clamp(channels[c], 0, 1) * 255 + 1e-6) << 8 * c;
    }
    return texture_from(stage, &(Recipe){resource, &image, colors, sizeof image, sizeof colors,
                                         .has_levels = own->generate_mipmaps, fill_noise});
}

#define OF_IMAGE(member, type) NAMED(#member, NoiseTexture, image.member, type)

static const Property TEXTURE_PROPERTIES[] = {
    {PROPERTY(MadeTexture, width, INTEGER), .initial = {512}},
    {PROPERTY(MadeTexture, height, INTEGER), .initial = {512}},
    {PROPERTY(NoiseTexture, noise, RESOURCE), .of = &FAST_NOISE_CLASS},
    {PROPERTY(NoiseTexture, color_ramp, RESOURCE), .of = &GRADIENT_CLASS},
    {PROPERTY(NoiseTexture, generate_mipmaps, BOOL), .initial = {true}},
    {OF_IMAGE(invert, BOOL)},
    {OF_IMAGE(normalize, BOOL), .initial = {true}},
    {OF_IMAGE(seamless, BOOL)},
    {OF_IMAGE(seamless_blend_skirt, NUMBER), .initial = {0.1}},
    {OF_IMAGE(as_normal_map, BOOL)},
    {OF_IMAGE(bump_strength, NUMBER), .initial = {8}},
    {UNDRAWN("in_3d_space", ON_PIXELS)},
};
const MadeTextureClass NOISE_TEXTURE_CLASS = {
    {CLASS("NoiseTexture2D", MADE_TEXTURE_CLASS, NoiseTexture), PROPERTIES(TEXTURE_PROPERTIES)},
    make_noise};

#include "draw/render/recolor.h"

#include "draw/layers/pixel_art/palette_file.h"

Shading tinting_shading(Tinting *tinting, Shading source, const Layer *layer, bool is_linear) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_tinted);
    const LayerType *type = layer_type(layer->type);
    const Color a = color_in_space(layer->tint, is_linear),
                b = type->modulation ? color_in_space(type->modulation(layer), is_linear)
                                     : (Color){1, 1, 1, 1};
    *tinting = (Tinting){
        source, {(float)(a.r * b.r), (float)(a.g * b.g), (float)(a.b * b.b)}, (float)(a.a * b.a)};
    return (Shading){kernels, tinting, source.bounds, .inspector = source.inspector};
}

static void add_swatch(Quantising *quantising, Color color) {
    const PremulColor own = premul_of(color, quantising->is_linear);
    const float channels[] = {own.r, own.g, own.b, own.a};
    for (int c = 0; c < 4; c++)
        quantising->colors[c][quantising->count] = channels[c];
    quantising->swatches[quantising->count++] =
        (Swatch){{(float)color.r, (float)color.g, (float)color.b}};
}

Shading quantising_shading(Quantising *quantising, Shading source, const PaletteEffect *palette,
                           bool is_linear) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_quantised);
    const PaletteFile *file = palette->colors.file;
    const Color *colors = file ? file->colors : LIST_ITEMS(&palette->colors.list, Color);
    const double cut =
        clamp(palette->alpha_cut, (double)FAINTEST_ALPHA, 1 - (double)FAINTEST_ALPHA);
    quantising->source = source;
    quantising->dither = (float)palette->dither;
    quantising->alpha_cut = (float)cut;
    quantising->alpha_span = (float)(palette->alpha_dither * 2 * min_double(cut, 1 - cut));
    quantising->is_linear = is_linear;
    quantising->count = 0;
    for (int i = 0; i < (file ? file->count : palette->colors.list.count); i++)
        if (colors[i].a > 0)
            add_swatch(quantising, colors[i]);
    return quantising->count > 0 ? (Shading){kernels, quantising, .bounds = source.bounds}
                                 : (Shading){0};
}

#include "draw/layers/image/image.h"

#include "draw/kernel/picture_asset.h"
#include "draw/layers/image/sharp_svg.h"

typedef struct Image {
    Layer layer;
    const Texture *image;
    Color color;
    SliceInsets slice;
    int filter, slice_mode;
} Image;

static const Field FIELDS[] = {
    {FIELD(Image, image, ASSET,
           "A PNG, JPEG, WebP or SVG, stretched over `rect`. An SVG is sharp at any size."),
     .asset = &ART_TEXTURE, .flags = REQUIRED},
    FILTER_FIELD(Image),
    {FIELD(Image, color, COLOR, "Multiplies the picture."), RGBA(0xffffffffU),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Image, slice, VEC4,
           "Nine-slice: the left, top, right and bottom borders that keep their size, in whole "
           "pixels of the picture."),
     NON_NEGATIVE, .flags = OPTIONAL | SPLAT},
    {FIELD(Image, slice_mode, CHOICE,
           "How the sides and the middle fill `rect`. `tile_fit` stretches the tiles a little, so "
           "that none is cut."),
     CHOICES("stretch", "tile", "tile_fit")},
};

static bool is_sliced(const Image *image) {
    return is_given(image->slice.left) || image->slice_mode != SLICE_STRETCH;
}

static bool prepare_pixels(const Image *image, const LayerContext *context, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sliced);
    const bool has_borders = is_given(image->slice.left);
    if (!is_sliced(image))
        return fill_prepare(image->color, image->image, image->filter, context, shading);
    SlicedState *state = arena_alloc(context->arena, 1, sizeof *state);
    if (!state)
        return false;
    *state =
        (SlicedState){{placement_of(context), .color = premul_of(image->color, context->is_linear)},
                      slices_make(image->image, has_borders ? image->slice : (SliceInsets){0},
                                  (SliceMode)image->slice_mode, image->filter, context)};
    *shading = (Shading){kernels, state, .bounds = rect_bounds(context, 0)};
    return true;
}

// An SVG is drawn anew for the size that it shows at, and then goes on as any picture.
static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    Image image = *(const Image *)layer;
    if (!image.image->svg || image.filter == FILTER_NEAREST)
        return prepare_pixels(&image, context, shading);
    LayerContext own = *context;
    double fineness = 1;
    image.image = is_sliced(&image) ? svg_finer(image.image, &own, &fineness)
                                    : svg_in_output(image.image->svg, &own);
    const SliceInsets slice = image.slice;
    image.slice = (SliceInsets){slice.left * fineness, slice.top * fineness, slice.right * fineness,
                                slice.bottom * fineness};
    return image.image && prepare_pixels(&image, &own, shading);
}

static bool check_borders(const Animated *layer, const Timeline *timeline, Layer *stored,
                          Layer *scratch, Arena *arena, arc_error *error) {
    (void)arena;
    (void)stored;
    animated_at(layer, timeline_moment(timeline, 0), scratch);
    const Image *image = (const Image *)scratch;
    const SliceInsets slice = image->slice;
    const Picture *picture = image->image->levels;
    if (!is_given(slice.left) ||
        (slice.left + slice.right <= picture->width && slice.top + slice.bottom <= picture->height))
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "the borders of \"slice\" overlap in a picture of %d×%d",
         picture->width, picture->height);
    return hint(error,
                "give the width of each border, as [left, top, right, bottom], and not its place");
}

const LayerType IMAGE_LAYER = {
    .table = {TABLE("image", Image, FIELDS, "A picture: a frame, an icon or a needle."),
              .base = &LAYER_TABLE},
    .prepare = prepare,
    .settle = check_borders,
};

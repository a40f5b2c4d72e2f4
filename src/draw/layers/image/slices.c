#include "draw/layers/image/slices.h"

// A slice has no smaller levels to take, since those would mix it with its neighbours.
enum { MAX_SLICE_TAPS = 64 };

// The picture and the rect, along one local axis.
typedef struct Cut {
    Vec2 axis;
    double half, texels;
    double before, after; // the borders
} Cut;

// `count` texels from `first` on, shown `times` over from one local coordinate to another.
static SamplerAxis map_texels(const Cut *cut, double first, double count, double times, double from,
                              double to, int filter, const LayerContext *context) {
    const double density = count * times / max_double(to - from, 1e-4 * context->pixel);
    SamplerAxis axis = sampler_axis(context, cut->axis, density, filter, MAX_SLICE_TAPS);
    axis.at_origin = (float)(first - 0.5 - from * density);
    axis.first = (float)first;
    axis.last = (float)(first + count - 1);
    return axis;
}

static void cut_axis(Cut cut, SliceMode mode, int filter, const LayerContext *context,
                     Slice *slices) {
    const float endless = 1e30f;
    const double before = min_double(floor(cut.before + 0.5), cut.texels),
                 after = min_double(floor(cut.after + 0.5), cut.texels - before);
    // In a rect that is too small for them, the borders shrink alike.
    const double shrink = min_double(2 * cut.half / max_double(before + after, 1), 1);
    const double from = before * shrink - cut.half, to = cut.half - after * shrink;
    // Borders that meet leave the middle the texel after the join.
    const double first = min_double(before, cut.texels - 1),
                 count = max_double(cut.texels - before - after, 1);
    const double fitting = (to - from) / count;
    const double times = mode == SLICE_STRETCH ? 1
                         : mode == SLICE_TILE  ? fitting
                                               : max_double(floor(fitting + 0.5), 1);
    slices[0] =
        (Slice){map_texels(&cut, 0, max_double(before, 1), 1, -cut.half, from, filter, context),
                before > 0 ? (float)from : -endless};
    slices[1] = (Slice){map_texels(&cut, first, count, times, from, to, filter, context),
                        after > 0 ? (float)to : endless};
    slices[2] = (Slice){map_texels(&cut, cut.texels - max_double(after, 1), max_double(after, 1), 1,
                                   to, cut.half, filter, context),
                        endless};
    slices[1].texels.repeats = mode != SLICE_STRETCH;
}

Slices slices_make(const Texture *texture, SliceInsets borders, SliceMode mode, int filter,
                   const LayerContext *context) {
    Slices slices = {texture->levels[0], .decode_table = decode_table_for(context)};
    cut_axis((Cut){{1, 0}, context->half.x, slices.picture.width, borders.left, borders.right},
             mode, filter, context, slices.columns);
    cut_axis((Cut){{0, 1}, context->half.y, slices.picture.height, borders.top, borders.bottom},
             mode, filter, context, slices.rows);
    return slices;
}

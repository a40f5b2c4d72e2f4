#include "draw/layers/gauges/crowding.h"

#define SLIVER 1.5f // output pixels: a little more than the diagonal of one

// An output pixel is an ellipse in the gauge's plane. These are its diameters.
typedef struct Footprint {
    float shortest, longest;
} Footprint;

static Footprint footprint_of(const BandsState *gauge) {
    const Slope x = gauge->x, y = gauge->y;
    const double turned = hypot2d((double)(x.x + y.y), (double)(x.y - y.x)),
                 mirrored = hypot2d((double)(x.x - y.y), (double)(x.y + y.x));
    return (Footprint){(float)(fabs(turned - mirrored) / 2), (float)((turned + mirrored) / 2)};
}

// A gap that is meant to be one pixel wide is no narrower than this, whatever the rounding.
static float whole_pixel(Footprint pixel) {
    return 0.99f * pixel.longest;
}

// Pixels in one unit along the band, at `inset` from its inner side.
static float min_stretch(const BandsState *gauge, const Band *band, float inset) {
    return gauge->is_curved ? fmaxf(band->radius - band->half_thickness + inset, 0) : 1;
}

// A stretch leaves bare square ends as good as ever, unless it slants them.
static bool is_distorted_by_stretch(const BandsState *gauge, const Band *band, Footprint pixel) {
    const float max_ratio = 1.5f, max_cosine = 0.01f;
    if (gauge->outline > 0 || band->segment.corner > 0)
        return true;
    if (gauge->is_curved)
        return pixel.longest > max_ratio * pixel.shortest;
    const float dot = gauge->x.x * gauge->y.x + gauge->x.y * gauge->y.y;
    return fabsf(dot) * gauge->per_along * gauge->per_across > max_cosine;
}

// Circles below this radius turn within a few output pixels: an ellipse with half axes a > b
// does so on a radius of b² / a.
static float sharp_radius(Footprint pixel) {
    const float min_turn = 3;
    return min_turn * pixel.longest * pixel.longest / pixel.shortest;
}

// Of a ring's hole, or of a whole pie.
static float smallest_circle(const BandsState *gauge, const Band *band) {
    return band->radius > 0 ? fmaxf(band->radius - band->half_thickness - gauge->outline, 0)
                            : band->half_thickness;
}

// A ring meets the pixels at every angle, and a bar at just one.
static float sliver_width(const BandsState *gauge, Footprint pixel) {
    return gauge->is_curved ? SLIVER * pixel.longest : fabsf(gauge->x.x) + fabsf(gauge->x.y);
}

static bool has_sliver(const BandsState *gauge, const Band *band, const SpanList *stretches,
                       Footprint pixel) {
    // Half way across the band, where a pie's `radius` is 0.
    const float stretch = gauge->is_curved ? fmaxf(band->radius, band->half_thickness / 2) : 1;
    const float width = sliver_width(gauge, pixel);
    for (const Span *span = stretches->spans; span < stretches->spans + stretches->count; span++)
        if (!span->is_endless &&
            fminf(span->back_depth, span->front_depth) * stretch - band->segment.gap / 2 < width)
            return true;
    return false;
}

// Bare square segments are exact at any size. Corners and outlines need room.
static bool has_crowded_corners(const BandsState *gauge, const Band *band, Footprint pixel) {
    const Span *segment = &band->segment;
    if (segment->corner == 0 && gauge->outline == 0)
        return false;
    const float stretch = min_stretch(gauge, band, segment->corner);
    const float gap = fminf(segment->gap, 2 * (segment->inset * stretch + segment->push));
    const float length = 2 * segment->half * stretch - segment->gap;
    if (segment->corner == 0)
        return band->is_dense && segment->gap < pixel.longest;
    return gap < whole_pixel(pixel) || length < SLIVER * pixel.longest;
}

static Crowding crowding_of(const BandsState *gauge, const Band *band, Footprint pixel) {
    const float sharp = gauge->is_stretched && is_distorted_by_stretch(gauge, band, pixel)
                            ? sharp_radius(pixel)
                            : 0;
    const bool has_segments = band->last_segment > 0;
    return (Crowding){
        .sharp_radius = sharp,
        .sliver_width = sliver_width(gauge, pixel),
        .at_sides = gauge->is_curved && smallest_circle(gauge, band) < sharp,
        .at_slivers = has_segments && (has_sliver(gauge, band, &band->track, pixel) ||
                                       has_sliver(gauge, band, &band->filled, pixel) ||
                                       has_sliver(gauge, band, &band->kept, pixel)),
        .at_ends = has_segments && gauge->is_curved && band->segment.gap < whole_pixel(pixel),
        .at_corners = has_segments && has_crowded_corners(gauge, band, pixel),
        .at_centre = has_segments && min_stretch(gauge, band, 0) == 0 &&
                     band->segment.gap < SLIVER * pixel.longest,
    };
}

void find_crowding(BandsState *gauge) {
    const Footprint pixel = footprint_of(gauge);
    for (Band *band = gauge->bands; band < gauge->bands + gauge->band_count; band++) {
        const float min_pitch = 2 * band->segment.half * min_stretch(gauge, band, 0);
        band->is_dense = band->last_segment > 0 && min_pitch < pixel.longest;
        band->crowding = crowding_of(gauge, band, pixel);
        band->gaps_widen = gauge->is_curved && band->crowding.at_corners &&
                           band->segment.corner > 0 && band->segment.gap > 0;
    }
}

bool is_crowded(const BandsState *gauge) {
    for (const Band *band = gauge->bands; band < gauge->bands + gauge->band_count; band++)
        if (band->crowding.sharp_radius > 0 || band->crowding.at_slivers ||
            band->crowding.at_ends || band->crowding.at_corners || band->crowding.at_centre)
            return true;
    return false;
}

// What a lone edge may be off by anyway: its ramp is exact only if it runs along the pixels.
float crowding_tolerance(const BandsState *gauge) {
    const float rounding = 3 / 255.0f, at_45_degrees = 12 / 255.0f, upright = 1e-6f;
    const Slope x = gauge->x, y = gauge->y;
    const bool is_upright =
        fabsf(x.x * x.y) + fabsf(y.x * y.y) < upright * fabsf(x.x * y.y - x.y * y.x);
    return is_upright && !gauge->is_curved && gauge->bands[0].segment.corner == 0 ? rounding
                                                                                  : at_45_degrees;
}

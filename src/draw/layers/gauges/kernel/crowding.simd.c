// Shades a gauge, then looks again at its crowded pixels, each enlarged to a block.
#include "draw/layers/gauges/kernel/bands_cover.h"

// The fewest pixels in one unit of `along` anywhere within `reach`.
INLINE vf stretch_within(const BandsState *gauge, GaugePoint point, float reach) {
    return gauge->is_curved ? v_max(point.stretch - reach, 0.0f) : point.stretch;
}

// Whether a corner of the span, or the outline around it, may be within `reach`.
INLINE vmask is_near_corner(const BandsState *gauge, const Span *span, GaugePoint point,
                            Cover sides, Offset offset, float reach) {
    const float chord = reach + gauge->outline + span->gap / 2, arc = PI_F / 2 * chord; // at most
    const vf stretch = stretch_within(gauge, point, reach);
    return v_gt(sides.distance, -span->corner - reach) &
           v_lt((offset.size - span->half) * stretch, arc) &
           v_lt((span->half - span->inset - offset.size) * stretch, arc);
}

// Whether the end of a span at `place` is within `reach`, with another edge close beside it.
INLINE vmask is_near_sliver(const BandsState *gauge, const Band *band, GaugePoint point,
                            float place, float depth, float reach) {
    const float width = band->crowding.sliver_width;
    const vf stretch = stretch_within(gauge, point, reach);
    const vmask is_near = v_lt(offset_from(place, point).size * stretch, width + reach);
    if (band->crowding.at_ends)
        return is_near;
    return is_near & v_lt(depth * stretch - band->segment.gap / 2, width);
}

INLINE vmask crowded_ends(const BandsState *gauge, const Band *band, const SpanList *stretches,
                          GaugePoint point, Cover sides, float reach) {
    vmask crowded = {0};
    for (const Span *span = stretches->spans; span < stretches->spans + stretches->count; span++) {
        if (span->is_endless)
            break;
        if (span->corner < band->crowding.sharp_radius)
            crowded |=
                is_near_corner(gauge, span, point, sides, offset_from(span->middle, point), reach);
        if (band->crowding.at_slivers || band->crowding.at_ends)
            crowded |= is_near_sliver(gauge, band, point, span->middle - span->half,
                                      span->back_depth, reach) |
                       is_near_sliver(gauge, band, point, span->middle + span->half,
                                      span->front_depth, reach);
    }
    return crowded;
}

INLINE vmask crowded_in_band(const BandsState *gauge, const Band *band, GaugePoint point,
                             float reach) {
    const Crowding *crowding = &band->crowding;
    const Cover sides = sides_of(gauge, band, point);
    vmask crowded = crowded_ends(gauge, band, &band->track, point, sides, reach) |
                    crowded_ends(gauge, band, &band->filled, point, sides, reach) |
                    crowded_ends(gauge, band, &band->kept, point, sides, reach);
    if (crowding->at_centre)
        crowded |= v_lt(point.radius, band->segment.gap + 2 * reach);
    if (crowding->at_sides)
        crowded |= v_gt(sides.distance, -reach);
    if (crowding->at_corners ||
        (band->last_segment > 0 && band->segment.corner < crowding->sharp_radius))
        crowded |=
            is_near_corner(gauge, &band->segment, point, sides, segment_offset(band, point), reach);
    crowded &= v_lt(sides.distance, gauge->outline + reach);
    if (!v_any(crowded))
        return crowded;
    Cover next = no_cover();
    Cover track = spans_cover(gauge, band, &band->track, point, sides);
    if (band->last_segment > 0)
        track = segments_cover(gauge, band, point, sides, track, &next);
    const Cover filled =
        cover_intersection(track, spans_cover(gauge, band, &band->filled, point, sides));
    const Cover kept =
        cover_intersection(filled, spans_cover(gauge, band, &band->kept, point, sides));
    return crowded & v_lt(edge_distance(gauge, track, filled, kept), reach);
}

// The lanes that are within `reach` of a crowded edge.
NOINLINE uint32_t crowded_lanes(const BandsState *gauge, vpoint p, float reach) {
    const GaugePoint point = turn_point(gauge, place_point(gauge, p, ANY_GAUGE));
    vmask crowded = {0};
    for (const Band *band = gauge->bands; band < gauge->bands + gauge->band_count; band++)
        crowded |= crowded_in_band(gauge, band, point, reach);
    return v_lanes(crowded);
}

// Sums by columns first, in an order that is the same for any number of lanes.
static float block_mean(const Tile *tile, int block, int channel) {
    if (!(tile->varied >> block & 1))
        return tile->flat[channel][block];
    float columns[BLOCK] = {0}, sum = 0;
    for (int y = 0; y < BLOCK; y++)
        for (int x = 0; x < BLOCK; x++)
            columns[x] += tile->pixels[block][channel][y * BLOCK + x];
    for (int x = 0; x < BLOCK; x++)
        sum += columns[x];
    return sum / BLOCK_PIXELS;
}

// The pixel of a block that becomes block `part` when the square at x, y is enlarged to a tile.
static int pixel_of(int x, int y, int part) {
    return (y + part / TILE_ACROSS) * BLOCK + x + part % TILE_ACROSS;
}

// Corrects the `crowded` pixels of a block that are in its square of 4×4 at x, y.
static void correct_square(const BandsState *gauge, TileJob job, int block, uint64_t crowded, int x,
                           int y, Tile *tile) {
    TileJob square = {.x = (job.x + block_x(block) + x) * BLOCK,
                      .y = (job.y + block_y(block) + y) * BLOCK};
    for (int part = 0; part < TILE_BLOCKS; part++)
        square.wanted |= (uint32_t)(crowded >> pixel_of(x, y, part) & 1) << part;
    if (!square.wanted)
        return;
    Tile enlarged;
    KERNEL(shade_bands)(gauge->enlarged, square, &enlarged);
    FOR_EACH_BLOCK(part, square.wanted) {
        const int pixel = pixel_of(x, y, part);
        float mean[4];
        bool is_wrong = false;
        for (int c = 0; c < 4; c++) {
            mean[c] = block_mean(&enlarged, part, c);
            is_wrong |= fabsf(mean[c] - tile->pixels[block][c][pixel]) > gauge->tolerance;
        }
        for (int c = 0; is_wrong && c < 4; c++)
            tile->pixels[block][c][pixel] = mean[c];
    }
}

uint32_t KERNEL(crowded_blocks)(const BandsState *gauge, TileJob job) {
    uint32_t blocks = job.exhaustive ? ALL_BLOCKS : 0;
    for (int i = 0; gauge->enlarged && i < TILE_BLOCKS; i += LANES)
        blocks |= crowded_lanes(gauge, block_centres(&gauge->place, job, i), gauge->block_reach)
                  << i;
    return blocks;
}

void KERNEL(shade_crowded_bands)(const void *state, TileJob job, Tile *tile) {
    const BandsState *gauge = state;
    KERNEL(shade_bands)(gauge, job, tile);
    const uint32_t blocks = tile->varied ? KERNEL(crowded_blocks)(gauge, job) : 0;
    FOR_EACH_BLOCK(block, blocks & tile->varied) {
        uint64_t crowded = 0;
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            crowded |= (uint64_t)crowded_lanes(gauge, pixel_centres(&gauge->place, job, block, i),
                                               gauge->block_reach / BLOCK)
                       << i;
        for (int y = 0; y < BLOCK; y += TILE_ACROSS)
            for (int x = 0; x < BLOCK; x += TILE_ACROSS)
                correct_square(gauge, job, block, crowded, x, y, tile);
    }
}

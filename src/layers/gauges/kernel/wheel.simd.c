#include "layers/gauges/wheel_state.h"

#include "layers/fan_kernel.h"

// A pixel is never taken as thinner than this, in widths of the edge or of its other side:
// the differences in mean_edge would lose their digits.
#define THINNEST 0.02f

INLINE vf point_edge(WheelEdge edge, vf q) {
    const vf t = v_saturate((q - edge.middle) * edge.steepness + 0.5f);
    return t * t * (3.0f - 2.0f * t);
}

INLINE vf smoothstep_integrated_twice(vf x) {
    const vf t = v_saturate(x), beyond = v_max(x - 1.0f, 0.0f), t2 = t * t;
    return t2 * t2 * (0.25f - 0.1f * t) + beyond * (0.5f + 0.5f * beyond);
}

// The mean of an edge over a pixel, across which q rises by `wide` one way and `narrow` the
// other. It is worked out on the side where it is small, so that it ends at exactly 0 and 1.
INLINE vf mean_edge(WheelEdge edge, vf q, vf wide, vf narrow) {
    const vf z = (q - edge.middle) * edge.steepness, x = 0.5f - v_abs(z);
    const vf a = v_max(wide * (0.5f * edge.steepness), THINNEST);
    const vf b = v_max(narrow * (0.5f * edge.steepness), v_max(a * THINNEST, THINNEST));
    const vf far = x + a, near = x - a;
    vf tail = V(0.0f);
    if (v_any(v_gt(far + b, 0.0f)))
        tail = ((smoothstep_integrated_twice(far + b) - smoothstep_integrated_twice(far - b)) -
                (smoothstep_integrated_twice(near + b) - smoothstep_integrated_twice(near - b))) /
               (4.0f * a * b);
    return v_select(v_gt(z, 0.0f), 1.0f - tail, tail);
}

INLINE vmask edge_within(WheelEdge edge, vf q, vf reach) {
    return v_lt(v_abs(q - edge.middle), reach + (0.5f + 2 * THINNEST) / edge.steepness);
}

INLINE vf donut_mask(const WheelState *wheel, vpoint p, vmask *varies) {
    const vf u = slope_at(wheel->u, p), v = slope_at(wheel->v, p);
    const vf q = u * u + v * v;
    const vf rise_x = 2.0f * v_abs(u * wheel->u.x + v * wheel->v.x),
             rise_y = 2.0f * v_abs(u * wheel->u.y + v * wheel->v.y);
    if (varies) { // over a block, q dips below its tangent plane by almost nothing and rises above
                  // it by `bulge`
        const float bulge = 0.5f * BLOCK * BLOCK * wheel->curve;
        const vf middle = q + 0.5f * bulge,
                 reach = (0.5f * BLOCK + THINNEST) * (rise_x + rise_y) + 0.55f * bulge;
        *varies |=
            edge_within(wheel->outer, middle, reach) | edge_within(wheel->inner, middle, reach);
        return v_step(v_gt(q, wheel->inner.middle) & v_lt(q, wheel->outer.middle));
    }
    if (!wheel->place.antialias)
        return (1.0f - point_edge(wheel->outer, q)) * point_edge(wheel->inner, q);
    // At the centre q has no slope, but its curve still spreads it.
    const vf mean = q + wheel->curve / 12,
             wide = v_max(v_max(rise_x, rise_y), 0.18f * wheel->curve),
             narrow = v_min(rise_x, rise_y);
    return v_saturate(mean_edge(wheel->inner, mean, wide, narrow) -
                      mean_edge(wheel->outer, mean, wide, narrow));
}

// The shares of a pixel that lie before `amount` and before `target`, and inside the rect.
typedef struct Sector {
    vf filled, kept, in_rect;
} Sector;

INLINE Sector sector_at(const WheelState *wheel, vpoint p, vmask *varies) {
    const Side start = side_of(&wheel->start, p, varies);
    const vf filled = wedge_cover(&wheel->start, start, &wheel->amount, p, varies);
    return (Sector){filled,
                    v_min(wedge_cover(&wheel->start, start, &wheel->target, p, varies), filled),
                    wheel->meets_rect ? rect_cover(&wheel->place, p, varies) : V(1.0f)};
}

INLINE vcolor wheel_color(const WheelState *wheel, Sector sector, vf mask) {
    mask = v_min(mask, sector.in_rect);
    return color_add(
        color_add(color_scale(color_of(wheel->color), sector.kept * mask),
                  color_scale(color_of(wheel->target_color), (sector.filled - sector.kept) * mask)),
        color_scale(color_of(wheel->track_color), (1.0f - sector.filled) * mask));
}

// Most blocks on a rim are crossed by no ray, and keep the sector of their centre.
void KERNEL(shade_wheel)(const void *state, TileJob job, Tile *tile) {
    const WheelState copy = *(const WheelState *)state,
                     *wheel = &copy; // stores to the tile cannot alias it
    float filled[TILE_BLOCKS], kept[TILE_BLOCKS], in_rect[TILE_BLOCKS];
    uint32_t on_rim = 0, drawn = 0, crossed = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vpoint p = block_centres(&wheel->place, job, i);
        vmask mask_varies = {0}, sector_varies = {0};
        const vf mask = donut_mask(wheel, p, &mask_varies);
        const Sector sector = sector_at(wheel, p, &sector_varies);
        store_flats(tile, i, wheel_color(wheel, sector, mask));
        v_store(filled + i, sector.filled);
        v_store(kept + i, sector.kept);
        v_store(in_rect + i, sector.in_rect);
        on_rim |= v_lanes(mask_varies) << i;
        drawn |= v_lanes(v_gt(mask, 0.0f)) << i;
        crossed |= v_lanes(sector_varies) << i;
    }
    keep_wanted(job, on_rim | (crossed & drawn), tile);
    crossed |= job.exhaustive ? ALL_BLOCKS : 0;
    FOR_EACH_BLOCK(block, tile->varied & ~crossed) {
        const Sector sector = {V(filled[block]), V(kept[block]), V(in_rect[block])};
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(
                tile, block, i,
                wheel_color(wheel, sector,
                            donut_mask(wheel, pixel_centres(&wheel->place, job, block, i), NULL)));
    }
    FOR_EACH_BLOCK(block, tile->varied & crossed) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
            const vpoint p = pixel_centres(&wheel->place, job, block, i);
            const vf mask = donut_mask(wheel, p, NULL);
            store_pixels(
                tile, block, i,
                wheel_color(wheel,
                            v_any(v_gt(mask, 0.0f)) ? sector_at(wheel, p, NULL) : (Sector){0},
                            mask));
        }
    }
}

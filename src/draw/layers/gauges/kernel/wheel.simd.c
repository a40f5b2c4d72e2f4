#include "draw/layers/gauges/wheel_state.h"

#include "draw/kernel/fan_kernel.h"

// A pixel is never taken as thinner than this, in widths of the edge or of its other side:
// the differences in mean_edge would lose their digits.
#define THINNEST 0.02f

INLINE vf point_edge(WheelEdge edge, vf q) {
    const vf t = v_saturate((q - edge.middle) * edge.steepness + 0.5f);
    return t * t * (3.0f - 2.0f * t);
}

// For x up to 1.
INLINE vf smoothstep_integrated_twice(vf x) {
    const vf t = v_max(x, 0.0f), t2 = t * t;
    return t2 * t2 * (0.25f - 0.1f * t);
}

// For any x.
INLINE vf edge_integrated_twice(vf x) {
    const vf beyond = v_max(x - 1.0f, 0.0f);
    return smoothstep_integrated_twice(v_min(x, 1.0f)) + beyond * (0.5f + 0.5f * beyond);
}

// q at a point, and how steeply it rises or falls there along each axis.
typedef struct Height {
    vf q, rise_x, rise_y;
} Height;

// `is_upright` is a constant. Without the products with 0, all rows share what depends on x.
INLINE Height height_at(const WheelState *wheel, vpoint p, bool is_upright) {
    const vf u = is_upright ? p.x * wheel->u.x : slope_at(wheel->u, p),
             v = is_upright ? p.y * wheel->v.y : slope_at(wheel->v, p);
    return (Height){u * u + v * v,
                    2.0f * v_abs(is_upright ? u * wheel->u.x : u * wheel->u.x + v * wheel->v.x),
                    2.0f * v_abs(is_upright ? v * wheel->v.y : u * wheel->u.y + v * wheel->v.y)};
}

// Pixels on an edge, in its widths: their centres, and half of their longer and shorter sides.
typedef struct Crossing {
    vf z, a, b;
} Crossing;

INLINE Crossing crossing_of(const WheelState *wheel, WheelEdge edge, Height height) {
    // At the centre q has no slope, but its curve still spreads it.
    const vf mean = height.q + wheel->curve / 12,
             wide = v_max(v_max(height.rise_x, height.rise_y), 0.18f * wheel->curve),
             narrow = v_min(height.rise_x, height.rise_y);
    const vf a = v_max(wide * (0.5f * edge.steepness), THINNEST);
    return (Crossing){(mean - edge.middle) * edge.steepness, a,
                      v_max(narrow * (0.5f * edge.steepness), v_max(a * THINNEST, THINNEST))};
}

// The mean of an edge over a pixel. It is worked out on the side where it is small, so that it ends
// at exactly 0 and 1.
INLINE vf mean_edge(vf z, vf a, vf b) {
    const vf x = 0.5f - v_abs(z), far = x + a, near = x - a;
    vf tail = V(0.0f);
    if (v_any(v_gt(far + b, 0.0f)))
        tail = ((edge_integrated_twice(far + b) - edge_integrated_twice(far - b)) -
                (smoothstep_integrated_twice(near + b) - smoothstep_integrated_twice(near - b))) /
               (4.0f * a * b);
    return v_select(v_gt(z, 0.0f), 1.0f - tail, tail);
}

// In two steps, since short chains of arithmetic overlap better.
INLINE void average_edge(const WheelState *wheel, WheelEdge edge, TileJob job, int block,
                         bool is_upright, vf *restrict past) {
    vf z[BLOCK_VECTORS], a[BLOCK_VECTORS], b[BLOCK_VECTORS];
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const Crossing crossing = crossing_of(
            wheel, edge,
            height_at(wheel, pixel_centres(&wheel->place, job, block, i * LANES), is_upright));
        z[i] = crossing.z;
        a[i] = crossing.a;
        b[i] = crossing.b;
    }
    for (int i = 0; i < BLOCK_VECTORS; i++)
        past[i] = mean_edge(z[i], a[i], b[i]);
}

// The blocks that an edge may cross, and those whose centres lie past it.
typedef struct EdgeBlocks {
    uint32_t crossed, past;
} EdgeBlocks;

// The share of each pixel of a block that lies past an edge.
INLINE void shade_edge(const WheelState *wheel, WheelEdge edge, EdgeBlocks blocks, TileJob job,
                       int block, vf *restrict past) {
    if (!(blocks.crossed >> block & 1) && !job.exhaustive)
        for (int i = 0; i < BLOCK_VECTORS; i++)
            past[i] = V((float)(blocks.past >> block & 1));
    else if (!wheel->place.antialias)
        for (int i = 0; i < BLOCK_VECTORS; i++)
            past[i] = point_edge(
                edge,
                height_at(wheel, pixel_centres(&wheel->place, job, block, i * LANES), false).q);
    else if (wheel->u.y == 0 && wheel->v.x == 0)
        average_edge(wheel, edge, job, block, true, past);
    else
        average_edge(wheel, edge, job, block, false, past);
}

INLINE vf donut_mask(const WheelState *wheel, vf past_inner, vf past_outer) {
    return wheel->place.antialias ? v_saturate(past_inner - past_outer)
                                  : (1.0f - past_outer) * past_inner;
}

// Over a block, q dips below its tangent plane by almost nothing and rises above it by `bulge`.
INLINE void find_edge(const WheelState *wheel, WheelEdge edge, Height centres, int first,
                      EdgeBlocks *blocks) {
    const float bulge = 0.5f * BLOCK * BLOCK * wheel->curve;
    const vf middle = centres.q + 0.5f * bulge,
             reach = (0.5f * BLOCK + THINNEST) * (centres.rise_x + centres.rise_y) + 0.55f * bulge;
    blocks->crossed |=
        v_lanes(v_lt(v_abs(middle - edge.middle), reach + (0.5f + 2 * THINNEST) / edge.steepness))
        << first;
    blocks->past |= v_lanes(v_gt(centres.q, edge.middle)) << first;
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

// What the centres of a tile's blocks tell.
typedef struct WheelBlocks {
    EdgeBlocks inner, outer;
    uint32_t drawn, on_ray;                            // or on the rect's edge
    float color[4][TILE_BLOCKS], in_rect[TILE_BLOCKS]; // of their sectors
} WheelBlocks;

INLINE void shade_centres(const WheelState *wheel, TileJob job, int i, WheelBlocks *classes,
                          Tile *tile) {
    const vpoint p = block_centres(&wheel->place, job, i);
    const Height height = height_at(wheel, p, false);
    find_edge(wheel, wheel->inner, height, i, &classes->inner);
    find_edge(wheel, wheel->outer, height, i, &classes->outer);
    const vmask is_drawn =
        v_gt(height.q, wheel->inner.middle) & v_lt(height.q, wheel->outer.middle);
    classes->drawn |= v_lanes(is_drawn) << i;
    if (!((classes->drawn | classes->inner.crossed | classes->outer.crossed) >> i)) {
        store_flats(tile, i, color_of((PremulColor){0}));
        return;
    }
    vmask varies = {0};
    const Sector sector = sector_at(wheel, p, &varies);
    classes->on_ray |= v_lanes(varies) << i;
    const vcolor color = wheel_color(wheel, (Sector){sector.filled, sector.kept, V(1.0f)}, V(1.0f));
    store_flats(tile, i, color_scale(color, v_min(v_step(is_drawn), sector.in_rect)));
    v_store(classes->color[0] + i, color.r);
    v_store(classes->color[1] + i, color.g);
    v_store(classes->color[2] + i, color.b);
    v_store(classes->color[3] + i, color.a);
    v_store(classes->in_rect + i, sector.in_rect);
}

void KERNEL(shade_wheel)(const void *restrict state, TileJob job, Tile *restrict tile) {
    const WheelState *wheel = state;
    WheelBlocks classes;
    classes.inner = classes.outer = (EdgeBlocks){0};
    classes.drawn = classes.on_ray = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        shade_centres(wheel, job, i, &classes, tile);
    keep_wanted(job,
                classes.inner.crossed | classes.outer.crossed | (classes.on_ray & classes.drawn),
                tile);
    FOR_EACH_BLOCK(block, tile->varied) {
        vf inner[BLOCK_VECTORS], outer[BLOCK_VECTORS];
        shade_edge(wheel, wheel->inner, classes.inner, job, block, inner);
        shade_edge(wheel, wheel->outer, classes.outer, job, block, outer);
        if (classes.on_ray >> block & 1 || job.exhaustive) {
            for (int i = 0; i < BLOCK_VECTORS; i++) {
                const vpoint p = pixel_centres(&wheel->place, job, block, i * LANES);
                const vf mask = donut_mask(wheel, inner[i], outer[i]);
                store_pixels(
                    tile, block, i * LANES,
                    wheel_color(wheel,
                                v_any(v_gt(mask, 0.0f)) ? sector_at(wheel, p, NULL) : (Sector){0},
                                mask));
            }
            continue;
        }
        // Most blocks on a rim are crossed by no ray, and keep the sector of their centre.
        const vcolor color =
            color_of((PremulColor){classes.color[0][block], classes.color[1][block],
                                   classes.color[2][block], classes.color[3][block]});
        for (int i = 0; i < BLOCK_VECTORS; i++)
            store_pixels(tile, block, i * LANES,
                         color_scale(color, v_min(donut_mask(wheel, inner[i], outer[i]),
                                                  classes.in_rect[block])));
    }
}

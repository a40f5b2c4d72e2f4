// Painting coverages: the fields that shapes and text share, and their kernel.
#pragma once

#include "draw/kernel/gradient.h"
#include "draw/layers/layer.h"
#include "vector/stamp.h"

// It opens the struct of a shape and of a text.
typedef struct Painted {
    Layer layer;
    List gradient;
    int gradient_shape;
    Vec2 gradient_from, gradient_to;
    int antialias;
} Painted;

extern const FieldTable PAINTED_TABLE;

// A colour, or a gradient that starts with it.
typedef struct Brush {
    PremulColor color;
    const Ramp *ramps;
    int ramp_count;
} Brush;

typedef struct CoveredPaint {
    Coverage cover;
    PlacedStamps placed_stamps; // cover more
    Brush brush;
} CoveredPaint;

// Where a gradient is at a pixel: at u, or for a radial one, at the length of (u, v).
typedef struct GradientPlane {
    Placement place; // its origin is where the gradient starts, and its x and y are u and v
    bool is_radial;
} GradientPlane;

// `main` replaces a part of `around`, such as a track or an outline. Both lie over `base`.
typedef struct Paints {
    CoveredPaint base, around, main;
    GradientPlane plane;
} Paints;

// A layer's figures are scaled about their origin, which lies at `corner`
// from the top left of the rect.
Mapping painted_mapping(const Painted *layer, const LayerContext *context, Vec2 corner, Vec2 zoom);
// Lays the gradients over a box in the figures' coordinates.
GradientPlane gradient_plane(const Painted *layer, const Mapping *mapping, Extent box);
// The gradient if it has stops, or else the colour. Fails when out of memory.
bool brush_make(Color color, const List *gradient, const GradientPlane *plane,
                const LayerContext *context, Brush *brush);
Shading paints_shading(const Paints *paints);
// Returns false when they ran out of memory. Past their limit, it raises the context's fault.
bool check_polylines(const Polylines *lines, const LayerContext *context, const char *remedy);

DECLARE_KERNEL(ShadeTile, shade_paints);
DECLARE_KERNEL(CompareTile, compare_paints);

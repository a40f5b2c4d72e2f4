// An SVG file, resolved: styles, units, uses and references are gone, and a tree of figures is
// left.
#pragma once

#include "picture/decoder.h"
#include "scene/values/field.h"
#include "vector/dash.h"
#include "vector/raster.h"
#include "vector/stroke.h"

typedef enum SvgPaintKind { SVG_COLOR, SVG_LINEAR, SVG_RADIAL } SvgPaintKind;
typedef enum SvgSpread { SPREAD_PAD, SPREAD_REFLECT, SPREAD_REPEAT } SvgSpread;

typedef struct SvgStop {
    double offset;
    Color color;
} SvgStop;

typedef struct SvgPaint {
    SvgPaintKind kind;
    Color color; // of a gradient, only its alpha counts
    const SvgStop *stops;
    int stop_count;
    // From the figure's coordinates to those in which a linear gradient runs from x = 0 to 1, and a
    // radial one ends on the unit circle.
    Affine to_gradient;
    Vec2 focus;
    double focus_radius;
    SvgSpread spread;
} SvgPaint;

// A fill, or a stroke if that has a width.
typedef struct SvgFigure {
    const Outline *outline;
    SvgPaint paint;
    FillRule rule;
    StrokeStyle stroke;
    Dashes dashes;
    bool antialias;
} SvgFigure;

// A figure, or a group. A clip is a mask of white figures.
typedef struct SvgNode {
    const struct SvgNode *next, *children, *mask;
    const SvgFigure *figure;
    Affine transform; // to its parent's coordinates; the mask lies in its own
    double opacity;
    bool masks_by_luminance;
    Extent geometry, bounds; // in its own coordinates; the second holds its strokes too
} SvgNode;

typedef struct Svg {
    Arena arena;
    const char *path;
    Vec2 size;                       // in pixels
    bool is_godots;                  // read as ThorVG does, which knows less of CSS and of masks
    const SvgNode *root, *unclipped; // the second will do where the picture ends at its viewport
} Svg;

// The Svg starts zeroed but for `is_godots`, and its arena must be freed in any case.
bool svg_parse(const char *path, const Buffer *bytes, Svg *svg, arc_error *error);
// Draws the mapping's window into a picture of that size.
bool svg_draw(const Svg *svg, const Mapping *mapping, const Picture *picture, arc_error *error);
// A new picture that it fills.
bool svg_rasterize(const Svg *svg, Vec2 size, Picture *picture, arc_error *error);

// Where a layer lies in the output. A layer works in local coordinates: scene pixels from the
// centre of its rect, before its offset, scale and rotation.
#pragma once

#include "base/arena.h"
#include "base/box.h"
#include "base/simd/isa.h"
#include "draw/kernel/fault.h"
#include "draw/kernel/pixel_warning.h"
#include "draw/kernel/renderer_cache.h"
#include "scene/values/color.h"
#include "scene/values/timeline.h"
#include "vector/mapping.h"

// What a layer is laid on, within its group.
typedef enum BackdropKind {
    BACKDROP_NONE,        // it is the first, and there is no background
    BACKDROP_SEE_THROUGH, // whose alpha counts
    BACKDROP_OPAQUE,      // an opaque background, which like a window has no alpha to change
} BackdropKind;

// How the coordinates that a layer is written in lie in the output: those of the scene, or of the
// group or component that holds it.
typedef struct Space {
    Matrix to_output;
    Vec2 origin;
    Box window; // the pixels that are needed: the canvas, and more under a blur or a shadow
    bool antialias;
    BackdropKind backdrop;
    void *parts;      // what the layer around it has for the parts that it made, or NULL
    bool has_palette; // a group around it does
} Space;

// What an update may use.
typedef struct CpuOptions {
    Isa isa;
    int threads;
    bool exhaustive; // take no shortcuts: for tests
} CpuOptions;

// What one layer keeps from frame to frame. No pixel may depend on it.
typedef struct LayerCache {
    void *state;         // NULL at first
    Arena *forever;      // that is, until the renderer starts again
    Arena arena;         // which the layer may empty
    size_t *spare_bytes; // that all layers together may still take for theirs
} LayerCache;

typedef struct LayerContext {
    Box canvas;
    Box window; // bounds end here
    Vec2 zoom;  // from the scene's pixels to the canvas's
    BackdropKind backdrop;
    bool antialias;
    bool has_palette; // it does, or a group around it
    bool is_linear;   // tiles hold light, and not the levels of sRGB

    Rect rect;       // in its space
    Vec2 half;       // of its size
    Vec2 origin;     // its centre, in output pixels
    Matrix to_local; // of an offset from the origin
    Matrix to_output;
    double pixel; // the local size of an output pixel
    Moment moment;
    const Timeline *timeline;
    const Animated *layer;        // for looking at other moments
    Arena *arena;                 // holds the layer's state until it is next prepared
    const struct Texture *screen; // the layers below, for a layer that needs them
    void *parts;                  // as in its space
    Fault *fault;
    _Atomic PixelWarnings *pixel_warnings; // for what only a kernel can see
    RendererCache *renderer_cache;
    LayerCache *layer_cache;
    CpuOptions cpu;
} LayerContext;

// A linear function of a pixel's offset from the origin.
typedef struct Slope {
    float x, y;
} Slope;

// What a kernel knows of the context.
typedef struct Placement {
    float origin_x, origin_y;
    Slope x, y; // local coordinates
    float half_width, half_height;
    float pixels_per_x, pixels_per_y; // across the rect's edges
    bool antialias;
} Placement;

// Premultiplied.
typedef struct PremulColor {
    float r, g, b, a;
} PremulColor;

static inline Vec2 space_apply(const Space *space, Vec2 point) {
    const Vec2 turned = matrix_apply(space->to_output, point);
    return (Vec2){turned.x + space->origin.x, turned.y + space->origin.y};
}
static inline bool space_equal(const Space *a, const Space *b) {
    const Matrix m = a->to_output, n = b->to_output;
    return m.xx == n.xx && m.xy == n.xy && m.yx == n.yx && m.yy == n.yy &&
           a->origin.x == b->origin.x && a->origin.y == b->origin.y &&
           box_equal(a->window, b->window) && a->antialias == b->antialias &&
           a->backdrop == b->backdrop && a->parts == b->parts && a->has_palette == b->has_palette;
}
static inline PremulColor premul_of(Color color, bool is_linear) {
    const Color c = color_in_space(color, is_linear);
    return (PremulColor){(float)(c.r * c.a), (float)(c.g * c.a), (float)(c.b * c.a), (float)c.a};
}
static inline bool premul_equal(PremulColor a, PremulColor b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

// The slope of x·(local x) + y·(local y).
Slope local_slope(const LayerContext *context, double x, double y);
Placement placement_of(const LayerContext *context);
// Whether the rect's sides are not square to each other in the output.
bool is_slanted(const LayerContext *context);
// The output pixels that a local rectangle touches, and one more all round.
Box local_box(const LayerContext *context, Vec2 low, Vec2 high);
// The same for the rect, grown by a local margin.
Box rect_bounds(const LayerContext *context, double margin);
// Whether all within `reach` of the centre, along each local axis, lies on the canvas.
bool canvas_holds(const LayerContext *context, Vec2 reach);
// Before its start a loop comes round again, and any other clip stands still.
Moment earlier_moment(const LayerContext *context, double seconds);

// How a layer reads those below it. The two Godots blur the smaller levels in different ways.
typedef enum ScreenNeed { NO_SCREEN, SCREEN_ALONE, SCREEN_AS_GODOT3, SCREEN_AS_GODOT4 } ScreenNeed;

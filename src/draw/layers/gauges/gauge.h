// The fields that rings and bars share, and the geometry that they add to them.
#pragma once

#include "draw/kernel/gradient.h"
#include "draw/layers/layer.h"

typedef enum Cap { CAP_BUTT, CAP_ROUND } Cap;
typedef enum FillOrigin { FILL_START, FILL_CENTER, FILL_BOTH_ENDS } FillOrigin;
typedef enum GradientMode { GRADIENT_ALONG, GRADIENT_BY_VALUE } GradientMode;

enum { MAX_CAPACITY = 8 };

typedef struct Gauge {
    Layer layer;
    double amount, target;
    Color color, target_color, track_color;
    double segments, gap, outline, glow;
    Color outline_color, glow_color;
    List gradient;
    int gradient_mode, cap, fill;
} Gauge;

extern const FieldTable GAUGE_TABLE;

// A gauge lies in a plane of its own, in pixels. A straight one runs along x. A curved one runs
// from +x towards +y, and has its middle on +x.
typedef struct GaugeShape {
    bool is_curved;
    Vec2 x, y;     // the plane's coordinates, from the local ones
    double extent; // from the middle to each end, in pixels or radians
    double capacity;
    double radius, thickness; // of the first band; the radius is to its centre line
    double outer_thickness, outer_gap;
    double corner_radius;
    bool is_clipped; // by the rect
} GaugeShape;

// Whether it has any field beyond those of the ring article's wheel.
bool gauge_is_styled(const Gauge *gauge);
// How far it draws beyond its bands.
static inline double gauge_margin(const Gauge *gauge) {
    return gauge->outline + gauge->glow;
}

// Godot's Gradient and Curve.
#pragma once

#include "draw/layers/godot/model/stage.h"

extern const GodotClass GRADIENT_CLASS, CURVE_CLASS;

typedef struct GradientPoint {
    double offset, color[4];
} GradientPoint;

// A Gradient, ready to be read.
typedef struct ColorRamp {
    const GradientPoint *points; // in order
    int count, mode, space;
} ColorRamp;

// A Curve, as Godot bakes it: evenly spaced values, and straight lines between them.
typedef struct BakedCurve {
    const double *values;
    int count;
    double first, last; // its domain
} BakedCurve;

// Without a resource that can be used, these give one that is black, or 0.
ColorRamp color_ramp_of(Stage *stage, const Object *gradient);
BakedCurve baked_curve_of(Stage *stage, const Object *curve);

Color color_ramp_at(const ColorRamp *ramp, double offset);
double baked_curve_at(const BakedCurve *curve, double offset);

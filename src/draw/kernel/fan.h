// Wedges that open from one start ray about the centre of a layer's rect. Angles are taken in
// UV space, as the articles' shaders take them.
#pragma once

#include "draw/kernel/layer_context.h"

typedef enum Direction { CLOCKWISE, COUNTERCLOCKWISE } Direction;

// The rows for start_angle and direction, which rings and sweeps share.
#define FAN_FIELDS(Struct)                                                                         \
    {FIELD(Struct, start_angle, NUMBER, "Where it begins, in degrees clockwise from 12 o'clock."), \
     SIGNED},                                                                                      \
    {                                                                                              \
        FIELD(Struct, direction, CHOICE, "The way it runs from there."),                           \
            CHOICES("clockwise", "counterclockwise")                                               \
    }

typedef struct Fan {
    double start; // turns
    double sense; // 1 for clockwise, or -1
} Fan;

// The edge of a wedge.
typedef struct FanRay {
    Slope past;   // pixels beyond its line
    Slope along;  // pixels along it
    float turns;  // from the start, as the output shows the angle
    float reach;  // how far from the line a pixel's centre can be if the line crosses it
    float narrow; // the smaller part of `past`; a corner of the pixel is cut off within this
    float corner_area, side_area;
} FanRay;

// A pixel's centre can lie exactly on the start ray. `owns_start` says whether it then belongs
// to the beginning of the turn or to its end.
Fan fan_make(const LayerContext *context, double start_angle, int direction, bool owns_start);
FanRay fan_ray(const LayerContext *context, Fan fan, double turns);
// The pixels that can change when a ray moves from one angle to another, in a shape that lies
// within the ellipse of these local radii.
Box fan_change(const LayerContext *context, Fan fan, double from, double to, Vec2 radius);

// Fitting one rectangle into another, as a component's canvas or a shape's view box is.
#pragma once

#include "scene/values/field.h"

typedef enum Fit { FIT_STRETCH, FIT_CONTAIN } Fit;

#define FIT_FIELD(Struct, what, initial_)                                                          \
    {                                                                                              \
        FIELD(Struct, fit, CHOICE,                                                                 \
              "How " what " fills `rect`: `contain` keeps its shape, and centres it."),            \
            CHOICES("stretch", "contain"), .initial = {                                            \
                initial_                                                                           \
            }                                                                                      \
    }

// A point goes to corner + zoom × point.
typedef struct Fitting {
    Vec2 zoom, corner;
} Fitting;

static inline Fitting fit_into(Rect view, Rect rect, Fit fit) {
    Vec2 zoom = {rect.width / view.width, rect.height / view.height}, corner = {rect.x, rect.y};
    if (fit == FIT_CONTAIN) {
        zoom.x = zoom.y = min_double(zoom.x, zoom.y);
        corner.x += (rect.width - zoom.x * view.width) / 2;
        corner.y += (rect.height - zoom.y * view.height) / 2;
    }
    return (Fitting){zoom, {corner.x - zoom.x * view.x, corner.y - zoom.y * view.y}};
}

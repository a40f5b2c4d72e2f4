// A camera, worked out for one moment.
#pragma once

#include "layers/sabers/fields.h"

typedef struct View {
    Vec3 eye, forward;
    Vec3 right, down; // how a ray's direction changes with one local unit
    double distance;  // to the target
    Vec2 centre;      // of the rect, in the scene
} View;

View view_make(const Camera *camera, const Stage *stage);
// A point's place in the world.
Vec3 view_locate(const View *view, Point point);

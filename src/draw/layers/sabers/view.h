// A camera, worked out for one moment.
#pragma once

#include "draw/layers/sabers/fields.h"

typedef struct View {
    Vec3 eye, forward;
    Vec3 right, down; // how a ray's direction changes with one local unit
    double distance;  // to the target
    Vec2 centre;      // of the rect, in the scene
} View;

View view_make(const Camera *camera, Rect rect);
// A point's place in the world.
Vec3 view_locate(const View *view, Point point);
// From p0 to p1.
Vec3 endpoints_arm(const Blade *blade, const View *view);
// What lies to the right in the picture, for something that points up along `direction`.
Vec3 view_side_of(const View *view, Vec3 direction);

// The rays of the picture: those of the view, unless camera.fit has zoomed and shifted them.
typedef struct Lens {
    Vec3 centre, right, down;
} Lens;

// `half` is that of the rect's size.
Lens lens_make(const View *view, Extent window, Vec2 half);
// Where a place in the world shows, in local units. NaN if it is not before the camera.
Vec2 lens_project(const Lens *lens, const View *view, Vec3 point);

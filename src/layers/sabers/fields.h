// The fields of a sabers layer. Lengths are metres.
#pragma once

#include "layers/layer.h"
#include "layers/texture.h"
#include "values/toggles.h"

typedef enum Handedness { RIGHT_HANDED, LEFT_HANDED } Handedness;
typedef enum SolidType { SOLID_PLANE, SOLID_SPHERE, SOLID_BOX, SOLID_HILT } SolidType;

typedef enum DepthMapping { DEPTH_LINEAR, DEPTH_PERSPECTIVE, DEPTH_REVERSED } DepthMapping;

typedef struct Camera {
    Vec3 position, target, up;
    double fov;
    int handedness, fit;
} Camera;

typedef struct Fog {
    double density, extinction, far;
} Fog;

typedef struct Solid {
    int type, holdout;
    Color color;
    Vec3 point, normal, center, size;
    double radius;
} Solid;

typedef struct Blade {
    const char *id;
    Point p0, p1;
    Color color;
    double intensity, radius, halo, halo_width, core, core_width, reach;
    Point position;
    Rotation rotation;
    double length, speed;
    Toggles toggles;
    int on; // -1 if not given
    double hilt, hilt_radius;
    Color hilt_color;
    double flicker, flicker_rate;
} Blade;

typedef struct Depth {
    const Texture *image;
    double near, far;
    int mapping;
} Depth;

// A part of the plane 1 m before the camera: x is right, and y down.
typedef struct Window {
    Vec2 low, high;
} Window;

typedef struct Sabers {
    Layer layer;
    List blades, solids;
    Camera camera;
    Fog fog;
    Depth depth;
    double exposure, shutter, trail, seed;
    int dither;
    Window window; // for camera.fit; not a field
} Sabers;

// A fitted glow has to end somewhere.
static inline double blade_reach(const Sabers *sabers, const Blade *blade) {
    return blade->reach == 0 && sabers->camera.fit ? 0.45 : blade->reach;
}

static inline uint64_t sabers_random(const Sabers *sabers, int blade, int64_t step) {
    return scramble(scramble((uint64_t)sabers->seed << 16 | (uint64_t)blade) + (uint64_t)step);
}

// The fields of a sabers layer. Lengths are metres.
#pragma once

#include "layers/layer.h"

typedef enum Handedness { RIGHT_HANDED, LEFT_HANDED } Handedness;
typedef enum SolidType { SOLID_PLANE, SOLID_SPHERE, SOLID_BOX } SolidType;

typedef struct Camera {
    Vec3 position, target, up;
    double fov;
    int handedness;
} Camera;

typedef struct Fog {
    double density, extinction, far;
} Fog;

typedef struct Solid {
    int type;
    Color color;
    Vec3 point, normal, center, size;
    double radius;
} Solid;

typedef struct Blade {
    const char *id;
    Point p0, p1;
    Color color;
    double intensity, radius, halo, halo_width, core, core_width, reach;
} Blade;

typedef struct Sabers {
    Layer layer;
    List blades, solids;
    Camera camera;
    Fog fog;
    double exposure;
} Sabers;

bool sabers_prepare(const Layer *layer, const Stage *stage, Shading *shading);

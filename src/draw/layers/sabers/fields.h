// The fields of a sabers layer. Lengths are metres.
#pragma once

#include "draw/kernel/texture.h"
#include "draw/layers/layer.h"
#include "scene/values/color.h"
#include "scene/values/toggles.h"

typedef enum Handedness { RIGHT_HANDED, LEFT_HANDED } Handedness;
typedef enum CameraFit { FIT_NOTHING, FIT_CLIP, FIT_VARIANTS } CameraFit;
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
    const char *id, *parent;
    int parent_index; // not a field
    int arc;
    Point p0, p1;
    Color color;
    double intensity, radius, halo, halo_width, core, core_width, reach;
    Point position;
    Rotation rotation;
    Vec3 offset;
    double length, speed;
    Toggles toggles;
    int on; // -1 if not given
    double hilt, hilt_radius;
    Color hilt_color;
    const Texture *hilt_image;
    double flicker, flicker_rate;
    double taper, crackle, crackle_size, crackle_rate;
    double flash, flash_duration;
    List trail_colors; // of Stops
} Blade;

typedef struct Clash {
    double distance, flare, size;
    Color color;
    double sparks, spark_speed, spark_life, gravity;
} Clash;

typedef struct Depth {
    const Texture *image;
    double near, far;
    int mapping;
} Depth;

typedef struct Sabers {
    Layer layer;
    List blades, solids;
    Camera camera;
    Fog fog;
    Depth depth;
    Clash clash;
    double exposure, shutter, trail, crescent, seed;
    double solid_shadows, penumbra;
    double smooth_alpha, backing;
    int dither;
    Extent window; // not a field: what camera.fit shows of the plane 1 m ahead, with y down
} Sabers;

static inline const Blade *blade_at(const Sabers *sabers, int index) {
    return &LIST_ITEMS(&sabers->blades, Blade)[index];
}
static inline ItemName blade_name(const Sabers *sabers, int index) {
    return (ItemName){index, blade_at(sabers, index)->id};
}
static inline bool has_endpoints(const Blade *blade) {
    return is_given(blade->p0.metres.x);
}
static inline bool has_clashes(const Sabers *sabers) {
    return is_given(sabers->clash.distance);
}
static inline Vec3 linear_color(Color c) {
    return (Vec3){color_decode(c.r), color_decode(c.g), color_decode(c.b)};
}

enum { NO_PARENT = -1 };

static inline int find_parent(const Sabers *sabers, int index) {
    const char *name = blade_at(sabers, index)->parent;
    for (int i = 0; name && i < sabers->blades.count; i++)
        if (i != index && blade_at(sabers, i)->id && strcmp(blade_at(sabers, i)->id, name) == 0)
            return i;
    return NO_PARENT;
}

// A fitted glow has to end somewhere.
static inline double blade_reach(const Sabers *sabers, const Blade *blade) {
    return blade->reach == 0 && sabers->camera.fit ? 0.45 : blade->reach;
}

// Each use of the seed has a stream of its own. The first ones are the blades' flicker and swings.
enum { CRACKLE_STREAM = MAX_BLADES, FLASH_STREAM = 2 * MAX_BLADES, CLASH_STREAM = 3 * MAX_BLADES };

static inline uint64_t sabers_random(const Sabers *sabers, int stream, int64_t step) {
    return splitmix64(splitmix64((uint64_t)sabers->seed << 16 | (uint64_t)stream) + (uint64_t)step);
}

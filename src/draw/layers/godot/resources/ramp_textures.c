// The textures of a Gradient, and of Curves.
#include "draw/layers/godot/model/rects.h"
#include "draw/layers/godot/resources/made_texture.h"
#include "draw/layers/godot/resources/ramps.h"

#include <string.h>

static void put_texel(const Picture *texels, uint32_t *floats, int x, int y, Color color) {
    const double channels[] = {color.r, color.g, color.b, color.a};
    uint32_t *texel = &picture_row(texels, y)[x];
    for (uint32_t c = 0; c < 4; c++) {
        if (floats)
            memcpy(&floats[*texel + c], &(float){(float)as_float(255 * channels[c])},
                   sizeof(float));
        else
            *texel |= (uint32_t)(clamp(channels[c], 0, 1) * 255 + 0.5) << 8 * c;
    }
}

enum { FILL_LINEAR, FILL_RADIAL, FILL_SQUARE, GRADIENT_FILLS };
enum { ENDS_HOLD, ENDS_REPEAT, ENDS_MIRROR, GRADIENT_ENDS };

typedef struct GradientShape {
    Vec2 fill_from, fill_to;
    int fill, repeat;
    int mode, space; // of its gradient
} GradientShape;

typedef struct GradientTexture {
    MadeTexture made;
    Object *gradient;
    int use_hdr;
    GradientShape shape;
} GradientTexture;

static double offset_at(const GradientShape *shape, Vec2 place) {
    const Vec2 way = vec2_sub(place, shape->fill_from),
               whole = vec2_sub(shape->fill_to, shape->fill_from);
    if (whole.x == 0 && whole.y == 0)
        return 0;
    const double offset =
        shape->fill == FILL_LINEAR ? vec2_dot(way, whole) / vec2_dot(whole, whole)
        : shape->fill == FILL_RADIAL
            ? vec2_length(way) / vec2_length(whole)
            : max_double(fabs(way.x), fabs(way.y)) / max_double(fabs(whole.x), fabs(whole.y));
    return shape->repeat == ENDS_REPEAT   ? offset - floor(offset)
           : shape->repeat == ENDS_MIRROR ? fabs(offset - 2 * floor(offset / 2 + 0.5))
                                          : clamp(offset, 0, 1);
}

static bool fill_gradient(const Recipe *recipe, const Picture *texels, uint32_t *floats) {
    const GradientShape *shape = recipe->settings;
    const ColorRamp ramp = {recipe->table, (int)(recipe->table_size / sizeof(GradientPoint)),
                            shape->mode, shape->space};
    const Vec2 last = {max_int(texels->width - 1, 1), max_int(texels->height - 1, 1)};
    for (int y = 0; y < texels->height; y++)
        for (int x = 0; x < texels->width; x++)
            put_texel(texels, floats, x, y,
                      color_ramp_at(&ramp, offset_at(shape, vec2_over((Vec2){x, y}, last))));
    return true;
}

static const Texture *make_gradient(Stage *stage, const MadeTexture *resource) {
    const GradientTexture *own = (const GradientTexture *)resource;
    if (!own->gradient) {
        stage_refuse(stage, &resource->object, "this %s has no gradient",
                     resource->object.type->name);
        return NULL;
    }
    const ColorRamp ramp = color_ramp_of(stage, own->gradient);
    GradientShape shape = own->shape;
    shape.mode = ramp.mode;
    shape.space = ramp.space;
    return texture_from(stage, &(Recipe){resource, &shape, ramp.points, sizeof shape,
                                         (size_t)ramp.count * sizeof *ramp.points, own->use_hdr,
                                         .fill = fill_gradient});
}

static void start_as_row(Object *object) {
    ((MadeTexture *)object)->height = 1;
}

static void start_gradient_row(Object *object) {
    start_as_row(object);
    ((GradientTexture *)object)->shape.fill_to.x = 1;
}

static const Property ROW_PROPERTIES[] = {
    {PROPERTY(GradientTexture, gradient, RESOURCE), .of = &GRADIENT_CLASS},
    {PROPERTY(GradientTexture, use_hdr, BOOL)},
    {PROPERTY(MadeTexture, width, INTEGER), .initial = {256}},
};
const MadeTextureClass GRADIENT_ROW_CLASS = {
    {CLASS("GradientTexture1D", MADE_TEXTURE_CLASS, GradientTexture), PROPERTIES(ROW_PROPERTIES),
     .start = start_gradient_row},
    make_gradient};

static const Property AREA_PROPERTIES[] = {
    {PROPERTY(GradientTexture, gradient, RESOURCE), .of = &GRADIENT_CLASS},
    {PROPERTY(GradientTexture, use_hdr, BOOL)},
    {PROPERTY(MadeTexture, width, INTEGER), .initial = {64}},
    {PROPERTY(MadeTexture, height, INTEGER), .initial = {64}},
    {NAMED("fill", GradientTexture, shape.fill, INTEGER), .choices = GRADIENT_FILLS},
    {NAMED("fill_from", GradientTexture, shape.fill_from, VEC2)},
    {NAMED("fill_to", GradientTexture, shape.fill_to, VEC2), .initial = {1, 0}},
    {NAMED("repeat", GradientTexture, shape.repeat, INTEGER), .choices = GRADIENT_ENDS},
};
const MadeTextureClass GRADIENT_AREA_CLASS = {
    {CLASS("GradientTexture2D", MADE_TEXTURE_CLASS, GradientTexture), PROPERTIES(AREA_PROPERTIES)},
    make_gradient};

// ---- Curves ----

typedef struct CurveTexture {
    MadeTexture made;
    Object *curves[3]; // for red, green and blue
    int is_red_alone;
} CurveTexture;

static bool fill_curves(const Recipe *recipe, const Picture *texels, uint32_t *floats) {
    for (int x = 0; x < texels->width; x++)
        put_texel(texels, floats, x, 0, ((const Color *)recipe->table)[x]);
    return true;
}

static const Texture *make_curves(Stage *stage, const MadeTexture *resource,
                                  const Object *const curves[3]) {
    const int width = min_int(max_int(resource->width, 0), MAX_SIDE);
    const BakedCurve baked[] = {baked_curve_of(stage, curves[0]), baked_curve_of(stage, curves[1]),
                                baked_curve_of(stage, curves[2])};
    Color *colors = stage_alloc(stage, (size_t)width, sizeof *colors);
    for (int x = 0; x < width; x++) {
        const double offset = (double)x / width;
        colors[x] = (Color){baked_curve_at(&baked[0], offset), baked_curve_at(&baked[1], offset),
                            baked_curve_at(&baked[2], offset), 1};
    }
    return texture_from(stage, &(Recipe){resource, "", colors, 0, (size_t)width * sizeof *colors,
                                         true, .fill = fill_curves});
}

static const Texture *make_one_curve(Stage *stage, const MadeTexture *resource) {
    const CurveTexture *own = (const CurveTexture *)resource;
    if (!*own->curves) {
        stage_refuse(stage, &resource->object, "this CurveTexture has no curve");
        return NULL;
    }
    const Object *others = own->is_red_alone ? NULL : *own->curves;
    return make_curves(stage, resource, (const Object *[]){*own->curves, others, others});
}

static const Texture *make_three_curves(Stage *stage, const MadeTexture *resource) {
    return make_curves(stage, resource,
                       (const Object *const *)((const CurveTexture *)resource)->curves);
}

static const Property CURVE_PROPERTIES[] = {
    {PROPERTY(MadeTexture, width, INTEGER), .initial = {256}},
    {NAMED("curve", CurveTexture, curves[0], RESOURCE), .of = &CURVE_CLASS},
    {NAMED("texture_mode", CurveTexture, is_red_alone, INTEGER), .choices = 2},
};
const MadeTextureClass CURVE_TEXTURE_CLASS = {
    {CLASS("CurveTexture", MADE_TEXTURE_CLASS, CurveTexture), PROPERTIES(CURVE_PROPERTIES),
     .start = start_as_row},
    make_one_curve};

static const Property XYZ_PROPERTIES[] = {
    {PROPERTY(MadeTexture, width, INTEGER), .initial = {256}},
    {NAMED("curve_x", CurveTexture, curves[0], RESOURCE), .of = &CURVE_CLASS},
    {NAMED("curve_y", CurveTexture, curves[1], RESOURCE), .of = &CURVE_CLASS},
    {NAMED("curve_z", CurveTexture, curves[2], RESOURCE), .of = &CURVE_CLASS},
};
const MadeTextureClass CURVE_XYZ_TEXTURE_CLASS = {
    {CLASS("CurveXYZTexture", MADE_TEXTURE_CLASS, CurveTexture), PROPERTIES(XYZ_PROPERTIES),
     .start = start_as_row},
    make_three_curves};

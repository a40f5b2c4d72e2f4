#include "draw/layers/group/group.h"

#include "draw/kernel/fit.h"
#include "scene/document/scene.h"

#define COLOR_FIELD                                                                                \
    {                                                                                              \
        FIELD(Group, color, COLOR, "Multiplies its layers, as `tint` does."), RGBA(0xffffffffU),   \
            OVERBRIGHT                                                                             \
    }

static Color modulation(const Layer *layer) {
    return ((const Group *)layer)->color;
}

static const Field GROUP_FIELDS[] = {
    {.name = "layers",
     .kind = FIELD_LIST,
     .help = "Bottom first. They are placed as the group's siblings are, and by default fill its "
             "`rect`.",
     .table = &LAYER_TABLE,
     .max = MAX_LAYERS,
     .flags = REQUIRED | NO_MEMBER},
    COLOR_FIELD,
};

const LayerType GROUP_LAYER = {
    .table =
        {TABLE(
             "group", Group, GROUP_FIELDS,
             "Layers that are composited on their own, and then moved, masked and blended as one."),
         .base = &LAYER_TABLE},
    .modulation = modulation,
};

static const Field COMPONENT_FIELDS[] = {
    {FIELD(Component, scene, ASSET, "A scene file."), .asset = &SCENE_ASSET, .flags = REQUIRED},
    {.name = "params", .kind = FIELD_PARAMS, .help = "Values for its params, in place of its own."},
    {.name = "variant",
     .kind = FIELD_TEXT,
     .help = "One of its variants. By default the base scene.",
     .flags = NO_MEMBER},
    FIT_FIELD(Component, "its canvas", FIT_STRETCH),
    COLOR_FIELD,
};

static void fit_canvas(const Layer *layer, Space *inner) {
    const Component *component = (const Component *)layer;
    const Fitting fitting = fit_into((Rect){0, 0, component->size.x, component->size.y},
                                     layer->rect, (Fit)component->fit);
    inner->origin = space_apply(inner, fitting.corner);
    inner->to_output =
        matrix_product(inner->to_output, (Matrix){fitting.zoom.x, 0, 0, fitting.zoom.y});
    inner->antialias &= component->antialias;
    inner->backdrop = component->is_opaque ? BACKDROP_OPAQUE : BACKDROP_NONE;
}

const LayerType COMPONENT_LAYER = {
    .table = {TABLE("scene", Component, COMPONENT_FIELDS,
                    "A component: a group read from another file. Its ids and params are its own."),
              .base = &LAYER_TABLE},
    .place_layers = fit_canvas,
    .modulation = modulation,
};

// The background of a component, as the lowest of its layers.
#include "draw/kernel/fill.h"
#include "draw/layers/group/group.h"

typedef struct Background {
    Layer layer;
    Color color;
} Background;

static const Field FIELDS[] = {
    {FIELD(Background, color, COLOR, "What its file has as `background`."), .flags = REQUIRED},
};

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    return fill_prepare(((const Background *)layer)->color, NULL, FILTER_LINEAR, context, shading);
}

const LayerType BACKGROUND_LAYER = {
    .table = {TABLE("background", Background, FIELDS, "A plain fill."), .base = &LAYER_TABLE},
    .prepare = prepare,
};

// The background of a component, as the lowest of its layers.
#include "draw/layers/group/group.h"
#include "draw/shading/fill.h"

typedef struct Background {
    Layer layer;
    Color color;
} Background;

static const Field FIELDS[] = {
    {FIELD(Background, color, COLOR, "What its file has as `background`."), .flags = REQUIRED},
};

static bool prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    return fill_prepare(((const Background *)layer)->color, NULL, FILTER_LINEAR, stage, shading);
}

const LayerType BACKGROUND_LAYER = {
    .table = {TABLE("background", Background, FIELDS, "A plain fill."), .base = &LAYER_TABLE},
    .prepare = prepare,
};

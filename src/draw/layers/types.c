// The list of layer types. A new one is a folder beside this file, and a row here.
#include "draw/layers/layer.h"

extern const LayerType RING_LAYER, BAR_LAYER, SWEEP_LAYER, IMAGE_LAYER, SABERS_LAYER, SHADER_LAYER,
    GROUP_LAYER, COMPONENT_LAYER, SHAPE_LAYER, TEXT_LAYER, GODOT_LAYER, BACKGROUND_LAYER,
    GODOT_PART_LAYER;

static const LayerType *const TYPES[] = {
    &RING_LAYER,  &BAR_LAYER,       &SWEEP_LAYER, &IMAGE_LAYER, &SABERS_LAYER, &SHADER_LAYER,
    &GROUP_LAYER, &COMPONENT_LAYER, &SHAPE_LAYER, &TEXT_LAYER,  &GODOT_LAYER};
static const LayerType *const UNNAMED_TYPES[] = {[-BACKGROUND_TYPE] = &BACKGROUND_LAYER,
                                                 [-PART_GROUP_TYPE] = &GROUP_LAYER,
                                                 [-GODOT_PART_TYPE] = &GODOT_PART_LAYER};

const LayerType *layer_type(int index) {
    if (index < 0)
        return UNNAMED_TYPES[-index];
    return index < COUNT_OF(TYPES) ? TYPES[index] : NULL;
}

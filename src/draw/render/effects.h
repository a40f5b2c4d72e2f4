// A node's blur, mask and shadow. Each wraps the shading that the node has so far.
#pragma once

#include "draw/render/frame_tree.h"

// What is asked of a shading: the pixels that are needed, and where to note its changes.
typedef struct EffectInput {
    Box window;
    Damage *damage;
} EffectInput;

// A blur or a shadow, while its source is updated. It must stay in place.
typedef struct BlurStep {
    EffectInput result;
    Damage source_damage;
    int unkept; // the plan's count before the source was updated
} BlurStep;

// These give what the effect needs of its source. If the node lacks it, that is `result`.
EffectInput begin_blur(const FrameTree *tree, FrameNode *node, EffectInput result, BlurStep *step);
EffectInput begin_shadow(const FrameTree *tree, FrameNode *node, EffectInput result,
                         BlurStep *step);

// Starts the node's shading as its content, without effects.
void show_content(FrameNode *node);
// For a node whose content is up to date. It starts from that.
bool apply_blur(FrameTree *tree, FrameNode *node, BlurStep *step, arc_error *error);
// For a node whose mask is up to date.
void apply_mask(FrameNode *node);
bool apply_shadow(FrameTree *tree, FrameNode *node, const BlurStep *step, arc_error *error);

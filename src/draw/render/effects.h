// A node's tint, blur, mask, palette, rim and shadow. Each wraps the shading that the node has so
// far.
#pragma once

#include "draw/render/frame_tree.h"

// What is asked of a shading: the pixels that are needed, and where to note its changes.
typedef struct EffectInput {
    Box window;
    Damage *damage;
} EffectInput;

// A blur, a rim or a shadow, while its source is updated. It must stay in place.
typedef struct BlurStep {
    EffectInput result;
    Damage source_damage;
    int unkept; // the plan's count before the source was updated
} BlurStep;

// These give what the effect needs of its source. If the node lacks it, that is `result`.
EffectInput begin_blur(const FrameTree *tree, FrameNode *node, EffectInput result, BlurStep *step);
EffectInput begin_rim(const FrameTree *tree, FrameNode *node, EffectInput result, BlurStep *step);
EffectInput begin_shadow(const FrameTree *tree, FrameNode *node, EffectInput result,
                         BlurStep *step);

// Starts the node's shading as its content, with no effect but its tint.
void show_content(FrameNode *node);
// For a node whose content is up to date. It starts from that.
bool apply_blur(FrameTree *tree, FrameNode *node, BlurStep *step, arc_error *error);
// For a node whose mask is up to date.
void apply_mask(FrameNode *node);
// A node gets its palette in two passes: so its rim and shadow go by the pixels that stay, and end
// up in its colours too.
void apply_palette(FrameNode *node, int pass);
bool apply_rim(FrameTree *tree, FrameNode *node, const BlurStep *step, arc_error *error);
bool apply_shadow(FrameTree *tree, FrameNode *node, const BlurStep *step, arc_error *error);

// The blurs of one frame. All are laid out before any is worked out, so that a frame which needs
// too much memory is refused at once, whatever frames came before it.
#pragma once

#include "draw/render/blur/blur.h"

typedef struct BlurPlan {
    uint64_t bytes, max_bytes; // of the surfaces
    int unkept;                // blurs that do without one
    Blur *first, *last;        // that wait to be worked out, each after those in its source
} BlurPlan;

BlurPlan blur_plan_for(Box canvas);
// For a blur that is laid out. It fails past the limit. One whose source has an unkept blur must be
// kept, or their costs would multiply.
bool blur_plan_add(BlurPlan *plan, Blur *blur, bool must_be_kept, arc_error *error);
// Brings the surfaces of those that wait up to date.
bool blur_plan_run(BlurPlan *plan, arc_error *error);

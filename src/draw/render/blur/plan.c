#include "draw/render/blur/plan.h"

#include "base/aligned.h"
#include "draw/render/blur/strips.h"

BlurPlan blur_plan_for(Box canvas) {
    const uint64_t pixels = (uint64_t)box_width(canvas) * (uint64_t)box_height(canvas);
    return (BlurPlan){.max_bytes = MAX_BLUR_BYTES + MAX_BLUR_BYTES_PER_PIXEL * pixels};
}

// The last run is spare: enlarging reads a block's width of cells, however few it needs.
static size_t surface_floats(const Blur *blur) {
    return (size_t)box_width(blur->cells) * (size_t)box_height(blur->cells) *
               (size_t)blur_planes(blur) +
           RUN;
}

bool blur_plan_add(BlurPlan *plan, Blur *blur, bool must_be_kept, arc_error *error) {
    if (box_is_empty(blur->cells))
        return true;
    const uint64_t bytes = plan->bytes + (uint64_t)surface_floats(blur) * sizeof(float);
    // Half is left for those that have no choice.
    if (bytes > plan->max_bytes / 2 && !must_be_kept && !blur_is_enlarged(blur)) {
        aligned_free(blur->surface);
        blur->surface = NULL;
        plan->unkept++;
        return true;
    }
    if (bytes > plan->max_bytes) {
        fail(error, ARC_BAD_INPUT, NULL,
             "the blurs and shadows need more memory than the limit of %d MiB for this canvas",
             (int)(plan->max_bytes >> 20));
        return hint(error, "blur one group in place of many layers, or give them smaller rects");
    }
    plan->bytes = bytes;
    blur->next_in_plan = NULL;
    *(plan->last ? &plan->last->next_in_plan : &plan->first) = blur;
    plan->last = blur;
    return true;
}

static bool work_out(Blur *blur, arc_error *error) {
    const Box stale = blur->surface ? blur->stale_cells : blur->cells;
    if (!blur->surface && !(blur->surface = aligned_new(surface_floats(blur), sizeof(float))))
        return fail_memory(error);
    return box_is_empty(stale) || blur_cells(blur, &blur->source, stale, blur->cpu, error);
}

bool blur_plan_run(BlurPlan *plan, arc_error *error) {
    for (; plan->first; plan->first = plan->first->next_in_plan)
        if (!work_out(plan->first, error))
            return false;
    plan->last = NULL;
    return true;
}

#include "jobs/atlas/parts/restack.h"

#include <math.h>

static const double MAX_LEVELS = 2, ROUNDING = 0.5;

// Premultiplied levels.
typedef struct Stacked {
    double color[3], alpha;
    double slack;     // the most that an 8-bit screen has added by rounding
    uint32_t showing; // a bit for each list
} Stacked;

static Stacked stack_pixel(const FrameList *lists, int count, int frame, int x, int y,
                           bool is_premultiplied) {
    Stacked sum = {0};
    for (int i = 0; i < count; i++) {
        const TrimmedFrame *trimmed = &lists[i].frames[frame];
        const Box box = trimmed->box;
        if (x < box.x0 || x >= box.x1 || y < box.y0 || y >= box.y1)
            continue;
        const uint32_t pixel = picture_row(&trimmed->picture, y - box.y0)[x - box.x0];
        const uint32_t alpha = channel_of(pixel, 3);
        if (alpha == 0)
            continue;
        const double cover = alpha / 255.0, weight = is_premultiplied ? 1 : cover;
        for (int c = 0; c < 3; c++)
            sum.color[c] = channel_of(pixel, c) * weight + sum.color[c] * (1 - cover);
        sum.alpha = alpha + sum.alpha * (1 - cover);
        sum.slack = alpha == 255 ? 0 : ROUNDING + sum.slack * (1 - cover);
        sum.showing = (alpha == 255 ? 0 : sum.showing) | 1U << i;
    }
    return sum;
}

// The difference is linear in the backdrop, so black and white bound it.
static bool is_near(Stacked parts, Stacked whole) {
    const double alpha = parts.alpha - whole.alpha;
    double worst = fabs(alpha);
    for (int c = 0; c < 3; c++) {
        const double on_black = parts.color[c] - whole.color[c];
        worst = max_double(worst, max_double(fabs(on_black), fabs(on_black - alpha)));
    }
    // Whole numbers that are less than 3 apart are at most 2 apart.
    return worst <= MAX_LEVELS && worst + parts.slack + whole.slack < MAX_LEVELS + 1;
}

// Where a frame differs from the one before; of the first, all.
static Box change_of(const FrameList *list, int frame) {
    return frame == 0 ? list->frames->box
                      : trimmed_frames_changed_box(&list->frames[frame - 1], &list->frames[frame]);
}

bool restack_matches(const FrameList *lists, int count, const FrameList *whole,
                     bool is_premultiplied, uint32_t *culprits) {
    for (int frame = 0; frame < whole->count; frame++) {
        Box box = change_of(whole, frame);
        for (int i = 0; i < count; i++)
            box = box_union(box, change_of(&lists[i], frame));
        for (int y = box.y0; y < box.y1; y++) {
            for (int x = box.x0; x < box.x1; x++) {
                const Stacked parts = stack_pixel(lists, count, frame, x, y, is_premultiplied);
                *culprits = parts.showing;
                if (!is_near(parts, stack_pixel(whole, 1, frame, x, y, is_premultiplied)))
                    return false;
            }
        }
    }
    return true;
}

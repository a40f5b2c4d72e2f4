#include "jobs/atlas/parts/restack.h"

#include "picture/color/color_space.h"
#include "scene/values/color.h"

#include <math.h>

static const double MAX_LEVELS = 2, ROUNDING = 0.5;

// Premultiplied levels, or light in which 255 is white.
typedef struct Stacked {
    double color[3], alpha;
    double slack;     // the most that an 8-bit screen has added by rounding
    uint32_t showing; // a bit for each list
} Stacked;

static Stacked stack_pixel(const FrameList *lists, int count, int frame, int x, int y,
                           Stacking stacking) {
    Stacked sum = {0};
    for (int i = 0; i < count; i++) {
        const uint32_t pixel = trimmed_frame_pixel(&lists[i].frames[frame], x, y);
        const uint32_t alpha = channel_of(pixel, 3);
        if (alpha == 0)
            continue;
        const double cover = alpha / 255.0, weight = stacking.is_premultiplied ? 1 : cover;
        for (int c = 0; c < 3; c++)
            sum.color[c] = (stacking.is_linear ? 255 * light_of_level(channel_of(pixel, c))
                                               : channel_of(pixel, c)) *
                               weight +
                           sum.color[c] * (1 - cover);
        sum.alpha = alpha + sum.alpha * (1 - cover);
        sum.slack = alpha == 255 ? 0 : ROUNDING + sum.slack * (1 - cover);
        sum.showing = (alpha == 255 ? 0 : sum.showing) | 1U << i;
    }
    return sum;
}

static double level_over(Stacked stacked, int channel, double backdrop, bool is_linear) {
    const double shown = stacked.color[channel] + backdrop * (255 - stacked.alpha);
    return is_linear ? 255 * color_encode(shown / 255) : shown;
}

// In sRGB the difference is linear in the backdrop, so black and white bound it. Light is encoded
// after that, so it gets a dark grey and a middle one too.
static bool is_near(Stacked parts, Stacked whole, bool is_linear) {
    static const double backdrops[] = {0, 1, 0.03, 0.2};
    const bool is_same = parts.alpha == whole.alpha && parts.color[0] == whole.color[0] &&
                         parts.color[1] == whole.color[1] && parts.color[2] == whole.color[2];
    double worst = fabs(parts.alpha - whole.alpha);
    for (int c = 0; c < 3 && !is_same; c++)
        for (int i = 0; i < (is_linear ? COUNT_OF(backdrops) : 2); i++)
            worst = max_double(worst, fabs(level_over(parts, c, backdrops[i], is_linear) -
                                           level_over(whole, c, backdrops[i], is_linear)));
    // Whole numbers that are less than 3 apart are at most 2 apart.
    return worst <= MAX_LEVELS && worst + parts.slack + whole.slack < MAX_LEVELS + 1;
}

// Where a frame differs from the one before; of the first, all.
static Box change_of(const FrameList *list, int frame) {
    return frame == 0 ? list->frames->box
                      : trimmed_frames_changed_box(&list->frames[frame - 1], &list->frames[frame]);
}

bool restack_matches(const FrameList *lists, int count, const FrameList *whole, Stacking stacking,
                     uint32_t *culprits) {
    for (int frame = 0; frame < whole->count; frame++) {
        Box box = change_of(whole, frame);
        for (int i = 0; i < count; i++)
            box = box_union(box, change_of(&lists[i], frame));
        for (int y = box.y0; y < box.y1; y++) {
            for (int x = box.x0; x < box.x1; x++) {
                const Stacked parts = stack_pixel(lists, count, frame, x, y, stacking);
                *culprits = parts.showing;
                if (!is_near(parts, stack_pixel(whole, 1, frame, x, y, stacking),
                             stacking.is_linear))
                    return false;
            }
        }
    }
    return true;
}

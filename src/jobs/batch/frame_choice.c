#include "jobs/batch/frame_choice.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct FrameRange {
    int first, last, step;
} FrameRange;

// Leaves `number` as it is if there are no digits.
static const char *parse_whole(const char *text, int *number) {
    const size_t digits = strspn(text, "0123456789");
    if (digits > 0 && digits < 10)
        *number = (int)strtol(text, NULL, 10);
    return digits < 10 ? text + digits : text;
}

static const char *parse_range(const char *text, FrameRange *range) {
    *range = (FrameRange){0, INT_MAX, 1};
    const char *end = parse_whole(text, &range->first);
    if (*end != ':')
        range->last = range->first;
    else if (*(end = parse_whole(end + 1, &range->last)) == ':')
        end = parse_whole(end + 1, &range->step);
    return end != text && (*end == ',' || !*end) && range->first <= range->last && range->step > 0
               ? end
               : NULL;
}

bool frame_choice_parse(const char *text, FrameChoice *choice, arc_error *error) {
    for (const char *rest = text; rest; rest = *rest ? rest + 1 : NULL) {
        FrameRange range;
        rest = parse_range(rest, &range);
        if (!rest) {
            fail(error, ARC_BAD_INPUT, NULL, "\"%.100s\" is not a choice of frames", text);
            return hint(error,
                        "write N, FIRST:LAST or FIRST:LAST:STEP, with commas between several");
        }
        buffer_add(&choice->ranges, &range, sizeof range);
        choice->highest =
            max_int(choice->highest, range.last == INT_MAX ? range.first : range.last);
    }
    return !choice->ranges.failed || fail_memory(error);
}

bool frame_choice_has(const FrameChoice *choice, int frame) {
    for (int i = 0; i < BUFFER_COUNT(&choice->ranges, FrameRange); i++) {
        const FrameRange range = BUFFER_ITEMS(&choice->ranges, FrameRange)[i];
        if (frame >= range.first && frame <= range.last && (frame - range.first) % range.step == 0)
            return true;
    }
    return choice->ranges.size == 0;
}

#include "scene/values/toggles.h"

// The latest presses are played one by one, which is more precise than a difference of long sums.
enum { PLAYED_PRESSES = 32 };

typedef struct Interval {
    double low, high;
} Interval;

// Where a motion without stops would be at a press, in seconds of travel from its start. The span
// covers the last `stride` presses, as in a Fenwick tree, so that a search can leap over them.
typedef struct Checkpoint {
    double place;
    Interval span;
} Checkpoint;

static int stride(int press) {
    return (press + 1) & -(press + 1);
}

static Interval join(Interval a, Interval b) {
    return (Interval){min_double(a.low, b.low), max_double(a.high, b.high)};
}

bool toggles_make(Arena *arena, const double *times, int count, Toggles *toggles) {
    Checkpoint *checkpoints = arena_alloc(arena, (size_t)count, sizeof *checkpoints);
    for (int i = 1; checkpoints && i < count; i++) {
        const double place =
            checkpoints[i - 1].place + (i % 2 ? 1 : -1) * (times[i] - times[i - 1]);
        checkpoints[i] = (Checkpoint){place, {place, place}};
        for (int earlier = i - 1; earlier > i - stride(i); earlier -= stride(earlier))
            checkpoints[i].span = join(checkpoints[i].span, checkpoints[earlier].span);
    }
    *toggles = (Toggles){times, count, checkpoints};
    return checkpoints != NULL;
}

// Seconds of travel from the first stop at a press, if the other stop is `gap` seconds away.
// The course is followed back until it no longer fits between the stops. If it came from below,
// its highest point since then lay on the far stop; otherwise its lowest lay on the first.
static double seconds_from_start(const Checkpoint *checkpoints, int press, double gap) {
    const double now = checkpoints[press].place;
    Interval seen = {now, now};
    for (int i = press; i >= 0;) {
        const Interval partial = join(seen, checkpoints[i].span);
        const double place = checkpoints[i].place;
        if (partial.high - partial.low <= gap) {
            seen = partial;
            i -= stride(i);
        } else if (seen.high - place > gap) {
            return gap - (seen.high - now);
        } else if (place - seen.low > gap) {
            break;
        } else {
            seen = join(seen, (Interval){place, place});
            i--;
        }
    }
    return now - seen.low;
}

int toggles_before(const Toggles *toggles, double time) {
    int low = 0, high = toggles->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (toggles->times[middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double toggles_travel(const Toggles *toggles, bool starts_out, double length, double speed,
                      double time) {
    const int presses = toggles_before(toggles, time), first = max_int(presses - PLAYED_PRESSES, 0);
    const double moved =
        first > 0 ? speed * seconds_from_start(toggles->checkpoints, first, length / speed) : 0;
    double place = starts_out ? length - moved : moved;
    for (int i = first; i < presses; i++) {
        const double until = i + 1 < presses ? toggles->times[i + 1] : time;
        const bool goes_out = starts_out == (i % 2 == 1);
        place = clamp(place + (goes_out ? 1 : -1) * speed * (until - toggles->times[i]), 0, length);
    }
    return place;
}

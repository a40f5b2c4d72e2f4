// Where a clip's layers can be parted: into runs that, each drawn alone, stack up to the frame.
#pragma once

#include "jobs/queue/frame_queue.h"

// Each is drawn several times while the best way to join them is sought.
enum { MOST_RUNS = 16 };

// Layers that follow each other, perhaps across the ends of groups.
typedef struct Run {
    NodeRange nodes;
    Box bounds; // in all frames
    bool moves;
} Run;

typedef struct Runs {
    Run items[MOST_RUNS]; // bottom first
    int count;
} Runs;

bool find_runs(const arc_batch *batch, const QueuedClip *queued, Runs *runs, arc_error *error);

// With all that lies between the two.
static inline Run run_joined(Run lower, Run upper) {
    return (Run){{lower.nodes.first, upper.nodes.end},
                 box_union(lower.bounds, upper.bounds),
                 lower.moves || upper.moves};
}

// Where a clip's layers can be parted: into runs that, each drawn alone, stack up to the frame.
#pragma once

#include "jobs/queue/frame_queue.h"

// Each is drawn several times while the best way to join them is sought.
enum { MAX_RUNS = 16 };

// Layers that follow each other, perhaps across the ends of groups.
typedef struct LayerRun {
    NodeRange nodes;
    Box bounds; // in all frames
    bool moves;
    int first_moving; // node, if it does
} LayerRun;

typedef struct LayerRuns {
    LayerRun items[MAX_RUNS]; // bottom first
    int count;
} LayerRuns;

bool find_runs(const arc_batch *batch, const QueuedClip *queued, LayerRuns *runs, arc_error *error);

// With all that lies between the two.
static inline LayerRun run_joined(LayerRun lower, LayerRun upper) {
    return (LayerRun){{lower.nodes.first, upper.nodes.end},
                      box_union(lower.bounds, upper.bounds),
                      lower.moves || upper.moves,
                      lower.moves ? lower.first_moving : upper.first_moving};
}

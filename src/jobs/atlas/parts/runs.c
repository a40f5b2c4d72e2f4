#include "jobs/atlas/parts/runs.h"

#include "draw/render/frame_tree.h"
#include "draw/render/update.h"

#include <stdlib.h>

// What a node does in any of the frames.
typedef struct NodeUsage {
    Box bounds;
    bool moves, reads_screen;
    bool blends;      // other than by lying over what is below it
    bool is_isolated; // as one picture: with an effect, or faded
} NodeUsage;

typedef struct RunFinder {
    const arc_clip *clip;
    NodeUsage *usages; // by node
    LayerRun *runs;    // room for one a node, and the background's
    int count;
    Arena arena;
} RunFinder;

static void note_usage(const FrameTree *tree, NodeUsage *usages) {
    for (int i = 0; i < tree->node_count; i++) {
        const FrameNode *node = &tree->nodes[i];
        NodeUsage *own = &usages[i];
        const LayerNode *layer = &tree->clip->layers[i];
        // What makes parts moves only them, and they know when.
        own->moves |=
            layer->kind ? node->has_changed
                        : (layer->fields.moves || node->content.uses_time) && !node->blended.inner;
        if (!node->is_visible)
            continue;
        own->bounds = box_union(own->bounds, node->blended.shading.bounds);
        own->reads_screen |= node->screen != NULL;
        own->blends |= node->blended.blend != BLEND_NORMAL;
        own->is_isolated |= node->effects || node->blended.opacity != 1;
    }
}

// A shader's blend mode, and whether a layer uses the time, show only once it is prepared.
static bool watch_frames(const arc_batch *batch, const QueuedClip *queued, NodeUsage *usages,
                         arc_error *error) {
    FrameTree tree = {0};
    bool is_fine = frame_tree_start(&tree, queued->clip,
                                    (CpuOptions){batch->isa, .threads = batch->threads}, error);
    for (int i = 0; is_fine && i < queued->count; i++) {
        is_fine = frame_tree_update(&tree, queued_frame(queued, i), &(Damage){0}, error) &&
                  progress_report(i, queued->count, error);
        if (is_fine)
            note_usage(&tree, usages);
    }
    frame_tree_free(&tree);
    return is_fine;
}

static void join_from(RunFinder *finder, int first) {
    for (LayerRun *runs = finder->runs; finder->count > first + 1; finder->count--)
        runs[finder->count - 2] = run_joined(runs[finder->count - 2], runs[finder->count - 1]);
}

// `bottom` is the first run of their group: a layer blends only with those of its own group.
static void add_siblings(RunFinder *finder, Siblings nodes, int bottom, bool holder_moves) {
    const LayerNode *layers = finder->clip->layers;
    for (int i = nodes.first; i < nodes.end; i = layers[i].end) {
        NodeUsage all = finder->usages[i];
        all.moves |= holder_moves;
        if (!type_of(&layers[i])->prepare && !all.is_isolated && !all.blends) {
            add_siblings(finder, (Siblings){layers[i].first_child, layers[i].end},
                         type_of(&layers[i])->part_maker ? bottom : finder->count, all.moves);
            continue;
        }
        if (box_is_empty(all.bounds))
            continue;
        for (int inner = i + 1; inner < layers[i].end; inner++) {
            all.moves |= finder->usages[inner].moves;
            all.reads_screen |= finder->usages[inner].reads_screen;
        }
        finder->runs[finder->count++] = (LayerRun){{i, layers[i].end}, all.bounds, all.moves, i};
        if (all.reads_screen || all.blends)
            join_from(finder, all.reads_screen ? 0 : bottom);
    }
}

static void join_still_neighbours(RunFinder *finder) {
    int kept = 0;
    for (const LayerRun *run = finder->runs; run < finder->runs + finder->count; run++) {
        if (kept > 0 && !run->moves && !finder->runs[kept - 1].moves)
            finder->runs[kept - 1] = run_joined(finder->runs[kept - 1], *run);
        else
            finder->runs[kept++] = *run;
    }
    finder->count = kept;
}

// The place below a run, and roughly the pixels that parting there saves.
typedef struct RunBoundary {
    int run;
    double worth;
} RunBoundary;

static double rough_area(LayerRun run, int frames) {
    return (double)box_width(run.bounds) * box_height(run.bounds) * (run.moves ? frames : 1);
}

static int largest_saving_first(const void *a, const void *b) {
    const RunBoundary *first = a, *second = b;
    return first->worth != second->worth ? (first->worth < second->worth ? 1 : -1)
                                         : first->run - second->run;
}

static bool keep_best_gaps(RunFinder *finder, int frames, LayerRuns *runs) {
    const LayerRun *all = finder->runs;
    const int gap_count = max_int(finder->count - 1, 0);
    RunBoundary *gaps = arena_alloc(&finder->arena, (size_t)gap_count, sizeof *gaps);
    bool *is_joined = arena_alloc(&finder->arena, (size_t)finder->count, sizeof *is_joined);
    if (!gaps || !is_joined)
        return false;
    for (int i = 1; i < finder->count; i++)
        gaps[i - 1] = (RunBoundary){
            i, rough_area(run_joined(all[i - 1], all[i]), frames) -
                   max_double(rough_area(all[i - 1], frames), rough_area(all[i], frames))};
    qsort(gaps, (size_t)gap_count, sizeof *gaps, largest_saving_first);
    for (int i = MAX_RUNS - 1; i < gap_count; i++)
        is_joined[gaps[i].run] = true;
    runs->count = 0;
    for (int i = 0; i < finder->count; i++) {
        if (is_joined[i])
            runs->items[runs->count - 1] = run_joined(runs->items[runs->count - 1], all[i]);
        else
            runs->items[runs->count++] = all[i];
    }
    return true;
}

static bool list_runs(RunFinder *finder, int frames, LayerRuns *runs) {
    const arc_clip *clip = finder->clip;
    if (clip->top.moves || clip_settings(clip)->background.a > 0)
        finder->runs[finder->count++] = (LayerRun){{BACKGROUND_NODE, 0},
                                                   {0, 0, clip->width, clip->height},
                                                   clip->top.moves,
                                                   BACKGROUND_NODE};
    add_siblings(finder, (Siblings){0, clip->layer_count}, 0, false);
    join_still_neighbours(finder);
    return keep_best_gaps(finder, frames, runs);
}

bool find_runs(const arc_batch *batch, const QueuedClip *queued, LayerRuns *runs,
               arc_error *error) {
    const size_t nodes = (size_t)queued->clip->layer_count;
    RunFinder finder = {.clip = queued->clip};
    finder.usages = arena_alloc(&finder.arena, nodes, sizeof *finder.usages);
    finder.runs = arena_alloc(&finder.arena, nodes + 1, sizeof *finder.runs);
    const bool found = finder.usages && finder.runs
                           ? watch_frames(batch, queued, finder.usages, error) &&
                                 (list_runs(&finder, queued->count, runs) || fail_memory(error))
                           : fail_memory(error);
    arena_free(&finder.arena);
    return found;
}

#include "jobs/atlas/parts/split.h"

#include "jobs/atlas/packing/collect.h"
#include "jobs/atlas/parts/cuts.h"
#include "jobs/atlas/parts/restack.h"

// A part is one more sprite for a game to draw, so it must save this share of the whole frames.
static const double PART_SHARE = 0.02;

typedef struct ClipSplitter {
    const Atlas *atlas;
    const QueuedClip *queued;
    Prices prices;
    FrameList whole;
    LayerRuns runs;
    double costs[MAX_RUNS];
    double joined_costs[MAX_RUNS]; // of each with the next; negative until it is known
    arc_error *error;
} ClipSplitter;

// `drawn` gets the pixels and the list's memory.
static bool draw_run(const ClipSplitter *splitter, LayerRun run, Atlas *drawn, FrameList *list) {
    arc_clip clip = *splitter->queued->clip;
    clip.shown = &run.nodes;
    QueuedClip queued = *splitter->queued;
    queued.clip = &clip;
    queued.first_item = 0;
    queued.count = run.moves ? queued.count : 1;
    atlas_free(drawn);
    *drawn = (Atlas){splitter->atlas->batch,
                     {.max_size = MAX_SIDE, .premultiply = splitter->atlas->options.premultiply},
                     .queue = {.clips = &queued, .clip_count = 1, .total = queued.count},
                     .is_quiet = true};
    drawn->batch.clips = (Buffer){0};
    const bool is_drawn = atlas_collect(drawn, splitter->error);
    drawn->queue = (FrameQueue){0};
    if (!is_drawn)
        return false;
    if (!frame_list_create(splitter->whole.count, &drawn->arena, list))
        return fail_memory(splitter->error);
    for (int i = 0; i < list->count; i++)
        list->frames[i] = trimmed_frame_of_item(drawn, run.moves ? i : 0);
    return true;
}

static bool price_run(const ClipSplitter *splitter, LayerRun run, double *cost) {
    Atlas drawn = {0};
    Buffer pieces = {0};
    FrameList list;
    *cost = 0;
    const bool is_priced = draw_run(splitter, run, &drawn, &list) &&
                           (cut_frame_list(&list, splitter->prices, &drawn.arena, &pieces, cost) ||
                            fail_memory(splitter->error));
    buffer_free(&pieces);
    atlas_free(&drawn);
    return is_priced;
}

static LayerRun run_between(const ClipSplitter *splitter, int first, int last) {
    LayerRun run = splitter->runs.items[first];
    for (int i = first + 1; i <= last; i++)
        run = run_joined(run, splitter->runs.items[i]);
    return run;
}

static void join_runs(ClipSplitter *splitter, int first, int last, double cost) {
    LayerRuns *runs = &splitter->runs;
    runs->items[first] = run_between(splitter, first, last);
    splitter->costs[first] = cost;
    splitter->joined_costs[first] = splitter->joined_costs[max_int(first - 1, 0)] = -1;
    runs->count -= last - first;
    for (int to = first + 1, from = last + 1; to < runs->count; to++, from++) {
        runs->items[to] = runs->items[from];
        splitter->costs[to] = splitter->costs[from];
        splitter->joined_costs[to] = splitter->joined_costs[from];
    }
}

// The pair that gains most goes first. The last two are left, since the whole is priced anyway.
static bool join_while_cheaper(ClipSplitter *splitter) {
    double *costs = splitter->costs, *joined = splitter->joined_costs;
    for (int i = 0; splitter->runs.count > 2 && i < splitter->runs.count; i++) {
        joined[i] = -1;
        if (!price_run(splitter, splitter->runs.items[i], &costs[i]))
            return false;
    }
    while (splitter->runs.count > 2) {
        int best = -1;
        double best_gain = -1;
        for (int i = 0; i + 1 < splitter->runs.count; i++) {
            if (joined[i] < 0 && !price_run(splitter, run_between(splitter, i, i + 1), &joined[i]))
                return false;
            const double gain = costs[i] + costs[i + 1] - joined[i];
            best = gain > best_gain ? i : best;
            best_gain = max_double(gain, best_gain);
        }
        if (best < 0)
            break;
        join_runs(splitter, best, best + 1, joined[best]);
    }
    return true;
}

// Joins the two neighbours among the culprits that cost least together, or else all runs.
static bool join_culprits(ClipSplitter *splitter, uint32_t culprits) {
    int first = 0, last = splitter->runs.count - 1;
    double best_cost = 0, best_loss = HUGE_VAL;
    for (int lower = -1, upper = 0; splitter->runs.count > 2 && upper < splitter->runs.count;
         upper++) {
        if (!(culprits >> upper & 1))
            continue;
        if (lower >= 0) {
            double cost = 0;
            if (!price_run(splitter, run_between(splitter, lower, upper), &cost))
                return false;
            double loss = cost;
            for (int i = lower; i <= upper; i++)
                loss -= splitter->costs[i];
            if (loss < best_loss) {
                first = lower;
                last = upper;
                best_cost = cost;
                best_loss = loss;
            }
        }
        lower = upper;
    }
    join_runs(splitter, first, last, best_cost);
    return true;
}

// Draws the runs into `lists`, and joins some until they stack up to the whole, or one is left.
static bool draw_faithful_runs(ClipSplitter *splitter, ClipSplit *split,
                               FrameList lists[MAX_RUNS]) {
    const LayerRuns *runs = &splitter->runs;
    while (runs->count > 1) {
        for (int i = 0; i < runs->count; i++)
            if (!draw_run(splitter, runs->items[i], &split->drawn[i], &lists[i]))
                return false;
        uint32_t culprits = 0;
        if (restack_matches(
                lists, runs->count, &splitter->whole,
                (Stacking){splitter->atlas->options.premultiply, splitter->queued->clip->is_linear},
                &culprits))
            break;
        if (!join_culprits(splitter, culprits))
            return false;
    }
    return true;
}

// Keeps the pieces of the lists as the parts, if they cost less than `best`.
static bool offer_lists(const FrameList *lists, int count, Prices prices, ClipSplit *split,
                        double *best) {
    Buffer pieces = {0};
    double cost = 0;
    bool has_memory = true;
    for (int i = 0; has_memory && i < count; i++)
        has_memory = cut_frame_list(&lists[i], prices, &split->arena, &pieces, &cost);
    if (has_memory && cost < *best) {
        buffer_free(&split->parts);
        split->parts = pieces;
        *best = cost;
    } else {
        buffer_free(&pieces);
    }
    return has_memory;
}

bool split_clip(const Atlas *atlas, const QueuedClip *queued, ClipSplit *split, arc_error *error) {
    ClipSplitter splitter = {atlas, queued, .prices.margin = atlas_margin(atlas), .error = error};
    if (!frame_list_of_clip(atlas, queued, &split->arena, &splitter.whole))
        return fail_memory(error);
    // A still part has one frame, so it could not follow an anchor that moves.
    if (queued->clip->files || queued->clip->anchors || frame_list_is_still(&splitter.whole))
        return true;
    const double area = frame_list_area(&splitter.whole, splitter.prices.margin);
    splitter.prices.part = PART_SHARE * area;
    double best = area + splitter.prices.part;
    FrameList lists[MAX_RUNS];
    if (area < 0 || !offer_lists(&splitter.whole, 1, splitter.prices, split, &best))
        return fail_memory(error);
    return find_runs(&atlas->batch, queued, &splitter.runs, error) &&
           join_while_cheaper(&splitter) && draw_faithful_runs(&splitter, split, lists) &&
           (splitter.runs.count < 2 ||
            offer_lists(lists, splitter.runs.count, splitter.prices, split, &best) ||
            fail_memory(error));
}

void split_free(ClipSplit *split) {
    buffer_free(&split->parts);
    arena_free(&split->arena);
    for (int i = 0; i < MAX_RUNS; i++)
        atlas_free(&split->drawn[i]);
}

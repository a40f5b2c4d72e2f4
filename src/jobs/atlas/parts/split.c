#include "jobs/atlas/parts/split.h"

#include "jobs/atlas/packing/collect.h"
#include "jobs/atlas/parts/cuts.h"
#include "jobs/atlas/parts/restack.h"

// A part is one more sprite for a game to draw, so it must save this share of the whole frames.
static const double PART_SHARE = 0.02;

// No saving makes up for a wipe that is lost.
typedef struct Price {
    double pixels;
    bool has_wipe;
} Price;

static const Price UNKNOWN_PRICE = {-1, false};

typedef struct ClipSplitter {
    const Atlas *atlas;
    const QueuedClip *queued;
    Prices prices;
    FrameList whole;
    LayerRuns runs;
    Price costs[MAX_RUNS];
    Price joined_costs[MAX_RUNS]; // of each with the next; negative until it is known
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

static bool may_be_wipe(const ClipSplitter *splitter, const FrameList *list) {
    return splitter->atlas->options.smooth && !frame_list_is_still(list);
}

static double price_of_wipe(const FrameList *list, Prices prices) {
    enum { PICTURES = 3 };
    return PICTURES * slot_area(frame_list_box(list), prices.margin) + prices.part;
}

// It takes a run for a wipe if its frames allow that.
static bool price_run(const ClipSplitter *splitter, LayerRun run, Price *price) {
    Atlas drawn = {0};
    Buffer pieces = {0};
    FrameList list;
    *price = (Price){0};
    bool is_priced = draw_run(splitter, run, &drawn, &list);
    if (is_priced && may_be_wipe(splitter, &list) &&
        wipe_judge_frames((WipeSource){splitter->atlas, splitter->queued, &run.nodes, &list}) ==
            FITS)
        *price = (Price){price_of_wipe(&list, splitter->prices), true};
    else if (is_priced)
        is_priced =
            cut_frame_list(&list, splitter->prices, &drawn.arena, &pieces, &price->pixels) ||
            fail_memory(splitter->error);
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

static void join_runs(ClipSplitter *splitter, int first, int last, Price cost) {
    LayerRuns *runs = &splitter->runs;
    runs->items[first] = run_between(splitter, first, last);
    splitter->costs[first] = cost;
    splitter->joined_costs[first] = splitter->joined_costs[max_int(first - 1, 0)] = UNKNOWN_PRICE;
    runs->count -= last - first;
    for (int to = first + 1, from = last + 1; to < runs->count; to++, from++) {
        runs->items[to] = runs->items[from];
        splitter->costs[to] = splitter->costs[from];
        splitter->joined_costs[to] = splitter->joined_costs[from];
    }
}

// The pair that gains most goes first. The last two are left, since the whole is priced anyway.
static bool join_while_cheaper(ClipSplitter *splitter) {
    Price *costs = splitter->costs, *joined = splitter->joined_costs;
    for (int i = 0; splitter->runs.count > 2 && i < splitter->runs.count; i++) {
        joined[i] = UNKNOWN_PRICE;
        if (!price_run(splitter, splitter->runs.items[i], &costs[i]))
            return false;
    }
    while (splitter->runs.count > 2) {
        int best = -1;
        double best_gain = -1;
        for (int i = 0; i + 1 < splitter->runs.count; i++) {
            if (joined[i].pixels < 0 &&
                !price_run(splitter, run_between(splitter, i, i + 1), &joined[i]))
                return false;
            if ((costs[i].has_wipe || costs[i + 1].has_wipe) && !joined[i].has_wipe)
                continue;
            const double gain = costs[i].pixels + costs[i + 1].pixels - joined[i].pixels;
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
    Price best_cost = {0};
    double best_loss = HUGE_VAL;
    for (int lower = -1, upper = 0; splitter->runs.count > 2 && upper < splitter->runs.count;
         upper++) {
        if (!(culprits >> upper & 1))
            continue;
        if (lower >= 0) {
            Price cost;
            if (!price_run(splitter, run_between(splitter, lower, upper), &cost))
                return false;
            double loss = cost.pixels;
            for (int i = lower; i <= upper; i++)
                loss -= splitter->costs[i].pixels;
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

// Adds a list's wipe, or else its pieces. `run` is NULL for the whole sprite.
static bool add_parts_of(const ClipSplitter *splitter, const FrameList *list, const LayerRun *run,
                         Arena *arena, Buffer *parts, Price *price) {
    ChosenPart part = {.frames = *list};
    if (run && run->moves)
        part.layers = run->first_moving == BACKGROUND_NODE
                          ? "background"
                          : splitter->queued->clip->layers[run->first_moving].name;
    if (may_be_wipe(splitter, list)) {
        Wipe *wipe = arena_alloc(arena, 1, sizeof *wipe);
        const WipeSource source = {splitter->atlas, splitter->queued, run ? &run->nodes : NULL,
                                   list};
        if (!(wipe ? wipe_fit(source, arena, wipe, &part.misfit, splitter->error)
                   : fail_memory(splitter->error)))
            return false;
        part.wipe = part.misfit ? NULL : wipe;
    }
    Buffer pieces = {0};
    const bool has_memory =
        part.wipe || cut_frame_list(list, splitter->prices, arena, &pieces, &price->pixels);
    if (part.wipe) {
        *price = (Price){price->pixels + price_of_wipe(list, splitter->prices), true};
        buffer_add(parts, &part, sizeof part);
    }
    for (int i = 0; i < BUFFER_COUNT(&pieces, FrameList); i++) {
        part.frames = BUFFER_ITEMS(&pieces, FrameList)[i];
        buffer_add(parts, &part, sizeof part);
    }
    buffer_free(&pieces);
    return (has_memory && !parts->failed) || fail_memory(splitter->error);
}

// Keeps what the lists give as the parts, if that is better than `best`.
static bool offer_lists(const ClipSplitter *splitter, const FrameList *lists, int count,
                        ClipSplit *split, Price *best) {
    Buffer parts = {0};
    Price price = {0};
    bool is_done = true;
    for (int i = 0; is_done && i < count; i++)
        is_done = add_parts_of(splitter, &lists[i], count > 1 ? &splitter->runs.items[i] : NULL,
                               &split->arena, &parts, &price);
    if (is_done &&
        (price.has_wipe == best->has_wipe ? price.pixels < best->pixels : price.has_wipe)) {
        buffer_free(&split->parts);
        split->parts = parts;
        *best = price;
    } else {
        buffer_free(&parts);
    }
    return is_done;
}

bool split_clip(const Atlas *atlas, const QueuedClip *queued, ClipSplit *split, arc_error *error) {
    ClipSplitter splitter = {atlas, queued,
                             .prices = {atlas_margin(atlas), .apron = atlas->options.extrude,
                                        .keeps_size = atlas->options.keep_size},
                             .error = error};
    if (!frame_list_of_clip(atlas, queued, &split->arena, &splitter.whole))
        return fail_memory(error);
    // A still part has one frame, so it could not follow an anchor that moves.
    if (queued->clip->files || queued->clip->anchors || frame_list_is_still(&splitter.whole))
        return true;
    const double area =
        frame_list_area(&splitter.whole, splitter.prices.margin, splitter.prices.keeps_size);
    if (area < 0)
        return fail_memory(error);
    splitter.prices.part = PART_SHARE * area;
    split->box = frame_list_box(&splitter.whole);
    Price best = {HUGE_VAL, false};
    FrameList lists[MAX_RUNS];
    return offer_lists(&splitter, &splitter.whole, 1, split, &best) &&
           find_runs(&atlas->batch, queued, &splitter.runs, error) &&
           join_while_cheaper(&splitter) && draw_faithful_runs(&splitter, split, lists) &&
           (splitter.runs.count < 2 ||
            offer_lists(&splitter, lists, splitter.runs.count, split, &best));
}

void split_free(ClipSplit *split) {
    buffer_free(&split->parts);
    arena_free(&split->arena);
    for (int i = 0; i < MAX_RUNS; i++)
        atlas_free(&split->drawn[i]);
}

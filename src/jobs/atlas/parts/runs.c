#include "jobs/atlas/parts/runs.h"

#include "draw/render/frame_tree.h"

#include <stdlib.h>

// What a node does in any of the frames.
typedef struct Habits {
    Box bounds;
    bool moves, reads_screen;
    bool blends;     // other than by lying over what is below it
    bool is_treated; // as one picture: with an effect, or faded
} Habits;

typedef struct Survey {
    const arc_clip *clip;
    Habits *habits; // by node
    Run *runs;      // room for one a node, and the background's
    int count;
    Arena arena;
} Survey;

static void note_habits(const FrameTree *tree, Habits *habits) {
    for (int i = 0; i < tree->node_count; i++) {
        const FrameNode *node = &tree->nodes[i];
        Habits *own = &habits[i];
        own->moves |= tree->clip->layers[i].fields.moves || node->content.uses_time;
        if (!node->is_visible)
            continue;
        own->bounds = box_union(own->bounds, node->sheet.shading.bounds);
        own->reads_screen |= node->screen != NULL;
        own->blends |= node->sheet.blend != BLEND_NORMAL;
        own->is_treated |= node->effects || node->sheet.opacity != 1;
    }
}

// A shader's blend mode, and whether a layer uses the time, show only once it is prepared.
static bool watch_frames(const arc_batch *batch, const QueuedClip *queued, Habits *habits,
                         arc_error *error) {
    FrameTree tree = {0};
    bool is_fine = frame_tree_start(&tree, queued->clip,
                                    (Machine){batch->isa, .threads = batch->threads}, error);
    for (int i = 0; is_fine && i < queued->count; i++) {
        is_fine = frame_tree_update(&tree, queued_frame(queued, i), &(Damage){0}, error) &&
                  progress_report(i, queued->count, error);
        if (is_fine)
            note_habits(&tree, habits);
    }
    frame_tree_free(&tree);
    return is_fine;
}

static void join_from(Survey *survey, int first) {
    for (Run *runs = survey->runs; survey->count > first + 1; survey->count--)
        runs[survey->count - 2] = run_joined(runs[survey->count - 2], runs[survey->count - 1]);
}

// `bottom` is the first run of their group: a layer blends only with those of its own group.
static void add_siblings(Survey *survey, Siblings nodes, int bottom, bool holder_moves) {
    const LayerNode *layers = survey->clip->layers;
    for (int i = nodes.first; i < nodes.end; i = layers[i].end) {
        Habits all = survey->habits[i];
        all.moves |= holder_moves;
        if (!type_of(&layers[i])->prepare && !all.is_treated && !all.blends) {
            add_siblings(survey, (Siblings){layers[i].first_child, layers[i].end}, survey->count,
                         all.moves);
            continue;
        }
        if (box_is_empty(all.bounds))
            continue;
        for (int inner = i + 1; inner < layers[i].end; inner++) {
            all.moves |= survey->habits[inner].moves;
            all.reads_screen |= survey->habits[inner].reads_screen;
        }
        survey->runs[survey->count++] = (Run){{i, layers[i].end}, all.bounds, all.moves};
        if (all.reads_screen || all.blends)
            join_from(survey, all.reads_screen ? 0 : bottom);
    }
}

static void join_still_neighbours(Survey *survey) {
    int kept = 0;
    for (const Run *run = survey->runs; run < survey->runs + survey->count; run++) {
        if (kept > 0 && !run->moves && !survey->runs[kept - 1].moves)
            survey->runs[kept - 1] = run_joined(survey->runs[kept - 1], *run);
        else
            survey->runs[kept++] = *run;
    }
    survey->count = kept;
}

// The place below a run, and roughly the pixels that parting there saves.
typedef struct Gap {
    int run;
    double worth;
} Gap;

static double rough_area(Run run, int frames) {
    return (double)box_width(run.bounds) * box_height(run.bounds) * (run.moves ? frames : 1);
}

static int worthiest_first(const void *a, const void *b) {
    const Gap *first = a, *second = b;
    return first->worth != second->worth ? (first->worth < second->worth ? 1 : -1)
                                         : first->run - second->run;
}

static bool keep_best_gaps(Survey *survey, int frames, Runs *runs) {
    const Run *all = survey->runs;
    const int gap_count = max_int(survey->count - 1, 0);
    Gap *gaps = arena_alloc(&survey->arena, (size_t)gap_count, sizeof *gaps);
    bool *is_joined = arena_alloc(&survey->arena, (size_t)survey->count, sizeof *is_joined);
    if (!gaps || !is_joined)
        return false;
    for (int i = 1; i < survey->count; i++)
        gaps[i - 1] =
            (Gap){i, rough_area(run_joined(all[i - 1], all[i]), frames) -
                         most(rough_area(all[i - 1], frames), rough_area(all[i], frames))};
    qsort(gaps, (size_t)gap_count, sizeof *gaps, worthiest_first);
    for (int i = MOST_RUNS - 1; i < gap_count; i++)
        is_joined[gaps[i].run] = true;
    runs->count = 0;
    for (int i = 0; i < survey->count; i++) {
        if (is_joined[i])
            runs->items[runs->count - 1] = run_joined(runs->items[runs->count - 1], all[i]);
        else
            runs->items[runs->count++] = all[i];
    }
    return true;
}

static bool list_runs(Survey *survey, int frames, Runs *runs) {
    const arc_clip *clip = survey->clip;
    if (clip->top.moves || clip_settings(clip)->background.a > 0)
        survey->runs[survey->count++] =
            (Run){{BACKGROUND_NODE, 0}, {0, 0, clip->width, clip->height}, clip->top.moves};
    add_siblings(survey, (Siblings){0, clip->layer_count}, 0, false);
    join_still_neighbours(survey);
    return keep_best_gaps(survey, frames, runs);
}

bool find_runs(const arc_batch *batch, const QueuedClip *queued, Runs *runs, arc_error *error) {
    const size_t nodes = (size_t)queued->clip->layer_count;
    Survey survey = {.clip = queued->clip};
    survey.habits = arena_alloc(&survey.arena, nodes, sizeof *survey.habits);
    survey.runs = arena_alloc(&survey.arena, nodes + 1, sizeof *survey.runs);
    const bool found = survey.habits && survey.runs
                           ? watch_frames(batch, queued, survey.habits, error) &&
                                 (list_runs(&survey, queued->count, runs) || fail_memory(error))
                           : fail_memory(error);
    arena_free(&survey.arena);
    return found;
}

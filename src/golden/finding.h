// What a check has found, and the ways to tell it.
#pragma once

#include "batch/plan.h"
#include "image/compare.h"

typedef enum Verdict { DIFFERS, MISSING, UNREADABLE, STALE } Verdict;

typedef struct Finding {
    Verdict verdict;
    int order;
    const arc_scene *scene;
    const arc_clip *clip; // NULL for a stale golden
    int frame;
    const char *name;    // of the golden, without ".png"
    const char *message; // for people
    Difference difference;
    const int *layers; // those that cover the difference's box
    int layer_count;
} Finding;

typedef struct Outcome {
    const arc_batch *batch;
    const arc_check_options *options;
    const Plan *plan;
    const Finding *findings; // by clip and frame, then the stale ones by scene
    int count;
} Outcome;

// stale.c: adds a Finding for each golden that belongs to a scene of the batch but to no frame.
bool find_stale(const arc_batch *batch, const char *folder, Arena *arena, Buffer *findings,
                arc_error *error);

// explain.c
// Where the findings of one clip, or the stale ones of one scene, end.
int group_end(const Outcome *outcome, int first);
void explain_group(const Outcome *outcome, int first, Buffer *out);
void explain_outcome(const Outcome *outcome, Buffer *out);
void add_approval(const Outcome *outcome, const arc_scene *scene, Buffer *out);
// Its id, or else layers.N.
void add_layer_name(const arc_clip *clip, int layer, Buffer *out);

// ci_reports.c
void add_outcome_json(const Outcome *outcome, Buffer *out);
void add_outcome_junit(const Outcome *outcome, Buffer *out);

// html_report.c
// Removes the pictures of an earlier report.
bool report_clear(const char *folder, arc_error *error);
// Either picture may have no pixels.
bool report_pictures(const char *folder, const char *name, const Picture *expected,
                     const Picture *actual, Leeway leeway, arc_error *error);
bool report_write(const Outcome *outcome, const char *path, arc_error *error);

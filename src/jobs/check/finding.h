// What a check has found, and the ways to tell it.
#pragma once

#include "jobs/queue/frame_queue.h"
#include "picture/compare/compare.h"

typedef enum Verdict { DIFFERS, MISSING, UNREADABLE, STALE } Verdict;

typedef struct Finding {
    Verdict verdict;
    int order;
    const arc_scene *scene; // NULL in a suite
    const arc_clip *clip;   // NULL there too, and for a stale golden
    int frame;
    const char *name;    // of the golden; without ".png" but in a suite
    const char *message; // for people
    Difference difference;
    const int *layers; // those that cover the difference's box
    int layer_count;
    const char
        *source;      // the file of its scene, or of what is no scene of the batch; NULL in a suite
    bool needs_prune; // --update alone would keep this stale golden
    bool needs_manual_fix; // no command mends it, and its message says what does
    unsigned shown;        // what a report gets of it: see pictures_shown
} Finding;

// What a file is that no frame is compared with. The stale ones fail a check.
typedef enum LeftoverKind {
    STALE_FOR_SURE,     // its scene has no such frame or variant
    STALE_SINCE_A_MOVE, // the same, if the scene of that name is still the one that it was
    STALE_BY_ITS_NAME,  // it has no label that says so
    NO_LONGER_A_SCENE,  // its file is read, but holds only params or the like
    LEFT_OUT, // its file lies in a folder that is checked, but is not read there, as a shader
    ORPHANED, // its scene is gone from a folder that is checked
    PERHAPS_ORPHANED, // its scene, or that one's folder, may only have moved
    OF_UNKNOWN_OWNER,
    CUT_BY_AN_OVERRIDE,
    VANISHED,         // these four are of a suite: the picture that it was approved from is gone
    OF_ANOTHER_SUITE, // that one lies in another folder
    OF_A_LOST_SUITE,  // it is gone, but nothing shows that its folder was this one
    VANISHED_BY_ITS_NAME,
    UNRELATED,
} LeftoverKind;

typedef struct LeftoverText {
    const char *status; // for programs
    const char *message, *remedy;
} LeftoverText;
extern const LeftoverText LEFTOVER_TEXTS[UNRELATED];

typedef struct Leftover {
    LeftoverKind kind;
    const arc_scene *scene; // of a stale one
    const char *name;
    const char *source; // as a Finding has it
    enum { IS_KEPT, IS_A_FINDING, IS_PRUNED } state;
} Leftover;

typedef struct Outcome {
    const arc_batch *batch;
    const arc_check_options *options;
    const FrameQueue *queue;     // NULL for a suite
    const char *const *pictures; // the names in a suite
    int total;                   // of frames or pictures
    const Finding *findings;     // by clip and frame, then the stale ones by scene
    int count;
    const Finding *forgiven; // they pass, but have pixels that were ignored or forgiven
    int forgiven_count;
    const Leftover *leftovers;
    int leftover_count;
} Outcome;

// explain.c
// Where the findings of one clip, or the stale ones of one scene, end. A picture is alone.
int group_end(const Outcome *outcome, int first);
void explain_group(const Outcome *outcome, int first, Buffer *out);
void explain_outcome(const Outcome *outcome, Buffer *out);
// One warning for each kind of leftover that is kept and fails nothing.
void warn_of_leftovers(const Outcome *outcome);

// approval.c
// The command for its scene or its picture; for a whole suite if `finding` is NULL. The first
// tells whether that would approve anything.
bool has_approval(const Outcome *outcome, const Finding *finding);
void add_approval(const Outcome *outcome, const Finding *finding, Buffer *out);

// ci_reports.c
void add_outcome_json(const Outcome *outcome, Buffer *out);
// With what only the report needs.
void add_outcome_page_json(const Outcome *outcome, Buffer *out);
void add_outcome_junit(const Outcome *outcome, Buffer *out);

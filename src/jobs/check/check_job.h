// What checking scenes and checking a suite of pictures share.
#pragma once

#include "base/files/output.h"
#include "base/files/output_list.h"
#include "jobs/check/html_report.h"
#include "jobs/check/rules.h"

typedef struct CheckJob {
    arc_batch *batch;
    arc_check_options options;
    Rules rules;
    Report report;
    FileTransaction changes; // nothing is written or removed unless all goes well
    Lock lock;               // for those below
    Arena arena;
    Buffer findings, forgiven; // Finding
    Buffer leftovers;
} CheckJob;

// What may become of a leftover.
typedef struct Disposal {
    bool is_stale; // it fails a plain check
    bool update_removes, prune_removes;
} Disposal;

// check.c
// Refuses goldens and reports that would replace an input or each other.
bool check_job_outputs(CheckJob *job, OutputList goldens, arc_error *error);
// Keeps a copy, with its texts and its layers. One that passes is kept only if some of its
// pixels were ignored or forgiven. Any thread may call it.
bool check_job_record(CheckJob *job, Finding finding, arc_error *error);
// Sets the state of the golden at `path`, which nothing is compared with, and records it as a
// finding or removes it as the job's options ask.
bool check_job_leftover(CheckJob *job, Leftover *leftover, Disposal disposal, const char *path,
                        arc_error *error);
// Completes the outcome from the job, tells it, and makes all changes.
bool check_job_finish(CheckJob *job, Outcome *outcome, arc_error *error);

// folders.c
// For a job that has read the earlier report.
bool check_folders_are_apart(CheckJob *job, arc_error *error);

// check_scenes.c and check_suite.c
bool check_scenes(CheckJob *job, arc_error *error);
bool check_suite(CheckJob *job, arc_error *error);

// The check job: what it does before and after it compares scenes, or a suite, with their goldens.
#include "base/files/file_names.h"
#include "jobs/batch/output_checks.h"
#include "jobs/check/check_job.h"
#include "picture/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Outputs {
    const CheckJob *job;
    OutputList goldens;
} Outputs;

enum { REPORT_COUNT = 3 };

static bool name_output(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    static const char *const scene_index[REPORT_COUNT] = {"the JUnit XML", "the JSON",
                                                          "the report"};
    const Outputs *outputs = context;
    const CheckJob *job = outputs->job;
    const char *const reports[] = {job->options.junit, job->options.json, job->report.page.text};
    const int report = index - outputs->goldens.count;
    if (report < 0)
        return outputs->goldens.name(outputs->goldens.context, index, path, owner, error);
    *owner = scene_index[report];
    return path_format(path, error, "%s", reports[report] ? reports[report] : "");
}

bool check_job_outputs(CheckJob *job, OutputList goldens, arc_error *error) {
    return check_outputs(job->batch,
                         (OutputList){name_output, &(Outputs){job, goldens},
                                      goldens.count + REPORT_COUNT, goldens.remedy},
                         error) &&
           report_clear(&job->report, error);
}

bool check_job_record(CheckJob *job, Finding finding, arc_error *error) {
    const Difference *difference = &finding.difference;
    if (difference->passes && difference->ignored + difference->forgiven == 0)
        return true;
    if (difference->is_blind && job->options.update)
        return fail(error, ARC_BAD_INPUT, finding.name, "nothing was approved, since %s",
                    finding.message);
    finding.needs_manual_fix |= difference->is_blind;
    Buffer *list = difference->passes ? &job->forgiven : &job->findings;
    os_lock(&job->lock);
    finding.name = arena_string(&job->arena, finding.name);
    finding.message = arena_string(&job->arena, finding.message);
    int *layers = arena_alloc(&job->arena, (size_t)finding.layer_count, sizeof *layers);
    for (int i = 0; layers && i < finding.layer_count; i++)
        layers[i] = finding.layers[i];
    finding.layers = layers;
    buffer_add(list, &finding, sizeof finding);
    const bool is_kept = finding.name && finding.message && layers && !list->failed;
    os_unlock(&job->lock);
    return is_kept || fail_memory(error);
}

static bool record_stale(CheckJob *job, const Leftover *leftover, Disposal disposal,
                         const char *path, arc_error *error) {
    Picture golden = {0};
    const Picture none = {0};
    if (job->options.report && !picture_read(path, MAX_IMAGE_PIXELS, &golden, NULL, NULL, error) &&
        error->status == ARC_NO_MEMORY)
        return false;
    const LeftoverText words = LEFTOVER_TEXTS[leftover->kind];
    const bool needs_manual_fix = !disposal.prune_removes && !disposal.update_removes;
    char message[sizeof error->message];
    snprintf(message, sizeof message, "%s%s%s", words.message, needs_manual_fix ? ": " : "",
             needs_manual_fix ? words.remedy : "");
    const Finding finding = {STALE,
                             MAX_BATCH_FRAMES + BUFFER_COUNT(&job->findings, Finding),
                             leftover->scene,
                             .name = leftover->name,
                             .message = message,
                             .source = leftover->source,
                             .needs_prune = disposal.prune_removes && !disposal.update_removes,
                             .needs_manual_fix = needs_manual_fix,
                             .shown = pictures_shown(&golden, &none)};
    const bool is_recorded = check_job_record(job, finding, error) &&
                             (!golden.pixels || report_pictures(&job->report, finding.name, &golden,
                                                                &none, &job->rules.plain, error));
    picture_free(&golden);
    return is_recorded;
}

bool check_job_leftover(CheckJob *job, Leftover *leftover, Disposal disposal, const char *path,
                        arc_error *error) {
    const bool is_updated = job->options.update && disposal.update_removes;
    if (job->options.prune && disposal.prune_removes && !is_updated)
        leftover->state = IS_PRUNED;
    else if (is_updated || (disposal.is_stale && !job->options.update))
        leftover->state = IS_A_FINDING;
    return (leftover->state != IS_A_FINDING ||
            record_stale(job, leftover, disposal, path, error)) &&
           (!(is_updated || leftover->state == IS_PRUNED) ||
            changes_remove(&job->changes, path, error));
}

static int by_order(const void *a, const void *b) {
    return ((const Finding *)a)->order - ((const Finding *)b)->order;
}

static const Finding *in_order(Buffer *findings, int *count) {
    *count = BUFFER_COUNT(findings, Finding);
    if (*count > 0)
        qsort(findings->data, (size_t)*count, sizeof(Finding), by_order);
    return BUFFER_ITEMS(findings, Finding);
}

static bool write_report(CheckJob *job, void (*add)(const Outcome *, Buffer *),
                         const Outcome *outcome, const char *path, arc_error *error) {
    if (!path || !*path)
        return true;
    Buffer text = {0};
    add(outcome, &text);
    const bool written = changes_write(&job->changes, path, &text, error);
    buffer_free(&text);
    return written;
}

// A run of some pictures cannot tell that a rule is of no use.
static void warn_of_idle_rules(const CheckJob *job) {
    const arc_batch *batch = job->batch;
    arc_error warning;
    for (int i = 0; batch->flags.size == 0 && batch->only.size == 0 && i < job->rules.count; i++)
        if (rule_is_idle(&job->rules, i, &warning))
            batch_warn(batch, &warning);
}

// A golden that seems to be missing may be there under a name that looks the same.
static bool explain_similar_names(CheckJob *job, arc_error *error) {
    Map names = {0};
    Buffer message = {0};
    bool has_memory = true;
    for (int i = 0; has_memory && i < BUFFER_COUNT(&job->leftovers, Leftover); i++) {
        const char *name = BUFFER_ITEMS(&job->leftovers, Leftover)[i].name;
        const Path key = name_loosely(name);
        has_memory = map_put(&names, key.text, strlen(key.text), name);
    }
    for (int i = 0; has_memory && names.count > 0 && i < BUFFER_COUNT(&job->findings, Finding);
         i++) {
        Finding *finding = &BUFFER_ITEMS(&job->findings, Finding)[i];
        const Path key = name_loosely(finding->name);
        const char *similar =
            finding->verdict == MISSING ? map_get(&names, key.text, strlen(key.text)) : NULL;
        if (!similar)
            continue;
        buffer_truncate(&message, 0);
        buffer_printf(&message,
                      "%s, but the golden %s differs from its name only by %s: rename one to match",
                      finding->message, similar, names_differ_by(similar, finding->name));
        finding->message = arena_string(&job->arena, buffer_text(&message));
        has_memory = finding->message && !message.failed;
    }
    map_free(&names);
    buffer_free(&message);
    return has_memory || fail_memory(error);
}

bool check_job_finish(CheckJob *job, Outcome *outcome, arc_error *error) {
    if (job->leftovers.failed)
        return fail_memory(error);
    if (!explain_similar_names(job, error))
        return false;
    outcome->batch = job->batch;
    outcome->options = &job->options;
    outcome->findings = in_order(&job->findings, &outcome->count);
    outcome->forgiven = in_order(&job->forgiven, &outcome->forgiven_count);
    outcome->leftovers = BUFFER_ITEMS(&job->leftovers, Leftover);
    outcome->leftover_count = BUFFER_COUNT(&job->leftovers, Leftover);
    warn_of_idle_rules(job);
    warn_of_leftovers(outcome);
    explain_outcome(outcome, &job->batch->summary);
    return (!job->batch->summary.failed || fail_memory(error)) &&
           write_report(job, add_outcome_html, outcome, job->report.page.text, error) &&
           write_report(job, add_outcome_junit, outcome, job->options.junit, error) &&
           write_report(job, add_outcome_json, outcome, job->options.json, error) &&
           changes_commit(&job->changes, error);
}

static bool start(CheckJob *job, arc_error *error) {
    const arc_check_options *options = &job->options;
    if (!options->golden || !*options->golden || is_file(options->golden)) {
        fail(error, ARC_BAD_INPUT, options->golden, "a folder of goldens is needed");
        return hint(error, "name one with --golden DIR; --update creates it");
    }
    job->rules = (Rules){.plain = {options->tolerance, options->max_pixels,
                                   .forgives_edges = options->forgive_edges != 0},
                         .assets.inputs = &job->batch->inputs};
    return rules_load(&job->rules, options->ignore, options->rules, error) &&
           (!options->report ||
            path_join(&job->report.page, options->report, "index.html", error)) &&
           report_read_earlier(&job->report, error) && check_folders_are_apart(job, error);
}

arc_status arc_batch_check(arc_batch *batch, const arc_check_options *options, int *failures,
                           arc_error *error) {
    CheckJob job = {batch, .options = ARC_CHECK_OPTIONS_INIT, .changes.inputs = &batch->inputs};
    adopt_options(&job.options, sizeof job.options, options);
    job.report.changes = &job.changes;
    batch_new_summary(batch);
    Progress progress;
    batch_begin_progress(batch, &progress);
    const bool checked =
        start(&job, error) && (batch->suite.size ? check_suite : check_scenes)(&job, error);
    progress_end(&progress);
    *failures = job.options.update ? 0 : BUFFER_COUNT(&job.findings, Finding);
    changes_free(&job.changes);
    report_free(&job.report);
    rules_free(&job.rules);
    buffer_free(&job.leftovers);
    buffer_free(&job.findings);
    buffer_free(&job.forgiven);
    arena_free(&job.arena);
    return status_of(checked, error);
}

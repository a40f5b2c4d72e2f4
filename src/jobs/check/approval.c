// The commands that approve what a check has found.
#include "base/escape.h"
#include "jobs/check/finding.h"

#include <string.h>

// --only takes wildcards, so their signs are escaped.
static void add_only(Buffer *out, const char *name) {
    Buffer pattern = {0};
    for (; *name; name++)
        buffer_printf(&pattern, "%s%c", strchr("*?[\\", *name) ? "\\" : "", *name);
    add_shell_flag(out, "--only", buffer_text(&pattern));
    out->failed |= pattern.failed;
    buffer_free(&pattern);
}

// So that the command leaves alone the goldens that pass.
static void add_tolerance_flags(const arc_check_options *options, Buffer *out) {
    for (const char *const *region = options->ignore; region && *region; region++)
        add_shell_flag(out, "--ignore", *region);
    add_shell_flag(out, "--rules", options->rules);
    if (options->tolerance > 0)
        buffer_printf(out, " --tolerance %d", options->tolerance);
    if (options->max_pixels > 0)
        buffer_printf(out, " --max-pixels %lld", (long long)options->max_pixels);
    buffer_add_text(out, options->forgive_edges ? " --forgive-edges" : "");
}

// By itself, a scene has no folders in its name. Rules go by those, so they need the whole batch.
static void add_scene_operands(const Outcome *outcome, const Finding *finding, Buffer *out) {
    const char *golden = outcome->options->golden;
    const Path inner = path_folder(finding->scene ? finding->scene->name : finding->name);
    const bool needs_batch =
        (!finding->scene && finding->needs_prune) || (*inner.text && outcome->options->rules);
    Path folder;
    if (needs_batch)
        buffer_add_text(out, buffer_text(&outcome->batch->operands));
    else
        add_shell_operand(out, finding->source);
    const bool is_inside =
        !needs_batch && *inner.text && path_join(&folder, golden, inner.text, &(arc_error){0});
    add_shell_flag(out, "--golden", is_inside ? folder.text : golden);
    buffer_add_text(out, buffer_text(&outcome->batch->flags));
}

static void add_suite_operands(const Outcome *outcome, const Finding *finding, Buffer *out) {
    add_shell_flag(out, "--pictures", outcome->batch->suite.data);
    add_shell_flag(out, "--golden", outcome->options->golden);
    if (finding)
        add_only(out, finding->name);
    for (const char *only = NULL; !finding && (only = next_string(&outcome->batch->only, only));)
        add_shell_flag(out, "--only", only);
}

static const Finding *end_of(const Outcome *outcome, const Finding *finding) {
    return outcome->findings +
           (finding ? group_end(outcome, (int)(finding - outcome->findings)) : outcome->count);
}

// --update passes over a golden that it may not remove, but stops at a picture that it cannot take.
bool has_approval(const Outcome *outcome, const Finding *finding) {
    bool has_work = false;
    const Finding *end = end_of(outcome, finding);
    for (const Finding *next = finding ? finding : outcome->findings; next < end; next++) {
        if (next->needs_manual_fix && next->verdict != STALE)
            return false;
        has_work |= !next->needs_manual_fix;
    }
    return has_work;
}

void add_approval(const Outcome *outcome, const Finding *finding, Buffer *out) {
    const Finding *first = finding ? finding : outcome->findings, *end = end_of(outcome, finding);
    buffer_add_text(out, "arclight check");
    if (outcome->queue && finding)
        add_scene_operands(outcome, finding, out);
    else
        add_suite_operands(outcome, finding, out);
    add_tolerance_flags(outcome->options, out);
    while (first < end && !first->needs_prune)
        first++;
    buffer_add_text(out, first < end ? " --update --prune" : " --update");
}

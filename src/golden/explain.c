// A check's findings, in words.
#include "base/escape.h"
#include "base/path.h"
#include "golden/finding.h"

enum { TOLD_IN_FULL = 3, RANGES_LISTED = 12 };

int group_end(const Outcome *outcome, int first) {
    const Finding *findings = outcome->findings;
    int end = first + 1;
    while (end < outcome->count && findings[end].clip == findings[first].clip &&
           findings[end].scene == findings[first].scene)
        end++;
    return end;
}

void add_layer_name(const arc_clip *clip, int layer, Buffer *out) {
    const char *id = ((const Layer *)clip->layers[layer].values)->id;
    if (id)
        buffer_add_text(out, id);
    else
        buffer_printf(out, "layers.%d", layer);
}

void add_approval(const Outcome *outcome, const arc_scene *scene, Buffer *out) {
    buffer_add_text(out, *scene->path == '-' ? "arclight check ./" : "arclight check ");
    add_shell_word(out, scene->path);
    buffer_add_text(out, " --golden ");
    add_shell_word(out, outcome->options->golden);
    buffer_printf(out, "%s --update", buffer_text(&outcome->batch->flags));
}

static void add_golden_path(const Outcome *outcome, const Finding *finding, Buffer *out) {
    const char *folder = outcome->options->golden;
    buffer_printf(out, "%s%s%s.png", folder, *path_name(folder) ? "/" : "", finding->name);
}

static void explain_finding(const Outcome *outcome, const Finding *finding, const char *lead,
                            Buffer *out) {
    buffer_printf(out, "  %s", lead);
    if (finding->clip)
        buffer_printf(out, "frame %d, ", finding->frame);
    add_golden_path(outcome, finding, out);
    buffer_printf(out, ": %s\n", finding->message);
    for (int i = 0; finding->clip && i < finding->layer_count; i++) {
        buffer_add_text(out, i ? ", " : "    layers there: ");
        add_layer_name(finding->clip, finding->layers[i], out);
        buffer_printf(out, " (%s)%s",
                      type_of(&finding->clip->layers[finding->layers[i]])->table.name,
                      i + 1 == finding->layer_count ? "\n" : "");
    }
    if (finding->verdict == DIFFERS && finding->layer_count == 0 &&
        !sizes_differ(&finding->difference))
        buffer_add_text(out, "    no layer is there now, only the background\n");
}

static void add_frame_ranges(const Finding *findings, int count, Buffer *out) {
    for (int first = 0, ranges = 0; first < count && ranges <= RANGES_LISTED; ranges++) {
        int last = first;
        while (last + 1 < count && findings[last + 1].frame == findings[last].frame + 1)
            last++;
        if (ranges == RANGES_LISTED)
            buffer_add_text(out, ",...");
        else
            buffer_printf(out, last > first ? "%s%d:%d" : "%s%d", first ? "," : "",
                          findings[first].frame, findings[last].frame);
        first = last + 1;
    }
}

void explain_group(const Outcome *outcome, int first, Buffer *out) {
    const Finding *findings = &outcome->findings[first], *worst = findings;
    const int count = group_end(outcome, first) - first;
    buffer_printf(out, "FAIL %s", findings->scene->path);
    if (findings->clip && findings->clip->variant)
        buffer_printf(out, ", variant %s", findings->clip->variant);
    int missing = 0;
    for (int i = 0; i < count; i++) {
        missing += findings[i].verdict == MISSING;
        worst = findings[i].difference.pixels > worst->difference.pixels ? &findings[i] : worst;
    }
    if (findings->clip) {
        buffer_printf(out, ": %d frame%s (", count, plural(count));
        add_frame_ranges(findings, count, out);
        buffer_printf(out, missing ? "), %d without a golden\n" : ")\n", missing);
    } else {
        buffer_printf(out, ": %d stale golden%s\n", count, plural(count));
    }
    for (int i = 0; i < (count <= TOLD_IN_FULL ? count : 1); i++)
        explain_finding(outcome, &findings[i], count <= TOLD_IN_FULL ? "" : "first: ", out);
    if (count > TOLD_IN_FULL)
        explain_finding(outcome, worst != findings ? worst : &findings[count - 1],
                        worst != findings ? "worst: " : "last: ", out);
    buffer_add_text(out, "  to approve: ");
    add_approval(outcome, findings->scene, out);
    buffer_add_text(out, "\n");
}

void explain_outcome(const Outcome *outcome, Buffer *out) {
    int stale = 0;
    for (int i = 0; i < outcome->count; i++)
        stale += outcome->findings[i].verdict == STALE;
    const int failed = outcome->count - stale, passed = outcome->plan->total - failed;
    if (outcome->options->update) {
        static const char *const actions[] = {[DIFFERS] = "updated",
                                              [MISSING] = "added",
                                              [UNREADABLE] = "replaced",
                                              [STALE] = "removed"};
        for (int i = 0; i < outcome->count; i++) {
            buffer_printf(out, "%s ", actions[outcome->findings[i].verdict]);
            add_golden_path(outcome, &outcome->findings[i], out);
            buffer_add_text(out, "\n");
        }
        buffer_printf(out, "%d golden%s written, %d removed, %d unchanged\n", failed,
                      plural(failed), stale, passed);
        return;
    }
    for (int first = 0; first < outcome->count; first = group_end(outcome, first))
        explain_group(outcome, first, out);
    if (outcome->options->report && outcome->count > 0)
        buffer_printf(out, "report: %s%sindex.html\n", outcome->options->report,
                      *path_name(outcome->options->report) ? "/" : "");
    buffer_printf(out, "goldens: %d passed, %d failed\n", passed, outcome->count);
}

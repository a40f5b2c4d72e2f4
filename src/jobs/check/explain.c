// A check's findings, in words.
#include "base/files/path.h"
#include "jobs/check/finding.h"

#include <stdio.h>

enum { EXPLAINED_IN_FULL = 3, RANGES_LISTED = 12, FILES_LISTED = 8 };

int group_end(const Outcome *outcome, int first) {
    const Finding *findings = outcome->findings;
    int end = first + 1;
    while (outcome->queue && end < outcome->count && findings[end].clip == findings[first].clip &&
           strcmp(findings[end].source, findings[first].source) == 0)
        end++;
    return end;
}

// The job has made the same path before, so it fits.
static Path golden_path(const Outcome *outcome, const char *name) {
    Path path;
    if (outcome->queue)
        frame_path(outcome->options->golden, name, &path, &(arc_error){0});
    else
        path_join(&path, outcome->options->golden, name, &(arc_error){0});
    return path;
}

const LeftoverText LEFTOVER_TEXTS[UNRELATED] = {
    [STALE_FOR_SURE] =
        {"stale", "this golden is stale: the scene has no such frame or variant",
         "add --prune, since --update removes nothing under --set, --scale or a choice of frames"},
    [STALE_SINCE_A_MOVE] = {"stale",
                            "this golden is stale, and was written when the scene lay elsewhere",
                            "add --prune to remove it"},
    [STALE_BY_ITS_NAME] = {"stale", "this golden is stale, but only you can delete it",
                           "it has no label that proves whose it is"},
    [NO_LONGER_A_SCENE] = {"stale",
                           "this golden is stale: its scene's file no longer holds a scene",
                           "add --prune to remove it"},
    [LEFT_OUT] = {"unchecked",
                  "this golden is not checked: it is of a file in the folder that is read only if "
                  "it is named",
                  "name that file too, or give it a golden folder of its own"},
    [ORPHANED] = {"orphan", "the scene of this golden is gone", "add --prune to remove it"},
    [PERHAPS_ORPHANED] = {"orphan", "the scene of this golden is no longer where it was",
                          "unless it has moved, delete the golden yourself"},
    [OF_UNKNOWN_OWNER] =
        {"unknown", "this file is compared with no frame, and has no label that proves whose it is",
         "delete it yourself, or keep it in another folder"},
    [CUT_BY_AN_OVERRIDE] = {"unchecked",
                            "this golden is not checked, since --set takes its frame away",
                            "check without --set as well"},
    [VANISHED] = {"stale", "the picture has vanished",
                  "unless the game stopped early, add --prune to remove its golden"},
    [OF_ANOTHER_SUITE] =
        {"stale",
         "the picture is not in this folder, but still in the one that it was approved from",
         "give each folder of pictures a golden folder of its own, or delete the golden"},
    [OF_A_LOST_SUITE] = {"stale",
                         "the picture is not in this folder, and the one that it was approved from "
                         "may only have moved",
                         "check that folder where it is now, or delete the golden"},
    [VANISHED_BY_ITS_NAME] = {"stale",
                              "the picture has vanished, but only you can delete its golden",
                              "it has no label that proves whose it is"},
};

void warn_of_leftovers(const Outcome *outcome) {
    for (int kind = 0; kind < COUNT_OF(LEFTOVER_TEXTS); kind++) {
        arc_error warning = {0};
        int count = 0;
        char others[sizeof warning.message / 2] = "";
        for (int i = 0; i < outcome->leftover_count; i++) {
            const Leftover *leftover = &outcome->leftovers[i];
            const size_t used = strlen(others);
            if ((int)leftover->kind != kind || leftover->state != IS_KEPT)
                continue;
            if (++count == 1)
                fail(&warning, ARC_OK, golden_path(outcome, leftover->name).text, "%s",
                     LEFTOVER_TEXTS[kind].message);
            else if (count <= EXPLAINED_IN_FULL + 1)
                snprintf(others + used, sizeof others - used, "%s%.70s%s", used ? ", " : "",
                         leftover->name, outcome->queue ? ".png" : "");
        }
        if (count > 1)
            snprintf(warning.message, sizeof warning.message, "%s (%d such files, with %s%s)",
                     LEFTOVER_TEXTS[kind].message, count, others,
                     count > EXPLAINED_IN_FULL + 1 ? ", ..." : "");
        hint(&warning, "%s", LEFTOVER_TEXTS[kind].remedy);
        if (count > 0)
            batch_warn(outcome->batch, &warning);
    }
}

static void explain_finding(const Outcome *outcome, const Finding *finding, const char *lead,
                            Buffer *out) {
    buffer_printf(out, "  %s", lead);
    if (finding->clip)
        buffer_printf(out, "frame %d, ", finding->frame);
    buffer_printf(out, "%s: %s\n", golden_path(outcome, finding->name).text, finding->message);
    for (int i = 0; finding->clip && i < finding->layer_count; i++) {
        buffer_add_text(out, i ? ", " : "    layers there: ");
        const LayerNode *layer = &finding->clip->layers[finding->layers[i]];
        buffer_add_text(out, layer->name);
        if (type_of(layer) != layer_type(BACKGROUND_TYPE)) // which its name says
            buffer_printf(out, " (%s)", layer->kind ? layer->kind : type_of(layer)->table.name);
        buffer_add_text(out, i + 1 == finding->layer_count ? "\n" : "");
    }
    if (finding->verdict == DIFFERS && finding->layer_count == 0 &&
        finding->difference.pixels > 0 && !sizes_differ(&finding->difference))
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

static void explain_picture(const Outcome *outcome, const Finding *finding, Buffer *out) {
    Path path;
    path_join(&path, outcome->batch->suite.data, finding->name, &(arc_error){0});
    buffer_printf(out, "FAIL %s: %s\n", path.text, finding->message);
}

static void explain_scene(const Outcome *outcome, int first, Buffer *out) {
    const Finding *findings = &outcome->findings[first], *worst = findings;
    const int count = group_end(outcome, first) - first;
    buffer_printf(out, "FAIL %s", findings->source);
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
    for (int i = 0; i < (count <= EXPLAINED_IN_FULL ? count : 1); i++)
        explain_finding(outcome, &findings[i], count <= EXPLAINED_IN_FULL ? "" : "first: ", out);
    if (count > EXPLAINED_IN_FULL)
        explain_finding(outcome, worst != findings ? worst : &findings[count - 1],
                        worst != findings ? "worst: " : "last: ", out);
}

static void explain_approval(const Outcome *outcome, const Finding *finding, Buffer *out) {
    if (!has_approval(outcome, finding))
        return;
    buffer_printf(out, "%sto approve: ", finding ? "  " : "");
    add_approval(outcome, finding, out);
    buffer_add_text(out, "\n");
}

void explain_group(const Outcome *outcome, int first, Buffer *out) {
    if (outcome->queue)
        explain_scene(outcome, first, out);
    else
        explain_picture(outcome, &outcome->findings[first], out);
    explain_approval(outcome, &outcome->findings[first], out);
}

static void explain_failures(const Outcome *outcome, Buffer *out) {
    for (int first = 0; first < outcome->count; first = group_end(outcome, first)) {
        if (outcome->queue)
            explain_group(outcome, first, out);
        else
            explain_picture(outcome, &outcome->findings[first], out);
    }
    if (!outcome->queue && outcome->count > 0)
        explain_approval(outcome, NULL, out);
}

// Lists the first few files that something was done to, and counts the rest.
typedef struct FileList {
    const Outcome *outcome;
    const char *action;
    int count;
} FileList;

static void list_file(FileList *listing, const char *name, Buffer *out) {
    if (++listing->count <= FILES_LISTED)
        buffer_printf(out, "%s %s\n", listing->action, golden_path(listing->outcome, name).text);
}

// Gives their number.
static int list_changes(const Outcome *outcome, Verdict verdict, Buffer *out) {
    static const char *const actions[] = {
        [DIFFERS] = "updated", [MISSING] = "added", [UNREADABLE] = "replaced", [STALE] = "removed"};
    FileList listing = {outcome, actions[verdict], 0};
    for (int i = 0; outcome->options->update && i < outcome->count; i++)
        if (outcome->findings[i].verdict == verdict)
            list_file(&listing, outcome->findings[i].name, out);
    for (int i = 0; verdict == STALE && i < outcome->leftover_count; i++)
        if (outcome->leftovers[i].state == IS_PRUNED)
            list_file(&listing, outcome->leftovers[i].name, out);
    if (listing.count > FILES_LISTED)
        buffer_printf(out, "%s %d more\n", listing.action, listing.count - FILES_LISTED);
    return listing.count;
}

void explain_outcome(const Outcome *outcome, Buffer *out) {
    int failed = 0;
    for (int i = 0; i < outcome->count; i++)
        failed += outcome->findings[i].verdict != STALE;
    const int passed = outcome->total - failed;
    for (Verdict verdict = DIFFERS; verdict < STALE; verdict++)
        list_changes(outcome, verdict, out);
    const int removed = list_changes(outcome, STALE, out);
    if (outcome->options->update) {
        buffer_printf(out, "%d golden%s written, %d removed, %d unchanged\n", failed,
                      plural(failed), removed, passed);
        return;
    }
    explain_failures(outcome, out);
    if (outcome->options->report && outcome->count > 0)
        buffer_printf(out, "report: %s%sindex.html\n", outcome->options->report,
                      *path_name(outcome->options->report) ? "/" : "");
    buffer_printf(out, "goldens: %d passed, %d failed", passed, outcome->count);
    if (outcome->forgiven_count > 0)
        buffer_printf(out, "; %d passed with differences that were ignored or forgiven",
                      outcome->forgiven_count);
    buffer_add_text(out, "\n");
}

// A check's findings, for programs: JSON and JUnit XML.
#include "base/escape.h"
#include "base/files/path.h"
#include "base/json_writer.h"
#include "jobs/check/finding.h"

#include <string.h>

static void add_finding(const Finding *finding, const char *approval, bool is_for_page,
                        JsonWriter *list) {
    static const char *const verdicts[] = {[DIFFERS] = "differs",
                                           [MISSING] = "missing",
                                           [UNREADABLE] = "unreadable",
                                           [STALE] = "stale"};
    JsonWriter json = json_object(list, NULL, ONE_LINE);
    json_string(&json, "status", verdicts[finding->verdict]);
    json_string(&json, "scene", finding->source);
    json_string(&json, "variant", finding->clip ? finding->clip->variant : NULL);
    if (finding->clip)
        json_integer(&json, "frame", finding->frame);
    else
        json_null(&json, "frame");
    json_string(&json, "name", finding->name);
    json_string(&json, "message", finding->message);
    json_string(&json, "approve", finding->needs_manual_fix ? "" : approval);
    if (finding->verdict == DIFFERS)
        add_difference_json(&finding->difference, &json);
    JsonWriter layers = json_array(&json, "layers", ONE_LINE);
    for (int i = 0; finding->clip && i < finding->layer_count; i++)
        json_string(&layers, NULL, finding->clip->layers[finding->layers[i]].name);
    json_close(&layers);
    if (is_for_page) {
        json_integer(&json, "clip_frames", finding->clip ? finding->clip->timeline.frames : 1);
        json_integer(&json, "shown", finding->shown);
    }
    json_close(&json);
}

// The findings of a group share one command, as in the log.
static void add_group(const Outcome *outcome, int first, bool is_for_page, JsonWriter *list) {
    Buffer approval = {0};
    if (has_approval(outcome, &outcome->findings[first]))
        add_approval(outcome, &outcome->findings[first], &approval);
    for (int i = first, end = group_end(outcome, first); i < end; i++)
        add_finding(&outcome->findings[i], buffer_text(&approval), is_for_page, list);
    list->out->failed |= approval.failed;
    buffer_free(&approval);
}

static void add_forgiven(const Outcome *outcome, JsonWriter *json) {
    JsonWriter list = json_array(json, "excused", LINE_EACH);
    for (int i = 0; i < outcome->forgiven_count; i++) {
        const Finding *finding = &outcome->forgiven[i];
        JsonWriter item = json_object(&list, NULL, ONE_LINE);
        json_string(&item, "name", finding->name);
        json_integer(&item, "ignored_pixels", finding->difference.ignored);
        json_integer(&item, "forgiven_pixels", finding->difference.forgiven);
        json_close(&item);
    }
    json_close(&list);
}

// The files that no frame is compared with, other than the failures.
static void add_leftovers(const Outcome *outcome, JsonWriter *json) {
    JsonWriter list = json_array(json, "leftovers", LINE_EACH);
    for (int i = 0; i < outcome->leftover_count; i++) {
        const Leftover *leftover = &outcome->leftovers[i];
        if (leftover->state == IS_A_FINDING)
            continue;
        JsonWriter item = json_object(&list, NULL, ONE_LINE);
        json_string(&item, "status", LEFTOVER_TEXTS[leftover->kind].status);
        json_string(&item, "name", leftover->name);
        json_string(&item, "message", LEFTOVER_TEXTS[leftover->kind].message);
        json_boolean(&item, "removed", leftover->state == IS_PRUNED);
        json_close(&item);
    }
    json_close(&list);
}

static void add_outcome(const Outcome *outcome, bool is_for_page, Buffer *out) {
    const bool updated = outcome->options->update;
    JsonWriter json = json_document(out, ONE_LINE);
    json_boolean(&json, "passed", updated || outcome->count == 0);
    json_boolean(&json, "updated", updated);
    json_integer(&json, "frames", outcome->total);
    if (is_for_page)
        json_boolean(&json, "suite", !outcome->queue);
    JsonWriter failures = json_array(&json, "failures", LINE_EACH);
    for (int first = 0; first < outcome->count; first = group_end(outcome, first))
        add_group(outcome, first, is_for_page, &failures);
    json_close(&failures);
    add_leftovers(outcome, &json);
    add_forgiven(outcome, &json);
    json_close(&json);
}

void add_outcome_json(const Outcome *outcome, Buffer *out) {
    add_outcome(outcome, false, out);
}

void add_outcome_page_json(const Outcome *outcome, Buffer *out) {
    add_outcome(outcome, true, out);
}

static void take_xml_text(Buffer *scratch, Buffer *out) {
    add_xml_text(out, buffer_text(scratch));
    out->failed |= scratch->failed;
    buffer_free(scratch);
}

// Jenkins takes all before the last dot for a package, so folders are joined by dots, the
// extension goes, and other dots become underscores: art/hp.v2.json is the class hp_v2 in art.
static void add_class_name(const char *path, Buffer *out) {
    const char *end = path + strlen(path) - strlen(path_extension(path));
    Buffer name = {0};
    for (const char *next = path + strspn(path, "./"); next < end; next++)
        buffer_add(&name, *next == '/' ? "." : *next == '.' ? "_" : next, 1);
    take_xml_text(&name, out);
}

// `group` is the first of its findings, or -1.
static void add_test_case(const Outcome *outcome, const char *file, const char *name, int group,
                          Buffer *out) {
    buffer_add_text(out, "  <testcase classname=\"");
    add_class_name(file, out);
    buffer_add_text(out, "\" file=\"");
    add_xml_text(out, file);
    buffer_add_text(out, "\" name=\"");
    add_xml_text(out, name);
    if (group < 0) {
        buffer_add_text(out, "\"/>\n");
        return;
    }
    buffer_add_text(out, "\"><failure message=\"");
    add_xml_text(out, outcome->findings[group].message);
    buffer_add_text(out, "\">");
    Buffer scratch = {0};
    explain_group(outcome, group, &scratch);
    take_xml_text(&scratch, out);
    buffer_add_text(out, "</failure></testcase>\n");
}

static void add_clip_cases(const Outcome *outcome, int count, Buffer *out) {
    int next = 0;
    for (int i = 0; i < outcome->queue->clip_count; i++) {
        const arc_clip *clip = outcome->queue->clips[i].clip;
        const bool fails = next < count && outcome->findings[next].clip == clip;
        add_test_case(outcome, clip->scene->path, clip->name, fails ? next : -1, out);
        next = fails ? group_end(outcome, next) : next;
    }
    for (; next < count; next = group_end(outcome, next))
        add_test_case(outcome, outcome->findings[next].source, "stale goldens", next, out);
}

static void add_picture_cases(const Outcome *outcome, int count, Buffer *out) {
    for (int i = 0, next = 0; i < outcome->total || next < count; i++) {
        const bool has_vanished = i >= outcome->total,
                   fails = next < count && (has_vanished || outcome->findings[next].order == i);
        const char *name = has_vanished ? outcome->findings[next].name : outcome->pictures[i];
        Path file;
        path_join(&file, outcome->batch->suite.data, name, &(arc_error){0});
        add_test_case(outcome, file.text, name, fails ? next++ : -1, out);
    }
}

// A clip or a picture is one test, and so are the stale goldens of a scene.
void add_outcome_junit(const Outcome *outcome, Buffer *out) {
    const int count = outcome->options->update ? 0 : outcome->count;
    int tests = outcome->queue ? outcome->queue->clip_count : outcome->total, failures = 0;
    for (int first = 0; first < count; first = group_end(outcome, first), failures++)
        tests += outcome->findings[first].verdict == STALE;
    buffer_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%d\" failures=\"%d\">\n"
        "<testsuite name=\"arclight\" tests=\"%d\" failures=\"%d\" errors=\"0\">\n",
        tests, failures, tests, failures);
    (outcome->queue ? add_clip_cases : add_picture_cases)(outcome, count, out);
    buffer_add_text(out, "</testsuite>\n</testsuites>\n");
}

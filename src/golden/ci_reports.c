// A check's findings, for programs: JSON and JUnit XML.
#include "base/escape.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "golden/finding.h"

#include <string.h>

static void add_finding(const Outcome *outcome, const Finding *finding, JsonWriter *list) {
    static const char *const verdicts[] = {[DIFFERS] = "differs",
                                           [MISSING] = "missing",
                                           [UNREADABLE] = "unreadable",
                                           [STALE] = "stale"};
    Buffer scratch = {0};
    JsonWriter json = json_object(list, NULL, ONE_LINE);
    json_string(&json, "status", verdicts[finding->verdict]);
    json_string(&json, "scene", finding->scene->path);
    json_string(&json, "variant", finding->clip ? finding->clip->variant : NULL);
    if (finding->clip)
        json_integer(&json, "frame", finding->frame);
    else
        json_null(&json, "frame");
    json_string(&json, "name", finding->name);
    json_string(&json, "message", finding->message);
    add_approval(outcome, finding->scene, &scratch);
    json_take_string(&json, "approve", &scratch);
    if (finding->verdict == DIFFERS)
        add_difference_json(&finding->difference, &json);
    JsonWriter layers = json_array(&json, "layers", ONE_LINE);
    for (int i = 0; finding->clip && i < finding->layer_count; i++)
        json_string(&layers, NULL, finding->clip->layers[finding->layers[i]].name);
    json_close(&layers);
    json_close(&json);
}

// The files that no frame is compared with, other than the failures.
static void add_leftovers(const Outcome *outcome, JsonWriter *json) {
    JsonWriter list = json_array(json, "leftovers", LINE_EACH);
    for (int i = 0; i < outcome->leftover_count; i++) {
        const Leftover *leftover = &outcome->leftovers[i];
        if (leftover->state == IS_A_FINDING)
            continue;
        JsonWriter item = json_object(&list, NULL, ONE_LINE);
        json_string(&item, "status", FATES[leftover->fate].status);
        json_string(&item, "name", leftover->name);
        json_string(&item, "message", FATES[leftover->fate].message);
        json_boolean(&item, "removed", leftover->state == IS_PRUNED);
        json_close(&item);
    }
    json_close(&list);
}

void add_outcome_json(const Outcome *outcome, Buffer *out) {
    const bool updated = outcome->options->update;
    JsonWriter json = json_document(out, ONE_LINE);
    json_boolean(&json, "passed", updated || outcome->count == 0);
    json_boolean(&json, "updated", updated);
    json_integer(&json, "frames", outcome->queue->total);
    JsonWriter failures = json_array(&json, "failures", LINE_EACH);
    for (int i = 0; i < outcome->count; i++)
        add_finding(outcome, &outcome->findings[i], &failures);
    json_close(&failures);
    add_leftovers(outcome, &json);
    json_close(&json);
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
static void add_test_case(const Outcome *outcome, const arc_scene *scene, const char *name,
                          int group, Buffer *out) {
    buffer_add_text(out, "  <testcase classname=\"");
    add_class_name(scene->path, out);
    buffer_add_text(out, "\" file=\"");
    add_xml_text(out, scene->path);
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

// A clip is one test, and so are the stale goldens of a scene.
void add_outcome_junit(const Outcome *outcome, Buffer *out) {
    const int count = outcome->options->update ? 0 : outcome->count;
    int tests = outcome->queue->clip_count, failures = 0;
    for (int first = 0; first < count; first = group_end(outcome, first), failures++)
        tests += !outcome->findings[first].clip;
    buffer_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%d\" failures=\"%d\">\n"
        "<testsuite name=\"arclight\" tests=\"%d\" failures=\"%d\" errors=\"0\">\n",
        tests, failures, tests, failures);
    int next = 0;
    for (int i = 0; i < outcome->queue->clip_count; i++) {
        const arc_clip *clip = outcome->queue->clips[i].clip;
        const arc_scene *scene = clip->scene;
        const bool fails = next < count && outcome->findings[next].clip == clip;
        add_test_case(outcome, scene, clip->name, fails ? next : -1, out);
        next = fails ? group_end(outcome, next) : next;
    }
    for (; next < count; next = group_end(outcome, next))
        add_test_case(outcome, outcome->findings[next].scene, "stale goldens", next, out);
    buffer_add_text(out, "</testsuite>\n</testsuites>\n");
}

// A check's findings, for programs: JSON and JUnit XML.
#include "base/escape.h"
#include "golden/finding.h"

// Adds text that was put together in `scratch`, and empties that.
static void add_escaped(void (*escape)(Buffer *, const char *), Buffer *scratch, Buffer *out) {
    escape(out, buffer_text(scratch));
    out->failed |= scratch->failed;
    buffer_free(scratch);
}

static void add_member(Buffer *out, const char *key, const char *text) {
    buffer_printf(out, ", \"%s\": ", key);
    if (text)
        add_json_string(out, text);
    else
        buffer_add_text(out, "null");
}

static void add_finding(const Outcome *outcome, const Finding *finding, Buffer *out) {
    static const char *const verdicts[] = {[DIFFERS] = "differs",
                                           [MISSING] = "missing",
                                           [UNREADABLE] = "unreadable",
                                           [STALE] = "stale"};
    Buffer scratch = {0};
    buffer_printf(out, "{\"status\": \"%s\"", verdicts[finding->verdict]);
    add_member(out, "scene", finding->scene->path);
    add_member(out, "variant", finding->clip ? finding->clip->variant : NULL);
    buffer_printf(out, finding->clip ? ", \"frame\": %d" : ", \"frame\": null", finding->frame);
    add_member(out, "name", finding->name);
    add_member(out, "message", finding->message);
    buffer_add_text(out, ", \"approve\": ");
    add_approval(outcome, finding->scene, &scratch);
    add_escaped(add_json_string, &scratch, out);
    if (finding->verdict == DIFFERS) {
        buffer_add_text(out, ", ");
        add_difference_json(&finding->difference, out);
    }
    buffer_add_text(out, ", \"layers\": [");
    for (int i = 0; i < finding->layer_count; i++) {
        buffer_add_text(out, i ? ", " : "");
        add_layer_name(finding->clip, finding->layers[i], &scratch);
        add_escaped(add_json_string, &scratch, out);
    }
    buffer_add_text(out, "]}");
}

void add_outcome_json(const Outcome *outcome, Buffer *out) {
    const bool updated = outcome->options->update;
    buffer_printf(out, "{\"passed\": %s, \"updated\": %s, \"frames\": %d, \"failures\": [",
                  updated || outcome->count == 0 ? "true" : "false", updated ? "true" : "false",
                  outcome->plan->total);
    for (int i = 0; i < outcome->count; i++) {
        buffer_add_text(out, i ? ",\n" : "\n");
        add_finding(outcome, &outcome->findings[i], out);
    }
    buffer_add_text(out, "]}\n");
}

// `group` is the first of its findings, or -1.
static void add_test_case(const Outcome *outcome, const arc_scene *scene, const char *name,
                          int group, Buffer *out) {
    buffer_add_text(out, "  <testcase classname=\"");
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
    add_escaped(add_xml_text, &scratch, out);
    buffer_add_text(out, "</failure></testcase>\n");
}

// A clip is one test, and so are the stale goldens of a scene.
void add_outcome_junit(const Outcome *outcome, Buffer *out) {
    const int count = outcome->options->update ? 0 : outcome->count;
    int tests = outcome->plan->entry_count, failures = 0;
    for (int first = 0; first < count; first = group_end(outcome, first), failures++)
        tests += !outcome->findings[first].clip;
    buffer_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%d\" failures=\"%d\">\n"
        "<testsuite name=\"arclight\" tests=\"%d\" failures=\"%d\" errors=\"0\">\n",
        tests, failures, tests, failures);
    int next = 0;
    for (int i = 0; i < outcome->plan->entry_count; i++) {
        const arc_clip *clip = outcome->plan->entries[i].clip;
        const arc_scene *scene = clip->scene;
        const bool fails = next < count && outcome->findings[next].clip == clip;
        add_test_case(outcome, scene, clip->name, fails ? next : -1, out);
        next = fails ? group_end(outcome, next) : next;
    }
    for (; next < count; next = group_end(outcome, next))
        add_test_case(outcome, outcome->findings[next].scene, "stale goldens", next, out);
    buffer_add_text(out, "</testsuite>\n</testsuites>\n");
}

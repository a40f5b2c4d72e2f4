#include "programs/preview/reproduction.h"

#include "base/escape.h"
#include "base/files/path.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

// With the fewest digits that give the same number again.
static void add_exact_number(Buffer *out, double number) {
    char text[32];
    int digits = DBL_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits, number);
    while (strtod(text, NULL) != number && ++digits <= DBL_DECIMAL_DIG);
    buffer_add_text(out, text);
}

// The preview passes over an override of a param that the scene lacks, which `render` refuses.
static bool is_passed_over(const arc_scene *scene, const char *text) {
    const size_t length = strcspn(text, "=");
    for (const Override *override = scene->overrides; override; override = override->next)
        if (strlen(override->value.key) == length &&
            strncmp(override->value.key, text, length) == 0)
            return !override->is_used;
    return false;
}

static bool is_tuned_over(const Reproduction *reproduction, const char *text) {
    for (const char *tuning = NULL; (tuning = next_string(reproduction->tunings, tuning));)
        if (strncmp(tuning, text, strcspn(text, "=") + 1) == 0)
            return true;
    return false;
}

static void add_flags(const Reproduction *reproduction, Buffer *out) {
    const arc_clip *clip = reproduction->clip;
    buffer_printf(out, "--frame %d", reproduction->frame);
    add_shell_flag(out, "--variant", clip->variant);
    if (clip->scale != 1) {
        buffer_add_text(out, " --scale ");
        add_exact_number(out, clip->scale);
    }
    for (const char *const *text = reproduction->overrides; *text; text++)
        if (!is_passed_over(clip->scene, *text) && !is_tuned_over(reproduction, *text))
            add_shell_flag(out, "--set", *text);
    for (const char *text = NULL; (text = next_string(reproduction->tunings, text));)
        add_shell_flag(out, "--set", text);
}

static void add_node(const Node *node, Buffer *out) {
    const bool is_object = node->type == NODE_OBJECT;
    if (node->type == NODE_NUMBER) {
        add_exact_number(out, node->number);
    } else if (node->type == NODE_STRING) {
        add_json_string(out, node->text);
    } else if (is_object || node->type == NODE_ARRAY) {
        buffer_add_text(out, is_object ? "{" : "[");
        for (int i = 0; i < node->count; i++) {
            buffer_add_text(out, i > 0 ? ", " : "");
            if (is_object) {
                add_json_string(out, node->items[i].key);
                buffer_add_text(out, ": ");
            }
            add_node(&node->items[i], out);
        }
        buffer_add_text(out, is_object ? "}" : "]");
    } else {
        buffer_add_text(out, node->type == NODE_BOOL ? node->text : "null");
    }
}

// Nodes whose keys are paths, in the order in which they were applied. Two exclusive fields cannot
// be in one variant, so the one that has lost is left out.
static void list_changes(const Reproduction *reproduction, Buffer *changes) {
    const arc_clip *clip = reproduction->clip;
    const arc_scene *scene = clip->scene;
    for (int list = 0; clip->variant && list < scene->list_count; list++) {
        const Node *part = variant_part(scene, clip->variant_index, list);
        for (int i = 0; part && i < part->count; i++)
            if (!map_get(reproduction->excluded, &part->items[i].at, sizeof(Position)))
                buffer_add(changes, &part->items[i], sizeof(Node));
    }
    for (const Override *override = scene->overrides; override; override = override->next)
        if (override->is_used)
            buffer_add(changes, &override->value, sizeof override->value);
}

// An object may have a key only once, so of each path the last change is kept.
static void add_as_object(Buffer *changes, Buffer *out) {
    Node *nodes = BUFFER_ITEMS(changes, Node);
    const int count = BUFFER_COUNT(changes, Node);
    int first = count;
    Map later = {0};
    for (int i = count - 1; i >= 0; i--) {
        const char *path = nodes[i].key;
        if (map_get(&later, path, strlen(path)))
            continue;
        out->failed |= !map_put(&later, path, strlen(path), path);
        nodes[--first] = nodes[i];
    }
    add_node(&(Node){NODE_OBJECT, .items = count ? nodes + first : NULL, .count = count - first},
             out);
    map_free(&later);
}

// The only frame that a scene can name is one for `check`.
static void add_variant(const Reproduction *reproduction, Buffer *out) {
    const Node frame = {NODE_NUMBER, .number = reproduction->frame},
               frames = {NODE_ARRAY, .key = "golden_frames", .items = &frame, .count = 1};
    Buffer changes = {0};
    list_changes(reproduction, &changes);
    if (reproduction->clip->timeline.frames > 1)
        buffer_add(&changes, &frames, sizeof frames);
    add_as_object(&changes, out);
    out->failed |= changes.failed;
    buffer_free(&changes);
}

void add_reproduction_json(const Reproduction *reproduction, JsonWriter *json) {
    Buffer flags = {0}, variant = {0};
    add_flags(reproduction, &flags);
    json_take_string(json, "flags", &flags);
    add_variant(reproduction, &variant);
    json_take_string(json, "json", &variant);
}

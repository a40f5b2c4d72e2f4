#include "jobs/batch/folder_content.h"

#include "base/limit.h"
#include "scene/document/include.h"
#include "scene/document/json.h"

#include <string.h>

static bool has_text(const Node *object, const char *key, const char *part) {
    const Node *member = object ? node_member(object, key) : NULL;
    return member && member->type == NODE_STRING && strstr(member->text, part);
}

static bool is_ours(const Node *root) {
    const bool is_cues = node_member(root, "cues") && root->count == 1;
    const bool is_result = node_member(root, "passed") &&
                           (node_member(root, "failures") || node_member(root, "differing_pixels"));
    const bool is_schema =
        has_text(root, "$schema", "json-schema.org") && node_member(root, "properties");
    const bool is_rules = node_member(root, "rules") && root->count == 1;
    return is_cues || is_rules || is_result || is_schema ||
           has_text(node_member(root, "meta"), "app", "arclight");
}

Content content_of(const Node *root) {
    if (node_member(root, "layers") || node_member(root, "width") || node_member(root, "height") ||
        node_member(root, "variants"))
        return CONTENT_SCENE;
    if (holds_params_alone(root))
        return CONTENT_PARAMS;
    if (is_ours(root))
        return CONTENT_OURS;
    return node_member(root, "meta") || node_member(root, "cues") ? CONTENT_FOREIGN : CONTENT_OTHER;
}

bool content_of_file(const char *path, Content *content, arc_error *error) {
    Buffer text = {0};
    Arena arena = {0};
    Node root;
    const bool parsed =
        read_file(path, MAX_SCENE_BYTES, &text, error) &&
        json_parse(&arena, buffer_text(&text), text.size, path, FROM_SCENE, &root, error);
    *content = parsed ? content_of(&root) : CONTENT_BROKEN;
    buffer_free(&text);
    arena_free(&arena);
    return parsed || error->status != ARC_NO_MEMORY;
}

bool may_hold_scenes(const char *folder) {
    return strcmp(path_name(folder), "node_modules") != 0;
}
